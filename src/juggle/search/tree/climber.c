#include "juggle/search/tree/climber.h"

enum { ESTIMATED_ROOTS = 4, DIVES_A_ROOT = 50 };

bool climber_begin(const struct job *job, struct climber *climber, const struct hunt *hunt)
{
    *climber = (struct climber){.hunt = hunt};
    job_begin_child(&climber->job, job);
    climber->tree = hunt->kind->open(&climber->job, hunt, &climber->most_depth);
    climber->cursor.choices = job_alloc(&climber->job, (size_t)climber->most_depth + 1, sizeof(uint32_t));
    return job_ok(&climber->job);
}

bool climber_begin_printing(const struct job *job, struct climber *climber, const struct hunt *hunt,
                            enum line_style style)
{
    if (!climber_begin(job, climber, hunt)) {
        return false;
    }
    if (!hunt->only_counts) {
        printer_begin(&climber->job, &climber->printer, hunt->space, hunt->steps, style);
        climber->printer.takes_all = hunt->takes_all;
    }
    return job_ok(&climber->job);
}

bool climber_end(struct job *job, struct climber *climber)
{
    printer_end(&climber->printer);
    return job_join(job, &climber->job);
}

static enum descent descend(struct climber *climber)
{
    struct cursor *cursor = &climber->cursor;
    return climber->hunt->kind->descend(climber->tree, cursor->depth, &cursor->choices[cursor->depth]);
}

enum descent climber_peek(struct climber *climber)
{
    enum descent descent = descend(climber);
    if (descent == DESCENT_BRANCH) {
        climber->hunt->kind->ascend(climber->tree, climber->cursor.depth);
    }
    return descent;
}

void climber_down(struct climber *climber)
{
    descend(climber);
    climber->cursor.choices[++climber->cursor.depth] = 0;
}

void climber_up(struct climber *climber)
{
    climber->hunt->kind->ascend(climber->tree, --climber->cursor.depth);
    climber->cursor.choices[climber->cursor.depth]++;
}

bool climber_move(struct climber *climber, const struct cursor *cursor)
{
    struct cursor *own = &climber->cursor;
    uint32_t shared = 0;
    while (shared < own->depth && shared < cursor->depth && own->choices[shared] == cursor->choices[shared]) {
        shared++;
    }
    while (own->depth > shared) {
        climber_up(climber);
    }
    for (; own->depth < cursor->depth; own->depth++) {
        own->choices[own->depth] = cursor->choices[own->depth];
        if (descend(climber) != DESCENT_BRANCH || own->choices[own->depth] != cursor->choices[own->depth]) {
            return false;
        }
    }
    own->choices[own->depth] = cursor->choices[own->depth];
    own->floor = cursor->floor;
    return true;
}

uint64_t climber_explore(struct climber *climber, uint32_t fuel, struct lines *lines)
{
    struct harvest harvest = {
        .printer = climber->hunt->only_counts ? NULL : &climber->printer, .lines = lines, .fuel = fuel};
    climber->hunt->kind->explore(climber->tree, &climber->cursor, &harvest);
    climber->spent += fuel - harvest.fuel;
    return harvest.found;
}

struct tree_size climber_dive(struct climber *climber, struct random *random)
{
    struct tree_size size = {0};
    for (double paths = 1;; climber_down(climber)) {
        uint32_t *choice = &climber->cursor.choices[climber->cursor.depth];
        uint32_t children = 0;
        uint32_t chosen = 0;
        enum descent fate = DESCENT_NONE;
        *choice = 0;
        for (enum descent descent; (descent = climber_peek(climber)) != DESCENT_NONE; ++*choice) {
            if (random_below(random, ++children) == 0) {
                chosen = *choice;
                fate = descent;
            }
        }
        *choice = chosen;
        paths *= children;
        size.nodes += paths;
        if (fate != DESCENT_BRANCH) {
            size.leaves = fate == DESCENT_LEAF ? paths : 0;
            return size;
        }
    }
}

bool hunt_estimate(struct job *job, const struct hunt *hunt, struct tree_size *size)
{
    struct climber climber;
    struct random random = {0};
    *size = (struct tree_size){0};
    bool ok = climber_begin(job, &climber, hunt);
    for (int root = 0; ok && root < ESTIMATED_ROOTS && climber_peek(&climber) == DESCENT_BRANCH; root++) {
        climber_down(&climber);
        for (int dive = 0; dive < DIVES_A_ROOT; dive++) {
            struct tree_size below = climber_dive(&climber, &random);
            size->nodes += below.nodes / DIVES_A_ROOT;
            size->leaves += below.leaves / DIVES_A_ROOT;
            while (climber.cursor.depth > 1) {
                climber_up(&climber);
            }
        }
        climber_up(&climber);
    }
    return climber_end(job, &climber);
}
