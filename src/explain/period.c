/*
 * Positions are counted outwards from the end of the game: index 0 is the nearest finished one. Far enough
 * out, every move is allowed and none ends the game, so an outcome depends only on the `reach` outcomes
 * before it. Once such a window of outcomes comes round again, all that follows it must do so too.
 */
#include "explain/period.h"

#include "core/number.h"
#include "explain/formula.h"
#include "explain/line.h"
#include "explain/sets.h"
#include "report/data.h"

enum {
    LONGEST_STEP = 64, /* a window of outcomes is one word */
    MOST_POSITIONS = 4096,
    MOST_STRIP_CELLS = 26,
    MOST_RULE_ROWS = 40,
};

struct period {
    int64_t steps[LINE_MOST_BRANCHES]; /* how many places each move goes towards the end */
    size_t step_count;
    int64_t reach;   /* the longest step */
    int64_t outward; /* 1 if the moves shrink the number, -1 if they grow it */
    int64_t origin;  /* the position of index 0 */
    int64_t uniform; /* from this index on, every move is allowed and the game is not over */
    bool lost[MOST_POSITIONS];
    int64_t window, length; /* the windows at `window` and at `window + length` are equal */
    int64_t first;          /* the least index from which the outcomes repeat */
};

static int64_t position_at(const struct period *period, int64_t index)
{
    return period->origin + period->outward * index;
}

/* Moves `edge` outwards past each point where a comparison in the condition changes. False if one is not
 * linear. */
static bool pass_thresholds(struct job *job, const struct expression *node, int64_t outward, int64_t *edge)
{
    struct linear_form form;
    if (node == NULL || node->slots == 0) {
        return true;
    }
    if (node->operation == OP_NOT || node->operation == OP_AND || node->operation == OP_OR) {
        return pass_thresholds(job, node->left, outward, edge) &&
               pass_thresholds(job, node->right, outward, edge);
    }
    if (node->operation < OP_LESS || node->operation > OP_UNEQUAL ||
        !formula_linear(formula_join(job, OP_SUBTRACT, node->right, node->left), &form) ||
        form.constant < -INT64_MAX / 2 || form.constant > INT64_MAX / 2) {
        return false;
    }
    int64_t factor = form.factors[SLOT_OF_FIRST_RANGE];
    if (factor != 0) {
        int64_t beyond = -form.constant / factor + outward;
        *edge = outward > 0 ? greatest_of(*edge, beyond) : least_of(*edge, beyond);
    }
    return true;
}

static bool read_steps(const branch_array *branches, struct period *period)
{
    for (size_t i = 0; i < branches->count; i++) {
        struct linear_form form;
        if (!formula_linear(branches->items[i].to.numbers[0], &form) ||
            form.factors[SLOT_OF_FIRST_RANGE] != 1 || form.constant < -LONGEST_STEP ||
            form.constant > LONGEST_STEP) {
            return false;
        }
        period->outward = i > 0 ? period->outward : form.constant < 0 ? 1 : -1;
        period->steps[period->step_count++] = -form.constant * period->outward;
        period->reach = greatest_of(period->reach, period->steps[i]);
        if (period->steps[i] <= 0) {
            return false;
        }
    }
    return branches->count > 0;
}

static bool holds_at(const struct expression *condition, int64_t number)
{
    struct scope scope = {.slots[SLOT_OF_FIRST_RANGE] = number};
    return condition != NULL && expression_value(condition, &scope) != 0;
}

static size_t allowed_moves(const branch_array *branches, const struct expression *end, int64_t number)
{
    size_t count = 0;
    for (size_t i = 0; i < branches->count && !holds_at(end, number); i++) {
        count += holds_at(branches->items[i].guard, number);
    }
    return count;
}

