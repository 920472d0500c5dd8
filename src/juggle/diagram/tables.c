/* The table and the grid. Each is written a row at a time, from that row's moves alone. */
#include "juggle/diagram/views.h"

#include "core/number.h"
#include "juggle/diagram/sheet.h"

#include <string.h>

enum { NO_MOVE = 0 };

/* What a trace does in one cell: its line crosses it, or it makes the move. */
enum { LINE_ACROSS = 1, LINE_DOWN = 2, MOVE_TRACED = 4 };

struct tabulator {
    struct job *job;
    const struct view *view;
    struct sheet sheet;
    struct interner states; /* the grid's columns, or the numbered table's rows */
    struct interner labels; /* the table's columns */
    size_t most_labels;
    bool is_numbered;
    struct text name; /* scratch */
    /* The present row. */
    struct juggling_state state;
    struct text words; /* three strings for each move: its label, its target, and the target's number */
    size_t *moves;     /* by column: 1 + where in `words` its move is, or NO_MOVE */
    uint8_t *marks;    /* by column: what the trace does there */
    uint32_t columns;
};

static const char *name_state(struct tabulator *table)
{
    text_cut(&table->name, 0);
    space_spell(&table->name, table->view->space, &table->state);
    return text_string(&table->name);
}

static bool note_move(void *context, const char *label, const struct juggling_state *to)
{
    struct tabulator *table = context;
    bool is_grid = table->view->kind == VIEW_GRID;
    if (is_grid && !space_shows(table->view->space, to)) {
        return true;
    }
    uint32_t number = 0;
    if (table->is_numbered && !state_intern(table->job, &table->states, to, &number)) {
        return false;
    }
    uint32_t column = number;
    /* Every label has a column, unless memory ran out while it was spelled. */
    if (!job_ok(table->job) || (!is_grid && !interner_find(&table->labels, label, strlen(label), &column))) {
        return false;
    }
    table->marks[column] |= trace_has_move(table->view->trace, &table->state, label) ? MOVE_TRACED : 0;
    struct text *words = &table->words;
    if (table->moves[column] != NO_MOVE) {
        /* Two hands can reach one state in several ways, and the grid's cell shows them all. */
        text_cut(&table->name, 0);
        text_format(&table->name, "%s %s", text_string(words) + table->moves[column] - 1, label);
        label = text_string(&table->name);
    }
    table->moves[column] = words->size + 1;
    text_add_bytes(words, label, strlen(label) + 1);
    space_spell(words, table->view->space, to);
    text_add_char(words, '\0');
    text_add_number(words, number + 1);
    text_add_char(words, '\0');
    return job_ok(table->job);
}

static struct sheet_cell cell_at(const struct tabulator *table, uint32_t row, uint32_t column)
{
    static const char *const LINES[] = {"", "⋯", "⋮", "·"};
    bool is_grid = table->view->kind == VIEW_GRID;
    bool is_diagonal = is_grid && row == column;
    struct sheet_cell cell = {.text = is_diagonal ? "×" : LINES[table->marks[column] % MOVE_TRACED],
                              .tone = is_diagonal ? TONE_MUTED : TONE_PLAIN};
    if (table->moves[column] != NO_MOVE) {
        cell.from = text_string(&table->name);
        cell.label = table->words.bytes + table->moves[column] - 1;
        cell.to = cell.label + strlen(cell.label) + 1;
        cell.text = is_grid ? cell.label : table->is_numbered ? cell.to + strlen(cell.to) + 1 : cell.to;
    }
    if (table->marks[column] & MOVE_TRACED) {
        cell.tone = TONE_MARK;
        cell.text = table->sheet.is_picture ? cell.text
                                            : job_say(table->job, SAY("‹{0}›", "‹{0}›", STRING(cell.text)));
    }
    return cell;
}

static void add_state_header(struct tabulator *table)
{
    const char *name = name_state(table);
    bool is_visited = trace_has_state(table->view->trace, &table->state);
    sheet_add(&table->sheet,
              (struct sheet_cell){.text = name, .tone = is_visited ? TONE_MARK : TONE_PLAIN, .state = name});
}

static bool add_row(struct tabulator *table, uint32_t row)
{
    memset(table->moves, 0, table->columns * sizeof *table->moves);
    text_cut(&table->words, 0);
    if (!space_moves(table->job, table->view->space, &table->state, note_move, table)) {
        return false;
    }
    add_state_header(table);
    for (uint32_t column = 0; column < table->columns; column++) {
        sheet_add(&table->sheet, cell_at(table, row, column));
    }
    sheet_end_row(&table->sheet);
    memset(table->marks, 0, table->columns);
    return job_poll(table->job);
}

/* Returns whether the report has any use for the sheet. */
static bool tabulator_begin(struct tabulator *table, const struct view *view)
{
    struct job *job = report_job(view->report);
    *table = (struct tabulator){.job = job, .view = view, .name = text_new(job), .words = text_new(job)};
    space_first(view->space, &table->state);
    return report_wants(view->report, REPORT_TABLES) || report_format(view->report) == FORMAT_SVG;
}

static bool make_columns(struct tabulator *table, uint32_t columns)
{
    table->columns = columns;
    table->moves = job_alloc(table->job, columns, sizeof *table->moves);
    table->marks = job_alloc(table->job, columns, sizeof *table->marks);
    return table->moves && table->marks;
}

static bool refuse_columns(struct job *job)
{
    return job_fail(
        job, JOCUS_LIMIT,
        SAY("This view would have over {0} columns. “--view graph --format csv” lists the moves, at any size.",
            "В таком виде было бы больше {0} столбцов. «--view graph --format csv» выводит список ходов любого размера.",
            NUMBER(VIEW_MOST_COLUMNS)));
}

