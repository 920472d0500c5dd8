/* A move as lines of a rule file: one for each heap that it may change, with all that must hold. */
#include "exam/reader/problem.h"

#include <string.h>

/* One line in the making. */
struct line {
    struct problem *problem;
    const struct stone_move *move;
    size_t own, other;
    const char *before[HEAPS_MOST], *after[HEAPS_MOST];
    const char *guard;
    struct text assignments;
};

static const char *spell(const struct line *line, const char *formula, size_t own)
{
    struct job *job = line->problem->job;
    formula = snippet_put(job, formula, "@", line->before[own]);
    return line->problem->heaps > 1 ? snippet_put(job, formula, "~", line->before[line->other]) : formula;
}

static void require(struct line *line, const char *formula)
{
    line->guard = snippet_and(line->problem->job, line->guard, formula);
}

/* Heaps may not go below zero, unless the end itself speaks of that. */
static bool may_go_negative(struct problem *problem)
{
    struct bounds bounds = {0};
    int64_t most = 1;
    bool ends_below = problem->end.count == 1 &&
                      !snippet_bounds(problem->job, problem->end.parts[0].test, "@", &bounds) &&
                      snippet_number(bounds.most, &most) && most <= 0;
    return !problem->never_negative && (problem->on_plane || ends_below);
}

static const char *scale(struct line *line, size_t own)
{
    struct job *job = line->problem->job;
    const struct stone_move *move = line->move;
    const char *product =
        move->numerator == 1 ? "@" : snippet_format(job, "@ * %lld", (long long)move->numerator);
    int64_t denominator = 0;
    bool is_number = snippet_number(move->operand, &denominator);
    if (move->rounding == ROUND_UP || move->rounding == ROUND_NEAREST) {
        bool is_up = move->rounding == ROUND_UP;
        const char *excess =
            is_number ? snippet_format(job, "%lld", (long long)(is_up ? denominator - 1 : denominator / 2))
                      : snippet_format(job, is_up ? "%s - 1" : "%s // 2", move->operand);
        const char *result = snippet_format(job, "(%s + %s) // %s", product, excess, move->operand);
        require(line,
                spell(line, move->numerator == 1 ? "@ > 1" : snippet_format(job, "%s != @", result), own));
        return result;
    }
    if (move->rounding != ROUND_DOWN) {
        require(line, spell(line, snippet_format(job, "@ %% %s == 0", move->operand), own));
    }
    if (!is_number || move->numerator < denominator) {
        require(line, spell(line, "@ > 0", own));
    }
    return snippet_format(job, "%s // %s", product, move->operand);
}

static void change_heap(struct line *line, size_t own)
{
    struct job *job = line->problem->job;
    const struct stone_move *move = line->move;
    const char *result = move->operand;
    if (move->action == SCALE) {
        result = scale(line, own);
    } else if (move->action != ASSIGN && move->action != PASS) {
        result = snippet_put(job,
                             move->action == ADD        ? "@ + #"
                             : move->action == MULTIPLY ? "@ * #"
                                                        : "@ - #",
                             "#", move->operand);
    }
    line->after[own] = spell(line, result, own);
    if (move->action == SHIFT || move->other) {
        line->after[line->other] =
            spell(line, move->other ? move->other : snippet_put(job, "~ + #", "#", move->operand), own);
    }
    if ((move->action == TAKE || move->action == SHIFT) && !may_go_negative(line->problem)) {
        require(line, spell(line, snippet_format(job, "@ >= %s", move->operand), own));
    }
}

/* "a += 1" rather than "a = a + 1", where that says the same. */
static void assign(struct line *line, const char *name, const char *value)
{
    size_t size = strlen(name);
    const char *sign = strncmp(value, name, size) == 0 && value[size] == ' ' ? value + size + 1 : NULL;
    const char *operand = sign ? strchr(sign, ' ') : NULL;
    text_add(&line->assignments, line->assignments.size ? ", " : "");
    if (operand && !strchr(operand + 1, ' ')) {
        text_format(&line->assignments, "%s %.*s=%s", name, (int)(operand - sign), sign, operand);
    } else {
        text_format(&line->assignments, "%s = %s", name, value);
    }
}

