/* Numbers, variables and signs. Russian words are left to words.c. */
#include "exam/words/scanning.h"

#include "core/number.h"
#include "core/text.h"

#include <string.h>
#include <utf8proc.h>

enum { DIGITS_MOST = 40, SERIAL_LEAST = 6 };

bool scanner_add(struct scanner *scanner, struct sense sense, const struct letter *end)
{
    struct token token = {sense.meaning,
                          sense.value,
                          {scanner->at->begin, end[-1].end},
                          scanner->starts_line,
                          scanner->at->capital && !letter_beside(scanner->at, 1)->capital};
    scanner->at = end;
    scanner->on_furniture = (scanner->on_furniture && !token.starts_line) ||
                            (sense.meaning && token_means(&token, "furniture|legal"));
    scanner->starts_line = false;
    return sense.meaning && sense.value && array_push(scanner->job, &scanner->scan->tokens, token);
}

struct sense scanner_sense(struct scanner *scanner, const char *meaning, const char *value)
{
    return (struct sense){lexicon_meaning(scanner->job, scanner->lexicon, meaning, strlen(meaning)), value};
}

struct token *scanner_last(const struct scanner *scanner)
{
    const token_array *tokens = &scanner->scan->tokens;
    return tokens->count ? &tokens->items[tokens->count - 1] : NULL;
}

static bool add(struct scanner *scanner, const char *meaning, const char *value, const struct letter *end)
{
    return scanner_add(scanner, scanner_sense(scanner, meaning, value), end);
}

static bool is_one_of(uint16_t code, const uint16_t *codes)
{
    while (*codes && *codes != code) {
        codes++;
    }
    return *codes != 0;
}

/* Copies a number's digits, with its groups of three ("1 000") and its power ("10^6"). */
static const struct letter *copy_digits(const struct letter *letter, char digits[DIGITS_MOST + 1])
{
    size_t size = 0;
    for (;; letter++) {
        if (letter->code == '^' && letter[1].code == '{' && is_digit(letter[2].code)) {
            digits[size] = '^';
            size += size < DIGITS_MOST;
            letter++;
        } else if (is_digit(letter->code) || (letter->code == '^' && is_digit(letter[1].code))) {
            digits[size] = (char)letter->code;
            size += size < DIGITS_MOST;
        } else if (!letters_skip(letter, u" 0") || !is_digit(letter[2].code) || !is_digit(letter[3].code)) {
            digits[size] = '\0';
            return letter;
        }
    }
}

/* "2-м" is an ordinal and "2-х" is not. Returns the end of such a tail, or `end` if there is none. */
static const struct letter *read_tail(const struct letter *end, bool *ordinal)
{
    static const uint16_t *const ORDINAL[] = {u"ого", u"ому", u"ым", u"им", u"ом", u"ем", u"ой",
                                              u"ей",  u"ый",  u"ий", u"ую", u"ая", u"ое", u"го",
                                              u"му",  u"й",   u"м",  u"ю",  u"я",  u"е"};
    static const uint16_t *const CARDINAL[] = {u"ух", u"ех", u"ти", u"ми", u"мя", u"х", u"и"};
    const struct letter *tail = end + (end->code == '-');
    const struct letter *after = tail;
    while (is_russian(after->code)) {
        after++;
    }
    for (size_t i = 0; i < COUNT_OF(ORDINAL) + COUNT_OF(CARDINAL) && after > tail; i++) {
        *ordinal = i < COUNT_OF(ORDINAL);
        const uint16_t *codes = *ordinal ? ORDINAL[i] : CARDINAL[i - COUNT_OF(ORDINAL)];
        if (letters_skip(tail, codes) == after && (tail > end || *ordinal)) {
            return after;
        }
    }
    *ordinal = false;
    return end;
}

/* A scanner's letter for a digit, or the mark of one that was lost: the second of "1О", "l0", "1? камней". */
static bool stands_for_digit(const struct letter *letter)
{
    const struct letter *next = letter_beside(letter, 1);
    if (is_one_of(letter->code, u"?!")) {
        return is_russian(next->code) && !next->capital && next[1].code != ')';
    }
    bool is_alone = !is_russian(letter[1].code) && !is_latin(letter[1].code);
    return is_alone && (is_one_of(letter->code, u"озoli\uFFFD") ||
                        (letter->code == u'в' && letter->capital && letters_skip(next, u"кам")));
}

