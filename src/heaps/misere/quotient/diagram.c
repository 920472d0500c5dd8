/*
 * A state's shift by a lower piece is made of its children's shifts, which the level below has already.
 * So closing a level is one pass over a queue of new states. That pass is the main cost of a quotient.
 */
#include "heaps/misere/quotient/diagram.h"

#include <string.h>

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

/* Drafts the children of a state's shift by a piece below the level's own. */
static inline void draft_lower_shift(const struct diagram *diagram, size_t number, struct diagram_state shape,
                                     size_t piece)
{
    const uint16_t *children = diagram->levels.items[number].children.items + shape.start;
    const uint16_t *below = diagram_shifts(diagram, number - 1, 0);
    uint16_t *draft = diagram->draft.items;
    for (size_t copies = 0; copies < shape.length; copies++) {
        draft[copies] = below[children[copies] * number + piece];
    }
}

/* `known` is NULL, or the shifts from piece 1 on, and then only the new states among them are worked out. */
static inline bool close_state(struct job *job, struct diagram *diagram, const uint16_t *known)
{
    size_t number = diagram->unclosed;
    struct diagram_level *level = &diagram->levels.items[number];
    uint16_t state = (uint16_t)(level->shifts.count / (number + 1));
    struct diagram_state shape = level->states.items[state];
    if (!array_reserve(job, &level->shifts, number + 1) ||
        !array_reserve(job, &diagram->draft, (size_t)shape.length + 1)) {
        return false;
    }
    uint16_t *shifts = level->shifts.items + level->shifts.count;
    uint16_t *draft = diagram->draft.items;
    shifts[0] = state;
    for (size_t piece = 1; piece <= number; piece++) {
        if (known && known[piece - 1] < level->states.count) {
            shifts[piece] = known[piece - 1];
            continue;
        }
        if (piece < number) {
            draft_lower_shift(diagram, number, shape, piece);
        } else {
            for (size_t copies = 0; copies < shape.length; copies++) {
                draft[copies] = diagram_child(level, state, copies + 1);
            }
        }
        shifts[piece] = level->recent.items[draft[0]];
        if (!draft_is(level, draft, shape, shifts[piece]) &&
            !intern_draft(job, diagram, level, shape, &shifts[piece])) {
            return false;
        }
    }
    level->shifts.count += number + 1;
    diagram->work += 3 * (uint64_t)(known ? 1 : number) * shape.length;
    diagram->unclosed = (size_t)state + 1 < level->states.count ? number : 0;
    record_put(diagram->records, (struct record){RECORD_SHIFTS, (uint32_t)number, 0, {shifts + 1, number}});
    return true;
}

bool diagram_close_state(struct job *job, struct diagram *diagram)
{
    return close_state(job, diagram, NULL);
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
    size_t known = own->states.count;
    struct diagram_state shape = {0, (uint16_t)lead, (uint16_t)children->count};
    if (!intern_draft(job, diagram, own, shape, state)) {
        return false;
    }
    if (own->states.count > known) {
        diagram->unclosed = level;
        record_put(diagram->records,
                   (struct record){RECORD_STATE, (uint32_t)level, (uint32_t)lead, *children});
    }
    return true;
}

bool diagram_repeat(struct job *job, struct diagram *diagram, const struct record *record)
{
    if (record->kind == RECORD_SHIFTS) {
        return diagram->unclosed == record->level && record->list.count == record->level &&
               close_state(job, diagram, record->list.items);
    }
    uint16_t state = 0;
    return diagram->unclosed == 0 && record->head < record->list.count &&
           record_lists_below(record, diagram->levels.items[record->level - 1].states.count) &&
           diagram_state(job, diagram, record->level, &record->list, record->head, &state);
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
    /* Every run makes these two, so they need no records. */
    struct text *records = diagram->records;
    uint16_t children[] = {STATE_EMPTY_SUM, STATE_NONE};
    uint16_t state = 0;
    diagram->records = NULL;
    bool added = diagram_state(job, diagram, number, &(state_array){children + 1, 1, 1}, 0, &state) &&
                 diagram_close_state(job, diagram) &&
                 diagram_state(job, diagram, number, &(state_array){children, 2, 2}, 1, &state) &&
                 diagram_close_state(job, diagram);
    diagram->records = records;
    return added;
}
