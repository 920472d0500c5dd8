#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

struct fixture {
    struct job job;
    struct budget budget;
};

int test_job_begin(void **state)
{
    struct fixture *fixture = malloc(sizeof *fixture);
    if (!fixture) {
        return -1;
    }
    budget_begin(&fixture->budget, NULL);
    job_begin(&fixture->job, &fixture->budget, ENGLISH);
    *state = fixture;
    return 0;
}

int test_job_end(void **state)
{
    job_end(*state);
    free(*state);
    return 0;
}

struct source test_source(const char *text)
{
    return (struct source){"test", text, strlen(text)};
}

static bool take_output(void *context, jocus_bytes piece)
{
    struct run *run = context;
    text_add_bytes(&run->output, piece.data, piece.size);
    return job_ok(run->output.job);
}

static bool take_data(void *context, jocus_bytes piece)
{
    struct run *run = context;
    text_add_bytes(&run->data, piece.data, piece.size);
    return job_ok(run->data.job);
}

static void take_message(void *context, const char *words)
{
    text_format(&((struct run *)context)->messages, "%s\n", words);
}

static bool give_file(void *context, const char *name, jocus_bytes *contents)
{
    (void)name;
    const struct run *run = context;
    *contents = run->file.data ? run->file : *contents;
    return run->file.data != NULL;
}

static bool load(void *context, jocus_key key, jocus_bytes *value)
{
    return shelf_load(((struct run *)context)->shelf, key, value);
}

static void save(void *context, jocus_key key, jocus_bytes value)
{
    shelf_save(((struct run *)context)->shelf, key, value);
}

struct run run_command_with(struct job *job, const char *command, const jocus_argument *arguments,
                            struct run_setting setting)
{
    struct run run = {.output = text_new(job),
                      .data = text_new(job),
                      .messages = text_new(job),
                      .file = setting.file,
                      .shelf = setting.shelf};
    jocus_host host = {.context = &run, .write = take_output, .message = take_message, .read = give_file};
    host.write_json = setting.wants_data ? take_data : NULL;
    host.load = setting.shelf ? load : NULL;
    host.save = setting.shelf ? save : NULL;
    size_t count = 0;
    while (arguments[count].name || arguments[count].value) {
        count++;
    }
    struct budget budget;
    budget_begin(&budget, &host);
    budget.failing_allocation = setting.failing_allocation;
    run.status = command_run(command_find(command), arguments, count, &budget);
    run.allocations = budget.allocations;
    if (budget.memory_used != 0) {
        abort(); /* some child job was never ended */
    }
    return run;
}

const char *format_in_turn(size_t turn)
{
    static const char *const formats[] = {"json", "html", "text", "svg", "md", "csv", "dot"};
    return formats[turn % COUNT_OF(formats)];
}

const char *run_json(const struct run *run)
{
    return text_string(run->data.size > 0 ? &run->data : &run->output);
}

struct run run_command(struct job *job, const char *command, const jocus_argument *arguments,
                       const char *file)
{
    return run_command_with(job, command, arguments, (struct run_setting){{file, file ? strlen(file) : 0}});
}
