/*
 * Worked examples. They give no rule, so they may hold only the words that tell of a play, and speak only of
 * what the rules have. The moves and the ends that they show are kept, to be tried against the rules.
 */
#include "exam/reader/problem.h"

#include <string.h>

#define RESULT_WORDS "get|after|remain|verb=go|verb=replace|do|move=verb|possible"
#define CHANGE_WORDS RESULT_WORDS "|verb|scaling|shorthand|become|lead|move|turn|turns=1"
#define EXAMPLE_WORDS                                                                                        \
    CHANGE_WORDS                                                                                             \
    "|example|suppose|so|define|write|number|tuple|variable|given|heap_name|heap|heaps|chip|sum|"            \
    "product|difference|distance|smaller|bigger|equal|test|fraction|factor|amount|divisor|round|"            \
    "if|when|and|or|but|because|can|could|cannot|must|unlimited|name|rival|opener|follower|start|"           \
    "firstly|next|anew|previous|same_case|variant|action|any|respectively|repeat|once|running|"              \
    "win|won|winning|strategy|end|lose|reach|use|rounding|remainder|begin|upto|sole|several|not|even|all|both"

bool example_continues(struct clause clause)
{
    /* "Получить 10 камней Ваня не может" is then held to a game that has such bans. */
    bool explains_ban =
        clause_has(clause, "because|open") ||
        (token_means(clause.begin, "get") && clause_has(clause, "name") && !clause_has(clause, "if|test"));
    if (clause_has(clause, "variable|constraint|start|ask|everyone|unlimited=|repeat|once") &&
        !clause_has(clause, "that")) {
        return false;
    }
    if (clause_has(clause, "unknown|lose|winning|ask|variable") ||
        (clause_has(clause, "cannot|not") && !explains_ban)) {
        return false;
    }
    bool has_sizes = clause_has(clause, "number|tuple");
    if (token_means(clause.begin, "that")) {
        /* "Чтобы выиграть, ему достаточно…" */
        return token_means(clause_stray(clause, ""), "win") && clause_has(clause, "it|name|whose");
    }
    /* "Петя удваивает кучу и получает 18, Ваня добавляет камень и выигрывает": a play, told move by move. */
    if (clause_has(clause, "name=1") && clause_has(clause, "name=2") && clause_has(clause, "get") &&
        has_sizes && !clause_has(clause, "if|when|can|must|test")) {
        return true;
    }
    if (token_means(clause.begin, "then") ||
        (token_means(clause.begin, "while") && token_means(clause_at(clause, 1), "if"))) {
        return has_sizes &&
               (explains_ban ||
                !clause_has(clause, token_means(clause.begin, "then") ? "test|player" : "test|player|end"));
    }
    if (clause_has(clause, "win|won|end")) {
        return false;
    }
    if (clause_has(clause, "because") && clause_has(clause, "name")) {
        return has_sizes;
    }
    if (clause_has(clause, "tuple")) {
        return clause_has(clause, "define|get|name|whose|opener");
    }
    return has_sizes && clause_has(clause, "get") && !clause_has(clause, "test") &&
           (clause_has(clause, "name|whose") || token_means(clause.begin, "if|from|have"));
}

bool sets_position(struct clause clause)
{
    return clause_has(clause, "number|tuple") &&
           !clause_stray(clause, "example|suppose|number|tuple|heap|and|start|define|stop|semicolon");
}

bool shows_results(struct clause clause)
{
    return (token_means(clause.begin, "then") && example_continues(clause)) ||
           (clause_has(clause, RESULT_WORDS "|become") && clause_has(clause, "number|tuple") &&
            !clause_has(
                clause,
                "if|when|must|cannot|not|just|times|each|everyone|variable|constraint|start|ask|win|won|lose|end|strategy"));
}

bool shows_moves(struct clause clause)
{
    struct token *from = clause_find(clause, "number|tuple");
    struct token *result = from ? clause_find((struct clause){from, clause.end}, RESULT_WORDS) : NULL;
    return result && clause_has((struct clause){result, clause.end}, "number|tuple") &&
           !clause_has(clause, "just|must") && !strpbrk(from->value, "KMNSXY") &&
           !clause_stray(clause,
                         RESULT_WORDS "|number|tuple|heap|can|move|turns=1|or|and|any|so|define|suppose|if|"
                                      "stop|semicolon|open|close");
}

static void refuse_example(struct problem *problem, struct span span)
{
    refuse(problem, span,
           SAY("I cannot tell whether this is a rule or an example.", "Не понимаю, правило это или пример."));
}

static bool read_position(struct problem *problem, const char *sizes, int64_t position[HEAPS_MOST])
{
    string_array list = snippet_split(problem->job, sizes, ";");
    bool fits = list.count == problem->heaps;
    for (size_t i = 0; fits && i < list.count; i++) {
        fits = snippet_number(list.items[i], &position[i]);
    }
    return fits;
}

