#include "heaps/misere/report/multiplication.h"

#include "heaps/misere/report/words.h"
#include "report/data.h"

static const char **spell_all(struct job *job, const struct monoid *monoid, enum script script)
{
    struct speller speller = {0};
    const char **names = job_alloc(job, monoid->elements.count, sizeof *names);
    bool spelled = names && speller_begin(job, monoid, script, &speller);
    for (size_t i = 0; spelled && i < monoid->elements.count; i++) {
        const char *name = spell_element(&speller, (uint16_t)i);
        names[i] = job_copy(job, name, speller.text.size);
        spelled = names[i] != NULL;
    }
    return spelled ? names : NULL;
}

bool tell_multiplication(struct report *report, const struct monoid *monoid)
{
    struct job *job = report_job(report);
    size_t order = monoid->elements.count;
    if (order > MULTIPLICATION_MOST_ORDER) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("A multiplication table is written for orders up to {0}, and this one is {1}.",
                            "Таблица умножения выводится для порядка не больше {0}, а здесь он равен {1}.",
                            NUMBER(MULTIPLICATION_MOST_ORDER), NUMBER(order)));
    }
    const char **plain = spell_all(job, monoid, SCRIPT_PLAIN);
    const char **names = spell_all(job, monoid, script_for(report));
    uint16_t *row = job_alloc(job, order, sizeof *row);
    if (!plain || !names || !row) {
        return false;
    }
    table_begin(report, SAY("Multiplication", "Умножение"), TABLE_ROW_HEADERS);
    table_cell(report, "×");
    data_array(report, "elements");
    for (size_t x = 0; x < order; x++) {
        table_cell(report, names[x]);
        data_string(report, NULL, plain[x]);
    }
    data_end(report);
    table_end_row(report);
    data_array(report, "table");
    for (size_t x = 0; x < order && !job->budget->cancelled; x++) {
        monoid_multiply_all(monoid, (uint16_t)x, row);
        data_array(report, NULL);
        table_cell(report, names[x]);
        for (size_t y = 0; y < order; y++) {
            table_tone(report, monoid->elements.items[row[y]].loses ? TONE_LOSS : TONE_PLAIN);
            table_cell(report, names[row[y]]);
            data_number(report, NULL, row[y]);
        }
        data_end(report);
        table_end_row(report);
    }
    data_end(report);
    table_end(report);
    return true;
}
