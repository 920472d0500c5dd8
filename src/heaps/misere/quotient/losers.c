/*
 * An inquiry on level n has some states of that level, the *exits*, and asks: which sums of pieces 1 to n
 * lose, if each sum that is in an exit is declared to win? The exits stand for moves in higher pieces.
 * Misère play itself is the inquiry whose one exit is the empty sum.
 *
 * Child k of the answer is an inquiry one level down. Its exits are the k-th children of the exits, and
 * child k - 1 of the answer shifted by each option of piece n. Once these repeat, the answer is known.
 *
 * A level has at most one inquiry open, so the array of inquiries is also the stack.
 */
#include "heaps/misere/quotient/losers.h"

#include "heaps/misere/quotient/inquiry.h"

enum { STEP_WORK = 1 << 20 };

/* Makes the first exits of `level`: the shifts of `state` by the options of the piece above. */
static bool add_options(struct job *job, struct losers *losers, const struct pieces *pieces, size_t level,
                        uint16_t state)
{
    struct inquiry *inquiry = &losers->inquiries.items[level];
    struct slice *known = &inquiry->memories.items[state].options;
    for (size_t i = 0; i < known->count; i++) {
        inquiry_add_exit(inquiry, inquiry->pool.items[known->start + i], STATE_NONE);
    }
    if (known->count > 0) {
        return true;
    }
    struct piece_options options = pieces_options(pieces, (uint32_t)level + 1);
    const uint16_t *shifts = diagram_shifts(&losers->diagram, level, state);
    for (size_t i = 0; i < options.count; i++) {
        const uint16_t *further = diagram_shifts(&losers->diagram, level, shifts[options.items[i].left]);
        inquiry_add_exit(inquiry, further[options.items[i].right], STATE_NONE);
    }
    losers->diagram.work += 3 * (uint64_t)options.count;
    return inquiry_pool(job, inquiry, &inquiry->exits, known);
}

/* Poses the inquiry for the next child. Exits that cost the lesson nothing come first, to keep it short. */
static bool pose_child(struct job *job, struct losers *losers, const struct pieces *pieces, size_t level)
{
    const struct inquiry *inquiry = &losers->inquiries.items[level];
    struct inquiry *below = &losers->inquiries.items[level - 1];
    size_t copies = inquiry->children.count;
    inquiry_clear_exits(below);
    if (copies > 0 && !add_options(job, losers, pieces, level - 1, inquiry->children.items[copies - 1])) {
        return false;
    }
    const struct diagram_level *states = &losers->diagram.levels.items[level];
    const state_array *lists[] = {&inquiry->needs, &inquiry->exits};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            uint16_t state = lists[list]->items[i];
            inquiry_add_exit(below, diagram_child(states, state, copies), state);
        }
    }
    losers->diagram.work += 100 + 12 * (uint64_t)inquiry->exits.count;
    return true;
}

static void find_common_cycle(struct inquiry *inquiry, const struct diagram_level *level)
{
    inquiry->lead = 0;
    inquiry->period = 1;
    for (size_t i = 0; i < inquiry->exits.count; i++) {
        struct diagram_state shape = level->states.items[inquiry->exits.items[i]];
        uint32_t period = (uint32_t)shape.length - shape.lead;
        inquiry->lead = shape.lead > inquiry->lead ? shape.lead : inquiry->lead;
        size_t multiple = inquiry->period;
        while (period != 1 && period != multiple && multiple % period != 0 && multiple <= UINT16_MAX) {
            multiple += inquiry->period;
        }
        inquiry->period = multiple;
    }
}

/* The inquiry on `level` is answered: it becomes a child of the one above, which inherits its needs. */
static bool hand_up(struct job *job, struct losers *losers, size_t level, const struct lesson *lesson)
{
    if (level + 1 == losers->inquiries.count) {
        losers->root = lesson->answer;
        losers->busy = false;
        return true;
    }
    const struct inquiry *inquiry = &losers->inquiries.items[level];
    struct inquiry *above = &losers->inquiries.items[level + 1];
    for (size_t i = 0; i < lesson->needs.count; i++) {
        uint16_t origin = inquiry->origins.items[inquiry->pool.items[lesson->needs.start + i]];
        if (above->roles.items[origin] == PRESENT) {
            above->roles.items[origin] = NEEDED;
            above->needs.items[above->needs.count++] = origin;
        }
    }
    losers->active = level + 1;
    return array_push(job, &above->children, lesson->answer);
}

/* Whether the last child repeats an earlier one, with the exits at the same point of their cycle. */
static bool children_repeat(struct inquiry *inquiry, size_t *lead)
{
    size_t last = inquiry->children.count - 1;
    /* In an infinite quotient each child is a new state, and looking back would take quadratic time. */
    if (inquiry->children.items[last] > inquiry->greatest_child) {
        inquiry->greatest_child = inquiry->children.items[last];
        return false;
    }
    for (*lead = last; *lead >= inquiry->period && *lead - inquiry->period + 1 >= inquiry->lead;) {
        *lead -= inquiry->period;
        if (inquiry->children.items[*lead] == inquiry->children.items[last]) {
            return true;
        }
    }
    return false;
}

