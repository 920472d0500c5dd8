/*
 * A condition is tests, each on a subject, in any order of words: "в двух кучах суммарно не менее 77".
 * A test that names no subject keeps the one before it.
 */
#include "exam/reader/problem.h"

#include <string.h>

static const struct {
    const char *kinds;
    enum subject subject;
} SUBJECTS[] = {
    {"heap=1|heap=right", SUBJECT_FIRST},
    {"heap=2|heap=up", SUBJECT_SECOND},
    {"heap=3", SUBJECT_THIRD},
    {"heap=any|heap=one|heap=1;2|heap=1;2;3", SUBJECT_ANY},
    {"heap=each", SUBJECT_EACH},
    {"heap=other", SUBJECT_OTHER},
    {"heap=bigger", SUBJECT_BIGGER},
    {"heap=smaller", SUBJECT_SMALLER},
    {"sum", SUBJECT_SUM},
    {"product", SUBJECT_PRODUCT},
    {"difference", SUBJECT_DIFFERENCE},
    {"distance", SUBJECT_DISTANCE},
};

enum subject subject_of(const struct token *token)
{
    for (size_t i = 0; i < COUNT_OF(SUBJECTS); i++) {
        if (token_means(token, SUBJECTS[i].kinds)) {
            return SUBJECTS[i].subject;
        }
    }
    return SUBJECT_PLAIN;
}

bool heaps_fit(const struct problem *problem, const struct token *token)
{
    int64_t count = token_means(token, "heap=1;2") ? 2
                    : token_means(token, "heaps")  ? token_number(token, 0)
                                                   : 0;
    count = token_means(token, "sum|product") ? token_number(token, 0) : count;
    return !count || (size_t)count >= problem->heaps;
}

struct condition condition_of(enum subject subject, const char *test)
{
    return (struct condition){.parts = {{subject, test}}, .count = 1};
}

static const char *test_of(struct problem *problem, struct clause clause, const struct token *token)
{
    struct job *job = problem->job;
    if (token_means(token, "test")) {
        size_t size = strlen(token->value);
        bool negated = strncmp(token->value, "not (", strlen("not (")) == 0;
        return negated ? snippet_not(job, snippet_format(job, "%.*s", (int)size - 6, token->value + 5))
                       : token->value;
    }
    if (token_follows(clause, token, "since")) {
        return snippet_format(job, "@ >= %s", token->value);
    }
    /* "Достигнет 50" does not ask for exactly 50. */
    int direction = clause_has(clause, "reach") ? moves_direction(problem) : 0;
    return snippet_format(job, "@ %s %s", direction > 0 ? ">=" : direction < 0 ? "<=" : "==", token->value);
}

static bool fits_heaps(enum subject subject, size_t heaps)
{
    if (subject == SUBJECT_DIFFERENCE || subject == SUBJECT_DISTANCE || subject == SUBJECT_OTHER) {
        return heaps == 2;
    }
    bool needs_several = subject == SUBJECT_SECOND || subject == SUBJECT_PRODUCT ||
                         subject == SUBJECT_BIGGER || subject == SUBJECT_SMALLER;
    return heaps >= (subject == SUBJECT_THIRD ? 3U : needs_several ? 2U : 0U);
}

/* "n", or "x + y", once the statement has named the heaps so. */
static enum subject subject_of_formula(struct problem *problem, const struct token *token)
{
    const char *const *names = problem->coordinates;
    if (!token_means(token, "variable") || !names[0] || problem->heaps != (names[1] ? 2U : 1U)) {
        return SUBJECT_PLAIN;
    }
    if (!names[1]) {
        return strcmp(token->value, names[0]) == 0 ? SUBJECT_FIRST : SUBJECT_PLAIN;
    }
    const char *formula =
        snippet_put(problem->job, snippet_put(problem->job, token->value, names[0], "@"), names[1], "~");
    return strcmp(formula, "@ + ~") == 0   ? SUBJECT_SUM
           : strcmp(formula, "@ * ~") == 0 ? SUBJECT_PRODUCT
           : strcmp(formula, "@") == 0     ? SUBJECT_FIRST
           : strcmp(formula, "~") == 0     ? SUBJECT_SECOND
                                           : SUBJECT_PLAIN;
}

/* Whether a word after a whole test begins a second condition, whose subject would be lost. */
static bool opens_other_condition(struct clause part, struct token *token, const char *test)
{
    struct clause rest = {token, part.end};
    if (token_means(token, "namely")) {
        return strchr(test, '%') && clause_has(rest, "test");
    }
    bool is_joint =
        token_means(token, "while|besides") ||
        (token_means(token, "and|but") && !clause_has(rest, "get|last|last_move|win|won|lose|end|move"));
    return (is_joint && clause_has(rest, "test|equal|whole")) ||
           token_means(token, snippet_target(test) ? "number|variable|test" : "number|variable");
}

