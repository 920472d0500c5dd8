/* A game is replayed from its start into a record, which play and review then tell in their own ways. */
#include "game/play.h"

#include "game/typed_move.h"
#include "report/data.h"

#include <string.h>

enum { MOVES_IN_TEXT = 12, MOVES_IN_DATA = 5000 };

struct turn {
    const char *move, *result; /* spelled */
    struct position position;
    enum outcome before, after; /* for the player who moved */
    const char *better;         /* a move that would have kept the outcome; NULL if this one did */
};

struct record {
    struct job *job;
    const struct game *game;
    struct position position;
    struct verdict verdict;
    ARRAY(struct turn) turns;
    struct move_list chosen;
    struct text spelling;
};

static bool record_begin(struct record *record, struct job *job, const struct game *game,
                         struct position start)
{
    *record = (struct record){job, game, start, .spelling = text_new(job)};
    return game->judge(game->rules, job, start, &record->verdict);
}

static const char *spell_chosen(struct record *record)
{
    return job_say(record->job, VERBATIM(game_move_spelling(record->game, record->position,
                                                            move_at(&record->chosen, 0), &record->spelling)));
}

/* Makes the move that was typed, or with NULL the best one. Does nothing if there is no best one. */
static bool take_turn(struct record *record, const char *typed)
{
    struct job *job = record->job;
    const struct game *game = record->game;
    move_list_clear(&record->chosen);
    if (typed ? !typed_move_read(job, game, record->position, typed, &record->chosen)
              : !game_best_move(job, game, record->position, &record->chosen)) {
        return false;
    }
    if (move_count(&record->chosen) == 0) {
        return true;
    }
    struct turn turn = {.move = spell_chosen(record), .before = record->verdict.outcome};
    if (!position_copy(job, move_at(&record->chosen, 0).to, &turn.position) ||
        !game->judge(game->rules, job, turn.position, &record->verdict)) {
        return false;
    }
    turn.result = job_say(job, VERBATIM(game_spelling(game, turn.position, &record->spelling)));
    turn.after = verdict_before(record->verdict).outcome;
    if (turn.after != turn.before) {
        move_list_clear(&record->chosen);
        if (!game_best_move(job, game, record->position, &record->chosen)) {
            return false;
        }
        turn.better = spell_chosen(record);
    }
    record->position = turn.position;
    return array_push(job, &record->turns, turn) && job_poll(job);
}

static void write_history(struct report *report, const char *key, const struct record *record)
{
    data_array(report, key);
    for (size_t i = 0; i < record->turns.count; i++) {
        const struct turn *turn = &record->turns.items[i];
        data_object(report, NULL);
        data_string(report, "player", i % 2 == 0 ? "first" : "second");
        data_string(report, "move", turn->move);
        data_numbers(report, "position", turn->position.numbers, turn->position.count);
        data_string(report, "spelling", turn->result);
        data_bool(report, "mistake", turn->better != NULL);
        if (turn->better) {
            data_string(report, "better", turn->better);
        }
        data_end(report);
    }
    data_end(report);
}

static const char *tell_mistake(struct job *job, const struct turn *turn)
{
    return job_say(
        job, turn->before == OUTCOME_WIN
                 ? SAY("a mistake: “{0}” would have won", "ошибка: выигрывал ход «{0}»", STRING(turn->better))
                 : SAY("a mistake: “{0}” would have kept the draw", "ошибка: ничью сохранял ход «{0}»",
                       STRING(turn->better)));
}

/* A player counts his own moves, this one among them. */
static void write_worth(struct report *report, struct verdict verdict, bool for_player)
{
    const struct phrase *outcome = outcome_phrase(verdict.outcome);
    table_tone(report, outcome_tone(verdict.outcome));
    table_say(report, verdict.outcome == OUTCOME_DRAW || verdict.plies == PLIES_UNKNOWN
                          ? SAY("{0}", "{0}", PHRASE(outcome))
                      : for_player
                          ? SAY("{0} in {1} {1|move|moves}", "{0} за {1} {1|ход|хода|ходов}", PHRASE(outcome),
                                NUMBER((verdict.plies + 1) / 2))
                          : SAY("{0} in {1} {1|ply|plies}", "{0} за {1} {1|полуход|полухода|полуходов}",
                                PHRASE(outcome), NUMBER(verdict.plies)));
}

struct listing {
    const struct game *game;
    struct position from;
    bool judged;
    size_t rows; /* how many of the moves the table shows */
    bool for_player;
    struct text move, result;
};

