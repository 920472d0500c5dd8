#include "core/number.h"

#include <string.h>

bool checked_power(int64_t base, int64_t exponent, int64_t *power)
{
    *power = 1;
    while (exponent > 0) {
        if (exponent % 2 == 1 && !checked_multiply(*power, base, power)) {
            return false;
        }
        exponent /= 2;
        if (exponent > 0 && !checked_multiply(base, base, &base)) {
            return false;
        }
    }
    return true;
}

static bool digit_at(const char *at, const char *end)
{
    return at < end && is_digit(*at);
}

/* Moves `at` past the digits. False if there are none. */
static bool read_digits(const char **at, const char *end, int64_t *number, bool *fits)
{
    if (!digit_at(*at, end)) {
        return false;
    }
    for (*number = 0; digit_at(*at, end); (*at)++) {
        *fits = *fits && checked_multiply(*number, 10, number) && checked_add(*number, **at - '0', number);
        if (*at + 1 < end && (*at)[1] == '_' && digit_at(*at + 2, end)) {
            (*at)++;
        }
    }
    return true;
}

static bool skip(const char **at, const char *end, const char *sign)
{
    size_t size = strlen(sign);
    bool found = (size_t)(end - *at) >= size && memcmp(*at, sign, size) == 0;
    *at += found ? size : 0;
    return found;
}

enum number_reading number_read(const char *bytes, size_t size, int64_t *number)
{
    const char *end = bytes + size;
    bool negative = skip(&bytes, end, "-");
    bool fits = true;
    int64_t value = 0;
    if (!read_digits(&bytes, end, &value, &fits)) {
        return NUMBER_MALFORMED;
    }
    bool is_power = skip(&bytes, end, "^") || skip(&bytes, end, "**");
    if (is_power || skip(&bytes, end, "e") || skip(&bytes, end, "E")) {
        int64_t exponent = 0;
        int64_t power = 0;
        if (!read_digits(&bytes, end, &exponent, &fits)) {
            return NUMBER_MALFORMED;
        }
        fits = fits && checked_power(is_power ? value : 10, exponent, &power) &&
               checked_multiply(is_power ? 1 : value, power, &value);
    }
    if (bytes != end) {
        return NUMBER_MALFORMED;
    }
    if (!fits) {
        return NUMBER_TOO_LARGE;
    }
    *number = negative ? -value : value;
    return NUMBER_READ;
}

size_t number_spell(char digits[NUMBER_ROOM], int64_t number)
{
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    size_t size = number < 0 ? 2 : 1;
    for (uint64_t power = 10; magnitude >= power; power *= 10) {
        size++;
    }
    digits[0] = '-';
    digits[size] = '\0';
    char *next = digits + size;
    do {
        *--next = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
    return size;
}

int number_compare(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}
