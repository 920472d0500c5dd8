/* Cleaning goes in two passes: one character at a time, then whatever depends on its neighbours. */
#include "exam/words/letters.h"

#include <string.h>
#include <utf8proc.h>

enum { MARGIN = 2, LONGEST_TAG = 200, LONGEST_EXPANSION = 4 };

/* Markup, and the character that it stands for (0 for none). A spelling comes before its own prefixes. */
static const struct markup {
    const char *spelling;
    uint16_t code;
} MARKUP[] = {
    {"\\leqslant", u'≤'},
    {"\\geqslant", u'≥'},
    {"\\left", 0},
    {"\\leq", u'≤'},
    {"\\geq", u'≥'},
    {"\\le", u'≤'},
    {"\\ge", u'≥'},
    {"\\lt", '<'},
    {"\\gt", '>'},
    {"\\neq", u'≠'},
    {"\\ne", u'≠'},
    {"\\cdot", '*'},
    {"\\times", '*'},
    {"\\rightarrow", u'→'},
    {"\\right", 0},
    {"\\to", u'→'},
    {"\\in", u'∈'},
    {"\\ldots", u'…'},
    {"\\dots", u'…'},
    {"\\textbf", 0},
    {"\\textit", 0},
    {"\\text", 0},
    {"\\mathrm", 0},
    {"\\mathbf", 0},
    {"\\emph", 0},
    {"\\item", u'•'},
    {"\\quad", ' '},
    {"\\small", 0},
    {"\\large", 0},
    {"\\bf", 0},
    {"\\displaystyle", 0},
    {"\\\\", '\n'},
    {"\\(", 0},
    {"\\)", 0},
    {"\\[", 0},
    {"\\]", 0},
    {"\\,", ' '},
    {"\\;", ' '},
    {"\\", 0},
    {"<u>></u>", u'≥'},
    {"<u><</u>", u'≤'},
    {"<u>&gt;</u>", u'≥'},
    {"<u>&lt;</u>", u'≤'},
    {">_ ", u'≥'},
    {"<_ ", u'≤'},
    {"<sup>", '^'},
    {"<sub>", LETTER_UNKNOWN},
    {"&nbsp;", ' '},
    {"&le;", u'≤'},
    {"&ge;", u'≥'},
    {"&lt;", '<'},
    {"&gt;", '>'},
    {"&ndash;", '-'},
    {"&mdash;", '-'},
    {"&minus;", '-'},
    {"&shy;", 0},
    {"&quot;", 0},
    {"&laquo;", 0},
    {"&raquo;", 0},
    {"&rarr;", u'→'},
    {"->", u'→'},
    {"<=", u'≤'},
    {">=", u'≥'},
    {"=<", u'≤'},
    {"!=", u'≠'},
    {"==", '='},
    {"...", u'…'},
    {"..", u'…'},
    {"**", 0},
    {"//", ' '},
    {"/*", ' '},
    {"*/", ' '},
};

/* Each character of `from` is read as `to` (0 drops it). The private ones are Word's Symbol font. */
static const struct likeness {
    const uint16_t *from;
    uint16_t to;
} LIKENESSES[] = {
    {u"\r\v\f\u2028\u2029", '\n'},
    {u"\t~", ' '},
    {u"−\uF02D", '-'},
    {u"≯⩽≦£\uF0A3", u'≤'},
    {u"≮⩾≧\uF0B3", u'≥'},
    {u"×·⋅∗", '*'},
    {u"●▪■◦‣○►✓∙\uF0B7\uF0A7", u'•'},
    {u"⁄", '/'},
    {u"$_`#\"'«»“”„‘’", 0},
};

/* Latin letters that pass for Russian ones, as small letters and as capitals. */
static const char LATIN_TWINS[] = "aceopxykbhmt";
static const uint16_t RUSSIAN_TWINS[] = u"асеорхуквнмт";
enum { SMALL_TWINS = 7 };

typedef ARRAY(struct letter) letter_array;

static int32_t fold(int32_t code)
{
    for (size_t i = 0; i < COUNT_OF(LIKENESSES); i++) {
        for (const uint16_t *from = LIKENESSES[i].from; *from; from++) {
            if (*from == code) {
                return LIKENESSES[i].to;
            }
        }
    }
    if (code == u'\u0338') {
        return LETTER_UNKNOWN; /* the stroke that makes ∉ of ∈ */
    }
    if (code < 0x80) {
        return code < ' ' && code != '\n' ? ' ' : code;
    }
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_ZS:
        return ' ';
    case UTF8PROC_CATEGORY_PD:
        return '-';
    case UTF8PROC_CATEGORY_SO:
        return code == u'©' ? code : u'•';
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_MN:
        return 0;
    default:
        return code;
    }
}

