/* Whole numbers as users type them, and arithmetic that cannot wrap. */
#ifndef JOCUS_CORE_NUMBER_H
#define JOCUS_CORE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef __int128 wide;

/* Each returns false on overflow. */

static inline bool checked_add(int64_t a, int64_t b, int64_t *sum)
{
    return !__builtin_add_overflow(a, b, sum);
}

static inline bool checked_subtract(int64_t a, int64_t b, int64_t *difference)
{
    return !__builtin_sub_overflow(a, b, difference);
}

static inline bool checked_multiply(int64_t a, int64_t b, int64_t *product)
{
    return !__builtin_mul_overflow(a, b, product);
}

bool checked_power(int64_t base, int64_t exponent, int64_t *power);

static inline int64_t least_of(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t greatest_of(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Of a byte or a code point, in any locale. */
static inline bool is_digit(int64_t code)
{
    return code >= '0' && code <= '9';
}

enum number_reading { NUMBER_READ, NUMBER_MALFORMED, NUMBER_TOO_LARGE };

/* Reads all of the bytes as `-12`, `1_000_000`, `10^18`, `2**20` or `1e6`. */
enum number_reading number_read(const char *bytes, size_t size, int64_t *number);

enum { NUMBER_ROOM = 21 };

/* Writes the digits and a NUL, and returns their count. Several times faster than snprintf. */
size_t number_spell(char digits[NUMBER_ROOM], int64_t number);

/* For qsort on int64_t. */
int number_compare(const void *left, const void *right);

#endif
