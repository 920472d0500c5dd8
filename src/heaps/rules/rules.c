/* Reads the names, codes and subtraction sets that stand for heap games. */
#include "heaps/rules/rules.h"

#include "core/number.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

struct named_game {
    const char *names[5]; /* as fold_name leaves them */
    enum heap_family family;
    const char *key;
    struct phrase title, remark;
};

static const struct named_game NAMED_GAMES[] = {
    {{"kayles", "кейлс", "кегли"}, HEAPS_OCTAL, "0.77", {"Kayles", "Кегли"}},
    {{"dawson", "dawsonchess", "dawsonschess", "доусон"},
     HEAPS_OCTAL,
     "0.137",
     {"Dawson's chess", "Шахматы Доусона"}},
    {{"dawsonkayles", "dawsonskayles"}, HEAPS_OCTAL, "0.07", {"Dawson's Kayles", "Кегли Доусона"}},
    {{"officers", "офицеры"}, HEAPS_OCTAL, "0.6", {"Officers", "Офицеры"}},
    {{"treblecross"},
     HEAPS_OCTAL,
     "0.007",
     {"Treblecross", "Три креста"},
     {"In Treblecross a heap of n stands for an empty strip of n − 2 cells.",
      "В игре «Три креста» куча размера n означает пустую полоску из n − 2 клеток."}},
    {{"nim", "ним"}, HEAPS_NIM, "nim", {"Nim", "Ним"}},
    {{"lasker", "laskernim", "laskersnim", "ласкер"},
     HEAPS_LASKER,
     "lasker",
     {"Lasker's Nim", "Ним Ласкера"}},
    {{"grundy", "grundygame", "grundysgame", "гранди"},
     HEAPS_GRUNDY,
     "grundy",
     {"Grundy's game", "Игра Гранди"}},
};

static const struct heap_take UNEQUAL_SPLIT = {0, LEAVES_UNEQUAL};

static const char TAKE_PREFIX[] = "take:";

enum { TAKE_PREFIX_SIZE = sizeof TAKE_PREFIX - 1, NAME_ROOM = 40 };

typedef ARRAY(struct heap_take) take_array;

/* Lower case, without the spaces, hyphens and apostrophes that people put in names; cut to fit. */
static void fold_name(const char *word, size_t size, char folded[NAME_ROOM])
{
    size_t length = 0;
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t step = 0;
    for (size_t at = 0; at < size && length + 5 < NAME_ROOM; at += (size_t)step) {
        step = utf8proc_iterate((const utf8proc_uint8_t *)word + at, (utf8proc_ssize_t)(size - at), &letter);
        if (step <= 0) {
            break;
        }
        if (letter != ' ' && letter != '-' && letter != '_' && letter != '\'' && letter != 0x2019) {
            length +=
                (size_t)utf8proc_encode_char(utf8proc_tolower(letter), (utf8proc_uint8_t *)folded + length);
        }
    }
    folded[length] = '\0';
}

static const struct named_game *game_by_name(const char *word, size_t size)
{
    char folded[NAME_ROOM];
    fold_name(word, size, folded);
    for (size_t i = 0; i < COUNT_OF(NAMED_GAMES); i++) {
        for (const char *const *name = NAMED_GAMES[i].names; *name; name++) {
            if (strcmp(*name, folded) == 0) {
                return &NAMED_GAMES[i];
            }
        }
    }
    return NULL;
}

static bool is_subtraction_set(const char *word, size_t size)
{
    char folded[NAME_ROOM];
    fold_name(word, size < TAKE_PREFIX_SIZE ? size : TAKE_PREFIX_SIZE, folded);
    return strcmp(folded, TAKE_PREFIX) == 0;
}

/* Digits around one point, or around a comma, which is the Russian point. */
static bool is_code(const char *word, size_t size)
{
    size_t points = 0;
    for (size_t at = 0; at < size; at++) {
        if (word[at] == '.' || word[at] == ',') {
            points++;
        } else if (!is_digit(word[at])) {
            return false;
        }
    }
    return points == 1 && size > 1;
}

bool heap_rules_named(const char *word, size_t size)
{
    return is_code(word, size) || is_subtraction_set(word, size) || game_by_name(word, size);
}

static void adopt_takes(struct heap_rules *rules, const struct heap_take *takes, size_t count)
{
    rules->takes = takes;
    rules->take_count = count;
    for (size_t i = 0; i < count; i++) {
        rules->reach = takes[i].count;
        rules->splits |= takes[i].leaves >= LEAVES_TWO;
    }
}

