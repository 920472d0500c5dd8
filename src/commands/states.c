/* jocus states: a state diagram in one of its views, with a walk traced on it; or steps from a state. */
#include "commands/juggling.h"

#include "core/number.h"
#include "juggle/diagram/views.h"
#include "juggle/notation/spell.h"
#include "juggle/telling/telling.h"

#include <string.h>

static const struct parameter PARAMETERS[] = {
    {"balls", "BALLS", POSITIONAL, {"the number of balls, or “all”", "число мячей или «all» — любое"}},
    {"height", "HEIGHT", POSITIONAL, {"the highest throw", "наибольший бросок"}},
    {"view",
     "table|grid|graph",
     0,
     {"state by throw, state by state, or a graph, which is what a picture shows by default",
      "состояние и бросок, состояние и состояние или граф; рисунок по умолчанию — граф"}},
    {"reduced",
     NULL,
     0,
     {"the graph of only the states that branch", "граф только из состояний с развилками"}},
    {"near",
     "N",
     0,
     {"of more than N states, show only the walk and, up to N in all, those one throw from it",
      "если состояний больше N, показать только путь и состояния в одном броске от него, всего до N"}},
    {"multiplex", "N", 0, {"up to N balls in a hand on one beat", "до N мячей в руке на одном такте"}},
    {"sync", NULL, 0, {"both hands throw at once", "обе руки бросают одновременно"}},
    {"trace",
     "PATTERN",
     0,
     {"draw a pattern on the diagram; BALLS and HEIGHT may then be left out",
      "показать трюк на диаграмме; BALLS и HEIGHT тогда можно не указывать"}},
    {"to",
     "PATTERN",
     0,
     {"draw instead the transition from that pattern to this one",
      "показать вместо трюка переход от него к этому"},
     "trace"},
    {"from",
     "STATE",
     0,
     {"list only the throws from this state", "показать только броски из этого состояния"}},
    {"throw",
     "THROWS",
     0,
     {"make these throws from that state, and work out the formula",
      "сделать из того состояния эти броски и расписать формулу"},
     "from"},
    {0}};

static const struct example EXAMPLES[] = {
    {"3 5", {"the table for three balls", "таблица для трёх мячей"}},
    {"all 4 --view grid --trace 441",
     {"the grid, with a pattern traced on it", "решётка, на которой показан трюк"}},
    {"--trace db97531 --near 12 --view grid",
     {"only the surroundings of a pattern with high throws", "только окрестность трюка с высокими бросками"}},
    {"4 7 --reduced --trace 561 --to 714 -o link.svg",
     {"a transition on the reduced graph", "переход на сокращённом графе"}},
    {"all 8 --view grid -o height8.xlsx", {"the sheet for height 8", "лист для высоты 8"}},
    {"all 5 --multiplex 2 --view grid -o ternary.xlsx", {"the ternary sheet", "лист для троичной системы"}},
    {"--from 113 --throw '[543]'", {"one step, worked out", "один шаг с формулой"}},
    {0}};

/* What the arguments ask for. Owned by the job. */
struct request {
    struct state_space space;
    bool has_balls, has_height;
    struct trace trace;
    struct juggling_state start; /* of --from */
    struct troupe start_troupe;
    struct interner part; /* of --near */
};

static bool is_word(const struct call *call, const char *name, const char *word)
{
    return call_has(call, name) && strcmp(call_text(call, name), word) == 0;
}

static bool read_space(const struct call *call, struct request *request)
{
    int64_t balls = 0;
    int64_t height = 0;
    int64_t multiplex = 1;
    bool all_balls = is_word(call, "balls", "all") || is_word(call, "balls", "все");
    request->has_balls = call_has(call, "balls");
    request->has_height = call_has(call, "height") && !is_word(call, "height", "-");
    if ((!all_balls &&
         !call_number(call, "balls", 0, (int64_t)JUGGLE_MOST_HEIGHT * JUGGLE_MOST_MULTIPLEX, &balls)) ||
        (request->has_height && !call_number(call, "height", 0, JUGGLE_MOST_HEIGHT, &height)) ||
        !call_number(call, "multiplex", 1, JUGGLE_MOST_MULTIPLEX, &multiplex)) {
        return false;
    }
    request->space = (struct state_space){all_balls,
                                          (unsigned)balls,
                                          (unsigned)height,
                                          (unsigned)multiplex,
                                          call_has(call, "sync"),
                                          call_state_style(call),
                                          NULL};
    return true;
}

