#include "heaps/heap_twin.h"

struct heap_rules twin_rules(struct job *job, const char *word)
{
    struct heap_rules rules;
    assert_job(job, heap_rules_of(job, word, &rules));
    return rules;
}

struct heap_rules twin_random_code(struct job *job, struct random *random, int digits)
{
    struct text code = text_new(job);
    text_add(&code, random_below(random, 4) == 0 ? "4." : "0.");
    for (int i = 0; i < digits; i++) {
        text_add_number(&code, random_between(random, 0, 7));
    }
    return twin_rules(job, text_string(&code));
}

/* The sanitizers would spend most of the tests' time here, on code that is not under test. */
__attribute__((no_sanitize("address", "undefined"))) static uint16_t mex(const uint16_t *values,
                                                                         heap_rest_array rests)
{
    bool reached[4096] = {0};
    for (size_t i = 0; i < rests.count; i++) {
        struct heap_rest rest = rests.items[i];
        for (int64_t left = heap_rest_least(rest), most = heap_rest_most(rest); left <= most; left++) {
            reached[values[left] ^ values[rest.total - left]] = true;
        }
    }
    uint16_t value = 0;
    while (reached[value]) {
        value++;
    }
    return value;
}

const uint16_t *twin_values(struct job *job, const struct heap_rules *rules, int64_t last)
{
    uint16_t *values = job_alloc(job, (size_t)last + 1, sizeof *values);
    heap_rest_array rests = {0};
    for (int64_t heap = 1; heap <= last; heap++) {
        assert_job(job, values && heap_rests(job, rules, heap, &rests));
        values[heap] = mex(values, rests);
    }
    return values;
}
