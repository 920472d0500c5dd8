/* The answers to a rule file's questions, and how they are told. `solve` and `exam` share this. */
#ifndef JOCUS_SOLVE_ANSWER_H
#define JOCUS_SOLVE_ANSWER_H

#include "solve/starts.h"

/* Owned by the solver's job. */
struct answer {
    const struct question *question;
    /* If not NULL: the question was not understood, or met a fault or a limit, and the rest means nothing. */
    const struct error *error;

    /* Of picks: the values, in the order asked for. A run counts down if its `last` is below its `first`. */
    run_array values;
    struct extent extent;

    /* Of `winner`. */
    struct start start;
    struct verdict verdict;
    struct move_list winning_moves;
    struct move_list unproved_moves; /* of an infinite game: moves that may win too */
};

struct solution {
    const struct rules *rules;
    struct solver *solver;
    struct answer *answers; /* one for each question */
    size_t count;
};

/* What goes wrong with one question stays in its answer: this fails only if all work must stop. */
bool answer_find(struct solver *solver, const struct question *question, struct answer *answer);
/* Answers all the questions. The solution borrows the rules. */
bool solution_find(struct job *job, const struct rules *rules, struct solution *solution);
/* JOCUS_DONE, or the status of the first answer that has an error. */
jocus_status solution_status(const struct solution *solution);

/* Whether each value that the pick gives is its formula's at some start, unlike a count or a sum. */
static inline bool pick_lists_values(const struct pick *pick)
{
    return pick->kind <= PICK_LARGEST && pick->total == TOTAL_NONE;
}

/* Whether the question has one unknown, and the pick counts or takes its very values. */
bool pick_is_of_unknown(const struct question *question, const struct pick *pick);

/* How many values there are, or INT64_MAX if at least that many. */
int64_t answer_count(const struct answer *answer);
/* Appends the values one by one. Look at answer_count first. */
bool answer_list(struct job *job, const struct answer *answer, number_array *values);

/* In the text's language: "70, 73", or "Petya wins with his first move; the winning move is to 45". */
void answer_say(struct text *text, const struct rules *rules, const struct answer *answer);
/* In the text's language: "Find the least value of S at which Petya can win with his first move". */
void question_say(struct text *text, const struct rules *rules, const struct question *question);
/* Its own name, or for one of the usual questions, that name in the job's language. */
const char *question_shown_name(struct job *job, const struct question *question);

/* By either name. A Russian letter in a label stands for its Latin one: "1б" is 1b. */
bool question_is_called(struct job *job, const struct question *question, const char *name);
/* "1б" for "1b", and "1б2" for "1b2"; any other name as it is. Owned by the job. */
const char *label_in_russian(struct job *job, const char *name);
/* The JSON members "winner", and unless it is a draw, "moves" and "plies". */
void verdict_data(struct report *report, const struct rules *rules, struct verdict verdict);

/* The JSON member "players": their two names. */
void players_data(struct report *report, const struct rules *rules);
/* Warns of an error, or of a search that stopped short. */
void answer_warn(struct report *report, const struct answer *answer);

enum { MOST_TELLING_STARTS = 8 };

struct telling_starts {
    int64_t positions[MOST_TELLING_STARTS][RULES_MOST_NUMBERS];
    size_t count;
};

/* A few positions that the answers single out, the most instructive first. It solves nothing. */
void solution_telling_starts(const struct solution *solution, struct telling_starts *telling);

/*
 * Tells each question and its answer, and warns of errors and of searches that stopped short.
 * The JSON gets "players", "answers", and "starts": a few telling positions, spelled as --tree and --play
 * take them.
 */
void solution_report(struct report *report, const struct solution *solution);

/* If the rules have no `start` line: a heap of any size from 1 on. Larger positions must have one. */
bool rules_need_start(struct job *job, struct rules *rules);
/*
 * Adds questions on the last `start` line: the classes W1, L1, W2, L2 and the unlucky move (their sizes, if
 * there are several unknowns), or the winner of a single start.
 */
bool rules_ask_usual(struct job *job, struct rules *rules);

#endif