static bool trace_trick(const struct call *call, struct request *request)
{
    struct source source = call_source(call, "trace");
    const struct trick *from = call_trick(call, "trace", request->space.multiplex);
    if (!from || !call_has(call, "to")) {
        return from && trace_walk(call->job, &from->state, &from->reading.pattern, &source, &request->trace);
    }
    const struct trick *to = call_trick(call, "to", request->space.multiplex);
    struct transition_limits limits = {
        .height = request->space.height, .multiplex = request->space.multiplex, .most_found = 1000};
    struct link link;
    if (!to || !link_find(call->job, from, to, &limits, false, &link)) {
        return false;
    }
    if (link.there.list.count == 0) {
        return job_fail(call->job, JOCUS_SAYS_NO,
                        SAY("No transition between these keeps to the height {0}.",
                            "Между ними нет перехода с бросками не выше {0}.",
                            NUMBER(request->space.height)));
    }
    const struct transition *easiest = &link.there.list.items[0];
    data_string(call->report, "transition", passage_text(call->job, &easiest->passage));
    return trace_walk(call->job, &link.from.states.items[easiest->from], &easiest->passage, &source,
                      &request->trace);
}

static bool trace_from_state(const struct call *call, struct request *request)
{
    struct source source = call_source(call, "from");
    if (!state_read(call->job, &source, request->space.multiplex + 1, &request->start,
                    &request->start_troupe)) {
        return false;
    }
    struct reading throws = {.pattern = {.troupe = request->start_troupe}};
    if (call_has(call, "throw")) {
        source = call_source(call, "throw");
        if (!pattern_read(call->job, &source, 0, &throws)) {
            return false;
        }
        call_tell_reading(call, &source, &throws);
    }
    if (pattern_has_blanks(&throws.pattern) || troupe_lanes(&throws.pattern.troupe) != request->start.lanes) {
        return job_fail_at(
            call->job, JOCUS_BAD_INPUT, &source, (struct span){0, source.size},
            SAY("A state such as 1011 takes throws such as 4 or [54], and one such as (101,1) takes pairs.",
                "Для состояния вида 1011 нужны броски вида 4 или [54], а для состояния вида (101,1) — пары."));
    }
    if (!trace_walk(call->job, &request->start, &throws.pattern, &source, &request->trace)) {
        return false;
    }
    if (request->trace.space.multiplex > 1 && !call_has(call, "multiplex") &&
        state_multiplex(&request->start) <= 1 && pattern_multiplex(&throws.pattern) <= 1) {
        report_warning(call->report,
                       SAY("Two balls will land on one beat. Without multiplexes that is a collision.",
                           "Два мяча упадут на одном такте. Без мультиплексов это столкновение."));
    }
    return true;
}

static const char *space_arguments(struct job *job, const struct state_space *space)
{
    struct text words = text_new(job);
    text_add(&words, "jocus states ");
    if (space->all_balls) {
        text_add(&words, "all");
    } else {
        text_add_number(&words, space->balls);
    }
    text_format(&words, " %u%s", space->height, space->sync ? " --sync" : "");
    if (space->multiplex > 1) {
        text_format(&words, " --multiplex %u", space->multiplex);
    }
    return text_string(&words);
}

