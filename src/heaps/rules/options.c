/* The moves of one heap, in every family of games. */
#include "heaps/rules/file.h"

static bool add_rests(struct job *job, int64_t total, unsigned leaves, heap_rest_array *rests)
{
    unsigned possible = total == 0 ? LEAVES_NOTHING : LEAVES_ONE;
    possible |= (total >= 2 ? LEAVES_TWO : 0) | (total >= 3 ? LEAVES_UNEQUAL : 0);
    for (unsigned bit = LEAVES_NOTHING; bit <= LEAVES_UNEQUAL; bit *= 2) {
        if ((leaves & possible & bit) && !array_push(job, rests, (struct heap_rest){total, bit})) {
            return false;
        }
    }
    return true;
}

static bool nim_rests(struct job *job, const struct heap_rules *rules, int64_t size, heap_rest_array *rests)
{
    if (rules->splits && !add_rests(job, size, LEAVES_TWO, rests)) {
        return false;
    }
    for (int64_t total = size - 1; total >= 0; total--) {
        if (!add_rests(job, total, LEAVES_NOTHING | LEAVES_ONE, rests)) {
            return false;
        }
    }
    return true;
}

bool heap_rests(struct job *job, const struct heap_rules *rules, int64_t size, heap_rest_array *rests)
{
    rests->count = 0;
    if (rules->family == HEAPS_FILE) {
        return size == 0 || heap_file_rests(job, rules->file, size, rests);
    }
    if (heap_takes_any(rules)) {
        return nim_rests(job, rules, size, rests);
    }
    for (size_t i = 0; i < rules->take_count && rules->takes[i].count <= size; i++) {
        if (!add_rests(job, size - rules->takes[i].count, rules->takes[i].leaves, rests)) {
            return false;
        }
    }
    return true;
}

bool heap_options(struct job *job, const struct heap_rules *rules, int64_t size, heap_option_array *options)
{
    heap_rest_array rests = {0};
    options->count = 0;
    bool listed = heap_rests(job, rules, size, &rests);
    for (size_t i = 0; listed && i < rests.count; i++) {
        struct heap_rest rest = rests.items[i];
        for (int64_t left = heap_rest_least(rest); listed && left <= heap_rest_most(rest); left++) {
            listed = array_push(job, options, (struct heap_option){left, rest.total - left});
        }
    }
    job_free(job, rests.items);
    return listed;
}

bool heap_allows(struct job *job, const struct heap_rules *rules, int64_t size, struct heap_option option,
                 bool *allowed)
{
    int64_t total = option.left + option.right;
    int64_t left = option.left < option.right ? option.left : option.right;
    if (heap_takes_any(rules)) {
        *allowed = left == 0 ? total < size : rules->splits && total == size;
        return true;
    }
    heap_rest_array rests = {0};
    bool listed = heap_rests(job, rules, size, &rests);
    *allowed = false;
    for (size_t i = 0; i < rests.count; i++) {
        struct heap_rest rest = rests.items[i];
        *allowed |= rest.total == total && heap_rest_least(rest) <= left && left <= heap_rest_most(rest);
    }
    job_free(job, rests.items);
    return listed;
}

bool heap_gentlest(struct job *job, const struct heap_rules *rules, int64_t size, struct heap_option *option,
                   bool *found)
{
    *found = size > 0;
    *option = (struct heap_option){0, size - 1};
    if (heap_takes_any(rules)) {
        return true;
    }
    heap_rest_array rests = {0};
    bool listed = heap_rests(job, rules, size, &rests);
    *found = rests.count > 0;
    if (*found) {
        int64_t left = heap_rest_least(rests.items[0]);
        *option = (struct heap_option){left, rests.items[0].total - left};
    }
    job_free(job, rests.items);
    return listed;
}
