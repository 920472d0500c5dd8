/* The moves of a game, as positions or as places. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_command("heaps", ARGUMENTS({NULL, "lasker"}, {NULL, "5 + kayles 4"}, {"review", FUZZ_INPUT}), data,
                 size);
    return fuzz_command("heaps", ARGUMENTS({NULL, "kayles"}, {NULL, "9 4 4"}, {"review", FUZZ_INPUT}), data,
                        size);
}