/* Takes from the trace whatever was left unsaid, and checks the rest against it. */
static bool fit_to_trace(const struct call *call, struct request *request)
{
    struct state_space *space = &request->space;
    const struct state_space *needed = &request->trace.space;
    if (!request->has_balls) {
        space->all_balls = needed->all_balls;
        space->balls = needed->balls;
    }
    space->height = request->has_height ? space->height : needed->height;
    space->multiplex = call_has(call, "multiplex") ? space->multiplex : needed->multiplex;
    space->sync = space->sync || needed->sync;
    return ((space->all_balls || (!needed->all_balls && space->balls == needed->balls)) &&
            space->height >= needed->height && space->multiplex >= needed->multiplex &&
            space->sync == needed->sync) ||
           job_fail(call->job, JOCUS_BAD_INPUT,
                    SAY("That is not on this diagram. The smallest that has it is “{0}”.",
                        "На этой диаграмме такого нет. Наименьшая подходящая — «{0}».",
                        STRING(space_arguments(call->job, needed))));
}

static bool view_fits(struct job *job, const struct state_space *space, enum view_kind kind, bool *fits)
{
    return view_is_graph(kind) ? view_graph_fits(job, space, kind, fits)
                               : view_sheet_fits(job, space, kind, fits);
}

/* Names a picture that does fit: the reduced graph, or the same view at a lower height. */
static bool refuse_picture(struct job *job, const struct view *view)
{
    static const char *const OPTIONS[] = {" --view table", " --view grid", "", " --reduced"};
    struct state_space smaller = *view->space;
    smaller.part = NULL;
    enum view_kind kind = view->kind == VIEW_GRAPH ? VIEW_REDUCED : view->kind;
    bool fits = false;
    while (view_fits(job, &smaller, kind, &fits) && !fits && smaller.height > 0) {
        kind = view->kind;
        smaller.height--;
        smaller.balls = (unsigned)least_of(smaller.balls, greatest_of(space_room(&smaller), 1) - 1);
    }
    return job_fail(
        job, JOCUS_LIMIT,
        SAY("This picture would be too large to read. Try “{0}{1}”, or a table in CSV, HTML or Excel.",
            "Такой большой рисунок невозможно прочесть. Попробуйте «{0}{1}» или таблицу в CSV, HTML или Excel.",
            STRING(space_arguments(job, &smaller)), STRING(OPTIONS[kind])));
}

static void tell_space(const struct call *call, const struct request *request)
{
    const struct state_space *space = &request->space;
    struct job *job = call->job;
    double size = space_size(space);
    const char *balls = job_say(
        job, space->all_balls ? SAY("Any number of balls", "Любое число мячей")
                              : SAY("{0} {0|ball|balls}", "{0} {0|мяч|мяча|мячей}", NUMBER(space->balls)));
    bool is_exact = size < 1e15;
    report_answer(call->report,
                  SAY("{0}, throws up to {1}: {2}", "{0}, броски не выше {1}: {2}", STRING(balls),
                      NUMBER(space->height),
                      NESTED(is_exact ? SAY("{0} {0|state|states}", "{0} {0|состояние|состояния|состояний}",
                                            NUMBER(size))
                                      : SAY("10^15 states or more", "не меньше 10^15 состояний"))));
    data_number(call->report, "height", space->height);
    if (is_exact) {
        data_number(call->report, "state_count", (int64_t)size);
    }
    if (request->part.count > 0) {
        report_paragraph(call->report,
                         SAY("Only {0} of them {0|is|are} shown: the walk, and what lies next to it.",
                             "Из них {0|показано|показаны|показаны} только {0}: путь и то, что рядом с ним.",
                             NUMBER(request->part.count)));
        data_number(call->report, "states_shown", request->part.count);
    }
    const struct trace *trace = &request->trace;
    if (trace->steps.count > 0 && !call_has(call, "throw")) {
        tell_trace(call->report, trace, space);
    }
}

static bool choose_part(const struct call *call, struct request *request)
{
    int64_t most = 0;
    return call_exclusive(call, "near", "reduced") &&
           call_number(call, "near", 1, VIEW_MOST_NUMBERED, &most) &&
           (most == 0 || space_size(&request->space) <= (double)most ||
            trace_surroundings(call->job, &request->trace, &request->space, (uint32_t)most, &request->part));
}

