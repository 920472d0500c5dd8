#include "juggle/search/tree/corridor.h"

/* In `stop_at`: the end can be reached from here, and no way from the start has come yet. */
enum { LEADS_HOME = NO_NUMBER };

bool corridor_begin(struct job *job, struct corridor *corridor, const struct space *space, uint32_t steps)
{
    *corridor = (struct corridor){.space = space, .steps = steps};
    corridor->stop_at = job_alloc(job, space->node_count, ((size_t)steps + 1) * sizeof *corridor->stop_at);
    return corridor->stop_at != NULL;
}

static bool reach(struct job *job, struct corridor *corridor, size_t place)
{
    corridor->stop_at[place] = LEADS_HOME;
    return array_push(job, &corridor->reached, place);
}

static bool mark_backwards(struct job *job, struct corridor *corridor, uint32_t start)
{
    const struct space *space = corridor->space;
    uint32_t floor = space->request->kind == PATTERNS_ALL ? start : space_above(space, start);
    size_t next = 0;
    reach(job, corridor, (size_t)corridor->steps * space->node_count + start);
    for (size_t time = corridor->steps - 1; time > 0 && job_ok(job); time--) {
        uint64_t due = landings_after(space, space->landings[space->state_of[start]], time);
        size_t layer = time * space->node_count;
        for (size_t end = corridor->reached.count; next < end && poll_at(job, next); next++) {
            size_t node = corridor->reached.items[next] - layer - space->node_count;
            const struct space_edge *last = space->arrivals + space->first_arrival[node + 1];
            for (const struct space_edge *edge = space->arrivals + space->first_arrival[node];
                 edge < last && edge->from >= floor; edge++) {
                if (corridor->stop_at[layer + edge->from] == 0 && !(edge->features & space->banned) &&
                    !(due & ~space->landings[space->state_of[edge->from]]) &&
                    !reach(job, corridor, layer + edge->from)) {
                    return false;
                }
            }
        }
    }
    return job_ok(job);
}

static bool open_doors(struct job *job, struct corridor *corridor, size_t number)
{
    const struct space *space = corridor->space;
    struct stop stop = corridor->stops.items[number];
    uint32_t *later = corridor->stop_at + ((size_t)stop.time + 1) * space->node_count;
    stop.first = (uint32_t)corridor->doors.count;
    for (uint32_t i = space->first_edge[stop.node + 1]; i-- > space->first_edge[stop.node];) {
        const struct space_edge *edge = &space->edges.items[i];
        if (later[edge->to] == 0 || edge->features & space->banned) {
            continue;
        }
        if (later[edge->to] == LEADS_HOME) {
            later[edge->to] = (uint32_t)corridor->stops.count;
            if (!array_push(job, &corridor->stops, (struct stop){.node = edge->to, .time = stop.time + 1})) {
                return false;
            }
        }
        if (!array_push(job, &corridor->doors, (struct door){i, later[edge->to]})) {
            return false;
        }
        stop.count++;
    }
    corridor->stops.items[number] = stop;
    return true;
}

bool corridor_dig(struct job *job, struct corridor *corridor, uint32_t start)
{
    while (corridor->reached.count > 0) {
        corridor->stop_at[corridor->reached.items[--corridor->reached.count]] = 0;
    }
    corridor->stops.count = corridor->doors.count = 0;
    if (!mark_backwards(job, corridor, start) ||
        !array_push(job, &corridor->stops, (struct stop){.node = start})) {
        return false;
    }
    for (size_t i = 0; i < corridor->stops.count && corridor->stops.items[i].time < corridor->steps; i++) {
        if (!open_doors(job, corridor, i) || !poll_at(job, i)) {
            return false;
        }
    }
    return true;
}
