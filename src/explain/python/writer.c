/* Expressions are Python already, but for names, truths and claims. */
#include "explain/python/writer.h"

#include "explain/algebra/formula.h"

#include <string.h>

/* Python's keywords, and the names that the program uses itself. */
static const char RESERVED[] =
    " False None True as assert async await break class continue def del elif except finally from global import is "
    "lambda nonlocal pass raise return try while with yield all any cache found gcd good isqrt len list lose loses "
    "may_win moves over overshoot p playable print prod q range result reversed set sorted sum sys win winner "
    "wins LONGEST abs max min prime ";

/* Look-alikes that already end in underscores get one too, so that two names never become one. */
const char *python_name(struct job *job, const char *name)
{
    size_t size = strlen(name);
    while (size > 1 && name[size - 1] == '_') {
        size--;
    }
    bool reserved = strstr(RESERVED, job_say(job, SAY(" {0} ", " {0} ", SLICE(name, size)))) != NULL;
    return reserved ? job_say(job, SAY("{0}_", "{0}_", STRING(name))) : name;
}

const struct expression *python_call(struct job *job, const struct message *code)
{
    return formula_variable(job, 0, job_say(job, code));
}

static const struct expression *call_at(struct job *job, const struct writer *writer, const char *function,
                                        int64_t number)
{
    const char *code = number == ANY_LENGTH ? "{0}({1})" : "{0}({1}, {2})";
    return python_call(job, SAY(code, code, STRING(function), STRING(writer->start), NUMBER(number)));
}

static const struct expression *python_claim(struct job *job, const struct writer *writer,
                                             const struct expression *claim)
{
    bool is_first = claim_is_of_first(claim->operation);
    const char *function = is_first ? "win" : "lose";
    switch (claim->operation) {
    case OP_FIRST_MAY:
    case OP_SECOND_MAY:
        return claim->value == 0 ? formula_variable(job, 0, "False")
                                 : call_at(job, writer, "may_win", possible_win_ply(claim));
    case OP_WINNING_MOVES:
        return python_call(job, SAY("len({{q for q in moves({0}) if loses(q)})",
                                    "len({{q for q in moves({0}) if loses(q)})", STRING(writer->start)));
    case OP_WIN_CLASS:
    case OP_LOSS_CLASS:
        if (claim->value > (writer->rules->count_made && !is_first ? 0 : 1)) {
            return formula_join(job, OP_AND, call_at(job, writer, function, claim->value),
                                formula_not(job, call_at(job, writer, function, claim->value - 1)));
        }
        return call_at(job, writer, function, claim->value);
    default:
        return call_at(job, writer,
                       claim->value != ANY_LENGTH ? function
                       : is_first                 ? "wins"
                                                  : "loses",
                       claim->value);
    }
}

static const struct expression *python_node(struct job *job, const struct expression *node, void *context)
{
    if (node->operation == OP_BOOLEAN) {
        return formula_variable(job, 0, node->value != 0 ? "True" : "False");
    }
    if (node->operation == OP_VARIABLE) {
        return formula_variable(job, 0, python_name(job, node->name));
    }
    return operation_is_claim(node->operation) ? python_claim(job, context, node) : node;
}

void python_write_expression(struct writer *writer, struct text *text, const struct expression *expression)
{
    const struct expression *python = formula_rewrite(text->job, expression, python_node, writer);
    if (python != NULL) {
        expression_spell(text, python, NULL);
    }
}

void python_write_position(struct writer *writer, struct text *text, const struct expression *const *numbers)
{
    text_add(text, writer->rules->count > 1 ? "(" : "");
    for (size_t i = 0; i < writer->rules->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        python_write_expression(writer, text, numbers[i]);
    }
    text_add(text, writer->rules->count > 1 ? ")" : "");
}

void python_write_ranges(struct writer *writer, struct text *text, const struct selection *selection,
                         int64_t open_end)
{
    struct job *job = text->job;
    for (size_t i = 0; i < selection->count; i++) {
        const struct range *range = &selection->ranges[i];
        text_format(text, " for %s in range(", python_name(job, range->name));
        python_write_expression(writer, text, range->least);
        text_add(text, ", ");
        python_write_expression(
            writer, text,
            formula_join(job, OP_ADD, range->most != NULL ? range->most : formula_number(job, open_end),
                         formula_number(job, 1)));
        text_add(text, ")");
    }
}
