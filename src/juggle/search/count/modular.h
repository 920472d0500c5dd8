/* Arithmetic modulo primes below 2^31, and the way back to whole numbers. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_MODULAR_H
#define JOCUS_JUGGLE_SEARCH_COUNT_MODULAR_H

#include "juggle/search/count/tally.h"

enum { MOST_MODULI = 16 };

struct modulus {
    uint32_t prime;
    uint32_t root; /* of unity, of the order that was asked for */
};

/* A number in the mixed base of some primes, least digit first. The last digit is taken as signed. */
struct mixed_number {
    size_t count;
    uint32_t primes[MOST_MODULI], digits[MOST_MODULI];
};

uint32_t modular_power(uint64_t base, uint64_t exponent, uint32_t prime);
uint32_t modular_inverse(uint64_t number, uint32_t prime);
bool is_prime_word(uint32_t number);

/* The greatest primes that have a root of unity of this order, which is 1 or a small prime. */
void find_moduli(struct modulus moduli[MOST_MODULI], uint32_t order);

/* Adds the digit that gives the number this residue modulo one more prime. */
void mixed_number_extend(struct mixed_number *number, uint32_t residue, uint32_t prime);
bool tally_add_mixed(struct job *job, struct tally *tally, size_t place, const struct mixed_number *number);

#endif