/* Whether a word cannot be what it seems: "за 5", "ровно в одной куче", "координаты" without saying which. */
static bool is_strange(const struct problem *problem, struct clause part, struct token *token,
                       enum subject chosen)
{
    const char *lead = token_means(token, "number") ? "by|on" : chosen == SUBJECT_ANY ? "just|exactly" : "";
    if (token_follows(part, token, lead) ||
        (chosen && token > part.begin && token_follows(part, token - 1, lead))) {
        return true;
    }
    if (token_means(token, "position")) {
        return problem->on_plane && !clause_has(part, "distance|sum|product|heap|heaps|tuple");
    }
    return !heaps_fit(problem, token) || (token_means(token, "number") && strchr(token->value, ';')) ||
           (token_means(token, "heap") && !chosen && !token_means(token, "heap=|heap=same"));
}

/* "В кучах 77 камней" is their sum; but "в обеих кучах меньше 10", or "чётное число", may be said of each. */
static bool read_all_heaps(struct problem *problem, struct clause part, const char *test, enum subject *named)
{
    struct token *heaps = clause_find(part, "heaps");
    bool is_sum = token_follows(part, heaps, "in|on|size|item|figure") && !clause_has(part, "along");
    bool is_guess = is_sum && !problem->end.count && problem->heaps > 1;
    bool says_each = has_beginning(problem, heaps, "обе") || has_beginning(problem, heaps, "все");
    if ((test && strchr(test, '%') && problem->heaps > 1) ||
        (is_guess && says_each && !clause_has(part, "size|figure"))) {
        return refuse(problem, heaps->span,
                      SAY("I cannot tell whether this is each heap or their sum.",
                          "Не понимаю, о каждой куче здесь речь или об их сумме."));
    }
    if (is_guess) {
        note(problem,
             SAY("I take “in the heaps” to mean their sum.", "«В кучах» понимаю как сумму камней в них."));
    }
    *named = is_sum ? SUBJECT_SUM : SUBJECT_EACH;
    return true;
}

static bool read_part(struct problem *problem, struct clause part, enum subject *subject, const char **test)
{
    enum subject named = SUBJECT_PLAIN;
    for (struct token *token = part.begin; token < part.end; token++) {
        enum subject of_formula = subject_of_formula(problem, token);
        enum subject chosen = of_formula ? of_formula : subject_of(token);
        if (is_strange(problem, part, token, chosen) || (chosen && named && chosen != named) ||
            (*test && opens_other_condition(part, token, *test))) {
            return refuse_token(problem, token);
        }
        named = chosen ? chosen : named;
        if (token_means(token, "test|number|variable") && !of_formula) {
            *test = snippet_and(problem->job, *test, test_of(problem, part, token));
        }
    }
    if (!*test && clause_has(part, "equal")) {
        *test = "@ == 0";
        named = SUBJECT_DIFFERENCE;
    }
    if (!named && clause_has(part, "heaps") && !read_all_heaps(problem, part, *test, &named)) {
        return false;
    }
    /* "На столе 98 фишек", "берёт последний камень". */
    bool is_of_all = clause_has(part, "board|test=@ == 0") && clause_has(part, "item|test=@ == 0") &&
                     !clause_has(part, "heap");
    named = !named && !*subject && is_of_all && problem->heaps > 1 ? SUBJECT_SUM : named;
    *subject = named ? named : *subject;
    /* A distance can only be compared, since it is its square that is whole. */
    if (*subject == SUBJECT_DISTANCE && *test && strpbrk(*test, "%(")) {
        return refuse_words(problem, clause_span(part));
    }
    return fits_heaps(named, problem->heaps) ||
           refuse(problem, clause_span(part),
                  SAY("This does not fit a game of {0} {0|heap|heaps}.",
                      "Это не подходит к игре, в которой {0} {0|куча|кучи|куч}.", NUMBER(problem->heaps)));
}

/* The first conjunction that has a test on each side, or the clause's end. */
static struct token *part_end(struct clause clause)
{
    struct token *test = clause_find(clause, "test|number|variable");
    struct token *joint = test ? clause_find((struct clause){test, clause.end}, "and|or|but") : NULL;
    return joint && clause_has((struct clause){joint, clause.end}, "test|number|variable") ? joint
                                                                                           : clause.end;
}

