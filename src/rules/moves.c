#include "rules/moves.h"

#include "core/number.h"

#include <string.h>

enum { STEPS_BETWEEN_POLLS = 1 << 14 };

/*
 * The number of the position, `a`, if the filter demands `a % k == 0` of the variable in this slot; else
 * NULL.
 */
static const struct expression *dividend_in(const struct expression *filter, size_t slot)
{
    if (filter->operation == OP_AND) {
        const struct expression *dividend = dividend_in(filter->left, slot);
        return dividend ? dividend : dividend_in(filter->right, slot);
    }
    const struct expression *remainder = filter->left;
    bool is_test = filter->operation == OP_EQUAL && filter->right->is_constant && filter->right->value == 0 &&
                   remainder->operation == OP_REMAINDER && expression_is_slot(remainder->right, slot) &&
                   remainder->left->operation == OP_VARIABLE && remainder->left->value < SLOT_OF_FIRST_RANGE;
    return is_test ? remainder->left : NULL;
}

/*
 * Of the numbers that give one quotient only the greatest can divide, so 2√n steps meet every divisor of n.
 */
static int64_t next_divisor_candidate(int64_t dividend, int64_t after, int64_t most)
{
    return after < dividend ? least_of(dividend / (dividend / (after + 1)), most) : most;
}

/* Moves on the last variable that has a value left. False if none has. */
static bool advance(struct selector *selector)
{
    int64_t *values = selector->scope->slots + SLOT_OF_FIRST_RANGE;
    while (selector->set > 0 && values[selector->set - 1] == selector->most[selector->set - 1]) {
        selector->set--;
    }
    if (selector->set == 0) {
        return false;
    }
    size_t last = selector->set - 1;
    bool skips = selector->dividend > 0 && selector->set == selector->selection->count && values[last] > 0;
    values[last] = skips ? next_divisor_candidate(selector->dividend, values[last], selector->most[last])
                         : values[last] + 1;
    return true;
}

enum selected selector_next(struct selector *selector)
{
    const struct selection *selection = selector->selection;
    struct scope *scope = selector->scope;
    if (selector->tried++ > 0 && !advance(selector)) {
        return SELECTION_OVER;
    }
    while (selector->set < selection->count) {
        const struct range *range = &selection->ranges[selector->set];
        int64_t least = expression_value(range->least, scope);
        int64_t most = range->most ? expression_value(range->most, scope) : selector->open_end;
        if (least > most) {
            break;
        }
        scope->slots[SLOT_OF_FIRST_RANGE + selector->set] = least;
        selector->most[selector->set++] = most;
    }
    bool selected = selector->set == selection->count &&
                    (!selection->filter || expression_value(selection->filter, scope));
    if (scope->fault.kind != FAULT_NONE) {
        return SELECTION_OVER;
    }
    return selected ? SELECTED : PASSED_OVER;
}

/* One range that is too long shows at the first step, without a walk to its end. */
static bool has_too_many_choices(const struct selector *selector)
{
    if (selector->tried > 1 || selector->set == 0 || selector->dividend > 0) {
        return selector->tried > RULES_MOST_CHOICES + 1;
    }
    size_t last = selector->set - 1;
    int64_t least = selector->scope->slots[SLOT_OF_FIRST_RANGE + last];
    return (uint64_t)selector->most[last] - (uint64_t)least >= RULES_MOST_CHOICES;
}

/* False when there is no more, on a fault, or when the job fails. */
static bool select_next(struct job *job, const struct rules *rules, struct span line,
                        struct selector *selector)
{
    for (;;) {
        enum selected selected = selector_next(selector);
        if (has_too_many_choices(selector)) {
            return job_fail_at(job, JOCUS_LIMIT, &rules->source, line,
                               SAY("The move has more than {0} choices in one position",
                                   "У этого хода более {0} вариантов в одной позиции",
                                   NUMBER(RULES_MOST_CHOICES)));
        }
        if (selector->tried % STEPS_BETWEEN_POLLS == 0 && !job_poll(job)) {
            return false;
        }
        if (selected != PASSED_OVER) {
            return selected == SELECTED;
        }
    }
}

enum ending rules_try_ending(const struct rules *rules, const int64_t *position, struct fault *fault)
{
    struct scope scope;
    scope_enter(&scope, rules, position);
    enum ending ending = GOES_ON;
    if (rules->end && expression_value(rules->end, &scope)) {
        ending = rules->lose && expression_value(rules->lose, &scope) ? MOVER_LOST : MOVER_WON;
    }
    *fault = scope.fault;
    return ending;
}

bool rules_ending(struct job *job, const struct rules *rules, const int64_t *position, enum ending *ending)
{
    struct fault fault;
    *ending = rules_try_ending(rules, position, &fault);
    return fault.kind == FAULT_NONE || rules_fail(job, rules, fault, position);
}

static bool add_move(struct job *job, const struct rules *rules, size_t line, struct scope *scope,
                     struct move_list *moves)
{
    const struct move_rule *move = &rules->moves.items[line];
    int64_t to[RULES_MOST_NUMBERS];
    memcpy(to, scope->slots, rules->count * sizeof *to);
    for (size_t i = 0; i < move->count; i++) {
        to[move->assignments[i].slot] = expression_value(move->assignments[i].value, scope);
    }
    return move_list_add(job, moves, (struct position){to, rules->count}, (int64_t)line);
}

