/*
 * A state's shift by a lower piece is made of its children's shifts, which the level below has already.
 * So closing a level is one pass over a queue of new states. That pass is the main cost of a quotient.
 */
#include "heaps/misere/quotient/diagram.h"

#include <string.h>

enum { POLLED_WORK = 1 << 20 };

static bool repeats_by(const uint16_t *cycle, size_t period, size_t divisor)
{
    return period % divisor == 0 && memcmp(cycle, cycle + divisor, (period - divisor) * sizeof *cycle) == 0;
}

/* Cuts the children to their least period and lead, so that equal sets are spelled alike. */
static struct diagram_state shortest_shape(const uint16_t *children, size_t lead, size_t length)
{
    size_t period = 1;
    while (!repeats_by(children + lead, length - lead, period)) {
        period++;
    }
    while (lead > 0 && children[lead - 1] == children[lead - 1 + period]) {
        lead--;
    }
    return (struct diagram_state){0, (uint16_t)lead, (uint16_t)(lead + period)};
}

static bool fail_too_large(struct job *job)
{
    return job_fail(job, JOCUS_LIMIT,
                    SAY("The quotient has more than {0} elements, and may be infinite.",
                        "В фактормоноиде больше {0} элементов; возможно, он бесконечен.",
                        NUMBER(QUOTIENT_MOST_ORDER)));
}

/* Numbers the state whose children are in the draft, which has room for one more entry. */
static bool intern_draft(struct job *job, struct diagram *diagram, struct diagram_level *level,
                         struct diagram_state shape, uint16_t *state)
{
    uint16_t *children = diagram->draft.items;
    shape = shortest_shape(children, shape.lead, shape.length);
    children[shape.length] = shape.lead;
    size_t size = shape.length * sizeof *children;
    uint32_t number = 0;
    if (!interner_add(job, &level->spellings, children, size + sizeof *children, &number)) {
        return false;
    }
    diagram->work += 40;
    *state = (uint16_t)number;
    level->recent.items[children[0]] = *state;
    if (number < level->states.count) {
        return true;
    }
    if (number >= QUOTIENT_MOST_ORDER + DIAGRAM_FIXED_STATES) {
        return fail_too_large(job);
    }
    shape.start = (uint32_t)level->children.count;
    const struct diagram_level *below = level - 1;
    if (!array_push(job, &level->holds_empty_sum, below->holds_empty_sum.items[children[0]]) ||
        !array_reserve(job, &level->children, shape.length)) {
        return false;
    }
    memcpy(level->children.items + shape.start, children, size);
    level->children.count += shape.length;
    return array_push(job, &level->states, shape);
}

/* Most states are known by their first child, so this guess saves most of the hashing. */
static bool draft_is(const struct diagram_level *level, const uint16_t *draft, struct diagram_state shape,
                     uint16_t state)
{
    struct diagram_state known = level->states.items[state];
    int period = known.length - known.lead;
    if (known.lead > shape.lead || (period != 1 && period != shape.length - shape.lead)) {
        return false;
    }
    for (size_t copies = 0; copies < shape.length; copies++) {
        if (diagram_child(level, state, copies) != draft[copies]) {
            return false;
        }
    }
    return true;
}

static bool add_shifts(struct job *job, struct diagram *diagram, size_t number, uint16_t state)
{
    struct diagram_level *level = &diagram->levels.items[number];
    struct diagram_state shape = level->states.items[state];
    if (!array_reserve(job, &level->shifts, number + 1) ||
        !array_reserve(job, &diagram->draft, (size_t)shape.length + 1)) {
        return false;
    }
    uint16_t *shifts = level->shifts.items + level->shifts.count;
    uint16_t *draft = diagram->draft.items;
    const uint16_t *below = diagram_shifts(diagram, number - 1, 0);
    shifts[0] = state;
    for (size_t piece = 1; piece < number; piece++) {
        const uint16_t *children = level->children.items + shape.start;
        for (size_t copies = 0; copies < shape.length; copies++) {
            draft[copies] = below[children[copies] * number + piece];
        }
        shifts[piece] = level->recent.items[draft[0]];
        if (!draft_is(level, draft, shape, shifts[piece]) &&
            !intern_draft(job, diagram, level, shape, &shifts[piece])) {
            return false;
        }
    }
    for (size_t copies = 0; copies < shape.length; copies++) {
        draft[copies] = diagram_child(level, state, copies + 1);
    }
    level->shifts.count += number + 1;
    diagram->work += 3 * (uint64_t)number * shape.length;
    return intern_draft(job, diagram, level, shape, &shifts[number]);
}

static bool close_level(struct job *job, struct diagram *diagram, size_t number)
{
    const struct diagram_level *level = &diagram->levels.items[number];
    uint64_t polled = diagram->work;
    for (size_t state = level->shifts.count / (number + 1); state < level->states.count; state++) {
        if (!add_shifts(job, diagram, number, (uint16_t)state)) {
            return false;
        }
        if (diagram->work - polled > POLLED_WORK) {
            polled = diagram->work;
            if (!job_poll(job)) {
                return false;
            }
        }
    }
    return true;
}

bool diagram_state(struct job *job, struct diagram *diagram, size_t level, const state_array *children,
                   size_t lead, uint16_t *state)
{
    struct diagram_level *own = &diagram->levels.items[level];
    /* The children repeat no later than the powers of the piece's value do. */
    if (children->count > UINT16_MAX) {
        return fail_too_large(job);
    }
    while (own->recent.count < diagram->levels.items[level - 1].states.count) {
        if (!array_push(job, &own->recent, STATE_NONE)) {
            return false;
        }
    }
    if (!array_reserve(job, &diagram->draft, children->count + 1)) {
        return false;
    }
    memcpy(diagram->draft.items, children->items, children->count * sizeof *children->items);
    struct diagram_state shape = {0, (uint16_t)lead, (uint16_t)children->count};
    return intern_draft(job, diagram, own, shape, state) && close_level(job, diagram, level);
}

static bool add_bottom_state(struct job *job, struct diagram_level *level, uint16_t state)
{
    return array_push(job, &level->states, (struct diagram_state){0}) &&
           array_push(job, &level->shifts, state) &&
           array_push(job, &level->holds_empty_sum, state == STATE_EMPTY_SUM);
}

bool diagram_add_level(struct job *job, struct diagram *diagram)
{
    size_t number = diagram->levels.count;
    if (!array_push(job, &diagram->levels, (struct diagram_level){0})) {
        return false;
    }
    struct diagram_level *level = &diagram->levels.items[number];
    if (number == 0) {
        return add_bottom_state(job, level, STATE_NONE) && add_bottom_state(job, level, STATE_EMPTY_SUM);
    }
    uint16_t children[] = {STATE_EMPTY_SUM, STATE_NONE};
    uint16_t state = 0;
    return diagram_state(job, diagram, number, &(state_array){children + 1, 1, 1}, 0, &state) &&
           diagram_state(job, diagram, number, &(state_array){children, 2, 2}, 1, &state);
}
