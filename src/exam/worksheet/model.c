/*
 * One game can be written in many ways, so the design is guessed from what the moves do to a large heap, not
 * from their text. Each guess is then played beside the given rules, and kept only if the two never differ.
 */
#include "exam/worksheet/model.h"

#include "core/interner.h"
#include "core/number.h"
#include "rules/moves.h"

#include <string.h>

enum {
    EVEN_PROBE = 720720, /* which every small number divides */
    OTHER_PROBE = 54321,
    MOST_STEP = 10000,
    COMPARED_PLIES = 2,
    LEAST_COMPARED_HEAP = 12 /* authors differ on what may be done to an almost empty heap */
};

struct guess {
    struct job *job;
    const struct rules *rules;
    struct design design;
    int64_t memory; /* the start's number beyond the heaps, if it has one */
};

/* False if it is no deed that a design has. */
static bool name_deed(int64_t before, int64_t after, struct move_design *move)
{
    if (after <= 0 || after == before) {
        return false;
    }
    if (after - before == OTHER_PROBE) {
        *move = (struct move_design){.deed = DEED_ADD_OTHER, .number = 1};
    } else if (after > before - MOST_STEP && after < before + MOST_STEP) {
        *move = after > before ? (struct move_design){.deed = DEED_ADD, .number = after - before}
                               : (struct move_design){.deed = DEED_TAKE, .number = before - after};
    } else if (after > before) {
        *move = (struct move_design){.deed = DEED_MULTIPLY, .number = after / before};
    } else {
        int64_t divisor = (before + after / 2) / after;
        *move = (struct move_design){.deed = after * divisor > before ? DEED_DIVIDE_UP : DEED_DIVIDE_DOWN,
                                     .number = divisor};
    }
    return move->number < MOST_STEP;
}

static bool is_division(enum deed deed)
{
    return deed >= DEED_DIVIDE_DOWN;
}

typedef ARRAY(struct move_design) move_designs;

/*
 * A move that the odd heap has too loses its condition. Only the odd heap shows which way a division rounds.
 */
static bool note_move(struct job *job, move_designs *found, struct move_design move)
{
    for (size_t i = 0; i < found->count; i++) {
        struct move_design *known = &found->items[i];
        bool is_alike = known->deed == move.deed || (is_division(known->deed) && is_division(move.deed));
        if (is_alike && known->number == move.number && known->heap == move.heap &&
            known->parity == IF_EVEN && move.parity == IF_ODD) {
            known->deed = move.deed;
            known->parity = ANY_PARITY;
            return true;
        }
    }
    return array_push(job, found, move);
}

static bool probe_heap(struct guess *guess, int heap, enum heap_parity parity, move_designs *found)
{
    int64_t from[RULES_MOST_NUMBERS] = {OTHER_PROBE, OTHER_PROBE, OTHER_PROBE};
    struct move_list moves = {0};
    from[guess->design.heaps] = guess->memory;
    from[heap] = EVEN_PROBE + (parity == IF_ODD);
    bool ok = rules_moves(guess->job, guess->rules, from, &moves) &&
              move_count(&moves) <= (size_t)DESIGN_MOST_MOVES * DESIGN_MOST_HEAPS;
    for (size_t i = 0; ok && i < move_count(&moves); i++) {
        int64_t after = move_at(&moves, i).to.numbers[heap];
        struct move_design move = {0};
        if (after != from[heap]) {
            ok = name_deed(from[heap], after, &move);
            move.heap = heap + 1;
            move.parity = parity;
            ok = ok && note_move(guess->job, found, move);
        }
    }
    return ok;
}

/* A move that every heap has becomes one move of any heap. */
static bool adopt_moves(struct design *design, const move_designs *found)
{
    for (size_t i = 0; i < found->count; i++) {
        struct move_design move = found->items[i];
        int heaps = 0;
        for (const struct move_design *other = found->items; other < found->items + found->count; other++) {
            heaps += other->deed == move.deed && other->number == move.number && other->parity == move.parity;
        }
        if (heaps == design->heaps && move.heap > 1) {
            continue;
        }
        move.heap = heaps == design->heaps ? 0 : move.heap;
        move.deed =
            is_division(move.deed) && move.number == 2 && move.parity == IF_EVEN ? DEED_HALVE : move.deed;
        if (design->move_count == DESIGN_MOST_MOVES) {
            return false;
        }
        design->moves[design->move_count++] = move;
        if ((move.deed >= DEED_TAKE) != design_shrinks(design) ||
            (move.deed == DEED_ADD_OTHER && design->heaps != 2)) {
            return false;
        }
    }
    return design->move_count > 0;
}