static void require_guards(struct line *line, const guard_array *guards)
{
    for (const struct guard *guard = guards->items; guards->count && guard < guards->items + guards->count;
         guard++) {
        require(line, condition_spell(line->problem, &guard->condition,
                                      guard->on_result ? line->after : line->before, line->own));
    }
}

/* A move may not jump over an exact target that it could never come back to. */
static void require_within_target(struct line *line)
{
    struct problem *problem = line->problem;
    const struct condition *end = &problem->end;
    int direction = moves_direction(problem);
    const char *target = end_target(problem);
    enum subject subject = end->parts[0].subject;
    if (target && direction && strcmp(target, "0") != 0 &&
        (subject == SUBJECT_PLAIN || subject == SUBJECT_SUM)) {
        struct condition within = condition_of(
            subject, snippet_format(problem->job, "@ %s %s", direction > 0 ? "<=" : ">=", target));
        require(line, condition_spell(problem, &within, line->after, HEAPS_MOST));
        if (!problem->never_beyond) {
            note(problem, SAY("I take it that a move may not go past {0}.",
                              "Считаю, что ход, который перескакивает через {0}, запрещён.", STRING(target)));
        }
    }
}

static void require_size_order(struct line *line)
{
    struct problem *problem = line->problem;
    if (line->move->heap != SUBJECT_BIGGER && line->move->heap != SUBJECT_SMALLER) {
        return;
    }
    bool ends_level = problem->end.count && problem->end.parts[0].subject == SUBJECT_DIFFERENCE;
    if (!problem->ties_said && !ends_level) {
        note(problem, SAY("Of equal heaps, I take either to be both the bigger and the smaller.",
                          "Из равных куч любую считаю и большей, и меньшей."));
    }
    bool loose = problem->ties_count || (!problem->ties_said && !ends_level);
    for (size_t i = 0; i < problem->heaps; i++) {
        if (i != line->own) {
            require(line, snippet_format(problem->job, "%s %c%s %s", line->before[line->own],
                                         line->move->heap == SUBJECT_BIGGER ? '>' : '<', loose ? "=" : "",
                                         line->before[i]));
        }
    }
}

static bool any_move(const struct problem *problem, enum allowance allowance)
{
    bool found = false;
    for (size_t i = 0; i < problem->moves.count; i++) {
        found |=
            allowance ? problem->moves.items[i].allowance == allowance : problem->moves.items[i].player != 0;
    }
    return found;
}

string_array moves_memory(struct problem *problem)
{
    const char *names[] = {problem->repetition ? "last" : NULL,
                           problem->repetition == NOT_ONES_OWN_MOVE ? "own_last" : NULL,
                           any_move(problem, ONCE_A_GAME) ? "used" : NULL,
                           any_move(problem, ONCE_A_PLAYER) ? "own_used" : NULL,
                           any_move(problem, ONCE_A_PLAYER) ? "rival_used" : NULL,
                           any_move(problem, NOT_RUNNING) ? "just_made" : NULL,
                           problem->longest_run ? "changed" : NULL,
                           problem->longest_run ? "run" : NULL,
                           any_move(problem, ALWAYS) ? "turn" : NULL};
    string_array memory = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i]) {
            (void)array_push(problem->job, &memory, names[i]);
        }
    }
    return memory;
}

