/*
 * The problem as far as it has been read, shared by the readers of each topic.
 *
 * Formulas are text in the rule language, in which @ is the number that is spoken of and ~ is the other heap.
 * A reader returns false once it has refused its clause. Exhausted memory stays in the job, and strings are
 * then empty, so readers go on without asking.
 */
#ifndef JOCUS_EXAM_READER_PROBLEM_H
#define JOCUS_EXAM_READER_PROBLEM_H

#include "exam/reader/reader.h"
#include "exam/reader/sentences/layout.h"
#include "exam/reader/snippet.h"

enum { CONDITION_PARTS_MOST = 4, MOVES_MOST = 100 };

/* Which heaps are meant, or which measure of them. */
enum subject {
    SUBJECT_PLAIN, /* "в куче", or nothing */
    SUBJECT_FIRST,
    SUBJECT_SECOND,
    SUBJECT_THIRD,
    SUBJECT_ANY,
    SUBJECT_EACH,
    SUBJECT_OTHER,
    SUBJECT_BIGGER,
    SUBJECT_SMALLER,
    SUBJECT_SUM,
    SUBJECT_PRODUCT,
    SUBJECT_DIFFERENCE,
    SUBJECT_DISTANCE
};

struct condition {
    struct {
        enum subject subject;
        const char *test;
    } parts[CONDITION_PARTS_MOST];
    size_t count;
    bool either; /* the parts are joined by "or" */
    bool negated;
};

enum action { ADD, TAKE, MULTIPLY, SCALE, ASSIGN, SHIFT, PASS };
enum rounding { ROUNDING_UNSAID, ROUND_EXACT, ROUND_DOWN, ROUND_UP, ROUND_NEAREST };
enum allowance { ALWAYS, ONCE_A_GAME, ONCE_A_PLAYER, NOT_RUNNING };

struct guard {
    struct condition condition;
    bool on_result;
};

typedef ARRAY(struct guard) guard_array;

struct stone_move {
    enum action action;
    enum subject heap;
    const char *operand;      /* a formula; for SCALE the denominator; for ASSIGN the heap's new size */
    const char *other;        /* for ASSIGN, the other heap's new size, or NULL */
    const char *least, *most; /* of k, if the operand has one */
    const char *prelude;      /* the heap after a first step, if the move has two */
    int64_t numerator;        /* of SCALE */
    bool by_share;            /* "убрать треть", not "разделить на три" */
    bool takes_share;         /* so rounding the share down rounds the heap up */
    enum rounding rounding;   /* of the heap */
    enum allowance allowance;
    int player; /* 1 or 2, if it is theirs alone */
    guard_array guards;
    struct guard prelude_guard; /* when the first step is taken */
    struct span span;
};

enum repetition { REPEAT_FREELY, NOT_THE_RIVALS_MOVE, NOT_ONES_OWN_MOVE };

enum result { UNSAID, MOVER_WINS, MOVER_LOSES };

struct opening {
    const char *heaps[HEAPS_MOST];      /* formulas, or all NULL */
    bool is_unsaid;                     /* the text names no unknowns for the heaps */
    string_array others;                /* further starts, each like "4;33" */
    string_array constraints;           /* on the unknowns */
    string_array of_unknown;            /* tests of a question that leave its unknown unnamed */
    string_array givens;                /* "K=6" or "S=5;6" */
    ARRAY(struct condition) conditions; /* on the heaps */
    struct span span;
};

struct part {
    const char *picks; /* "min S"; "winner" */
    const char *condition;
};

struct query {
    struct asked asked;
    struct opening start;
    ARRAY(struct part) parts;
};

struct problem {
    struct job *job;
    const struct source *source;
    struct reading *reading;
    const struct meaning *filler;
    const struct error **blame; /* where a refusal goes: the reading's error, or a question's */

    size_t heaps; /* 0 until it is known */
    bool on_plane;
    const char *coordinates[HEAPS_MOST]; /* the statement's own names for the heaps, or NULL */
    struct span position_span;
    int opener; /* the name that moves first, 1 or 2; 0 until it is said */

    ARRAY(struct stone_move) moves;
    guard_array guards; /* of every move */
    struct span duty;   /* a move that is not offered as a choice, so that there can be no others */
    size_t open_cases;  /* "если" that have had no "иначе" yet */
    enum repetition repetition;
    int64_t longest_run;        /* of moves on one heap; 0 if there is no limit */
    bool ties_said, ties_count; /* whether equal heaps are each the bigger and the smaller */
    bool never_negative;
    bool never_beyond; /* an exact target */
    bool plays_perfectly;

    struct condition end, loss; /* `loss` is when the player who ended the game has lost it */
    bool ends_when_stuck, last_wins, last_loses;
    enum result last_result; /* which "иначе" reverses */
    struct span end_span, loss_span;
    bool counts_made, counts_credited;

    const char *words;       /* the list of a game of words, if the rules give one */
    string_array parameters; /* unknowns of the rules themselves, such as a threshold N */
    struct opening start;
    ARRAY(struct query) queries;
};

/* problem.c */

