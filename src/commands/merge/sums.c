#include "commands/merge/members.h"
#include "commands/patterns_counts.h"
#include "juggle/search/count/tally.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 100000 };

/* mp_read_radix multiplies the whole number once for each digit; this, once for as many as one of its own
 * holds. */
static bool read_digits(struct job *job, const char *digits, mp_int *number)
{
    bool ok = true;
    mp_zero(number);
    while (ok && *digits) {
        mp_digit group = 0;
        mp_digit scale = 1;
        for (; *digits && scale <= MP_DIGIT_MAX / 10; scale *= 10) {
            group = 10 * group + (mp_digit)(*digits++ - '0');
        }
        ok = big_ok(job, mp_mul_d(number, scale, number)) && big_ok(job, mp_add_d(number, group, number));
    }
    return ok;
}

static bool read_number(struct job *job, const json_t *value, mp_int *number)
{
    const char *digits = json_string_value(value);
    if (!digits) {
        mp_set_i64(number, json_integer_value(value));
        return !value || json_is_integer(value);
    }
    const char *body = digits + (*digits == '-');
    size_t size = strspn(body, "0123456789");
    return size > 0 && size <= MOST_DIGITS && body[size] == '\0' && read_digits(job, body, number) &&
           (body == digits || big_ok(job, mp_neg(number, number)));
}

/* The count of a listing goes without saying, and a survey tells its own sum. */
static void tell_sum(const struct merger *merger, const char *inner, const char *digits)
{
    const struct part *part = merger->parts;
    if (inner) {
        table_number(merger->report, strtoll(inner, NULL, 10));
        table_cell(merger->report, digits);
        table_end_row(merger->report);
    } else if (!json_object_get(part->form, "join")) {
        counts_tell_total(merger->report, digits, json_object_get(part->answer, "by_period") != NULL,
                          json_integer_value(json_object_get(part->answer, "period")));
    }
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
        tell_sum(merger, inner, digits);
    }
    tally_end(job, &numbers);
    return digits && job_poll(job);
}

/* Numbers go in their order. */
static int compare_keys(const void *left, const void *right)
{
    const char *one = *(const char *const *)left;
    const char *other = *(const char *const *)right;
    return strlen(one) != strlen(other) ? (strlen(one) < strlen(other) ? -1 : 1) : strcmp(one, other);
}

bool merge_sum(const struct merger *merger, const char *key)
{
    if (!json_is_object(json_object_get(merger->parts->answer, key))) {
        return give_sum(merger, key, NULL);
    }
    struct interner keys = {0};
    for (size_t i = 0; i < merger->count; i++) {
        merge_add_keys(merger->job, &keys, json_object_get(merger->parts[i].answer, key));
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
    counts_begin_periods(merger->report);
    for (uint32_t i = 0; i < keys.count && give_sum(merger, key, sorted[i]);) {
        i++;
    }
    table_end(merger->report);
    data_end(merger->report);
    return job_ok(merger->job);
}
