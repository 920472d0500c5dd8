#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_command("states", ARGUMENTS({"from", FUZZ_INPUT}, {"throw", "4"}), data, size);
    fuzz_command("transition", ARGUMENTS({NULL, "3"}, {NULL, "51"}, {"forbid", FUZZ_INPUT}), data, size);
    return fuzz_command("transition",
                        ARGUMENTS({NULL, FUZZ_INPUT}, {NULL, "51"}, {"height", "5"}, {"paths", NULL}), data,
                        size);
}
