#include "core/keep.h"

#include <math.h>

static const double WORTHWHILE_SECONDS = 0.25;

enum { MOST_VALUE_BYTES = 999000000 }; /* SQLite takes a row of up to 10^9 */

static bool has_store(const struct job *job)
{
    return job->budget->host->save && !job->budget->is_store_put_off;
}

bool keep_worthwhile(const struct job *job)
{
    return has_store(job) && job_seconds(job) >= fmin(WORTHWHILE_SECONDS, job->budget->save_interval);
}

bool keep_due(const struct job *job)
{
    return has_store(job) && job_seconds(job) - job->budget->saved >= job->budget->save_interval;
}

/* A tiny --save-every gives rounds that grow with the run, so that their number stays small. */
double keep_round_end(const struct job *job)
{
    double now = job_seconds(job);
    return now + fmin(WORTHWHILE_SECONDS, fmax(job->budget->save_interval, now / 4));
}

bool keep_load(struct job *job, jocus_key key, jocus_bytes *value)
{
    const jocus_host *host = job->budget->host;
    return host->load && host->load(host->context, key, value) && value->size > 0;
}

void keep_save(struct job *job, jocus_key key, jocus_bytes value)
{
    if (keep_worthwhile(job) && !job->budget->text_lost) {
        job->budget->host->save(job->budget->host->context, key, value);
        job->budget->saved = job_seconds(job);
    }
}

void keep_yield(struct job *job)
{
    job->budget->saved = job_seconds(job);
}

static uint64_t progress_of(jocus_bytes value, enum keep_measure measure)
{
    uint64_t first = 0;
    return measure == KEEP_BY_FIRST_NUMBER && keep_take(&value, &first) ? first : value.size;
}

void keep_advance(struct job *job, jocus_key key, jocus_bytes value, enum keep_measure measure)
{
    jocus_bytes stored;
    /* A look at the store copies the value, and must not be what exhausts the memory. */
    if (keep_worthwhile(job) && job_memory_left(job) / 4 > value.size && keep_load(job, key, &stored) &&
        progress_of(stored, measure) > progress_of(value, measure)) {
        keep_yield(job);
    } else {
        keep_save(job, key, value);
    }
}

void keep_forget(struct job *job, jocus_key key)
{
    keep_save(job, key, (jocus_bytes){"", 0});
}

bool keep_fail_unfit(struct job *job)
{
    return job_fail(job, JOCUS_BAD_INPUT,
                    SAY("The stored checkpoint does not fit this work: run it with --no-store",
                        "Сохранённое состояние не подходит к этому расчёту: запустите его с --no-store"));
}

bool keep_has_room(const struct job *job, size_t size)
{
    return size < MOST_VALUE_BYTES && size < job_memory_left(job) / 2;
}

/* Checkpoints run to hundreds of millions of numbers, so they are written in place while there is room. */
void keep_put(struct text *value, uint64_t number)
{
    char spare[KEEP_NUMBER_ROOM + 1];
    char *bytes = value->capacity - value->size > sizeof spare ? value->bytes + value->size : spare;
    size_t size = 0;
    for (; number >= 0x80; number >>= 7) {
        bytes[size++] = (char)(number | 0x80);
    }
    bytes[size++] = (char)number;
    bytes[size] = '\0';
    if (bytes == spare) {
        text_add_bytes(value, spare, size);
    } else {
        value->size += size;
    }
}

bool keep_take_bytes(jocus_bytes *value, jocus_bytes *bytes)
{
    uint64_t size = 0;
    if (!keep_take(value, &size) || size > value->size) {
        return false;
    }
    *bytes = (jocus_bytes){value->data, (size_t)size};
    *value = (jocus_bytes){value->data + size, value->size - (size_t)size};
    return true;
}

void keep_put_numbers(struct text *value, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        keep_put(value, (uint64_t)numbers[i]);
    }
}

bool keep_take_numbers(jocus_bytes *value, int64_t *numbers, size_t count, int64_t most)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t number = 0;
        if (!keep_take(value, &number) || number > (uint64_t)most) {
            return false;
        }
        numbers[i] = (int64_t)number;
    }
    return true;
}
