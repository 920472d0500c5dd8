/* Builds and rewrites expressions. The recursion is bounded by EXPRESSION_MOST_HEIGHT. */
#include "explain/algebra/formula.h"

#include "core/number.h"

const struct expression *formula_number(struct job *job, int64_t number)
{
    return expression_make(job, (struct expression){.operation = OP_NUMBER, .value = number});
}

const struct expression *formula_truth(struct job *job, bool truth)
{
    return expression_make(job, (struct expression){.operation = OP_BOOLEAN, .value = truth});
}

const struct expression *formula_variable(struct job *job, size_t slot, const char *name)
{
    return expression_make(
        job, (struct expression){.operation = OP_VARIABLE, .value = (int64_t)slot, .name = name});
}

const struct expression *formula_claim(struct job *job, enum operation claim, int64_t moves)
{
    return expression_make(job, (struct expression){.operation = claim, .value = moves});
}

/* Whether the value can only be 0 or 1. As in Python, `and` and `or` give one of their operands. */
static bool is_truth(const struct expression *node)
{
    if (operation_is_junction(node->operation)) {
        return is_truth(node->left) && is_truth(node->right);
    }
    return node->operation == OP_BOOLEAN || node->operation == OP_NOT || node->operation == OP_PRIME ||
           operation_is_comparison(node->operation);
}

/* Works out a node whose operands have been worked out. */
static const struct expression *fold(struct job *job, const struct expression *node)
{
    int64_t value = 0;
    if (node == NULL || node->left == NULL) {
        return node;
    }
    if (expression_constant(node, &value)) {
        return is_truth(node) ? formula_truth(job, value != 0) : formula_number(job, value);
    }
    if (node->operation == OP_CHOICE && expression_constant(node->test, &value)) {
        return value != 0 ? node->left : node->right;
    }
    if (operation_is_junction(node->operation)) {
        bool decides = node->operation == OP_OR;
        if (expression_constant(node->left, &value)) {
            return (value != 0) == decides ? node->left : node->right;
        }
        if (is_truth(node) && expression_constant(node->right, &value)) {
            return (value != 0) == decides ? node->right : node->left;
        }
    }
    return node;
}

const struct expression *without_negations(const struct expression *node, bool *holds)
{
    for (; node->operation == OP_NOT; node = node->left) {
        *holds = !*holds;
    }
    return node;
}

const struct expression *formula_not(struct job *job, const struct expression *operand)
{
    if (operand == NULL) {
        return NULL;
    }
    return fold(job, expression_make(job, (struct expression){.operation = OP_NOT, .left = operand}));
}

const struct expression *formula_join(struct job *job, enum operation operation,
                                      const struct expression *left, const struct expression *right)
{
    if (left == NULL || right == NULL) {
        return NULL;
    }
    return fold(
        job, expression_make(job, (struct expression){.operation = operation, .left = left, .right = right}));
}

const struct expression *formula_rewrite(struct job *job, const struct expression *expression,
                                         formula_rewriter rewriter, void *context)
{
    if (expression == NULL) {
        return NULL;
    }
    struct expression node = *expression;
    node.left = formula_rewrite(job, node.left, rewriter, context);
    node.right = formula_rewrite(job, node.right, rewriter, context);
    node.test = formula_rewrite(job, node.test, rewriter, context);
    if (job_ok(job) &&
        (node.left != expression->left || node.right != expression->right || node.test != expression->test)) {
        expression = expression_make(job, node);
    }
    return job_ok(job) ? rewriter(job, expression, context) : NULL;
}

struct substitution {
    const struct expression *const *values;
};

static const struct expression *substitute_node(struct job *job, const struct expression *node, void *context)
{
    const struct substitution *substitution = context;
    if (node->operation == OP_VARIABLE && substitution->values[node->value] != NULL) {
        return substitution->values[node->value];
    }
    return fold(job, node);
}

const struct expression *formula_substitute(struct job *job, const struct expression *expression,
                                            const struct expression *const values[SLOT_COUNT])
{
    return formula_rewrite(job, expression, substitute_node, &(struct substitution){values});
}

/* Adds `factor` times the node to the form. */
static bool add_linear(const struct expression *node, int64_t factor, struct linear_form *form)
{
    int64_t value = 0;
    if (expression_constant(node, &value)) {
        return checked_multiply(value, factor, &value) && checked_add(form->constant, value, &form->constant);
    }
    switch (node->operation) {
    case OP_VARIABLE:
        form->names[node->value] = node->name;
        return checked_add(form->factors[node->value], factor, &form->factors[node->value]);
    case OP_NEGATE:
        return checked_subtract(0, factor, &factor) && add_linear(node->left, factor, form);
    case OP_ADD:
        return add_linear(node->left, factor, form) && add_linear(node->right, factor, form);
    case OP_SUBTRACT:
        return add_linear(node->left, factor, form) && checked_subtract(0, factor, &factor) &&
               add_linear(node->right, factor, form);
    case OP_MULTIPLY:
        if (expression_constant(node->left, &value)) {
            return checked_multiply(factor, value, &factor) && add_linear(node->right, factor, form);
        }
        return expression_constant(node->right, &value) && checked_multiply(factor, value, &factor) &&
               add_linear(node->left, factor, form);
    default:
        return false;
    }
}

bool formula_linear(const struct expression *expression, struct linear_form *form)
{
    *form = (struct linear_form){0};
    return expression != NULL && add_linear(expression, 1, form);
}
