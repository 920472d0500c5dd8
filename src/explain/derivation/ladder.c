#include "explain/derivation/ladder.h"

#include "core/number.h"
#include "explain/algebra/sets.h"
#include "explain/derivation/derive.h"
#include "explain/line.h"
#include "report/data.h"

enum { DEEPEST_CLASS = 6, USUAL_CLASS = 2 };

/* Ends the line at `limit`, where the solver's search of an open range stopped. */
static bool close_line(struct job *job, struct ladder *ladder, int64_t limit)
{
    const struct starts *closed = line_up_to(job, &ladder->line, limit);
    if (closed == NULL) {
        return false;
    }
    ladder->line = *closed;
    ladder->searched = true;

    run_array kept = set_between(job, INT64_MIN, limit);
    ladder->starts = set_intersection(job, ladder->starts, kept);
    for (size_t i = 0; i < ladder->rungs.count; i++) {
        struct rung *rung = &ladder->rungs.items[i];
        rung->candidates = set_intersection(job, rung->candidates, kept);
        rung->members = set_intersection(job, rung->members, kept);
    }
    return job_ok(job);
}

static bool add_rung(struct tutor *tutor, struct ladder *ladder, enum operation claim, int64_t moves)
{
    struct rung rung = {.claim = claim, .moves = moves, .candidates = ladder->starts};
    struct extent extent;
    for (size_t i = 0; i < ladder->rungs.count && claim != OP_SECOND_MAY; i++) {
        rung.candidates = set_difference(tutor->job, rung.candidates, ladder->rungs.items[i].members);
    }
    return starts_in_class(tutor->solver, &ladder->line, claim, moves, &rung.members, &extent) &&
           array_push(tutor->job, &ladder->rungs, rung) &&
           (extent.kind != EXTENT_SEARCHED || close_line(tutor->job, ladder, extent.limit));
}

bool ladder_find(struct tutor *tutor, const struct starts *starts, struct reach reach, struct ladder *ladder)
{
    *ladder = (struct ladder){.line = *starts, .unknown = starts->selection.ranges[0].name};
    struct extent extent;
    if (!starts_where(tutor->solver, starts, NULL, &ladder->starts, &extent) ||
        (extent.kind == EXTENT_SEARCHED && !close_line(tutor->job, ladder, extent.limit))) {
        return false;
    }
    int64_t losses =
        least_of(greatest_of(reach.loss_class, reach.any_length ? USUAL_CLASS : 0), DEEPEST_CLASS);
    int64_t wins = least_of(greatest_of(reach.win_class, greatest_of(losses, 1)), DEEPEST_CLASS);
    bool done =
        !tutor->rules->count_made || tutor->rules->lose == NULL || add_rung(tutor, ladder, OP_LOSS_CLASS, 0);
    for (int64_t moves = 1; moves <= wins && done; moves++) {
        done = add_rung(tutor, ladder, OP_WIN_CLASS, moves) &&
               ((moves == wins && moves > losses) || add_rung(tutor, ladder, OP_LOSS_CLASS, moves));
    }
    return done && (!reach.unlucky_move || add_rung(tutor, ladder, OP_SECOND_MAY, 1)) &&
           ladder_derive(tutor->job, tutor->rules, ladder);
}

const char *wins_up_to_words(struct job *job, int64_t moves)
{
    return job_say(job, moves == 1   ? SAY("W1", "В1")
                        : moves == 2 ? SAY("W1 or W2", "В1 или В2")
                                     : SAY("W1–W{0}", "В1–В{0}", NUMBER(moves)));
}

static const char *rung_name(struct job *job, const struct rung *rung)
{
    if (rung->claim == OP_SECOND_MAY) {
        return job_say(job, SAY("A bad move", "Неудачный ход"));
    }
    return class_words(job, rung->claim == OP_WIN_CLASS ? OUTCOME_WIN : OUTCOME_LOSS, rung->moves);
}