/* If the answer is a new state, the inquiry stays as it is, and comes here again once the level is closed. */
static bool answer_inquiry(struct job *job, struct losers *losers, size_t lead)
{
    struct inquiry *inquiry = &losers->inquiries.items[losers->active];
    state_array children = {inquiry->children.items, inquiry->children.count - 1};
    uint16_t answer = 0;
    if (!diagram_state(job, &losers->diagram, losers->active, &children, lead, &answer)) {
        return false;
    }
    if (losers->diagram.unclosed != 0) {
        return true;
    }
    const struct lesson *lesson = inquiry_learn(job, inquiry, answer, losers->diagram.records);
    return lesson && hand_up(job, losers, losers->active, lesson);
}

static bool close_state(struct job *job, struct losers *losers)
{
    struct inquiry *inquiry = &losers->inquiries.items[losers->diagram.unclosed];
    return diagram_close_state(job, &losers->diagram) && inquiry_catch_up(job, inquiry, &losers->diagram);
}

/* Takes the active inquiry one step: answers it, or opens the one for its next child. */
static bool advance(struct job *job, struct losers *losers, const struct pieces *pieces)
{
    size_t level = losers->active;
    struct inquiry *inquiry = &losers->inquiries.items[level];
    size_t lead = 0;
    if (inquiry->children.count == 0) {
        const struct lesson *lesson = inquiry_recall(inquiry);
        if (lesson) {
            return hand_up(job, losers, level, lesson);
        }
        find_common_cycle(inquiry, &losers->diagram.levels.items[level]);
    } else if (children_repeat(inquiry, &lead)) {
        return answer_inquiry(job, losers, lead);
    }
    losers->active = level - 1;
    return pose_child(job, losers, pieces, level);
}

/* Level 0 has two inquiries, and both are taught here: the empty sum loses unless it is an exit. */
static bool teach_bottom(struct job *job, struct inquiry *inquiry)
{
    if (!inquiry_learn(job, inquiry, STATE_EMPTY_SUM, NULL)) {
        return false;
    }
    inquiry_add_exit(inquiry, STATE_EMPTY_SUM, STATE_NONE);
    inquiry->needs.items[inquiry->needs.count++] = STATE_EMPTY_SUM;
    return inquiry_learn(job, inquiry, STATE_NONE, NULL) != NULL;
}

bool losers_add_level(struct job *job, struct losers *losers)
{
    size_t level = losers->inquiries.count;
    if (!diagram_add_level(job, &losers->diagram) ||
        !array_push(job, &losers->inquiries, (struct inquiry){.level = (uint32_t)level})) {
        return false;
    }
    struct inquiry *inquiry = &losers->inquiries.items[level];
    if (!inquiry_catch_up(job, inquiry, &losers->diagram) || (level == 0 && !teach_bottom(job, inquiry))) {
        return false;
    }
    inquiry_clear_exits(inquiry);
    inquiry_add_exit(inquiry, STATE_EMPTY_SUM, STATE_NONE);
    losers->busy = true;
    losers->active = level;
    return true;
}

bool losers_step(struct job *job, struct losers *losers, const struct pieces *pieces)
{
    uint64_t pause = losers->diagram.work + STEP_WORK;
    while (losers->busy && losers->diagram.work < pause) {
        if (!(losers->diagram.unclosed != 0 ? close_state(job, losers) : advance(job, losers, pieces))) {
            return false;
        }
    }
    return true;
}

static bool repeat(struct job *job, struct losers *losers, const struct record *record)
{
    if (record->level == 0 || record->level >= losers->inquiries.count) {
        return false;
    }
    struct inquiry *inquiry = &losers->inquiries.items[record->level];
    losers->diagram.work += 30 + 3 * (uint64_t)record->list.count;
    if (record->kind == RECORD_STATE || record->kind == RECORD_SHIFTS) {
        return diagram_repeat(job, &losers->diagram, record) &&
               inquiry_catch_up(job, inquiry, &losers->diagram);
    }
    if (losers->diagram.unclosed != 0 || !inquiry_repeat(job, inquiry, record)) {
        return false;
    }
    return record->kind != RECORD_LESSON || record->level != losers->active ||
           hand_up(job, losers, record->level, &inquiry->lessons.items[inquiry->lessons.count - 1]);
}

bool losers_repeat(struct job *job, struct losers *losers, jocus_bytes *records)
{
    uint64_t pause = losers->diagram.work + STEP_WORK;
    while (losers->busy && losers->diagram.work < pause && records->size > 0) {
        if (!record_take(job, records, &losers->record) || !repeat(job, losers, &losers->record)) {
            return false;
        }
    }
    return true;
}
