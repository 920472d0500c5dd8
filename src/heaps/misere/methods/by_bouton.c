/* Misère Nim. Its quotient is infinite but plain: a value is the nim-sum, and whether any heap exceeds 1. */
#include "heaps/misere/methods/methods.h"
#include "report/data.h"

static const uint64_t HAS_LARGE_HEAP = VALUATION_NIM_SUM + 1;

static bool value_of_heap(void *self, struct heap heap, uint64_t *value)
{
    (void)self;
    *value = (uint64_t)heap.size | (heap.size > 1 ? HAS_LARGE_HEAP : 0);
    return true;
}

static bool combine(void *self, uint64_t left, uint64_t right, uint64_t *value)
{
    (void)self;
    *value = (left ^ right) | (left & HAS_LARGE_HEAP);
    return true;
}

static bool loses(void *self, uint64_t value, bool *result)
{
    (void)self;
    *result = value == HAS_LARGE_HEAP || value == 1;
    return true;
}

static bool describe(void *self, struct report *report, const struct heap_position *position)
{
    (void)self;
    (void)position;
    data_string(report, "method", "bouton");
    report_paragraph(report, SAY("Found by Bouton's rule for misère Nim.",
                                 "Найдено по правилу Бутона для нима в поддавки."));
    return true;
}

static bool explain(void *self, struct report *report, const struct heap_position *position)
{
    (void)self;
    struct valuation valuation = valuation_by_bouton();
    uint64_t value = 0;
    valuation_of(&valuation, position, &value);
    report_paragraph(
        report, SAY("The rule: while some heap has more than one token, leave a nim-sum of 0, as in normal "
                    "play. When your move leaves only single tokens, leave an odd number of them.",
                    "Правило: пока есть куча больше чем из одного камня, оставляйте ним-сумму 0, как в "
                    "обычной игре. Если после вашего хода остаются только одиночные камни, оставляйте "
                    "нечётное их число."));
    const struct message *large =
        SAY("Here some heap is larger than 1, and the nim-sum is {0}.",
            "Здесь есть куча больше 1, а ним-сумма равна {0}.", NUMBER(value & VALUATION_NIM_SUM));
    const struct message *small =
        SAY("Here there are only single tokens, and their number is {0}.",
            "Здесь только одиночные камни, и их число равно {0}.", NUMBER(position->heaps.count));
    report_paragraph(report, value & HAS_LARGE_HEAP ? large : small);
    return true;
}

struct valuation valuation_by_bouton(void)
{
    return (struct valuation){.misere = true,
                              .heap = value_of_heap,
                              .combine = combine,
                              .loses = loses,
                              .period = no_period,
                              .describe = describe,
                              .explain = explain};
}
