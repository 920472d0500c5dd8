#include "solve/table/build.h"

#include "solve/starts.h"
#include "solve/table/sweep_kernel.h"

#include <string.h>

enum { CELLS_BETWEEN_POLLS = 1 << 10 };

/* With `is_quick`, open ranges stop where the quick games do, if that can be proved. */
static bool box_of_starts(struct solver *solver, bool is_quick, struct box *box)
{
    static const char QUICK[] = "first(2) or second(2)";
    const struct rules *rules = solver_rules(solver);
    *box = box_empty();
    for (size_t i = 0; i < rules->starts.count; i++) {
        const struct starts *starts = rules->starts.items[i];
        struct extent extent = {EXTENT_WHOLE, 0};
        if (is_quick) {
            struct source source = {"", QUICK, strlen(QUICK)};
            const struct expression *quick =
                rules_parse_expression(solver_job(solver), rules, starts, &source);
            if (!quick || !starts_bound(solver, starts, quick, &extent)) {
                return false;
            }
        }
        box_add_starts(box, rules, starts, extent.kind == EXTENT_PROVED ? extent.limit : WIDE_ENDLESS);
    }
    return true;
}

static bool choose_box(struct solver *solver, struct box *box, enum table_cover *cover)
{
    const struct rules *rules = solver_rules(solver);
    struct box of_starts;
    for (*cover = COVERS_ALL_PLAY; *cover < COVERS_STARTS; ++*cover) {
        if (!box_of_starts(solver, *cover == COVERS_QUICK_GAMES, &of_starts)) {
            return false;
        }
        *box = of_starts;
        box_close(box, rules);
        if (box_is_finite(box, rules)) {
            return true;
        }
    }
    *box = of_starts;
    return box_is_finite(box, rules) ||
           job_fail_at(solver_job(solver), JOCUS_BAD_INPUT, &rules->source, rules->starts.items[0]->span,
                       SAY("The table would have no end; give the range of starts one",
                           "Таблица получилась бы бесконечной; ограничьте диапазон начальных позиций"));
}

/* The last resort, for play that leaves the box. */
static bool fill_by_induction(struct solver *solver, struct table *table)
{
    struct job *job = solver_job(solver);

    for (int64_t index = 0; index < table->row_count; index++) {
        struct table_row row = table_row_at(table, index);
        for (int64_t column = row.begin; column < row.end; column++) {
            int64_t position[RULES_MOST_NUMBERS];
            struct verdict verdict = {0};
            table_place(table, index, column, position);
            if (!solver_judge(solver, position, &verdict) ||
                ((row.base + column) % CELLS_BETWEEN_POLLS == 0 && !job_poll(job))) {
                return false;
            }
            table->cells.plain[row.base + column] = verdict_score(verdict);
        }
    }
    return true;
}

/* For games that one sweep cannot fill, such as those with cycles. */
static bool fill_unordered(struct solver *solver, struct table *table)
{
    struct job *job = solver_job(solver);
    bool is_filled = false;
    if (!table_settle(job, solver_rules(solver), table, &is_filled) ||
        (!is_filled && !fill_by_induction(solver, table))) {
        return false;
    }
    table->tally = (struct tally){0};
    KERNEL_FOR(job, tally_block)(table->cells.plain, table->cell_count, &table->tally);
    return true;
}

bool table_build(struct solver *solver, struct table *table, enum table_cover *cover)
{
    struct job *job = solver_job(solver);
    const struct rules *rules = solver_rules(solver);
    struct box box;
    bool is_filled = false;
    return choose_box(solver, &box, cover) && table_lay_out(job, rules, &box, table) &&
           table_sweep(job, rules, table, &is_filled) && (is_filled || fill_unordered(solver, table));
}

bool table_verdict(struct job *job, const struct rules *rules, const struct table *table,
                   const int64_t *position, struct verdict *verdict)
{
    enum ending ending = GOES_ON;
    if (table_find(table, position, verdict) || !rules_ending(job, rules, position, &ending)) {
        return job_ok(job);
    }
    *verdict = ending_verdict(ending);
    return true;
}
