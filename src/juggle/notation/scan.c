/*
 * The grammar of patterns, in one dialect at a time:
 *
 *     pattern  [{delay,...}] item... [*]
 *     item     slot | (slot,slot)[!] | R | L | (item... [*] ^count) | <item... [*] | item... [*] ...>
 *     slot     toss | [toss toss...]
 *     toss     height[.fraction][x][p[juggler]][MODIFIERS] | ?
 *
 * Groups nest on a stack of fixed depth. A repeat copies cues and never reads text again, so the work is
 * bounded by the text and the limit on tosses.
 */
#include "juggle/notation/script.h"

#include <string.h>

enum { MOST_DEPTH = 16, MOST_SPACED_NUMBER = 35, FAR_TOO_LARGE = 100000000 };

/* An open bracket, and where every juggler stood when it opened. */
struct group {
    char bracket;
    size_t at;
    size_t first[JUGGLE_MOST_JUGGLERS];
    uint32_t beat[JUGGLE_MOST_JUGGLERS];
};

struct scanner {
    struct job *job;
    const struct folded *text;
    struct script *script;
    size_t at;
    bool is_passing, in_passing, has_commas;
    unsigned juggler;
    uint32_t beat[JUGGLE_MOST_JUGGLERS];
    size_t cue_count;
    struct group groups[MOST_DEPTH + 1];
    unsigned depth;
};

static char peek(const struct scanner *scanner)
{
    return scanner->text->marks[scanner->at];
}

/* Steps over one mark if it is among `marks`. */
static bool take(struct scanner *scanner, const char *marks)
{
    bool found = peek(scanner) != '\0' && strchr(marks, peek(scanner));
    scanner->at += found;
    return found;
}

static void skip(struct scanner *scanner, const char *marks)
{
    scanner->at += strspn(scanner->text->marks + scanner->at, marks);
}

static bool speaks(const struct scanner *scanner, unsigned dialect)
{
    return (scanner->script->dialect & dialect) != 0;
}

/* From mark `from` up to the scanner; if that is nothing, the mark that comes next. */
static struct span span_from(const struct scanner *scanner, size_t from)
{
    size_t end = scanner->at + (from == scanner->at && peek(scanner) != '\0');
    return (struct span){scanner->text->offsets[from], scanner->text->offsets[end]};
}

static bool refuse(const struct scanner *scanner, size_t from, const struct message *words)
{
    return job_fail_at(scanner->job, JOCUS_BAD_INPUT, scanner->text->source, span_from(scanner, from), words);
}

static bool exceed(const struct scanner *scanner, size_t from, const struct message *words)
{
    return job_fail_at(scanner->job, JOCUS_LIMIT, scanner->text->source, span_from(scanner, from), words);
}

static bool refuse_length(const struct scanner *scanner, size_t from)
{
    return exceed(scanner, from,
                  SAY("A pattern may have at most {0} beats and {1} throws.",
                      "В трюке может быть не больше {0} тактов и {1} бросков.", NUMBER(JUGGLE_MOST_PERIOD),
                      NUMBER(JUGGLE_MOST_TOSSES)));
}

static bool expect(struct scanner *scanner, const char *mark)
{
    return take(scanner, mark) ||
           refuse(scanner, scanner->at,
                  SAY("Expected “{0}” here.", "Здесь должно быть «{0}».", STRING(mark)));
}

static bool scan_number(struct scanner *scanner, uint32_t *number)
{
    if (!is_digit(peek(scanner))) {
        return refuse(scanner, scanner->at, SAY("Expected a number here.", "Здесь должно быть число."));
    }
    for (*number = 0; is_digit(peek(scanner)); scanner->at++) {
        *number = *number < FAR_TOO_LARGE ? *number * 10 + (uint32_t)(peek(scanner) - '0') : *number;
    }
    return true;
}

/* Adds an optional fraction to `ticks`. */
static bool scan_fraction(struct scanner *scanner, uint32_t *ticks)
{
    if (!take(scanner, ".")) {
        return true;
    }
    if (!is_digit(peek(scanner))) {
        return refuse(scanner, scanner->at,
                      SAY("Expected the digits of a fraction, as in 3.5p.",
                          "Здесь должны быть цифры дробной части, как в 3.5p."));
    }
    for (uint32_t unit = JUGGLE_TICKS / 10; is_digit(peek(scanner)); scanner->at++, unit /= 10) {
        *ticks += unit * (uint32_t)(peek(scanner) - '0');
    }
    return true;
}

