#include "juggle/diagram/moves.h"

#include "report/data.h"

struct edge_list edge_list_begin(const struct view *view)
{
    struct report *report = view->report;
    data_array(report, "edges");
    if (view_is_graph(view->kind)) {
        table_begin(report, SAY("Moves", "Ходы"), TABLE_PLAIN);
        table_say(report, SAY("from", "из"));
        table_say(report, SAY("throw", "бросок"));
        table_say(report, SAY("to", "в"));
        if (view->trace->steps.count > 0) {
            table_say(report, SAY("traced", "на пути"));
        }
        table_end_row(report);
    }
    return (struct edge_list){view, text_new(report_job(report)), text_new(report_job(report))};
}

void edge_list_add(struct edge_list *list, const struct juggling_state *from, const char *label,
                   const struct juggling_state *to, bool is_traced)
{
    const struct view *view = list->view;
    text_cut(&list->from, 0);
    text_cut(&list->to, 0);
    space_spell(&list->from, view->space, from);
    space_spell(&list->to, view->space, to);
    const char *parts[] = {text_string(&list->from), label, text_string(&list->to)};
    data_array(view->report, NULL);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        data_string(view->report, NULL, parts[i]);
    }
    data_end(view->report);
    if (!view_is_graph(view->kind)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        table_tone(view->report, is_traced ? TONE_MARK : TONE_PLAIN);
        table_cell(view->report, parts[i]);
    }
    if (view->trace->steps.count > 0) {
        table_cell(view->report, is_traced ? "✓" : "");
    }
    table_end_row(view->report);
}

void edge_list_end(struct edge_list *list)
{
    data_end(list->view->report);
    if (view_is_graph(list->view->kind)) {
        table_end(list->view->report);
    }
    text_free(&list->from);
    text_free(&list->to);
}

struct lister {
    struct edge_list list;
    struct juggling_state state;
};

static bool list_move(void *context, const char *label, const struct juggling_state *to)
{
    struct lister *lister = context;
    edge_list_add(&lister->list, &lister->state, label, to,
                  trace_has_move(lister->list.view->trace, &lister->state, label));
    return true;
}

bool view_moves(const struct view *view, const struct juggling_state *only)
{
    struct job *job = report_job(view->report);
    if (!report_wants(view->report, REPORT_DATA | (view_is_graph(view->kind) ? REPORT_TABLES : 0))) {
        return true;
    }
    struct lister lister = {.list = edge_list_begin(view)};
    if (only) {
        lister.state = *only;
    } else {
        space_first(view->space, &lister.state);
    }
    while (space_moves(job, view->space, &lister.state, list_move, &lister) && !only &&
           space_next(view->space, &lister.state)) {
    }
    edge_list_end(&lister.list);
    return job_ok(job);
}
