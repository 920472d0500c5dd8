/* Whether the sentences, each understood by itself, make one whole game. */
#include "exam/reader/problem.h"

#include <string.h>

static bool is_taken(const struct problem *problem, int64_t amount)
{
    bool found = false;
    for (size_t i = 0; i < problem->moves.count; i++) {
        int64_t own = 0;
        const struct stone_move *move = &problem->moves.items[i];
        found |= move->action == TAKE && snippet_number(move->operand, &own) && own == amount;
    }
    return found;
}

/* An example that divides 25 by 3 and gets 8 has said how to round, unless 17 may be taken too. */
static enum rounding rounding_shown(const struct problem *problem, const struct stone_move *move)
{
    int64_t divisor = 0;
    bool down = false;
    bool up = false;
    bool divides = move->numerator == 1 && snippet_number(move->operand, &divisor) && divisor > 1;
    for (size_t i = 0; divides && i < problem->reading->shown_moves.count; i++) {
        const struct shown_move *shown = &problem->reading->shown_moves.items[i];
        for (size_t heap = 0; heap < problem->heaps; heap++) {
            bool is_inexact = shown->from[heap] / 2 > divisor && shown->from[heap] % divisor != 0 &&
                              !is_taken(problem, shown->from[heap] - shown->to[heap]);
            down |= is_inexact && shown->to[heap] == shown->from[heap] / divisor;
            up |= is_inexact && shown->to[heap] == shown->from[heap] / divisor + 1;
        }
    }
    return down == up ? ROUNDING_UNSAID : down ? ROUND_DOWN : ROUND_UP;
}

static bool check_rounding(struct problem *problem, struct stone_move *move)
{
    bool is_guarded = false;
    bool meets_remainder = false;
    for (size_t i = 0; i < move->guards.count; i++) {
        const struct guard *guard = &move->guards.items[i];
        const char *test = guard->condition.parts[0].test;
        bool is_exact = strstr(test, snippet_format(problem->job, "@ %% %s == 0", move->operand)) != NULL;
        bool is_inexact = !is_exact && strstr(test, snippet_format(problem->job, "@ %% %s ", move->operand));
        bool is_sure = !guard->on_result && !guard->condition.either && !strstr(test, " or ");
        is_guarded |= is_sure && (guard->condition.negated ? is_inexact : is_exact);
        meets_remainder |= is_exact || is_inexact;
    }
    if (move->action != SCALE || move->rounding || is_guarded) {
        return true;
    }
    move->rounding = rounding_shown(problem, move);
    if (move->rounding) {
        note(problem, SAY("The rules do not say how to round, so I follow the example.",
                          "В правилах не сказано, как округлять, поэтому я следую примеру."));
        return true;
    }
    if (!move->by_share || meets_remainder) {
        return refuse(problem, move->span,
                      SAY("The text does not say how this division rounds.",
                          "В тексте не сказано, как округлять при этом делении."));
    }
    note(problem, SAY("I take it that a share of a heap may be moved only if it is a whole number.",
                      "Считаю, что ход с долей кучи возможен, только если эта доля целая."));
    return true;
}

/* Whether `move` would add nothing to `known`. */
static bool is_covered(const struct stone_move *known, const struct stone_move *move)
{
    return known->action == move->action && strcmp(known->operand, move->operand) == 0 &&
           known->numerator == move->numerator && !known->other && !move->other && !known->least &&
           !known->guards.count && !known->allowance && !move->prelude &&
           (!known->player || known->player == move->player) &&
           (known->heap == move->heap ||
            ((!known->heap || known->heap == SUBJECT_ANY) && move->heap != SUBJECT_EACH));
}

static bool check_move(struct problem *problem, struct stone_move *move)
{
    bool needs_other = move->other || move->action == SHIFT || strchr(move->operand, '~');
    bool needs_several = move->heap > SUBJECT_FIRST && move->heap != SUBJECT_ANY;
    if ((needs_other && problem->heaps != 2) || (needs_several && problem->heaps == 1) ||
        move->heap == SUBJECT_OTHER || (move->heap == SUBJECT_THIRD && problem->heaps < 3) ||
        (needs_other && move->heap == SUBJECT_EACH)) {
        return refuse_heap(problem, move->span);
    }
    if (problem->repetition && (problem->heaps > 1 || move->least)) {
        return refuse(problem, move->span,
                      SAY("I cannot tell what would count as repeating this move.",
                          "Не понимаю, что считается повторением этого хода."));
    }
    if (problem->longest_run &&
        (problem->heaps == 1 || move->other || move->action >= SHIFT || move->heap == SUBJECT_EACH)) {
        return refuse(problem, move->span,
                      SAY("I cannot tell which heap this move counts against.",
                          "Не понимаю, какой куче засчитывается этот ход."));
    }
    for (const struct stone_move *other = problem->moves.items; other < move; other++) {
        /* It was named again for the sake of something that has been missed. */
        if (is_covered(other, move) || is_covered(move, other)) {
            return refuse(problem, move->span,
                          SAY("This move has been given already, and I cannot tell what is added here.",
                              "Этот ход уже назван, и я не понимаю, что здесь к нему добавлено."));
        }
        if (move->allowance && other->allowance) {
            return refuse(problem, move->span,
                          SAY("I cannot tell whether these moves are limited together or each by itself.",
                              "Не понимаю, ограничены ли эти ходы вместе или каждый сам по себе."));
        }
    }
    return check_rounding(problem, move);
}

