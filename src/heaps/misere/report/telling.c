/* A quotient is written twice: for people with raised exponents, and to the JSON in plain ASCII. */
#include "heaps/misere/report/telling.h"

#include "core/number.h"
#include "report/data.h"

enum {
    MOST_LISTED = 300, /* in one paragraph */
    USUAL_COLUMNS = 10,
    MOST_COLUMNS = 14
};

/* A list that is told both ways: to the JSON in full, and to a paragraph up to a length that can be read. */
struct listing {
    struct report *report;
    struct text words;
    size_t count;
};

static struct listing listing_begin(struct report *report)
{
    return (struct listing){.report = report, .words = text_new(report_job(report))};
}

static void listing_add(struct listing *listing, const char *item)
{
    if (listing->count++ < MOST_LISTED) {
        text_add(&listing->words, listing->count > 1 ? ", " : "");
        text_add(&listing->words, item);
    }
}

static void listing_end(struct listing *listing, const struct message *lead)
{
    if (listing->count == 0) {
        text_say(&listing->words, SAY("none", "нет"));
    } else if (listing->count > MOST_LISTED) {
        text_say(&listing->words,
                 SAY(" and {0} more, which --json lists", " и ещё {0} (полный список даёт --json)",
                     NUMBER(listing->count - MOST_LISTED)));
    }
    report_led(listing->report, lead, VERBATIM(text_string(&listing->words)));
    text_free(&listing->words);
}

/* Moves `word` on to the next relation, starting from where it is. False after the last. */
static bool find_relation(const struct monoid *monoid, struct word *word)
{
    for (; word->last < monoid->generators.count; word->last++, word->prefix = 0) {
        for (; word->prefix < monoid->elements.count; word->prefix++) {
            if (monoid_is_relation(monoid, *word)) {
                return true;
            }
        }
    }
    return false;
}

void tell_presentation(struct report *report, struct speller *speller)
{
    const struct monoid *monoid = speller->monoid;
    struct listing listing = listing_begin(report);
    for (struct word word = {0}; find_relation(monoid, &word); word.prefix++) {
        listing_add(&listing, spell_relation(speller, word));
    }
    listing_end(&listing, SAY("Relations:", "Соотношения:"));
    listing = listing_begin(report);
    for (size_t i = 0; i < monoid->elements.count; i++) {
        if (monoid->elements.items[i].loses) {
            listing_add(&listing, spell_element(speller, (uint16_t)i));
        }
    }
    listing_end(&listing, SAY("P, where the player to move loses:", "P, где проигрывает тот, чей ход:"));
}

/* The heaps whose values say all that the quotient knows. */
static int64_t told_heaps(const struct quotient *quotient)
{
    return quotient_is_complete(quotient) ? quotient->period.preperiod + quotient->period.period
                                          : (int64_t)quotient->values.count;
}

/* Generators appear in order, so the search for one may begin at the heap of the one before. */
static size_t heap_of_generator(const struct quotient *quotient, size_t generator, size_t heap)
{
    while (heap + 1 < quotient->values.count &&
           quotient->values.items[heap] != quotient->monoid.generators.items[generator]) {
        heap++;
    }
    return heap;
}

static void write_presentation(struct report *report, const struct quotient *quotient,
                               struct speller *speller)
{
    const struct monoid *monoid = &quotient->monoid;
    data_array(report, "generators");
    for (size_t generator = 0, heap = 0; generator < monoid->generators.count; generator++) {
        heap = heap_of_generator(quotient, generator, heap);
        data_object(report, NULL);
        data_string(report, "name", spell_element(speller, monoid->generators.items[generator]));
        data_number(report, "heap", (int64_t)heap);
        data_end(report);
    }
    data_end(report);
    data_array(report, "relations");
    for (struct word word = {0}; find_relation(monoid, &word); word.prefix++) {
        data_string(report, NULL, spell_relation(speller, word));
    }
    data_end(report);
    data_array(report, "p");
    for (size_t i = 0; i < monoid->elements.count; i++) {
        if (monoid->elements.items[i].loses) {
            data_string(report, NULL, spell_element(speller, (uint16_t)i));
        }
    }
    data_end(report);
}

static void write_quotient(struct report *report, const struct quotient *quotient, struct speller *speller)
{
    data_number(report, "order", (int64_t)quotient->monoid.elements.count);
    data_number(report, "p_size", (int64_t)monoid_loser_count(&quotient->monoid));
    data_bool(report, "complete", quotient_is_complete(quotient));
    if (quotient_is_complete(quotient)) {
        data_number(report, "period", quotient->period.period);
        data_number(report, "preperiod", quotient->period.preperiod);
    } else {
        data_number(report, "last_heap", quotient_last_heap(quotient));
    }
    write_presentation(report, quotient, speller);
    data_array(report, "values");
    for (int64_t heap = 0; heap < told_heaps(quotient); heap++) {
        data_string(report, NULL, spell_element(speller, quotient_value(quotient, heap)));
    }
    data_end(report);
    data_array(report, "growth");
    for (size_t i = 0; i < quotient->stages.count; i++) {
        data_object(report, NULL);
        data_number(report, "heap", quotient->stages.items[i].heap);
        data_number(report, "order", (int64_t)quotient->stages.items[i].order);
        data_number(report, "p_size", (int64_t)quotient->stages.items[i].loser_count);
        data_end(report);
    }
    data_end(report);
}

