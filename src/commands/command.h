/*
 * A command declares its parameters in tables, which also yield its help, and turns a call into a report.
 * To add one, write a file in this folder, or in that of its field, and list it in commands.c.
 */
#ifndef JOCUS_COMMANDS_COMMAND_H
#define JOCUS_COMMANDS_COMMAND_H

#include "core/array.h"
#include "report/data.h"

enum parameter_trait {
    POSITIONAL = 1, /* takes bare arguments, in the tables' order; it may be given by name too */
    REQUIRED = 2,
    REPEATED = 4,   /* otherwise a second value is refused */
    NAMES_FILE = 8, /* for shell completion */
    SELECTS = 16    /* from the results, so the work that is saved for one value serves for any other */
};

/* A table of these ends in {0}. */
struct parameter {
    const char *name;
    const char *value; /* as help shows it: "N", "FILE"; NULL for a flag; "a|b" allows only these */
    unsigned traits;
    struct phrase help;
    const char *needs; /* the option without which it would do nothing, and is refused; or NULL */
};

/* A table of these ends in {0}. Tests run every example from the project's root. */
struct example {
    const char *arguments; /* after the command's name, quoted as in a shell */
    struct phrase purpose;
};

struct call;

struct command {
    const char *name;
    struct phrase summary;
    const struct parameter *parameters[7]; /* shared tables beside the command's own */
    const struct example *examples;
    bool prefers_russian;
    /* On failure the job holds the cause; what was already reported is kept. */
    bool (*run)(struct call *call);
};

/* Every argument has been matched to a parameter and is valid UTF-8. */
struct call {
    struct job *job;
    struct report *report;
    const struct command *command;
    const jocus_argument *arguments;
    size_t count;
    /* Set JOCUS_SAYS_NO if a check says no; or 2 or 3 if the report already tells of a part that failed. */
    jocus_status status;
};

/* NULL ends the list. */
extern const struct command *const COMMANDS[];
extern const struct parameter COMMON_PARAMETERS[];

/* Each of these returns NULL if there is none. Parameters count through the tables, then the common ones. */
const struct command *command_find(const char *name);
const struct parameter *command_parameter(const struct command *command, size_t index);
const struct parameter *command_parameter_named(const struct command *command, const char *name);

/* jocus_run in a budget that the caller has begun, with a command that need not be listed. */
jocus_status command_run(const struct command *command, const jocus_argument *arguments, size_t count,
                         struct budget *budget);
/* Fails the job, and returns false. */
bool command_unknown(struct job *job, const char *name);
/* The place of `value` among "a|b|c", or -1. */
int choice_index(const char *choices, const char *value);

bool call_has(const struct call *call, const char *name);
/* NULL if it was not given. */
const char *call_text(const struct call *call, const char *name);
/* The values of a repeated parameter, owned by the job. NULL only on failure. */
const char **call_all(const struct call *call, const char *name, size_t *count);
/* The value as a source for error places; empty if it was not given. Repeated values are joined by spaces. */
struct source call_source(const struct call *call, const char *name);
/* The index of the value among the parameter's "a|b|c"; 0 if it was not given. */
int call_choice(const struct call *call, const char *name);
/* Leaves `number` as it is if none was given. Too large is JOCUS_LIMIT; the rest, JOCUS_BAD_INPUT. */
bool call_number(const struct call *call, const char *name, int64_t least, int64_t most, int64_t *number);
/* Reads the file at `path` through the host: valid UTF-8, without a BOM. Past `most_bytes`, JOCUS_LIMIT. */
bool call_read(const struct call *call, const char *path, size_t most_bytes, struct source *source);
/* Fails if both were given. */
bool call_exclusive(const struct call *call, const char *one, const char *other);

#endif