/* These return false. */
bool refuse(struct problem *problem, struct span span, const struct message *why);
bool refuse_words(struct problem *problem, struct span words);
bool refuse_token(struct problem *problem, const struct token *token);
/* Points at the first word of these kinds, or at the whole clause if it has none. */
bool refuse_found(struct problem *problem, struct clause clause, const char *kinds);
bool refuse_sizes(struct problem *problem, struct span start);
bool refuse_heap(struct problem *problem, struct span move);
/* Refuses the first strong token that is not of these kinds. */
bool allow_only(struct problem *problem, struct clause clause, const char *kinds);
/* Marks a token as used, by making it weak. */
void consume(const struct problem *problem, struct token *token);
void note(struct problem *problem, const struct message *words);
void note_scenery(struct problem *problem, struct span word);
/* Notes a sentence that says nothing of the game. */
void pass_over(struct problem *problem, struct span sentence);
void add_passage(struct problem *problem, struct passage passage);
/* 1 for the player who moves first, 2 for the other, 0 if the token's value is no name. */
int player_of(const struct problem *problem, const struct token *token);
bool count_heaps(struct problem *problem, size_t heaps, struct span span);
/* "a", "b", "c"; on a plane "x" and "y". */
const char *heap_name(const struct problem *problem, size_t index);
/* The exact number that ends the game, or NULL. */
const char *end_target(const struct problem *problem);
/* Whether the token's last letters are these, which tells what the vocabulary does not: a number or a mood.
 */
bool has_ending(const struct problem *problem, const struct token *token, const char *letters);
bool has_beginning(const struct problem *problem, const struct token *token, const char *letters);
/* 1 if every move makes the heaps grow, -1 if every move shrinks them, else 0. */
int moves_direction(const struct problem *problem);

/* conditions.c */

#define CONDITION_WORDS                                                                                      \
    "test|number|variable|heap|heaps|sum|product|difference|distance|chip|equal|reach|and|or|but"

/* What a "heap" or "heaps" token chooses. */
enum subject subject_of(const struct token *token);
/* False for "в две кучи" in a game of three. */
bool heaps_fit(const struct problem *problem, const struct token *token);
/* Uses the CONDITION_WORDS, and leaves other tokens to the caller. The count is 0 if there is no test. */
bool condition_read(struct problem *problem, struct clause clause, struct condition *condition);
struct condition condition_of(enum subject subject, const char *test);
/* With these formulas for the heaps. The plain subject is heap `own`, or the sum if that is out of range. */
const char *condition_spell(const struct problem *problem, const struct condition *condition,
                            const char *const *heaps, size_t own);

/* The topics, a file each. */

/* Consumes the tokens that are a whole fact each. */
void remarks_read(struct problem *problem, struct clause clause);
/* Consumes the words of an opening sentence that only tell a story. */
void story_pass_over(struct problem *problem, struct clause clause);
bool opener_read(struct problem *problem, struct token *token);
bool setup_read(struct problem *problem, struct clause clause);
/* Consumes what says where a question's play begins. */
bool start_read(struct problem *problem, struct clause clause, struct opening *start, bool in_question);
bool moves_read(struct problem *problem, struct clause clause);
bool restriction_read(struct problem *problem, struct clause clause);
bool ending_read(struct problem *problem, struct clause clause);
bool example_continues(struct clause clause);
/* "Пусть в куче 15 камней", and what may follow it: "Можно получить 16 или 30". */
bool sets_position(struct clause clause);
bool shows_results(struct clause clause);
/* With no "например": from one position, these others can be reached. */
bool shows_moves(struct clause clause);
void example_read(struct problem *problem, const struct sentence *sentences, size_t count, bool is_marked);
void query_read(struct problem *problem, struct query *query, const struct sentence *sentences, size_t count);
/* Consumes who wins and when, and gives it in the rule language; NULL if the clause claims nothing. */
bool claims_read(struct problem *problem, struct clause clause, const char **condition,
                 struct other_reading *reading);
/* Gives the picks in the rule language, and tells the query how many values are wanted. */
bool picks_read(struct problem *problem, struct clause clause, struct query *query, const char **spelled);
bool word_rules_read(struct problem *problem, struct clause clause);
void word_query_read(struct problem *problem, struct query *query, const struct sentence *sentences,
                     size_t count);

/* Refuses a game that is not whole, and fills in what the text leaves to custom. */
void problem_check(struct problem *problem);
/* Writes the reading's rules, passages and questions. */
void problem_write(struct problem *problem);
/* The parts of that. */
/* Appends the lines of one move. */
void move_write(struct problem *problem, size_t index, struct text *rules);
/* The numbers that a position needs beside its heaps, to remember what may be played. */
string_array moves_memory(struct problem *problem);
/* A question's start, made whole by the game's. */
struct opening start_merge(struct problem *problem, const struct opening *game, const struct opening *own);
string_array start_unknowns(struct problem *problem, const struct opening *start);
/* Its `start` line, without the keyword. `rest` is the numbers that follow the heaps. */
const char *start_spell(struct problem *problem, const struct opening *start, const char *rest);

#endif
