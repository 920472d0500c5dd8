/*
 * The page's side of jocus_run: a host whose callbacks are WebAssembly imports.
 *
 * src/engine/library.ts supplies the imports. It makes a new instance for every run and drops it
 * afterwards, so nothing that it allocates is ever freed, and a trap cannot spoil the next run.
 */
#include <jocus/jocus.h>
#include <stdlib.h>

#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

/* A structure that C passes by value reaches JavaScript as its address. */
IMPORT("write") bool page_write(void *context, jocus_bytes piece);
IMPORT("writeJson") bool page_write_json(void *context, jocus_bytes piece);
IMPORT("message") void page_message(void *context, const char *words);
IMPORT("read") bool page_read(void *context, const char *name, jocus_bytes *contents);
IMPORT("progress") bool page_progress(void *context, const char *stage, double share);
IMPORT("layout") bool page_layout(void *context, jocus_bytes dot, jocus_bytes *svg);
IMPORT("cell")
bool page_cell(void *context, const char *sheet, size_t row, size_t column, const char *value, bool is_number,
               unsigned rgb);
IMPORT("load") bool page_load(void *context, jocus_key key, jocus_bytes *value);
IMPORT("save") void page_save(void *context, jocus_key key, jocus_bytes value);

/* Zeroed memory, or NULL. */
EXPORT("allocate") void *page_allocate(size_t size)
{
    return calloc(size, 1);
}

EXPORT("run")
jocus_status page_run(const char *command, const jocus_argument *arguments, size_t count, bool json_beside)
{
    jocus_host host = {
        .write = page_write,
        .write_json = json_beside ? page_write_json : NULL,
        .message = page_message,
        .read = page_read,
        .progress = page_progress,
        .layout = page_layout,
        .cell = page_cell,
        .load = page_load,
        .save = page_save,
    };
    return jocus_run(command, arguments, count, &host);
}
