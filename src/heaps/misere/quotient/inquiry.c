#include "heaps/misere/quotient/inquiry.h"

bool inquiry_catch_up(struct job *job, struct inquiry *inquiry, const struct diagram *diagram)
{
    size_t count = diagram->levels.items[inquiry->level].states.count;
    while (inquiry->memories.count < count) {
        /* The empty set is no use as an exit, so it counts as there already and is never added. */
        uint8_t role = inquiry->memories.count == STATE_NONE ? NEEDED : ABSENT;
        if (!array_push(job, &inquiry->memories, (struct memory){0}) ||
            !array_push(job, &inquiry->roles, role) || !array_push(job, &inquiry->origins, STATE_NONE)) {
            return false;
        }
    }
    return array_reserve(job, &inquiry->exits, count - inquiry->exits.count) &&
           array_reserve(job, &inquiry->needs, count - inquiry->needs.count);
}

bool inquiry_pool(struct job *job, struct inquiry *inquiry, const state_array *states, struct slice *slice)
{
    if (inquiry->pool.count > UINT32_MAX - states->count) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("The diagram has outgrown its tables.", "Диаграмма не помещается в свои таблицы."));
    }
    if (!array_reserve(job, &inquiry->pool, states->count + 1)) {
        return false;
    }
    *slice = (struct slice){(uint32_t)inquiry->pool.count, (uint32_t)states->count};
    for (size_t i = 0; i < states->count; i++) {
        inquiry->pool.items[inquiry->pool.count++] = states->items[i];
    }
    return true;
}

static bool has_needs(const struct inquiry *inquiry, const struct lesson *lesson)
{
    for (size_t i = 0; i < lesson->needs.count; i++) {
        if (inquiry->roles.items[inquiry->pool.items[lesson->needs.start + i]] == ABSENT) {
            return false;
        }
    }
    return true;
}

static bool bears_exits(const struct inquiry *inquiry, uint16_t state)
{
    const state_array *bears = &inquiry->memories.items[state].bears;
    size_t borne = 0;
    for (size_t i = 0; i < bears->count; i++) {
        borne += inquiry->roles.items[bears->items[i]] != ABSENT;
    }
    return borne == inquiry->exits.count;
}

const struct lesson *inquiry_recall(const struct inquiry *inquiry)
{
    for (size_t i = 0; i <= inquiry->exits.count; i++) {
        uint16_t greatest = i < inquiry->exits.count ? inquiry->exits.items[i] : STATE_NONE;
        for (uint32_t next = inquiry->memories.items[greatest].lessons; next != 0;) {
            const struct lesson *lesson = &inquiry->lessons.items[next - 1];
            /* An answer is never among its own exits. Most lessons fail this test, which is the cheapest. */
            bool apart = inquiry->roles.items[lesson->answer] == ABSENT || lesson->answer == STATE_NONE;
            if (apart && has_needs(inquiry, lesson) && bears_exits(inquiry, lesson->answer)) {
                return lesson;
            }
            next = lesson->next;
        }
    }
    return NULL;
}

static bool note_borne(struct job *job, struct inquiry *inquiry, uint16_t answer, struct text *records)
{
    state_array *bears = &inquiry->memories.items[answer].bears;
    size_t known = bears->count;
    uint8_t *roles = inquiry->roles.items;
    for (size_t i = 0; i < known; i++) {
        roles[bears->items[i]] = roles[bears->items[i]] == ABSENT ? ABSENT : BORNE;
    }
    for (size_t i = 0; i < inquiry->exits.count; i++) {
        if (roles[inquiry->exits.items[i]] != BORNE && !array_push(job, bears, inquiry->exits.items[i])) {
            return false;
        }
    }
    if (bears->count > known) {
        state_array further = {bears->items + known, bears->count - known};
        record_put(records, (struct record){RECORD_BORNE, inquiry->level, answer, further});
    }
    return true;
}

static bool add_lesson(struct job *job, struct inquiry *inquiry, uint16_t answer, const state_array *needs)
{
    uint16_t greatest = STATE_NONE;
    for (size_t i = 0; i < needs->count; i++) {
        greatest = needs->items[i] > greatest ? needs->items[i] : greatest;
    }
    struct lesson lesson = {.next = inquiry->memories.items[greatest].lessons, .answer = answer};
    if (!inquiry_pool(job, inquiry, needs, &lesson.needs) || !array_push(job, &inquiry->lessons, lesson)) {
        return false;
    }
    inquiry->memories.items[greatest].lessons = (uint32_t)inquiry->lessons.count;
    return true;
}

const struct lesson *inquiry_learn(struct job *job, struct inquiry *inquiry, uint16_t answer,
                                   struct text *records)
{
    if (!note_borne(job, inquiry, answer, records)) {
        return NULL;
    }
    const struct lesson *known = inquiry_recall(inquiry);
    if (known || !add_lesson(job, inquiry, answer, &inquiry->needs)) {
        return known;
    }
    record_put(records, (struct record){RECORD_LESSON, inquiry->level, answer, inquiry->needs});
    return &inquiry->lessons.items[inquiry->lessons.count - 1];
}

bool inquiry_repeat(struct job *job, struct inquiry *inquiry, const struct record *record)
{
    if (record->head >= inquiry->memories.count || !record_lists_below(record, inquiry->memories.count)) {
        return false;
    }
    if (record->kind == RECORD_LESSON) {
        return add_lesson(job, inquiry, (uint16_t)record->head, &record->list);
    }
    for (size_t i = 0; i < record->list.count; i++) {
        if (!array_push(job, &inquiry->memories.items[record->head].bears, record->list.items[i])) {
            return false;
        }
    }
    return true;
}
