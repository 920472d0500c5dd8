/* Finds the names of positions that are probably slips. */
#include "game/move_table.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* What looks the same as a small letter or a sign, and is typed more often. */
static int32_t plainest(int32_t code)
{
    static const uint16_t FANCY[] = u"авеёкмнорстух−–—";
    static const char PLAIN[] = "abeekmhopctyx---";
    for (size_t i = 0; code >= 0x80 && FANCY[i]; i++) {
        code = code == FANCY[i] ? PLAIN[i] : code;
    }
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

/* A space counts only between two words or numbers. */
static bool is_idle_space(const struct text *before, const char *after)
{
    return before->size == 0 || strchr(" ,;([", before->bytes[before->size - 1]) || strchr(" ,;)]", *after);
}

static void fold(struct text *folded, const char *name)
{
    const char *at = name;
    while (*at && (unsigned char)*at < 0x80) {
        at++;
    }
    char *whole = *at ? (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name) : NULL;
    text_cut(folded, 0);
    for (at = whole ? whole : name; *at;) {
        int32_t code = (unsigned char)*at;
        size_t size = code < 0x80 ? 1 : (size_t)utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
        code = plainest(code);
        if (code >= 0x80) {
            text_add_bytes(folded, at, size);
        } else if (code != ' ' || !is_idle_space(folded, at + size)) {
            text_add_char(folded, (char)code);
        }
        at += size;
    }
    free(whole);
    if (folded->size > 1 && folded->bytes[folded->size - 1] == '.') {
        text_cut(folded, folded->size - 1);
    }
}

static bool check_for_blank(struct job *job, const struct graph_game *game)
{
    static const char *const BLANKS[] = {"-",    "–",    "—",    "нет", "Нет", "none",
                                         "None", "null", "NULL", "NaN", "NA",  "N/A"};
    for (size_t i = 0; i < COUNT_OF(BLANKS); i++) {
        uint32_t state = 0;
        if (interner_find(&game->names, BLANKS[i], strlen(BLANKS[i]) + 1, &state)) {
            return job_fail(
                job, JOCUS_BAD_INPUT,
                SAY("“{0}” looks like “no move”, but a position without moves needs no row. Remove such rows, or if it is a position, add --exact-names.",
                    "«{0}» похоже на «хода нет», но позиции без ходов строка не нужна. Уберите такие строки, а если это позиция, добавьте --exact-names.",
                    STRING(BLANKS[i])));
        }
    }
    return true;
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
    return job_ok(job) && check_for_blank(job, game);
}
