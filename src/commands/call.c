/* A command's view of its arguments. */
#include "commands/command.h"
#include "core/number.h"
#include "core/unicode.h"

#include <string.h>

enum { QUOTED_PATH_BYTES = 300 }; /* so that the cause still fits in the error */

static const jocus_argument *find(const struct call *call, const char *name)
{
    for (size_t i = 0; i < call->count; i++) {
        if (strcmp(call->arguments[i].name, name) == 0) {
            return &call->arguments[i];
        }
    }
    return NULL;
}

bool call_has(const struct call *call, const char *name)
{
    return find(call, name) != NULL;
}

const char *call_text(const struct call *call, const char *name)
{
    const jocus_argument *argument = find(call, name);
    return argument ? argument->value : NULL;
}

const char **call_all(const struct call *call, const char *name, size_t *count)
{
    const char **values = job_alloc(call->job, call->count + 1, sizeof *values);
    *count = 0;
    for (size_t i = 0; values && i < call->count; i++) {
        if (strcmp(call->arguments[i].name, name) == 0) {
            values[(*count)++] = call->arguments[i].value;
        }
    }
    return values;
}

static const char *joined_values(const struct call *call, const char *name)
{
    struct text words = text_new(call->job);
    for (size_t i = 0; i < call->count; i++) {
        if (strcmp(call->arguments[i].name, name) == 0) {
            text_add(&words, words.size > 0 ? " " : "");
            text_add(&words, call->arguments[i].value);
        }
    }
    return text_string(&words);
}

struct source call_source(const struct call *call, const char *name)
{
    const char *value = call_text(call, name);
    if (value && command_parameter_named(call->command, name)->traits & REPEATED) {
        value = joined_values(call, name);
    }
    return (struct source){name, value ? value : "", value ? strlen(value) : 0};
}

int choice_index(const char *choices, const char *value)
{
    for (int index = 0;; index++) {
        size_t size = strcspn(choices, "|");
        if (size == strlen(value) && strncmp(choices, value, size) == 0) {
            return index;
        }
        if (!choices[size]) {
            return -1;
        }
        choices += size + 1;
    }
}

int call_choice(const struct call *call, const char *name)
{
    const char *value = call_text(call, name);
    return value ? choice_index(command_parameter_named(call->command, name)->value, value) : 0;
}

bool call_number(const struct call *call, const char *name, int64_t least, int64_t most, int64_t *number)
{
    if (!call_has(call, name)) {
        return true;
    }
    struct source source = call_source(call, name);
    struct span whole = {0, source.size};
    int64_t value = 0;
    enum number_reading reading = number_read(source.bytes, source.size, &value);
    if (reading == NUMBER_MALFORMED) {
        return job_fail_at(call->job, JOCUS_BAD_INPUT, &source, whole,
                           SAY("Expected a whole number.", "Ожидалось целое число."));
    }
    if (reading == NUMBER_TOO_LARGE ? source.bytes[0] == '-' : value < least) {
        return job_fail_at(
            call->job, JOCUS_BAD_INPUT, &source, whole,
            SAY("This must be at least {0}.", "Число должно быть не меньше {0}.", NUMBER(least)));
    }
    if (reading == NUMBER_TOO_LARGE || value > most) {
        return job_fail_at(call->job, JOCUS_LIMIT, &source, whole,
                           SAY("The limit here is {0}.", "Здесь допустимо не больше {0}.", NUMBER(most)));
    }
    *number = value;
    return true;
}

/* A zip archive, as .xlsx and .docx are; an older Office file; or a PDF. */
static bool is_document(jocus_bytes file)
{
    return file.size >= 4 &&
           (memcmp(file.data, "PK\3\4", 4) == 0 || memcmp(file.data, "\xd0\xcf\x11\xe0", 4) == 0 ||
            memcmp(file.data, "%PDF", 4) == 0);
}

bool call_read(const struct call *call, const char *path, size_t most_bytes, struct source *source)
{
    static const char bom[] = "\xef\xbb\xbf";
    const jocus_host *host = call->job->budget->host;
    jocus_bytes file = {"", 0};
    if (!host->read || !host->read(host->context, path, &file)) {
        return job_poll(call->job) &&
               job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("Cannot read “{0}”. {1}", "Не удалось прочитать «{0}». {1}",
                            SLICE(path, unicode_floor(path, strnlen(path, QUOTED_PATH_BYTES))),
                            SLICE(file.data, file.size)));
    }
    if (is_document(file)) {
        return job_fail(
            call->job, JOCUS_BAD_INPUT,
            SAY("“{0}” is an Excel, Word or PDF file. Save a table as CSV, and a text as plain text, in UTF-8.",
                "«{0}» — файл Excel, Word или PDF. Сохраните таблицу как CSV, а текст как обычный текст, в UTF-8.",
                STRING(path)));
    }
    if (file.size > most_bytes) {
        return job_fail(call->job, JOCUS_LIMIT,
                        SAY("“{0}” is larger than the limit of {1} KB.",
                            "Файл «{0}» больше допустимых {1} КБ.", STRING(path), NUMBER(most_bytes / 1024)));
    }
    size_t skipped = file.size >= 3 && memcmp(file.data, bom, 3) == 0 ? 3 : 0;
    size_t size = file.size - skipped;
    size_t valid = unicode_valid_size(file.data + skipped, size);
    *source = (struct source){path, job_copy(call->job, file.data + skipped, valid), valid};
    if (source->bytes && valid < size) {
        return job_fail_at(
            call->job, JOCUS_BAD_INPUT, source, (struct span){valid, valid},
            SAY("This is not UTF-8 text. Name its encoding: --encoding cp1251 (Russian Windows "
                "and Excel) or --encoding utf-16.",
                "Это не текст в UTF-8. Укажите кодировку: --encoding cp1251 (русские Windows и "
                "Excel) или --encoding utf-16."));
    }
    return source->bytes != NULL;
}

/* As help shows it: --table, or FILE for a bare argument. */
static const char *shown_name(const struct call *call, const char *name)
{
    const struct parameter *parameter = command_parameter_named(call->command, name);
    return parameter->traits & POSITIONAL ? parameter->value
                                          : job_say(call->job, SAY("--{0}", "--{0}", STRING(name)));
}

bool call_exclusive(const struct call *call, const char *one, const char *other)
{
    return !call_has(call, one) || !call_has(call, other) ||
           job_fail(call->job, JOCUS_BAD_INPUT,
                    SAY("{0} and {1} cannot be used together.", "{0} и {1} нельзя указывать вместе.",
                        STRING(shown_name(call, one)), STRING(shown_name(call, other))));
}
