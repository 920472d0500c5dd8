/*
 * Writes expressions in school notation. Linear parts are collected, so that a move put into the ending reads
 * "2S + 9 ≥ 77", and a negation is carried down to the comparisons, so that no "not" is left to untangle.
 */
#include "explain/algebra/formula.h"

#include "core/number.h"
#include "core/unicode.h"

#include <string.h>

enum { SHORT_HEIGHT = 5 }; /* of factors that are spelled twice over, to see if they are the same */

/* How tightly the place of an operand binds it. */
enum binding { BINDS_NOTHING, BINDS_AS_FACTOR, BINDS_AS_ATOM };

static void say_value(struct text *text, const struct expression *node, enum binding binding);

/* Writes the sign of a term, and its size unless that is the factor 1 of `name`. */
static void say_term(struct text *text, int64_t factor, const char *name, bool is_first)
{
    char digits[NUMBER_ROOM];
    number_spell(digits, factor);
    if (factor < 0) {
        text_add(text, is_first ? "-" : " − ");
    } else if (!is_first) {
        text_add(text, " + ");
    }
    if (name == NULL || (factor != 1 && factor != -1)) {
        text_add(text, digits + (factor < 0));
        text_add(text, name != NULL && unicode_length(name, strlen(name)) > 1 ? "·" : "");
    }
    text_add(text, name != NULL ? name : "");
}

static void say_linear(struct text *text, const struct linear_form *form, enum binding binding)
{
    int terms = form->constant != 0;
    bool is_negative = form->constant < 0;
    bool is_scaled = false;
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        terms += form->factors[slot] != 0;
        is_negative |= form->factors[slot] < 0;
        is_scaled |= form->factors[slot] > 1;
    }
    bool brackets =
        binding != BINDS_NOTHING && (terms > 1 || is_negative || (is_scaled && binding == BINDS_AS_ATOM));
    text_add(text, brackets ? "(" : "");
    bool is_first = true;
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        if (form->factors[slot] != 0) {
            say_term(text, form->factors[slot], form->names[slot], is_first);
            is_first = false;
        }
    }
    if (form->constant != 0 || is_first) {
        say_term(text, form->constant, NULL, is_first);
    }
    text_add(text, brackets ? ")" : "");
}

static void say_infix(struct text *text, const struct expression *node, const char *sign, enum binding left,
                      enum binding right, bool brackets)
{
    text_add(text, brackets ? "(" : "");
    say_value(text, node->left, left);
    text_add(text, sign);
    say_value(text, node->right, right);
    text_add(text, brackets ? ")" : "");
}

const char *formula_words(struct job *job, const struct expression *value)
{
    struct text text = text_new(job);
    formula_say(&text, value);
    return text_string(&text);
}

static void say_product(struct text *text, const struct expression *node, bool brackets)
{
    bool is_square = !brackets && node->left->height <= SHORT_HEIGHT && node->right->height <= SHORT_HEIGHT &&
                     strcmp(formula_words(text->job, node->left), formula_words(text->job, node->right)) == 0;
    if (is_square) {
        say_value(text, node->left, BINDS_AS_ATOM);
        text_add(text, "²");
    } else {
        say_infix(text, node, "·", BINDS_AS_FACTOR, BINDS_AS_FACTOR, brackets);
    }
}

static void say_division(struct text *text, const struct expression *node)
{
    const struct expression *rounded_up = expression_rounded_up(node);
    text_add(text, rounded_up != NULL ? "⌈" : "⌊");
    say_value(text, rounded_up != NULL ? rounded_up : node->left, BINDS_AS_FACTOR);
    text_add(text, "/");
    say_value(text, node->right, BINDS_AS_ATOM);
    text_add(text, rounded_up != NULL ? "⌉" : "⌋");
}

/* min(min(a, b), c) is written min(a, b, c). */
static void say_arguments(struct text *text, const struct expression *node, enum operation function)
{
    if (node->operation != function) {
        say_value(text, node, BINDS_NOTHING);
        return;
    }
    say_arguments(text, node->left, function);
    text_add(text, ", ");
    say_arguments(text, node->right, function);
}

static void say_function(struct text *text, const struct expression *node)
{
    if (node->operation == OP_GCD) {
        text_say(text, SAY("gcd(", "НОД("));
    } else {
        text_add(text, node->operation == OP_MIN ? "min(" : "max(");
    }
    say_arguments(text, node, node->operation);
    text_add(text, ")");
}

static void say_choice(struct text *text, const struct expression *node)
{
    text_add(text, "(");
    say_value(text, node->left, BINDS_NOTHING);
    text_say(text, SAY(" if ", ", если "));
    formula_say_condition(text, node->test, true);
    text_say(text, SAY(", else ", ", иначе "));
    say_value(text, node->right, BINDS_NOTHING);
    text_add(text, ")");
}

static void say_value(struct text *text, const struct expression *node, enum binding binding)
{
    struct linear_form form;
    if (formula_linear(node, &form)) {
        say_linear(text, &form, binding);
        return;
    }
    switch (node->operation) {
    case OP_ADD:
        say_infix(text, node, " + ", BINDS_NOTHING, BINDS_NOTHING, binding != BINDS_NOTHING);
        break;
    case OP_SUBTRACT:
        say_infix(text, node, " − ", BINDS_NOTHING, BINDS_AS_FACTOR, binding != BINDS_NOTHING);
        break;
    case OP_MULTIPLY:
        say_product(text, node, binding == BINDS_AS_ATOM);
        break;
    case OP_REMAINDER:
        say_infix(text, node, " mod ", BINDS_AS_FACTOR, BINDS_AS_ATOM, binding != BINDS_NOTHING);
        break;
    case OP_POWER:
        say_infix(text, node, "^", BINDS_AS_ATOM, BINDS_AS_ATOM, binding == BINDS_AS_ATOM);
        break;
    case OP_DIVIDE:
        say_division(text, node);
        break;
    case OP_MIN:
    case OP_MAX:
    case OP_GCD:
        say_function(text, node);
        break;
    case OP_ABS:
        text_add(text, "|");
        say_value(text, node->left, BINDS_NOTHING);
        text_add(text, "|");
        break;
    case OP_CHOICE:
        say_choice(text, node);
        break;
    default:
        text_add(text, "(");
        expression_spell(text, node, NULL);
        text_add(text, ")");
    }
}

