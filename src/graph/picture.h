/* A graph as a picture in a report. Graphviz lays it out. */
#ifndef JOCUS_GRAPH_PICTURE_H
#define JOCUS_GRAPH_PICTURE_H

#include "graph/graph.h"
#include "report/report.h"

/* How one state or move is drawn. It arrives empty and plain. */
struct look {
    struct text label; /* plain text; may hold line breaks */
    struct text id;    /* if not empty, the id of the SVG element, by which the page finds it */
    enum tone tone;    /* a state's fill; a move in any tone but plain and muted is drawn bold */
};

struct picture_style {
    void *context;
    void (*state)(void *context, uint32_t state, struct look *look);
    /* `move` indexes the graph's `target` and `label`. May be NULL. */
    void (*move)(void *context, uint32_t from, uint32_t move, struct look *look);
    bool sideways; /* left to right */
    bool is_tree;  /* always drawn in layers; other graphs go by springs once layers would be slow */
};

/* A laid-out picture past this is refused with JOCUS_LIMIT; the format dot takes any size. */
enum { PICTURE_MOST_STATES = 600, PICTURE_MOST_MOVES = 3000 };

bool picture_fits(const struct graph *graph);
/* Does nothing if the report wants no pictures. `caption` may be NULL. */
bool graph_picture(struct report *report, const struct message *caption, const struct graph *graph,
                   const struct picture_style *style);

#endif
