#include "heaps/answer.h"

#include "heaps/picture.h"
#include "report/data.h"

enum { MOVES_IN_PROSE = 20, LONGEST_SPELLING = 20 };

struct answer {
    struct report *report;
    struct job *job;
    const struct heap_position *position;
    heap_move_array moves;
    struct heap_position after;
    struct text words;
};

/* Sorting once and merging keeps each of many moves linear in the heaps. */
static void write_result(struct report *report, const struct heap_position *position,
                         const struct heap *sorted, struct heap_move move)
{
    struct heap moved = position->heaps.items[move.heap];
    const struct heap parts[] = {{moved.game, move.leaves.left}, {moved.game, move.leaves.right}};
    const struct heap *part = parts + (move.leaves.left == 0) + (move.leaves.right == 0);
    const struct heap *end = sorted + position->heaps.count;
    bool removed = false;
    data_array(report, NULL);
    for (size_t game = 0; game < position->games.count; game++) {
        if (position->games.count > 1) {
            data_array(report, NULL);
        }
        for (; sorted < end && sorted->game == game; sorted++) {
            for (; game == moved.game && part < parts + 2 && part->size <= sorted->size; part++) {
                data_number(report, NULL, part->size);
            }
            if (!removed && game == moved.game && sorted->size == moved.size) {
                removed = true;
            } else {
                data_number(report, NULL, sorted->size);
            }
        }
        if (position->games.count > 1) {
            data_end(report);
        }
    }
    data_end(report);
}

static bool write_results(struct answer *answer, size_t count)
{
    const struct heap_position *position = answer->position;
    const struct heap *sorted = heap_position_sorted(answer->job, position);
    data_array(answer->report, "winning_moves");
    for (size_t i = 0; i < count && job_poll(answer->job); i++) {
        write_result(answer->report, position, sorted, answer->moves.items[i]);
    }
    data_end(answer->report);
    if (answer->moves.count > count) {
        data_bool(answer->report, "more", true);
    }
    return job_ok(answer->job);
}

static const char *say_move(struct answer *answer, size_t index)
{
    text_cut(&answer->words, 0);
    heap_move_say(&answer->words, answer->position, answer->moves.items[index]);
    return text_string(&answer->words);
}

static const char *spell_result(struct answer *answer, size_t index)
{
    text_cut(&answer->words, 0);
    if (heap_move_make(answer->job, answer->position, answer->moves.items[index], &answer->after)) {
        heap_position_spell(&answer->after, &answer->words);
    }
    return text_string(&answer->words);
}

/* A document shows the first few; a spreadsheet, which has no prose, gets them all. */
static void write_table(struct answer *answer, size_t count)
{
    struct report *report = answer->report;
    bool prose = report_wants(report, REPORT_PROSE);
    size_t shown = prose && count > MOVES_IN_PROSE ? MOVES_IN_PROSE : count;
    bool with_results = !prose || answer->position->heaps.count <= LONGEST_SPELLING;
    if (prose && count == 0) {
        return;
    }
    table_begin(report, NULL, TABLE_PLAIN);
    table_say(report, SAY("Winning move", "Выигрышный ход"));
    if (with_results) {
        table_say(report, SAY("Position", "Позиция"));
    }
    table_end_row(report);
    for (size_t i = 0; i < shown && job_poll(answer->job); i++) {
        table_cell(report, say_move(answer, i));
        if (with_results) {
            table_cell(report, spell_result(answer, i));
        }
        table_end_row(report);
    }
    table_end(report);
    if (shown < count) {
        report_paragraph(report, answer->moves.count > count
                                     ? SAY("…and more than {0} others; --json lists the first {1}.",
                                           "…и ещё больше {0} ходов; первые {1} выводит --json.",
                                           NUMBER(count - shown), NUMBER(count))
                                     : SAY("…and {0} more; --json lists them all.",
                                           "…и ещё {0}; все ходы выводит --json.", NUMBER(count - shown)));
    }
}

static bool draw(struct answer *answer)
{
    if (!heap_picture_fits(answer->position)) {
        return report_format(answer->report) != FORMAT_SVG ||
               job_fail(answer->job, JOCUS_LIMIT,
                        SAY("A picture may have up to {0} rows of up to {1}.",
                            "На рисунке может быть до {0} рядов длиной до {1}.", NUMBER(PICTURE_MOST_ROWS),
                            NUMBER(PICTURE_LONGEST_ROW)));
    }
    struct text svg = text_new(answer->job);
    bool wins = answer->moves.count > 0;
    heap_picture_svg(&svg, answer->position, wins ? answer->moves.items : NULL);
    report_svg(answer->report,
               wins ? SAY("A winning move: {0}.", "Выигрышный ход: {0}.", STRING(say_move(answer, 0))) : NULL,
               &svg);
    return job_ok(answer->job);
}

static void tell_winner(struct answer *answer, bool misere, bool loses)
{
    const struct heap_position *position = answer->position;
    struct report *report = answer->report;
    if (position->games.count == 1) {
        text_format(&answer->words, "%s: ", position->games.items[0].title);
    }
    if (position->heaps.count > 0) {
        heap_position_spell(position, &answer->words);
    } else {
        text_say(&answer->words, SAY("no heaps", "куч нет"));
    }
    report_paragraph(report, misere ? SAY("{0}. Whoever makes the last move loses.",
                                          "{0}. Кто сделал последний ход, тот проиграл.",
                                          STRING(text_string(&answer->words)))
                                    : SAY("{0}. Whoever makes the last move wins.",
                                          "{0}. Кто сделал последний ход, тот выиграл.",
                                          STRING(text_string(&answer->words))));
    for (size_t game = 0; game < position->games.count; game++) {
        if (position->games.items[game].remark) {
            report_paragraph(report, SAY("{0}", "{0}", PHRASE(position->games.items[game].remark)));
        }
    }
    report_answer(report, loses ? SAY("The second player wins.", "Выигрывает второй игрок.")
                                : SAY("The first player wins.", "Выигрывает первый игрок."));
    data_array(report, "heaps");
    for (size_t i = 0; i < position->heaps.count; i++) {
        data_number(report, NULL, position->heaps.items[i].size);
    }
    data_end(report);
    data_string(report, "winner", loses ? "second" : "first");
}

bool heap_answer_report(struct report *report, const struct valuation *valuation,
                        const struct heap_position *position)
{
    struct job *job = report_job(report);
    struct answer answer = {report, job, position, .words = text_new(job)};
    uint64_t value = 0;
    bool loses = false;
    if (!valuation_of(valuation, position, &value) || !valuation->loses(valuation->self, value, &loses)) {
        return false;
    }
    tell_winner(&answer, valuation->misere, loses);
    if (!valuation->describe(valuation->self, report, position) ||
        !heap_winning_moves(job, valuation, position, HEAP_MOST_MOVES + 1, &answer.moves)) {
        return false;
    }
    size_t count = answer.moves.count < HEAP_MOST_MOVES ? answer.moves.count : HEAP_MOST_MOVES;
    if (report_wants(report, REPORT_TABLES)) {
        write_table(&answer, count);
    }
    if (report_wants(report, REPORT_DATA) && write_results(&answer, count)) {
        data_array(report, "advice");
        for (size_t i = 0; i < count && i < MOVES_IN_PROSE; i++) {
            data_string(report, NULL, say_move(&answer, i));
        }
        data_end(report);
    }
    return job_ok(job) && (!report_wants(report, REPORT_PICTURES) || draw(&answer));
}
