/*
 * A cell is a slot that may hold a ball: any beat, or if synchronous either hand on an even beat. Cells are
 * numbered from "now", so a state is a number whose digits they are.
 */
#include "juggle/diagram/space.h"

#include "core/number.h"
#include "juggle/notation/spell.h"

#include <string.h>

enum { MOST_IN_HANDS = 2 * JUGGLE_MOST_MULTIPLEX, MOVES_A_POLL = 1024 };

/* Also the beats that a move takes. */
static unsigned lanes_of(const struct state_space *space)
{
    return space->sync ? 2 : 1;
}

static unsigned cells_of(const struct state_space *space)
{
    return space->height / lanes_of(space) * lanes_of(space);
}

static unsigned cell_lane(const struct state_space *space, unsigned cell)
{
    return space->sync ? cell % 2 : 0;
}

static unsigned cell_balls(const struct state_space *space, const struct juggling_state *state, unsigned cell)
{
    return state_at(state, cell - cell_lane(space, cell), cell_lane(space, cell));
}

static void cell_add(const struct state_space *space, struct juggling_state *state, unsigned cell, int balls)
{
    state_add(state, cell - cell_lane(space, cell), cell_lane(space, cell), balls);
}

unsigned space_room(const struct state_space *space)
{
    return cells_of(space) * space->multiplex;
}

double space_size(const struct state_space *space)
{
    if (space->part) {
        return space->part->count;
    }
    double ways[JUGGLE_MOST_HEIGHT * JUGGLE_MOST_MULTIPLEX + 1] = {1}; /* to place so many balls */
    double all = 1;
    for (unsigned cell = 0; cell < cells_of(space); cell++) {
        all *= space->multiplex + 1;
        for (unsigned balls = (unsigned)least_of(space->balls, space_room(space)); balls > 0; balls--) {
            for (unsigned here = 1; here <= space->multiplex && here <= balls; here++) {
                ways[balls] += ways[balls - here];
            }
        }
    }
    return space->all_balls ? all : space->balls <= space_room(space) ? ways[space->balls] : 0;
}

bool space_holds(const struct state_space *space, const struct juggling_state *state)
{
    unsigned in_cells = 0;
    for (unsigned cell = 0; state->lanes == lanes_of(space) && cell < cells_of(space); cell++) {
        in_cells += cell_balls(space, state, cell);
    }
    return state->lanes == lanes_of(space) && in_cells == state_balls(state) &&
           (space->all_balls || in_cells == space->balls) && state_multiplex(state) <= space->multiplex;
}

bool space_shows(const struct state_space *space, const struct juggling_state *state)
{
    uint32_t number = 0;
    return !space->part || state_find(space->part, state, &number);
}

/* False past the end of the part. */
static bool load_from_part(const struct state_space *space, uint32_t number, struct juggling_state *state)
{
    if (number == space->part->count) {
        return false;
    }
    state_recall(state, space->part, number);
    return true;
}

void space_spell(struct text *text, const struct state_space *space, const struct juggling_state *state)
{
    state_spell_as(text, state, space->sync, space->style, space->multiplex + 1);
}

void space_ground(const struct state_space *space, struct juggling_state *state)
{
    *state = (struct juggling_state){.lanes = lanes_of(space)};
    if (space->part) {
        load_from_part(space, 0, state);
        return;
    }
    unsigned cells = cells_of(space);
    for (unsigned ball = 0; !space->all_balls && cells > 0 && ball < space->balls; ball++) {
        cell_add(space, state, ball % cells, 1);
    }
}

/* Puts balls into the lowest cells, which are empty. */
static void pack(const struct state_space *space, struct juggling_state *state, unsigned balls)
{
    for (unsigned cell = 0; balls > 0; cell++) {
        unsigned here = (unsigned)least_of(balls, space->multiplex);
        cell_add(space, state, cell, (int)here);
        balls -= here;
    }
}

void space_first(const struct state_space *space, struct juggling_state *state)
{
    *state = (struct juggling_state){.lanes = lanes_of(space)};
    if (space->part) {
        load_from_part(space, 0, state);
    } else {
        pack(space, state, space->all_balls ? 0 : space->balls);
    }
}

/* Raises the lowest digit that can take a ball from below it, and packs what is left there. */
bool space_next(const struct state_space *space, struct juggling_state *state)
{
    uint32_t number = 0;
    if (space->part) {
        return state_find(space->part, state, &number) && load_from_part(space, number + 1, state);
    }
    unsigned below = 0;
    for (unsigned cell = 0; cell < cells_of(space); cell++) {
        unsigned here = cell_balls(space, state, cell);
        if (here < space->multiplex && (below > 0 || space->all_balls)) {
            cell_add(space, state, cell, 1);
            pack(space, state, space->all_balls ? 0 : below - 1);
            return true;
        }
        cell_add(space, state, cell, -(int)here);
        below += here;
    }
    return false;
}

