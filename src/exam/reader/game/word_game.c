/*
 * The game in which players spell out one of a list of words, a letter at a time. Its rules never vary but
 * for who wins, so they are only checked for anything new. Each question brings its own list.
 */
#include "exam/reader/problem.h"

#include <string.h>

enum { WORD_BYTES_MOST = 4000 };

bool word_rules_read(struct problem *problem, struct clause clause)
{
    struct token *result = clause_find(clause, "win|lose");
    if (!allow_only(problem, clause,
                    result ? "win|lose|who|get|word|spelling|number=1|heap=any|any|ordinal=1|last"
                           : "word|spelling|prefix|name|and|ordinal=1|wordset|move|turns=1|can|everyone|"
                             "notation|end|start|must|always|get|test=@ == 0|test=@ >= 1")) {
        return false;
    }
    struct token *list = clause_find(clause, "wordset");
    if (list && (problem->words || strstr(list->value, "…"))) {
        return refuse_token(problem, list);
    }
    problem->words = list ? list->value : problem->words;
    if (result) {
        problem->last_wins |= token_means(result, "win");
        problem->last_loses |= token_means(result, "lose");
        problem->reading->misere_words = problem->last_loses;
        add_passage(problem, (struct passage){.kind = PASSAGE_END, .span = clause_span(clause)});
    }
    return !(problem->last_wins && problem->last_loses) || refuse_token(problem, result);
}

/* "ТРИТРИ…ТРИ", where the text says that ТРИ is repeated 33 times. */
static bool expand(struct text *words, const char *word, int64_t times)
{
    const char *unit = strstr(word, "…") + strlen("…");
    size_t size = strlen(unit);
    if (!size || times < 1 || times > (int64_t)(WORD_BYTES_MOST / size) || strncmp(word, unit, size) != 0) {
        return false;
    }
    text_add_repeated(words, unit, (size_t)times);
    return true;
}

static struct token *next_repetition(struct clause *rest)
{
    struct token *repeat = clause_find(*rest, "repeat");
    struct token *number = repeat ? clause_find((struct clause){repeat, rest->end}, "number") : NULL;
    rest->begin = number ? number + 1 : rest->end;
    return number;
}

static bool read_words(struct problem *problem, struct query *query, struct clause clause, struct token *list)
{
    struct text words = text_new(problem->job);
    string_array given = snippet_split(problem->job, list->value, ",");
    struct clause rest = {list + 1, clause.end};
    for (size_t i = 0; i < given.count; i++) {
        text_add(&words, i ? "," : "");
        if (!strstr(given.items[i], "…")) {
            text_add(&words, given.items[i]);
        } else if (!expand(&words, given.items[i], token_number(next_repetition(&rest), 0))) {
            return refuse_token(problem, list);
        }
    }
    query->asked.words = text_string(&words);
    /* The bracket that explains the dots has been used. */
    struct token *open = strstr(list->value, "…") ? clause_find(clause, "open") : NULL;
    for (; open && open < clause.end && !token_means(open, "close"); open++) {
        consume(problem, open);
    }
    return true;
}

void word_query_read(struct problem *problem, struct query *query, const struct sentence *sentences,
                     size_t count)
{
    bool asks = false;
    for (size_t i = 0; i < count; i++) {
        asks |= clause_has(sentences[i].clause, "who");
    }
    for (size_t i = 0; asks && i < count; i++) {
        struct clause clause = sentences[i].clause;
        struct token *list = clause_find(clause, "wordset");
        if (list &&
            (query->asked.words ? !refuse_token(problem, list) : !read_words(problem, query, clause, list))) {
            return;
        }
        if (!allow_only(
                problem, clause,
                "wordset|word|spelling|ask|who|win|strategy|start|how_many|each|what|end|always|name|or|and|if|when|perfect_play")) {
            return;
        }
    }
    query->asked.words = query->asked.words ? query->asked.words : problem->words;
    if (!asks || !query->asked.words) {
        refuse(problem, query->asked.span,
               SAY("Of a game of words I can tell who wins with a given list.",
                   "Об игре в слова я могу сказать, кто выигрывает при данном наборе слов."));
    }
}
