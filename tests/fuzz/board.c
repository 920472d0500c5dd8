#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_command("board", ARGUMENTS({NULL, FUZZ_INPUT}, {"line", "2"}), data, size);
    fuzz_command("board", ARGUMENTS({NULL, "3x3"}, {"position", FUZZ_INPUT}), data, size);
    return fuzz_command("board", ARGUMENTS({NULL, "3x3"}, {"after", FUZZ_INPUT}), data, size);
}
