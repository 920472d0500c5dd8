/* Rule files, through the parser, the solver and the table. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_command("solve", ARGUMENTS({NULL, "-"}, {"summary", NULL}), data, size);
}