/* Finds the steps, the origin and the uniform part. False if the game is not of this kind. */
static bool read_game(struct job *job, const struct rules *rules, struct period *period)
{
    struct starts line = {.numbers = {formula_variable(job, SLOT_OF_FIRST_RANGE, rules->names[0])}};
    branch_array branches;
    if (rules->count != 1 || !job_ok(job) || !line_branches(job, rules, &line, &branches) ||
        !read_steps(&branches, period)) {
        return false;
    }
    const struct expression *end = line_substitute(job, rules, &line, rules->end);
    int64_t unset = period->outward > 0 ? INT64_MIN : INT64_MAX;
    int64_t edge = unset;
    bool settles = pass_thresholds(job, end, period->outward, &edge);
    for (size_t i = 0; i < branches.count; i++) {
        settles = settles && pass_thresholds(job, branches.items[i].guard, period->outward, &edge);
    }
    if (!settles || edge == unset || allowed_moves(&branches, end, edge) != branches.count) {
        return false;
    }
    int64_t all_allowed = 0;
    for (int64_t inward = 1; inward < MOST_POSITIONS / 2; inward++) {
        period->origin = edge - period->outward * inward;
        size_t allowed = allowed_moves(&branches, end, period->origin);
        all_allowed += allowed == branches.count && all_allowed == inward - 1;
        if (allowed == 0) {
            period->uniform = inward - all_allowed;
            return true;
        }
    }
    return false;
}

/* Marks positions until a window repeats. False if none does in time, or a position is not decided. */
static bool find_repeat(struct tutor *tutor, struct period *period)
{
    struct interner windows = {0};
    int64_t first_window = greatest_of(period->uniform - period->reach, 0);
    uint64_t window = 0;
    for (int64_t index = 0; index < MOST_POSITIONS; index++) {
        int64_t position = position_at(period, index);
        struct standing standing;
        if (!tutor_judge(tutor, &position, 0, &standing) || standing.verdict.outcome == OUTCOME_DRAW) {
            return false;
        }
        period->lost[index] = standing.verdict.outcome == OUTCOME_LOSS;
        window = (window << 1 | period->lost[index]) & (UINT64_MAX >> (LONGEST_STEP - period->reach));
        int64_t begin = index + 1 - period->reach;
        uint32_t number = 0;
        if (begin < first_window) {
            continue;
        }
        if (!interner_add(tutor->job, &windows, &window, sizeof window, &number)) {
            return false;
        }
        period->window = first_window + number;
        period->length = begin - period->window;
        if (period->length > 0) {
            break;
        }
    }
    period->first = period->window;
    while (period->first > 0 &&
           period->lost[period->first - 1] == period->lost[period->first - 1 + period->length]) {
        period->first--;
    }
    return period->length > 0;
}

static int64_t modulo(int64_t number, int64_t divisor)
{
    return (number % divisor + divisor) % divisor;
}

/* What the repeating pattern says of an index, even of one before it begins. */
static bool pattern_loses(const struct period *period, int64_t index)
{
    return period->lost[period->first + modulo(index - period->first, period->length)];
}

