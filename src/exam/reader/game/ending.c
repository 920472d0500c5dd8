/*
 * When the game ends, and who has won it. The first condition is the end. A later one must either say the
 * same again ("т. е. получивший 129 или больше") or tell the winning ends from the losing ones.
 */
#include "exam/reader/game/verdicts.h"

#include <string.h>

#define ENDING_WORDS                                                                                         \
    CONDITION_WORDS                                                                                          \
    "|end|until|win|won|lose|rival|last_move|last|move|turn=1|ordinal=1|get|after|who|if|when|"              \
    "otherwise|credited|can|could|managed|action|same_case"

static bool same_string(const char *left, const char *right)
{
    return left && right ? strcmp(left, right) == 0 : left == right;
}

static bool is_bounds(struct problem *problem, const struct condition *condition, struct bounds *bounds)
{
    *bounds = (struct bounds){0};
    return condition->count == 1 && !snippet_bounds(problem->job, condition->parts[0].test, "@", bounds);
}

/* "Нечётно" and "не чётно" are one test. */
static const char *parity_aside(const char *test)
{
    return strcmp(test, "@ % 2 != 0") == 0   ? "@ % 2 == 1"
           : strcmp(test, "@ % 2 != 1") == 0 ? "@ % 2 == 0"
                                             : test;
}

static bool same_test(struct problem *problem, const struct condition *left, const struct condition *right)
{
    struct bounds first;
    struct bounds second;
    if (is_bounds(problem, left, &first) && is_bounds(problem, right, &second)) {
        return same_string(first.least, second.least) && same_string(first.most, second.most);
    }
    bool same = left->count == right->count && left->either == right->either;
    for (size_t i = 0; same && i < left->count; i++) {
        same = same_string(parity_aside(left->parts[i].test), parity_aside(right->parts[i].test));
    }
    return same;
}

/* Said again, the end may lose its subject or its "или больше". */
static bool repeats_end(struct problem *problem, const struct condition *said)
{
    struct condition *end = &problem->end;
    struct bounds bounds;
    const char *exact = snippet_target(said->parts[0].test);
    bool names_bound = exact && said->count == 1 && is_bounds(problem, end, &bounds) &&
                       (same_string(exact, bounds.least) || same_string(exact, bounds.most));
    enum subject subject = said->parts[0].subject;
    bool all_are_empty =
        subject == SUBJECT_SUM && end->parts[0].subject == SUBJECT_EACH && same_string(exact, "0");
    bool any_is_biggest = subject == SUBJECT_ANY && end->parts[0].subject == SUBJECT_BIGGER &&
                          is_bounds(problem, end, &bounds) && !bounds.most;
    if (!(names_bound || same_test(problem, end, said)) ||
        (subject && end->parts[0].subject && subject != end->parts[0].subject && !all_are_empty &&
         !any_is_biggest)) {
        return false;
    }
    end->parts[0].subject = subject ? subject : end->parts[0].subject;
    return true;
}

static bool disagree(struct problem *problem, struct clause clause)
{
    return refuse(problem, clause_span(clause),
                  SAY("This does not agree with what was said of the end of the game.",
                      "Это расходится с тем, что уже сказано о конце игры."));
}

static struct condition opposite(struct problem *problem, struct condition condition)
{
    if (condition.count == 1) {
        enum subject *subject = &condition.parts[0].subject;
        *subject = *subject == SUBJECT_ANY ? SUBJECT_EACH : *subject == SUBJECT_EACH ? SUBJECT_ANY : *subject;
        condition.parts[0].test = snippet_not(problem->job, condition.parts[0].test);
    } else {
        condition.negated = !condition.negated;
    }
    return condition;
}

static bool lies_within_end(struct problem *problem, const struct condition *loss)
{
    struct bounds outer;
    struct bounds inner;
    int64_t end = 0;
    int64_t lost = 0;
    if (!is_bounds(problem, &problem->end, &outer) || !is_bounds(problem, loss, &inner)) {
        return false;
    }
    return outer.least ? snippet_number(outer.least, &end) && snippet_number(inner.least, &lost) && lost > end
                       : snippet_number(outer.most, &end) && snippet_number(inner.most, &lost) && lost < end;
}

/* "Выигрывает получивший ровно 50; кто получит больше, проигрывает" ends at 50 or more. */
static void widen_target(struct problem *problem, const struct condition *loss)
{
    const char *target = end_target(problem);
    const char *test = loss->parts[0].test;
    if (target && loss->count == 1 && strchr("<>", test[2]) && strcmp(target, test + strlen("@ > ")) == 0) {
        problem->end.parts[0].test = snippet_format(problem->job, "@ %c= %s", test[2], target);
    }
}

