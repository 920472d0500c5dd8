/* A beginning is numbered before those that go on from it, so one pass over the states walks a strategy. */
#include "exam/spelling/report.h"

#include "game/play.h"
#include "game/tree.h"
#include "report/data.h"

#include <string.h>

enum { QUOTED_MOST = 200, DEEPEST_TREE = 24 };

struct game spelling_game_of(const struct exam *exam, size_t index)
{
    struct game game = spelling_interface(exam->findings[index].spelling);
    game.players = rules_players(&exam->rules)->names;
    game.given_names = rules_players(&exam->rules)->given;
    return game;
}

static const char *name_of(struct job *job, const struct exam *exam, size_t index)
{
    return question_shown_name(job, exam->told.answers[index].question);
}

static void report_one_answer(struct report *report, const struct exam *exam, size_t index)
{
    struct job *job = report_job(report);
    const struct spelling_game *game = exam->findings[index].spelling;
    struct text words = text_new(job);
    const char *next = exam->reading.questions.items[index].words;
    for (size_t size = 0; *next && words.size < QUOTED_MOST; next += size + strspn(next + size, ",")) {
        size = strcspn(next, ",");
        text_add(&words, words.size > 0 ? ", " : "");
        spelling_word_say(&words, next, size);
    }
    const char *question =
        job_say(job, SAY("Who wins with the words {0}{1}", "Кто выигрывает при наборе слов {0}{1}",
                         STRING(text_string(&words)), STRING(*next ? ", …" : "")));
    struct text told = text_new(job);
    exam_answer_say(&told, exam, index);
    report_led(report, SAY("{0}.", "{0}.", STRING(name_of(job, exam, index))),
               SAY("{0}?", "{0}?", STRING(question)));
    report_answer(report, SAY("Answer: {0}", "Ответ: {0}", STRING(text_string(&told))));
    data_string(report, "winner", outcome_winner(game->verdict.outcome));
    data_number(report, "moves", verdict_winner_moves(game->verdict));
    data_array(report, "winning_moves");
    for (size_t i = 0; i < game->winning_letters.count; i++) {
        data_string(report, NULL, game->winning_letters.items[i]);
    }
    data_end(report);
    data_string(report, "question", question);
    data_string(report, "text", text_string(&told));
}

void spelling_answers_report(struct report *report, const struct exam *exam)
{
    players_data(report, &exam->rules);
    report_section(report, "answers");
    data_object(report, "answers");
    for (size_t i = 0; i < exam->told.count; i++) {
        const struct answer *answer = &exam->told.answers[i];
        data_object(report, answer->question->name);
        data_string(report, "title", name_of(report_job(report), exam, i));
        if (answer->error) {
            data_error(report, answer->error);
            answer_warn(report, answer);
        } else {
            report_one_answer(report, exam, i);
        }
        data_end(report);
    }
    data_end(report);
}

static uint32_t choices_at(const struct spelling_game *game, uint32_t state)
{
    return game->graph.graph.first[state + 1] - game->graph.graph.first[state];
}

static const char *written_words(struct job *job, const struct spelling_game *game, uint32_t state)
{
    struct text text = text_new(job);
    const char *word = graph_game_name(&game->graph, state);
    spelling_word_say(&text, word, strlen(word));
    return text_string(&text);
}

/* Returns the length of the longest. */
static size_t report_lengths(struct report *report, const struct exam *exam, const struct spelling_game *game)
{
    size_t longest = 0;
    report_paragraph(
        report,
        SAY("{0} writes the odd letters, and {1} the even ones, so the length of a word decides who finishes it.",
            "{0} пишет нечётные по счёту буквы, а {1} — чётные, поэтому от длины слова зависит, кто его закончит.",
            PLAYER(&exam->rules, 0), PLAYER(&exam->rules, 1)));
    table_begin(report, NULL, TABLE_ROW_HEADERS);
    table_say(report, SAY("Word", "Слово"));
    table_say(report, SAY("Letters", "Букв"));
    table_say(report, SAY("Won by", "Выигрывает"));
    table_end_row(report);
    for (uint32_t state = 0; state < game->graph.graph.states; state++) {
        if (choices_at(game, state) == 0) {
            size_t length = spelling_length(game, state);
            longest = length > longest ? length : longest;
            table_cell(report, written_words(report_job(report), game, state));
            table_number(report, (int64_t)length);
            table_say(report, SAY("{0}", "{0}",
                                  PLAYER(&exam->rules, (length % 2 == 0) != exam->reading.misere_words)));
            table_end_row(report);
        }
    }
    table_end(report);
    return longest;
}

