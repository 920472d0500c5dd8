/* The moves of one heap, in every family of games. */
#include "heaps/file.h"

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
    if (rules->family == HEAPS_NIM || rules->family == HEAPS_LASKER) {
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
