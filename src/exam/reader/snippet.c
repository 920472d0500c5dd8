/* Every operator in a formula has a space on each side, which is all the parsing that is needed here. */
#include "exam/reader/snippet.h"

#include "core/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct comparison {
    const char *sign, *opposite, *mirrored;
} COMPARISONS[] = {{" >= ", " < ", " <= "}, {" <= ", " > ", " >= "},  {" > ", " <= ", " < "},
                   {" < ", " >= ", " > "},  {" == ", " != ", " == "}, {" != ", " == ", " != "}};

const char *snippet_format(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t room = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *formula = job_alloc(job, room, 1);
    if (!formula) {
        return "";
    }
    va_start(arguments, format);
    (void)vsnprintf(formula, room, format, arguments);
    va_end(arguments);
    return formula;
}

/* The first `wanted` outside brackets, or NULL. */
static const char *find_outside(const char *formula, const char *wanted)
{
    size_t size = strlen(wanted);
    for (int depth = 0; *formula; formula++) {
        if (depth == 0 && *formula == *wanted && strncmp(formula, wanted, size) == 0) {
            return formula;
        }
        depth += (*formula == '(') - (*formula == ')');
    }
    return NULL;
}

static bool is_name_part(char byte)
{
    return (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') ||
           byte == '_';
}

const char *snippet_put(struct job *job, const char *formula, const char *name, const char *value)
{
    bool is_sum = find_outside(value, " + ") || find_outside(value, " - ");
    bool is_compound = find_outside(value, " ") != NULL;
    size_t size = strlen(name);
    struct text text = text_new(job);
    for (const char *at = formula; *at;) {
        if (strncmp(at, name, size) != 0 || is_name_part(at[size]) ||
            (at > formula && is_name_part(at[-1]))) {
            text_add_char(&text, *at++);
            continue;
        }
        bool after_minus = at - formula >= 2 && at[-2] == '-';
        bool after_product = at - formula >= 2 && at[-1] == ' ' && strchr("*/%", at[-2]);
        bool before_product = at[size] == ' ' && at[size + 1] && strchr("*/%", at[size + 1]);
        bool brackets = (is_sum && (after_minus || before_product)) || (is_compound && after_product);
        text_format(&text, brackets ? "(%s)" : "%s", value);
        at += size;
    }
    return text_string(&text);
}

static const char *bracket_either(struct job *job, const char *formula)
{
    return find_outside(formula, " or ") ? snippet_format(job, "(%s)", formula) : formula;
}

const char *snippet_and(struct job *job, const char *left, const char *right)
{
    if (!left || !right) {
        return left ? left : right;
    }
    string_array known = snippet_split(job, left, " and ");
    if (!find_outside(left, " or ") && strings_hold(&known, right)) {
        return left;
    }
    return snippet_format(job, "%s and %s", bracket_either(job, left), bracket_either(job, right));
}

/* The formula's comparison, if it is just one. */
static const struct comparison *sole_comparison(const char *formula, const char **at)
{
    if (find_outside(formula, " and ") || find_outside(formula, " or ") || find_outside(formula, "not ")) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(COMPARISONS); i++) {
        *at = find_outside(formula, COMPARISONS[i].sign);
        if (*at) {
            return &COMPARISONS[i];
        }
    }
    return NULL;
}

const char *snippet_not(struct job *job, const char *formula)
{
    const char *at = NULL;
    const struct comparison *comparison = sole_comparison(formula, &at);
    if (comparison) {
        return snippet_format(job, "%.*s%s%s", (int)(at - formula), formula, comparison->opposite,
                              at + strlen(comparison->sign));
    }
    return snippet_format(job, find_outside(formula, " ") ? "not (%s)" : "not %s", formula);
}

string_array snippet_split(struct job *job, const char *formula, const char *separator)
{
    string_array parts = {0};
    for (const char *end = formula; end; formula = end ? end + strlen(separator) : NULL) {
        end = find_outside(formula, separator);
        const char *part = end ? job_copy(job, formula, (size_t)(end - formula)) : formula;
        if (!part || !array_push(job, &parts, part)) {
            break;
        }
    }
    return parts;
}

bool strings_hold(const string_array *strings, const char *string)
{
    for (size_t i = 0; i < strings->count; i++) {
        if (strcmp(strings->items[i], string) == 0) {
            return true;
        }
    }
    return false;
}

void snippet_variables(struct job *job, const char *formula, string_array *variables)
{
    for (; formula && *formula; formula++) {
        char name[] = {*formula, (char)(is_name_part(formula[1]) ? formula[1] : '\0'), '\0'};
        if (*formula >= 'A' && *formula <= 'Z' && !strings_hold(variables, name)) {
            const char *copy = snippet_format(job, "%s", name);
            (void)array_push(job, variables, copy);
        }
    }
}

const char *snippet_target(const char *test)
{
    return test && strncmp(test, "@ == ", strlen("@ == ")) == 0 ? test + strlen("@ == ") : NULL;
}

bool snippet_number(const char *formula, int64_t *number)
{
    return formula && number_read(formula, strlen(formula), number) == NUMBER_READ;
}

/* Moves one end, by `step` (1 or -1) further if the comparison is strict. False if the two cannot be
 * compared. */
static bool narrow(struct job *job, const char **end, const char *limit, int64_t step, bool strict)
{
    int64_t number = 0;
    int64_t known = 0;
    bool is_number = snippet_number(limit, &number) && checked_add(number, strict ? step : 0, &number);
    if (*end && !(is_number && snippet_number(*end, &known))) {
        return false;
    }
    if (!is_number) {
        *end = strict ? snippet_format(job, "%s %c 1", limit, step > 0 ? '+' : '-') : limit;
    } else if (!*end || (step > 0 ? number > known : number < known)) {
        *end = snippet_format(job, "%lld", (long long)number);
    }
    return true;
}

static bool bound_by(struct job *job, const char *formula, const char *name, struct bounds *bounds)
{
    const char *at = NULL;
    const struct comparison *comparison = sole_comparison(formula, &at);
    if (!comparison) {
        return false;
    }
    const char *left = snippet_format(job, "%.*s", (int)(at - formula), formula);
    const char *right = at + strlen(comparison->sign);
    bool on_left = strcmp(left, name) == 0;
    const char *sign = on_left ? comparison->sign : comparison->mirrored;
    if ((!on_left && strcmp(right, name) != 0) || !strchr("<>", sign[1])) {
        return false;
    }
    return narrow(job, sign[1] == '>' ? &bounds->least : &bounds->most, on_left ? right : left,
                  sign[1] == '>' ? 1 : -1, sign[2] != '=');
}

const char *snippet_bounds(struct job *job, const char *formula, const char *name, struct bounds *bounds)
{
    if (!formula || find_outside(formula, " or ")) {
        return formula;
    }
    const char *rest = NULL;
    string_array parts = snippet_split(job, formula, " and ");
    for (size_t i = 0; i < parts.count; i++) {
        if (!bound_by(job, parts.items[i], name, bounds)) {
            rest = snippet_and(job, rest, parts.items[i]);
        }
    }
    return rest;
}
