/* jocus patterns: lists, counts or samples the patterns of some balls, height and period. */
#include "commands/patterns_counts.h"
#include "commands/patterns_filters.h"
#include "commands/patterns_request.h"
#include "commands/sharding.h"
#include "core/number.h"
#include "juggle/search/count/count.h"
#include "juggle/search/random/sample.h"

#include <float.h>
#include <string.h>

enum { DAUNTING_DIGITS = 8 }; /* the estimate may be a tenth of the truth */

static const struct parameter PARAMETERS[] = {
    {"count", NULL, 0, {"only count them", "только сосчитать"}},
    {"by-period", NULL, 0, {"count them for each period", "сосчитать отдельно для каждого периода"}},
    {"limit", "N", SELECTS, {"list only the first N", "вывести только первые N"}},
    {"random", "N", SELECTS, {"list N chosen at random", "вывести N случайных"}},
    {"seed", "N", SELECTS, {"the seed for --random (1)", "начальное значение для --random (1)"}},
    {"inverse",
     NULL,
     0,
     {"show the inverse of each that has one", "показать инверсию каждого трюка, у которого она есть"}},
    {0}};

static const struct example EXAMPLES[] = {
    {"3 5 3", {"three balls, throws up to 5, period 3", "три мяча, броски не выше 5, период 3"}},
    {"5 9 1-5 --forbid 0,2 --require 9",
     {"with some throws and without others", "с одними бросками и без других"}},
    {"4 6 4 --sync --ground", {"synchronous, with no way in needed", "синхронные, без бросков для входа"}},
    {"6 4 3 --jugglers 2 --all --partner '3p 3 3'",
     {"passing with a partner who keeps a waltz",
      "пассинг с партнёром, который пасует каждый третий бросок"}},
    {"5 9 100 --count", {"counted without listing", "подсчёт без перебора"}},
    {"3 7 - --prime --count", {"all the primes of a graph", "все простые трюки одного графа"}},
    {"5 9 20 --random 3", {"a few from a huge set", "несколько трюков из огромного множества"}},
    {"3 7 - --longest --inverse",
     {"the longest prime, and its inverse", "самый длинный простой трюк и его инверсия"}},
    {0}};

/* Where the lines of a listing go. */
struct outlet {
    struct report *report;
    const struct pattern_request *request;
    enum line_style style;
    struct text line;
    number_array runs; /* for a shard */
};

static enum line_style choose_style(const struct report *report, const struct pattern_request *request)
{
    if (report_format(report) == FORMAT_JSON && !request->inverse) {
        return LINES_JSON;
    }
    return report_format(report) == FORMAT_TEXT && !report_wants(report, REPORT_DATA) ? LINES_TEXT
                                                                                      : LINES_FIELDS;
}

static void give_fields(struct outlet *outlet, jocus_bytes line)
{
    enum { WAY_IN, PATTERN, WAY_OUT, REMARK, FIELDS };
    const char *fields[FIELDS] = {"", "", "", ""};
    text_cut(&outlet->line, 0);
    text_add_bytes(&outlet->line, line.data, line.size);
    char *rest = outlet->line.size == line.size ? outlet->line.bytes : NULL;
    for (size_t i = 0; rest && *rest && i < FIELDS; i++) {
        fields[i] = rest;
        rest += strcspn(rest, "\t\n");
        *rest++ = '\0';
        table_cell(outlet->report, fields[i]);
    }
    table_end_row(outlet->report);
    if (!outlet->request->inverse) {
        data_string(outlet->report, NULL, fields[PATTERN]);
        return;
    }
    data_object(outlet->report, NULL);
    data_string(outlet->report, "pattern", fields[PATTERN]);
    if (*fields[REMARK]) {
        data_string(outlet->report, "inverse", fields[REMARK]);
    }
    data_end(outlet->report);
}

static void note_run(struct outlet *outlet, const struct batch *batch)
{
    struct job *job = report_job(outlet->report);
    number_array *runs = &outlet->runs;
    if (runs->count > 0 && runs->items[runs->count - 2] == (int64_t)batch->unit) {
        runs->items[runs->count - 1] += (int64_t)batch->count;
    } else if (array_reserve(job, runs, 2)) {
        runs->items[runs->count++] = (int64_t)batch->unit;
        runs->items[runs->count++] = (int64_t)batch->count;
    }
}

static bool give_batch(void *context, const struct batch *batch)
{
    struct outlet *outlet = context;
    if (outlet->style == LINES_TEXT) {
        report_lines(outlet->report, batch->lines.data, batch->lines.size);
    } else if (outlet->style == LINES_JSON) {
        data_lines(outlet->report, batch->lines.data, batch->lines.size);
    }
    for (struct batch rest = *batch; outlet->style == LINES_FIELDS && rest.count > 0;) {
        give_fields(outlet, batch_split(&rest, 1).lines);
    }
    if (outlet->request->shard.count > 0) {
        note_run(outlet, batch);
    }
    /* Long primes may come minutes apart, and each is news. */
    if (request_is_prime(outlet->request) && batch->count < 4 &&
        job_seconds(report_job(outlet->report)) > 1) {
        report_flush(outlet->report);
    }
    return job_ok(report_job(outlet->report));
}

