/* Tells answers, in words and as JSON. */
#include "solve/answer.h"

#include "core/unicode.h"
#include "report/data.h"

#include <string.h>

enum {
    MOST_LISTED_VALUES = 10000,
    MOST_SPELLED_VALUES = 10,
    MOST_SPELLED_MOVES = 50,
    MOST_QUOTED_BYTES = 80
};

static void spell_targets(struct text *text, const struct rules *rules, const struct move_list *moves)
{
    for (size_t i = 0; i < move_count(moves) && i < MOST_SPELLED_MOVES; i++) {
        text_add(text, i > 0 ? ", " : "");
        position_spell(text, rules, move_at(moves, i).to.numbers);
    }
    text_add(text, move_count(moves) > MOST_SPELLED_MOVES ? ", …" : "");
}

static void say_winner(struct text *text, const struct rules *rules, const struct answer *answer)
{
    if (answer->verdict.outcome == OUTCOME_DRAW) {
        text_say(text,
                 SAY("a draw: neither player can force a win", "ничья: ни у кого нет выигрышной стратегии"));
        return;
    }
    struct fact winner = PLAYER(rules, answer->verdict.outcome == OUTCOME_LOSS);
    int64_t moves = rules_winner_moves(rules, answer->verdict);
    text_say(text, moves == 0 ? SAY("{0} wins without a move", "выигрывает {0}, не сделав ни хода", winner)
                   : moves == 1
                       ? SAY("{0} wins with his first move", "выигрывает {0}, первым же ходом", winner)
                       : SAY("{0} wins, in at most {1} moves of his own",
                             "выигрывает {0}, не позднее своего {1}-го хода", winner, NUMBER(moves)));
    if (move_count(&answer->winning_moves) > 0) {
        text_say(text,
                 move_count(&answer->winning_moves) == 1
                     ? SAY("; the winning move is to ", "; первым ходом нужно получить ")
                     : SAY("; the winning moves are to ", "; первым ходом можно получить любую из позиций "));
        spell_targets(text, rules, &answer->winning_moves);
    }
    if (move_count(&answer->unproved_moves) > 0) {
        text_say(text, SAY("; nothing was proved of moving to ", "; ничего не доказано о ходах в "));
        spell_targets(text, rules, &answer->unproved_moves);
    }
}

void answer_say(struct text *text, const struct rules *rules, const struct answer *answer)
{
    number_array values = {0};
    if (answer->error) {
        text_add(text, answer->error->words);
    } else if (question_asks_winner(answer->question)) {
        say_winner(text, rules, answer);
    } else if (answer->values.count == 0 || answer_count(answer) > MOST_SPELLED_VALUES) {
        runs_spell(text, &answer->values);
    } else if (answer_list(text->job, answer, &values)) {
        /* So few are what a pupil would write out. */
        for (size_t i = 0; i < values.count; i++) {
            text_add(text, i > 0 ? ", " : "");
            text_add_number(text, values.items[i]);
        }
    }
    if (answer->extent.kind == EXTENT_SEARCHED) {
        text_say(text, SAY(" (searched up to {0})", " (проверено до {0})", NUMBER(answer->extent.limit)));
    }
}

static void write_targets(struct report *report, const char *key, const struct move_list *moves)
{
    data_array(report, key);
    for (size_t i = 0; i < move_count(moves); i++) {
        struct position to = move_at(moves, i).to;
        data_numbers(report, NULL, to.numbers, to.count);
    }
    data_end(report);
}

static void write_values(struct report *report, const struct answer *answer)
{
    if (answer_count(answer) <= MOST_LISTED_VALUES) {
        number_array values = {0};
        if (answer_list(report_job(report), answer, &values)) {
            data_numbers(report, "values", values.items, values.count);
        }
        job_free(report_job(report), values.items);
        return;
    }
    data_array(report, "ranges");
    for (size_t i = 0; i < answer->values.count; i++) {
        struct value_run run = answer->values.items[i];
        data_array(report, NULL);
        data_number(report, NULL, run.first);
        if (run.last == RUN_ENDLESS) {
            data_raw(report, NULL, "null", strlen("null"));
        } else {
            data_number(report, NULL, run.last);
        }
        data_end(report);
    }
    data_end(report);
}

