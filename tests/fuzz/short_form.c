/* Each text of the short form in turn. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_command("solve", ARGUMENTS({"moves", FUZZ_INPUT}, {"end", "30"}), data, size);
    fuzz_command("solve", ARGUMENTS({"moves", "+1 *2"}, {"end", FUZZ_INPUT}, {"range", "1..20"}), data, size);
    fuzz_command("solve", ARGUMENTS({"moves", "-1 /2"}, {"start", FUZZ_INPUT}), data, size);
    return fuzz_command("solve", ARGUMENTS({"moves", "-1 /2"}, {"end", "3"}, {"range", FUZZ_INPUT}), data,
                        size);
}