/* What belongs to a player is kept as the mover sees it, so it changes hands with every move. */
static void remember(struct line *line, size_t index)
{
    struct problem *problem = line->problem;
    const struct stone_move *move = line->move;
    if (problem->repetition) {
        bool is_own = problem->repetition == NOT_ONES_OWN_MOVE;
        assign(line, "last", snippet_format(problem->job, "%zu", index + 1));
        text_add(&line->assignments, is_own ? ", own_last = last" : "");
        require(line, snippet_format(problem->job, "%s != %zu", is_own ? "own_last" : "last", index + 1));
    }
    if (move->allowance == ONCE_A_GAME) {
        assign(line, "used", "1");
        require(line, "used == 0");
    }
    if (any_move(problem, ONCE_A_PLAYER)) {
        assign(line, "own_used", "rival_used");
        assign(line, "rival_used", move->allowance == ONCE_A_PLAYER ? "1" : "own_used");
        require(line, move->allowance == ONCE_A_PLAYER ? "own_used == 0" : NULL);
    }
    if (any_move(problem, NOT_RUNNING)) {
        assign(line, "just_made", move->allowance == NOT_RUNNING ? "1" : "0");
        require(line, move->allowance == NOT_RUNNING ? "just_made == 0" : NULL);
    }
    if (problem->longest_run) {
        assign(line, "changed", snippet_format(problem->job, "%zu", line->own + 1));
        assign(line, "run",
               snippet_format(problem->job, "(run + 1 if changed == %zu else 1)", line->own + 1));
        require(line, snippet_format(problem->job, "changed != %zu or run < %lld", line->own + 1,
                                     (long long)problem->longest_run));
    }
    if (any_move(problem, ALWAYS)) {
        assign(line, "turn", "1 - turn");
        require(line, move->player ? snippet_format(problem->job, "turn == %d", move->player - 1) : NULL);
    }
}

static void write_line(struct problem *problem, size_t index, size_t own, size_t other, struct text *rules)
{
    const struct stone_move *move = &problem->moves.items[index];
    struct line line = {problem, move, own, other, .assignments = text_new(problem->job)};
    for (size_t i = 0; i < problem->heaps; i++) {
        line.before[i] = line.after[i] = heap_name(problem, i);
    }
    require_size_order(&line);
    if (move->prelude) {
        require(&line, condition_spell(problem, &move->prelude_guard.condition, line.before, own));
        line.before[own] = spell(&line, move->prelude, own);
    }
    for (size_t i = 0; i < problem->heaps; i++) {
        if (i == own || move->heap == SUBJECT_EACH) {
            change_heap(&line, i);
        }
    }
    for (size_t i = 0; i < problem->heaps; i++) {
        if (strcmp(heap_name(problem, i), line.after[i]) != 0) {
            assign(&line, heap_name(problem, i), line.after[i]);
        }
        if (move->action == ASSIGN && strstr(line.after[i], " - ") && !may_go_negative(problem)) {
            require(&line, snippet_format(problem->job, "%s >= 0", line.after[i]));
        }
    }
    require_guards(&line, &move->guards);
    require_guards(&line, &problem->guards);
    require_within_target(&line);
    remember(&line, index);
    if (!line.assignments.size) {
        assign(&line, line.before[0], line.before[0]);
    }
    text_format(rules, "move %s", text_string(&line.assignments));
    if (move->least) {
        text_format(rules, " for k in %s..%s", spell(&line, move->least, own), spell(&line, move->most, own));
    }
    text_format(rules, "%s%s\n", line.guard ? " if " : "", line.guard ? line.guard : "");
}

void move_write(struct problem *problem, size_t index, struct text *rules)
{
    const struct stone_move *move = &problem->moves.items[index];
    bool is_named = move->heap >= SUBJECT_FIRST && move->heap <= SUBJECT_THIRD;
    size_t first = is_named ? (size_t)(move->heap - SUBJECT_FIRST) : 0;
    size_t end = is_named || move->heap == SUBJECT_EACH ? first + 1 : problem->heaps;
    for (size_t own = first; own < end; own++) {
        write_line(problem, index, own, own == 0 && problem->heaps > 1, rules);
    }
}
