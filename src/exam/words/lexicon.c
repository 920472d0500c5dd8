/*
 * A word is a stem and an ending, so one hash table holds stems, whole forms and endings, and a look-up
 * tries each place to cut. Every Russian letter takes two bytes.
 */
#include "exam/words/lexicon.h"

#include "exam/words/vocabulary.h"

#include <string.h>

enum {
    WORD_COST = 6,
    LETTER = 2,
    LONGEST_ENDING = 10 * LETTER,
    LONGEST_FORM = 24 * LETTER,
    SHORTEST_BARE_STEM = 4 * LETTER,
    SHORTEST_REPAIRED = 5 * LETTER,
    SURE_PIECE = 6 * LETTER
};

enum ending { NOUN_ENDING = 1, VERB_ENDING = 2, PARTICIPLE_SUFFIX = 4 };

/* What a string of letters can be. Senses are counted from 1. */
struct form {
    uint16_t whole, noun_stem, verb_stem;
    uint8_t endings;
};

const struct meaning *lexicon_meaning(struct job *job, struct lexicon *lexicon, const char *name, size_t size)
{
    uint32_t number = 0;
    if (!interner_add(job, &lexicon->meaning_names, name, size, &number)) {
        return NULL;
    }
    if (number >= MEANINGS_MOST || size >= sizeof lexicon->meanings->name) {
        job_fail(job, JOCUS_LIMIT,
                 SAY("The grammar has no room for the meaning “{0}”.",
                     "В грамматике нет места для значения «{0}».", SLICE(name, size)));
        return NULL;
    }
    memcpy(lexicon->meanings[number].name, name, size);
    return &lexicon->meanings[number];
}

static struct form *add_form(struct job *job, struct lexicon *lexicon, const char *letters, size_t size)
{
    uint32_t number = 0;
    if (!interner_add(job, &lexicon->forms, letters, size, &number) ||
        (number == lexicon->kinds.count && !array_push(job, &lexicon->kinds, (struct form){0}))) {
        return NULL;
    }
    return &lexicon->kinds.items[number];
}

static bool add_words(struct job *job, struct lexicon *lexicon, const struct words *words, bool weak)
{
    const struct meaning *meaning = lexicon_meaning(job, lexicon, words->meaning, strlen(words->meaning));
    if (!meaning || !array_push(job, &lexicon->senses, (struct sense){meaning, words->value})) {
        return false;
    }
    lexicon->meanings[meaning - lexicon->meanings].weak = weak;
    for (const char *next = words->forms; *next; next += strspn(next, " ")) {
        size_t size = strcspn(next, " ");
        bool is_noun = size > 1 && next[size - 1] == '-';
        bool is_verb = size > 1 && next[size - 1] == '+';
        struct form *form = add_form(job, lexicon, next, size - (is_noun || is_verb));
        if (!form) {
            return false;
        }
        *(is_noun   ? &form->noun_stem
          : is_verb ? &form->verb_stem
                    : &form->whole) = (uint16_t)lexicon->senses.count;
        next += size;
    }
    return true;
}

static bool add_endings(struct job *job, struct lexicon *lexicon, const char *endings, enum ending kind)
{
    for (const char *next = endings; *next; next += strspn(next, " ")) {
        size_t size = strcspn(next, " ");
        struct form *form = add_form(job, lexicon, next, size);
        if (!form) {
            return false;
        }
        form->endings |= (uint8_t)kind;
        next += size;
    }
    return true;
}

struct lexicon *lexicon_new(struct job *job)
{
    struct lexicon *lexicon = job_alloc(job, 1, sizeof *lexicon);
    bool done = lexicon && add_endings(job, lexicon, NOUN_ENDINGS, NOUN_ENDING) &&
                add_endings(job, lexicon, VERB_ENDINGS, VERB_ENDING) &&
                add_endings(job, lexicon, PARTICIPLE_SUFFIXES, PARTICIPLE_SUFFIX);
    for (const struct words *words = WEAK_WORDS; done && words->meaning; words++) {
        done = add_words(job, lexicon, words, true);
    }
    for (const struct words *words = STRONG_WORDS; done && words->meaning; words++) {
        done = add_words(job, lexicon, words, false);
    }
    return done ? lexicon : NULL;
}

static struct form find_form(const struct lexicon *lexicon, const char *letters, size_t size)
{
    uint32_t number = 0;
    return interner_find(&lexicon->forms, letters, size, &number) ? lexicon->kinds.items[number]
                                                                  : (struct form){0};
}

static bool ends_with(const char *word, size_t size, const char *tail)
{
    return size > strlen(tail) && memcmp(word + size - strlen(tail), tail, strlen(tail)) == 0;
}

