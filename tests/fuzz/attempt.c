/* What a pupil types: a start, or an answer. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_command("solve",
                 ARGUMENTS({"moves", "+1 *2"}, {"end", ">=20"}, {"start", "3, S"}, {"why", FUZZ_INPUT}), data,
                 size);
    fuzz_command("solve", ARGUMENTS({"moves", "+1 *2"}, {"end", ">=20"}, {"answer", FUZZ_INPUT}), data, size);
    return fuzz_command(
        "solve", ARGUMENTS({"moves", "+1 *2"}, {"end", ">=20"}, {"start", "3"}, {"answer", FUZZ_INPUT}), data,
        size);
}
