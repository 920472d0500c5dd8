/* A tree is grown depth first with a stack of its own, into an array that the three views then walk. */
#include "game/tree.h"

#include "graph/picture.h"
#include "report/data.h"

enum { DEEPEST = 400, MOST_DRAWN_NODES = 400, MOST_READ_NODES = 2000 };

struct node {
    size_t parent;
    int64_t ply;
    struct position position;
    const char *move; /* spelled; "" at the root */
    struct verdict verdict;
    bool last;    /* among its parent's children */
    bool only;    /* there were other moves, and none would have won */
    bool over;    /* the game has ended */
    bool cut;     /* by the depth */
    bool repeats; /* a position above it */
};

struct tree {
    struct job *job;
    const struct game *game;
    const struct tree_request *request;
    int strategist; /* the player who makes one move a turn, unless the tree is full */
    bool can_judge_all;
    ARRAY(struct node) nodes, pending;
    struct move_list moves, best;
    struct text spelling;
    size_t plays;
    bool is_cut;
    struct graph graph; /* of the picture */
};

/* Off the best line a game may be too large to judge. Then no move is called the only one. */
static bool is_only_win(struct tree *tree, struct position chosen)
{
    struct job trial;
    job_begin_child(&trial, tree->job);
    bool only = tree->can_judge_all && move_count(&tree->moves) > 1;
    for (size_t i = 0; only && i < move_count(&tree->moves); i++) {
        struct move other = move_at(&tree->moves, i);
        struct verdict verdict = {0};
        if (!position_equal(other.to, chosen)) {
            tree->can_judge_all = game_judge_move(&trial, tree->game, other, &verdict);
            only = tree->can_judge_all && verdict.outcome != OUTCOME_WIN;
        }
    }
    job_end(&trial);
    return only;
}

static bool push_child(struct tree *tree, size_t parent, struct move move, bool last)
{
    const struct node *above = &tree->nodes.items[parent];
    struct node node = {.parent = parent, .ply = above->ply + 1, .last = last};
    node.move =
        job_say(tree->job, VERBATIM(game_move_spelling(tree->game, above->position, move, &tree->spelling)));
    if (!position_copy(tree->job, move.to, &node.position) ||
        !tree->game->judge(tree->game->rules, tree->job, node.position, &node.verdict)) {
        return false;
    }
    node.only = node.verdict.outcome == OUTCOME_LOSS && is_only_win(tree, node.position);
    return array_push(tree->job, &tree->pending, node);
}

static bool repeats_ancestor(const struct tree *tree, const struct node *node)
{
    for (const struct node *above = node; above->ply > 0;) {
        above = &tree->nodes.items[above->parent];
        if ((node->ply - above->ply) % 2 == 0 && position_equal(above->position, node->position)) {
            return true;
        }
    }
    return false;
}

static bool expand(struct tree *tree, size_t index)
{
    struct node *node = &tree->nodes.items[index];
    move_list_clear(&tree->moves);
    move_list_clear(&tree->best);
    if (!tree->game->moves(tree->game->rules, tree->job, node->position, &tree->moves)) {
        return false;
    }
    node->over = move_count(&tree->moves) == 0;
    node->repeats = !node->over && tree->request->depth == 0 && repeats_ancestor(tree, node);
    node->cut = !node->over && node->ply == tree->request->depth && node->ply > 0;
    if (node->over || node->repeats || node->cut) {
        tree->plays++;
        tree->is_cut |= !node->over;
        return true;
    }
    bool chooses = !tree->request->full && node->ply % 2 == tree->strategist;
    if (chooses && !game_best_move(tree->job, tree->game, node->position, &tree->best)) {
        return false;
    }
    const struct move_list *children = chooses ? &tree->best : &tree->moves;
    if (node->ply == DEEPEST ||
        tree->nodes.count + tree->pending.count + move_count(children) > TREE_MOST_NODES) {
        return job_fail(tree->job, JOCUS_LIMIT,
                        SAY("The tree has more than {0} positions or {1} levels. Show its top with --depth.",
                            "В дереве больше {0} позиций или {1} уровней. Покажите его начало: --depth.",
                            NUMBER(TREE_MOST_NODES), NUMBER(DEEPEST)));
    }
    for (size_t i = move_count(children); i-- > 0;) {
        if (!push_child(tree, index, move_at(children, i), i + 1 == move_count(children))) {
            return false;
        }
    }
    return true;
}

