/* What is said of all the moves: what they must leave, and which may not be repeated. */
#include "exam/reader/moves/pieces.h"

/* A word by which a ban on repeating is of more than the one last move, or is not for both players. */
static struct token *find_other_ban(const struct problem *problem, struct clause clause)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, "rival=earlier|previous=earlier|filler=already") ||
            (token_means(token, "previous") && has_ending(problem, token, "ие")) ||
            (token_means(token, "running") && !token_means(token, "running=|running=@ > 1")) ||
            ((token_means(token, "name") ||
              (token_means(token, "last_move") && has_ending(problem, token, "ходом"))) &&
             !clause_has((struct clause){clause.begin, token}, "repeat")) ||
            (token_means(token, "last_move") && token_follows(clause, token, "rival=of"))) {
            return token;
        }
    }
    return NULL;
}

static bool read_repetition(struct problem *problem, struct clause clause)
{
    if (!allow_only(
            problem, clause,
            "cannot|can|repeat|move|last_move|previous|older|more|foreign|rival|self|name=second|everyone|and|but|running|use")) {
        return false;
    }
    struct token *stray = clause_has(clause, "cannot") ? find_other_ban(problem, clause) : NULL;
    if (stray) {
        return refuse_token(problem, stray);
    }
    bool is_rivals = clause_has(clause, "rival|foreign|name");
    /* In "…, который сделал соперник своим последним ходом" the move is the rival's own. */
    struct token *own = clause_find(clause, "self|own");
    bool is_own = own && !token_follows(clause, own, "rival=");
    if (!clause_has(clause, "cannot")) {
        /* "Повторять чужие ходы и свои более старые разрешается". */
        bool is_free = !problem->repetition && !clause_has(clause, "just") && clause_has(clause, "can") &&
                       !is_rivals && !is_own;
        bool agrees = problem->repetition == NOT_ONES_OWN_MOVE
                          ? is_rivals && (!is_own || clause_has(clause, "older"))
                          : problem->repetition && is_own && !is_rivals;
        return is_free || agrees || refuse_found(problem, clause, "repeat");
    }
    if (is_rivals == is_own || problem->repetition || clause_has(clause, "can|older")) {
        return refuse(
            problem, clause_span(clause),
            SAY("I cannot tell whose move may not be repeated.", "Не понимаю, чей ход нельзя повторять."));
    }
    problem->repetition = is_own ? NOT_ONES_OWN_MOVE : NOT_THE_RIVALS_MOVE;
    return true;
}

/* "Свой ход повторять нельзя (ход соперника можно повторить)" says two things. */
static bool read_repetitions(struct problem *problem, struct clause clause)
{
    struct clause rest = {clause_find(clause, "repeat") + 1, clause.end};
    struct token *joint = clause_has(rest, "repeat") && clause_has(rest, "can")
                              ? clause_part(rest, clause_find(rest, "repeat")).begin
                              : NULL;
    joint = joint == rest.begin ? clause_find(rest, "but|while") : joint;
    return read_repetition(problem, (struct clause){clause.begin, joint ? joint : clause.end}) &&
           (!joint || read_repetition(problem, (struct clause){joint, clause.end}));
}

