/* Members whose values are passed on as they are: those that are the same in all parts, and arrays. */
#include "commands/merge/members.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 64 };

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

/* For people, after `label`. `value` may be NULL. A part is a user's file, and must not steer a terminal. */
static const char *spell(const char *label, const json_t *value, struct text *text)
{
    text_cut(text, 0);
    text_add(text, label);
    text_add(text, *label ? ": " : "");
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

static void give_line(struct report *report, const char *label, const json_t *value, struct text *scratch)
{
    if (report_wants(report, REPORT_PROSE)) {
        spell(label, value, scratch);
        text_add_char(scratch, '\n');
        report_lines(report, text_string(scratch), scratch->size);
    }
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
    give_line(merger->report, key, value, &scratch);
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

/* Objects make a table, with a column for each name. Other items are lines, or else its one column. */
static bool begin_table(const struct merger *merger, const char *key, struct interner *columns)
{
    for (size_t i = 0; report_wants(merger->report, REPORT_TABLES) && i < merger->count; i++) {
        const json_t *array = json_object_get(merger->parts[i].answer, key);
        for (size_t item = 0; item < json_array_size(array) && columns->count <= MOST_COLUMNS; item++) {
            merge_add_keys(merger->job, columns, json_array_get(array, item));
        }
    }
    if (columns->count > MOST_COLUMNS) {
        interner_free(merger->job, columns);
    }
    if (columns->count == 0 && report_wants(merger->report, REPORT_PROSE)) {
        return false;
    }
    table_begin(merger->report, NULL, TABLE_PLAIN);
    for (uint32_t i = 0; i == 0 || i < columns->count; i++) {
        table_cell(merger->report, columns->count > 0 ? interner_key(columns, i, NULL) : key);
    }
    table_end_row(merger->report);
    return true;
}

static void give_row(struct report *report, const struct interner *columns, const json_t *item,
                     struct text *scratch)
{
    for (uint32_t i = 0; report_wants(report, REPORT_TABLES) && (i == 0 || i < columns->count); i++) {
        const json_t *value =
            columns->count > 0 ? json_object_get(item, interner_key(columns, i, NULL)) : item;
        if (json_is_integer(value)) {
            table_number(report, json_integer_value(value));
        } else {
            table_cell(report, spell("", value, scratch));
        }
    }
    table_end_row(report);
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
    struct text scratch = text_new(merger->job);
    struct interner columns = {0};
    bool is_table = begin_table(merger, key, &columns);
    data_array(merger->report, key);
    for (size_t i = 0; i < runs.count && job_poll(merger->job); i++) {
        for (size_t place = 0; place < runs.items[i].count; place++) {
            const json_t *item = json_array_get(runs.items[i].array, runs.items[i].first + place);
            give_data(merger->report, NULL, item, &scratch);
            if (is_table) {
                give_row(merger->report, &columns, item, &scratch);
            } else {
                give_line(merger->report, "", item, &scratch);
            }
        }
    }
    data_end(merger->report);
    if (is_table) {
        table_end(merger->report);
    }
    return job_ok(merger->job);
}
