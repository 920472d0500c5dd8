/* A question is a list comprehension that finds the starts that fit, and a `print` of what it picks. */
#include "explain/algebra/formula.h"
#include "explain/line.h"
#include "explain/python/writer.h"

enum { WIDEST_LINE = 90 };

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
    python_write_expression(writer, &text, value);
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
    python_write_ranges(writer, text, unknowns, open_end);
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
    python_write_expression(writer, &filter, test);
    text_format(text, "%sif %s]\n", text->size - line_begin + filter.size > WIDEST_LINE ? "\n         " : " ",
                text_string(&filter));
}

static void write_question(struct writer *writer, const struct answer *answer, int64_t open_end)
{
    const struct question *question = answer->question;
    struct text *text = writer->text;
    struct text start = text_new(text->job);
    python_write_position(writer, &start, question->starts->numbers);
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

void python_write_questions(struct writer *writer, const struct solution *solution)
{
    for (size_t i = 0; i < solution->count; i++) {
        if (solution->answers[i].error == NULL) {
            write_question(writer, &solution->answers[i], common_open_end(solution, &writer->needs, i));
        }
    }
}
