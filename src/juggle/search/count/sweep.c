/* A saved sweep is its limbs and its number of nodes, and then each node with its counts, limb by limb. */
#include "juggle/search/count/sweep.h"

#include "core/keep.h"
#include "core/number.h"

bool sweep_prepare(struct job *job, struct sweep *sweep, const struct space *space, uint32_t banned,
                   uint32_t steps)
{
    uint32_t most_edges = 1;
    for (uint32_t node = 0; node < space->node_count; node++) {
        uint32_t edges = space->first_edge[node + 1] - space->first_edge[node];
        most_edges = edges > most_edges ? edges : most_edges;
    }
    int growth = 32 - __builtin_clz(most_edges); /* of a count, in bits a step */
    *sweep = (struct sweep){.space = space, .banned = banned, .bits = 63 - growth};
    size_t most_limbs = (size_t)steps * (size_t)growth / (size_t)sweep->bits + 2;
    sweep->stamps = job_alloc(job, space->node_count, sizeof *sweep->stamps);
    for (int i = 0; i < 2; i++) {
        struct front *front = i == 0 ? &sweep->now : &sweep->spare;
        front->nodes = job_alloc(job, (size_t)space->node_count + 1, sizeof *front->nodes);
        front->words =
            job_alloc_aligned(job, space->node_count, most_limbs * FRONT_STARTS * sizeof(uint64_t));
    }
    return job_ok(job);
}

static void clear(struct sweep *sweep, size_t limbs)
{
    sweep->limbs = sweep->now.stride = limbs;
    sweep->stamp++;
    sweep->now.node_count = 0;
}

/* Returns its counts, which are yet to be written. */
static uint64_t *add_node(struct sweep *sweep, uint32_t node)
{
    sweep->now.nodes[sweep->now.node_count++] = node;
    sweep->stamps[node] = sweep->stamp;
    return front_words(&sweep->now, node);
}

void sweep_seed(struct sweep *sweep, struct start_group group)
{
    clear(sweep, 1);
    for (size_t i = 0; i < group.count; i++) {
        uint64_t *words = add_node(sweep, group.starts[i]);
        for (size_t other = 0; other < FRONT_STARTS; other++) {
            words[other] = other == i;
        }
    }
}

size_t sweep_room(const struct sweep *sweep, struct start_group group)
{
    return (sweep->now.node_count * (sweep->limbs * group.count + 1) + 2) * KEEP_NUMBER_ROOM;
}

void sweep_put(struct text *value, const struct sweep *sweep, struct start_group group)
{
    keep_put(value, sweep->limbs);
    keep_put(value, sweep->now.node_count);
    for (uint32_t i = 0; i < sweep->now.node_count; i++) {
        keep_put(value, sweep->now.nodes[i]);
        const uint64_t *words = front_words(&sweep->now, sweep->now.nodes[i]);
        for (size_t limb = 0; limb < sweep->limbs; limb++, words += FRONT_STARTS) {
            for (size_t start = 0; start < group.count; start++) {
                keep_put(value, words[start]);
            }
        }
    }
}

/* No count may have more bits than its steps could give it, or it would outgrow the fronts. */
static bool take_counts(jocus_bytes *value, const struct sweep *sweep, size_t starts, int64_t most_bits,
                        uint64_t *words)
{
    for (size_t limb = 0; limb < sweep->limbs; limb++, words += FRONT_STARTS, most_bits -= sweep->bits) {
        for (size_t start = 0; start < FRONT_STARTS; start++) {
            words[start] = 0;
            if (start < starts &&
                (!keep_take(value, &words[start]) || words[start] >> least_of(most_bits, sweep->bits) != 0)) {
                return false;
            }
        }
    }
    return true;
}

bool sweep_take(jocus_bytes *value, struct sweep *sweep, struct start_group group, uint32_t steps)
{
    int64_t most_bits = (int64_t)steps * (63 - sweep->bits);
    uint32_t limbs = 0;
    uint32_t count = 0;
    bool is_sound = keep_take_below(value, (uint64_t)(most_bits / sweep->bits) + 2, &limbs) && limbs > 0 &&
                    keep_take_below(value, UINT32_MAX, &count);
    clear(sweep, limbs);
    for (uint32_t node = 0; is_sound && count > 0; count--) {
        is_sound = keep_take_below(value, sweep->space->node_count, &node) &&
                   sweep->stamps[node] != sweep->stamp &&
                   take_counts(value, sweep, group.count, most_bits, add_node(sweep, node));
    }
    return is_sound;
}
