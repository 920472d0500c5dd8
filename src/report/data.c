/* JSON, streamed. After report_begin it allocates nothing, so the object is closed whatever has happened. */
#include "report/data.h"

#include "core/number.h"
#include "core/unicode.h"
#include "report/renderer.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const int64_t GREATEST_EXACT = INT64_C(1) << 53;

static void put(struct report *report, const char *bytes, size_t size)
{
    if (report->json.buffer.size + size >= JSON_ROOM) {
        stream_send(report, &report->json, bytes, size);
    } else {
        text_add_bytes(&report->json.buffer, bytes, size);
    }
}

static int put_dumped(const char *bytes, size_t size, void *report)
{
    put(report, bytes, size);
    return 0;
}

/* Nearly all strings are patterns and numbers, which need no escaping and so no trip through jansson. */
static void put_string(struct report *report, const char *string)
{
    size_t size = 0;
    while (string[size] >= ' ' && string[size] <= '~' && string[size] != '"' && string[size] != '\\') {
        size++;
    }
    if (!string[size]) {
        put(report, "\"", 1);
        put(report, string, size);
        put(report, "\"", 1);
        return;
    }
    json_t *value = json_stringn_nocheck(string, unicode_valid_size(string, strlen(string)));
    if (!value || json_dump_callback(value, put_dumped, report, JSON_ENCODE_ANY) != 0) {
        job_fail(report->job, JOCUS_LIMIT, SAY("JSON could not be written.", "Не удалось записать JSON."));
        put(report, "null", 4);
    }
    json_decref(value);
}

/* False if nobody reads the JSON. */
static bool begin_value_after(struct report *report, const char separator[static 2], const char *key)
{
    if (!report_wants(report, REPORT_DATA)) {
        return false;
    }
    uint64_t level = UINT64_C(1) << report->depth;
    if (report->has_members & level) {
        put(report, separator, 2);
    }
    report->has_members |= level;
    if (!(report->is_array & level)) {
        put_string(report, key ? key : "");
        put(report, ": ", 2);
    }
    return true;
}

static bool begin_value(struct report *report, const char *key)
{
    return begin_value_after(report, ", ", key);
}

static void begin_level(struct report *report, const char *key, bool is_array)
{
    if (begin_value(report, key)) {
        put(report, is_array ? "[" : "{", 1);
        uint64_t level = UINT64_C(1) << ++report->depth;
        report->has_members &= ~level;
        report->is_array = is_array ? report->is_array | level : report->is_array & ~level;
    }
}

void data_object(struct report *report, const char *key)
{
    begin_level(report, key, false);
}

void data_array(struct report *report, const char *key)
{
    begin_level(report, key, true);
}

void data_end(struct report *report)
{
    if (report->depth > 0) {
        put(report, (report->is_array >> report->depth--) & 1 ? "]" : "}", 1);
    }
}

void data_raw(struct report *report, const char *key, const char *json, size_t size)
{
    if (size > 0 && begin_value(report, key)) {
        put(report, json, size);
    }
}

void data_lines(struct report *report, const char *json, size_t size)
{
    if (size > strlen(",\n") && begin_value_after(report, ",\n", NULL)) {
        put(report, json, size - strlen(",\n"));
    }
}

void data_string(struct report *report, const char *key, const char *string)
{
    if (begin_value(report, key)) {
        put_string(report, string);
    }
}

void data_say(struct report *report, const char *key, const struct message *words)
{
    if (report_wants(report, REPORT_DATA)) {
        text_cut(&report->words, 0);
        text_say(&report->words, words);
        data_string(report, key, text_string(&report->words));
    }
}

void data_number(struct report *report, const char *key, int64_t number)
{
    if (begin_value(report, key)) {
        char digits[NUMBER_ROOM];
        size_t size = number_spell(digits, number);
        if (number > GREATEST_EXACT || number < -GREATEST_EXACT) {
            put_string(report, digits);
        } else {
            put(report, digits, size);
        }
    }
}

void data_digits(struct report *report, const char *key, const char *digits)
{
    int64_t number = 0;
    if (number_read(digits, strlen(digits), &number) == NUMBER_READ) {
        data_number(report, key, number);
    } else {
        data_string(report, key, digits);
    }
}

void data_numbers(struct report *report, const char *key, const int64_t *numbers, size_t count)
{
    data_array(report, key);
    for (size_t i = 0; i < count && report_wants(report, REPORT_DATA); i++) {
        data_number(report, NULL, numbers[i]);
    }
    data_end(report);
}

void data_real(struct report *report, const char *key, double number)
{
    char digits[32] = "null";
    if (isfinite(number)) {
        (void)snprintf(digits, sizeof digits, "%.12g", number);
    }
    data_raw(report, key, digits, strlen(digits));
}

void data_bool(struct report *report, const char *key, bool truth)
{
    const char *word = truth ? "true" : "false";
    data_raw(report, key, word, strlen(word));
}

void data_error(struct report *report, const struct error *error)
{
    data_string(report, "error", error->words);
    if (error->line > 0) {
        data_object(report, "error_place");
        data_string(report, "source", error->source_name);
        data_number(report, "line", (int64_t)error->line);
        data_number(report, "column", (int64_t)error->column);
        data_number(report, "begin", (int64_t)error->span.begin);
        data_number(report, "end", (int64_t)error->span.end);
        data_end(report);
    }
}

void data_finish(struct report *report)
{
    if (!report_wants(report, REPORT_DATA)) {
        return;
    }
    while (report->depth > 0) {
        data_end(report);
    }
    if (report->warnings.count > 0) {
        data_array(report, "warnings");
        for (size_t i = 0; i < report->warnings.count; i++) {
            data_string(report, NULL, report->warnings.items[i]);
        }
        data_end(report);
    }
    if (!job_ok(report->job)) {
        data_error(report, &report->job->error);
    }
    put(report, "}\n", 2);
}
