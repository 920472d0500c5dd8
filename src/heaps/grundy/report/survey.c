/*
 * Short games are shared among the threads a batch at a time. Long ones take turns, each with all the threads
 * and with its own checkpoints. Either way the finished rows are saved, so a survey resumes where it stopped.
 */
#include "heaps/grundy/report/survey.h"

#include "core/keep.h"
#include "heaps/grundy/report/facts.h"
#include "report/data.h"

#include <string.h>

enum { LONG_GAME = 1 << 17 };

static const double BATCH_SECONDS = 0.25; /* the store is visited only between batches */

enum field { PERIOD, PREPERIOD, GREATEST, MASK, BY_PARITY, RARE, LAST_RARE, FIELDS };

struct survey {
    const struct survey_request *request;
    number_array codes;
    int64_t (*rows)[FIELDS];
    size_t done;
    jocus_key key;
};

/* The last ? counts fastest. `code` has room for the family. */
static void spell_code(const struct source *family, int64_t number, char *code)
{
    memcpy(code, family->bytes, family->size + 1);
    for (size_t at = family->size; at-- > 0;) {
        if (code[at] == '?') {
            code[at] = (char)('0' + (at == 0 ? 4 * number : number % 8));
            number /= 8;
        }
    }
}

static bool list_codes(struct job *job, const struct survey_request *request, number_array *codes)
{
    const struct source *family = &request->family;
    int64_t count = 1;
    for (size_t at = 0; at < family->size && count <= SURVEY_MOST_CODES; at++) {
        count *= family->bytes[at] != '?' ? 1 : at == 0 ? 2 : 8;
    }
    if (count > SURVEY_MOST_CODES) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("A survey may have at most {0} codes.",
                            "В обзоре может быть не больше {0} кодов.", NUMBER(SURVEY_MOST_CODES)));
    }
    char *code = job_copy(job, family->bytes, family->size);
    if (!code) {
        return false;
    }
    spell_code(family, 0, code);
    struct heap_rules rules;
    if (strspn(code, "0123456789.") < family->size || !strchr(code, '.')) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, family, (struct span){0, family->size},
            SAY("A family is an octal code with ? for any digit, such as 0.??7.",
                "Семейство — это восьмеричный код, где ? означает любую цифру, например 0.??7."));
    }
    bool listed = heap_rules_read(job, &(struct source){family->name, code, family->size},
                                  (struct span){0, family->size}, &rules);
    for (int64_t number = 0; listed && number < count; number++) {
        listed = !shard_owns(request->shard, (uint64_t)number) || array_push(job, codes, number);
    }
    return listed;
}

static bool study_code(struct job *job, const struct survey *survey, size_t index)
{
    const struct survey_request *asked = survey->request;
    bool long_game = asked->last >= LONG_GAME;
    struct grundy_request request = {
        .last = asked->last, .stored = long_game, .threading = long_game ? THREADS_IF_FASTER : THREADS_NEVER};
    char *code = job_copy(job, asked->family.bytes, asked->family.size);
    if (!code) {
        return false;
    }
    spell_code(&asked->family, survey->codes.items[index], code);
    struct heap_rules rules;
    struct grundy_sequence sequence;
    struct sparseness sparseness = {0};
    if (!heap_rules_of(job, code, &rules) || !grundy_compute(job, &rules, &request, &sequence) ||
        (sequence.period.period == 0 && !grundy_sparseness(job, &sequence, &sparseness))) {
        return false;
    }
    const int64_t row[FIELDS] = {
        [PERIOD] = sequence.period.period,        [PREPERIOD] = sequence.period.preperiod,
        [GREATEST] = sequence.tally.greatest,     [MASK] = sparseness.space.mask,
        [BY_PARITY] = sparseness.space.by_parity, [RARE] = sparseness.rare,
        [LAST_RARE] = sparseness.last_rare};
    memcpy(survey->rows[index], row, sizeof row);
    return true;
}

static bool study_unit(struct job *job, void *context, size_t unit, int thread)
{
    (void)thread;
    const struct survey *survey = context;
    struct job child;
    job_begin_child(&child, job);
    study_code(&child, survey, survey->done + unit);
    return job_join(job, &child);
}

/* Returns how many rows the store has. */
static size_t load_rows(struct job *job, struct survey *survey)
{
    jocus_bytes bytes = {0};
    size_t count = 0;
    bool found = keep_load(job, survey->key, &bytes);
    for (uint64_t number = 0; found && count < FIELDS * survey->codes.count && keep_take(&bytes, &number);
         count++) {
        survey->rows[count / FIELDS][count % FIELDS] = (int64_t)number;
    }
    survey->done = count / FIELDS > survey->done ? count / FIELDS : survey->done;
    return count / FIELDS;
}

