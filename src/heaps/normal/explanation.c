/* Why a position is won or lost in normal play: each heap's mex, their xor, and mirror strategies. */
#include "heaps/moves.h"
#include "heaps/normal/normal.h"

enum { MOST_HEAPS_TOLD = 8, MOST_ROWS = 40, MOST_VALUES_TOLD = 24, LARGEST_HEAP_TOLD = 100000 };

struct teller {
    struct report *report;
    struct job *job;
    const struct heap_position *position;
    const struct grundy_sequence *sequences;
    const struct heap *sorted;
    struct text words;
};

static int64_t value_of(const struct teller *teller, struct heap heap)
{
    return grundy_value(&teller->sequences[heap.game], heap.size);
}

static void spell_option(struct text *words, const struct grundy_sequence *sequence,
                         struct heap_option option)
{
    int64_t left = grundy_value(sequence, option.left);
    int64_t right = grundy_value(sequence, option.right);
    text_add(words, words->size > 0 ? ", " : "");
    text_say(words, option.right == 0 ? SAY("0 (leave nothing)", "0 (забрать всё)")
                    : option.left == 0
                        ? SAY("{0} (leave {1})", "{0} (оставить {1})", NUMBER(right), NUMBER(option.right))
                        : SAY("{0} (leave {3} and {4}, worth {1} xor {2})",
                              "{0} (оставить {3} и {4}: это {1} xor {2})", NUMBER(left ^ right), NUMBER(left),
                              NUMBER(right), NUMBER(option.left), NUMBER(option.right)));
}

/* Names one move for each value below the heap's own, into the teller's words. */
static bool list_lower_values(struct teller *teller, const struct grundy_sequence *sequence, int64_t size)
{
    heap_rest_array rests = {0};
    struct heap_option examples[MOST_VALUES_TOLD] = {0};
    uint32_t found = 0;
    int64_t mex = grundy_value(sequence, size);
    if (!heap_rests(teller->job, sequence->table.rules, size, &rests)) {
        return false;
    }
    for (size_t i = 0; i < rests.count; i++) {
        struct heap_rest rest = rests.items[i];
        for (int64_t left = heap_rest_least(rest); left <= heap_rest_most(rest) && found + 1 < 1U << mex;
             left++) {
            int64_t value = grundy_value(sequence, left) ^ grundy_value(sequence, rest.total - left);
            if (value < mex && (found >> value & 1) == 0) {
                found |= 1U << value;
                examples[value] = (struct heap_option){left, rest.total - left};
            }
        }
    }
    text_cut(&teller->words, 0);
    for (int64_t value = 0; value < mex; value++) {
        spell_option(&teller->words, sequence, examples[value]);
    }
    return true;
}

static bool tell_mex(struct teller *teller, struct heap heap)
{
    const struct grundy_sequence *sequence = &teller->sequences[heap.game];
    struct heap_period period = sequence->period;
    int64_t size = heap.size > LARGEST_HEAP_TOLD ? heap_period_reduce(period, heap.size) : heap.size;
    int64_t mex = value_of(teller, heap);
    struct text line = text_new(teller->job);
    if (teller->position->games.count > 1) {
        text_say(&line, SAY("{0}. ", "{0}. ", STRING(sequence->table.rules->title)));
    }
    text_say(&line, SAY("A heap of {0} has the value {1}. ", "Значение кучи {0} равно {1}. ",
                        NUMBER(heap.size), NUMBER(mex)));
    if (size != heap.size) {
        text_say(
            &line,
            SAY("From heap {0} on the values repeat with period {1}, so it is worth the same as {2}. ",
                "Начиная с кучи {0} значения повторяются с периодом {1}, так что она равноценна куче {2}. ",
                NUMBER(period.preperiod), NUMBER(period.period), NUMBER(size)));
    }
    if (mex == 0) {
        text_say(&line, SAY("No move from it reaches 0.", "Ни один ход из неё не даёт значения 0."));
    } else if (mex > MOST_VALUES_TOLD || sequence->table.rules->family == HEAPS_NIM) {
        text_say(&line, SAY("Its moves reach every smaller value, but not {0}.",
                            "Ходы из неё дают все меньшие значения, но не {0}.", NUMBER(mex)));
    } else if (list_lower_values(teller, sequence, size)) {
        text_say(&line,
                 SAY("Its moves reach {0}, but not {1}.", "Ходом из неё можно получить {0}, но не {1}.",
                     STRING(text_string(&teller->words)), NUMBER(mex)));
    }
    report_item(teller->report, 0, VERBATIM(text_string(&line)));
    return job_ok(teller->job);
}

