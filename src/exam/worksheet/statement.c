/*
 * Writes a design as a statement. Each task spells out both what must be possible and what must not, so it
 * has only one reading.
 */
#include "exam/worksheet/design.h"

static void put(void *text, const char *bytes, size_t size)
{
    text_add_bytes(text, bytes, size);
}

/* {0} and {1} in the words are these numbers, as in any message. */
static void compose(struct text *text, const char *words, int64_t first, int64_t second)
{
    message_spell(&(struct message){{NULL, words}, {NUMBER(first), NUMBER(second)}}, RUSSIAN, put, text);
}

/* The heap that a move works on, in the cases that moves need. */
struct heap_words {
    const char *into, *within, *out_of;
};

static const struct heap_words *words_for(const struct design *design, const struct move_design *move)
{
    static const struct heap_words ONLY = {"в кучу", "в куче", "из кучи"};
    static const struct heap_words HEAPS[DESIGN_MOST_HEAPS + 1] = {
        {"в одну из куч", "в одной из куч", "из одной из куч"},
        {"в первую кучу", "в первой куче", "из первой кучи"},
        {"во вторую кучу", "во второй куче", "из второй кучи"},
        {"в третью кучу", "в третьей куче", "из третьей кучи"}};
    return design->heaps == 1 ? &ONLY : &HEAPS[move->heap];
}

static void write_move(struct text *text, const struct design *design, const struct move_design *move)
{
    const struct heap_words *heap = words_for(design, move);
    if (move->deed == DEED_ADD || move->deed == DEED_TAKE) {
        text_format(text, move->deed == DEED_ADD ? "добавить %s " : "убрать %s ",
                    move->deed == DEED_ADD ? heap->into : heap->out_of);
        compose(text, "{0} {0|камень|камня|камней}", move->number, 0);
    } else if (move->deed == DEED_ADD_OTHER) {
        text_format(text, "добавить %s столько камней, сколько их в другой куче", heap->into);
    } else if (move->deed == DEED_HALVE) {
        text_format(text, "убрать %s половину камней", heap->out_of);
    } else {
        text_format(text, "%s количество камней %s ", move->deed == DEED_MULTIPLY ? "увеличить" : "уменьшить",
                    heap->within);
        compose(text, "в {0} {0|раз|раза|раз}", move->number, 0);
    }
    if (move->deed == DEED_DIVIDE_DOWN || move->deed == DEED_DIVIDE_UP) {
        text_format(text, " (результат деления округляется в %s сторону)",
                    move->deed == DEED_DIVIDE_UP ? "большую" : "меньшую");
    }
    if (move->parity != ANY_PARITY) {
        text_format(text, ", если количество камней в %sкуче %s", design->heaps > 1 ? "этой " : "",
                    move->parity == IF_EVEN ? "чётное" : "нечётное");
    }
}

static void write_moves(struct text *text, const struct design *design)
{
    static const char *const HEAPS[DESIGN_MOST_HEAPS] = {"лежит куча", "лежат две кучи", "лежат три кучи"};
    text_format(text,
                "Петя и Ваня играют в игру. Перед ними %s камней. Игроки ходят по очереди, начинает Петя. "
                "За один ход игрок может выполнить одно из действий:\n",
                HEAPS[design->heaps - 1]);
    for (size_t i = 0; i < design->move_count; i++) {
        text_add(text, STATEMENT_BULLET);
        write_move(text, design, &design->moves[i]);
        text_add(text, i + 1 < design->move_count ? ";\n" : ".\n");
    }
    if (design->forbids_repeat) {
        text_add(text, "Нельзя повторять ход, который только что сделал соперник. ");
    }
}

static void write_ending(struct text *text, const struct design *design)
{
    static const char *const MEASURES[] = {[BY_SUM] = "суммарное количество камней в кучах",
                                           [BY_LARGEST] = "количество камней хотя бы в одной из куч",
                                           [BY_PRODUCT] = "произведение количеств камней в кучах"};
    const char *measure = design->heaps == 1 ? "количество камней в куче" : MEASURES[design->measure];
    text_format(text, "Игра заканчивается, как только %s становится ", measure);
    compose(text, design_shrinks(design) ? "не более {0}. " : "не менее {0}. ", design->goal, 0);
    if (design->overshoot == 0) {
        text_format(text, "%s тот, кто сделал последний ход.\n",
                    design->is_misere ? "Проигрывает" : "Побеждает");
        return;
    }
    text_format(text, "Если при этом %s ", measure);
    compose(
        text,
        "не превышает {0}, побеждает тот, кто сделал последний ход. В противном случае побеждает его соперник.\n",
        design->overshoot, 0);
}

