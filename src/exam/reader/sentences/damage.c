#include "exam/reader/sentences/damage.h"

#include <string.h>

enum { TIMES_COPIED = 3, LEAST_STOPS = 3 };

#define JOINTS "and|or|but|comma"
#define DANGLING_WORDS                                                                                       \
    JOINTS "|colon|dash|open|in|on|from|since|by|at|with|to|for|than|that|which|if|when|after|not|can|any|"  \
           "each|own|ordinal|winning|regardless|how|what|ask|sign"

/* "737373": a site's formula is copied once for each of its three forms. */
static bool is_tripled(const char *digits)
{
    size_t size = strlen(digits);
    size_t third = size / TIMES_COPIED;
    return third > 1 && size % TIMES_COPIED == 0 && memcmp(digits, digits + third, size - third) == 0;
}

static bool is_marred(const struct problem *problem, struct clause clause, const struct token *number)
{
    /* A page's number, or one that a line has cut in two. */
    bool is_twinned = token_precedes(clause, number, "number") && clause_has(clause, "verb|scaling") &&
                      !clause_has(clause, "example");
    bool is_doubled = token_number(number, 0) == 11 && token_precedes(clause, number, "item") &&
                      has_ending(problem, number + 1, "камень");
    /* "Найдите значение 5, при котором" was S. */
    bool is_letter = token_follows(clause, number, "value") && has_ending(problem, number - 1, "е") &&
                     clause_has(clause, "ask");
    return is_twinned || is_doubled || is_letter || is_tripled(number->value);
}

/* Only where the other sentences have their capitals and stops does the lack of one tell anything. */
static bool is_tidy(sentence_array sentences)
{
    size_t whole = 0;
    for (size_t i = 0; i < sentences.count; i++) {
        struct clause clause = sentences.items[i].clause;
        whole += clause.begin->capital && token_means(clause.end - 1, "stop");
    }
    return whole >= LEAST_STOPS;
}

static bool begins_short(struct clause first)
{
    return !first.begin->capital && clause_has(first, "verb|scaling") &&
           (token_means(first.begin, JOINTS) || !clause_has(first, "can|move|play"));
}

static bool ends_short(const struct problem *problem, const struct token *last)
{
    return token_means(last, DANGLING_WORDS) ||
           (token_means(last, "move|game") && has_ending(problem, last, "е"));
}

static void mark(struct token *token, const struct meaning *unknown, const char *value)
{
    token->meaning = unknown;
    token->value = value;
}

bool damage_mark(struct problem *problem, struct lexicon *lexicon, sentence_array sentences)
{
    const struct meaning *unknown = lexicon_meaning(problem->job, lexicon, "unknown", strlen("unknown"));
    if (!unknown) {
        return false;
    }
    for (size_t i = 0; i < sentences.count; i++) {
        struct clause clause = sentences.items[i].clause;
        for (struct token *token = clause.begin; token < clause.end; token++) {
            if (token_means(token, "number") && is_marred(problem, clause, token)) {
                mark(token, unknown, "marred");
            }
        }
    }
    if (!is_tidy(sentences)) {
        return true;
    }
    if (begins_short(sentences.items[0].clause)) {
        mark(sentences.items[0].clause.begin, unknown, "cut");
    }
    struct token *last = sentences.items[sentences.count - 1].clause.end - 1;
    const char *rest = problem->source->bytes + last->span.end;
    if (!token_means(last, "stop|solution") && !rest[strspn(rest, " \t\r\n")]) {
        if (ends_short(problem, last)) {
            mark(last, unknown, "cut");
        } else {
            note(problem, SAY("The text ends with no full stop; I take it as whole.",
                              "Текст кончается без точки; считаю, что он скопирован целиком."));
        }
    }
    return true;
}