static bool is_verb_ending(const struct lexicon *lexicon, const char *ending, size_t size)
{
    if (ends_with(ending, size, "ся") || ends_with(ending, size, "сь")) {
        size -= strlen("ся");
    }
    if (find_form(lexicon, ending, size).endings & VERB_ENDING) {
        return true;
    }
    /* A participle's own ending has two letters at least, which also keeps "…ене" from hiding a "не". */
    for (size_t cut = LETTER; cut + LETTER < size; cut += LETTER) {
        if ((find_form(lexicon, ending, cut).endings & PARTICIPLE_SUFFIX) &&
            (find_form(lexicon, ending + cut, size - cut).endings & NOUN_ENDING)) {
            return true;
        }
    }
    return false;
}

struct sense lexicon_find(const struct lexicon *lexicon, const char *word, size_t size)
{
    uint16_t sense = find_form(lexicon, word, size).whole;
    for (size_t ending = LETTER; !sense && ending + LETTER < size && ending <= LONGEST_ENDING;
         ending += LETTER) {
        struct form stem = find_form(lexicon, word, size - ending);
        const char *tail = word + size - ending;
        if (stem.noun_stem && (find_form(lexicon, tail, ending).endings & NOUN_ENDING)) {
            sense = stem.noun_stem;
        } else if (stem.verb_stem && is_verb_ending(lexicon, tail, ending)) {
            sense = stem.verb_stem;
        }
    }
    if (!sense && size >= SHORTEST_BARE_STEM) {
        sense = find_form(lexicon, word, size).noun_stem;
    }
    /* "Данне" is "дан не", not a form of "данный". */
    if (sense && ends_with(word, size, "не") && find_form(lexicon, word, size - strlen("не")).whole) {
        sense = find_form(lexicon, word, size).whole;
    }
    return sense ? lexicon->senses.items[sense - 1] : (struct sense){0};
}

static bool learn_stem(struct job *job, struct lexicon *lexicon, const char *stem, size_t size)
{
    struct form *form = add_form(job, lexicon, stem, size);
    if (form) {
        form->noun_stem = (uint16_t)lexicon->senses.count;
    }
    return form != NULL;
}

bool lexicon_learn(struct job *job, struct lexicon *lexicon, const char *word, size_t size,
                   const struct sense senses[2])
{
    struct form *whole = add_form(job, lexicon, word, size);
    if (!whole || !array_push(job, &lexicon->senses, senses[0]) ||
        !array_push(job, &lexicon->senses, senses[1])) {
        return false;
    }
    whole->whole = (uint16_t)(lexicon->senses.count - 1);
    bool has_ending = false;
    for (size_t ending = LETTER; ending <= 2 * (size_t)LETTER && ending + LETTER < size; ending += LETTER) {
        if (find_form(lexicon, word + size - ending, ending).endings & NOUN_ENDING) {
            has_ending = true;
            if (!learn_stem(job, lexicon, word, size - ending)) {
                return false;
            }
        }
    }
    /* Шишка, шишек. */
    if (has_ending && size > 3 * (size_t)LETTER && size <= LONGEST_FORM &&
        ends_with(word, size - LETTER, "к")) {
        char plural[LONGEST_FORM + 1];
        memcpy(plural, word, size);
        memcpy(plural + size - 2 * (size_t)LETTER, "ек", sizeof "ек");
        return learn_stem(job, lexicon, plural, size);
    }
    if ((has_ending && !ends_with(word, size, "в")) || size < 3 * (size_t)LETTER || size > LONGEST_FORM) {
        return true;
    }
    /* Мороз, Мороза and Иванов, Иванова; but Павел, Павла. */
    char fleeting[LONGEST_FORM];
    memcpy(fleeting, word, size - LETTER);
    memcpy(fleeting + size - 2 * (size_t)LETTER, word + size - LETTER, LETTER);
    return learn_stem(job, lexicon, word, size) && learn_stem(job, lexicon, fleeting, size - LETTER);
}

static bool is_common(const char *word, size_t size)
{
    for (const char *stem = COMMON_STEMS; *stem; stem += strspn(stem, " ")) {
        size_t stem_size = strcspn(stem, " ");
        if (stem_size <= size && memcmp(word, stem, stem_size) == 0) {
            return true;
        }
        stem += stem_size;
    }
    return false;
}

struct repair {
    const struct lexicon *lexicon;
    const char *word;
    size_t size;
    struct sense found;
    bool ambiguous;
};