/* What a start must do to be in the class. */
static void say_demand(struct text *text, const struct rules *rules, const struct rung *rung)
{
    struct job *job = text->job;
    if (rung->claim == OP_SECOND_MAY) {
        text_say(
            text,
            SAY("Here {0} need not play well: it is enough that one of his moves leaves the game going, "
                "and lets {1} win at once.",
                "Здесь {0} может и ошибиться: достаточно одного хода, который не заканчивает игру и после которого {1} выигрывает сразу.",
                PLAYER(rules, 0), PLAYER(rules, 1)));
    } else if (rung->claim == OP_LOSS_CLASS && rung->moves == 0) {
        text_say(text, SAY("Every move must lose at once.", "Нужно, чтобы каждый ход сразу проигрывал."));
    } else if (rung->claim == OP_LOSS_CLASS) {
        const char *wins = wins_up_to_words(job, rung->moves);
        text_say(text, rules->lose != NULL
                           ? SAY("Every move must lead to {0}, or lose at once.",
                                 "Нужно, чтобы каждый ход вёл в {0} либо сразу проигрывал.", STRING(wins))
                           : SAY("Every move must lead to {0}.", "Нужно, чтобы каждый ход вёл в {0}.",
                                 STRING(wins)));
    } else if (rung->moves > 1) {
        text_say(text, SAY("At least one move must lead to {0}.", "Нужен хотя бы один ход в {0}.",
                           STRING(class_words(job, OUTCOME_LOSS, rung->moves - 1))));
    } else {
        text_say(text, rules->count_made && rules->lose != NULL
                           ? SAY("At least one move must win at once, or lead to L0.",
                                 "Нужен хотя бы один ход, который сразу выигрывает или ведёт в П0.")
                           : SAY("At least one move must win at once.",
                                 "Нужен хотя бы один ход, который сразу выигрывает."));
    }
}

static void say_conclusion(struct text *text, const struct ladder *ladder, const struct rung *rung)
{
    const char *name = rung_name(text->job, rung);
    if (rung->members.count == 0) {
        text_say(text,
                 rung->claim == OP_SECOND_MAY
                     ? SAY("So no start has such a move.", "Значит, такого хода нет ни при каком начале.")
                     : SAY("So none of these starts is in {0}.",
                           "Значит, среди этих начальных позиций {0} нет.", STRING(name)));
        return;
    }
    const char *members = set_words(text->job, ladder->unknown, rung->members, set_hull(ladder->starts));
    if (rung->claim == OP_SECOND_MAY) {
        text_say(text, SAY("So there is such a move when {0}.", "Значит, такой ход есть при {0}.",
                           STRING(members)));
    } else if (rung->claim == OP_LOSS_CLASS && rung->steps.count > 1) {
        text_say(text, SAY("That must hold for every move that is allowed, so {0} is {1}.",
                           "Так должно быть при каждом возможном ходе, поэтому {0} — это {1}.", STRING(name),
                           STRING(members)));
    } else {
        text_say(text, SAY("So {0} is {1}.", "Значит, {0} — это {1}.", STRING(name), STRING(members)));
    }
}

static void report_rung(struct tutor *tutor, const struct ladder *ladder, const struct rung *rung)
{
    struct text words = text_new(tutor->job);
    if (rung->candidates.count > 0 && set_is_neat(rung->candidates) && rung->steps.count > 0 &&
        !set_equal(rung->candidates, ladder->starts)) {
        text_say(&words, SAY("That leaves {0}. ", "Остались {0}. ",
                             STRING(set_words(tutor->job, ladder->unknown, rung->candidates,
                                              set_hull(ladder->starts)))));
    }
    say_demand(&words, tutor->rules, rung);
    if (rung->steps.count == 0) {
        text_say(&words, SAY(" We try the moves from each start that is left. ",
                             " Перебираем ходы из каждой ещё не размеченной позиции. "));
        say_conclusion(&words, ladder, rung);
    }
    report_led(tutor->report, SAY("{0}.", "{0}.", STRING(rung_name(tutor->job, rung))),
               VERBATIM(text_string(&words)));
    for (size_t i = 0; i < rung->steps.count; i++) {
        report_item(tutor->report, 0, VERBATIM(rung->steps.items[i]));
    }
    if (rung->steps.count > 0) {
        text_cut(&words, 0);
        say_conclusion(&words, ladder, rung);
        report_paragraph(tutor->report, VERBATIM(text_string(&words)));
    }
}

