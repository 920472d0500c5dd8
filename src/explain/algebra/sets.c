/* The algebra of sets of runs, and their spelling as inequalities, lists and progressions. */
#include "explain/algebra/sets.h"

#include "core/number.h"
#include "explain/algebra/formula.h"

enum {
    LONGEST_LISTED_RUN = 3,
    SHORTEST_PROGRESSION = 6,
    MOST_PIECES = 14,
    MOST_CONDITION_RUNS = EXPRESSION_MOST_HEIGHT / 2,
};

bool set_append(struct job *job, run_array *set, struct value_run run)
{
    struct value_run *last = set->count > 0 ? &set->items[set->count - 1] : NULL;
    if (last != NULL && (run.first <= last->last || run.first - 1 == last->last)) {
        last->last = greatest_of(last->last, run.last);
        return true;
    }
    return array_push(job, set, run);
}

run_array set_between(struct job *job, int64_t first, int64_t last)
{
    run_array set = {0};
    if (first <= last) {
        set_append(job, &set, (struct value_run){first, last});
    }
    return set;
}

run_array set_union(struct job *job, run_array left, run_array right)
{
    run_array set = {0};
    for (size_t l = 0, r = 0; l < left.count || r < right.count;) {
        bool from_left = r == right.count || (l < left.count && left.items[l].first < right.items[r].first);
        set_append(job, &set, from_left ? left.items[l++] : right.items[r++]);
    }
    return set;
}

run_array set_intersection(struct job *job, run_array left, run_array right)
{
    run_array set = {0};
    for (size_t l = 0, r = 0; l < left.count && r < right.count;) {
        struct value_run common = {greatest_of(left.items[l].first, right.items[r].first),
                                   least_of(left.items[l].last, right.items[r].last)};
        if (common.first <= common.last) {
            set_append(job, &set, common);
        }
        if (left.items[l].last == common.last) {
            l++;
        } else {
            r++;
        }
    }
    return set;
}

run_array set_difference(struct job *job, run_array left, run_array right)
{
    run_array gaps = {0};
    for (size_t i = 0; i <= right.count; i++) {
        bool touches_limit = (i > 0 && right.items[i - 1].last == INT64_MAX) ||
                             (i < right.count && right.items[i].first == INT64_MIN);
        if (!touches_limit) {
            set_append(job, &gaps,
                       (struct value_run){i > 0 ? right.items[i - 1].last + 1 : INT64_MIN,
                                          i < right.count ? right.items[i].first - 1 : INT64_MAX});
        }
    }
    run_array set = set_intersection(job, left, gaps);
    job_free(job, gaps.items);
    return set;
}

bool set_equal(run_array left, run_array right)
{
    for (size_t i = 0; i < left.count && left.count == right.count; i++) {
        if (left.items[i].first != right.items[i].first || left.items[i].last != right.items[i].last) {
            return false;
        }
    }
    return left.count == right.count;
}

bool set_contains(run_array set, int64_t number)
{
    for (size_t i = 0; i < set.count && set.items[i].first <= number; i++) {
        if (number <= set.items[i].last) {
            return true;
        }
    }
    return false;
}

static int64_t run_size(struct value_run run)
{
    int64_t size = 0;
    bool fits = run.last != RUN_ENDLESS && checked_subtract(run.last + 1, run.first, &size);
    return fits ? size : INT64_MAX;
}

int64_t set_size(run_array set)
{
    int64_t size = 0;
    for (size_t i = 0; i < set.count; i++) {
        if (!checked_add(size, run_size(set.items[i]), &size)) {
            return INT64_MAX;
        }
    }
    return size;
}

/* Differences wrap harmlessly here: they are only compared. */
static uint64_t step_after(run_array set, size_t index)
{
    return (uint64_t)set.items[index + 1].first - (uint64_t)set.items[index].first;
}

