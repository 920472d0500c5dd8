#include "commands/merge/parts.h"

#include "core/shard.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILE_BYTES = 1 << 30, MOST_NAMED = 20 };

static json_int_t form_number(const struct part *part, const char *key)
{
    return json_integer_value(json_object_get(part->form, key));
}

bool part_is_damaged(struct job *job, const struct part *part, const char *key)
{
    return job_fail(job, JOCUS_BAD_INPUT,
                    SAY("{0} is damaged: “{1}” is not as a shard writes it.",
                        "Файл {0} повреждён: поле «{1}» записано не так, как его записывает часть.",
                        STRING(part->file), STRING(key)));
}

static bool check_part(struct job *job, const struct part *part)
{
    const char *error = json_string_value(json_object_get(part->answer, "error"));
    if (error) {
        return job_fail(job, JOCUS_BAD_INPUT,
                        SAY("The run that wrote {0} did not finish: {1}",
                            "Запуск, записавший {0}, не завершился: {1}", STRING(part->file), STRING(error)));
    }
    if (!part->form) {
        return job_fail(job, JOCUS_BAD_INPUT,
                        SAY("{0} is not a part. Make parts with --shard I/N --json.",
                            "{0} — не часть. Части получаются с параметрами --shard I/N --json.",
                            STRING(part->file)));
    }
    json_int_t index = form_number(part, "index");
    bool is_sound = index >= 1 && index <= form_number(part, "of") &&
                    form_number(part, "of") <= MOST_SHARDS &&
                    json_is_string(json_object_get(part->form, "question"));
    return is_sound || part_is_damaged(job, part, "shard");
}

/* A file may hold several parts, one after another, as the output of GNU parallel does. */
static bool read_file(const struct call *call, const char *path, part_array *parts)
{
    struct source source;
    if (!call_read(call, path, MOST_FILE_BYTES, &source)) {
        return false;
    }
    size_t at = 0;
    do {
        json_error_t error;
        if (!array_reserve(call->job, parts, 1)) {
            return false;
        }
        json_t *answer = json_loadb(source.bytes + at, source.size - at,
                                    JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
        at += (size_t)error.position;
        if (!answer) {
            return job_fail_at(
                call->job, JOCUS_BAD_INPUT, &source, (struct span){at, at},
                SAY("This is not whole JSON. Was the part made with --json, and did it finish?",
                    "Это не полный JSON. Часть записана с параметром --json и до конца?"));
        }
        struct part *part = &parts->items[parts->count++];
        *part = (struct part){source.name, answer, json_object_get(answer, "shard")};
        if (!check_part(call->job, part)) {
            return false;
        }
        at += strspn(source.bytes + at, " \t\r\n");
    } while (at < source.size && job_poll(call->job));
    return job_ok(call->job);
}

static bool check_match(struct job *job, const struct part *first, const struct part *part)
{
    static const char *const SHARED[] = {"question", "of", "version", "division", "sum", "join", "greatest"};
    for (size_t i = 0; i < COUNT_OF(SHARED); i++) {
        json_t *ours = json_object_get(first->form, SHARED[i]);
        json_t *theirs = json_object_get(part->form, SHARED[i]);
        if (ours == theirs || json_equal(ours, theirs)) {
            continue;
        }
        const struct message *difference =
            strcmp(SHARED[i], "division") == 0
                ? SAY("the work was divided in different ways", "работа разделена по-разному")
            : json_is_string(ours) && json_is_string(theirs)
                ? SAY("“{0}” and “{1}”", "«{0}» и «{1}»", STRING(json_string_value(ours)),
                      STRING(json_string_value(theirs)))
            : form_number(first, "of") != form_number(part, "of")
                ? SAY("{0} and {1} shards", "частей {0} и {1}", NUMBER(form_number(first, "of")),
                      NUMBER(form_number(part, "of")))
                : SAY("different forms", "разная форма");
        return job_fail(job, JOCUS_BAD_INPUT,
                        SAY("{0} and {1} are not parts of one run: {2}.",
                            "{0} и {1} — части разных запусков: {2}.", STRING(first->file),
                            STRING(part->file), NESTED(difference)));
    }
    return true;
}

static int compare_parts(const void *left, const void *right)
{
    return (int)(form_number(left, "index") - form_number(right, "index"));
}

static bool check_whole(struct job *job, const part_array *parts)
{
    for (size_t i = 1; i < parts->count; i++) {
        const struct part *part = &parts->items[i];
        if (compare_parts(part - 1, part) == 0) {
            return job_fail(job, JOCUS_BAD_INPUT,
                            SAY("Shard {0} is given twice: in {1} and in {2}.",
                                "Часть {0} дана дважды: в {1} и в {2}.", NUMBER(form_number(part, "index")),
                                STRING(part[-1].file), STRING(part->file)));
        }
    }
    json_int_t shards = form_number(parts->items, "of");
    struct text names = text_new(job);
    size_t missing = 0;
    for (size_t index = 1; index <= (size_t)shards; index++) {
        size_t place = index - 1 - missing;
        if (place < parts->count && (size_t)form_number(&parts->items[place], "index") == index) {
            continue;
        }
        if (++missing <= MOST_NAMED) {
            text_format(&names, "%s%zu", missing > 1 ? ", " : "", index);
        }
    }
    return missing == 0 || job_fail(job, JOCUS_BAD_INPUT,
                                    SAY("{0} of the {1} shards {0|is|are} missing: {2}{3}",
                                        "Не хватает {0} {0|части|частей|частей} из {1}: № {2}{3}",
                                        NUMBER(missing), NUMBER(shards), STRING(text_string(&names)),
                                        STRING(missing > MOST_NAMED ? "…" : ".")));
}

bool call_parts(const struct call *call, part_array *parts)
{
    size_t count = 0;
    const char **paths = call_all(call, "file", &count);
    bool ok = paths != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_file(call, paths[i], parts);
    }
    for (size_t i = 1; ok && i < parts->count; i++) {
        ok = check_match(call->job, parts->items, &parts->items[i]);
    }
    if (!ok || parts->count == 0) {
        return false;
    }
    qsort(parts->items, parts->count, sizeof *parts->items, compare_parts);
    return check_whole(call->job, parts);
}

void parts_end(part_array *parts)
{
    while (parts->count > 0) {
        json_decref(parts->items[--parts->count].answer);
    }
}
