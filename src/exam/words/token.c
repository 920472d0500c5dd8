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

bool token_means(const struct token *token, const char *kinds)
{
    while (token) {
        const char *rest = after(kinds, token->meaning->name);
        if (rest && *rest == '=') {
            rest = after(rest + 1, token->value);
        }
        if (rest && (*rest == '|' || *rest == '\0')) {
            return true;
        }
        kinds = strchr(kinds, '|');
        if (!kinds) {
            break;
        }
        kinds++;
    }
    return false;
}

int64_t token_number(const struct token *token, int64_t otherwise)
{
    int64_t number = 0;
    return token && number_read(token->value, strlen(token->value), &number) == NUMBER_READ ? number
                                                                                            : otherwise;
}

struct token *clause_find(struct clause clause, const char *kinds)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, kinds)) {
            return token;
        }
    }
    return NULL;
}

size_t clause_count(struct clause clause, const char *kinds)
{
    size_t count = 0;
    for (const struct token *token = clause.begin; token < clause.end; token++) {
        count += token_means(token, kinds);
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

struct span clause_span(struct clause clause)
{
    return clause.begin < clause.end ? (struct span){clause.begin->span.begin, clause.end[-1].span.end}
                                     : (struct span){0, 0};
}
