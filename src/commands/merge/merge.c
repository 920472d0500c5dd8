/* jocus merge: joins the JSON of all the shards of one question, as their forms say (see sharding.h). */
#include "commands/merge/members.h"

#include <string.h>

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
        ok = merge_add_keys(call->job, &keys, parts->items[i].answer);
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
