/* Reads an `ask` line. One that is not understood is kept with its error, and the file goes on. */
#include "rules/parser.h"

#include <string.h>

static enum total_kind parse_total(struct parser *parser)
{
    for (enum total_kind total = TOTAL_SUM; total <= TOTAL_DIFFERENCE; total++) {
        if (token_is(parser, peek(parser), TOTAL_WORDS[total]) && token_is(parser, peek(parser) + 1, "of") &&
            slot_named(parser, peek(parser) + 1) < 0) {
            parser->next += 2;
            return total;
        }
    }
    return TOTAL_NONE;
}

static bool parse_pick(struct parser *parser, struct pick *pick)
{
    pick->total = parse_total(parser);
    while (pick->kind <= PICK_COUNT && !take(parser, PICK_WORDS[pick->kind])) {
        pick->kind++;
    }
    if (pick->total != TOTAL_NONE && pick->kind > PICK_LARGEST) {
        return fail_expecting(parser,
                              SAY("all, minmax, smallest or largest", "all, minmax, smallest или largest"));
    }
    if (pick->kind > PICK_COUNT) {
        return fail_expecting(
            parser, SAY("all, min, max, minmax, smallest, largest, sum, product, count or winner",
                        "all, min, max, minmax, smallest, largest, sum, product, count или winner"));
    }
    if (pick->kind == PICK_SMALLEST || pick->kind == PICK_LARGEST) {
        if (peek(parser)->kind != TOKEN_DIGITS || !read_digits(parser, peek(parser)->span, &pick->how_many) ||
            pick->how_many == 0) {
            return fail_expecting(parser, SAY("how many values to take", "число нужных значений"));
        }
        parser->next++;
    }
    if (pick->kind != PICK_COUNT) {
        pick->value = parse_expression(parser);
    }
    pick->descending = take(parser, "descending");
    return job_ok(parser->job);
}

/* After the name. */
static bool parse_question(struct parser *parser, const struct rules *rules, struct question *question)
{
    if (!take_or_fail(parser, ":")) {
        return false;
    }
    if (rules->starts.count == 0) {
        return parser_fail(parser, question->span,
                           SAY("A `start` line must come before the question",
                               "Перед вопросом должна стоять строка «start»"));
    }
    question->starts = rules->starts.items[rules->starts.count - 1];
    if (take(parser, "winner")) {
        return question->starts->selection.count == 0
                   ? parse_line_end(parser)
                   : parser_fail(
                         parser, span_since(parser, parser->next - 1),
                         SAY("`winner` needs a single start, but the last `start` line has a range",
                             "Для «winner» нужна одна позиция, а в последней строке «start» диапазон"));
    }
    set_names(parser, rules, &question->starts->selection);
    do {
        if (question->pick_count == RULES_MOST_PICKS) {
            return fail_past_limit(parser, RULES_MOST_PICKS, SAY("picks in a question", "частей вопроса"));
        }
        if (!parse_pick(parser, &question->picks[question->pick_count++])) {
            return false;
        }
    } while (take(parser, ","));
    question->condition = take_or_fail(parser, "where") ? parse_expression(parser) : NULL;
    return question->condition && parse_line_end(parser);
}

static const char *parse_question_name(struct parser *parser, const struct rules *rules)
{
    const struct token *token = peek(parser);
    if (token->kind != TOKEN_WORD && token->kind != TOKEN_DIGITS) {
        fail_expecting(parser, SAY("the question's name, such as 19", "имя вопроса, например 19"));
        return NULL;
    }
    const char *name = take_spelling(parser);
    for (size_t i = 0; name && i < rules->questions.count; i++) {
        if (strcmp(rules->questions.items[i].name, name) == 0) {
            parser_fail(parser, token->span,
                        SAY("Another question has this name", "Вопрос с таким именем уже есть"));
            return NULL;
        }
    }
    return name;
}

const struct error *error_set_aside(struct job *job)
{
    struct error error = job->error;
    job->error.status = JOCUS_DONE;
    struct error *kept = job_alloc(job, 1, sizeof *kept);
    if (kept) {
        *kept = error;
    }
    return kept;
}

bool parse_ask(struct parser *parser, struct rules *rules)
{
    if (rules->questions.count == RULES_MOST_QUESTIONS) {
        return fail_past_limit(parser, RULES_MOST_QUESTIONS, SAY("questions", "вопросов"));
    }
    size_t line_end = parser->tokens.count - 1;
    struct question question = {
        .name = parse_question_name(parser, rules),
        .span = {parser->tokens.items[0].span.begin, parser->tokens.items[line_end].span.end}};
    if (!question.name) {
        return false;
    }
    parser->allows_claims = true;
    if (!parse_question(parser, rules, &question) && parser->job->error.status == JOCUS_BAD_INPUT) {
        question = (struct question){
            .name = question.name, .span = question.span, .error = error_set_aside(parser->job)};
        parser->next = line_end;
    }
    parser->allows_claims = false;
    return job_ok(parser->job) && array_push(parser->job, &rules->questions, question);
}
