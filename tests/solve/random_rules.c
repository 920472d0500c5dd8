#include "solve/random_rules.h"

#include <string.h>

#define ANY_OF(random, table) (table)[random_below(random, COUNT_OF(table))]

struct rules parsed_rules(struct job *job, const char *text)
{
    struct source source = test_source(text);
    struct rules rules;
    if (!rules_parse(job, &source, &rules)) {
        fail_msg("%s\n%s", job->error.words, text);
    }
    for (size_t i = 0; i < rules.questions.count; i++) {
        if (rules.questions.items[i].error) {
            fail_msg("%s\n%s", rules.questions.items[i].error->words, text);
        }
    }
    return rules;
}

/* {0} is the number that changes, {1} the other, and {2} a small number. */
static const char *const GROWING[] = {"{0} + {2}",
                                      "{0} + 1",
                                      "{0} * {2} + 1",
                                      "2 * {0} + 1",
                                      "{0} + {1} + 1",
                                      "{0} + {0} // 2 + 1",
                                      "{0} * {0} + {2}",
                                      "max({0}, {1}) + {2}",
                                      "{0} + {2} + {0} % 3",
                                      "{0} + k",
                                      "{0} + abs({1} - 9) + 1",
                                      "({0} + 1 if {1} % 2 else {0} + {2})"};
static const char *const SHRINKING[] = {"{0} - {2}",      "{0} - 1", "{0} // {2}",   "({0} + 1) // 2",
                                        "{0} - {0} // 3", "{0} - k", "{0} * 2 // 5", "{0} - gcd({0}, 6)"};
static const char *const GUARDS[] = {"true",
                                     "true",
                                     "true",
                                     "true",
                                     "{0} % 2 == 0",
                                     "{0} % {2}",
                                     "{0} >= {1}",
                                     "{0} > 10",
                                     "{0} != {2}",
                                     "not prime({0})",
                                     "5 < {0} < 40",
                                     "{0} // 4 % 2",
                                     "{0} % 2 or {1} > 12"};

enum trend { GROWS, SHRINKS, CYCLES };

static void write_move(struct text *text, struct random *random, size_t numbers, enum trend trend, int side)
{
    bool is_first = numbers == 1 || random_below(random, 2);
    struct message part = {.facts = {STRING(is_first ? "a" : "b"),
                                     STRING(is_first && numbers == 2 ? "b" : "a"),
                                     NUMBER(random_between(random, 2, 5))}};
    bool grows = trend == CYCLES ? random_below(random, 2) : trend == GROWS;
    part.words.english = grows ? ANY_OF(random, GROWING) : ANY_OF(random, SHRINKING);
    const char *value = job_say(text->job, &part);
    const char *name = is_first ? "a" : "b";
    text_format(text, "move %s = %s", name, value);
    if (strchr(value, 'k')) {
        text_format(text, random_below(random, 2) ? " for k in 1..3" : " for k in 1..%s // 8", name);
    }
    part.words.english = ANY_OF(random, GUARDS);
    const char *guard = job_say(text->job, &part);
    if (trend == CYCLES) {
        text_format(text, " if (%s) and 0 <= %s <= %d", guard, value, side);
    } else if (trend == SHRINKS) {
        text_format(text, " if (%s) and 0 <= %s < %s", guard, value, name);
    } else if (strcmp(guard, "true") != 0) {
        text_format(text, " if %s", guard);
    }
    text_add_char(text, '\n');
}

void write_random_game(struct text *text, struct random *random, size_t numbers, int side)
{
    static const char *const SIZES[] = {"a + b", "max(a, b)", "a + b", "(a + 1) * (b + 1) // 4 + a + b"};
    static const char *const LOSSES[] = {"true", "a % 2 == 0", "a % 7 > 3", "a > 20"};
    enum trend trend = (enum trend)random_below(random, 3);
    const char *size = numbers == 1 ? "a" : ANY_OF(random, SIZES);
    text_add(text, numbers == 1 ? "position a\n" : "position a, b\n");
    for (int64_t moves = random_between(random, 1, 4); moves > 0; moves--) {
        write_move(text, random, numbers, trend, side);
    }
    int goal = (int)random_between(random, 0, side / 4);
    if (trend == GROWS) {
        text_format(text, "end %s >= %d%s\n", size, side - goal,
                    random_below(random, 8) ? "" : " or a % 11 == 0");
    } else if (random_below(random, 5)) {
        text_format(text, "end %s %s %d\n", size, trend == SHRINKS ? "<=" : "==", goal);
    }
    if (random_below(random, 3) == 0) {
        text_format(text, "lose %s\n%s", ANY_OF(random, LOSSES),
                    random_below(random, 2) ? "count made\n" : "");
    }
}

void write_random_expression(struct text *text, struct random *random, int depth)
{
    /* Each @ is an operand. */
    static const char *const FORMS[] = {
        "(@ + @)",  "(@ - @)",   "(@ * @)",      "(@ // @)",  "(@ % @)",  "(@ // 3)",
        "(@ % 4)",  "(@ * 5)",   "(@ ** 2)",     "(-@)",      "(not @)",  "abs(@)",
        "prime(@)", "min(@, @)", "max(@, @, @)", "gcd(@, @)", "(@ < @)",  "(@ >= @)",
        "(@ == @)", "(@ != @)",  "(@ <= @ > @)", "(@ and @)", "(@ or @)", "(@ if @ else @)",
        "@ - @",    "@ * @",     "@ // -2",      "-@"};
    if (depth == 0 || random_below(random, 6) == 0) {
        text_format(text, random_below(random, 2) ? "a" : "%d", (int)random_between(random, 0, 12));
        return;
    }
    for (const char *form = ANY_OF(random, FORMS); *form; form++) {
        if (*form == '@') {
            write_random_expression(text, random, depth - 1);
        } else {
            text_add_char(text, *form);
        }
    }
}
