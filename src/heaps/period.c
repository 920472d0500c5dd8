/*
 * Every proof here has one shape: the last m values occurred before, p places earlier, and m values are
 * enough to decide the next. The search needs no memory. It keeps the longest match so far, and a shift
 * is looked at further only if it agrees where that match broke, so a nearly periodic tail is not reread.
 */
#include "heaps/period.h"

#include <string.h>

enum { WORD = sizeof(uint64_t) };

static uint64_t word_at(const unsigned char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, WORD);
    return word;
}

/* How many of the bytes before `end` equal those `shift` earlier, up to `most`. */
static size_t match_before(const unsigned char *end, size_t shift, size_t most)
{
    size_t size = 0;
    while (size + WORD <= most && word_at(end - size - WORD) == word_at(end - shift - size - WORD)) {
        size += WORD;
    }
    while (size < most && *(end - size - 1) == *(end - shift - size - 1)) {
        size++;
    }
    return size;
}

/* The least shift, in bytes, from `shift` to `most`, that repeats the word at `probe`; or one past `most`. */
static size_t next_repeat(const unsigned char *probe, size_t shift, size_t most, size_t width)
{
    uint64_t wanted = word_at(probe);
    while (shift <= most && word_at(probe - shift) != wanted) {
        shift += width;
    }
    return shift;
}

struct heap_period heap_period_of_suffix(struct heap_values values, size_t length)
{
    if (length + 2 > values.count) {
        return (struct heap_period){0};
    }
    size_t width = values.width;
    size_t size = values.count * width;
    size_t needed = length * width;
    size_t most_shift = size - needed - width;
    const unsigned char *end = (const unsigned char *)values.items + size;
    size_t depth = WORD; /* a shift must match this many bytes to beat the others */
    for (size_t shift = width; shift <= most_shift; shift += width) {
        if (depth <= needed) {
            shift = next_repeat(end - depth, shift, most_shift, width);
            if (shift > most_shift) {
                break;
            }
        }
        size_t matched = match_before(end, shift, size - shift);
        if (matched >= needed) {
            return (struct heap_period){(int64_t)((size - shift) / width - matched / width),
                                        (int64_t)(shift / width)};
        }
        depth = matched >= depth ? matched + 1 : depth;
    }
    return (struct heap_period){0};
}

struct heap_period heap_period_prove(const struct heap_rules *rules, struct heap_values values)
{
    if (rules->family != HEAPS_OCTAL) {
        return (struct heap_period){0};
    }
    /* G(n + p) = G(n) for s <= n < 2s + p + t is a match of (count + t) / 2 values, whatever p is. */
    size_t reach = (size_t)rules->reach;
    return heap_period_of_suffix(values, rules->splits ? (values.count + reach + 1) / 2 : reach);
}
