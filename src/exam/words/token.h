/*
 * A token is a stretch of a statement with a meaning: first a word or a sign, later a whole phrase.
 *
 * Meanings are named in the vocabulary and the grammar. A weak one ("в", "камней", a comma) cannot change a
 * game by itself, so it may be passed over. Every other token must be used by whatever reads its sentence.
 *
 * The meaning "unknown" is never used. Its value is "rule" for words that are known to matter though no
 * reader has a place for them, "verb" for a strange word that may state something, "lost", "marred" or "cut"
 * where the text is damaged, and empty for any other word.
 *
 * Where a function takes `kinds`, they are meanings with bars between, each with a value if only that
 * value will do: "heap|verb=add|number=1".
 */
#ifndef JOCUS_EXAM_WORDS_TOKEN_H
#define JOCUS_EXAM_WORDS_TOKEN_H

#include "core/array.h"

#define PUNCTUATION "comma|semicolon|colon|open|close|bullet|stop"

struct meaning {
    char name[15];
    bool weak;
};

struct token {
    const struct meaning *meaning;
    const char *value; /* never NULL: digits, a formula, or one of a meaning's few cases */
    struct span span;
    bool starts_line, capital;
};

typedef ARRAY(struct token) token_array;

/* A borrowed run of tokens: a sentence or a part of one. */
struct clause {
    struct token *begin, *end;
};

/* False for NULL. */
bool token_means(const struct token *token, const char *kinds);
/* The value, if it is one whole number; else `otherwise`. */
int64_t token_number(const struct token *token, int64_t otherwise);

/* The first token of these kinds, or NULL. */
struct token *clause_find(struct clause clause, const char *kinds);
size_t clause_count(struct clause clause, const char *kinds);
/* The first token that is neither weak nor of these kinds, or NULL. */
struct token *clause_stray(struct clause clause, const char *kinds);
/* The stretch between marks of punctuation that holds `token`. */
struct clause clause_part(struct clause clause, struct token *token);
/* Empty for an empty clause. */
struct span clause_span(struct clause clause);

static inline bool clause_has(struct clause clause, const char *kinds)
{
    return clause_find(clause, kinds) != NULL;
}

/* Whether the clause has a token of these kinds just before `token`; and just after it. */
static inline bool token_follows(struct clause clause, const struct token *token, const char *kinds)
{
    return token > clause.begin && token_means(token - 1, kinds);
}

static inline bool token_precedes(struct clause clause, const struct token *token, const char *kinds)
{
    return token + 1 < clause.end && token_means(token + 1, kinds);
}

/* The token at `index`, or NULL outside the clause. */
static inline struct token *clause_at(struct clause clause, ptrdiff_t index)
{
    return index >= 0 && index < clause.end - clause.begin ? clause.begin + index : NULL;
}

#endif
