#include "juggle/diagram/trace.h"

#include "core/number.h"
#include "juggle/notation/spell.h"

#include <string.h>

void trace_state(const struct trace *trace, uint32_t number, struct juggling_state *state)
{
    *state = (struct juggling_state){.lanes = trace->space.sync ? 2 : 1};
    state_recall(state, &trace->states, number);
}

bool trace_has_state(const struct trace *trace, const struct juggling_state *state)
{
    uint32_t number = 0;
    return state_find(&trace->states, state, &number);
}

bool trace_has_move(const struct trace *trace, const struct juggling_state *from, const char *label)
{
    uint32_t move[2];
    uint32_t number = 0;
    return state_find(&trace->states, from, &move[0]) &&
           interner_find(&trace->labels, label, strlen(label), &move[1]) &&
           interner_find(&trace->moves, move, sizeof move, &number);
}

struct walker {
    struct job *job;
    const struct source *source;
    struct trace *trace;
    struct juggling_state state;
    uint32_t number; /* of the state */
};

static bool arrive(struct walker *walker)
{
    struct state_space *space = &walker->trace->space;
    const struct juggling_state *state = &walker->state;
    space->all_balls = space->all_balls || state_balls(state) != space->balls;
    space->height = (unsigned)greatest_of(space->height, state->height + (space->sync && state->height > 0));
    space->multiplex = (unsigned)greatest_of(space->multiplex, state_multiplex(state));
    if (space->multiplex > JUGGLE_MOST_MULTIPLEX) {
        return job_fail(walker->job, JOCUS_LIMIT,
                        SAY("At most {0} balls may land on one beat.",
                            "На один такт может прийтись не больше {0} мячей.",
                            NUMBER(JUGGLE_MOST_MULTIPLEX)));
    }
    return state_intern(walker->job, &walker->trace->states, state, &walker->number);
}

/* Records a move that has just been made. It takes `tosses`, from their beat, as its own. */
static bool record(struct walker *walker, const struct toss *tosses, size_t count, uint32_t beats)
{
    struct job *job = walker->job;
    struct trace *trace = walker->trace;
    struct trace_step step = {.from = walker->number, .move = {space_troupe(&trace->space), beats}};
    for (size_t i = 0; i < count; i++) {
        if (!array_push(job, &step.move.tosses, tosses[i])) {
            return false;
        }
        step.move.tosses.items[i].beat = 0;
    }
    struct text label = text_new(job);
    passage_spell(&label, &step.move);
    step.label = text_string(&label);
    uint32_t move[2] = {step.from};
    uint32_t number = 0;
    if (!arrive(walker) || !interner_add(job, &trace->labels, step.label, label.size, &move[1]) ||
        !interner_add(job, &trace->moves, move, sizeof move, &number)) {
        return false;
    }
    step.to = walker->number;
    return array_push(job, &trace->steps, step);
}

static bool check_hands(const struct walker *walker, const struct toss *tosses, size_t count)
{
    for (unsigned lane = 0; lane < walker->state.lanes; lane++) {
        unsigned thrown = 0;
        struct span place = tosses[0].span;
        for (size_t i = 0; i < count; i++) {
            thrown += tosses[i].from == lane && tosses[i].height > 0;
            place = tosses[i].from == lane ? tosses[i].span : place;
        }
        if (thrown != state_at(&walker->state, 0, lane)) {
            struct text state = text_new(walker->job);
            state_spell(&state, &walker->state, walker->trace->space.sync);
            return job_fail_at(
                walker->job, JOCUS_SAYS_NO, walker->source, place,
                SAY("In the state {0} the hand has {1} {1|ball|balls}, but this throw takes {2}.",
                    "В состоянии {0} в руке {1} {1|мяч|мяча|мячей}, а для этого броска нужно {2}.",
                    STRING(text_string(&state)), NUMBER(state_at(&walker->state, 0, lane)), NUMBER(thrown)));
        }
    }
    return true;
}

