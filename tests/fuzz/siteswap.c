#include "core/unicode.h"
#include "juggle/notation/read.h"
#include "juggle/notation/spell.h"
#include "support/fuzzing.h"

#include <stdlib.h>

/* Whatever is read as valid must be valid, with the same throws, once it has been printed. */
static void print_and_read(struct job *job, struct source source)
{
    struct reading first;
    struct reading second;
    if (!pattern_read_valid(job, &source, &first)) {
        return;
    }
    source = test_source(pattern_text(job, &first.pattern));
    if (pattern_read_valid(job, &source, &second)
            ? pattern_weight(&first.pattern) != pattern_weight(&second.pattern)
            : job->error.status != JOCUS_LIMIT) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct budget budget;
    struct job job;
    budget_begin(&budget, NULL);
    job_begin(&job, &budget, ENGLISH);
    size_t valid = unicode_valid_size((const char *)data, size);
    print_and_read(&job, (struct source){"pattern", job_copy(&job, data, valid), valid});
    job_end(&job);
    fuzz_command("siteswap", ARGUMENTS({NULL, FUZZ_INPUT}, {"paths", NULL}, {"limit", "20"}), data, size);
    return fuzz_command("states", ARGUMENTS({"from", "121"}, {"throw", FUZZ_INPUT}), data, size);
}
