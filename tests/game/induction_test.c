/* Backward induction, Grundy values, trees and play on random graphs, against their definitions. */
#include "game/graph_game.h"
#include "game/graph_values.h"
#include "support/testing.h"

#include <jansson.h>
#include <string.h>

enum { MOST_STATES = 9, HORIZON = 2 * MOST_STATES, GAMES = 400 };

struct sample {
    int states;
    bool moves[MOST_STATES][MOST_STATES];
    bool misere;
    struct text csv;
    struct graph_game game;
};

static void make_sample(struct job *job, struct random *random, struct sample *sample)
{
    *sample = (struct sample){(int)random_between(random, 2, MOST_STATES),
                              .misere = random_below(random, 3) == 0, .csv = text_new(job)};
    bool acyclic = random_below(random, 2) == 0;
    for (int state = 0; state < sample->states; state++) {
        assert_job(job,
                   graph_game_state(job, &sample->game, (char[]){(char)('a' + state), 0}, &(uint32_t){0}));
    }
    for (int i = 0; i < 2 * sample->states; i++) {
        int from = i == 0 ? 0 : (int)random_below(random, (uint64_t)sample->states - 1);
        int to = (int)random_between(random, acyclic ? from + 1 : 0, sample->states - 1);
        sample->moves[from][to] = true;
        text_format(&sample->csv, "%c,%c\n", 'a' + from, 'a' + to);
        assert_job(job, graph_game_move(job, &sample->game, (char[]){(char)('a' + from), 0},
                                        (char[]){(char)('a' + to), 0}));
    }
    assert_job(job, graph_game_solve(job, &sample->game, sample->misere));
}

/* The least number of plies within which one side can force the win. */
static struct verdict slow_verdict(const struct sample *sample, int start)
{
    bool wins[HORIZON + 1][MOST_STATES] = {0};
    bool loses[HORIZON + 1][MOST_STATES] = {0};
    for (int plies = 0; plies <= HORIZON; plies++) {
        for (int from = 0; from < sample->states; from++) {
            bool can_move = false;
            bool some_win = false;
            bool all_lose = plies > 0;
            for (int to = 0; to < sample->states; to++) {
                can_move |= sample->moves[from][to];
                some_win |= sample->moves[from][to] && plies > 0 && loses[plies - 1][to];
                all_lose = all_lose && (!sample->moves[from][to] || wins[plies - 1][to]);
            }
            wins[plies][from] = can_move ? some_win : sample->misere;
            loses[plies][from] = can_move ? all_lose : !sample->misere;
        }
        if (wins[plies][start] || loses[plies][start]) {
            return (struct verdict){wins[plies][start] ? OUTCOME_WIN : OUTCOME_LOSS, plies};
        }
    }
    return (struct verdict){OUTCOME_DRAW, PLIES_UNKNOWN};
}

static uint32_t slow_grundy(const struct sample *sample, int from, unsigned path)
{
    unsigned seen = 0;
    for (int to = 0; to < sample->states; to++) {
        if (sample->moves[from][to]) {
            uint32_t value =
                (path | 1U << from) >> to & 1 ? NO_GRUNDY_VALUE : slow_grundy(sample, to, path | 1U << from);
            if (value == NO_GRUNDY_VALUE) {
                return value;
            }
            seen |= 1U << value;
        }
    }
    return (uint32_t)__builtin_ctz(~seen);
}

static void verdicts_and_values_match_their_definitions(void **state)
{
    struct random random = {3};
    for (int i = 0; i < GAMES; i++) {
        struct sample sample;
        make_sample(*state, &random, &sample);
        const uint32_t *values = graph_grundy_values(*state, &sample.game.graph);
        for (int start = 0; start < sample.states; start++) {
            struct verdict fast = induction_verdict(&sample.game.induction, (uint32_t)start);
            struct verdict slow = slow_verdict(&sample, start);
            assert_int_equal(fast.outcome, slow.outcome);
            assert_int_equal(fast.plies, slow.plies);
            assert_int_equal(values[start], slow_grundy(&sample, start, 0));
        }
    }
}

static int state_of(const json_t *node)
{
    return json_string_value(json_object_get(node, "spelling"))[0] - 'a';
}

static void check_node(const struct sample *sample, const json_t *nodes, size_t index, struct verdict root)
{
    const json_t *node = json_array_get(nodes, index);
    int ply = (int)json_integer_value(json_object_get(node, "ply"));
    int moves = 0;
    int winning_moves = 0;
    for (int to = 0; to < sample->states; to++) {
        moves += sample->moves[state_of(node)][to];
        winning_moves +=
            sample->moves[state_of(node)][to] && slow_verdict(sample, to).outcome == OUTCOME_LOSS;
    }
    bool winner_moves = (ply % 2 == 0) == (root.outcome == OUTCOME_WIN);
    int children = 0;
    for (size_t i = index + 1; i < json_array_size(nodes); i++) {
        const json_t *child = json_array_get(nodes, i);
        if (json_integer_value(json_object_get(child, "parent")) == (json_int_t)index) {
            children++;
            assert_true(sample->moves[state_of(node)][state_of(child)]);
            assert_int_equal(json_is_true(json_object_get(child, "only")),
                             winner_moves && winning_moves == 1 && moves > 1);
        }
    }
    assert_int_equal(children, winner_moves && moves > 0 ? 1 : moves);
    assert_true(moves > 0 || winner_moves == sample->misere);
    assert_in_range(ply, 0, root.plies);
}

static void a_strategy_tree_answers_every_reply_and_always_wins(void **state)
{
    struct random random = {4};
    for (int i = 0; i < GAMES; i++) {
        struct sample sample;
        make_sample(*state, &random, &sample);
        struct verdict root = slow_verdict(&sample, 0);
        struct run run = run_command(
            *state, "graph",
            ARGUMENTS({NULL, "-"}, {"tree", "a"}, {"json", NULL}, {sample.misere ? "misere" : NULL, NULL}),
            sample.csv.bytes);
        assert_int_equal(run.status, JOCUS_DONE);
        json_t *result = json_loads(run.output.bytes, JSON_REJECT_DUPLICATES, NULL);
        const json_t *tree = json_object_get(result, "tree");
        assert_string_equal(json_string_value(json_object_get(tree, "winner")), outcome_winner(root.outcome));
        const json_t *nodes = json_object_get(tree, "nodes");
        for (size_t node = 0; root.outcome != OUTCOME_DRAW && node < json_array_size(nodes); node++) {
            check_node(&sample, nodes, node, root);
        }
        json_decref(result);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(verdicts_and_values_match_their_definitions),
        JOB_TEST(a_strategy_tree_answers_every_reply_and_always_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
