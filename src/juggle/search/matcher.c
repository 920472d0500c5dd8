/*
 * A pattern has no end, so an expression is tried on the pattern written several times over. Spaces only
 * help the eye, and are dropped from both.
 */
#include "juggle/search/matcher.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REPEATS = 255 };

struct expression {
    char *words;
    bool is_wanted;
    bool is_compiled; /* plain words are found many times faster by strstr */
    size_t reach;     /* the longest match that needs no * or + */
    regex_t compiled;
};

struct matcher {
    const struct spelling *spelling;
    size_t steps, repeats;
    ARRAY(struct expression) expressions;
    uint32_t *repeated;
    char *once, *round;
};

/* Ends the text with a NUL, and returns its new size. */
static size_t drop_spaces(char *text, const char *end)
{
    size_t size = 0;
    for (const char *byte = text; byte < end; byte++) {
        text[size] = *byte;
        size += *byte != ' ';
    }
    text[size] = '\0';
    return size;
}

/* The product of the counts in braces: compiling makes up to this many copies of an expression. */
static size_t count_repeats(const char *words)
{
    size_t repeats = 1;
    for (const char *brace = strchr(words, '{'); brace && repeats <= MOST_REPEATS;
         brace = strchr(brace + 1, '{')) {
        char *end = NULL;
        unsigned long count = strtoul(brace + 1, &end, 10);
        unsigned long most = *end == ',' ? strtoul(end + 1, NULL, 10) : 0;
        count = most > count ? most : count;
        if (count > 0 && (brace == words || brace[-1] != '\\')) {
            repeats *= count > MOST_REPEATS ? MOST_REPEATS + 1 : count;
        }
    }
    return repeats;
}

static bool compile(struct job *job, const struct source *source, struct expression *expression)
{
    struct span whole = {0, source->size};
    expression->words = job_copy(job, source->bytes, source->size);
    if (!expression->words) {
        return false;
    }
    size_t size = drop_spaces(expression->words, expression->words + source->size);
    size_t repeats = count_repeats(expression->words);
    expression->reach = size * repeats;
    if (size > SEARCH_MOST_EXPRESSION || repeats > MOST_REPEATS) {
        return job_fail_at(job, JOCUS_LIMIT, source, whole,
                           SAY("An expression may have {0} characters and {1} counted repeats at most",
                               "В выражении может быть не больше {0} символов и {1} повторений",
                               NUMBER(SEARCH_MOST_EXPRESSION), NUMBER(MOST_REPEATS)));
    }
    if (size > 0 && !strpbrk(expression->words, "\\^$.[]|()*+?{}")) {
        return true;
    }
    expression->is_compiled =
        size > 0 && regcomp(&expression->compiled, expression->words, REG_EXTENDED | REG_NOSUB) == 0;
    return expression->is_compiled ||
           job_fail_at(
               job, JOCUS_BAD_INPUT, source, whole,
               SAY("This is not a regular expression. To find a bracket of the notation, write \\[ or \\(",
                   "Это не регулярное выражение. Чтобы найти скобку из записи трюка, пишите \\[ или \\("));
}

static bool compile_all(struct job *job, const struct pattern_request *request, struct matcher *matcher)
{
    size_t wanted = request->includes.count;
    if (!array_reserve(job, &matcher->expressions, wanted + request->excludes.count)) {
        return false;
    }
    for (size_t i = 0; i < wanted + request->excludes.count; i++) {
        struct expression *expression = &matcher->expressions.items[matcher->expressions.count++];
        *expression = (struct expression){.is_wanted = i < wanted};
        if (!compile(job, i < wanted ? &request->includes.items[i] : &request->excludes.items[i - wanted],
                     expression)) {
            return false;
        }
    }
    return true;
}

void matcher_end(struct matcher *matcher)
{
    for (size_t i = 0; matcher && i < matcher->expressions.count; i++) {
        if (matcher->expressions.items[i].is_compiled) {
            regfree(&matcher->expressions.items[i].compiled);
        }
    }
}

bool expressions_check(struct job *job, const struct pattern_request *request)
{
    struct matcher matcher = {0};
    bool ok = compile_all(job, request, &matcher);
    matcher_end(&matcher);
    return ok;
}

