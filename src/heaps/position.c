/*
 * Reads and spells positions.
 *
 * `a^k` is k heaps of a, as the literature writes it. Only 10^6 to 10^18 are powers, because nobody means
 * eighteen heaps of ten by 10^18; `**` and `e` always make one number.
 */
#include "heaps/position.h"

#include "core/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_POWER_OF_TEN = 6,
    USUAL_POWER_OF_TEN = 18,
    LEAST_DOUBTFUL_REPEATS = 10,
    LEAST_REPEATS_SPELLED = 5
};

static const char DIGITS[] = "0123456789";
static const char SPACES[] = " \t\r\n";
static const char *const SEPARATORS[] = {" ", "\t", "\r", "\n", ",",      ";",      "+",
                                         "(", ")",  "[",  "]",  "\u00a0", "\u2013", "\u2014"};

struct scanner {
    struct job *job;
    const struct source *source;
    const struct heap_rules_reader *reader;
    struct heap_position *position;
    size_t at;
    size_t game;
    struct span bare_game; /* the word that named the game, until it has been given a heap */
};

static bool fail(const struct scanner *scanner, jocus_status status, size_t begin,
                 const struct message *message)
{
    return job_fail_at(scanner->job, status, scanner->source, (struct span){begin, scanner->at}, message);
}

static bool add_heaps(struct scanner *scanner, size_t begin, int64_t size, int64_t copies)
{
    struct heap_position *position = scanner->position;
    scanner->bare_game = (struct span){0};
    if (size == 0) {
        return true;
    }
    if (copies > HEAP_MOST_HEAPS - (int64_t)position->heaps.count) {
        return fail(scanner, JOCUS_LIMIT, begin,
                    SAY("A position may have at most {0} heaps.", "В позиции может быть не больше {0} куч.",
                        NUMBER(HEAP_MOST_HEAPS)));
    }
    for (int64_t i = 0; i < copies; i++) {
        if (!array_push(scanner->job, &position->heaps, (struct heap){scanner->game, size})) {
            return false;
        }
    }
    return true;
}

static bool check_size(const struct scanner *scanner, size_t begin, int64_t *size)
{
    const char *text = scanner->source->bytes + begin;
    enum number_reading reading = number_read(text, scanner->at - begin, size);
    if (reading == NUMBER_MALFORMED) {
        return fail(scanner, JOCUS_BAD_INPUT, begin,
                    SAY("Expected a whole number.", "Здесь должно быть целое число."));
    }
    if (reading == NUMBER_TOO_LARGE || *size > HEAP_MOST) {
        return fail(
            scanner, JOCUS_LIMIT, begin,
            SAY("A heap may have at most 2·10^18 stones.", "В куче может быть не больше 2·10^18 камней."));
    }
    if (text[0] == '0' && is_digit(text[1])) {
        return fail(scanner, JOCUS_BAD_INPUT, begin,
                    SAY("A heap cannot begin with 0. Write a long number without gaps or commas, or as 1e6.",
                        "Размер кучи не может начинаться с 0. Пишите длинное число слитно или как 1e6."));
    }
    return true;
}

static bool read_number(struct scanner *scanner, int64_t *number)
{
    size_t begin = scanner->at;
    scanner->at += strspn(scanner->source->bytes + begin, "0123456789_eE*.");
    return check_size(scanner, begin, number);
}

static bool read_heap(struct scanner *scanner)
{
    const char *text = scanner->source->bytes;
    size_t begin = scanner->at;
    int64_t size = 0;
    int64_t copies = 1;
    if (!read_number(scanner, &size)) {
        return false;
    }
    bool power = strcspn(text + begin, "*eE") < scanner->at - begin;
    if (text[scanner->at] == '^') {
        scanner->at++;
        if (!read_number(scanner, &copies)) {
            return false;
        }
        bool is_power = size == 10 && copies >= LEAST_POWER_OF_TEN;
        if (size == 10 ? copies > 2 && copies != USUAL_POWER_OF_TEN
                       : size > 1 && copies >= LEAST_DOUBTFUL_REPEATS) {
            scanner->position->doubtful_base = size;
            scanner->position->doubtful_exponent = copies;
            scanner->position->read_as_power = is_power;
        }
        if (is_power) {
            power = true;
            copies = 1;
            if (!check_size(scanner, begin, &size)) {
                return false;
            }
        }
    }
    if (power && (text[scanner->at] == '+' || text[scanner->at] == '-')) {
        scanner->at += 1 + strspn(text + scanner->at + 1, DIGITS);
        return fail(
            scanner, JOCUS_BAD_INPUT, begin,
            SAY("This could be one heap or two. Write one in full, or put a space between two.",
                "Это можно понять и как одну кучу, и как две. Одну запишите цифрами, две — через пробел."));
    }
    return add_heaps(scanner, begin, size, copies);
}

static bool check_game_has_heaps(const struct scanner *scanner)
{
    return scanner->bare_game.end == 0 ||
           job_fail_at(scanner->job, JOCUS_BAD_INPUT, scanner->source, scanner->bare_game,
                       SAY("This names a game, but no heap follows it. A heap is a whole number.",
                           "Здесь названа игра, но после неё нет куч. Размер кучи — целое число."));
}

