#include "solve/oracle.h"

#include "core/number.h"
#include "game/induction.h"
#include "graph/explore.h"
#include "rules/fan.h"
#include "solve/ranges/endless.h"

enum {
    FIRST_ROUND = 1 << 11,
    LAST_ROUND_AFTER_GIVING_UP = 1 << 17,
    ROUND_GROWTH = 8,
    CHOICES_PER_POSITION = 32, /* on average; a choice that is not allowed costs time but no memory */
    TABLE_PAYS_FROM = 1 << 16,
    FANS_PAY_FROM = 1 << 17, /* moves */
    CYCLES_PAY_FROM = 1 << 20,
    SHORT_SIDE = 1 << 22,
    WISH_GROWTH = 4,
    MOST_PATIENCE = 256
};

/* One exploration from one position, which is state 0. It lives in a job of its own. */
struct round {
    struct oracle *oracle;
    size_t most_positions;
    struct exploration exploration;
    struct induction induction;
    /* For each state. Only those without moves use the first two. */
    ARRAY(uint8_t) endings;
    ARRAY(uint32_t) ending_plies;
    ARRAY(bool) is_unknown;
    ARRAY(uint32_t) depth_ends; /* the first state that lies deeper than 0, 1, 2... */
    int64_t horizon;            /* the depth of the first unknown state, or INT64_MAX */
    bool ran_out;               /* of room, so a larger round would see more */
    struct fault overflow;      /* the first, which left its state unknown */
    uint32_t overflowed;
    uint32_t patience, wait; /* proofs of endless play are tried less often while they fail */
    struct move_list moves;
};

static bool look_up(const struct oracle *oracle, const int64_t *position, struct verdict *verdict)
{
    uint32_t number = 0;
    if (interner_find(&oracle->solved, position, oracle->rules->count * sizeof *position, &number)) {
        *verdict = score_verdict(oracle->scores.items[number]);
        return true;
    }
    return table_find(&oracle->table, position, verdict);
}

static bool proves_endless(struct round *round, const int64_t *position)
{
    if (round->wait > 0) {
        round->wait--;
        return false;
    }
    bool is_endless = never_ends(round->oracle->rules, position);
    round->patience = is_endless ? 0 : round->patience + (round->patience < MOST_PATIENCE);
    round->wait = round->patience / 2;
    return is_endless;
}

/*
 * Lists the moves of a position that is to have some, and otherwise gives its verdict or leaves it unknown.
 */
static bool examine(struct job *job, struct round *round, const int64_t *position, struct verdict *verdict,
                    bool *is_unknown)
{
    const struct rules *rules = round->oracle->rules;
    if (look_up(round->oracle, position, verdict)) {
        return true;
    }
    struct fault fault;
    enum ending ending = rules_try_ending(rules, position, &fault);
    *verdict = ending_verdict(ending);
    if (fault.kind == FAULT_NONE && ending == GOES_ON) {
        bool is_full = round->exploration.states.count >= round->most_positions ||
                       round->exploration.target.count / (ORACLE_MOST_MOVES / ORACLE_MOST_POSITIONS) >=
                           round->most_positions ||
                       round->moves.work / CHOICES_PER_POSITION >= round->most_positions;
        bool is_endless = proves_endless(round, position);
        if (is_endless || is_full) {
            verdict->outcome = OUTCOME_DRAW;
            *is_unknown = !is_endless;
            round->ran_out |= !is_endless;
        } else if (!rules_try_moves(job, rules, position, &round->moves, &fault)) {
            return false;
        }
    }
    if (fault.kind == FAULT_OVERFLOW) {
        move_list_clear(&round->moves);
        verdict->outcome = OUTCOME_DRAW;
        *is_unknown = !never_ends(rules, position);
        if (*is_unknown && round->overflow.kind == FAULT_NONE) {
            round->overflow = fault;
            round->overflowed = (uint32_t)round->endings.count;
        }
        return true;
    }
    return fault.kind == FAULT_NONE || rules_fail(job, rules, fault, position);
}

static bool expand(struct job *job, void *context, struct exploration *exploration, const void *state,
                   size_t size)
{
    struct round *round = context;
    if (round->endings.count == round->depth_ends.items[round->depth_ends.count - 1] &&
        !(explore_catch_up(job, exploration) &&
          array_push(job, &round->depth_ends, exploration->states.count))) {
        return false;
    }
    struct verdict verdict = {0};
    bool is_unknown = false;
    move_list_clear(&round->moves);
    if (!examine(job, round, state, &verdict, &is_unknown)) {
        return false;
    }
    if (is_unknown && round->horizon == INT64_MAX) {
        round->horizon = (int64_t)round->depth_ends.count - 1;
    }

    for (size_t i = 0; i < move_count(&round->moves); i++) {
        int64_t to[RULES_MOST_NUMBERS];
        folding_apply(round->oracle->folding, move_at(&round->moves, i).to, to);
        if (!explore_move(job, exploration, to, size, 0)) {
            return false;
        }
    }
    return array_push(job, &round->endings, (uint8_t)verdict.outcome) &&
           array_push(job, &round->ending_plies,
                      verdict.outcome == OUTCOME_DRAW ? 0 : (uint32_t)verdict.plies) &&
           array_push(job, &round->is_unknown, is_unknown);
}

