/*
 * Most codes prove a period at once, and a few dense ones take thousands of times longer. Many codes to a
 * shard even that out, but few do not. Then every shard first takes all the codes a little way, and they all
 * share them out alike, heaviest first, each to the shard that has least so far.
 *
 * A code weighs the square of its count of rare heaps, since a heap costs about that count while a game is
 * sparse, and the more it has, the likelier it is to turn dense. No clock is read, so machines agree.
 */
#include "heaps/grundy/survey/division.h"

#include "core/interner.h"
#include "core/number.h"
#include "core/text.h"

#include <stdlib.h>

enum {
    FEW_CODES = 32, /* to a shard */
    LEAST_PILOT_SHARE =
        64,            /* the pilot takes this fraction of the heaps at most, and no more than a shard's */
    LEAST_PILOT = 256, /* fewer heaps foretell too little */
    MOST_PILOT = 4096
};

struct load {
    int64_t weight;
    uint32_t number; /* of a code, or of a shard from 0 */
};

static bool is_lighter(struct load one, struct load other)
{
    return one.weight != other.weight ? one.weight < other.weight : one.number < other.number;
}

static int compare_loads(const void *left, const void *right)
{
    const struct load *one = left;
    const struct load *other = right;
    return is_lighter(*other, *one) - is_lighter(*one, *other);
}

/* Adds to the lightest shard of a binary heap, and returns its number. */
static uint32_t burden(struct load *shards, size_t count, int64_t weight)
{
    struct load burdened = {shards[0].weight + weight, shards[0].number};
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && is_lighter(shards[child + 1], shards[child]);
        if (is_lighter(burdened, shards[child])) {
            break;
        }
        shards[place] = shards[child];
    }
    shards[place] = burdened;
    return burdened.number;
}

/* Returns each code's shard, from 0, or NULL. */
static uint32_t *share_out(struct job *job, const struct study *pilot, uint32_t shard_count)
{
    struct load *codes = job_alloc(job, pilot->done, sizeof *codes);
    struct load *shards = job_alloc(job, shard_count, sizeof *shards);
    uint32_t *owners = job_alloc(job, pilot->done, sizeof *owners);
    if (!codes || !shards || !owners) {
        return NULL;
    }
    for (uint32_t i = 0; i < pilot->done; i++) {
        codes[i] = (struct load){1 + pilot->rows[i][RARE] * pilot->rows[i][RARE], i};
    }
    for (uint32_t i = 0; i < shard_count; i++) {
        shards[i].number = i;
    }
    qsort(codes, pilot->done, sizeof *codes, compare_loads);
    for (size_t i = pilot->done; i-- > 0;) {
        owners[codes[i].number] = burden(shards, shard_count, codes[i].weight);
    }
    return owners;
}

static bool deal(struct job *job, struct shard shard, size_t count, number_array *codes)
{
    for (size_t number = 0; number < count; number++) {
        if (shard_owns(shard, number) && !array_push(job, codes, (int64_t)number)) {
            return false;
        }
    }
    return true;
}

bool survey_divide(struct job *job, struct shard shard, struct study *study, const char **division)
{
    size_t count = 0;
    *division = NULL;
    if (!family_count(job, study->family, &count)) {
        return false;
    }
    struct study pilot = {study->family,
                          least_of(study->last / greatest_of(shard.count, LEAST_PILOT_SHARE), MOST_PILOT)};
    if (shard.count <= 1 || count <= shard.count || count / shard.count > FEW_CODES ||
        pilot.last < LEAST_PILOT) {
        return deal(job, shard, count, &study->codes);
    }
    bool is_weighed = deal(job, (struct shard){0}, count, &pilot.codes) && study_run(job, &pilot, "0/0");
    uint32_t *owners = is_weighed ? share_out(job, &pilot, shard.count) : NULL;
    for (size_t number = 0; owners && number < count; number++) {
        if (owners[number] == shard.index - 1 && !array_push(job, &study->codes, (int64_t)number)) {
            return false;
        }
    }
    if (owners) {
        struct text name = text_new(job);
        text_format(&name, "weighed %08x", (unsigned)(hash_bytes(owners, count * sizeof *owners) >> 32));
        *division = text_string(&name);
    }
    return job_ok(job);
}
