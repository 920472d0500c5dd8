/*
 * What the parts of the parser share. A file is read a line at a time: scan.c cuts the line into tokens,
 * parse_expression.c reads expressions from them, parse_question.c questions, and parse.c the other
 * statements. Keywords match in any letter case.
 */
#ifndef JOCUS_RULES_PARSER_H
#define JOCUS_RULES_PARSER_H

#include "rules/syntax.h"

enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_DIGITS, TOKEN_SIGN, TOKEN_STRAY };

/* Digits run on through letters, as the question name `20a` does. */
struct token {
    enum token_kind kind;
    struct span span;
    const char *sign; /* in ASCII, however it was typed */
};

struct parser {
    struct job *job;
    const struct source *source;
    ARRAY(struct token) tokens; /* of the line; the last is TOKEN_END */
    size_t next;
    const char *names[SLOT_COUNT]; /* the variables in sight */
    bool allows_claims;
    int nesting;
};

/* Scans the line that begins at `offset`, and moves `offset` past it. */
bool scan_line(struct parser *parser, size_t *offset);

static inline const struct token *peek(const struct parser *parser)
{
    return &parser->tokens.items[parser->next];
}

/* Whether a token is this keyword or sign. */
bool token_is(const struct parser *parser, const struct token *token, const char *spelling);
bool token_is_reserved(const struct parser *parser, const struct token *token);
/* Takes the next token if it is this one. */
bool take(struct parser *parser, const char *spelling);
bool take_or_fail(struct parser *parser, const char *spelling);
/* Takes the next token, and returns a copy that the job owns; NULL on failure. */
const char *take_spelling(struct parser *parser);
/* Fails unless no token is left. */
bool parse_line_end(struct parser *parser);
/* Reads the bytes as plain decimal digits. */
bool read_digits(struct parser *parser, struct span span, int64_t *number);
/* From token `first` to the last one taken. */
struct span span_since(const struct parser *parser, size_t first);
/* Brings into sight the names of a position and those of a selection. Either may be NULL. */
void set_names(struct parser *parser, const struct rules *rules, const struct selection *selection);
/* The slot of the innermost variable that the token names, or -1. */
int slot_named(const struct parser *parser, const struct token *token);

/* Each returns false. */
bool parser_fail(struct parser *parser, struct span span, const struct message *message);
bool fail_expecting(struct parser *parser, const struct message *expected);
bool fail_past_limit(struct parser *parser, size_t limit, const struct message *things);

/* Both are NULL on failure. */
const struct expression *parse_expression(struct parser *parser);
/* Makes the node, which began at token `first`. */
const struct expression *parser_node(struct parser *parser, size_t first, struct expression node);

/* After the keyword. Appends the question. */
bool parse_ask(struct parser *parser, struct rules *rules);

#endif
