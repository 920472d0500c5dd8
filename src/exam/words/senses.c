/* What a known word means in one statement, by what stands before it and after it. */
#include "exam/words/scanning.h"

enum { SAME_NOUN_LETTERS = 2, SAME_STEM_LETTERS = 4, STORY_WORDS_MOST = 50 };

static bool begin_alike(const struct letter *left, const struct letter *right, size_t letters)
{
    size_t same = 0;
    while (same < letters && left[same].code && left[same].code == right[same].code) {
        same++;
    }
    return same == letters;
}

/* A game counts one kind of thing, by whatever name: "10 копеек или 1 рубль" is not to be added up. */
static struct sense counted_sense(struct scanner *scanner, struct sense sense)
{
    scanner->counted = scanner->counted ? scanner->counted : scanner->at;
    bool same = begin_alike(scanner->counted, scanner->at, SAME_NOUN_LETTERS);
    return same && sense_means(sense, "item") ? sense : scanner_sense(scanner, same ? "item" : "unknown", "");
}

/* Stones of two colours are two heaps, numbered as the text first names them. */
static struct sense colour_sense(struct scanner *scanner, struct sense sense)
{
    size_t index = scanner->colours[0] && scanner->colours[0] != sense.value;
    scanner->colours[index] = scanner->colours[index] ? scanner->colours[index] : sense.value;
    return scanner->colours[index] == sense.value ? scanner_sense(scanner, "colour", index ? "2" : "1")
                                                  : scanner_sense(scanner, "unknown", "rule");
}

/* "Золотых монет" in a rule singles some coins out, unless the story has made them all golden. */
static bool is_of_story(struct scanner *scanner)
{
    for (size_t i = 0; i < scanner->story.count; i++) {
        if (begin_alike(scanner->story.items[i], scanner->at, SAME_STEM_LETTERS)) {
            return true;
        }
    }
    return !scanner->past_story && scanner->story.count < STORY_WORDS_MOST &&
           array_push(scanner->job, &scanner->story, scanner->at);
}

struct sense sense_here(struct scanner *scanner, struct sense sense, const struct letter *end)
{
    if (sense_means(sense, "heap|heaps") && !scanner->knows_heap && !scanner->past_story) {
        scanner->counted = NULL; /* a title's numbers count no stones */
    }
    if (sense_means(sense, "scenery|item=|item=one") &&
        token_means(scanner_last(scanner), "number|variable")) {
        return counted_sense(scanner, sense);
    }
    if (scanner->has_ordinal_names && scanner->at->capital && sense_means(sense, "ordinal=1|ordinal=2") &&
        !next_word_means(scanner, end, "move|heap|player")) {
        return scanner_sense(scanner, end[-1].code == u'й' ? "name" : "whose", sense.value);
    }
    /* Once there is a "куча", stones put "в мешок" go somewhere else. */
    bool is_pile = sense_means(sense, "heap|heaps") && letters_skip(scanner->at, u"куч");
    if (sense_means(sense, "heap|heaps") && !scanner->past_story) {
        scanner->has_pile = is_pile && (scanner->has_pile || !scanner->knows_heap);
    }
    if (sense_means(sense, "heap") && !is_pile && scanner->has_pile &&
        token_means(scanner_last(scanner), "in") && scanner->past_story) {
        return scanner_sense(scanner, "unknown", "rule");
    }
    if (sense_means(sense, "filler=story") && !is_of_story(scanner)) {
        return scanner_sense(scanner, "unknown", "");
    }
    /* "Петю можно победить": he is the object. */
    if (sense_means(sense, "whose=1|whose=2") && (end[-1].code == u'у' || end[-1].code == u'ю') &&
        !scanner->has_dative_in_u[*sense.value - '1']) {
        return scanner_sense(scanner, "unknown", "rule");
    }
    /* "…, а второй выигрывает". */
    if (sense_means(sense, "ordinal=1|ordinal=2") && end[-1].code == u'й' &&
        token_means(scanner_last(scanner), "which|if|that|while|but") &&
        next_word_means(scanner, end, "win|won|can|not|have")) {
        return scanner_sense(scanner, "whose", sense_means(sense, "ordinal=1") ? "first" : "second");
    }
    return sense_means(sense, "colour") ? colour_sense(scanner, sense) : sense;
}
