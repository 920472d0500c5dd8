#include "juggle/search/count/walks_kernel.h"

/* A vector wider than the processor's would go through memory, so a limb for all the starts has parts. */
#if defined(JOCUS_KERNEL_AVX512)
enum { LANES = 8 };
#elif defined(JOCUS_KERNEL_AVX2)
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif
enum { PARTS = FRONT_STARTS / LANES };

typedef uint64_t part __attribute__((vector_size(LANES * sizeof(uint64_t)), may_alias));

static inline void add_limbs(uint64_t *sum, const uint64_t *term, size_t limbs, bool is_first)
{
    uint64_t kept = is_first ? 0 : UINT64_MAX;
    for (; limbs > 0; limbs--, sum += FRONT_STARTS, term += FRONT_STARTS) {
        for (size_t i = 0; i < PARTS; i++) {
            ((part *)sum)[i] = (((part *)sum)[i] & kept) + ((const part *)term)[i];
        }
    }
}

/* Leaves the last carry in a new limb, and notes its bits in `overflow`. */
static inline void carry(uint64_t *words, size_t limbs, int bits, part *overflow)
{
    part carries[PARTS] = {0};
    for (; limbs > 0; limbs--, words += FRONT_STARTS) {
        for (size_t i = 0; i < PARTS; i++) {
            part sum = ((part *)words)[i] + carries[i];
            carries[i] = sum >> bits;
            ((part *)words)[i] = sum & ((UINT64_C(1) << bits) - 1);
        }
    }
    for (size_t i = 0; i < PARTS; i++) {
        ((part *)words)[i] = carries[i];
        *overflow |= carries[i];
    }
}

static inline bool is_due(const struct sweep *sweep, uint32_t node)
{
    return !sweep->due || !(sweep->due & ~sweep->space->landings[sweep->space->state_of[node]]);
}

/* For a small front: each of its nodes adds its counts to those before it. */
static inline void scatter(const struct sweep *was, struct front *next, part *overflow)
{
    const struct space *space = was->space;
    for (uint32_t i = 0; i < was->now.node_count; i++) {
        uint32_t node = was->now.nodes[i];
        const struct space_edge *end = space->arrivals + space->first_arrival[node + 1];
        for (const struct space_edge *edge = space->arrivals + space->first_arrival[node];
             edge < end && edge->from >= was->floor; edge++) {
            if (edge->features & was->banned || !is_due(was, edge->from)) {
                continue;
            }
            bool is_first = was->stamps[edge->from] != was->stamp + 1;
            was->stamps[edge->from] = was->stamp + 1;
            next->nodes[next->node_count] = edge->from;
            next->node_count += is_first;
            add_limbs(front_words(next, edge->from), front_words(&was->now, node), was->limbs, is_first);
        }
    }
    for (uint32_t i = 0; i < next->node_count; i++) {
        carry(front_words(next, next->nodes[i]), was->limbs, was->bits, overflow);
    }
}

/* For a front of most nodes, where misses of the cache are the cost: each sum is made whole, and written in
 * order. */
static inline void gather(const struct sweep *was, struct front *next, part *overflow)
{
    const struct space *space = was->space;
    for (uint32_t node = was->floor; node < space->node_count; node++) {
        uint64_t *sum = front_words(next, node);
        bool is_first = true;
        const struct space_edge *end = space->edges.items + space->first_edge[node + is_due(was, node)];
        for (const struct space_edge *edge = space->edges.items + space->first_edge[node]; edge < end;
             edge++) {
            if (was->stamps[edge->to] == was->stamp && !(edge->features & was->banned)) {
                add_limbs(sum, front_words(&was->now, edge->to), was->limbs, is_first);
                is_first = false;
            }
        }
        if (!is_first) {
            carry(sum, was->limbs, was->bits, overflow);
            next->nodes[next->node_count++] = node;
        }
    }
    for (uint32_t i = 0; i < next->node_count; i++) {
        was->stamps[next->nodes[i]] = was->stamp + 1;
    }
}

void KERNEL(sweep_back)(struct sweep *sweep)
{
    const struct sweep was = *sweep;
    struct front next = {was.spare.words, was.spare.nodes, 0, was.limbs + 1};
    part overflow = {0};
    if (was.now.node_count > (was.space->node_count - was.floor) / 2) {
        gather(&was, &next, &overflow);
    } else {
        scatter(&was, &next, &overflow);
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        sweep->limbs = overflow[lane] != 0 ? was.limbs + 1 : sweep->limbs;
    }
    sweep->stamp++;
    sweep->spare = was.now;
    sweep->now = next;
}