bool condition_read(struct problem *problem, struct clause clause, struct condition *condition)
{
    *condition = (struct condition){.count = 0};
    enum subject subject = SUBJECT_PLAIN;
    for (const struct token *joint = NULL; clause.begin < clause.end;) {
        struct clause part = {clause.begin, part_end(clause)};
        const char *test = NULL;
        if (!read_part(problem, part, &subject, &test)) {
            return false;
        }
        struct token *dangling = part.end == clause.end ? clause_find(part, "or") : NULL;
        if (dangling) {
            return refuse_token(problem, dangling);
        }
        size_t count = condition->count;
        bool either = token_means(joint, "or");
        if (count == CONDITION_PARTS_MOST || (count > 1 && either != condition->either)) {
            return refuse_token(problem, joint);
        }
        if (count && !either && subject == condition->parts[count - 1].subject) {
            condition->parts[count - 1].test =
                snippet_and(problem->job, condition->parts[count - 1].test, test);
        } else if (test) {
            condition->parts[count].subject = subject;
            condition->parts[condition->count++].test = test;
            condition->either = either;
        }
        joint = part.end;
        clause.begin = part.end + (part.end < clause.end);
    }
    return true;
}

static const char *join_heaps(const struct problem *problem, const char *const *heaps, const char *each,
                              const char *joint)
{
    struct text text = text_new(problem->job);
    for (size_t i = 0; i < problem->heaps; i++) {
        bool brackets = strcmp(joint, " * ") == 0 && strchr(heaps[i], ' ');
        text_add(&text, i ? joint : "");
        text_format(&text, brackets ? "(%s)" : "%s", snippet_put(problem->job, each, "@", heaps[i]));
    }
    return text_string(&text);
}

/* The squares are compared, so that all stays in whole numbers. */
static const char *spell_distance(const struct problem *problem, const char *test, const char *const *heaps)
{
    struct job *job = problem->job;
    const char *square = join_heaps(problem, heaps, "@ * @", " + ");
    string_array parts = snippet_split(job, test, " and ");
    const char *formula = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        const char *bound = strrchr(parts.items[i], ' ');
        const char *squared = bound ? snippet_format(job, "%s *%s", parts.items[i], bound) : "";
        formula = snippet_and(job, formula, snippet_put(job, squared, "@", square));
    }
    return formula ? formula : "";
}

/* The formula of a subject, or NULL if it is a choice among the heaps. */
static const char *spell_subject(const struct problem *problem, enum subject subject,
                                 const char *const *heaps, size_t own)
{
    struct job *job = problem->job;
    switch (problem->heaps == 1 ? SUBJECT_FIRST : subject) {
    case SUBJECT_PLAIN:
        return own < problem->heaps ? heaps[own] : join_heaps(problem, heaps, "@", " + ");
    case SUBJECT_FIRST:
        return heaps[0];
    case SUBJECT_SECOND:
        return heaps[1];
    case SUBJECT_THIRD:
        return heaps[problem->heaps - 1];
    case SUBJECT_OTHER:
        return heaps[own == 1 ? 0 : 1];
    case SUBJECT_BIGGER:
        return snippet_format(job, "max(%s)", join_heaps(problem, heaps, "@", ", "));
    case SUBJECT_SMALLER:
        return snippet_format(job, "min(%s)", join_heaps(problem, heaps, "@", ", "));
    case SUBJECT_SUM:
        return join_heaps(problem, heaps, "@", " + ");
    case SUBJECT_PRODUCT:
        return join_heaps(problem, heaps, "@", " * ");
    case SUBJECT_DIFFERENCE:
        return snippet_put(job, snippet_put(job, "abs(@ - ~)", "~", heaps[1]), "@", heaps[0]);
    default:
        return NULL;
    }
}

static const char *spell_part(const struct problem *problem, enum subject subject, const char *test,
                              const char *const *heaps, size_t own)
{
    struct job *job = problem->job;
    struct bounds bounds = {0};
    if (subject == SUBJECT_DISTANCE) {
        return spell_distance(problem, test, heaps);
    }
    if (subject == SUBJECT_DIFFERENCE && strcmp(test, "@ == 0") == 0) {
        return snippet_format(job, "%s == %s", heaps[0], heaps[1]);
    }
    if ((subject == SUBJECT_ANY || subject == SUBJECT_EACH) && !snippet_bounds(job, test, "@", &bounds) &&
        !(bounds.least && bounds.most)) {
        subject = (subject == SUBJECT_ANY) == (bounds.least != NULL) ? SUBJECT_BIGGER : SUBJECT_SMALLER;
    }
    const char *formula = spell_subject(problem, subject, heaps, own);
    return formula ? snippet_put(job, test, "@", formula)
                   : join_heaps(problem, heaps, test, subject == SUBJECT_ANY ? " or " : " and ");
}

const char *condition_spell(const struct problem *problem, const struct condition *condition,
                            const char *const *heaps, size_t own)
{
    struct job *job = problem->job;
    const char *formula = NULL;
    for (size_t i = 0; i < condition->count; i++) {
        const char *part =
            spell_part(problem, condition->parts[i].subject, condition->parts[i].test, heaps, own);
        formula = formula && condition->either ? snippet_format(job, "%s or %s", formula, part)
                                               : snippet_and(job, formula, part);
    }
    return formula && condition->negated ? snippet_not(job, formula) : formula;
}