/* Keeps the positions that follow "можно получить". Returns the token after them. */
static struct token *read_results(struct problem *problem, const char *from, struct clause rest,
                                  bool is_marked)
{
    for (; rest.begin < rest.end; rest.begin++) {
        const struct token *token = rest.begin;
        if (token_means(token, "while") ||
            (!token->meaning->weak &&
             !token_means(token, "number|tuple|heap|or|and|any|move|can|turns=1|get|verb=go"))) {
            break;
        }
        string_array results =
            snippet_split(problem->job, token->value, token_means(token, "number") ? ";" : "|");
        for (size_t i = 0; token_means(token, problem->heaps == 1 ? "number" : "tuple") && i < results.count;
             i++) {
            struct shown_move move = {.span = token->span, .is_marked = is_marked};
            if (read_position(problem, from, move.from) &&
                read_position(problem, results.items[i], move.to)) {
                (void)array_push(problem->job, &problem->reading->shown_moves, move);
            }
        }
    }
    return rest.begin;
}

/* Whether a move that an example names, as "добавил 2" or "удвоит", can be one of the game's. */
static bool is_known_move(const struct problem *problem, const struct token *verb, const struct token *amount,
                          bool has_position)
{
    bool scales = token_means(verb, "scaling");
    const char *named = scales                           ? verb->value
                        : token_means(verb, "shorthand") ? verb->value + 1
                                                         : amount->value;
    string_array amounts = snippet_split(problem->job, named, ";");
    size_t known = 0;
    for (size_t i = 0; i < problem->moves.count; i++) {
        const struct stone_move *move = &problem->moves.items[i];
        int64_t number = 0;
        bool may_match = token_means(verb, "verb=take")
                             ? move->action != ADD && move->action != MULTIPLY
                             : move->action != TAKE && (move->action != SCALE || move->numerator > 1);
        if (may_match && has_position &&
            (move->least || move->action == SCALE || !snippet_number(move->operand, &number))) {
            return true;
        }
        known += strings_hold(&amounts, move->operand);
    }
    return known >= amounts.count;
}

/* The first word of an example that speaks of something which the rules do not have, or NULL. */
static struct token *find_novelty(const struct problem *problem, struct clause clause)
{
    bool has_memory = problem->repetition || problem->longest_run;
    bool has_guards = problem->guards.count || end_target(problem);
    bool has_shares = false;
    bool has_formulas = false;
    bool has_pass = false;
    for (size_t i = 0; i < problem->moves.count; i++) {
        const struct stone_move *move = &problem->moves.items[i];
        has_memory |= move->allowance || move->player;
        has_guards |= move->guards.count || move->heap > SUBJECT_ANY ||
                      (move->action == SCALE && move->rounding <= ROUND_EXACT);
        has_pass |= move->action == PASS;
        has_shares |= move->action == SCALE || move->least;
        has_formulas |= move->action == ASSIGN || strchr(move->operand, '@');
    }
    /* A small heap also forbids a move, but then the example says so. */
    bool may_ban =
        has_memory || has_guards || (moves_direction(problem) <= 0 && clause_has(clause, "because|if"));
    bool may_lose = problem->loss.count || problem->last_loses || problem->ends_when_stuck;
    const struct {
        bool is_known;
        const char *kinds;
    } TOPICS[] = {{has_memory, "once|twice|repeat|running|shared"},
                  {may_ban || clause_has(clause, "win|end"), "cannot|not|except"},
                  {may_ban || has_shares || has_formulas || clause_has(clause, "win|end"), "test"},
                  {may_ban, "just|sole"},
                  {has_shares, "fraction|round|rounding|remainder|verb=divide"},
                  {has_pass, "verb=skip"},
                  {moves_direction(problem) <= 0, "verb=take|verb=shrink"},
                  {moves_direction(problem) >= 0, "verb=add|verb=grow|verb=multiply|scaling"},
                  {problem->heaps > 1, "heaps=2|heaps=3|heap=2|heap=3|heap=other"},
                  {has_formulas, "verb=square|verb=raise"},
                  {!clause_has(clause, "move=verb"), "anew|times|factor"},
                  {may_lose, clause_has(clause, "win|won") ? "lose|misere|rival" : "lose|misere"}};
    /* "Можно также…" and "…, но только первым ходом" go beyond showing. */
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if ((token_means(token, "filler=also") && token_follows(clause, token, "can")) ||
            (token_means(token, "just") && token_precedes(clause, token, "for|near|turn|name|if|at|once"))) {
            return token;
        }
    }
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
        if (!TOPICS[i].is_known && clause_has(clause, TOPICS[i].kinds)) {
            return clause_find(clause, TOPICS[i].kinds);
        }
    }
    return NULL;
}