static bool walk_beat(struct walker *walker, const struct pattern *passage, uint32_t beat, uint32_t beats)
{
    struct toss thrown[2 * JUGGLE_MOST_MULTIPLEX] = {0};
    size_t count = 0;
    for (size_t i = pattern_seek(passage, beat); i < pattern_seek(passage, beat + 1); i++) {
        const struct toss *toss = &passage->tosses.items[i];
        if (toss->kind == TOSS_THROW) {
            thrown[count++] = *toss;
            continue;
        }
        state_add(&walker->state, 0, toss->from, toss->kind == TOSS_DROP ? -1 : 1);
        if (!record(walker, toss, 1, 0)) {
            return false;
        }
    }
    if (beat == passage->period) {
        return true;
    }
    if (!check_hands(walker, thrown, count)) {
        return false;
    }
    for (uint32_t passed = 0; passed < beats; passed++) {
        state_step(&walker->state, thrown, passed == 0 ? count : 0);
    }
    return record(walker, thrown, count, beats);
}

static bool fits_a_diagram(const struct juggling_state *start, const struct pattern *passage)
{
    struct state_space widest = {.all_balls = true,
                                 .height = JUGGLE_MOST_HEIGHT,
                                 .multiplex = JUGGLE_MOST_MULTIPLEX,
                                 .sync = passage->troupe.handed};
    bool fits = passage->troupe.jugglers == 1 && space_holds(&widest, start) &&
                (!widest.sync || pattern_is_sync(passage));
    for (size_t i = 0; i < passage->tosses.count; i++) {
        fits = fits && !(widest.sync && passage->tosses.items[i].height % 2 == 1);
    }
    return fits;
}

bool trace_walk(struct job *job, const struct juggling_state *start, const struct pattern *passage,
                const struct source *source, struct trace *trace)
{
    if (!fits_a_diagram(start, passage)) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, source, (struct span){0, source->size},
            SAY("A state diagram is for one juggler, whose hands either alternate or always throw together.",
                "Диаграмма состояний строится для одного жонглёра, руки которого либо чередуются, либо всегда бросают вместе."));
    }
    *trace = (struct trace){
        .space = {.balls = state_balls(start), .multiplex = 1, .sync = passage->troupe.handed}};
    struct walker walker = {job, source, trace, *start, 0};
    uint32_t beats = trace->space.sync ? 2 : 1;
    bool walked = arrive(&walker);
    for (uint32_t beat = 0; walked && beat <= passage->period; beat += beats) {
        walked = walk_beat(&walker, passage, beat, beats);
    }
    return walked;
}

struct gatherer {
    struct job *job;
    struct interner *part;
    uint32_t most;
};

static bool gather(struct gatherer *gatherer, const struct juggling_state *state)
{
    uint32_t number = 0;
    return state_intern(gatherer->job, gatherer->part, state, &number);
}

static bool gather_while_room(void *context, const char *label, const struct juggling_state *to)
{
    (void)label;
    struct gatherer *gatherer = context;
    return gatherer->part->count < gatherer->most && gather(gatherer, to);
}

bool trace_surroundings(struct job *job, const struct trace *trace, const struct state_space *space,
                        uint32_t most, struct interner *part)
{
    struct gatherer gatherer = {job, part, most};
    struct juggling_state state;
    space_ground(space, &state);
    bool going = trace->states.count > 0 || gather(&gatherer, &state);
    for (uint32_t number = 0; going && number < trace->states.count; number++) {
        trace_state(trace, number, &state);
        going = gather(&gatherer, &state);
    }
    if (trace->steps.count > 0) {
        trace_state(trace, trace->steps.items[trace->steps.count - 1].to, &state);
    }
    going = going && space_moves(job, space, &state, gather_while_room, &gatherer);
    for (uint32_t number = 0; going && number < trace->states.count; number++) {
        trace_state(trace, number, &state);
        going = space_moves(job, space, &state, gather_while_room, &gatherer);
    }
    return job_ok(job);
}
