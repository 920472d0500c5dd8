#include "juggle/search/count/tally.h"

#include "core/keep.h"

#include <limits.h>
#include <string.h>

bool big_ok(struct job *job, mp_err verdict)
{
    return verdict == MP_OKAY ||
           job_fail(job, JOCUS_LIMIT,
                    SAY("There is no memory for a large number", "Не хватает памяти для большого числа"));
}

bool tally_grow(struct job *job, struct tally *tally, size_t size)
{
    if (size <= tally->size) {
        return true;
    }
    mp_int *counts = job_resize(job, tally->counts, size, sizeof *counts);
    if (!counts) {
        return false;
    }
    tally->counts = counts;
    while (tally->size < size && big_ok(job, mp_init(&counts[tally->size]))) {
        tally->size++;
    }
    return tally->size == size;
}

void tally_end(struct job *job, struct tally *tally)
{
    for (size_t i = 0; i < tally->size; i++) {
        mp_clear(&tally->counts[i]);
    }
    job_free(job, tally->counts);
    *tally = (struct tally){0};
}

bool tally_merge(struct job *job, struct tally *tally, const struct tally *part, int sign)
{
    bool ok = tally_grow(job, tally, part->size);
    for (size_t i = 0; ok && i < part->size; i++) {
        ok =
            big_ok(job, (sign < 0 ? mp_sub : mp_add)(&tally->counts[i], &part->counts[i], &tally->counts[i]));
    }
    return ok;
}

bool tally_add_big(struct job *job, struct tally *tally, size_t place, const mp_int *number)
{
    return tally_grow(job, tally, place + 1) &&
           big_ok(job, mp_add(&tally->counts[place], number, &tally->counts[place]));
}

/*
 * libtommath shifts the whole number for each byte or word that it packs or unpacks, so these reach into its
 * digits. This one makes a zero with room for so many bits, which must be clamped once they are set.
 */
static bool open_bits(struct job *job, mp_int *number, size_t bits)
{
    int digits = (int)(bits / MP_DIGIT_BIT) + 1;
    if (!big_ok(job, mp_grow(number, digits))) {
        return false;
    }
    mp_zero(number);
    number->used = digits;
    return true;
}

static void set_bits(mp_int *number, size_t at, uint64_t bits)
{
    size_t shift = at % MP_DIGIT_BIT;
    for (mp_digit *digit = number->dp + at / MP_DIGIT_BIT; bits != 0;
         bits >>= MP_DIGIT_BIT - shift, shift = 0) {
        *digit++ |= (mp_digit)(bits << shift) & MP_MASK;
    }
}

static char byte_at(const mp_int *number, size_t at)
{
    size_t digit = at / MP_DIGIT_BIT;
    size_t shift = at % MP_DIGIT_BIT;
    mp_digit next = digit + 1 < (size_t)number->used ? number->dp[digit + 1] : 0;
    return (char)(number->dp[digit] >> shift | next << (MP_DIGIT_BIT - shift));
}

bool tally_add_limbs(struct job *job, struct tally *tally, size_t place, const uint64_t *limbs, size_t count,
                     size_t stride, int bits)
{
    mp_int number = {0};
    bool ok = big_ok(job, mp_init(&number)) && open_bits(job, &number, count * (size_t)bits);
    for (size_t i = 0; ok && i < count; i++) {
        set_bits(&number, i * (size_t)bits, limbs[i * stride]);
    }
    mp_clamp(&number);
    ok = ok && tally_add_big(job, tally, place, &number);
    mp_clear(&number);
    return ok;
}

bool tally_add_number(struct job *job, struct tally *tally, size_t place, uint64_t number)
{
    return tally_add_limbs(job, tally, place, &number, 1, 1, 64);
}

/* mp_to_radix divides the whole number once for each digit; this, once for as many as one of its own holds.
 */
char *big_spell(struct job *job, const mp_int *number)
{
    enum { DIGITS_AT_ONCE = MP_DIGIT_BIT * 3 / 10 };
    mp_digit divisor = 1;
    for (int i = 0; i < DIGITS_AT_ONCE; i++) {
        divisor *= 10;
    }
    size_t end = (size_t)mp_count_bits(number) / 3 + DIGITS_AT_ONCE + 1;
    char *digits = job_alloc(job, end + 1, 1);
    mp_int rest;
    if (!digits || !big_ok(job, mp_init_copy(&rest, number))) {
        return NULL;
    }
    size_t first = end;
    for (mp_digit group = 0;
         (first == end || !mp_iszero(&rest)) && big_ok(job, mp_div_d(&rest, divisor, &rest, &group));) {
        for (int i = 0; i < DIGITS_AT_ONCE; i++, group /= 10) {
            digits[--first] = (char)('0' + group % 10);
        }
    }
    mp_clear(&rest);
    while (first + 1 < end && digits[first] == '0') {
        first++;
    }
    if (mp_isneg(number)) {
        digits[--first] = '-';
    }
    return job_ok(job) ? memmove(digits, digits + first, end + 1 - first) : NULL;
}

size_t tally_room(const struct tally *tally)
{
    size_t room = KEEP_NUMBER_ROOM;
    for (size_t i = 0; i < tally->size; i++) {
        room += KEEP_NUMBER_ROOM + mp_sbin_size(&tally->counts[i]);
    }
    return room;
}

/* A number is as mp_to_sbin has it: a byte for its sign, and then its bytes from the greatest. */
void tally_put(struct text *value, const struct tally *tally)
{
    keep_put(value, tally->size);
    for (size_t i = 0; i < tally->size; i++) {
        const mp_int *number = &tally->counts[i];
        size_t size = mp_ubin_size(number);
        keep_put(value, size + 1);
        char *out = text_extend(value, size + 1);
        if (!out) {
            return;
        }
        for (*out++ = (char)mp_isneg(number); size-- > 0;) {
            *out++ = byte_at(number, size * CHAR_BIT);
        }
    }
}

bool tally_take(struct job *job, jocus_bytes *value, struct tally *tally, size_t most_size)
{
    uint64_t count = 0;
    if (!keep_take(value, &count) || count > most_size || !tally_grow(job, tally, (size_t)count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        mp_int *number = &tally->counts[i];
        jocus_bytes bytes;
        if (!keep_take_bytes(value, &bytes) || bytes.size == 0 || bytes.size > INT_MAX / CHAR_BIT ||
            !open_bits(job, number, bytes.size * CHAR_BIT)) {
            return false;
        }
        for (size_t at = 1; at < bytes.size; at++) {
            set_bits(number, (bytes.size - 1 - at) * CHAR_BIT, (unsigned char)bytes.data[at]);
        }
        number->sign = bytes.data[0] ? MP_NEG : MP_ZPOS;
        mp_clamp(number);
    }
    return true;
}
