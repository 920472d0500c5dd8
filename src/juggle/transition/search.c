/*
 * Tries each length in turn until a matching exists, finds the lowest height that allows one, and lists the
 * matchings height by height. So a list that has to be cut still holds the lowest transitions.
 */
#include "juggle/transition/search.h"

#include "core/number.h"
#include "juggle/transition/matching.h"

#include <stdlib.h>

struct search {
    struct job *job;
    struct transition_request request; /* with its limits made definite */
    struct matching matching;
    struct transitions *found;
    size_t pairs;
    unsigned steps;
    bool wants_one; /* and not whether there are others, which may take far longer to learn */
};

static bool begin_pair(struct search *search, size_t pair, unsigned height, bool *exists)
{
    const struct transition_request *request = &search->request;
    return (++search->steps % 64 != 0 || job_poll(search->job)) &&
           matching_begin(&search->matching, &request->from[pair / request->to_count],
                          &request->to[pair % request->to_count], search->found->length, height, exists);
}

static bool any_exists(struct search *search, unsigned height, bool *exists)
{
    *exists = false;
    for (size_t pair = 0; pair < search->pairs && !*exists; pair++) {
        if (!begin_pair(search, pair, height, exists)) {
            return false;
        }
    }
    return true;
}

/* Gives a 0 to each hand whose turn it is; pattern_tidy removes those of the hands that throw. */
static bool add_zeros(struct search *search)
{
    const struct transition_request *request = &search->request;
    if (request->troupe.handed && !request->sync) {
        return true;
    }
    for (uint32_t beat = 0; beat < search->found->length; beat += request->sync ? 2 : 1) {
        for (unsigned lane = 0; lane < troupe_lanes(&request->troupe); lane++) {
            struct toss zero = {.beat = beat, .from = (uint8_t)lane, .to = (uint8_t)lane};
            if (!array_push(search->job, &search->found->tosses, zero)) {
                return false;
            }
        }
    }
    return true;
}

/* Multiplexes, and where lanes are hands, each time that a hand has to throw on two beats running. */
static uint64_t count_scrambles(const struct pattern *passage, const struct juggling_state *to)
{
    uint64_t scrambles = 0;
    bool handed = passage->troupe.handed;
    const struct toss *tosses = passage->tosses.items;
    for (size_t i = 0; i < passage->tosses.count; i++) {
        const struct toss *toss = &tosses[i];
        scrambles += handed && toss->beat + 1 == passage->period && state_at(to, 0, toss->from) > 0;
        for (size_t j = i; j-- > 0 && tosses[j].beat + handed >= toss->beat;) {
            scrambles += tosses[j].from == toss->from && tosses[j].height > 0;
        }
    }
    return scrambles;
}

/* Four keys in one number. The last is the sum of squares, which is least for throws of like heights. */
static uint64_t difficulty(const struct pattern *passage, const struct juggling_state *to)
{
    uint64_t passes = 0;
    uint64_t squares = 0;
    for (size_t i = 0; i < passage->tosses.count; i++) {
        const struct toss *toss = &passage->tosses.items[i];
        passes += toss_is_pass(&passage->troupe, toss);
        squares += (uint64_t)toss->height * toss->height;
    }
    return count_scrambles(passage, to) << 48 | (uint64_t)pattern_height(passage) << 40 | passes << 28 |
           squares;
}

/* Keeps the present matching if its highest throw is `height`, or lower when that is the least there is. */
static bool keep_matching(struct search *search, size_t pair, unsigned height, bool is_least)
{
    struct transitions *found = search->found;
    size_t first = found->tosses.count;
    if (!matching_tosses(&search->matching, &found->tosses) || !add_zeros(search)) {
        return false;
    }
    struct transition transition = {.from = (uint32_t)(pair / search->request.to_count),
                                    .to = (uint32_t)(pair % search->request.to_count),
                                    .passage = {.troupe = search->request.troupe, .period = found->length}};
    if (found->tosses.count > first) {
        transition.passage.tosses = (toss_array){found->tosses.items + first, found->tosses.count - first, 0};
    }
    found->tosses.count = first;
    if (!is_least && pattern_height(&transition.passage) < height) {
        return true;
    }
    size_t most = search->request.limits.most_found;
    if (found->list.count == most || first > most * TRANSITION_USUAL_TOSSES) {
        found->more = true;
        return true;
    }
    pattern_tidy(&transition.passage);
    transition.difficulty = difficulty(&transition.passage, &search->request.to[transition.to]);
    found->tosses.count += transition.passage.tosses.count;
    found->more = search->wants_one;
    return array_push(search->job, &found->list, transition);
}

