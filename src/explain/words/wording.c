/* The usual changes of a number have verbs of their own; any other is said as a replacement. */
#include "explain/words/wording.h"

#include "explain/algebra/formula.h"
#include "explain/words/notation.h"
#include "rules/signs.h"

enum { MOST_NAMED_HEAPS = 3 };

/* The only heap, and then each of several. */
static const struct heap_name {
    struct phrase object, into, out_of;
} HEAP_NAMES[] = {
    {{"the heap", "кучу"}, {"", ""}, {"", ""}},
    {{"the first heap", "первую кучу"},
     {" to the first heap", " в первую кучу"},
     {" from the first heap", " из первой кучи"}},
    {{"the second heap", "вторую кучу"},
     {" to the second heap", " во вторую кучу"},
     {" from the second heap", " из второй кучи"}},
    {{"the third heap", "третью кучу"},
     {" to the third heap", " в третью кучу"},
     {" from the third heap", " из третьей кучи"}},
};

static bool has_heaps(const struct rules *rules)
{
    return rules->heaps > 0 && rules->heaps <= MOST_NAMED_HEAPS;
}

void position_names_say(struct text *text, const struct rules *rules)
{
    text_add(text, rules->count > 1 ? "(" : "");
    for (size_t i = 0; i < rules->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        text_add(text, rules->names[i]);
    }
    text_add(text, rules->count > 1 ? ")" : "");
}

/* Whether the move is allowed only when this division leaves no remainder. */
static bool divides_exactly(const struct expression *filter, const struct expression *division)
{
    int64_t divisor = 0;
    int64_t modulus = 0;
    int64_t remainder = 0;
    if (filter != NULL && filter->operation == OP_AND) {
        return divides_exactly(filter->left, division) || divides_exactly(filter->right, division);
    }
    return filter != NULL && filter->operation == OP_EQUAL && filter->left->operation == OP_REMAINDER &&
           expression_is_slot(filter->left->left, (size_t)division->left->value) &&
           expression_constant(division->right, &divisor) &&
           expression_constant(filter->left->right, &modulus) &&
           expression_constant(filter->right, &remainder) && modulus == divisor && remainder == 0;
}

enum verb { VERB_ADD, VERB_TAKE, VERB_MULTIPLY, VERB_DIVIDE, VERB_ROUND_DOWN, VERB_ROUND_UP, VERB_SET };

/*
 * {0} is what changes and {1} the other operand. For heaps that is a number, and {2} and {3} name the place.
 */
static const struct {
    struct phrase of_number, of_heap;
} VERBS[] = {
    [VERB_ADD] = {{"add {1} to {0}", "увеличить {0} на {1}"},
                  {"add {1} {1|stone|stones}{2}", "добавить{2} {1} {1|камень|камня|камней}"}},
    [VERB_TAKE] = {{"take {1} from {0}", "уменьшить {0} на {1}"},
                   {"take {1} {1|stone|stones}{3}", "убрать{3} {1} {1|камень|камня|камней}"}},
    [VERB_MULTIPLY] = {{"multiply {0} by {1}", "умножить {0} на {1}"},
                       {"multiply {0} by {1}", "увеличить {0} в {1} {1|раз|раза|раз}"}},
    [VERB_DIVIDE] = {{"divide {0} by {1}", "разделить {0} на {1}"},
                     {"divide {0} by {1}", "уменьшить {0} в {1} {1|раз|раза|раз}"}},
    [VERB_ROUND_DOWN] = {{"divide {0} by {1}, rounding down", "разделить {0} на {1} с округлением вниз"},
                         {"divide {0} by {1}, rounding down",
                          "уменьшить {0} в {1} {1|раз|раза|раз} с округлением вниз"}},
    [VERB_ROUND_UP] = {{"divide {0} by {1}, rounding up", "разделить {0} на {1} с округлением вверх"},
                       {"divide {0} by {1}, rounding up",
                        "уменьшить {0} в {1} {1|раз|раза|раз} с округлением вверх"}},
    [VERB_SET] = {{"set {0} to {1}", "сделать {0} равным {1}"}, {NULL, NULL}},
};

static enum verb verb_of(const struct assignment *assignment, const struct expression *filter)
{
    const struct expression *value = assignment->value;
    if (expression_is_slot(expression_rounded_up(value), assignment->slot)) {
        return VERB_ROUND_UP;
    }
    switch (expression_is_slot(value->left, assignment->slot) ? value->operation : OP_NUMBER) {
    case OP_ADD:
        return VERB_ADD;
    case OP_SUBTRACT:
        return VERB_TAKE;
    case OP_MULTIPLY:
        return VERB_MULTIPLY;
    case OP_DIVIDE:
        return divides_exactly(filter, value) ? VERB_DIVIDE : VERB_ROUND_DOWN;
    default:
        return VERB_SET;
    }
}

