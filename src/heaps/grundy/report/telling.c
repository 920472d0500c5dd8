/* The period and the summary of a sequence. */
#include "heaps/grundy/report/telling.h"

#include "core/number.h"
#include "heaps/grundy/report/facts.h"
#include "report/data.h"

enum { MOST_IN_PROSE = 100, MOST_IN_DATA = 10000 };

void grundy_tell_period(struct report *report, const struct grundy_sequence *sequence)
{
    const struct heap_rules *rules = sequence->table.rules;
    struct heap_period period = sequence->period;
    if (heap_takes_any(rules)) {
        const struct message *formula =
            rules->splits ? SAY("G(n) = n, except that G(4k + 3) = 4k + 4 and G(4k + 4) = 4k + 3",
                                "G(n) = n, но G(4k + 3) = 4k + 4 и G(4k + 4) = 4k + 3")
                          : VERBATIM("G(n) = n");
        report_answer(report, SAY("{0} has no period: {1}.", "{0}: периода нет, {1}.", STRING(rules->title),
                                  NESTED(formula)));
        data_say(report, "formula", formula);
    } else if (period.period > 0) {
        report_answer(report, SAY("{0} has period {1} from heap {2} on, proved.",
                                  "{0}: доказан период {1}, начиная с кучи {2}.", STRING(rules->title),
                                  NUMBER(period.period), NUMBER(period.preperiod)));
        data_number(report, "period", period.period);
        data_number(report, "preperiod", period.preperiod);
    }
}

static void tell_exceptions(struct report *report, const struct grundy_sequence *sequence)
{
    size_t preperiod = (size_t)sequence->period.preperiod;
    size_t period = (size_t)sequence->period.period;
    const uint16_t *values = sequence->table.values;
    struct text words = text_new(report_job(report));
    int64_t count = 0;
    data_array(report, "exceptions");
    for (size_t heap = 0, phase = (period - preperiod % period) % period; heap < preperiod; heap++) {
        bool differs = values[heap] != values[preperiod + phase];
        if (count < MOST_IN_DATA && differs) {
            data_numbers(report, NULL, (int64_t[]){(int64_t)heap, values[heap]}, 2);
            if (count < MOST_IN_PROSE) {
                text_format(&words, "%sG(%zu) = %d", count > 0 ? ", " : "", heap, values[heap]);
            }
        }
        count += differs;
        phase = phase + 1 == period ? 0 : phase + 1;
    }
    data_end(report);
    data_number(report, "exception_count", count);
    if (count > 0) {
        report_led(
            report,
            SAY("{0} {0|exception|exceptions}:", "{0} {0|исключение|исключения|исключений}:", NUMBER(count)),
            count <= MOST_IN_PROSE
                ? SAY("{0}.", "{0}.", STRING(text_string(&words)))
                : SAY("{0}, …; the last is G({1}) = {2}.", "{0}, …; последнее — G({1}) = {2}.",
                      STRING(text_string(&words)), NUMBER(preperiod - 1), NUMBER(values[preperiod - 1])));
    }
}

void grundy_tell_cycle(struct report *report, const struct grundy_sequence *sequence)
{
    struct heap_period period = sequence->period;
    struct text words = text_new(report_job(report));
    if (period.period <= MOST_IN_DATA) {
        data_array(report, "cycle");
        for (int64_t remainder = 0; remainder < period.period; remainder++) {
            int64_t value =
                grundy_value(sequence, (period.preperiod / period.period + 1) * period.period + remainder);
            data_number(report, NULL, value);
            text_add(&words, remainder > 0 ? " " : "");
            text_add_number(&words, value);
        }
        data_end(report);
    }
    if (period.period <= 4 * (int64_t)MOST_IN_PROSE) {
        report_led(report,
                   SAY("Values by the remainder of n ÷ {0}, from 0:",
                       "Значения по остатку от деления n на {0}, начиная с 0:", NUMBER(period.period)),
                   VERBATIM(text_string(&words)));
    }
    tell_exceptions(report, sequence);
}

