/*
 * Excel workbooks, a sheet a table, with frozen headers. Cells are strings or numbers, never formulas.
 * libxlsxwriter is loaded only here: with the OpenSSL that it brings, it would double every command's
 * start-up.
 */
#include "core/unicode.h"
#include "session.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xlsxwriter.h>

/* The library's function of this name, with its declared type. */
#define XLSX(workbook, function) ((__typeof__(&(function)))dlsym((workbook)->library, #function))

enum { WHITE = 0xffffff, HEADER_GREY = 0xf1f3f6, WIDEST_COLUMN = 70 };

struct fill {
    unsigned rgb;
    lxw_format *format;
};

struct workbook {
    void *library;
    __typeof__(&worksheet_write_string) write_string;
    __typeof__(&worksheet_write_number) write_number;
    struct text path; /* of a temporary file: a zip archive cannot be written to a pipe */
    lxw_workbook *book;
    lxw_worksheet *sheet;
    ARRAY(struct fill) fills;
    ARRAY(size_t) widths;
};

static bool fail(struct session *session, const char *cause)
{
    return job_fail(session->job, JOCUS_LIMIT, SAY("Excel: {0}", "Excel: {0}", STRING(cause)));
}

static bool open_workbook(struct session *session)
{
    struct workbook *workbook = job_alloc(session->job, 1, sizeof *workbook);
    if (!workbook || !(workbook->library = dlopen(XLSXWRITER_FILE, RTLD_LAZY))) {
        return fail(session, dlerror());
    }
    workbook->write_string = XLSX(workbook, worksheet_write_string);
    workbook->write_number = XLSX(workbook, worksheet_write_number);
    workbook->path = text_new(session->job);
    text_format(&workbook->path, "%s/jocus-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    int file = job_ok(session->job) ? mkstemp(workbook->path.bytes) : -1;
    if (file < 0 || close(file) != 0) {
        return fail(session,
                    job_say(session->job, SAY("{0}: {1}", "{0}: {1}", STRING(text_string(&workbook->path)),
                                              STRING(strerror(errno)))));
    }
    workbook->book = XLSX(workbook, workbook_new_opt)(workbook->path.bytes,
                                                      &(lxw_workbook_options){.constant_memory = LXW_TRUE});
    session->workbook = workbook->book ? workbook : NULL;
    return workbook->book != NULL;
}

static void fit_columns(struct workbook *workbook)
{
    for (size_t i = 0; i < workbook->widths.count; i++) {
        XLSX(workbook, worksheet_set_column)
        (workbook->sheet, (lxw_col_t)i, (lxw_col_t)i, (double)workbook->widths.items[i] + 1.5, NULL);
    }
    workbook->widths.count = 0;
}

/* A caption that Excel would not take as a name leaves the sheet with its default one. */
static bool add_sheet(struct workbook *workbook, const char *caption)
{
    fit_columns(workbook);
    bool is_name =
        *caption && XLSX(workbook, workbook_validate_sheet_name)(workbook->book, caption) == LXW_NO_ERROR;
    workbook->sheet = XLSX(workbook, workbook_add_worksheet)(workbook->book, is_name ? caption : NULL);
    if (workbook->sheet) {
        XLSX(workbook, worksheet_freeze_panes)(workbook->sheet, 1, 1);
    }
    return workbook->sheet != NULL;
}

static lxw_format *fill_format(struct job *job, struct workbook *workbook, unsigned rgb)
{
    for (size_t i = 0; i < workbook->fills.count; i++) {
        if (workbook->fills.items[i].rgb == rgb) {
            return workbook->fills.items[i].format;
        }
    }
    lxw_format *format = rgb == WHITE ? NULL : XLSX(workbook, workbook_add_format)(workbook->book);
    if (format) {
        XLSX(workbook, format_set_bg_color)(format, rgb);
    }
    if (format && rgb == HEADER_GREY) {
        XLSX(workbook, format_set_bold)(format);
    }
    return array_push(job, &workbook->fills, (struct fill){rgb, format}) ? format : NULL;
}

static void note_width(struct job *job, struct workbook *workbook, size_t column, const char *value)
{
    if (column < workbook->widths.count || array_push(job, &workbook->widths, 1)) {
        size_t width = unicode_length(value, strlen(value));
        width = width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
        size_t *widest = &workbook->widths.items[column];
        *widest = width > *widest ? width : *widest;
    }
}

bool host_cell(void *context, const char *sheet, size_t row, size_t column, const char *value, bool is_number,
               unsigned rgb)
{
    struct session *session = context;
    if (!job_ok(session->job) || (!session->workbook && !open_workbook(session))) {
        return false;
    }
    struct workbook *workbook = session->workbook;
    if (row == 0 && column == 0 && !add_sheet(workbook, sheet)) {
        return fail(session, sheet);
    }
    note_width(session->job, workbook, column, value);
    lxw_format *format = fill_format(session->job, workbook, row == 0 && rgb == WHITE ? HEADER_GREY : rgb);
    lxw_error error =
        is_number ? workbook->write_number(workbook->sheet, (lxw_row_t)row, (lxw_col_t)column,
                                           strtod(value, NULL), format)
                  : workbook->write_string(workbook->sheet, (lxw_row_t)row, (lxw_col_t)column, value, format);
    return error == LXW_NO_ERROR || fail(session, XLSX(workbook, lxw_strerror)(error));
}

bool workbook_finish(struct session *session)
{
    struct workbook *workbook = session->workbook;
    fit_columns(workbook);
    lxw_error error = XLSX(workbook, workbook_close)(workbook->book);
    FILE *file = error == LXW_NO_ERROR ? fopen(workbook->path.bytes, "rb") : NULL;
    unlink(workbook->path.bytes);
    text_cut(&session->reply, 0);
    bool read = file && read_stream(file, &session->reply);
    if (file) {
        (void)fclose(file);
    }
    return read ? job_ok(session->job) : fail(session, XLSX(workbook, lxw_strerror)(error));
}
