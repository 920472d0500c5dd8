/*
 * An inquiry on level n has some states of that level, the *exits*, and asks: which sums of pieces 1 to n
 * lose, if each sum that is in an exit is declared to win? The exits stand for moves in higher pieces.
 * Misère play itself is the inquiry whose one exit is the empty sum.
 *
 * Child k of the answer is an inquiry one level down. Its exits are the k-th children of the exits, and
 * child k - 1 of the answer shifted by each option of piece n. Once these repeat, the answer is known.
 *
 * Few inquiries are ever worked out, because an answer holds for a whole interval of them. It stays the
 * same if an exit that it never used is dropped, or one that is disjoint from it is added. So each answer
 * leaves a *lesson*, the exits that it needed, and each state lists the exits that it is known to bear.
 *
 * A level has at most one inquiry open, so the array of inquiries is also the stack.
 */
#include "heaps/misere/quotient/losers.h"

enum { STEP_WORK = 1 << 20 };

enum role { ABSENT, PRESENT, NEEDED, BORNE };

/* Items [start, start + count) of a level's pool. */
struct slice {
    uint32_t start, count;
};

struct lesson {
    struct slice needs;
    uint32_t next; /* under the same state, plus one */
    uint16_t answer;
};

/* What is remembered of a state. */
struct memory {
    state_array bears;
    uint32_t lessons;     /* the last of those whose greatest need it is, plus one */
    struct slice options; /* its shifts by the options of the piece one level up; empty until asked for */
};

struct inquiry {
    ARRAY(struct memory) memories;
    ARRAY(struct lesson) lessons;
    state_array pool;

    ARRAY(uint8_t) roles; /* enum role, by state */
    state_array origins;  /* by state: the exit above whose child it is, or STATE_NONE for an option */
    state_array exits, needs, children;
    size_t lead, period; /* common to all the exits */
    uint16_t greatest_child;
};

/* Makes room for the states that the level has gained. */
static bool catch_up(struct job *job, struct losers *losers, size_t level)
{
    struct inquiry *inquiry = &losers->inquiries.items[level];
    size_t count = losers->diagram.levels.items[level].states.count;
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

static void clear_exits(struct inquiry *inquiry)
{
    for (size_t i = 0; i < inquiry->exits.count; i++) {
        inquiry->roles.items[inquiry->exits.items[i]] = ABSENT;
    }
    inquiry->exits.count = inquiry->needs.count = inquiry->children.count = 0;
    inquiry->greatest_child = STATE_NONE;
}

static void add_exit(struct inquiry *inquiry, uint16_t state, uint16_t origin)
{
    if (inquiry->roles.items[state] == ABSENT) {
        inquiry->roles.items[state] = PRESENT;
        inquiry->origins.items[state] = origin;
        inquiry->exits.items[inquiry->exits.count++] = state;
    }
}

static bool pool_states(struct job *job, struct inquiry *inquiry, const state_array *states,
                        struct slice *slice)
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

/* Makes the first exits of `level`: the shifts of `state` by the options of the piece above. */
static bool add_options(struct job *job, struct losers *losers, const struct pieces *pieces, size_t level,
                        uint16_t state)
{
    struct inquiry *inquiry = &losers->inquiries.items[level];
    struct slice *known = &inquiry->memories.items[state].options;
    for (size_t i = 0; i < known->count; i++) {
        add_exit(inquiry, inquiry->pool.items[known->start + i], STATE_NONE);
    }
    if (known->count > 0) {
        return true;
    }
    struct piece_options options = pieces_options(pieces, (uint32_t)level + 1);
    const uint16_t *shifts = diagram_shifts(&losers->diagram, level, state);
    for (size_t i = 0; i < options.count; i++) {
        const uint16_t *further = diagram_shifts(&losers->diagram, level, shifts[options.items[i].left]);
        add_exit(inquiry, further[options.items[i].right], STATE_NONE);
    }
    losers->diagram.work += 3 * (uint64_t)options.count;
    return pool_states(job, inquiry, &inquiry->exits, known);
}

/* Poses the inquiry for the next child. Exits that cost the lesson nothing come first, to keep it short. */
static bool pose_child(struct job *job, struct losers *losers, const struct pieces *pieces, size_t level)
{
    const struct inquiry *inquiry = &losers->inquiries.items[level];
    struct inquiry *below = &losers->inquiries.items[level - 1];
    size_t copies = inquiry->children.count;
    clear_exits(below);
    if (copies > 0 && !add_options(job, losers, pieces, level - 1, inquiry->children.items[copies - 1])) {
        return false;
    }
    const struct diagram_level *states = &losers->diagram.levels.items[level];
    const state_array *lists[] = {&inquiry->needs, &inquiry->exits};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            uint16_t state = lists[list]->items[i];
            add_exit(below, diagram_child(states, state, copies), state);
        }
    }
    losers->diagram.work += 100 + 12 * (uint64_t)inquiry->exits.count;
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

