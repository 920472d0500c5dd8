/*
 * Fills a table row by row. Each move is first worked out for the whole row at once, as strands: evenly
 * spaced cells that read evenly spaced cells. The kernel runs those. Cells whose moves have no such form are
 * interpreted.
 */
#include "core/number.h"
#include "rules/fan.h"
#include "solve/ranges/evaluate.h"
#include "solve/ranges/partition.h"
#include "solve/table/scorer.h"
#include "solve/table/sweep_kernel.h"

enum {
    LEAST_PLANNED_CELLS = 16, /* in a row; fewer are quicker to interpret */
    MOST_TESTS_OF_A_MOVE = 256,
    WORK_BETWEEN_POLLS = 1 << 20, /* in cells of the kernel */
    WORK_OF_AN_INTERPRETED_MOVE = 16
};

struct sweep {
    struct job *job, *owner; /* of the scratch, and of the table */
    const struct rules *rules;
    struct table *table;
    int64_t work;
    struct scorer scorer;

    int64_t row;
    struct estimate position[RULES_MOST_NUMBERS];
    ARRAY(struct strand) strands;
    int64_t
        choices_left; /* of fans: to plan more of them than the row has cells is slower than to interpret */

    /* The move being planned. Strands from `settled` on belong to the stretch under test. */
    struct partition partition;
    int64_t lane;
    size_t line, settled;
    const struct estimate *index; /* along the row */
    struct stretch *stretch;
    bool is_fan, is_regular;
};

/* An exact line in t, small enough for plain arithmetic. */
struct index {
    int64_t first, stride;
};

static bool is_positive(struct sweep *sweep, wide first, wide stride)
{
    struct estimate line = estimate_line(stride, first);
    return estimate_reaches(&line, 1, sweep->stretch) == YES;
}

static bool index_on(struct sweep *sweep, const struct axis *axis, const struct estimate *number,
                     struct index *index)
{
    if (!estimate_is_exact(number)) {
        estimate_wish_exact(number, sweep->stretch);
        return false;
    }
    wide first = (number->below.offset - axis->origin) * axis->direction;
    wide stride = number->below.slope * axis->direction;
    if (!is_positive(sweep, first + 1, stride) || !is_positive(sweep, axis->size - first, -stride)) {
        return false;
    }
    /* The stretch now stays on the axis, so a stride too long for it is never taken. */
    *index = (struct index){(int64_t)first, sweep->stretch->last > 0 ? (int64_t)stride : 0};
    return true;
}

/* For a move that does not end the game. False unless it leads to an earlier cell all along the stretch. */
static bool aim_strand(struct sweep *sweep, const struct estimate *to, struct strand *strand)
{
    const struct table *table = sweep->table;
    struct index row = {0};
    struct index column = {0};
    for (size_t i = 0; i < table->count; i++) {
        const struct axis *axis = &table->axes[i];
        struct index *place = i >= table->along ? &column : &row;
        struct index index = {0};
        if (!index_on(sweep, axis, &to[i], &index)) {
            return false;
        }
        *place = (struct index){place->first * axis->size + index.first,
                                place->stride * axis->size + index.stride};
    }
    const struct line *own = &sweep->index->below;
    bool is_earlier = is_positive(sweep, sweep->row - row.first, -row.stride) ||
                      (row.first == sweep->row && row.stride == 0 &&
                       is_positive(sweep, own->offset * table->lanes + sweep->lane - column.first,
                                   own->slope * table->lanes - column.stride));
    *strand =
        (struct strand){.kind = row.stride == 0 ? STRAND_ALONG : STRAND_ACROSS,
                        .source = column.first + (row.stride == 0 ? table_row_at(table, row.first).base : 0),
                        .stride = column.stride,
                        .row = row.first,
                        .row_stride = row.stride};
    return is_earlier;
}

