/* Prints rules back as a rule file, with no more parentheses than they need. */
#include "rules/syntax.h"

static enum level level_of(const struct expression *expression)
{
    bool is_negative = expression->operation == OP_NUMBER && expression->value < 0;
    return is_negative ? LEVEL_SIGN : NOTATIONS[expression->operation].level;
}

static void spell_operand(struct text *text, const struct expression *operand, enum level least,
                          const char *const *names)
{
    bool is_loose = level_of(operand) < least;
    text_add(text, is_loose ? "(" : "");
    expression_spell(text, operand, names);
    text_add(text, is_loose ? ")" : "");
}

static void spell_claim(struct text *text, const struct expression *claim)
{
    bool is_call = claim->operation <= OP_SECOND_MAY;
    text_add(text, NOTATIONS[claim->operation].sign);
    text_add(text, is_call ? "(" : "");
    if (claim->operation != OP_WINNING_MOVES && claim->value != ANY_LENGTH) {
        text_add_number(text, claim->value);
    }
    text_add(text, is_call ? ")" : "");
}

static void spell_arguments(struct text *text, const struct expression *call, const char *const *names)
{
    if (call->right && call->left->operation == call->operation) {
        spell_arguments(text, call->left, names);
    } else {
        expression_spell(text, call->left, names);
    }
    if (call->right) {
        text_add(text, ", ");
        expression_spell(text, call->right, names);
    }
}

static void spell_operation(struct text *text, const struct expression *expression, const char *const *names)
{
    const struct notation *notation = &NOTATIONS[expression->operation];
    enum level level = notation->level;
    if (level == LEVEL_ATOM) {
        text_add(text, notation->sign);
        text_add_char(text, '(');
        spell_arguments(text, expression, names);
        text_add_char(text, ')');
    } else if (!expression->right) {
        text_add(text, level == LEVEL_NOT ? "not " : "-");
        spell_operand(text, expression->left, level == LEVEL_NOT ? LEVEL_SUM : level, names);
    } else {
        /* Powers group to the right, and comparisons would form a chain. */
        bool groups_left = level != LEVEL_POWER && level != LEVEL_COMPARISON;
        spell_operand(text, expression->left, groups_left ? level : level + 1, names);
        text_format(text, " %s ", notation->sign);
        spell_operand(text, expression->right, level == LEVEL_POWER ? LEVEL_SIGN : level + 1, names);
    }
}

void expression_spell(struct text *text, const struct expression *expression, const char *const *names)
{
    if (expression->operation == OP_NUMBER) {
        text_add_number(text, expression->value);
    } else if (expression->operation == OP_BOOLEAN) {
        text_add(text, expression->value ? "true" : "false");
    } else if (expression->operation == OP_VARIABLE) {
        text_add(text, names && names[expression->value] ? names[expression->value] : expression->name);
    } else if (expression->operation == OP_CHOICE) {
        text_add_char(text, '(');
        expression_spell(text, expression->left, names);
        text_add(text, " if ");
        expression_spell(text, expression->test, names);
        text_add(text, " else ");
        expression_spell(text, expression->right, names);
        text_add_char(text, ')');
    } else if (operation_is_claim(expression->operation)) {
        spell_claim(text, expression);
    } else {
        spell_operation(text, expression, names);
    }
}

/* Nothing if the expression is NULL. */
static void spell_after(struct text *text, const char *lead, const struct expression *expression)
{
    if (expression) {
        text_add(text, lead);
        expression_spell(text, expression, NULL);
    }
}

static void spell_selection(struct text *text, const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        text_add(text, i == 0 ? " for " : ", ");
        text_add(text, selection->ranges[i].name);
        spell_after(text, " in ", selection->ranges[i].least);
        text_add(text, "..");
        spell_after(text, "", selection->ranges[i].most);
    }
    spell_after(text, " if ", selection->filter);
}

/* This and the next two write no keyword and no line break: "a += 1 if a < 9". */
static void move_rule_spell(struct text *text, const struct rules *rules, const struct move_rule *move)
{
    for (size_t i = 0; i < move->count; i++) {
        size_t slot = move->assignments[i].slot;
        const struct expression *value = move->assignments[i].value;
        const char *assigning = NOTATIONS[value->operation].assigning;
        bool is_update = assigning && expression_is_slot(value->left, slot);
        text_format(text, "%s%s %s", i == 0 ? "" : ", ", rules->names[slot], is_update ? assigning : "=");
        spell_after(text, " ", is_update ? value->right : value);
    }
    spell_selection(text, &move->selection);
}

static void starts_spell(struct text *text, const struct rules *rules, const struct starts *starts)
{
    for (size_t i = 0; i < rules->count; i++) {
        spell_after(text, i == 0 ? "" : ", ", starts->numbers[i]);
    }
    spell_selection(text, &starts->selection);
}

static void question_spell(struct text *text, const struct question *question)
{
    if (question_asks_winner(question)) {
        text_add(text, "winner");
    }
    for (size_t i = 0; i < question->pick_count; i++) {
        const struct pick *pick = &question->picks[i];
        text_add(text, i == 0 ? "" : ", ");
        if (pick->total != TOTAL_NONE) {
            text_format(text, "%s of ", TOTAL_WORDS[pick->total]);
        }
        text_add(text, PICK_WORDS[pick->kind]);
        if (pick->kind == PICK_SMALLEST || pick->kind == PICK_LARGEST) {
            text_add_char(text, ' ');
            text_add_number(text, pick->how_many);
        }
        spell_after(text, " ", pick->value);
        text_add(text, pick->descending ? " descending" : "");
    }
    spell_after(text, " where ", question->condition);
}

static void spell_game(struct text *text, const struct rules *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        text_add(text, i == 0 ? "position " : ", ");
        text_add(text, rules->names[i]);
    }
    for (size_t i = 0; i < rules->moves.count; i++) {
        text_add(text, "\nmove ");
        move_rule_spell(text, rules, &rules->moves.items[i]);
    }
    for (size_t i = 0; i < rules->splits.count; i++) {
        const struct split_rule *split = &rules->splits.items[i];
        spell_after(text, "\nsplit ", split->total);
        text_add(text, split->unequal ? " unequal" : "");
        spell_selection(text, &split->selection);
    }
    spell_after(text, "\nend ", rules->end);
    spell_after(text, "\nlose ", rules->lose);
    text_add(text, rules->count_made ? "\ncount made\n" : "\n");
}

static void spell_start_line(struct text *text, const struct rules *rules, const struct starts *starts)
{
    text_add(text, "\nstart ");
    starts_spell(text, rules, starts);
    text_add_char(text, '\n');
}

void rules_spell(struct text *text, const struct rules *rules)
{
    spell_game(text, rules);
    const struct starts *current = NULL;
    for (size_t i = 0; i < rules->questions.count; i++) {
        const struct question *question = &rules->questions.items[i];
        if (question->error) {
            text_format(text, "# ask %s: ?\n", question->name);
            continue;
        }
        if (question->starts != current) {
            current = question->starts;
            spell_start_line(text, rules, current);
        }
        text_format(text, "ask %s: ", question->name);
        question_spell(text, question);
        text_add_char(text, '\n');
    }
    if (rules->starts.count > 0 && rules->starts.items[rules->starts.count - 1] != current) {
        spell_start_line(text, rules, rules->starts.items[rules->starts.count - 1]);
    }
}
