#include "explain/solution/argument.h"

#include "explain/algebra/formula.h"
#include "explain/algebra/sets.h"
#include "explain/solution/fitting_table.h"
#include "explain/solution/strategy.h"
#include "explain/witnesses.h"
#include "explain/words/notation.h"
#include "game/tree.h"
#include "report/data.h"

enum {
    MOST_TREE_PLAYS = 256, /* a longer tree is no longer a written solution */
    MOST_STARTS_WITH_MOVES = 2000,
};

/* "K = 1, S = 4 (K + S = 5)". */
static bool say_witness(struct text *text, struct tutor *tutor, const struct question *question,
                        const struct start *start)
{
    const struct expression *picked = question->picks[0].value;
    int64_t value = 0;
    text_add(text, start_words(tutor, question->starts, start));
    if (picked != NULL && picked->operation != OP_VARIABLE && !picked->has_claim) {
        if (!start_value(tutor->solver, start, picked, &value)) {
            return false;
        }
        text_add(text, " (");
        formula_say(text, picked);
        text_say(text, SAY(" = {0})", " = {0})", NUMBER(value)));
    }
    text_add(text, ": ");
    return true;
}

static bool report_witness(struct tutor *tutor, const struct question *question, const struct start *start)
{
    struct reach reach = NO_REACH;
    struct text words = text_new(tutor->job);
    struct standing at;
    reach_add(&reach, question);
    if (!say_witness(&words, tutor, question, start) ||
        !tutor_judge(tutor, start->position, reach_plies(tutor->rules, reach), &at)) {
        return false;
    }
    enum operation claim = question->condition->operation;
    if (claim == OP_LOSS_CLASS || claim == OP_SECOND) {
        /* Petya's moves are about to be listed. */
        text_say(&words, SAY("{0}, whatever {1} does", "{0} при любой игре {1}",
                             STRING(verdict_words(tutor, &at)), OF_PLAYER(tutor->rules, 0)));
    } else if (!reasons_say(&words, tutor, start, question->condition)) {
        return false;
    }
    sentence_end(&words);
    report_item(tutor->report, 0, VERBATIM(text_string(&words)));
    return !reach_is_of_strategy(reach) || strategy_report(tutor, &at, 1);
}

static bool report_witnesses(struct tutor *tutor, const struct answer *answer)
{
    struct witnesses found;
    if (!answer->question->condition->has_claim) {
        return true;
    }
    if (!witnesses_find(tutor, answer, &found)) {
        return false;
    }
    for (size_t i = 0; i < found.count; i++) {
        if (!report_witness(tutor, answer->question, &found.starts[i])) {
            return false;
        }
    }
    return true;
}

/* Shows that a neighbour of the starts that fit does not. Does nothing if it is no start. */
static bool say_near_miss(struct text *text, struct tutor *tutor, const struct question *question,
                          int64_t value)
{
    struct start start = {.unknowns = {value}};
    bool counts = false;
    if (!start_place(tutor->solver, question->starts, &start, &counts)) {
        return false;
    }
    if (counts) {
        text_say(text, SAY(" For instance, {0} does not fit: ", " Например, {0} не подходит: ",
                           STRING(start_words(tutor, question->starts, &start))));
        if (!reasons_say(text, tutor, &start, question->condition)) {
            return false;
        }
        sentence_end(text);
    }
    return true;
}