/* -1 if the mark is not a throw. */
static int mark_height(const struct scanner *scanner, char mark)
{
    if (is_digit(mark)) {
        return mark - '0';
    }
    if (is_capital(mark) && speaks(scanner, DIALECT_CAPITALS)) {
        return mark - 'A' + 10;
    }
    return mark >= 'a' && mark <= 'z' ? mark - 'a' + 10 : -1;
}

static bool scan_height(struct scanner *scanner, bool by_numbers, uint32_t *ticks)
{
    size_t from = scanner->at;
    uint32_t height = 0;
    if (take(scanner, "{")) {
        if (!scan_number(scanner, &height) || !expect(scanner, "}")) {
            return false;
        }
    } else if (by_numbers && is_digit(peek(scanner))) {
        scan_number(scanner, &height);
        if (height > (scanner->has_commas ? 99 : MOST_SPACED_NUMBER)) {
            return refuse(scanner, from,
                          SAY("A throw this high is written in braces: {{100}.",
                              "Такой высокий бросок записывается в фигурных скобках: {{100}."));
        }
    } else if (mark_height(scanner, peek(scanner)) >= 0) {
        height = (uint32_t)mark_height(scanner, scanner->text->marks[scanner->at++]);
    } else {
        return refuse(scanner, from,
                      SAY("Expected a throw here: a digit, a letter, or a number in braces.",
                          "Здесь должен быть бросок: цифра, латинская буква или число в фигурных скобках."));
    }
    if (height > JUGGLE_MOST_HEIGHT) {
        return exceed(scanner, from,
                      SAY("The highest throw allowed is {0}.", "Самый высокий допустимый бросок — {0}.",
                          NUMBER(JUGGLE_MOST_HEIGHT)));
    }
    *ticks = height * JUGGLE_TICKS;
    return scan_fraction(scanner, ticks);
}

/* What follows a p. In a part that all jugglers share, it is always the next throw. */
static bool scan_catcher(struct scanner *scanner, struct cue *cue)
{
    size_t from = scanner->at;
    uint32_t catcher = 0;
    if (scanner->is_passing && is_digit(peek(scanner)) && !speaks(scanner, DIALECT_COMPACT)) {
        catcher = (uint32_t)(scanner->text->marks[scanner->at++] - '0');
        if (scanner->script->jugglers > 9 && is_digit(peek(scanner))) {
            catcher = catcher * 10 + (uint32_t)(scanner->text->marks[scanner->at++] - '0');
        }
    } else if (is_capital(peek(scanner)) && speaks(scanner, DIALECT_LETTERED)) {
        catcher = (uint32_t)(scanner->text->marks[scanner->at++] - 'A' + 1);
    } else {
        cue->catcher = CUE_PASSES_ON;
        return true;
    }
    if (catcher == 0 || catcher > scanner->script->jugglers) {
        return refuse(scanner, from,
                      SAY("There is no such juggler: the pattern has {0}.",
                          "Такого жонглёра нет: их в трюке {0}.", NUMBER(scanner->script->jugglers)));
    }
    cue->catcher = (uint8_t)catcher;
    return true;
}