void verdict_data(struct report *report, const struct rules *rules, struct verdict verdict)
{
    data_string(report, "winner", outcome_winner(verdict.outcome));
    if (verdict.outcome != OUTCOME_DRAW) {
        data_number(report, "moves", rules_winner_moves(rules, verdict));
        data_number(report, "plies", verdict.plies);
    }
}

/* The members of one answer's JSON object, which the caller has opened: the result, or "error". */
static void answer_data(struct report *report, const struct rules *rules, const struct answer *answer)
{
    if (answer->error) {
        data_error(report, answer->error);
    } else if (!question_asks_winner(answer->question)) {
        write_values(report, answer);
    } else {
        verdict_data(report, rules, answer->verdict);
        write_targets(report, "winning_moves", &answer->winning_moves);
    }
    if (move_count(&answer->unproved_moves) > 0) {
        write_targets(report, "unproved_moves", &answer->unproved_moves);
    }
    if (answer->extent.kind != EXTENT_WHOLE) {
        data_number(report, answer->extent.kind == EXTENT_PROVED ? "proved_beyond" : "searched_to",
                    answer->extent.limit);
    }
}

/* A warning is one line of prose, so the place is quoted and not underlined. */
static const char *place_words(struct job *job, const struct error *error)
{
    if (error->line == 0 || source_is_generated(error->source_name)) {
        return "";
    }
    const char *marked = error->excerpt + error->marked.begin;
    size_t size = error->marked.end - error->marked.begin;
    size_t shown = size > MOST_QUOTED_BYTES ? unicode_floor(marked, MOST_QUOTED_BYTES) : size;
    const struct message *quote =
        SAY(" (“{0}{1}”)", " («{0}{1}»)", SLICE(marked, shown), STRING(shown < size ? "…" : ""));
    return job_say(job, SAY("Line {0}, column {1}{2}: ", "Строка {0}, столбец {1}{2}: ", NUMBER(error->line),
                            NUMBER(error->column), NESTED(size > 0 ? quote : VERBATIM(""))));
}

void answer_warn(struct report *report, const struct answer *answer)
{
    const char *name = question_shown_name(report_job(report), answer->question);
    const struct error *error = answer->error;
    if (error) {
        const struct message *lead =
            answer->question->error
                ? SAY("Question {0} was not understood.", "Вопрос {0} не понят.", STRING(name))
                : SAY("Question {0} was not solved.", "Вопрос {0} не решён.", STRING(name));
        report_warning(report, SAY("{0} {1}{2}", "{0} {1}{2}", NESTED(lead),
                                   STRING(place_words(report_job(report), error)), STRING(error->words)));
    } else if (answer->extent.kind == EXTENT_SEARCHED) {
        report_warning(report,
                       SAY("Question {0}: the range has no end and no bound was proved. The answer takes "
                           "in only the starts up to {1}.",
                           "Вопрос {0}: диапазон не ограничен, и доказать границу не удалось. Ответ "
                           "учитывает только значения до {1}.",
                           STRING(name), NUMBER(answer->extent.limit)));
    }
}

static void report_one(struct report *report, const struct rules *rules, const struct answer *answer)
{
    struct job *job = report_job(report);
    const char *name = question_shown_name(job, answer->question);
    struct text asked = text_new(job);
    struct text told = text_new(job);
    question_say(&asked, rules, answer->question);
    answer_say(&told, rules, answer);
    if (!answer->error) {
        report_led(report, SAY("{0}.", "{0}.", STRING(name)),
                   SAY("{0}.", "{0}.", STRING(text_string(&asked))));
        report_answer(report, SAY("Answer: {0}", "Ответ: {0}", STRING(text_string(&told))));
    }
    data_object(report, answer->question->name);
    answer_data(report, rules, answer);
    data_string(report, "title", name);
    data_string(report, "question", text_string(&asked));
    data_string(report, "text", text_string(&told));
    data_end(report);
    answer_warn(report, answer);
    text_free(&asked);
    text_free(&told);
}

