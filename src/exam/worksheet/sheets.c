#include "exam/worksheet/sheets.h"

#include "core/number.h"
#include "explain/solution/written.h"
#include "report/data.h"

#include <string.h>

static bool begins_with(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0;
}

static void write_statement(struct report *report, const char *statement, bool has_blanks)
{
    for (const char *line = statement, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        if (begins_with(line, STATEMENT_BULLET)) {
            line += strlen(STATEMENT_BULLET);
            report_item(report, 0, SAY("{0}", "{0}", SLICE(line, end - line)));
        } else if (begins_with(line, STATEMENT_TASK)) {
            const char *rest = strchr(line, '.') + 2;
            report_led(report, SAY("{0}", "{0}", SLICE(line, rest - 1 - line)),
                       SAY("{0}", "{0}", SLICE(rest, end - rest)));
            if (has_blanks) {
                report_paragraph(report, SAY("Answer: ____________________", "Ответ: ____________________"));
            }
        } else {
            report_paragraph(report, SAY("{0}", "{0}", SLICE(line, end - line)));
        }
    }
}

static void begin_page(struct report *report, const struct worksheet *worksheet, size_t index)
{
    if (index > 0) {
        report_page_break(report);
    }
    report_heading(report, 1,
                   worksheet->names ? SAY("Variant {0}. {1}", "Вариант {0}. {1}", NUMBER(index + 1),
                                          STRING(worksheet->names[index]))
                                    : SAY("Variant {0}", "Вариант {0}", NUMBER(index + 1)));
}

bool worksheet_report_sheets(struct report *report, const struct worksheet *worksheet)
{
    for (size_t i = 0; i < worksheet->order->count && job_poll(report_job(report)); i++) {
        begin_page(report, worksheet, i);
        if (!worksheet->names) {
            report_paragraph(report, SAY("Name: ________________________________________",
                                         "Фамилия, имя: ________________________________________"));
        }
        write_statement(report, worksheet->variants[i].statement, true);
    }
    return job_ok(report_job(report));
}

static void write_key_header(struct report *report, const struct worksheet *worksheet)
{
    table_begin(report, SAY("Keys for set {0}", "Ключи к набору № {0}", NUMBER(worksheet->order->seed)),
                TABLE_ROW_HEADERS);
    table_say(report, SAY("Variant", "Вариант"));
    if (worksheet->names) {
        table_say(report, SAY("Name", "Ученик"));
    }
    for (int task = 0; task < DESIGN_TASKS; task++) {
        table_number(report, FIRST_TASK_NUMBER + task);
    }
    if (!worksheet->order->model) {
        table_say(report, SAY("Family", "Тип задачи"));
    }
    table_end_row(report);
}

void worksheet_report_keys(struct report *report, const struct worksheet *worksheet)
{
    write_key_header(report, worksheet);
    for (size_t i = 0; i < worksheet->order->count; i++) {
        const struct variant *variant = &worksheet->variants[i];
        table_number(report, (int64_t)i + 1);
        if (worksheet->names) {
            table_cell(report, worksheet->names[i]);
        }
        for (const struct task_key *key = variant->keys; key < variant->keys + DESIGN_TASKS; key++) {
            if (key->count == 1) {
                table_number(report, key->values[0]);
            } else {
                /* Russian Excel would read "34 350" or "34,35" as one number. */
                table_say(report,
                          SAY("{0} and {1}", "{0} и {1}", NUMBER(key->values[0]), NUMBER(key->values[1])));
            }
        }
        if (variant->family) {
            table_cell(report, phrase_in(&variant->family->title, report_job(report)->language));
        }
        table_end_row(report);
    }
    table_end(report);
}

static bool write_solution(struct job *job, struct report *report, const struct variant *variant)
{
    struct rules rules;
    struct solution solution;
    struct tutor tutor;
    if (!rules_parse(job, &(struct source){RULES_GENERATED, variant->rules, strlen(variant->rules)},
                     &rules)) {
        return false;
    }
    rules.heaps = variant->heaps;
    if (!solution_find(job, &rules, &solution)) {
        return false;
    }
    for (size_t i = 0; i < solution.count; i++) {
        if (solution.answers[i].error) {
            return job_fail_with(job, solution.answers[i].error);
        }
    }
    tutor_begin(&tutor, report, &solution);
    bool ok = written_report(&tutor);
    tutor_end(&tutor);
    return ok;
}

bool worksheet_report_solutions(struct report *report, const struct worksheet *worksheet)
{
    data_array(report, "solutions");
    for (size_t i = 0; i < worksheet->order->count; i++) {
        begin_page(report, worksheet, i);
        write_statement(report, worksheet->variants[i].statement, false);
        data_object(report, NULL);
        struct job job;
        job_begin_child(&job, report_job(report));
        write_solution(&job, report, &worksheet->variants[i]);
        if (!job_join(report_job(report), &job) || !job_poll(report_job(report))) {
            return false;
        }
        data_end(report);
    }
    data_end(report);
    return true;
}

static void write_answers(struct report *report, const struct variant *variant)
{
    data_object(report, "answers");
    for (int task = 0; task < DESIGN_TASKS; task++) {
        char name[NUMBER_ROOM];
        number_spell(name, FIRST_TASK_NUMBER + task);
        data_object(report, name);
        data_numbers(report, "values", variant->keys[task].values, variant->keys[task].count);
        data_end(report);
    }
    data_end(report);
}

void worksheet_report_data(struct report *report, const struct worksheet *worksheet)
{
    data_number(report, "seed", (int64_t)worksheet->order->seed);
    data_array(report, "variants");
    for (size_t i = 0; i < worksheet->order->count; i++) {
        const struct variant *variant = &worksheet->variants[i];
        data_object(report, NULL);
        data_number(report, "number", (int64_t)i + 1);
        if (worksheet->names) {
            data_string(report, "name", worksheet->names[i]);
        }
        if (variant->family) {
            data_string(report, "family", variant->family->name);
        }
        data_string(report, "statement", variant->statement);
        data_string(report, "rules", variant->rules);
        write_answers(report, variant);
        data_end(report);
    }
    data_end(report);
}

void families_report(struct report *report)
{
    table_begin(report, NULL, TABLE_ROW_HEADERS);
    table_say(report, SAY("Family", "Тип задачи"));
    table_say(report, SAY("Game", "Игра"));
    table_end_row(report);
    data_array(report, "families");
    for (const struct family *family = FAMILIES; family < FAMILIES + FAMILY_COUNT; family++) {
        const char *title = phrase_in(&family->title, report_job(report)->language);
        table_cell(report, family->name);
        table_cell(report, title);
        table_end_row(report);
        data_object(report, NULL);
        data_string(report, "name", family->name);
        data_string(report, "title", title);
        data_end(report);
    }
    data_end(report);
    table_end(report);
}