/* A lesson that answers the open inquiry, or NULL. */
static const struct lesson *recall(const struct inquiry *inquiry)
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

static bool note_borne(struct job *job, struct inquiry *inquiry, uint16_t answer)
{
    state_array *bears = &inquiry->memories.items[answer].bears;
    uint8_t *roles = inquiry->roles.items;
    for (size_t i = 0; i < bears->count; i++) {
        roles[bears->items[i]] = roles[bears->items[i]] == ABSENT ? ABSENT : BORNE;
    }
    for (size_t i = 0; i < inquiry->exits.count; i++) {
        if (roles[inquiry->exits.items[i]] != BORNE && !array_push(job, bears, inquiry->exits.items[i])) {
            return false;
        }
    }
    return true;
}

/* Remembers the answer to the open inquiry. NULL on failure. */
static const struct lesson *learn(struct job *job, struct inquiry *inquiry, uint16_t answer)
{
    if (!note_borne(job, inquiry, answer)) {
        return NULL;
    }
    const struct lesson *known = recall(inquiry);
    if (known) {
        return known;
    }
    uint16_t greatest = STATE_NONE;
    for (size_t i = 0; i < inquiry->needs.count; i++) {
        greatest = inquiry->needs.items[i] > greatest ? inquiry->needs.items[i] : greatest;
    }
    struct lesson lesson = {.next = inquiry->memories.items[greatest].lessons, .answer = answer};
    if (!pool_states(job, inquiry, &inquiry->needs, &lesson.needs) ||
        !array_push(job, &inquiry->lessons, lesson)) {
        return NULL;
    }
    inquiry->memories.items[greatest].lessons = (uint32_t)inquiry->lessons.count;
    return &inquiry->lessons.items[inquiry->lessons.count - 1];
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

/* Takes the active inquiry one step: answers it, or opens the one for its next child. */
static bool advance(struct job *job, struct losers *losers, const struct pieces *pieces)
{
    size_t level = losers->active;
    struct inquiry *inquiry = &losers->inquiries.items[level];
    size_t lead = 0;
    if (inquiry->children.count == 0) {
        const struct lesson *lesson = recall(inquiry);
        if (lesson) {
            return hand_up(job, losers, level, lesson);
        }
        find_common_cycle(inquiry, &losers->diagram.levels.items[level]);
    } else if (children_repeat(inquiry, &lead)) {
        uint16_t answer = 0;
        inquiry->children.count--;
        if (!diagram_state(job, &losers->diagram, level, &inquiry->children, lead, &answer) ||
            !catch_up(job, losers, level)) {
            return false;
        }
        const struct lesson *lesson = learn(job, inquiry, answer);
        return lesson && hand_up(job, losers, level, lesson);
    }
    losers->active = level - 1;
    return pose_child(job, losers, pieces, level);
}

/* Level 0 has two inquiries, and both are taught here: the empty sum loses unless it is an exit. */
static bool teach_bottom(struct job *job, struct inquiry *inquiry)
{
    if (!learn(job, inquiry, STATE_EMPTY_SUM)) {
        return false;
    }
    add_exit(inquiry, STATE_EMPTY_SUM, STATE_NONE);
    inquiry->needs.items[inquiry->needs.count++] = STATE_EMPTY_SUM;
    return learn(job, inquiry, STATE_NONE) != NULL;
}

bool losers_add_level(struct job *job, struct losers *losers)
{
    size_t level = losers->inquiries.count;
    if (!diagram_add_level(job, &losers->diagram) ||
        !array_push(job, &losers->inquiries, (struct inquiry){0}) || !catch_up(job, losers, level)) {
        return false;
    }
    struct inquiry *inquiry = &losers->inquiries.items[level];
    if (level == 0 && !teach_bottom(job, inquiry)) {
        return false;
    }
    clear_exits(inquiry);
    add_exit(inquiry, STATE_EMPTY_SUM, STATE_NONE);
    losers->busy = true;
    losers->active = level;
    return true;
}

bool losers_step(struct job *job, struct losers *losers, const struct pieces *pieces)
{
    uint64_t pause = losers->diagram.work + STEP_WORK;
    while (losers->busy && losers->diagram.work < pause) {
        if (!advance(job, losers, pieces)) {
            return false;
        }
    }
    return true;
}
