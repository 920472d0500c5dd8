/*
 * Backward induction over every position, one layer of equal marks at a time, from the full board down.
 *
 * A position is a shape (the occupied cells) and a colouring (which of them, in order, hold crosses):
 *
 *     x . o     shape      100010101
 *     . x .     colouring  0101        the shape's cells alone, the first on the right
 *     . . o
 *
 * Only the least shape of each symmetry class is kept, with a dense row of all its colourings. A move to
 * one cell then takes a whole row to one other row by a fixed shuffle of the colouring's bits, so the inner
 * loop has no hashing, no symmetry test and no branch. Reachability needs no forward pass, because every
 * part of a position without a line is such a position too. Two layers are held at a time.
 */
#include "boards/census/layers.h"

#include "core/threads.h"

#include <string.h>

/* An entry is (games from here << 2) | flags; an unreachable position is 0. */
enum { MOVER_LOSES = 1, MOVER_DRAWS = 2, FLAGS = 3, ONE_GAME = 4 };

enum {
    HALF_BITS = CENSUS_MOST_CELLS / 2,
    UNIT_POSITIONS = 1 << 19, /* A smaller layer is done before a second thread would pay. */
};

/* A map of colourings that sends each bit to another, looked up in two halves. */
struct shuffle {
    uint32_t low[1 << HALF_BITS], high[1 << HALF_BITS];
    int low_bits;
};

/* The place of a cell among the cells of a shape, as a bit of a colouring. */
static uint32_t colouring_bit(cell_set shape, int cell)
{
    return UINT32_C(1) << cell_count(shape & (cell_bit(cell) - 1));
}

/* Carries colourings of `shape` through the map of cells `image` into `target`, and sets the bits `added`. */
static void shuffle_init(struct shuffle *shuffle, cell_set shape, const uint8_t *image, cell_set target,
                         uint32_t added)
{
    shuffle->low_bits = cell_count(shape) / 2;
    shuffle->low[0] = added;
    shuffle->high[0] = 0;
    for (int bit = 0; shape != 0; shape &= shape - 1, bit++) {
        uint32_t *half = bit < shuffle->low_bits ? shuffle->low : shuffle->high;
        size_t filled = (size_t)1 << (bit < shuffle->low_bits ? bit : bit - shuffle->low_bits);
        uint32_t moved = colouring_bit(target, image[first_cell(shape)]);
        for (size_t i = 0; i < filled; i++) {
            half[filled + i] = half[i] | moved;
        }
    }
}

static inline uint32_t shuffled(const struct shuffle *shuffle, uint32_t colouring)
{
    return shuffle->low[colouring & ((UINT32_C(1) << shuffle->low_bits) - 1)] |
           shuffle->high[colouring >> shuffle->low_bits];
}

/* Adds to each entry of a row the games, and the flags, of the position after a move to `cell`. */
static void gather_move(const struct layers *layers, const cell_set *shape_images, int cell, uint64_t *row)
{
    const struct board *board = layers->board;
    int best = 0;
    cell_set target = UINT64_MAX;
    for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++) {
        cell_set image = shape_images[symmetry] | cell_bit(board->images[symmetry][cell]);
        if (image < target) {
            target = image;
            best = symmetry;
        }
    }
    bool cross = layers->current.marks % 2 == 0;
    struct shuffle move;
    shuffle_init(&move, shape_images[0], board->images[best], target,
                 cross ? colouring_bit(target, board->images[best][cell]) : 0);

    const uint64_t *after = layers->next.entries + layers->row_of_shape[target] * layers->next.row_length;
    const uint32_t *colourings = layers->current.colourings;
    const uint32_t *column_of = layers->column_of_colouring;
    for (size_t i = 0, length = layers->current.row_length; i < length; i++) {
        uint64_t entry = after[column_of[shuffled(&move, colourings[i])]];
        row[i] = (row[i] + (entry & ~(uint64_t)FLAGS)) | (entry & FLAGS);
    }
}