static bool list_move(struct report *report, struct listing *listing, struct move move, size_t index)
{
    struct verdict verdict = {0};
    if (listing->judged && !game_judge_move(report_job(report), listing->game, move, &verdict)) {
        return false;
    }
    const struct message *id = SAY("#{0}", "#{0}", NUMBER(index + 1));
    game_move_spelling(listing->game, listing->from, move, &listing->move);
    game_spelling(listing->game, move.to, &listing->result);
    if (index < listing->rows) {
        table_say(report, id);
        table_cell(report, text_string(&listing->move));
        table_cell(report, text_string(&listing->result));
        if (listing->judged) {
            write_worth(report, verdict, listing->for_player);
        }
        table_end_row(report);
    }
    data_object(report, NULL);
    data_say(report, "id", id);
    data_string(report, "move", text_string(&listing->move));
    data_numbers(report, "position", move.to.numbers, move.to.count);
    data_string(report, "spelling", text_string(&listing->result));
    if (listing->judged) {
        data_string(report, "outcome", outcome_phrase(verdict.outcome)->english);
        data_number(report, "plies", verdict.plies);
    }
    data_end(report);
    return true;
}

static bool list_moves(struct report *report, const char *key, struct listing listing,
                       const struct move_list *moves)
{
    size_t count = move_count(moves);
    size_t listed = report_wants(report, REPORT_DATA) ? MOVES_IN_DATA : listing.rows;
    listing.move = listing.result = text_new(report_job(report));
    data_array(report, key);
    if (count > 0) {
        table_begin(report, NULL, TABLE_PLAIN);
        table_say(report, SAY("No.", "№"));
        table_say(report, SAY("Move", "Ход"));
        table_say(report, SAY("Position", "Позиция"));
        if (listing.judged) {
            table_say(report, SAY("For the mover", "Для сделавшего ход"));
        }
        table_end_row(report);
    }
    for (size_t i = 0; i < count && i < listed; i++) {
        if (!list_move(report, &listing, move_at(moves, i), i)) {
            return false;
        }
    }
    table_end(report);
    data_end(report);
    if (count > listing.rows) {
        report_paragraph(report, SAY("…and {0} more {0|move|moves}.", "…и ещё {0} {0|ход|хода|ходов}.",
                                     NUMBER(count - listing.rows)));
    }
    return job_ok(report_job(report));
}

bool moves_report(struct report *report, const char *key, const struct game *game, struct position from)
{
    struct move_list moves = {0};
    return game->moves(game->rules, report_job(report), from, &moves) &&
           list_moves(report, key, (struct listing){game, from, true, MOVES_IN_DATA}, &moves);
}

/* Whether a move's words end in the position that it leaves, as "take 4, leaving 21" does. */
static bool names_its_result(const struct turn *turn)
{
    const char *last_word = strrchr(turn->move, ' ');
    return strcmp(turn->move, turn->result) == 0 || (last_word && strcmp(last_word + 1, turn->result) == 0);
}

static void tell_exchange(struct report *report, struct record *record, const struct play_request *request)
{
    size_t count = record->turns.count;
    if (request->move_count == 0 && !request->hint) {
        const char *start = game_spelling(record->game, request->start, &record->spelling);
        /* Where dots spell cells, a full stop would look like one more. */
        report_paragraph(report, SAY("You play as {0}, from {1}{2}", "Вы — {0}. Начальная позиция: {1}{2}",
                                     PHRASE(game_player(record->game, request->person)), STRING(start),
                                     STRING(*start && start[strlen(start) - 1] == '.' ? "" : ".")));
    }
    size_t first = request->move_count == 0 ? 0 : 2 * (request->move_count - 1) + (size_t)request->person;
    for (size_t i = request->hint ? count : first; i < count; i++) {
        const struct turn *turn = &record->turns.items[i];
        const struct message *move =
            names_its_result(turn) ? VERBATIM(turn->move)
                                   : SAY("{0} → {1}", "{0} → {1}", STRING(turn->move), STRING(turn->result));
        report_led(report, (int)(i % 2) == request->person ? SAY("You:", "Вы:") : SAY("Jocus:", "Jocus:"),
                   turn->better
                       ? SAY("{0} ({1})", "{0} ({1})", NESTED(move), STRING(tell_mistake(record->job, turn)))
                       : move);
    }
    if (record->game->draw) {
        text_cut(&record->spelling, 0);
        record->game->draw(record->game->rules, record->position, &record->spelling);
        report_code(report, NULL, text_string(&record->spelling));
    }
}

static bool tell_hint(struct report *report, struct record *record)
{
    move_list_clear(&record->chosen);
    if (!game_best_move(record->job, record->game, record->position, &record->chosen)) {
        return false;
    }
    struct fact move = STRING(spell_chosen(record));
    enum outcome outcome = record->verdict.outcome;
    const struct message *hint =
        outcome == OUTCOME_WIN ? SAY("You can win: {0}.", "Вы можете выиграть: {0}.", move)
        : outcome == OUTCOME_DRAW
            ? SAY("You can keep the draw: {0}.", "Вы можете сохранить ничью: {0}.", move)
            : SAY("Every move loses against best play.", "При верной игре соперника проигрывает любой ход.");
    report_answer(report, hint);
    data_say(report, "hint", hint);
    return true;
}