static bool list_height(struct search *search, unsigned height, bool is_least)
{
    for (size_t pair = 0; pair < search->pairs && !search->found->more; pair++) {
        bool exists = false;
        if (!begin_pair(search, pair, height, &exists)) {
            return false;
        }
        while (exists && !search->found->more && matching_next(&search->matching)) {
            if (!keep_matching(search, pair, height, is_least) ||
                (++search->steps % 64 == 0 && !job_poll(search->job))) {
                return false;
            }
        }
    }
    return true;
}

/* Ties keep the order of listing, which the tosses' places record. */
static int compare_transitions(const void *left, const void *right)
{
    const struct transition *one = left;
    const struct transition *other = right;
    if (one->difficulty != other->difficulty) {
        return one->difficulty < other->difficulty ? -1 : 1;
    }
    if (one->passage.tosses.count > 0 && other->passage.tosses.count > 0) {
        return (one->passage.tosses.items > other->passage.tosses.items) -
               (one->passage.tosses.items < other->passage.tosses.items);
    }
    return one->from != other->from ? (int)one->from - (int)other->from : (int)one->to - (int)other->to;
}

static bool list_all(struct search *search, unsigned top)
{
    unsigned least = 0;
    for (unsigned enough = top; least < enough;) {
        unsigned middle = (least + enough) / 2;
        bool exists = false;
        if (!any_exists(search, middle, &exists)) {
            return false;
        }
        enough = exists ? middle : enough;
        least = exists ? least : middle + 1;
    }
    struct transitions *found = search->found;
    for (unsigned height = least; height <= top && !found->more; height++) {
        if (!(search->request.limits.forbidden[height] & FORBID_ALL) || height == least) {
            if (!list_height(search, height, height == least)) {
                return false;
            }
        }
    }
    /* The tosses may have moved while they grew. */
    for (size_t i = 0, first = 0; i < found->list.count; i++) {
        toss_array *tosses = &found->list.items[i].passage.tosses;
        tosses->items = tosses->count > 0 ? found->tosses.items + first : NULL;
        first += tosses->count;
    }
    qsort(found->list.items, found->list.count, sizeof *found->list.items, compare_transitions);
    return true;
}

/* Raises the multiplex limit to what the states hold, and returns the greatest of their heights. */
static unsigned survey(const struct juggling_state *states, size_t count, struct transition_limits *limits)
{
    unsigned height = 0;
    for (size_t i = 0; i < count; i++) {
        height = (unsigned)greatest_of(height, states[i].height);
        limits->multiplex = (unsigned)greatest_of(limits->multiplex, state_multiplex(&states[i]));
    }
    return height;
}

static bool search_lengths(struct search *search)
{
    struct transition_request *request = &search->request;
    struct transition_limits *limits = &request->limits;
    unsigned from_height = survey(request->from, request->from_count, limits);
    unsigned to_height = survey(request->to, request->to_count, limits);
    uint32_t step = request->sync ? 2 : 1;
    uint32_t last = (uint32_t)greatest_of(greatest_of(from_height, to_height), limits->least_length) +
                    TRANSITION_MOST_DETOUR;
    for (uint32_t length = (limits->least_length + step - 1) / step * step; length <= last; length += step) {
        search->found->length = length;
        unsigned top = (unsigned)least_of(limits->height, length + to_height);
        bool exists = false;
        if (!any_exists(search, top, &exists)) {
            return false;
        }
        if (exists) {
            return list_all(search, top);
        }
    }
    return true;
}

bool transitions_find(struct job *job, const struct transition_request *request, struct transitions *found)
{
    *found = (struct transitions){0};
    struct search search = {.job = job, .request = *request, .found = found};
    search.pairs = request->from_count * request->to_count;
    search.matching = (struct matching){.job = job, .request = &search.request};
    struct transition_limits *limits = &search.request.limits;
    limits->height = limits->height > 0 ? limits->height : JUGGLE_MOST_HEIGHT;
    limits->multiplex = limits->multiplex > 0 ? limits->multiplex : 1;
    search.wants_one = limits->most_found == 0;
    limits->most_found += search.wants_one;
    bool searched = search_lengths(&search);
    matching_free(&search.matching);
    return searched;
}
