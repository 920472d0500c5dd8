/*
 * Only live lines matter: those that one player could still fill before the deadline. A line that lacks
 * m marks weighs 2^-m, the chance that coin tosses would fill it, and a cell weighs what its live lines do.
 */
#include "boards/search/goal.h"

/* The weight of a filled line. Lines that lack more marks are rounded up, which only makes cuts rarer. */
enum { CERTAIN_BITS = 20, CERTAIN = 1 << CERTAIN_BITS };

/* The live lines of one player, each as the cells that it lacks. */
struct prospects {
    int count;
    cell_set lacking[BOARD_MOST_LINES];
    cell_set completing; /* Cells that fill a line at once. */
};

static void find_prospects(const struct board *board, cell_set own, cell_set other, int moves_left,
                           struct prospects *prospects)
{
    int count = 0;
    cell_set completing = 0;
    for (int i = 0; i < board->line_count; i++) {
        cell_set lacking = board->lines[i] & ~own;
        if ((lacking & other) == 0 && cell_count(lacking) <= moves_left) {
            prospects->lacking[count++] = lacking;
            completing |= (lacking & (lacking - 1)) == 0 ? lacking : 0;
        }
    }
    prospects->count = count;
    prospects->completing = completing;
}

/* Adds the lines' weights to their cells, and returns the weight of the lines. */
static int32_t weigh(const struct prospects *prospects, int32_t *weights)
{
    int32_t total = 0;
    for (int i = 0; i < prospects->count; i++) {
        int lacking = cell_count(prospects->lacking[i]);
        int32_t weight = lacking < CERTAIN_BITS ? CERTAIN >> lacking : 1;
        total += weight;
        for (cell_set rest = prospects->lacking[i]; rest != 0; rest &= rest - 1) {
            weights[first_cell(rest)] += weight;
        }
    }
    return total;
}

enum leaning { LIGHTEST = -1, HEAVIEST = 1 };

/* The first of equals. */
static inline int pick_cell(cell_set cells, const int32_t *weights, enum leaning leaning)
{
    int best = first_cell(cells);
    for (; cells != 0; cells &= cells - 1) {
        best = leaning * weights[first_cell(cells)] > leaning * weights[best] ? first_cell(cells) : best;
    }
    return best;
}

/*
 * Looks greedily for disjoint pairs of cells such that every line holds a pair. The defender then answers
 * each mark with its partner, and no line is ever filled. Lines through `taken` are blocked already.
 */
static bool can_pair(const struct prospects *prospects, cell_set taken, const int32_t *weights)
{
    cell_set open[BOARD_MOST_LINES];
    int count = 0;
    for (int i = 0; i < prospects->count; i++) {
        open[count] = prospects->lacking[i];
        count += (prospects->lacking[i] & taken) == 0;
    }
    while (count > 0) {
        int tightest = 0;
        for (int i = 1; i < count; i++) {
            tightest = cell_count(open[i]) < cell_count(open[tightest]) ? i : tightest;
        }
        cell_set choice = open[tightest];
        if (cell_count(choice) < 2) {
            return false;
        }
        /* A pair that lies in a second line too blocks both. */
        for (int i = 0; i < count; i++) {
            choice = cell_count(choice & open[i]) >= 2 ? choice & open[i] : choice;
        }
        cell_set pair = cell_bit(pick_cell(choice, weights, LIGHTEST));
        pair |= cell_bit(pick_cell(choice & ~pair, weights, LIGHTEST));
        int kept = 0;
        for (int i = 0; i < count; i++) {
            cell_set line = open[i];
            open[kept] = line & ~pair;
            kept += (line & pair) != pair;
        }
        count = kept;
    }
    return true;
}

/*
 * Erdős and Selfridge: a defender who is to move holds off lines that weigh less than 1 together, by always
 * taking the heaviest cell. An attacker's move adds at most the weight of that cell.
 */
static bool defence_holds(const struct prospects *attack, bool attacker_moves, cell_set empty,
                          int32_t *weights)
{
    int32_t total = weigh(attack, weights);
    int heaviest = pick_cell(empty, weights, HEAVIEST);
    if (total + (attacker_moves ? weights[heaviest] : 0) < CERTAIN) {
        return true;
    }
    return can_pair(attack, attacker_moves ? 0 : cell_bit(heaviest), weights);
}