static bool guess_moves(struct guess *guess)
{
    const struct rules *rules = guess->rules;
    struct design *design = &guess->design;
    design->heaps = __builtin_popcount(rules->end->slots);
    design->forbids_repeat = rules->count == (size_t)design->heaps + 1;
    if (design->heaps < 1 || design->heaps > DESIGN_MOST_HEAPS || rules->splits.count > 0 ||
        rules->count > (size_t)design->heaps + 1) {
        return false;
    }
    if (design->forbids_repeat && rules->starts.count > 0) {
        expression_constant(rules->starts.items[0]->numbers[design->heaps], &guess->memory);
    }
    move_designs found = {0};
    for (int heap = 0; heap < design->heaps; heap++) {
        if (!probe_heap(guess, heap, IF_EVEN, &found) || !probe_heap(guess, heap, IF_ODD, &found)) {
            return false;
        }
    }
    return adopt_moves(design, &found);
}

/* A hash of all play for some plies, as far as the heaps show it. The order of the moves does not matter. */
static uint64_t fingerprint(struct job *job, const struct rules *rules, int heaps, const int64_t *position,
                            int plies)
{
    enum ending ending = GOES_ON;
    struct move_list moves = {0};
    if (!rules_ending(job, rules, position, &ending) ||
        (ending == GOES_ON && plies > 0 && !rules_moves(job, rules, position, &moves))) {
        return 0;
    }
    uint64_t parts[] = {hash_bytes(position, (size_t)heaps * sizeof *position), ending, 0};
    for (size_t i = 0; i < move_count(&moves); i++) {
        parts[2] += fingerprint(job, rules, heaps, move_at(&moves, i).to.numbers, plies - 1);
    }
    move_list_free(job, &moves);
    return hash_bytes(parts, sizeof parts);
}

static bool plays_alike(struct guess *guess)
{
    struct job *job = guess->job;
    const struct design *design = &guess->design;
    struct text file = text_new(job);
    struct rules guessed;
    design_write_game(&file, design);
    bool is_alike =
        job_ok(job) &&
        rules_parse(job, &(struct source){RULES_GENERATED, text_string(&file), file.size}, &guessed);
    int64_t last = 3 * greatest_of(greatest_of(design->goal, design->overshoot), LEAST_COMPARED_HEAP);
    int64_t first = design_shrinks(design) && design->heaps > 1 ? LEAST_COMPARED_HEAP : 1;
    for (int64_t size = first; is_alike && size <= last; size++) {
        /* Each heap in turn runs through its sizes, beside a small one. */
        for (int heap = 0; is_alike && heap < design->heaps; heap++) {
            int64_t position[RULES_MOST_NUMBERS] = {first + size % 5, first + size % 3, first + size % 2};
            position[heap] = size;
            position[design->heaps] = 0;
            uint64_t expected = fingerprint(job, &guessed, design->heaps, position, COMPARED_PLIES);
            position[design->heaps] = guess->memory;
            is_alike = fingerprint(job, guess->rules, design->heaps, position, COMPARED_PLIES) == expected &&
                       job_poll(job);
        }
    }
    return is_alike;
}

static int64_t largest_constant(const struct expression *expression)
{
    if (!expression || expression->is_constant) {
        return expression ? expression->value : 0;
    }
    return greatest_of(largest_constant(expression->left), largest_constant(expression->right));
}