static bool scan_number(struct scanner *scanner)
{
    char digits[DIGITS_MOST + 1];
    const struct letter *end = copy_digits(scanner->at, digits);
    int64_t number = 0;
    if (number_read(digits, strlen(digits), &number) != NUMBER_READ) {
        return add(scanner, "unknown", "rule", end);
    }
    if (stands_for_digit(end)) {
        return add(scanner, "unknown", "marred", end + 1);
    }
    /* A decimal comma is told from that of a pair by the word that follows. */
    if (is_one_of(end->code, u",.") && is_digit(end[1].code) &&
        letters_skip(letter_beside(end + 1, 1), u"раз")) {
        bool is_half = end[1].code == '5' && number < 100;
        struct text ratio = text_new(scanner->job);
        text_add_number(&ratio, is_half ? 2 * number + 1 : 0);
        text_add(&ratio, "/2");
        return add(scanner, is_half ? "decimal" : "unknown", text_string(&ratio), end + 2);
    }
    /* "Задача 9.2" is a book's own numbering. */
    if (token_means(scanner_last(scanner), "task") && end->code == '.' && is_digit(end[1].code)) {
        for (end++; is_digit(end->code);) {
            end++;
        }
    }
    const char *value = job_copy(scanner->job, digits, number_spell(digits, number));
    if (end->code == ')' && !scanner->depth && number < 100 && !token_means(scanner_last(scanner), "sign")) {
        return add(scanner, "marker", value, end + 1);
    }
    bool ordinal = false;
    const struct letter *after = read_tail(end, &ordinal);
    bool multiplies =
        is_latin(end->code) ? !is_latin(end[1].code) : scanner->depth && is_one_of(end->code, u"ху");
    if (!add(scanner, ordinal ? "ordinal" : "number", value, after)) {
        return false;
    }
    scanner->at -= multiplies; /* "2S" gets a sign, which shares the last digit's place */
    return !multiplies || add(scanner, "star", "", end);
}

/* The "б)" or "(б)" of a list. Returns the letter as a Latin one, or NULL. */
static const char *list_letter(const struct scanner *scanner)
{
    static const char *const NAMES[] = {"a", "b", "c", "d", "e", "f"};
    const struct letter *letter = scanner->at + (scanner->at->code == '(');
    size_t index = (size_t)letter->code - (is_latin(letter->code) ? 'a' : u'а');
    bool opened = letter > scanner->at || !scanner->depth;
    return index < COUNT_OF(NAMES) && letter[1].code == ')' && opened ? NAMES[index] : NULL;
}

/* The name of the variable that a single letter is, even if it was typed in Russian; or 0. */
static char variable_name(const struct scanner *scanner)
{
    const struct letter *letter = scanner->at;
    if (is_latin(letter->code)) {
        return is_latin(letter[1].code) ? '\0' : (char)(letter->code - 'a' + 'A');
    }
    if (is_russian(letter[1].code) || !is_one_of(letter->code, u"хукмс")) {
        return '\0';
    }
    uint16_t next = letter_beside(letter, 1)->code;
    bool in_formula = is_one_of(next, u"≤≥<>=+,;)") || (next == '-' && scanner->depth) ||
                      token_means(scanner_last(scanner), "sign");
    bool in_sentence = letter->capital && letter->code != u'у' && !letter_beside(letter, 1)->capital &&
                       token_means(scanner_last(scanner), "value|be|heap|figure|min|max|ordinal|from");
    bool is_no_word =
        letter->code == u'х' && is_russian(next) && !token_means(scanner_last(scanner), "number|dash");
    if (!in_formula && !in_sentence && !is_no_word) {
        return '\0';
    }
    return letter->code == u'х'   ? 'X'
           : letter->code == u'у' ? 'Y'
           : letter->code == u'к' ? 'K'
           : letter->code == u'м' ? 'M'
                                  : 'S';
}

static bool scan_variable(struct scanner *scanner, char initial)
{
    const struct letter *end = scanner->at + 1;
    char name[] = {initial, '\0'};
    if (is_digit(end->code) && !is_digit(end[1].code)) {
        name[1] = (char)end++->code;
    }
    return add(scanner, "variable", job_copy(scanner->job, name, name[1] ? 2 : 1), end);
}

/* A word in Latin letters, or an address, is never part of a problem. */
static bool scan_latin(struct scanner *scanner)
{
    const struct letter *end = scanner->at;
    bool is_address = false;
    while (is_latin(end->code) || is_digit(end->code) ||
           (is_one_of(end->code, u".:/-?=&%") && (is_latin(end[1].code) || end[1].code == '/'))) {
        is_address |= !is_latin(end++->code);
    }
    return add(scanner, "furniture", is_address ? "address" : "latin", end);
}

/* Braces around capital Russian letters hold the words of a game; any others are left from LaTeX. */
static bool scan_brace(struct scanner *scanner)
{
    const struct letter *first = letter_beside(scanner->at, 1);
    if (scanner->at->code != '{' || !is_russian(first->code) || !first->capital ||
        (is_russian(first[1].code) && !first[1].capital)) {
        scanner->at++;
        return true;
    }
    struct text words = text_new(scanner->job);
    const struct letter *end = first;
    for (; end->code && end->code != '}' && end->code != '{'; end++) {
        utf8proc_uint8_t bytes[4];
        int32_t code = is_russian(end->code) ? end->code - (u'а' - u'А') : end->code;
        if (code != ' ' && code != '\n') {
            text_add_bytes(&words, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes));
        }
    }
    return end->code == '}' ? add(scanner, "wordset", text_string(&words), end + 1)
                            : add(scanner, "unknown", "", end);
}

