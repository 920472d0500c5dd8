#include "heaps/misere/report/genera.h"

#include "core/number.h"
#include "heaps/misere/search/genus.h"
#include "report/data.h"

static void tell_genus(struct report *report, int64_t heap, struct genus genus, struct text *symbol)
{
    text_cut(symbol, 0);
    genus_spell(genus, symbol);
    table_number(report, heap);
    table_cell(report, text_string(symbol));
    table_say(report, genus_is_tame(genus) ? SAY("yes", "да") : SAY("no", "нет"));
    table_end_row(report);
    data_object(report, NULL);
    data_number(report, "heap", heap);
    data_string(report, "symbol", text_string(symbol));
    data_number(report, "nim_value", genus.nim_value);
    data_array(report, "exponents");
    for (size_t i = 0; i < genus.count; i++) {
        data_number(report, NULL, genus.exponents[i]);
    }
    data_end(report);
    data_bool(report, "tame", genus_is_tame(genus));
    data_end(report);
}

static void tell_tameness(struct report *report, const struct heap_rules *rules, int64_t last, int64_t wild)
{
    data_number(report, "last_heap", last);
    data_bool(report, "tame", wild > last);
    if (wild > last) {
        report_answer(report, SAY("{0} is tame up to heap {1}: so far it is played like misère Nim.",
                                  "{0}: до кучи {1} игра ручная, то есть играется как мизерный ним.",
                                  STRING(rules->title), NUMBER(last)));
        return;
    }
    data_number(report, "first_wild", wild);
    report_answer(report, SAY("{0} is wild: heap {1} is the first whose genus no position of Nim has.",
                              "{0}: игра дикая. Куча {1} — первая, чей род не встречается в ниме.",
                              STRING(rules->title), NUMBER(wild)));
}

bool tell_genera(struct report *report, const struct heap_rules *rules, int64_t last)
{
    struct job *job = report_job(report);
    struct genus_table *table = genus_table_new(job, rules);
    if (!table) {
        return false;
    }
    table_begin(report, NULL, TABLE_PLAIN);
    table_say(report, SAY("Heap", "Куча"));
    table_say(report, SAY("Genus", "Род"));
    table_say(report, SAY("As in Nim", "Как в ниме"));
    table_end_row(report);
    data_array(report, "genus");
    struct text symbol = text_new(job);
    struct genus genus = {0};
    int64_t heap = 0;
    int64_t wild = INT64_MAX;
    for (; heap <= last && genus_next_heap(table, &genus); heap++) {
        tell_genus(report, heap, genus, &symbol);
        wild = genus_is_tame(genus) ? wild : least_of(wild, heap);
    }
    genus_table_save(table);
    data_end(report);
    table_end(report);
    if (heap > 0) {
        tell_tameness(report, rules, heap - 1, wild);
    }
    return job_ok(job);
}
