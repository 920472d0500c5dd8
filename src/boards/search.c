/*
 * Depth-first proof of goals "this player wins by that many marks" (see goal.h), on an explicit stack.
 *
 * Goals are totally ordered by a score for the player to move: a win with n marks on the board scores
 * cells + 1 - n, a loss the negative of that, a draw 0. A score depends on the position alone, so one table
 * of proved bounds serves every goal and every later question. The table keeps whole positions, the least
 * of their symmetric images, so a collision can lose a bound but never invent one.
 */
#include "boards/search.h"

#include "boards/goal.h"
#include "core/keep.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    FIRST_TABLE_BITS = 10,
    LAST_TABLE_BITS = 26,
    NODES_BETWEEN_CHECKS = 1 << 12,
    QUICK_WIN_NODES = 1 << 12,
    NODES_WORTH_KEEPING = 1 << 14,
};

struct position_key {
    cell_set mine, theirs;
};

struct bounds {
    struct position_key key;
    int8_t least, most;
    uint8_t worth; /* Bits in the number of positions that it took to prove; 0 in an unused slot. */
};

struct frame {
    struct position_key images[BOARD_MAX_SYMMETRIES];
    struct position_key key;
    int target; /* To prove: the player to move scores at least this. */
    struct goal_moves moves;
    int tried;
    uint64_t nodes_before;
};

struct board_search {
    struct job *job;
    const struct board *board;
    struct bounds *table; /* A position lies in one of two neighbouring slots. */
    int table_bits;
    size_t filled;
    uint64_t nodes;
    bool has_looked_in_store; /* For the position at the bottom of the stack. */
    struct frame stack[BOARD_MAX_CELLS + 1];
};

static bool same_key(struct position_key a, struct position_key b)
{
    return a.mine == b.mine && a.theirs == b.theirs;
}

/* The slot that holds the position, or else the one that is cheaper to lose. */
static struct bounds *find_slot(const struct board_search *search, struct position_key key)
{
    uint64_t hash = (key.mine * UINT64_C(0x9E3779B97F4A7C15) + key.theirs) * UINT64_C(0xD6E8FEB86659FD93);
    struct bounds *pair = &search->table[(hash >> (64 - search->table_bits)) & ~UINT64_C(1)];
    if (pair[0].worth != 0 && same_key(pair[0].key, key)) {
        return &pair[0];
    }
    return same_key(pair[1].key, key) || pair[1].worth < pair[0].worth ? &pair[1] : &pair[0];
}

/* Doubles a half-full table while the budget has room; after that, cheap bounds give way to new ones. */
static bool grow_table(struct board_search *search)
{
    size_t slots = (size_t)1 << search->table_bits;
    if (search->filled < slots / 2 || search->table_bits == LAST_TABLE_BITS ||
        job_memory_left(search->job) / sizeof(struct bounds) < 3 * slots) {
        return true;
    }
    struct bounds *old = search->table;
    search->table = job_alloc(search->job, 2 * slots, sizeof(struct bounds));
    if (search->table == NULL) {
        return false;
    }
    search->table_bits++;
    for (size_t i = 0; i < slots; i++) {
        if (old[i].worth != 0) {
            *find_slot(search, old[i].key) = old[i];
        }
    }
    job_free(search->job, old);
    return true;
}

static bool remember(struct board_search *search, const struct frame *f, bool succeeded)
{
    struct bounds *slot = find_slot(search, f->key);
    if (slot->worth == 0 || !same_key(slot->key, f->key)) {
        search->filled += slot->worth == 0;
        *slot = (struct bounds){.key = f->key, .least = INT8_MIN, .most = INT8_MAX};
    }
    uint8_t worth = (uint8_t)(64 - __builtin_clzll(search->nodes - f->nodes_before));
    slot->worth = worth > slot->worth ? worth : slot->worth;
    if (succeeded) {
        slot->least = (int8_t)f->target;
    } else {
        slot->most = (int8_t)(f->target - 1);
    }
    return grow_table(search);
}

/* Settles a frame whose images and target are set, or else lists its moves. */
static enum goal_verdict enter(struct board_search *search, struct frame *f)
{
    const struct board *b = search->board;
    f->nodes_before = search->nodes++;
    f->tried = 0;
    f->key = f->images[0];
    for (int s = 1; s < b->symmetry_count; s++) {
        struct position_key image = f->images[s];
        if (image.mine < f->key.mine || (image.mine == f->key.mine && image.theirs < f->key.theirs)) {
            f->key = image;
        }
    }
    const struct bounds *slot = find_slot(search, f->key);
    if (slot->worth != 0 && same_key(slot->key, f->key)) {
        if (slot->least >= f->target || slot->most < f->target) {
            return slot->least >= f->target ? GOAL_SUCCEEDS : GOAL_FAILS;
        }
    }
    bool attacking = f->target > 0;
    int deadline = b->cells + 1 - (attacking ? f->target : 1 - f->target);
    struct goal g = {f->images[0].mine, f->images[0].theirs, deadline, attacking};
    return goal_examine(b, &g, &f->moves);
}

static void play_next_move(const struct board *b, struct frame *f, struct frame *child)
{
    int cell = f->moves.cells[f->tried++];
    for (int s = 0; s < b->symmetry_count; s++) {
        child->images[s] =
            (struct position_key){f->images[s].theirs, f->images[s].mine | cell_bit(b->images[s][cell])};
    }
    child->target = 1 - f->target;
}

