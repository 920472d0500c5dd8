/* jocus heaps: who wins a position of heap games, and how. */
#include "commands/heaps/heaping.h"
#include "commands/playing.h"
#include "game/play.h"
#include "heaps/answer.h"
#include "heaps/losing/losing.h"
#include "heaps/misere/valuation.h"
#include "heaps/normal/normal.h"
#include "heaps/play/heap_game.h"

#include <string.h>

static const struct parameter PARAMETERS[] = {
    {"rules",
     "RULES",
     POSITIONAL | REQUIRED,
     {"kayles, dawson, dawson-kayles, officers, treblecross, nim, lasker, grundy, take:1,3,4, an octal code such as "
      "0.77, or a one-heap rule file",
      "kayles, dawson, dawson-kayles, officers, treblecross, nim, lasker, grundy, take:1,3,4, восьмеричный код "
      "(например, 0.77) или файл правил для одной кучи"}},
    {"size",
     "SIZE",
     POSITIONAL | REPEATED,
     {"the heaps: 6 18, 6-18, 1^3 8 or ||.|||; another game's name starts its heaps in a sum",
      "кучи: 6 18, 6-18, 1^3 8 или ||.|||; после названия другой игры идут её кучи в сумме игр"}},
    {"misere", NULL, 0, {"whoever makes the last move loses", "кто сделал последний ход, тот проиграл"}},
    {"explain", NULL, 0, {"say why, and how to keep winning", "объяснить ответ и стратегию"}},
    {"table",
     NULL,
     0,
     {"list the losing positions of up to SIZE stones in all",
      "перечислить проигрышные позиции с суммой до SIZE"}},
    {"heaps",
     "N",
     0,
     {"with --table: of at most N heaps", "вместе с --table: не больше чем из N куч"},
     "table"},
    {"summary", NULL, 0, {"with --table: only count them", "вместе с --table: только сосчитать их"}, "table"},
    {"review",
     "GAME",
     0,
     {"mark each move right or wrong; GAME is its positions, with commas between",
      "отметить верные и ошибочные ходы; GAME — позиции партии через запятую"}},
    {"tree", NULL, 0, {"the winner's strategy as a tree", "стратегия победителя в виде дерева"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"kayles 25", {"who wins a row of 25 bottles, and how", "кто и как выигрывает в ряду из 25 бутылок"}},
    {"nim 3 4 5 --explain", {"the reasons, in binary", "с объяснением в двоичной записи"}},
    {"kayles 10^18 + take:1,3,4 20", {"a sum of two games", "сумма двух игр"}},
    {"kayles 12 --table --misere",
     {"losing positions, if the last move loses", "проигрышные позиции, если последний ход проигрывает"}},
    {"kayles --review '25, 6-18, 4-18, 3-18'", {"find the mistakes in a game", "найти ошибки в партии"}},
    {0},
};

typedef ARRAY(const char *) string_array;

/* The size of the mark between two positions at the front of `text`, or 0. */
static size_t break_size(const char *text, bool at_commas)
{
    static const char *const BREAKS[] = {";", "\n", "→", "->"};
    for (size_t i = 0; i < COUNT_OF(BREAKS); i++) {
        if (strncmp(text, BREAKS[i], strlen(BREAKS[i])) == 0) {
            return strlen(BREAKS[i]);
        }
    }
    return at_commas && *text == ',';
}

/* The bytes before the first such mark, or all of them. */
static size_t size_to_break(const char *text, bool at_commas)
{
    size_t size = 0;
    while (text[size] != '\0' && break_size(text + size, at_commas) == 0) {
        size++;
    }
    return size;
}

/* Where a stronger mark is used, commas are left to lie inside positions. */
static bool split_game(struct job *job, const char *game, string_array *positions)
{
    bool at_commas = size_to_break(game, false) == strlen(game);
    while (*game) {
        game += strspn(game, " \t\r");
        size_t size = size_to_break(game, at_commas);
        const char *position = job_copy(job, game, size);
        if (!position || (size > 0 && !array_push(job, positions, position))) {
            return false;
        }
        game += size + break_size(game + size, at_commas);
    }
    return true;
}

static bool read_position(struct call *call, const char *name, const char *words,
                          struct heap_position *position)
{
    struct heap_rules_reader reader = call_heap_reader(call);
    if (words[strspn(words, " ")] == '\0') {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("Give the sizes of the heaps, as in: jocus heaps kayles 6 18",
                            "Укажите размеры куч, например: jocus heaps kayles 6 18"));
    }
    if (!heap_position_read(call->job, &(struct source){name, words, strlen(words)}, &reader, position)) {
        return false;
    }
    if (position->doubtful_base > 0) {
        struct fact base = NUMBER(position->doubtful_base);
        struct fact exponent = NUMBER(position->doubtful_exponent);
        report_warning(
            call->report,
            position->read_as_power
                ? SAY("{0}^{1} is read as one heap of that size, and not as {1} heaps of {0}.",
                      "{0}^{1} понято как одна куча такого размера, а не как {1} {1|куча|кучи|куч} по {0}.",
                      base, exponent)
                : SAY("{0}^{1} is read as {1} heaps of {0}. For the power, write {0}**{1}.",
                      "{0}^{1} понято как {1} {1|куча|кучи|куч} по {0}. Степень пишется как {0}**{1}.", base,
                      exponent));
    }
    return true;
}