static bool note_label(void *context, const char *label, const struct juggling_state *to)
{
    (void)to;
    struct tabulator *table = context;
    uint32_t column = 0;
    return interner_add(table->job, &table->labels, label, strlen(label), &column) &&
           column < table->most_labels;
}

bool view_sheet_fits(struct job *job, const struct state_space *space, enum view_kind kind, bool *fits)
{
    struct tabulator table = {.job = job, .most_labels = VIEW_MOST_DRAWN};
    *fits = space_size(space) <= VIEW_MOST_DRAWN &&
            (kind == VIEW_GRID || space_labels(job, space, note_label, &table));
    interner_free(job, &table.labels);
    return job_ok(job);
}

static void add_table_header(struct tabulator *table)
{
    if (table->is_numbered) {
        sheet_add(&table->sheet, (struct sheet_cell){.text = job_say(table->job, SAY("no.", "№"))});
    }
    sheet_add(&table->sheet, (struct sheet_cell){.text = job_say(table->job, SAY("state", "состояние"))});
    for (uint32_t column = 0; column < table->columns; column++) {
        size_t size = 0;
        const char *label = interner_key(&table->labels, column, &size);
        text_cut(&table->name, 0);
        text_add_bytes(&table->name, label, size);
        sheet_add(&table->sheet, (struct sheet_cell){.text = text_string(&table->name)});
    }
    sheet_end_row(&table->sheet);
}

/* Each row's moves give numbers to the states that they are the first to reach. */
static bool add_numbered_rows(struct tabulator *table)
{
    space_ground(table->view->space, &table->state);
    uint32_t row = 0;
    bool added = state_intern(table->job, &table->states, &table->state, &row);
    for (; added && row < table->states.count; row++) {
        char number[NUMBER_ROOM];
        number_spell(number, row + 1);
        sheet_add(&table->sheet, (struct sheet_cell){.text = number});
        state_recall(&table->state, &table->states, row);
        added = add_row(table, row);
    }
    return added;
}

bool view_table(const struct view *view)
{
    struct tabulator table;
    if (!tabulator_begin(&table, view)) {
        return true;
    }
    table.most_labels = VIEW_MOST_COLUMNS;
    if (!space_labels(table.job, view->space, note_label, &table)) {
        return refuse_columns(table.job);
    }
    if (!make_columns(&table, table.labels.count)) {
        return false;
    }
    table.is_numbered = !view->space->part && space_size(view->space) <= VIEW_MOST_NUMBERED;
    const struct message *caption = SAY("Where each throw leads", "Куда ведёт каждый бросок");
    sheet_begin(&table.sheet, view->report, caption, false, table.is_numbered ? 2 : 1);
    add_table_header(&table);
    if (table.is_numbered) {
        add_numbered_rows(&table);
    } else {
        while (add_row(&table, 0) && space_next(view->space, &table.state)) {
        }
    }
    return sheet_end(&table.sheet);
}

/* The trace's line goes along a row from the diagonal to the throw, and along that column back to it. */
static bool plot_trace(struct tabulator *table)
{
    const struct trace *trace = table->view->trace;
    uint32_t last = 0;
    for (size_t i = 0; trace->steps.count > 0 && i <= trace->steps.count; i++) {
        trace_state(trace, i == 0 ? 0 : trace->steps.items[i - 1].to, &table->state);
        uint32_t number = 0;
        state_find(&table->states, &table->state, &number);
        number++; /* past the headers */
        if ((i > 0 && !array_push(table->job, &table->sheet.line, (struct sheet_corner){last, number})) ||
            !array_push(table->job, &table->sheet.line, (struct sheet_corner){number, number})) {
            return false;
        }
        last = number;
    }
    return true;
}

/* A table draws the line with characters, in its empty cells. */
static void cross_row(struct tabulator *table, uint32_t row)
{
    for (size_t i = 1; !table->sheet.is_picture && i < table->sheet.line.count; i++) {
        struct sheet_corner from = table->sheet.line.items[i - 1];
        struct sheet_corner to = table->sheet.line.items[i];
        if (least_of(from.row, to.row) > row + 1 || greatest_of(from.row, to.row) < row + 1) {
            continue;
        }
        for (int64_t column = least_of(from.column, to.column); column <= greatest_of(from.column, to.column);
             column++) {
            table->marks[column - 1] |= from.row == to.row ? LINE_ACROSS : LINE_DOWN;
        }
    }
}

bool view_grid(const struct view *view)
{
    struct tabulator table;
    if (!tabulator_begin(&table, view)) {
        return true;
    }
    if (space_size(view->space) > VIEW_MOST_COLUMNS) {
        return refuse_columns(table.job);
    }
    table.is_numbered = true;
    const struct message *caption = SAY("The throw that leads from a row's state to a column's",
                                        "Бросок, ведущий из состояния строки в состояние столбца");
    sheet_begin(&table.sheet, view->report, caption, true, 1);
    sheet_add(&table.sheet, (struct sheet_cell){.text = job_say(table.job, SAY("from \\ to", "из \\ в"))});
    bool added = true;
    do {
        uint32_t number = 0;
        added = state_intern(table.job, &table.states, &table.state, &number);
        add_state_header(&table);
    } while (added && space_next(view->space, &table.state));
    sheet_end_row(&table.sheet);
    added = added && make_columns(&table, table.states.count) && plot_trace(&table);
    for (uint32_t row = 0; added && row < table.columns; row++) {
        state_recall(&table.state, &table.states, row);
        cross_row(&table, row);
        added = add_row(&table, row);
    }
    return sheet_end(&table.sheet);
}
