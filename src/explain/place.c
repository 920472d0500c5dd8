#include "explain/place.h"

#include "core/number.h"

#include <string.h>

enum { TELLING_PLIES = 4 };

static const char *const SEPARATORS[] = {" ", "\t", "\n", "\r", ",", ";", "(", ")", "[", "]", "\u00a0"};

/* The size of the separator at the front of `bytes`, or 0. */
static size_t separator_size(const char *bytes)
{
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        if (strncmp(bytes, SEPARATORS[i], strlen(SEPARATORS[i])) == 0) {
            return strlen(SEPARATORS[i]);
        }
    }
    return 0;
}

/* Moves `word` on to the next run of bytes without a separator or `=`. False if none begins before `end`. */
static bool next_word(const char *bytes, size_t end, struct span *word)
{
    size_t at = word->end;
    while (at < end && separator_size(bytes + at) > 0) {
        at += separator_size(bytes + at);
    }
    *word = (struct span){at, at + (at < end)};
    while (word->end < end && bytes[at] != '=' && bytes[word->end] != '=' &&
           separator_size(bytes + word->end) == 0) {
        word->end++;
    }
    return at < end;
}

static bool word_is(const char *bytes, struct span word, const char *spelling)
{
    return word.end - word.begin == strlen(spelling) &&
           memcmp(bytes + word.begin, spelling, strlen(spelling)) == 0;
}

bool numbers_read(struct job *job, const struct source *source, struct span span, number_array *numbers,
                  bool *named)
{
    const char *bytes = source->bytes;
    *named = false;
    for (struct span word = {span.begin, span.begin}; next_word(bytes, span.end, &word);) {
        struct span after = word;
        if (next_word(bytes, span.end, &after) && word_is(bytes, after, "=")) {
            *named = true;
            word = after;
            continue;
        }
        if (word_is(bytes, word, "and") || word_is(bytes, word, "и")) {
            continue;
        }
        int64_t number = 0;
        enum number_reading reading = number_read(bytes + word.begin, word.end - word.begin, &number);
        if (reading == NUMBER_TOO_LARGE) {
            return job_fail_at(
                job, JOCUS_LIMIT, source, word,
                SAY("This number does not fit in 64 bits", "Это число не помещается в 64 бита"));
        }
        if (reading == NUMBER_MALFORMED) {
            return job_fail_at(job, JOCUS_BAD_INPUT, source, word,
                               SAY("A whole number is expected here", "Здесь ожидается целое число"));
        }
        if (!array_push(job, numbers, number)) {
            return false;
        }
    }
    return true;
}

static const struct starts *starts_with_unknowns(const struct rules *rules, size_t count)
{
    for (size_t i = 0; i < rules->starts.count && count > 0; i++) {
        if (rules->starts.items[i]->selection.count == count) {
            return rules->starts.items[i];
        }
    }
    return NULL;
}

bool place_read(struct job *job, const struct rules *rules, const struct source *source, struct place *place)
{
    struct span all = {0, source->size};
    number_array numbers = {0};
    bool named = false;
    if (!numbers_read(job, source, all, &numbers, &named)) {
        return false;
    }
    bool may_be_unknowns = starts_with_unknowns(rules, numbers.count) != NULL;
    if (numbers.count != rules->count && !may_be_unknowns) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, all,
                           SAY("A position of this game has {0} {0|number|numbers}, not {1}",
                               "В позиции этой игры {0} {0|число|числа|чисел}, а не {1}",
                               NUMBER(rules->count), NUMBER(numbers.count)));
    }
    *place = (struct place){.count = numbers.count,
                            .is_position = numbers.count == rules->count && !(named && may_be_unknowns)};
    memcpy(place->numbers, numbers.items, numbers.count * sizeof *numbers.items);
    return true;
}

struct position_search {
    const struct place *place;
    struct start *start;
    bool *found;
};

