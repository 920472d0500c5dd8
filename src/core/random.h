/* Seeded random numbers (SplitMix64), the same on every platform. The state is the seed to begin with. */
#ifndef JOCUS_CORE_RANDOM_H
#define JOCUS_CORE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Uniform below `bound`, which is positive. */
static inline uint64_t random_below(struct random *random, uint64_t bound)
{
    uint64_t surplus = (0 - bound) % bound;
    uint64_t bits = random_next(random);
    while (bits < surplus) {
        bits = random_next(random);
    }
    return bits % bound;
}

/* Uniform from `least` to `most`, ends included. */
static inline int64_t random_between(struct random *random, int64_t least, int64_t most)
{
    return least + (int64_t)random_below(random, (uint64_t)(most - least) + 1);
}

#endif
