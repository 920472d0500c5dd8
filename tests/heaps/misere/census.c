/* A position's code is the product of the n-th prime for each heap n, so that a move is a division. */
#include "heaps/misere/census.h"

#include "core/interner.h"
#include "support/testing.h"

struct census {
    struct job *job;
    uint64_t primes[CENSUS_MOST_TOKENS + 1];
    heap_option_array options[CENSUS_MOST_TOKENS + 1];
    struct interner losers;
    struct heap_position position;
    census_visitor visit;
    void *context;
};

static uint64_t prime_after(uint64_t number)
{
    uint64_t divisor = 2;
    for (number++; divisor < number; divisor++) {
        if (number % divisor == 0) {
            number++;
            divisor = 1;
        }
    }
    return number;
}

static uint64_t code_without(const struct census *census, size_t left_out)
{
    uint64_t code = 1;
    for (size_t i = 0; i < census->position.heaps.count; i++) {
        code *= i == left_out ? 1 : census->primes[census->position.heaps.items[i].size];
    }
    return code;
}

static bool loses(const struct census *census)
{
    bool has_move = false;
    const struct heap *heaps = census->position.heaps.items;
    for (size_t i = 0; i < census->position.heaps.count; i++) {
        if (i > 0 && heaps[i].size == heaps[i - 1].size) {
            continue;
        }
        uint64_t rest = code_without(census, i);
        const heap_option_array *options = &census->options[heaps[i].size];
        for (size_t j = 0; j < options->count; j++) {
            uint64_t code =
                rest * census->primes[options->items[j].left] * census->primes[options->items[j].right];
            uint32_t number = 0;
            if (interner_find(&census->losers, &code, sizeof code, &number)) {
                return false;
            }
            has_move = true;
        }
    }
    return has_move;
}

/* A move that only splits keeps the total, so smaller first heaps must come first. */
static void complete(struct census *census, int tokens, int largest)
{
    if (tokens == 0) {
        bool lost = loses(census);
        uint64_t code = code_without(census, SIZE_MAX);
        uint32_t number = 0;
        assert_job(census->job,
                   !lost || interner_add(census->job, &census->losers, &code, sizeof code, &number));
        census->visit(census->context, &census->position, lost);
    }
    for (int size = 1; size <= tokens && size <= largest; size++) {
        census->position.heaps.items[census->position.heaps.count++] = (struct heap){0, size};
        complete(census, tokens - size, size);
        census->position.heaps.count--;
    }
}

void census_take(struct job *job, const struct heap_rules *rules, int most_tokens, census_visitor visit,
                 void *context)
{
    struct census census = {.job = job, .primes = {1}, .visit = visit, .context = context};
    assert_job(job, array_push(job, &census.position.games, *rules) &&
                        array_reserve(job, &census.position.heaps, CENSUS_MOST_TOKENS));
    for (int size = 1; size <= most_tokens; size++) {
        census.primes[size] = prime_after(census.primes[size - 1]);
        assert_job(job, heap_options(job, rules, size, &census.options[size]));
    }
    for (int tokens = 0; tokens <= most_tokens; tokens++) {
        complete(&census, tokens, tokens);
    }
}

struct heap_rules census_rules(struct job *job, const char *word)
{
    struct heap_rules rules = {0};
    assert_job(job, heap_rules_of(job, word, &rules));
    return rules;
}

struct heap_rules census_random_rules(struct job *job, struct random *random)
{
    char code[8] = {random_below(random, 6) == 0 ? '4' : '0', '.'};
    int64_t places = random_between(random, 1, 4);
    for (int64_t place = 1; place <= places; place++) {
        code[1 + place] = (char)random_between(random, place == places ? '1' : '0', '7');
    }
    return census_rules(job, code);
}

bool position_loses(const struct valuation *valuation, const struct heap_position *position)
{
    uint64_t value = 0;
    bool loses = false;
    assert_true(valuation_of(valuation, position, &value) &&
                valuation->loses(valuation->self, value, &loses));
    return loses;
}
