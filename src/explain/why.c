#include "explain/why.h"

#include "explain/reasons.h"
#include "report/data.h"

#include <string.h>

enum { MOST_TABLE_ROWS = 200 };

static const char *class_of(const struct tutor *tutor, const struct standing *standing)
{
    struct text text = text_new(tutor->job);
    class_spell(&text, tutor->rules, standing->verdict);
    return text_string(&text);
}

static void data_standing(const struct tutor *tutor, const struct standing *standing)
{
    struct text spelling = text_new(tutor->job);
    data_numbers(tutor->report, "position", standing->position.numbers, standing->position.count);
    data_string(tutor->report, "spelling", game_spelling(&tutor->game, standing->position, &spelling));
    if (standing->known) {
        data_string(tutor->report, "class", class_of(tutor, standing));
    }
}

static void report_option(struct tutor *tutor, const struct standing *option)
{
    struct report *report = tutor->report;
    struct standing worth = {.verdict = verdict_before(option->verdict), .known = option->known};
    const char *move = move_words(tutor, option);

    table_cell(report, move);
    table_cell(report, position_words(tutor, option->position.numbers));
    table_cell(report, option->known ? class_of(tutor, option) : "?");
    table_tone(report, outcome_tone(worth.verdict.outcome));
    table_say(report, option->known ? VERBATIM(verdict_words(tutor, &worth))
                                    : SAY("no quick win for either", "быстрой победы нет ни у кого"));
    table_end_row(report);

    data_object(report, NULL);
    data_string(report, "move", move);
    data_standing(tutor, option);
    if (option->known) {
        data_string(report, "outcome", outcome_phrase(worth.verdict.outcome)->english);
    }
    data_end(report);
}

static bool report_options(struct tutor *tutor, const struct standing *from, int64_t plies)
{
    struct report *report = tutor->report;
    standing_array options;
    if (!tutor_options(tutor, from, plies, &options)) {
        return false;
    }
    table_begin(report,
                options.count > MOST_TABLE_ROWS ? SAY("The first {0} of {1} moves", "Первые {0} ходов из {1}",
                                                      NUMBER(MOST_TABLE_ROWS), NUMBER(options.count))
                                                : NULL,
                TABLE_PLAIN);
    table_say(report, SAY("{0}'s move", "Ход {0}", OF_PLAYER(tutor->rules, 0)));
    table_say(report, SAY("Position", "Позиция"));
    table_say(report, SAY("Class", "Класс"));
    table_say(report, SAY("Result", "Итог"));
    table_end_row(report);
    data_array(report, "moves");
    for (size_t i = 0; i < options.count && i < MOST_TABLE_ROWS; i++) {
        report_option(tutor, &options.items[i]);
    }
    data_end(report);
    table_end(report);
    return true;
}

static bool report_standing(struct tutor *tutor, const struct standing *at, int64_t plies)
{
    struct report *report = tutor->report;
    report_heading(report, 2, SAY("Position {0}", "Позиция {0}", STRING(standing_words(tutor, at))));
    data_standing(tutor, at);
    if (at->known) {
        data_string(report, "winner", outcome_winner(at->verdict.outcome));
    }
    if (standing_is_over(at)) {
        report_paragraph(report, at->verdict.outcome == OUTCOME_LOSS
                                     ? SAY("The game is over here: the player who moved here has won.",
                                           "Игра окончена: выиграл тот, кто получил эту позицию.")
                                     : SAY("The game is over here: the player who moved here has lost.",
                                           "Игра окончена: проиграл тот, кто получил эту позицию."));
        data_raw(report, "moves", "[]", 2);
        return true;
    }
    if (at->verdict.outcome != OUTCOME_DRAW) {
        data_number(report, "winner_moves", rules_winner_moves(tutor->rules, at->verdict));
    }
    report_paragraph(
        report, at->known
                    ? SAY("With best play {0}.", "При правильной игре {0}.", STRING(verdict_words(tutor, at)))
                    : SAY("Neither player can force a win within {0} {0|move|moves} in all; the game is "
                          "too large to look further.",
                          "Ни один из игроков не может добиться победы за {0} {0|ход|хода|ходов} на "
                          "двоих, а дальше игра слишком велика для перебора.",
                          NUMBER(plies)));
    struct text line = text_new(tutor->job);
    if (!report_options(tutor, at, plies) ||
        !best_line_say(&line, tutor, at, at->known ? TO_THE_END : plies)) {
        return false;
    }
    report_led(report, at->known ? SAY("Best play:", "Лучшая игра:") : SAY("For instance:", "Например:"),
               VERBATIM(text_string(&line)));
    data_string(report, "line", text_string(&line));
    return true;
}

