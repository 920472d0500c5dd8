#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_command("siteswap", ARGUMENTS({NULL, FUZZ_INPUT}, {"paths", NULL}, {"limit", "20"}), data, size);
    return fuzz_command("states", ARGUMENTS({"from", "121"}, {"throw", FUZZ_INPUT}), data, size);
}
