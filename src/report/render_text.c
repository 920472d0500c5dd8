/* Plain text for a terminal or a pipe. A user's control characters are shown as spaces. */
#include "core/unicode.h"
#include "report/renderer.h"

#include <string.h>

enum {
    ROWS_FOR_WIDTHS = 1000,
    CELLS_FOR_WIDTHS = 1 << 18,
    WIDEST_COLUMN = 100,
    NARROWEST_WRAPPED = 12,
    COLUMN_GAP = 2,
    DIRECT_BYTES = 1 << 12
};

static const char *const BOLD = "\033[1m";
static const char *const TONE_CODES[] = {
    [TONE_PLAIN] = "",           [TONE_WIN] = "\033[32m",  [TONE_LOSS] = "\033[31m",
    [TONE_DRAW] = "\033[34m",    [TONE_MUTED] = "\033[2m", [TONE_MARK] = "\033[1;33m",
    [TONE_WRONG] = "\033[1;31m",
};

static void put_clean(struct report *report, const char *bytes, size_t size, bool keep_lines)
{
    struct text *out = &report->document.buffer;
    size_t begin = out->size;
    text_add_bytes(out, bytes, size);
    for (size_t i = begin; i < out->size; i++) {
        if ((unsigned char)out->bytes[i] < ' ' && !(keep_lines && out->bytes[i] == '\n')) {
            out->bytes[i] = ' ';
        }
    }
}

static void set_color(struct report *report, const char *code, bool on)
{
    if (report->color && *code) {
        text_add(&report->document.buffer, on ? code : "\033[0m");
    }
}

/* Returns the column reached. */
static size_t put_wrapped(struct report *report, const char *words, size_t column, size_t indent)
{
    if (report->width == 0) {
        put_clean(report, words, strlen(words), true);
        return column;
    }
    while (*words) {
        bool line_break = *words == '\n';
        size_t spaces = line_break ? 1 : strspn(words, " ");
        size_t size = strcspn(words + spaces, " \n");
        size_t width = unicode_width(words + spaces, size);
        if (line_break || (column > indent && column + spaces + width > report->width)) {
            text_add_char(&report->document.buffer, '\n');
            text_add_repeated(&report->document.buffer, " ", indent);
            column = indent;
            words += spaces;
            spaces = 0;
        }
        put_clean(report, words, spaces + size, false);
        column += spaces + width;
        words += spaces + size;
    }
    return column;
}

static void write_prose(struct report *report, const struct prose *prose)
{
    struct text *out = &report->document.buffer;
    bool is_item = prose->kind == PROSE_ITEM;
    bool is_answer = prose->kind == PROSE_ANSWER;
    space_block(report, is_item ? LAST_ITEM : is_answer ? LAST_ANSWER : LAST_OTHER);
    size_t indent = is_item ? 2 * (size_t)prose->level + 2 : 0;
    size_t column = indent;
    if (is_item) {
        text_add_repeated(out, " ", indent - 2);
        text_add(out, "- ");
    }
    if (*prose->lead) {
        set_color(report, BOLD, true);
        column = put_wrapped(report, prose->lead, column, indent) + 1;
        set_color(report, BOLD, false);
        text_add_char(out, ' ');
    }
    const char *emphasis = is_answer || prose->kind == PROSE_HEADING ? BOLD : "";
    set_color(report, emphasis, true);
    put_wrapped(report, prose->words, column, indent);
    set_color(report, emphasis, false);
    text_add_char(out, '\n');
    if (prose->kind == PROSE_HEADING && prose->level < 3) {
        size_t width = unicode_width(prose->words, strlen(prose->words));
        text_add_repeated(out, prose->level == 1 ? "=" : "-",
                          report->width > 0 && width > report->width ? report->width : width);
        text_add_char(out, '\n');
    }
}

