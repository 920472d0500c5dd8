#include "core/journal.h"

#include "core/interner.h"

#include <string.h>

enum { SPARE_BYTES = 1 << 16 };

struct journal journal_new(struct job *job, jocus_key key, enum journal_order order)
{
    return (struct journal){.key = key, .order = order, .unsaved = text_new(job)};
}

struct journal journal_replacing(struct job *job, jocus_key key)
{
    return (struct journal){
        .key = key, .order = JOURNAL_CHAINED, .is_read = true, .is_writer = true, .unsaved = text_new(job)};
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

bool journal_read(struct journal *journal, jocus_bytes *records)
{
    journal->is_read = journal->is_read || !keep_load(journal->unsaved.job, journal->key, records);
    if (!journal->is_read && journal->order == JOURNAL_CHAINED) {
        uint64_t own = hash_bytes(records->data, records->size);
        journal->is_read = !follows(journal, records);
        journal->hash = journal->is_read ? journal->hash : own;
    }
    journal->key.part += !journal->is_read;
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
}

/*
 * Two runs that took turns at one chain would break it. So a newcomer gives way if the chain has grown since
 * it read it, and a writer if its last part was replaced.
 */
static bool has_rival(const struct journal *journal)
{
    struct job *job = journal->unsaved.job;
    jocus_key key = journal->key;
    jocus_bytes part;
    if (!journal->is_writer) {
        return keep_load(job, key, &part) && follows(journal, &part);
    }
    return key.part-- > 0 &&
           !(keep_load(job, key, &part) && hash_bytes(part.data, part.size) == journal->hash);
}

/* Moves the key past the parts that the store has. */
static void pass_parts(struct job *job, jocus_key *key)
{
    for (jocus_bytes part; keep_load(job, *key, &part);) {
        key->part++;
    }
}

void journal_save(struct journal *journal)
{
    struct text *part = &journal->unsaved;
    if (!journal->is_read || part->size == 0 || !keep_worthwhile(part->job)) {
        return;
    }
    journal->saved_at = job_seconds(part->job);
    /* A look at the store copies a part, and must not be what exhausts the memory. */
    bool can_look = job_memory_left(part->job) / 2 > part->capacity + journal->last_size;
    if (journal->order == JOURNAL_CHAINED) {
        journal->has_given_way = journal->has_given_way || (can_look && has_rival(journal));
        chain(journal);
    } else if (can_look) {
        pass_parts(part->job, &journal->key);
    }
    if (!journal->has_given_way) {
        keep_save(part->job, journal->key, (jocus_bytes){part->bytes, part->size});
        journal->key.part++;
        journal->is_writer = true;
        journal->last_size = part->size;
    }
    text_cut(part, 0);
}

/* From the last part back, so that a kill leaves a shorter journal, and the store has little to move. */
void journal_forget(struct job *job, jocus_key key)
{
    pass_parts(job, &key);
    while (key.part-- > 0) {
        keep_forget(job, key);
    }
}
