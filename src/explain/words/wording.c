/* The position and the ending in words, and the whole rules from those and the moves (move_words.c). */
#include "explain/words/wording.h"

#include "explain/algebra/formula.h"
#include "explain/words/notation.h"

void position_names_say(struct text *text, const struct rules *rules)
{
    text_add(text, rules->count > 1 ? "(" : "");
    for (size_t i = 0; i < rules->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        text_add(text, rules->names[i]);
    }
    text_add(text, rules->count > 1 ? ")" : "");
}

void positions_convention_say(struct text *text, const struct rules *rules)
{
    if (rules_ban_repeats(rules)) {
        text_say(
            text,
            SAY("A position's class also depends on the move that led to it, since that move is now barred",
                "Класс позиции зависит и от того, каким ходом она получена: этот ход теперь запрещён"));
        return;
    }
    text_say(text, SAY("A position is written ", "Позицию записываем как "));
    position_names_say(text, rules);
    if (rules->heaps == 2 && rules->count == 2) {
        text_say(text, SAY(", where {0} is the first heap and {1} the second",
                           ", где {0} — первая куча, {1} — вторая", STRING(rules->names[0]),
                           STRING(rules->names[1])));
    }
    bool has_two_marks = rules_ban_own_repeats(rules);
    if (has_two_marks) {
        text_say(text, SAY(", where {0} tells the last move and {1} the one before it:",
                           ", где {0} помнит последний ход, а {1} — предпоследний:",
                           STRING(rules->names[rules->count - 2]), STRING(rules->names[rules->count - 1])));
    }
    for (size_t i = 0; i < rules->moves.count; i++) {
        if (move_is_single_pass(rules, &rules->moves.items[i])) {
            text_say(text,
                     SAY(", where {0} = 1 once the pass is spent", ", где {0} = 1, если пас уже использован",
                         STRING(rules->names[rules->moves.items[i].assignments[0].slot])));
        }
    }
    for (size_t i = 0; i < rules->moves.count && (has_two_marks || rules_mark_moves(rules)); i++) {
        const struct move_rule *move = &rules->moves.items[i];
        text_say(text, i > 0 || has_two_marks
                           ? VERBATIM(i > 0 ? ";" : "")
                           : SAY(", where {0} tells the previous move:", ", где {0} помнит предыдущий ход:",
                                 STRING(rules->names[rules->count - 1])));
        text_say(text, SAY(" {0} for ", " {0} — ход ", NUMBER(move_mark(move))));
        move_sign_say(text, rules, move, NULL);
    }
}

static bool is_total(const struct rules *rules, const struct expression *node)
{
    struct linear_form form;
    bool is_sum = rules_have_heaps(rules) && formula_linear(node, &form) && form.constant == 0;
    for (size_t slot = 0; slot < SLOT_COUNT && is_sum; slot++) {
        is_sum = form.factors[slot] == (slot < rules->heaps);
    }
    return is_sum;
}

static bool is_either_heap(const struct rules *rules, const struct expression *node, enum operation extreme)
{
    return rules->heaps == 2 && node->operation == extreme && expression_is_slot(node->left, 0) &&
           expression_is_slot(node->right, 1);
}

/* A bound on the stones of all the heaps is said in words, and any other condition as a formula. */
static void say_test(struct text *text, const struct rules *rules, const struct expression *test, bool holds)
{
    static const struct phrase BOUNDS[][2] = {
        [OP_LESS] = {{"at least", "не меньше"}, {"fewer than", "меньше"}},
        [OP_AT_MOST] = {{"more than", "больше"}, {"at most", "не больше"}},
        [OP_GREATER] = {{"at most", "не больше"}, {"more than", "больше"}},
        [OP_AT_LEAST] = {{"fewer than", "меньше"}, {"at least", "не меньше"}},
    };
    int64_t bound = 0;
    test = without_negations(test, &holds);
    bool is_bound = operation_is_inequality(test->operation) && expression_constant(test->right, &bound);
    bool is_of_any = is_bound && is_either_heap(rules, test->left,
                                                holds == (test->operation >= OP_GREATER) ? OP_MAX : OP_MIN);
    if (!is_of_any && !(is_bound && is_total(rules, test->left))) {
        formula_say_condition(text, test, holds);
        return;
    }
    const struct message *holder = is_of_any          ? SAY("either heap holds", "в одной из куч")
                                   : rules->heaps > 1 ? SAY("the heaps together hold", "в кучах вместе")
                                                      : SAY("the heap holds", "в куче");
    text_say(text, SAY("{0} {1} {2} {2|stone|stones}", "{0} {1} {2} {2|камня|камней|камней}", NESTED(holder),
                       PHRASE(&BOUNDS[test->operation][holds]), NUMBER(bound)));
}