static bool scan_marks(struct scanner *scanner, struct cue *cue)
{
    const char *cross = speaks(scanner, DIALECT_WORD) ? "" : "xX";
    cue->crosses = take(scanner, cross);
    if ((scanner->is_passing || speaks(scanner, DIALECT_PRECHAC | DIALECT_UNISON)) && take(scanner, "pP")) {
        cue->crosses = cue->crosses || take(scanner, cross);
        if (!scan_catcher(scanner, cue)) {
            return false;
        }
    }
    if (!speaks(scanner, DIALECT_CAPITALS) && take(scanner, "ABCDEFGHIJKMNOPQSTUVWYZ")) {
        skip(scanner, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        scanner->script->has_modifiers = true;
    }
    return true;
}

static bool add_cue(struct scanner *scanner, unsigned juggler, struct cue cue, size_t from)
{
    if (++scanner->cue_count > JUGGLE_MOST_TOSSES) {
        return refuse_length(scanner, from);
    }
    return array_push(scanner->job, &scanner->script->parts[juggler], cue);
}

static bool scan_toss(struct scanner *scanner, struct cue cue, bool by_numbers)
{
    size_t from = scanner->at;
    cue.is_blank = take(scanner, "?");
    if (!cue.is_blank && !(scan_height(scanner, by_numbers, &cue.ticks) && scan_marks(scanner, &cue))) {
        return false;
    }
    if (cue.ticks < JUGGLE_TICKS && (cue.ticks > 0 || cue.crosses || cue.catcher != CUE_KEEPS)) {
        return refuse(scanner, from,
                      SAY("A ball needs at least one beat to reach another hand.",
                          "Чтобы попасть в другую руку, мячу нужен хотя бы один такт."));
    }
    cue.span = span_from(scanner, from);
    return add_cue(scanner, scanner->juggler, cue, from);
}

/* Whether a comma comes before the next of `closers`, other than inside a multiplex. */
static bool comma_ahead(const struct scanner *scanner, const char *closers)
{
    bool inside = false;
    for (const char *mark = scanner->text->marks + scanner->at; !strchr(closers, *mark); mark++) {
        inside = *mark == '[' || (inside && *mark != ']');
        if (*mark == ',' && !inside) {
            return true;
        }
    }
    return false;
}

static bool scan_slot(struct scanner *scanner, struct cue cue, bool by_numbers)
{
    size_t from = scanner->at;
    cue.beat = scanner->beat[scanner->juggler];
    if (!take(scanner, "[")) {
        return scan_toss(scanner, cue, by_numbers);
    }
    by_numbers = comma_ahead(scanner, "]");
    skip(scanner, " ");
    for (unsigned count = 1;; count++) {
        if (!scan_toss(scanner, cue, by_numbers)) {
            return false;
        }
        if (count > JUGGLE_MOST_MULTIPLEX) {
            return exceed(scanner, from,
                          SAY("A hand may throw at most {0} balls at once.",
                              "Одна рука может бросить не больше {0} мячей сразу.",
                              NUMBER(JUGGLE_MOST_MULTIPLEX)));
        }
        skip(scanner, " ,/");
        if (strchr("])|>", peek(scanner))) {
            return expect(scanner, "]");
        }
    }
}

static bool scan_pair(struct scanner *scanner)
{
    bool by_numbers = comma_ahead(scanner, ")");
    skip(scanner, " ");
    if (!scan_slot(scanner, (struct cue){.kind = CUE_PAIR_TOSS, .hand = LEFT_HAND}, by_numbers)) {
        return false;
    }
    skip(scanner, " ");
    if (by_numbers && !expect(scanner, ",")) {
        return false;
    }
    skip(scanner, " ");
    if (!scan_slot(scanner, (struct cue){.kind = CUE_PAIR_TOSS, .hand = RIGHT_HAND}, by_numbers)) {
        return false;
    }
    skip(scanner, " ");
    if (!expect(scanner, ")")) {
        return false;
    }
    skip(scanner, " ");
    scanner->beat[scanner->juggler] += take(scanner, "!") ? 1 : 2;
    return true;
}

/* Marks the present place as the start of the innermost group. */
static void restart_group(struct scanner *scanner)
{
    struct group *group = &scanner->groups[scanner->depth];
    for (unsigned juggler = 0; juggler < scanner->script->jugglers; juggler++) {
        group->first[juggler] = scanner->script->parts[juggler].count;
        group->beat[juggler] = scanner->beat[juggler];
    }
}

static bool open_group(struct scanner *scanner)
{
    if (scanner->depth == MOST_DEPTH) {
        return exceed(scanner, scanner->at,
                      SAY("Brackets may nest at most {0} deep.",
                          "Скобки можно вкладывать не глубже {0} уровней.", NUMBER(MOST_DEPTH)));
    }
    scanner->groups[++scanner->depth] = (struct group){.bracket = peek(scanner), .at = scanner->at};
    scanner->at++;
    restart_group(scanner);
    return true;
}

/* Adds `copies` of what the innermost group holds so far. */
static bool copy_group(struct scanner *scanner, uint32_t copies, bool mirrored, size_t from)
{
    const struct group *group = &scanner->groups[scanner->depth];
    if (scanner->beat[scanner->juggler] == group->beat[scanner->juggler]) {
        return refuse(scanner, from, SAY("There are no throws here to repeat.", "Здесь нечего повторять."));
    }
    for (unsigned juggler = 0; juggler < scanner->script->jugglers; juggler++) {
        const cue_array *part = &scanner->script->parts[juggler];
        size_t count = part->count - group->first[juggler];
        uint32_t beats = scanner->beat[juggler] - group->beat[juggler];
        if (scanner->beat[juggler] + (uint64_t)beats * copies > JUGGLE_MOST_PERIOD) {
            return refuse_length(scanner, from);
        }
        for (uint64_t made = 0; made < (uint64_t)count * copies; made++) {
            struct cue cue = part->items[part->count - count];
            cue.beat += beats;
            cue.mirrors = mirrored ? (uint32_t)count : cue.mirrors;
            if (!add_cue(scanner, juggler, cue, from)) {
                return false;
            }
        }
        scanner->beat[juggler] += beats * copies;
    }
    return true;
}

static bool scan_star(struct scanner *scanner)
{
    if (!copy_group(scanner, 1, true, scanner->at++)) {
        return false;
    }
    skip(scanner, " ");
    return strchr("^|>", peek(scanner)) || refuse(scanner, scanner->at,
                                                  SAY("“*” ends a pattern, so nothing may follow it.",
                                                      "«*» завершает трюк: после неё ничего не пишут."));
}

static bool scan_repeat(struct scanner *scanner)
{
    size_t from = scanner->at++;
    if (scanner->groups[scanner->depth].bracket != '(') {
        return refuse(scanner, from,
                      SAY("A repeat is written inside round brackets: (51^3).",
                          "Повтор записывается в круглых скобках: (51^3)."));
    }
    uint32_t times = 0;
    skip(scanner, " ");
    if (!scan_number(scanner, &times)) {
        return false;
    }
    if (times == 0) {
        return refuse(scanner, from,
                      SAY("A repeat needs a count of 1 or more.", "Число повторов должно быть не меньше 1."));
    }
    if (!copy_group(scanner, times - 1, false, from)) {
        return false;
    }
    scanner->depth--;
    skip(scanner, " ");
    return expect(scanner, ")");
}

/* The | or > that ends one juggler's throws. */
static bool scan_part_end(struct scanner *scanner)
{
    const struct group *group = &scanner->groups[scanner->depth];
    unsigned juggler = scanner->juggler;
    if (group->bracket != '<') {
        return group->bracket == '(' ? expect(scanner, "^")
                                     : refuse(scanner, scanner->at,
                                              SAY("Passing is written in angle brackets: <3p|3p>.",
                                                  "Перекидка записывается в угловых скобках: <3p|3p>."));
    }
    if (scanner->script->parts[juggler].count == group->first[juggler]) {
        return refuse(scanner, scanner->at,
                      SAY("This juggler has no throws.", "У этого жонглёра нет бросков."));
    }
    if (scanner->beat[juggler] != scanner->beat[0]) {
        return refuse(
            scanner, group->at,
            SAY("Every juggler needs the same number of beats, but the first has {0} and juggler {1} has {2}.",
                "У всех жонглёров должно быть поровну тактов, а у первого их {0}, у жонглёра {1} — {2}.",
                NUMBER(scanner->beat[0]), NUMBER(juggler + 1), NUMBER(scanner->beat[juggler])));
    }
    bool is_last = juggler + 1 == scanner->script->jugglers;
    if (!expect(scanner, is_last ? ">" : "|")) {
        return false;
    }
    restart_group(scanner);
    scanner->juggler = is_last ? 0 : juggler + 1;
    scanner->in_passing = !is_last;
    scanner->depth -= is_last;
    return true;
}

/* A pair holds no brackets but square ones, and no ^. */
static bool opens_repeat(const struct scanner *scanner)
{
    const char *inside = scanner->text->marks + scanner->at + 1;
    char next = inside[strcspn(inside, "()<^")];
    return next == '^' || next == '<' || (next == '(' && strchr(inside, '^'));
}

static bool scan_beat(struct scanner *scanner)
{
    size_t from = scanner->at;
    if (scanner->is_passing && !scanner->in_passing) {
        return refuse(scanner, from,
                      SAY("In passing, every throw goes inside the angle brackets.",
                          "В перекидке все броски пишутся внутри угловых скобок."));
    }
    if (!speaks(scanner, DIALECT_CAPITALS) && take(scanner, "RL")) {
        struct cue cue = {.kind = CUE_HAND, .beat = scanner->beat[scanner->juggler]};
        cue.hand = scanner->text->marks[from] == 'L' ? LEFT_HAND : RIGHT_HAND;
        return add_cue(scanner, scanner->juggler, cue, from);
    }
    if (take(scanner, "(")) {
        if (!scan_pair(scanner)) {
            return false;
        }
    } else if (scan_slot(scanner, (struct cue){.kind = CUE_TOSS}, speaks(scanner, DIALECT_NUMBERS))) {
        scanner->beat[scanner->juggler]++;
    } else {
        return false;
    }
    return scanner->beat[scanner->juggler] <= JUGGLE_MOST_PERIOD || refuse_length(scanner, from);
}

static bool scan_item(struct scanner *scanner)
{
    char mark = peek(scanner);
    if (mark == '*') {
        return scan_star(scanner);
    }
    if (mark == '^') {
        return scan_repeat(scanner);
    }
    if (mark == '|' || mark == '>') {
        return scan_part_end(scanner);
    }
    if (mark == '<' && !scanner->in_passing) {
        scanner->in_passing = true;
        return open_group(scanner);
    }
    return mark == '(' && opens_repeat(scanner) ? open_group(scanner) : scan_beat(scanner);
}

/* The first angle brackets tell how many jugglers there are. */
static bool count_jugglers(struct scanner *scanner)
{
    const char *marks = scanner->text->marks;
    size_t at = strcspn(marks, "<");
    scanner->is_passing = marks[at] == '<';
    for (scanner->script->jugglers = 1; marks[at] != '\0' && marks[at] != '>'; at++) {
        if (marks[at] == '|' && ++scanner->script->jugglers > JUGGLE_MOST_JUGGLERS) {
            scanner->at = at;
            return exceed(scanner, at,
                          SAY("A pattern may have at most {0} jugglers.",
                              "В трюке может быть не больше {0} жонглёров.", NUMBER(JUGGLE_MOST_JUGGLERS)));
        }
    }
    return true;
}

static bool scan_delays(struct scanner *scanner)
{
    struct script *script = scanner->script;
    skip(scanner, " ");
    script->has_delays = scanner->is_passing && take(scanner, "{");
    for (unsigned juggler = 0; script->has_delays && juggler < script->jugglers; juggler++) {
        uint32_t beats = 0;
        skip(scanner, " ");
        size_t from = scanner->at;
        if (!scan_number(scanner, &beats)) {
            return false;
        }
        if (beats > JUGGLE_MOST_PERIOD) {
            return refuse_length(scanner, from);
        }
        script->delays[juggler] = beats * JUGGLE_TICKS;
        if (!scan_fraction(scanner, &script->delays[juggler])) {
            return false;
        }
        if (!take(scanner, juggler + 1 < script->jugglers ? "," : "}")) {
            return refuse(scanner, scanner->at,
                          SAY("The braces need one delay for each juggler: {{0,0.5}.",
                              "В фигурных скобках нужна задержка для каждого жонглёра: {{0,0.5}."));
        }
    }
    return true;
}

bool script_scan(struct job *job, const struct folded *text, unsigned dialect, struct script *script)
{
    *script = (struct script){.source = text->source, .dialect = dialect};
    struct scanner scanner = {.job = job, .text = text, .script = script};
    scanner.has_commas = strchr(text->marks, ',') != NULL;
    if (!count_jugglers(&scanner) || !scan_delays(&scanner)) {
        return false;
    }
    for (skip(&scanner, " ,"); peek(&scanner) != '\0'; skip(&scanner, " ,")) {
        if (!scan_item(&scanner)) {
            return false;
        }
    }
    if (scanner.depth > 0) {
        return expect(&scanner, scanner.groups[scanner.depth].bracket == '<' ? ">" : "^");
    }
    script->beats = scanner.beat[0];
    return script->beats > 0 || refuse(&scanner, 0,
                                       SAY("The pattern has no throws. Try 531 or (4,2x)*.",
                                           "В трюке нет бросков. Попробуйте 531 или (4,2x)*."));
}
