/* Any rule file that can be solved can be explained. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_command("solve", ARGUMENTS({NULL, "rules.game"}, {"explain", NULL}, {"why", "5"}), data,
                        size);
}
