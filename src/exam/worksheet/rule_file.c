/* Writes a design as a rule file. */
#include "exam/worksheet/design.h"

#include <inttypes.h>

const struct claim_form TASK_CLAIMS[TASK_CLAIM_COUNT] = {
    [TASK_UNLUCKY] = {OP_SECOND_MAY, 1}, [TASK_W1] = {OP_WIN_CLASS, 1},  [TASK_L1] = {OP_LOSS_CLASS, 1},
    [TASK_W2] = {OP_WIN_CLASS, 2},       [TASK_L2] = {OP_LOSS_CLASS, 2}, [TASK_W3] = {OP_WIN_CLASS, 3}};

static void write_assignment(struct text *file, const struct move_design *move, char heap)
{
    static const char *const SIGNS[] = {[DEED_ADD] = "+",
                                        [DEED_MULTIPLY] = "*",
                                        [DEED_TAKE] = "-",
                                        [DEED_DIVIDE_DOWN] = "//",
                                        [DEED_HALVE] = "//"};
    if (move->deed == DEED_ADD_OTHER) {
        text_format(file, "move %c += %c", heap, heap == 'a' ? 'b' : 'a');
    } else if (move->deed == DEED_DIVIDE_UP) {
        text_format(file, "move %c = (%c + %" PRId64 ") // %" PRId64, heap, heap, move->number - 1,
                    move->number);
    } else {
        text_format(file, "move %c %s= %" PRId64, heap, SIGNS[move->deed], move->number);
    }
}

static void write_move(struct text *file, const struct design *design, size_t index, char heap)
{
    const struct move_design *move = &design->moves[index];
    const char *link = "if";
    write_assignment(file, move, heap);
    if (design->forbids_repeat) {
        text_format(file, ", last = %zu if last != %zu", index + 1, index + 1);
        link = "and";
    }
    if (move->deed >= DEED_TAKE) {
        int64_t least = move->deed == DEED_TAKE ? move->number : move->deed == DEED_DIVIDE_DOWN ? 1 : 2;
        text_format(file, " %s %c >= %" PRId64, link, heap, least);
        link = "and";
    }
    if (move->parity != ANY_PARITY) {
        text_format(file, " %s %c %% 2 == %d", link, heap, move->parity == IF_ODD);
    }
    text_add_char(file, '\n');
}

void design_write_game(struct text *file, const struct design *design)
{
    static const char *const NAMES[DESIGN_MOST_HEAPS] = {"a", "a, b", "a, b, c"};
    static const char *const MEASURES[][DESIGN_MOST_HEAPS] = {
        [BY_SUM] = {"a", "a + b", "a + b + c"},
        [BY_LARGEST] = {"a", "max(a, b)", "max(a, b, c)"},
        [BY_PRODUCT] = {"a", "a * b", "a * b * c"}};
    text_format(file, "position %s%s\n", NAMES[design->heaps - 1], design->forbids_repeat ? ", last" : "");
    for (int heap = 1; heap <= design->heaps; heap++) {
        for (size_t i = 0; i < design->move_count; i++) {
            if (design->moves[i].heap == 0 || design->moves[i].heap == heap) {
                write_move(file, design, i, (char)('a' + heap - 1));
            }
        }
    }
    const char *measure = MEASURES[design->measure][design->heaps - 1];
    text_format(file, "end %s %s %" PRId64 "\n", measure, design_shrinks(design) ? "<=" : ">=", design->goal);
    if (design->overshoot > 0) {
        text_format(file, "lose %s > %" PRId64 "\n", measure, design->overshoot);
    }
    text_add(file, design->is_misere ? "lose true\ncount made\n" : "");
    text_add(file, "\nstart ");
    for (int heap = 0; heap + 1 < design->heaps; heap++) {
        text_format(file, "%" PRId64 ", ", design->fixed[heap]);
    }
    text_format(file, "S%s for S in %" PRId64 "..", design->forbids_repeat ? ", 0" : "", design->least);
    if (!design_shrinks(design)) {
        text_add_number(file, design->most);
    }
    text_add_char(file, '\n');
}

void design_write_tasks(struct text *file, const struct design *design)
{
    static const char *const PICKS[] = {[TASK_ONLY] = "all S",
                                        [TASK_BOTH] = "all S",
                                        [TASK_LEAST] = "min S",
                                        [TASK_GREATEST] = "max S",
                                        [TASK_EXTREMES] = "minmax S",
                                        [TASK_TWO_LEAST] = "smallest 2 S",
                                        [TASK_TWO_GREATEST] = "largest 2 S",
                                        [TASK_COUNT] = "count",
                                        [TASK_SUM] = "sum S"};
    for (int i = 0; i < DESIGN_TASKS; i++) {
        const struct claim_form *claim = &TASK_CLAIMS[design->tasks[i].claim];
        text_format(file, "ask %d: %s where ", FIRST_TASK_NUMBER + i, PICKS[design->tasks[i].pick]);
        expression_spell(file, &(struct expression){.operation = claim->operation, .value = claim->moves},
                         NULL);
        text_add_char(file, '\n');
    }
}
