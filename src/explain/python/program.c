/*
 * The program is the rules as two or three functions, the classes as the recursion that defines them, and a
 * list comprehension for each question. Expressions are Python already, but for names, truths and claims.
 */
#include "explain/python/program.h"

#include "explain/algebra/formula.h"
#include "explain/line.h"
#include "explain/python/recursion.h"
#include "explain/words/notation.h"

#include <string.h>

enum { WIDEST_LINE = 90 };

struct writer {
    struct text *text;
    const struct rules *rules;
    struct python_needs needs;
    const char *parameter; /* what the functions call a position */
    const char *start;     /* the position that claims are about, as Python */
};

/* Python's keywords, and the names that the program uses itself. */
static const char RESERVED[] =
    " False None True as assert async await break class continue def del elif except finally from global import is "
    "lambda nonlocal pass raise return try while with yield all any cache found gcd good isqrt len list lose loses "
    "may_win moves over overshoot p playable print prod q range result reversed set sorted sum sys win winner "
    "wins  LONGEST ";

/* Adds an underscore to a reserved name, and to its look-alikes that already end in some. */
static const char *python_name(struct job *job, const char *name)
{
    size_t size = strlen(name);
    while (size > 1 && name[size - 1] == '_') {
        size--;
    }
    bool reserved = strstr(RESERVED, job_say(job, SAY(" {0} ", " {0} ", SLICE(name, size)))) != NULL;
    return reserved ? job_say(job, SAY("{0}_", "{0}_", STRING(name))) : name;
}

static const struct expression *python_call(struct job *job, const struct message *code)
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

static void write_expression(struct writer *writer, struct text *text, const struct expression *expression)
{
    const struct expression *python = formula_rewrite(text->job, expression, python_node, writer);
    if (python != NULL) {
        expression_spell(text, python, NULL);
    }
}

/* A number, or a tuple. */
static void write_position(struct writer *writer, struct text *text, const struct expression *const *numbers)
{
    text_add(text, writer->rules->count > 1 ? "(" : "");
    for (size_t i = 0; i < writer->rules->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        write_expression(writer, text, numbers[i]);
    }
    text_add(text, writer->rules->count > 1 ? ")" : "");
}

/* " for k in range(1, 4)" for each range. */
static void write_ranges(struct writer *writer, struct text *text, const struct selection *selection,
                         int64_t open_end)
{
    struct job *job = text->job;
    for (size_t i = 0; i < selection->count; i++) {
        const struct range *range = &selection->ranges[i];
        text_format(text, " for %s in range(", python_name(job, range->name));
        write_expression(writer, text, range->least);
        text_add(text, ", ");
        write_expression(writer, text,
                         formula_join(job, OP_ADD,
                                      range->most != NULL ? range->most : formula_number(job, open_end),
                                      formula_number(job, 1)));
        text_add(text, ")");
    }
}

/* The head of a function of one position, down to where its numbers have names. */
static void write_head(struct writer *writer, const char *function, const struct message *comment)
{
    struct text *text = writer->text;
    text_format(text, "def %s(%s):  # %s\n", function, writer->parameter, job_say(text->job, comment));
    for (size_t i = 0; i < writer->rules->count && writer->rules->count > 1; i++) {
        text_format(text, "%s%s", i == 0 ? "    " : ", ", python_name(text->job, writer->rules->names[i]));
    }
    text_add(text, writer->rules->count > 1 ? " = p\n" : "");
}

static void write_target(struct writer *writer, const struct move_rule *move)
{
    const struct expression *numbers[RULES_MOST_NUMBERS] = {0};
    for (size_t i = 0; i < writer->rules->count; i++) {
        numbers[i] = formula_variable(writer->text->job, i, writer->rules->names[i]);
    }
    for (size_t i = 0; i < move->count; i++) {
        numbers[move->assignments[i].slot] = move->assignments[i].value;
    }
    write_position(writer, writer->text, numbers);
}

/* Writes nothing if there is no filter. */
static void write_filter(struct writer *writer, const char *before, const struct expression *filter,
                         const char *after)
{
    if (filter != NULL) {
        text_add(writer->text, before);
        write_expression(writer, writer->text, filter);
        text_add(writer->text, after);
    }
}

