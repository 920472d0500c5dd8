/*
 * Short games are shared among the threads a round at a time. Long ones take turns, each with all the threads
 * and with its own checkpoints. Either way the finished rows are saved, so a study resumes where it stopped.
 */
#include "heaps/grundy/survey/study.h"

#include "core/keep.h"
#include "heaps/grundy/report/facts.h"

#include <string.h>

enum { LONG_GAME = 1 << 17 };

/* The last ? counts fastest. */
void family_spell(const struct source *family, int64_t number, char *code)
{
    memcpy(code, family->bytes, family->size + 1);
    for (size_t at = family->size; at-- > 0;) {
        if (code[at] == '?') {
            code[at] = (char)('0' + (at == 0 ? 4 * number : number % 8));
            number /= 8;
        }
    }
}

bool family_count(struct job *job, const struct source *family, size_t *count)
{
    *count = 1;
    for (size_t at = 0; at < family->size && *count <= SURVEY_MOST_CODES; at++) {
        *count *= family->bytes[at] != '?' ? 1 : at == 0 ? 2 : 8;
    }
    if (*count > SURVEY_MOST_CODES) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("A survey may have at most {0} codes.",
                            "В обзоре может быть не больше {0} кодов.", NUMBER(SURVEY_MOST_CODES)));
    }
    char *code = job_copy(job, family->bytes, family->size);
    if (!code) {
        return false;
    }
    family_spell(family, 0, code);
    struct heap_rules rules;
    if (strspn(code, "0123456789.") < family->size || !strchr(code, '.')) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, family, (struct span){0, family->size},
            SAY("A family is an octal code with ? for any digit, such as 0.??7.",
                "Семейство — это восьмеричный код, где ? означает любую цифру, например 0.??7."));
    }
    return heap_rules_read(job, &(struct source){family->name, code, family->size},
                           (struct span){0, family->size}, &rules);
}

static bool read_code(struct job *job, const struct study *study, size_t index, struct heap_rules *rules)
{
    char *code = job_copy(job, study->family->bytes, study->family->size);
    if (!code) {
        return false;
    }
    family_spell(study->family, study->codes.items[index], code);
    return heap_rules_of(job, code, rules);
}

static bool study_code(struct job *job, const struct study *study, size_t index)
{
    bool long_game = study->last >= LONG_GAME;
    struct grundy_request request = {
        .last = study->last, .stored = long_game, .threading = long_game ? THREADS_IF_FASTER : THREADS_NEVER};
    struct heap_rules rules;
    struct grundy_sequence sequence;
    struct sparseness sparseness = {0};
    if (!read_code(job, study, index, &rules) || !grundy_compute(job, &rules, &request, &sequence) ||
        (sequence.period.period == 0 && !grundy_sparseness(job, &sequence, &sparseness))) {
        return false;
    }
    const int64_t row[FIELDS] = {
        [PERIOD] = sequence.period.period,        [PREPERIOD] = sequence.period.preperiod,
        [GREATEST] = sequence.tally.greatest,     [MASK] = sparseness.space.mask,
        [BY_PARITY] = sparseness.space.by_parity, [RARE] = sparseness.rare,
        [LAST_RARE] = sparseness.last_rare};
    memcpy(study->rows[index], row, sizeof row);
    return true;
}

static bool study_unit(struct job *job, void *context, size_t unit, int thread)
{
    (void)thread;
    const struct study *study = context;
    struct job child;
    job_begin_child(&child, job);
    study_code(&child, study, study->done + unit);
    return job_join(job, &child);
}

/* A stored row may hold a period that is true, but that the survey's heaps are too few to show. */
static bool is_row_due(struct job *job, const struct study *study, size_t index, const int64_t row[FIELDS])
{
    struct heap_period period = {row[PREPERIOD], row[PERIOD]};
    if (period.period == 0) {
        return true;
    }
    struct job child;
    struct heap_rules rules;
    job_begin_child(&child, job);
    bool is_due =
        read_code(&child, study, index, &rules) && heap_period_is_shown(&rules, period, study->last);
    job_end(&child);
    return is_due;
}

/* Returns how many rows the store has. */
static size_t load_rows(struct job *job, jocus_key key, struct study *study)
{
    jocus_bytes bytes = {0};
    size_t count = 0;
    bool found = keep_load(job, key, &bytes);
    for (int64_t row[FIELDS];
         found && count < study->codes.count && keep_take_numbers(&bytes, row, FIELDS, HEAP_MOST) &&
         is_row_due(job, study, count, row);
         count++) {
        memcpy(study->rows[count], row, sizeof row);
    }
    study->done = greater(count, study->done);
    return count;
}

static void save_rows(struct job *job, jocus_key key, const struct study *study)
{
    struct job child;
    job_begin_child(&child, job);
    struct text bytes = text_new(&child);
    for (size_t i = 0; i < study->done; i++) {
        keep_put_numbers(&bytes, study->rows[i], FIELDS);
    }
    if (job_ok(&child)) {
        keep_advance(&child, key, (jocus_bytes){bytes.bytes, bytes.size}, KEEP_BY_SIZE);
    }
    job_end(&child);
}

static void study_rounds(struct job *job, jocus_key key, struct study *study)
{
    bool looked = false;
    size_t saved = 0;
    double saved_at = 0; /* keep_due would be put off by the saves of long games */
    while (study->done < study->codes.count && job_ok(job)) {
        size_t count = study->last >= LONG_GAME ? 1 : study->codes.count - study->done;
        threads_run_until(job, count, keep_round_end(job), study_unit, study, &count);
        study->done += count;
        if (!looked && keep_worthwhile(job)) {
            saved = load_rows(job, key, study);
            looked = true;
        }
        bool is_last = study->done == study->codes.count ||
                       !job_progress(job, SAY("Surveying codes", "Обзор кодов"), (double)study->done,
                                     (double)study->codes.count);
        if (looked && study->done > saved &&
            (is_last || job_seconds(job) - saved_at >= job->budget->save_interval)) {
            saved_at = job_seconds(job);
            save_rows(job, key, study);
            saved = study->done;
        }
    }
}

bool study_run(struct job *job, struct study *study, const char *choice)
{
    struct text subject = text_new(job);
    text_format(&subject, "%s to %lld, %s", study->family->bytes, (long long)study->last, choice);
    study->rows = job_alloc(job, study->codes.count + 1, sizeof *study->rows);
    study_rounds(job, (jocus_key){"survey", text_string(&subject), 0}, study);
    return job_ok(job);
}