static bool plan_move(void *context, const struct estimate *to, enum truth exists)
{
    struct sweep *sweep = context;
    struct strand strand = {.kind = STRAND_ENDING};
    sweep->choices_left -= sweep->is_fan;
    if (sweep->choices_left < 0) {
        sweep->partition.effort = 0;
    }
    enum truth ends =
        exists == YES && sweep->choices_left >= 0 ? truth_at(sweep->rules->end, to, sweep->stretch) : MAYBE;
    if (ends == YES) {
        enum truth loses = truth_at(sweep->rules->lose, to, sweep->stretch);
        strand.source = loses == YES ? SCORE_TOP : -SCORE_TOP;
        sweep->is_regular = loses != MAYBE;
    } else {
        sweep->is_regular = ends == NO && aim_strand(sweep, to, &strand);
    }
    return sweep->is_regular && array_push(sweep->job, &sweep->strands, strand);
}

static enum truth test_indices(void *context, const struct estimate *index, struct stretch *stretch)
{
    struct sweep *sweep = context;
    table_estimate(sweep->table, sweep->row, sweep->lane, index, sweep->position);
    sweep->index = index;
    sweep->stretch = stretch;
    sweep->is_regular = true;
    sweep->strands.count = sweep->settled;
    estimate_moves_of_line(sweep->rules, sweep->line, sweep->position, stretch, plan_move, sweep);
    return sweep->is_regular ? YES : MAYBE;
}

static bool settle_strands(void *context, struct piece indices, enum truth is_regular)
{
    struct sweep *sweep = context;
    if (is_regular == MAYBE) {
        sweep->strands.count = sweep->settled;
        if (!array_push(sweep->job, &sweep->strands, (struct strand){.kind = STRAND_IRREGULAR})) {
            return false;
        }
    }
    for (; sweep->settled < sweep->strands.count; sweep->settled++) {
        struct strand *strand = &sweep->strands.items[sweep->settled];
        strand->first = (int64_t)indices.first * sweep->table->lanes + sweep->lane;
        strand->step = indices.step * sweep->table->lanes;
        strand->count = (int64_t)(indices.last - indices.first) / indices.step + 1;
    }
    return true;
}

static bool plan_lanes(struct sweep *sweep, struct table_row row)
{
    int64_t lanes = sweep->table->lanes;
    for (sweep->lane = 0; sweep->lane < lanes; sweep->lane++) {
        for (sweep->line = 0; sweep->line < sweep->rules->moves.count && sweep->choices_left >= 0;
             sweep->line++) {
            sweep->is_fan = move_is_fan(&sweep->rules->moves.items[sweep->line]);
            sweep->partition.effort = MOST_TESTS_OF_A_MOVE;
            if (!partition_run(sweep->job, &sweep->partition, row.begin / lanes, row.end / lanes - 1)) {
                return false;
            }
        }
    }
    return true;
}

static bool plan_row(struct sweep *sweep, struct table_row row)
{
    int64_t size = row.end - row.begin;
    bool is_planned = !row.has_holes && size >= LEAST_PLANNED_CELLS * sweep->table->lanes;
    sweep->strands.count = sweep->settled = 0;
    sweep->choices_left = size;
    if (is_planned && !plan_lanes(sweep, row)) {
        return false;
    }
    if (is_planned && sweep->choices_left >= 0) {
        return true;
    }
    struct strand all = {.kind = STRAND_IRREGULAR, .first = row.begin, .step = 1, .count = size};
    sweep->strands.count = 0;
    return array_push(sweep->job, &sweep->strands, all);
}

static bool spend(struct sweep *sweep, int64_t work, int64_t cell)
{
    sweep->work += work;
    if (sweep->work < WORK_BETWEEN_POLLS) {
        return true;
    }
    sweep->work = 0;
    return table_progress(sweep->job, sweep->table, cell);
}

/* False with no error if a move leads to a position that is not solved yet. */
static bool interpret_cell(struct sweep *sweep, const int64_t *position, int64_t cell)
{
    struct scoring scoring;
    if (!scorer_score(&sweep->scorer, position, &scoring) || scoring.undecided >= 0) {
        return false;
    }
    *cells_plain(&sweep->table->cells, cell) = scoring.score;
    return spend(sweep, scoring.work * WORK_OF_AN_INTERPRETED_MOVE, cell);
}

