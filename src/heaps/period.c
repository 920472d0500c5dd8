/*
 * Every proof here has one shape: the last m values occurred before, some p places earlier, and m values are
 * enough to decide the next. memmem finds such a p in linear time and no memory. The least period divides it.
 */
#define _GNU_SOURCE /* for memmem, which POSIX has only since 2024 */

#include "heaps/period.h"

#include "core/number.h"

#include <limits.h>
#include <string.h>

enum { CHUNK = 256, OPENING = 4096 };

/* The place of the byte that occurs least often. */
static size_t rarest_byte(const unsigned char *bytes, size_t size)
{
    uint16_t counts[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < size; i++) {
        counts[bytes[i]]++;
    }
    size_t rarest = 0;
    for (size_t i = 0; i < size; i++) {
        rarest = counts[bytes[i]] < counts[bytes[rarest]] ? i : rarest;
    }
    return rarest;
}

/*
 * memmem is slow where few bytes differ, and the needle is mostly absent. So memchr first leaps between the
 * places of one rare byte, until the needle's opening matches or that byte proves not to be rare.
 */
static const unsigned char *find(const unsigned char *begin, const unsigned char *end,
                                 const unsigned char *needle, size_t size)
{
    size_t opening = size < OPENING ? size : OPENING;
    size_t rare = rarest_byte(needle, opening);
    for (size_t leaps = (size_t)(end - begin) / CHUNK; leaps > 0 && (size_t)(end - begin) >= size;
         leaps--, begin++) {
        const unsigned char *found = memchr(begin + rare, needle[rare], (size_t)(end - begin) - size + 1);
        if (!found) {
            return NULL;
        }
        begin = found - rare;
        if (memcmp(begin, needle, opening) == 0) {
            break;
        }
    }
    return memmem(begin, (size_t)(end - begin), needle, size);
}

/* The least divisor of `period` by which the last `period` values, before `end`, repeat. */
static size_t least_period(const unsigned char *end, size_t width, size_t period)
{
    size_t unfactored = period;
    for (size_t prime = 2; unfactored > 1; prime++) {
        prime = prime > unfactored / prime ? unfactored : prime;
        for (; unfactored % prime == 0; unfactored /= prime) {
            const unsigned char *cycle = end - period * width;
            size_t shift = period / prime * width;
            period /= memcmp(cycle, cycle + shift, period * width - shift) == 0 ? prime : 1;
        }
    }
    return period;
}

/* The least heap from which the values repeat `period` later, as far as they go. */
static size_t least_preperiod(struct heap_values values, size_t period)
{
    const unsigned char *bytes = values.items;
    size_t shift = period * values.width;
    size_t start = values.count * values.width - shift;
    while (start >= CHUNK && memcmp(bytes + start - CHUNK, bytes + start - CHUNK + shift, CHUNK) == 0) {
        start -= CHUNK;
    }
    while (start > 0 && bytes[start - 1] == bytes[start - 1 + shift]) {
        start--;
    }
    return (start + values.width - 1) / values.width;
}

struct heap_period heap_period_of_suffix(struct heap_values values, size_t length, size_t longest)
{
    if (length + 2 > values.count) {
        return (struct heap_period){0};
    }
    size_t width = values.width;
    const unsigned char *end = (const unsigned char *)values.items + values.count * width;
    const unsigned char *suffix = end - length * width;
    size_t shift = values.count - length - 1 < longest ? values.count - length - 1 : longest;
    for (; shift > 0; shift = (shift - 1) / width) {
        const unsigned char *begin = suffix - shift * width;
        const unsigned char *found = find(begin, end - width, suffix, length * width);
        shift = found ? (size_t)(suffix - found) : 1;
        if (found && shift % width == 0) {
            size_t period = least_period(end, width, shift / width);
            return (struct heap_period){(int64_t)least_preperiod(values, period), (int64_t)period};
        }
    }
    return (struct heap_period){0};
}

/* G(n + p) = G(n) for s <= n < 2s + p + t is a match of (count + t) / 2 values, whatever p is. */
static int64_t match_needed(const struct heap_rules *rules, int64_t count)
{
    return rules->splits ? (count + rules->reach + 1) / 2 : rules->reach + 1;
}

bool heap_period_is_shown(const struct heap_rules *rules, struct heap_period period, int64_t last)
{
    return greatest_of(period.preperiod, 1) + period.period + match_needed(rules, last + 1) <= last + 1;
}

struct heap_period heap_period_prove(const struct heap_rules *rules, struct heap_values values)
{
    if (rules->family != HEAPS_OCTAL) {
        return (struct heap_period){0};
    }
    return heap_period_of_suffix(values, (size_t)match_needed(rules, (int64_t)values.count), SIZE_MAX);
}