/* Not indented, so that a program or a rule file can be redirected to a file as it is. */
static void write_code(struct report *report, const char *language, const char *lines)
{
    (void)language;
    size_t size = strlen(lines);
    space_block(report, LAST_OTHER);
    put_clean(report, lines, size, true);
    if (size > 0 && lines[size - 1] != '\n') {
        text_add_char(&report->document.buffer, '\n');
    }
}

static void write_lines(struct report *report, const char *lines, size_t size)
{
    space_block(report, LAST_LINES);
    if (size >= DIRECT_BYTES) {
        stream_send(report, &report->document, lines, size);
    } else {
        text_add_bytes(&report->document.buffer, lines, size);
    }
}

static void put_cells(struct report *report, const char *bytes, const struct cell *cells, size_t count,
                      bool from_header)
{
    const struct table *table = &report->table;
    bool is_grid = table->style & TABLE_GRID;
    size_t column = 0;
    size_t owed = 0; /* spaces, paid only before a cell that shows something */
    for (const struct cell *cell = cells; cell < cells + count; cell++) {
        size_t width = unicode_width(bytes + cell->begin, cell->size);
        struct column shape =
            column < table->columns.count ? table->columns.items[column] : (struct column){0};
        size_t padding = shape.width > width ? shape.width - width : 0;
        bool flush_right = is_grid || (shape.has_numbers && !shape.has_words);
        owed += flush_right ? padding : 0;
        if (cell->size > 0) {
            const char *code = from_header ? BOLD : TONE_CODES[cell->tone];
            text_add_repeated(&report->document.buffer, " ", owed);
            set_color(report, code, true);
            put_clean(report, bytes + cell->begin, cell->size, false);
            set_color(report, code, false);
            owed = 0;
        }
        owed += (flush_right ? 0 : padding) + (is_grid ? 1 : COLUMN_GAP);
        column++;
        if (cell->ends_row) {
            text_add_char(&report->document.buffer, '\n');
            column = owed = 0;
            from_header = false;
        }
    }
}

/* The size of the longest beginning of the cell that ends at a space and fits; at least a word. */
static size_t fitting_size(const char *bytes, size_t size, size_t most_width)
{
    size_t taken = 0;
    for (size_t width = 0; taken < size;) {
        size_t next = taken + strspn(bytes + taken, " ");
        next += strcspn(bytes + next, " ");
        width += unicode_width(bytes + taken, next - taken);
        if (taken > 0 && width > most_width) {
            break;
        }
        taken = next;
    }
    return taken;
}

/* Uses the cells up, a line at a time. */
static void put_wrapped_row(struct report *report, const char *bytes, struct cell *cells, size_t count,
                            bool is_header)
{
    struct table *table = &report->table;
    table->line.count = 0;
    for (bool goes_on = array_reserve(report->job, &table->line, count); goes_on;) {
        goes_on = false;
        for (size_t i = 0; i < count; i++) {
            const char *rest = bytes + cells[i].begin;
            bool wraps = i < table->columns.count && table->columns.items[i].wraps;
            size_t size =
                wraps ? fitting_size(rest, cells[i].size, table->columns.items[i].width) : cells[i].size;
            table->line.items[i] = cells[i];
            table->line.items[i].size = size;
            size += strspn(rest + size, " ");
            cells[i].begin += size;
            cells[i].size -= size;
            goes_on |= cells[i].size > 0;
        }
        put_cells(report, bytes, table->line.items, count, is_header);
    }
}

static void put_rows(struct report *report, const char *bytes, struct cell *cells, size_t count,
                     bool from_header)
{
    if (!report->table.wraps) {
        put_cells(report, bytes, cells, count, from_header);
        return;
    }
    for (size_t first = 0, i = 0; i < count; i++) {
        if (cells[i].ends_row) {
            put_wrapped_row(report, bytes, cells + first, i + 1 - first, from_header && first == 0);
            first = i + 1;
        }
    }
}

static size_t width_under(const struct column *column, size_t cap)
{
    size_t least = column->longest_word > cap ? column->longest_word : cap;
    return column->width < least ? column->width : least;
}

