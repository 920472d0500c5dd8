/*
 * The three views of a space of states, written into a report, with a trace marked on them.
 *
 * For the page: a state's header has data-state, and a move's cell has data-from, data-throw and data-to, all
 * spelled as they are shown. In a graph the ids are "state 1011" and "move 111 4 1011".
 */
#ifndef JOCUS_JUGGLE_DIAGRAM_VIEWS_H
#define JOCUS_JUGGLE_DIAGRAM_VIEWS_H

#include "juggle/diagram/trace.h"
#include "report/report.h"

enum view_kind { VIEW_TABLE, VIEW_GRID, VIEW_GRAPH, VIEW_REDUCED };

static inline bool view_is_graph(enum view_kind kind)
{
    return kind == VIEW_GRAPH || kind == VIEW_REDUCED;
}

/* All borrowed. */
struct view {
    struct report *report;
    enum view_kind kind;
    const struct state_space *space;
    const struct trace *trace;
};

enum {
    VIEW_MOST_NUMBERED = 100000, /* a longer table names its states instead, and so needs no memory */
    VIEW_MOST_COLUMNS = 1000000,
    VIEW_MOST_DRAWN = 300,   /* rows or columns of a table or a grid, as a picture */
    VIEW_MOST_ARROWS = 1000, /* moves of a graph, as a picture */
    VIEW_MOST_HELD = 2000000 /* moves of a graph that is to be reduced, or written as DOT */
};

/* A row for each state, breadth first from the ground state; a column for each throw; the target inside. */
bool view_table(const struct view *view);
/* A row and a column for each state, in the order of their numbers; the throw inside. */
bool view_grid(const struct view *view);
/* Whether the picture of a table or a grid could be read. */
bool view_sheet_fits(struct job *job, const struct state_space *space, enum view_kind kind, bool *fits);

/* The picture, and for a reduced graph also its moves, as view_moves would list them. */
bool view_graph(const struct view *view, bool with_picture);
bool view_graph_fits(struct job *job, const struct state_space *space, enum view_kind kind, bool *fits);

/* Lists the moves of one state, or if it is NULL of all, in constant memory. */
bool view_moves(const struct view *view, const struct juggling_state *only);

#endif