static bool play_round(struct job *job, struct round *round, const int64_t *position)
{
    uint32_t root = 0;
    return interner_add(job, &round->exploration.states, position,
                        round->oracle->rules->count * sizeof *position, &root) &&
           array_push(job, &round->depth_ends, 1) &&
           explore(job, &round->exploration, UINT32_MAX - 1, expand, round) &&
           induction_resume(job, &round->exploration.graph, round->endings.items, round->ending_plies.items,
                            &round->induction);
}

/* Spreads `is_unknown` back through the undecided states: those that it spares are certain draws. */
static bool spread_unknown(struct job *job, struct round *round)
{
    struct graph reversed;
    uint32_t *queue = job_alloc(job, round->is_unknown.count, sizeof *queue);
    if (!queue || !graph_reverse(job, &reversed, &round->exploration.graph)) {
        return false;
    }
    size_t count = 0;
    for (uint32_t state = 0; state < reversed.states; state++) {
        if (round->is_unknown.items[state]) {
            queue[count++] = state;
        }
    }
    for (size_t next = 0; next < count; next++) {
        for (uint32_t move = reversed.first[queue[next]]; move < reversed.first[queue[next] + 1]; move++) {
            uint32_t state = reversed.target[move];
            if (round->induction.outcome[state] == OUTCOME_DRAW && !round->is_unknown.items[state]) {
                round->is_unknown.items[state] = true;
                queue[count++] = state;
            }
        }
    }
    return true;
}

/* Keeps every verdict of the round that is exact. */
static bool remember(struct round *round)
{
    struct oracle *oracle = round->oracle;
    int64_t depth = 0;
    for (uint32_t state = 0; state < round->exploration.states.count; state++) {
        depth += state == round->depth_ends.items[depth];
        struct verdict verdict = induction_verdict(&round->induction, state);
        bool is_exact = verdict.outcome == OUTCOME_DRAW ? !round->is_unknown.items[state]
                                                        : depth + verdict.plies < round->horizon;
        size_t size = 0;
        const void *position = interner_key(&round->exploration.states, state, &size);
        uint32_t number = 0;
        if (is_exact && !(interner_add(oracle->job, &oracle->solved, position, size, &number) &&
                          (number < oracle->scores.count ||
                           array_push(oracle->job, &oracle->scores, verdict_score(verdict))))) {
            return false;
        }
    }
    return true;
}

/* Whether the round, though it did not solve its start exactly, tells what was needed. */
static bool suffices(const struct round *round, int64_t need, struct verdict *verdict)
{
    const struct oracle *oracle = round->oracle;
    *verdict = (struct verdict){(enum outcome)round->induction.outcome[0], PLIES_UNKNOWN};
    if (verdict->outcome == OUTCOME_DRAW && oracle->has_sought_longest_win && oracle->longest_win >= 0 &&
        oracle->longest_win + 1 < round->horizon) {
        return true;
    }
    if (need >= 0) {
        /* The start is not exact, so if it is decided at all, that takes until the horizon or longer. */
        verdict->outcome = OUTCOME_DRAW;
        return need < round->horizon;
    }
    return need == NEED_OUTCOME && verdict->outcome != OUTCOME_DRAW;
}

static void give_up(struct job *job, const struct round *round, const int64_t *position)
{
    const struct rules *rules = round->oracle->rules;
    if (!round->ran_out) {
        rules_fail(job, rules, round->overflow,
                   interner_key(&round->exploration.states, round->overflowed, NULL));
        return;
    }
    struct text start = text_new(job);
    position_spell(&start, rules, position);
    job_fail(
        job, JOCUS_LIMIT,
        SAY("The game from {0} is infinite or too large: {1} positions did not settle it, and it is not "
            "decided within {2} {2|ply|plies}. Ask about a bounded number of moves, as in W2 or first(3)",
            "Игра из позиции {0} бесконечна или слишком велика: перебор {1} позиций не дал ответа, а за {2} "
            "{2|полуход|полухода|полуходов} она не решается. Спросите об ограниченном числе ходов, например "
            "В2 или first(3)",
            STRING(text_string(&start)), NUMBER(round->exploration.states.count),
            NUMBER(round->horizon - 1)));
}

/* Whether a table is about to settle the game, which is then quicker than any proof. */
static bool awaits_table(const struct round *round, const int64_t *position)
{
    const struct rules *rules = round->oracle->rules;
    if (!round->ran_out || round->most_positions >= TABLE_PAYS_FROM || rules->count > 1) {
        return false;
    }
    struct box box = box_of_position(rules, position);
    box_close(&box, rules);
    return box.most[0] - box.least[0] < SHORT_SIDE;
}

