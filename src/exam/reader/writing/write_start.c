/* A start as a line of a rule file. The text gives some of an unknown's range; the game gives the rest. */
#include "exam/reader/problem.h"

#include <string.h>

static bool mentions_only(struct job *job, const char *formula, const string_array *unknowns)
{
    string_array named = {0};
    snippet_variables(job, formula, &named);
    for (size_t i = 0; i < named.count; i++) {
        if (!strings_hold(unknowns, named.items[i])) {
            return false;
        }
    }
    return true;
}

static void append(struct job *job, string_array *to, const string_array *from)
{
    for (size_t i = 0; i < from->count; i++) {
        (void)array_push(job, to, from->items[i]);
    }
}

/* With nothing said of the heaps, each is an unknown: those that the text names, or else S, K and M. */
static void name_heaps(struct problem *problem, struct opening *start)
{
    static const char *const USUAL[][HEAPS_MOST] = {{"S"}, {"K", "S"}, {"K", "M", "S"}};
    string_array named = {0};
    for (size_t i = 0; i < start->constraints.count; i++) {
        snippet_variables(problem->job, start->constraints.items[i], &named);
    }
    for (size_t i = 0; i < problem->heaps; i++) {
        bool is_named = named.count == problem->heaps && !problem->parameters.count;
        const char *coordinate = problem->coordinates[1] ? problem->coordinates[i] : NULL;
        bool is_coordinate = coordinate && (!named.count || strings_hold(&named, coordinate));
        start->is_unsaid = !is_named && !is_coordinate;
        start->heaps[i] = is_coordinate ? coordinate
                          : is_named    ? named.items[i]
                                        : USUAL[problem->heaps - 1][i];
    }
}

struct opening start_merge(struct problem *problem, const struct opening *game, const struct opening *own)
{
    struct job *job = problem->job;
    struct opening start = {.others = own->others, .span = own->span.end ? own->span : game->span};
    bool has_heaps = false;
    bool keeps_heaps = true;
    for (size_t i = 0; i < problem->heaps; i++) {
        start.heaps[i] = own->heaps[i] ? own->heaps[i] : game->heaps[i];
        keeps_heaps &= game->heaps[i] && strcmp(start.heaps[i], game->heaps[i]) == 0;
        has_heaps |= start.heaps[i] != NULL;
    }
    /* A question's own whole range, "50 ≤ S ≤ 80", takes the place of the game's. */
    for (size_t i = 0; i < own->constraints.count; i++) {
        keeps_heaps &= !strstr(own->constraints.items[i], " and ");
    }
    append(job, &start.constraints, &own->constraints);
    if (game == &problem->start ? keeps_heaps || !own->heaps[0] || !own->constraints.count
                                : !own->heaps[0] && !own->heaps[1]) {
        append(job, &start.constraints, &game->constraints);
    }
    append(job, &start.givens, &own->givens);
    append(job, &start.givens, &game->givens);
    for (size_t i = 0; i < game->conditions.count + own->conditions.count; i++) {
        (void)array_push(job, &start.conditions,
                         i < game->conditions.count ? game->conditions.items[i]
                                                    : own->conditions.items[i - game->conditions.count]);
    }
    if (!has_heaps) {
        name_heaps(problem, &start);
    }
    string_array unknowns = start_unknowns(problem, &start);
    for (size_t i = 0; i < own->of_unknown.count; i++) {
        if (unknowns.count != 1) {
            refuse(
                problem, own->span,
                SAY("I cannot tell which number this is said of.", "Не понимаю, о каком числе это сказано."));
            break;
        }
        (void)array_push(job, &start.constraints,
                         snippet_put(job, own->of_unknown.items[i], "@", unknowns.items[0]));
    }
    return start;
}

/* The value that "K=6" gives to `unknown`, or NULL. */
static const char *given_value(const struct opening *start, const char *unknown)
{
    size_t size = strlen(unknown);
    for (size_t i = 0; i < start->givens.count; i++) {
        if (strncmp(start->givens.items[i], unknown, size) == 0 && start->givens.items[i][size] == '=') {
            return start->givens.items[i] + size + 1;
        }
    }
    return NULL;
}

static string_array all_variables(struct problem *problem, const struct opening *start)
{
    string_array variables = {0};
    for (size_t i = 0; i < problem->heaps; i++) {
        snippet_variables(problem->job, start->heaps[i], &variables);
    }
    for (size_t i = 0; i < problem->parameters.count; i++) {
        snippet_variables(problem->job, problem->parameters.items[i], &variables);
    }
    return variables;
}

string_array start_unknowns(struct problem *problem, const struct opening *start)
{
    string_array variables = all_variables(problem, start);
    string_array unknowns = {0};
    for (size_t i = 0; i < variables.count; i++) {
        if (!given_value(start, variables.items[i])) {
            (void)array_push(problem->job, &unknowns, variables.items[i]);
        }
    }
    return unknowns;
}

