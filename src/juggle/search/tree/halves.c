/*
 * The tree of halves: counts the primes of one period by meeting in the middle of the corridor.
 *
 * The root's children are the starting nodes, and theirs the stops where the halves meet, one on each walk.
 * A stop's second halves are numbered, and each token has a row of bits: the second halves that take it.
 * Below the stop lie its first halves, walked backwards. One of them makes a prime with every second half
 * that is in none of its tokens' rows, so a vector operation settles hundreds of patterns.
 */
#include "juggle/search/tree/halves_kernel.h"
#include "juggle/search/tree/tree.h"
#include "juggle/search/tree/turns.h"

#include <string.h>

enum {
    MOST_SECOND_HALVES = 1 << 15,
    MOST_WORDS = MOST_SECOND_HALVES / 64,
    SECOND_HALVES_A_FIRST = 4,
    MEETING_DEPTH = 2
};

struct back_stop {
    struct turn into;      /* for a walk that goes backwards */
    uint32_t first_halves; /* the walks that come here before any meeting */
    bool is_meeting;
};

/* The second halves that a first half has ruled out so far. */
struct exclusion {
    const uint64_t *set;
    uint32_t size;
};

/* A turn of a second half, and how many halves had been numbered before it. */
struct stride {
    const struct turn *turn;
    uint32_t numbered;
};

struct halves {
    struct job *job;
    uint32_t (*unite)(uint64_t *, const uint64_t *, const uint64_t *, size_t);
    uint32_t start;
    struct turns turns;
    ARRAY(struct back_stop) back_stops;
    ARRAY(struct turn) backs; /* the turns to earlier stops, by the stop that they leave */
    ARRAY(struct turn) meetings;

    const struct turn **path; /* the turn that led to each depth, or to the leaf */
    token_mark *taken;
    struct exclusion *exclusions; /* by depth, below `known` */
    uint32_t known;
    uint64_t *unions; /* room for them: two sets a depth */

    const struct turn *met; /* whose second halves the rest describes, or NULL */
    uint32_t second_halves;
    size_t blocks;          /* of a row */
    ARRAY(uint64_t) rows;   /* the first is empty */
    uint32_t *row_of;       /* by token */
    ARRAY(uint32_t) tokens; /* those with a row */
    token_mark *taken_ahead;
    struct stride *strides;
};

static void *open_halves(struct job *job, const struct hunt *hunt, uint32_t *depth)
{
    struct halves *halves = job_alloc(job, 1, sizeof *halves);
    if (!halves) {
        return NULL;
    }
    size_t tokens = space_token_count(hunt->space);
    *depth = hunt->steps + MEETING_DEPTH;
    *halves = (struct halves){
        .job = job,
        .unite = KERNEL_FOR(job, rows_unite),
        .path = job_alloc(job, (size_t)*depth + 1, sizeof(const struct turn *)),
        .taken = job_alloc(job, tokens, sizeof *halves->taken),
        .exclusions = job_alloc(job, (size_t)*depth + 1, sizeof *halves->exclusions),
        .unions = job_alloc_aligned(job, 2 * ((size_t)*depth + 1), MOST_WORDS * sizeof *halves->unions),
        .row_of = job_alloc(job, tokens, sizeof *halves->row_of),
        .taken_ahead = job_alloc(job, tokens, sizeof *halves->taken_ahead),
        .strides = job_alloc(job, *depth, sizeof *halves->strides),
    };
    return turns_begin(job, &halves->turns, hunt->space, hunt->steps) && job_ok(job) ? halves : NULL;
}

/* A start. */

/*
 * A walk goes on to the first stop that has few second halves for its first ones. The end always does.
 * Leaves in each stop's `into.first` the end of its range of `backs`.
 */
static void choose_meetings(struct halves *halves)
{
    const struct turns *turns = &halves->turns;
    struct back_stop *stops = halves->back_stops.items;
    for (uint32_t stop = 0; stop < turns->corridor.stops.count; stop++) {
        struct turn into = {.state_token = turns->junctions.items[stop].into.state_token, .stop = stop};
        stops[stop] = (struct back_stop){into, .first_halves = stop == 0};
    }
    uint32_t backs = 0;
    for (uint32_t stop = 0; stop < turns->corridor.stops.count; stop++) {
        const struct junction *junction = &turns->junctions.items[stop];
        backs += stops[stop].into.first;
        stops[stop].into.first = backs;
        if (stop > 0 && junction->walks_out <= MOST_SECOND_HALVES &&
            junction->walks_out <= SECOND_HALVES_A_FIRST * (uint64_t)stops[stop].first_halves) {
            stops[stop].is_meeting = true;
            continue;
        }
        for (uint32_t i = 0; stops[stop].first_halves > 0 && i < junction->into.count; i++) {
            struct back_stop *target = &stops[turns->all.items[junction->into.first + i].stop];
            add_walks(&target->first_halves, stops[stop].first_halves);
            target->into.first++;
        }
    }
}