static void write_special_move(struct writer *writer, const struct move_rule *move)
{
    struct text *text = writer->text;
    if (move->selection.count == 0) {
        write_filter(writer, "    if ", move_needed_filter(writer->rules, move), ":\n        result.append(");
        write_target(writer, move);
        text_add(text, ")\n");
        return;
    }
    text_add(text, "    result += [");
    write_target(writer, move);
    write_ranges(writer, text, &move->selection, 0);
    write_filter(writer, "    if ", move_needed_filter(writer->rules, move), "");
    text_add(text, "]\n");
}

static bool is_plain(const struct rules *rules, const struct move_rule *move)
{
    return move->selection.count == 0 && move_needed_filter(rules, move) == NULL;
}

static void write_moves(struct writer *writer)
{
    const struct rules *rules = writer->rules;
    struct text *text = writer->text;
    bool all_plain = true;
    for (size_t i = 0; i < rules->moves.count; i++) {
        all_plain &= is_plain(rules, &rules->moves.items[i]);
    }
    write_head(writer, "moves", SAY("where the moves lead", "куда ведут ходы"));
    text_add(text, all_plain ? "    return [" : "    result = [");
    for (size_t i = 0, written = 0; i < rules->moves.count; i++) {
        if (is_plain(rules, &rules->moves.items[i])) {
            text_add(text, written++ > 0 ? ", " : "");
            write_target(writer, &rules->moves.items[i]);
        }
    }
    text_add(text, "]\n");
    for (size_t i = 0; i < rules->moves.count; i++) {
        if (!is_plain(rules, &rules->moves.items[i])) {
            write_special_move(writer, &rules->moves.items[i]);
        }
    }
    text_add(text, all_plain ? "\n\n" : "    return result\n\n\n");
}

static void write_test(struct writer *writer, const char *function, const struct message *comment,
                       const struct expression *condition)
{
    write_head(writer, function, comment);
    write_filter(writer, "    return ", condition, "\n\n\n");
}

/* The slice of the ascending values that a pick takes. */
static void write_slice(struct text *text, const struct pick *pick)
{
    bool from_the_top = pick->kind == PICK_MAX || pick->kind == PICK_LARGEST;
    int64_t how_many = pick->kind == PICK_MIN || pick->kind == PICK_MAX ? 1 : pick->how_many;
    if (pick->kind != PICK_ALL) {
        text_add(text, from_the_top ? "[-" : "[:");
        text_add_number(text, how_many);
        text_add(text, from_the_top ? ":]" : "]");
    }
    text_add(text, pick->descending ? "[::-1]" : "");
}

/* `values` is Python for the pick's distinct values, ascending. Unless `any_fit`, min and max would fail. */
static void write_pick(struct text *text, const struct pick *pick, const char *values, bool any_fit)
{
    if (pick->kind == PICK_COUNT) {
        text_add(text, "len(found)");
    } else if (!any_fit) {
        text_format(text, "*%s", values);
    } else if (pick->kind == PICK_MIN || pick->kind == PICK_MAX) {
        text_format(text, "%s(%s)", pick->kind == PICK_MIN ? "min" : "max", values);
    } else if (pick->kind == PICK_SUM || pick->kind == PICK_PRODUCT) {
        text_format(text, "%s(%s)", pick->kind == PICK_SUM ? "sum" : "prod", values);
    } else if (pick->kind == PICK_MINMAX) {
        text_format(text, "%s(%s), %s(%s)", pick->descending ? "max" : "min", values,
                    pick->descending ? "min" : "max", values);
    } else {
        text_format(text, "*%s", values);
        write_slice(text, pick);
    }
}

static void write_total(struct text *text, const struct pick *pick, const char *values, bool any_fit)
{
    struct text picked = text_new(text->job);
    write_pick(&picked, pick, values, any_fit);
    const char *list = text_string(&picked);
    if (pick->total == TOTAL_NONE || !any_fit) {
        text_add(text, list);
    } else if (pick->total == TOTAL_DIFFERENCE) {
        text_format(text, "max([%s]) - min([%s])", list, list);
    } else {
        text_format(text, "%s([%s])", pick->total == TOTAL_SUM ? "sum" : "prod", list);
    }
}

/* "S", "(K, S)", or "()" where there is no unknown. */
static const char *unknowns_code(struct job *job, const struct selection *unknowns)
{
    struct text text = text_new(job);
    text_add(&text, unknowns->count != 1 ? "(" : "");
    for (size_t i = 0; i < unknowns->count; i++) {
        text_format(&text, "%s%s", i > 0 ? ", " : "", python_name(job, unknowns->ranges[i].name));
    }
    text_add(&text, unknowns->count != 1 ? ")" : "");
    return text_string(&text);
}

