/* Runs a libFuzzer entry as a test: on the empty input, and on each file named and each of its halves. */
#include "support/fuzzing.h"

#include <stdio.h>

int main(int count, char **paths)
{
    static uint8_t data[1 << 20];
    LLVMFuzzerTestOneInput(data, 0);
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (!file) {
            perror(paths[i]);
            return 1;
        }
        size_t size = fread(data, 1, sizeof data, file);
        (void)fclose(file);
        puts(paths[i]);
        LLVMFuzzerTestOneInput(data, size);
        LLVMFuzzerTestOneInput(data, size / 2);
        LLVMFuzzerTestOneInput(data + size / 2, size - size / 2);
    }
    return 0;
}