static void begin_lines(const struct outlet *outlet)
{
    struct report *report = outlet->report;
    data_array(report, "patterns");
    if (outlet->style != LINES_FIELDS) {
        return;
    }
    table_begin(report, NULL, TABLE_PLAIN);
    table_say(report, SAY("in", "вход"));
    table_say(report, SAY("pattern", "трюк"));
    table_say(report, SAY("out", "выход"));
    if (request_has_remarks(outlet->request)) {
        table_say(report, outlet->request->inverse ? SAY("inverse", "инверсия") : SAY("for two", "на двоих"));
    }
    table_end_row(report);
}

/* Tells of a very long listing before it starts. The program gives a width only on a terminal. */
static bool warn_if_daunting(const struct call *call, const struct pattern_request *request,
                             const struct message *advice)
{
    double lines = 0;
    if (call_has(call, "width") && !patterns_estimate(call->job, request, &lines)) {
        return false;
    }
    int digits = 0;
    for (; lines >= 10 && digits < DBL_MAX_10_EXP; digits++) {
        lines /= 10;
    }
    if (digits >= DAUNTING_DIGITS) {
        report_warning(call->report, SAY("There are some 10^{0} patterns or more to go through. {1}",
                                         "Предстоит перебрать порядка 10^{0} трюков или больше. {1}",
                                         NUMBER(digits), NESTED(advice)));
    }
    return true;
}

static bool sample(const struct call *call, const struct pattern_request *request, struct listing *listing)
{
    int64_t seed = 1;
    bool is_uniform = true;
    if (!call_number(call, "seed", 0, INT64_MAX, &seed) ||
        !patterns_sample(call->job, request, (uint64_t)seed, listing, &is_uniform)) {
        return false;
    }
    if (!is_uniform) {
        report_warning(
            call->report,
            SAY("This set can be neither counted nor listed quickly, so its patterns were not all equally likely.",
                "Это множество нельзя быстро ни сосчитать, ни перебрать, поэтому шансы трюков были не равны."));
    }
    return true;
}

/* A shard that finds no primes takes no part in the contest for the longest. */
static void report_longest(const struct call *call, const struct pattern_request *request,
                           const struct listing *listing)
{
    if (request->longest && (listing->count > 0 || request->shard.count > 0)) {
        data_number(call->report, "period", (int64_t)listing->last_steps * request_pace(request));
    }
}

static bool list(const struct call *call, const struct pattern_request *request, const char *why_empty)
{
    const struct message *advice =
        SAY("Ctrl-C stops; --count, --limit and --random give less.",
            "Ctrl-C останавливает вывод; короче будет с --count, --limit или --random.");
    int64_t limit = 0;
    if (!call_number(call, "limit", 1, INT64_MAX, &limit) ||
        !call_number(call, "random", 1, SAMPLE_MOST, &limit) ||
        (!why_empty && limit == 0 && !warn_if_daunting(call, request, advice))) {
        return false;
    }
    struct outlet outlet = {call->report, request, choose_style(call->report, request), text_new(call->job)};
    struct listing listing = {outlet.style, {give_batch, &outlet}, (uint64_t)limit};
    begin_lines(&outlet);
    bool ok = why_empty || (call_has(call, "random") ? sample(call, request, &listing)
                                                     : patterns_list(call->job, request, &listing));
    data_end(call->report);
    if (outlet.style == LINES_FIELDS) {
        table_end(call->report);
    }
    if (!ok) {
        return false;
    }
    data_number(call->report, "count", (int64_t)listing.count);
    report_longest(call, request, &listing);
    if (listing.count == 0 && !why_empty && request->shard.count == 0) {
        report_warning(
            call->report,
            request->kind == PATTERNS_BASIC
                ? SAY("There are no such patterns, unless among those that return to their starting state on the way: try --all.",
                      "Таких трюков нет — разве что среди тех, которые по пути возвращаются в начальное состояние: попробуйте --all.")
                : SAY("There are no such patterns.", "Таких трюков нет."));
    }
    shard_report(call, request->shard,
                 &(struct shard_form){request->question, (const char *[]){"count", NULL}, "patterns",
                                      request->longest ? "period" : NULL, &outlet.runs});
    return true;
}

