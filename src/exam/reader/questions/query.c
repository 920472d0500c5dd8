/*
 * A question: where play begins, who is to win (claims.c), and what the pupil is to write (picks.c). Its
 * sentences are read as one, since authors share these three out among them in every way.
 */
#include "exam/reader/problem.h"

#include "exam/reader/sentences/harmless.h"

#include <string.h>

#define CLAIM_WORDS                                                                                          \
    "name|option|not|cannot|can|could|must|chance|win|won|lose|strategy|winning|turn|turns|made|ordinal|always|blunder|late_blunder|ways|varies|past|at_once|some_play|never|plies|perfect_play|despite|no_play"
#define PICK_WORDS                                                                                           \
    "min|max|extremes|how_many|total|number|variable|all|any|order|sorted|sum|heaps|several|variant"
#define ASKING_WORDS                                                                                         \
    "ask|what|write|answer|known|again|when|if|and|but|suppose|together|each|chip|so|anew|because|describing"

static bool read_part(struct problem *problem, struct query *query, struct clause clause)
{
    struct part part = {0};
    if (!claims_read(problem, clause, &part.condition, &query->asked.reading) ||
        !picks_read(problem, clause, query, &part.picks)) {
        return false;
    }
    if (!part.condition && !clause_has(clause, "sensible")) {
        return refuse(problem, query->asked.span,
                      SAY("I cannot tell who is to win here.", "Не понимаю, кто здесь должен выиграть."));
    }
    part.condition = part.condition ? part.condition : "true";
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
        /* "При ходе Вани" gives him the move, and "выиграть первым ходом" is more than to win. */
        struct token *name = clause_count(clause, "name") == 1 ? clause_find(clause, "name") : NULL;
        struct token *win = clause_find(clause, "win=|won");
        struct token *turn = win ? clause_stray((struct clause){win + 1, clause.end}, "") : NULL;
        if (name && !clause_has(clause, "write|length")) {
            return refuse_token(problem, name);
        }
        if (token_means(turn, "turn=1") && has_ending(problem, turn, "ходом") &&
            !clause_has((struct clause){win, turn}, "comma|and")) {
            return refuse_token(problem, turn);
        }
        bool is_of_form = clause_has(clause, "write") &&
                          !clause_has(clause, "verb|scaling|not|cannot|lose|sum|product|after|blunder");
        if (!is_of_form &&
            !allow_only(
                problem, clause,
                ASKING_WORDS
                "|who|win|winning|strategy|name|or|always|whatever|length|max|"
                "turn=1|ordinal|rival|move|can|must|number=2|everyone|how_many|perfect_play|min|use|all|heaps")) {
            return false;
        }
    }
    return array_push(problem->job, &query->parts, (struct part){"winner", NULL});
}

/* "Из найденных", "среди них", with nothing before it in this question to refer to. NULL if there is none. */
static struct token *refers_back(const struct problem *problem, struct clause clause)
{
    struct token *end = clause_find(clause, "variable|value|name");
    for (struct token *token = clause.begin; end && token + 1 < end; token++) {
        if (token_means(token, "from") &&
            (token_means(token + 1, "it|found") || has_beginning(problem, token + 1, "этих"))) {
            return token + 1;
        }
    }
    return NULL;
}

