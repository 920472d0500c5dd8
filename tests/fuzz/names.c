/* Class lists. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_command("worksheet", ARGUMENTS({"names", "class.csv"}, {"difficulty", "easy"}), data, size);
}
