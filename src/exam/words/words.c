/*
 * Russian words. One that the vocabulary lacks may be two halves of a known word, several glued together,
 * a known word with a slip in it, or this statement's own name for a player or for its stones. Any other
 * stays "unknown", and no reader of sentences will pass over it.
 */
#include "exam/words/scanning.h"

#include "core/number.h"

#include <string.h>

/* Repair is slow, and a text with more strange words than this is not a problem that we can read. */
enum {
    REPAIRS_MOST = 40,
    SAME_NOUN_LETTERS = 2,
    SAME_STEM_LETTERS = 4,
    STORY_WORDS_MOST = 50,
    SURELY_MISTYPED = 7,
    OPENING_TOKENS = 6,
    NAME_WORDS_MOST = 2,
    LETTER = 2
};

struct word {
    const struct letter *begin, *end;
    char bytes[WORD_LETTERS_MOST * LETTER];
    size_t size;
};

/* Appends the word at `letter`, which ends where a capital follows a small letter. */
static void extend_word(struct word *word, const struct letter *letter)
{
    const struct letter *first = letter;
    for (; is_russian(letter->code) && word->size < sizeof word->bytes; letter++) {
        if (letter > first && letter->capital && !letter[-1].capital) {
            break;
        }
        word->bytes[word->size++] = (char)(0xC0 | letter->code >> 6);
        word->bytes[word->size++] = (char)(0x80 | (letter->code & 0x3F));
    }
    word->end = letter;
}

static void read_word(struct word *word, const struct letter *letter)
{
    word->begin = letter;
    word->size = 0;
    extend_word(word, letter);
}

static struct sense find_word(const struct scanner *scanner, const struct word *word)
{
    return lexicon_find(scanner->lexicon, word->bytes, word->size);
}

static bool means(struct sense sense, const char *kinds)
{
    return sense.meaning &&
           token_means(&(struct token){.meaning = sense.meaning, .value = sense.value}, kinds);
}

static bool next_word_means(const struct scanner *scanner, const struct letter *end, const char *kinds)
{
    struct word next;
    read_word(&next, letter_beside(end - 1, 1));
    return means(find_word(scanner, &next), kinds);
}

/* "Двести" and "пять" make 205, "две" and "тысячи" 2000; "два" and "три" make nothing, which is -1. */
static int64_t join_numerals(int64_t left, int64_t right)
{
    if (right >= 1000 && left % right != 0 && left % right < 1000) {
        return left - left % right + left % right * right;
    }
    int64_t place = right < 10 ? 10 : right < 100 ? 100 : 1000;
    return right > 0 && right < 1000 && left >= 20 && left % place == 0 ? left + right : -1;
}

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
    return same && means(sense, "item") ? sense : scanner_sense(scanner, same ? "item" : "unknown", "");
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

/* What a known word means in this statement. */
static struct sense sense_here(struct scanner *scanner, struct sense sense, const struct letter *end)
{
    if (means(sense, "heap|heaps") && !scanner->knows_heap && !scanner->past_story) {
        scanner->counted = NULL; /* a title's numbers count no stones */
    }
    if (means(sense, "scenery|item=|item=one") && token_means(scanner_last(scanner), "number|variable")) {
        return counted_sense(scanner, sense);
    }
    if (scanner->has_ordinal_names && scanner->at->capital && means(sense, "ordinal=1|ordinal=2") &&
        !next_word_means(scanner, end, "move|heap|player")) {
        return scanner_sense(scanner, end[-1].code == u'й' ? "name" : "whose", sense.value);
    }
    /* Once there is a "куча", stones put "в мешок" go somewhere else. */
    bool is_pile = means(sense, "heap|heaps") && letters_skip(scanner->at, u"куч");
    if (means(sense, "heap|heaps") && !scanner->past_story) {
        scanner->has_pile = is_pile && (scanner->has_pile || !scanner->knows_heap);
    }
    if (means(sense, "heap") && !is_pile && scanner->has_pile && token_means(scanner_last(scanner), "in") &&
        scanner->past_story) {
        return scanner_sense(scanner, "unknown", "rule");
    }
    if (means(sense, "filler=story") && !is_of_story(scanner)) {
        return scanner_sense(scanner, "unknown", "");
    }
    /* "Петю можно победить": he is the object. */
    if (means(sense, "whose=1|whose=2") && (end[-1].code == u'у' || end[-1].code == u'ю') &&
        !scanner->has_dative_in_u[*sense.value - '1']) {
        return scanner_sense(scanner, "unknown", "rule");
    }
    /* "…, а второй выигрывает". */
    if (means(sense, "ordinal=1|ordinal=2") && end[-1].code == u'й' &&
        token_means(scanner_last(scanner), "which|if|that|while|but") &&
        next_word_means(scanner, end, "win|won|can|not|have")) {
        return scanner_sense(scanner, "whose", means(sense, "ordinal=1") ? "first" : "second");
    }
    return means(sense, "colour") ? colour_sense(scanner, sense) : sense;
}