/* "Выигрывает от 45 до 112; больше 112 проигрывает" ends at 45. */
static bool check_band(struct problem *problem, struct bounds bounds)
{
    /* "Станет трёхзначным" means just what it says. */
    if (!problem->loss.count && strspn(bounds.most, "9") == strlen(bounds.least)) {
        return true;
    }
    struct bounds loss = {0};
    int64_t most = 0;
    int64_t beyond = 0;
    if (problem->loss.count != 1 || snippet_bounds(problem->job, problem->loss.parts[0].test, "@", &loss) ||
        !snippet_number(bounds.most, &most) || !snippet_number(loss.least, &beyond) || beyond - 1 != most) {
        return refuse(problem, problem->end_span,
                      SAY("The text does not say what happens beyond {0}.",
                          "В тексте не сказано, что будет за границей {0}.", STRING(bounds.most)));
    }
    problem->end.parts[0].test = snippet_format(problem->job, "@ >= %s", bounds.least);
    return true;
}

/* A game that is over from its start was meant otherwise: "кто последним получит не более 50". */
static bool check_bound(struct problem *problem, struct bounds bounds)
{
    const struct condition *end = &problem->end;
    int direction =
        end->parts[0].subject == SUBJECT_DIFFERENCE || end->negated ? 0 : moves_direction(problem);
    return !direction || !(direction > 0 ? bounds.most : bounds.least) ||
           refuse(problem, problem->end_span,
                  SAY("As I read this, the moves lead away from the end of the game.",
                      "Выходит, что ходы только уводят от конца игры."));
}

static bool check_end(struct problem *problem)
{
    struct condition *end = &problem->end;
    if (!end->count) {
        return problem->ends_when_stuck && !problem->last_loses && !problem->never_beyond
                   ? true
                   : refuse(problem, (struct span){0},
                            SAY("I found no rule of when the game ends.",
                                "Не нахожу в тексте, когда игра заканчивается."));
    }
    if (problem->never_beyond && !end_target(problem)) {
        return refuse(problem, problem->end_span,
                      SAY("I cannot tell which number may not be exceeded.",
                          "Не понимаю, какое число нельзя превышать."));
    }
    struct bounds bounds = {0};
    if (end->count == 1 && !snippet_bounds(problem->job, end->parts[0].test, "@", &bounds) &&
        !(bounds.least && bounds.most ? check_band : check_bound)(problem, bounds)) {
        return false;
    }
    if (problem->heaps > 1 &&
        (end->parts[0].subject == SUBJECT_PLAIN || end->parts[0].subject == SUBJECT_OTHER)) {
        return refuse(problem, problem->end_span,
                      SAY("I cannot tell whether this is one heap or their sum.",
                          "Не понимаю, об одной куче здесь речь или об их сумме."));
    }
    if (problem->last_loses && problem->loss.count) {
        return refuse(problem, problem->loss_span,
                      SAY("I cannot tell who wins when the game ends.",
                          "Не понимаю, кто выигрывает, когда игра заканчивается."));
    }
    if (!problem->last_wins && !problem->last_loses && !problem->loss.count) {
        note(problem, SAY("I take it that the player who ends the game wins.",
                          "Считаю, что выигрывает тот, кто сделал последний ход."));
    }
    return true;
}

/* A range for an unknown that the game does not have was meant for something that was not understood. */
static void check_constraints(struct problem *problem)
{
    struct opening start = problem->start;
    string_array named = {0};
    for (size_t i = 0; i < start.constraints.count; i++) {
        snippet_variables(problem->job, start.constraints.items[i], &named);
    }
    start.givens.count = 0;
    string_array unknowns = start_unknowns(problem, &start);
    for (size_t i = 0; (start.heaps[0] || named.count > problem->heaps) && i < named.count; i++) {
        if (!strings_hold(&unknowns, named.items[i])) {
            refuse(problem, start.span,
                   SAY("The start does not depend on {0}.", "Начальная позиция не зависит от {0}.",
                       STRING(named.items[i])));
        }
    }
}

void problem_check(struct problem *problem)
{
    if (!problem->moves.count) {
        refuse(
            problem, (struct span){0},
            SAY("I found no moves in this text. It should be the statement of a game, in Russian; a rule file is for `jocus solve`.",
                "Не нахожу в тексте ходов. Нужно условие задачи об игре, на русском языке; файл правил читает «jocus solve»."));
        return;
    }
    bool has_moves[3] = {false};
    for (size_t i = 0; i < problem->moves.count; i++) {
        has_moves[problem->moves.items[i].player] = true;
        check_move(problem, &problem->moves.items[i]);
    }
    if (!has_moves[0] && has_moves[1] != has_moves[2]) {
        refuse(problem, problem->moves.items[0].span,
               SAY("Only one of the players is given moves.", "Ходы описаны только для одного из игроков."));
    }
    check_end(problem);
    check_constraints(problem);
}