/* The start is the sizes, or else the first position under review, which is then no move. */
static bool read_start(struct call *call, string_array *reviewed, struct heap_position *position)
{
    const char *sizes = call_source(call, "size").bytes;
    struct heap_rules rules;
    if (!call_heap_rules(call, "rules", &rules) || !array_push(call->job, &position->games, rules)) {
        return false;
    }
    if (!call_has(call, "size") && reviewed->count > 0) {
        reviewed->count--;
        return read_position(call, "review", *reviewed->items++, position);
    }
    if (reviewed->count > 0 && strcmp(reviewed->items[0], sizes) == 0) {
        reviewed->count--;
        reviewed->items++;
    }
    return job_ok(call->job) && read_position(call, "size", sizes, position);
}

static bool value_position(struct call *call, const struct heap_position *position,
                           struct valuation *valuation)
{
    data_array(call->report, "games");
    for (size_t i = 0; i < position->games.count; i++) {
        data_string(call->report, NULL, position->games.items[i].title);
    }
    data_end(call->report);
    data_bool(call->report, "misere", call_has(call, "misere"));
    return call_has(call, "misere")
               ? misere_valuation(call->job, position, valuation)
               : normal_valuation(call->job, position, call_heap_patience(call), valuation);
}

static bool run_table(struct call *call, const struct heap_position *position)
{
    if (position->games.count > 1 || position->heaps.count != 1) {
        return job_fail(
            call->job, JOCUS_BAD_INPUT,
            SAY("--table takes one game and one size, as in: jocus heaps kayles 12 --table",
                "Для --table нужны одна игра и один размер, например: jocus heaps kayles 12 --table"));
    }
    int64_t total = position->heaps.items[0].size;
    struct losing_request request = {position->games.items[0].key, total, total, call_has(call, "summary")};
    struct valuation valuation;
    return call_number(call, "heaps", 1, LOSING_MOST_TOTAL, &request.heaps) &&
           losing_check(call->job, &request) && value_position(call, position, &valuation) &&
           losing_report(call->report, &valuation, &request);
}

static bool check_modes(const struct call *call)
{
    static const char *const MODES[] = {"table", "review", "tree", "play", "explain"};
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        for (size_t j = 0; j < i; j++) {
            if (!call_exclusive(call, MODES[j], MODES[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool run(struct call *call)
{
    struct heap_position position = {0};
    string_array reviewed = {0};
    if (!check_modes(call) || !split_game(call->job, call_source(call, "review").bytes, &reviewed) ||
        !read_start(call, &reviewed, &position)) {
        return false;
    }
    if (call_has(call, "review") && reviewed.count == 0) {
        return job_fail(
            call->job, JOCUS_BAD_INPUT,
            SAY("This game has no move. Put commas between its positions: --review '25, 6-18, 4-18'",
                "В этой партии нет ходов. Разделите позиции запятыми: --review '25, 6-18, 4-18'"));
    }
    if (call_has(call, "table")) {
        return run_table(call, &position);
    }
    struct valuation valuation;
    struct game game;
    struct position start;
    if (!value_position(call, &position, &valuation) ||
        !heap_game_make(call->job, &valuation, &position, !call_has(call, "tree"), &game, &start)) {
        return false;
    }
    if (call_has(call, "review")) {
        return review_report(call->report, &game, start, reviewed.items, reviewed.count);
    }
    if (call_has(call, "play") || call_has(call, "tree")) {
        return (call_has(call, "play") ? call_play : call_tree)(call, &game, start);
    }
    report_section(call->report, "answer");
    if (!heap_answer_report(call->report, &valuation, &position)) {
        return false;
    }
    if (!call_has(call, "explain")) {
        return true;
    }
    report_section(call->report, "explain");
    report_heading(call->report, 2, SAY("Why", "Почему"));
    return valuation.explain(valuation.self, call->report, &position);
}

const struct command HEAPS_COMMAND = {
    .name = "heaps",
    .summary = {"Who wins a position of Nim, Kayles or another heap game, and how",
                "Кто и как выигрывает в позиции нима, кеглей или другой игры с кучами"},
    .parameters = {PARAMETERS, TREE_PARAMETERS, PLAY_PARAMETERS},
    .examples = EXAMPLES,
    .run = run,
};