/* Narrows the widest columns, if that is needed and enough to make the table fit. */
static void fit_columns(struct table *table, size_t most_width)
{
    bool fits = false;
    table->wraps = false;
    for (size_t cap = WIDEST_COLUMN; most_width > 0 && cap >= NARROWEST_WRAPPED && !fits; cap--) {
        size_t total = 0;
        for (size_t i = 0; i < table->columns.count; i++) {
            total += width_under(&table->columns.items[i], cap) + COLUMN_GAP;
        }
        fits = total <= most_width + COLUMN_GAP;
        for (size_t i = 0; fits && i < table->columns.count; i++) {
            struct column *column = &table->columns.items[i];
            column->wraps = column->width >= cap;
            column->width = width_under(column, cap);
            table->wraps |= column->wraps;
        }
    }
}

/* An indented cell, such as a branch of a tree, counts as one word. */
static void measure_words(struct column *column, const char *bytes, size_t size)
{
    bool is_indented = *bytes == ' ' || strstr(bytes, "─");
    for (size_t at = 0, word = 0; at < size; at += word + strspn(bytes + at + word, " ")) {
        word = is_indented ? size : fitting_size(bytes + at, size - at, 0);
        size_t width = unicode_width(bytes + at, word);
        column->longest_word = width > column->longest_word ? width : column->longest_word;
    }
}

static bool may_wrap(const struct report *report)
{
    return report->width > 0 && !(report->table.style & TABLE_GRID);
}

static void release_rows(struct report *report)
{
    struct table *table = &report->table;
    if (table->held_cells.count == 0) {
        return;
    }
    space_block(report, LAST_OTHER);
    if (table->caption.size > 0) {
        put_wrapped(report, table->caption.bytes, 0, 0);
        text_add_char(&report->document.buffer, '\n');
    }
    fit_columns(table, may_wrap(report) ? report->width : 0);
    put_rows(report, table->held_bytes.bytes, table->held_cells.items, table->held_cells.count, true);
    table->held_cells.count = 0;
    text_cut(&table->held_bytes, 0);
}

static void hold_row(struct report *report)
{
    struct table *table = &report->table;
    size_t offset = table->held_bytes.size;
    table->columns.count = table->rows == 0 ? 0 : table->columns.count;
    text_add_bytes(&table->held_bytes, table->bytes.bytes, table->bytes.size);
    if (table->held_bytes.size == offset ||
        !array_reserve(report->job, &table->held_cells, table->cells.count)) {
        return;
    }
    for (size_t i = 0; i < table->cells.count; i++) {
        struct cell cell = table->cells.items[i];
        if (i < table->columns.count || array_push(report->job, &table->columns, (struct column){0})) {
            struct column *column = &table->columns.items[table->columns.count > i ? i : 0];
            size_t width = unicode_width(table->bytes.bytes + cell.begin, cell.size);
            if (may_wrap(report)) {
                measure_words(column, table->bytes.bytes + cell.begin, cell.size);
                width = width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
            }
            column->width = width > column->width && width <= WIDEST_COLUMN ? width : column->width;
            column->has_numbers |= cell.is_number;
            column->has_words |= table->rows > 0 && !cell.is_number && width > 1;
        }
        cell.begin += offset;
        table->held_cells.items[table->held_cells.count++] = cell;
    }
}

static void write_row(struct report *report)
{
    struct table *table = &report->table;
    size_t held = table->held_cells.count;
    if (table->rows == 0 || (held > 0 && held < CELLS_FOR_WIDTHS && table->rows < ROWS_FOR_WIDTHS)) {
        hold_row(report);
    } else {
        release_rows(report);
        put_rows(report, table->bytes.bytes, table->cells.items, table->cells.count, false);
    }
}

const struct renderer TEXT_RENDERER = {
    .parts = REPORT_PROSE | REPORT_TABLES,
    .prose = write_prose,
    .code = write_code,
    .lines = write_lines,
    .row = write_row,
    .table_end = release_rows,
};
