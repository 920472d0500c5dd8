#include "heaps/grundy/survey/survey.h"

#include "heaps/grundy/report/facts.h"
#include "heaps/grundy/survey/division.h"
#include "report/data.h"

static void write_number_if(struct report *report, const char *key, bool known, int64_t number)
{
    if (known) {
        table_number(report, number);
        data_number(report, key, number);
    } else {
        table_cell(report, "");
    }
}

void survey_write_row(struct report *report, const char *code, const int64_t row[FIELDS], struct text *mask)
{
    data_object(report, NULL);
    data_string(report, "code", code);
    table_cell(report, code);
    write_number_if(report, "period", row[PERIOD] > 0, row[PERIOD]);
    write_number_if(report, "preperiod", row[PERIOD] > 0, row[PREPERIOD]);
    write_number_if(report, "greatest", true, row[GREATEST]);
    text_cut(mask, 0);
    if (row[MASK] > 0) {
        sparse_space_say(mask, (struct sparse_space){(unsigned)row[MASK], row[BY_PARITY] != 0});
        data_number(report, "mask", row[MASK]);
        data_bool(report, "mask_parity", row[BY_PARITY] != 0);
    }
    table_cell(report, text_string(mask));
    write_number_if(report, "rare", row[MASK] > 0, row[RARE]);
    write_number_if(report, "last_rare", row[MASK] > 0, row[LAST_RARE]);
    table_end_row(report);
    data_end(report);
}

void survey_begin_rows(struct report *report)
{
    static const struct phrase HEADERS[] = {
        {"Code", "Код"},   {"Period", "Период"}, {"Preperiod", "Предпериод"},      {"Greatest", "Наибольшее"},
        {"Mask", "Маска"}, {"Rare", "Редких"},   {"Last rare", "Последняя редкая"}};
    table_begin(report, NULL, TABLE_ROW_HEADERS);
    for (size_t i = 0; i < COUNT_OF(HEADERS); i++) {
        table_say(report, SAY("{0}", "{0}", PHRASE(&HEADERS[i])));
    }
    table_end_row(report);
    data_array(report, "games");
}

void survey_end_rows(struct report *report, int64_t last, int64_t solved, size_t count)
{
    data_end(report);
    table_end(report);
    report_answer(report, SAY("Heaps up to {0} prove a period for {1} of {2} {2|code|codes}.",
                              "По кучам до {0} доказан период у {1} из {2} {2|кода|кодов|кодов}.",
                              NUMBER(last), NUMBER(solved), NUMBER(count)));
}

static void write_rows(struct report *report, const struct study *study, char *code)
{
    struct text mask = text_new(report_job(report));
    int64_t solved = 0;
    survey_begin_rows(report);
    for (size_t i = 0; i < study->done; i++) {
        family_spell(study->family, study->codes.items[i], code);
        survey_write_row(report, code, study->rows[i], &mask);
        solved += study->rows[i][PERIOD] > 0;
    }
    survey_end_rows(report, study->last, solved, study->done);
    data_number(report, "solved", solved);
}

bool survey_report(struct report *report, const struct survey_request *request, struct survey_part *part)
{
    struct job *job = report_job(report);
    struct study study = {&request->family, request->last};
    if (!survey_divide(job, request->shard, &study, &part->division)) {
        return false;
    }
    struct text choice = text_new(job);
    text_format(&choice, "%u/%u", (unsigned)request->shard.index, (unsigned)request->shard.count);
    if (part->division) {
        text_format(&choice, ", %s", part->division);
    }
    char *code = job_copy(job, request->family.bytes, request->family.size);
    if (!job_ok(job)) {
        return false;
    }
    bool done = study_run(job, &study, text_string(&choice));
    data_string(report, "family", request->family.bytes);
    data_number(report, "to", request->last);
    write_rows(report, &study, code);
    for (size_t i = 0; done && i < study.codes.count; i++) {
        done = array_push(job, &part->runs, study.codes.items[i]) && array_push(job, &part->runs, 1);
    }
    return done;
}
