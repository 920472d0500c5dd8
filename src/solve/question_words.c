/* What a question is called, and what it asks, so that the reader can check that against what was meant. */
#include "solve/answer.h"

#include <string.h>

static const struct phrase *ordinal_of(int64_t number)
{
    static const struct phrase ORDINALS[] = {{"first", "первым"},
                                             {"second", "вторым"},
                                             {"third", "третьим"},
                                             {"fourth", "четвёртым"},
                                             {"fifth", "пятым"}};
    return number >= 1 && number <= (int64_t)COUNT_OF(ORDINALS) ? &ORDINALS[number - 1] : NULL;
}

static void say_claim(struct text *text, const struct rules *rules, const struct expression *claim)
{
    enum operation kind = claim->operation;
    int player = !claim_is_of_first(kind);
    const struct phrase *ordinal = ordinal_of(claim->value);
    struct fact winner = PLAYER(rules, player);
    struct fact rival = OF_PLAYER(rules, !player);
    struct fact by_move =
        NESTED(ordinal ? SAY("with his {0} move", "своим {0} ходом", PHRASE(ordinal))
                       : SAY("with his move {0}", "своим {0}-м ходом", NUMBER(claim->value)));
    if (claim->value == ANY_LENGTH) {
        text_say(text, SAY("{0} has a winning strategy", "у {0} есть выигрышная стратегия",
                           OF_PLAYER(rules, player)));
    } else if (claim_is_possible(kind)) {
        text_say(text, SAY("{0} may win {1} if {2} plays badly",
                           "{0} может выиграть {1} при неудачной игре {2}", winner, by_move, rival));
    } else if (claim->value == 0) {
        text_say(text,
                 SAY("{0} wins without making a move", "{0} выигрывает, не сделав ни одного хода", winner));
    } else if (claim->value == 1 && player == 0) {
        text_say(text, SAY("{0} can win {1}", "{0} может выиграть {1}", winner, by_move));
    } else if (claim->value == 2 && kind == OP_WIN_CLASS) {
        text_say(text, SAY("{0} cannot win in one move, but wins with his second, whatever {1} does",
                           "{0} не может выиграть за один ход, но выигрывает вторым при любой игре {1}",
                           winner, rival));
    } else {
        struct fact in_time =
            NESTED(claim->value == 1 ? by_move.pointer
                   : claim->value == 2 ? SAY("with his first or second move", "своим первым или вторым ходом")
                                       : SAY("{0} or sooner", "{0} или раньше", by_move));
        text_say(text, SAY("{0} wins {1}, whatever {2} does", "{0} выигрывает {1} при любой игре {2}", winner,
                           in_time, rival));
        if (claim->value > 1 && claim_is_class(kind)) {
            text_say(text, claim->value == 2 ? SAY(", but cannot be sure to win with the first",
                                                   ", но не гарантированно первым")
                                             : SAY(", but cannot be sure to win sooner",
                                                   ", но не может гарантировать более быструю победу"));
        }
    }
}

static bool denies_any_win(const struct expression *node, enum operation claim)
{
    return node->operation == OP_NOT && node->left->operation == claim && node->left->value == ANY_LENGTH;
}

/* `not first() and not second()`, in either order. */
static bool is_draw(const struct expression *node)
{
    return node->operation == OP_AND &&
           ((denies_any_win(node->left, OP_FIRST) && denies_any_win(node->right, OP_SECOND)) ||
            (denies_any_win(node->left, OP_SECOND) && denies_any_win(node->right, OP_FIRST)));
}

/* `winning_moves == 2`. */
static bool counts_winning_moves(const struct expression *node)
{
    return node->operation == OP_EQUAL && node->left->operation == OP_WINNING_MOVES &&
           node->right->is_constant;
}

/* `within` is the operation of which the condition is an operand. */
static void say_condition(struct text *text, const struct rules *rules, const struct expression *condition,
                          enum operation within)
{
    enum operation operation = condition->operation;
    if (claim_is_test(operation)) {
        say_claim(text, rules, condition);
    } else if (is_draw(condition)) {
        text_say(text, SAY("neither player has a winning strategy (a draw)",
                           "ни у кого нет выигрышной стратегии (ничья)"));
    } else if (counts_winning_moves(condition)) {
        text_say(text, SAY("{0} has exactly {1} winning {1|move|moves}",
                           "у {0} ровно {1} {1|выигрышный ход|выигрышных хода|выигрышных ходов}",
                           OF_PLAYER(rules, 0), NUMBER(condition->right->value)));
    } else if (condition->has_claim && operation == OP_NOT) {
        text_say(text, SAY("it is not true that ", "неверно, что "));
        say_condition(text, rules, condition->left, operation);
    } else if (operation_is_junction(operation)) {
        text_add(text, within != operation && within != OP_BOOLEAN ? "(" : "");
        say_condition(text, rules, condition->left, operation);
        text_say(text, operation == OP_AND ? SAY(", and ", ", и при этом ") : SAY(", or ", ", или "));
        say_condition(text, rules, condition->right, operation);
        text_add(text, within != operation && within != OP_BOOLEAN ? ")" : "");
    } else {
        expression_spell(text, condition, NULL);
    }
}