static const char *values_code(struct writer *writer, const struct question *question,
                               const struct pick *pick)
{
    struct job *job = writer->text->job;
    const struct expression *value = line_substitute(job, writer->rules, question->starts, pick->value);
    if (value == NULL || (question->starts->selection.count == 1 && value->operation == OP_VARIABLE)) {
        return "found";
    }
    struct text text = text_new(job);
    text_add(&text, "sorted({");
    write_expression(writer, &text, value);
    text_format(&text, " for %s in found})", unknowns_code(job, &question->starts->selection));
    return text_string(&text);
}

static void write_search(struct writer *writer, const struct question *question, int64_t open_end)
{
    struct text *text = writer->text;
    struct job *job = text->job;
    const struct selection *unknowns = &question->starts->selection;
    size_t line_begin = text->size;
    text_format(text, "found = [%s", unknowns_code(job, unknowns));
    write_ranges(writer, text, unknowns, open_end);
    text_add(text, unknowns->count == 0 ? " for _ in [0]" : "");

    const struct expression *test =
        line_substitute(job, writer->rules, question->starts, question->condition);
    if (writer->needs.skips_starts) {
        test = formula_join(job, OP_AND,
                            python_call(job, SAY("playable({0})", "playable({0})", STRING(writer->start))),
                            test);
    }
    test = unknowns->filter != NULL ? formula_join(job, OP_AND, unknowns->filter, test) : test;
    struct text filter = text_new(job);
    write_expression(writer, &filter, test);
    text_format(text, "%sif %s]\n", text->size - line_begin + filter.size > WIDEST_LINE ? "\n         " : " ",
                text_string(&filter));
}

static void write_question(struct writer *writer, const struct answer *answer, int64_t open_end)
{
    const struct question *question = answer->question;
    struct text *text = writer->text;
    struct text start = text_new(text->job);
    write_position(writer, &start, question->starts->numbers);
    writer->start = text_string(&start);
    if (question_asks_winner(question)) {
        text_format(text, "print(\"%s:\", *winner(%s))\n", question->name, writer->start);
        return;
    }
    write_search(writer, question, open_end);
    text_format(text, "print(\"%s:\"", question->name);
    int64_t counts = 0;
    for (size_t i = 0; i < question->pick_count; i++) {
        counts += question->picks[i].kind == PICK_COUNT;
    }
    for (size_t i = 0; i < question->pick_count; i++) {
        text_add(text, ", ");
        write_total(text, &question->picks[i], values_code(writer, question, &question->picks[i]),
                    answer_count(answer) > counts);
    }
    text_add(text, ")\n");
}

/* Questions whose answers are proved share the farthest end of their range. */
static int64_t common_open_end(const struct solution *solution, const struct python_needs *needs,
                               size_t index)
{
    const struct answer *answers = solution->answers;
    int64_t end = needs->open_ends[index];
    for (size_t i = 0;
         i < solution->count && !needs->any_length && answers[index].extent.kind != EXTENT_SEARCHED; i++) {
        if (answers[i].question->starts == answers[index].question->starts && needs->open_ends[i] > end) {
            end = needs->open_ends[i];
        }
    }
    return end;
}

bool python_write(struct text *program, const struct solution *solution)
{
    const struct rules *rules = solution->rules;
    struct job *job = program->job;
    struct writer writer = {program, rules,
                            .parameter = rules->count > 1 ? "p" : python_name(job, rules->names[0])};
    if (!python_needs_find(solution, &writer.needs)) {
        return false;
    }
    if (writer.needs.too_large) {
        return true;
    }
    python_write_imports(program, &writer.needs);
    write_moves(&writer);
    write_test(&writer, "over", SAY("the game has ended", "игра окончена"),
               rules->end != NULL ? rules->end : formula_truth(job, false));
    if (rules->lose != NULL) {
        write_test(&writer, "overshoot",
                   SAY("and the player who ended it has lost", "и закончивший её проиграл"), rules->lose);
    }
    python_write_recursion(program, rules, &writer.needs);
    for (size_t i = 0; i < solution->count; i++) {
        if (solution->answers[i].error == NULL) {
            write_question(&writer, &solution->answers[i], common_open_end(solution, &writer.needs, i));
        }
    }
    return job_ok(job);
}
