/* The table of a rule file's game, by whatever method fits it. */
#ifndef JOCUS_SOLVE_TABLE_BUILD_H
#define JOCUS_SOLVE_TABLE_BUILD_H

#include "solve/solver.h"
#include "solve/table/table.h"

enum table_cover {
    COVERS_ALL_PLAY,    /* every position that play from the starts can reach */
    COVERS_QUICK_GAMES, /* the starts never end, so it stops after the last that is decided in two moves */
    COVERS_STARTS       /* play can run off without bound, so it holds only the box of the starts */
};

/* The rules have a `start` line. Owned by the solver's job. */
bool table_build(struct solver *solver, struct table *table, enum table_cover *cover);

/* Of any position in the table's box: one that has no cell is finished. */
bool table_verdict(struct job *job, const struct rules *rules, const struct table *table,
                   const int64_t *position, struct verdict *verdict);

#endif