/* Marks what the strategy lets follow a state, and tells of it if there was a choice. */
static bool follow(struct report *report, const struct exam *exam, size_t index, uint32_t state,
                   bool *reached)
{
    struct job *job = report_job(report);
    const struct spelling_game *spelling = exam->findings[index].spelling;
    struct game game = spelling_game_of(exam, index);
    struct position from = {&(int64_t){state}, 1};
    bool is_winners = spelling->graph.induction.outcome[state] == OUTCOME_WIN;
    struct move_list moves = {0};
    struct text letters = text_new(job);
    if (is_winners ? !game_best_move(job, &game, from, &moves) : !game.moves(game.rules, job, from, &moves)) {
        return false;
    }
    for (size_t i = 0; i < move_count(&moves); i++) {
        reached[move_at(&moves, i).to.numbers[0]] = true;
        text_say(&letters, i > 0 ? SAY(" or ", " или ") : VERBATIM(""));
        game.spell_move(game.rules, from, move_at(&moves, i), &letters);
    }
    if (choices_at(spelling, state) > 1) {
        struct fact player = PLAYER(&exam->rules, spelling_length(spelling, state) % 2);
        struct fact place =
            NESTED(state == 0 ? SAY("At the start", "Первым ходом")
                              : SAY("After {0}", "После {0}", STRING(written_words(job, spelling, state))));
        report_item(report, 0,
                    is_winners ? SAY("{0}, {1} writes {2}.", "{0} {1} пишет {2}.", place, player,
                                     STRING(text_string(&letters)))
                               : SAY("{0}, {1} may write {2}.", "{0} {1} может написать {2}.", place, player,
                                     STRING(text_string(&letters))));
    }
    move_list_free(job, &moves);
    return job_poll(job);
}

static bool report_choices(struct report *report, const struct exam *exam, size_t index)
{
    struct job *job = report_job(report);
    const struct spelling_game *game = exam->findings[index].spelling;
    bool second_wins = game->verdict.outcome == OUTCOME_LOSS;
    bool *reached = job_alloc(job, game->graph.graph.states, sizeof *reached);
    struct text ends = text_new(job);
    size_t plays = 0;
    report_paragraph(
        report, SAY("{0} has a winning strategy. Where no choice is named, only one letter fits.",
                    "Выигрышная стратегия есть у {0}. Там, где выбор не указан, подходит только одна буква.",
                    OF_PLAYER(&exam->rules, second_wins)));
    for (uint32_t state = 0; job_ok(job) && state < game->graph.graph.states; state++) {
        if (state > 0 && !reached[state]) {
            continue;
        }
        if (choices_at(game, state) > 0) {
            follow(report, exam, index, state, reached);
        } else {
            text_format(&ends, "%s%s", plays++ > 0 ? ", " : "", written_words(job, game, state));
        }
    }
    struct fact words = STRING(text_string(&ends));
    struct fact winner = PLAYER(&exam->rules, second_wins);
    report_paragraph(
        report,
        plays == 1
            ? SAY("The strategy allows one play. It ends in {0}, so {1} wins.",
                  "При этой стратегии возможна одна партия. Она кончается словом {0}, поэтому выигрывает {1}.",
                  words, winner)
            : SAY("The strategy allows {0} plays. They end in {1}, and {2} wins each.",
                  "При этой стратегии {0|возможна|возможны|возможно} {0} {0|партия|партии|партий}. Они кончаются словами {1}, и в каждой выигрывает {2}.",
                  NUMBER(plays), words, winner));
    return job_ok(job);
}

bool spelling_strategy_report(struct report *report, const struct exam *exam, size_t index)
{
    report_lengths(report, exam, exam->findings[index].spelling);
    return report_choices(report, exam, index);
}

