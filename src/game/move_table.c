/* The first rows are read twice: once in search of a header, and again as moves if they lie below it. */
#include "game/move_table.h"

#include "core/rows.h"

#include <string.h>

enum { HEADER_ROWS = 12 };

static const char *const FROM_NAMES[] = {"from", "source", "src",    "position", "позиция",
                                         "из",   "от",     "откуда", NULL};
static const char *const TO_NAMES[] = {"to", "target", "dst", "next", "destination", "в", "до", "куда", NULL};
/* In a wider table this column is more likely to name the move than the position after it. */
static const char *const MOVE_NAMES[] = {"move", "ход", NULL};

struct layout {
    const struct source *source;
    size_t rows;
    bool has_header;
    size_t body; /* the offset at which the moves begin */
    size_t from, to, width;
};

/* Names wait here, each with its NUL, to be numbered a batch at a time. */
struct reader {
    struct layout layout;
    struct graph_game *game;
    struct text names;
    jocus_bytes batch[INTERNER_BATCH];
    size_t waiting;
};

static size_t find_column(const struct row *row, const char *const *names)
{
    size_t column = 0;
    while (column < row->count && !cell_is_named(row->cells[column], names)) {
        column++;
    }
    return column;
}

/* "to", "to_2", "куда 2". */
static bool heads_targets(struct job *job, const char *cell)
{
    static const char NUMBERING[] = " _0123456789";
    size_t size = strcspn(cell, NUMBERING);
    const char *word = job_copy(job, cell, size);
    return word && !cell[size + strspn(cell + size, NUMBERING)] && cell_is_named(word, TO_NAMES);
}

static bool seek_header(struct job *job, void *context, const struct row *row)
{
    struct layout *layout = context;
    size_t from = find_column(row, FROM_NAMES);
    size_t to = find_column(row, TO_NAMES);
    to = to == 2 && row->count == 2 ? find_column(row, MOVE_NAMES) : to;
    if (from < row->count && to < row->count) {
        *layout = (struct layout){layout->source, 0, true, row->span.end, from, to, row->count};
    }
    for (size_t i = to + 1; layout->has_header && i < row->count; i++) {
        if (heads_targets(job, row->cells[i])) {
            return job_fail_at(
                job, JOCUS_BAD_INPUT, layout->source, row->span,
                SAY("Two columns say where a move leads. Give each move a row of its own.",
                    "Куда ведёт ход, указано в двух столбцах. Запишите каждый ход в отдельной строке."));
        }
    }
    return !layout->has_header && ++layout->rows < HEADER_ROWS;
}

static void hold_name(struct reader *reader, const char *name)
{
    size_t size = strlen(name) + 1;
    text_add_bytes(&reader->names, name, size);
    reader->batch[reader->waiting++].size = size;
}

static bool add_waiting_moves(struct job *job, struct reader *reader)
{
    struct graph_game *game = reader->game;
    if (!job_ok(job) || !array_reserve(job, &game->edges, INTERNER_BATCH / 2)) {
        return false;
    }
    for (size_t i = 0, at = 0; i < reader->waiting; at += reader->batch[i++].size) {
        reader->batch[i].data = reader->names.bytes + at;
    }
    uint32_t states[INTERNER_BATCH];
    if (!interner_add_batch(job, &game->names, reader->batch, reader->waiting, states)) {
        return false;
    }
    for (size_t i = 0; i < reader->waiting; i += 2) {
        game->edges.items[game->edges.count++] = (struct edge){states[i], states[i + 1]};
    }
    reader->waiting = 0;
    text_cut(&reader->names, 0);
    return true;
}

static bool read_move(struct job *job, void *context, const struct row *row)
{
    struct reader *reader = context;
    const struct layout *layout = &reader->layout;
    if (row->span.begin < layout->body) {
        return true;
    }
    if (row->count > layout->width) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, layout->source, row->span,
            SAY("This row has {0} cells, not {1}. A move is “from,to”; quote a name that holds a comma, "
                "or name the columns in a header.",
                "Ячеек в этой строке {0}, а не {1}. Ход записывается как «откуда,куда»; имя с запятой "
                "возьмите в кавычки или назовите столбцы в заголовке.",
                NUMBER(row->count), NUMBER(layout->width)));
    }
    const char *from = layout->from < row->count ? row->cells[layout->from] : "";
    const char *to = layout->to < row->count ? row->cells[layout->to] : "";
    if (!*from || !*to) {
        return job_fail_at(job, JOCUS_BAD_INPUT, layout->source, row->span,
                           SAY("A move needs two positions, “from,to”, and this row has one.",
                               "Для хода нужны две позиции, «откуда,куда», а в этой строке одна."));
    }
    hold_name(reader, from);
    hold_name(reader, to);
    return reader->waiting < INTERNER_BATCH || add_waiting_moves(job, reader);
}

bool move_table_read(struct job *job, const struct source *source, struct graph_game *game)
{
    struct reader reader = {{source, .from = 0, .to = 1, .width = 2}, game, text_new(job)};
    rows_read(job, source, seek_header, &reader.layout);
    if (!job_ok(job) || !rows_read(job, source, read_move, &reader) || !add_waiting_moves(job, &reader)) {
        return false;
    }
    return game->names.count > 0 ||
           job_fail(job, JOCUS_BAD_INPUT,
                    SAY("“{0}” holds no moves.", "В «{0}» нет ни одного хода.", STRING(source->name)));
}