/* Lists the lines that lie within a shape, as bits of its colourings. */
static int lines_within(const struct board *board, cell_set shape, uint32_t *lines)
{
    int count = 0;
    for (int i = 0; i < board->line_count; i++) {
        if ((board->lines[i] & ~shape) == 0) {
            lines[count] = 0;
            for (cell_set rest = board->lines[i]; rest != 0; rest &= rest - 1) {
                lines[count] |= colouring_bit(shape, first_cell(rest));
            }
            count++;
        }
    }
    return count;
}

/* Turns what the moves gathered into the entries themselves; this is board_stage_of on a whole row. */
static void settle_row(const struct layers *layers, cell_set shape, uint64_t *row)
{
    const struct layer *current = &layers->current;
    uint32_t lines[4 * CENSUS_MOST_CELLS];
    int line_count = lines_within(layers->board, shape, lines);
    uint32_t to_last_mover = current->marks % 2 == 0 ? UINT32_MAX : 0;
    uint64_t after_line = layers->board->misere ? ONE_GAME : ONE_GAME | MOVER_LOSES;
    uint64_t without_moves = shape == layers->board->all ? ONE_GAME | MOVER_DRAWS : 0;

    for (size_t i = 0; i < current->row_length; i++) {
        uint32_t last_mover = current->colourings[i] ^ to_last_mover;
        uint32_t last_move = UINT32_MAX;
        for (int line = 0; line < line_count; line++) {
            uint32_t held = last_mover & lines[line];
            last_move &= (held == lines[line] ? held : UINT32_MAX) & (held == 0 ? 0 : UINT32_MAX);
        }
        uint64_t gathered = row[i] | without_moves;
        uint64_t flags = (gathered & MOVER_LOSES) ? 0 : (gathered & MOVER_DRAWS) ? MOVER_DRAWS : MOVER_LOSES;
        uint64_t open = (gathered & ~(uint64_t)FLAGS) | flags;
        row[i] = last_move == UINT32_MAX ? open : last_move != 0 ? after_line : 0;
    }
}

/* How many reachable positions of a row a symmetry of its shape leaves as they are. */
static uint64_t count_fixed(const struct layers *layers, cell_set shape, int symmetry, const uint64_t *row)
{
    struct shuffle turn;
    shuffle_init(&turn, shape, layers->board->images[symmetry], shape, 0);
    uint64_t fixed = 0;
    for (size_t i = 0; i < layers->current.row_length; i++) {
        uint32_t colouring = layers->current.colourings[i];
        fixed += row[i] != 0 && shuffled(&turn, colouring) == colouring;
    }
    return fixed;
}

static struct census_tally tally_row(const struct layers *layers, const cell_set *shape_images,
                                     const uint64_t *row)
{
    uint64_t reachable = 0;
    uint64_t draws = 0;
    uint64_t losses = 0;
    for (size_t i = 0; i < layers->current.row_length; i++) {
        reachable += row[i] != 0;
        draws += (row[i] & MOVER_DRAWS) / MOVER_DRAWS;
        losses += row[i] & MOVER_LOSES;
    }
    /* Burnside's lemma over the symmetries that keep the shape. */
    uint64_t keeping = 1;
    uint64_t fixed = reachable;
    for (int symmetry = 1; symmetry < layers->board->symmetry_count; symmetry++) {
        if (shape_images[symmetry] == shape_images[0]) {
            keeping++;
            fixed += count_fixed(layers, shape_images[0], symmetry, row);
        }
    }
    uint64_t copies = (uint64_t)layers->board->symmetry_count / keeping;
    return (struct census_tally){(reachable - draws - losses) * copies, draws * copies, losses * copies,
                                 fixed / keeping};
}

static struct census_tally solve_row(const struct layers *layers, size_t index)
{
    const struct board *board = layers->board;
    cell_set shape = layers->current.shapes[index];
    cell_set images[BOARD_MOST_SYMMETRIES] = {shape};
    for (int symmetry = 1; symmetry < board->symmetry_count; symmetry++) {
        images[symmetry] = board_image(board, symmetry, shape);
    }
    uint64_t *row = layers->current.entries + index * layers->current.row_length;
    memset(row, 0,
           layers->current.row_length * sizeof *row); /* Reading fresh pages first would fault twice. */
    for (cell_set empty = board->all & ~shape; empty != 0; empty &= empty - 1) {
        gather_move(layers, images, first_cell(empty), row);
    }
    settle_row(layers, shape, row);
    return tally_row(layers, images, row);
}