static bool report_no_other(struct tutor *tutor, const struct question *question, run_array fitting)
{
    bool least = question_has_pick(question, PICK_MIN) || question_has_pick(question, PICK_SMALLEST);
    bool greatest = question_has_pick(question, PICK_MAX) || question_has_pick(question, PICK_LARGEST);
    bool one_sided = lists_the_unknown(question) && question->pick_count == 1 && least != greatest;
    struct value_run hull = set_hull(fitting);
    struct text words = text_new(tutor->job);
    text_say(
        &words,
        !one_sided ? SAY("No other start fits: the classes above leave none out.",
                         "Других подходящих значений нет: разметка выше учитывает каждую начальную позицию.")
        : least    ? SAY("Nothing smaller fits: the classes above leave no start out.",
                         "Меньших подходящих значений нет: разметка выше учитывает каждую начальную позицию.")
                   : SAY("Nothing greater fits: the classes above leave no start out.",
                         "Дальше подходящих значений нет: разметка выше учитывает каждую начальную позицию."));
    size_t size = words.size;
    if (!(one_sided && greatest) && hull.first > INT64_MIN &&
        !say_near_miss(&words, tutor, question, hull.first - 1)) {
        return false;
    }
    if (words.size == size && !(one_sided && least) && hull.last < RUN_ENDLESS &&
        !say_near_miss(&words, tutor, question, hull.last + 1)) {
        return false;
    }
    report_paragraph(tutor->report, VERBATIM(text_string(&words)));
    return true;
}

/* Names the classes that a plain condition asks for. */
static void say_wanted(struct text *text, const struct expression *condition)
{
    struct job *job = text->job;
    enum operation claim = condition->operation;
    if (claim_is_class(claim)) {
        text_say(text, SAY("This is the class {0}", "Это класс {0}",
                           STRING(class_words(job, claim == OP_WIN_CLASS ? OUTCOME_WIN : OUTCOME_LOSS,
                                              condition->value))));
    } else if (claim_is_forced(claim) && condition->value == ANY_LENGTH) {
        text_say(text, claim == OP_FIRST ? SAY("These are the won starts", "Это выигрышные позиции")
                                         : SAY("These are the lost starts", "Это проигрышные позиции"));
    } else if (claim_is_forced(claim)) {
        text_say(text, SAY("These are the classes {0} and below", "Это классы до {0} включительно",
                           STRING(class_words(job, claim == OP_FIRST ? OUTCOME_WIN : OUTCOME_LOSS,
                                              condition->value))));
    } else if (claim == OP_SECOND_MAY && condition->value == 1) {
        text_say(text, SAY("There is such a bad move at these starts",
                           "Такой неудачный ход есть при этих значениях"));
    } else {
        text_say(text, SAY("We keep the starts that meet the whole condition",
                           "Оставляем позиции, для которых выполнено всё условие"));
    }
}

static void say_pick(struct text *text, const struct question *question)
{
    static const struct phrase PICKS[PICK_COUNT + 1] = {
        [PICK_MIN] = {" We need the least.", " Нужно наименьшее значение."},
        [PICK_MAX] = {" We need the greatest.", " Нужно наибольшее значение."},
        [PICK_MINMAX] = {" We need the least and the greatest.", " Нужны наименьшее и наибольшее."},
        [PICK_SMALLEST] = {" We need the least {0}.", " Берём наименьшие."},
        [PICK_LARGEST] = {" We need the greatest {0}.", " Берём наибольшие."},
        [PICK_SUM] = {" We need their sum.", " Нужна их сумма."},
        [PICK_PRODUCT] = {" We need their product.", " Нужно их произведение."},
        [PICK_COUNT] = {" We need their number.", " Нужно их количество."},
    };
    const struct pick *pick = &question->picks[0];
    if (question->pick_count == 1 && pick->kind != PICK_ALL &&
        (pick->value == NULL || pick->value->operation == OP_VARIABLE)) {
        text_say(text, &(struct message){PICKS[pick->kind], {NUMBER(pick->how_many)}});
    }
    static const struct phrase TOTALS[] = {[TOTAL_NONE] = {"", ""},
                                           [TOTAL_SUM] = {" We add them up.", " Складываем их."},
                                           [TOTAL_PRODUCT] = {" We multiply them.", " Перемножаем их."},
                                           [TOTAL_DIFFERENCE] = {" We take the least from the greatest.",
                                                                 " Вычитаем из наибольшего наименьшее."}};
    text_add(text, question->pick_count == 1 ? phrase_in(&TOTALS[pick->total], text->job->language) : "");
}

