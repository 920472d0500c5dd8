#include "support/fuzzing.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

const char FUZZ_INPUT[] = "";

int fuzz_command(const char *command, const jocus_argument *arguments, const uint8_t *data, size_t size)
{
    return fuzz_command_with(command, arguments, data, size, NULL);
}

int fuzz_command_with(const char *command, const jocus_argument *arguments, const uint8_t *data, size_t size,
                      struct shelf *shelf)
{
    struct budget budget;
    struct job job;
    budget_begin(&budget, NULL);
    job_begin(&job, &budget, ENGLISH);
    const char *input = job_copy(&job, data, size);
    jocus_argument all[32] = {{"format", format_in_turn(size)},
                              {"lang", size % 2 ? "ru" : "en"},
                              {"time", "0.03"},
                              {"memory", "32M"},
                              {"threads", "1"}};
    for (size_t count = 5; arguments->name || arguments->value; arguments++) {
        all[count++] =
            (jocus_argument){arguments->name, arguments->value == FUZZ_INPUT ? input : arguments->value};
    }
    struct run run = run_command_with(
        &job, command, all, (struct run_setting){{input, size}, .wants_data = true, .shelf = shelf});
    json_error_t error;
    json_t *result = json_loads(run_json(&run), JSON_REJECT_DUPLICATES, &error);
    if (!json_is_object(result)) {
        (void)fprintf(stderr, "not one JSON object: %s\n", error.text);
        abort();
    }
    json_decref(result);
    job_end(&job);
    return 0;
}