/* Drops each cell whose live lines all pass through another one, which is then at least as good a move. */
static cell_set undominated(const struct prospects *mine, const struct prospects *theirs, cell_set empty)
{
    cell_set companions[BOARD_MOST_CELLS];
    for (cell_set rest = empty; rest != 0; rest &= rest - 1) {
        companions[first_cell(rest)] = empty;
    }
    for (int i = 0; i < mine->count + theirs->count; i++) {
        cell_set line = i < mine->count ? mine->lacking[i] : theirs->lacking[i - mine->count];
        for (cell_set rest = line; rest != 0; rest &= rest - 1) {
            companions[first_cell(rest)] &= line;
        }
    }
    cell_set kept = empty;
    for (cell_set rest = empty; rest != 0; rest &= rest - 1) {
        int cell = first_cell(rest);
        if ((companions[cell] & kept & ~cell_bit(cell)) != 0) {
            kept &= ~cell_bit(cell);
        }
    }
    return kept;
}

static enum goal_verdict list_moves(cell_set cells, const int32_t *weights, struct goal_moves *moves)
{
    moves->count = 0;
    for (; cells != 0; cells &= cells - 1) {
        int cell = first_cell(cells);
        int place = moves->count++;
        for (; place > 0 && weights[moves->cells[place - 1]] < weights[cell]; place--) {
            moves->cells[place] = moves->cells[place - 1];
        }
        moves->cells[place] = (uint8_t)cell;
    }
    return moves->count > 0 ? GOAL_OPEN : GOAL_FAILS;
}

static enum goal_verdict defender_succeeds(const struct goal *goal)
{
    return goal->attacking ? GOAL_FAILS : GOAL_SUCCEEDS;
}

static enum goal_verdict examine_normal(const struct goal *goal, const struct prospects *mine,
                                        const struct prospects *theirs, cell_set empty,
                                        struct goal_moves *moves)
{
    const struct prospects *attack = goal->attacking ? mine : theirs;
    if (mine->completing != 0) {
        return GOAL_SUCCEEDS;
    }
    if (attack->count == 0) {
        return defender_succeeds(goal);
    }
    if (cell_count(theirs->completing) > 1) {
        return GOAL_FAILS;
    }
    int32_t weights[BOARD_MOST_CELLS] = {0};
    if (theirs->completing != 0) {
        return list_moves(theirs->completing, weights, moves);
    }
    if (defence_holds(attack, goal->attacking, empty, weights)) {
        return defender_succeeds(goal);
    }
    weigh(goal->attacking ? theirs : mine, weights);
    return list_moves(undominated(mine, theirs, empty), weights, moves);
}

/* The attacker wins only if the defender fills a line. Cells in no live line are all alike: one is enough. */
static enum goal_verdict examine_misere(const struct goal *goal, const struct prospects *mine,
                                        const struct prospects *theirs, cell_set empty,
                                        struct goal_moves *moves)
{
    if ((goal->attacking ? theirs : mine)->count == 0) {
        return defender_succeeds(goal);
    }
    int32_t weights[BOARD_MOST_CELLS] = {0};
    weigh(mine, weights);
    weigh(theirs, weights);
    cell_set idle = 0;
    for (cell_set rest = empty; rest != 0; rest &= rest - 1) {
        int cell = first_cell(rest);
        idle |= weights[cell] == 0 ? cell_bit(cell) : 0;
        weights[cell] = -weights[cell];
    }
    return list_moves(empty & ~mine->completing & ~(idle & (idle - 1)), weights, moves);
}

enum goal_verdict goal_examine(const struct board *board, const struct goal *goal, struct goal_moves *moves)
{
    cell_set empty = board->all & ~(goal->mine | goal->theirs);
    int plies = goal->deadline - cell_count(goal->mine | goal->theirs);
    struct prospects mine;
    struct prospects theirs;
    find_prospects(board, goal->mine, goal->theirs, (plies + 1) / 2, &mine);
    find_prospects(board, goal->theirs, goal->mine, plies / 2, &theirs);
    return board->misere ? examine_misere(goal, &mine, &theirs, empty, moves)
                         : examine_normal(goal, &mine, &theirs, empty, moves);
}
