#include "core/journal.h"

#include "core/interner.h"

#include <string.h>

enum { SPARE_BYTES = 1 << 16 };

struct journal journal_new(struct job *job, jocus_key key, enum journal_order order)
{
    return (struct journal){.relay.key = key, .order = order, .unsaved = text_new(job)};
}

struct text *journal_records(struct journal *journal)
{
    const struct job *job = journal->unsaved.job;
    if (!job->budget->host->save) {
        return NULL;
    }
    bool has_room = job_memory_left(job) / 2 > journal->unsaved.size + SPARE_BYTES;
    return has_room || journal->order == JOURNAL_CHAINED ? &journal->unsaved : NULL;
}

/* Whether a chained part is the sequel of this run's last. Takes its opening off. */
static bool follows(const struct journal *journal, jocus_bytes *part)
{
    uint64_t previous = 0;
    return keep_take(part, &previous) && previous == journal->hash;
}

static jocus_key next_key(struct journal *journal)
{
    jocus_key key = journal->relay.key;
    key.part = journal->part;
    return journal->order == JOURNAL_CHAINED ? relay_key(journal->unsaved.job, &journal->relay, key.part)
                                             : key;
}

bool journal_read(struct journal *journal, jocus_bytes *records)
{
    journal->is_read = journal->is_read || !keep_load(journal->unsaved.job, next_key(journal), records);
    if (!journal->is_read && journal->order == JOURNAL_CHAINED) {
        jocus_bytes whole = *records;
        journal->is_read = !follows(journal, records);
        if (!journal->is_read) {
            journal->hash = hash_bytes(whole.data, whole.size);
            journal->bytes += whole.size;
        }
    }
    journal->part += !journal->is_read;
    return !journal->is_read;
}

bool journal_read_if_worthwhile(struct journal *journal, jocus_bytes *records)
{
    return !journal->is_read && keep_worthwhile(journal->unsaved.job) && journal_read(journal, records);
}

bool journal_due(const struct journal *journal)
{
    const struct job *job = journal->unsaved.job;
    return journal->is_read && job_seconds(job) - journal->saved_at >= job->budget->save_interval;
}

/* Puts the hash of the last part before the records. */
static void chain(struct journal *journal)
{
    struct text *part = &journal->unsaved;
    size_t size = part->size;
    keep_put(part, journal->hash);
    char opening[KEEP_NUMBER_ROOM];
    size_t opening_size = part->size - size;
    memcpy(opening, part->bytes + size, opening_size);
    memmove(part->bytes + opening_size, part->bytes, size);
    memcpy(part->bytes, opening, opening_size);
    journal->hash = hash_bytes(part->bytes, part->size);
    journal->bytes += part->size;
}

/* Moves past the parts that other runs have added. A look copies one, and must not exhaust the memory. */
static void pass_parts(struct journal *journal)
{
    struct job *job = journal->unsaved.job;
    for (jocus_bytes part;
         job_memory_left(job) / 2 > journal->unsaved.capacity && keep_load(job, next_key(journal), &part);) {
        journal->part++;
    }
}

void journal_save(struct journal *journal)
{
    struct text *part = &journal->unsaved;
    if (!journal->is_read || part->size == 0 || !keep_worthwhile(part->job)) {
        return;
    }
    journal->saved_at = job_seconds(part->job);
    if (journal->order == JOURNAL_CHAINED) {
        chain(journal);
        relay_save(part->job, &journal->relay, journal->part, (jocus_bytes){part->bytes, part->size},
                   journal->bytes);
    } else {
        pass_parts(journal);
        keep_save(part->job, next_key(journal), (jocus_bytes){part->bytes, part->size});
    }
    journal->part++;
    text_cut(part, 0);
}