static bool add(struct job *job, letter_array *letters, int32_t code, struct span span)
{
    bool capital = (code >= 'A' && code <= 'Z') || (code >= u'А' && code <= u'Я') || code == u'Ё';
    if (code == u'ё' || code == u'Ё') {
        code = u'е';
    } else if (capital) {
        code += 'a' - 'A'; /* the same distance in both alphabets */
    }
    uint16_t kept = code > UINT16_MAX ? LETTER_UNKNOWN : (uint16_t)code;
    return !code ||
           array_push(job, letters, (struct letter){(uint32_t)span.begin, (uint32_t)span.end, kept, capital});
}

static bool add_character(struct job *job, letter_array *letters, int32_t code, struct span span)
{
    if ((code >= u'А' && code <= u'я') || code == ' ' || code == u'№' || code == u'…') {
        return add(job, letters, code, span);
    }
    struct letter *last = &letters->items[letters->count - 1];
    if (code == u'\u0306' && last->code == u'и') {
        last->code = u'й';
        last->end = (uint32_t)span.end;
        return true;
    }
    if (code < 0x80 || code == u'≠' || fold(code) != code) {
        return add(job, letters, fold(code), span);
    }
    /* Mathematical italics, ½ and the like become plain characters; a raised digit stays a power. */
    int32_t parts[LONGEST_EXPANSION];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(code, parts, LONGEST_EXPANSION, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    if (count < 0 || count > LONGEST_EXPANSION) {
        return add(job, letters, LETTER_UNKNOWN, span);
    }
    utf8proc_propval_t kind = utf8proc_get_property(code)->decomp_type;
    if (kind == UTF8PROC_DECOMP_TYPE_SUB && is_digit(last->code)) {
        return add(job, letters, LETTER_UNKNOWN, span); /* the base of a number system */
    }
    bool raised = kind == UTF8PROC_DECOMP_TYPE_SUPER;
    bool continues = last->end == span.begin && last->end - last->begin > 1 && is_digit(last->code);
    bool done = !raised || continues || add(job, letters, '^', span);
    for (utf8proc_ssize_t i = 0; done && i < count; i++) {
        done = add(job, letters, fold(parts[i]), span);
    }
    return done;
}

/* The size of the HTML tag at `text`, or 0. A formula such as "1<s and s>0" is no tag. */
static size_t tag_size(const char *text)
{
    const char *name = text + 1 + (text[1] == '/');
    size_t name_size = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    size_t size = strcspn(text + 1, "<>\n") + 1;
    bool is_variable = name_size == 1 && !strchr("abipu", *name);
    return name_size && !is_variable && size < LONGEST_TAG && text[size] == '>' ? size + 1 : 0;
}

/* The size of the markup at `text`, or 0. */
static size_t read_markup(const char *text, int32_t *code)
{
    if (*text == ' ' || (unsigned char)*text >= 0x80) {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(MARKUP); i++) {
        const char *spelling = MARKUP[i].spelling;
        if (*spelling == *text && strncmp(text, spelling, strlen(spelling)) == 0) {
            *code = MARKUP[i].code;
            return strlen(spelling);
        }
    }
    /* A link in Markdown keeps only its words. */
    const char *link = *text == '[' || *text == ']' ? text + strcspn(text, "]\n") : "";
    if (strncmp(link, "](", strlen("](")) == 0 && link[strcspn(link, ") \n")] == ')') {
        return link > text ? 1 : strcspn(link, ")") + 1;
    }
    if (*text == '#' && is_digit((uint32_t)text[1])) {
        *code = u'№';
        return 1;
    }
    size_t size = *text == '<' ? tag_size(text) : 0;
    bool breaks =
        size && (text[1] == 'p' || text[1] == 'l' || text[1] == 'd' || strncmp(text, "<br", 3) == 0);
    *code = breaks ? '\n' : 0;
    return size;
}

const struct letter *letter_beside(const struct letter *letter, int step)
{
    do {
        letter += step;
    } while (letter->code == ' ');
    return letter;
}

const struct letter *letters_skip(const struct letter *letter, const uint16_t *codes)
{
    while (*codes && letter->code == *codes) {
        letter++;
        codes++;
    }
    return *codes ? NULL : letter;
}

static bool is_formula(const struct letter *letter)
{
    return is_latin(letter->code) || is_digit(letter->code);
}

/* A star multiplies in "2 * x" and in the short form "*2"; any other is Markdown. */
static bool multiplies(const struct letter *star, const struct letter *kept)
{
    const struct letter *next = letter_beside(star, 1);
    if (is_formula(kept->code == ' ' ? kept - 1 : kept) && is_formula(next)) {
        return true;
    }
    for (next = star + 1; is_digit(next->code); next++) {
    }
    return next > star + 1 && next->code != '*';
}

/* "Kкамней" is a variable and a word. */
static bool starts_stones(const struct letter *letter)
{
    return letter[0].code == u'к' && letter[1].code == u'а' && letter[2].code == u'м';
}

/* A Latin letter typed for a Russian one, as in "Bаня"; not a variable glued in, as in "былоSкамней". */
static uint16_t russian_twin(const struct letter *letter, const struct letter *before)
{
    const char *twin = is_latin(letter->code) ? strchr(LATIN_TWINS, letter->code) : NULL;
    if (!twin) {
        return 0;
    }
    const struct letter *next = letter + 1;
    while (next - letter < 4 && is_latin(next->code) && strchr(LATIN_TWINS, next->code)) {
        next++;
    }
    /* Alone before a Russian word, B and c are prepositions. */
    if (next->code == ' ' && next == letter + 1 && is_russian(next[1].code) && !starts_stones(next + 1) &&
        (!before->code || before->code == ' ' || before->code == '\n') &&
        strchr(letter->capital ? "b" : "c", letter->code)) {
        return RUSSIAN_TWINS[twin - LATIN_TWINS];
    }
    bool follows = is_russian(before->code);
    bool passes = letter->capital ? !follows && is_russian(next->code) && !starts_stones(next)
                                  : twin - LATIN_TWINS < SMALL_TWINS && (follows || is_russian(next->code));
    return passes ? RUSSIAN_TWINS[twin - LATIN_TWINS] : 0;
}

/* The letter that goes on with a word which `hyphen` broke, or NULL. */
static struct letter *rest_of_word(struct letter *hyphen)
{
    struct letter *next = hyphen + 1;
    while (next->code == ' ' || next->code == '\n') {
        next++;
    }
    return is_russian(next->code) && !next->capital ? next : NULL;
}

/* A bar parts the cells of a line that opens with one. Elsewhere a scanner may have put it for a 1. */
static void settle_bars(struct letter *first, const struct letter *end)
{
    bool in_table = false;
    for (struct letter *letter = first; letter < end; letter++) {
        if (letter == first || letter[-1].code == '\n') {
            in_table = letter->code == '|';
        }
        if (letter->code == '|') {
            letter->code = in_table ? ' ' : LETTER_UNKNOWN;
        }
    }
}

/* Returns how many letters are left. */
static size_t tidy(struct letter *first, const struct letter *end)
{
    struct letter *kept = first - 1;
    for (struct letter *letter = first; letter < end; letter++) {
        struct letter *rest = letter->code == '-' && is_russian(kept->code) ? rest_of_word(letter) : NULL;
        uint16_t twin = russian_twin(letter, kept);
        bool is_space = letter->code == ' ' || letter->code == '\n';
        if (rest) {
            letter = rest - 1;
        } else if (is_space && (kept->code == ' ' || kept->code == '\n')) {
            kept->code = letter->code == '\n' ? '\n' : kept->code;
        } else if (letter->code == '>' && (kept->code == '\n' || !kept->code) &&
                   !is_digit(letter_beside(letter, 1)->code)) {
            continue; /* a quotation in Markdown */
        } else if (letter->code != '*' || multiplies(letter, kept)) {
            *++kept = *letter;
            kept->code = twin ? twin : kept->code;
        } else if (kept->code == '\n' && letter[1].code == ' ') {
            *++kept = *letter;
            kept->code = u'•';
        }
    }
    memset(kept + 1, 0, MARGIN * sizeof *kept);
    return (size_t)(kept + 1 - first);
}

bool letters_clean(struct job *job, const struct source *source, struct letters *letters)
{
    letter_array all = {0};
    if (!array_reserve(job, &all, source->size * 2 / 3 + MARGIN)) {
        return false;
    }
    memset(all.items, 0, MARGIN * sizeof *all.items);
    all.count = MARGIN;
    for (size_t at = 0, size = 0; at < source->size; at += size) {
        int32_t code = 0;
        size = read_markup(source->bytes + at, &code);
        bool done = false;
        if (size) {
            done = add(job, &all, code, (struct span){at, at + size});
        } else {
            const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)source->bytes + at;
            size = (size_t)utf8proc_iterate(bytes, (utf8proc_ssize_t)(source->size - at), &code);
            done = add_character(job, &all, code, (struct span){at, at + size});
        }
        if (!done) {
            return false;
        }
    }
    if (!array_reserve(job, &all, MARGIN)) {
        return false;
    }
    memset(all.items + all.count, 0, MARGIN * sizeof *all.items);
    letters->items = all.items + MARGIN;
    settle_bars(letters->items, all.items + all.count);
    letters->count = tidy(letters->items, all.items + all.count);
    return true;
}
