#include "commands/patterns_filters.h"

#include "juggle/analysis/relatives.h"
#include "juggle/notation/marks.h"
#include "juggle/notation/states.h"
#include "juggle/search/matcher.h"

#include <string.h>

enum { MOST_FILTERS = 100, MOST_PARTNER = 1000 };

const struct parameter PATTERN_FILTER_PARAMETERS[] = {
    {"require",
     "THROWS",
     REPEATED,
     {"throws that must all occur, such as 7,4x,3p",
      "броски, которые обязательно встретятся, например 7,4x,3p"}},
    {"forbid",
     "THROWS",
     REPEATED,
     {"throws not to use, such as 0,1,2", "запрещённые броски, например 0,1,2"}},
    {"include",
     "RE",
     REPEATED,
     {"a regular expression that must match; it may wrap round the end",
      "регулярное выражение, которое должно найтись, в том числе через конец трюка"}},
    {"exclude", "RE", REPEATED, {"one that must not match", "выражение, которое найтись не должно"}},
    {"through",
     "STATE",
     REPEATED,
     {"a state to pass through, such as 1011", "состояние на пути, например 1011"}},
    {"true-multiplex",
     NULL,
     0,
     {"only with a multiplex that holds no ball", "только с мультиплексом, в котором брошены все мячи"}},
    {"connected",
     NULL,
     0,
     {"only where passes join all the jugglers", "только если пасы связывают всех жонглёров"}},
    {"symmetric",
     NULL,
     0,
     {"only where all the jugglers do the same", "только если все жонглёры делают одно и то же"}},
    {"partner",
     "THROWS",
     0,
     {"what the last juggler keeps throwing, such as '3p 3'",
      "что всё время бросает последний жонглёр, например '3p 3'"}},
    {0}};

static struct source source_of(const char *name, const char *value)
{
    return (struct source){name, value, strlen(value)};
}

static bool check_class(struct job *job, const struct pattern_request *request, const struct source *source,
                        struct throw_class class)
{
    if (class.passes && request->jugglers == 1) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, class.span,
                           SAY("A pass needs --jugglers.", "Для паса нужен параметр --jugglers."));
    }
    if (class.crosses && !request->sync) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, source, class.span,
            SAY("A crossing throw needs --sync.", "Для перекрёстного броска нужен параметр --sync."));
    }
    /* More likely than a throw that cannot occur are two throws typed with no comma. */
    if (class.height > request->height && class.span.end - class.span.begin > 1) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, class.span,
                           SAY("The throw {0} is above the height. Put commas between throws.",
                               "Бросок {0} выше заданной высоты. Разделяйте броски запятыми.",
                               NUMBER(class.height)));
    }
    return true;
}

static bool read_throws(const struct call *call, const char *name, const struct pattern_request *request,
                        throw_class_array *classes)
{
    size_t count = 0;
    const char **values = call_all(call, name, &count);
    for (size_t i = 0; i < count; i++) {
        struct source source = source_of(name, values[i]);
        size_t checked = classes->count;
        if (!throw_classes_read(call->job, &source, classes)) {
            return false;
        }
        for (; checked < classes->count; checked++) {
            if (!check_class(call->job, request, &source, classes->items[checked])) {
                return false;
            }
        }
    }
    return job_ok(call->job);
}

static bool read_expressions(const struct call *call, const char *name, source_array *expressions)
{
    size_t count = 0;
    const char **values = call_all(call, name, &count);
    for (size_t i = 0; i < count; i++) {
        if (!array_push(call->job, expressions, source_of(name, values[i]))) {
            return false;
        }
    }
    return job_ok(call->job);
}

static bool read_state(struct job *job, const struct source *source, struct pattern_request *request)
{
    struct span whole = {0, source->size};
    struct troupe troupe;
    if (!array_reserve(job, &request->through, 1)) {
        return false;
    }
    struct juggling_state *state = &request->through.items[request->through.count++];
    if (!state_read(job, source, request->multiplex + 1, state, &troupe)) {
        return false;
    }
    if (troupe.jugglers != request->jugglers || troupe.handed != request->sync) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, source, whole,
            SAY("A state is written 1011 for one juggler, (101,1) with --sync, and <111|111> with --jugglers.",
                "Состояние записывается как 1011 для одного жонглёра, (101,1) с --sync и <111|111> с --jugglers."));
    }
    return state_balls(state) == request->balls ||
           job_fail_at(job, JOCUS_BAD_INPUT, source, whole,
                       SAY("This state has {0} {0|ball|balls}, not {1}.",
                           "В этом состоянии {0} {0|мяч|мяча|мячей}, а не {1}.", NUMBER(state_balls(state)),
                           NUMBER(request->balls)));
}

