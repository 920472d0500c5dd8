/* A position, which may name further games. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_command("heaps", ARGUMENTS({NULL, "kayles"}, {NULL, FUZZ_INPUT}, {"explain", NULL}), data,
                        size);
}
