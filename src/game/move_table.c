/* The first rows are read in search of a header, and again as moves if they lie below it, or as a title. */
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

struct reader {
    struct layout layout;
    struct graph_game *game;
    struct key_queue names; /* each with its NUL */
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

static bool add_waiting_moves(struct job *job, struct reader *reader)
{
    struct graph_game *game = reader->game;
    size_t count = reader->names.count;
    uint32_t states[INTERNER_BATCH];
    if (!array_reserve(job, &game->edges, INTERNER_BATCH / 2) ||
        !interner_add_queue(job, &game->names, &reader->names, states)) {
        return false;
    }
    for (size_t i = 0; i < count; i += 2) {
        game->edges.items[game->edges.count++] = (struct edge){states[i], states[i + 1]};
    }
    return true;
}

/* A table of edges may say so in a column of its own. */
static bool is_undirected(const struct layout *layout, const struct row *row)
{
    static const char *const WORDS[] = {"undirected", NULL};
    for (size_t i = 0; i < row->count; i++) {
        if (i != layout->from && i != layout->to && cell_is_named(row->cells[i], WORDS)) {
            return true;
        }
    }
    return false;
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
    if (is_undirected(layout, row)) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, layout->source, row->span,
            SAY("This edge is undirected, but a move goes one way. Give each direction a row of its own.",
                "Это ребро не ориентировано, а ход идёт в одну сторону. Запишите каждое направление в отдельной строке."));
    }
    return key_queue_push(job, &reader->names, from, strlen(from) + 1) &&
           key_queue_push(job, &reader->names, to, strlen(to) + 1) &&
           (reader->names.count < INTERNER_BATCH || add_waiting_moves(job, reader));
}

static bool names_a_position(const struct reader *reader, const struct row *row, size_t column)
{
    uint32_t number = 0;
    return interner_find(&reader->game->names, row->cells[column], strlen(row->cells[column]) + 1, &number);
}

/* A title is passed over, but a move must not be. */
static bool check_title(struct job *job, void *context, const struct row *row)
{
    const struct reader *reader = context;
    const struct layout *layout = &reader->layout;
    if (row->span.end >= layout->body) {
        return false;
    }
    return row->count <= layout->from || row->count <= layout->to ||
           !(names_a_position(reader, row, layout->from) || names_a_position(reader, row, layout->to)) ||
           job_fail_at(
               job, JOCUS_BAD_INPUT, layout->source, row->span,
               SAY("This row looks like a move, but stands above the header. Put it below, or remove it.",
                   "Эта строка похожа на ход, но стоит выше заголовка. Перенесите её ниже или удалите."));
}

bool move_table_read(struct job *job, const struct source *source, struct graph_game *game)
{
    struct reader reader = {{source, .from = 0, .to = 1, .width = 2}, game};
    rows_read(job, source, seek_header, &reader.layout);
    if (!job_ok(job) || !rows_read(job, source, read_move, &reader) || !add_waiting_moves(job, &reader)) {
        return false;
    }
    rows_read(job, source, check_title, &reader);
    if (!job_ok(job)) {
        return false;
    }
    return game->names.count > 0 ||
           job_fail(job, JOCUS_BAD_INPUT,
                    SAY("“{0}” holds no moves.", "В «{0}» нет ни одного хода.", STRING(source->name)));
}