static struct selector choices_of(const struct move_rule *move, struct scope *scope)
{
    const struct selection *selection = &move->selection;
    const struct expression *dividend =
        selection->filter && selection->count > 0
            ? dividend_in(selection->filter, SLOT_OF_FIRST_RANGE + selection->count - 1)
            : NULL;
    struct selector selector = selector_new(&move->selection, scope);
    selector.dividend = dividend ? scope->slots[dividend->value] : 0;
    return selector;
}

static void add_choices(struct job *job, const struct rules *rules, size_t line, struct scope *scope,
                        struct move_list *moves)
{
    const struct move_rule *move = &rules->moves.items[line];
    struct selector selector = choices_of(move, scope);
    while (select_next(job, rules, move->span, &selector) && add_move(job, rules, line, scope, moves)) {
    }
    moves->work += selector.tried;
}

bool rules_try_moves(struct job *job, const struct rules *rules, const int64_t *from, struct move_list *moves,
                     struct fault *fault)
{
    struct scope scope;
    scope_enter(&scope, rules, from);
    for (size_t line = 0; line < rules->moves.count && job_ok(job); line++) {
        const struct move_rule *move = &rules->moves.items[line];
        if (move->selection.count > 0) {
            add_choices(job, rules, line, &scope, moves);
        } else if (!move->selection.filter || expression_value(move->selection.filter, &scope)) {
            add_move(job, rules, line, &scope, moves);
        }
    }
    moves->work += rules->moves.count;
    *fault = scope.fault;
    return job_ok(job);
}

bool rules_moves(struct job *job, const struct rules *rules, const int64_t *from, struct move_list *moves)
{
    struct fault fault;
    return rules_try_moves(job, rules, from, moves, &fault) &&
           (fault.kind == FAULT_NONE || rules_fail(job, rules, fault, from));
}

bool rules_has_move(struct job *job, const struct rules *rules, const int64_t *from, bool *has_move,
                    uint64_t *work)
{
    struct scope scope;
    scope_enter(&scope, rules, from);
    *has_move = rules_always_move(rules);
    for (size_t line = 0; line < rules->moves.count && !*has_move && job_ok(job); line++) {
        struct selector selector = choices_of(&rules->moves.items[line], &scope);
        *has_move = select_next(job, rules, rules->moves.items[line].span, &selector);
        *work += selector.tried;
    }
    return scope.fault.kind == FAULT_NONE ? job_ok(job) : rules_fail(job, rules, scope.fault, from);
}

/* Such as `last != 2`. */
static bool is_ban(const struct expression *filter)
{
    return filter->operation == OP_UNEQUAL && filter->left->operation == OP_VARIABLE &&
           filter->right->is_constant;
}

bool rules_always_move(const struct rules *rules)
{
    const struct expression *ban = NULL;
    for (size_t line = 0; line < rules->moves.count; line++) {
        const struct selection *selection = &rules->moves.items[line].selection;
        const struct expression *filter = selection->filter;
        if (selection->count > 0 || (filter && !is_ban(filter))) {
            continue;
        }
        if (!filter ||
            (ban && ban->left->value == filter->left->value && ban->right->value != filter->right->value)) {
            return true;
        }
        ban = filter;
    }
    return false;
}

bool rules_splits(struct job *job, const struct rules *rules, int64_t heap, split_array *splits)
{
    struct scope scope = {.slots = {heap}};
    for (size_t line = 0; line < rules->splits.count; line++) {
        const struct split_rule *rule = &rules->splits.items[line];
        struct selector selector = selector_new(&rule->selection, &scope);
        while (select_next(job, rules, rule->span, &selector)) {
            struct split split = {expression_value(rule->total, &scope), rule->unequal};
            if (!array_push(job, splits, split)) {
                return false;
            }
        }
    }
    return scope.fault.kind == FAULT_NONE ? job_ok(job) : rules_fail(job, rules, scope.fault, &heap);
}

void numbers_spell(struct text *text, const struct rules *rules, const int64_t *position)
{
    for (size_t i = 0; i < rules->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        text_add_number(text, position[i]);
    }
}

void position_spell(struct text *text, const struct rules *rules, const int64_t *position)
{
    text_add(text, rules->count > 1 ? "(" : "");
    numbers_spell(text, rules, position);
    text_add(text, rules->count > 1 ? ")" : "");
}

bool rules_fail(struct job *job, const struct rules *rules, struct fault fault, const int64_t *position)
{
    static const struct phrase CAUSES[] = {
        [FAULT_OVERFLOW] = {"Overflow: the value does not fit 64 bits",
                            "Переполнение: значение не умещается в 64 бита"},
        [FAULT_ZERO_DIVISOR] = {"Division by zero", "Деление на ноль"},
        [FAULT_NEGATIVE_POWER] = {"A negative power is not a whole number",
                                  "Отрицательная степень не даёт целого числа"},
    };
    struct text place = text_new(job);
    if (position) {
        text_say(&place, SAY(" in position ", " в позиции "));
        position_spell(&place, rules, position);
    }
    jocus_status status = fault.kind == FAULT_OVERFLOW ? JOCUS_LIMIT : JOCUS_BAD_INPUT;
    const struct message *message =
        SAY("{0}{1}", "{0}{1}", PHRASE(&CAUSES[fault.kind]), STRING(text_string(&place)));
    /* An expression that was read from another text, or made by hand, has no place in this one. */
    if (fault.where->span.end == 0 || fault.where->span.end > rules->source.size) {
        return job_fail(job, status, message);
    }
    return job_fail_at(job, status, &rules->source, fault.where->span, message);
}