/* "После хода в куче должно быть нечётное число", "нельзя делать ход, после которого станет больше 100". */
static bool read_result(struct problem *problem, struct clause clause)
{
    struct guard guard = {.on_result = true};
    bool is_conditional = clause_has(clause, "if|when");
    /* "Ход, после которого должно оказаться больше 70, сделать нельзя". */
    struct token *must = clause_has(clause, "cannot") ? clause_find(clause, "must") : NULL;
    if (must && clause_has(clause_part(clause, must), "which")) {
        consume(problem, must);
    }
    if (clause_count(clause, "cannot|must|can") != 1 ||
        (is_conditional && !clause_has(clause, "after|result|get")) ||
        (clause_has(clause, "can") && !clause_has(clause, "just"))) {
        return refuse_found(problem, clause, "cannot|must|can");
    }
    if (!allow_only(problem, clause,
                    CONDITION_WORDS "|cannot|must|can|if|when|after|each|any|move|get|always|everyone") ||
        !condition_read(problem, clause, &guard.condition)) {
        return false;
    }
    /* "Перед ходом", "для этого", "их число" are not of the result; "нельзя чётные и кратные 5" bans both. */
    bool is_ban = clause_has(clause, "cannot");
    struct token *from = clause_find(clause, "from");
    if (clause_has(clause, "before|if=not") ||
        (from && token_precedes(clause, from, "position|heap=|test") &&
         !clause_has((struct clause){from, clause.end}, "after|result")) ||
        (!clause_has(clause, "after|result|get|become|lead|remain") &&
         (clause_has(clause, "for|moment") ||
          (clause_has(clause, "this") && !clause_has(clause, "move|always")) ||
          !clause_has(clause, "heap|heaps|sum|size"))) ||
        (is_ban && clause_has(clause, "and") && clause_count(clause, "test|number") > 1)) {
        return refuse(
            problem, clause_span(clause),
            SAY("I cannot tell which moves this forbids.", "Не понимаю, какие ходы этим запрещены."));
    }
    if (is_ban && guard.condition.parts[0].subject == SUBJECT_EACH) {
        guard.condition.parts[0].subject = SUBJECT_ANY;
    }
    if (problem->heaps > 1 && !guard.condition.parts[0].subject && !clause_has(clause, "heap=same")) {
        return refuse(problem, clause_span(clause),
                      SAY("I cannot tell whether this is one heap or their sum.",
                          "Не понимаю, об одной куче здесь речь или об их сумме."));
    }
    guard.condition.negated = is_ban;
    return array_push(problem->job, &problem->guards, guard);
}

void remarks_read(struct problem *problem, struct clause clause)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, "opener|follower")) {
            opener_read(problem, token);
        }
    }
    for (struct token *token = NULL;
         (token = clause_find(clause, "no_debt|no_emptying|no_excess|perfect_play|misere|ties|same_heap"));) {
        /* "Но не больше, чем в куче" would be a rule of its own for a move that adds. */
        if (token_means(token, "no_debt=cap") && clause_has(clause, "verb=add")) {
            refuse_token(problem, token);
        }
        if (token_means(token, "no_emptying")) {
            (void)array_push(problem->job, &problem->guards,
                             (struct guard){condition_of(SUBJECT_PLAIN, "@ > 0"), true});
        }
        problem->never_negative |= token_means(token, "no_debt");
        problem->never_beyond |= token_means(token, "no_excess");
        problem->plays_perfectly |= token_means(token, "perfect_play");
        problem->last_loses |= token_means(token, "misere");
        problem->ties_said |= token_means(token, "ties");
        problem->ties_count |= token_means(token, "ties");
        problem->longest_run = token_means(token, "same_heap") ? 1 : problem->longest_run;
        consume(problem, token);
    }
}

bool restriction_read(struct problem *problem, struct clause clause)
{
    /* "После этого пропускать ход не может никто" says again that a move is made once for both. */
    for (size_t i = 0; i < problem->moves.count && !clause_stray(clause, "shared|stop"); i++) {
        if (problem->moves.items[i].allowance == ONCE_A_GAME) {
            return true;
        }
    }
    bool done = false;
    if (clause_has(clause, "round")) {
        done = rounding_read(problem, clause);
    } else if (clause_has(clause, "repeat")) {
        done = read_repetitions(problem, clause);
    } else if (clause_has(clause, "test|number|equal")) {
        done = read_result(problem, clause);
    } else {
        /* "В игре разрешены следующие ходы" only opens a list. */
        return allow_only(problem, clause, "can|must|move|turns=1|action|everyone|choose|and") &&
               (clause_has(clause, "following|colon|action") ||
                refuse_found(problem, clause, "can|must|cannot"));
    }
    if (done) {
        add_passage(problem, (struct passage){.kind = PASSAGE_MOVE, .span = clause_span(clause)});
    }
    return done;
}
