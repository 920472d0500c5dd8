#include "commands/juggling.h"

#include "juggle/draw/pictures.h"

#include <math.h>
#include <string.h>

enum picture { PICTURE_ANIMATION, PICTURE_LADDER, PICTURE_CAUSAL };

const struct parameter STATE_STYLE_PARAMETERS[] = {
    {"states",
     "binary|numbers|crosses",
     0,
     {"write states as 1011, as 11, or as xx-x", "записывать состояния как 1011, как 11 или как xx-x"}},
    {0}};

const struct parameter JUGGLING_PICTURE_PARAMETERS[] = {
    {"picture",
     "animation|ladder|causal",
     0,
     {"the picture for SVG, PNG or PDF; HTML has all three",
      "рисунок для SVG, PNG или PDF; в HTML есть все три"}},
    {"at",
     "BEAT",
     0,
     {"the moment, such as 2.5, at which the animation starts and which a still shows",
      "момент, например 2.5, с которого идёт анимация и который попадает на снимок"}},
    {"paths",
     NULL,
     0,
     {"add the paths of the hands and balls to the JSON", "добавить в JSON траектории рук и мячей"}},
    {0}};

enum state_style call_state_style(const struct call *call)
{
    return (enum state_style)call_choice(call, "states");
}

void call_tell_reading(const struct call *call, const struct source *source, const struct reading *reading)
{
    for (unsigned dialect = 1; dialect < DIALECT_END; dialect *= 2) {
        if (reading->dialect & dialect) {
            report_warning(call->report, SAY("{0}: {1}", "{0}: {1}", STRING(source->bytes),
                                             PHRASE(dialect_words(dialect))));
        }
    }
    if (reading->has_modifiers) {
        report_warning(
            call->report,
            SAY("{0}: Capitals were read as Juggling Lab's modifiers, such as B for a bounce, and skipped.",
                "{0}: Заглавные буквы прочитаны как модификаторы Juggling Lab (например, B — отскок) и пропущены.",
                STRING(source->bytes)));
    }
    if (reading->rival) {
        report_warning(
            call->report,
            SAY("{0}: Another notation would read this as a different pattern. For that one, write “{1}”.",
                "{0}: В другой нотации это был бы другой трюк. Если нужен он, напишите «{1}».",
                STRING(source->bytes), STRING(reading->rival)));
    }
}

struct trick *call_trick(const struct call *call, const char *name, unsigned multiplex)
{
    struct source source = call_source(call, name);
    struct trick *trick = job_alloc(call->job, 1, sizeof *trick);
    if (!trick || !trick_read(call->job, &source, multiplex + 1, trick)) {
        return NULL;
    }
    call_tell_reading(call, &source, &trick->reading);
    return trick;
}

bool call_check_four_handed(const struct call *call, const char *name, const struct troupe *troupe)
{
    struct source source = call_source(call, name);
    return !call_has(call, "four-handed") || troupe_lanes(troupe) == 1 ||
           job_fail_at(call->job, JOCUS_BAD_INPUT, &source, (struct span){0, source.size},
                       SAY("A four-handed siteswap is a plain row of throws, such as 786.",
                           "Четырёхручный сайтсвоп — это простой ряд бросков, например 786."));
}

static bool read_moment(const struct call *call, double *moment)
{
    struct source source = call_source(call, "at");
    size_t whole = strspn(source.bytes, "0123456789");
    size_t end = whole + (source.bytes[whole] == '.' || source.bytes[whole] == ',');
    end += strspn(source.bytes + end, "0123456789");
    if (end < source.size || whole > 6) {
        return job_fail_at(call->job, JOCUS_BAD_INPUT, &source, (struct span){0, source.size},
                           SAY("A moment is a number of beats under a million, such as 2.5.",
                               "Момент — это число тактов меньше миллиона, например 2.5."));
    }
    double unit = pow(10, (double)whole);
    for (size_t i = 0; i < end; i++) {
        if (i != whole) {
            unit /= 10;
            *moment += unit * (source.bytes[i] - '0');
        }
    }
    return true;
}

static void give_track(struct report *report, const char *key, const track *path)
{
    static const char *const EASINGS[] = {"steady", "quickening", "slowing"};
    data_array(report, key);
    for (const struct key *at = path->items; at < path->items + path->count; at++) {
        data_object(report, NULL);
        data_real(report, "time", at->time);
        data_real(report, "x", at->point.x);
        data_real(report, "y", at->point.y);
        data_string(report, "x_easing", EASINGS[at->x_easing]);
        data_string(report, "y_easing", EASINGS[at->y_easing]);
        data_end(report);
    }
    data_end(report);
}

