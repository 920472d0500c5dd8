/* The rules, evaluated on estimates: the twin of rules/expression.h and rules/moves.h for a whole stretch. */
#ifndef JOCUS_SOLVE_RANGES_EVALUATE_H
#define JOCUS_SOLVE_RANGES_EVALUATE_H

#include "rules/rules.h"
#include "solve/ranges/estimate.h"

/* All borrowed. */
struct estimate_scope {
    struct stretch *stretch;
    const struct estimate *position;
    const struct estimate *variables; /* of the `for` */
    enum truth (*claim)(void *context, const struct expression *claim);
    void *context;
};

struct estimate estimate_of(const struct expression *expression, const struct estimate_scope *scope);
enum truth truth_of(const struct expression *expression, const struct estimate_scope *scope);

/* Whether a line such as `end` or `lose` holds in a position. One that the rules lack (NULL) never does. */
enum truth truth_at(const struct expression *test, const struct estimate *position, struct stretch *stretch);

/*
 * Sets the variables of a selection, from the one at `first` on, to all that their ranges allow. Those before
 * it are the caller's. `open_end`, which may be WIDE_ENDLESS, stands for a missing end.
 */
void estimate_ranges(const struct selection *selection, size_t first, wide open_end,
                     struct estimate *variables, struct stretch *stretch);

/* `exists` is YES or MAYBE. Returns false to stop. */
typedef bool (*estimate_visitor)(void *context, const struct estimate *to, enum truth exists);

/* Every real move is covered by some visit. Both return false if the visitor stopped them. */
bool estimate_moves(const struct rules *rules, const struct estimate *from, struct stretch *stretch,
                    estimate_visitor visit, void *context);
bool estimate_moves_of_line(const struct rules *rules, size_t line, const struct estimate *from,
                            struct stretch *stretch, estimate_visitor visit, void *context);

/* Whether there is a move at all. */
enum truth estimate_has_move(const struct rules *rules, const struct estimate *from, struct stretch *stretch);

#endif
