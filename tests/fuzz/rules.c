/* Rule files, through the parser, the solver, the table and the search for a worksheet's model. */
#include "support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_command("worksheet", ARGUMENTS({"like", "-"}), data, size);
    return fuzz_command("solve", ARGUMENTS({NULL, "-"}, {"summary", NULL}), data, size);
}