static bool visit_until_found(void *context, const struct start *start)
{
    struct position_search *search = context;
    *search->start = *start;
    *search->found =
        memcmp(start->position, search->place->numbers, search->place->count * sizeof(int64_t)) == 0;
    return !*search->found;
}

/* Reads each unknown off the number that it is. False if one appears only inside a formula. */
static bool read_off_unknowns(const struct place *place, const struct starts *starts, struct start *start)
{
    size_t unread = ((size_t)1 << starts->selection.count) - 1;
    for (size_t i = 0; i < place->count; i++) {
        if (starts->numbers[i]->operation == OP_VARIABLE) {
            size_t unknown = (size_t)starts->numbers[i]->value - SLOT_OF_FIRST_RANGE;
            start->unknowns[unknown] = place->numbers[i];
            unread &= ~((size_t)1 << unknown);
        }
    }
    return unread == 0;
}

bool place_among(struct solver *solver, const struct place *place, const struct starts *starts,
                 struct start *start, bool *found)
{
    *found = false;
    *start = (struct start){0};
    if (!place->is_position) {
        if (place->count != starts->selection.count) {
            return true;
        }
        memcpy(start->unknowns, place->numbers, place->count * sizeof(int64_t));
        return start_place(solver, starts, start, found);
    }
    if (!read_off_unknowns(place, starts, start)) {
        struct extent extent;
        return starts_visit(solver, starts, NULL, visit_until_found,
                            &(struct position_search){place, start, found}, &extent) ||
               job_ok(solver_job(solver));
    }
    if (!start_place(solver, starts, start, found)) {
        return false;
    }
    *found = *found && memcmp(start->position, place->numbers, place->count * sizeof(int64_t)) == 0;
    return true;
}

bool place_position(struct solver *solver, const struct place *place, int64_t *position)
{
    const struct rules *rules = solver_rules(solver);
    struct start start = {0};
    bool counts = false;
    if (!place->is_position &&
        !place_among(solver, place, starts_with_unknowns(rules, place->count), &start, &counts)) {
        return false;
    }
    memcpy(position, place->is_position ? place->numbers : start.position, rules->count * sizeof *position);
    return true;
}

struct first_start {
    struct start start;
    bool found;
};

static bool visit_first(void *context, const struct start *start)
{
    *(struct first_start *)context = (struct first_start){*start, true};
    return false;
}

/* Looks only a few moves ahead, since the game may be too large to solve. */
static bool is_quickly(struct solver *solver, const int64_t *position, enum outcome outcome)
{
    struct verdict verdict = {0};
    return solver_judge_within(solver, position, TELLING_PLIES, &verdict) && verdict.outcome == outcome;
}

bool telling_start(const struct solution *solution, enum outcome wanted, int64_t *position)
{
    const struct rules *rules = solution->rules;
    struct job *job = solver_job(solution->solver);
    struct first_start first = {0};
    struct extent extent;
    bool is_wanted = false;
    for (size_t i = solution->count; i > 0 && !is_wanted && job_ok(job); i--) {
        const struct answer *answer = &solution->answers[i - 1];
        struct first_start fitting = {0};
        if (answer->error == NULL) {
            starts_visit_ends(solution->solver, answer->question->starts, answer->question->condition, 1,
                              visit_first, &fitting, &extent);
        }
        is_wanted = fitting.found && is_quickly(solution->solver, fitting.start.position, wanted);
        first = is_wanted || !first.found ? fitting : first;
    }
    if (!first.found && rules->starts.count > 0 && job_ok(job)) {
        starts_visit_ends(solution->solver, rules->starts.items[0], NULL, 1, visit_first, &first, &extent);
    }
    memcpy(position, first.start.position, rules->count * sizeof *position);
    return first.found || job_fail(job, JOCUS_BAD_INPUT,
                                   SAY("The rules give no start to play from: name one with --from",
                                       "В правилах нет начальной позиции для игры: укажите её в --from"));
}
