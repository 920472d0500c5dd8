/* jocus audit: a bank of exam problems, checked against its keys. */
#include "exam/audit/audit.h"

#include "commands/command.h"

static const struct parameter PARAMETERS[] = {
    {"file",
     "BANK",
     POSITIONAL | REQUIRED | NAMES_FILE,
     {"statements and their keys, as CSV or JSON Lines", "условия и ответы к ним, в CSV или JSON Lines"}},
    {"faults",
     NULL,
     0,
     {"list only the problems that need attention", "показать только задачи, требующие внимания"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"examples/bank.csv", {"check every key", "проверить все ключи"}},
    {"examples/bank.csv --faults -o faults.html",
     {"a page of what needs mending", "страница с тем, что нужно исправить"}},
    {0},
};

static const struct verdict_look {
    const char *name;
    struct phrase words;
    enum tone tone;
} LOOKS[RULINGS] = {
    [RULED_RIGHT] = {"right", {"right", "верно"}, TONE_WIN},
    [RULED_NO_KEY] = {"no_key", {"no key", "нет ключа"}, TONE_MUTED},
    [RULED_ILL_POSED] = {"ill_posed", {"ill posed", "некорректна"}, TONE_MARK},
    [RULED_NOT_UNDERSTOOD] = {"not_understood", {"not understood", "не понята"}, TONE_DRAW},
    [RULED_WRONG_KEY] = {"wrong_key", {"wrong key", "неверный ключ"}, TONE_WRONG},
};

struct tally {
    struct report *report;
    bool only_faults, begun, met_limit;
    int64_t counts[RULINGS];
};

static void begin_table(struct tally *tally)
{
    struct report *report = tally->report;
    tally->begun = true;
    table_begin(report, NULL, TABLE_PLAIN);
    table_say(report, SAY("Row", "Строка"));
    table_say(report, SAY("Problem", "Задача"));
    table_say(report, SAY("Verdict", "Итог"));
    table_say(report, SAY("Remarks", "Замечания"));
    table_end_row(report);
    data_array(report, "problems");
}

static bool check_entry(struct job *job, void *context, const struct entry *entry)
{
    struct tally *tally = context;
    struct report *report = tally->report;
    struct audit audit;
    if (!audit_entry(job, entry, &audit)) {
        return false;
    }
    if (!tally->begun && entry->doubtful_column) {
        report_warning(
            report,
            SAY("The column “{0}” is not read. If it holds keys, name it by the question's number alone.",
                "Столбец «{0}» не прочитан. Если в нём ключи, назовите его просто номером вопроса.",
                STRING(entry->doubtful_column)));
    }
    if (!tally->begun) {
        begin_table(tally);
    }
    tally->counts[audit.ruling]++;
    tally->met_limit |= audit.met_limit;
    if (tally->only_faults && audit.ruling <= RULED_NO_KEY) {
        return true;
    }
    const struct verdict_look *look = &LOOKS[audit.ruling];
    table_number(report, (int64_t)entry->row);
    table_cell(report, entry->id);
    table_tone(report, look->tone);
    table_cell(report, phrase_in(&look->words, job->language));
    table_cell(report, text_string(&audit.remarks));
    table_end_row(report);
    data_object(report, NULL);
    data_string(report, "id", entry->id);
    data_number(report, "line", (int64_t)entry->line);
    data_number(report, "row", (int64_t)entry->row);
    data_string(report, "verdict", look->name);
    data_string(report, "message", text_string(&audit.remarks));
    data_end(report);
    return true;
}

static void write_summary(struct job *job, const struct tally *tally)
{
    struct text summary = text_new(job);
    int64_t total = 0;
    data_object(tally->report, "counts");
    for (size_t i = 0; i < RULINGS; i++) {
        data_number(tally->report, LOOKS[i].name, tally->counts[i]);
        if (tally->counts[i]) {
            text_say(&summary, SAY("{0}{1}: {2}", "{0}{1} — {2}", STRING(total ? ", " : ""),
                                   PHRASE(&LOOKS[i].words), NUMBER(tally->counts[i])));
        }
        total += tally->counts[i];
    }
    data_end(tally->report);
    report_answer(tally->report, SAY("{0} {0|problem|problems} checked ({1}).",
                                     "{0|Проверена|Проверены|Проверено} {0} {0|задача|задачи|задач}: {1}.",
                                     NUMBER(total), STRING(text_string(&summary))));
}

static bool run(struct call *call)
{
    struct source bank;
    struct tally tally = {.report = call->report, .only_faults = call_has(call, "faults")};
    if (!call_read(call, call_text(call, "file"), BANK_MOST_BYTES, &bank) ||
        !bank_read(call->job, &bank, check_entry, &tally)) {
        return false;
    }
    data_end(call->report);
    table_end(call->report);
    write_summary(call->job, &tally);
    call->status = tally.counts[RULED_WRONG_KEY] ? JOCUS_SAYS_NO : JOCUS_DONE;
    return !tally.met_limit || job_fail(call->job, JOCUS_LIMIT,
                                        SAY("A limit kept some problems from being checked.",
                                            "Часть задач не проверена: достигнут предел."));
}

const struct command AUDIT_COMMAND = {
    .name = "audit",
    .summary = {"Check the keys of a bank of exam problems", "Проверить ключи в банке задач ЕГЭ"},
    .parameters = {PARAMETERS},
    .examples = EXAMPLES,
    .prefers_russian = true,
    .run = run,
};