enum progress { SETTLED, NEEDS_MORE, FAILED };

static enum progress try_round(struct oracle *oracle, const int64_t *position, size_t most_positions,
                               int64_t need, struct verdict *verdict, struct error *unproved)
{
    struct job job;
    job_begin_child(&job, oracle->job);
    struct round round = {.oracle = oracle, .most_positions = most_positions, .horizon = INT64_MAX};
    bool ok = play_round(&job, &round, position) &&
              (round.horizon == INT64_MAX || spread_unknown(&job, &round)) && remember(&round);
    oracle->work += round.moves.work;
    oracle->positions += round.exploration.states.count;
    oracle->moves += (int64_t)round.exploration.target.count;
    bool is_settled = ok && look_up(oracle, position, verdict);
    if (ok && !is_settled && !oracle->has_sought_longest_win && !awaits_table(&round, position)) {
        oracle->has_sought_longest_win = true;
        ok = find_longest_win(&job, oracle->rules, &oracle->longest_win);
    }
    is_settled = is_settled || (ok && suffices(&round, need, verdict));
    size_t last_round = oracle->has_given_up ? LAST_ROUND_AFTER_GIVING_UP : ORACLE_MOST_POSITIONS;
    if (ok && !is_settled && (!round.ran_out || most_positions >= last_round)) {
        oracle->has_given_up = round.ran_out;
        give_up(&job, &round, position);
        *unproved = job.error;
        job_end(&job);
        return SETTLED;
    }
    if (!job_join(oracle->job, &job) || !ok) {
        return FAILED;
    }
    return is_settled ? SETTLED : NEEDS_MORE;
}

static bool ranges_are_fans(const struct rules *rules)
{
    for (const struct move_rule *move = rules->moves.items; move < rules->moves.items + rules->moves.count;
         move++) {
        if (move->selection.count > 0 && !move_is_fan(move)) {
            return false;
        }
    }
    return true;
}

/*
 * A box may hold far more than play reaches. A sweep of a large game is so quick that this hardly matters;
 * any other table must cost about as much as the exploring that it is to replace.
 */
static struct table_wish wish_before(const struct oracle *oracle, size_t round)
{
    size_t positions = round + oracle->solved.count;
    if (positions >= CYCLES_PAY_FROM && oracle->tried_cells[false] == TABLE_MOST_CELLS) {
        int64_t choices = (int64_t)oracle->work / (oracle->positions + 1) + 1;
        return (struct table_wish){(int64_t)positions * CHOICES_PER_POSITION / choices, .may_cycle = true};
    }
    if (positions >= TABLE_PAYS_FROM) {
        return (struct table_wish){TABLE_MOST_CELLS};
    }
    bool has_fans = oracle->moves >= FANS_PAY_FROM && ranges_are_fans(oracle->rules);
    return (struct table_wish){has_fans ? least_of(oracle->moves * WISH_GROWTH, TABLE_MOST_CELLS) : 0};
}

static bool try_table(struct oracle *oracle, const int64_t *position, size_t round)
{
    struct table_wish wish = wish_before(oracle, round);
    int64_t *tried = &oracle->tried_cells[wish.may_cycle];
    bool is_new = wish.most_cells == TABLE_MOST_CELLS ? wish.most_cells > *tried
                                                      : wish.most_cells / WISH_GROWTH > *tried;
    struct table table = {0};
    if (!is_new) {
        return true;
    }
    *tried = wish.most_cells;
    if (!table_attempt(oracle->job, oracle->rules, position, wish, &table)) {
        return false;
    }
    if (table.count > 0) {
        table_free(oracle->job, &oracle->table);
        oracle->table = table;
    }
    return true;
}

bool oracle_judge(struct oracle *oracle, const int64_t *numbers, int64_t need, struct verdict *verdict,
                  struct error *unproved)
{
    int64_t position[RULES_MOST_NUMBERS];
    folding_apply(oracle->folding, (struct position){numbers, oracle->rules->count}, position);
    unproved->status = JOCUS_DONE;
    for (size_t most = FIRST_ROUND; !look_up(oracle, position, verdict); most *= ROUND_GROWTH) {
        if (!try_table(oracle, position, most)) {
            return false;
        }
        if (look_up(oracle, position, verdict)) {
            break;
        }
        enum progress progress = try_round(oracle, position, most, need, verdict, unproved);
        if (progress != NEEDS_MORE) {
            return progress == SETTLED;
        }
    }
    return true;
}

void oracle_forget(struct oracle *oracle)
{
    interner_free(oracle->job, &oracle->solved);
    table_free(oracle->job, &oracle->table);
    *oracle = (struct oracle){.job = oracle->job,
                              .rules = oracle->rules,
                              .folding = oracle->folding,
                              .scores = {oracle->scores.items, 0, oracle->scores.capacity},
                              .work = oracle->work};
}
