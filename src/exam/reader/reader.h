/*
 * Reads the statement of an exam problem, in Russian, as a rule file.
 *
 * Words become meanings (words/), meanings become phrases (grammar/), and each sentence goes to the reader of
 * its topic. The invariant: every strong token of every sentence is either used or named as harmless by that
 * reader. Whatever is left over refuses its question, or the whole statement if it may be a rule.
 */
#ifndef JOCUS_EXAM_READER_READER_H
#define JOCUS_EXAM_READER_READER_H

#include "core/array.h"
#include "game/players.h"

enum { STATEMENT_MOST_BYTES = 100000, HEAPS_MOST = 3 };

enum passage_kind {
    PASSAGE_POSITION,
    PASSAGE_MOVE,
    PASSAGE_END,
    PASSAGE_START,
    PASSAGE_QUESTION,
    PASSAGE_EXAMPLE,
    PASSAGE_ASIDE, /* it says nothing of the game */
    PASSAGE_UNKNOWN
};

/* A stretch of the statement, and what it became. */
struct passage {
    enum passage_kind kind;
    struct span span;
    struct span lines;         /* in the rule file; empty if it became none */
    const struct error *error; /* why it was not understood */
};

/* A second way to read a question. */
struct other_reading {
    const char *condition;      /* in the rule language; NULL if there is no other way */
    const struct phrase *taken; /* both in words */
    const struct phrase *other;
};

struct asked {
    const char *name;
    struct span span;
    const struct error *error; /* if it was not understood, and has no line in the rule file */
    size_t lines;              /* `ask` lines, whose values are written one after another */
    int64_t wanted;            /* how many values the text says that there are, or 0 */
    bool ordered;              /* the text says in which order to write them */
    struct other_reading reading;
    const char *words; /* in a game of words, its words with commas between; the rule file is then empty */
};

/* "Из кучи в 20 камней можно получить 18, 15 или 6": one of the moves that a statement shows. */
struct shown_move {
    int64_t from[HEAPS_MOST], to[HEAPS_MOST];
    bool is_marked; /* as an example; if not, and the rules forbid it, it may be one more rule */
    bool is_end;    /* no move, but a position `from` at which the game is said to be over */
    struct span span;
};

/* Owned by the job. */
struct reading {
    const char *rules;         /* as much as was understood, even if that is not all */
    const struct error *error; /* the first thing in the game itself that was not understood, or NULL */
    size_t heaps;
    const struct players *players; /* NULL for Петя, who begins, and Ваня */
    bool of_words, misere_words;
    bool is_written;        /* the answers are to be argued, as in the old task 26 */
    bool has_parameters;    /* the rules themselves hold an unknown, such as the threshold */
    bool counting_in_doubt; /* the loser may end the game, and the text does not say how moves are counted */
    ARRAY(struct passage) passages; /* in the order of the text */
    ARRAY(struct asked) questions;
    ARRAY(struct shown_move) shown_moves;
    ARRAY(const char *) notes; /* what was taken for granted, in the job's language */
};

/* Fails only on a limit. A statement that is not understood leaves its `error` in the reading. */
bool statement_read(struct job *job, const struct source *statement, struct reading *reading);

#endif