/* With no move in it, an example shows where the game ends, or sets up one position for what follows. */
static void keep_shown_positions(struct problem *problem, struct clause clause)
{
    /* "При начальной позиции (6, 30) выигрышная стратегия есть у Пети" is left to the sentence after it. */
    if (clause_has(clause, "strategy") && clause_has(clause, "name")) {
        return;
    }
    struct token *verdict = clause_find(clause, "end|win|won|lose|winning");
    size_t shown = problem->reading->shown_moves.count;
    for (struct token *token = clause.begin; verdict && token < clause.end; token++) {
        string_array sizes = snippet_split(problem->job, token->value, problem->heaps == 1 ? ";" : "|");
        bool is_end = token_means(token, "number|tuple") && !clause_has(clause_part(clause, token), "not");
        for (size_t i = 0; is_end && i < sizes.count; i++) {
            struct shown_move end = {.span = token->span, .is_end = true};
            if (read_position(problem, sizes.items[i], end.from)) {
                (void)array_push(problem->job, &problem->reading->shown_moves, end);
            }
        }
    }
    if (verdict ? shown == problem->reading->shown_moves.count || !token_means(verdict, "end")
                : (clause_count(clause, "number") > problem->heaps && !clause_has(clause, "define")) ||
                      clause_has(clause, "must|cannot|test")) {
        refuse_example(problem, clause_span(clause));
    }
}

/* An example may show only what the rules have, and name only their moves. */
static void check_example(struct problem *problem, struct clause clause)
{
    struct token *novelty = find_novelty(problem, clause);
    if (novelty ? !refuse_token(problem, novelty) : !allow_only(problem, clause, EXAMPLE_WORDS)) {
        return;
    }
    if (!clause_has(clause, CHANGE_WORDS)) {
        keep_shown_positions(problem, clause);
    }
    /* With no position to start from, a move that is named must be one of the rules' own. */
    bool has_position = clause_count(clause, "number|tuple|given") > 1 || !clause_has(clause, "example");
    for (struct token *verb = NULL;
         (verb = clause_find(clause, "verb=add|verb=take|verb=grow|verb=multiply|scaling|shorthand"));
         clause.begin = verb + 1) {
        struct token *amount = clause_stray((struct clause){verb + 1, clause.end}, "heap");
        bool is_named = token_means(verb, "scaling|shorthand") || token_means(amount, "number|factor");
        if (problem->moves.count && is_named && !is_known_move(problem, verb, amount, has_position)) {
            refuse(problem,
                   (struct span){verb->span.begin,
                                 token_means(verb, "scaling|shorthand") ? verb->span.end : amount->span.end},
                   SAY("The example has a move that I did not find in the rules.",
                       "В примере есть ход, которого я не нашёл в правилах."));
        }
    }
}

static void keep_shown_moves(struct problem *problem, const struct sentence *sentences, size_t count,
                             bool is_marked)
{
    const char *from = NULL;
    for (size_t i = 0; i < count; i++) {
        struct clause clause = sentences[i].clause;
        /* "Пусть в одной куче 10 камней, а в другой 7". */
        struct token *size = clause_find(clause, "number");
        if (problem->heaps == 2 && sets_position(clause) && clause_count(clause, "number") == 2 &&
            token_means(clause_find(clause, "heap"), "heap=1|heap=one")) {
            from = snippet_format(problem->job, "%s;%s", size->value,
                                  clause_find((struct clause){size + 1, clause.end}, "number")->value);
        }
        for (struct token *token = clause.begin; token < clause.end; token++) {
            /* Past the first move, the example follows a line of play, which is not worth following. */
            if (token_means(token, "verb|scaling|cannot|not|win|turn=2|turns=2") &&
                !token_means(token, "verb=go|verb=replace")) {
                return;
            }
            if (token_means(token, problem->heaps == 1 ? "number" : "tuple")) {
                from = token->value;
            } else if (from && token_means(token, RESULT_WORDS)) {
                token = read_results(problem, from, (struct clause){token + 1, clause.end}, is_marked) - 1;
                from = NULL;
            }
        }
    }
}

/* An example that speaks of moves, conditions or players must get somewhere by them. */
static bool tells_of_play(const struct sentence *sentences, size_t count)
{
    bool has_subject = false;
    bool has_outcome = false;
    for (size_t i = 0; i < count; i++) {
        struct clause clause = sentences[i].clause;
        struct token *result = clause_find(clause, RESULT_WORDS "|become|lead|verb|scaling");
        has_subject |= clause_has(clause, "move|turn|turns|action|player|rival|name|if|when|can");
        has_outcome |=
            clause_has(clause, "define|win|won|lose|end|strategy|scaling") ||
            clause_count(clause, "number|tuple") > 2 ||
            (result && clause_has((struct clause){result, clause.end}, "number|tuple|fraction|item=one"));
    }
    return has_outcome || !has_subject;
}

void example_read(struct problem *problem, const struct sentence *sentences, size_t count, bool is_marked)
{
    struct span span = {clause_span(sentences[0].clause).begin, clause_span(sentences[count - 1].clause).end};
    add_passage(problem, (struct passage){.kind = PASSAGE_EXAMPLE, .span = span});
    for (size_t i = 0; i < count && !problem->reading->error && !problem->reading->of_words; i++) {
        check_example(problem, sentences[i].clause);
    }
    size_t shown = problem->reading->shown_moves.count;
    keep_shown_moves(problem, sentences, count, is_marked);
    if (shown == problem->reading->shown_moves.count && !problem->reading->of_words &&
        !(is_marked && tells_of_play(sentences, count))) {
        refuse_example(problem, span);
    }
}
