/* Builds and evaluates expressions. Division and remainder round towards minus infinity, as in Python. */
#include "rules/expression.h"

#include "core/array.h"
#include "core/number.h"

__extension__ typedef unsigned __int128 double_word;

static uint64_t magnitude(int64_t number)
{
    return number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
}

static uint64_t product_modulo(uint64_t left, uint64_t right, uint64_t modulus)
{
    return (uint64_t)((double_word)left * right % modulus);
}

/* One round of the Miller-Rabin test on an odd number. */
static bool is_strong_probable_prime(uint64_t number, uint64_t base)
{
    int twos = __builtin_ctzll(number - 1);
    uint64_t power = 1;
    for (uint64_t exponent = (number - 1) >> twos; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) {
            power = product_modulo(power, base, number);
        }
        base = product_modulo(base, base, number);
    }
    if (power == 1) {
        return true;
    }
    for (int squarings = 1; squarings < twos && power != number - 1; squarings++) {
        power = product_modulo(power, power, number);
    }
    return power == number - 1;
}

static bool is_prime(int64_t number)
{
    /* No composite below 2^64 is a strong probable prime to all of these bases. */
    static const int64_t BASES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    if (number < 2) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(BASES); i++) {
        if (BASES[i] * BASES[i] > number) {
            return true;
        }
        if (number % BASES[i] == 0) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(BASES); i++) {
        if (!is_strong_probable_prime((uint64_t)number, (uint64_t)BASES[i])) {
            return false;
        }
    }
    return true;
}

static enum fault_kind overflow_unless(bool fits)
{
    return fits ? FAULT_NONE : FAULT_OVERFLOW;
}

static enum fault_kind gcd(int64_t left, int64_t right, int64_t *result)
{
    uint64_t divisor = common_divisor(magnitude(left), magnitude(right));
    *result = (int64_t)(divisor & INT64_MAX);
    return overflow_unless(divisor <= INT64_MAX);
}

static enum fault_kind divide(enum operation operation, int64_t left, int64_t right, int64_t *result)
{
    if (right == 0) {
        return FAULT_ZERO_DIVISOR;
    }
    if (right == -1) {
        *result = 0;
        return overflow_unless(operation == OP_REMAINDER || checked_subtract(0, left, result));
    }
    int64_t quotient = left / right;
    int64_t remainder = left % right;
    if (remainder != 0 && (remainder < 0) != (right < 0)) {
        quotient--;
        remainder += right;
    }
    *result = operation == OP_DIVIDE ? quotient : remainder;
    return FAULT_NONE;
}

/* The operations that cannot fail. */
static inline int64_t apply_total(enum operation operation, int64_t left, int64_t right)
{
    switch (operation) {
    case OP_NOT:
        return !left;
    case OP_PRIME:
        return is_prime(left);
    case OP_MIN:
        return least_of(left, right);
    case OP_MAX:
        return greatest_of(left, right);
    case OP_LESS:
        return left < right;
    case OP_AT_MOST:
        return left <= right;
    case OP_GREATER:
        return left > right;
    case OP_AT_LEAST:
        return left >= right;
    case OP_EQUAL:
        return left == right;
    default:
        return left != right;
    }
}

enum fault_kind operation_apply(enum operation operation, int64_t left, int64_t right, int64_t *result)
{
    switch (operation) {
    case OP_NEGATE:
        return overflow_unless(checked_subtract(0, left, result));
    case OP_ABS:
        return overflow_unless(checked_multiply(left, left < 0 ? -1 : 1, result));
    case OP_ADD:
        return overflow_unless(checked_add(left, right, result));
    case OP_SUBTRACT:
        return overflow_unless(checked_subtract(left, right, result));
    case OP_MULTIPLY:
        return overflow_unless(checked_multiply(left, right, result));
    case OP_DIVIDE:
    case OP_REMAINDER:
        return divide(operation, left, right, result);
    case OP_POWER:
        return right < 0 ? FAULT_NEGATIVE_POWER : overflow_unless(checked_power(left, right, result));
    case OP_GCD:
        return gcd(left, right, result);
    default:
        *result = apply_total(operation, left, right);
        return FAULT_NONE;
    }
}

/* Most operands are leaves, which are not worth a call. */
static inline int64_t operand(const struct expression *expression, struct scope *scope)
{
    if (expression->is_constant) {
        return expression->value;
    }
    if (expression->operation == OP_VARIABLE) {
        return scope->slots[expression->value];
    }
    return expression_value(expression, scope);
}

int64_t expression_value(const struct expression *expression, struct scope *scope)
{
    enum operation operation = expression->operation;
    if (expression->is_constant || operation == OP_VARIABLE) {
        return operand(expression, scope);
    }
    if (operation_is_claim(operation)) {
        return scope->claim(scope->context, expression);
    }
    if (operation == OP_CHOICE) {
        return operand(operand(expression->test, scope) ? expression->left : expression->right, scope);
    }
    int64_t left = operand(expression->left, scope);
    if (operation_is_junction(operation)) {
        return (left != 0) == (operation == OP_OR) ? left : operand(expression->right, scope);
    }
    int64_t right = expression->right ? operand(expression->right, scope) : 0;
    int64_t result = 0;
    enum fault_kind fault = operation_apply(operation, left, right, &result);
    if (fault != FAULT_NONE && scope->fault.kind == FAULT_NONE) {
        scope->fault = (struct fault){fault, expression};
    }
    return result;
}

bool expression_constant(const struct expression *expression, int64_t *value)
{
    if (expression->is_constant) {
        *value = expression->value;
    }
    return expression->is_constant;
}

const struct expression *expression_rounded_up(const struct expression *expression)
{
    int64_t divisor = 0;
    int64_t added = 0;
    bool rounds_up = expression->operation == OP_DIVIDE && expression->left->operation == OP_ADD &&
                     expression_constant(expression->right, &divisor) && divisor > 1 &&
                     expression_constant(expression->left->right, &added) && added == divisor - 1;
    return rounds_up ? expression->left->left : NULL;
}

static void derive_fields(struct expression *node)
{
    node->slots = node->operation == OP_VARIABLE ? UINT32_C(1) << node->value : 0;
    node->is_constant = node->operation == OP_NUMBER || node->operation == OP_BOOLEAN;
    node->has_claim = operation_is_claim(node->operation);
    node->height = 1;
    node->size = 1;
    const struct expression *operands[] = {node->left, node->right, node->test};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (operands[i]) {
            node->slots |= operands[i]->slots;
            node->has_claim |= operands[i]->has_claim;
            node->height = (int)greatest_of(node->height, operands[i]->height + 1);
            node->size += operands[i]->size;
        }
    }
    if (node->slots == 0 && !node->has_claim) {
        struct scope scope = {0};
        node->value = expression_value(node, &scope);
        node->is_constant = scope.fault.kind == FAULT_NONE;
    }
}

const struct expression *expression_make(struct job *job, struct expression node)
{
    derive_fields(&node);
    if (node.height > EXPRESSION_MOST_HEIGHT || node.size > EXPRESSION_MOST_SIZE) {
        job_fail(job, JOCUS_LIMIT,
                 SAY("The expression is too large: the limit is {0} levels and {1} parts",
                     "Выражение слишком велико: допустимо не более {0} уровней и {1} частей",
                     NUMBER(EXPRESSION_MOST_HEIGHT), NUMBER(EXPRESSION_MOST_SIZE)));
        return NULL;
    }
    struct expression *copy = job_alloc(job, 1, sizeof *copy);
    if (copy) {
        *copy = node;
    }
    return copy;
}