/* For the first player. */
static enum outcome final_outcome(const struct record *record)
{
    return (record->turns.count % 2 == 0 ? record->verdict : verdict_before(record->verdict)).outcome;
}

static void tell_end(struct report *report, const struct record *record, int person)
{
    enum outcome outcome = final_outcome(record);
    report_answer(report, outcome == OUTCOME_DRAW ? SAY("It is a draw.", "Ничья.")
                          : (outcome == OUTCOME_WIN) == (person == 0)
                              ? SAY("You have won.", "Вы выиграли.")
                              : SAY("Jocus has won.", "Выиграл Jocus."));
    data_string(report, "winner", outcome_winner(outcome));
}

bool play_report(struct report *report, const struct game *game, const struct play_request *request)
{
    struct job *job = report_job(report);
    struct record record;
    bool played = record_begin(&record, job, game, request->start) &&
                  (request->person == 0 || take_turn(&record, NULL));
    for (size_t i = 0; played && i < request->move_count; i++) {
        played = take_turn(&record, request->moves[i]) && take_turn(&record, NULL);
    }
    struct move_list moves = {0};
    if (!played || !game->moves(game->rules, job, record.position, &moves)) {
        return false;
    }
    bool over = move_count(&moves) == 0;
    report_section(report, "play");
    tell_exchange(report, &record, request);
    data_object(report, "play");
    data_string(report, "person", request->person == 0 ? "first" : "second");
    data_bool(report, "over", over);
    data_numbers(report, "position", record.position.numbers, record.position.count);
    data_string(report, "spelling", game_spelling(game, record.position, &record.spelling));
    if (game->annotate) {
        game->annotate(game->rules, report, record.position);
    }
    write_history(report, "history", &record);
    if (!list_moves(report, "moves",
                    (struct listing){game, record.position, request->hint, MOVES_IN_TEXT, true}, &moves) ||
        (request->hint && !over && !tell_hint(report, &record))) {
        return false;
    }
    const jocus_host *host = job->budget->host;
    if (over) {
        tell_end(report, &record, request->person);
    } else if (host->await_move) {
        host->await_move(host->context);
    }
    data_end(report);
    return job_ok(job);
}

static void write_review_row(struct report *report, const struct record *record, size_t index)
{
    const struct turn *turn = &record->turns.items[index];
    table_number(report, (int64_t)index + 1);
    table_say(report, SAY("{0}", "{0}", PHRASE(game_player(record->game, (int)(index % 2)))));
    table_cell(report, turn->move);
    table_cell(report, turn->result);
    table_tone(report, turn->better ? TONE_WRONG : turn->before == OUTCOME_LOSS ? TONE_PLAIN : TONE_WIN);
    table_say(report, turn->better                   ? VERBATIM(tell_mistake(record->job, turn))
                      : turn->before == OUTCOME_LOSS ? SAY("every move loses", "проигрывает любой ход")
                                                     : SAY("right", "верно"));
    table_end_row(report);
}

bool review_report(struct report *report, const struct game *game, struct position start,
                   const char *const *moves, size_t move_count)
{
    struct record record;
    bool played = record_begin(&record, report_job(report), game, start);
    for (size_t i = 0; played && i < move_count; i++) {
        played = take_turn(&record, moves[i]);
    }
    if (!played) {
        return false;
    }
    report_section(report, "review");
    table_begin(report,
                SAY("The game from {0}", "Партия из позиции {0}",
                    STRING(game_spelling(game, start, &record.spelling))),
                TABLE_PLAIN);
    table_say(report, SAY("No.", "№"));
    table_say(report, SAY("Player", "Игрок"));
    table_say(report, SAY("Move", "Ход"));
    table_say(report, SAY("Position", "Позиция"));
    table_say(report, SAY("Verdict", "Оценка"));
    table_end_row(report);
    int64_t mistakes[2] = {0};
    for (size_t i = 0; i < record.turns.count; i++) {
        write_review_row(report, &record, i);
        mistakes[i % 2] += record.turns.items[i].better != NULL;
    }
    table_end(report);
    report_answer(report, SAY("Mistakes: {0} made {1}, and {2} made {3}.", "Ошибок: {0} — {1}, {2} — {3}.",
                              PHRASE(game_player(game, 0)), NUMBER(mistakes[0]), PHRASE(game_player(game, 1)),
                              NUMBER(mistakes[1])));
    write_history(report, "review", &record);
    data_numbers(report, "mistakes", mistakes, 2);
    return job_ok(record.job);
}
