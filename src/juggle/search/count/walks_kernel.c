#include "juggle/search/count/walks_kernel.h"

#include <string.h>

static inline void add_limbs(uint64_t *restrict sum, const uint64_t *restrict term, size_t limbs,
                             bool is_first)
{
    uint64_t kept = is_first ? 0 : UINT64_MAX;
    for (; limbs > 0; limbs--, sum += FRONT_STARTS, term += FRONT_STARTS) {
        for (size_t start = 0; start < FRONT_STARTS; start++) {
            sum[start] = (sum[start] & kept) + term[start];
        }
    }
}

/* Leaves the last carry in a new limb, and returns whether there is any. */
static inline bool carry(uint64_t *words, size_t limbs, int bits)
{
    uint64_t carries[FRONT_STARTS] = {0};
    uint64_t mask = (UINT64_C(1) << bits) - 1;
    for (; limbs > 0; limbs--, words += FRONT_STARTS) {
        for (size_t start = 0; start < FRONT_STARTS; start++) {
            uint64_t sum = words[start] + carries[start];
            carries[start] = sum >> bits;
            words[start] = sum & mask;
        }
    }
    memcpy(words, carries, sizeof carries);
    uint64_t any = 0;
    for (size_t start = 0; start < FRONT_STARTS; start++) {
        any |= carries[start];
    }
    return any != 0;
}

void KERNEL(sweep_back)(struct sweep *sweep)
{
    const struct sweep was = *sweep;
    const struct space *space = was.space;
    struct front next = {was.spare.words, was.spare.nodes, 0};
    uint32_t stamp = ++sweep->stamp;
    for (uint32_t i = 0; i < was.now.node_count; i++) {
        uint32_t node = was.now.nodes[i];
        const struct space_edge *end = space->arrivals + space->first_arrival[node + 1];
        for (const struct space_edge *edge = space->arrivals + space->first_arrival[node];
             edge < end && edge->from >= was.floor; edge++) {
            if (edge->features & was.banned ||
                (was.due && was.due & ~space->landings[space->state_of[edge->from]])) {
                continue;
            }
            bool is_first = was.stamps[edge->from] != stamp;
            was.stamps[edge->from] = stamp;
            next.nodes[next.node_count] = edge->from;
            next.node_count += is_first;
            add_limbs(front_words(&was, &next, edge->from), front_words(&was, &was.now, node), was.limbs,
                      is_first);
        }
    }
    bool grows = false;
    for (uint32_t i = 0; i < next.node_count; i++) {
        grows |= carry(front_words(&was, &next, next.nodes[i]), was.limbs, was.bits);
    }
    sweep->limbs += grows;
    sweep->spare = was.now;
    sweep->now = next;
}