static bool tell_values(struct teller *teller)
{
    report_paragraph(
        teller->report,
        SAY("A heap's value is the least number, from 0 up, that no move from it reaches: the mex. "
            "Several heaps are worth the xor of their values.",
            "Значение кучи — наименьшее число, начиная с 0, которое нельзя получить ходом из неё "
            "(mex). Значение нескольких куч — xor их значений."));
    size_t told = 0;
    for (size_t i = 0; i < teller->position->heaps.count && told < MOST_HEAPS_TOLD; i++) {
        if (i == 0 || heap_compare(&teller->sorted[i - 1], &teller->sorted[i]) != 0) {
            told++;
            if (!tell_mex(teller, teller->sorted[i])) {
                return false;
            }
        }
    }
    return true;
}

static void write_binary(struct report *report, int64_t value, int digits)
{
    char bits[66] = "0b";
    for (int i = 0; i < digits; i++) {
        bits[2 + i] = (char)('0' + (value >> (digits - 1 - i) & 1));
    }
    table_number(report, value);
    table_cell(report, bits);
    table_end_row(report);
}

static int64_t tell_xor(const struct teller *teller)
{
    struct report *report = teller->report;
    const struct heap *heaps = teller->position->heaps.items;
    size_t count = teller->position->heaps.count;
    int64_t all = 1;
    int64_t sum = 0;
    int64_t remainder = 0;
    for (size_t i = 0; i < count; i++) {
        all |= value_of(teller, heaps[i]);
        sum ^= value_of(teller, heaps[i]);
        remainder ^= i >= MOST_ROWS ? value_of(teller, heaps[i]) : 0;
    }
    if (count < 2) {
        return sum;
    }
    int digits = 64 - __builtin_clzll((uint64_t)all);
    table_begin(report,
                SAY("The xor has a 1 wherever a column has an odd number of them",
                    "В xor единица стоит там, где в столбце нечётное число единиц"),
                TABLE_ROW_HEADERS);
    table_say(report, SAY("Heap", "Куча"));
    table_say(report, SAY("Value", "Значение"));
    table_say(report, SAY("In binary", "Двоичная запись"));
    table_end_row(report);
    for (size_t i = 0; i < count && i < MOST_ROWS; i++) {
        table_number(report, heaps[i].size);
        write_binary(report, value_of(teller, heaps[i]), digits);
    }
    if (count > MOST_ROWS) {
        table_say(report, SAY("{0} more", "ещё {0}", NUMBER(count - MOST_ROWS)));
        write_binary(report, remainder, digits);
    }
    table_cell(report, "xor");
    write_binary(report, sum, digits);
    table_end(report);
    return sum;
}

static void tell_plan(const struct teller *teller, int64_t sum)
{
    if (sum == 0) {
        report_paragraph(
            teller->report,
            SAY("The position is worth 0. Every move changes that, and the second player can always "
                "bring it back to 0, until the first has no move.",
                "Значение позиции равно 0. Любой ход его меняет, а второй игрок всегда может вернуть "
                "его к 0 — и так, пока у первого не кончатся ходы."));
        return;
    }
    const struct heap *heap = teller->position->heaps.items;
    while ((value_of(teller, *heap) ^ sum) > value_of(teller, *heap)) {
        heap++;
    }
    int64_t value = value_of(teller, *heap);
    report_paragraph(
        teller->report,
        SAY("The position is worth {0}, not 0. The heap of {1} can go from the value {2} to any "
            "smaller one, and going to {3} makes the position worth 0. The first player does that, "
            "and again after each reply.",
            "Значение позиции равно {0}, а не 0. Значение кучи {1} можно сменить с {2} на любое "
            "меньшее, и если сменить его на {3}, значение позиции станет 0. Первый игрок так и ходит "
            "— сейчас и после каждого ответа.",
            NUMBER(sum), NUMBER(heap->size), NUMBER(value), NUMBER(value ^ sum)));
}

