/* Finds the box that a game is played in. It may come out too large, but never too small. */
#include "solve/ranges/evaluate.h"
#include "solve/table/table.h"

enum { MOST_ROUNDS = 8, MOST_STRETCHES = 2000, EXACT_MARGIN = 64 };

struct box box_empty(void)
{
    struct box box = {0};
    for (size_t i = 0; i < RULES_MOST_NUMBERS; i++) {
        box.least[i] = WIDE_ENDLESS;
        box.most[i] = -WIDE_ENDLESS;
    }
    return box;
}

struct box box_of_position(const struct rules *rules, const int64_t *position)
{
    struct box box = box_empty();
    for (size_t i = 0; i < rules->count; i++) {
        box.least[i] = box.most[i] = position[i];
    }
    return box;
}

void box_add_starts(struct box *box, const struct rules *rules, const struct starts *starts, wide open_end)
{
    struct estimate variables[RULES_MOST_RANGES];
    struct stretch point = {0};
    struct estimate_scope scope = {.stretch = &point, .variables = variables};
    estimate_ranges(&starts->selection, 0, open_end, variables, &point);
    for (size_t i = 0; i < rules->count; i++) {
        struct estimate number = estimate_of(starts->numbers[i], &scope);
        wide least = estimate_least(&number, &point);
        wide most = estimate_most(&number, &point);
        box->least[i] = least < box->least[i] ? least : box->least[i];
        box->most[i] = most > box->most[i] ? most : box->most[i];
    }
}

bool box_is_finite(const struct box *box, const struct rules *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        if (box->least[i] <= INT64_MIN || box->most[i] >= INT64_MAX) {
            return false;
        }
    }
    return true;
}

/* A push on one side of the box. Heights are measured outwards: the number itself, or its negative. */
struct push {
    const struct rules *rules;
    size_t axis;
    int sign;
    struct stretch stretch;
    struct estimate height;
    struct estimate position[RULES_MOST_NUMBERS];
    wide reached; /* by a move outwards from the stretch */
};

static bool note_height(void *context, const struct estimate *to, enum truth exists)
{
    struct push *push = context;
    struct estimate height = push->sign > 0 ? to[push->axis] : estimate_negate(&to[push->axis]);
    struct estimate gain = estimate_subtract(&height, &push->height);
    (void)exists;
    if (estimate_reaches(&gain, 1, &push->stretch) != NO &&
        truth_at(push->rules->end, to, &push->stretch) != YES) {
        wide most = estimate_most(&height, &push->stretch);
        push->reached = most > push->reached ? most : push->reached;
    }
    return true;
}

static void measure(struct push *push, bool is_live)
{
    push->reached = -WIDE_ENDLESS;
    if (is_live) {
        estimate_moves(push->rules, push->position, &push->stretch, note_height, push);
    }
}

/*
 * Looks at the heights from `from` on, as far as they behave alike. Returns whether the game may go on there.
 */
static bool look_outwards(struct push *push, wide from)
{
    push->stretch = (struct stretch){.last = WIDE_ENDLESS};
    push->height = estimate_line(1, from);
    push->position[push->axis] = estimate_line(push->sign, push->sign * from);
    bool is_live = truth_at(push->rules->end, push->position, &push->stretch) != YES;
    /* The first measure may still be shortening the stretch, so only the second counts. */
    measure(push, is_live);
    /*
     * A test of divisibility lets every move through. At a stretch's end that would widen the box, so go
     * singly.
     */
    if (push->stretch.period != 0 && push->stretch.last < WIDE_ENDLESS / 2) {
        push->stretch.last = push->stretch.last > EXACT_MARGIN ? push->stretch.last - EXACT_MARGIN : 0;
    }
    if (push->stretch.last == 0) {
        push->height = estimate_line(0, from);
        push->position[push->axis] = estimate_line(0, push->sign * from);
    }
    measure(push, is_live);
    return is_live;
}

/* Returns whether the side moved. */
static bool push_side(struct box *box, const struct rules *rules, size_t axis, int sign)
{
    struct push push = {.rules = rules, .axis = axis, .sign = sign};
    for (size_t i = 0; i < rules->count; i++) {
        push.position[i] = estimate_between(box->least[i], box->most[i]);
    }
    wide *side = sign > 0 ? &box->most[axis] : &box->least[axis];
    wide from = sign * (sign > 0 ? box->least[axis] : box->most[axis]);
    from = from > INT64_MIN ? from : INT64_MIN;
    wide reach = sign * *side;
    wide last_live = from;
    for (int stretches = 0; from <= reach && last_live != WIDE_ENDLESS; stretches++) {
        bool is_live = look_outwards(&push, from);
        reach = push.reached > reach ? push.reached : reach;
        box->rises[axis] |= sign > 0 && push.reached > -WIDE_ENDLESS;
        bool is_last = push.stretch.last >= WIDE_ENDLESS / 2;
        if (stretches == MOST_STRETCHES) {
            last_live = WIDE_ENDLESS;
        } else if (is_live) {
            last_live = is_last || from + push.stretch.last > reach ? reach : from + push.stretch.last;
        }
        if (is_last) {
            break;
        }
        from += push.stretch.last + 1;
    }
    bool has_moved = *side != sign * last_live;
    *side = sign * last_live;
    return has_moved;
}

void box_close(struct box *box, const struct rules *rules)
{
    bool has_moved = true;
    for (int round = 0; has_moved && round < MOST_ROUNDS; round++) {
        has_moved = false;
        for (size_t axis = 0; axis < rules->count; axis++) {
            has_moved |= push_side(box, rules, axis, 1);
            has_moved |= push_side(box, rules, axis, -1);
        }
    }
    box->most[0] = has_moved ? WIDE_ENDLESS : box->most[0];
}
