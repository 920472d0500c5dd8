#include "juggle/search/tree/cutter.h"

enum { UNITS_WANTED = 4096, UNITS_A_SHARD = 1024, MOST_UNITS = 1 << 22, FEWEST_UNITS = 32, STEPS_A_UNIT = 4 };

struct survey {
    uint64_t units, branches, steps;
};

static uint32_t branch_depth(const struct climber *climber)
{
    const struct tree_kind *kind = climber->hunt->kind;
    uint32_t depth = climber->cursor.depth;
    return depth + 1 + (kind->handicap ? kind->handicap(climber->tree, depth) : 0);
}

/* Goes on to the next child that is a leaf or lies at depth `cut`, without leaving the node at depth 1. */
static enum descent find_unit(struct climber *climber, uint32_t cut, uint64_t *steps)
{
    for (;; ++*steps) {
        enum descent descent = climber_peek(climber);
        if (descent == DESCENT_BRANCH && branch_depth(climber) < cut) {
            climber_down(climber);
        } else if (descent == DESCENT_NONE && climber->cursor.depth > 1) {
            climber_up(climber);
        } else {
            return descent;
        }
    }
}

static struct survey survey_cut(struct climber *climber, uint32_t cut)
{
    struct survey survey = {0};
    struct cursor *cursor = &climber->cursor;
    for (enum descent descent; (descent = find_unit(climber, cut, &survey.steps)) != DESCENT_NONE;) {
        survey.units++;
        survey.branches += descent == DESCENT_BRANCH;
        cursor->choices[cursor->depth]++;
    }
    cursor->choices[1] = 0;
    return survey;
}

/* A later child of the root may use fewer states, so it is smaller, and gets fewer units. */
static void enter_root(struct cutter *cutter)
{
    struct climber *climber = &cutter->climber;
    uint64_t wanted = (uint64_t)climber->hunt->space->request->shard.count * UNITS_A_SHARD;
    wanted = (wanted < UNITS_WANTED ? UNITS_WANTED
              : wanted > MOST_UNITS ? MOST_UNITS
                                    : wanted) /
             ++cutter->roots;
    cutter->first_of_root = cutter->units;
    cutter->units_of_root = 1;
    cutter->cut = 1;
    if (wanted < FEWEST_UNITS) {
        return;
    }
    climber_down(climber);
    uint64_t worth = climber->hunt->kind->worth ? climber->hunt->kind->worth(climber->tree) : wanted;
    wanted = worth < wanted ? worth : wanted;
    for (uint32_t cut = 2; wanted > 1 && job_poll(&climber->job); cut++) {
        struct survey survey = survey_cut(climber, cut);
        if (survey.branches == 0) {
            break;
        }
        if (survey.units >= wanted || survey.steps >= wanted * STEPS_A_UNIT) {
            cutter->cut = cut;
            cutter->units_of_root = survey.units;
            return;
        }
        /* A thin tree is surveyed in longer strides. */
        cut += survey.steps > 4 * survey.units ? cut / 8 : 0;
    }
    climber_up(climber);
    climber->cursor.choices[0]--;
}

bool cutter_next(struct cutter *cutter)
{
    struct climber *climber = &cutter->climber;
    struct cursor *cursor = &climber->cursor;
    uint64_t steps = 0;
    cursor->choices[cursor->depth] += cutter->units > 0;
    if (cursor->depth > 0 && find_unit(climber, cutter->cut, &steps) == DESCENT_NONE) {
        climber_up(climber);
    }
    if (cursor->depth == 0) {
        if (climber_peek(climber) == DESCENT_NONE) {
            return false;
        }
        enter_root(cutter);
        if (cursor->depth > 0) {
            find_unit(climber, cutter->cut, &steps);
        }
    }
    cursor->floor = cursor->depth;
    cursor->is_done = false;
    cutter->units++;
    return job_ok(&climber->job);
}

/* Takes the first child of the root to be a third of the work, the next a quarter of the rest, and so on. */
double cutter_progress(const struct cutter *cutter)
{
    double left = 1;
    for (uint32_t root = 1; root < cutter->roots && left > 0.01; root++) {
        left -= left / (root + 2);
    }
    double done =
        cutter->roots ? (double)(cutter->units - cutter->first_of_root) / (double)cutter->units_of_root : 0;
    return 1 - left + done * left / (cutter->roots + 2);
}