static bool add_word(struct scanner *scanner, struct sense sense, const struct letter *end)
{
    struct token *last = scanner_last(scanner);
    sense = sense_here(scanner, sense, end);
    /* "Винни-Пух", of which only the second half declines. */
    if (means(sense, "name|whose") && token_means(last, "dash") && last > scanner->scan->tokens.items &&
        token_means(last - 1, "name|whose") && strcmp(last[-1].value, sense.value) == 0 &&
        scanner->at[-1].code == '-') {
        scanner->scan->tokens.count--;
        (--last)->meaning = sense.meaning;
    }
    bool is_numeral = means(sense, "number");
    int64_t joined = -1;
    if (is_numeral && scanner->in_numeral && token_means(last, "number")) {
        joined = join_numerals(token_number(last, 0), token_number(&(struct token){.value = sense.value}, 0));
    }
    scanner->in_numeral = is_numeral;
    scanner->knows_item |= means(sense, "item");
    scanner->past_story |= means(sense, "verb|scaling|win|end|ask|write|can|if") &&
                           (scanner->knows_item || scanner->knows_heap || !means(sense, "verb"));
    scanner->knows_heap |= means(sense, "heap|heaps");
    bool same_player = means(sense, "name|whose") && last && last->meaning == sense.meaning &&
                       strcmp(last->value, sense.value) == 0 && !scanner->starts_line;
    if (joined < 0 && !same_player) {
        return scanner_add(scanner, sense, end);
    }
    if (joined >= 0) {
        char digits[NUMBER_ROOM];
        last->value = job_copy(scanner->job, digits, number_spell(digits, joined));
    }
    last->span.end = end[-1].end;
    scanner->at = end;
    scanner->starts_line = false;
    return last->value != NULL;
}

/* Mends a word that a space or a line break has cut, unless both halves are words themselves. */
static struct sense join_halves(const struct scanner *scanner, struct word *word, bool known)
{
    const struct letter *second = word->end + 1;
    if ((word->end->code != ' ' && word->end->code != '\n') || !is_russian(second->code) || second->capital) {
        return (struct sense){0};
    }
    size_t size = word->size;
    const struct letter *end = word->end;
    extend_word(word, second);
    struct sense sense = {0};
    if (!known || !lexicon_find(scanner->lexicon, word->bytes + size, word->size - size).meaning) {
        sense = find_word(scanner, word);
    }
    if (!sense.meaning) {
        word->size = size;
        word->end = end;
    }
    return sense;
}

static bool add_pieces(struct scanner *scanner, const struct word *word, const size_t *ends, size_t count)
{
    for (size_t i = 0, begin = 0; i < count; begin = ends[i++]) {
        struct sense sense = lexicon_find(scanner->lexicon, word->bytes + begin, ends[i] - begin);
        if (!add_word(scanner, sense, word->begin + ends[i] / LETTER)) {
            return false;
        }
    }
    return true;
}

static bool ends_in_any(const struct word *word, const char *const *endings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t size = strlen(endings[i]);
        if (word->size >= size && memcmp(word->bytes + word->size - size, endings[i], size) == 0) {
            return true;
        }
    }
    return false;
}

/* By its ending it may state something: "тает", "изменено", "обязателен". A name inside a line does not. */
static bool looks_like_verb(const struct scanner *scanner, const struct word *word)
{
    static const char *const ENDINGS[] = {"ет",  "ит",  "ут", "ют",  "ат", "ят", "ся", "ем",  "ал", "ил",
                                          "али", "или", "ен", "ена", "но", "ны", "ан", "имо", "имы"};
    return (!word->begin->capital || scanner->starts_line) && ends_in_any(word, ENDINGS, COUNT_OF(ENDINGS));
}

/* By its ending it is no verb, adverb or adjective, any of which might carry a rule. */
static bool looks_like_noun(const struct word *word)
{
    static const char *const OTHERS[] = {"ть", "ти", "чь",  "ся", "сь", "т",   "л",   "ла", "ли", "о",
                                         "ем", "им", "ски", "ый", "ий", "ая",  "яя",  "ое", "ее", "ые",
                                         "ие", "ых", "их",  "ым", "ую", "ому", "ыми", "ны", "на", "ен"};
    return !ends_in_any(word, OTHERS, COUNT_OF(OTHERS)) && word->size > 3 * (size_t)LETTER;
}

