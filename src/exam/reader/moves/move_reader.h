/* What is shared by the files that cut one sentence into pieces. */
#ifndef JOCUS_EXAM_READER_MOVES_MOVE_READER_H
#define JOCUS_EXAM_READER_MOVES_MOVE_READER_H

#include "exam/reader/moves/pieces.h"

#define OPERANDS "number|variable|factor|fraction|amount|divisor|tuple|shorthand|sum|product|difference"

struct move_reader {
    struct problem *problem;
    struct clause clause;
    struct piece piece;
    ARRAY(struct piece) pieces;
    struct guard scope, last; /* the condition in force, and the last one seen */
    bool scope_is_short, scope_is_long;
    enum allowance allowance;
    int player;
};

static inline bool is_begun(const struct piece *piece)
{
    return piece->verb || piece->operand || piece->range;
}

static inline bool is_whole(const struct move_reader *reader)
{
    const struct piece *piece = &reader->piece;
    return token_means(piece->verb, "scaling|verb=swap|verb=square|verb=level") ||
           token_means(piece->operand, "shorthand") ||
           ((piece->operand || piece->range) && (piece->verb || reader->pieces.count));
}

static inline void widen(struct piece *piece, struct span span)
{
    piece->span = (struct span){piece->span.end ? piece->span.begin : span.begin, span.end};
}

static inline struct token *next_strong(const struct move_reader *reader, struct token *token)
{
    return clause_stray((struct clause){token, reader->clause.end}, "");
}

/* Keeps the open piece, if it is begun, with the condition that is in force. */
bool end_piece(struct move_reader *reader);

/* Cuts the reader's whole clause. */
bool read_pieces(struct move_reader *reader);

/* At any word that qualifies the piece without being one of its three parts. */
bool read_qualifier(struct move_reader *reader, struct token *token);

/* At a comma, a conjunction or the like: ends the piece, unless it goes on. */
bool read_separator(struct move_reader *reader, struct token *token);

/* From an "если", or from a bare test. Returns the last token of the condition, or NULL. */
struct token *read_condition(struct move_reader *reader, struct token *token);
/* At "иначе", puts the opposite of the last condition in force; at "в этом случае", that condition. */
bool read_otherwise(struct move_reader *reader, struct token *token);

#endif