static const char *put_givens(struct problem *problem, const struct opening *start, const char *formula)
{
    string_array variables = {0};
    snippet_variables(problem->job, formula, &variables);
    for (size_t i = 0; i < variables.count; i++) {
        const char *value = given_value(start, variables.items[i]);
        formula = value ? snippet_put(problem->job, formula, variables.items[i], value) : formula;
    }
    return formula;
}

/* Beyond these bounds the game is over before it begins. */
static struct bounds bounds_of_game(struct problem *problem, const char *unknown)
{
    const struct condition *end = &problem->end;
    struct bounds ending = {0};
    struct bounds bounds = {.least = "1"};
    int64_t limit = 0;
    if (end->count != 1 || end->negated || strings_hold(&problem->parameters, unknown)) {
        return bounds;
    }
    const char *rest = snippet_bounds(problem->job, end->parts[0].test, "@", &ending);
    enum subject subject = end->parts[0].subject;
    if (snippet_target(rest) && moves_direction(problem) > 0 && subject != SUBJECT_DIFFERENCE) {
        ending.least = snippet_target(rest);
    } else if (rest) {
        return bounds;
    }
    bool caps = subject == SUBJECT_PLAIN || subject == SUBJECT_SUM || subject == SUBJECT_ANY ||
                subject == SUBJECT_BIGGER || subject == SUBJECT_DISTANCE || subject == SUBJECT_PRODUCT;
    if (caps && !ending.most && snippet_number(ending.least, &limit) && limit > 1) {
        bounds.most = snippet_format(problem->job, "%lld", (long long)limit - 1);
        bounds.least = subject == SUBJECT_DISTANCE ? snippet_format(problem->job, "-%s", bounds.most) : "1";
    } else if (problem->heaps == 1 && !ending.least && snippet_number(ending.most, &limit) && limit > 0 &&
               limit < INT64_MAX) {
        bounds.least = snippet_format(problem->job, "%lld", (long long)limit + 1);
    }
    return bounds;
}

static const char *all_constraints(struct problem *problem, const struct opening *start)
{
    struct job *job = problem->job;
    string_array variables = all_variables(problem, start);
    const char *formula = NULL;
    for (size_t i = 0; i < start->constraints.count; i++) {
        if (mentions_only(job, start->constraints.items[i], &variables)) {
            formula = snippet_and(job, formula, start->constraints.items[i]);
        }
    }
    for (size_t i = 0; i < start->conditions.count; i++) {
        const struct condition *condition = &start->conditions.items[i];
        bool is_each = condition->parts[0].subject == SUBJECT_EACH;
        for (size_t heap = 0; is_each && heap < problem->heaps; heap++) {
            formula = snippet_and(job, formula,
                                  snippet_put(job, condition->parts[0].test, "@", start->heaps[heap]));
        }
        formula = is_each ? formula
                          : snippet_and(job, formula,
                                        condition_spell(problem, condition, start->heaps, HEAPS_MOST));
    }
    /* What is said of a number that is given does not choose among starts. */
    string_array parts = snippet_split(job, formula ? put_givens(problem, start, formula) : "", " and ");
    formula = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        formula = mentions_only(job, parts.items[i], &(string_array){0})
                      ? formula
                      : snippet_and(job, formula, parts.items[i]);
    }
    return formula;
}

const char *start_spell(struct problem *problem, const struct opening *start, const char *rest)
{
    struct job *job = problem->job;
    struct text line = text_new(job);
    for (size_t i = 0; i < problem->heaps; i++) {
        text_format(&line, "%s%s", i ? ", " : "", put_givens(problem, start, start->heaps[i]));
    }
    text_add(&line, put_givens(problem, start, rest));
    string_array unknowns = start_unknowns(problem, start);
    const char *filter = all_constraints(problem, start);
    for (size_t i = 0; i < unknowns.count; i++) {
        const char *unknown = unknowns.items[i];
        struct bounds bounds = {0};
        struct bounds usual = bounds_of_game(problem, unknown);
        string_array parts = snippet_split(job, filter ? filter : "", " and ");
        filter = NULL;
        for (size_t j = 0; j < parts.count && *parts.items[j]; j++) {
            bool is_own = mentions_only(job, parts.items[j], &(string_array){&unknown, 1, 0});
            filter = snippet_and(
                job, filter, is_own ? snippet_bounds(job, parts.items[j], unknown, &bounds) : parts.items[j]);
        }
        bounds.most = bounds.most ? bounds.most : usual.most;
        text_format(&line, "%s %s in %s..%s", i ? "," : " for", unknown,
                    bounds.least ? bounds.least : usual.least, bounds.most ? bounds.most : "");
    }
    text_format(&line, "%s%s", filter ? " if " : "", filter ? filter : "");
    return text_string(&line);
}