/* The line of the rules that gives a quickest win; it stays as it is if it is one. */
static bool find_winning_move(struct tutor *tutor, const struct question *question, int64_t value,
                              int64_t *line)
{
    struct reach reach = NO_REACH;
    struct start start = {.unknowns = {value}};
    struct standing at;
    standing_array options;
    bool counts = false;
    reach_add(&reach, question);
    if (!start_place(tutor->solver, question->starts, &start, &counts) ||
        !tutor_judge(tutor, start.position, reach_plies(tutor->rules, reach), &at) ||
        !tutor_options(tutor, &at, 0, &options)) {
        return false;
    }
    const struct standing *best = best_option(&options);
    for (size_t i = 0; i < options.count; i++) {
        if (options.items[i].label == *line &&
            !verdict_better(verdict_before(best->verdict), verdict_before(options.items[i].verdict))) {
            return true;
        }
    }
    *line = best->label;
    return true;
}

/* Where all the starts of a winning class are asked for, each needs its move, though few get a strategy. */
static bool report_all_moves(struct tutor *tutor, const struct question *question, run_array fitting)
{
    const struct rules *rules = tutor->rules;
    bool is_wanted = question->condition->operation == OP_WIN_CLASS &&
                     question_has_pick(question, PICK_ALL) && set_size(fitting) > MOST_WITNESSES &&
                     set_size(fitting) <= MOST_STARTS_WITH_MOVES;
    for (size_t i = 0; i < rules->moves.count; i++) {
        is_wanted &= rules->moves.items[i].selection.count == 0;
    }
    run_array *won_by = is_wanted ? job_alloc(tutor->job, rules->moves.count, sizeof *won_by) : NULL;
    int64_t line = -1;
    for (size_t i = 0; i < fitting.count && won_by != NULL; i++) {
        for (int64_t value = fitting.items[i].first; value <= fitting.items[i].last; value++) {
            if (!find_winning_move(tutor, question, value, &line) ||
                !set_append(tutor->job, &won_by[line], (struct value_run){value, value})) {
                return false;
            }
        }
    }
    struct text words = text_new(tutor->job);
    for (size_t i = 0; i < rules->moves.count && won_by != NULL; i++) {
        if (won_by[i].count > 0) {
            text_say(&words,
                     words.size > 0 ? VERBATIM("; ") : SAY("The winning moves: ", "Выигрышные ходы: "));
            move_sign_say(&words, rules, &rules->moves.items[i], NULL);
            text_say(&words, SAY(" when ", " при "));
            set_say(&words, question->starts->selection.ranges[0].name, won_by[i], SET_UNBOUNDED);
        }
    }
    if (words.size > 0) {
        report_paragraph(tutor->report,
                         SAY("{0}. For instance:", "{0}. Например:", STRING(text_string(&words))));
    }
    return job_ok(tutor->job);
}

static bool argue_one_unknown(struct tutor *tutor, const struct answer *answer)
{
    const struct question *question = answer->question;
    struct text words = text_new(tutor->job);
    run_array fitting = {0};
    struct extent extent;
    int64_t enough = 0;
    if (!fitting_find(tutor->solver, answer, &fitting, &extent)) {
        return false;
    }
    say_wanted(&words, question->condition);
    if (extent.kind == EXTENT_SEARCHED) {
        text_say(&words, SAY(", searched up to {0}", ", перебор до {0}", NUMBER(extent.limit)));
    }
    text_add(&words, ": ");
    if (fitting.count == 0) {
        text_say(&words, SAY("there are none", "таких нет"));
    }
    set_say(&words, question->starts->selection.ranges[0].name, fitting, SET_UNBOUNDED);
    sentence_end(&words);
    if (set_size(fitting) > 1) {
        say_pick(&words, question);
    }
    report_paragraph(tutor->report, VERBATIM(text_string(&words)));
    return fitting.count == 0 || !question->condition->has_claim ||
           (report_all_moves(tutor, question, fitting) && report_witnesses(tutor, answer) &&
            ((extent.kind == EXTENT_SEARCHED && !answer_is_early(answer, &enough)) ||
             report_no_other(tutor, question, fitting)));
}

