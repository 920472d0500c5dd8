/* The frame of a written solution, and what it says of each family of starts before their questions. */
#include "explain/solution/written.h"

#include "core/number.h"
#include "explain/algebra/formula.h"
#include "explain/algebra/sets.h"
#include "explain/derivation/period.h"
#include "explain/line.h"
#include "explain/solution/argument.h"
#include "explain/witnesses.h"
#include "explain/words/notation.h"
#include "explain/words/wording.h"
#include "report/data.h"

#include <string.h>

enum { LABEL_BYTES = 1 << 20 }; /* for the far classes of positions that a solution only mentions */

/* What all the questions about one family of starts need. */
struct demands {
    struct reach reach;
    int64_t enough; /* how far those of any length need the range, or RUN_ENDLESS */
};

static void report_notation(struct tutor *tutor)
{
    struct text words = text_new(tutor->job);
    bool derives_classes = false;
    for (size_t i = 0; i < tutor->solution->count; i++) {
        derives_classes |= !question_asks_winner(tutor->solution->answers[i].question);
    }
    text_say(&words,
             SAY("{0} moves first, then {1}. We judge a position for the player who is to move from it. ",
                 "Первый ход делает {0}, второй — {1}. Позицию оцениваем для того, кто из неё ходит. ",
                 PLAYER(tutor->rules, 0), PLAYER(tutor->rules, 1)));
    text_say(
        &words,
        derives_classes
            ? SAY("W1: he wins with his first move. L1: whatever he does, his opponent wins with his first. W2: he "
                  "cannot win at once, but wins with his second move against any defence. L2: his opponent wins "
                  "with his first or second move, but cannot be sure of the first. And so on. ",
                  "В1: он выигрывает первым же ходом. П1: как бы он ни ходил, соперник выигрывает своим первым "
                  "ходом. В2: сразу выиграть нельзя, но вторым ходом он выигрывает при любой защите. П2: соперник "
                  "выигрывает первым или вторым ходом, но не всегда первым. И так далее. ")
            : SAY("Wk: against the best defence he wins with his k-th move. Lk: his opponent does. ",
                  "Вk: при лучшей защите соперника он выигрывает своим k-м ходом. Пk: так выигрывает соперник. "));
    text_say(&words, SAY("A position's class follows it in square brackets.",
                         "Класс позиции пишем после неё в квадратных скобках."));
    if (tutor->rules->lose != NULL) {
        text_say(
            &words,
            tutor->rules->count_made
                ? SAY(" Only moves really made are counted, so L0 is a position where every move loses at once.",
                      " Считаем только сделанные ходы, поэтому П0 — позиция, где любой ход сразу проигрывает.")
                : SAY(" When a player loses by his own move, we count it as a win by his opponent's next move.",
                      " Если игрок проигрывает собственным ходом, считаем, что соперник выиграл своим следующим "
                      "ходом."));
    }
    if (tutor->rules->count > 1) {
        text_add(&words, " ");
        positions_convention_say(&words, tutor->rules);
        text_add(&words, ".");
    }
    report_led(tutor->report, SAY("Notation.", "Обозначения."), VERBATIM(text_string(&words)));
}

/* Who wins from each start up to `enough`, however long it takes. */
static bool report_winners(struct tutor *tutor, const struct ladder *ladder, int64_t enough)
{
    struct job *job = tutor->job;
    run_array won = {0};
    run_array lost = {0};
    struct extent extent;
    const struct starts *line =
        enough == RUN_ENDLESS ? &ladder->line : line_up_to(job, &ladder->line, enough);
    if (line == NULL || !starts_in_class(tutor->solver, line, OP_FIRST, ANY_LENGTH, &won, &extent) ||
        !starts_in_class(tutor->solver, line, OP_SECOND, ANY_LENGTH, &lost, &extent)) {
        return false;
    }
    extent = enough == RUN_ENDLESS ? extent : (struct extent){EXTENT_SEARCHED, enough};
    run_array searched =
        set_between(job, INT64_MIN, extent.kind == EXTENT_SEARCHED ? extent.limit : INT64_MAX);
    run_array drawn =
        set_difference(job, set_intersection(job, ladder->starts, searched), set_union(job, won, lost));
    struct value_run known = set_hull(ladder->starts);
    struct text words = text_new(job);
    text_say(
        &words,
        SAY("We work back from the end of the game: a position is won if some move leads to a lost one, and lost if every move leads to a won one. ",
            "Идём от конца игры: позиция выигрышна, если есть ход в проигрышную, и проигрышна, если все ходы ведут в выигрышные. "));
    if (extent.kind == EXTENT_SEARCHED) {
        text_say(&words, SAY("We go as far as {0} = {1}. ", "Доходим до {0} = {1}. ", STRING(ladder->unknown),
                             NUMBER(extent.limit)));
    }
    text_say(&words, lost.count == 0
                         ? SAY("No start is lost", "Проигрышных начальных позиций нет")
                         : SAY("{0} wins when {1}", "{0} выигрывает при {1}", PLAYER(tutor->rules, 1),
                               STRING(set_words(job, ladder->unknown, lost, known))));
    if (drawn.count > 0) {
        text_say(&words, SAY("; neither can force a win when {0}", "; никто не может добиться победы при {0}",
                             STRING(set_words(job, ladder->unknown, drawn, known))));
    }
    text_say(&words, won.count > 0 ? SAY("; {0} wins from all the other starts.",
                                         "; при остальных выигрывает {0}.", PLAYER(tutor->rules, 0))
                                   : VERBATIM("."));
    report_led(tutor->report, SAY("At any length.", "За любое число ходов."), VERBATIM(text_string(&words)));
    return true;
}

