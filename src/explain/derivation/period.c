/* Tells the proof of a period, and turns the repeating marks into advice, which is tried out near the end. */
#include "explain/derivation/period.h"

#include "core/number.h"
#include "explain/algebra/formula.h"
#include "explain/algebra/sets.h"
#include "explain/derivation/repetition.h"
#include "explain/words/notation.h"
#include "report/data.h"

enum { MOST_STRIP_CELLS = 26, MOST_RULE_ROWS = 40 };

static int64_t modulo(int64_t number, int64_t divisor)
{
    return (number % divisor + divisor) % divisor;
}

/* What the repeating pattern says of an index on the first track, even of one before it begins. */
static bool pattern_loses(const struct period *period, int64_t index)
{
    return period->lost[period->first + modulo(index - period->first, period->length)] & 1;
}

static bool is_lost(const struct period *period, int64_t index)
{
    return index < period->first ? period->lost[index] & 1 : pattern_loses(period, index);
}

static int64_t index_of_remainder(const struct period *period, int64_t remainder)
{
    return modulo((remainder - modulo(period->origin, period->length)) * period->outward, period->length);
}

/* The first step that the pattern says wins from an index; 0 if it says that the index is lost. */
static int64_t advised_step(const struct period *period, int64_t index)
{
    for (size_t i = 0; i < period->step_count; i++) {
        if (pattern_loses(period, index - period->steps[i])) {
            return period->steps[i];
        }
    }
    return 0;
}

/* The least index from which the advice always holds: near the end a move may be barred, or overshoot. */
static bool find_advice_limit(struct tutor *tutor, const struct period *period, int64_t *limit)
{
    for (*limit = period->window + period->reach; *limit > greatest_of(period->first, 1); --*limit) {
        int64_t step = advised_step(period, *limit - 1);
        int64_t position = period_position(period, *limit - 1);
        struct standing standing;
        standing_array options;
        if (!tutor_judge(tutor, &position, 0, &standing) || !tutor_options(tutor, &standing, 0, &options)) {
            return false;
        }
        bool holds = step == 0 && pattern_loses(period, *limit - 1);
        for (size_t i = 0; i < options.count; i++) {
            holds |= options.items[i].position.numbers[0] == position - period->outward * step &&
                     options.items[i].verdict.outcome == OUTCOME_LOSS;
        }
        if (!holds) {
            break;
        }
    }
    return true;
}

static void write_marks(struct tutor *tutor, const struct period *period, size_t track, const char *name,
                        struct value_run indices)
{
    struct starts line = period->tracks[track].line;
    struct text label = text_new(tutor->job);
    line.numbers[0] = formula_variable(tutor->job, SLOT_OF_FIRST_RANGE, name);
    position_formula_say(&label, tutor->rules, line.numbers, false);
    table_say(tutor->report,
              period->track_count == 1 ? SAY("To move", "Ходящему") : VERBATIM(text_string(&label)));
    for (int64_t index = indices.first; index <= indices.last; index++) {
        bool lost = period->lost[index] >> track & 1;
        table_tone(tutor->report, lost ? TONE_LOSS : TONE_WIN);
        table_say(tutor->report, lost ? SAY("L", "П") : SAY("W", "В"));
    }
    table_end_row(tutor->report);
}

static void report_strip(struct tutor *tutor, const struct period *period, const char *name)
{
    struct report *report = tutor->report;
    int64_t cells = period->window + period->length + period->reach;
    for (int64_t begin = 0; begin < cells; begin += MOST_STRIP_CELLS) {
        struct value_run indices = {begin, least_of(begin + MOST_STRIP_CELLS, cells) - 1};
        table_begin(report, NULL, TABLE_ROW_HEADERS | TABLE_GRID);
        table_cell(report, name);
        for (int64_t index = indices.first; index <= indices.last; index++) {
            table_number(report, period_position(period, index));
        }
        table_end_row(report);
        for (size_t track = 0; track < period->track_count; track++) {
            write_marks(tutor, period, track, name, indices);
        }
        table_end(report);
    }
}

/* "S ≥ 4" or "S ≤ 26": the positions from this index outwards. */
static const char *zone_words(struct job *job, const struct period *period, const char *name, int64_t index)
{
    return job_say(job, SAY("{0} {1} {2}", "{0} {1} {2}", STRING(name),
                            STRING(period->outward > 0 ? "≥" : "≤"), NUMBER(period_position(period, index))));
}

static const char *window_words(struct job *job, const struct period *period, int64_t index)
{
    const char *words = period->reach == 1 ? "{0}" : period->reach == 2 ? "{0}, {1}" : "{0}, …, {1}";
    return job_say(job, SAY(words, words, NUMBER(period_position(period, index)),
                            NUMBER(period_position(period, index + period->reach - 1))));
}