static void save_rows(struct job *job, const struct survey *survey)
{
    struct job child;
    job_begin_child(&child, job);
    struct text bytes = text_new(&child);
    for (size_t i = 0; i < FIELDS * survey->done; i++) {
        keep_put(&bytes, (uint64_t)survey->rows[i / FIELDS][i % FIELDS]);
    }
    if (job_ok(&child)) {
        keep_save(&child, survey->key, (jocus_bytes){bytes.bytes, bytes.size});
    }
    job_end(&child);
}

static bool study_all(struct job *job, struct survey *survey)
{
    bool in_turns = survey->request->last >= LONG_GAME;
    size_t batch = in_turns ? 1 : (size_t)job_threads(job);
    bool looked = false;
    size_t saved = 0;
    while (survey->done < survey->codes.count &&
           job_progress(job, SAY("Surveying codes", "Обзор кодов"), (double)survey->done,
                        (double)survey->codes.count)) {
        size_t count = lesser(batch, survey->codes.count - survey->done);
        double began = job_seconds(job);
        survey->done += threads_run(job, count, study_unit, survey) ? count : 0;
        double seconds = job_seconds(job) - began;
        if (!in_turns && seconds < BATCH_SECONDS) {
            batch = 2 * count;
        } else if (!in_turns && seconds > 4 * BATCH_SECONDS) {
            batch = greater(count / 2, (size_t)job_threads(job));
        }
        if (!looked && keep_worthwhile(job)) {
            saved = load_rows(job, survey);
            looked = true;
        }
        bool last_chance = !job_ok(job) || survey->done == survey->codes.count;
        if (looked && survey->done > saved && (keep_due(job) || in_turns || last_chance)) {
            save_rows(job, survey);
            saved = survey->done;
        }
    }
    return job_ok(job);
}

static void write_number_if(struct report *report, const char *key, bool known, int64_t number)
{
    if (known) {
        table_number(report, number);
        data_number(report, key, number);
    } else {
        table_cell(report, "");
    }
}

static void write_row(struct report *report, const char *code, const int64_t row[FIELDS], struct text *mask)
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

static void write_rows(struct report *report, const struct survey *survey, char *code)
{
    static const struct phrase HEADERS[] = {
        {"Code", "Код"},   {"Period", "Период"}, {"Preperiod", "Предпериод"},      {"Greatest", "Наибольшее"},
        {"Mask", "Маска"}, {"Rare", "Редких"},   {"Last rare", "Последняя редкая"}};
    struct text mask = text_new(report_job(report));
    int64_t solved = 0;
    table_begin(report, NULL, TABLE_ROW_HEADERS);
    for (size_t i = 0; i < COUNT_OF(HEADERS); i++) {
        table_say(report, SAY("{0}", "{0}", PHRASE(&HEADERS[i])));
    }
    table_end_row(report);
    data_array(report, "games");
    for (size_t i = 0; i < survey->done; i++) {
        spell_code(&survey->request->family, survey->codes.items[i], code);
        write_row(report, code, survey->rows[i], &mask);
        solved += survey->rows[i][PERIOD] > 0;
    }
    data_end(report);
    table_end(report);
    data_number(report, "solved", solved);
    report_answer(report, SAY("Heaps up to {0} prove a period for {1} of {2} {2|code|codes}.",
                              "По кучам до {0} доказан период у {1} из {2} {2|кода|кодов|кодов}.",
                              NUMBER(survey->request->last), NUMBER(solved), NUMBER(survey->done)));
}

bool survey_report(struct report *report, const struct survey_request *request, number_array *runs)
{
    struct job *job = report_job(report);
    struct survey survey = {.request = request};
    if (!list_codes(job, request, &survey.codes)) {
        return false;
    }
    const struct message *subject =
        SAY("{0} to {1}, {2}/{3}", "{0} to {1}, {2}/{3}", STRING(request->family.bytes),
            NUMBER(request->last), NUMBER(request->shard.index), NUMBER(request->shard.count));
    survey.key = (jocus_key){"survey", job_say(job, subject), 0};
    survey.rows = job_alloc(job, survey.codes.count + 1, sizeof *survey.rows);
    char *code = job_copy(job, request->family.bytes, request->family.size);
    if (!job_ok(job)) {
        return false;
    }
    bool done = study_all(job, &survey);
    data_string(report, "family", request->family.bytes);
    data_number(report, "to", request->last);
    write_rows(report, &survey, code);
    for (size_t i = 0; done && i < survey.codes.count; i++) {
        done = array_push(job, runs, survey.codes.items[i]) && array_push(job, runs, 1);
    }
    return done;
}