/* An "если" may be of the play or of the start. Of the answer ("если значений два…") it is not read. */
static bool check_conditions(struct problem *problem, struct clause clause)
{
    for (struct token *word = NULL; (word = clause_find(clause, "if")); clause.begin = word + 1) {
        struct clause part = {word, clause_part(clause, word).end};
        bool is_of_answer = clause_has(part, "value|how_many|answer|it") &&
                            clause_has(part, "number|test|not|how_many") &&
                            !clause_has(part, "name|win|won|strategy|heap|heaps|start|given|constraint");
        if (is_of_answer) {
            return refuse_token(problem, word);
        }
    }
    return true;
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

/* Checks one sentence for what would be lost once they are joined, and takes its start. */
static bool read_sentence(struct problem *problem, struct clause clause, struct opening *start)
{
    struct clause idle = find_idle_clause(clause);
    if (idle.begin) {
        return refuse_words(problem, clause_span(idle));
    }
    if (!check_conditions(problem, clause) || !start_read(problem, clause, start, true)) {
        return false;
    }
    /* "Запишите его первый ход" asks for something else than the values. */
    struct token *turn = clause_find(clause, "turn|blunder");
    return !turn || !clause_has(clause, "write") || clause_has(clause, "win|won|strategy|can") ||
           refuse_token(problem, turn);
}

/* If the game has no start, a question about S means the S of the question before it. */
static const struct opening *usual_start(const struct problem *problem, struct clause clause)
{
    const struct opening *usual = &problem->start;
    for (size_t i = 0;
         !problem->start.heaps[0] && clause_has(clause, "variable") && i < problem->queries.count; i++) {
        const struct opening *earlier = &problem->queries.items[i].start;
        usual = earlier->heaps[0] && !earlier->is_unsaid && !earlier->givens.count && !earlier->others.count
                    ? earlier
                    : usual;
    }
    return usual;
}

/* Whether the question asks something, from a whole start, and by itself. */
static bool check_whole(struct problem *problem, const struct query *query, struct clause clause,
                        struct clause first)
{
    if (!clause_has(clause, "ask|write|what|how_many|who|min|max|number|stop=?") &&
        !token_means(clause.begin, "value")) {
        return refuse(problem, query->asked.span,
                      SAY("I cannot tell what is asked here.", "Не понимаю, что здесь спрашивается."));
    }
    for (size_t i = 0; i < problem->heaps; i++) {
        if (!query->start.heaps[i]) {
            return refuse_sizes(problem, query->asked.span);
        }
    }
    struct token *reference = refers_back(problem, first);
    return !reference || refuse(problem, reference->span,
                                SAY("This leans on the answer to another question.",
                                    "Это опирается на ответ к другому вопросу."));
}

static bool asks_for_winner(struct problem *problem, const struct query *query, struct clause clause)
{
    bool is_fixed = !start_unknowns(problem, &query->start).count;
    const struct query *last =
        problem->queries.count ? &problem->queries.items[problem->queries.count - 1] : NULL;
    bool asks_again =
        clause_has(clause, "ask=again") && last && last->parts.count && !last->parts.items[0].condition;
    return clause_has(clause, "who") || asks_again ||
           (is_fixed && clause_has(clause, "player|win=who|length") && clause_has(clause, "win|strategy"));
}

void query_read(struct problem *problem, struct query *query, const struct sentence *sentences, size_t count)
{
    struct opening own = {0};
    for (size_t i = 0; i < count; i++) {
        if (!read_sentence(problem, sentences[i].clause, &own)) {
            return;
        }
    }
    struct clause clause = join_sentences(problem->job, sentences, count);
    query->start = start_merge(problem, usual_start(problem, clause), &own);
    if (!check_whole(problem, query, clause, sentences[0].clause)) {
        return;
    }
    for (struct token *token = clause.begin; problem->parameters.count && token < clause.end; token++) {
        if (token_means(token, "end")) {
            consume(problem, token); /* "значения N, при которых заканчивается игра" */
        }
    }
    if (asks_for_winner(problem, query, clause)) {
        read_winner(problem, query, sentences, count);
    } else if (query->start.others.count) {
        refuse(
            problem, query->start.span,
            SAY("I cannot tell whether the values must fit each of these starts or all at once.",
                "Не понимаю, должны ли значения подходить к каждой из этих позиций отдельно или ко всем сразу."));
    } else if (allow_only(problem, clause, CLAIM_WORDS "|" PICK_WORDS "|" ASKING_WORDS "|sensible")) {
        read_parts(problem, query, clause);
    }
}
