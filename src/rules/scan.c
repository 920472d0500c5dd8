/* Cuts a line into tokens, and holds the parser's small steps over them. */
#include "rules/parser.h"

#include "core/number.h"

#include <string.h>
#include <utf8proc.h>

/* Longer signs come before their prefixes. Word processors supply the last ones. */
static const struct {
    const char *typed, *meant;
} SIGNS[] = {
    {"//=", "//="}, {"**=", "**="}, {"//", "//"}, {"**", "**"}, {"+=", "+="}, {"-=", "-="},
    {"*=", "*="},   {"%=", "%="},   {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="},
    {"..", ".."},   {"+", "+"},     {"-", "-"},   {"*", "*"},   {"%", "%"},   {"<", "<"},
    {">", ">"},     {"=", "="},     {"(", "("},   {")", ")"},   {",", ","},   {":", ":"},
    {"/", "/"},     {"^", "^"},     {"≥", ">="},  {"≤", "<="},  {"≠", "!="},  {"×=", "*="},
    {"×", "*"},     {"−=", "-="},   {"−", "-"},   {"–=", "-="}, {"–", "-"},   {"…", ".."},
};

static const char *const RESERVED[] = {"and", "or",    "not",  "if",    "else",       "for",
                                       "in",  "where", "true", "false", "descending", "unequal"};

enum character { BLANK, LETTER, DIGIT, OTHER };

static enum character character_at(const struct source *source, size_t offset, size_t *size)
{
    unsigned char byte = (unsigned char)source->bytes[offset];
    *size = 1;
    if (byte >= '0' && byte <= '9') {
        return DIGIT;
    }
    if (byte == '_' || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z')) {
        return LETTER;
    }
    if (byte < 0x80) {
        return byte == ' ' || byte == '\t' || byte == '\f' ? BLANK : OTHER;
    }
    utf8proc_int32_t point = 0;
    utf8proc_ssize_t read = utf8proc_iterate((const utf8proc_uint8_t *)source->bytes + offset,
                                             (utf8proc_ssize_t)(source->size - offset), &point);
    *size = read > 0 ? (size_t)read : 1;
    switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LO:
        return LETTER;
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_CF:
        return BLANK;
    default:
        return OTHER;
    }
}

static struct token scan_token(const struct source *source, size_t begin)
{
    size_t size = 0;
    enum character first = character_at(source, begin, &size);
    size_t end = begin + size;
    if (first == LETTER || first == DIGIT) {
        for (enum character next = character_at(source, end, &size); next == LETTER || next == DIGIT;
             next = character_at(source, end, &size)) {
            end += size;
        }
        return (struct token){first == LETTER ? TOKEN_WORD : TOKEN_DIGITS, {begin, end}, NULL};
    }
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        const char *typed = SIGNS[i].typed;
        if (typed[0] == source->bytes[begin] && strncmp(source->bytes + begin, typed, strlen(typed)) == 0) {
            return (struct token){TOKEN_SIGN, {begin, begin + strlen(typed)}, SIGNS[i].meant};
        }
    }
    return (struct token){TOKEN_STRAY, {begin, end}, NULL};
}

bool scan_line(struct parser *parser, size_t *offset)
{
    const struct source *source = parser->source;
    size_t code_end = *offset + strcspn(source->bytes + *offset, "#\r\n");
    size_t last_end = *offset;
    parser->tokens.count = 0;
    parser->next = 0;
    for (size_t at = *offset, size = 0; at < code_end;) {
        if (character_at(source, at, &size) == BLANK) {
            at += size;
            continue;
        }
        struct token token = scan_token(source, at);
        if (!array_push(parser->job, &parser->tokens, token)) {
            return false;
        }
        at = last_end = token.span.end;
    }
    *offset = code_end + strcspn(source->bytes + code_end, "\r\n") + 1;
    return array_push(parser->job, &parser->tokens, (struct token){TOKEN_END, {last_end, last_end}, NULL});
}

bool token_is(const struct parser *parser, const struct token *token, const char *spelling)
{
    if (token->kind != TOKEN_WORD) {
        return token->kind == TOKEN_SIGN && token->sign[0] == spelling[0] &&
               strcmp(token->sign, spelling) == 0;
    }
    for (size_t at = token->span.begin; at < token->span.end; at++, spelling++) {
        char byte = parser->source->bytes[at];
        if ((byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte) != *spelling) {
            return false;
        }
    }
    return *spelling == '\0';
}

bool token_is_reserved(const struct parser *parser, const struct token *token)
{
    for (size_t i = 0; i < COUNT_OF(RESERVED); i++) {
        if (token_is(parser, token, RESERVED[i])) {
            return true;
        }
    }
    return false;
}

