#include "commands/exam/tabling.h"

#include "commands/exam/explaining.h"
#include "explain/words/notation.h"
#include "solve/table/view.h"

const struct parameter TABLE_PARAMETERS[] = {
    {"table",
     NULL,
     0,
     {"every position's winner and distance; in SVG and HTML, a coloured strip or map",
      "победитель и число ходов для каждой позиции; в SVG и HTML — цветная полоса или карта"}},
    {"summary", NULL, 0, {"only the table's counts", "только итоги таблицы"}},
    {"around",
     "START",
     0,
     {"with --table: draw the part round this position",
      "вместе с --table: нарисовать часть вокруг этой позиции"},
     "table"},
    {0},
};

bool call_wants_table(const struct call *call)
{
    bool has_no_other_use =
        !report_wants(call->report, REPORT_PROSE | REPORT_DATA) && !call_has(call, "tree");
    return call_has(call, "table") || call_has(call, "summary") || has_no_other_use;
}

bool call_table(struct call *call, const struct solution *solution)
{
    struct solver *solver = solution->solver;
    if (!call_wants_table(call)) {
        return true;
    }
    if (solver_rules(solver)->starts.count == 0) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("A table needs to know the starts", "Для таблицы нужно знать начальные позиции"));
    }
    int64_t middle[RULES_MOST_NUMBERS];
    const int64_t *around = call_has(call, "around") ? middle : NULL;
    if (around && !call_position(call, solver, "around", middle)) {
        return false;
    }
    struct telling_starts telling;
    solution_telling_starts(solution, &telling);
    struct table_view view = {around, telling.count > 0 ? telling.positions[0] : NULL,
                              rules_ban_repeats(solution->rules) ? mark_say : NULL};
    struct table table = {0};
    enum table_cover cover = COVERS_ALL_PLAY;
    bool ok = table_build(solver, &table, &cover) && table_report(call->report, solver_rules(solver), &table,
                                                                  cover, call_has(call, "summary"), &view);
    table_free(solver_job(solver), &table);
    return ok;
}
