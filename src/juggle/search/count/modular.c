#include "juggle/search/count/modular.h"

#include "core/array.h"

uint32_t modular_power(uint64_t base, uint64_t exponent, uint32_t prime)
{
    uint64_t power = 1;
    for (base %= prime; exponent > 0; exponent /= 2, base = base * base % prime) {
        power = exponent % 2 ? power * base % prime : power;
    }
    return (uint32_t)power;
}

uint32_t modular_inverse(uint64_t number, uint32_t prime)
{
    return modular_power(number, prime - 2, prime);
}

/* Miller and Rabin's test, whose first four witnesses suffice below 3.2 billion. */
bool is_prime_word(uint32_t number)
{
    static const uint32_t WITNESSES[] = {2, 3, 5, 7};
    for (size_t i = 0; i < COUNT_OF(WITNESSES); i++) {
        if (number < 2 || number % WITNESSES[i] == 0) {
            return number == WITNESSES[i];
        }
    }
    int twos = __builtin_ctz(number - 1);
    for (size_t i = 0; i < COUNT_OF(WITNESSES); i++) {
        uint64_t power = modular_power(WITNESSES[i], (number - 1) >> twos, number);
        bool passes = power == 1;
        for (int squarings = 0; squarings < twos; squarings++, power = power * power % number) {
            passes = passes || power == number - 1;
        }
        if (!passes) {
            return false;
        }
    }
    return true;
}

void find_moduli(struct modulus moduli[MOST_MODULI], uint32_t order)
{
    uint32_t prime = (INT32_MAX - 1) / order * order + 1;
    for (size_t i = 0; i < MOST_MODULI; i++, prime -= order) {
        while (!is_prime_word(prime)) {
            prime -= order;
        }
        moduli[i] = (struct modulus){prime, 1};
        for (uint32_t base = 2; order > 1 && moduli[i].root == 1; base++) {
            moduli[i].root = modular_power(base, (prime - 1) / order, prime);
        }
    }
}

/* Garner's method. */
void mixed_number_extend(struct mixed_number *number, uint32_t residue, uint32_t prime)
{
    uint64_t known = 0;
    uint64_t weight = 1;
    for (size_t i = 0; i < number->count; i++) {
        known = (known + number->digits[i] * weight) % prime;
        weight = weight * number->primes[i] % prime;
    }
    number->digits[number->count] =
        (uint32_t)((prime - known + residue) * modular_inverse(weight, prime) % prime);
    number->primes[number->count++] = prime;
}

bool tally_add_mixed(struct job *job, struct tally *tally, size_t place, const struct mixed_number *number)
{
    mp_int value;
    mp_int word;
    if (!tally_grow(job, tally, place + 1) || !big_ok(job, mp_init_multi(&value, &word, NULL))) {
        return false;
    }
    bool ok = true;
    for (size_t i = number->count; ok && i-- > 0;) {
        int64_t digit = number->digits[i];
        mp_set_u32(&word, number->primes[i]);
        ok = big_ok(job, mp_mul(&value, &word, &value));
        mp_set_i64(&word, i + 1 == number->count && digit > number->primes[i] / 2 ? digit - number->primes[i]
                                                                                  : digit);
        ok = ok && big_ok(job, mp_add(&value, &word, &value));
    }
    ok = ok && big_ok(job, mp_add(&tally->counts[place], &value, &tally->counts[place]));
    mp_clear_multi(&value, &word, NULL);
    return ok;
}
