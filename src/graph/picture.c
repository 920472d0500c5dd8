#include "graph/picture.h"

#include "report/svg.h"

/* Past this `dot` takes seconds on a graph with cycles, where `neato` takes a fraction of one. */
enum { LAYERED_MOVES = 160 };

bool picture_fits(const struct graph *graph)
{
    return graph->states <= PICTURE_MOST_STATES && graph_move_count(graph) <= PICTURE_MOST_MOVES;
}

/* Graphviz reads backslashes and HTML entities inside a label. Each line gets the margin at both ends. */
static void add_attribute(struct text *dot, const char *name, const struct text *value, const char *margin)
{
    text_format(dot, "%s=\"%s", name, margin);
    for (const char *at = text_string(value); *at; at++) {
        if (*at == '\n') {
            text_format(dot, "%s\\n%s", margin, margin);
        } else if (*at == '"' || *at == '\\') {
            text_format(dot, "\\%c", *at);
        } else if (*at == '&') {
            text_add(dot, "&amp;");
        } else {
            text_add_char(dot, (char)((unsigned char)*at < ' ' ? ' ' : *at));
        }
    }
    text_format(dot, "%s\" ", margin);
}

/* Writes the attributes that states and moves share. */
static void add_look(struct text *dot, const struct look *look, const char *margin)
{
    text_add(dot, " [");
    add_attribute(dot, "label", &look->label, margin);
    if (look->id.size > 0) {
        add_attribute(dot, "id", &look->id, "");
    }
}

static struct look *cleared(struct look *look)
{
    text_cut(&look->label, 0);
    text_cut(&look->id, 0);
    look->tone = TONE_PLAIN;
    return look;
}

static void add_moves(struct text *dot, const struct graph *graph, const struct picture_style *style,
                      uint32_t state, struct look *look)
{
    for (uint32_t move = graph->first[state]; move < graph->first[state + 1]; move++) {
        text_format(dot, "  %u -> %u", (unsigned)state, (unsigned)graph->target[move]);
        if (state == 0 && graph->target[move] == 0 && !style->sideways) {
            /* Above the first state nothing crosses a loop. */
            text_add(dot, " [tailport=n headport=n]");
        }
        if (style->move) {
            style->move(style->context, state, move, cleared(look));
            /* Graphviz leaves no room between a move and its label. */
            add_look(dot, look, look->label.size > 0 ? "  " : "");
            text_add(dot, look->tone == TONE_PLAIN ? "]"
                          : look->tone == TONE_MUTED
                              ? "class=faded color=\"#aab1bd\" fontcolor=\"#697283\"]"
                              : "class=strong color=\"#2456c9\" fontcolor=\"#2456c9\" penwidth=2.4]");
        }
        text_add_char(dot, '\n');
    }
}

bool graph_picture(struct report *report, const struct message *caption, const struct graph *graph,
                   const struct picture_style *style)
{
    struct job *job = report_job(report);
    if (!report_wants(report, REPORT_PICTURES)) {
        return true;
    }
    if (!picture_fits(graph) && report_format(report) != FORMAT_DOT) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("A picture with more than {0} states or {1} moves cannot be read, and this one would have "
                "{2} and {3}. Take a table, or --format dot.",
                "Рисунок, где больше {0} состояний или {1} ходов, невозможно прочесть, а здесь их {2} и "
                "{3}. Возьмите таблицу или --format dot.",
                NUMBER(PICTURE_MOST_STATES), NUMBER(PICTURE_MOST_MOVES), NUMBER(graph->states),
                NUMBER(graph_move_count(graph))));
    }
    struct text dot = text_new(job);
    bool layered = style->is_tree || graph_move_count(graph) <= LAYERED_MOVES;
    text_format(
        &dot,
        "digraph \"\" {\n  graph [%s rankdir=%s nodesep=0.2 ranksep=0.35 pad=0.15%s]\n"
        "  node [shape=box style=\"rounded,filled\" fontname=\"sans-serif\" fontsize=12 height=0.3 width=0.4 "
        "margin=\"0.1,0.04\" color=\"#1c2330\" fontcolor=\"#1c2330\"]\n"
        "  edge [fontname=\"sans-serif\" fontsize=11 arrowsize=0.7 color=\"#535c6b\" fontcolor=\"#1c2330\"]\n",
        layered ? "layout=dot" : "layout=neato overlap=scale outputorder=edgesfirst",
        style->sideways ? "LR" : "TB", style->is_tree ? " ordering=out" : "");
    struct look look = {text_new(job), text_new(job), TONE_PLAIN};
    for (uint32_t state = 0; state < graph->states; state++) {
        style->state(style->context, state, cleared(&look));
        text_format(&dot, "  %u", (unsigned)state);
        add_look(&dot, &look, "");
        text_format(&dot, "class=%s fillcolor=\"#%06x\"]\n", tone_name(look.tone), tone_rgb(look.tone));
        add_moves(&dot, graph, style, state, &look);
        if (state % GRAPH_STATES_A_POLL == 0 && !job_poll(job)) {
            return false;
        }
    }
    text_add(&dot, "}\n");
    report_dot(report, caption, &dot);
    text_free(&dot);
    return job_ok(job);
}
