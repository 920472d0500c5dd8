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

bool table_locate(const struct table *table, const int64_t *position, struct place *place)
{
    *place = (struct place){0};
    for (size_t i = 0; i < table->count; i++) {
        const struct axis *axis = &table->axes[i];
        /* An axis fits 64 bits, so what wraps round here lands beyond it. */
        uint64_t index = ((uint64_t)position[i] - (uint64_t)axis->origin) * (uint64_t)axis->direction;
        if (index >= (uint64_t)axis->size) {
            return false;
        }
        if (i < table->along) {
            place->row = place->row * axis->size + (int64_t)index;
        } else {
            place->column = place->column * axis->size + (int64_t)index;
        }
    }
    return true;
}

int64_t table_cell_of(const struct table *table, const int64_t *position)
{
    struct place place;
    return table->count > 0 && table_locate(table, position, &place) ? table_cell_at(table, place) : -1;
}

bool table_find(const struct table *table, const int64_t *position, struct verdict *verdict)
{
    int64_t cell = table_cell_of(table, position);
    if (cell >= 0) {
        *verdict = score_verdict(cells_at(&table->cells, cell));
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
    return table->cell_count <= TABLE_MOST_CELLS || fail_too_large(job);
}

bool table_progress(struct job *job, const struct table *table, int64_t cell)
{
    return job_progress(job, SAY("filling the table", "заполнение таблицы"), (double)cell,
                        (double)table->cell_count);
}

void table_free(struct job *job, struct table *table)
{
    job_free(job, table->rows);
    cells_free(job, &table->cells);
    *table = (struct table){0};
}

bool table_settle(struct job *job, const struct rules *rules, struct table *table, bool *is_filled)
{
    return table_relax(job, rules, table, is_filled) &&
           (*is_filled || table_retrograde(job, rules, table, is_filled));
}

bool table_attempt(struct job *job, const struct rules *rules, const int64_t *position,
                   struct table_wish wish, struct table *table)
{
    int64_t most_cells = least_of(wish.most_cells, (int64_t)(job_memory_left(job) / sizeof(int32_t)));
    struct box box = box_of_position(rules, position);
    struct box wider = box;
    for (size_t i = 0; i < rules->starts.count; i++) {
        box_add_starts(&wider, rules, rules->starts.items[i], WIDE_ENDLESS);
    }
    const struct box *boxes[] = {&wider, &box};
    bool is_filled = false;
    for (size_t i = 0; i < COUNT_OF(boxes) && !is_filled; i++) {
        struct box closed = *boxes[i];
        box_close(&closed, rules);
        if (box_is_finite(&closed, rules) && table_lay_out(job, rules, &closed, table) &&
            table->cell_count <= most_cells && table_sweep(job, rules, table, &is_filled) && !is_filled &&
            wish.may_cycle) {
            table_settle(job, rules, table, &is_filled);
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
