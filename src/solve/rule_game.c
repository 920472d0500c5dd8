/* A rule file's game behind the game interface. */
#include "solve/solver.h"

#include "core/interner.h"
#include "core/number.h"
#include "rules/signs.h"

static bool add_distinct(struct job *job, struct job *scratch, const struct move_list *all,
                         struct move_list *moves)
{
    struct interner seen = {0};
    for (uint32_t i = 0, number = 0; i < move_count(all); i++) {
        struct move move = move_at(all, i);
        uint32_t known = seen.count;
        if (!interner_add(scratch, &seen, move.to.numbers, move.to.count * sizeof(int64_t), &number) ||
            (number == known && !move_list_add(job, moves, move.to, move.label))) {
            return false;
        }
    }
    return true;
}

static bool list_moves(void *solver, struct job *job, struct position from, struct move_list *moves)
{
    const struct rules *rules = solver_rules(solver);
    struct job scratch;
    struct move_list all = {0};
    enum ending ending = GOES_ON;
    job_begin_child(&scratch, job);
    bool ok = rules_ending(&scratch, rules, from.numbers, &ending) &&
              (ending != GOES_ON || rules_moves(&scratch, rules, from.numbers, &all)) &&
              add_distinct(job, &scratch, &all, moves);
    return job_join(job, &scratch) && ok;
}

/* The solver fails through its own job, which need not be the caller's. */
static bool judge(void *solver, struct job *job, struct position position, struct verdict *verdict)
{
    return solver_judge(solver, position.numbers, verdict) || job_fail_with(job, &solver_job(solver)->error);
}

static void spell(void *solver, struct position position, struct text *text)
{
    position_spell(text, solver_rules(solver), position.numbers);
}

struct change {
    const int64_t *from, *to;
};

/* As the rule does it ("×2", "÷3") if its operand is fixed, and otherwise by the difference ("+5"). */
static void spell_change(struct text *text, const struct assignment *assignment, const void *context)
{
    const struct change *change = context;
    const struct expression *value = assignment->value;
    bool scales = (value->operation == OP_MULTIPLY || value->operation == OP_DIVIDE) &&
                  assignment_is_update(assignment) && value->right->is_constant;
    int64_t after = change->to[assignment->slot];
    int64_t number = 0;
    if (scales) {
        text_add(text, value->operation == OP_MULTIPLY ? "×" : "÷");
        number = value->right->value;
    } else if (value->slots >> assignment->slot & 1 &&
               checked_subtract(after, change->from[assignment->slot], &number)) {
        char digits[NUMBER_ROOM];
        number_spell(digits, number);
        text_format(text, "%s%s", number < 0 ? "−" : "+", digits + (number < 0));
        return;

    } else {
        text_add(text, "=");
        number = after;
    }
    text_add_number(text, number);
}

static void spell_move(void *solver, struct position from, struct move move, struct text *text)
{
    const struct rules *rules = solver_rules(solver);
    move_sign_spell(text, rules, &rules->moves.items[move.label], spell_change,
                    &(struct change){from.numbers, move.to.numbers});
}

struct game solver_game(struct solver *solver)
{
    return (struct game){.rules = solver,
                         .players = rules_players(solver_rules(solver))->names,
                         .given_names = rules_players(solver_rules(solver))->given,
                         .moves = list_moves,
                         .judge = judge,
                         .spell = spell,
                         .spell_move = spell_move};
}
