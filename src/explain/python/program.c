/*
 * The program is the rules as two or three functions, the classes as the recursion that defines them, and a
 * list comprehension for each question.
 */
#include "explain/python/program.h"

#include "explain/algebra/formula.h"
#include "explain/python/recursion.h"
#include "explain/python/writer.h"
#include "explain/words/notation.h"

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
    python_write_position(writer, writer->text, numbers);
}

/* Writes nothing if there is no filter. */
static void write_filter(struct writer *writer, const char *before, const struct expression *filter,
                         const char *after)
{
    if (filter != NULL) {
        text_add(writer->text, before);
        python_write_expression(writer, writer->text, filter);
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
    python_write_ranges(writer, text, &move->selection, 0);
    write_filter(writer, " if ", move_needed_filter(writer->rules, move), "");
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
    python_write_questions(&writer, solution);
    return job_ok(job);
}
