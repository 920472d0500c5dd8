/*
 * Chooses among the dialects. The look of a text shows which of them could matter, and which it is likely to
 * be in; readings are then tried from the likeliest outwards, each in a job of its own.
 */
#include "juggle/notation/script.h"
#include "juggle/notation/spell.h"

#include <string.h>

enum { MOST_BYTES = 1 << 19, UNKNOWN_MARK = 1 };

static const char DIGITS[] = "0123456789";
static const char CAPITALS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/* What a Russian keyboard or a word processor puts in the place of a mark. */
static const struct {
    const char *character;
    char mark;
} LOOKALIKES[] = {{"х", 'x'},  {"Х", 'x'},  {"×", 'x'}, {"р", 'p'},      {"Р", 'p'},      {"\t", ' '},
                  {"\n", ' '}, {"\r", ' '}, {";", ','}, {"\u00a0", ' '}, {"\u202f", ' '}, {"\ufeff", ' '}};

static char fold_character(const char *bytes, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(LOOKALIKES); i++) {
        if (strlen(LOOKALIKES[i].character) == size && memcmp(LOOKALIKES[i].character, bytes, size) == 0) {
            return LOOKALIKES[i].mark;
        }
    }
    return (char)(size == 1 ? *bytes : UNKNOWN_MARK);
}

static bool fold(struct job *job, const struct source *source, struct folded *text)
{
    if (source->size > MOST_BYTES) {
        job_fail(job, JOCUS_LIMIT,
                 SAY("A pattern may take at most {0} bytes.",
                     "Запись трюка может занимать не больше {0} байт.", NUMBER(MOST_BYTES)));
        return false;
    }
    *text = (struct folded){source, job_alloc(job, source->size + 1, 1),
                            job_alloc(job, source->size + 1, sizeof *text->offsets)};
    if (!text->marks || !text->offsets) {
        return false;
    }
    for (size_t at = 0, count = 0; at < source->size; count++) {
        size_t end = character_end(source->bytes, source->size, at);
        text->marks[count] = fold_character(source->bytes + at, end - at);
        text->offsets[count + 1] = (uint32_t)end;
        at = end;
    }
    return true;
}

/* Whether a mark of `first` is ever directly followed by one of `second`. */
static bool has_pair(const char *marks, const char *first, const char *second)
{
    for (marks = strpbrk(marks, first); marks && marks[1] != '\0'; marks = strpbrk(marks + 1, first)) {
        if (strchr(second, marks[1])) {
            return true;
        }
    }
    return false;
}

/* Whether so many marks of a set stand in a row outside all pairs, multiplexes and braces. */
static bool has_loose(const char *marks, const char *set, unsigned wanted)
{
    unsigned run = 0;
    for (ptrdiff_t depth = 0; *marks != '\0' && run < wanted; marks++) {
        depth += (strchr("([{", *marks) != NULL) - (strchr(")]}", *marks) != NULL);
        run = depth == 0 && strchr(set, *marks) ? run + 1 : 0;
    }
    return run == wanted;
}

struct hunch {
    unsigned possible; /* dialects that could change the reading */
    unsigned likely;
};

static void suspect(struct hunch *hunch, unsigned dialect, bool is_possible, bool is_likely)
{
    hunch->possible |= is_possible ? dialect : 0;
    hunch->likely |= is_possible && is_likely ? dialect : 0;
}

static struct hunch look_over(const char *marks, unsigned jugglers)
{
    marks += strspn(marks, " ");
    const char *gap = marks + strcspn(marks, " ");
    bool is_spaced = gap[strspn(gap, " ")] != '\0';
    bool is_passing = strchr(marks, '<') != NULL;
    bool has_commas = has_loose(marks, ",", 1);
    bool is_numbers = is_spaced && marks[strspn(marks, "0123456789 ")] == '\0';
    bool is_shared = !is_passing && (jugglers > 0 || has_pair(marks, "0123456789xX", "pP"));
    struct hunch hunch = {0};
    suspect(&hunch, DIALECT_NUMBERS, has_loose(marks, DIGITS, 2) && (has_commas || is_numbers), has_commas);
    suspect(&hunch, DIALECT_CAPITALS, strpbrk(marks, CAPITALS), marks[strspn(marks, CAPITALS)] == '\0');
    suspect(&hunch, DIALECT_WORD,
            strpbrk(marks + (*marks != '\0'), "xX") && !strpbrk(marks, "(<*") &&
                !has_pair(marks, "RL", DIGITS),
            !strpbrk(marks, DIGITS));
    suspect(&hunch, DIALECT_COMPACT, is_passing && has_pair(marks, "pPx", DIGITS), false);
    suspect(&hunch, DIALECT_LETTERED, is_passing && has_pair(marks, "px", "ABCDEFGHIJKL"), true);
    suspect(&hunch, DIALECT_STRAIGHT, is_passing && strpbrk(marks, "pP"), false);
    suspect(&hunch, DIALECT_RESTART, strpbrk(marks, "(xRL"), false);
    suspect(&hunch, DIALECT_PRECHAC, is_shared, jugglers > 0 || is_spaced || strchr(marks, '.'));
    suspect(&hunch, DIALECT_UNISON, is_shared, false);
    return hunch;
}

/* What the readings tried so far have given. */
struct contest {
    struct job *job;
    struct folded text;
    unsigned jugglers;
    struct reading *best;
    bool has_pattern;
    struct error error; /* of the reading that got furthest */
};

