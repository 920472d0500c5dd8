/* Winning moves, tables, play and rule files against trying every move. */
#include "heaps/heap_twin.h"
#include "heaps/moves.h"
#include "heaps/normal/normal.h"
#include "heaps/play/heap_game.h"
#include "heaps/rules/file.h"

#include <string.h>

enum { LARGEST = 400 };

static struct heap_rules random_game(struct job *job, struct random *random)
{
    static const char *const NAMES[] = {"nim", "lasker", "grundy", "kayles", "take:1,3,4"};
    uint64_t choice = random_below(random, 2 * COUNT_OF(NAMES));
    return choice < COUNT_OF(NAMES) ? twin_rules(job, NAMES[choice]) : twin_random_code(job, random, 2);
}

static struct heap_position random_position(struct job *job, struct random *random, int64_t largest)
{
    struct heap_position position = {0};
    for (int64_t games = random_between(random, 1, 2); games > 0; games--) {
        assert_job(job, array_push(job, &position.games, random_game(job, random)));
    }
    for (int64_t heaps = random_between(random, 1, 4); heaps > 0; heaps--) {
        struct heap heap = {random_below(random, position.games.count),
                            random_between(random, 1, heaps % 2 ? largest : 3)};
        assert_job(job, array_push(job, &position.heaps, heap));
    }
    return position;
}

static bool has_move(const heap_move_array *moves, size_t heap, struct heap_option option)
{
    bool found = false;
    for (size_t i = 0; i < moves->count; i++) {
        found |= moves->items[i].heap == heap && memcmp(&moves->items[i].leaves, &option, sizeof option) == 0;
    }
    return found;
}

static void check_winning_moves(struct job *job, const struct heap_position *position)
{
    struct valuation valuation;
    heap_move_array moves = {0};
    assert_job(job, normal_valuation(job, position, 0, &valuation) &&
                        heap_winning_moves(job, &valuation, position, SIZE_MAX, &moves));
    const uint16_t *values[] = {twin_values(job, &position->games.items[0], LARGEST),
                                twin_values(job, &position->games.items[position->games.count - 1], LARGEST)};
    const struct heap *heaps = position->heaps.items;
    unsigned sum = 0;
    for (size_t i = 0; i < position->heaps.count; i++) {
        sum ^= values[heaps[i].game][heaps[i].size];
    }
    size_t expected = 0;
    heap_option_array options = {0};
    for (size_t i = 0; i < position->heaps.count; i++) {
        const uint16_t *own = values[heaps[i].game];
        size_t twin = 0;
        while (heap_compare(&heaps[twin], &heaps[i]) != 0) {
            twin++;
        }
        assert_job(job, heap_options(job, &position->games.items[heaps[i].game], heaps[i].size, &options));
        for (size_t o = 0; twin == i && o < options.count; o++) {
            if ((sum ^ own[heaps[i].size] ^ own[options.items[o].left] ^ own[options.items[o].right]) == 0) {
                assert_true(has_move(&moves, i, options.items[o]));
                expected++;
            }
        }
    }
    assert_int_equal(moves.count, expected);
}

static void all_winning_moves_are_found_once(void **state)
{
    struct random random = {5};
    for (int round = 0; round < 300; round++) {
        struct heap_position position = random_position(*state, &random, LARGEST);
        check_winning_moves(*state, &position);
    }
}

static void moves_in_huge_heaps_are_legal_and_win(void **state)
{
    static const char *const GAMES[] = {"kayles", "dawson", "lasker", "nim", "take:2,5,7"};
    struct job *job = *state;
    struct random random = {6};
    size_t checked = 0;
    for (size_t round = 0; round < 50; round++) {
        struct heap_position position = {0};
        struct heap_position after = {0};
        struct valuation valuation;
        heap_move_array moves = {0};
        uint64_t value = 0;
        assert_job(
            job,
            array_push(job, &position.games, twin_rules(job, GAMES[round % COUNT_OF(GAMES)])) &&
                array_push(job, &position.heaps, (struct heap){0, random_between(&random, 1, HEAP_MOST)}) &&
                array_push(job, &position.heaps, (struct heap){0, random_between(&random, 1, 99)}) &&
                normal_valuation(job, &position, 0, &valuation) &&
                valuation_of(&valuation, &position, &value) &&
                heap_winning_moves(job, &valuation, &position, 200, &moves));
        assert_int_equal(moves.count > 0, value != 0);
        for (size_t i = 0; i < moves.count; i++, checked++) {
            struct heap_move move = moves.items[i];
            bool allowed = false;
            assert_job(job, heap_allows(job, position.games.items, position.heaps.items[move.heap].size,
                                        move.leaves, &allowed) &&
                                heap_move_make(job, &position, move, &after) &&
                                valuation_of(&valuation, &after, &value));
            assert_true(allowed && value == 0);
        }
    }
    assert_true(checked > 1000);
}