/* A stop's range is filled from its end, and is complete before the stop is met as a source. */
static void reverse_turns(struct halves *halves)
{
    const struct turns *turns = &halves->turns;
    struct back_stop *stops = halves->back_stops.items;
    for (uint32_t stop = 0; stop < turns->corridor.stops.count; stop++) {
        const struct turn *ahead = &turns->junctions.items[stop].into;
        if (stops[stop].is_meeting) {
            halves->meetings.items[halves->meetings.count++] = stops[stop].into;
            continue;
        }
        for (uint32_t i = 0; stops[stop].first_halves > 0 && i < ahead->count; i++) {
            const struct turn *turn = &turns->all.items[ahead->first + i];
            struct turn *back = &halves->backs.items[--stops[turn->stop].into.first];
            stops[turn->stop].into.count++;
            *back = stops[stop].into;
            back->cycle_token = turn->cycle_token;
        }
    }
}

static bool lay_start(struct halves *halves)
{
    const struct corridor *corridor = &halves->turns.corridor;
    if (halves->turns.start == halves->start) {
        return job_ok(halves->job);
    }
    halves->met = NULL;
    halves->meetings.count = 0;
    if (!turns_lay(halves->job, &halves->turns, halves->start) ||
        !array_reserve(halves->job, &halves->back_stops, corridor->stops.count) ||
        !array_reserve(halves->job, &halves->meetings, corridor->stops.count) ||
        !array_reserve(halves->job, &halves->backs, corridor->doors.count)) {
        return false;
    }
    choose_meetings(halves);
    reverse_turns(halves);
    return true;
}

/* Units that share a meeting each number its second halves, so they should be larger than that. */
static uint64_t halves_worth(void *tree)
{
    struct halves *halves = tree;
    uint64_t first_halves = 0;
    lay_start(halves);
    for (size_t i = 0; i < halves->meetings.count; i++) {
        first_halves += halves->back_stops.items[halves->meetings.items[i].stop].first_halves;
    }
    return first_halves / MOST_SECOND_HALVES;
}

/* The second halves. */

static bool add_row(struct halves *halves)
{
    size_t words = halves->blocks * ROW_BLOCK;
    if (!array_reserve(halves->job, &halves->rows, words)) {
        return false;
    }
    memset(halves->rows.items + halves->rows.count, 0, words * sizeof *halves->rows.items);
    halves->rows.count += words;
    return true;
}

/* Puts the halves from `first` on into a token's row. */
static inline bool fill_row(struct halves *halves, uint32_t token, uint32_t first)
{
    uint32_t end = halves->second_halves;
    if (token == NO_TOKEN || first == end) {
        return true;
    }
    if (halves->row_of[token] == 0) {
        if (!array_push(halves->job, &halves->tokens, token) || !add_row(halves)) {
            return false;
        }
        halves->row_of[token] = (uint32_t)halves->tokens.count;
    }
    uint64_t *row = halves->rows.items + halves->row_of[token] * halves->blocks * ROW_BLOCK;
    uint64_t bits = UINT64_MAX << first % 64;
    for (uint32_t word = first / 64; word < (end - 1) / 64; word++, bits = UINT64_MAX) {
        row[word] |= bits;
    }
    row[(end - 1) / 64] |= bits & UINT64_MAX >> (63 - (end - 1) % 64);
    return true;
}

