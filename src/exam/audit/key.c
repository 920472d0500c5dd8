#include "exam/audit/key.h"

#include "core/interner.h"
#include "core/number.h"
#include "core/rows.h"

#include <string.h>

word_array key_words(struct job *job, const char *answer)
{
    static const char GAPS[] = " \t\r\n,;./()[]|";
    word_array words = {0};
    while (*answer && words.count <= KEY_WORDS_MOST) {
        bool is_wide_space = strncmp(answer, "\u00A0", strlen("\u00A0")) == 0;
        const char *wide_space = strstr(answer, "\u00A0");
        size_t size = strcspn(answer, GAPS);
        while (size > 0 && strncmp(answer + size, "..", 2) == 0) {
            size += strspn(answer + size, ".");
            size += strcspn(answer + size, GAPS);
        }
        size = wide_space && wide_space < answer + size ? (size_t)(wide_space - answer) : size;
        const char *word = size ? job_copy(job, answer, size) : NULL;
        if (word && !cell_is_named(word, (const char *const[]){"и", "and", NULL})) {
            (void)array_push(job, &words, word);
        }
        answer += size ? size : is_wide_space ? strlen("\u00A0") : 1;
    }
    return words;
}

/* "70", or a range such as "75..222" or "75–222". It stops one value past the limit. */
static bool read_run(struct job *job, const char *word, number_array *numbers)
{
    static const char *const LINKS[] = {"...", "..", "…", "–", "—", "-"};
    const char *link = NULL;
    size_t kind = 0;
    while (kind < COUNT_OF(LINKS) && !(link = strstr(word + 1, LINKS[kind]))) {
        kind++;
    }
    const char *second = link ? link + strlen(LINKS[kind]) : word;
    int64_t first = 0;
    int64_t last = 0;
    bool is_read = number_read(word, link ? (size_t)(link - word) : strlen(word), &first) == NUMBER_READ &&
                   number_read(second, strlen(second), &last) == NUMBER_READ && first <= last &&
                   array_push(job, numbers, first);
    while (is_read && first < last && numbers->count <= KEY_WORDS_MOST) {
        is_read = array_push(job, numbers, ++first);
    }
    return is_read;
}

bool key_numbers(struct job *job, const word_array *words, number_array *numbers)
{
    bool says_none = words->count == 1 &&
                     cell_is_named(words->items[0], (const char *const[]){"нет", "none", "-", "—", NULL});
    for (size_t i = 0; i < words->count && !says_none; i++) {
        if (!read_run(job, words->items[i], numbers)) {
            return false;
        }
    }
    return true;
}

/* The exam's own form has no room for a space, so "7073" is 70 and 73. */
static bool is_run_together(struct job *job, const number_array *values, int64_t key)
{
    struct text joined = text_new(job);
    int64_t glued = 0;
    for (size_t i = 0; i < values->count; i++) {
        text_add_number(&joined, values->items[i]);
    }
    return number_read(text_string(&joined), joined.size, &glued) == NUMBER_READ && glued == key;
}

static bool is_same_list(const number_array *values, const number_array *key)
{
    return position_equal((struct position){values->items, values->count},
                          (struct position){key->items, key->count});
}

static bool answer_has(const struct answer *answer, int64_t value)
{
    for (size_t i = 0; i < answer->values.count; i++) {
        struct value_run run = answer->values.items[i];
        if (least_of(run.first, run.last) <= value && value <= greatest_of(run.first, run.last)) {
            return true;
        }
    }
    return false;
}

/* For an answer too long to list, which is longer than any key. */
static bool is_part_of(struct job *job, const struct answer *answer, const number_array *key)
{
    struct interner seen = {0};
    bool is_part = key->count > 0;
    for (uint32_t i = 0, number = 0; is_part && i < key->count; i++) {
        is_part = answer_has(answer, key->items[i]) && job_poll(job) &&
                  interner_add(job, &seen, &key->items[i], sizeof *key->items, &number) && number == i;
    }
    return is_part;
}

static size_t count_in_key(const number_array *values, const number_array *key)
{
    size_t found = 0;
    for (size_t i = 0; i < values->count; i++) {
        bool is_in_key = false;
        for (size_t j = 0; j < key->count; j++) {
            is_in_key |= key->items[j] == values->items[i];
        }
        found += is_in_key;
    }
    return found;
}

enum fit key_fit(struct job *job, const struct answer *answer, const number_array *key, bool ordered)
{
    number_array values = {0};
    if (answer_count(answer) > KEY_WORDS_MOST) {
        return is_part_of(job, answer, key) ? FITS_IN_PART : FITS_NOT;
    }
    if (!answer_list(job, answer, &values)) {
        return FITS_NOT;
    }
    if (is_same_list(&values, key) || (key->count == 1 && is_run_together(job, &values, key->items[0]))) {
        return FITS;
    }
    size_t found = count_in_key(&values, key);
    if (!found || found < key->count) {
        return FITS_NOT;
    }
    return found < values.count ? FITS_IN_PART : ordered ? FITS_NOT : FITS;
}
