#include "exam/worksheet/variants.h"

#include "core/interner.h"
#include "solve/starts.h"

#include <string.h>

enum {
    MOST_ATTEMPTS = 400,       /* at one variant */
    ATTEMPTS_AT_NEW_KEYS = 40, /* after which answers that another variant has will do */

    REPEATS_PER_STONE = 16, /* by which the greatest goal rises */
    MOST_COUNTED = 30       /* values that a pupil is asked to count or add up */
};

struct maker {
    struct job *job;
    const struct order *order;
    struct random random;
    struct interner games, keys;
    int64_t repeats; /* how often a draw has met an earlier one: the numbers then need more room */
};

/* One drawn game. It lives in a job of its own. */
struct draft {
    struct job job;
    struct design design;
    struct text file;
    struct rules rules;
    struct solver *solver;
    struct task_key keys[DESIGN_TASKS];
};

static bool solve_class(struct solver *solver, enum task_claim claim, run_array *runs)
{
    struct extent extent;
    return solver &&
           starts_in_class(solver, solver_rules(solver)->starts.items[0], TASK_CLAIMS[claim].operation,
                           TASK_CLAIMS[claim].moves, runs, &extent) &&
           extent.kind != EXTENT_SEARCHED && runs->count > 0 &&
           runs->items[runs->count - 1].last != RUN_ENDLESS;
}

/*
 * The starts that fit. False unless there are some, finitely many, and the same under both ways to count
 * moves.
 */
static bool find_starts(struct draft *draft, enum task_claim claim, run_array *runs)
{
    runs->count = 0;
    if (!solve_class(draft->solver, claim, runs)) {
        return false;
    }
    if (draft->design.overshoot == 0) {
        return true;
    }
    struct rules recounted = draft->rules;
    run_array other = {0};
    recounted.count_made = true;
    return solve_class(solver_new(&draft->job, &recounted), claim, &other) && other.count == runs->count &&
           memcmp(other.items, runs->items, runs->count * sizeof *runs->items) == 0;
}

struct digest {
    int64_t count, sum;
    int64_t least[2], greatest[2]; /* ascending; the inner two are set only if there are two values */
};

static struct digest digest_of(const run_array *runs)
{
    const struct value_run *low = runs->items;
    const struct value_run *high = runs->items + runs->count - 1;
    struct digest digest = {.least = {low->first}, .greatest = {0, high->last}};
    for (const struct value_run *run = low; run <= high; run++) {
        digest.count += run->last - run->first + 1;
        digest.sum += (run->first + run->last) * (run->last - run->first + 1) / 2;
    }
    if (digest.count > 1) {
        digest.least[1] = low->first < low->last ? low->first + 1 : low[1].first;
        digest.greatest[0] = high->first < high->last ? high->last - 1 : high[-1].last;
    }
    return digest;
}

/* False if the pick makes no sound question of these values. */
static bool make_key(const struct design *design, enum task_pick pick, const struct digest *digest,
                     struct task_key *key)
{
    const int64_t *least = digest->least;
    const int64_t *greatest = digest->greatest;
    const struct {
        struct task_key key;
        bool is_sound;
    } keys[] = {
        [TASK_ONLY] = {{{least[0]}, 1}, digest->count == 1},
        [TASK_BOTH] = {{{least[0], least[1]}, 2}, digest->count == 2},
        [TASK_LEAST] = {{{least[0]}, 1}, least[0] > design->least},
        [TASK_GREATEST] = {{{greatest[1]}, 1}, greatest[1] != design->most},
        [TASK_EXTREMES] = {{{least[0], greatest[1]}, 2}, digest->count >= 2},
        [TASK_TWO_LEAST] = {{{least[0], least[1]}, 2}, digest->count >= 2},
        [TASK_TWO_GREATEST] = {{{greatest[0], greatest[1]}, 2}, digest->count >= 2},
        [TASK_COUNT] = {{{digest->count}, 1}, digest->count >= 2 && digest->count <= MOST_COUNTED},
        [TASK_SUM] = {{{digest->sum}, 1}, digest->count >= 2 && digest->count <= MOST_COUNTED},
    };
    *key = keys[pick].key;
    return keys[pick].is_sound;
}

/* As in the exam, the middle task asks for two numbers, and the others for one. */
static enum task_pick choose_pick(struct maker *maker, const struct design *design, int index, int64_t count)
{
    static const enum task_pick OF_TWO[] = {TASK_EXTREMES, TASK_TWO_LEAST, TASK_TWO_GREATEST};
    static const enum task_pick OF_ONE[] = {TASK_LEAST, TASK_GREATEST, TASK_COUNT, TASK_SUM};
    if (design->tasks[index].claim == TASK_UNLUCKY) {
        return design_shrinks(design) ? TASK_GREATEST : TASK_LEAST;
    }
    if (index == 1 && design->tasks[index].claim != TASK_L1) {
        return count <= 2 ? TASK_BOTH : OF_TWO[random_below(&maker->random, COUNT_OF(OF_TWO))];
    }
    bool may_total = maker->order->difficulty == DIFFICULTY_HARD && index == 2;
    return count == 1 ? TASK_ONLY : OF_ONE[random_below(&maker->random, may_total ? COUNT_OF(OF_ONE) : 2)];
}