static bool report_by_period(const struct call *call, const struct pattern_request *request,
                             const struct tally *tally)
{
    struct report *report = call->report;
    data_object(report, "by_period");
    counts_begin_periods(report);
    for (size_t steps = 1; steps < tally->size && job_poll(call->job); steps++) {
        char period[NUMBER_ROOM];
        char *digits = mp_iszero(&tally->counts[steps]) ? NULL : big_spell(call->job, &tally->counts[steps]);
        if (digits) {
            number_spell(period, (int64_t)(steps * request_pace(request)));
            data_digits(report, period, digits);
            table_number(report, (int64_t)(steps * request_pace(request)));
            table_cell(report, digits);
            table_end_row(report);
            job_free(call->job, digits);
        }
    }
    table_end(report);
    data_end(report);
    return job_ok(call->job);
}

static bool report_count(const struct call *call, const struct pattern_request *request, struct tally *tally,
                         int64_t longest)
{
    struct report *report = call->report;
    bool by_period = call_has(call, "by-period");
    bool ok = tally_grow(call->job, tally, 1) && (!by_period || report_by_period(call, request, tally));
    for (size_t steps = 1; ok && steps < tally->size; steps++) {
        ok = big_ok(call->job, mp_add(tally->counts, &tally->counts[steps], tally->counts));
    }
    const char *digits = ok ? big_spell(call->job, tally->counts) : NULL;
    if (!digits) {
        return false;
    }
    data_digits(report, "count", digits);
    counts_tell_total(report, digits, by_period, longest);
    return job_ok(call->job);
}

static bool count(const struct call *call, const struct pattern_request *request, const char *why_empty)
{
    const struct message *advice = SAY(
        "They are counted one by one, because of a filter or because passing is counted without --permutations.",
        "Их приходится считать по одному: из-за фильтра или потому, что пассинг считается без --permutations.");
    if (!why_empty && request_needs_judge(request) && !warn_if_daunting(call, request, advice)) {
        return false;
    }
    struct tally tally = {0};
    struct listing longest = {.style = LINES_NONE};
    bool ok = why_empty ||
              (request->longest ? patterns_list(call->job, request, &longest) &&
                                      tally_add_number(call->job, &tally, longest.last_steps, longest.count)
                                : patterns_count(call->job, request, call_has(call, "by-period"), &tally));
    size_t longest_period = longest.count > 0 ? longest.last_steps * request_pace(request) : 0;
    ok = ok && report_count(call, request, &tally, (int64_t)longest_period);
    tally_end(call->job, &tally);
    if (!ok) {
        return false;
    }
    report_longest(call, request, &longest);
    shard_report(call, request->shard,
                 &(struct shard_form){request->question, (const char *[]){"count", "by_period", NULL}, NULL,
                                      request->longest ? "period" : NULL});
    return true;
}

static bool check_outputs(const struct call *call)
{
    static const char *const CLASHES[][2] = {
        {"limit", "random"},    {"count", "limit"},      {"count", "random"},
        {"count", "inverse"},   {"shard", "limit"},      {"shard", "random"},
        {"by-period", "limit"}, {"by-period", "random"}, {"by-period", "inverse"},
    };
    for (size_t i = 0; i < COUNT_OF(CLASHES); i++) {
        if (!call_exclusive(call, CLASHES[i][0], CLASHES[i][1])) {
            return false;
        }
    }
    return true;
}

/* Scripts may pass these always, so they are not refused. */
static void warn_of_idle_options(const struct call *call)
{
    static const struct {
        const char *name, *needs;
    } options[] = {{"seed", "random"},
                   {"squeezes", "multiplex"},
                   {"no-clusters", "multiplex"},
                   {"permutations", "jugglers"}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (call_has(call, options[i].name) && !call_has(call, options[i].needs)) {
            report_warning(call->report, SAY("--{0} does nothing without --{1}.",
                                             "Без --{1} параметр --{0} ни на что не влияет.",
                                             STRING(options[i].name), STRING(options[i].needs)));
        }
    }
}

static bool run_patterns(struct call *call)
{
    struct pattern_request request;
    if (!check_outputs(call) || !call_pattern_request(call, &request)) {
        return false;
    }
    const char *why_empty = request_why_empty(call->job, &request);
    if (why_empty) {
        report_warning(call->report, VERBATIM(why_empty));
    }
    warn_of_idle_options(call);
    bool counts = call_has(call, "count") || call_has(call, "by-period");
    if (counts && request.shard.count > 1 && report_format(call->report) != FORMAT_JSON) {
        report_warning(
            call->report,
            SAY("This is one term of a sum. Save each with --json, and join them with `jocus merge`.",
                "Это одно слагаемое. Сохраните каждое с --json и сложите командой `jocus merge`."));
    }
    return (counts ? count : list)(call, &request, why_empty);
}

const struct command PATTERNS_COMMAND = {
    .name = "patterns",
    .summary = {"List or count juggling patterns", "Найти или сосчитать трюки жонглирования"},
    .parameters = {PATTERN_SET_PARAMETERS, PATTERN_FILTER_PARAMETERS, PARAMETERS, SHARD_PARAMETERS},
    .examples = EXAMPLES,
    .run = run_patterns,
};
