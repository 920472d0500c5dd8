#include "game/players.h"

#include <string.h>
#include <utf8proc.h>

const struct players PETYA_AND_VANYA = {
    .names = {{"Petya", "Петя"}, {"Vanya", "Ваня"}},
    .genitives = {{"Petya", "Пети"}, {"Vanya", "Вани"}},
    .given = {"Петя", "Ваня"},
};

/* The first that fits applies. Only the endings in а and я are certain: Павел and Пётр change their stems. */
static const struct {
    const char *ending, *genitive;
    bool is_certain;
} DECLENSIONS[] = {{"га", "ги", true}, {"ка", "ки", true}, {"ха", "хи", true}, {"жа", "жи", true},
                   {"ча", "чи", true}, {"ша", "ши", true}, {"ща", "щи", true}, {"а", "ы", true},
                   {"я", "и", true},   {"й", "я", false},  {"ь", "я", false},  {"", "а", false}};

/* Returns whether the form is certain. */
static bool decline_word(struct text *text, const char *word, size_t size)
{
    for (size_t i = 0;; i++) {
        size_t cut = strlen(DECLENSIONS[i].ending);
        if (cut <= size && memcmp(word + size - cut, DECLENSIONS[i].ending, cut) == 0) {
            text_add_bytes(text, word, size - cut);
            text_add(text, DECLENSIONS[i].genitive);
            return DECLENSIONS[i].is_certain;
        }
    }
}

/* NULL if it is in doubt. */
static const char *genitive_of(struct job *job, const char *name, const char *statement)
{
    struct text text = text_new(job);
    bool is_certain = true;
    for (const char *word = name; *word; word += strspn(word, " ")) {
        size_t size = strcspn(word, " ");
        text_add(&text, word > name ? " " : "");
        is_certain &= decline_word(&text, word, size) && word == name;
        word += size;
    }
    return is_certain || strstr(statement, text_string(&text)) ? text_string(&text) : NULL;
}

const struct players *players_new(struct job *job, const char *const given[2], const char *statement)
{
    struct players *players = job_alloc(job, 1, sizeof *players);
    const char *genitives[] = {genitive_of(job, given[0], statement), genitive_of(job, given[1], statement)};
    if (!job_ok(job)) {
        return NULL;
    }
    *players = PETYA_AND_VANYA;
    for (size_t i = 0; i < COUNT_OF(genitives); i++) {
        players->given[i] = given[i];
        if (genitives[0] && genitives[1]) {
            players->names[i].russian = given[i];
            players->genitives[i].russian = genitives[i];
        }
    }
    return players;
}

bool players_keep_names(const struct players *players, enum language language)
{
    return strcmp(phrase_in(&players->names[0], language), players->given[0]) == 0 &&
           strcmp(phrase_in(&players->names[1], language), players->given[1]) == 0;
}

/* In lower case; 0 at the end. */
static int32_t take_letter(const char **bytes)
{
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*bytes, -1, &letter);
    *bytes += size > 0 && letter > 0 ? size : 0;
    return size > 0 ? utf8proc_tolower(letter) : 0;
}

/* The size of `words`' first word if that is the name, or its initial; else 0. */
static size_t match(const char *words, const char *name, bool by_initial)
{
    const char *rest = words;
    do {
        if (take_letter(&rest) != take_letter(&name)) {
            return 0;
        }
    } while (*name && !by_initial);
    size_t size = (size_t)(rest - words);
    return utf8proc_category(take_letter(&rest)) == UTF8PROC_CATEGORY_LL ? 0 : size;
}

size_t players_read_winner(const struct players *players, const char *words, enum outcome *outcome)
{
    /* The problem's own names come first: Ваня may be the one who begins.  Initials come after all names. */
    const char *const names[][3] = {
        {[OUTCOME_WIN] = players->given[0], [OUTCOME_LOSS] = players->given[1]},
        {"draw", "first", "second"},
        {"ничья", "первый", "второй"},
        {[OUTCOME_WIN] = players->names[0].russian, [OUTCOME_LOSS] = players->names[1].russian},
        {[OUTCOME_WIN] = players->names[0].english, [OUTCOME_LOSS] = players->names[1].english},
    };
    for (size_t row = 0; row < 2 * COUNT_OF(names); row++) {
        const char *const *name = names[row % COUNT_OF(names)];
        size_t found = 0;
        size_t size = 0;
        for (int i = OUTCOME_DRAW; i <= OUTCOME_LOSS; i++) {
            size_t taken = name[i] ? match(words, name[i], row >= COUNT_OF(names)) : 0;
            found += taken > 0;
            size = taken > 0 ? taken : size;
            *outcome = taken > 0 ? (enum outcome)i : *outcome;
        }
        if (found > 0) {
            return found == 1 ? size : 0;
        }
    }
    return 0;
}
