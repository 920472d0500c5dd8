/* With a quotient, a value is an element of its monoid. */
#include "core/number.h"
#include "heaps/misere/methods/kayles.h"
#include "heaps/misere/methods/methods.h"
#include "heaps/misere/report/telling.h"
#include "report/data.h"

enum { MOST_EXPLAINED_HEAPS = 30 };

static bool value_of_heap(void *self, struct heap heap, uint64_t *value)
{
    *value = quotient_value(self, heap.size);
    return true;
}

static bool combine(void *self, uint64_t left, uint64_t right, uint64_t *value)
{
    const struct quotient *quotient = self;
    *value = monoid_product(&quotient->monoid, (uint16_t)left, (uint16_t)right);
    return true;
}

static bool loses(void *self, uint64_t value, bool *result)
{
    const struct quotient *quotient = self;
    *result = quotient->monoid.elements.items[value].loses;
    return true;
}

static struct heap_period period(void *self, size_t game)
{
    const struct quotient *quotient = self;
    (void)game;
    return quotient->period;
}

static uint16_t times_heap(const struct quotient *quotient, uint16_t value, struct heap heap)
{
    return monoid_product(&quotient->monoid, value, quotient_value(quotient, heap.size));
}

static uint16_t value_of_position(const struct quotient *quotient, const struct heap_position *position)
{
    uint16_t value = MONOID_ONE;
    for (size_t i = 0; i < position->heaps.count; i++) {
        value = times_heap(quotient, value, position->heaps.items[i]);
    }
    return value;
}

static bool describe(void *self, struct report *report, const struct heap_position *position)
{
    const struct quotient *quotient = self;
    size_t order = quotient->monoid.elements.count;
    struct speller speller = {0};
    if (!speller_begin(report_job(report), &quotient->monoid, SCRIPT_PLAIN, &speller)) {
        return false;
    }
    data_string(report, "method", quotient_is_complete(quotient) ? "quotient" : "partial quotient");
    data_number(report, "order", (int64_t)order);
    data_string(report, "element", spell_element(&speller, value_of_position(quotient, position)));
    const struct message *complete =
        SAY("Found with the complete misère quotient, of order {0}.",
            "Найдено по полному мизерному фактормоноиду порядка {0}.", NUMBER(order));
    const struct message *partial =
        SAY("Found with the partial misère quotient of the heaps up to {1}, of order {0}.",
            "Найдено по частичному мизерному фактормоноиду порядка {0}, верному для куч до {1}.",
            NUMBER(order), NUMBER(quotient_last_heap(quotient)));
    report_paragraph(report, quotient_is_complete(quotient) ? complete : partial);
    return true;
}

static void tell_product(struct report *report, const struct quotient *quotient,
                         const struct heap_position *position, struct speller *speller)
{
    size_t shown = (size_t)least_of((int64_t)position->heaps.count, MOST_EXPLAINED_HEAPS);
    const struct message *first = SAY("The first {0} heaps", "Первые {0} куч", NUMBER(shown));
    table_begin(report, shown < position->heaps.count ? first : NULL, TABLE_PLAIN);
    table_say(report, SAY("Heap", "Куча"));
    table_say(report, SAY("Value", "Значение"));
    table_say(report, SAY("Product so far", "Произведение"));
    table_end_row(report);
    uint16_t value = MONOID_ONE;
    for (size_t i = 0; i < shown; i++) {
        struct heap heap = position->heaps.items[i];
        value = times_heap(quotient, value, heap);
        table_number(report, heap.size);
        table_cell(report, spell_element(speller, quotient_value(quotient, heap.size)));
        table_cell(report, spell_element(speller, value));
        table_end_row(report);
    }
    table_end(report);
}

static bool explain(void *self, struct report *report, const struct heap_position *position)
{
    const struct quotient *quotient = self;
    if (quotient->rules->bottles) {
        return kayles_explain(report, position);
    }
    struct speller speller = {0};
    if (!speller_begin(report_job(report), &quotient->monoid, SCRIPT_RAISED, &speller)) {
        return false;
    }
    report_paragraph(
        report, SAY("Each heap has a value, a word in a few letters. Multiply the values and simplify by "
                    "the relations. The player to move loses exactly when the result is in the set P.",
                    "У каждой кучи есть значение — слово из нескольких букв. Перемножьте значения и "
                    "упростите по соотношениям. Тот, чей ход, проигрывает тогда и только тогда, когда "
                    "результат лежит в множестве P."));
    tell_presentation(report, &speller);
    tell_product(report, quotient, position, &speller);
    uint16_t value = value_of_position(quotient, position);
    const char *word = spell_element(&speller, value);
    const struct message *lost =
        SAY("The product {0} is in P, so the player to move loses.",
            "Произведение {0} лежит в P, значит, тот, чей ход, проигрывает.", STRING(word));
    const struct message *won =
        SAY("The product {0} is not in P, so the player to move wins.",
            "Произведение {0} не лежит в P, значит, тот, чей ход, выигрывает.", STRING(word));
    report_paragraph(report, quotient->monoid.elements.items[value].loses ? lost : won);
    return true;
}

struct valuation valuation_by_quotient(struct quotient *quotient)
{
    return (struct valuation){.self = quotient,
                              .misere = true,
                              .empty = MONOID_ONE,
                              .heap = value_of_heap,
                              .combine = combine,
                              .loses = loses,
                              .period = period,
                              .describe = describe,
                              .explain = explain};
}
