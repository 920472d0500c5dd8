/* jocus merge: joins the JSON of all the shards of one question, as their forms say (see sharding.h). */
#include "commands/merge_parts.h"
#include "core/interner.h"
#include "juggle/search/count/tally.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 100000 };

static const struct parameter PARAMETERS[] = {
    {"file",
     "FILE",
     POSITIONAL | REQUIRED | REPEATED | NAMES_FILE,
     {"the JSON of the parts, in any order; a file may hold several",
      "JSON частей в любом порядке; в файле их может быть несколько"}},
    {0}};

static const struct example EXAMPLES[] = {
    {"examples/shards/part-1.json examples/shards/part-2.json",
     {"join the two parts of a count", "объединить две части подсчёта"}},
    {0}};

struct merger {
    struct job *job;
    struct report *report;
    const struct part *parts; /* those that count */
    size_t count;
};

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

/* Gives a value to the data, and on a line of the document after `label`. */
static void give_value(const struct merger *merger, const char *key, const json_t *value, struct text *line)
{
    size_t label = line->size;
    json_dump_callback(value, add_json, line, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    data_raw(merger->report, key, text_string(line) + label, line->size - label);
    if (json_is_string(value)) {
        text_cut(line, label);
        text_add(line, json_string_value(value));
    }
    /* A part is a user's file, and must not steer a terminal. */
    for (size_t i = 0; i < line->size; i++) {
        line->bytes[i] = (char)((unsigned char)line->bytes[i] < ' ' ? ' ' : line->bytes[i]);
    }
    text_add_char(line, '\n');
    report_lines(merger->report, text_string(line), line->size);
    text_cut(line, 0);
}

static bool merge_same(const struct merger *merger, const char *key)
{
    const json_t *value = json_object_get(merger->parts->answer, key);
    for (size_t i = 1; i < merger->count; i++) {
        if (!json_equal(value, json_object_get(merger->parts[i].answer, key))) {
            return job_fail(merger->job, JOCUS_BAD_INPUT,
                            SAY("{0} and {1} disagree on “{2}”.", "В {0} и {1} различается поле «{2}».",
                                STRING(merger->parts->file), STRING(merger->parts[i].file), STRING(key)));
        }
    }
    struct text line = text_new(merger->job);
    text_format(&line, "%s: ", key);
    give_value(merger, key, value, &line);
    return true;
}

/* Sums. */

static bool read_number(struct job *job, const json_t *value, mp_int *number)
{
    const char *digits = json_string_value(value);
    if (!digits) {
        mp_set_i64(number, json_integer_value(value));
        return !value || json_is_integer(value);
    }
    const char *body = digits + (*digits == '-');
    size_t size = strspn(body, "0123456789");
    return size > 0 && size <= MOST_DIGITS && body[size] == '\0' &&
           big_ok(job, mp_read_radix(number, digits, 10));
}

/* Adds up a member, or with `inner`, that member of it. */
static bool give_sum(const struct merger *merger, const char *key, const char *inner)
{
    struct job *job = merger->job;
    struct tally numbers = {0}; /* the sum, and a term */
    bool ok = tally_grow(job, &numbers, 2);
    for (size_t i = 0; ok && i < merger->count; i++) {
        const json_t *value = json_object_get(merger->parts[i].answer, key);
        bool is_there = inner ? json_is_object(value) : value != NULL;
        ok = is_there && read_number(job, inner ? json_object_get(value, inner) : value, &numbers.counts[1])
                 ? big_ok(job, mp_add(numbers.counts, &numbers.counts[1], numbers.counts))
                 : part_is_damaged(job, &merger->parts[i], key);
    }
    const char *digits = ok ? big_spell(job, numbers.counts) : NULL;
    if (digits) {
        data_digits(merger->report, inner ? inner : key, digits);
        report_item(merger->report, 0,
                    inner ? SAY("{0}, {1}: {2}", "{0}, {1}: {2}", STRING(key), STRING(inner), STRING(digits))
                          : SAY("{0}: {1}", "{0}: {1}", STRING(key), STRING(digits)));
    }
    tally_end(job, &numbers);
    return digits && job_poll(job);
}

/* Collects the names in `object` that are new. */
static bool add_keys(struct job *job, struct interner *keys, json_t *object)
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

/* Numbers go in their order. */
static int compare_keys(const void *left, const void *right)
{
    const char *one = *(const char *const *)left;
    const char *other = *(const char *const *)right;
    return strlen(one) != strlen(other) ? (strlen(one) < strlen(other) ? -1 : 1) : strcmp(one, other);
}

static bool merge_sum(const struct merger *merger, const char *key)
{
    if (!json_is_object(json_object_get(merger->parts->answer, key))) {
        return give_sum(merger, key, NULL);
    }
    struct interner keys = {0};
    for (size_t i = 0; i < merger->count; i++) {
        add_keys(merger->job, &keys, json_object_get(merger->parts[i].answer, key));
    }
    const char **sorted = job_alloc(merger->job, keys.count, sizeof *sorted);
    if (!job_ok(merger->job)) {
        return false;
    }
    for (uint32_t i = 0; i < keys.count; i++) {
        sorted[i] = interner_key(&keys, i, NULL);
    }
    qsort(sorted, keys.count, sizeof *sorted, compare_keys);
    data_object(merger->report, key);
    for (uint32_t i = 0; i < keys.count && give_sum(merger, key, sorted[i]);) {
        i++;
    }
    data_end(merger->report);
    return job_ok(merger->job);
}

/* Arrays. */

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

static bool merge_join(const struct merger *merger, const char *key)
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
    struct text line = text_new(merger->job);
    data_array(merger->report, key);
    for (size_t i = 0; i < runs.count && job_poll(merger->job); i++) {
        for (size_t item = 0; item < runs.items[i].count; item++) {
            give_value(merger, NULL, json_array_get(runs.items[i].array, runs.items[i].first + item), &line);
        }
    }
    data_end(merger->report);
    return job_ok(merger->job);
}

