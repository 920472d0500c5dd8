#include "heaps/play/typed.h"

#include "core/number.h"

#include <string.h>

/* Takes a number and the sign after it, which is NUL at the end of the text. */
static bool take_number(const char **text, int64_t *number, char *sign)
{
    const char *begin = *text + strspn(*text, " ");
    const char *end = begin + strspn(begin, "0123456789");
    const char *next = end + strspn(end, " ");
    *sign = *next;
    *text = next + (*next != '\0');
    return number_read(begin, (size_t)(end - begin), number) == NUMBER_READ;
}

/* False if the text has another form. `fits` is whether the position has those places. */
static bool read_places(const struct heap_position *position, const char *typed, struct heap_move *move,
                        bool *fits)
{
    int64_t row = 0;
    int64_t first = 0;
    char sign = 0;
    if (!take_number(&typed, &row, &sign) || sign != ':' || !take_number(&typed, &first, &sign)) {
        return false;
    }
    int64_t last = first;
    if ((sign == '-' && !take_number(&typed, &last, &sign)) || sign != '\0') {
        return false;
    }
    *fits = row >= 1 && row <= (int64_t)position->heaps.count && first >= 1 && first <= last &&
            last <= position->heaps.items[row - 1].size;
    if (*fits) {
        struct heap heap = position->heaps.items[row - 1];
        const struct heap_rules *rules = &position->games.items[heap.game];
        *move = (struct heap_move){(size_t)row - 1, {first - 1, heap.size - last}};
        /* Where taking never splits a heap, it does not matter which stones go. */
        if (!rules->splits || heap_takes_any(rules)) {
            move->leaves = (struct heap_option){0, move->leaves.left + move->leaves.right};
        }
    }
    return true;
}

/* Whether `after` is `before` with one heap, `lost`, replaced by at most two. Both end in an empty heap. */
static bool differ_in_one(const struct heap *before, const struct heap *after, int64_t *lost,
                          struct heap_option *gained)
{
    while (before->size > 0 || after->size > 0) {
        if (before->size == after->size) {
            before++;
            after++;
        } else if (after->size == 0 || (before->size > 0 && before->size < after->size)) {
            if (*lost > 0) {
                return false;
            }
            *lost = before++->size;
        } else {
            if (gained->left > 0) {
                return false;
            }
            *gained = (struct heap_option){gained->right, after++->size};
        }
    }
    return *lost > 0;
}

/* Of equal heaps and mirrored cuts, prefers the one that the order of the typed heaps shows. */
static void place_move(const struct heap_position *before, const struct heap_position *after, int64_t lost,
                       struct heap_move *move)
{
    size_t same = 0;
    while (same < after->heaps.count && same + 1 < before->heaps.count &&
           before->heaps.items[same].size == after->heaps.items[same].size) {
        same++;
    }
    move->heap = before->heaps.items[same].size == lost ? same : 0;
    while (before->heaps.items[move->heap].size != lost) {
        move->heap++;
    }
    if (move->leaves.left > 0 && same < after->heaps.count &&
        after->heaps.items[same].size == move->leaves.right) {
        move->leaves = (struct heap_option){move->leaves.right, move->leaves.left};
    }
}

/* As read_places. It works in a job of its own, where a text that is no position may fail. */
static bool read_result(struct job *job, const struct heap_position *position, const char *typed,
                        struct heap_move *move, bool *fits)
{
    struct job child;
    job_begin_child(&child, job);
    struct heap_position after = {.games = position->games};
    bool read = heap_position_read(&child, &(struct source){"move", typed, strlen(typed)}, NULL, &after);
    const struct heap *old_heaps = read ? heap_position_sorted(&child, position) : NULL;
    const struct heap *new_heaps = old_heaps ? heap_position_sorted(&child, &after) : NULL;
    int64_t lost = 0;
    *move = (struct heap_move){0};
    *fits = new_heaps && differ_in_one(old_heaps, new_heaps, &lost, &move->leaves);
    if (*fits) {
        place_move(position, &after, lost, move);
    }
    if (child.error.status == JOCUS_BAD_INPUT) {
        job_end(&child);
        return false;
    }
    return job_join(job, &child);
}

bool heap_move_read(struct job *job, const struct heap_position *position, const char *typed,
                    struct heap_move *move, bool *understood)
{
    bool legal = false;
    *understood =
        read_places(position, typed, move, &legal) ||
        (position->games.count == 1 && typed[0] != '\0' && read_result(job, position, typed, move, &legal));
    if (!*understood) {
        return job_ok(job);
    }
    if (legal) {
        struct heap heap = position->heaps.items[move->heap];
        if (!heap_allows(job, &position->games.items[heap.game], heap.size, move->leaves, &legal) || legal) {
            return job_ok(job);
        }
    }
    struct text spelling = text_new(job);
    heap_position_spell(position, &spelling);
    return job_fail(
        job, JOCUS_BAD_INPUT,
        SAY("“{0}” is not one move from {1}. Give the position that the move leaves, or its row and "
            "places, as 1:3 or 1:3-4.",
            "«{0}» — не ход из позиции {1}. Укажите позицию после хода или ряд и места в нём: 1:3 или 1:3-4.",
            STRING(typed), STRING(text_string(&spelling))));
}
