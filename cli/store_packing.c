/*
 * A packed value is a row of zstd frames, which the threads make at once while the work waits.
 *
 * Lines of text shrink tenfold. Tables of numbers hardly do, and would only be slower to save and to read, so
 * each frame gets little room, and a sample is tried first.
 */
#include "store.h"

#include "core/threads.h"

#include <string.h>
#include <zstd.h>

enum { SAMPLE_BYTES = 1 << 16, FRAME_BYTES = 1 << 20, FEWEST_TIMES_SMALLER = 4, LEVEL = 1 };

struct frame {
    size_t size; /* or an error of zstd's */
    char bytes[FRAME_BYTES / FEWEST_TIMES_SMALLER];
};

static bool sample_shrinks(jocus_bytes value)
{
    char packed[SAMPLE_BYTES / FEWEST_TIMES_SMALLER];
    return value.size >= SAMPLE_BYTES &&
           !ZSTD_isError(ZSTD_compress(packed, sizeof packed, value.data + (value.size - SAMPLE_BYTES) / 2,
                                       SAMPLE_BYTES, LEVEL));
}

bool store_pack(struct job *job, jocus_bytes value, byte_array *packed)
{
    size_t count = (value.size + FRAME_BYTES - 1) / FRAME_BYTES;
    if (count > job_memory_left(job) / 4 / sizeof(struct frame) || !sample_shrinks(value)) {
        return false;
    }
    struct frame *frames = job_alloc(job, count, sizeof *frames);
    if (!frames) {
        return false;
    }
    /* Not threads_run, which gives up on Ctrl-C, just when the last save is made. */
#pragma omp parallel for schedule(dynamic) num_threads(job_threads(job))
    for (size_t i = 0; i < count; i++) {
        size_t size = i + 1 < count ? FRAME_BYTES : value.size - i * FRAME_BYTES;
        frames[i].size =
            ZSTD_compress(frames[i].bytes, sizeof frames[i].bytes, value.data + i * FRAME_BYTES, size, LEVEL);
    }
    size_t joined = 0;
    for (packed->count = 0; joined < count && !ZSTD_isError(frames[joined].size) &&
                            array_reserve(job, packed, frames[joined].size);
         joined++) {
        memcpy(packed->items + packed->count, frames[joined].bytes, frames[joined].size);
        packed->count += frames[joined].size;
    }
    job_free(job, frames);
    return joined == count;
}

bool store_unpack(struct job *job, jocus_bytes packed, byte_array *value)
{
    for (value->count = 0; packed.size > 0;) {
        size_t taken = ZSTD_findFrameCompressedSize(packed.data, packed.size);
        if (ZSTD_isError(taken) || !array_reserve(job, value, FRAME_BYTES)) {
            return false;
        }
        size_t given = ZSTD_decompress(value->items + value->count, FRAME_BYTES, packed.data, taken);
        if (ZSTD_isError(given)) {
            return false;
        }
        value->count += given;
        packed = (jocus_bytes){packed.data + taken, packed.size - taken};
    }
    return true;
}
