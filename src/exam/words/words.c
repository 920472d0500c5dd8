/*
 * Russian words. One that the vocabulary lacks may be two halves of a known word, several glued together,
 * a known word with a slip in it, or this statement's own name for a player or for its stones. Any other
 * stays "unknown", and no reader of sentences will pass over it.
 */
#include "exam/words/scanning.h"

#include "core/number.h"

#include <string.h>

/* Repair is slow, and a text with more strange words than this is not a problem that we can read. */
enum { REPAIRS_MOST = 40, SURELY_MISTYPED = 7, OPENING_TOKENS = 6 };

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

void word_read(struct word *word, const struct letter *letter)
{
    word->begin = letter;
    word->size = 0;
    extend_word(word, letter);
}

struct sense word_sense(const struct scanner *scanner, const struct word *word)
{
    return lexicon_find(scanner->lexicon, word->bytes, word->size);
}

bool sense_means(struct sense sense, const char *kinds)
{
    return sense.meaning &&
           token_means(&(struct token){.meaning = sense.meaning, .value = sense.value}, kinds);
}

bool next_word_means(const struct scanner *scanner, const struct letter *end, const char *kinds)
{
    struct word next;
    word_read(&next, letter_beside(end - 1, 1));
    return sense_means(word_sense(scanner, &next), kinds);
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

static bool add_word(struct scanner *scanner, struct sense sense, const struct letter *end)
{
    struct token *last = scanner_last(scanner);
    sense = sense_here(scanner, sense, end);
    /* "Винни-Пух", of which only the second half declines. */
    if (sense_means(sense, "name|whose") && token_means(last, "dash") && last > scanner->scan->tokens.items &&
        token_means(last - 1, "name|whose") && strcmp(last[-1].value, sense.value) == 0 &&
        scanner->at[-1].code == '-') {
        scanner->scan->tokens.count--;
        (--last)->meaning = sense.meaning;
    }
    bool is_numeral = sense_means(sense, "number");
    int64_t joined = -1;
    if (is_numeral && scanner->in_numeral && token_means(last, "number")) {
        joined = join_numerals(token_number(last, 0), token_number(&(struct token){.value = sense.value}, 0));
    }
    scanner->in_numeral = is_numeral;
    scanner->knows_item |= sense_means(sense, "item");
    scanner->past_story |= sense_means(sense, "verb|scaling|win|end|ask|write|can|if") &&
                           (scanner->knows_item || scanner->knows_heap || !sense_means(sense, "verb"));
    scanner->knows_heap |= sense_means(sense, "heap|heaps");
    bool same_player = sense_means(sense, "name|whose") && last && last->meaning == sense.meaning &&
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
        sense = word_sense(scanner, word);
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
        sense_means(lexicon_find(scanner->lexicon, word->bytes, ends[0]),
                    "in|on|from|since|by|at|with|along|near|over|upto|times|filler") &&
        sense_means(
            lexicon_find(scanner->lexicon, word->bytes + ends[0], ends[count > 1] - ends[0]),
            "verb|scaling|be=|do|play|count_as|have|become|lead|let|filler|get|move=verb|suffice|equal|lay|erase|"
            "spelling|define|ask|write|perform|choose");
    /* Nor does the "не" of "неупорядоченных" deny the rest of its sentence. */
    is_prefixed |= count == 2 && sense_means(lexicon_find(scanner->lexicon, word->bytes, ends[0]), "not") &&
                   sense_means(lexicon_find(scanner->lexicon, word->bytes + ends[0], ends[1] - ends[0]),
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
                          sense_means(sense, "item|heap|heaps|move|player|game"))) {
        struct span span = {word->begin->begin, word->end[-1].end};
        return array_push(scanner->job, &scanner->scan->repaired, span) &&
               add_word(scanner, sense, word->end);
    }
    const char *role = word->begin->capital ? NULL : role_of(scanner, word);
    if (role) {
        sense = scanner_sense(scanner, role, "");
        if (sense_means(sense, "scenery")) {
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
    word_read(&word, scanner->at);
    if (is_surname(scanner)) {
        return add_word(scanner, scanner_sense(scanner, "unknown", ""), word.end);
    }
    struct sense sense = word_sense(scanner, &word);
    if (!sense.meaning || word.size <= 3 * (size_t)LETTER) {
        struct sense joined = join_halves(scanner, &word, sense.meaning != NULL);
        sense = joined.meaning ? joined : sense;
    }
    return sense.meaning ? add_word(scanner, sense, word.end) : scan_strange_word(scanner, &word);
}
