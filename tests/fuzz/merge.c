#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_command("merge", ARGUMENTS({NULL, "parts.json"}), data, size);
}
