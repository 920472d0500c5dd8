/* A game's name, code or set, and a family of codes. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_command("grundy", ARGUMENTS({"survey", FUZZ_INPUT}, {"to", "9"}), data, size);
    return fuzz_command("grundy", ARGUMENTS({NULL, FUZZ_INPUT}, {"to", "60"}), data, size);
}