struct mover {
    struct job *job;
    const struct state_space *space;
    move_visitor visit;
    void *context;
    struct juggling_state to;
    struct toss tosses[MOST_IN_HANDS];
    size_t count;
    struct text label;
    unsigned moves;
};

static bool offer_move(struct mover *mover, uint32_t beats)
{
    struct toss tidied[COUNT_OF(mover->tosses)];
    struct pattern move = {space_troupe(mover->space), beats, {mover->tosses, mover->count, 0}};
    if (mover->space->sync) {
        move.tosses.items = memcpy(tidied, mover->tosses, mover->count * sizeof *tidied);
        pattern_tidy(&move);
    }
    text_cut(&mover->label, 0);
    passage_spell(&mover->label, &move);
    return (++mover->moves % MOVES_A_POLL != 0 || job_poll(mover->job)) &&
           mover->visit(mover->context, text_string(&mover->label), &mover->to);
}

/*
 * Throws the balls from number `index` on. One hand's go to cells in falling order, so each multiplex comes
 * once. The depth is at most the 18 balls that two hands hold.
 */
static bool throw_balls(struct mover *mover, size_t index, unsigned cell_limit)
{
    const struct state_space *space = mover->space;
    if (index == mover->count) {
        return offer_move(mover, lanes_of(space));
    }
    struct toss *toss = &mover->tosses[index];
    if (toss->height == 0) {
        return throw_balls(mover, index + 1, cells_of(space));
    }
    bool hand_goes_on = index + 1 < mover->count && toss[1].from == toss->from;
    for (unsigned cell = 0; cell < cell_limit; cell++) {
        if (cell_balls(space, &mover->to, cell) < space->multiplex) {
            toss->to = (uint8_t)cell_lane(space, cell);
            toss->height = (uint8_t)(cell - toss->to + lanes_of(space));
            cell_add(space, &mover->to, cell, 1);
            if (!throw_balls(mover, index + 1, hand_goes_on ? cell + 1 : cells_of(space))) {
                return false;
            }
            cell_add(space, &mover->to, cell, -1);
        }
    }
    return true;
}

static bool list_throws(struct mover *mover, const struct juggling_state *state)
{
    mover->count = 0;
    state_load(&mover->to, state->landing, state_size(state));
    for (unsigned lane = 0; lane < state->lanes; lane++) {
        unsigned balls = state_at(state, 0, lane);
        for (unsigned ball = 0; ball == 0 || ball < balls; ball++) {
            mover->tosses[mover->count++] =
                (struct toss){.height = balls > 0, .from = (uint8_t)lane, .to = (uint8_t)lane};
        }
        state_step(&mover->to, NULL, 0);
    }
    return throw_balls(mover, 0, cells_of(mover->space));
}

/* With `always`, even those that the state does not allow. */
static bool list_changes(struct mover *mover, const struct juggling_state *state, bool always)
{
    const struct state_space *space = mover->space;
    for (unsigned move = 0; space->all_balls && cells_of(space) > 0 && move < 2 * state->lanes; move++) {
        uint8_t lane = move % state->lanes;
        bool is_drop = move >= state->lanes;
        bool is_allowed = state_at(state, 0, lane) != (is_drop ? 0 : space->multiplex);
        state_load(&mover->to, state->landing, state_size(state));
        state_add(&mover->to, 0, lane, !is_allowed ? 0 : is_drop ? -1 : 1);
        mover->tosses[0] =
            (struct toss){.from = lane, .to = lane, .kind = is_drop ? TOSS_DROP : TOSS_PICK_UP};
        mover->count = 1;
        if ((is_allowed || always) && !offer_move(mover, 0)) {
            return false;
        }
    }
    return true;
}

static struct mover mover_new(struct job *job, const struct state_space *space, move_visitor visit,
                              void *context)
{
    return (struct mover){
        job, space, visit, context, .to = {.lanes = lanes_of(space)}, .label = text_new(job)};
}

bool space_moves(struct job *job, const struct state_space *space, const struct juggling_state *state,
                 move_visitor visit, void *context)
{
    struct mover mover = mover_new(job, space, visit, context);
    bool listed = list_throws(&mover, state) && list_changes(&mover, state, false);
    text_free(&mover.label);
    return listed && job_poll(job);
}

bool space_labels(struct job *job, const struct state_space *space, move_visitor visit, void *context)
{
    struct mover mover = mover_new(job, space, visit, context);
    struct juggling_state in_hand = {.lanes = lanes_of(space)};
    unsigned digits = space->multiplex + 1;
    bool listed = true;
    for (unsigned held = 0; listed && held < (space->sync ? digits * digits : digits); held++) {
        state_load(&in_hand, (uint8_t[]){(uint8_t)(held % digits), (uint8_t)(held / digits)}, in_hand.lanes);
        if (space->all_balls || state_balls(&in_hand) <= space->balls) {
            listed = list_throws(&mover, &in_hand);
        }
    }
    listed = listed && list_changes(&mover, &in_hand, true);
    text_free(&mover.label);
    return listed && job_ok(job);
}