static void tell_extent(struct report *report, const struct quotient *quotient)
{
    const char *title = quotient->rules->title;
    size_t order = quotient->monoid.elements.count;
    size_t losers = monoid_loser_count(&quotient->monoid);
    if (quotient_is_complete(quotient)) {
        report_answer(report,
                      SAY("{0}: the misère quotient has order {1}, with {2} {2|element|elements} in P.",
                          "{0}: порядок мизерного фактормоноида равен {1}, в P {2} "
                          "{2|элемент|элемента|элементов}.",
                          STRING(title), NUMBER(order), NUMBER(losers)));
        report_paragraph(report, SAY("It is complete: from heap {0} on, the values are proved to repeat with "
                                     "period {1}.",
                                     "Он полон: доказано, что начиная с кучи {0} значения повторяются с "
                                     "периодом {1}.",
                                     NUMBER(quotient->period.preperiod), NUMBER(quotient->period.period)));
        return;
    }
    int64_t last = quotient_last_heap(quotient);
    report_answer(report, SAY("{0}, heaps up to {3}: the misère quotient has order {1}, with {2} "
                              "{2|element|elements} in P.",
                              "{0}, кучи до {3}: порядок мизерного фактормоноида равен {1}, в P {2} "
                              "{2|элемент|элемента|элементов}.",
                              STRING(title), NUMBER(order), NUMBER(losers), NUMBER(last)));
    report_paragraph(report, SAY("It is partial: it holds for any number of heaps of size {0} or less, and "
                                 "says nothing of larger ones.",
                                 "Он частичный: верен для любого числа куч размером не больше {0}, а о кучах "
                                 "большего размера ничего не говорит.",
                                 NUMBER(last)));
}

static void tell_generators(struct report *report, const struct quotient *quotient, struct speller *speller)
{
    struct listing listing = listing_begin(report);
    struct text item = text_new(report_job(report));
    for (size_t generator = 0, heap = 0; generator < quotient->monoid.generators.count; generator++) {
        heap = heap_of_generator(quotient, generator, heap);
        const char *name = spell_element(speller, quotient->monoid.generators.items[generator]);
        text_cut(&item, 0);
        text_say(&item, SAY("{0} (heap {1})", "{0} (куча {1})", STRING(name), NUMBER(heap)));
        listing_add(&listing, text_string(&item));
    }
    listing_end(&listing, SAY("Generators:", "Образующие:"));
}

/* A spreadsheet gets a heap a row. People get a grid, as wide as the period if that fits. */
static int64_t value_columns(const struct report *report, const struct quotient *quotient)
{
    int64_t period = quotient->period.period;
    if (!report_wants(report, REPORT_PROSE)) {
        return 1;
    }
    if (period == 0 || period > MOST_COLUMNS) {
        return least_of(USUAL_COLUMNS, told_heaps(quotient));
    }
    return least_of(MOST_COLUMNS / period * period, told_heaps(quotient));
}

static void tell_values(struct report *report, const struct quotient *quotient, struct speller *speller)
{
    int64_t columns = value_columns(report, quotient);
    table_begin(report, SAY("Values of the heaps", "Значения куч"), TABLE_ROW_HEADERS);
    table_say(report, SAY("Heap", "Куча"));
    for (int64_t column = 0; column < columns; column++) {
        table_say(report, columns == 1 ? SAY("Value", "Значение") : SAY("+{0}", "+{0}", NUMBER(column)));
    }
    table_end_row(report);
    for (int64_t first = 0; first < told_heaps(quotient); first += columns) {
        table_number(report, first);
        for (int64_t heap = first; heap < first + columns; heap++) {
            bool covered = quotient_covers(quotient, heap);
            table_cell(report, covered ? spell_element(speller, quotient_value(quotient, heap)) : "");
        }
        table_end_row(report);
    }
    table_end(report);
}

static void tell_growth(struct report *report, const struct quotient *quotient)
{
    table_begin(report, SAY("Growth", "Рост"), TABLE_PLAIN);
    table_say(report, SAY("From heap", "С кучи"));
    table_say(report, SAY("Order", "Порядок"));
    table_say(report, SAY("Size of P", "Размер P"));
    table_end_row(report);
    for (size_t i = 0; i < quotient->stages.count; i++) {
        table_number(report, quotient->stages.items[i].heap);
        table_number(report, (int64_t)quotient->stages.items[i].order);
        table_number(report, (int64_t)quotient->stages.items[i].loser_count);
        table_end_row(report);
    }
    table_end(report);
}

bool tell_quotient(struct report *report, const struct quotient *quotient)
{
    struct speller speller = {0};
    if (!speller_begin(report_job(report), &quotient->monoid, SCRIPT_PLAIN, &speller)) {
        return false;
    }
    if (report_wants(report, REPORT_DATA)) {
        write_quotient(report, quotient, &speller);
    }
    speller.script = script_for(report);
    if (report_wants(report, REPORT_PROSE)) {
        tell_extent(report, quotient);
        tell_generators(report, quotient, &speller);
        tell_presentation(report, &speller);
    }
    if (report_wants(report, REPORT_TABLES)) {
        tell_values(report, quotient, &speller);
        tell_growth(report, quotient);
    }
    return true;
}
