/*
 * A question: where play begins, who is to win (claims.c), and what the pupil is to write. Its sentences are
 * read as one, since authors share these three out among them in every way.
 */
#include "exam/reader/problem.h"

#include <string.h>

#define CLAIM_WORDS                                                                                          \
    "name|option|not|cannot|can|could|must|chance|win|won|lose|strategy|winning|turn|turns|made|ordinal|always|blunder|late_blunder|ways|varies|past|at_once"
#define PICK_WORDS "min|max|how_many|total|number|variable|all|any|order|sorted|sum|several|variant"
#define ASKING_WORDS                                                                                         \
    "ask|what|write|answer|known|again|when|if|and|but|suppose|together|each|chip|equal|so|get|anew|use|because|describing"

/* The values that one part of a question wants. */
struct picks {
    bool least, greatest, counts, descending;
    int64_t how_many;
    const struct token *total;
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
        if (named.count && picks->target && strcmp(picks->target, token->value) != 0 && !picks->counts) {
            return refuse_token(problem, token);
        }
        picks->target = named.count ? token->value : picks->target;
    }
    /* "Суммарное число камней", or just "число камней" where there are two unknowns to choose from. */
    bool is_sum = clause_has(clause, "sum") && problem->heaps > 1;
    if (is_sum || (!picks->target && unknowns.count > 1 && !clause_has(clause, "pair|position"))) {
        struct condition sum = condition_of(SUBJECT_SUM, "@");
        picks->target = condition_spell(problem, &sum, start->heaps, HEAPS_MOST);
    } else if (!picks->target && unknowns.count == 1) {
        picks->target = unknowns.items[0];
    }
    return picks->target || (picks->counts && unknowns.count) ||
           refuse(problem, clause_span(clause),
                  SAY("I cannot tell which number is to be found.", "Не понимаю, какое число нужно найти."));
}

static bool read_picks(struct problem *problem, struct clause clause, struct picks *picks)
{
    for (const struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, "number")) {
            int64_t number = token_number(token, 0);
            if (number < 1 || (picks->how_many && picks->how_many != number && number != 1)) {
                return refuse_token(problem, token);
            }
            picks->how_many = picks->how_many ? picks->how_many : number;
        }
        picks->total = token_means(token, "total") ? token : picks->total;
    }
    /* "Сначала меньшее, затем большее" names both ends, unless only one end was asked for. */
    picks->least = clause_has(clause, "min");
    picks->greatest = clause_has(clause, "max");
    if (clause_has(clause, "order=ascending|order=descending") && !picks->least && !picks->greatest &&
        !picks->how_many) {
        picks->least = picks->greatest = true;
    }
    picks->counts = clause_has(clause, "how_many");
    picks->descending = clause_has(clause, "order=descending|sorted=descending");
    bool has_end = picks->least || picks->greatest;
    /* "Найдите два наибольших… Запишите меньшее из них" does not ask for both ends. */
    struct token *one_end = clause_find(clause, "min|max");
    struct token *next = one_end ? clause_find((struct clause){one_end, clause.end},
                                               token_means(one_end, "min") ? "max|stop" : "min|stop")
                                 : NULL;
    bool clashes = (one_end && picks->least && picks->greatest && token_means(next, "stop")) ||
                   (picks->descending && clause_has(clause, "order=ascending|sorted=ascending")) ||
                   (picks->counts && (has_end || picks->total)) || (picks->total && has_end) ||
                   (picks->least && picks->greatest && picks->how_many && picks->how_many != 2);
    return !clashes || refuse(problem, clause_span(clause),
                              SAY("I cannot tell what is to be written as the answer.",
                                  "Не понимаю, что нужно записать в ответе."));
}

static const char *spell_picks(struct job *job, const struct picks *picks)
{
    if (picks->counts) {
        return "count";
    }
    const char *kind = picks->total ? picks->total->value : "all";
    if (picks->least && picks->greatest) {
        kind = "minmax";
    } else if ((picks->least || picks->greatest) && picks->how_many > 1) {
        kind =
            snippet_format(job, "%s %lld", picks->least ? "smallest" : "largest", (long long)picks->how_many);
    } else if (picks->least || picks->greatest) {
        kind = picks->least ? "min" : "max";
    }
    return snippet_format(job, "%s %s%s", kind, picks->target, picks->descending ? " descending" : "");
}

static bool read_part(struct problem *problem, struct query *query, struct clause clause)
{
    struct picks picks = {0};
    struct part part = {0};
    if (!claims_read(problem, clause, &part.condition, &query->asked.reading) ||
        !read_picks(problem, clause, &picks) || !read_target(problem, clause, &query->start, &picks)) {
        return false;
    }
    if (!part.condition && !clause_has(clause, "sensible")) {
        return refuse(problem, query->asked.span,
                      SAY("I cannot tell who is to win here.", "Не понимаю, кто здесь должен выиграть."));
    }
    part.condition = part.condition ? part.condition : "true";
    part.picks = spell_picks(problem->job, &picks);
    query->asked.ordered = clause_has(clause, "order|sorted") || query->parts.count;
    bool is_single = clause_has(clause, "value=one") && !clause_has(clause, "all|several|any");
    if (!picks.counts && !picks.total && !(picks.least && picks.greatest)) {
        query->asked.wanted = picks.how_many ? picks.how_many : is_single;
    }
    return array_push(problem->job, &query->parts, part);
}