struct matcher *matcher_new(struct job *job, const struct spelling *spelling, size_t steps)
{
    struct matcher *matcher = job_alloc(job, 1, sizeof *matcher);
    if (matcher && compile_all(job, spelling->space->request, matcher)) {
        matcher->spelling = spelling;
        matcher->steps = steps;
        matcher->repeats = 2;
        for (size_t i = 0; i < matcher->expressions.count; i++) {
            size_t repeats = matcher->expressions.items[i].reach / steps + 2;
            matcher->repeats = repeats > matcher->repeats ? repeats : matcher->repeats;
        }
        matcher->repeated = job_alloc(job, steps * matcher->repeats, sizeof *matcher->repeated);
        matcher->once = job_alloc(job, spelling_room(spelling, steps) + 1, 1);
        matcher->round = job_alloc(job, spelling_room(spelling, steps * matcher->repeats) + 1, 1);
    }
    if (!job_ok(job)) {
        matcher_end(matcher);
        return NULL;
    }
    return matcher;
}

static bool finds(const struct expression *expression, const char *text)
{
    return expression->is_compiled ? regexec(&expression->compiled, text, 0, NULL, 0) == 0
                                   : strstr(text, expression->words) != NULL;
}

static bool suits_expressions(struct matcher *matcher, const uint32_t *cycle)
{
    size_t steps = matcher->steps;
    for (size_t i = 0; i < matcher->repeats; i++) {
        memcpy(matcher->repeated + i * steps, cycle, steps * sizeof *cycle);
    }
    drop_spaces(matcher->round,
                spell_cycle(matcher->spelling, matcher->repeated, steps * matcher->repeats, matcher->round));
    for (size_t i = 0; i < matcher->expressions.count; i++) {
        const struct expression *expression = &matcher->expressions.items[i];
        bool is_found = finds(expression, matcher->round);
        /* ^531$ means the pattern written once. */
        if (!is_found && expression->is_compiled && strchr(expression->words, '$')) {
            drop_spaces(matcher->once, spell_cycle(matcher->spelling, cycle, steps, matcher->once));
            is_found = finds(expression, matcher->once);
        }
        if (is_found != expression->is_wanted) {
            return false;
        }
    }
    return true;
}

/* Whether two texts, each repeated for ever, differ only in where they start. */
static bool repeat_alike(const char *one, size_t size, const char *other)
{
    size_t other_size = strlen(other);
    for (size_t lag = 0; lag < other_size; lag++) {
        size_t same = 0;
        /* Periodic texts that agree for the sum of their periods agree for ever (Fine and Wilf). */
        while (same < size + other_size && one[same % size] == other[(same + lag) % other_size]) {
            same++;
        }
        if (same == size + other_size) {
            return true;
        }
    }
    return false;
}

static bool is_partner(struct matcher *matcher, const uint32_t *cycle, size_t steps)
{
    const struct pattern_request *request = matcher->spelling->space->request;
    char *end = spell_part(matcher->spelling, cycle, steps, request->jugglers - 1, matcher->once);
    return repeat_alike(matcher->once, drop_spaces(matcher->once, end), request->partner);
}

/* Whether the juggler of a four-handed pattern who throws on beat `first` is the partner. */
static bool is_partner_from(struct matcher *matcher, const uint32_t *cycle, size_t first)
{
    for (size_t i = 0; i < matcher->steps; i++) {
        matcher->repeated[i] = cycle[(first + 2 * i) % matcher->steps];
    }
    return is_partner(matcher, matcher->repeated, matcher->steps);
}

static bool suits_partner(struct matcher *matcher, const uint32_t *cycle)
{
    if (matcher->spelling->space->request->four_handed) {
        return is_partner_from(matcher, cycle, 0) || is_partner_from(matcher, cycle, 1);
    }
    return is_partner(matcher, cycle, matcher->steps);
}

bool matcher_accepts(struct matcher *matcher, const uint32_t *cycle)
{
    return (!matcher->spelling->space->request->partner || suits_partner(matcher, cycle)) &&
           (matcher->expressions.count == 0 || suits_expressions(matcher, cycle));
}
