/* Lays a table out, and finds positions in it. */
#include "solve/table/table.h"

#include "core/number.h"
#include "rules/moves.h"
#include "solve/ranges/evaluate.h"

enum { LEAST_TRIMMED_WIDTH = 32, MOST_LANES = 16, MOST_ROW_STRETCHES = 64, ROWS_BETWEEN_POLLS = 1 << 10 };

void table_place(const struct table *table, int64_t row, int64_t column, int64_t *position)
{
    for (size_t i = table->count; i-- > 0;) {
        const struct axis *axis = &table->axes[i];
        int64_t *rest = i >= table->along ? &column : &row;
        position[i] = axis->origin + axis->direction * (*rest % axis->size);
        *rest /= axis->size;
    }
}

void table_estimate(const struct table *table, int64_t row, int64_t lane, const struct estimate *index,
                    struct estimate *position)
{
    int64_t numbers[RULES_MOST_NUMBERS];
    table_place(table, row, lane, numbers);
    for (size_t i = 0; i < table->count; i++) {
        int64_t direction = i == table->along ? table->axes[i].direction : 0;
        position[i] =
            estimate_line(direction * index->below.slope, numbers[i] + direction * index->below.offset);
    }
}

/* The position's cell, or -1 if it has none. */
static int64_t table_cell_of(const struct table *table, const int64_t *position)
{
    int64_t row = 0;
    int64_t column = 0;
    if (!table->cells) {
        return -1;
    }
    for (size_t i = 0; i < table->count; i++) {
        const struct axis *axis = &table->axes[i];
        wide index = ((wide)position[i] - axis->origin) * axis->direction;
        int64_t *place = i >= table->along ? &column : &row;
        if (index < 0 || index >= axis->size) {
            return -1;
        }
        *place = *place * axis->size + (int64_t)index;
    }
    struct table_row stored = table_row_at(table, row);
    return column >= stored.begin && column < stored.end ? stored.base + column : -1;
}

bool table_find(const struct table *table, const int64_t *position, struct verdict *verdict)
{
    int64_t cell = table_cell_of(table, position);
    if (cell >= 0) {
        *verdict = score_verdict(table->cells[cell]);
    }
    return cell >= 0;
}

/* YES or NO only if all the lanes agree. */
static enum truth lanes_are_finished(const struct rules *rules, const struct table *table, int64_t row,
                                     int64_t index, struct stretch *stretch)
{
    struct estimate position[RULES_MOST_NUMBERS];
    struct estimate line = estimate_line(1, index);
    enum truth all = NO;
    for (int64_t lane = 0; lane < table->lanes; lane++) {
        table_estimate(table, row, lane, &line, position);
        enum truth ended = truth_at(rules->end, position, stretch);
        all = lane == 0 || ended == all ? ended : MAYBE;
    }
    return stretch->may_fail ? MAYBE : all;
}

/* Leaves out the finished positions at both ends of a row. */
static struct table_row trim_row(const struct rules *rules, const struct table *table, int64_t row)
{
    int64_t size = table->axes[table->along].size;
    struct table_row trimmed = {0};
    for (int64_t index = 0, stretches = 0; index < size; stretches++) {
        struct stretch stretch = {.last = size - 1 - index};
        enum truth ended =
            stretches < MOST_ROW_STRETCHES ? lanes_are_finished(rules, table, row, index, &stretch) : MAYBE;
        int32_t begin = (int32_t)(index * table->lanes);
        index += (int64_t)stretch.last + 1;
        if (ended != YES) {
            bool is_first = trimmed.end == 0;
            trimmed.has_holes |= ended != NO || (!is_first && trimmed.end < begin);
            trimmed.begin = is_first ? begin : trimmed.begin;
            trimmed.end = (int32_t)(index * table->lanes);
        }
    }
    return trimmed;
}

static bool fail_too_large(struct job *job)
{
    return job_fail(job, JOCUS_LIMIT,
                    SAY("The table would hold more than {0} positions", "В таблице было бы более {0} позиций",
                        NUMBER(TABLE_MOST_CELLS)));
}

static bool trim_rows(struct job *job, const struct rules *rules, struct table *table)
{
    table->rows = job_alloc(job, (size_t)table->row_count, sizeof *table->rows);
    table->cell_count = 0;
    for (int64_t row = 0; table->rows && row < table->row_count && table->cell_count <= TABLE_MOST_CELLS;
         row++) {
        struct table_row trimmed = trim_row(rules, table, row);
        trimmed.base = table->cell_count - trimmed.begin;
        table->cell_count += trimmed.end - trimmed.begin;
        table->rows[row] = trimmed;
        if (row % ROWS_BETWEEN_POLLS == 0 && !job_poll(job)) {
            return false;
        }
    }
    return table->rows != NULL;
}