/* "Найдите два числа: первое – количество…; второе – количество…" is two questions with one answer. */
static bool read_parts(struct problem *problem, struct query *query, struct clause clause)
{
    struct token *first = clause_find(clause, "how_many");
    struct token *claim = first ? clause_find((struct clause){first, clause.end}, "win|won|strategy") : NULL;
    struct token *second = claim ? clause_find((struct clause){claim, clause.end}, "how_many") : NULL;
    if (!second || !clause_has((struct clause){second, clause.end}, "win|won|strategy")) {
        return read_part(problem, query, clause);
    }
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, "ordinal")) {
            consume(problem, token);
        }
    }
    bool done = read_part(problem, query, (struct clause){first, second}) &&
                read_part(problem, query, (struct clause){second, clause.end});
    query->asked.reading.condition = NULL;
    return done && allow_only(problem, (struct clause){clause.begin, first}, ASKING_WORDS "|number=2");
}

/* The answer gives the winner, the length and the first moves, so it meets any request as to its form. */
static bool read_winner(struct problem *problem, struct query *query, const struct sentence *sentences,
                        size_t count)
{
    if (start_unknowns(problem, &query->start).count) {
        return refuse(problem, query->asked.span,
                      SAY("I cannot tell from which position the winner is wanted.",
                          "Не понимаю, для какой позиции нужно найти победителя."));
    }
    for (size_t i = 0; i < count; i++) {
        struct clause clause = sentences[i].clause;
        bool is_of_form = clause_has(clause, "write") && !clause_has(clause, "verb|scaling|not|cannot|lose");
        if (!is_of_form &&
            !allow_only(problem, clause,
                        ASKING_WORDS "|who|win|winning|strategy|name|or|always|length|max|"
                                     "turn=1|ordinal|rival|move|can|must|number=2|everyone|how_many")) {
            return false;
        }
    }
    return array_push(problem->job, &query->parts, (struct part){"winner", NULL});
}

/* The sentences as one clause, which is a copy. */
static struct clause join_sentences(struct job *job, const struct sentence *sentences, size_t count)
{
    token_array tokens = {0};
    for (size_t i = 0; i < count; i++) {
        for (const struct token *token = sentences[i].clause.begin; token < sentences[i].clause.end;
             token++) {
            (void)array_push(job, &tokens, *token);
        }
    }
    return (struct clause){tokens.items, tokens.items ? tokens.items + tokens.count : NULL};
}

void query_read(struct problem *problem, struct query *query, const struct sentence *sentences, size_t count)
{
    struct opening own = {0};
    for (size_t i = 0; i < count; i++) {
        if (!start_read(problem, sentences[i].clause, &own, true)) {
            return;
        }
    }
    struct clause clause = join_sentences(problem->job, sentences, count);
    /* If the game has no start, a question about S means the S of the question before it. */
    const struct opening *usual = &problem->start;
    for (size_t i = 0;
         !problem->start.heaps[0] && clause_has(clause, "variable") && i < problem->queries.count; i++) {
        const struct opening *earlier = &problem->queries.items[i].start;
        usual = earlier->heaps[0] && !earlier->is_unsaid && !earlier->givens.count && !earlier->others.count
                    ? earlier
                    : usual;
    }
    query->start = start_merge(problem, usual, &own);
    if (!clause_has(clause, "ask|write|what|how_many|who|min|max|number|stop=?")) {
        refuse(problem, query->asked.span,
               SAY("I cannot tell what is asked here.", "Не понимаю, что здесь спрашивается."));
        return;
    }
    for (size_t i = 0; i < problem->heaps; i++) {
        if (!query->start.heaps[i]) {
            refuse(problem, query->asked.span,
                   SAY("I cannot tell how many stones each heap holds.",
                       "Не понимаю, сколько камней в какой куче."));
            return;
        }
    }
    for (struct token *token = clause.begin; problem->parameters.count && token < clause.end; token++) {
        if (token_means(token, "end")) {
            consume(problem, token); /* "значения N, при которых заканчивается игра" */
        }
    }
    bool is_fixed = !start_unknowns(problem, &query->start).count;
    if (clause_has(clause, "who") ||
        (is_fixed && clause_has(clause, "player|win=who") && clause_has(clause, "win|strategy"))) {
        read_winner(problem, query, sentences, count);
    } else if (allow_only(problem, clause, CLAIM_WORDS "|" PICK_WORDS "|" ASKING_WORDS "|sensible")) {
        read_parts(problem, query, clause);
    }
}
