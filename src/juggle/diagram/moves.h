/* The plain list of moves, for the views' own use. */
#ifndef JOCUS_JUGGLE_DIAGRAM_MOVES_H
#define JOCUS_JUGGLE_DIAGRAM_MOVES_H

#include "juggle/diagram/views.h"

/* Lists moves as "edges" in the data and, if the view is a graph, as a table of from, throw and to. */
struct edge_list {
    const struct view *view;
    struct text from, to;
};

struct edge_list edge_list_begin(const struct view *view);
void edge_list_add(struct edge_list *list, const struct juggling_state *from, const char *label,
                   const struct juggling_state *to, bool is_traced);
void edge_list_end(struct edge_list *list);

#endif