static bool grow(struct tree *tree)
{
    struct node root = {.position = tree->request->start, .move = ""};
    if (!tree->game->judge(tree->game->rules, tree->job, root.position, &root.verdict) ||
        !array_push(tree->job, &tree->pending, root)) {
        return false;
    }
    tree->strategist = root.verdict.outcome == OUTCOME_LOSS;
    while (tree->pending.count > 0) {
        struct node node = tree->pending.items[--tree->pending.count];
        if (!array_push(tree->job, &tree->nodes, node) || !expand(tree, tree->nodes.count - 1) ||
            !job_poll(tree->job)) {
            return false;
        }
    }
    return true;
}

/* For the first player of the whole game. */
static enum outcome outcome_at_root(const struct node *node)
{
    return node->ply % 2 == 0 ? node->verdict.outcome : verdict_before(node->verdict).outcome;
}

static const struct phrase *mover(const struct tree *tree, const struct node *node)
{
    return game_player(tree->game, (int)((node->ply + 1) % 2));
}

static void add_note(struct text *note, const struct tree *tree, const struct node *node)
{
    enum outcome outcome = outcome_at_root(node);
    const struct phrase *winner = game_player(tree->game, outcome == OUTCOME_LOSS);
    if (node->over) {
        text_say(note, outcome == OUTCOME_DRAW ? SAY("a draw", "ничья")
                                               : SAY("{0} has won", "{0} побеждает", PHRASE(winner)));
    } else if (node->repeats) {
        text_say(note, SAY("the position repeats", "позиция повторяется"));
    } else if (node->cut || tree->request->full) {
        text_say(note, outcome == OUTCOME_DRAW ? SAY("a draw with best play", "ничья при верной игре")
                                               : SAY("{0} can win", "выигрывает {0}", PHRASE(winner)));
    }
    if (node->only) {
        text_add(note, note->size > 0 ? "; " : "");
        text_say(note, SAY("the only winning move", "единственный выигрышный ход"));
    }
}

static void add_branches(struct text *line, const struct node *node, bool *line_continues)
{
    for (int64_t ply = 1; ply < node->ply; ply++) {
        text_add(line, line_continues[ply] ? "│  " : "   ");
    }
    line_continues[node->ply] = !node->last;
    text_add(line, node->last ? "└─ " : "├─ ");
}

static void write_table(struct report *report, struct tree *tree)
{
    bool line_continues[DEEPEST + 1] = {0};
    struct text cell = text_new(tree->job);
    table_begin(report, NULL, TABLE_PLAIN);
    table_say(report, SAY("Move", "Ход"));
    table_say(report, SAY("Position", "Позиция"));
    table_say(report, SAY("Note", "Примечание"));
    table_end_row(report);
    for (const struct node *node = tree->nodes.items; node < tree->nodes.items + tree->nodes.count; node++) {
        text_cut(&cell, 0);
        if (node->ply > 0) {
            add_branches(&cell, node, line_continues);
        }
        text_say(&cell, node->ply > 0
                            ? SAY("{0}: {1}", "{0}: {1}", PHRASE(mover(tree, node)), STRING(node->move))
                            : SAY("start", "начало"));
        table_cell(report, text_string(&cell));
        table_tone(report, node->over ? TONE_MARK : TONE_PLAIN);
        table_cell(report, game_spelling(tree->game, node->position, &cell));
        text_cut(&cell, 0);
        add_note(&cell, tree, node);
        table_cell(report, text_string(&cell));
        table_end_row(report);
    }
    table_end(report);
}

static void write_data(struct report *report, const char *key, struct tree *tree)
{
    data_object(report, key);
    data_string(report, "winner", outcome_winner(tree->nodes.items[0].verdict.outcome));
    data_number(report, "plays", (int64_t)tree->plays);
    data_array(report, "nodes");
    for (const struct node *node = tree->nodes.items; node < tree->nodes.items + tree->nodes.count; node++) {
        data_object(report, NULL);
        data_number(report, "parent", node->ply > 0 ? (int64_t)node->parent : -1);
        data_number(report, "ply", node->ply);
        data_string(report, "player", node->ply == 0 ? "" : node->ply % 2 ? "first" : "second");
        data_string(report, "move", node->move);
        data_numbers(report, "position", node->position.numbers, node->position.count);
        data_string(report, "spelling", game_spelling(tree->game, node->position, &tree->spelling));
        data_string(report, "winner", outcome_winner(outcome_at_root(node)));
        data_bool(report, "only", node->only);
        data_bool(report, "over", node->over);
        data_bool(report, "cut", node->cut || node->repeats);
        data_end(report);
    }
    data_end(report);
    data_end(report);
}

