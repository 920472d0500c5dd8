#include "solve/ranges/endless.h"

#include "solve/ranges/lookahead.h"
#include "solve/ranges/partition.h"

enum { LONGEST_WIN_MOST_PLIES = 12, LONGEST_WIN_EFFORT = 1 << 21 };

/* A box of positions, whose sides go to infinity as soon as a move crosses them. */
struct region {
    const struct rules *rules;
    struct stretch stretch;
    struct estimate sides[RULES_MOST_NUMBERS];
    bool has_grown;
};

static bool admit(void *context, const struct estimate *to, enum truth exists)
{
    struct region *region = context;
    (void)exists;
    for (size_t i = 0; i < region->rules->count; i++) {
        struct estimate *side = &region->sides[i];
        if (estimate_least(&to[i], &region->stretch) < estimate_least(side, &region->stretch)) {
            side->below = (struct line){0};
            region->has_grown = true;
        }
        if (estimate_most(&to[i], &region->stretch) > estimate_most(side, &region->stretch)) {
            side->negated = (struct line){0};
            region->has_grown = true;
        }
    }
    return !region->has_grown;
}

bool never_ends(const struct rules *rules, const int64_t *position)
{
    struct region region = {.rules = rules, .has_grown = true};
    for (size_t i = 0; i < rules->count; i++) {
        region.sides[i] = estimate_line(0, position[i]);
    }
    while (region.has_grown) {
        if (truth_at(rules->end, region.sides, &region.stretch) != NO) {
            return false;
        }
        region.has_grown = false;
        estimate_moves(rules, region.sides, &region.stretch, admit, &region);
    }
    return estimate_has_move(rules, region.sides, &region.stretch) == YES && !region.stretch.may_fail;
}

/* A hunt for a position that is decided in exactly `plies`. */
struct hunt {
    struct lookahead lookahead;
    int64_t plies;
    bool is_mirrored; /* a partition runs upwards, so negative numbers take a second one */
    bool may_exist;
};

static enum truth takes_exactly(void *context, const struct estimate *number, struct stretch *stretch)
{
    struct hunt *hunt = context;
    struct estimate position = hunt->is_mirrored ? estimate_negate(number) : *number;
    lookahead_begin(&hunt->lookahead, stretch);
    enum truth exactly = NO;
    for (enum outcome outcome = OUTCOME_WIN; outcome <= OUTCOME_LOSS && !hunt->may_exist; outcome++) {
        enum truth sooner = lookahead_settles(&hunt->lookahead, &position, outcome, hunt->plies - 1);
        enum truth by_then = lookahead_settles(&hunt->lookahead, &position, outcome, hunt->plies);
        exactly = truth_or(exactly, truth_and(by_then, truth_not(sooner)));
    }
    return exactly;
}

static bool note_piece(void *context, struct piece piece, enum truth truth)
{
    struct hunt *hunt = context;
    (void)piece;
    hunt->may_exist |= truth != NO;
    return true;
}

bool find_longest_win(struct job *job, const struct rules *rules, int64_t *plies)
{
    struct hunt hunt = {.lookahead = {.job = job, .rules = rules}, .may_exist = true};
    struct partition partition = {takes_exactly, note_piece, &hunt, LONGEST_WIN_EFFORT, {0}};
    hunt.lookahead.effort = &partition.effort;
    /* A game that takes n + 1 plies passes through one that takes n. So the first gap is the end. */
    while (rules->count == 1 && hunt.may_exist && hunt.plies < LONGEST_WIN_MOST_PLIES) {
        hunt.plies++;
        hunt.may_exist = false;
        for (int side = 0; side < 2; side++) {
            hunt.is_mirrored = side == 1;
            if (!partition_run(job, &partition, 0, WIDE_ENDLESS)) {
                return false;
            }
        }
    }
    *plies = hunt.may_exist ? -1 : hunt.plies - 1;
    return true;
}