/* The whole. */

static bool names(const json_t *name, const char *key)
{
    return json_is_string(name) && strcmp(json_string_value(name), key) == 0;
}

static bool merge_member(const struct merger *merger, const char *key)
{
    const json_t *form = merger->parts->form;
    if (strcmp(key, "shard") == 0 || strcmp(key, "warnings") == 0) {
        return true;
    }
    for (size_t i = 0; i < json_array_size(json_object_get(form, "sum")); i++) {
        if (names(json_array_get(json_object_get(form, "sum"), i), key)) {
            return merge_sum(merger, key);
        }
    }
    return names(json_object_get(form, "join"), key) ? merge_join(merger, key) : merge_same(merger, key);
}

static bool repeat_warnings(const struct merger *merger)
{
    struct interner told = {0};
    for (size_t i = 0; i < merger->count; i++) {
        const json_t *warnings = json_object_get(merger->parts[i].answer, "warnings");
        for (size_t place = 0; place < json_array_size(warnings); place++) {
            const char *words = json_string_value(json_array_get(warnings, place));
            uint32_t known = told.count;
            uint32_t number = 0;
            if (words && interner_add(merger->job, &told, words, strlen(words), &number) && number == known) {
                report_warning(merger->report, VERBATIM(words));
            }
        }
    }
    return job_ok(merger->job);
}

/* Moves the parts that count to the front. */
static bool keep_greatest(struct merger *merger, struct part *parts)
{
    const char *key = json_string_value(json_object_get(parts->form, "greatest"));
    size_t kept = 0;
    for (size_t i = 0; key && i < merger->count; i++) {
        const json_t *value = json_object_get(parts[i].answer, key);
        json_int_t greatest = json_integer_value(json_object_get(parts->answer, key));
        if (!json_is_integer(value)) {
            return part_is_damaged(merger->job, &parts[i], key);
        }
        kept = json_integer_value(value) > greatest ? 0 : kept;
        if (json_integer_value(value) >= greatest) {
            struct part other = parts[kept];
            parts[kept++] = parts[i];
            parts[i] = i + 1 == kept ? parts[i] : other;
        }
    }
    merger->count = key ? kept : merger->count;
    return true;
}

static bool merge_parts(const struct call *call, part_array *parts)
{
    struct merger merger = {call->job, call->report, parts->items, parts->count};
    struct interner keys = {0};
    bool ok = keep_greatest(&merger, parts->items);
    for (size_t i = 0; ok && i < merger.count; i++) {
        ok = add_keys(call->job, &keys, parts->items[i].answer);
    }
    for (uint32_t i = 0; ok && i < keys.count; i++) {
        ok = merge_member(&merger, interner_key(&keys, i, NULL));
    }
    return ok && repeat_warnings(&merger);
}

static bool run_merge(struct call *call)
{
    part_array parts = {0};
    bool ok = call_parts(call, &parts) && merge_parts(call, &parts);
    parts_end(&parts);
    return ok;
}

const struct command MERGE_COMMAND = {
    .name = "merge",
    .summary = {"Join the parts of a run with --shard", "Объединить части, полученные с --shard"},
    .parameters = {PARAMETERS},
    .examples = EXAMPLES,
    .run = run_merge,
};