/* A block stops where a strand begins or ends, so that most strands serve all of it. */
static int64_t end_of_block(const struct sweep *sweep, int64_t begin, int64_t row_end)
{
    int64_t end = least_of(begin + BLOCK_CELLS, row_end);
    for (size_t i = 0; i < sweep->strands.count; i++) {
        const struct strand *strand = &sweep->strands.items[i];
        int64_t after = strand->first + (strand->count - 1) * strand->step + 1;
        end = after > begin ? least_of(end, strand->first > begin ? strand->first : after) : end;
    }
    return end;
}

/* Cuts the strands to the block. False if they are not for the kernel. */
static bool clip_strands(const struct sweep *sweep, int64_t begin, int64_t end, struct strand *clipped,
                         size_t *count)
{
    for (size_t i = 0; i < sweep->strands.count; i++) {
        struct strand strand = sweep->strands.items[i];
        int64_t skipped = (greatest_of(begin - strand.first, 0) + strand.step - 1) / strand.step;
        strand.first += skipped * strand.step;
        if (strand.first >= end || skipped >= strand.count) {
            continue;
        }
        if (strand.kind == STRAND_IRREGULAR || *count == BLOCK_MOST_STRANDS) {
            return false;
        }
        strand.count = least_of(strand.count - skipped, (end - strand.first - 1) / strand.step + 1);
        strand.first -= begin;
        strand.source += skipped * strand.stride;
        strand.row += skipped * strand.row_stride;
        clipped[(*count)++] = strand;
    }
    return true;
}

static bool fill_columns(struct sweep *sweep, int64_t base, int64_t begin, int64_t end)
{
    struct strand clipped[BLOCK_MOST_STRANDS];
    size_t count = 0;
    if (clip_strands(sweep, begin, end, clipped, &count)) {
        KERNEL_FOR(sweep->job, fill_block)(sweep->table, base + begin, end - begin, clipped, count);
        return true;
    }
    int64_t position[RULES_MOST_NUMBERS];
    for (int64_t column = begin; column < end; column++) {
        table_place(sweep->table, sweep->row, column, position);
        if (!interpret_cell(sweep, position, base + column)) {
            return false;
        }
    }
    return true;
}

static bool fill_row(struct sweep *sweep)
{
    struct table *table = sweep->table;
    struct table_row row = table_row_at(table, sweep->row);
    bool ok = plan_row(sweep, row);
    for (int64_t begin = row.begin, end = 0; ok && begin < row.end; begin = end) {
        end = end_of_block(sweep, begin, row.end);
        if (!cells_advance(sweep->owner, &table->cells, row.base + begin, row.base + end)) {
            return false;
        }
        ok = fill_columns(sweep, row.base, begin, end) && spend(sweep, end - begin, row.base + end);
        const int32_t *block = cells_plain(&table->cells, row.base + begin);
        KERNEL_FOR(sweep->job, tally_block)(block, end - begin, &table->tally);
    }
    return ok;
}

/*
 * How well the cells pack shows only as they are filled, and only long runs of equal ones take under a byte
 * each. So a byte each is demanded at the outset.
 */
static bool check_room(struct job *job, const struct table *table)
{
    return (uint64_t)table->cell_count <= job_memory_left(job) ||
           job_fail(job, JOCUS_LIMIT,
                    SAY("A table of {0} {0|position|positions} needs more than {1} MB of memory; --memory "
                        "raises the limit.",
                        "Таблице из {0} {0|позиции|позиций|позиций} нужно более {1} МБ памяти; предел можно "
                        "поднять параметром --memory.",
                        NUMBER(table->cell_count), NUMBER(table->cell_count >> 20)));
}

bool table_sweep(struct job *job, const struct rules *rules, struct table *table, bool *is_filled)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct sweep sweep = {.job = &scratch, .owner = job, .rules = rules, .table = table};
    sweep.scorer = (struct scorer){&scratch, rules, table, .is_final = true};
    sweep.partition = (struct partition){.test = test_indices, .take = settle_strands, .context = &sweep};
    bool is_ready = check_room(job, table) &&
                    cells_begin(job, &table->cells, least_of(table->cell_count, CELLS_WINDOW)) &&
                    scorer_begin(&sweep.scorer);
    while (is_ready && sweep.row < table->row_count && fill_row(&sweep)) {
        sweep.row++;
    }
    *is_filled = sweep.row == table->row_count;
    return job_join(job, &scratch) && job_ok(job);
}