void ending_say(struct text *text, const struct rules *rules)
{
    if (rules->end == NULL) {
        text_say(text, SAY("A player who cannot move loses", "Проигрывает тот, кто не может сделать ход"));
        return;
    }
    text_say(text, SAY("The game ends as soon as ", "Игра заканчивается, как только "));
    say_test(text, rules, rules->end, true);
    int64_t loses = 0;
    if (rules->lose == NULL || expression_constant(rules->lose, &loses)) {
        text_say(text, loses != 0
                           ? SAY("; the player who made that move loses", "; сделавший этот ход проигрывает")
                           : SAY("; the player who made that move wins", "; сделавший этот ход выигрывает"));
        return;
    }
    text_say(text, SAY(". The player who made that move wins if ", ". Сделавший этот ход выигрывает, если "));
    say_test(text, rules, rules->lose, false);
    text_say(text, SAY(", and otherwise loses", ", а иначе проигрывает"));
}

void starts_say(struct text *text, const struct rules *rules, const struct starts *starts)
{
    position_formula_say(text, rules, starts->numbers, false);
    selection_say(text, &starts->selection);
}

/* Whether a test is said in stones, or not at all. It may be NULL. */
static bool needs_no_name(const struct rules *rules, const struct expression *test)
{
    bool holds = true;
    if (test == NULL || test->is_constant) {
        return true;
    }
    test = without_negations(test, &holds);
    return operation_is_inequality(test->operation) && test->right->is_constant &&
           is_total(rules, test->left);
}

/* Whether the game is one heap, whose rules are all said without its letter. */
static bool is_nameless_heap(const struct rules *rules)
{
    bool is_nameless = rules->heaps == 1 && rules->count == 1 && needs_no_name(rules, rules->end) &&
                       needs_no_name(rules, rules->lose);
    for (size_t i = 0; is_nameless && i < rules->moves.count; i++) {
        is_nameless = move_is_plain_step(rules, &rules->moves.items[i]);
    }
    return is_nameless;
}

static void say_position(struct text *text, const struct rules *rules)
{
    static const struct phrase HEAPS[MOST_NAMED_HEAPS] = {
        {"There is one heap, of {0} stones", "Есть одна куча, в ней {0} камней"},
        {"There are two heaps, of {0} and {1} stones", "Есть две кучи, в них {0} и {1} камней"},
        {"There are three heaps, of {0}, {1} and {2} stones", "Есть три кучи, в них {0}, {1} и {2} камней"},
    };
    if (is_nameless_heap(rules)) {
        text_say(text, SAY("There is one heap of stones", "Есть одна куча камней"));
    } else if (rules_have_heaps(rules)) {
        text_say(text, &(struct message){
                           HEAPS[rules->heaps - 1],
                           {STRING(rules->names[0]), STRING(rules->names[1]), STRING(rules->names[2])}});
    }
    if (!rules_have_heaps(rules) || (rules->count > 1 && !rules_ban_repeats(rules))) {
        text_say(text, rules_have_heaps(rules) ? SAY("; a position is ", "; позиция — ")
                                               : SAY("A position is ", "Позиция — "));
        struct rules seen = *rules;
        seen.count -= rules_ban_repeats(rules);
        text_say(text, seen.count == 1 ? SAY("the number ", "число ") : VERBATIM(""));
        position_names_say(text, &seen);
    }
}

void rules_report(struct report *report, const struct rules *rules)
{
    struct text words = text_new(report_job(report));
    say_position(&words, rules);
    report_paragraph(report, SAY("{0}. In one move a player may:", "{0}. За один ход можно:",
                                 STRING(text_string(&words))));
    for (size_t i = 0; i < rules->moves.count; i++) {
        text_cut(&words, 0);
        move_rule_say(&words, rules, &rules->moves.items[i]);
        text_add(&words, i + 1 < rules->moves.count ? ";" : ".");
        report_item(report, 0, VERBATIM(text_string(&words)));
    }
    text_cut(&words, 0);
    if (rules_ban_repeats(rules)) {
        text_say(&words, SAY("A player may not repeat the move that his opponent has just made. ",
                             "Нельзя повторять ход, который только что сделал соперник. "));
    }
    if (rules_ban_own_repeats(rules)) {
        text_say(&words, SAY("A player may not repeat his own previous move. ",
                             "Нельзя повторять свой предыдущий ход. "));
    }
    ending_say(&words, rules);
    text_add(&words, ".");
    report_paragraph(report, VERBATIM(text_string(&words)));
}
