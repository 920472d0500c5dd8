/* Members whose values are passed on as they are: those that are the same in all parts, and arrays. */
#include "commands/merge/members.h"
#include "heaps/grundy/survey/survey.h"

#include <stdlib.h>
#include <string.h>

/* Consecutive items of one part's array. */
struct item_run {
    json_int_t unit;
    const json_t *array;
    size_t first, count;
};

typedef ARRAY(struct item_run) item_run_array;

static int add_json(const char *bytes, size_t size, void *text)
{
    text_add_bytes(text, bytes, size);
    return 0;
}

static void add_value(struct text *text, const json_t *value)
{
    json_dump_callback(value, add_json, text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static void give_data(struct report *report, const char *key, const json_t *value, struct text *scratch)
{
    if (report_wants(report, REPORT_DATA)) {
        text_cut(scratch, 0);
        add_value(scratch, value);
        data_raw(report, key, text_string(scratch), scratch->size);
    }
}

/* For people. `value` may be NULL. A part is a user's file, and must not steer a terminal. */
static const char *spell(const json_t *value, struct text *text)
{
    text_cut(text, 0);
    if (json_is_string(value)) {
        text_add(text, json_string_value(value));
    } else if (value) {
        add_value(text, value);
    }
    for (size_t i = 0; i < text->size; i++) {
        text->bytes[i] = (char)((unsigned char)text->bytes[i] < ' ' ? ' ' : text->bytes[i]);
    }
    return text_string(text);
}

bool merge_add_keys(struct job *job, struct interner *keys, json_t *object)
{
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);
        uint32_t number = 0;
        if (!interner_add(job, keys, key, strlen(key) + 1, &number)) {
            return false;
        }
    }
    return true;
}

bool merge_same(const struct merger *merger, const char *key)
{
    const json_t *value = json_object_get(merger->parts->answer, key);
    for (size_t i = 1; i < merger->count; i++) {
        if (!json_equal(value, json_object_get(merger->parts[i].answer, key))) {
            return job_fail(merger->job, JOCUS_BAD_INPUT,
                            SAY("{0} and {1} disagree on “{2}”.", "В {0} и {1} различается поле «{2}».",
                                STRING(merger->parts->file), STRING(merger->parts[i].file), STRING(key)));
        }
    }
    struct text scratch = text_new(merger->job);
    give_data(merger->report, key, value, &scratch);
    return true;
}

static bool add_runs(const struct merger *merger, const struct part *part, const char *key,
                     item_run_array *runs)
{
    const json_t *array = json_object_get(part->answer, key);
    const json_t *told = json_object_get(part->form, "runs");
    json_int_t shards = json_integer_value(json_object_get(part->form, "of"));
    json_int_t index = json_integer_value(json_object_get(part->form, "index"));
    size_t count = told ? json_array_size(told) / 2 : json_array_size(array);
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        json_int_t unit =
            told ? json_integer_value(json_array_get(told, 2 * i)) : (json_int_t)i * shards + index;
        json_int_t items = told ? json_integer_value(json_array_get(told, 2 * i + 1)) : 1;
        if (items < 1 || (uint64_t)items > json_array_size(array) - first) {
            return part_is_damaged(merger->job, part, key);
        }
        if (!array_push(merger->job, runs, (struct item_run){unit, array, first, (size_t)items})) {
            return false;
        }
        first += (size_t)items;
    }
    return (json_is_array(array) && first == json_array_size(array)) ||
           part_is_damaged(merger->job, part, key);
}

static int compare_runs(const void *left, const void *right)
{
    json_int_t one = ((const struct item_run *)left)->unit;
    json_int_t other = ((const struct item_run *)right)->unit;
    return (one > other) - (one < other);
}

static const json_t *run_item(const struct item_run *run, size_t place)
{
    return json_array_get(run->array, run->first + place);
}

static void join_games(const struct merger *merger, const item_run_array *runs)
{
    static const char *const KEYS[FIELDS] = {
        [PERIOD] = "period",         [PREPERIOD] = "preperiod", [GREATEST] = "greatest",  [MASK] = "mask",
        [BY_PARITY] = "mask_parity", [RARE] = "rare",           [LAST_RARE] = "last_rare"};
    struct text code = text_new(merger->job);
    struct text mask = text_new(merger->job);
    int64_t solved = 0;
    size_t count = 0;
    survey_begin_rows(merger->report);
    for (size_t i = 0; i < runs->count && job_poll(merger->job); i++) {
        for (size_t place = 0; place < runs->items[i].count; place++, count++) {
            const json_t *game = run_item(&runs->items[i], place);
            int64_t row[FIELDS];
            for (size_t field = 0; field < FIELDS; field++) {
                const json_t *value = json_object_get(game, KEYS[field]);
                row[field] = json_is_true(value) ? 1 : json_integer_value(value);
            }
            survey_write_row(merger->report, spell(json_object_get(game, "code"), &code), row, &mask);
            solved += row[PERIOD] > 0;
        }
    }
    survey_end_rows(merger->report, json_integer_value(json_object_get(merger->parts->answer, "to")), solved,
                    count);
}

/* An item is a pattern, or an object of a pattern and its inverse. */
static void tell_pattern(struct report *report, const json_t *item, bool in_table, struct text *scratch)
{
    bool has_inverse = json_is_object(item);
    spell(has_inverse ? json_object_get(item, "pattern") : item, scratch);
    if (!in_table) {
        text_add_char(scratch, '\n');
        report_lines(report, text_string(scratch), scratch->size);
        return;
    }
    table_cell(report, text_string(scratch));
    if (has_inverse) {
        table_cell(report, spell(json_object_get(item, "inverse"), scratch));
    }
    table_end_row(report);
}

static void join_patterns(const struct merger *merger, const char *key, const item_run_array *runs)
{
    struct report *report = merger->report;
    struct text scratch = text_new(merger->job);
    bool has_inverses = runs->count > 0 && json_is_object(run_item(runs->items, 0));
    bool in_table = has_inverses || !report_wants(report, REPORT_PROSE);
    if (in_table) {
        table_begin(report, NULL, TABLE_PLAIN);
        table_say(report, SAY("pattern", "трюк"));
        if (has_inverses) {
            table_say(report, SAY("inverse", "инверсия"));
        }
        table_end_row(report);
    }
    data_array(report, key);
    for (size_t i = 0; i < runs->count && job_poll(merger->job); i++) {
        for (size_t place = 0; place < runs->items[i].count; place++) {
            give_data(report, NULL, run_item(&runs->items[i], place), &scratch);
            tell_pattern(report, run_item(&runs->items[i], place), in_table, &scratch);
        }
    }
    data_end(report);
    table_end(report);
}

bool merge_join(const struct merger *merger, const char *key)
{
    item_run_array runs = {0};
    for (size_t i = 0; i < merger->count; i++) {
        if (!add_runs(merger, &merger->parts[i], key, &runs)) {
            return false;
        }
    }
    if (runs.count > 0) {
        qsort(runs.items, runs.count, sizeof *runs.items, compare_runs);
    }
    if (strcmp(key, "games") == 0) {
        join_games(merger, &runs);
    } else {
        join_patterns(merger, key, &runs);
    }
    return job_ok(merger->job);
}