static jocus_key root_key(const struct board_search *search, struct text *subject)
{
    board_name(subject, search->board);
    text_format(subject, " %" PRIx64 " %" PRIx64, search->stack[0].key.mine, search->stack[0].key.theirs);
    return (jocus_key){"board-score", text_string(subject), 0};
}

/* Once the work has proved long, an earlier run's score for the bottom of the stack may end it. */
static bool recall_root(struct board_search *search)
{
    if (search->has_looked_in_store || !keep_worthwhile(search->job)) {
        return false;
    }
    struct text subject = text_new(search->job);
    jocus_bytes value;
    uint64_t kept = 0;
    search->has_looked_in_store = true;
    if (!keep_load(search->job, root_key(search, &subject), &value) || !keep_take(&value, &kept)) {
        return false;
    }
    struct bounds *slot = find_slot(search, search->stack[0].key);
    int8_t score = (int8_t)(kept - BOARD_MAX_CELLS);
    *slot = (struct bounds){search->stack[0].key, score, score, UINT8_MAX};
    return true;
}

/* Whether the player to move at the bottom of the stack scores at least `target`. */
static bool prove(struct board_search *search, int target, bool *succeeds)
{
    struct frame *f = search->stack;
    f->target = target;
    enum goal_verdict verdict = enter(search, f);
    while (verdict == GOAL_OPEN || f != search->stack) {
        if (verdict == GOAL_OPEN) {
            play_next_move(search->board, f, f + 1);
            verdict = enter(search, ++f);
            if (search->nodes % NODES_BETWEEN_CHECKS != 0) {
                continue;
            }
            if (!job_progress(search->job, SAY("Searching", "Идёт перебор"), (double)search->nodes, 0)) {
                return false;
            }
            if (recall_root(search)) {
                f = search->stack;
                verdict = enter(search, f);
            }
            continue;
        }
        f--;
        verdict = verdict == GOAL_FAILS ? GOAL_SUCCEEDS : f->tried < f->moves.count ? GOAL_OPEN : GOAL_FAILS;
        if (verdict != GOAL_OPEN && !remember(search, f, verdict == GOAL_SUCCEEDS)) {
            return false;
        }
    }
    *succeeds = verdict == GOAL_SUCCEEDS;
    return true;
}

/* Whether the game can be forced to its end within `plies`, by the player whom an end at that ply favours. */
static bool decided_within(struct board_search *search, int plies, int *score)
{
    const struct board *b = search->board;
    int marks = cell_count(search->stack[0].images[0].mine | search->stack[0].images[0].theirs);
    int win = b->cells + 1 - marks - plies;
    bool mover_attacks = (plies % 2 == 1) != b->misere;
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
    for (int s = 0; s < search->board->symmetry_count; s++) {
        cell_set crosses = board_image(search->board, s, position.crosses);
        cell_set noughts = board_image(search->board, s, position.noughts);
        search->stack[0].images[s] = board_crosses_to_move(position)
                                         ? (struct position_key){crosses, noughts}
                                         : (struct position_key){noughts, crosses};
    }
    search->has_looked_in_store = false;
}

/* The score of a position whose last move completed a line. */
static int finished_score(const struct board *b, struct board_position position)
{
    return (b->misere ? 1 : -1) * (b->cells + 1 - board_marks(position));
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
        struct text subject = text_new(search->job);
        struct text value = text_new(search->job);
        keep_put(&value, (uint64_t)*score + BOARD_MAX_CELLS);
        keep_save(search->job, root_key(search, &subject), (jocus_bytes){value.bytes, value.size});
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

static int busiest_cell(const struct board *b, cell_set cells)
{
    int lines[BOARD_MAX_CELLS] = {0};
    int busiest = first_cell(cells);
    for (int i = 0; i < b->line_count; i++) {
        for (cell_set rest = b->lines[i] & cells; rest != 0; rest &= rest - 1) {
            int cell = first_cell(rest);
            busiest = ++lines[cell] > lines[busiest] ? cell : busiest;
        }
    }
    return busiest;
}

bool board_search_best(struct board_search *search, struct board_position position, int *cell)
{
    const struct board *b = search->board;
    int score = 0;
    bool spoils = true; /* The opponent then does better than the score allows. */
    if (!find_score(search, position, &score)) {
        return false;
    }
    for (cell_set untried = board_free_cells(b, position); spoils && untried != 0;
         untried &= ~cell_bit(*cell)) {
        *cell = busiest_cell(b, untried);
        struct board_position after = board_after(position, *cell);
        set_root(search, after);
        if (board_stage_of(b, after) == BOARD_LINE) {
            spoils = finished_score(b, after) > -score;
        } else if (!prove(search, 1 - score, &spoils)) {
            return false;
        }
    }
    return true;
}

struct board_search *board_search_new(struct job *job, const struct board *b)
{
    struct board_search *search = job_alloc(job, 1, sizeof *search);
    struct bounds *table = job_alloc(job, (size_t)1 << FIRST_TABLE_BITS, sizeof *table);
    if (search == NULL || table == NULL) {
        return NULL;
    }
    search->job = job;
    search->board = b;
    search->table = table;
    search->table_bits = FIRST_TABLE_BITS;
    return search;
}
