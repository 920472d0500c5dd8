/*
 * A rule file, parsed: the game, its starts and its questions. docs/rules.md describes the language.
 *
 * These are plain data, owned by a job. To try a variation, copy the struct, point the copy at other moves
 * or expressions, and solve that.
 */
#ifndef JOCUS_RULES_RULES_H
#define JOCUS_RULES_RULES_H

#include "core/array.h"
#include "game/players.h"
#include "rules/expression.h"

#include <string.h>

enum {
    RULES_MOST_BYTES = 1 << 20,
    RULES_MOST_MOVES = 1000, /* lines */
    RULES_MOST_QUESTIONS = 1000,
    RULES_MOST_PICKS = 8 /* in one question */
};

/* `name in least..most`. Range i of a selection sets slot SLOT_OF_FIRST_RANGE + i; later ones may read it. */
struct range {
    const char *name;
    const struct expression *least;
    const struct expression *most; /* NULL, in a start only, if there is no upper end */
};

/* `for ranges if filter`. With no ranges it selects once, or not at all. */
struct selection {
    const struct range *ranges;
    size_t count;
    const struct expression *filter; /* may be NULL */
};

struct assignment {
    size_t slot;
    const struct expression *value; /* in full: `a += 1` holds `a + 1` */
};

/* A `move` line. */
struct move_rule {
    const struct assignment *assignments; /* simultaneous, to distinct slots */
    size_t count;
    struct selection selection;
    struct span span;
};

/* A `split` line. */
struct split_rule {
    const struct expression *total;
    bool unequal;
    struct selection selection;
    struct span span;
};

/* A `start` line. The variables of its selection are its unknowns. */
struct starts {
    const struct expression *numbers[RULES_MOST_NUMBERS]; /* of the unknowns */
    struct selection selection;
    struct span span;
};

enum pick_kind {
    PICK_ALL,
    PICK_MIN,
    PICK_MAX,
    PICK_MINMAX,
    PICK_SMALLEST,
    PICK_LARGEST,
    PICK_SUM,
    PICK_PRODUCT,
    PICK_COUNT
};

/*
 * What makes one number of a pick's values: `sum of minmax S`. A difference is the greatest less the least.
 */
enum total_kind { TOTAL_NONE, TOTAL_SUM, TOTAL_PRODUCT, TOTAL_DIFFERENCE };

struct pick {
    enum pick_kind kind;
    enum total_kind total;
    int64_t how_many;               /* of the smallest or largest */
    const struct expression *value; /* NULL for a count */
    bool descending;
};

/* An `ask` line. Its expressions may read the unknowns and the numbers of the start. */
struct question {
    const char *name;
    const struct starts *starts;
    struct pick picks[RULES_MOST_PICKS];
    size_t pick_count;                  /* 0 for `winner` */
    const struct expression *condition; /* NULL for `winner` */
    struct span span;
    /* If not NULL, the line was not understood, and only the name and the span mean anything. */
    const struct error *error;
    /* The parser leaves this NULL. Set it to have a report say the question in your words, not its own. */
    const char *meaning;
    const char *shown_name; /* likewise, for a name such as "1б" */
};

/*
 * For a failure that concerns one question alone: clears the job's error, and returns a copy that the job
 * owns. NULL, with the job failed again, if there is no memory for it.
 */
const struct error *error_set_aside(struct job *job);

/* Of a question that has no error. */
static inline bool question_asks_winner(const struct question *question)
{
    return question->pick_count == 0;
}

struct rules {
    struct source source; /* borrowed; the spans point into it */
    const char *names[RULES_MOST_NUMBERS];
    size_t count; /* of the numbers in a position */
    /* The parser leaves this 0. Set it to have the first numbers spoken of as heaps of stones. */
    size_t heaps;
    const struct players *players; /* NULL, as the parser leaves it, for Petya and Vanya */
    ARRAY(struct move_rule) moves;
    ARRAY(struct split_rule) splits;
    const struct expression *end, *lose; /* either may be NULL */
    bool count_made;
    ARRAY(const struct starts *) starts;
    ARRAY(struct question) questions;
};

static inline const struct players *rules_players(const struct rules *rules)
{
    return rules->players ? rules->players : &PETYA_AND_VANYA;
}

/* For a message: "Петя" and "Пети". `player` is 0 for the first and 1 for the second. */
#define PLAYER(rules, player) PHRASE(&rules_players(rules)->names[player])
#define OF_PLAYER(rules, player) PHRASE(&rules_players(rules)->genitives[player])

/*
 * The name of a source that the program wrote itself, so that its lines and columns mean nothing to the user.
 */
#define RULES_GENERATED "rules"

static inline bool source_is_generated(const char *name)
{
    return name && strcmp(name, RULES_GENERATED) == 0;
}

/*
 * `source` must outlive the rules. A file needs no start and no question. A faulty question does not fail
 * the file: it is kept with its `error`.
 */
bool rules_parse(struct job *job, const struct source *source, struct rules *rules);

/*
 * Parses one expression, which may use the position's names, and with `starts` (else NULL) its unknowns
 * and the claims: "W2 and S > 10". NULL on failure.
 */
const struct expression *rules_parse_expression(struct job *job, const struct rules *rules,
                                                const struct starts *starts, const struct source *source);

/* As a rule file that means the same. Questions that were not understood become comments. */
void rules_spell(struct text *text, const struct rules *rules);

#endif
