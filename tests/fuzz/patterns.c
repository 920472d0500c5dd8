#include "support/fuzzing.h"

/* The first byte chooses the argument that gets the rest. Expressions are left out: the C library reads them.
 */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const OPTIONS[] = {"require", "forbid", "through", "partner", "shard"};
    if (size == 0) {
        return 0;
    }
    size_t choice = data[0] % (COUNT_OF(OPTIONS) + 1);
    if (choice == COUNT_OF(OPTIONS)) {
        return fuzz_command("patterns",
                            ARGUMENTS({NULL, "2"}, {NULL, "4"}, {NULL, FUZZ_INPUT}, {"prime", NULL}),
                            data + 1, size - 1);
    }
    return fuzz_command(
        "patterns",
        ARGUMENTS({NULL, "5"}, {NULL, "3"}, {NULL, "2"}, {"jugglers", "2"}, {OPTIONS[choice], FUZZ_INPUT}),
        data + 1, size - 1);
}