static void give_paths(struct report *report, const struct motion *motion)
{
    const struct staging *staging = motion->staging;
    data_object(report, "paths");
    data_number(report, "beats", staging->pattern.period);
    data_real(report, "beat_seconds", motion->beat_seconds);
    data_array(report, "hands");
    for (unsigned lane = 0; lane < troupe_lanes(&staging->pattern.troupe); lane++) {
        give_track(report, NULL, &motion->hands[lane]);
    }
    data_end(report);
    data_array(report, "orbits");
    for (size_t orbit = 0; orbit < staging->orbits.list.count; orbit++) {
        data_object(report, NULL);
        data_number(report, "balls", staging->orbits.list.items[orbit].balls);
        give_track(report, "keys", &motion->orbits[orbit]);
        data_end(report);
    }
    data_end(report);
    data_end(report);
}

/* A picture that was not asked for by name gives way quietly when it is too large. */
static bool is_asked(const struct call *call, enum picture picture)
{
    return (call_has(call, "picture") || report_format(call->report) == FORMAT_SVG) &&
           call_choice(call, "picture") == (int)picture;
}

static bool is_wanted(const struct call *call, enum picture picture, bool fits)
{
    return report_wants(call->report, REPORT_PICTURES) &&
           (is_asked(call, picture) || (fits && !call_has(call, "picture")));
}

static bool animate(const struct call *call, const struct staging *staging, double moment)
{
    bool draws = is_wanted(call, PICTURE_ANIMATION, motion_fits(staging));
    if (!draws && !call_has(call, "paths")) {
        return true;
    }
    struct motion motion;
    if (!motion_plan(call->job, staging, &motion)) {
        return false;
    }
    if (call_has(call, "paths")) {
        give_paths(call->report, &motion);
    }
    if (draws) {
        struct text svg = text_new(call->job);
        draw_animation(&svg, &motion, moment);
        report_svg(call->report, NULL, &svg);
    }
    return job_ok(call->job);
}

static bool chart(const struct call *call, const struct staging *staging, enum picture picture,
                  const struct state_cycle *cycle)
{
    if (!is_wanted(call, picture, chart_fits(staging))) {
        return true;
    }
    if (!chart_fits(staging)) {
        return job_fail(
            call->job, JOCUS_LIMIT,
            SAY("A diagram of more than {0} beats or {1} throws cannot be read. Take a shorter pattern, or “--picture animation”.",
                "Диаграмму, где больше {0} тактов или {1} бросков, невозможно прочесть. Возьмите трюк покороче или «--picture animation».",
                NUMBER(CHART_MOST_BEATS), NUMBER(CHART_MOST_THROWS)));
    }
    struct text svg = text_new(call->job);
    if (picture == PICTURE_LADDER) {
        draw_ladder(&svg, staging, cycle, call_state_style(call));
        report_svg(call->report, SAY("Ladder diagram", "Лестничная диаграмма"), &svg);
    } else {
        draw_causal(&svg, staging);
        report_svg(call->report, SAY("Causal diagram", "Причинная диаграмма"), &svg);
    }
    return job_ok(call->job);
}

bool call_juggling_pictures(const struct call *call, const struct pattern *pattern, const char *title,
                            const struct state_cycle *cycle)
{
    double moment = 0;
    if (!read_moment(call, &moment)) {
        return false;
    }
    if (report_format(call->report) == FORMAT_DOT) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("These pictures are not graphs. For DOT, take “jocus states --trace PATTERN”.",
                            "Эти рисунки — не графы. Для DOT возьмите «jocus states --trace ТРЮК»."));
    }
    if (!report_wants(call->report, REPORT_PICTURES)) {
        if (call_has(call, "picture") || call_has(call, "at")) {
            report_warning(
                call->report,
                SAY("This format has no pictures. Add “-o picture.svg”, or .png, .pdf or .html.",
                    "В этом формате нет рисунков. Добавьте «-o picture.svg» или .png, .pdf, .html."));
        }
        if (!call_has(call, "paths")) {
            return true;
        }
    }
    struct staging staging;
    return staging_begin(call->job, pattern, title, &staging) && animate(call, &staging, moment) &&
           chart(call, &staging, PICTURE_LADDER, cycle) && chart(call, &staging, PICTURE_CAUSAL, cycle);
}