/* "Если при этом не более 112, он выигрывает", "от 45 до 112", "получивший больше 112 проигрывает". */
static bool read_loss(struct problem *problem, struct clause clause, struct condition said,
                      enum result result)
{
    struct bounds end;
    struct bounds bounds;
    if (is_bounds(problem, &problem->end, &end) && is_bounds(problem, &said, &bounds)) {
        if (bounds.least && bounds.most && same_string(bounds.least, end.least)) {
            said.parts[0].test = snippet_format(problem->job, "@ <= %s", bounds.most);
        } else if (result == MOVER_WINS && !end.least == !bounds.least && !clause_has(clause, "if")) {
            return disagree(problem, clause); /* more likely a misprint than a rule */
        }
    }
    if (problem->end.count > 1 && result == MOVER_WINS && !clause_has(clause, "if")) {
        return disagree(problem, clause); /* one of the ends said again, more likely than a rule */
    }
    /* "Если больше 60, проигрывает соперник" does not say that otherwise he wins. */
    if (result == MOVER_WINS && clause_has(clause, "lose") && problem->last_wins && !problem->loss.count) {
        return disagree(problem, clause);
    }
    struct condition loss = result == MOVER_LOSES ? said : opposite(problem, said);
    widen_target(problem, &loss);
    if (problem->loss.count) {
        return same_test(problem, &problem->loss, &loss) || disagree(problem, clause);
    }
    /* A loss that can come before the end would be an end of its own. */
    bool is_of_end =
        (clause_has(clause, "last_move|last|end") && clause_has(clause, "if|when|get|after|at|which")) ||
        (clause_has(clause, "at") && clause_has(clause, "this"));
    if (!lies_within_end(problem, &loss) && !is_of_end) {
        return disagree(problem, clause);
    }
    if (!loss.parts[0].subject && problem->heaps > 1) {
        loss.parts[0].subject = problem->end.parts[0].subject;
        if (loss.parts[0].subject == SUBJECT_SUM) {
            note(problem, SAY("In the rule of who wins, I take “the heap” to be the sum of the heaps.",
                              "В правиле о победителе под кучей понимаю сумму камней в кучах."));
        } else if (!lies_within_end(problem, &loss)) {
            return disagree(problem, clause);
        }
    }
    problem->loss = loss;
    problem->loss_span = clause_span(clause);
    return true;
}

static bool read_plain_result(struct problem *problem, struct clause clause, enum result result)
{
    problem->last_wins |= result == MOVER_WINS;
    problem->last_loses |= result == MOVER_LOSES;
    problem->loss_span = result == MOVER_LOSES ? clause_span(clause) : problem->loss_span;
    return !(problem->last_wins && problem->last_loses) || disagree(problem, clause);
}

/* "Фишка в клетке (0, 0)". No parts unless all its coordinates are numbers. */
static struct condition point_condition(struct problem *problem, const struct token *tuple)
{
    string_array sizes = snippet_split(problem->job, tuple->value, ";");
    struct condition condition = {.count = sizes.count == problem->heaps ? sizes.count : 0};
    for (size_t i = 0; i < condition.count; i++) {
        int64_t size = 0;
        if (!snippet_number(sizes.items[i], &size)) {
            return (struct condition){0};
        }
        condition.parts[i].subject = (enum subject)(SUBJECT_FIRST + i);
        condition.parts[i].test = snippet_format(problem->job, "@ == %s", sizes.items[i]);
    }
    return condition;
}

/* "S ≥ 57" for one heap; "x + y ≥ 72" or "x * y ≥ 72" for two. No parts for any other formula. */
static struct condition bound_condition(struct problem *problem, const struct token *constraint)
{
    string_array words = snippet_split(problem->job, constraint->value, " ");
    if (problem->heaps > 2 || words.count != 2 * problem->heaps + 1) {
        return (struct condition){0};
    }
    const char **last = words.items + words.count - 1;
    int64_t number = 0;
    if (!snippet_number(*last, &number) || snippet_number(words.items[0], &number) ||
        snippet_number(last[-2], &number) || !strchr("+*<>", *words.items[1])) {
        return (struct condition){0};
    }
    return condition_of(*words.items[1] == '*' ? SUBJECT_PRODUCT : SUBJECT_SUM,
                        snippet_format(problem->job, "@ %s %s", last[-1], *last));
}

/* "У игрока 40 камней" and "за ход получено 40" count something else than the heap. NULL if neither is said.
 */
static struct token *find_other_count(struct clause clause)
{
    for (struct token *token = clause.begin; clause_has(clause, "test") && token < clause.end; token++) {
        if ((token_means(token, "near") && token_precedes(clause, token, "player")) ||
            (token_means(token, "by") && token_precedes(clause, token, "move|game|own"))) {
            return token;
        }
    }
    return NULL;
}

