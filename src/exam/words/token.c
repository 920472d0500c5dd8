/* Asking what tokens mean. */
#include "exam/words/token.h"

#include "core/number.h"

#include <string.h>

/* What follows `word` at the head of `kinds`, or NULL if it is not there. */
static const char *after(const char *kinds, const char *word)
{
    while (*word && *kinds == *word) {
        kinds++;
        word++;
    }
    return *word ? NULL : kinds;
}

/* The next of the kinds, or the empty string. They are too short for strchr to pay. */
static const char *next_kind(const char *kinds)
{
    while (*kinds && *kinds != '|') {
        kinds++;
    }
    return kinds + (*kinds == '|');
}

bool token_means(const struct token *token, const char *kinds)
{
    for (; token && *kinds; kinds = next_kind(kinds)) {
        const char *rest = after(kinds, token->meaning->name);
        if (rest && *rest == '=') {
            rest = after(rest + 1, token->value);
        }
        if (rest && (*rest == '|' || *rest == '\0')) {
            return true;
        }
    }
    return false;
}

/* One of 64 bits, by a name's first two letters: enough to dismiss most of a clause without reading `kinds`.
 */
static uint64_t name_bit(const char *name)
{
    return UINT64_C(1) << ((unsigned)name[0] * 7 + (unsigned)name[1]) % 64;
}

static uint64_t kinds_bits(const char *kinds)
{
    uint64_t bits = 0;
    for (; *kinds; kinds = next_kind(kinds)) {
        bits |= name_bit(kinds);
    }
    return bits;
}

int64_t token_number(const struct token *token, int64_t otherwise)
{
    int64_t number = 0;
    return token && number_read(token->value, strlen(token->value), &number) == NUMBER_READ ? number
                                                                                            : otherwise;
}

struct token *clause_find(struct clause clause, const char *kinds)
{
    uint64_t bits = kinds_bits(kinds);
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if ((bits & name_bit(token->meaning->name)) && token_means(token, kinds)) {
            return token;
        }
    }
    return NULL;
}

size_t clause_count(struct clause clause, const char *kinds)
{
    size_t count = 0;
    for (struct token *found = NULL; (found = clause_find(clause, kinds)); clause.begin = found + 1) {
        count++;
    }
    return count;
}

struct token *clause_stray(struct clause clause, const char *kinds)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (!token->meaning->weak && !token_means(token, kinds)) {
            return token;
        }
    }
    return NULL;
}

struct clause clause_part(struct clause clause, struct token *token)
{
    struct token *end = clause_find((struct clause){token, clause.end}, PUNCTUATION);
    while (token > clause.begin && !token_means(token - 1, PUNCTUATION)) {
        token--;
    }
    return (struct clause){token, end ? end : clause.end};
}

struct span clause_span(struct clause clause)
{
    return clause.begin < clause.end ? (struct span){clause.begin->span.begin, clause.end[-1].span.end}
                                     : (struct span){0, 0};
}