/* A dash is a minus only inside a formula: "x - 10", "(-1, S)". */
static bool is_minus(const struct scanner *scanner)
{
    const struct letter *next = letter_beside(scanner->at, 1);
    const struct token *last = scanner_last(scanner);
    if (token_means(last, "variable") && !scanner->starts_line) {
        return is_digit(next->code) || is_latin(next->code);
    }
    return is_digit(scanner->at[1].code) && (token_means(last, "sign|equals|since|upto") ||
                                             (scanner->depth && token_means(last, "open|comma|semicolon")));
}

/* Saving in Windows-1251 turns ≤, ≥, − and → into "?". A real one ends a sentence. */
static bool is_lost_sign(const struct letter *mark)
{
    const struct letter *next = letter_beside(mark, 1);
    if (mark->code != '?' || !next->code || is_one_of(next->code, u"\n?!).") ||
        (is_russian(next->code) && next->capital)) {
        return false;
    }
    return is_one_of(mark[-1].code, u" \n(") || (next == mark + 1 && !is_russian(mark[-1].code));
}

static bool scan_sign(struct scanner *scanner)
{
    uint16_t code = scanner->at->code;
    if (code == '-' && is_minus(scanner)) {
        return add(scanner, "minus", "-", scanner->at + 1);
    }
    if (code == '?' && scanner->starts_line && scanner->at[1].code == ' ') {
        code = u'•';
    } else if (is_lost_sign(scanner->at)) {
        return add(scanner, "unknown", "lost", scanner->at + 1);
    }
    /* In brackets, a full stop before a small letter was a comma. */
    const struct letter *next = letter_beside(scanner->at, 1);
    if (code == '.' && scanner->depth && is_russian(next->code) && !next->capital) {
        code = ',';
    }
    if (code == u'…' && !scanner->depth && !is_digit(next->code) &&
        !token_means(scanner_last(scanner), "comma")) {
        code = '.';
    }
    utf8proc_uint8_t bytes[4];
    size_t size = (size_t)utf8proc_encode_char(code, bytes);
    struct sense sense = lexicon_find(scanner->lexicon, (const char *)bytes, size);
    if (is_one_of(code, u"([")) {
        scanner->depth++;
    } else if (is_one_of(code, u")]") && scanner->depth) {
        scanner->depth--;
    } else if (code == '.' && next->code == '\n') {
        scanner->depth = 0; /* a bracket that was never closed may be a lost sign */
    }
    return sense.meaning ? scanner_add(scanner, sense, scanner->at + 1)
                         : add(scanner, "unknown", "sign", scanner->at + 1);
}

/* "т. е." says a thing again, "т. к." gives a reason, and "т. д." goes on in the same way. */
static const struct letter *abbreviation_end(const struct letter *letter)
{
    if (letter->code != u'т' || letter[1].code != '.') {
        return NULL;
    }
    const struct letter *second = letter + 2 + (letter[2].code == ' ' || letter[2].code == '\n');
    bool fits = is_one_of(second->code, u"екд") && !is_russian(second[1].code);
    return fits ? second + 1 + (second[1].code == '.') : NULL;
}

/* A bank's own number for a problem, "4F7A2B", is no formula. */
static bool is_serial(const struct letter *letter)
{
    size_t letters = 0;
    size_t digits = 0;
    for (; is_latin(letter->code) || is_digit(letter->code); letter++) {
        *(is_digit(letter->code) ? &digits : &letters) += 1;
    }
    return letters && digits && letters + digits >= SERIAL_LEAST;
}

static bool scan_next(struct scanner *scanner)
{
    const struct letter *at = scanner->at;
    if (at->code == ' ' || at->code == '\n') {
        scanner->starts_line |= scanner->at++->code == '\n';
        return true;
    }
    const char *marker = list_letter(scanner);
    if (marker) {
        return add(scanner, "marker", marker, at + 2 + (at->code == '('));
    }
    const struct letter *end = abbreviation_end(at);
    if (end) {
        uint16_t second = end[end[-1].code == '.' ? -2 : -1].code;
        return add(scanner, second == u'к' ? "because" : second == u'д' ? "etc" : "namely", "", end);
    }
    if (is_serial(at)) {
        return scan_latin(scanner);
    }
    if (is_digit(at[1].code) && stands_for_digit(at)) {
        return add(scanner, "unknown", "marred", at + 2);
    }
    char variable = variable_name(scanner);
    if (variable) {
        return scan_variable(scanner, variable);
    }
    if (is_russian(at->code)) {
        return scan_word(scanner);
    }
    if (is_digit(at->code)) {
        return scan_number(scanner);
    }
    if (is_latin(at->code)) {
        return scan_latin(scanner);
    }
    return is_one_of(at->code, u"{}") ? scan_brace(scanner) : scan_sign(scanner);
}

bool scan_statement(struct job *job, struct lexicon *lexicon, const struct source *source, struct scan *scan)
{
    struct letters letters;
    if (!letters_clean(job, source, &letters) || !array_reserve(job, &scan->tokens, letters.count / 4)) {
        return false;
    }
    struct scanner scanner = {job, lexicon, scan, letters.items, .starts_line = true};
    bool done = scanner_learn_names(&scanner);
    while (done && scanner.at->code) {
        done = scan_next(&scanner);
    }
    return done;
}