/* Tries the word with `removed` bytes at `at` replaced by `added`. */
static void try_edit(struct repair *repair, size_t at, size_t removed, const char *added, size_t added_size)
{
    char edited[LONGEST_FORM + LETTER];
    memcpy(edited, repair->word, at);
    memcpy(edited + at, added, added_size);
    memcpy(edited + at + added_size, repair->word + at + removed, repair->size - at - removed);
    size_t size = repair->size - removed + added_size;
    struct sense sense = lexicon_find(repair->lexicon, edited, size);
    if (sense.meaning && is_common(edited, size)) {
        struct sense found = repair->found;
        repair->ambiguous |= found.meaning && !(found.meaning->weak && sense.meaning->weak) &&
                             (found.meaning != sense.meaning ||
                              (*found.value && *sense.value && strcmp(found.value, sense.value) != 0));
        repair->found = sense;
    }
}

struct sense lexicon_repair(const struct lexicon *lexicon, const char *word, size_t size)
{
    static const char ALPHABET[] = "абвгдежзийклмнопрстуфхцчшщъыьэюя";
    struct repair repair = {lexicon, word, size, {0}, size < SHORTEST_REPAIRED || size > LONGEST_FORM};
    /* The first letter is left alone: a change there makes another word more often than a slip. */
    for (size_t at = LETTER; at < size && !repair.ambiguous; at += LETTER) {
        try_edit(&repair, at, LETTER, "", 0);
        if (at + LETTER < size) {
            const char swapped[] = {word[at + 2], word[at + 3], word[at], word[at + 1]};
            try_edit(&repair, at, sizeof swapped, swapped, sizeof swapped);
        }
        for (const char *letter = ALPHABET; *letter; letter += LETTER) {
            try_edit(&repair, at, LETTER, letter, LETTER);
            try_edit(&repair, at, 0, letter, LETTER);
        }
    }
    return repair.ambiguous ? (struct sense){0} : repair.found;
}

/* It is numbers, set in bold, that get glued, so they are cheap: "кучу два или", not "куч удваили". */
static unsigned piece_cost(const struct lexicon *lexicon, const char *piece, size_t size)
{
    const struct meaning *meaning = lexicon_find(lexicon, piece, size).meaning;
    if (!meaning) {
        return 0;
    }
    if (strcmp(meaning->name, "factor") == 0) {
        return 1; /* "количество втрое", not "количествов трое" */
    }
    return strcmp(meaning->name, "number") == 0 || strcmp(meaning->name, "or") == 0 ? 2 : WORD_COST;
}

/* "Играла" is not "играл" and "а": after a consonant these letters are endings, not conjunctions. */
static bool is_ending(const char *word, size_t size)
{
    char before[LETTER + 1] = {0};
    memcpy(before, word + size - 2 * (size_t)LETTER, LETTER);
    return (ends_with(word, size, "а") || ends_with(word, size, "и")) && !strstr("аеиоуыэюяйь", before);
}

size_t lexicon_split(const struct lexicon *lexicon, const char *word, size_t size,
                     size_t ends[WORD_LETTERS_MOST])
{
    /* cost[i] is that of the best way to cut the letters from i on; next[i] is where its first word ends. */
    unsigned cost[WORD_LETTERS_MOST + 1] = {0};
    uint8_t next[WORD_LETTERS_MOST + 1] = {0};
    size_t letters = size / LETTER;
    for (size_t from = letters; from-- > 0;) {
        for (size_t to = from + 1; to <= letters && (to - from) * LETTER <= LONGEST_FORM; to++) {
            unsigned own = to == letters || cost[to]
                               ? piece_cost(lexicon, word + from * LETTER, (to - from) * LETTER)
                               : 0;
            if (own && (!cost[from] || cost[to] + own <= cost[from])) {
                cost[from] = cost[to] + own;
                next[from] = (uint8_t)to;
            }
        }
    }
    size_t count = 0;
    size_t small = 0;
    bool has_sure = false;
    for (size_t from = 0; cost[0] && from < letters; from = next[from]) {
        size_t piece = (next[from] - from) * LETTER;
        small += piece <= 2 * (size_t)LETTER;
        has_sure |= piece >= SURE_PIECE || is_common(word + from * LETTER, piece);
        ends[count++] = (size_t)next[from] * LETTER;
    }
    if (count == 2 && ends[0] == size - LETTER && is_ending(word, size)) {
        return 0;
    }
    /* Any word at all falls apart into prepositions ("по моги те"), so most pieces must be long. */
    /* "Или" is cheap as well, but it also ends many a verb. */
    bool has_numeral = cost[0] < WORD_COST * count && (has_sure || !ends_with(word, size, "или"));
    return ((has_sure || has_numeral) && 2 * small <= count + has_numeral) || count == 2 ? count : 0;
}