/* "В копилке лежит S жетонов": a statement's first words for its players, heap and stones may be any. */
static const char *role_of(const struct scanner *scanner, const struct word *word)
{
    const struct token *last = scanner_last(scanner);
    if (!scanner->knows_item && token_means(last, "heap|heaps|variable|size")) {
        return "item";
    }
    if (token_means(last, "number=2") && scanner->scan->tokens.count < OPENING_TOKENS &&
        !scanner->knows_heap) {
        return "player"; /* "Два пирата" */
    }
    if (token_means(last, "number|variable") && (scanner->counted || looks_like_noun(word))) {
        return "item"; /* or, if it is a second kind, unknown again */
    }
    if (!scanner->knows_heap && token_means(last, "in") && next_word_means(scanner, word->end, "be")) {
        return "heap";
    }
    return !scanner->past_story && !scanner->on_furniture && !token_means(last, "and|size") &&
                   looks_like_noun(word)
               ? "scenery"
               : NULL;
}

static bool scan_strange_word(struct scanner *scanner, const struct word *word)
{
    size_t ends[WORD_LETTERS_MOST];
    size_t count = lexicon_split(scanner->lexicon, word->bytes, word->size, ends);
    /* A preposition before a verb is its prefix, which may reverse it: "откладывает" is not "кладёт". */
    bool is_prefixed =
        count && ends[0] <= 3 * (size_t)LETTER &&
        means(lexicon_find(scanner->lexicon, word->bytes, ends[0]),
              "in|on|from|since|by|at|with|along|near|over|upto|times|filler") &&
        means(
            lexicon_find(scanner->lexicon, word->bytes + ends[0], ends[count > 1] - ends[0]),
            "verb|scaling|be=|do|play|count_as|have|become|lead|let|filler|get|move=verb|suffice|equal|lay|erase|"
            "spelling|define|ask|write|perform|choose");
    /* Nor does the "не" of "неупорядоченных" deny the rest of its sentence. */
    is_prefixed |= count == 2 && means(lexicon_find(scanner->lexicon, word->bytes, ends[0]), "not") &&
                   means(lexicon_find(scanner->lexicon, word->bytes + ends[0], ends[1] - ends[0]),
                         "filler|possible|found|present|fresh");
    if (count && !is_prefixed) {
        return add_pieces(scanner, word, ends, count);
    }
    struct sense sense = {0};
    if ((!scanner->on_furniture || scanner->starts_line) && ++scanner->puzzled <= REPAIRS_MOST) {
        sense = lexicon_repair(scanner->lexicon, word->bytes, word->size);
    }
    /* A short word is too often one letter from another; only those that fill every sentence are trusted. */
    if (sense.meaning && (word->size >= SURELY_MISTYPED * (size_t)LETTER ||
                          means(sense, "item|heap|heaps|move|player|game"))) {
        struct span span = {word->begin->begin, word->end[-1].end};
        return array_push(scanner->job, &scanner->scan->repaired, span) &&
               add_word(scanner, sense, word->end);
    }
    const char *role = word->begin->capital ? NULL : role_of(scanner, word);
    if (role) {
        sense = scanner_sense(scanner, role, "");
        if (means(sense, "scenery")) {
            (void)array_push(scanner->job, &scanner->scan->scenery,
                             (struct span){word->begin->begin, word->end[-1].end});
        }
        return lexicon_learn(scanner->job, scanner->lexicon, word->bytes, word->size,
                             (struct sense[]){sense, sense}) &&
               add_word(scanner, sense, word->end);
    }
    return add_word(scanner, scanner_sense(scanner, "unknown", looks_like_verb(scanner, word) ? "verb" : ""),
                    word->end);
}

/* "(А. Иванов)" is not "и" and "Ваня", whatever it looks like. */
static bool is_surname(const struct scanner *scanner)
{
    const struct letter *dot = letter_beside(scanner->at, -1);
    return scanner->depth && scanner->at->capital && is_russian(scanner->at[1].code) && dot->code == '.' &&
           dot[-1].capital && is_russian(dot[-1].code) && !is_russian(dot[-2].code);
}

bool scan_word(struct scanner *scanner)
{
    struct word word;
    read_word(&word, scanner->at);
    if (is_surname(scanner)) {
        return add_word(scanner, scanner_sense(scanner, "unknown", ""), word.end);
    }
    struct sense sense = find_word(scanner, &word);
    if (!sense.meaning || word.size <= 3 * (size_t)LETTER) {
        struct sense joined = join_halves(scanner, &word, sense.meaning != NULL);
        sense = joined.meaning ? joined : sense;
    }
    return sense.meaning ? add_word(scanner, sense, word.end) : scan_strange_word(scanner, &word);
}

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
        read_word(word, first);
        struct sense sense = find_word(scanner, word);
        bool is_proper = first->capital && word->size > 2 * (size_t)LETTER && !first[1].capital;
        if (sense.meaning ? !is_proper || !means(sense, "name|item")
                          : !is_proper && (step > 0) == has_capital) {
            break;
        }
        name->usual = means(sense, "name") ? sense.value : NULL;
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