static void write_start(struct text *text, const struct design *design)
{
    static const char *const STARTS[DESIGN_MOST_HEAPS] = {
        "В начале игры в куче S камней, ",
        "В начале игры в первой куче {0} {0|камень|камня|камней}, а во второй — S камней, ",
        ("В начале игры в первой куче {0} {0|камень|камня|камней}, во второй — {1} {1|камень|камня|камней}, "
         "а в третьей — S камней, ")};
    compose(text, STARTS[design->heaps - 1], design->fixed[0], design->fixed[1]);
    compose(text, design_shrinks(design) ? "S ≥ {0}. " : "{0} ≤ S ≤ {1}. ", design->least, design->most);
    text_add(text,
             "Будем говорить, что у игрока есть выигрышная стратегия, если он может выиграть при любых ходах "
             "соперника.\n");
}

static void write_task(struct text *text, struct task task, bool is_misere)
{
    static const struct {
        const char *request, *advice;
    } PICKS[] = {
        [TASK_ONLY] = {"значение S, при котором", ""},
        [TASK_BOTH] = {"два значения S, при которых", " Запишите их в порядке возрастания."},
        [TASK_LEAST] = {"наименьшее значение S, при котором", ""},
        [TASK_GREATEST] = {"наибольшее значение S, при котором", ""},
        [TASK_EXTREMES] = {"наименьшее и наибольшее значения S, при которых",
                           " Запишите их в порядке возрастания."},
        [TASK_TWO_LEAST] = {"два наименьших значения S, при которых", " Запишите их в порядке возрастания."},
        [TASK_TWO_GREATEST] = {"два наибольших значения S, при которых",
                               " Запишите их в порядке возрастания."},
        [TASK_COUNT] = {"количество значений S, при которых", ""},
        [TASK_SUM] = {"сумму всех значений S, при которых", ""},
    };
    static const char *const CLAIMS[] = {
        [TASK_UNLUCKY] = "Ваня может выиграть своим первым ходом после неудачного первого хода Пети",
        [TASK_W1] = "Петя может выиграть своим первым ходом",
        [TASK_L1] =
            "Петя не может победить первым ходом, а Ваня побеждает своим первым ходом при любой игре Пети",
        [TASK_W2] =
            "Петя не может выиграть за один ход, но может выиграть своим вторым ходом при любой игре Вани",
        [TASK_L2] =
            "Ваня при любой игре Пети может победить своим первым или вторым ходом, но не может гарантированно победить первым ходом",
        [TASK_W3] =
            ("у Пети нет стратегии, позволяющей гарантированно выиграть первым или вторым ходом, но есть "
             "выигрышная стратегия, позволяющая ему выиграть не позднее третьего хода при любой игре Вани"),
    };
    static const char *const MISERE_CLAIMS[TASK_CLAIM_COUNT] = {
        [TASK_W1] = "Петя может выиграть при любой игре Вани, сделав не более одного хода",
        [TASK_W2] =
            "Петя не может гарантированно выиграть, сделав один ход, но может выиграть при любой игре Вани, сделав не более двух ходов",
        [TASK_L2] =
            "Ваня может выиграть при любой игре Пети, сделав не более двух ходов, но не может гарантированно выиграть, сделав не более одного хода",
    };
    text_format(text, "Найдите %s %s.%s\n", PICKS[task.pick].request,
                (is_misere ? MISERE_CLAIMS : CLAIMS)[task.claim], PICKS[task.pick].advice);
}

void design_write_statement(struct text *statement, const struct design *design)
{
    write_moves(statement, design);
    write_ending(statement, design);
    write_start(statement, design);
    for (int i = 0; i < DESIGN_TASKS; i++) {
        compose(statement, STATEMENT_TASK "{0}. ", FIRST_TASK_NUMBER + i, 0);
        write_task(statement, design->tasks[i], design->is_misere);
    }
}