/* Depth first, so that the halves that share a turn have consecutive numbers. */
static bool number_second_halves(struct halves *halves, const struct turn *meeting)
{
    const struct turn *all = halves->turns.all.items;
    struct stride *top = halves->strides;
    *top = (struct stride){meeting};
    halves->second_halves = meeting->count == 0;
    for (uint32_t next = meeting->first;;) {
        if (next < top->turn->first + top->turn->count) {
            const struct turn *turn = &all[next++];
            if (!turn_is_barred(halves->taken_ahead, turn)) {
                turn_mark(halves->taken_ahead, turn, true);
                *++top = (struct stride){turn, halves->second_halves};
                halves->second_halves += turn->count == 0;
                next = turn->first;
            }
        } else if (top == halves->strides) {
            return true;
        } else if (fill_row(halves, top->turn->state_token, top->numbered) &&
                   fill_row(halves, top->turn->cycle_token, top->numbered)) {
            turn_mark(halves->taken_ahead, top->turn, false);
            next = (uint32_t)(top->turn - all) + 1;
            top--;
        } else {
            return false;
        }
    }
}

static bool meet(struct halves *halves, const struct turn *meeting)
{
    const struct junction *junction = &halves->turns.junctions.items[meeting->stop];
    while (halves->tokens.count > 0) {
        halves->row_of[halves->tokens.items[--halves->tokens.count]] = 0;
    }
    halves->rows.count = 0;
    halves->blocks = (junction->walks_out + 64 * ROW_BLOCK - 1) / (64 * ROW_BLOCK);
    if (!job_ok(halves->job) || !add_row(halves) || !number_second_halves(halves, &junction->into)) {
        return false;
    }
    halves->met = meeting;
    halves->exclusions[MEETING_DEPTH - 1] = (struct exclusion){halves->rows.items};
    halves->known = MEETING_DEPTH;
    return true;
}

/* The first halves. */

static inline void exclude(const struct halves *halves, struct exclusion *exclusion, uint32_t token,
                           size_t place)
{
    if (halves->row_of[token] != 0) {
        size_t words = halves->blocks * ROW_BLOCK;
        uint64_t *united = halves->unions + place * words;
        exclusion->size = halves->unite(united, exclusion->set,
                                        halves->rows.items + halves->row_of[token] * words, halves->blocks);
        exclusion->set = united;
    }
}

/* All work on the second halves waits for a leaf, since cutting a search into units never needs it. */
TREE_STEP size_t reap_halves(void *tree, uint32_t depth, struct harvest *harvest)
{
    (void)harvest;
    struct halves *halves = tree;
    if (halves->met != halves->path[MEETING_DEPTH] && !meet(halves, halves->path[MEETING_DEPTH])) {
        return 0;
    }
    struct exclusion exclusion = halves->exclusions[halves->known - 1];
    for (size_t known = halves->known; known <= depth + 1; known++) {
        exclude(halves, &exclusion, halves->path[known]->state_token, 2 * known);
        exclude(halves, &exclusion, halves->path[known]->cycle_token, 2 * known + 1);
        halves->exclusions[known] = exclusion;
    }
    halves->known = depth + 1;
    return halves->second_halves - exclusion.size;
}

TREE_STEP enum descent descend_halves(void *tree, uint32_t depth, uint32_t *choice)
{
    struct halves *halves = tree;
    if (depth == 0) {
        halves->start = *choice;
        bool is_found = find_start(halves->turns.corridor.space, &halves->start);
        *choice = halves->start;
        return is_found ? DESCENT_BRANCH : DESCENT_NONE;
    }
    if (depth == 1 && !lay_start(halves)) {
        return DESCENT_NONE;
    }
    const struct turn *turns =
        depth == 1 ? halves->meetings.items : halves->backs.items + halves->path[depth]->first;
    size_t count = depth == 1 ? halves->meetings.count : halves->path[depth]->count;
    for (uint32_t i = *choice; i < count; i++) {
        const struct turn *turn = &turns[i];
        if (!turn_is_barred(halves->taken, turn)) {
            *choice = i;
            halves->path[depth + 1] = turn;
            halves->known = halves->known <= depth ? halves->known : depth + 1;
            if (turn->count == 0) {
                return DESCENT_LEAF;
            }
            turn_mark(halves->taken, turn, true);
            return DESCENT_BRANCH;
        }
    }
    return DESCENT_NONE;
}

TREE_STEP void ascend_halves(void *tree, uint32_t depth)
{
    struct halves *halves = tree;
    if (depth > 0) {
        turn_mark(halves->taken, halves->path[depth + 1], false);
    }
}

static void explore_halves(void *tree, struct cursor *cursor, struct harvest *harvest)
{
    tree_explore(tree, cursor, harvest, descend_halves, ascend_halves, reap_halves);
}

const struct tree_kind HALF_TREE = {open_halves, descend_halves, ascend_halves, explore_halves,
                                    .worth = halves_worth};
