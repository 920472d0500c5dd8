/* What every C test needs: cmocka, a job, and a way to run a command. */
#ifndef JOCUS_TESTS_TESTING_H
#define JOCUS_TESTS_TESTING_H

#include "commands/command.h"
#include "core/random.h"
#include "support/shelf.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A test whose `*state` is a fresh `struct job *`, in English, which ends after it. */
#define JOB_TEST(function) cmocka_unit_test_setup_teardown(function, test_job_begin, test_job_end)

int test_job_begin(void **state);
int test_job_end(void **state);

/* Fails the test with the job's error unless `succeeded`. */
#define assert_job(job, succeeded)                                                                           \
    do {                                                                                                     \
        if (!(succeeded) || !job_ok(job)) {                                                                  \
            fail_msg("%s: %s", #succeeded, (job)->error.words);                                              \
        }                                                                                                    \
    } while (0)

struct source test_source(const char *text);

/* Its texts belong to the job that was given to run_command. */
struct run {
    jocus_status status;
    struct text output, messages;
    struct text data; /* the JSON beside another format, if it was wanted */
    jocus_bytes file;
    struct shelf *shelf;
    size_t allocations;
};

struct run_setting {
    jocus_bytes file;          /* the contents of every file that the command reads */
    size_t failing_allocation; /* which of the command's allocations fails; 0 for none */
    bool wants_data;
    struct shelf *shelf; /* the store; NULL for none */
};

/* `arguments` ends in {NULL, NULL}. */
struct run run_command_with(struct job *job, const char *command, const jocus_argument *arguments,
                            struct run_setting setting);
/* `file` may be NULL. */
struct run run_command(struct job *job, const char *command, const jocus_argument *arguments,
                       const char *file);

/* Goes round the formats, beginning with json, html and text. */
const char *format_in_turn(size_t turn);
/* The JSON of a run that wanted its data, whatever its format. */
const char *run_json(const struct run *run);

/* For run_command: ARGUMENTS({NULL, "kayles"}, {"to", "9"}). */
#define ARGUMENTS(...) ((const jocus_argument[]){__VA_ARGS__, {NULL, NULL}})

#endif
