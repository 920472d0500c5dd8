/*
 * Depth-first proof of goals "this player wins by that many marks" (see goal.h), on an explicit stack.
 *
 * Goals are totally ordered by a score for the player to move: a win with n marks on the board scores
 * cells + 1 - n, a loss the negative of that, a draw 0. A score depends on the position alone, so one table
 * of proved bounds serves every goal and every later question.
 */
#include "boards/search/search.h"

#include "boards/search/goal.h"
#include "boards/search/saved.h"

#include <stdlib.h>

enum {
    NODES_BETWEEN_CHECKS = 1 << 12,
    QUICK_WIN_NODES = 1 << 12,
    NODES_WORTH_KEEPING = 1 << 14,
};

struct frame {
    struct position_key images[BOARD_MOST_SYMMETRIES];
    struct position_key key;
    int target; /* To prove: the player to move scores at least this. */
    struct goal_moves moves;
    int tried;
    uint64_t nodes_before;
};

struct board_search {
    struct job *job;
    const struct board *board;
    struct bounds_table table;
    struct journal journal;
    uint64_t nodes;
    bool has_looked_in_store; /* For the position at the bottom of the stack. */
    struct frame stack[BOARD_MOST_CELLS + 1];
};

static bool remember(struct board_search *search, const struct frame *frame, bool succeeded)
{
    struct bounds proved = {
        .key = frame->key,
        .least = (int8_t)(succeeded ? frame->target : INT8_MIN),
        .most = (int8_t)(succeeded ? INT8_MAX : frame->target - 1),
        .worth = (uint8_t)(64 - __builtin_clzll(search->nodes - frame->nodes_before)),
    };
    saved_bounds_put(&search->journal, proved);
    return bounds_narrow(search->job, &search->table, proved);
}

/* Settles a frame whose images and target are set, or else lists its moves. */
static enum goal_verdict enter(struct board_search *search, struct frame *frame)
{
    const struct board *board = search->board;
    frame->nodes_before = search->nodes++;
    frame->tried = 0;
    frame->key = frame->images[0];
    for (int symmetry = 1; symmetry < board->symmetry_count; symmetry++) {
        struct position_key image = frame->images[symmetry];
        if (image.mine < frame->key.mine ||
            (image.mine == frame->key.mine && image.theirs < frame->key.theirs)) {
            frame->key = image;
        }
    }
    const struct bounds *slot = bounds_slot(&search->table, frame->key);
    if (bounds_are_of(slot, frame->key) && (slot->least >= frame->target || slot->most < frame->target)) {
        return slot->least >= frame->target ? GOAL_SUCCEEDS : GOAL_FAILS;
    }
    bool attacking = frame->target > 0;
    int deadline = board->cells + 1 - (attacking ? frame->target : 1 - frame->target);
    struct goal goal = {frame->images[0].mine, frame->images[0].theirs, deadline, attacking};
    return goal_examine(board, &goal, &frame->moves);
}

static void play_next_move(const struct board *board, struct frame *frame, struct frame *child)
{
    int cell = frame->moves.cells[frame->tried++];
    for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++) {
        child->images[symmetry] =
            (struct position_key){frame->images[symmetry].theirs,
                                  frame->images[symmetry].mine | cell_bit(board->images[symmetry][cell])};
    }
    child->target = 1 - frame->target;
}

/* Fails if the budget has run out, and visits the store, whose score for the root may settle the search. */
static bool look_round(struct board_search *search, bool *is_recalled)
{
    struct job *job = search->job;
    if (job_progress(job, SAY("Searching", "Идёт перебор"), (double)search->nodes, 0) &&
        !search->has_looked_in_store && keep_worthwhile(job)) {
        search->has_looked_in_store = true;
        *is_recalled = saved_score_take(job, search->board, search->stack[0].key, &search->table);
    }
    bool goes_on = job_ok(job) && (*is_recalled || saved_bounds_take(job, &search->journal, &search->table));
    if (!goes_on || journal_due(&search->journal)) {
        journal_save(&search->journal);
    }
    return goes_on;
}

/* Of a frame whose latest move has led to a position with this verdict. */
static enum goal_verdict verdict_after_move(const struct frame *frame, enum goal_verdict opponents)
{
    if (opponents == GOAL_FAILS) {
        return GOAL_SUCCEEDS;
    }
    return frame->tried < frame->moves.count ? GOAL_OPEN : GOAL_FAILS;
}

/* Whether the player to move at the bottom of the stack scores at least `target`. */
static bool prove(struct board_search *search, int target, bool *succeeds)
{
    struct frame *frame = search->stack;
    frame->target = target;
    enum goal_verdict verdict = enter(search, frame);
    while (verdict == GOAL_OPEN || frame != search->stack) {
        if (verdict != GOAL_OPEN) {
            verdict = verdict_after_move(--frame, verdict);
            if (verdict != GOAL_OPEN && !remember(search, frame, verdict == GOAL_SUCCEEDS)) {
                return false;
            }
            continue;
        }
        bool is_recalled = false;
        play_next_move(search->board, frame, frame + 1);
        verdict = enter(search, ++frame);
        if (search->nodes % NODES_BETWEEN_CHECKS == 0 && !look_round(search, &is_recalled)) {
            return false;
        }
        if (is_recalled) {
            frame = search->stack;
            verdict = enter(search, frame);
        }
    }
    *succeeds = verdict == GOAL_SUCCEEDS;
    return true;
}

