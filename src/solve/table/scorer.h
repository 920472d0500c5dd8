/* Scores single positions by the cells of a table as they stand. */
#ifndef JOCUS_SOLVE_TABLE_SCORER_H
#define JOCUS_SOLVE_TABLE_SCORER_H

#include "core/interner.h"
#include "solve/table/table.h"

/* Owned by the job; borrows the rules and the table. */
struct scorer {
    struct job *job;
    const struct rules *rules;
    const struct table *table;
    bool is_final; /* no score will change once it has been read, so what was read may be remembered */

    ARRAY(const struct move_rule *) fans;
    struct rules rest; /* with only the other moves */
    struct move_list moves;
    struct interner rays;
    ARRAY(struct ray_reading) readings; /* of the rays */
};

struct scoring {
    int32_t score;
    int64_t undecided; /* the last cell that some move leads to and that is still a draw; or -1 */
    int64_t work;      /* in moves */
};

/* Set the first four members and zero the rest first. */
bool scorer_begin(struct scorer *scorer);
/* False with no error if a move leaves the table. */
bool scorer_score(struct scorer *scorer, const int64_t *position, struct scoring *scoring);

#endif