/* A strict comparison puts the goal one off the number that is written. */
static bool guess_ending(struct guess *guess)
{
    struct design *design = &guess->design;
    int64_t goal = largest_constant(guess->rules->end);
    const struct expression *lose = guess->rules->lose;
    design->is_misere = lose && lose->is_constant && lose->value;
    int64_t overshoot = design->is_misere ? 0 : largest_constant(lose);
    if (goal < (design_shrinks(design) ? 0 : 2) || goal > MODEL_MOST_GOAL ||
        overshoot > (int64_t)10 * MODEL_MOST_GOAL ||
        (lose && !design->is_misere && (overshoot <= goal + 1 || design_shrinks(design)))) {
        return false;
    }
    enum goal_measure last = design_shrinks(design) ? BY_SUM : BY_PRODUCT;
    for (design->measure = BY_SUM; design->measure <= last; design->measure++) {
        for (design->goal = goal - 1; design->goal <= goal + 1; design->goal++) {
            for (design->overshoot = overshoot; design->overshoot >= greatest_of(overshoot - 1, 0);
                 design->overshoot--) {
                if (plays_alike(guess)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool name_claim(const struct expression *condition, enum task_claim *claim)
{
    *claim = TASK_W1;
    if (condition->operation == OP_FIRST && condition->value == 1) {
        return true;
    }
    for (*claim = 0; *claim < TASK_CLAIM_COUNT; ++*claim) {
        if (condition->operation == TASK_CLAIMS[*claim].operation &&
            condition->value == TASK_CLAIMS[*claim].moves) {
            return true;
        }
    }
    return false;
}

static bool name_task(const struct question *question, int index, struct task *task)
{
    static const enum task_pick PICKS[] = {
        [PICK_MIN] = TASK_LEAST,          [PICK_MAX] = TASK_GREATEST,         [PICK_MINMAX] = TASK_EXTREMES,
        [PICK_SMALLEST] = TASK_TWO_LEAST, [PICK_LARGEST] = TASK_TWO_GREATEST, [PICK_SUM] = TASK_SUM,
        [PICK_PRODUCT] = TASK_SUM,        [PICK_COUNT] = TASK_COUNT};
    if (question->error || question_asks_winner(question) || question->picks[0].total != TOTAL_NONE ||
        question->starts->selection.count != 1) {
        return false;
    }
    enum pick_kind kind = question->picks[0].kind;
    task->pick = kind != PICK_ALL ? PICKS[kind] : index == 1 ? TASK_BOTH : TASK_ONLY;
    return name_claim(question->condition, &task->claim);
}

/* Three questions are the three tasks, whatever their names. Otherwise a task goes by its number, or is NULL.
 */
static const struct question *question_of_task(const struct rules *rules, int task)
{
    char name[NUMBER_ROOM];
    number_spell(name, FIRST_TASK_NUMBER + task);
    if (rules->questions.count == DESIGN_TASKS) {
        return &rules->questions.items[task];
    }
    for (size_t i = 0; i < rules->questions.count; i++) {
        if (strcmp(rules->questions.items[i].name, name) == 0) {
            return &rules->questions.items[i];
        }
    }
    return NULL;
}

bool model_find(struct job *job, const struct rules *rules, struct model *model)
{
    struct guess guess = {.job = job, .rules = rules, .design.most = 1};
    if (rules->end && !guess_moves(&guess)) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("A worksheet cannot be made with these moves. It takes one to three heaps that only grow or "
                "only shrink, by up to {0} moves with fixed steps or factors under {1}",
                "С такими ходами нельзя составить варианты. Нужны от одной до трёх куч, которые только растут "
                "или только убывают, и не более {0} ходов с заданным шагом или множителем меньше {1}",
                NUMBER(DESIGN_MOST_MOVES), NUMBER(MOST_STEP)));
    }
    if (!rules->end || !guess_ending(&guess)) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("A worksheet cannot be made with this ending, or with such conditions on the moves. It takes a goal of at "
                "most {0}, and only the twists that some family of worksheets has",
                "С таким концом игры или такими условиями на ходы нельзя составить варианты. Нужен порог "
                "не более {0} и лишь те особенности, которые есть в семействах вариантов",
                NUMBER(MODEL_MOST_GOAL)));
    }
    *model = (struct model){.design = guess.design};
    for (int i = 0; i < DESIGN_TASKS; i++) {
        const struct question *question = question_of_task(rules, i);
        model->has_task[i] = question && name_task(question, i, &model->design.tasks[i]) &&
                             (!guess.design.is_misere ||
                              (rules->count_made && claim_suits_misere(model->design.tasks[i].claim)));
    }
    return true;
}