/* The winner plays the best moves and the loser random ones, each typed in as the position that it leaves. */
static void play_out(struct job *job, struct random *random, const struct heap_position *start)
{
    struct valuation valuation;
    struct game game = {0};
    struct position position = {0};
    struct verdict verdict = {0};
    struct text spelling = text_new(job);
    assert_job(job, normal_valuation(job, start, 0, &valuation) &&
                        heap_game_make(job, &valuation, start, true, &game, &position) &&
                        game.judge(game.rules, job, position, &verdict));
    for (bool winning = verdict.outcome == OUTCOME_WIN;; winning = !winning) {
        struct move_list moves = {0};
        struct move_list typed = {0};
        assert_job(job, (winning ? game.best_move : game.moves)(game.rules, job, position, &moves));
        if (move_count(&moves) == 0) {
            assert_false(winning);
            assert_int_equal(verdict.plies, 0);
            return;
        }
        struct move move = move_at(&moves, random_below(random, move_count(&moves)));
        if (start->games.count == 1) {
            assert_job(job, game.read_move(game.rules, job, position,
                                           game_spelling(&game, move.to, &spelling), &typed));
            assert_true(move_count(&typed) == 1 && position_equal(move_at(&typed, 0).to, move.to));
        }
        position = move.to;
        assert_job(job, game.judge(game.rules, job, position, &verdict));
        assert_int_equal(verdict.outcome, winning ? OUTCOME_LOSS : OUTCOME_WIN);
    }
}

static void the_winner_wins_in_play(void **state)
{
    struct random random = {7};
    for (int round = 0; round < 150; round++) {
        struct heap_position position = random_position(*state, &random, 15);
        play_out(*state, &random, &position);
    }
}

static struct heap_rules read_file(struct job *job, const char *text)
{
    struct heap_rules rules;
    struct source source = test_source(text);
    assert_job(job, heap_file_read(job, &source, &rules));
    return rules;
}

static void a_file_becomes_a_code_only_if_it_is_one(void **state)
{
    static const char *const FILES[][2] = {
        {"position a\nmove a -= k for k in 1..2\nsplit a - 1\nsplit a - 2", "0.77"},
        {"position a\nmove a -= k for k in 1..min(a, 3) if k != 2", "0.303"},
        {"position a\nmove a -= 3\nend a <= 0", "0.113"},
        {"position a\nsplit a unequal", "grundy"},
        {"position a\nmove a -= 1 if a != 3000", NULL},
        {"position a\nmove a -= 1 if a < 10**12", NULL},
        {"position a\nmove a -= 1\nmove a -= 2 if a % 1000 != 999", NULL},
        {"position a\nmove a -= 1\nmove a //= 2 if a > 50", NULL},
        {"position a\nmove a -= k for k in 1..a", NULL},
        {"position a\nmove a -= 1\nsplit a - 1 unequal", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_string_equal(read_file(*state, FILES[i][0]).key, FILES[i][1] ? FILES[i][1] : FILES[i][0]);
    }
}

static void files_are_tabulated(void **state)
{
    static const char *const FILES[] = {
        "position a\nmove a -= k for k in 1..a - 1 if a % k == 0\nsplit a unequal",
        "position a\nmove a -= 1 if a % 7 != 0\nsplit a - 1 if a > 3\nsplit a // 2",
        "position a\nmove a -= k for k in 1..a\nsplit a",
    };
    struct job *job = *state;
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        struct heap_rules rules = read_file(job, FILES[i]);
        struct grundy_sequence sequence;
        assert_job(job,
                   grundy_compute(job, &rules, &(struct grundy_request){LARGEST, .threading = THREADS_ALWAYS},
                                  &sequence));
        assert_memory_equal(sequence.table.values, twin_values(job, &rules, LARGEST),
                            (LARGEST + 1) * sizeof(uint16_t));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(all_winning_moves_are_found_once),
        JOB_TEST(moves_in_huge_heaps_are_legal_and_win),
        JOB_TEST(the_winner_wins_in_play),
        JOB_TEST(a_file_becomes_a_code_only_if_it_is_one),
        JOB_TEST(files_are_tabulated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