static void draw_node(void *context, uint32_t state, struct look *look)
{
    const struct tree *tree = context;
    const struct node *node = &tree->nodes.items[state];
    tree->game->spell(tree->game->rules, node->position, &look->label);
    if (node->over || node->cut || node->repeats) {
        struct node leaf = *node;
        leaf.only = false;
        text_add_char(&look->label, '\n');
        add_note(&look->label, tree, &leaf);
    }
    look->tone = node->over            ? TONE_MARK
                 : tree->request->full ? outcome_tone(outcome_at_root(node))
                                       : TONE_PLAIN;
}

static void draw_move(void *context, uint32_t from, uint32_t move, struct look *look)
{
    const struct tree *tree = context;
    const struct node *node = &tree->nodes.items[tree->graph.target[move]];
    text_say(&look->label, SAY("{0}: {1}{2}", "{0}: {1}{2}", PHRASE(mover(tree, node)), STRING(node->move),
                               STRING(node->only ? " !" : "")));
    bool is_strategy = !tree->request->full && tree->nodes.items[from].ply % 2 == tree->strategist;
    look->tone = is_strategy ? TONE_MARK : TONE_PLAIN;
}

static bool draw(struct report *report, struct tree *tree)
{
    /* Beside a table, a picture too large to read is just left out. */
    if (!report_wants(report, REPORT_PICTURES) ||
        (report_wants(report, REPORT_TABLES) && tree->nodes.count > MOST_DRAWN_NODES)) {
        return true;
    }
    edge_array edges = {0};
    for (size_t i = 1; i < tree->nodes.count; i++) {
        (void)array_push(tree->job, &edges,
                         (struct edge){(uint32_t)tree->nodes.items[i].parent, (uint32_t)i, 0});
    }
    struct picture_style style = {tree, draw_node, draw_move, .sideways = true, .is_tree = true};
    return graph_build(tree->job, &tree->graph, (uint32_t)tree->nodes.count, &edges, false) &&
           graph_picture(
               report,
               SAY("“!” marks an only winning move.", "Знаком «!» отмечен единственный выигрышный ход."),
               &tree->graph, &style);
}

static void introduce(struct report *report, struct tree *tree)
{
    const struct node *root = &tree->nodes.items[0];
    struct fact start = STRING(game_spelling(tree->game, root->position, &tree->spelling));
    struct fact strategist = PHRASE(game_player(tree->game, tree->strategist));
    report_section(report, "tree");
    report_heading(report, 2 + tree->request->is_part,
                   tree->request->full
                       ? SAY("The game tree from {0}", "Дерево игры из позиции {0}", start)
                       : SAY("The strategy tree from {0}", "Дерево стратегии из позиции {0}", start));
    const struct message *result =
        root->verdict.outcome == OUTCOME_DRAW
            ? SAY("With best play it is a draw.", "При верной игре будет ничья.")
            : SAY("With best play {0} wins.", "При верной игре выигрывает {0}.", strategist);
    const struct message *shape =
        tree->request->full
            ? SAY("The tree shows every move of both players.", "В дереве показаны все ходы обоих игроков.")
            : SAY("The tree shows the one move that {0} makes each turn, and every reply.",
                  "В дереве показано, какой ход каждый раз делает {0}, и все ответы соперника.", strategist);
    const struct message *size =
        tree->is_cut
            ? SAY("It has {0} {0|branch|branches}.", "В нём {0} {0|ветвь|ветви|ветвей}.", NUMBER(tree->plays))
            : SAY("It has {0} {0|play|plays}.", "В нём {0} {0|партия|партии|партий}.", NUMBER(tree->plays));
    report_paragraph(report, SAY("{0} {1} {2}", "{0} {1} {2}", NESTED(result), NESTED(shape), NESTED(size)));
}

bool tree_report(struct report *report, const char *key, const struct game *game,
                 const struct tree_request *request)
{
    struct job *job = report_job(report);
    struct tree tree = {job, game, request, .can_judge_all = true, .spelling = text_new(job)};
    if (!grow(&tree)) {
        return false;
    }
    introduce(report, &tree);
    if (report_wants(report, REPORT_TABLES)) {
        write_table(report, &tree);
    }
    if (tree.nodes.count > MOST_READ_NODES && !request->is_part) {
        report_paragraph(
            report, SAY("This tree has {0} positions. To see only its top, add --depth 4.",
                        "Позиций в этом дереве: {0}. Чтобы увидеть только его начало, добавьте --depth 4.",
                        NUMBER(tree.nodes.count)));
    }
    if (report_wants(report, REPORT_DATA)) {
        write_data(report, key, &tree);
    }
    return draw(report, &tree) && job_ok(job);
}