static bool solve_unit(struct job *job, void *context, size_t unit, int thread)
{
    struct layers *layers = context;
    const struct layer *current = &layers->current;
    size_t begin = unit * current->rows_a_unit;
    struct census_tally tally = {0};
    for (size_t index = begin; index < begin + current->rows_a_unit && index < current->shape_count;
         index++) {
        census_tally_add(&tally, solve_row(layers, index));
    }
    census_tally_add(&layers->by_thread[thread], tally);
    return job_progress(job, SAY("Solving every position", "Решаем все позиции"),
                        layers->board->cells - current->marks, layers->board->cells);
}

bool layers_solve(struct job *job, struct layers *layers, struct census_tally *tally)
{
    size_t units = (layers->current.shape_count - 1) / layers->current.rows_a_unit + 1;
    if (!threads_run(job, units, solve_unit, layers)) {
        return false;
    }
    for (int thread = 0; thread < job_threads(job); thread++) {
        census_tally_add(tally, layers->by_thread[thread]);
        layers->by_thread[thread] = (struct census_tally){0};
    }
    return true;
}

/* The next greater number with as many bits set (Gosper); 0 has none, and gives UINT32_MAX. */
static uint32_t next_subset(uint32_t subset)
{
    if (subset == 0) {
        return UINT32_MAX;
    }
    uint32_t carried = subset + (subset & -subset);
    return carried | (((subset ^ carried) >> 2) >> first_cell(subset));
}

static bool is_least_shape(const struct board *board, cell_set shape)
{
    for (int symmetry = 1; symmetry < board->symmetry_count; symmetry++) {
        if (board_image(board, symmetry, shape) < shape) {
            return false;
        }
    }
    return true;
}

static size_t choose(int n, int k)
{
    size_t ways = 1;
    for (int i = 1; i <= k; i++) {
        ways = ways * (size_t)(n - k + i) / (size_t)i;
    }
    return ways;
}

bool layers_open(struct job *job, struct layers *layers, int marks)
{
    const struct board *board = layers->board;
    int crosses = (marks + 1) / 2;
    struct layer *layer = &layers->current;
    job_free(job, layers->next.shapes);
    job_free(job, layers->next.colourings);
    job_free(job, layers->next.entries);
    layers->next = *layer;
    *layer = (struct layer){.marks = marks};
    layer->shapes = job_alloc(job, choose(board->cells, marks), sizeof *layer->shapes);
    layer->colourings = job_alloc(job, choose(marks, crosses), sizeof *layer->colourings);
    if (layer->shapes == NULL || layer->colourings == NULL) {
        return false;
    }
    for (uint32_t shape = (UINT32_C(1) << marks) - 1; shape <= board->all; shape = next_subset(shape)) {
        if (is_least_shape(board, shape)) {
            layers->row_of_shape[shape] = (uint32_t)layer->shape_count;
            layer->shapes[layer->shape_count++] = shape;
        }
    }
    for (uint32_t bits = (UINT32_C(1) << crosses) - 1; bits >> marks == 0; bits = next_subset(bits)) {
        layers->column_of_colouring[bits] = (uint32_t)layer->row_length;
        layer->colourings[layer->row_length++] = bits;
    }
    layer->rows_a_unit = UNIT_POSITIONS / layer->row_length + 1;
    layer->entries = job_alloc(job, layer->shape_count * layer->row_length, sizeof *layer->entries);
    return layer->entries != NULL;
}

bool layers_begin(struct job *job, const struct board *board, struct layers *layers)
{
    *layers = (struct layers){
        .board = board,
        .row_of_shape = job_alloc(job, (size_t)1 << board->cells, sizeof *layers->row_of_shape),
        .column_of_colouring = job_alloc(job, (size_t)1 << board->cells, sizeof *layers->column_of_colouring),
        .by_thread = job_alloc(job, (size_t)job_threads(job), sizeof *layers->by_thread),
    };
    return job_ok(job);
}

uint64_t layers_games(const struct layers *layers)
{
    return layers->current.entries[0] / ONE_GAME;
}