static bool read_digits(struct job *job, const struct source *source, struct span digits, take_array *takes)
{
    for (size_t at = digits.begin; at < digits.end; at++) {
        struct heap_take take = {(int64_t)(at - digits.begin + 1), (unsigned)(source->bytes[at] - '0')};
        if (take.leaves > 7) {
            return job_fail_at(job, JOCUS_BAD_INPUT, source, (struct span){at, at + 1},
                               SAY("The digits of an octal code are 0 to 7, and this is {0}.",
                                   "В восьмеричном коде бывают только цифры от 0 до 7, а здесь {0}.",
                                   NUMBER(take.leaves)));
        }
        if (take.leaves != 0 && !array_push(job, takes, take)) {
            return false;
        }
    }
    return true;
}

static bool read_code(struct job *job, const struct source *source, struct span span,
                      struct heap_rules *rules)
{
    const char *word = source->bytes + span.begin;
    size_t point = strcspn(word, ".,");
    if (point > 1 || (point == 1 && word[0] != '0' && word[0] != '4')) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, source, (struct span){span.begin, span.begin + point},
            SAY("An octal code begins with 0. or, if a heap may be split without taking, with 4.",
                "Восьмеричный код начинается с 0. или, если кучу можно просто разделить, с 4."));
    }
    struct span digits = {span.begin + point + 1, span.end};
    if (digits.end - digits.begin > HEAP_MOST_DIGITS) {
        return job_fail_at(job, JOCUS_LIMIT, source, span,
                           SAY("An octal code may have at most {0} digits.",
                               "В восьмеричном коде может быть не больше {0} цифр.",
                               NUMBER(HEAP_MOST_DIGITS)));
    }
    take_array takes = {0};
    bool only_splits = word[0] == '4';
    if ((only_splits && !array_push(job, &takes, (struct heap_take){0, LEAVES_TWO})) ||
        !read_digits(job, source, digits, &takes)) {
        return false;
    }
    adopt_takes(rules, takes.items, takes.count);
    struct text key = text_new(job);
    text_add(&key, only_splits ? "4." : "0.");
    text_add_bytes(&key, source->bytes + digits.begin, (size_t)rules->reach);
    text_add(&key, rules->reach == 0 ? "0" : "");
    rules->key = text_string(&key);
    return job_ok(job);
}

static bool read_amount(struct job *job, const struct source *source, struct span span, int64_t *amount)
{
    enum number_reading reading = number_read(source->bytes + span.begin, span.end - span.begin, amount);
    if (reading == NUMBER_MALFORMED || (reading == NUMBER_READ && *amount < 1)) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, span,
                           SAY("Expected how many may be taken, from 1 up, as in take:1,3,4 or take:1..5.",
                               "Нужно указать, сколько можно брать, начиная с 1: take:1,3,4 или take:1..5."));
    }
    if (reading == NUMBER_TOO_LARGE || *amount > HEAP_MOST_TAKEN) {
        return job_fail_at(job, JOCUS_LIMIT, source, span,
                           SAY("A move may take at most {0}.", "За ход можно брать не больше {0}.",
                               NUMBER(HEAP_MOST_TAKEN)));
    }
    return true;
}

/* One member of a set, or a range of them: 3, 1..5 or 1-5. */
static bool read_range(struct job *job, const struct source *source, struct span span, number_array *amounts)
{
    span.begin += strspn(source->bytes + span.begin, " ");
    span.begin = span.begin < span.end ? span.begin : span.end;
    while (span.end > span.begin && source->bytes[span.end - 1] == ' ') {
        span.end--;
    }
    size_t gap = span.begin + strcspn(source->bytes + span.begin, ".-,");
    int64_t least = 0;
    int64_t most = 0;
    struct span first = {span.begin, gap < span.end && gap > span.begin ? gap : span.end};
    struct span last = first;
    if (first.end < span.end && (source->bytes[gap] == '-' || source->bytes[gap + 1] == '.')) {
        last = (struct span){gap + (source->bytes[gap] == '-' ? 1 : 2), span.end};
    } else {
        first.end = last.end = span.end;
    }
    if (!read_amount(job, source, first, &least) || !read_amount(job, source, last, &most)) {
        return false;
    }
    if (most < least) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, span,
                           SAY("A range goes from the smaller number to the larger.",
                               "В промежутке сначала пишется меньшее число."));
    }
    if (most - least >= HEAP_MOST_TAKES - (int64_t)amounts->count) {
        return job_fail_at(job, JOCUS_LIMIT, source, span,
                           SAY("A subtraction set may have at most {0} members.",
                               "В множестве вычитания может быть не больше {0} чисел.",
                               NUMBER(HEAP_MOST_TAKES)));
    }
    for (int64_t amount = least; amount <= most; amount++) {
        if (!array_push(job, amounts, amount)) {
            return false;
        }
    }
    return true;
}