static bool is_lost(const struct period *period, int64_t index)
{
    return index < period->first ? period->lost[index] : pattern_loses(period, index);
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
        int64_t position = position_at(period, *limit - 1);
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

static const struct message *outcome_letter(bool lost)
{
    static const struct message LETTERS[] = {{.words = {"W", "В"}}, {.words = {"L", "П"}}};
    return &LETTERS[lost];
}

static void report_strip(struct report *report, const struct period *period, const char *name)
{
    int64_t cells = period->window + period->length + period->reach;
    for (int64_t begin = 0; begin < cells; begin += MOST_STRIP_CELLS) {
        int64_t end = least_of(begin + MOST_STRIP_CELLS, cells);
        table_begin(report, NULL, TABLE_ROW_HEADERS | TABLE_GRID);
        table_cell(report, name);
        for (int64_t index = begin; index < end; index++) {
            table_number(report, position_at(period, index));
        }
        table_end_row(report);
        table_say(report, SAY("To move", "Ходящему"));
        for (int64_t index = begin; index < end; index++) {
            table_tone(report, is_lost(period, index) ? TONE_LOSS : TONE_WIN);
            table_say(report, outcome_letter(is_lost(period, index)));
        }
        table_end_row(report);
        table_end(report);
    }
}

/* "S ≥ 4" or "S ≤ 26": the positions from this index outwards. */
static const char *zone_words(struct job *job, const struct period *period, const char *name, int64_t index)
{
    return job_say(job, SAY("{0} {1} {2}", "{0} {1} {2}", STRING(name),
                            STRING(period->outward > 0 ? "≥" : "≤"), NUMBER(position_at(period, index))));
}

static const char *window_words(struct job *job, const struct period *period, int64_t index)
{
    const char *words = period->reach == 1 ? "{0}" : period->reach == 2 ? "{0}, {1}" : "{0}, …, {1}";
    return job_say(job, SAY(words, words, NUMBER(position_at(period, index)),
                            NUMBER(position_at(period, index + period->reach - 1))));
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
    if (period->window + period->length + period->reach <= 4 * MOST_STRIP_CELLS) {
        report_strip(tutor->report, period, name);
    }
    report_paragraph(
        tutor->report,
        SAY("When {0}, every move is allowed and changes {1} by at most {2}, so a mark depends only on the {2} "
            "{2|mark|marks} before it. The marks of {3} are the same as those of {4}. So all the marks after them "
            "agree too, and the table repeats with period {5}.",
            "При {0} возможен любой ход, и он меняет {1} не больше чем на {2}, поэтому метка зависит только от {2} "
            "{2|предыдущей|предыдущих|предыдущих}. Метки позиций {3} те же, что у {4}. Значит, совпадут и все следующие "
            "за ними: разметка повторяется с периодом {5}.",
            STRING(zone_words(job, period, name, period->uniform)), STRING(name), NUMBER(period->reach),
            STRING(window_words(job, period, period->window)),
            STRING(window_words(job, period, period->window + period->length)), NUMBER(period->length)));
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
        int64_t position = position_at(period, index);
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

static bool report_rule(struct tutor *tutor, const struct period *period, const char *name)
{
    struct report *report = tutor->report;
    number_array remainders = {0};
    int64_t limit = 0;
    for (int64_t remainder = 0; remainder < period->length; remainder++) {
        if (pattern_loses(period, index_of_remainder(period, remainder)) &&
            !array_push(tutor->job, &remainders, remainder)) {
            return false;
        }
    }
    if (!find_advice_limit(tutor, period, &limit)) {
        return false;
    }
    struct text rule = text_new(tutor->job);
    text_say(&rule, SAY("Leave your opponent ", "Оставляйте сопернику "));
    say_lost_numbers(&rule, period, &remainders);
    if (remainders.count == 1) {
        say_replies(&rule, period, remainders.items[0]);
    }
    text_add(&rule, ".");
    if (limit > 1) {
        say_exceptions(&rule, period, name, limit);
    }
    report_led(report, SAY("The rule.", "Правило."), VERBATIM(text_string(&rule)));
    if (remainders.count > 1 && period->length <= MOST_RULE_ROWS) {
        report_advice_table(report, period);
    }
    data_object(report, "period");
    data_number(report, "length", period->length);
    data_number(report, "from", position_at(period, period->first));
    data_bool(report, "growing", period->outward < 0);
    data_numbers(report, "losing_remainders", remainders.items, remainders.count);
    data_end(report);
    return true;
}

bool period_report(struct tutor *tutor, const char *name, run_array starts)
{
    struct period *period = job_alloc(tutor->job, 1, sizeof *period);
    if (period == NULL || !read_game(tutor->job, tutor->rules, period) || !find_repeat(tutor, period)) {
        return job_ok(tutor->job);
    }
    int64_t twice_round = position_at(period, period->first + 2 * period->length);
    run_array beyond = period->outward > 0 ? set_between(tutor->job, twice_round, INT64_MAX)
                                           : set_between(tutor->job, INT64_MIN, twice_round);
    if (set_intersection(tutor->job, starts, beyond).count == 0) {
        return job_ok(tutor->job);
    }
    report_proof(tutor, period, name);
    return report_rule(tutor, period, name);
}
