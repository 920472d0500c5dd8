/* What the pupil is to write: which of the values that fit, of which unknown, and in what order. */
#include "exam/reader/problem.h"

#include <string.h>

struct picks {
    struct token *least, *greatest, *count, *total; /* any may be NULL */
    int64_t how_many;
    bool descending;
    const char *target;
};

static bool read_target(struct problem *problem, struct clause clause, const struct opening *start,
                        struct picks *picks)
{
    struct job *job = problem->job;
    string_array unknowns = start_unknowns(problem, start);
    for (const struct token *token = clause.begin; token < clause.end; token++) {
        string_array named = {0};
        snippet_variables(job, token_means(token, "variable") ? token->value : NULL, &named);
        for (size_t i = 0; i < named.count; i++) {
            if (!strings_hold(&unknowns, named.items[i]) || (start->is_unsaid && problem->heaps > 1)) {
                return refuse(problem, token->span,
                              SAY("The start does not depend on {0}.", "Начальная позиция не зависит от {0}.",
                                  STRING(named.items[i])));
            }
        }
        if (named.count && picks->target && strcmp(picks->target, token->value) != 0 && !picks->count) {
            return refuse_token(problem, token);
        }
        picks->target = named.count ? token->value : picks->target;
    }
    for (size_t i = 0; i < problem->parameters.count; i++) {
        const char *name = problem->parameters.items[i];
        if (strings_hold(&unknowns, name) && picks->target && !picks->count && !strstr(picks->target, name)) {
            return refuse(problem, clause_span(clause),
                          SAY("The rules depend on {0}, which is not given.",
                              "Правила зависят от {0}, а оно не задано.", STRING(name)));
        }
    }
    /* A count is of whole starts: not of one unknown among several, nor of pairs of starts. */
    struct token *pair = clause_find(clause, "pair");
    if (picks->count &&
        (unknowns.count > 1 ? picks->target && !clause_has(clause, "pair|position|variant|and")
                            : pair && token_precedes(clause, pair, "value"))) {
        return refuse_token(problem, picks->count);
    }
    struct token *heaps = clause_find(clause, "heaps");
    if (heaps && picks->target && clause_has(clause_part(clause, heaps), "write")) {
        return refuse_token(problem, heaps); /* "запишите число камней в двух кучах" */
    }
    if ((problem->heaps == 1 || picks->target) && clause_has(clause, "sum")) {
        return refuse_found(problem, clause, "sum");
    }
    /* "Суммарное число камней", or just "число камней" where there are two unknowns to choose from. */
    bool is_sum = clause_has(clause, picks->target ? "sum" : "sum|heaps") && problem->heaps > 1;
    if (is_sum || (!picks->target && unknowns.count > 1 && !clause_has(clause, "pair|position"))) {
        struct condition sum = condition_of(SUBJECT_SUM, "@");
        picks->target = condition_spell(problem, &sum, start->heaps, HEAPS_MOST);
    } else if (!picks->target && unknowns.count == 1) {
        picks->target = unknowns.items[0];
    }
    return picks->target || (picks->count && !picks->least && !picks->greatest && unknowns.count) ||
           refuse(problem, clause_span(clause),
                  SAY("I cannot tell which number is to be found.", "Не понимаю, какое число нужно найти."));
}

/* A number is how many values there are only if it stands beside them: "два наименьших", "значений три". */
static bool read_how_many(struct problem *problem, struct clause clause, struct picks *picks)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (!token_means(token, "number")) {
            continue;
        }
        struct clause after = {token + 1, clause_part(clause, token).end};
        struct token *next = clause_stray(after, "");
        after.end = next ? next + 1 : after.end;
        bool counts_values = clause_has(after, "value|figure|variable|min|max|variant|answer") ||
                             (!next && clause_has(clause_part(clause, token), "value|ask|write"));
        int64_t number = token_number(token, 0);
        if (!counts_values || number < 1 || token_follows(clause, token, "and") ||
            (picks->how_many && picks->how_many != number && number != 1)) {
            return refuse_token(problem, token);
        }
        picks->how_many = picks->how_many ? picks->how_many : number;
    }
    return true;
}

static struct clause between(struct token *left, struct token *right)
{
    return left < right ? (struct clause){left, right} : (struct clause){right, left};
}

/* "Найдите наименьшее и наибольшее… Укажите только большее". */
static bool narrows_ends(struct clause clause, const struct picks *picks)
{
    struct token *later = picks->least > picks->greatest ? picks->least : picks->greatest;
    struct token *stop = clause_find((struct clause){later, clause.end}, "stop");
    struct clause rest = {stop ? stop : clause.end, clause.end};
    return clause_has(rest, "min") != clause_has(rest, "max");
}

static bool picks_clash(struct clause clause, const struct picks *picks)
{
    struct token *end = picks->least ? picks->least : picks->greatest;
    bool has_both = picks->least && picks->greatest;
    if (has_both &&
        (clause_has(between(picks->least, picks->greatest), "number") || narrows_ends(clause, picks))) {
        return true;
    }
    /* "Наименьшее, при котором…, и наибольшее, при котором…" are two questions. */
    if (has_both && clause_has(between(picks->least, picks->greatest), "win|won|lose|strategy")) {
        return true;
    }
    /* "Найдите два наибольших… Запишите меньшее из них" does not ask for both ends. */
    if (has_both && (clause_has(between(picks->least, picks->greatest), "stop") || picks->how_many > 2)) {
        return true;
    }
    /* "Эти значения и их количество", "наименьшее, наибольшее и их сумму" ask for more than is spelled. */
    struct token *pair = clause_find(clause, "pair");
    if ((picks->total && token_follows(clause, picks->total, "and|min|max")) ||
        (pair && !picks->count && token_follows(clause, pair, "ask|write")) ||
        (picks->count && !end && token_follows(clause, picks->count, "and")) ||
        (has_both && picks->how_many > 1 && token_follows(clause, clause_find(clause, "number"), "along"))) {
        return true;
    }
    if (picks->count) {
        return picks->total ||
               (end && (clause_has(between(picks->count, end), "stop") || picks->how_many > 2 ||
                        !clause_has(clause_part(clause, end), "and|next")));
    }
    bool needs_few = token_means(picks->total, "total=difference");
    return (picks->descending && clause_has(clause, "order=ascending|sorted=ascending")) ||
           (picks->total && (end || needs_few) && !has_both && picks->how_many < 2) ||
           (needs_few && picks->how_many > 2) || clause_count(clause, "total") > 1;
}

