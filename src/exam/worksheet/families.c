/* Every draw is a statement of its own: C leaves open the order of calls within an expression. */
#include "exam/worksheet/families.h"

#include "core/array.h"
#include "core/number.h"

/*
 * Such a heap can be halved at each of five plies and still hold a stone, so no rule for empty heaps is
 * needed.
 */
enum { LEAST_SHRINKING_HEAP = 33 };

#define MOULD(what, least, greatest)                                                                         \
    {                                                                                                        \
        .move = {.deed = (what), .number = (least)}, .most = (greatest)                                      \
    }
#define EXTRA(what, least, greatest)                                                                         \
    {                                                                                                        \
        .move = {.deed = (what), .number = (least)}, .most = (greatest), .is_extra = true                    \
    }

/* clang-format off */
const struct family FAMILIES[FAMILY_COUNT] = {
    {"one-heap", {"one heap: add or multiply", "одна куча: добавить или умножить"},
     .default_from = DIFFICULTY_EASY, .heaps = 1, .usual_goal = 150,
     .moulds = {MOULD(DEED_ADD, 1, 2), EXTRA(DEED_ADD, 3, 7), MOULD(DEED_MULTIPLY, 2, 3)}},
    {"two-heaps", {"two heaps, ending by their sum", "две кучи, конец по сумме"},
     .default_from = DIFFICULTY_NORMAL, .heaps = 2, .usual_goal = 150,
     .moulds = {MOULD(DEED_ADD, 1, 3), MOULD(DEED_MULTIPLY, 2, 3)}},
    {"shrinking", {"one heap: take or divide", "одна куча: убрать или разделить"},
     .default_from = DIFFICULTY_EASY, .heaps = 1, .usual_goal = 54,
     .moulds = {MOULD(DEED_TAKE, 1, 3), EXTRA(DEED_TAKE, 4, 8), MOULD(DEED_DIVIDE_DOWN, 2, 4)}},
    {"two-shrinking", {"two heaps: take or halve", "две кучи: убрать или разделить"},
     .default_from = DIFFICULTY_NORMAL, .heaps = 2, .usual_goal = 120,
     .moulds = {MOULD(DEED_TAKE, 1, 3), MOULD(DEED_DIVIDE_DOWN, 2, 2)}},
    {"heap-sum", {"a heap becomes the sum of both", "куча становится суммой двух"},
     .default_from = DIFFICULTY_HARD, .heaps = 2, .usual_goal = 100,
     .moulds = {MOULD(DEED_ADD, 1, 2), MOULD(DEED_ADD_OTHER, 1, 1)}},
    {"overshoot", {"whoever goes too far loses", "за перебор проигрывают"},
     .default_from = DIFFICULTY_HARD, .heaps = 1, .usual_goal = 90, .has_overshoot = true,
     .moulds = {MOULD(DEED_ADD, 1, 2), EXTRA(DEED_ADD, 3, 5), MOULD(DEED_MULTIPLY, 2, 3)}},
    {"parity", {"only an odd heap may be multiplied", "умножать можно только нечётную кучу"},
     .default_from = DIFFICULTY_HARD, .heaps = 1, .usual_goal = 100,
     .moulds = {MOULD(DEED_ADD, 1, 1), EXTRA(DEED_ADD, 2, 5), {{DEED_MULTIPLY, 2, 0, IF_ODD}, 3, false}}},
    {"halving", {"only an even heap may be halved", "делить пополам можно только чётную кучу"},
     .default_from = DIFFICULTY_HARD, .heaps = 1, .usual_goal = 45,
     .moulds = {MOULD(DEED_TAKE, 1, 1), EXTRA(DEED_TAKE, 2, 5), {{DEED_HALVE, 2, 0, IF_EVEN}, 2, false}}},
    {"no-repeat", {"the opponent's move may not be repeated", "нельзя повторять ход соперника"},
     .default_from = DIFFICULTY_HARD, .heaps = 1, .usual_goal = 100, .forbids_repeat = true,
     .moulds = {MOULD(DEED_ADD, 1, 2), MOULD(DEED_ADD, 3, 5), MOULD(DEED_MULTIPLY, 2, 3)}},
    {"larger-heap", {"two heaps, ending by the larger", "две кучи, конец по большей"},
     .default_from = DIFFICULTY_HARD, .heaps = 2, .usual_goal = 90, .measure = BY_LARGEST,
     .moulds = {MOULD(DEED_ADD, 1, 4), MOULD(DEED_MULTIPLY, 2, 2)}},
    {"product", {"two heaps, ending by their product", "две кучи, конец по произведению"},
     .default_from = DIFFICULTY_HARD, .heaps = 2, .usual_goal = 300, .measure = BY_PRODUCT,
     .moulds = {MOULD(DEED_ADD, 1, 3), MOULD(DEED_MULTIPLY, 2, 2)}},
    {"three-heaps", {"three heaps", "три кучи"},
     .default_from = DIFFICULTY_HARD, .heaps = 3, .usual_goal = 100,
     .moulds = {MOULD(DEED_ADD, 1, 3), MOULD(DEED_MULTIPLY, 2, 2)}},
    {"own-moves", {"each heap has its own moves", "у каждой кучи свои ходы"},
     .default_from = DIFFICULTY_HARD, .heaps = 2, .usual_goal = 120,
     .moulds = {MOULD(DEED_ADD, 1, 2), {{DEED_MULTIPLY, 3, 1, ANY_PARITY}, 4, false},
                {{DEED_MULTIPLY, 2, 2, ANY_PARITY}, 2, false}}},
    {"misere", {"whoever makes the last move loses", "сделавший последний ход проигрывает"},
     .default_from = DIFFICULTY_HARD, .heaps = 1, .usual_goal = 90, .is_misere = true,
     .moulds = {MOULD(DEED_ADD, 1, 4), EXTRA(DEED_ADD, 5, 9), MOULD(DEED_MULTIPLY, 2, 3)}},
};
/* clang-format on */

