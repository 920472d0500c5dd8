#include "explain/python/needs.h"

#include "core/interner.h"
#include "core/number.h"
#include "explain/algebra/formula.h"

#include "explain/algebra/sets.h"
#include "explain/reasons.h"
#include "explain/witnesses.h"
#include "rules/walk.h"

#include <string.h>

enum {

    MOST_COUNTED_MOVES = 50, /* counting them takes a search for each length */
    SHALLOW_POSITIONS = 2000,
    MOST_WALKED = 200000, /* starts or positions; a pupil's program would crawl long before */
};

static void note_node(void *context, const struct expression *node)
{
    struct python_needs *needs = context;
    needs->prime |= node->operation == OP_PRIME;
    needs->gcd |= node->operation == OP_GCD;
    needs->winning_moves |= node->operation == OP_WINNING_MOVES;
    if (claim_is_possible(node->operation)) {
        needs->possible = true;
    } else if (node->operation == OP_WINNING_MOVES ||
               (operation_is_claim(node->operation) && node->value == ANY_LENGTH)) {
        needs->any_length = true;
    } else if (operation_is_claim(node->operation)) {
        needs->bounded = true;
    }
    needs->longest = greatest_of(needs->longest, operation_is_claim(node->operation) ? node->value : 0);
}

static void note_question(const struct question *question, struct python_needs *needs)
{
    struct node_visitor visitor = {note_node, needs};
    starts_walk(question->starts, visitor);
    for (size_t i = 0; i < question->pick_count; i++) {
        expression_walk(question->picks[i].value, visitor);
        needs->product |=
            question->picks[i].kind == PICK_PRODUCT || question->picks[i].total == TOTAL_PRODUCT;
    }
    expression_walk(question->condition, visitor);
    needs->winner |= question_asks_winner(question);
}

/* The greatest unknown of the first starts that fit. */
struct farthest {
    size_t unknowns;
    int64_t greatest, visited;
};

static bool visit_farthest(void *context, const struct start *start)
{
    struct farthest *farthest = context;
    for (size_t i = 0; i < farthest->unknowns; i++) {
        farthest->greatest = greatest_of(farthest->greatest, start->unknowns[i]);
    }
    return ++farthest->visited < MOST_WALKED;
}

/* A round number past every start that the answer needs. */
static bool find_open_end(struct solver *solver, const struct answer *answer, struct python_needs *needs,
                          int64_t *end)
{
    const struct question *question = answer->question;
    const struct selection *unknowns = &question->starts->selection;
    struct farthest farthest = {.unknowns = unknowns->count};
    struct extent extent;
    bool is_open = false;
    for (size_t i = 0; i < unknowns->count; i++) {
        is_open |= unknowns->ranges[i].most == NULL;
    }
    if (!is_open) {
        return true;
    }
    if (answer_is_early(answer, end)) {
        /* The pupil may go on to ask for the greatest, so take in the whole class if it has an end. */
        run_array fitting = {0};
        bool found = fitting_find(solver, answer, &fitting, &extent);
        bool is_finite = found && extent.kind != EXTENT_SEARCHED && set_hull(fitting).last < MOST_WALKED;
        *end = is_finite ? round_beyond(set_hull(fitting).last) : *end;
        return found;
    }
    starts_visit(solver, question->starts, question->condition, visit_farthest, &farthest, &extent);
    needs->too_large |= farthest.visited == MOST_WALKED;
    *end = round_beyond(farthest.greatest);
    *end = answer->extent.kind == EXTENT_SEARCHED ? least_of(*end, answer->extent.limit) : *end;
    return job_ok(solver_job(solver));
}

/* Roughly, taking each range to be as long as it is at the selector's step. */
static double count_starts(const struct selector *selector)
{
    double count = 1;
    for (size_t i = 0; i < selector->selection->count; i++) {
        int64_t least = expression_value(selector->selection->ranges[i].least, selector->scope);
        count *= (double)selector->most[i] - (double)least + 1;
    }
    return count;
}