static bool read_game(struct scanner *scanner)
{
    struct heap_position *position = scanner->position;
    size_t begin = scanner->at;
    scanner->at += strcspn(scanner->source->bytes + begin, SPACES);
    struct span word = {begin, scanner->at};
    struct heap_rules rules;
    if (!scanner->reader) {
        return fail(scanner, JOCUS_BAD_INPUT, begin,
                    SAY("Expected the size of a heap.", "Здесь должен быть размер кучи."));
    }
    if (!check_game_has_heaps(scanner) ||
        !scanner->reader->read(scanner->reader->context, scanner->source, word, &rules)) {
        return false;
    }
    scanner->bare_game = word;
    for (scanner->game = 0; scanner->game < position->games.count; scanner->game++) {
        if (strcmp(position->games.items[scanner->game].key, rules.key) == 0) {
            return true;
        }
    }
    if (position->games.count == HEAP_MOST_GAMES) {
        return fail(scanner, JOCUS_LIMIT, begin,
                    SAY("A sum may have at most {0} different games.",
                        "В сумме может быть не больше {0} разных игр.", NUMBER(HEAP_MOST_GAMES)));
    }
    return array_push(scanner->job, &position->games, rules);
}

static size_t separator_size(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        size_t size = strlen(SEPARATORS[i]);
        if (strncmp(text, SEPARATORS[i], size) == 0) {
            return size;
        }
    }
    return 0;
}

/* A hyphen joins two heaps, as in 6-18, unless it opens a number. */
static bool read_hyphen(struct scanner *scanner)
{
    const char *text = scanner->source->bytes;
    size_t begin = scanner->at++;
    if (is_digit(text[scanner->at]) && (begin == 0 || !is_digit(text[begin - 1]))) {
        scanner->at += strspn(text + scanner->at, DIGITS);
        return fail(scanner, JOCUS_BAD_INPUT, begin,
                    SAY("A heap cannot be negative.", "Размер кучи не может быть отрицательным."));
    }
    return true;
}

static bool read_item(struct scanner *scanner)
{
    size_t begin = scanner->at;
    const char *text = scanner->source->bytes + begin;
    size_t skipped = separator_size(text);
    if (skipped == 0) {
        /* The gaps of a picture, unless they begin a code or a path. */
        skipped = strspn(text, "._");
        bool ends_gap = text[skipped] == '|' || text[skipped] == '\0' || separator_size(text + skipped) > 0;
        skipped = ends_gap ? skipped : 0;
    }
    if (skipped > 0) {
        scanner->at += skipped;
        return true;
    }
    if (text[0] == '|') {
        scanner->at += strspn(text, "|");
        return add_heaps(scanner, begin, (int64_t)(scanner->at - begin), 1);
    }
    if (text[0] == '-') {
        return read_hyphen(scanner);
    }
    bool opens_code = (text[0] == '0' || text[0] == '4') && text[1] == '.';
    return is_digit(text[0]) && !opens_code ? read_heap(scanner) : read_game(scanner);
}

bool heap_position_read(struct job *job, const struct source *source, const struct heap_rules_reader *reader,
                        struct heap_position *position)
{
    struct scanner scanner = {.job = job, .source = source, .reader = reader, .position = position};
    while (scanner.at < source->size) {
        if (!read_item(&scanner)) {
            return false;
        }
    }
    return check_game_has_heaps(&scanner);
}

int64_t heap_position_total(const struct heap_position *position)
{
    int64_t total = 0;
    for (size_t i = 0; i < position->heaps.count; i++) {
        if (!checked_add(total, position->heaps.items[i].size, &total)) {
            return INT64_MAX;
        }
    }
    return total;
}

int heap_compare(const void *left, const void *right)
{
    const struct heap *a = left;
    const struct heap *b = right;
    return a->game != b->game ? (a->game < b->game ? -1 : 1) : number_compare(&a->size, &b->size);
}

const struct heap *heap_position_sorted(struct job *job, const struct heap_position *position)
{
    struct heap *heaps = job_alloc(job, position->heaps.count + 1, sizeof *heaps);
    if (heaps && position->heaps.count > 0) {
        memcpy(heaps, position->heaps.items, position->heaps.count * sizeof *heaps);
        qsort(heaps, position->heaps.count, sizeof *heaps, heap_compare);
    }
    return heaps;
}

void heap_position_spell(const struct heap_position *position, struct text *text)
{
    const struct heap *heaps = position->heaps.items;
    size_t count = position->heaps.count;
    text_add(text, count == 0 ? "—" : "");
    for (size_t i = 0; i < count;) {
        if (position->games.count > 1 && (i == 0 || heaps[i].game != heaps[i - 1].game)) {
            text_format(text, "%s%s: ", i > 0 ? " + " : "", position->games.items[heaps[i].game].title);
        } else if (i > 0) {
            text_add_char(text, ' ');
        }
        size_t copies = 1;
        while (i + copies < count && heaps[i + copies].game == heaps[i].game &&
               heaps[i + copies].size == heaps[i].size) {
            copies++;
        }
        text_add_number(text, heaps[i].size);
        if (copies >= LEAST_REPEATS_SPELLED && heaps[i].size != 10) {
            text_format(text, "^%zu", copies);
            i += copies - 1;
        }
        i++;
    }
}
