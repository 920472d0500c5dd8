/* Proofs of draws in infinite games, where no amount of exploring would do. */
#ifndef JOCUS_SOLVE_RANGES_ENDLESS_H
#define JOCUS_SOLVE_RANGES_ENDLESS_H

#include "rules/rules.h"

/*
 * Whether it can be shown that no play at all from this unfinished position ends, as after overshooting a
 * target.
 */
bool never_ends(const struct rules *rules, const int64_t *position);

/*
 * For games of one number: looks for a ply by which every position that is ever won or lost has been
 * decided, so that all the others are draws. `plies` is -1 if none was found.
 */
bool find_longest_win(struct job *job, const struct rules *rules, int64_t *plies);

#endif