/*
 * Goes through the starts as the program will. Those of a question of any length become roots, from which
 * plays must be followed to their end.
 */
static bool walk_starts(struct solver *solver, const struct question *question, int64_t open_end,
                        struct python_needs *needs, struct interner *roots)
{
    struct reach reach = NO_REACH;
    struct scope scope = {0};
    struct selector selector = selector_new(&question->starts->selection, &scope);
    selector.open_end = open_end;
    reach_add(&reach, question);
    for (enum selected step; (step = selector_next(&selector)) != SELECTION_OVER;) {
        struct start start;
        bool counts = true;
        uint32_t number = 0;
        memcpy(start.unknowns, &scope.slots[SLOT_OF_FIRST_RANGE], sizeof start.unknowns);
        if (step == SELECTED && (!start_place(solver, question->starts, &start, &counts) ||
                                 (counts && reach.any_length &&
                                  !interner_add(solver_job(solver), roots, start.position,
                                                solver_rules(solver)->count * sizeof(int64_t), &number)))) {
            return false;
        }
        needs->skips_starts |= !counts;
        if (selector.tried > MOST_WALKED) {
            needs->skips_starts = true;
            needs->too_large |= reach.any_length || count_starts(&selector) > PYTHON_MOST_STARTS;
            break;
        }
    }
    return true;
}

/*
 * Bit i: number i rose on every move so far; bit `count`: the sum did. The same from bit 32 on, for falling.
 */
static uint64_t trends_of(struct position from, struct position to)
{
    uint64_t trends = 0;
    double change = 0;
    for (size_t i = 0; i < from.count; i++) {
        trends |= (uint64_t)(to.numbers[i] > from.numbers[i]) << i |
                  (uint64_t)(to.numbers[i] < from.numbers[i]) << (32 + i);
        change += (double)to.numbers[i] - (double)from.numbers[i];
    }
    return trends | (uint64_t)(change > 0) << from.count | (uint64_t)(change < 0) << (32 + from.count);
}

/* The trends that hold on every move from the positions that can be reached; none if those are too many. */
static uint64_t find_trends(struct job *job, const struct game *game, size_t count, struct interner *reached)
{
    struct move_list moves = {0};
    uint64_t trends = UINT64_MAX;
    for (uint32_t next = 0; next < reached->count && trends != 0; next++) {
        int64_t numbers[RULES_MOST_NUMBERS];
        memcpy(numbers, interner_key(reached, next, NULL), count * sizeof *numbers);
        struct position from = {numbers, count};
        move_list_clear(&moves);
        if (reached->count > MOST_WALKED || !game->moves(game->rules, job, from, &moves)) {
            return 0;
        }
        for (size_t i = 0; i < move_count(&moves); i++) {
            uint32_t number = 0;
            trends &= trends_of(from, move_at(&moves, i).to);
            if (!interner_add(job, reached, move_at(&moves, i).to.numbers, count * sizeof *numbers,
                              &number)) {
                return 0;
            }
        }
    }
    return trends;
}

/* Only where most numbers between the extremes are positions of the game. */
static void plan_warm_up(const struct interner *reached, bool rises, struct python_needs *needs)
{
    struct value_run hull = {INT64_MAX, INT64_MIN};
    for (uint32_t i = 0; i < reached->count; i++) {
        int64_t number = *(const int64_t *)interner_key(reached, i, NULL);
        hull = (struct value_run){least_of(hull.first, number), greatest_of(hull.last, number)};
    }
    needs->warms_up =
        reached->count > SHALLOW_POSITIONS && (double)hull.last - (double)hull.first < 10.0 * reached->count;
    needs->warm_up = rises ? (struct value_run){hull.last, hull.first} : hull;
}

/*
 * Plays end if finitely many positions can be reached and some quantity moves one way on every move. They are
 * followed in a trial, since in a game without an end they soon overflow.
 */