/* Copies the heaps that have no twin, up to three, and returns how many. */
static size_t find_unpaired(const struct teller *teller, struct heap unpaired[3])
{
    size_t found = 0;
    size_t count = teller->position->heaps.count;
    for (size_t i = 0; i < count && found < 3; i++) {
        if (i + 1 < count && heap_compare(&teller->sorted[i], &teller->sorted[i + 1]) == 0) {
            i++;
        } else {
            unpaired[found++] = teller->sorted[i];
        }
    }
    return found;
}

/* Looks for a way to leave two equal halves of a heap, or nothing of it. */
static bool find_halving(struct teller *teller, struct heap heap, struct heap_option *leaves, bool *found)
{
    const struct heap_rules *rules = &teller->position->games.items[heap.game];
    heap_rest_array rests = {0};
    *found = heap_takes_any(rules);
    *leaves = (struct heap_option){0};
    if (!*found && !heap_rests(teller->job, rules, heap.size, &rests)) {
        return false;
    }
    for (size_t i = 0; i < rests.count && !*found; i++) {
        int64_t half = heap_rest_most(rests.items[i]);
        *found = 2 * half == rests.items[i].total;
        *leaves = (struct heap_option){half, half};
    }
    return true;
}

static bool tell_mirror(struct teller *teller)
{
    static const struct phrase MIRROR = {"whatever the opponent does to a heap, do the same to its twin",
                                         "что бы соперник ни сделал с кучей, делайте то же с её парой"};
    const struct heap_position *position = teller->position;
    struct heap unpaired[3];
    size_t count = find_unpaired(teller, unpaired);
    if (count == 0 && position->heaps.count > 0) {
        report_led(teller->report, SAY("Without values:", "Без вычислений:"),
                   SAY("the heaps come in equal pairs, so the second player can mirror: {0}.",
                       "кучи разбиваются на равные пары, и второй игрок может повторять ходы: {0}.",
                       PHRASE(&MIRROR)));
    }
    struct heap_move move = {0};
    bool found = false;
    if (count == 1 && !find_halving(teller, unpaired[0], &move.leaves, &found)) {
        return false;
    }
    if (count == 2 && unpaired[0].game == unpaired[1].game) {
        move.leaves = (struct heap_option){0, unpaired[0].size};
        if (!heap_allows(teller->job, &position->games.items[unpaired[1].game], unpaired[1].size, move.leaves,
                         &found)) {
            return false;
        }
    }
    if (!found || (position->heaps.count == 1 && move.leaves.right == 0)) {
        return true;
    }
    while (heap_compare(&position->heaps.items[move.heap], &unpaired[count - 1]) != 0) {
        move.heap++;
    }
    text_cut(&teller->words, 0);
    heap_move_say(&teller->words, position, move);
    struct fact words = STRING(text_string(&teller->words));
    report_led(teller->report, SAY("Without values:", "Без вычислений:"),
               move.leaves.left > 0 ? SAY("split in equal halves ({0}), then mirror: {1}.",
                                          "разделите на равные половины ({0}), а затем повторяйте ходы: {1}.",
                                          words, PHRASE(&MIRROR))
                                    : SAY("leave only equal pairs ({0}), then mirror: {1}.",
                                          "оставьте только равные пары ({0}), а затем повторяйте ходы: {1}.",
                                          words, PHRASE(&MIRROR)));
    return true;
}

bool normal_explain(struct report *report, const struct heap_position *position,
                    const struct grundy_sequence *sequences)
{
    struct job *job = report_job(report);
    struct teller teller = {report,       job, position, sequences, heap_position_sorted(job, position),
                            text_new(job)};
    if (!teller.sorted || !tell_values(&teller)) {
        return false;
    }
    tell_plan(&teller, tell_xor(&teller));
    return tell_mirror(&teller) && job_ok(job);
}
