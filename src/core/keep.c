#include "core/keep.h"

#include <math.h>

static const double WORTHWHILE_SECONDS = 0.25;

bool keep_worthwhile(const struct job *job)
{
    return job->budget->host->save &&
           job_seconds(job) >= fmin(WORTHWHILE_SECONDS, job->budget->save_interval);
}

bool keep_due(const struct job *job)
{
    return job->budget->host->save && job_seconds(job) - job->budget->saved >= job->budget->save_interval;
}

bool keep_load(struct job *job, jocus_key key, jocus_bytes *value)
{
    const jocus_host *host = job->budget->host;
    return host->load && host->load(host->context, key, value);
}

void keep_save(struct job *job, jocus_key key, jocus_bytes value)
{
    if (keep_worthwhile(job) && !job->budget->text_lost) {
        job->budget->host->save(job->budget->host->context, key, value);
        job->budget->saved = job_seconds(job);
    }
}

void keep_put(struct text *value, uint64_t number)
{
    char bytes[10];
    size_t size = 0;
    for (; number >= 0x80; number >>= 7) {
        bytes[size++] = (char)(number | 0x80);
    }
    bytes[size++] = (char)number;
    text_add_bytes(value, bytes, size);
}

bool keep_take(jocus_bytes *value, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 64 && value->size > 0; shift += 7) {
        unsigned char byte = (unsigned char)*value->data++;
        value->size--;
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}