static bool is_plural(const struct problem *problem, const struct token *adjective)
{
    return has_ending(problem, adjective, "х") || has_ending(problem, adjective, "ие") ||
           has_ending(problem, adjective, "ые");
}

/* "Все", "любое" and "каждое" must be said of the values: "все ходы выигрышные" is another claim. */
static bool check_quantifiers(struct problem *problem, struct clause clause)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        struct token *next = token + 1;
        while (next < clause.end && token_means(next, "possible|this|found|whole|filler")) {
            next++;
        }
        /* A "количество" that is neither of stones nor least or greatest was meant as a count. */
        if (token_means(token, "size") && token_follows(clause, token, "ask|write") &&
            !token_precedes(clause, token, "filler|item|in")) {
            return refuse_token(problem, token);
        }
        if (token_means(token, "all|any|each|several") && next < clause.end &&
            token_means(next, "game|move|turn|turns|action|player|strategy|winning|win|name")) {
            return refuse_token(problem, token);
        }
    }
    return true;
}

static bool read_picks(struct problem *problem, struct clause clause, struct picks *picks)
{
    picks->least = clause_find(clause, "min|extremes");
    picks->greatest = clause_find(clause, "max|extremes");
    picks->count = clause_find(clause, "how_many");
    picks->total = clause_find(clause, "total");
    bool as_named =
        clause_has(clause, "order=") && picks->least && picks->greatest && picks->greatest < picks->least;
    picks->descending = as_named || clause_has(clause, "order=descending|sorted=descending");
    if (!check_quantifiers(problem, clause) || !read_how_many(problem, clause, picks)) {
        return false;
    }
    /* "Сначала меньшее, затем большее" names both ends, unless something else was asked for. */
    if (!picks->least && !picks->greatest && !picks->how_many) {
        picks->least = picks->greatest = clause_find(clause, "order=ascending|order=descending");
    }
    /* "Найдите два значения. Запишите большее" wants one. */
    struct token *end = picks->least ? picks->least : picks->greatest;
    for (struct token *later = end; later;
         later = clause_find((struct clause){end + 1, clause.end}, "min|max")) {
        end = later;
    }
    struct token *number = clause_find(clause, "number");
    if (end && !(picks->least && picks->greatest) && picks->how_many > 1 && !picks->count &&
        (clause_has(between(end, number), "stop") || token_follows(clause, number, "from")) &&
        !is_plural(problem, end)) {
        picks->how_many = 1;
    }
    /* "Два наименьших и наибольшее" are three. */
    bool has_more_ends = picks->least && picks->greatest && picks->how_many > 1 &&
                         token_means(picks->least, "min") &&
                         is_plural(problem, picks->least) != is_plural(problem, picks->greatest);
    return !(has_more_ends || picks_clash(clause, picks)) ||
           refuse(problem, clause_span(clause),
                  SAY("I cannot tell what is to be written as the answer.",
                      "Не понимаю, что нужно записать в ответе."));
}

static const char *spell_picks(struct job *job, const struct picks *picks)
{
    struct token *end = picks->least ? picks->least : picks->greatest;
    const char *kind = picks->least && picks->greatest ? "minmax"
                       : end && picks->how_many > 1 && !picks->count
                           ? snippet_format(job, "%s %lld", picks->least ? "smallest" : "largest",
                                            (long long)picks->how_many)
                       : end ? (picks->least ? "min" : "max")
                             : "all";
    if (picks->total) {
        return end || token_means(picks->total, "total=difference")
                   ? snippet_format(job, "%s of %s %s", picks->total->value, kind, picks->target)
                   : snippet_format(job, "%s %s", picks->total->value, picks->target);
    }
    if (picks->count && !end) {
        return "count";
    }
    const char *values =
        snippet_format(job, "%s %s%s", kind, picks->target, picks->descending ? " descending" : "");
    return picks->count ? snippet_format(job, picks->count < end ? "count, %s" : "%s, count", values)
                        : values;
}

bool picks_read(struct problem *problem, struct clause clause, struct query *query, const char **spelled)
{
    struct picks picks = {0};
    struct token *winner = clause_find(clause, "win=who");
    if (winner && clause_has(clause_part(clause, winner), "write") &&
        !clause_has(clause_part(clause, winner), "name")) {
        return refuse_token(problem, winner); /* "запишите имя победителя" */
    }
    if (!read_picks(problem, clause, &picks) || !read_target(problem, clause, &query->start, &picks)) {
        return false;
    }
    *spelled = spell_picks(problem->job, &picks);
    query->asked.ordered = clause_has(clause, "order|sorted") || query->parts.count;
    /* A written problem's "такое значение" means any that fits. */
    bool is_single = clause_has(clause, "value=one") && !clause_has(clause, "all|several|any") &&
                     !problem->reading->is_written;
    if (!picks.count && !picks.total && !(picks.least && picks.greatest)) {
        query->asked.wanted = picks.how_many ? picks.how_many : is_single;
    }
    return true;
}
