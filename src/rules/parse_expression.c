/* Reads an expression by precedence climbing. `nesting` bounds the recursion, whatever the input. */
#include "rules/parser.h"

#include <string.h>

static const struct expression *parse_level(struct parser *parser, enum level level);

const struct expression *parser_node(struct parser *parser, size_t first, struct expression node)
{
    if (!job_ok(parser->job)) {
        return NULL;
    }
    node.span = span_since(parser, first);
    const struct expression *made = expression_make(parser->job, node);
    if (!made) {
        /* Tell the same cause again, now with its place. */
        struct error unplaced = parser->job->error;
        parser->job->error.status = JOCUS_DONE;
        job_fail_at(parser->job, unplaced.status, parser->source, node.span, VERBATIM(unplaced.words));
    }
    return made;
}

static const struct expression *combine(struct parser *parser, size_t first, enum operation operation,
                                        const struct expression *left, const struct expression *right)
{
    return parser_node(parser, first,
                       (struct expression){.operation = operation, .left = left, .right = right});
}

/* Only within parentheses can `if` begin a choice: outside them it begins a move's condition. */
static const struct expression *parse_choice(struct parser *parser)
{
    size_t first = parser->next;
    struct expression choice = {.operation = OP_CHOICE, .left = parse_expression(parser)};
    if (!choice.left || !take(parser, "if")) {
        return choice.left;
    }
    choice.test = parse_expression(parser);
    if (!choice.test || !take_or_fail(parser, "else")) {
        return NULL;
    }
    parser->nesting++;
    choice.right = parse_choice(parser);
    parser->nesting--;
    return parser_node(parser, first, choice);
}

static const struct expression *make_claim(struct parser *parser, size_t first, enum operation operation,
                                           int64_t moves)
{
    if (!parser->allows_claims) {
        parser_fail(
            parser, span_since(parser, first),
            SAY("Only a question can speak of who wins", "О выигрыше можно говорить только в вопросе"));
    } else if (moves > CLAIM_MOST_MOVES) {
        job_fail_at(parser->job, JOCUS_LIMIT, parser->source, span_since(parser, first),
                    SAY("A question can count at most {0} moves", "В вопросе может быть не более {0} ходов",
                        NUMBER(CLAIM_MOST_MOVES)));
    }
    return parser_node(parser, first, (struct expression){.operation = operation, .value = moves});
}

/* After the opening parenthesis. */
static const struct expression *parse_claim(struct parser *parser, size_t first, enum operation operation)
{
    if (claim_is_forced(operation) && take(parser, ")")) {
        return make_claim(parser, first, operation, ANY_LENGTH);
    }
    const struct expression *moves = parse_expression(parser);
    if (!moves || !take_or_fail(parser, ")")) {
        return NULL;
    }
    if (!moves->is_constant || moves->value < 0) {
        parser_fail(parser, moves->span,
                    SAY("Expected a fixed number of moves, 0 or more",
                        "Ожидается постоянное число ходов, не меньше 0"));
        return NULL;
    }
    return make_claim(parser, first, operation, moves->value);
}

/* After the opening parenthesis. */
static const struct expression *parse_arguments(struct parser *parser, size_t first, enum operation operation)
{
    const struct expression *result = parse_choice(parser);
    if (operation == OP_ABS || operation == OP_PRIME) {
        return result && take_or_fail(parser, ")") ? combine(parser, first, operation, result, NULL) : NULL;
    }
    bool more = result && take_or_fail(parser, ",");
    while (more) {
        const struct expression *next = parse_choice(parser);
        more = next && take(parser, ",");
        if (!more && !(next && take_or_fail(parser, ")"))) {
            return NULL;
        }
        result = combine(parser, first, operation, result, next);
    }
    return job_ok(parser->job) ? result : NULL;
}

static const struct expression *parse_call(struct parser *parser)
{
    size_t first = parser->next;
    for (enum operation operation = OP_ABS; operation <= OP_SECOND_MAY; operation++) {
        const struct notation *notation = &NOTATIONS[operation];
        if (notation->level == LEVEL_ATOM && notation->sign && take(parser, notation->sign)) {
            parser->next++;
            return operation_is_claim(operation) ? parse_claim(parser, first, operation)
                                                 : parse_arguments(parser, first, operation);
        }
    }
    fail_expecting(parser,
                   SAY("a function: min, max, abs, gcd, prime, first, second, first_may or second_may",
                       "функция: min, max, abs, gcd, prime, first, second, first_may или second_may"));
    return NULL;
}

static bool fail_unknown_name(struct parser *parser)
{
    struct text known = text_new(parser->job);
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        if (parser->names[slot]) {
            text_format(&known, "%s%s", known.size ? ", " : "", parser->names[slot]);
        }
    }
    if (known.size == 0) {
        return fail_expecting(parser, SAY("a number, or a name that `for` introduces",
                                          "число или имя, объявленное после «for»"));
    }
    const struct message *claims = parser->allows_claims ? SAY(", or a claim such as W2 or first(1)",
                                                               " либо условие вроде В2 или first(1)")
                                                         : VERBATIM("");
    return fail_expecting(parser, SAY("a known name ({0}){1}", "известное имя ({0}){1}",
                                      STRING(text_string(&known)), NESTED(claims)));
}