static bool draw(const struct call *call, const struct request *request)
{
    enum format format = report_format(call->report);
    struct state_space shown = request->space;
    shown.part = request->part.count > 0 ? &request->part : NULL;
    struct view view = {call->report, (enum view_kind)call_choice(call, "view"), &shown, &request->trace};
    if (call_has(call, "reduced") && call_has(call, "view") && view.kind != VIEW_GRAPH) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("Only a graph can be reduced.", "Сократить можно только граф."));
    }
    if (call_has(call, "reduced") ||
        (!call_has(call, "view") && (format == FORMAT_SVG || format == FORMAT_DOT))) {
        view.kind = call_has(call, "reduced") ? VIEW_REDUCED : VIEW_GRAPH;
    }
    bool is_graph = view_is_graph(view.kind);
    if (format == FORMAT_DOT && !is_graph) {
        return job_fail(
            call->job, JOCUS_BAD_INPUT,
            SAY("Only a graph can be written as DOT.", "В формате DOT записывается только граф."));
    }
    bool has_picture = is_graph ? report_wants(call->report, REPORT_PICTURES) : format == FORMAT_SVG;
    bool fits = true;
    if (has_picture && format != FORMAT_DOT &&
        !(view_fits(call->job, view.space, view.kind, &fits) && fits)) {
        return refuse_picture(call->job, &view);
    }
    tell_space(call, request);
    switch (view.kind) {
    case VIEW_TABLE:
        return view_table(&view) && view_moves(&view, NULL);
    case VIEW_GRID:
        return view_grid(&view) && view_moves(&view, NULL);
    case VIEW_GRAPH:
        return (!has_picture || view_graph(&view, true)) && view_moves(&view, NULL);
    default:
        return view_graph(&view, has_picture);
    }
}

static bool run(struct call *call)
{
    struct request *request = job_alloc(call->job, 1, sizeof *request);
    if (!request || !read_space(call, request) || !call_exclusive(call, "trace", "from")) {
        return false;
    }
    if ((call_has(call, "trace") && !(trace_trick(call, request) && fit_to_trace(call, request))) ||
        (call_has(call, "from") && !(trace_from_state(call, request) && fit_to_trace(call, request)))) {
        return false;
    }
    if (call_has(call, "throw")) {
        tell_steps(call->report, &request->trace, &request->space);
        if (!request->has_balls && report_wants(call->report, REPORT_PROSE | REPORT_DATA)) {
            return true;
        }
    } else if (!request->has_height && !call_has(call, "trace")) {
        return job_fail(
            call->job, JOCUS_BAD_INPUT,
            SAY("Without a highest throw the diagram has no end. Give the balls and the height too, as in “jocus states 3 5”, or a pattern, as in “jocus states --trace 531”.",
                "Без наибольшего броска диаграмма бесконечна. Добавьте число мячей и высоту, как в «jocus states 3 5», или трюк, как в «jocus states --trace 531»."));
    } else if (call_has(call, "from") && !call_has(call, "near")) {
        return view_moves(&(struct view){call->report, VIEW_GRAPH, &request->space, &request->trace},
                          &request->start);
    }
    if (space_size(&request->space) < 1) {
        return job_fail(
            call->job, JOCUS_BAD_INPUT,
            SAY("Throws up to {0} leave room for only {1} {1|ball|balls}. Raise the height, or allow --multiplex.",
                "При бросках не выше {0} помещается только {1} {1|мяч|мяча|мячей}. Увеличьте высоту или разрешите --multiplex.",
                NUMBER(request->space.height), NUMBER(space_room(&request->space))));
    }
    return choose_part(call, request) && draw(call, request);
}

const struct command STATES_COMMAND = {
    .name = "states",
    .summary = {"Draw a juggling state diagram: a table, a grid or a graph",
                "Построить диаграмму состояний жонглирования: таблицу, решётку или граф"},
    .parameters = {PARAMETERS, STATE_STYLE_PARAMETERS},
    .examples = EXAMPLES,
    .run = run};