static void report_proof(struct tutor *tutor, const struct period *period, const char *name)
{
    struct job *job = tutor->job;
    report_led(
        tutor->report, SAY("The period.", "Период."),
        SAY("Mark the positions one by one, from {0}, where the game is over. A position is won (W) for the "
            "player to move if some move leads to a lost one, and otherwise it is lost (L).",
            "Разметим позиции по одной, начиная с {0}, где игра окончена. Позиция выигрышна (В) для "
            "ходящего, если из неё есть ход в проигрышную, а иначе проигрышна (П).",
            NUMBER(period->origin)));
    if (period->window + period->length + period->reach <= 4 * (int64_t)MOST_STRIP_CELLS) {
        report_strip(tutor, period, name);
    }
    const struct message *remainder =
        SAY("the remainder on division by {0}", "остатка от деления на {0}", NUMBER(period->cycle));
    const struct message *ground = period->track_count == 1 ? remainder
                                   : period->cycle == 1
                                       ? SAY("the row", "строки таблицы")
                                       : SAY("the row and {0}", "строки таблицы и {0}", NESTED(remainder));
    const struct message *allowed = period_is_plain(period)
                                        ? SAY("every move is allowed", "возможен любой ход")
                                        : SAY("the choice of moves depends only on {0}",
                                              "выбор ходов зависит только от {0}", NESTED(ground));
    report_paragraph(
        tutor->report,
        SAY("When {0}, {6}, and a move changes {1} by at most {2}, so a mark follows from the {2} {2|position|positions} before it. The marks of {3} are the same as those of {4}{7}. So all the marks after them agree too, and the table repeats with period {5}.",
            "При {0} {6}, а ход меняет {1} не больше чем на {2}, поэтому метка определяется {2} {2|предыдущей позицией|предыдущими позициями|предыдущими позициями}. Метки позиций {3} те же, что у {4}{7}. Значит, совпадут и все следующие за ними: разметка повторяется с периодом {5}.",
            STRING(zone_words(job, period, name, period->uniform)), STRING(name), NUMBER(period->reach),
            STRING(window_words(job, period, period->window)),
            STRING(window_words(job, period, period->window + period->length)), NUMBER(period->length),
            NESTED(allowed),
            NESTED(period->cycle > 1 ? SAY(", and so are the remainders", ", и остатки тоже")
                                     : VERBATIM(""))));
}

/* "a multiple of 3", "a number that leaves 0 or 2 on division by 7". */
static void say_lost_numbers(struct text *text, const struct period *period, const number_array *remainders)
{
    if (remainders->count == 1 && remainders->items[0] == 0) {
        text_say(text, SAY("a multiple of {0}", "число, кратное {0}", NUMBER(period->length)));
        return;
    }
    text_say(text, SAY("a number with remainder ", "число с остатком "));
    for (size_t i = 0; i < remainders->count; i++) {
        if (i > 0) {
            text_say(text, i + 1 < remainders->count ? VERBATIM(", ") : SAY(" or ", " или "));
        }
        text_add_number(text, remainders->items[i]);
    }
    text_say(text, SAY(" on division by {0}", " от деления на {0}", NUMBER(period->length)));
    if (remainders->count == 1 && period->outward < 0 && pattern_loses(period, 0)) {
        text_say(text,
                 SAY(" (a multiple of {0} short of {1})", " (до {1} должно не хватать числа, кратного {0})",
                     NUMBER(period->length), NUMBER(period->origin)));
    }
}

/* With one lost remainder, the reply depends only on the opponent's move. */
static void say_replies(struct text *text, const struct period *period, int64_t remainder)
{
    int64_t lost = index_of_remainder(period, remainder);
    const char *sign = period->outward > 0 ? "−" : "+";
    for (size_t i = 0; i < period->step_count; i++) {
        text_say(text, SAY(i == 0 ? ": answer {0}{1} with {0}{2}" : ", {0}{1} with {0}{2}",
                           i == 0 ? ": на ход {0}{1} отвечайте {0}{2}" : ", на {0}{1} отвечайте {0}{2}",
                           STRING(sign), NUMBER(period->steps[i]),
                           NUMBER(advised_step(period, lost - period->steps[i]))));
    }
}