/* Whether the game can be forced to its end within `plies`, by the player whom an end at that ply favours. */
static bool decided_within(struct board_search *search, int plies, int *score)
{
    const struct board *board = search->board;
    int marks = cell_count(search->stack[0].images[0].mine | search->stack[0].images[0].theirs);
    int win = board->cells + 1 - marks - plies;
    bool mover_attacks = (plies % 2 == 1) != board->misere;
    bool succeeds = false;
    if (!prove(search, mover_attacks ? win : 1 - win, &succeeds)) {
        return false;
    }
    *score = succeeds != mover_attacks ? 0 : mover_attacks ? win : -win;
    return true;
}

/*
 * Short wins are far cheaper to prove than long ones, so the deadline grows a ply at a time. A draw would
 * pay for every deadline, so once they stop being cheap, a player who cannot win at all is ruled out.
 */
static bool deepen(struct board_search *search, int longest, int *score)
{
    enum { UNKNOWN, CAN_WIN, CANNOT_WIN } by_parity[2] = {UNKNOWN, UNKNOWN};
    uint64_t nodes_before = search->nodes;
    *score = 0;
    for (int plies = 1; plies <= longest && *score == 0; plies++) {
        int parity = plies % 2;
        if (by_parity[parity] == UNKNOWN && search->nodes - nodes_before > QUICK_WIN_NODES) {
            int slowest = 0;
            if (!decided_within(search, longest - (longest - plies) % 2, &slowest)) {
                return false;
            }
            by_parity[parity] = slowest != 0 ? CAN_WIN : CANNOT_WIN;
            by_parity[1 - parity] = slowest != 0 ? CANNOT_WIN : by_parity[1 - parity];
        }
        if (by_parity[parity] != CANNOT_WIN && !decided_within(search, plies, score)) {
            return false;
        }
    }
    return true;
}

static void set_root(struct board_search *search, struct board_position position)
{
    for (int symmetry = 0; symmetry < search->board->symmetry_count; symmetry++) {
        cell_set crosses = board_image(search->board, symmetry, position.crosses);
        cell_set noughts = board_image(search->board, symmetry, position.noughts);
        search->stack[0].images[symmetry] = board_crosses_to_move(position)
                                                ? (struct position_key){crosses, noughts}
                                                : (struct position_key){noughts, crosses};
    }
    search->has_looked_in_store = false;
}

/* The score of a position whose last move completed a line. */
static int finished_score(const struct board *board, struct board_position position)
{
    return (board->misere ? 1 : -1) * (board->cells + 1 - board_marks(position));
}

static bool find_score(struct board_search *search, struct board_position position, int *score)
{
    if (board_stage_of(search->board, position) == BOARD_LINE) {
        *score = finished_score(search->board, position);
        return true;
    }
    uint64_t nodes_before = search->nodes;
    set_root(search, position);
    if (!deepen(search, search->board->cells - board_marks(position), score)) {
        return false;
    }
    if (search->nodes - nodes_before > NODES_WORTH_KEEPING) {
        saved_score_put(search->job, search->board, search->stack[0].key, *score);
    }
    return true;
}

bool board_search_judge(struct board_search *search, struct board_position position, struct verdict *verdict)
{
    int free_cells = search->board->cells - board_marks(position);
    int score = 0;
    if (!find_score(search, position, &score)) {
        return false;
    }
    *verdict = score == 0
                   ? (struct verdict){OUTCOME_DRAW, free_cells == 0 ? 0 : PLIES_UNKNOWN}
                   : (struct verdict){score > 0 ? OUTCOME_WIN : OUTCOME_LOSS, free_cells + 1 - abs(score)};
    return true;
}

static int busiest_cell(const struct board *board, cell_set cells)
{
    int lines[BOARD_MOST_CELLS] = {0};
    int busiest = first_cell(cells);
    for (int i = 0; i < board->line_count; i++) {
        for (cell_set rest = board->lines[i] & cells; rest != 0; rest &= rest - 1) {
            int cell = first_cell(rest);
            busiest = ++lines[cell] > lines[busiest] ? cell : busiest;
        }
    }
    return busiest;
}

bool board_search_best(struct board_search *search, struct board_position position, int *cell)
{
    const struct board *board = search->board;
    int score = 0;
    bool spoils = true; /* The opponent then does better than the score allows. */
    if (!find_score(search, position, &score)) {
        return false;
    }
    for (cell_set untried = board_free_cells(board, position); spoils && untried != 0;
         untried &= ~cell_bit(*cell)) {
        *cell = busiest_cell(board, untried);
        struct board_position after = board_after(position, *cell);
        set_root(search, after);
        if (board_stage_of(board, after) == BOARD_LINE) {
            spoils = finished_score(board, after) > -score;
        } else if (!prove(search, 1 - score, &spoils)) {
            return false;
        }
    }
    return true;
}

struct board_search *board_search_new(struct job *job, const struct board *board)
{
    struct board_search *search = job_alloc(job, 1, sizeof *search);
    if (search == NULL || !bounds_begin(job, &search->table)) {
        return NULL;
    }
    search->job = job;
    search->board = board;
    search->journal = saved_bounds_begin(job, board);
    return job_ok(job) ? search : NULL;
}
