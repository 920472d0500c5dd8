#include "exam/audit/key.h"

#include "core/interner.h"
#include "core/number.h"
#include "core/rows.h"
#include "core/text.h"
#include "exam/reader/sentences/layout.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { NAME_MOST = 8, LAST_LABEL = 26 };

const char *key_question(struct job *job, const char *cell)
{
    static const char *const PREFIXES[] = {"",      "key",     "answer", "task", "q", "ключ",
                                           "ответ", "задание", "вопрос", "no",   NULL};
    static const char *const LETTERS[][5] = {
        {"a", "а", NULL}, {"b", "б", NULL}, {"c", "в", NULL}, {"d", "г", NULL}, {"", NULL}};
    char *folded = (char *)utf8proc_NFKC((const utf8proc_uint8_t *)cell);
    const char *name = job_say(job, VERBATIM(folded ? folded : cell));
    free(folded);
    size_t prefix = strcspn(name, "0123456789");
    const char *digits = name + prefix;
    size_t size = strspn(digits, "0123456789");
    while (prefix && strchr(" _-", name[prefix - 1])) {
        prefix--;
    }
    const char *word = job_copy(job, name, prefix);
    if (!word || !size || size > NAME_MOST || !cell_is_named(word, PREFIXES)) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(LETTERS); i++) {
        if (cell_is_named(digits + size, LETTERS[i])) {
            return job_say(job, SAY("{0}{1}", "{0}{1}", SLICE(digits, size), STRING(LETTERS[i][0])));
        }
    }
    return NULL;
}

/* A number and a sign at `at`, as in "19)", "19." or "19 –". */
struct key_label {
    const char *end; /* NULL if there is none */
    int64_t number;
    char sign; /* '-' for any dash */
};

static struct key_label label_at(const char *at)
{
    struct key_label label = {0};
    size_t digits = strspn(at, "0123456789");
    const char *sign = at + digits + strspn(at + digits, " ");
    bool is_dash = strncmp(sign, "–", strlen("–")) == 0 || strncmp(sign, "—", strlen("—")) == 0;
    label.sign = (char)(is_dash ? '-' : *sign);
    if (label.sign && strchr(").:-", label.sign) && sign[1] != '.' &&
        number_read(at, digits, &label.number) == NUMBER_READ && label.number <= LAST_LABEL) {
        label.end = sign + (is_dash ? strlen("–") : 1);
    }
    return label;
}

/*
 * Writes "19. 74 20. 70 73" as "19: 74; 20: 70 73". A full stop or a dash may as well belong to the values,
 * so it marks labels only if they go up, and are one to a question.
 */
static const char *with_plain_labels(struct job *job, const char *cell, size_t questions)
{
    struct key_label last = label_at(cell);
    struct text plain = text_new(job);
    size_t count = 0;
    int depth = 0;
    for (const char *at = cell; last.end && *at;) {
        struct key_label next =
            at == cell || strchr(" \r\n;,", at[-1]) ? label_at(at) : (struct key_label){0};
        if (next.end && depth == 0 && next.sign == last.sign &&
            (at == cell || (next.number > last.number && next.number <= last.number + 2))) {
            text_format(&plain, ";%lld:", (long long)next.number);
            last = next;
            at = next.end;
            count++;
        } else {
            depth += (*at == '(') - (*at == ')');
            text_add_char(&plain, *at++);
        }
    }
    bool is_sure = last.sign == ')' || last.sign == ':' || (count > 1 && last.sign == '.') ||
                   (count == questions && (count > 1 || (is_usual_task(last.number) && last.end[0] == ' ')));
    return count > 0 && is_sure ? text_string(&plain) : cell;
}

key_array key_parts(struct job *job, const char *cell, size_t questions)
{
    static const char GAPS[] = "; \r\n";
    key_array parts = {0};
    const char *at = with_plain_labels(job, cell + strspn(cell, GAPS), questions);
    for (at += strspn(at, GAPS); *at && job_ok(job); at += strspn(at, GAPS)) {
        size_t size = strcspn(at, ";\r\n");
        size_t label = strcspn(at, ":)(;\r\n");
        label = label < size && at[label] != '(' ? label : 0;
        size_t begin = label ? label + 1 + strspn(at + label + 1, " ") : 0;
        size_t end = size;
        while (end > begin && strchr(", ", at[end - 1])) {
            end--;
        }
        const char *words = label ? job_copy(job, at, label) : NULL;
        const char *question = words ? key_question(job, words) : NULL;
        (void)array_push(job, &parts,
                         (struct key){question ? question : words, job_copy(job, at + begin, end - begin)});
        at += size;
    }
    return parts;
}

word_array key_words(struct job *job, const char *answer)
{
    static const char GAPS[] = " \t\r\n,;./()[]|";
    word_array words = {0};
    while (*answer && words.count <= KEY_WORDS_MOST) {
        /* "S = 18". */
        bool is_letter = (*answer | ' ') >= 'a' && (*answer | ' ') <= 'z';
        const char *equals = answer + 1 + strspn(answer + 1, " ");
        if (is_letter && *equals == '=') {
            answer = equals + 1;
            continue;
        }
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

const char *key_otherwise(struct job *job, const char *answer, const word_array *words, const char *question,
                          enum key_reading reading)
{
    struct text other = text_new(job);
    struct key_label label = label_at(answer);
    if (reading == KEY_LABELLED && label.end && words->count > 1 && strcmp(words->items[0], question) == 0) {
        text_add(&other, label.end);
    } else if (reading == KEY_NUMBERED && label.sign == ')') {
        key_array parts = key_parts(job, answer, 1);
        for (size_t i = 0; i < parts.count; i++) {
            text_format(&other, "%s ", parts.items[i].answer);
        }
    } else if (reading == KEY_GROUPED && words->count == 2 && strlen(words->items[1]) == 3) {
        text_format(&other, "%s%s", words->items[0], words->items[1]);
    } else if (reading == KEY_RANGE && words->count > 1 &&
               (*answer == '[' || strstr(answer, " ...") || strstr(answer, " …"))) {
        text_format(&other, "%s..%s", words->items[0], words->items[words->count - 1]);
    }
    return other.size > 0 ? text_string(&other) : NULL;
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