static bool argue_several_unknowns(struct tutor *tutor, const struct answer *answer)
{
    enum fitting_rows rows = NO_ROWS;
    if (!fitting_table_report(tutor, answer->question, &rows)) {
        return false;
    }
    report_paragraph(tutor->report,
                     rows == NO_ROWS ? SAY("No start fits.", "Ни одна начальная позиция не подходит.")
                     : rows == ALL_ROWS
                         ? SAY("No other start fits. We check some of them:",
                               "Других подходящих позиций нет. Проверим некоторые из них:")
                         : SAY("The table goes on. We check some of its starts:",
                               "Таблица продолжается и дальше. Проверим некоторые её позиции:"));
    return report_witnesses(tutor, answer);
}

/* Judges by the first position's moves. */
static bool tree_is_readable(struct verdict verdict, size_t moves)
{
    size_t plays = 1;
    for (int64_t turns = verdict.plies / 2; turns > 0 && plays <= MOST_TREE_PLAYS; turns--) {
        plays *= moves > 2 ? moves : 2;
    }
    return verdict.outcome != OUTCOME_DRAW && plays <= MOST_TREE_PLAYS;
}

static bool argue_winner(struct tutor *tutor, const struct answer *answer)
{
    struct standing at = {{answer->start.position, tutor->rules->count}, answer->verdict, true};
    struct text words = text_new(tutor->job);
    standing_array options;
    text_say(&words,
             SAY("From {0}, ", "Из позиции {0} ", STRING(position_words(tutor, answer->start.position))));
    const struct expression *claim = winner_claim(tutor->job, answer);
    if (claim == NULL || !reasons_say(&words, tutor, &answer->start, claim) ||
        !tutor_options(tutor, &at, TO_THE_END, &options)) {
        return false;
    }
    sentence_end(&words);
    if (at.verdict.outcome != OUTCOME_DRAW &&
        (at.verdict.plies % 2 == 0) == (at.verdict.outcome == OUTCOME_WIN)) {
        text_say(&words,
                 SAY(" Against the best defence it is {0} who has to end the game, with his move {1}.",
                     " При лучшей защите игру поневоле заканчивает {0}, своим {1}-м ходом.",
                     STRING(player_words(tutor, at.verdict.plies - 1)), NUMBER((at.verdict.plies + 1) / 2)));
    }
    report_paragraph(tutor->report, VERBATIM(text_string(&words)));
    if (!tree_is_readable(at.verdict, options.count)) {
        return strategy_report(tutor, &at, 0);
    }
    struct tree_request request = {.start = at.position, .is_part = true};
    data_object(tutor->report, NULL);
    data_string(tutor->report, "question", answer->question->name);
    struct game game = tutor_game(tutor->solver);
    bool done = tree_report(tutor->report, "tree", &game, &request);
    data_end(tutor->report);
    return done;
}

bool argument_report(struct tutor *tutor, const struct answer *answer)
{
    const struct question *question = answer->question;
    size_t unknowns = question->starts->selection.count;
    tutor->heading = question_title(tutor->job, question);
    report_heading(tutor->report, 2, VERBATIM(tutor->heading));

    bool done = question_asks_winner(question) ? argue_winner(tutor, answer)
                : unknowns == 0                ? report_witnesses(tutor, answer)
                : unknowns == 1                ? argue_one_unknown(tutor, answer)
                                               : argue_several_unknowns(tutor, answer);
    if (!done) {
        return false;
    }
    struct text words = text_new(tutor->job);
    answer_say(&words, tutor->rules, answer);
    report_answer(tutor->report, SAY("Answer: {0}", "Ответ: {0}", STRING(text_string(&words))));
    return job_ok(tutor->job);
}