bool take(struct parser *parser, const char *spelling)
{
    bool found = token_is(parser, peek(parser), spelling);
    parser->next += found;
    return found;
}

bool take_or_fail(struct parser *parser, const char *spelling)
{
    return take(parser, spelling) || fail_expecting(parser, SAY("`{0}`", "«{0}»", STRING(spelling)));
}

bool read_digits(struct parser *parser, struct span span, int64_t *number)
{
    const char *digits = parser->source->bytes + span.begin;
    size_t size = span.end - span.begin;
    enum number_reading reading =
        strspn(digits, "0123456789_") < size ? NUMBER_MALFORMED : number_read(digits, size, number);
    if (reading == NUMBER_TOO_LARGE) {
        return job_fail_at(parser->job, JOCUS_LIMIT, parser->source, span,
                           SAY("Overflow: numbers stop at {0}", "Переполнение: числа не могут превышать {0}",
                               NUMBER(INT64_MAX)));
    }
    return reading == NUMBER_READ ||
           parser_fail(parser, span,
                       SAY("Expected a whole number; a product needs `*`, and a power `**`",
                           "Ожидалось целое число; произведение записывают через «*», а степень через «**»"));
}

struct span span_since(const struct parser *parser, size_t first)
{
    return (struct span){parser->tokens.items[first].span.begin,
                         parser->tokens.items[parser->next - 1].span.end};
}

int slot_named(const struct parser *parser, const struct token *token)
{
    size_t size = token->span.end - token->span.begin;
    for (int slot = SLOT_COUNT - 1; slot >= 0; slot--) {
        const char *name = parser->names[slot];
        if (name && strncmp(name, parser->source->bytes + token->span.begin, size) == 0 &&
            name[size] == '\0') {
            return slot;
        }
    }
    return -1;
}

bool parser_fail(struct parser *parser, struct span span, const struct message *message)
{
    return job_fail_at(parser->job, JOCUS_BAD_INPUT, parser->source, span, message);
}

/* What the writer probably meant by a sign that fits nowhere. */
static const struct phrase *advice_on(const struct parser *parser, const struct token *token)
{
    static const struct {
        const char *sign;
        struct phrase advice;
    } ADVICE[] = {
        {"/", {" (whole numbers are divided by `//`)", " (целые числа делят знаком «//»)"}},
        {"^", {" (a power is `**`)", " (степень записывают как «**»)"}},
        {"=", {" (equality is `==`)", " (равенство записывают как «==»)"}},
    };
    static const struct phrase NONE = {"", ""};
    for (size_t i = 0; i < COUNT_OF(ADVICE); i++) {
        if (token_is(parser, token, ADVICE[i].sign)) {
            return &ADVICE[i].advice;
        }
    }
    return &NONE;
}

bool fail_expecting(struct parser *parser, const struct message *expected)
{
    const struct token *token = peek(parser);
    if (token->kind == TOKEN_END) {
        return parser_fail(
            parser, token->span,
            SAY("Expected {0}, but the line ends", "Строка кончилась, а ожидается {0}", NESTED(expected)));
    }
    return parser_fail(
        parser, token->span,
        SAY("Expected {0}, but found `{1}`{2}", "Ожидается {0}, а написано «{1}»{2}", NESTED(expected),
            SLICE(parser->source->bytes + token->span.begin, token->span.end - token->span.begin),
            PHRASE(advice_on(parser, token))));
}

bool fail_past_limit(struct parser *parser, size_t limit, const struct message *things)
{
    return job_fail_at(parser->job, JOCUS_LIMIT, parser->source, peek(parser)->span,
                       SAY("Too many {0}: the limit is {1}", "Слишком много {0}: допустимо не более {1}",
                           NESTED(things), NUMBER(limit)));
}

const char *take_spelling(struct parser *parser)
{
    struct span span = parser->tokens.items[parser->next++].span;
    return job_copy(parser->job, parser->source->bytes + span.begin, span.end - span.begin);
}

bool parse_line_end(struct parser *parser)
{
    return peek(parser)->kind == TOKEN_END || fail_expecting(parser, SAY("an operator or the end of the line",
                                                                         "знак действия или конец строки"));
}

void set_names(struct parser *parser, const struct rules *rules, const struct selection *selection)
{
    for (size_t slot = 0; slot < RULES_MOST_NUMBERS; slot++) {
        parser->names[slot] = rules ? rules->names[slot] : NULL;
    }
    for (size_t i = 0; i < RULES_MOST_RANGES; i++) {
        parser->names[SLOT_OF_FIRST_RANGE + i] =
            selection && i < selection->count ? selection->ranges[i].name : NULL;
    }
}