/* How many runs, from this one on, are said as one piece: one, or a progression of single numbers. */
static size_t piece_length(run_array set, size_t begin)
{
    size_t end = begin;
    while (end < set.count && run_size(set.items[end]) == 1 &&
           (end < begin + 2 || step_after(set, end - 1) == step_after(set, begin))) {
        end++;
    }
    return end - begin >= SHORTEST_PROGRESSION ? end - begin : 1;
}

bool set_is_neat(run_array set)
{
    size_t index = 0;
    for (int pieces = 0; pieces < MOST_PIECES && index < set.count; pieces++) {
        index += piece_length(set, index);
    }
    return index == set.count;
}

static bool is_listed(struct value_run run)
{
    return run_size(run) <= LONGEST_LISTED_RUN;
}

/* Which bounds of a run are said. One always is. */
static bool says_last(struct value_run run, struct value_run known)
{
    return is_listed(run) || (run.last != RUN_ENDLESS && (run.last < known.last || run.first <= known.first));
}

static bool says_first(struct value_run run, struct value_run known)
{
    return is_listed(run) || run.first > known.first || run.last >= known.last;
}

static void say_inequality(struct text *text, const char *subject, struct value_run run,
                           struct value_run known)
{
    if (!says_last(run, known)) {
        text_format(text, "%s ≥ ", subject);
        text_add_number(text, run.first);
        return;
    }
    if (says_first(run, known)) {
        text_add_number(text, run.first);
        text_add(text, " ≤ ");
    }
    text_format(text, "%s ≤ ", subject);
    text_add_number(text, run.last);
}

static void say_numbers(struct text *text, const struct value_run *runs, size_t count)
{
    text_add_number(text, runs[0].first);
    for (int64_t number = runs[0].first; number < runs[0].last; number++) {
        text_add(text, ", ");
        text_add_number(text, number + 1);
    }
    if (count > 1) {
        text_say(text,
                 SAY(", {0}, …, {1}", ", {0}, …, {1}", NUMBER(runs[1].first), NUMBER(runs[count - 1].first)));
    }
}

void set_say(struct text *text, const char *subject, run_array set, struct value_run known)
{
    size_t index = 0;
    bool in_list = false;
    for (int pieces = 0; pieces < MOST_PIECES && index < set.count; pieces++) {
        size_t length = piece_length(set, index);
        bool listed = is_listed(set.items[index]);
        if (in_list && listed && length == 1) {
            text_add(text, ", ");
        } else {
            text_say(text, index > 0 ? SAY(" or ", " или ") : VERBATIM(""));
            text_format(text, "%s%s", listed ? subject : "", listed ? " = " : "");
        }
        if (listed) {
            say_numbers(text, &set.items[index], length);
        } else {
            say_inequality(text, subject, set.items[index], known);
        }
        in_list = listed && length == 1;
        index += length;
    }
    if (index < set.count) {
        int64_t size = set_size(set);
        text_say(text, size == INT64_MAX
                           ? SAY(" and so on", " и так далее")
                           : SAY(" and so on ({0} values in all, up to {1})",
                                 " и так далее (всего {0} {0|значение|значения|значений}, до {1})",
                                 NUMBER(size), NUMBER(set_hull(set).last)));
    }
}

const char *set_words(struct job *job, const char *subject, run_array set, struct value_run known)
{
    struct text text = text_new(job);
    set_say(&text, subject, set, known);
    return text_string(&text);
}

const struct expression *set_condition(struct job *job, const struct expression *subject, run_array set,
                                       struct value_run known)
{
    if (set.count > MOST_CONDITION_RUNS) {
        return NULL;
    }
    const struct expression *any = formula_truth(job, false);
    for (size_t i = 0; i < set.count; i++) {
        struct value_run run = set.items[i];
        const struct expression *above =
            says_first(run, known) ? formula_join(job, OP_AT_LEAST, subject, formula_number(job, run.first))
                                   : formula_truth(job, true);
        const struct expression *below =
            says_last(run, known) ? formula_join(job, OP_AT_MOST, subject, formula_number(job, run.last))
                                  : formula_truth(job, true);
        any = formula_join(job, OP_OR, any, formula_join(job, OP_AND, above, below));
    }
    return any;
}
