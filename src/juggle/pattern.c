#include "juggle/pattern.h"

#include <stdlib.h>
#include <string.h>

bool troupe_is_staggered(const struct troupe *troupe)
{
    for (unsigned juggler = 1; juggler < troupe->jugglers; juggler++) {
        if (troupe->delay[juggler] != troupe->delay[0]) {
            return true;
        }
    }
    return false;
}

int32_t toss_ticks(const struct troupe *troupe, const struct toss *toss)
{
    return toss->height * JUGGLE_TICKS + troupe->delay[troupe_juggler(troupe, toss->to)] -
           troupe->delay[troupe_juggler(troupe, toss->from)];
}

/* Within a slot, pick-ups and drops come before the throws, blanks before the rest, and 4x before 4. */
static uint64_t toss_rank(const struct toss *toss)
{
    uint64_t rank = (uint64_t)toss->beat << 8 | toss->from;
    rank = rank << 2 | (uint64_t)(toss->kind == TOSS_THROW) << 1 | !toss->is_blank;
    return rank << 16 | (uint64_t)(JUGGLE_MOST_HEIGHT - toss->height) << 8 |
           (UINT8_MAX - (toss->to ^ toss->from));
}

static int compare_tosses(const void *left, const void *right)
{
    const struct toss *one = left;
    const struct toss *other = right;
    if (toss_rank(one) != toss_rank(other)) {
        return toss_rank(one) < toss_rank(other) ? -1 : 1;
    }
    return (one->span.begin > other->span.begin) - (one->span.begin < other->span.begin);
}

void pattern_tidy(struct pattern *pattern)
{
    struct toss *tosses = pattern->tosses.items;
    if (pattern->tosses.count == 0) {
        return;
    }
    qsort(tosses, pattern->tosses.count, sizeof *tosses, compare_tosses);
    size_t kept = 1;
    for (size_t i = 1; i < pattern->tosses.count; i++) {
        const struct toss *last = &tosses[kept - 1];
        bool is_idle = tosses[i].height == 0 && !tosses[i].is_blank && last->kind == TOSS_THROW &&
                       last->beat == tosses[i].beat && last->from == tosses[i].from;
        if (!is_idle) {
            tosses[kept++] = tosses[i];
        }
    }
    pattern->tosses.count = kept;
}

bool pattern_copy(struct job *job, struct pattern *copy, const struct pattern *pattern)
{
    *copy = (struct pattern){.troupe = pattern->troupe};
    return pattern_append(job, copy, pattern, 0, pattern->period);
}

bool pattern_append(struct job *job, struct pattern *whole, const struct pattern *part, uint32_t first,
                    uint32_t beats)
{
    while (beats > 0) {
        first %= part->period;
        uint32_t stretch = beats < part->period - first ? beats : part->period - first;
        size_t end = pattern_seek(part, first + stretch);
        for (size_t i = pattern_seek(part, first); i < end; i++) {
            struct toss toss = part->tosses.items[i];
            toss.beat = toss.beat - first + whole->period;
            if (!array_push(job, &whole->tosses, toss)) {
                return false;
            }
        }
        whole->period += stretch;
        first += stretch;
        beats -= stretch;
    }
    return true;
}

bool pattern_by_hands(struct job *job, struct pattern *handed, const struct pattern *pattern)
{
    const struct troupe *troupe = &pattern->troupe;
    if (troupe->handed) {
        return pattern_copy(job, handed, pattern);
    }
    *handed = (struct pattern){.troupe = *troupe};
    if (!pattern_append(job, handed, pattern, 0, pattern->period << (pattern->period % 2))) {
        return false;
    }
    for (size_t i = 0; i < handed->tosses.count; i++) {
        struct toss *toss = &handed->tosses.items[i];
        toss->from = (uint8_t)(2U * toss->from + troupe_hand(troupe, toss->from, toss->beat));
        toss->to = (uint8_t)(2U * toss->to + troupe_hand(troupe, toss->to, toss->beat + toss->height));
    }
    handed->troupe.handed = true;
    memset(handed->troupe.starts_left, 0, sizeof handed->troupe.starts_left);
    pattern_tidy(handed);
    return true;
}

void pattern_mirror(struct pattern *pattern)
{
    if (!pattern->troupe.handed) {
        for (unsigned juggler = 0; juggler < pattern->troupe.jugglers; juggler++) {
            pattern->troupe.starts_left[juggler] = !pattern->troupe.starts_left[juggler];
        }
        return;
    }
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        pattern->tosses.items[i].from ^= 1;
        pattern->tosses.items[i].to ^= 1;
    }
    pattern_tidy(pattern);
}

size_t pattern_seek(const struct pattern *pattern, uint32_t beat)
{
    size_t low = 0;
    size_t high = pattern->tosses.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (pattern->tosses.items[middle].beat < beat) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int32_t *pattern_surplus(struct job *job, const struct pattern *pattern)
{
    int32_t *surplus = job_alloc(job, pattern_slots(pattern), sizeof *surplus);
    for (size_t i = 0; surplus && i < pattern->tosses.count; i++) {
        const struct toss *toss = &pattern->tosses.items[i];
        surplus[toss_origin(pattern, toss)]--;
        surplus[toss_landing(pattern, toss)] += !toss->is_blank;
    }
    return surplus;
}

bool pattern_check(struct job *job, const struct pattern *pattern, bool *valid)
{
    int32_t *surplus = pattern_surplus(job, pattern);
    if (!surplus) {
        return false;
    }
    *valid = true;
    for (size_t slot = 0; slot < pattern_slots(pattern); slot++) {
        *valid = *valid && surplus[slot] == 0;
    }
    job_free(job, surplus);
    return true;
}

uint32_t pattern_weight(const struct pattern *pattern)
{
    uint32_t weight = 0;
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        weight += pattern->tosses.items[i].height;
    }
    return weight;
}

uint32_t pattern_balls(const struct pattern *pattern)
{
    return pattern_weight(pattern) / pattern->period;
}

unsigned pattern_height(const struct pattern *pattern)
{
    unsigned height = 0;
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        if (pattern->tosses.items[i].height > height) {
            height = pattern->tosses.items[i].height;
        }
    }
    return height;
}

unsigned pattern_multiplex(const struct pattern *pattern)
{
    const struct toss *tosses = pattern->tosses.items;
    unsigned most = 1;
    unsigned run = 1;
    for (size_t i = 1; i < pattern->tosses.count; i++) {
        bool joins = tosses[i - 1].kind == TOSS_THROW && tosses[i - 1].beat == tosses[i].beat &&
                     tosses[i - 1].from == tosses[i].from;
        run = joins ? run + 1 : 1;
        most = run > most ? run : most;
    }
    return most;
}

bool pattern_has_blanks(const struct pattern *pattern)
{
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        if (pattern->tosses.items[i].is_blank) {
            return true;
        }
    }
    return false;
}

bool pattern_is_sync(const struct pattern *pattern)
{
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        if (pattern->tosses.items[i].beat % 2 != 0) {
            return false;
        }
    }
    return pattern->troupe.handed && pattern->period % 2 == 0;
}

bool pattern_is_plain(const struct pattern *pattern)
{
    return troupe_lanes(&pattern->troupe) == 1 && pattern_multiplex(pattern) == 1;
}