bool family_is_default(const struct family *family, enum difficulty difficulty)
{
    return family->default_from == DIFFICULTY_EASY || difficulty == DIFFICULTY_HARD ||
           difficulty == family->default_from;
}

struct design family_draw(const struct family *family, enum difficulty difficulty, struct random *random)
{
    static const int64_t GOAL_THIRDS[] = {
        [DIFFICULTY_EASY] = 1, [DIFFICULTY_NORMAL] = 3, [DIFFICULTY_HARD] = 6};
    struct design design = {.heaps = family->heaps,
                            .forbids_repeat = family->forbids_repeat,
                            .is_misere = family->is_misere,
                            .measure = family->measure,
                            .goal = family->usual_goal * GOAL_THIRDS[difficulty] / 3};
    design.overshoot = family->has_overshoot ? design.goal * 5 / 3 : 0;
    for (size_t i = 0; i < COUNT_OF(family->moulds) && family->moulds[i].most > 0; i++) {
        const struct move_mould *mould = &family->moulds[i];
        struct move_design move = mould->move;
        if (mould->is_extra && difficulty == DIFFICULTY_EASY) {
            continue;
        }
        move.number = random_between(random, move.number, mould->most);
        if (move.deed == DEED_DIVIDE_DOWN && difficulty != DIFFICULTY_EASY && random_below(random, 2)) {
            move.deed = DEED_DIVIDE_UP;
        }
        design.moves[design.move_count++] = move;
    }
    return design;
}

static int64_t largest_number(const struct design *design, enum deed deed)
{
    int64_t largest = 1;
    for (size_t i = 0; i < design->move_count; i++) {
        largest = design->moves[i].deed == deed ? greatest_of(largest, design->moves[i].number) : largest;
    }
    return largest;
}

static void draw_shrinking_start(struct design *design, struct random *random)
{
    int64_t taken = largest_number(design, DEED_TAKE);
    int64_t least_heap = greatest_of(LEAST_SHRINKING_HEAP, 5 * taken);
    design->goal = greatest_of(design->goal, taken);
    design->least = design->goal + 1;
    if (design->heaps == 1) {
        return;
    }
    design->goal += greatest_of(design->heaps * least_heap - design->goal, 0) * 2;
    design->least = design->goal + 1;
    for (int heap = 0; heap + 1 < design->heaps; heap++) {
        design->fixed[heap] = random_between(random, least_heap, design->goal / design->heaps);
        design->least -= design->fixed[heap];
    }
}

static void draw_growing_start(struct design *design, struct random *random)
{
    design->least = 1;
    design->most = design->goal - 1;
    for (int heap = 0; heap + 1 < design->heaps; heap++) {
        int64_t *fixed = &design->fixed[heap];
        if (design->measure == BY_LARGEST) {
            /* Only near the size that wins at once does a small heap matter. */
            int64_t winning = design->goal / greatest_of(largest_number(design, DEED_MULTIPLY), 2);
            *fixed =
                greatest_of(winning - random_between(random, 1, 2 * largest_number(design, DEED_ADD)), 1);
        } else if (design->measure == BY_PRODUCT) {
            *fixed = random_between(random, 2, 9);
            design->most /= *fixed;
        } else {
            *fixed = random_between(random, 2, design->goal / 8 + 3);
            design->most -= *fixed;
        }
    }
    design->most = greatest_of(design->most, 1);
}

void design_draw_numbers(struct design *design, int64_t slack, struct random *random)
{
    int64_t usual = design->goal;
    design->goal = random_between(random, usual * 2 / 3 + 1, usual * 3 / 2 + 1 + slack);
    if (design->overshoot > 0) {
        int64_t margin = (design->overshoot - usual) * design->goal / usual;
        design->overshoot = design->goal + random_between(random, margin * 3 / 4, margin * 5 / 4);
    }
    (design_shrinks(design) ? draw_shrinking_start : draw_growing_start)(design, random);
}
