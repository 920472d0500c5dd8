#include "heaps/misere/quotient/exact.h"

void exact_begin(struct exact *exact, const struct job *parent, const struct heap_rules *rules)
{
    *exact = (struct exact){.rules = rules, .part = text_new(&exact->job)};
    job_begin_child(&exact->job, parent);
    exact->journal =
        journal_new(&exact->job, (jocus_key){"quotient-diagram", rules->key, 0}, JOURNAL_CHAINED);
}

static bool take_part(struct exact *exact, jocus_bytes part)
{
    /* Records number the states from the very start, so the little that this run has built must make way. */
    if (!exact->part.bytes) {
        job_end(&exact->job);
        struct job ended = exact->job;
        exact_begin(exact, &ended, exact->rules);
        if (!journal_read(&exact->journal, &part)) {
            return job_ok(&exact->job);
        }
    }
    text_cut(&exact->part, 0);
    text_add_bytes(&exact->part, part.data, part.size);
    exact->unread = (jocus_bytes){exact->part.bytes, exact->part.size};
    return job_ok(&exact->job);
}

/* Goes by the journal for as long as that lasts, and then adds to it. */
static bool work_on_level(struct exact *exact)
{
    struct losers *losers = &exact->losers;
    bool has_records = losers->inquiries.count > 1 && !exact->is_astray;
    jocus_bytes part = {0};
    losers->diagram.records = NULL;
    if (has_records && exact->unread.size > 0) {
        exact->is_astray = !losers_repeat(&exact->job, losers, &exact->unread);
        return job_ok(&exact->job);
    }
    if (has_records && journal_read_if_worthwhile(&exact->journal, &part)) {
        return take_part(exact, part);
    }
    losers->diagram.records = has_records ? journal_records(&exact->journal) : NULL;
    return losers_step(&exact->job, losers, &exact->pieces);
}

static bool lacks_level(const struct exact *exact)
{
    return exact->losers.inquiries.count < exact->pieces.lists.count;
}

bool exact_has_reached(const struct exact *exact, int64_t heap)
{
    return !exact->losers.busy && !lacks_level(exact) && (int64_t)exact->heaps.count > heap;
}

bool exact_advance(struct exact *exact, uint64_t *work)
{
    bool advanced = false;
    if (exact->losers.busy) {
        advanced = work_on_level(exact);
    } else if (lacks_level(exact)) {
        advanced = losers_add_level(&exact->job, &exact->losers);
    } else {
        advanced = pieces_add_heap(&exact->job, &exact->pieces, exact->rules, &exact->heaps);
        *work += 100 + 100 * (uint64_t)exact->pieces.moves.count;
    }
    *work += exact->losers.diagram.work;
    exact->losers.diagram.work = 0;
    return advanced && job_ok(&exact->job);
}

bool exact_read(struct job *job, const struct exact *exact, struct quotient *quotient, uint64_t *work)
{
    const struct diagram *diagram = &exact->losers.diagram;
    size_t top = diagram->levels.count - 1;
    struct action action = {diagram_shifts(diagram, top, 0), diagram->levels.items[top].states.count, top + 1,
                            exact->losers.root};
    if (exact->part.bytes && !action_commutes(action)) {
        return keep_fail_unfit(job);
    }
    uint16_t *elements = job_alloc(job, action.point_count, sizeof *elements);
    if (!elements || !monoid_generate(job, action, elements, &quotient->monoid)) {
        return false;
    }
    for (size_t state = 0; state < action.point_count; state++) {
        if (elements[state] != MONOID_UNREACHED) {
            quotient->monoid.elements.items[elements[state]].loses =
                diagram->levels.items[top].holds_empty_sum.items[state];
        }
    }
    const uint16_t *shifts = diagram_shifts(diagram, top, action.origin);
    for (size_t heap = 0; heap < exact->heaps.count; heap++) {
        quotient->values.items[heap] = elements[shifts[exact->heaps.items[heap]]];
    }
    quotient->values.count = exact->heaps.count;
    *work += 4 * (uint64_t)action.point_count * action.map_count + exact->heaps.count;
    job_free(job, elements);
    return true;
}
