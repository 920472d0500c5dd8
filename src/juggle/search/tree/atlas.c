#include "juggle/search/tree/atlas.h"

/* There are C(h - 2, b - 1) vertices. */
bool atlas_applies(const struct space *space)
{
    uint64_t balls = space->request->balls;
    uint64_t height = space->depth;
    return space->states.count > 1 &&
           space->states.count * balls * (height - balls) <= ATLAS_MOST_VERTICES * height * (height - 1);
}

static void place_station(struct atlas *atlas, uint32_t vertex, uint32_t first, uint32_t last)
{
    struct holding holding = skeleton_holding(&atlas->skeleton, vertex);
    atlas->stations[vertex] = (struct station){(bit(last) << 1) - bit(first), bit(holding.before),
                                               bit(holding.after), holding.states_in, holding.states_out};
}

static void place_stations(struct atlas *atlas)
{
    const struct skeleton *skeleton = &atlas->skeleton;
    const uint32_t *ring_of = skeleton->space->shift_cycle;
    for (uint32_t first = 0, last = 0; last < skeleton->vertex_count; last++) {
        if (last + 1 == skeleton->vertex_count ||
            ring_of[skeleton->node_of[last + 1]] != ring_of[skeleton->node_of[last]]) {
            for (uint32_t vertex = first; vertex <= last; vertex++) {
                place_station(atlas, vertex, first, last);
            }
            atlas->ring_tops |= bit(last);
            first = last + 1;
        }
    }
}

static void add_neighbour(neighbour_table table, uint32_t vertex, uint32_t neighbour)
{
    for (unsigned set = 0; set <= UINT8_MAX; set++) {
        table[vertex / 8][set] |= set >> vertex % 8 & 1 ? bit(neighbour) : 0;
    }
}

/* In room that is reserved. */
static void add_leg(struct atlas *atlas, uint32_t number)
{
    const struct hop *hop = &atlas->skeleton.hops.items[number];
    struct station *station = &atlas->stations[hop->from];
    int32_t loss = (int32_t)(station->states_out + atlas->stations[hop->to].states_in - hop->steps);
    struct leg *legs = atlas->legs.items;
    size_t place = atlas->legs.count++;
    station->first_leg = atlas->skeleton.first_hop[hop->from];
    station->legs++;
    for (; place > station->first_leg && legs[place - 1].loss > loss; place--) {
        legs[place] = legs[place - 1];
    }
    legs[place] = (struct leg){hop->to, hop->steps, loss, number};
    if (loss == 1) {
        add_neighbour(atlas->sources, hop->to, hop->from);
        add_neighbour(atlas->targets, hop->from, hop->to);
    }
}

bool atlas_build(struct job *job, struct atlas *atlas, const struct space *space)
{
    if (!skeleton_of_shifts(job, &atlas->skeleton, space, space->banned) ||
        !array_reserve(job, &atlas->legs, atlas->skeleton.hops.count + 1)) {
        return false;
    }
    skeleton_orient(&atlas->skeleton);
    place_stations(atlas);
    for (uint32_t i = 0; i < atlas->skeleton.hops.count; i++) {
        add_leg(atlas, i);
    }
    return true;
}
