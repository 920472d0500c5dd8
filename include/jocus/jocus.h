/*
 * Jocus: exam games, heap games and juggling.
 *
 * The library has one verb. jocus_run takes the name of a command and its arguments, as the
 * program `jocus` does, and streams the result to a callback:
 *
 *     jocus_argument arguments[] = {{NULL, "kayles"}, {NULL, "25"}, {"json", NULL}};
 *     jocus_host host = {.context = stdout, .write = write_to_file};
 *     jocus_status status = jocus_run("heaps", arguments, 3, &host);
 *
 * The command "help" lists the commands, or with a command's name, its arguments.
 *
 * The library never prints, exits, opens a file or reads the locale, and it has no global state:
 * any number of threads may each be inside jocus_run. All text is UTF-8. Every pointer is borrowed,
 * in both directions, for the length of the call that receives it, unless its comment says otherwise.
 */
#ifndef JOCUS_JOCUS_H
#define JOCUS_JOCUS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define JOCUS_PUBLIC __attribute__((visibility("default")))
#else
#define JOCUS_PUBLIC
#endif

#define JOCUS_VERSION "0.1.0"

/* How a command ended. These are also the program's exit statuses. */
typedef enum {
    JOCUS_DONE = 0,
    JOCUS_SAYS_NO = 1,   /* a check failed: an impossible pattern, a wrong key */
    JOCUS_BAD_INPUT = 2, /* the input was not understood */
    JOCUS_LIMIT = 3,     /* memory, time or a stated limit ran out */
    JOCUS_INTERRUPTED = 130
} jocus_status;

/* `--to 100` is {"to", "100"}, a flag is {"misere", NULL}, and a bare argument is {NULL, "kayles"}. */
typedef struct {
    const char *name;
    const char *value;
} jocus_argument;

typedef struct {
    const char *data;
    size_t size;
} jocus_bytes;

/* Names one stored piece of a result, such as {"grundy", "0.6", 3}. */
typedef struct {
    const char *kind;
    const char *subject;
    unsigned part;
} jocus_key;

/*
 * What the caller does for the library. Only `write` is required. Callbacks may come from any of the
 * command's threads, and may find themselves in the "C" locale; no callback is entered twice at once.
 */
typedef struct {
    void *context; /* the first argument of every callback */

    /* Takes the next piece of the result. False stops the command, quietly, as interrupted. */
    bool (*write)(void *context, jocus_bytes piece);

    /* Takes the JSON form too, so that one run gives both a document and its data. */
    bool (*write_json)(void *context, jocus_bytes piece);

    /* Takes a warning or an error, in the reader's language, without a final line break. */
    void (*message)(void *context, const char *words);

    /*
     * Gives the contents of a file that an argument names, valid until jocus_run returns.
     * On failure it returns false, and may leave the cause, in words, in `contents`.
     */
    bool (*read)(void *context, const char *name, jocus_bytes *contents);

    /* Called some twenty times a second during long work. `share` is negative if unknown. False cancels. */
    bool (*progress)(void *context, const char *stage, double share);

    /* Lays out a Graphviz graph. `svg`, or the cause of a failure, is valid until the next call. */
    bool (*layout)(void *context, jocus_bytes dot, jocus_bytes *svg);

    /* Takes the tables of the format "xlsx". A new sheet starts with its header, at row 0. */
    bool (*cell)(void *context, const char *sheet, size_t row, size_t column, const char *value,
                 bool is_number, unsigned rgb);

    /*
     * Keep results that took long. `value` from `load` is valid until the next call of either. An empty value
     * stands for none, so its entry may be removed.
     */
    bool (*load)(void *context, jocus_key key, jocus_bytes *value);
    void (*save)(void *context, jocus_key key, jocus_bytes value);

    /* With the flag "play": called if the game goes on. Run again with one more "move" argument. */
    void (*await_move)(void *context);
} jocus_host;

/*
 * Runs a command to its end. Besides its own arguments, every command takes "format", "json", "lang",
 * "threads", "memory", "time", "save-every" and "cpu". A failure is also told to `message`, and to the JSON
 * as "error".
 */
JOCUS_PUBLIC jocus_status jocus_run(const char *command, const jocus_argument *arguments, size_t count,
                                    const jocus_host *host);

#ifdef __cplusplus
}
#endif

#endif