static bool weigh(struct contest *contest, struct job *trial, const struct reading *reading)
{
    struct reading *best = contest->best;
    if (!contest->has_pattern || (reading->valid && !best->valid)) {
        contest->has_pattern = true;
        *best = *reading;
        return pattern_copy(contest->job, &best->pattern, &reading->pattern);
    }
    if (reading->valid &&
        strcmp(pattern_text(trial, &reading->pattern), pattern_text(trial, &best->pattern)) != 0) {
        best->rival = pattern_text(contest->job, &reading->pattern);
    }
    return job_ok(contest->job);
}

static bool try_dialect(struct contest *contest, unsigned dialect)
{
    struct job trial;
    job_begin_child(&trial, contest->job);
    struct script script;
    struct reading reading = {.dialect = dialect};
    if (script_scan(&trial, &contest->text, dialect, &script) &&
        script_arrange(&trial, &script, contest->jugglers, &reading.pattern) &&
        pattern_check(&trial, &reading.pattern, &reading.valid)) {
        reading.has_modifiers = script.has_modifiers;
        weigh(contest, &trial, &reading);
    }
    /* An error with no place is the budget's, and no other reading would fare better. */
    if (job_ok(&trial) || trial.error.line == 0) {
        return job_join(contest->job, &trial) && job_poll(contest->job);
    }
    if (contest->error.status == JOCUS_DONE || trial.error.span.begin > contest->error.span.begin) {
        contest->error = trial.error;
    }
    job_end(&trial);
    return true;
}

static bool makes_sense(unsigned dialect, unsigned jugglers, const struct hunch *hunch)
{
    unsigned sharing = dialect & (DIALECT_PRECHAC | DIALECT_UNISON);
    bool must_share = jugglers > 0 && hunch->possible & DIALECT_PRECHAC;
    return (dialect & ~hunch->possible) == 0 && sharing != (DIALECT_PRECHAC | DIALECT_UNISON) &&
           (sharing != 0 || !must_share);
}

bool pattern_read(struct job *job, const struct source *source, unsigned jugglers, struct reading *reading)
{
    *reading = (struct reading){0};
    struct contest contest = {.job = job, .jugglers = jugglers, .best = reading};
    if (!fold(job, source, &contest.text)) {
        return false;
    }
    struct hunch hunch = look_over(contest.text.marks, jugglers);
    for (int changes = 0; changes <= __builtin_popcount(hunch.possible); changes++) {
        for (unsigned change = 0; change <= hunch.possible && !reading->rival; change++) {
            unsigned dialect = hunch.likely ^ change;
            if (__builtin_popcount(change) == changes && makes_sense(dialect, jugglers, &hunch) &&
                !try_dialect(&contest, dialect)) {
                return false;
            }
        }
    }
    job_free(job, contest.text.marks);
    job_free(job, contest.text.offsets);
    return contest.has_pattern || job_fail_with(job, &contest.error);
}

bool pattern_read_valid(struct job *job, const struct source *source, struct reading *reading)
{
    if (!pattern_read(job, source, 0, reading)) {
        return false;
    }
    bool has_blanks = pattern_has_blanks(&reading->pattern);
    if (!reading->valid && strspn(source->bytes, "01") == source->size) {
        return job_fail_at(job, JOCUS_SAYS_NO, source, (struct span){0, source->size},
                           SAY("This pattern cannot be juggled. If it is a state, write “state:” before it.",
                               "Этот трюк невозможен. Если это состояние, напишите перед ним «state:»."));
    }
    return reading->valid ||
           job_fail_at(
               job, has_blanks ? JOCUS_BAD_INPUT : JOCUS_SAYS_NO, source, (struct span){0, source->size},
               has_blanks
                   ? SAY("A whole pattern is needed here. “jocus siteswap” fills in each “?”.",
                         "Здесь нужен трюк без пропусков. Заполнить «?» поможет «jocus siteswap».")
                   : SAY("This pattern cannot be juggled. “jocus siteswap” shows which throws collide.",
                         "Этот трюк невозможен. Какие броски сталкиваются, покажет «jocus siteswap»."));
}

const struct phrase *dialect_words(enum dialect dialect)
{
    static const struct phrase WORDS[] = {
        {"Each repetition was read as starting with the same hand.",
         "Каждый повтор прочитан так, что начинается с той же руки."},
        {"Digits in a row were read as one number.", "Идущие подряд цифры прочитаны как одно число."},
        {"Capitals were read as throws: A is 10, B is 11.",
         "Заглавные буквы прочитаны как броски: A — 10, B — 11."},
        {"x was read as the throw 33, not as a crossing.",
         "x прочитано как бросок 33, а не как знак смены руки."},
        {"A digit after p was read as the next throw, not as a juggler.",
         "Цифра после p прочитана как следующий бросок, а не как номер жонглёра."},
        {"A capital after p was read as a juggler: A is the first.",
         "Заглавная буква после p прочитана как имя жонглёра: A — первый."},
        {"Passes were read as straight, whatever their height, and those with x as diagonal.",
         "Передачи прочитаны как прямые при любой высоте, а передачи с x — как диагональные."},
        {"Read as a Préchac pattern: all the jugglers make these throws, each starting later than the last.",
         "Прочитано как прешак: все жонглёры делают эти броски, каждый со сдвигом от предыдущего."},
        {"Read as passing: all the jugglers make these throws at the same time.",
         "Прочитано как перекидка: все жонглёры делают эти броски одновременно."}};
    _Static_assert(1 << COUNT_OF(WORDS) == DIALECT_END, "a sentence for each dialect");
    return &WORDS[__builtin_ctz(dialect)];
}
