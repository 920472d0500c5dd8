/*
 * Most codes prove a period at once, and a few dense ones take thousands of times longer. Many codes to a
 * shard even that out, but few do not. Then every shard first takes all the codes a little way, and they all
 * share them out alike, heaviest first, each to the shard that has least so far.
 *
 * No clock is read, so that all machines agree.
 */
#include "heaps/grundy/survey/division.h"

#include "core/interner.h"
#include "core/priority.h"
#include "core/text.h"

#include <stdlib.h>

enum {
    FEW_CODES = 32,    /* to a shard */
    PILOT_SHARE = 128, /* of the heaps; a longer pilot costs each shard more than it saves the slowest */
    LEAST_PILOT = 256, /* fewer heaps foretell too little */
    MOST_PILOT = 4096,
    VALUE_COST = 3
};

/*
 * While a game is sparse a heap costs about its count of rare heaps, and the more of them it has, the
 * likelier it is to turn dense. Large values cost more again. A code with a period has no rare heaps.
 */
static int64_t weigh(const int64_t row[FIELDS], int64_t heaps)
{
    return 1 + row[RARE] * row[RARE] * (heaps + VALUE_COST * row[GREATEST]);
}

static int compare_ranks(const void *left, const void *right)
{
    const struct ranked *one = left;
    const struct ranked *other = right;
    return ranks_before(*other, *one) - ranks_before(*one, *other);
}

/* Returns each code's shard, from 0, or NULL. */
static uint32_t *share_out(struct job *job, const struct study *pilot, uint32_t shard_count)
{
    struct ranked *codes = job_alloc(job, pilot->done, sizeof *codes);
    struct ranked *shards = job_alloc(job, shard_count, sizeof *shards);
    uint32_t *owners = job_alloc(job, pilot->done, sizeof *owners);
    if (!codes || !shards || !owners) {
        return NULL;
    }
    for (uint32_t i = 0; i < pilot->done; i++) {
        codes[i] = (struct ranked){weigh(pilot->rows[i], pilot->last), i};
    }
    for (uint32_t i = 0; i < shard_count; i++) {
        shards[i].number = i;
    }
    qsort(codes, pilot->done, sizeof *codes, compare_ranks);
    for (size_t i = pilot->done; i-- > 0;) {
        struct ranked lightest = shards[0];
        owners[codes[i].number] = (uint32_t)lightest.number;
        lightest.rank += codes[i].rank;
        priority_replace_least(shards, shard_count, lightest);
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
                          least_of(greatest_of(study->last / PILOT_SHARE, LEAST_PILOT), MOST_PILOT)};
    /* It must take no more heaps than the shard itself, and be a small part of any shard's work. */
    bool is_cheap = pilot.last * greatest_of(shard.count, PILOT_SHARE / 2) <= study->last;
    if (shard.count <= 1 || count <= shard.count || count / shard.count > FEW_CODES || !is_cheap) {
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