static bool read_states(const struct call *call, struct pattern_request *request)
{
    size_t count = 0;
    const char **values = call_all(call, "through", &count);
    if (count + request->needed.count > SEARCH_MOST_REQUIRED) {
        return job_fail(call->job, JOCUS_LIMIT,
                        SAY("At most {0} throws and states may be required.",
                            "Обязательных бросков и состояний может быть не больше {0}.",
                            NUMBER(SEARCH_MOST_REQUIRED)));
    }
    for (size_t i = 0; i < count; i++) {
        struct source source = source_of("through", values[i]);
        if (!read_state(call->job, &source, request)) {
            return false;
        }
    }
    return job_ok(call->job);
}

/* Spelled as a listing would spell it: in lower case, and with commas only inside a pair. */
static bool read_partner(const struct call *call, struct pattern_request *request)
{
    struct source source = call_source(call, "partner");
    struct text partner = text_new(call->job);
    bool is_in_pair = false;
    if (source.size > MOST_PARTNER) {
        return job_fail(call->job, JOCUS_LIMIT,
                        SAY("The partner's throws may take at most {0} characters.",
                            "Броски партнёра могут занимать не больше {0} знаков.", NUMBER(MOST_PARTNER)));
    }
    for (size_t at = 0; at < source.size; at++) {
        char mark = small_letter(source.bytes[at]);
        if (!strchr("0123456789abcdefghijklmnopqrstuvwxyz()[]{}/, ", mark)) {
            return job_fail_at(
                call->job, JOCUS_BAD_INPUT, &source, (struct span){at, source.size},
                SAY("Expected one juggler's throws, such as '3p 3', or 77 with --four-handed.",
                    "Нужны броски одного жонглёра, например '3p 3' или, с --four-handed, 77."));
        }
        is_in_pair = mark == '(' || (is_in_pair && mark != ')');
        if (mark != ' ' && (mark != ',' || is_in_pair)) {
            text_add_char(&partner, mark);
        }
    }
    request->partner = call_has(call, "partner") ? text_string(&partner) : NULL;
    return !request->partner || partner.size > 0 ||
           job_fail_at(call->job, JOCUS_BAD_INPUT, &source, (struct span){0, source.size},
                       SAY("The partner has no throws.", "Броски партнёра не указаны."));
}

/* Unless they were asked for. */
static bool forbid_hurried_passes(struct job *job, struct pattern_request *request)
{
    for (size_t pass = 0; pass < COUNT_OF(HURRIED_PASSES); pass++) {
        unsigned height = HURRIED_PASSES[pass];
        bool is_needed = request->partner && strchr(request->partner, '0' + (int)height);
        for (size_t i = 0; i < request->needed.count; i++) {
            is_needed |= request->needed.items[i].height == height;
        }
        if (!is_needed && !array_push(job, &request->forbidden, (struct throw_class){.height = height})) {
            return false;
        }
    }
    return true;
}

bool call_pattern_filters(const struct call *call, struct pattern_request *request)
{
    request->true_multiplex = call_has(call, "true-multiplex");
    request->connected = call_has(call, "connected");
    request->symmetric = call_has(call, "symmetric");
    if (!read_throws(call, "require", request, &request->needed) ||
        !read_throws(call, "forbid", request, &request->forbidden) ||
        !read_expressions(call, "include", &request->includes) ||
        !read_expressions(call, "exclude", &request->excludes) || !read_states(call, request) ||
        !read_partner(call, request)) {
        return false;
    }
    if (request->includes.count + request->excludes.count > MOST_FILTERS ||
        request->forbidden.count > (size_t)4 * JUGGLE_MOST_HEIGHT) {
        return job_fail(call->job, JOCUS_LIMIT,
                        SAY("There may be at most {0} expressions and {1} forbidden throws.",
                            "Выражений может быть не больше {0}, а запрещённых бросков — не больше {1}.",
                            NUMBER(MOST_FILTERS), NUMBER(4 * JUGGLE_MOST_HEIGHT)));
    }
    return expressions_check(call->job, request) &&
           (!request->four_handed || forbid_hurried_passes(call->job, request));
}