void formula_say(struct text *text, const struct expression *value)
{
    if (value != NULL) {
        say_value(text, value, BINDS_NOTHING);
    }
}

/* A comparison with its negations undone. */
struct comparison {
    enum operation operation;
    const char *left, *right;
};

static const struct {
    const char *sign;
    enum operation opposite;
} COMPARISONS[] = {
    [OP_LESS] = {"<", OP_AT_LEAST}, [OP_AT_MOST] = {"≤", OP_GREATER}, [OP_GREATER] = {">", OP_AT_MOST},
    [OP_AT_LEAST] = {"≥", OP_LESS}, [OP_EQUAL] = {"=", OP_UNEQUAL},   [OP_UNEQUAL] = {"≠", OP_EQUAL},
};

static bool read_comparison(struct job *job, const struct expression *node, bool holds,
                            struct comparison *read)
{
    node = without_negations(node, &holds);
    if (!operation_is_comparison(node->operation)) {
        return false;
    }
    *read = (struct comparison){holds ? node->operation : COMPARISONS[node->operation].opposite,
                                formula_words(job, node->left), formula_words(job, node->right)};
    return true;
}

/* Joins "x ≥ 45 and x ≤ 112" into one chain, if that is what the node says. */
static bool say_chain(struct text *text, const struct expression *node, bool holds)
{
    struct comparison low;
    struct comparison high;
    if (!read_comparison(text->job, node->left, holds, &low) ||
        !read_comparison(text->job, node->right, holds, &high) || strcmp(low.left, high.left) != 0 ||
        (low.operation != OP_GREATER && low.operation != OP_AT_LEAST) ||
        (high.operation != OP_LESS && high.operation != OP_AT_MOST)) {
        return false;
    }
    text_format(text, "%s %s %s %s %s", low.right, low.operation == OP_GREATER ? "<" : "≤", low.left,
                COMPARISONS[high.operation].sign, high.right);
    return true;
}

static void say_junction(struct text *text, const struct expression *node, bool holds)
{
    bool is_and = (node->operation == OP_AND) == holds;
    if (is_and && say_chain(text, node, holds)) {
        return;
    }
    const struct expression *operands[] = {node->left, node->right};
    for (size_t i = 0; i < 2; i++) {
        bool inner_holds = holds;
        enum operation inner = without_negations(operands[i], &inner_holds)->operation;
        bool brackets = operation_is_junction(inner) && ((inner == OP_AND) == inner_holds) != is_and;
        if (i > 0) {
            text_say(text, is_and ? SAY(" and ", " и ") : SAY(" or ", " или "));
        }
        text_add(text, brackets ? "(" : "");
        formula_say_condition(text, operands[i], holds);
        text_add(text, brackets ? ")" : "");
    }
}

/* Says in words that a remainder is zero, or for parity one, if that is what the node tests. */
static bool say_divisibility(struct text *text, const struct expression *node, bool holds)
{
    int64_t remainder = 0;
    int64_t divisor = 0;
    bool equal = !holds; /* A bare remainder is true when it is not zero. */
    if (node->operation == OP_EQUAL || node->operation == OP_UNEQUAL) {
        if (!expression_constant(node->right, &remainder)) {
            return false;
        }
        equal = (node->operation == OP_EQUAL) == holds;
        node = node->left;
    }
    if (node->operation != OP_REMAINDER) {
        return false;
    }
    const char *x = formula_words(text->job, node->left);
    const char *by = formula_words(text->job, node->right);
    if (expression_constant(node->right, &divisor) && divisor == 2 && (remainder == 0 || remainder == 1)) {
        text_say(text, equal == (remainder == 0) ? SAY("{0} is even", "{0} чётно", STRING(x))
                                                 : SAY("{0} is odd", "{0} нечётно", STRING(x)));
        return true;
    }
    if (remainder == 0) {
        text_say(text,
                 equal ? SAY("{0} is divisible by {1}", "{0} делится на {1}", STRING(x), STRING(by))
                       : SAY("{0} is not divisible by {1}", "{0} не делится на {1}", STRING(x), STRING(by)));
    }
    return remainder == 0;
}

void formula_say_condition(struct text *text, const struct expression *condition, bool holds)
{
    if (condition == NULL) {
        return;
    }
    const struct expression *node = without_negations(condition, &holds);
    struct comparison comparison;
    int64_t value = 0;
    if (expression_constant(node, &value)) {
        text_say(text, (value != 0) == holds ? SAY("always", "всегда") : SAY("never", "никогда"));
    } else if (operation_is_junction(node->operation)) {
        say_junction(text, node, holds);
    } else if (node->operation == OP_PRIME) {
        formula_say(text, node->left);
        text_say(text,
                 holds ? SAY(" is prime", " — простое число") : SAY(" is not prime", " — не простое число"));
    } else if (say_divisibility(text, node, holds)) {
        return;
    } else if (read_comparison(text->job, node, holds, &comparison)) {
        text_format(text, "%s %s %s", comparison.left, COMPARISONS[comparison.operation].sign,
                    comparison.right);
    } else {
        formula_say(text, node);
        text_add(text, holds ? " ≠ 0" : " = 0");
    }
}
