#include "game/typed_move.h"

#include "core/number.h"

#include <string.h>

/* What people type for a sign, and what it is compared as. */
static const char *const SIGNS[][2] = {{"×", "*"}, {"·", "*"}, {"x", "*"}, {"х", "*"},
                                       {"−", "-"}, {"–", "-"}, {"÷", "/"}, {":", "/"},
                                       {"(", " "}, {")", " "}, {",", " "}, {";", " "}};

/* Spaces count only between digits, so "(7, 31)" and "7 31" agree, and so do "× 2" and "*2". */
static const char *fold(struct text *folded, const char *words)
{
    text_cut(folded, 0);
    bool after_space = false;
    while (*words) {
        size_t sign = 0;
        while (sign < COUNT_OF(SIGNS) && strncmp(words, SIGNS[sign][0], strlen(SIGNS[sign][0])) != 0) {
            sign++;
        }
        char byte = *(sign < COUNT_OF(SIGNS) ? SIGNS[sign][1] : words);
        words += sign < COUNT_OF(SIGNS) ? strlen(SIGNS[sign][0]) : 1;
        if (after_space && is_digit(byte) && folded->size > 0 && is_digit(folded->bytes[folded->size - 1])) {
            text_add_char(folded, ' ');
        }
        after_space = byte == ' ';
        text_add_bytes(folded, &byte, !after_space);
    }
    return text_string(folded);
}

enum likeness { SAME_MOVE, SAME_RESULT, LIKE_MOVE, LIKE_RESULT, LIKE_CHANGE, UNLIKE };

struct matcher {
    const char *typed, *folded;
    struct text spelling, scratch;
};

/* Whether `typed` is the move without the name that opens it, as "+1" is of "a+1". Both are folded. */
static bool is_change_of(const char *typed, const char *move)
{
    const char *sign = *move ? strpbrk(move + 1, "+-*/=") : NULL;
    return sign && !is_digit(*move) && strcmp(sign, typed) == 0;
}

static enum likeness compare(struct matcher *matcher, const struct game *game, struct position from,
                             struct move move)
{
    const char *spelling = game_move_spelling(game, from, move, &matcher->spelling);
    if (strcmp(spelling, matcher->typed) == 0) {
        return SAME_MOVE;
    }
    bool like_move = strcmp(fold(&matcher->scratch, spelling), matcher->folded) == 0;
    bool like_change = is_change_of(matcher->folded, text_string(&matcher->scratch));
    spelling = game_spelling(game, move.to, &matcher->spelling);
    if (strcmp(spelling, matcher->typed) == 0) {
        return SAME_RESULT;
    }
    return like_move                                                         ? LIKE_MOVE
           : strcmp(fold(&matcher->scratch, spelling), matcher->folded) == 0 ? LIKE_RESULT
           : like_change                                                     ? LIKE_CHANGE
                                                                             : UNLIKE;
}

/* The index of the move that is most like what was typed, or the count if none is. */
static size_t closest(struct job *job, const struct game *game, struct position from,
                      const struct move_list *moves, const char *typed, enum likeness *best, bool *ambiguous)
{
    struct text folded = text_new(job);
    struct matcher matcher = {typed, fold(&folded, typed), text_new(job), text_new(job)};
    size_t index = move_count(moves);
    for (size_t i = 0; i < move_count(moves) && job_poll(job); i++) {
        enum likeness likeness = compare(&matcher, game, from, move_at(moves, i));
        if (likeness < *best) {
            *best = likeness;
            index = i;
            *ambiguous = false;
        } else if (likeness == *best && likeness != UNLIKE) {
            *ambiguous |= !position_equal(move_at(moves, i).to, move_at(moves, index).to);
        }
    }
    return index;
}

bool typed_move_read(struct job *job, const struct game *game, struct position from, const char *typed,
                     struct move_list *found)
{
    int64_t number = 0;
    bool by_number = typed[0] == '#' && number_read(typed + 1, strlen(typed + 1), &number) == NUMBER_READ;
    if (!by_number && game->read_move &&
        (!game->read_move(game->rules, job, from, typed, found) || move_count(found) > 0)) {
        return job_ok(job);
    }
    struct move_list moves = {0};
    if (!game->moves(game->rules, job, from, &moves)) {
        return false;
    }
    bool ambiguous = false;
    enum likeness likeness = UNLIKE;
    uint64_t index =
        by_number ? (uint64_t)number - 1 : closest(job, game, from, &moves, typed, &likeness, &ambiguous);
    if (index < move_count(&moves) && !ambiguous) {
        struct move move = move_at(&moves, (size_t)index);
        move_list_add(job, found, move.to, move.label);
        move_list_free(job, &moves);
        return job_ok(job);
    }
    struct text place = text_new(job);
    struct fact position = STRING(game_spelling(game, from, &place));
    struct fact words = STRING(typed);
    struct text example = text_new(job);
    if (ambiguous && likeness == LIKE_CHANGE) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("“{0}” in which heap? Name it too, as in “{1}”.",
                "«{0}» — в какой куче? Назовите и её, например «{1}».", words,
                STRING(game_move_spelling(game, from, move_at(&moves, (size_t)index), &example))));
    }
    return job_fail(
        job, JOCUS_BAD_INPUT,
        move_count(&moves) == 0 ? SAY("The game is over at {1}, before the move “{0}”.",
                                      "Игра закончилась в позиции {1}, ещё до хода «{0}».", words, position)
        : ambiguous
            ? SAY("“{0}” fits more than one move from {1}. Give the position that it leads to.",
                  "Под «{0}» подходит несколько ходов из позиции {1}. Укажите, какая позиция получится.",
                  words, position)
            : SAY("“{0}” is not a move from {1}.", "Хода «{0}» из позиции {1} нет.", words, position));
}