static void say_assignment(struct text *text, const struct rules *rules, const struct assignment *assignment,
                           const struct expression *filter)
{
    enum verb verb = verb_of(assignment, filter);
    const struct expression *operand = verb == VERB_SET ? assignment->value : assignment->value->right;
    int64_t amount = 0;
    if (verb != VERB_SET && has_heaps(rules) && assignment->slot < rules->heaps &&
        expression_constant(operand, &amount)) {
        const struct heap_name *heap = &HEAP_NAMES[assignment->slot + (rules->heaps > 1)];
        text_say(text, &(struct message){VERBS[verb].of_heap,
                                         {PHRASE(&heap->object), NUMBER(amount), PHRASE(&heap->into),
                                          PHRASE(&heap->out_of)}});
        return;
    }
    if (verb == VERB_ADD && rules->heaps == 2 && assignment->slot < 2 &&
        expression_is_slot(operand, 1 - assignment->slot)) {
        text_say(text, SAY("add{0} as many stones as the other holds",
                           "добавить{0} столько камней, сколько в другой",
                           PHRASE(&HEAP_NAMES[assignment->slot + 1].into)));
        return;
    }
    text_say(text, &(struct message){
                       VERBS[verb].of_number,
                       {STRING(rules->names[assignment->slot]), STRING(formula_words(text->job, operand))}});
}

static void say_selection(struct text *text, const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct range *range = &selection->ranges[i];
        text_say(text, i == 0 ? SAY(", where ", ", где ") : VERBATIM(", "));
        if (range->most == NULL) {
            text_format(text, "%s ≥ ", range->name);
            formula_say(text, range->least);
        } else {
            formula_say(text, range->least);
            text_format(text, " ≤ %s ≤ ", range->name);
            formula_say(text, range->most);
        }
    }
    if (selection->filter != NULL) {
        text_say(text, selection->count > 0 ? SAY(" and ", " и ") : SAY(", if ", ", если "));
        formula_say_condition(text, selection->filter, true);
    }
}

/* `move used = 1 if used == 0`, where no other move touches `used`. */
static bool is_single_pass(const struct rules *rules, const struct move_rule *move)
{
    const struct assignment *spent = move->assignments;
    const struct expression *filter = move->selection.filter;
    bool is_single = move->count == 1 && spent->value->is_constant && spent->value->value == 1 &&
                     filter != NULL && filter->operation == OP_EQUAL &&
                     expression_is_slot(filter->left, spent->slot) && filter->right->is_constant &&
                     filter->right->value == 0 && move_is_pass(rules, move);
    for (const struct move_rule *other = rules->moves.items;
         other < rules->moves.items + rules->moves.count && is_single; other++) {
        for (size_t i = 0; i < other->count; i++) {
            is_single &= other == move || other->assignments[i].slot != spent->slot;
        }
    }
    return is_single;
}

void move_rule_say(struct text *text, const struct rules *rules, const struct move_rule *move)
{
    bool only_bans = rules_ban_repeats(rules) ||
                     rules_ban_own_repeats(rules); /* which rules_report says once for all the moves */
    size_t count = only_bans ? 1 : move->count;
    struct selection selection = move->selection;
    if (is_single_pass(rules, move)) {
        text_say(text, SAY("pass, unless either player already has",
                           "пропустить ход, если этого ещё не делал ни один из игроков"));
        return;
    }
    size_t first = move_is_swap(move) ? 2 : 0;
    if (first > 0) {
        text_say(text, SAY("swap {0} and {1}", "поменять {0} и {1} местами",
                           STRING(rules->names[move->assignments[0].slot]),
                           STRING(rules->names[move->assignments[1].slot])));
    }
    for (size_t i = first; i < count; i++) {
        if (i > 0) {
            text_say(text, i + 1 < count ? VERBATIM(", ") : SAY(" and ", " и "));
        }
        say_assignment(text, rules, &move->assignments[i], selection.filter);
    }
    selection.filter = only_bans ? NULL : move_needed_filter(rules, move);
    say_selection(text, &selection);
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
        if (is_single_pass(rules, &rules->moves.items[i])) {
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
    bool is_sum = has_heaps(rules) && formula_linear(node, &form) && form.constant == 0;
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
    say_selection(text, &starts->selection);
}

static void say_position(struct text *text, const struct rules *rules)
{
    static const struct phrase HEAPS[MOST_NAMED_HEAPS] = {
        {"There is one heap, of {0} stones", "Есть одна куча, в ней {0} камней"},
        {"There are two heaps, of {0} and {1} stones", "Есть две кучи, в них {0} и {1} камней"},
        {"There are three heaps, of {0}, {1} and {2} stones", "Есть три кучи, в них {0}, {1} и {2} камней"},
    };
    if (has_heaps(rules)) {
        text_say(text, &(struct message){
                           HEAPS[rules->heaps - 1],
                           {STRING(rules->names[0]), STRING(rules->names[1]), STRING(rules->names[2])}});
    }
    if (!has_heaps(rules) || (rules->count > 1 && !rules_ban_repeats(rules))) {
        text_say(text, has_heaps(rules) ? SAY("; a position is ", "; позиция — ")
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
