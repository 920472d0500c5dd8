#include "heaps/normal/normal.h"

#include "core/number.h"
#include "heaps/grundy/splits.h"
#include "report/data.h"

struct normal {
    struct job *job;
    struct grundy_sequence sequences[];
};

static bool value_of_heap(void *self, struct heap heap, uint64_t *value)
{
    const struct normal *normal = self;
    *value = (uint64_t)grundy_value(&normal->sequences[heap.game], heap.size);
    return true;
}

static bool combine(void *self, uint64_t left, uint64_t right, uint64_t *value)
{
    (void)self;
    *value = left ^ right;
    return true;
}

static bool loses(void *self, uint64_t value, bool *lost)
{
    (void)self;
    *lost = value == 0;
    return true;
}

static struct heap_period period_of(void *self, size_t game)
{
    const struct normal *normal = self;
    return normal->sequences[game].period;
}

/* The least number from `least` on that has the `fixed` bits and any of the `loose` ones; or -1. */
static int64_t least_with_bits(int64_t fixed, int64_t loose, int64_t least)
{
    int64_t number = fixed | loose;
    for (int64_t bit = INT64_C(1) << 62; bit > 0; bit /= 2) {
        number &= (loose & bit) && number - bit >= least ? ~bit : ~INT64_C(0);
    }
    return number >= least ? number : -1;
}

/*
 * In Lasker's Nim the value 4x + a belongs to heap 4x + SHIFTED[a]. Once the parts' low bits are chosen, both
 * the sum and the xor of their x's are known. These fix the bits that the two share, and leave the others
 * loose.
 */
static int64_t next_lasker_split(int64_t total, int64_t wanted, int64_t left)
{
    static const int64_t SHIFTED[] = {-1, 1, 2, 4};
    int64_t next = INT64_MAX;
    for (int low = 0; low < 4; low++) {
        int64_t shared = total - SHIFTED[low] - SHIFTED[low ^ (wanted % 4)] - wanted / 4 * 4;
        if (shared >= 0 && shared % 8 == 0 && (shared / 8 & wanted / 4) == 0) {
            int64_t high = least_with_bits(shared / 8, wanted / 4, (left - SHIFTED[low] + 3) / 4);
            next = high < 0 ? next : least_of(next, 4 * high + SHIFTED[low]);
        }
    }
    return next;
}

static int64_t skip(void *self, size_t game, uint64_t others, struct heap_rest rest, int64_t left)
{
    const struct normal *normal = self;
    const struct grundy_table *table = &normal->sequences[game].table;
    if (table->rules->family == HEAPS_LASKER) {
        return next_lasker_split(rest.total, (int64_t)others, left);
    }
    if (others >= table->ceiling || left > heap_rest_most(rest)) {
        return INT64_MAX;
    }
    if (rest.total >= (int64_t)table->count) {
        return left;
    }
    size_t found = KERNEL_FOR(normal->job, splits_seek)(table, &rest, 1, (size_t)left, (uint16_t)others);
    return found > 0 ? (int64_t)found : heap_rest_most(rest) + 1;
}

static bool describe(void *self, struct report *report, const struct heap_position *position)
{
    const struct normal *normal = self;
    int64_t sum = 0;
    data_array(report, "values");
    for (size_t i = 0; i < position->heaps.count; i++) {
        struct heap heap = position->heaps.items[i];
        int64_t value = grundy_value(&normal->sequences[heap.game], heap.size);
        data_number(report, NULL, value);
        sum ^= value;
    }
    data_end(report);
    data_number(report, "value", sum);
    report_paragraph(report,
                     SAY("Its Grundy value is {0}.", "Значение Гранди этой позиции равно {0}.", NUMBER(sum)));
    return true;
}

static bool explain(void *self, struct report *report, const struct heap_position *position)
{
    const struct normal *normal = self;
    return normal_explain(report, position, normal->sequences);
}

bool normal_valuation(struct job *job, const struct heap_position *position, double patience,
                      struct valuation *valuation)
{
    struct normal *normal =
        job_alloc(job, 1, sizeof *normal + position->games.count * sizeof *normal->sequences);
    if (!normal) {
        return false;
    }
    normal->job = job;
    for (size_t game = 0; game < position->games.count; game++) {
        struct grundy_sequence *sequence = &normal->sequences[game];
        struct grundy_request request = {.patience = patience, .stored = true};
        for (size_t i = 0; i < position->heaps.count; i++) {
            struct heap heap = position->heaps.items[i];
            request.last = greatest_of(request.last, heap.game == game ? heap.size : 0);
        }
        if (!grundy_compute(job, &position->games.items[game], &request, sequence)) {
            return job_tell_reached(job, SAY("{0}: the values are known only for heaps up to {1}.",
                                             "{0}: значения известны только для куч до {1}.",
                                             STRING(position->games.items[game].title),
                                             NUMBER(grundy_known(sequence))));
        }
        if (grundy_known(sequence) < request.last) {
            return grundy_fail_unknown(job, sequence, patience);
        }
    }
    *valuation = (struct valuation){.self = normal,
                                    .heap = value_of_heap,
                                    .combine = combine,
                                    .loses = loses,
                                    .period = period_of,
                                    .skip = skip,
                                    .describe = describe,
                                    .explain = explain};
    return true;
}