/* The clause's condition, in words or in signs alone. It has no parts if there is none. */
static bool read_condition(struct problem *problem, struct clause clause, bool is_stuck,
                           struct condition *said)
{
    /* "Не менее M (M > 12)". */
    for (struct token *range = NULL;
         clause_has(clause, "test") && (range = clause_find(clause, "constraint"));) {
        consume(problem, range);
        (void)array_push(problem->job, &problem->start.constraints, range->value);
    }
    /* These speak of another moment, or of another player, than the last move's. */
    struct token *other = clause_find(clause, "before|following|rival=of|heap=other|would|over|if=not");
    other = other ? other : find_other_count(clause);
    if (other) {
        return refuse_token(problem, other);
    }
    /* "Когда в куче может стать 65" is a move before the end. */
    struct token *can = clause_find(clause, "can|could");
    if (can && !is_stuck &&
        (!clause_has(clause, "who|player") ||
         !(has_beginning(problem, can, "с") || has_beginning(problem, can, "удас")))) {
        return refuse_token(problem, can);
    }
    struct token *signs = clause_find(clause, "constraint|tuple");
    struct condition formula = {0};
    if (signs && clause_count(clause, "constraint|tuple|test|number|variable|equal") == 1) {
        formula = (token_means(signs, "tuple") ? point_condition : bound_condition)(problem, signs);
    }
    if (formula.count) {
        consume(problem, signs);
    }
    bool done = allow_only(problem, clause, is_stuck ? ENDING_WORDS "|cannot|turns=1|stuck" : ENDING_WORDS) &&
                condition_read(problem, clause, said);
    *said = formula.count ? formula : *said;
    /* "…последний ход во вторую кучу". */
    for (struct token *token = clause.begin; done && !said->count && token < clause.end; token++) {
        done = !subject_of(token) || is_stuck || refuse_token(problem, token);
    }
    return done;
}

static bool read_clause(struct problem *problem, struct clause clause, bool follows, bool leads_on)
{
    bool cannot_move = clause_has(clause, "cannot") && clause_has(clause, "move|turns=1") &&
                       clause_has(clause, "who|which|player|if|when|until");
    bool is_stuck = (cannot_move || clause_has(clause, "stuck")) && !clause_has(clause, "test|number");
    struct condition said = {0};
    enum result result = UNSAID;
    if (!read_condition(problem, clause, is_stuck, &said) ||
        !result_read(problem, clause, is_stuck, said.count, &result)) {
        return false;
    }
    problem->counts_credited |= clause_has(clause, "credited");
    problem->ends_when_stuck |= is_stuck;
    if (clause_has(clause, "otherwise")) {
        return (problem->loss.count && !said.count && result && result != problem->last_result) ||
               disagree(problem, clause);
    }
    problem->last_result = result ? result : problem->last_result;
    if (said.count && !problem->end.count) {
        problem->end = clause_has(clause, "until") ? opposite(problem, said) : said;
        problem->end_span = clause_span(clause);
        return read_plain_result(problem, clause, result);
    }
    if (!said.count && result && !is_stuck && !follows &&
        !clause_has(clause, "last_move|last|end|this|rival|it|move")) {
        return refuse_found(problem, clause, "win|won|lose");
    }
    if (!said.count && !result && !is_stuck && !clause_has(clause, "credited|colon") && !leads_on) {
        return refuse_words(problem, clause_span(clause));
    }
    /* "Если их ровно 40" is not "не менее 40" said again. */
    bool singles_out =
        (clause_has(clause, "exactly") || (clause_has(clause, "if") && !clause_has(clause, "test"))) &&
        !end_target(problem);
    if (!said.count || (!singles_out && repeats_end(problem, &said))) {
        return read_plain_result(problem, clause, result);
    }
    return result ? read_loss(problem, clause, said, result) : disagree(problem, clause);
}

/* A clause is whole when it has a condition and what follows from it. */
static struct token *clause_end(struct clause clause)
{
    bool tested = false;
    bool concluded = false;
    bool decided = false;
    for (struct token *token = clause.begin; token < clause.end; token++) {
        bool opens = (token_means(token, "otherwise") && (tested || !decided)) ||
                     (concluded && token_means(token, "if") &&
                      (tested || (decided && token_follows(clause, token, "but")))) ||
                     (token_means(token, "win|won|lose") && tested &&
                      (decided || (concluded && !clause_has((struct clause){clause.begin, token}, "if"))));
        if (opens && clause_stray((struct clause){clause.begin, token}, "")) {
            /* "…, а его противник выигрывает" takes its subject along. */
            return verdict_subject(clause, token);
        }
        tested |= token_means(token, "test|number|variable|equal");
        concluded |= token_means(token, "end|until|win|won|lose");
        decided |= token_means(token, "win|won|lose");
    }
    return clause.end;
}

bool ending_read(struct problem *problem, struct clause clause)
{
    for (bool follows = false; clause.begin < clause.end; follows = true) {
        struct clause part = {clause.begin, clause_end(clause)};
        part.end += part.end == part.begin;
        if (!read_clause(problem, part, follows, part.end < clause.end)) {
            return false;
        }
        clause.begin = part.end;
    }
    return true;
}