static void follow_plays(struct job *job, const struct rules *rules, const struct interner *roots,
                         struct python_needs *needs)
{
    struct trial trial;
    trial_begin(&trial, job);
    struct solver *solver = solver_new(&trial.job, rules);
    struct interner reached = {0};
    for (uint32_t root = 0, number = 0; root < roots->count; root++) {
        interner_add(&trial.job, &reached, interner_key(roots, root, NULL), rules->count * sizeof(int64_t),
                     &number);
    }
    if (job_ok(&trial.job)) {
        struct game game = solver_game(solver);
        uint64_t trends = find_trends(&trial.job, &game, rules->count, &reached);
        needs->always_ends = trends != 0;
        if (needs->always_ends && rules->count == 1) {
            plan_warm_up(&reached, (trends & 1) != 0, needs);
        }
    }
    job_end(&trial.job);
}

/*
 * Lengthens `longest` to the win from a position, or with `before` 1, to that of the move that leads there.
 */
static bool note_win(struct solver *solver, const int64_t *position, int64_t before, int64_t *longest)
{
    struct verdict verdict;
    if (!solver_judge(solver, position, &verdict)) {
        return false;
    }
    if (verdict.outcome != OUTCOME_DRAW) {
        *longest = greatest_of(*longest, rules_winner_moves(solver_rules(solver), verdict) + before);
    }
    return true;
}

static bool note_wins(struct solver *solver, const int64_t *start, const struct move_list *winning_moves,
                      int64_t *longest)
{
    for (size_t i = 0; i < move_count(winning_moves); i++) {
        if (!note_win(solver, move_at(winning_moves, i).to.numbers, 1, longest)) {
            return false;
        }
    }
    return note_win(solver, start, 0, longest);
}

static bool note_roots(struct solver *solver, const struct interner *roots, struct python_needs *needs)
{
    struct move_list moves = {0};
    for (uint32_t root = 0; root < roots->count; root++) {
        const int64_t *position = interner_key(roots, root, NULL);
        move_list_clear(&moves);
        if ((needs->winning_moves && !solver_winning_moves(solver, position, &moves)) ||
            !note_wins(solver, position, &moves, &needs->longest)) {
            return false;
        }
    }
    return true;
}

bool python_needs_find(const struct solution *solution, struct python_needs *needs)
{
    struct solver *solver = solution->solver;
    struct job *job = solver_job(solver);
    struct interner roots = {0};
    int64_t longest_winner = 0;
    *needs = (struct python_needs){.open_ends = job_alloc(job, solution->count + 1, sizeof(int64_t))};
    game_walk(solution->rules, (struct node_visitor){note_node, needs});
    for (size_t i = 0; i < solution->count && job_ok(job); i++) {
        const struct answer *answer = &solution->answers[i];
        if (answer->error == NULL && find_open_end(solver, answer, needs, &needs->open_ends[i])) {
            note_question(answer->question, needs);
            walk_starts(solver, answer->question, needs->open_ends[i], needs, &roots);
        }
        if (answer->error == NULL && question_asks_winner(answer->question)) {
            note_wins(solver, answer->start.position, &answer->winning_moves, &longest_winner);
        }
    }
    if (!job_ok(job) || needs->too_large) {
        return job_ok(job);
    }
    if (needs->any_length || longest_winner > MOST_COUNTED_MOVES) {
        follow_plays(job, solution->rules, &roots, needs);
    }
    needs->counts_winners_moves =
        needs->winner && (longest_winner <= MOST_COUNTED_MOVES || !needs->always_ends);
    needs->any_length |= needs->winner && !needs->counts_winners_moves;
    needs->longest = greatest_of(needs->longest, needs->counts_winners_moves ? longest_winner : 0);
    if (needs->any_length && !needs->always_ends && !note_roots(solver, &roots, needs)) {
        return false;
    }
    needs->bounded |= needs->counts_winners_moves || (needs->any_length && !needs->always_ends);
    needs->too_large = needs->longest > PYTHON_MOST_MOVES;
    return true;
}
