/* What every libFuzzer entry needs. */
#ifndef JOCUS_TESTS_FUZZING_H
#define JOCUS_TESTS_FUZZING_H

#include "support/testing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* An argument with this value is given the fuzzer's input. */
extern const char FUZZ_INPUT[];

/*
 * Runs a command under a small budget, with the input also as the contents of every file, and aborts unless
 * it gives one JSON object. `arguments` is as for run_command. Returns 0.
 */
int fuzz_command(const char *command, const jocus_argument *arguments, const uint8_t *data, size_t size);
/* The same, with a store. */
int fuzz_command_with(const char *command, const jocus_argument *arguments, const uint8_t *data, size_t size,
                      struct shelf *shelf);

#endif
