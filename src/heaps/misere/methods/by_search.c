/* With a search, a position is its own value: the number that the search gave it. */
#include "heaps/misere/methods/methods.h"
#include "report/data.h"

static bool value_of_heap(void *self, struct heap heap, uint64_t *value)
{
    uint32_t position = 0;
    bool found = search_heap(self, heap, &position);
    *value = position;
    return found;
}

static bool combine(void *self, uint64_t left, uint64_t right, uint64_t *value)
{
    uint32_t position = 0;
    bool found = search_join(self, (uint32_t)left, (uint32_t)right, &position);
    *value = position;
    return found;
}

static bool loses(void *self, uint64_t value, bool *result)
{
    return search_loses(self, (uint32_t)value, result);
}

static bool describe(void *self, struct report *report, const struct heap_position *position)
{
    (void)self;
    (void)position;
    data_string(report, "method", "search");
    report_paragraph(report,
                     SAY("Found by an exact search of the moves.", "Найдено точным перебором ходов."));
    return true;
}

static bool explain(void *self, struct report *report, const struct heap_position *position)
{
    (void)self;
    (void)position;
    report_paragraph(
        report,
        SAY("In misère play nim values do not decide the winner, and no quotient for these heaps was within "
            "easier reach than a search. So the answer rests on the definition: a player with no move wins; "
            "otherwise a position is won exactly when some move leaves a lost one.",
            "В поддавках ним-значения не определяют победителя, а построить фактормоноид для этих куч "
            "оказалось не проще, чем перебрать ходы. Поэтому ответ получен по определению: кто не может "
            "сделать ход, тот выигрывает; иначе позиция выигрышна, только если есть ход в проигрышную."));
    return true;
}

struct valuation valuation_by_search(struct search *search)
{
    return (struct valuation){.self = search,
                              .misere = true,
                              .searches = true,
                              .empty = SEARCH_EMPTY,
                              .heap = value_of_heap,
                              .combine = combine,
                              .loses = loses,
                              .period = no_period,
                              .describe = describe,
                              .explain = explain};
}
