/* Reads the statements of a rule file, one a line. */
#include "rules/parser.h"

#include <string.h>

static void *copy_items(struct parser *parser, const void *items, size_t count, size_t size)
{
    void *copy = job_alloc(parser->job, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static const char *parse_new_name(struct parser *parser)
{
    const struct token *token = peek(parser);
    if (token->kind != TOKEN_WORD || token_is_reserved(parser, token)) {
        fail_expecting(parser, SAY("a name", "имя"));
        return NULL;
    }
    if (slot_named(parser, token) >= 0) {
        parser_fail(parser, token->span, SAY("This name is already taken", "Это имя уже занято"));
        return NULL;
    }
    return take_spelling(parser);
}

static bool parse_range(struct parser *parser, bool may_be_open, struct range *range)
{
    size_t first = parser->next;
    *range = (struct range){.name = parse_new_name(parser)};
    if (!range->name || !take_or_fail(parser, "in")) {
        return false;
    }
    range->least = parse_expression(parser);
    if (!range->least || !take_or_fail(parser, "..")) {
        return false;
    }
    const struct token *next = peek(parser);
    if (may_be_open && (next->kind == TOKEN_END || token_is(parser, next, ",") ||
                        token_is(parser, next, "if") || token_is(parser, next, "for"))) {
        return true;
    }
    range->most = parse_expression(parser);
    if (range->most && range->most->is_constant && range->least->is_constant &&
        range->most->value < range->least->value) {
        return parser_fail(parser, span_since(parser, first),
                           SAY("The range is empty: it begins at {0} and ends at {1}",
                               "Диапазон пуст: он начинается с {0}, а кончается на {1}",
                               NUMBER(range->least->value), NUMBER(range->most->value)));
    }
    return range->most != NULL;
}

/* After `for`. */
static bool parse_ranges(struct parser *parser, bool may_be_open, struct selection *selection)
{
    struct range ranges[RULES_MOST_RANGES];
    size_t count = 0;
    do {
        if (count == RULES_MOST_RANGES) {
            return fail_past_limit(parser, count, SAY("ranges", "диапазонов"));
        }
        if (!parse_range(parser, may_be_open, &ranges[count])) {
            return false;
        }
        parser->names[SLOT_OF_FIRST_RANGE + count] = ranges[count].name;
        count++;
    } while (take(parser, ",") || take(parser, "for"));
    selection->ranges = copy_items(parser, ranges, count, sizeof *ranges);
    selection->count = count;
    return selection->ranges != NULL;
}

/* The head of a line uses the names that its `for` introduces later, so the ranges are read first. */
static bool parse_ranges_ahead(struct parser *parser, bool may_be_open, struct selection *selection,
                               size_t *resume)
{
    size_t head = parser->next;
    while (peek(parser)->kind != TOKEN_END && !token_is(parser, peek(parser), "for")) {
        parser->next++;
    }
    if (take(parser, "for") && !parse_ranges(parser, may_be_open, selection)) {
        return false;
    }
    *resume = parser->next;
    parser->next = head;
    return true;
}

/* After the head: skips the ranges, which were read ahead, and reads the filter. */
static bool parse_filter(struct parser *parser, size_t resume, struct selection *selection)
{
    if (selection->count > 0) {
        if (!take_or_fail(parser, "for")) {
            return false;
        }
        parser->next = resume;
    }
    if (take(parser, "if")) {
        selection->filter = parse_expression(parser);
    }
    return job_ok(parser->job);
}

static bool parse_position(struct parser *parser, struct rules *rules)
{
    do {
        if (rules->count == RULES_MOST_NUMBERS) {
            return fail_past_limit(parser, rules->count, SAY("numbers in a position", "чисел в позиции"));
        }
        const char *name = parse_new_name(parser);
        if (!name) {
            return false;
        }
        parser->names[rules->count] = rules->names[rules->count] = name;
        rules->count++;
    } while (take(parser, ","));
    return peek(parser)->kind == TOKEN_END ||
           fail_expecting(parser, SAY("a comma or the end of the line", "запятая или конец строки"));
}

static bool parse_assignment(struct parser *parser, uint32_t *assigned, struct assignment *assignment)
{
    size_t first = parser->next;
    int slot = peek(parser)->kind == TOKEN_WORD ? slot_named(parser, peek(parser)) : -1;
    if (slot < 0 || slot >= SLOT_OF_FIRST_RANGE) {
        return fail_expecting(parser, SAY("a name from the `position` line", "имя из строки «position»"));
    }
    if (*assigned >> slot & 1) {
        return parser_fail(parser, peek(parser)->span,
                           SAY("The move already sets this number", "Ход уже меняет это число"));
    }
    *assigned |= UINT32_C(1) << slot;
    assignment->slot = (size_t)slot;
    parser->next++;
    const struct expression *variable = parser_node(
        parser, first,
        (struct expression){.operation = OP_VARIABLE, .value = slot, .name = parser->names[slot]});
    if (take(parser, "=")) {
        assignment->value = parse_expression(parser);
        return assignment->value != NULL;
    }
    for (enum operation operation = OP_ADD; operation <= OP_POWER; operation++) {
        if (take(parser, NOTATIONS[operation].assigning)) {
            struct expression value = {
                .operation = operation, .left = variable, .right = parse_expression(parser)};
            assignment->value = parser_node(parser, first, value);
            return assignment->value != NULL;
        }
    }
    return fail_expecting(parser, SAY("`=`, `+=`, `-=`, `*=` or `//=`", "«=», «+=», «-=», «*=» или «//=»"));
}

static bool has_room_for_move(struct parser *parser, const struct rules *rules)
{
    return rules->moves.count + rules->splits.count < RULES_MOST_MOVES ||
           fail_past_limit(parser, RULES_MOST_MOVES, SAY("moves", "ходов"));
}

static bool parse_move(struct parser *parser, struct rules *rules)
{
    struct move_rule move = {0};
    struct assignment assignments[RULES_MOST_NUMBERS + 1];
    uint32_t assigned = 0;
    size_t resume = 0;
    if (!has_room_for_move(parser, rules) || !parse_ranges_ahead(parser, false, &move.selection, &resume)) {
        return false;
    }
    do {
        if (!parse_assignment(parser, &assigned, &assignments[move.count++])) {
            return false;
        }
    } while (take(parser, ","));
    if (!parse_filter(parser, resume, &move.selection)) {
        return false;
    }
    move.assignments = copy_items(parser, assignments, move.count, sizeof *assignments);
    move.span = span_since(parser, 0);
    return move.assignments && array_push(parser->job, &rules->moves, move);
}

static bool parse_split(struct parser *parser, struct rules *rules)
{
    struct split_rule split = {0};
    size_t resume = 0;
    if (rules->count != 1) {
        return parser_fail(parser, span_since(parser, 0),
                           SAY("`split` needs a position of one number: the size of a heap",
                               "Для «split» позиция должна быть одним числом: размером кучи"));
    }
    if (!has_room_for_move(parser, rules) || !parse_ranges_ahead(parser, false, &split.selection, &resume)) {
        return false;
    }
    split.total = parse_expression(parser);
    split.unequal = take(parser, "unequal");
    if (!split.total || !parse_filter(parser, resume, &split.selection)) {
        return false;
    }
    split.unequal |= take(parser, "unequal");
    split.span = span_since(parser, 0);
    return array_push(parser->job, &rules->splits, split);
}

static bool parse_only_test(struct parser *parser, const struct expression **test)
{
    if (*test) {
        return parser_fail(parser, span_since(parser, 0),
                           SAY("A file has only one such line; join the conditions with `or`",
                               "Такая строка может быть только одна; соедините условия словом «or»"));
    }
    *test = parse_expression(parser);
    return *test != NULL;
}

static bool parse_end(struct parser *parser, struct rules *rules)
{
    return parse_only_test(parser, &rules->end);
}

static bool parse_lose(struct parser *parser, struct rules *rules)
{
    return parse_only_test(parser, &rules->lose);
}

static bool parse_count(struct parser *parser, struct rules *rules)
{
    rules->count_made = true;
    return take_or_fail(parser, "made");
}

static bool parse_start(struct parser *parser, struct rules *rules)
{
    struct starts *starts = job_alloc(parser->job, 1, sizeof *starts);
    size_t resume = 0;
    set_names(parser, NULL, NULL);
    if (!starts || !parse_ranges_ahead(parser, true, &starts->selection, &resume)) {
        return false;
    }
    size_t count = 0;
    do {
        const struct expression *number = parse_expression(parser);
        if (!number) {
            return false;
        }
        if (count < rules->count) {
            starts->numbers[count] = number;
        }
        count++;
    } while (take(parser, ","));
    if (!parse_filter(parser, resume, &starts->selection) || !parse_line_end(parser)) {
        return false;
    }
    starts->span = span_since(parser, 0);
    if (count != rules->count) {
        return parser_fail(parser, starts->span,
                           SAY("A position has {0} {0|number|numbers}, but this start has {1}",
                               "В позиции {0} {0|число|числа|чисел}, а здесь их {1}", NUMBER(rules->count),
                               NUMBER(count)));
    }
    return array_push(parser->job, &rules->starts, starts);
}

static bool parse_statement(struct parser *parser, struct rules *rules)
{
    static const struct {
        const char *keyword;
        bool (*parse)(struct parser *parser, struct rules *rules);
    } STATEMENTS[] = {{"move", parse_move}, {"split", parse_split}, {"end", parse_end},
                      {"lose", parse_lose}, {"count", parse_count}, {"start", parse_start},
                      {"ask", parse_ask}};
    set_names(parser, rules, NULL);
    if (rules->count == 0) {
        return take(parser, "position")
                   ? parse_position(parser, rules)
                   : fail_expecting(parser, SAY("`position`, which begins a rule file",
                                                "слово «position», с которого начинают правила"));
    }
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        if (take(parser, STATEMENTS[i].keyword)) {
            return STATEMENTS[i].parse(parser, rules) && parse_line_end(parser);
        }
    }
    return fail_expecting(parser, SAY("move, split, end, lose, count, start or ask",
                                      "move, split, end, lose, count, start или ask"));
}

bool rules_parse(struct job *job, const struct source *source, struct rules *rules)
{
    *rules = (struct rules){.source = *source};
    struct parser parser = {.job = job, .source = source};
    for (size_t offset = 0; offset < source->size;) {
        if (!scan_line(&parser, &offset) ||
            (peek(&parser)->kind != TOKEN_END && !parse_statement(&parser, rules))) {
            return false;
        }
    }
    job_free(job, parser.tokens.items);
    if (rules->moves.count + rules->splits.count == 0) {
        return parser_fail(&parser, (struct span){source->size, source->size},
                           SAY("Expected a `position` line and at least one `move`",
                               "В правилах должны быть строка «position» и хотя бы одна строка «move»"));
    }
    return true;
}

const struct expression *rules_parse_expression(struct job *job, const struct rules *rules,
                                                const struct starts *starts, const struct source *source)
{
    struct parser parser = {.job = job, .source = source, .allows_claims = starts != NULL};
    size_t offset = 0;
    set_names(&parser, rules, starts ? &starts->selection : NULL);
    const struct expression *expression = scan_line(&parser, &offset) ? parse_expression(&parser) : NULL;
    if (!expression || !parse_line_end(&parser)) {
        return NULL;
    }
    if (offset < source->size) {
        parser_fail(&parser, (struct span){offset, source->size},
                    SAY("Expected a single line", "Ожидается только одна строка"));
        return NULL;
    }
    return expression;
}
