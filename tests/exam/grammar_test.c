/* Every rule of the grammar applies to its own example, so none is dead or shadowed by a rule above it. */
#include "exam/grammar/grammar.h"
#include "exam/words/scanner.h"
#include "support/testing.h"

#include <string.h>

enum { TOKENS_MOST = 64 };

/* Applies `count` rules, and returns whether they changed the clause. */
static bool apply_rules(struct job *job, struct lexicon *lexicon, const struct phrase_rule *rules,
                        size_t count, struct clause *clause)
{
    struct phrase_rule *table = job_alloc(job, count + 1, sizeof *table);
    assert_job(job, table != NULL);
    memcpy(table, rules, count * sizeof *table);
    struct token before[TOKENS_MOST];
    ptrdiff_t size = clause->end - clause->begin;
    assert_in_range(size, 1, TOKENS_MOST);
    memcpy(before, clause->begin, (size_t)size * sizeof *before);
    const struct grammar *grammar = grammar_new(job, lexicon, table);
    assert_job(job, grammar && grammar_apply(job, grammar, clause));
    bool changed = clause->end - clause->begin != size;
    for (ptrdiff_t i = 0; i < size && !changed; i++) {
        changed = before[i].meaning != clause->begin[i].meaning || before[i].value != clause->begin[i].value;
    }
    return changed;
}

static size_t rule_count(const struct phrase_rule *table)
{
    size_t count = 0;
    while (table[count].pattern) {
        count++;
    }
    return count;
}

static bool applies(struct job *parent, const struct phrase_rule *table, size_t index, const char *example)
{
    struct job job;
    job_begin_child(&job, parent);
    struct lexicon *lexicon = lexicon_new(&job);
    struct source source = test_source(example);
    struct scan scan = {0};
    assert_job(&job, lexicon && scan_statement(&job, lexicon, &source, &scan));
    struct clause clause = {scan.tokens.items, scan.tokens.items + scan.tokens.count};
    apply_rules(&job, lexicon, COMMON_PHRASES, table == COMMON_PHRASES ? 0 : rule_count(COMMON_PHRASES),
                &clause);
    apply_rules(&job, lexicon, table, index, &clause);
    bool applied = apply_rules(&job, lexicon, table + index, 1, &clause);
    job_end(&job);
    return applied;
}

static void each_rule_applies_to_its_example(void **state)
{
    const struct phrase_rule *const tables[] = {COMMON_PHRASES, GAME_PHRASES, QUESTION_PHRASES};
    size_t failed = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct phrase_rule *rule = tables[i]; rule->pattern; rule++) {
            if (!applies(*state, tables[i], (size_t)(rule - tables[i]), rule->example)) {
                print_error("“%s” does not apply to “%s”\n", rule->pattern, rule->example);
                failed++;
            }
        }
    }
    assert_int_equal(failed, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {JOB_TEST(each_rule_applies_to_its_example)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
