#include "rules/walk.h"

void expression_walk(const struct expression *expression, struct node_visitor visitor)
{
    if (expression) {
        expression_walk(expression->left, visitor);
        expression_walk(expression->right, visitor);
        expression_walk(expression->test, visitor);
        visitor.visit(visitor.context, expression);
    }
}

static void selection_walk(const struct selection *selection, struct node_visitor visitor)
{
    for (size_t i = 0; i < selection->count; i++) {
        expression_walk(selection->ranges[i].least, visitor);
        expression_walk(selection->ranges[i].most, visitor);
    }
    expression_walk(selection->filter, visitor);
}

void starts_walk(const struct starts *starts, struct node_visitor visitor)
{
    selection_walk(&starts->selection, visitor);
    for (size_t i = 0; i < RULES_MOST_NUMBERS; i++) {
        expression_walk(starts->numbers[i], visitor);
    }
}

void game_walk(const struct rules *rules, struct node_visitor visitor)
{
    for (size_t line = 0; line < rules->moves.count; line++) {
        const struct move_rule *move = &rules->moves.items[line];
        selection_walk(&move->selection, visitor);
        for (size_t i = 0; i < move->count; i++) {
            expression_walk(move->assignments[i].value, visitor);
        }
    }
    expression_walk(rules->end, visitor);
    expression_walk(rules->lose, visitor);
}