bool spelling_solution_report(struct report *report, const struct exam *exam)
{
    struct job *job = report_job(report);
    report_section(report, "explain");
    report_heading(report, 1, SAY("Solution", "Решение"));
    data_array(report, "explanation");
    for (size_t i = 0; i < exam->told.count && job_ok(job); i++) {
        if (!exam->findings[i].spelling) {
            continue;
        }
        struct game game = spelling_game_of(exam, i);
        report_heading(report, 2, SAY("Question {0}", "Задание {0}", STRING(name_of(job, exam, i))));
        data_object(report, NULL);
        data_string(report, "question", exam->told.answers[i].question->name);
        size_t longest = report_lengths(report, exam, exam->findings[i].spelling);
        if (report_choices(report, exam, i) && longest <= DEEPEST_TREE) {
            tree_report(report, "tree", &game,
                        &(struct tree_request){.start = {&(int64_t){0}, 1}, .is_part = true});
        }
        data_end(report);
    }
    data_end(report);
    return job_ok(job);
}

bool spelling_why_report(struct report *report, const struct exam *exam, size_t index, uint32_t state)
{
    const struct spelling_game *spelling = exam->findings[index].spelling;
    struct game game = spelling_game_of(exam, index);
    int mover = (int)(spelling_length(spelling, state) % 2);
    int winner = spelling->graph.induction.outcome[state] == OUTCOME_WIN ? mover : 1 - mover;
    report_section(report, "why");
    report_heading(
        report, 2,
        SAY("Position {0}", "Позиция {0}", STRING(written_words(report_job(report), spelling, state))));
    report_paragraph(report, choices_at(spelling, state) == 0
                                 ? SAY("The word is finished, and {0} wins.",
                                       "Слово закончено: выигрывает {0}.", PLAYER(&exam->rules, winner))
                                 : SAY("{0} is to move. With best play {1} wins.",
                                       "Ходит {0}. При правильной игре выигрывает {1}.",
                                       PLAYER(&exam->rules, mover), PLAYER(&exam->rules, winner)));
    data_array(report, "why");
    data_object(report, NULL);
    data_string(report, "spelling", graph_game_name(&spelling->graph, state));
    data_string(report, "winner", winner == 0 ? "first" : "second");
    bool done = moves_report(report, "moves", &game, (struct position){&(int64_t){state}, 1});
    data_end(report);
    data_end(report);
    return done;
}

void spelling_python_write(struct text *program, const struct exam *exam)
{
    static const char CODE[] = "import sys\n\nsys.setrecursionlimit(100000)\n\n\n"
                               "def moves(p, words):  # {0}\n"
                               "    return sorted({{w[:len(p) + 1] for w in words if w.startswith(p)})\n\n\n"
                               "def wins(p, words):  # {1}\n"
                               "    if p in words:\n"
                               "        return {2}\n"
                               "    for q in moves(p, words):\n"
                               "        if not wins(q, words):\n"
                               "            return True\n"
                               "    return False\n\n\n"
                               "def winner(words):\n"
                               "    good = [q for q in moves(\"\", words) if not wins(q, words)]\n"
                               "    return [\"{3}\", *good] if good else [\"{4}\"]\n\n\n";
    text_say(program, SAY(CODE, CODE,
                          NESTED(SAY("what one more letter can give", "что можно получить, дописав букву")),
                          NESTED(SAY("the player who moves from p wins", "тот, кто ходит из p, выигрывает")),
                          STRING(exam->reading.misere_words ? "True" : "False"), PLAYER(&exam->rules, 0),
                          PLAYER(&exam->rules, 1)));
    for (size_t i = 0; i < exam->told.count; i++) {
        if (exam->findings[i].spelling) {
            text_format(program, "print(\"%s:\", *winner(\"", exam->told.answers[i].question->name);
            for (const char *byte = exam->reading.questions.items[i].words; *byte; byte++) {
                text_add(program, *byte == '"' || *byte == '\\' ? "\\" : "");
                text_add_char(program, (char)(*byte == ',' || (unsigned char)*byte < ' ' ? ' ' : *byte));
            }
            text_add(program, "\".split()))\n");
        }
    }
}