static enum task_claim choose_claim(struct maker *maker, const struct design *design, int index)
{
    static const enum task_claim OF_MISERE[DESIGN_TASKS] = {TASK_W1, TASK_W2, TASK_L2};
    if (design->is_misere) {
        return OF_MISERE[index];
    }
    bool heads = random_below(&maker->random, 2);
    if (index == 0) {
        return heads ? TASK_L1 : TASK_UNLUCKY;
    }
    return index == 1 ? TASK_W2 : heads && maker->order->difficulty == DIFFICULTY_HARD ? TASK_W3 : TASK_L2;
}

/* A model's task keeps its claim, and its pick too where that is sound. */
static bool pose_task(struct maker *maker, struct draft *draft, int index)
{
    struct task *task = &draft->design.tasks[index];
    bool is_given = maker->order->model && maker->order->model->has_task[index];
    run_array runs = {0};
    if (!is_given) {
        task->claim = choose_claim(maker, &draft->design, index);
    }
    bool is_found = find_starts(draft, task->claim, &runs);
    if (!is_found && !is_given && task->claim == TASK_L1) {
        task->claim = TASK_UNLUCKY;
        is_found = find_starts(draft, task->claim, &runs);
    }
    if (!is_found) {
        return false;
    }
    struct digest digest = digest_of(&runs);
    if (is_given && make_key(&draft->design, task->pick, &digest, &draft->keys[index])) {
        return true;
    }
    task->pick = choose_pick(maker, &draft->design, index, digest.count);
    return make_key(&draft->design, task->pick, &digest, &draft->keys[index]);
}

static bool pose_tasks(struct maker *maker, struct draft *draft)
{
    struct source source = {RULES_GENERATED, text_string(&draft->file), draft->file.size};
    if (!job_ok(&draft->job) || !rules_parse(&draft->job, &source, &draft->rules)) {
        return false;
    }
    draft->solver = solver_new(&draft->job, &draft->rules);
    /* The middle task is the likeliest to fail, and the first the least likely. */
    return pose_task(maker, draft, 1) && pose_task(maker, draft, 2) && pose_task(maker, draft, 0);
}

static bool is_new(struct maker *maker, struct interner *seen, const void *bytes, size_t size)
{
    uint32_t count = seen->count;
    uint32_t number = 0;
    bool is_added = interner_add(maker->job, seen, bytes, size, &number) && seen->count > count;
    maker->repeats += !is_added;
    return is_added;
}

static bool has_new_keys(struct maker *maker, const struct draft *draft)
{
    int64_t values[DESIGN_TASKS][2];
    for (int i = 0; i < DESIGN_TASKS; i++) {
        memcpy(values[i], draft->keys[i].values, sizeof values[i]);
    }
    return is_new(maker, &maker->keys, values, sizeof values);
}

static void write_variant(struct job *job, struct draft *draft, struct variant *variant)
{
    struct text statement = text_new(&draft->job);
    design_write_statement(&statement, &draft->design);
    design_write_tasks(&draft->file, &draft->design);
    variant->statement = job_copy(job, text_string(&statement), statement.size);
    variant->rules = job_copy(job, text_string(&draft->file), draft->file.size);
    variant->heaps = (size_t)draft->design.heaps;
    memcpy(variant->keys, draft->keys, sizeof variant->keys);
}

/* Leaves the variant without a statement if the game that it draws will not do. */
static bool attempt(struct maker *maker, int attempts, struct variant *variant)
{
    const struct order *order = maker->order;
    struct draft draft = {.design = order->model
                                        ? order->model->design
                                        : family_draw(variant->family, order->difficulty, &maker->random)};
    design_draw_numbers(&draft.design, maker->repeats / REPEATS_PER_STONE + attempts, &maker->random);
    job_begin_child(&draft.job, maker->job);
    draft.file = text_new(&draft.job);
    design_write_game(&draft.file, &draft.design);
    if (is_new(maker, &maker->games, text_string(&draft.file), draft.file.size) &&
        pose_tasks(maker, &draft) && (has_new_keys(maker, &draft) || attempts >= ATTEMPTS_AT_NEW_KEYS)) {
        write_variant(maker->job, &draft, variant);
    }
    return job_join(maker->job, &draft.job) && job_ok(maker->job);
}

bool variants_make(struct job *job, const struct order *order, struct variant *variants)
{
    struct maker maker = {.job = job, .order = order, .random = {order->seed}};
    for (size_t i = 0; i < order->count; i++) {
        struct variant *variant = &variants[i];
        *variant = (struct variant){.family = order->model ? NULL : order->families[i % order->family_count]};
        for (int attempts = 0; !variant->statement; attempts++) {
            if (attempts == MOST_ATTEMPTS) {
                return job_fail(
                    job, JOCUS_BAD_INPUT,
                    SAY("These demands cannot be met: variant {0} was not found in {1} games. With these "
                        "moves some task has no answer, or one that depends on how moves are counted",
                        "Эти требования невыполнимы: вариант {0} не нашёлся среди {1} игр. При таких "
                        "ходах у одного из заданий нет ответа или он зависит от способа счёта ходов",
                        NUMBER(i + 1), NUMBER(MOST_ATTEMPTS)));
            }
            if (!attempt(&maker, attempts, variant)) {
                return false;
            }
        }
        if (!job_progress(job, SAY("making variants", "составление вариантов"), (double)i,
                          (double)order->count)) {
            return false;
        }
    }
    return true;
}
