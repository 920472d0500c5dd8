/*
 * The graph of a space, whole or reduced.
 *
 * A state with one way in or one way out offers no choice that was not made elsewhere. Reducing removes such
 * states and joins the throws through them into one label, which keeps every pattern.
 */
#include "juggle/diagram/views.h"

#include "graph/explore.h"
#include "graph/picture.h"
#include "juggle/diagram/moves.h"

#include <string.h>

enum { LABEL_WIDTH = 16 };

struct state_graph {
    struct job *job;
    const struct state_space *space;
    const struct trace *trace;
    size_t most_moves;
    bool is_too_large;
    struct exploration exploration;
    struct interner labels; /* each with its NUL, and then a byte that says whether the move is traced */
    struct juggling_state state, target;
    /* What is shown: the explored graph, or the reduced one and the explored number of each of its states. */
    struct graph shown;
    ARRAY(uint32_t) kept;
    struct graph drawn; /* the same, with parallel moves bundled */
};

static void load_state(const struct state_graph *graph, uint32_t shown, struct juggling_state *state)
{
    state_recall(state, &graph->exploration.states, graph->kept.count > 0 ? graph->kept.items[shown] : shown);
}

static const char *label_of(const struct state_graph *graph, uint32_t label, bool *is_traced)
{
    size_t size = 0;
    const char *words = interner_key(&graph->labels, label, &size);
    *is_traced = words[size - 1] != 0;
    return words;
}

static bool number_label(struct state_graph *graph, const char *words, bool is_traced, uint32_t *label)
{
    struct text key = text_new(graph->job);
    text_add_bytes(&key, words, strlen(words) + 1);
    text_add_char(&key, (char)is_traced);
    bool added = job_ok(graph->job) && interner_add(graph->job, &graph->labels, key.bytes, key.size, label);
    text_free(&key);
    return added;
}

static bool add_move(void *context, const char *words, const struct juggling_state *to)
{
    struct state_graph *graph = context;
    if (!space_shows(graph->space, to)) {
        return true;
    }
    uint32_t label = 0;
    graph->is_too_large = graph->exploration.target.count == graph->most_moves;
    return !graph->is_too_large &&
           number_label(graph, words, trace_has_move(graph->trace, &graph->state, words), &label) &&
           explore_move(graph->job, &graph->exploration, to->landing, state_size(to), label);
}

static bool expand(struct job *job, void *context, struct exploration *exploration, const void *state,
                   size_t size)
{
    (void)exploration;
    struct state_graph *graph = context;
    state_load(&graph->state, state, size);
    return space_moves(job, graph->space, &graph->state, add_move, graph);
}

static const uint32_t REMOVED = UINT32_MAX;

/* Numbers the ground state and the branching states, and marks the others REMOVED. Owned by the job. */
static uint32_t *choose_kept(struct state_graph *graph)
{
    const struct graph *whole = &graph->exploration.graph;
    uint32_t *numbers = job_alloc(graph->job, whole->states, sizeof *numbers);
    for (uint32_t move = 0; numbers && move < graph_move_count(whole); move++) {
        numbers[whole->target[move]]++;
    }
    for (uint32_t state = 0; numbers && state < whole->states; state++) {
        bool branches = numbers[state] > 1 && whole->first[state + 1] - whole->first[state] > 1;
        numbers[state] = branches || state == 0 ? (uint32_t)graph->kept.count : REMOVED;
        if (numbers[state] != REMOVED && !array_push(graph->job, &graph->kept, state)) {
            return NULL;
        }
    }
    return numbers;
}

/* A way from a kept state that has so far met only removed ones. */
struct way {
    uint32_t state, label;
};

typedef ARRAY(struct way) way_array;

static bool extend_way(struct state_graph *graph, struct way way, uint32_t move, way_array *ways)
{
    const struct graph *whole = &graph->exploration.graph;
    bool was_traced = false;
    bool is_traced = false;
    struct text words = text_new(graph->job);
    text_add(&words, label_of(graph, way.label, &was_traced));
    text_add(&words, label_of(graph, whole->label[move], &is_traced));
    way.state = whole->target[move];
    bool added = number_label(graph, text_string(&words), was_traced && is_traced, &way.label) &&
                 array_push(graph->job, ways, way);
    text_free(&words);
    return added;
}

static bool reduce(struct state_graph *graph)
{
    const struct graph *whole = &graph->exploration.graph;
    uint32_t *numbers = choose_kept(graph);
    uint32_t empty = 0;
    if (!numbers || !number_label(graph, "", true, &empty)) {
        return false;
    }
    edge_array edges = {0};
    way_array ways = {0};
    for (uint32_t from = 0; from < graph->kept.count; from++) {
        ways.count = 0;
        bool going = array_push(graph->job, &ways, (struct way){graph->kept.items[from], empty});
        for (size_t i = 0; going && i < ways.count; i++) {
            struct way way = ways.items[i];
            if (i > 0 && numbers[way.state] != REMOVED) {
                going = array_push(graph->job, &edges, (struct edge){from, numbers[way.state], way.label});
                continue;
            }
            for (uint32_t move = whole->first[way.state]; going && move < whole->first[way.state + 1];
                 move++) {
                going = extend_way(graph, way, move, &ways);
            }
        }
        if (!going || !job_poll(graph->job)) {
            return false;
        }
    }
    return graph_build(graph->job, &graph->shown, (uint32_t)graph->kept.count, &edges, true);
}