static void tell_zeros(struct report *report, const struct grundy_tally *tally)
{
    int64_t count = tally_count(tally, 0);
    struct text words = text_new(report_job(report));
    size_t shown = count > (int64_t)tally->zeros_listed ? TALLY_ZEROS / 5 : tally->zeros_listed;
    for (size_t i = 0; i < shown; i++) {
        text_add(&words, i > 0 ? ", " : "");
        text_add_number(&words, tally->zeros[i]);
    }
    if ((int64_t)shown < count) {
        text_add(&words, ", …, ");
        text_add_number(&words, tally->last_zero);
    }
    report_item(
        report, 0,
        count == 0
            ? SAY("No heap has the value 0.", "Куч со значением 0 нет.")
            : SAY("{0} {0|heap has|heaps have} the value 0, and {0|is|are} lost for the player to move: {1}.",
                  "Куч со значением 0, проигрышных для того, чей ход, — {0}: {1}.", NUMBER(count),
                  STRING(text_string(&words))));
    data_numbers(report, "zeros", tally->zeros, tally->zeros_listed);
    data_number(report, "zero_count", count);
    data_number(report, "last_zero", tally->last_zero);
}

bool grundy_tell_facts(struct report *report, const struct grundy_sequence *sequence)
{
    const struct grundy_tally *tally = &sequence->tally;
    if (tally->last == 0) {
        return true;
    }
    report_paragraph(report, SAY("{0}, heaps 1 to {1}:", "{0}, кучи от 1 до {1}:",
                                 STRING(sequence->table.rules->title), NUMBER(tally->last)));
    report_item(report, 0,
                SAY("The greatest value is {0}, first at heap {1}.",
                    "Наибольшее значение — {0}, впервые у кучи {1}.", NUMBER(tally->greatest),
                    NUMBER(greatest_of(tally->greatest_at, 1))));
    data_number(report, "greatest", tally->greatest);
    data_number(report, "greatest_at", greatest_of(tally->greatest_at, 1));
    tell_zeros(report, tally);
    if (sequence->period.period > 0) {
        return true;
    }
    /* A job of its own, since the caller's may have run out of time. */
    struct job child;
    struct sparseness sparseness;
    job_begin_child(&child, report_job(report));
    if (grundy_sparseness(&child, sequence, &sparseness) && sparseness.space.mask != 0) {
        struct text mask = text_new(&child);
        sparse_space_say(&mask, sparseness.space);
        report_item(report, 0,
                    SAY("Under the mask {0}, {1} {1|heap is|heaps are} rare; the last is {2}.",
                        "Редких куч — {1} (маска {0}); последняя из них — {2}.", STRING(text_string(&mask)),
                        NUMBER(sparseness.rare), NUMBER(sparseness.last_rare)));
        data_number(report, "mask", sparseness.space.mask);
        data_bool(report, "mask_parity", sparseness.space.by_parity);
        data_number(report, "rare", sparseness.rare);
        data_number(report, "last_rare", sparseness.last_rare);
    }
    return job_join(report_job(report), &child);
}

bool grundy_tell_histogram(struct report *report, const struct grundy_sequence *sequence, int64_t last)
{
    const struct heap_rules *rules = sequence->table.rules;
    bool formula = heap_takes_any(rules);
    int64_t greatest = formula ? greatest_of(grundy_formula(rules, last), last) : sequence->tally.greatest;
    table_begin(report, NULL, TABLE_ROW_HEADERS);
    table_say(report, SAY("Value", "Значение"));
    table_say(report, SAY("Heaps", "Куч"));
    table_end_row(report);
    data_array(report, "histogram");
    for (int64_t value = 0; value <= greatest; value++) {
        int64_t count = formula ? value > 0 && grundy_formula(rules, value) <= last
                                : tally_count(&sequence->tally, value);
        table_number(report, value);
        table_number(report, count);
        table_end_row(report);
        data_number(report, NULL, count);
        if ((value + 1) % (GRUNDY_VALUE_LIMIT + 1) == 0 && !job_poll(report_job(report))) {
            return false;
        }
    }
    data_end(report);
    table_end(report);
    return true;
}
