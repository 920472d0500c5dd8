/* One run of the program: what was asked, and the state behind the library's host callbacks. */
#ifndef JOCUS_CLI_SESSION_H
#define JOCUS_CLI_SESSION_H

#include "commands/command.h"

#include <stdio.h>

struct loaded_file {
    const char *name;
    jocus_bytes contents;
};

struct session {
    struct job *job; /* the program's own memory and error; a command has another */
    const struct command *command;
    ARRAY(jocus_argument) arguments;
    const char *output_path; /* NULL for standard output */
    const char *encoding;    /* NULL for UTF-8 */
    const char *conversion;  /* "png" or "pdf", made from the command's SVG; or NULL */
    bool no_store;

    jocus_host host;
    struct budget budget; /* the last command's, which also bounds the programs that draw for it */
    ARRAY(struct loaded_file) files;
    bool input_is_spent; /* standard input was read as a file */
    FILE *output;
    bool pipe_closed;
    struct text picture; /* SVG that waits for its conversion */
    struct text reply;   /* what a callback last lent to the library */
    struct workbook *workbook;
    struct store *store;
    atomic_bool progress_shown;
    bool awaits_move;
};

/* arguments.c */

extern const struct parameter PROGRAM_PARAMETERS[];

/* Sets the command and its arguments, with the defaults that come from the locale and the terminal. */
bool arguments_read(struct session *session, int count, char **words);
/* The last value given: "" for a flag, NULL if there is none. */
const char *argument_value(const struct session *session, const char *name);

/* program_commands.c */

/* Finds one of the library's commands or of the program's own. */
const struct command *program_command(const char *name);
extern const struct command FAILURE_COMMAND; /* tells the session's own error as a command would */

/* files.c */

/* Appends the rest of a file. False, with errno set, if it cannot be read. */
bool read_stream(FILE *file, struct text *text);
bool host_read(void *context, const char *name, jocus_bytes *contents);

/* output.c */

bool host_write(void *context, jocus_bytes piece);
/* Converts, writes and closes whatever is pending. */
void output_finish(struct session *session);

/* programs.c */

bool host_layout(void *context, jocus_bytes dot, jocus_bytes *svg);
/* Runs a program, never through a shell, within --time. `reply` gets its output, or if it fails, the cause.
 */
bool run_program(struct session *session, const char *const *words, jocus_bytes input);

/* excel.c */

bool host_cell(void *context, const char *sheet, size_t row, size_t column, const char *value, bool is_number,
               unsigned rgb);
/* Leaves the workbook's bytes in `reply`. */
bool workbook_finish(struct session *session);

/* terminal.c */

void catch_signals(void);
bool interrupted(void);
/* The width of standard output; 0 unless it is a terminal. */
int terminal_width(void);
bool host_progress(void *context, const char *stage, double share);
void host_message(void *context, const char *words);
void progress_clear(struct session *session);

/* main.c */

jocus_status session_run(struct session *session);

/* dialogue.c */

/* Runs the command again after each move that the person types. */
jocus_status dialogue_run(struct session *session);

#endif