/* False, with `is_too_large` set and no error in the job, past `most_moves` before reducing. */
static bool build(struct state_graph *graph, enum view_kind kind)
{
    space_ground(graph->space, &graph->state);
    graph->target.lanes = graph->state.lanes;
    uint32_t ground = 0;
    graph->is_too_large = space_size(graph->space) > (double)graph->most_moves;
    if (graph->is_too_large ||
        !state_intern(graph->job, &graph->exploration.states, &graph->state, &ground) ||
        !explore(graph->job, &graph->exploration, SIZE_MAX, expand, graph)) {
        return false;
    }
    graph->shown = graph->exploration.graph;
    return kind != VIEW_REDUCED || reduce(graph);
}

/* Appends a label to those of a bundle, a few to a line. */
static bool join_label(struct state_graph *graph, uint32_t *bundle, const char *words)
{
    bool is_traced = false;
    const char *before = label_of(graph, *bundle, &is_traced);
    const char *line = strrchr(before, '\n');
    struct text joined = text_new(graph->job);
    text_format(&joined, "%s,%c%s", before,
                strlen(line ? line : before) + strlen(words) > LABEL_WIDTH ? '\n' : ' ', words);
    bool added = number_label(graph, text_string(&joined), is_traced, bundle);
    text_free(&joined);
    return added;
}

/* Makes one arrow of the moves that join the same two states; the traced ones get another. */
static bool bundle_moves(struct state_graph *graph)
{
    const struct graph *shown = &graph->shown;
    edge_array arrows = {0};
    size_t *latest =
        job_alloc(graph->job, shown->states, 2 * sizeof *latest); /* arrow into a state, from 1 */
    bool going = latest != NULL;
    for (uint32_t from = 0; going && from < shown->states; from++) {
        for (uint32_t move = shown->first[from]; going && move < shown->first[from + 1]; move++) {
            bool is_traced = false;
            const char *words = label_of(graph, shown->label[move], &is_traced);
            size_t *arrow = &latest[2 * (size_t)shown->target[move] + is_traced];
            if (*arrow > 0 && arrows.items[*arrow - 1].from == from) {
                going = join_label(graph, &arrows.items[*arrow - 1].label, words);
            } else {
                going = array_push(graph->job, &arrows,
                                   (struct edge){from, shown->target[move], shown->label[move]});
                *arrow = arrows.count;
            }
        }
    }
    return going && graph_build(graph->job, &graph->drawn, shown->states, &arrows, true);
}

bool view_graph_fits(struct job *job, const struct state_space *space, enum view_kind kind, bool *fits)
{
    /* Reducing removes few moves: only the lone ones out of a state, or into one. */
    struct job trial;
    job_begin_child(&trial, job);
    struct trace nothing = {0};
    struct state_graph graph = {
        .job = &trial, .space = space, .trace = &nothing, .most_moves = 8 * (size_t)VIEW_MOST_ARROWS};
    *fits = build(&graph, kind) && picture_fits(&graph.shown) &&
            graph_move_count(&graph.shown) <= VIEW_MOST_ARROWS;
    return job_join(job, &trial);
}

static void look_at_state(void *context, uint32_t state, struct look *look)
{
    struct state_graph *graph = context;
    load_state(graph, state, &graph->state);
    space_spell(&look->label, graph->space, &graph->state);
    text_format(&look->id, "state %s", text_string(&look->label));
    look->tone = trace_has_state(graph->trace, &graph->state) ? TONE_MARK
                 : state == 0 && !graph->space->part          ? TONE_MUTED
                                                              : TONE_PLAIN;
}

static void look_at_move(void *context, uint32_t from, uint32_t move, struct look *look)
{
    struct state_graph *graph = context;
    bool is_traced = false;
    text_add(&look->label, label_of(graph, graph->drawn.label[move], &is_traced));
    load_state(graph, from, &graph->state);
    load_state(graph, graph->drawn.target[move], &graph->target);
    text_add(&look->id, "move ");
    space_spell(&look->id, graph->space, &graph->state);
    text_format(&look->id, " %s ", text_string(&look->label));
    space_spell(&look->id, graph->space, &graph->target);
    look->tone = is_traced ? TONE_MARK : graph->trace->steps.count > 0 ? TONE_MUTED : TONE_PLAIN;
}

static void list_shown(const struct view *view, struct state_graph *graph)
{
    struct edge_list list = edge_list_begin(view);
    for (uint32_t from = 0; from < graph->shown.states && job_poll(graph->job); from++) {
        load_state(graph, from, &graph->state);
        for (uint32_t move = graph->shown.first[from]; move < graph->shown.first[from + 1]; move++) {
            bool is_traced = false;
            const char *label = label_of(graph, graph->shown.label[move], &is_traced);
            load_state(graph, graph->shown.target[move], &graph->target);
            edge_list_add(&list, &graph->state, label, &graph->target, is_traced);
        }
    }
    edge_list_end(&list);
}

bool view_graph(const struct view *view, bool with_picture)
{
    struct job *job = report_job(view->report);
    struct state_graph graph = {
        .job = job, .space = view->space, .trace = view->trace, .most_moves = VIEW_MOST_HELD};
    if (!build(&graph, view->kind)) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("This graph has over {0} moves, too many to hold. “--view graph --format csv” lists them, at any size.",
                "В этом графе больше {0} ходов, столько не удержать в памяти. «--view graph --format csv» выводит их список любого размера.",
                NUMBER(VIEW_MOST_HELD)));
    }
    struct picture_style style = {.context = &graph, .state = look_at_state, .move = look_at_move};
    if (with_picture &&
        !(bundle_moves(&graph) &&
          graph_picture(view->report, SAY("The graph of states", "Граф состояний"), &graph.drawn, &style))) {
        return false;
    }
    if (view->kind == VIEW_REDUCED) {
        list_shown(view, &graph);
    }
    return job_ok(job);
}