/* A variable, a class such as W2, or `winning_moves`. */
static const struct expression *parse_name(struct parser *parser)
{
    static const struct {
        const char *letter;
        enum operation operation;
    } CLASSES[] = {{"W", OP_WIN_CLASS},  {"w", OP_WIN_CLASS},  {"В", OP_WIN_CLASS},  {"в", OP_WIN_CLASS},
                   {"L", OP_LOSS_CLASS}, {"l", OP_LOSS_CLASS}, {"П", OP_LOSS_CLASS}, {"п", OP_LOSS_CLASS},
                   {"B", OP_WIN_CLASS} /* Latin, which looks like the Russian letter */};
    size_t first = parser->next;
    struct span span = peek(parser)->span;
    int slot = slot_named(parser, peek(parser));
    if (slot >= 0) {
        parser->next++;
        return parser_node(
            parser, first,
            (struct expression){.operation = OP_VARIABLE, .value = slot, .name = parser->names[slot]});
    }
    if (take(parser, NOTATIONS[OP_WINNING_MOVES].sign)) {
        return make_claim(parser, first, OP_WINNING_MOVES, 0);
    }
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        const char *bytes = parser->source->bytes;
        struct span digits = {span.begin + strlen(CLASSES[i].letter), span.end};
        int64_t moves = 0;
        if (digits.begin < digits.end &&
            memcmp(bytes + span.begin, CLASSES[i].letter, digits.begin - span.begin) == 0 &&
            strspn(bytes + digits.begin, "0123456789") == digits.end - digits.begin) {
            parser->next++;
            return read_digits(parser, digits, &moves)
                       ? make_claim(parser, first, CLASSES[i].operation, moves)
                       : NULL;
        }
    }
    fail_unknown_name(parser);
    return NULL;
}

static const struct expression *parse_atom(struct parser *parser)
{
    size_t first = parser->next;
    const struct token *token = peek(parser);
    if (token->kind == TOKEN_DIGITS) {
        struct expression number = {.operation = OP_NUMBER};
        parser->next++;
        return read_digits(parser, token->span, &number.value) ? parser_node(parser, first, number) : NULL;
    }
    if (take(parser, "(")) {
        const struct expression *inner = parse_choice(parser);
        return inner && take_or_fail(parser, ")") ? inner : NULL;
    }
    if (take(parser, "true") || take(parser, "false")) {
        return parser_node(
            parser, first,
            (struct expression){.operation = OP_BOOLEAN, .value = token_is(parser, token, "true")});
    }
    if (token->kind != TOKEN_WORD || token_is_reserved(parser, token)) {
        fail_expecting(parser, SAY("a number, a name or `(`", "число, имя или «(»"));
        return NULL;
    }
    return token_is(parser, token + 1, "(") ? parse_call(parser) : parse_name(parser);
}

static const struct expression *parse_operand(struct parser *parser, enum level level)
{
    size_t first = parser->next;
    if (level <= LEVEL_NOT && take(parser, "not")) {
        return combine(parser, first, OP_NOT, parse_level(parser, LEVEL_NOT), NULL);
    }
    if (take(parser, "-")) {
        return combine(parser, first, OP_NEGATE, parse_level(parser, LEVEL_SIGN), NULL);
    }
    return take(parser, "+") ? parse_level(parser, LEVEL_SIGN) : parse_atom(parser);
}

/* Takes the next token if it joins two operands, at least as tightly as `level`. */
static bool take_operator(struct parser *parser, enum level level, enum operation *operation)
{
    for (*operation = OP_ADD; peek(parser)->kind != TOKEN_END && *operation <= OP_OR; ++*operation) {
        const struct notation *notation = &NOTATIONS[*operation];
        if (notation->level >= level && notation->level != LEVEL_ATOM && take(parser, notation->sign)) {
            return true;
        }
    }
    return false;
}

static const struct expression *parse_level(struct parser *parser, enum level level)
{
    if (parser->nesting >= EXPRESSION_MOST_HEIGHT) {
        job_fail_at(parser->job, JOCUS_LIMIT, parser->source, peek(parser)->span,
                    SAY("The expression is nested too deeply: the limit is {0} levels",
                        "Слишком глубокая вложенность: допустимо не более {0} уровней",
                        NUMBER(EXPRESSION_MOST_HEIGHT)));
        return NULL;
    }
    parser->nesting++;
    size_t first = parser->next;
    const struct expression *left = parse_operand(parser, level);
    const struct expression *compared = NULL; /* the middle of a chain such as a < b < c */
    enum operation operation = OP_ADD;
    while (left && take_operator(parser, level, &operation)) {
        enum level own = NOTATIONS[operation].level;
        const struct expression *right = parse_level(parser, own == LEVEL_POWER ? LEVEL_SIGN : own + 1);
        if (own == LEVEL_COMPARISON && compared) {
            left = combine(parser, first, OP_AND, left, combine(parser, first, operation, compared, right));
        } else {
            left = combine(parser, first, operation, left, right);
        }
        compared = own == LEVEL_COMPARISON ? right : NULL;
    }
    parser->nesting--;
    return left;
}

const struct expression *parse_expression(struct parser *parser)
{
    return parse_level(parser, LEVEL_OR);
}