static void say_pick(struct text *text, const struct pick *pick)
{
    static const struct phrase PICKS[] = {
        [PICK_ALL] = {"all values of {0}", "все значения {0}"},
        [PICK_MIN] = {"the least value of {0}", "наименьшее значение {0}"},
        [PICK_MAX] = {"the greatest value of {0}", "наибольшее значение {0}"},
        [PICK_MINMAX] = {"the least and the greatest value of {0}", "наименьшее и наибольшее значения {0}"},
        [PICK_SMALLEST] = {"the {1} least {1|value|values} of {0}",
                           "{1} {1|наименьшее значение|наименьших значения|наименьших значений} {0}"},
        [PICK_LARGEST] = {"the {1} greatest {1|value|values} of {0}",
                          "{1} {1|наибольшее значение|наибольших значения|наибольших значений} {0}"},
        [PICK_SUM] = {"the sum of the values of {0}", "сумму значений {0}"},
        [PICK_PRODUCT] = {"the product of the values of {0}", "произведение значений {0}"},
        [PICK_COUNT] = {"the number of starts", "количество начальных позиций"},
    };
    static const struct phrase PAIRS[] = {{"the two least values of {0}", "два наименьших значения {0}"},
                                          {"the two greatest values of {0}", "два наибольших значения {0}"}};
    struct phrase words = pick->how_many == 2 ? PAIRS[pick->kind == PICK_LARGEST] : PICKS[pick->kind];
    struct text value = text_new(text->job);
    if (pick->value) {
        expression_spell(&value, pick->value, NULL);
    }
    text_say(text, &(struct message){words, {STRING(text_string(&value)), NUMBER(pick->how_many)}});
    if (pick->descending) {
        text_say(text, SAY(" (descending)", " (по убыванию)"));
    }
    text_free(&value);
}

/* "The sum of the two least" would put each pick in another case, so the total comes after the condition. */
static void say_total(struct text *text, const struct pick *pick)
{
    static const struct phrase TOTALS[] = {
        [TOTAL_NONE] = {"", ""},
        [TOTAL_SUM] = {"; give their sum", "; в ответ записать их сумму"},
        [TOTAL_PRODUCT] = {"; give their product", "; в ответ записать их произведение"},
        [TOTAL_DIFFERENCE] = {"; give the greatest less the least",
                              "; в ответ записать разность наибольшего и наименьшего"}};
    text_add(text, phrase_in(&TOTALS[pick->total], text->job->language));
}

void question_say(struct text *text, const struct rules *rules, const struct question *question)
{
    if (question->meaning || question->error) {
        text_add(text, question->meaning ? question->meaning : "");
        return;
    }
    if (question_asks_winner(question)) {
        bool is_tuple = question->starts->numbers[1] != NULL;
        text_say(text, SAY("Find who wins from ", "Определить, кто выигрывает из позиции "));
        for (size_t i = 0; i < RULES_MOST_NUMBERS && question->starts->numbers[i]; i++) {
            text_add(text, i > 0 ? ", " : is_tuple ? "(" : "");
            expression_spell(text, question->starts->numbers[i], NULL);
        }
        text_add(text, is_tuple ? ")" : "");
        return;
    }
    for (size_t i = 0; i < question->pick_count; i++) {
        text_say(text, i == 0 ? SAY("Find ", "Найти ") : SAY(", then ", ", затем "));
        const struct selection *unknowns = &question->starts->selection;
        if (question->picks[i].kind == PICK_COUNT && unknowns->count == 1) {
            text_say(text, SAY("the number of values of {0}", "количество значений {0}",
                               STRING(unknowns->ranges[0].name)));
        } else {
            say_pick(text, &question->picks[i]);
        }
        if (i + 1 < question->pick_count) {
            say_total(text, &question->picks[i]);
        }
    }
    if (!question->condition->is_constant || !question->condition->value) {
        enum pick_kind last = question->picks[question->pick_count - 1].kind;
        bool is_single = question->pick_count == 1 && (last == PICK_MIN || last == PICK_MAX);
        text_say(text, is_single ? SAY(" at which ", ", при котором ") : SAY(" at which ", ", при которых "));
        say_condition(text, rules, question->condition, OP_BOOLEAN);
    }
    say_total(text, &question->picks[question->pick_count - 1]);
}

/* The usual questions are named after their classes, which have Russian names too. */
const char *question_shown_name(struct job *job, const struct question *question)
{
    static const struct {
        const char *name;
        struct phrase shown;
    } USUAL[] = {{"W1", {"W1", "В1"}},
                 {"L1", {"L1", "П1"}},
                 {"W2", {"W2", "В2"}},
                 {"L2", {"L2", "П2"}},
                 {"unlucky", {"unlucky", "Неудачный ход"}},
                 {"winner", {"Winner", "Победитель"}}};
    for (size_t i = 0; i < COUNT_OF(USUAL); i++) {
        if (strcmp(question->name, USUAL[i].name) == 0) {
            return phrase_in(&USUAL[i].shown, job->language);
        }
    }
    return question->shown_name ? question->shown_name : question->name;
}

const char *label_in_russian(struct job *job, const char *name)
{
    static const char *const LETTERS[] = {"а", "б", "в", "г", "д", "е", "ж", "з"};
    size_t digits = strspn(name, "0123456789");
    size_t letter = (size_t)(name[digits] - 'a');
    if (digits == 0 || letter >= COUNT_OF(LETTERS) ||
        name[digits + 1 + strspn(name + digits + 1, "0123456789")] != '\0') {
        return name;
    }
    return job_say(job, SAY("{0}{1}{2}", "{0}{1}{2}", SLICE(name, digits), STRING(LETTERS[letter]),
                            STRING(name + digits + 1)));
}

bool question_is_called(struct job *job, const struct question *question, const char *name)
{
    return strcmp(name, question->name) == 0 || strcmp(name, question_shown_name(job, question)) == 0 ||
           strcmp(name, label_in_russian(job, question->name)) == 0;
}