/* Says whether the start fits, and appends why. */
static bool judge_question(struct tutor *tutor, const struct answer *answer, const struct start *start,
                           struct text *words)
{
    const struct expression *condition = answer->question->condition;
    int64_t fits = 1;
    if (condition == NULL) {
        text_say(words, SAY("This is its start: ", "Это его начальная позиция: "));
        answer_say(words, tutor->rules, answer);
    } else {
        if (!start_value(tutor->solver, start, condition, &fits)) {
            return false;
        }
        text_say(words,
                 fits != 0 ? SAY("It fits: ", "Подходит: ") : SAY("It does not fit: ", "Не подходит: "));
        if (!reasons_say(words, tutor, start, condition)) {
            return false;
        }
        sentence_end(words);
        text_say(words, SAY(" The answer is ", " Ответ на задание: "));
        answer_say(words, tutor->rules, answer);
    }
    sentence_end(words);
    data_bool(tutor->report, "fits", fits != 0);
    return true;
}

static bool report_questions(struct tutor *tutor, const struct place *position)
{
    struct report *report = tutor->report;
    data_object(report, "questions");
    for (size_t i = 0; i < tutor->solution->count; i++) {
        const struct answer *answer = &tutor->solution->answers[i];
        struct text words = text_new(tutor->job);
        struct start start;
        bool is_start = false;
        if (answer->error != NULL) {
            continue;
        }
        if (!place_among(tutor->solver, position, answer->question->starts, &start, &is_start)) {
            return false;
        }
        data_object(report, answer->question->name);
        data_bool(report, "is_start", is_start);
        if (!is_start) {
            data_bool(report, "fits", false);
            text_say(&words,
                     SAY("This position is not one of its starts.", "Эта позиция не входит в начальные."));
        } else if (!judge_question(tutor, answer, &start, &words)) {
            return false;
        }
        if (is_start || !question_asks_winner(answer->question)) {
            report_led(report, SAY("{0}.", "{0}.", STRING(question_title(tutor->job, answer->question))),
                       VERBATIM(text_string(&words)));
        }
        data_string(report, "reason", text_string(&words));
        data_end(report);
    }
    data_end(report);
    return true;
}

/* Looks as far as the bounded questions do. The others are decided only where they have starts. */
static int64_t plies_to_look(const struct solution *solution)
{
    struct reach reach = NO_REACH;
    for (size_t i = 0; i < solution->count; i++) {
        if (solution->answers[i].error == NULL) {
            reach_add(&reach, solution->answers[i].question);
        }
    }
    reach.any_length = false;
    return reach_plies(solution->rules, reach);
}

/* Does nothing for a position that is in `told`. */
static bool report_position(struct tutor *tutor, const int64_t *numbers, struct interner *told)
{
    struct place position = {.count = tutor->rules->count, .is_position = true};
    size_t size = position.count * sizeof *numbers;
    uint32_t number = 0;
    if (interner_find(told, numbers, size, &number)) {
        return true;
    }
    memcpy(position.numbers, numbers, size);
    int64_t plies = plies_to_look(tutor->solution);
    struct standing at;
    data_object(tutor->report, NULL);
    bool done = interner_add(tutor->job, told, numbers, size, &number) &&
                tutor_judge(tutor, numbers, plies, &at) && report_standing(tutor, &at, plies) &&
                report_questions(tutor, &position);
    data_end(tutor->report);
    return done;
}

bool why_report(struct tutor *tutor, const struct place *place)
{
    struct interner told = {0};
    bool done = true;
    data_array(tutor->report, "why");
    for (size_t i = 0; i < tutor->rules->starts.count && done && !place->is_position; i++) {
        struct start start;
        bool is_start = false;
        done = place_among(tutor->solver, place, tutor->rules->starts.items[i], &start, &is_start) &&
               (!is_start || report_position(tutor, start.position, &told));
    }
    int64_t position[RULES_MOST_NUMBERS];
    if (done && told.count == 0) {
        done = place_position(tutor->solver, place, position) && report_position(tutor, position, &told);
    }
    data_end(tutor->report);
    return done;
}
