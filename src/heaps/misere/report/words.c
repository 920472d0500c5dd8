#include "heaps/misere/report/words.h"

#include "core/number.h"

enum { LETTERS = 26 };

bool speller_begin(struct job *job, const struct monoid *monoid, enum script script, struct speller *speller)
{
    size_t *exponents = job_alloc(job, monoid->generators.count + 1, sizeof *exponents);
    *speller = (struct speller){monoid, script, text_new(job), exponents};
    return exponents != NULL;
}

static void add_power(struct speller *speller, size_t generator, size_t exponent)
{
    static const char *const RAISED[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    struct text *text = &speller->text;
    text_add_char(text, (char)('a' + generator % LETTERS));
    if (generator >= LETTERS) {
        text_add_number(text, (int64_t)(generator / LETTERS));
    }
    if (exponent > 1 && speller->script == SCRIPT_PLAIN) {
        text_add_char(text, '^');
        text_add_number(text, (int64_t)exponent);
    } else if (exponent > 1) {
        char digits[NUMBER_ROOM];
        size_t count = number_spell(digits, (int64_t)exponent);
        for (size_t i = 0; i < count; i++) {
            text_add(text, RAISED[digits[i] - '0']);
        }
    }
}

/* Appends the element's word times the letters that are in `exponents`, and leaves those all 0. */
static void add_word(struct speller *speller, uint16_t element)
{
    const struct monoid *monoid = speller->monoid;
    for (; element != MONOID_ONE; element = monoid->elements.items[element].prefix) {
        speller->exponents[monoid->elements.items[element].last]++;
    }
    size_t before = speller->text.size;
    for (size_t generator = 0; generator < monoid->generators.count; generator++) {
        if (speller->exponents[generator] > 0) {
            add_power(speller, generator, speller->exponents[generator]);
            speller->exponents[generator] = 0;
        }
    }
    if (speller->text.size == before) {
        text_add_char(&speller->text, '1');
    }
}

const char *spell_element(struct speller *speller, uint16_t element)
{
    text_cut(&speller->text, 0);
    add_word(speller, element);
    return text_string(&speller->text);
}

const char *spell_relation(struct speller *speller, struct word word)
{
    speller->exponents[word.last]++;
    spell_element(speller, word.prefix);
    text_add(&speller->text, " = ");
    add_word(speller, monoid_times_generator(speller->monoid, word.prefix, word.last));
    return text_string(&speller->text);
}
