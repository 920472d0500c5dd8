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
#include "juggle/notation/scanner.h"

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
    if (!scanner_number(scanner, &times)) {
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
        if (!scanner_pair(scanner)) {
            return false;
        }
    } else if (scanner_slot(scanner, (struct cue){.kind = CUE_TOSS}, speaks(scanner, DIALECT_NUMBERS))) {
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
        if (!scanner_number(scanner, &beats)) {
            return false;
        }
        if (beats > JUGGLE_MOST_PERIOD) {
            return refuse_length(scanner, from);
        }
        script->delays[juggler] = beats * JUGGLE_TICKS;
        if (!scanner_fraction(scanner, &script->delays[juggler])) {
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