static void report_advice_table(struct report *report, const struct period *period)
{
    table_begin(report, NULL, TABLE_ROW_HEADERS);
    table_say(report, SAY("Remainder", "Остаток"));
    table_say(report, SAY("Winning move", "Выигрышный ход"));
    table_end_row(report);
    for (int64_t remainder = 0; remainder < period->length; remainder++) {
        int64_t step = advised_step(period, index_of_remainder(period, remainder));
        table_number(report, remainder);
        table_tone(report, step == 0 ? TONE_LOSS : TONE_WIN);
        table_say(report,
                  step == 0 ? SAY("none", "нет")
                            : SAY("{0}{1}", "{0}{1}", STRING(period->outward > 0 ? "−" : "+"), NUMBER(step)));
        table_end_row(report);
    }
    table_end(report);
}

static void say_exceptions(struct text *text, const struct period *period, const char *name, int64_t limit)
{
    struct job *job = text->job;
    run_array lost = {0};
    for (int64_t index = 1; index < limit; index++) {
        int64_t position = period_position(period, index);
        lost = is_lost(period, index) ? set_union(job, lost, set_between(job, position, position)) : lost;
    }
    text_say(text, SAY(" The rule holds for a move from {0}.", " Правило годится для хода из {0}.",
                       STRING(zone_words(job, period, name, limit))));
    text_say(text,
             lost.count == 0
                 ? SAY(" Every position nearer the end is won.", " Все позиции ближе к концу выигрышны.")
                 : SAY(" Nearer the end, the lost positions are {0}.", " Ближе к концу проигрышны {0}.",
                       STRING(set_words(job, name, lost, SET_UNBOUNDED))));
}

/* Where every move is allowed, the pattern gives advice. */
static bool report_advice(struct tutor *tutor, const struct period *period, const char *name,
                          const number_array *remainders)
{
    struct text rule = text_new(tutor->job);
    int64_t limit = 0;
    if (!find_advice_limit(tutor, period, &limit)) {
        return false;
    }
    text_say(&rule, SAY("Leave your opponent ", "Оставляйте сопернику "));
    say_lost_numbers(&rule, period, remainders);
    if (remainders->count == 1) {
        say_replies(&rule, period, remainders->items[0]);
    }
    text_add(&rule, ".");
    if (limit > 1) {
        say_exceptions(&rule, period, name, limit);
    }
    report_led(tutor->report, SAY("The rule.", "Правило."), VERBATIM(text_string(&rule)));
    if (remainders->count > 1 && period->length <= MOST_RULE_ROWS) {
        report_advice_table(tutor->report, period);
    }
    return true;
}

static void report_lost_starts(struct tutor *tutor, const struct period *period, const char *name,
                               const number_array *remainders)
{
    struct text lost = text_new(tutor->job);
    say_lost_numbers(&lost, period, remainders);
    struct fact zone = STRING(zone_words(tutor->job, period, name, greatest_of(period->first, 1)));
    report_led(
        tutor->report, SAY("The rule.", "Правило."),
        remainders->count == 0
            ? SAY("Always move to a position marked L. When {0}, every start is won.",
                  "Всегда ходите в позицию с меткой П. При {0} выигрышна любая начальная позиция.", zone)
            : SAY("Always move to a position marked L. When {0}, a start is lost exactly if {1} is {2}.",
                  "Всегда ходите в позицию с меткой П. При {0} начальная позиция проигрышна тогда и только тогда, когда {1} — {2}.",
                  zone, STRING(name), STRING(text_string(&lost))));
}

static bool report_rule(struct tutor *tutor, const struct period *period, const char *name)
{
    struct report *report = tutor->report;
    number_array remainders = {0};
    for (int64_t remainder = 0; remainder < period->length; remainder++) {
        if (pattern_loses(period, index_of_remainder(period, remainder)) &&
            !array_push(tutor->job, &remainders, remainder)) {
            return false;
        }
    }
    if (tutor->rules->count > 1 || !period_is_plain(period)) {
        report_lost_starts(tutor, period, name, &remainders);
    } else if (!report_advice(tutor, period, name, &remainders)) {
        return false;
    }
    data_object(report, "period");
    data_number(report, "length", period->length);
    data_number(report, "from", period_position(period, period->first));
    data_bool(report, "growing", period->outward < 0);
    data_numbers(report, "losing_remainders", remainders.items, remainders.count);
    data_end(report);
    return true;
}

bool period_report(struct tutor *tutor, const struct starts *line, const char *name, run_array starts)
{
    const struct period *period = period_find(tutor, line);
    if (period == NULL) {
        return job_ok(tutor->job);
    }
    int64_t twice_round = period_position(period, period->first + 2 * period->length);
    run_array beyond = period->outward > 0 ? set_between(tutor->job, twice_round, INT64_MAX)
                                           : set_between(tutor->job, INT64_MIN, twice_round);
    if (set_intersection(tutor->job, starts, beyond).count == 0) {
        return job_ok(tutor->job);
    }
    report_proof(tutor, period, name);
    return report_rule(tutor, period, name);
}
