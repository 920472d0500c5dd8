/* Plays a motion in SVG. A track's easings are cubic Bézier timing curves that are exactly its parabolas. */
#include "juggle/draw/pictures.h"

#include "report/svg.h"

#include <math.h>

/* The figure, in the motion's centimetres. */
static const double HEAD_Y = 58, HEAD_RADIUS = 11, SHOULDER_X = 20, SHOULDER_Y = 41, ELBOW_X = 25,
                    ELBOW_Y = 8;
static const double WAIST_X = 13, WAIST_Y = -14, SIDE_ROOM = 85, MARGIN = 16, PIXELS = 440, MOST_WIDTH = 900;

struct canvas {
    struct text *svg;
    const struct motion *motion;
    double at;
};

/* The two attributes of an element that follow a track. */
struct follower {
    const char *x, *y;
    double lead; /* in beats */
    double lift;
};

static void add_animate(const struct canvas *canvas, const track *path, struct follower follower, bool is_y)
{
    static const char *const SPLINES[] = {"0 0 1 1", ".3333 0 .6667 .3333", ".3333 .6667 .6667 1"};
    struct text *svg = canvas->svg;
    double duration = track_duration(path);
    double played = canvas->at + follower.lead - path->items[0].time;
    played -= floor(played / duration) * duration;
    text_format(
        svg,
        "<animate attributeName=\"%s\" dur=\"%.4fs\" begin=\"-%.4fs\" repeatCount=\"indefinite\" calcMode=\"spline\" values=\"",
        is_y ? follower.y : follower.x, duration * canvas->motion->beat_seconds,
        played * canvas->motion->beat_seconds);
    for (size_t i = 0; i < path->count; i++) {
        struct point point = path->items[i].point;
        text_format(svg, "%s%.5g", i > 0 ? ";" : "",
                    round(100 * (is_y ? 0 - point.y - follower.lift : point.x)) / 100);
    }
    text_add(svg, "\" keyTimes=\"0");
    for (size_t i = 1; i < path->count; i++) {
        text_format(svg, ";%.*f", path->count > 100 ? 8 : 5,
                    (path->items[i].time - path->items[0].time) / duration);
    }
    text_add(svg, "\" keySplines=\"");
    for (size_t i = 1; i < path->count; i++) {
        text_format(svg, "%s%s", i > 1 ? ";" : "",
                    SPLINES[is_y ? path->items[i].y_easing : path->items[i].x_easing]);
    }
    text_add(svg, "\"/>\n");
}

/* Ends an element's opening tag, makes it follow the track, and closes it. */
static void follow(const struct canvas *canvas, const char *element, const track *path,
                   struct follower follower)
{
    struct point point = track_at(path, canvas->at + follower.lead);
    text_format(canvas->svg, " %s=\"%.2f\" %s=\"%.2f\">\n", follower.x, point.x, follower.y,
                -point.y - follower.lift);
    add_animate(canvas, path, follower, false);
    add_animate(canvas, path, follower, true);
    text_format(canvas->svg, "</%s>\n", element);
}

static void draw_juggler(const struct canvas *canvas, unsigned juggler)
{
    struct text *svg = canvas->svg;
    double x = (double)juggler * MOTION_JUGGLER_SPACING;
    text_format(svg, "<circle class=\"muted\" cx=\"%g\" cy=\"%g\" r=\"%g\"/>\n", x, -HEAD_Y, HEAD_RADIUS);
    text_format(svg, "<path class=\"muted\" d=\"M%g %gQ%g %g %g %gL%g %gH%gZ\"/>\n", x - SHOULDER_X,
                -SHOULDER_Y, x, -SHOULDER_Y - 7, x + SHOULDER_X, -SHOULDER_Y, x + WAIST_X, -WAIST_Y,
                x - WAIST_X);
    for (unsigned hand = RIGHT_HAND; hand <= LEFT_HAND; hand++) {
        const track *path = &canvas->motion->hands[2 * juggler + hand];
        double side = hand == RIGHT_HAND ? 1 : -1;
        text_format(svg, "<path class=\"faint\" stroke-width=\"5\" d=\"M%g %gL%g %g\"/>\n",
                    x + side * (SHOULDER_X - 1), -SHOULDER_Y + 2, x + side * ELBOW_X, -ELBOW_Y);
        text_format(svg, "<line class=\"faint\" stroke-width=\"4\" x1=\"%g\" y1=\"%g\"", x + side * ELBOW_X,
                    -ELBOW_Y);
        follow(canvas, "line", path, (struct follower){"x2", "y2", 0, 0});
        text_add(svg, "<ellipse class=\"hand ink\" rx=\"6\" ry=\"2\"");
        follow(canvas, "ellipse", path, (struct follower){"cx", "cy", 0, 0});
    }
}

static void draw_balls(const struct canvas *canvas)
{
    const struct staging *staging = canvas->motion->staging;
    for (size_t number = 0; number < staging->orbits.list.count; number++) {
        const struct orbit *orbit = &staging->orbits.list.items[number];
        for (uint32_t ball = 0; ball < orbit->balls; ball++) {
            text_format(canvas->svg, "<circle class=\"ball\" r=\"%d\" fill=\"#%06x\"", MOTION_BALL_RADIUS,
                        ball_colour(orbit->first_ball + ball));
            follow(canvas, "circle", &canvas->motion->orbits[number],
                   (struct follower){"cx", "cy", (double)ball * staging->pattern.period,
                                     MOTION_BALL_RADIUS + 1});
        }
    }
}

void draw_animation(struct text *svg, const struct motion *motion, double at)
{
    const struct pattern *pattern = &motion->staging->pattern;
    double top = fmax(motion->top + 2 * MOTION_BALL_RADIUS, HEAD_Y + HEAD_RADIUS) + MARGIN;
    double height = top - fmin(motion->bottom, WAIST_Y) + MARGIN;
    double width = 2 * SIDE_ROOM + (pattern->troupe.jugglers - 1.0) * MOTION_JUGGLER_SPACING;
    double scale = fmin(fmin(PIXELS / height, MOST_WIDTH / width), 2.4);
    svg_begin(svg, width * scale, height * scale,
              SAY("{0}, juggled", "Трюк {0} в движении", STRING(motion->staging->title)));
    text_format(svg,
                "<g class=\"juggling\" data-beat-seconds=\"%g\" data-beats=\"%u\" stroke-linecap=\"round\" "
                "transform=\"scale(%.4f) translate(%g %.1f)\">\n",
                motion->beat_seconds, (unsigned)pattern->period, scale, SIDE_ROOM, top);
    if (motion->bottom <= MOTION_FLOOR) {
        text_format(svg, "<path class=\"faint\" d=\"M%g %dh%g\"/>\n", -SIDE_ROOM, -MOTION_FLOOR, width);
    }
    struct canvas canvas = {svg, motion, at};
    for (unsigned juggler = 0; juggler < pattern->troupe.jugglers; juggler++) {
        draw_juggler(&canvas, juggler);
    }
    draw_balls(&canvas);
    text_add(svg, "</g>\n");
    svg_end(svg);
}
