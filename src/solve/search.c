/*
 * Positions are numbered as they are met, and their moves listed when first needed. Each keeps the depths
 * at which it is known to be, and known not to be, won or lost, so no question is asked of it twice.
 */
#include "solve/search.h"

enum {
    MOST_REMEMBERED = 1 << 20,
    MOST_WAVE_STEPS = 1 << 30,
    POSITIONS_BETWEEN_POLLS = 1 << 11,
    NEVER = UINT8_MAX
};

struct search_node {
    uint32_t first_target, target_count;
    uint32_t wave; /* the last that reached it */
    uint8_t ending;
    bool is_listed;
    /* In plies, for a win and for a loss. */
    uint8_t proved_by[2], refuted_below[2];
};

static bool node_of(struct search *search, const int64_t *position, uint32_t *node)
{
    if (!interner_add(search->job, &search->positions, position, search->rules->count * sizeof *position,
                      node)) {
        return false;
    }
    if (*node < search->nodes.count) {
        return true;
    }
    enum ending ending = GOES_ON;
    return rules_ending(search->job, search->rules, position, &ending) &&
           (*node % POSITIONS_BETWEEN_POLLS != POSITIONS_BETWEEN_POLLS - 1 || job_poll(search->job)) &&
           array_push(search->job, &search->nodes,
                      (struct search_node){.ending = (uint8_t)ending,
                                           .is_listed = ending != GOES_ON,
                                           .proved_by = {NEVER, NEVER}});
}

static bool list_moves(struct search *search, uint32_t node)
{
    if (search->nodes.items[node].is_listed) {
        return true;
    }
    move_list_clear(&search->moves);
    if (!rules_moves(search->job, search->rules, interner_key(&search->positions, node, NULL),
                     &search->moves)) {
        return false;
    }
    size_t first = search->targets.count;
    size_t count = move_count(&search->moves);
    if (first + count > UINT32_MAX / 8) {
        return job_fail(search->job, JOCUS_LIMIT,
                        SAY("There are too many moves to look that far ahead",
                            "Ходов слишком много, чтобы просчитать игру на такую глубину"));
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t target = 0;
        if (!node_of(search, move_at(&search->moves, i).to.numbers, &target) ||
            !array_push(search->job, &search->targets, target)) {
            return false;
        }
    }

    struct search_node *listed = &search->nodes.items[node];
    listed->first_target = (uint32_t)first;
    listed->target_count = (uint32_t)count;
    listed->is_listed = true;
    return true;
}

static uint32_t target_of(const struct search *search, uint32_t node, uint32_t index)
{
    return search->targets.items[search->nodes.items[node].first_target + index];
}

/* Anything, once the job has failed. */
static bool forces(struct search *search, uint32_t node, bool wins, int plies)
{
    const struct search_node *known = &search->nodes.items[node];
    if (known->ending != GOES_ON) {
        return wins == (known->ending == MOVER_LOST);
    }
    if (plies >= known->proved_by[wins] || plies < known->refuted_below[wins]) {
        return plies >= known->proved_by[wins];
    }
    if (plies == 0 && (wins || rules_always_move(search->rules))) {
        return false;
    }
    if (!job_ok(search->job) || !list_moves(search, node)) {
        return false;
    }
    /* One move can prove a win, or refute a loss. */
    bool found = false;
    for (uint32_t i = 0; !found && i < search->nodes.items[node].target_count; i++) {
        found = plies == 0 || forces(search, target_of(search, node, i), !wins, plies - 1) == wins;
    }
    if (found == wins) {
        search->nodes.items[node].proved_by[wins] = (uint8_t)plies;
    } else {
        search->nodes.items[node].refuted_below[wins] = (uint8_t)(plies + 1);
    }
    return found == wins;
}

void search_forget(struct search *search)
{
    interner_free(search->job, &search->positions);
    search->positions = (struct interner){0};
    search->nodes.count = 0;
    search->targets.count = 0;
    search->waves = 0;
}

static bool root_of(struct search *search, const int64_t *position, uint32_t *root)
{
    if (search->nodes.count > MOST_REMEMBERED || search->waves > MOST_WAVE_STEPS) {
        search_forget(search);
    }
    return job_ok(search->job) && node_of(search, position, root);
}

bool search_forces(struct search *search, const int64_t *position, enum outcome outcome, int64_t plies,
                   bool *forces_it)
{
    uint32_t root = 0;
    *forces_it = plies >= 0 && root_of(search, position, &root) &&
                 forces(search, root, outcome == OUTCOME_WIN, (int)plies);
    return job_ok(search->job);
}

/* Replaces the wave by the distinct positions one move on. */
static bool advance_wave(struct search *search)
{
    size_t count = search->wave.count;
    search->waves++;
    for (size_t i = 0; i < count; i++) {
        uint32_t node = search->wave.items[i];
        if (!list_moves(search, node)) {
            return false;
        }
        search->moves.work += search->nodes.items[node].target_count;
        for (uint32_t move = 0; move < search->nodes.items[node].target_count; move++) {
            uint32_t target = target_of(search, node, move);
            if (search->nodes.items[target].wave != search->waves &&
                !array_push(search->job, &search->wave, target)) {
                return false;
            }
            search->nodes.items[target].wave = search->waves;
        }
    }
    search->wave.count -= count;
    for (size_t i = 0; i < search->wave.count; i++) {
        search->wave.items[i] = search->wave.items[count + i];
    }
    return true;
}

bool search_may_end(struct search *search, const int64_t *position, int64_t ply, bool *may)
{
    uint32_t root = 0;
    search->wave.count = 0;
    if (!root_of(search, position, &root) || (ply > 0 && !array_push(search->job, &search->wave, root))) {
        return false;
    }
    size_t steps = 0;
    for (int64_t done = 0; done < ply && search->wave.count > 0; done++) {
        steps += search->wave.count;
        if (steps > MOST_WAVE_STEPS) {
            return job_fail(search->job, JOCUS_LIMIT,
                            SAY("There are too many plays of {0} plies to follow",
                                "Партий длиной {0} {0|полуход|полухода|полуходов} слишком много",
                                NUMBER(ply)));
        }
        if (!advance_wave(search) || (done % 64 == 63 && !job_poll(search->job))) {
            return false;
        }
    }
    *may = false;
    for (size_t i = 0; i < search->wave.count && !*may; i++) {
        *may = forces(search, search->wave.items[i], false, 0);
    }
    return job_ok(search->job);
}