static bool report_one_unknown(struct tutor *tutor, const struct starts *starts, struct demands demands)
{
    struct ladder ladder;
    struct reach bounded = demands.reach;
    bounded.any_length = false;
    bool is_short = demands.reach.any_length && demands.enough != RUN_ENDLESS &&
                    !reach_is_of_strategy(bounded) && !bounded.unlucky_move;
    const struct starts *line = is_short ? line_up_to(tutor->job, starts, demands.enough) : starts;
    if (line == NULL || !ladder_find(tutor, line, demands.reach, &ladder)) {
        return false;
    }
    if (ladder.starts.count == 0) {
        report_paragraph(tutor->report, SAY("The game is already over at each of these positions.",
                                            "В каждой из этих позиций игра уже окончена."));
        return true;
    }
    bool is_the_number = starts->numbers[0]->operation == OP_VARIABLE;
    return ladder_report(tutor, &ladder) &&
           (!demands.reach.any_length || report_winners(tutor, &ladder, demands.enough)) &&
           (!is_the_number || period_report(tutor, starts, ladder.unknown, ladder.starts));
}

/* With several unknowns only W1 has a short formula. */
static bool report_finishing_moves(struct tutor *tutor, const struct starts *starts)
{
    branch_array branches;
    if (!line_branches(tutor->job, tutor->rules, starts, &branches)) {
        return false;
    }
    if (branches.count > 0 && tutor->rules->end != NULL) {
        report_paragraph(tutor->report, SAY("First, the moves that end the game:",
                                            "Сначала ходы, которые заканчивают игру:"));
    }
    for (size_t i = 0; i < branches.count && tutor->rules->end != NULL; i++) {
        const struct branch *branch = &branches.items[i];
        struct text words = text_new(tutor->job);
        text_say(&words, SAY("{0} gives ", "{0} даёт ", STRING(branch->sign)));
        position_formula_say(&words, tutor->rules, branch->to.numbers, true);
        text_say(&words, SAY(", which wins if ", " и выигрывает, если "));
        formula_say_condition(&words, formula_join(tutor->job, OP_AND, branch->guard, branch->wins), true);
        text_add(&words, i + 1 < branches.count ? ";" : ".");
        report_item(tutor->report, 0, VERBATIM(text_string(&words)));
    }
    report_paragraph(tutor->report,
                     SAY("From there we mark the starts class by class, trying every move from each.",
                         "Отталкиваясь от конца игры, размечаем начальные позиции класс за классом, "
                         "перебирая все ходы из каждой."));
    return job_ok(tutor->job);
}

static bool report_fixed_start(struct tutor *tutor, const struct starts *starts)
{
    int64_t number = 0;
    return !expression_constant(starts->numbers[0], &number) ||
           period_report(tutor, starts, tutor->rules->names[0], set_between(tutor->job, number, number));
}

static const char *starts_words(const struct tutor *tutor, const struct starts *starts)
{
    struct text text = text_new(tutor->job);
    starts_say(&text, tutor->rules, starts);
    return text_string(&text);
}

/* Questions about these starts count wherever they stand in the file. */
static struct demands demands_of(const struct tutor *tutor, const char *starts)
{
    struct demands demands = {NO_REACH, INT64_MIN};
    for (size_t i = 0; i < tutor->solution->count; i++) {
        const struct answer *answer = &tutor->solution->answers[i];
        struct reach own = NO_REACH;
        int64_t enough = RUN_ENDLESS;
        if (answer->error == NULL && strcmp(starts_words(tutor, answer->question->starts), starts) == 0) {
            reach_add(&own, answer->question);
            reach_add(&demands.reach, answer->question);
            answer_is_early(answer, &enough);
            demands.enough = own.any_length ? greatest_of(demands.enough, enough) : demands.enough;
        }
    }
    return demands;
}

/* Does nothing for starts that are in `told`. */
static bool report_starts(struct tutor *tutor, const struct starts *starts, struct interner *told)
{
    size_t unknowns = starts->selection.count;
    const char *words = starts_words(tutor, starts);
    const char *key = unknowns > 0 ? words : ""; /* One period serves all the fixed starts. */
    uint32_t number = 0;
    if (interner_find(told, key, strlen(key), &number)) {
        return true;
    }
    if (unknowns > 0) {
        report_heading(tutor->report, 2, SAY("The starts {0}", "Начальные позиции {0}", STRING(words)));
    }
    data_object(tutor->report, NULL);
    data_string(tutor->report, "starts", words);
    bool done = interner_add(tutor->job, told, key, strlen(key), &number) &&
                (unknowns == 0   ? report_fixed_start(tutor, starts)
                 : unknowns == 1 ? report_one_unknown(tutor, starts, demands_of(tutor, words))
                                 : report_finishing_moves(tutor, starts));
    data_end(tutor->report);
    return done;
}

bool written_report(struct tutor *tutor)
{
    struct interner told = {0};
    bool done = true;
    trial_limit(&tutor->trial, LABEL_BYTES);
    report_heading(tutor->report, 1, SAY("Solution", "Решение"));

    report_notation(tutor);
    data_array(tutor->report, "explanation");
    for (size_t i = 0; i < tutor->solution->count && done; i++) {
        const struct answer *answer = &tutor->solution->answers[i];
        if (answer->error == NULL) {
            done = report_starts(tutor, answer->question->starts, &told) && argument_report(tutor, answer);
        }
    }
    data_end(tutor->report);
    return done;
}
