/* Each round takes the cycles through one vertex, which then leaves the graph, and orders the rest cheaply.
 */
#include "juggle/search/count/forests_plan.h"

#include "core/number.h"

#include <string.h>

enum { PRICED_PLACES = 12 }; /* the last ones; an earlier place is reached too seldom to matter */

/* A graph and its reverse have the same cycles, and one may be much the cheaper. */
struct remnant {
    uint64_t vertices;
    uint64_t neighbours[2][FOREST_MOST_VERTICES]; /* predecessors, then successors: those of the reverse */
    uint32_t hops[FOREST_MOST_VERTICES][FOREST_MOST_VERTICES];
};

struct ordering {
    bool is_reversed;
    unsigned size;
    uint8_t vertices[FOREST_MOST_VERTICES];
    uint64_t work;
};

static unsigned count_bits(uint64_t set)
{
    return (unsigned)__builtin_popcountll(set);
}

/* The rows that cannot be final before this vertex is decided. */
static uint64_t rows_of(const struct remnant *remnant, const struct ordering *ordering, unsigned vertex)
{
    return (remnant->neighbours[ordering->is_reversed][vertex] | bit(vertex)) & remnant->vertices &
           ~bit(ordering->vertices[0]);
}

/* A guess at the products for each set, in arbitrary units. Half of the other vertices are in a set. */
static uint64_t price(const struct remnant *remnant, const struct ordering *ordering)
{
    uint64_t in_lanes = 0;
    for (unsigned place = 1; place < FOREST_LANE_VERTICES && place < ordering->size; place++) {
        in_lanes |= bit(ordering->vertices[place]);
    }
    uint64_t work = 0;
    uint64_t waiting = 0;
    uint64_t undecided = 0;
    for (unsigned back = 0; back < PRICED_PLACES && back + 1 < ordering->size; back++) {
        unsigned vertex = ordering->vertices[ordering->size - 1 - back];
        uint64_t staying = waiting & ~undecided;
        waiting |= rows_of(remnant, ordering, vertex);
        uint64_t present = waiting & ~undecided;
        uint64_t halves = count_bits(present) + count_bits(present & in_lanes);
        for (uint64_t left = count_bits(staying) + count_bits(staying & in_lanes); left < halves; left++) {
            work += (left * (left + 1 + 2 * (uint64_t)back) + 16) << (PRICED_PLACES - back);
        }
        undecided |= bit(vertex);
    }
    return work;
}

/* Orders the vertices backwards from `last`, so that few rows wait for the late ones. */
static void order_from(const struct remnant *remnant, struct ordering *ordering, unsigned last)
{
    uint64_t left = remnant->vertices & ~bit(ordering->vertices[0]);
    uint64_t waiting = 0;
    for (unsigned place = ordering->size - 1, best = last; place > 0; place--) {
        ordering->vertices[place] = (uint8_t)best;
        waiting |= rows_of(remnant, ordering, best);
        left &= ~bit(best);
        unsigned fewest = NO_NUMBER;
        for (uint64_t rest = left; rest; rest &= rest - 1) {
            unsigned vertex = lowest(rest);
            unsigned more = count_bits(rows_of(remnant, ordering, vertex) & ~waiting);
            best = more < fewest ? vertex : best;
            fewest = more < fewest ? more : fewest;
        }
    }
    ordering->work = price(remnant, ordering);
}

/* Swaps pairs of vertices for as long as that helps. */
static void polish(const struct remnant *remnant, struct ordering *ordering)
{
    for (uint64_t before = UINT64_MAX; ordering->work < before;) {
        before = ordering->work;
        for (unsigned one = 1; one < ordering->size; one++) {
            for (unsigned other = one + 1; other < ordering->size; other++) {
                struct ordering swapped = *ordering;
                swapped.vertices[one] = ordering->vertices[other];
                swapped.vertices[other] = ordering->vertices[one];
                swapped.work = price(remnant, &swapped);
                *ordering = swapped.work < ordering->work ? swapped : *ordering;
            }
        }
    }
}

static struct ordering best_ordering(const struct remnant *remnant, unsigned start)
{
    enum { WORTH_POLISH = 18, WORTH_MORE_POLISH = 24 }; /* vertices */
    struct ordering best = {.work = UINT64_MAX};
    for (int side = 0; side < 2; side++) {
        for (uint64_t rest = remnant->vertices & ~bit(start); rest; rest &= rest - 1) {
            struct ordering ordering = {side, count_bits(remnant->vertices), {(uint8_t)start}};
            order_from(remnant, &ordering, lowest(rest));
            if (ordering.size >= WORTH_MORE_POLISH) {
                polish(remnant, &ordering);
            }
            best = ordering.work < best.work ? ordering : best;
        }
    }
    if (best.size >= WORTH_POLISH) {
        polish(remnant, &best);
    }
    return best;
}

static void plan_round(struct forest_round *round, const struct remnant *remnant, unsigned start)
{
    struct ordering order = best_ordering(remnant, start);
    round->size = (unsigned)greatest_of(order.size, FOREST_LANE_VERTICES);
    round->is_reversed = order.is_reversed;
    memset(round->place_of, UINT8_MAX, sizeof round->place_of);
    for (unsigned from = 0; from < order.size; from++) {
        round->place_of[order.vertices[from]] = (uint8_t)from;
        for (unsigned to = 0; to < order.size; to++) {
            *(order.is_reversed ? &round->hops[to][from] : &round->hops[from][to]) =
                remnant->hops[order.vertices[from]][order.vertices[to]];
        }
    }
}

/* The busiest vertex, or one that lies on no cycle, for which `traffic` is NO_NUMBER. */
static unsigned choose_start(const struct remnant *remnant, unsigned *traffic)
{
    unsigned start = 0;
    *traffic = 0;
    for (uint64_t rest = remnant->vertices; rest; rest &= rest - 1) {
        unsigned vertex = lowest(rest);
        unsigned ways = count_bits(remnant->neighbours[0][vertex] & remnant->vertices) *
                        count_bits(remnant->neighbours[1][vertex] & remnant->vertices);
        ways = ways == 0 ? NO_NUMBER : ways;
        start = ways > *traffic ? vertex : start;
        *traffic = ways > *traffic ? ways : *traffic;
    }
    return start;
}

void forest_plan_make(struct forest_plan *plan, const struct skeleton *skeleton)
{
    struct remnant remnant = {.vertices = bit(skeleton->vertex_count) - 1};
    for (size_t i = 0; i < skeleton->hops.count; i++) {
        const struct hop *hop = &skeleton->hops.items[i];
        if (hop->from != hop->to) {
            remnant.hops[hop->from][hop->to]++;
            remnant.neighbours[0][hop->to] |= bit(hop->from);
            remnant.neighbours[1][hop->from] |= bit(hop->to);
        }
    }
    while (remnant.vertices) {
        unsigned traffic = 0;
        unsigned start = choose_start(&remnant, &traffic);
        if (traffic != NO_NUMBER) {
            plan_round(&plan->rounds[plan->round_count++], &remnant, start);
        }
        remnant.vertices &= ~bit(start);
    }
}
