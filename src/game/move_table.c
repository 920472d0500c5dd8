/* The first rows are read twice: once in search of a header, and again as moves if they lie below it. */
#include "game/move_table.h"

#include "core/rows.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { HEADER_ROWS = 12 };

static const char *const FROM_NAMES[] = {"from", "source", "src",    "position", "позиция",
                                         "из",   "от",     "откуда", NULL};
static const char *const TO_NAMES[] = {"to",          "target", "dst", "next", "move", "ход",
                                       "destination", "в",      "до",  "куда", NULL};

struct layout {
    const struct source *source;
    struct graph_game *game;
    size_t rows;
    bool has_header;
    size_t body; /* the offset at which the moves begin */
    size_t from, to, width;
};

static size_t find_column(const struct row *row, const char *const *names)
{
    size_t column = 0;
    while (column < row->count && !cell_is_named(row->cells[column], names)) {
        column++;
    }
    return column;
}

static bool seek_header(struct job *job, void *context, const struct row *row)
{
    (void)job;
    struct layout *layout = context;
    size_t from = find_column(row, FROM_NAMES);
    size_t to = find_column(row, TO_NAMES);
    if (from < row->count && to < row->count) {
        *layout = (struct layout){layout->source, layout->game, 0, true, row->span.end, from, to, row->count};
    }
    return !layout->has_header && ++layout->rows < HEADER_ROWS;
}

static bool read_move(struct job *job, void *context, const struct row *row)
{
    const struct layout *layout = context;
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
    return graph_game_move(job, layout->game, from, to);
}

bool move_table_read(struct job *job, const struct source *source, struct graph_game *game)
{
    struct layout layout = {source, game, .from = 0, .to = 1, .width = 2};
    rows_read(job, source, seek_header, &layout);
    if (!job_ok(job) || !rows_read(job, source, read_move, &layout)) {
        return false;
    }
    return game->names.count > 0 ||
           job_fail(job, JOCUS_BAD_INPUT,
                    SAY("“{0}” holds no moves.", "В «{0}» нет ни одного хода.", STRING(source->name)));
}

static void fold(struct text *folded, const char *name)
{
    text_cut(folded, 0);
    const char *at = name;
    for (; *at && (unsigned char)*at < 0x80; at++) {
        text_add_char(folded, (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at));
    }
    char *whole = *at ? (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name) : NULL;
    if (*at) {
        text_cut(folded, 0);
        text_add(folded, whole ? whole : name);
        free(whole);
    }
    if (folded->size > 1 && folded->bytes[folded->size - 1] == '.') {
        text_cut(folded, folded->size - 1);
    }
}

/* Most names fold to themselves. Only the others are interned again, and looked for among the names. */
bool move_table_check_names(struct job *job, const struct graph_game *game)
{
    struct interner folds = {0};
    ARRAY(uint32_t) owners = {0};
    struct text folded = text_new(job);
    for (uint32_t state = 0; state < game->names.count; state++) {
        const char *name = graph_game_name(game, state);
        fold(&folded, name);
        uint32_t twin = state;
        if (job_ok(job) && strcmp(text_string(&folded), name) != 0 &&
            !interner_find(&game->names, text_string(&folded), folded.size + 1, &twin)) {
            uint32_t number = 0;
            if (!interner_add(job, &folds, folded.bytes, folded.size, &number) ||
                !array_push(job, &owners, state)) {
                return false;
            }
            twin = owners.items[number];
        }
        if (twin != state) {
            return job_fail(
                job, JOCUS_BAD_INPUT,
                SAY("“{0}” and “{1}” look like one position, spelled two ways. Mend the file, or if they do differ, add --exact-names.",
                    "«{0}» и «{1}» похожи на одну позицию, записанную по-разному. Исправьте файл, а если это разные позиции, добавьте --exact-names.",
                    STRING(name), STRING(graph_game_name(game, twin))));
        }
        if (state % GRAPH_STATES_A_POLL == 0 && !job_poll(job)) {
            return false;
        }
    }
    interner_free(job, &folds);
    return job_ok(job);
}
