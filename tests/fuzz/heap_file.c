/* A one-heap rule file. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_command("heaps", ARGUMENTS({NULL, "rules.game"}, {NULL, "5 12"}, {"explain", NULL}), data,
                        size);
}
