/* The players' names, which are learned from the first "Паша и Валя" of a statement. */
#include "exam/words/scanning.h"

#include <string.h>

enum { NAME_WORDS_MOST = 2 };

/* A player's name: "Паша", "Дед Мороз", "пёс Шарик". */
struct name {
    struct word words[NAME_WORDS_MOST];
    size_t count;
    const char *usual; /* the player that it is by custom, if it is Петя or Ваня */
};

/* Reads the words of a name outwards from the "и" that stands between two. */
static bool read_name(const struct scanner *scanner, const struct letter *conjunction, int step,
                      struct name *name)
{
    const struct letter *gap = conjunction + step;
    bool has_capital = false;
    *name = (struct name){.count = 0};
    while (name->count < NAME_WORDS_MOST && !name->usual &&
           (gap->code == ' ' || gap->code == '\n' || (gap->code == '-' && name->count)) &&
           is_russian(gap[step].code)) {
        const struct letter *first = gap + step;
        while (step < 0 && is_russian(first[-1].code) && !first->capital) {
            first--;
        }
        struct word *word = &name->words[name->count];
        word_read(word, first);
        struct sense sense = word_sense(scanner, word);
        bool is_proper = first->capital && word->size > 2 * (size_t)LETTER && !first[1].capital;
        if (sense.meaning ? !is_proper || !sense_means(sense, "name|item")
                          : !is_proper && (step > 0) == has_capital) {
            break;
        }
        name->usual = sense_means(sense, "name") ? sense.value : NULL;
        has_capital |= is_proper;
        name->count++;
        gap = step < 0 ? first - 1 : word->end;
    }
    return has_capital;
}

static bool learn_name(struct scanner *scanner, const struct name *name, size_t player)
{
    const struct word *near = &name->words[0];
    const struct word *far = &name->words[name->count - 1];
    if (!name->usual) {
        scanner->scan->names[player] = near->begin < far->begin
                                           ? (struct span){near->begin->begin, far->end[-1].end}
                                           : (struct span){far->begin->begin, near->end[-1].end};
    }
    const char *value = player ? "2" : "1";
    struct sense senses[] = {scanner_sense(scanner, "name", value), scanner_sense(scanner, "whose", value)};
    for (const struct word *word = near; word <= far; word++) {
        /* "Гарри" has one form for every case. */
        uint16_t last = word->end[-1].code;
        scanner->has_dative_in_u[player] |= last != u'а' && last != u'я';
        senses[0] =
            scanner_sense(scanner, last == u'и' || last == u'о' || last == u'у' ? "whose" : "name", value);
        if (!lexicon_learn(scanner->job, scanner->lexicon, word->bytes, word->size, senses)) {
            return false;
        }
    }
    return true;
}

bool scanner_learn_names(struct scanner *scanner)
{
    for (const struct letter *letter = scanner->at; letter->code; letter++) {
        struct name names[2];
        if (letter->capital && letter->code == u'п' && letters_skip(letter, u"первый и второй")) {
            scanner->has_ordinal_names = letter[COUNT_OF(u"первый и")].capital;
        }
        if (letter->code != u'и' || is_russian(letter[-1].code) || is_russian(letter[1].code) ||
            !read_name(scanner, letter, -1, &names[0]) || !read_name(scanner, letter, 1, &names[1])) {
            continue;
        }
        size_t left = names[0].usual ? *names[0].usual == '2' : names[1].usual && *names[1].usual == '1';
        scanner->scan->reversed =
            (struct span){names[0].words[0].begin->begin, left ? names[1].words[0].end[-1].end : 0};
        return learn_name(scanner, &names[0], left) && learn_name(scanner, &names[1], 1 - left);
    }
    return true;
}