/* False if there would be too many rows or columns. */
static bool shape_rows(struct table *table)
{
    table->along = table->count - 1;
    table->lanes = 1;
    while (table->along > 0 && table->lanes * table->axes[table->along].size <= MOST_LANES) {
        table->lanes *= table->axes[table->along--].size;
    }
    int64_t width = table->axes[table->along].size * table->lanes;
    table->row_count = 1;
    for (size_t i = 0; i < table->along && table->row_count <= TABLE_MOST_CELLS; i++) {
        table->row_count *= table->axes[i].size;
    }
    bool fits = table->row_count <= TABLE_MOST_CELLS && width <= TABLE_MOST_CELLS;
    table->cell_count = fits ? table->row_count * width : 0;
    return fits;
}

bool table_lay_out(struct job *job, const struct rules *rules, const struct box *box, struct table *table)
{
    *table = (struct table){.count = rules->count};
    for (size_t i = 0; i < rules->count; i++) {
        wide size = box->most[i] >= box->least[i] ? box->most[i] - box->least[i] + 1 : 1;
        if (size > TABLE_MOST_CELLS) {
            return fail_too_large(job);
        }
        table->axes[i] = box->rises[i] ? (struct axis){(int64_t)box->most[i], -1, (int64_t)size}
                                       : (struct axis){(int64_t)box->least[i], 1, (int64_t)size};
    }
    if (!shape_rows(table)) {
        return fail_too_large(job);
    }
    if (table->axes[table->along].size >= LEAST_TRIMMED_WIDTH && !trim_rows(job, rules, table)) {
        return false;
    }
    if (table->cell_count > TABLE_MOST_CELLS) {
        return fail_too_large(job);
    }
    table->cells = job_alloc(job, (size_t)table->cell_count + 1, sizeof *table->cells);
    return table->cells != NULL;
}

/* 0 if the game goes on. */
static bool ending_score(struct job *job, const struct rules *rules, const int64_t *position, int32_t *score)
{
    enum ending ending = GOES_ON;
    bool ok = rules_ending(job, rules, position, &ending);
    *score = ending == GOES_ON ? 0 : verdict_score(ending_verdict(ending));
    return ok;
}

bool table_score(struct job *job, const struct rules *rules, const struct table *table,
                 const int64_t *position, struct move_list *moves, struct scoring *scoring)
{
    *scoring = (struct scoring){.undecided = -1};
    move_list_clear(moves);
    if (!ending_score(job, rules, position, &scoring->score) || scoring->score != 0 ||
        !rules_moves(job, rules, position, moves)) {
        return job_ok(job);
    }
    int32_t least = SCORE_NO_MOVE;
    for (size_t i = 0; i < move_count(moves); i++) {
        const int64_t *to = move_at(moves, i).to.numbers;
        int64_t target = table_cell_of(table, to);
        int32_t after = target >= 0 ? table->cells[target] : 0;
        if (after == 0 && (!ending_score(job, rules, to, &after) || (after == 0 && target < 0))) {
            return false;
        }
        scoring->undecided = after == 0 ? greatest_of(scoring->undecided, target) : scoring->undecided;
        least = after < least ? after : least;
    }
    scoring->score = least == 0 ? 0 : score_before(least);
    return true;
}

bool table_progress(struct job *job, const struct table *table, int64_t cell)
{
    return job_progress(job, SAY("filling the table", "заполнение таблицы"), (double)cell,
                        (double)table->cell_count);
}

void table_free(struct job *job, struct table *table)
{
    job_free(job, table->rows);
    job_free(job, table->cells);
    *table = (struct table){0};
}

bool table_attempt(struct job *job, const struct rules *rules, const int64_t *position, struct table *table)
{
    struct box box = box_empty();
    for (size_t i = 0; i < rules->count; i++) {
        box.least[i] = box.most[i] = position[i];
    }
    struct box wider = box;
    for (size_t i = 0; i < rules->starts.count; i++) {
        box_add_starts(&wider, rules, rules->starts.items[i], WIDE_ENDLESS);
    }
    const struct box *boxes[] = {&wider, &box};
    bool is_filled = false;
    for (size_t i = 0; i < COUNT_OF(boxes) && !is_filled; i++) {
        struct box closed = *boxes[i];
        box_close(&closed, rules);
        if (box_is_finite(&closed, rules) && table_lay_out(job, rules, &closed, table)) {
            table_sweep(job, rules, table, &is_filled);
        }
        if (!is_filled) {
            table_free(job, table);
        }
        /* The box may be too large, or hold positions that no play reaches, at which the rules fail. */
        job->error.status = job->error.status == JOCUS_INTERRUPTED ? JOCUS_INTERRUPTED : JOCUS_DONE;
        if (!job_poll(job)) {
            return false;
        }
    }
    return true;
}