static void data_rung(struct report *report, const struct rung *rung)
{
    data_object(report, NULL);
    data_say(
        report, "class",
        rung->claim == OP_SECOND_MAY
            ? VERBATIM("second_may(1)")
            : SAY("{0}{1}", "{0}{1}", STRING(rung->claim == OP_WIN_CLASS ? "W" : "L"), NUMBER(rung->moves)));
    data_array(report, "ranges");
    for (size_t i = 0; i < rung->members.count; i++) {
        struct value_run run = rung->members.items[i];
        data_numbers(report, NULL, (int64_t[]){run.first, run.last}, run.last == RUN_ENDLESS ? 1 : 2);
    }
    data_end(report);
    data_array(report, "steps");
    for (size_t i = 0; i < rung->steps.count; i++) {
        data_string(report, NULL, rung->steps.items[i]);
    }
    data_end(report);
    data_end(report);
}

/* Where no class has a derivation, one table is shorter than a paragraph for each. */
static void report_table(struct tutor *tutor, const struct ladder *ladder)
{
    struct report *report = tutor->report;
    table_begin(
        report,
        SAY("No short inequalities fit this game, so we try the moves from each position, class by class",
            "Коротких неравенств здесь нет, поэтому перебираем ходы из каждой позиции, класс за классом"),
        TABLE_ROW_HEADERS);
    table_say(report, SAY("Class", "Класс"));
    table_say(report, SAY("Starts", "Начальные позиции"));
    table_end_row(report);
    for (size_t i = 0; i < ladder->rungs.count; i++) {
        const struct rung *rung = &ladder->rungs.items[i];
        table_cell(report, rung_name(tutor->job, rung));
        table_say(report, rung->members.count == 0 ? SAY("none", "нет")
                                                   : VERBATIM(set_words(tutor->job, ladder->unknown,
                                                                        rung->members, SET_UNBOUNDED)));
        table_end_row(report);
    }
    table_end(report);
}

/* Later sets leave out the bounds of the starts, so the reader must know them if they are not the range's. */
static void report_bounds(struct tutor *tutor, const struct ladder *ladder)
{
    const struct range *range = &ladder->line.selection.ranges[0];
    int64_t least = 0;
    int64_t most = RUN_ENDLESS;
    expression_constant(range->least, &least);
    if (range->most != NULL) {
        expression_constant(range->most, &most);
    }
    if (ladder->searched) {
        report_paragraph(tutor->report,
                         SAY("{0} has no upper end, and what follows has been checked only up to {1}.",
                             "{0} не ограничено сверху, и всё, что сказано ниже, проверено только до {1}.",
                             STRING(ladder->unknown), NUMBER(most)));
    }
    if (!set_equal(ladder->starts, set_between(tutor->job, least, most))) {
        report_paragraph(
            tutor->report,
            set_is_neat(ladder->starts)
                ? SAY("The game can begin only when {0}, so we speak only of those values.",
                      "Игра может начаться только при {0}, поэтому дальше речь лишь об этих значениях.",
                      STRING(set_words(tutor->job, ladder->unknown, ladder->starts, SET_UNBOUNDED)))
                : SAY("We speak only of the values at which the game can begin.",
                      "Дальше речь только о тех значениях, при которых игра может начаться."));
    }
}

bool ladder_report(struct tutor *tutor, const struct ladder *ladder)
{
    bool is_derived = false;
    bool is_empty = true;
    for (size_t i = 0; i < ladder->rungs.count; i++) {
        is_empty &= ladder->rungs.items[i].members.count == 0;
        is_derived |= ladder->rungs.items[i].steps.count > 0;
    }
    report_bounds(tutor, ladder);
    if (!is_derived && !is_empty) {
        report_table(tutor, ladder);
    }
    data_array(tutor->report, "classes");
    for (size_t i = 0; i < ladder->rungs.count; i++) {
        if (is_derived) {
            report_rung(tutor, ladder, &ladder->rungs.items[i]);
        }
        data_rung(tutor->report, &ladder->rungs.items[i]);
    }
    data_end(tutor->report);
    return job_ok(tutor->job);
}