/*
 * Every unknown takes `value`, or without it the least of its range. A position that cannot be played is left
 * out.
 */
static void add_start(struct telling_starts *telling, const struct rules *rules, const struct starts *starts,
                      const int64_t *value)
{
    struct scope scope = {0};
    if (telling->count == MOST_TELLING_STARTS) {
        return;
    }
    for (size_t i = 0; i < starts->selection.count; i++) {
        scope.slots[SLOT_OF_FIRST_RANGE + i] =
            value ? *value : expression_value(starts->selection.ranges[i].least, &scope);
    }
    int64_t *position = telling->positions[telling->count];
    for (size_t i = 0; i < rules->count; i++) {
        position[i] = expression_value(starts->numbers[i], &scope);
    }
    bool is_new =
        scope.fault.kind == FAULT_NONE && rules_try_ending(rules, position, &scope.fault) == GOES_ON;
    for (size_t i = 0; i < telling->count; i++) {
        is_new &= memcmp(telling->positions[i], position, sizeof telling->positions[i]) != 0;
    }
    telling->count += is_new;
}

static void add_answer(struct telling_starts *telling, const struct rules *rules, const struct answer *answer)
{
    const struct question *question = answer->question;
    const struct pick *pick = question->picks;
    if (!answer->error && question->starts->selection.count == 0) {
        add_start(telling, rules, question->starts, NULL);
    } else if (answer->values.count > 0 && pick_lists_values(pick) && pick_is_of_unknown(question, pick)) {
        add_start(telling, rules, question->starts, &answer->values.items[0].first);
    }
}

void solution_telling_starts(const struct solution *solution, struct telling_starts *telling)
{
    *telling = (struct telling_starts){0};
    /* A win that takes some thought is the best to play from, and to draw the strategy for. */
    for (size_t i = 0; i < solution->count; i++) {
        const struct expression *asked = solution->answers[i].question->condition;
        if (!solution->answers[i].error && asked && asked->operation == OP_WIN_CLASS && asked->value > 1) {
            add_answer(telling, solution->rules, &solution->answers[i]);
        }
    }
    for (size_t i = 0; i < solution->count; i++) {
        add_answer(telling, solution->rules, &solution->answers[i]);
    }
}

static void tell_starts(struct report *report, const struct solution *solution)
{
    struct telling_starts telling;
    struct text spelled = text_new(report_job(report));
    solution_telling_starts(solution, &telling);
    for (size_t i = 0; i < solution->rules->starts.count && telling.count == 0; i++) {
        add_start(&telling, solution->rules, solution->rules->starts.items[i], NULL);
    }
    data_array(report, "starts");
    for (size_t i = 0; i < telling.count; i++) {
        text_cut(&spelled, 0);
        numbers_spell(&spelled, solution->rules, telling.positions[i]);
        data_string(report, NULL, text_string(&spelled));
    }
    data_end(report);
}

void players_data(struct report *report, const struct rules *rules)
{
    data_array(report, "players");
    for (int player = 0; player < 2; player++) {
        data_say(report, NULL, SAY("{0}", "{0}", PLAYER(rules, player)));
    }
    data_end(report);
}

void solution_report(struct report *report, const struct solution *solution)
{
    players_data(report, solution->rules);
    report_section(report, "answers");
    data_object(report, "answers");
    for (size_t i = 0; i < solution->count; i++) {
        report_one(report, solution->rules, &solution->answers[i]);
    }
    data_end(report);
    if (report_wants(report, REPORT_DATA)) {
        tell_starts(report, solution);
    }
}