/* Runs of three or more become ranges, so that a long set has a short name. */
static const char *spell_set(struct job *job, const take_array *takes)
{
    struct text key = text_new(job);
    text_add(&key, TAKE_PREFIX);
    for (size_t i = 0; i < takes->count; i++) {
        size_t last = i;
        while (last + 1 < takes->count && takes->items[last + 1].count == takes->items[last].count + 1) {
            last++;
        }
        text_add(&key, i > 0 ? "," : "");
        text_add_number(&key, takes->items[i].count);
        if (last >= i + 2) {
            i = last;
            text_add(&key, "..");
            text_add_number(&key, takes->items[i].count);
        }
    }
    return text_string(&key);
}

static bool read_set(struct job *job, const struct source *source, struct span span, struct heap_rules *rules)
{
    number_array amounts = {0};
    for (size_t at = span.begin + TAKE_PREFIX_SIZE; at <= span.end;) {
        size_t end = at + strcspn(source->bytes + at, ",");
        end = end < span.end ? end : span.end;
        if (!read_range(job, source, (struct span){at, end}, &amounts)) {
            return false;
        }
        at = end + 1;
    }
    if (amounts.count > 1) {
        qsort(amounts.items, amounts.count, sizeof *amounts.items, number_compare);
    }
    take_array takes = {0};
    for (size_t i = 0; i < amounts.count; i++) {
        struct heap_take take = {amounts.items[i], LEAVES_NOTHING | LEAVES_ONE};
        if ((i == 0 || take.count != amounts.items[i - 1]) && !array_push(job, &takes, take)) {
            return false;
        }
    }
    adopt_takes(rules, takes.items, takes.count);
    rules->key = spell_set(job, &takes);
    return job_ok(job);
}

static bool adopt_named_game(struct job *job, const struct named_game *game, struct heap_rules *rules)
{
    if (game->family == HEAPS_OCTAL) {
        struct source code = {"rules", game->key, strlen(game->key)};
        return read_code(job, &code, (struct span){0, code.size}, rules);
    }
    rules->family = game->family;
    rules->key = game->key;
    rules->splits = game->family == HEAPS_LASKER;
    if (game->family == HEAPS_GRUNDY) {
        adopt_takes(rules, &UNEQUAL_SPLIT, 1);
    }
    return true;
}

static const char *title_of(struct job *job, const struct heap_rules *rules)
{
    for (size_t i = 0; i < COUNT_OF(NAMED_GAMES); i++) {
        const struct named_game *game = &NAMED_GAMES[i];
        if (strcmp(game->key, rules->key) == 0) {
            return game->family == HEAPS_OCTAL
                       ? job_say(job, SAY("{0} ({1})", "{0} ({1})", PHRASE(&game->title), STRING(game->key)))
                       : phrase_in(&game->title, job->language);
        }
    }
    return rules->key;
}

bool heap_rules_read(struct job *job, const struct source *source, struct span span, struct heap_rules *rules)
{
    const char *word = source->bytes + span.begin;
    size_t size = span.end - span.begin;
    const struct named_game *game = game_by_name(word, size);
    *rules = (struct heap_rules){.family = HEAPS_OCTAL};
    bool read = false;
    if (is_code(word, size)) {
        read = read_code(job, source, span, rules);
    } else if (is_subtraction_set(word, size)) {
        read = read_set(job, source, span, rules);
    } else if (game) {
        read = adopt_named_game(job, game, rules);
    } else if (strcspn(word, "0123456789|") < size) {
        job_fail_at(
            job, JOCUS_BAD_INPUT, source, span,
            SAY("Expected just a game here, such as nim or 0.77. The heaps come after it: nim 3 4 5.",
                "Здесь нужно только название или код игры, например nim или 0.77. Кучи пишутся после него: nim 3 4 5."));
    } else {
        job_fail_at(
            job, JOCUS_BAD_INPUT, source, span,
            SAY("There is no such game. Give an octal code (0.77), a set (take:1,3,4), a rule file, or "
                "one of {0}.",
                "Такой игры нет. Укажите восьмеричный код (0.77), множество (take:1,3,4), файл правил "
                "или одно из названий: {0}.",
                STRING("kayles, dawson, dawson-kayles, officers, treblecross, nim, lasker, grundy")));
    }
    if (!read) {
        return false;
    }
    rules->bottles = strcmp(rules->key, NAMED_GAMES[0].key) == 0;
    rules->title = title_of(job, rules);
    rules->remark = game && game->remark.english ? &game->remark : NULL;
    return job_ok(job);
}

bool heap_rules_of(struct job *job, const char *word, struct heap_rules *rules)
{
    struct source source = {"rules", word, strlen(word)};
    return heap_rules_read(job, &source, (struct span){0, source.size}, rules);
}
