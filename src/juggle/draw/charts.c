/*
 * The ladder and the causal diagram. Both show some whole periods through a window, a nested <svg>, which
 * cuts off the throws that come from before it or land after it.
 */
#include "juggle/draw/pictures.h"

#include "core/number.h"
#include "juggle/notation/spell.h"
#include "report/svg.h"

#include <math.h>

enum { LEAST_BEATS = 10 };

static const double RUNG = 36, RAILS = 96, HEADER = 30, LETTER = 8;
static const double COLUMN = 52, ROW = 84, NODE = 11, NAMES = 34;

struct chart {
    struct text *svg;
    const struct staging *staging;
    int64_t beats;
    double side; /* of the ladder: the room beside a juggler's rails */
};

static int64_t beats_shown(const struct pattern *pattern)
{
    int64_t least = greatest_of(LEAST_BEATS, pattern_height(pattern) + 2);
    return (least + pattern->period - 1) / pattern->period * pattern->period;
}

bool chart_fits(const struct staging *staging)
{
    const struct pattern *pattern = &staging->pattern;
    return beats_shown(pattern) <= CHART_MOST_BEATS &&
           beats_shown(pattern) / pattern->period * (int64_t)pattern->tosses.count <= CHART_MOST_THROWS;
}

/* Calls `draw` for every toss that could show, in every period; or only for the first of each slot in view.
 */
static void each_toss(const struct chart *chart, bool by_slots,
                      void (*draw)(const struct chart *chart, size_t toss, int64_t round, int64_t beat))
{
    const struct pattern *pattern = &chart->staging->pattern;
    int64_t period = pattern->period;
    for (int64_t round = -(int64_t)pattern_height(pattern) / period - 1; round * period <= chart->beats + 1;
         round++) {
        for (size_t i = 0; i < pattern->tosses.count;
             i = by_slots ? staging_slot_end(chart->staging, i) : i + 1) {
            const struct toss *toss = &pattern->tosses.items[i];
            int64_t beat = round * period + toss->beat;
            if (by_slots ? beat >= 0 && beat < chart->beats
                         : beat + toss->height >= -1 && beat <= chart->beats + 1) {
                draw(chart, i, round, beat);
            }
        }
    }
}

static void spell_slot(struct text *label, const struct staging *staging, size_t first)
{
    const struct pattern *pattern = &staging->pattern;
    slot_spell(label, &pattern->troupe, &pattern->tosses.items[first],
               staging_slot_end(staging, first) - first);
}

/* How many tosses before this one in its slot go the same way, so that their lines can be kept apart. */
static double twins_before(const struct pattern *pattern, size_t index)
{
    const struct toss *toss = &pattern->tosses.items[index];
    size_t twins = 0;
    while (twins < index && (toss - twins - 1)->height == toss->height &&
           (toss - twins - 1)->to == toss->to &&
           toss_origin(pattern, toss - twins - 1) == toss_origin(pattern, toss)) {
        twins++;
    }
    return (double)twins;
}

/* A curve whose middle is `bulge` to the left of the straight line, as seen along it. Returns its control. */
static struct point draw_curve(struct text *svg, struct point from, struct point to, double bulge)
{
    double length = hypot(to.x - from.x, to.y - from.y);
    struct point control = {(from.x + to.x) / 2 + 2 * bulge * (to.y - from.y) / length,
                            (from.y + to.y) / 2 - 2 * bulge * (to.x - from.x) / length};
    text_format(svg, "M%.1f %.1fQ%.1f %.1f %.1f %.1f", from.x, from.y, control.x, control.y, to.x, to.y);
    return control;
}

static const char *hand_letter(struct job *job, unsigned lane)
{
    static const struct phrase LETTERS[] = {{"R", "П"}, {"L", "Л"}};
    return phrase_in(&LETTERS[lane % 2], job->language);
}

static double ladder_bulge(unsigned height)
{
    return 4 + 9 * sqrt(height) * (height > 2);
}

static struct point ladder_point(const struct chart *chart, unsigned lane, int64_t beat)
{
    unsigned juggler = lane / 2;
    return (struct point){chart->side + juggler * (RAILS + 2 * chart->side) +
                              (lane % 2 == RIGHT_HAND ? RAILS : 0),
                          (staging_time(chart->staging, lane, beat) + 0.5) * RUNG};
}

static void draw_flight(const struct chart *chart, size_t index, int64_t round, int64_t beat)
{
    const struct pattern *pattern = &chart->staging->pattern;
    const struct toss *toss = &pattern->tosses.items[index];
    if (toss->kind != TOSS_THROW || toss_is_idle(toss)) {
        return;
    }
    double bulge =
        (toss->from == toss->to ? ladder_bulge(toss->height) : 0) + 5 * twins_before(pattern, index);
    text_format(chart->svg, "<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"2\" d=\"",
                ball_colour(staging_ball(chart->staging, index, round)));
    draw_curve(chart->svg, ladder_point(chart, toss->from, beat),
               ladder_point(chart, toss->to, beat + toss->height),
               toss->from % 2 == RIGHT_HAND ? bulge : -bulge);
    text_add(chart->svg, "\"/>\n");
}

static void draw_box(struct text *svg, struct point middle, double half_width)
{
    static const char *const CLASSES[] = {"paper", "line"};
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        text_format(svg, "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%g\" rx=\"%g\"/>",
                    CLASSES[i], middle.x - half_width, middle.y - NODE, 2 * half_width, 2 * NODE, NODE);
    }
}

static void draw_throw(const struct chart *chart, size_t index, int64_t round, int64_t beat)
{
    (void)round;
    struct text label = text_new(chart->svg->job);
    spell_slot(&label, chart->staging, index);
    struct point point = ladder_point(chart, chart->staging->pattern.tosses.items[index].from, beat);
    draw_box(chart->svg, point, fmax(NODE, (double)label.size * LETTER / 2 + 4));
    svg_label(chart->svg, point.x, point.y, SVG_MIDDLE, text_string(&label));
    text_free(&label);
}

/* Writes the rungs to `rungs`, from x = 0, and returns the width of the longest state beside them. */
static double draw_rungs(struct text *rungs, const struct chart *chart, const struct state_cycle *cycle,
                         enum state_style style, double width)
{
    struct text state = text_new(rungs->job);
    size_t longest = 0;
    for (uint32_t beat = 0; beat < chart->beats; beat++) {
        double y = (beat + 0.5) * RUNG;
        text_cut(&state, 0);
        if (cycle) {
            state_cycle_spell(&state, cycle, beat, style);
        }
        longest = state.size > longest ? state.size : longest;
        text_format(rungs, "<g class=\"rung\" data-beat=\"%u\" data-state=\"", (unsigned)beat);
        text_add_markup(rungs, text_string(&state));
        text_format(rungs, "\"><path class=\"faint\" stroke-dasharray=\"2 4\" d=\"M0 %gH%.1f\"/>", y, width);
        svg_label(rungs, width + LETTER, y, SVG_START, text_string(&state));
        text_add(rungs, "</g>\n");
    }
    text_free(&state);
    return (double)(longest + 2) * (LETTER + 0.5);
}

void draw_ladder(struct text *svg, const struct staging *staging, const struct state_cycle *cycle,
                 enum state_style style)
{
    const struct pattern *pattern = &staging->pattern;
    struct chart chart = {svg, staging, beats_shown(pattern),
                          fmax(ladder_bulge(pattern_height(pattern)), NODE) +
                              8.0 * pattern_multiplex(pattern) + 10};
    double width = pattern->troupe.jugglers * (RAILS + 2 * chart.side);
    double height = ((double)chart.beats + troupe_is_staggered(&pattern->troupe) / 2.0) * RUNG;
    struct text rungs = text_new(svg->job);
    double full_width = width + draw_rungs(&rungs, &chart, cycle, style, width);
    svg_begin(svg, full_width, HEADER + height + LETTER,
              SAY("The ladder diagram of {0}", "Лестничная диаграмма трюка {0}", STRING(staging->title)));
    for (unsigned lane = 0; lane < troupe_lanes(&pattern->troupe); lane++) {
        double x = ladder_point(&chart, lane, 0).x;
        svg_label(svg, x, HEADER / 2, SVG_MIDDLE, hand_letter(svg->job, lane));
        text_format(svg, "<path class=\"faint\" d=\"M%.1f %gv%g\"/>\n", x, HEADER, height);
        if (pattern->troupe.jugglers > 1 && lane % 2 == LEFT_HAND) {
            svg_label(svg, x + RAILS / 2, HEADER / 2, SVG_MIDDLE,
                      job_say(svg->job, SAY("#{0}", "№ {0}", NUMBER(lane / 2 + 1))));
        }
    }
    text_format(svg, "<svg y=\"%g\" width=\"%.1f\" height=\"%g\">\n%s", HEADER, full_width, height,
                text_string(&rungs));
    text_free(&rungs);
    each_toss(&chart, false, draw_flight);
    each_toss(&chart, true, draw_throw);
    text_add(svg, "</svg>\n");
    svg_end(svg);
}

/* A row for each juggler while the hands alternate, and otherwise for each hand. */
static struct point causal_point(const struct chart *chart, unsigned lane, int64_t beat)
{
    unsigned row = chart->staging->hands_alternate ? lane / 2 : lane;
    return (struct point){(staging_time(chart->staging, lane, beat) + 0.5) * COLUMN, (row + 0.6) * ROW};
}

static struct point towards(struct point from, struct point to, double distance)
{
    double share = distance / hypot(to.x - from.x, to.y - from.y);
    return (struct point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* Goes on with a path: the head of an arrow that comes from `behind` to the rim of the node at `node`. */
static void draw_arrowhead(struct text *svg, struct point behind, struct point node)
{
    struct point tip = towards(node, behind, NODE + 1);
    struct point base = towards(node, behind, NODE + 8);
    struct point wing = {(tip.y - base.y) / 2, (base.x - tip.x) / 2};
    text_format(svg, "M%.1f %.1fL%.1f %.1fL%.1f %.1f", base.x + wing.x, base.y + wing.y, tip.x, tip.y,
                base.x - wing.x, base.y - wing.y);
}

/* A 2 causes itself. A 1 points one beat back, under the row, and a 0, drawn broken, two. */
static void draw_cause(const struct chart *chart, size_t index, int64_t round, int64_t beat)
{
    const struct pattern *pattern = &chart->staging->pattern;
    const struct toss *toss = &pattern->tosses.items[index];
    if (toss->kind != TOSS_THROW) {
        return;
    }
    struct point from = causal_point(chart, toss->from, beat);
    struct point to = causal_point(chart, toss->to, beat + toss->height - 2);
    double twins = twins_before(pattern, index);
    if (toss_is_idle(toss)) {
        text_add(chart->svg, "<path class=\"line\" stroke-dasharray=\"3 3\" d=\"");
    } else {
        text_format(chart->svg, "<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"1.8\" d=\"",
                    ball_colour(staging_ball(chart->staging, index, round)));
    }
    if (toss->height == 2 && toss->from == toss->to) {
        double reach = 34 + 6 * twins;
        text_format(chart->svg, "M%.1f %.1fc%g %g %g %g 0 0", from.x, from.y, -reach * 0.7, -reach,
                    reach * 0.7, -reach);
        draw_arrowhead(chart->svg, (struct point){from.x + 0.55, from.y - 1}, to);
    } else {
        bool is_level = fabs(from.y - to.y) < 1;
        double bulge = is_level && toss->height != 3 ? fmin(9 + 5.0 * fabs(toss->height - 2.0), ROW / 2) : 0;
        draw_arrowhead(chart->svg, draw_curve(chart->svg, from, to, bulge + 6 * twins), to);
    }
    text_add(chart->svg, "\"/>\n");
}

static void draw_turn(const struct chart *chart, size_t index, int64_t round, int64_t beat)
{
    (void)round;
    unsigned lane = chart->staging->pattern.tosses.items[index].from;
    struct point point = causal_point(chart, lane, beat);
    draw_box(chart->svg, point, NODE);
    svg_label(chart->svg, point.x, point.y, SVG_MIDDLE, hand_letter(chart->svg->job, lane));
    struct text label = text_new(chart->svg->job);
    spell_slot(&label, chart->staging, index);
    text_format(
        chart->svg, "<rect class=\"paper\" x=\"%.1f\" y=\"%.1f\" width=\"%g\" height=\"14\" opacity=\".8\"/>",
        point.x - (double)label.size * LETTER / 2, point.y + 2 * NODE - 6, (double)label.size * LETTER);
    svg_label(chart->svg, point.x, point.y + 2 * NODE + 1, SVG_MIDDLE, text_string(&label));
    text_free(&label);
}

void draw_causal(struct text *svg, const struct staging *staging)
{
    const struct troupe *troupe = &staging->pattern.troupe;
    struct chart chart = {svg, staging, beats_shown(&staging->pattern), 0};
    double left = troupe->jugglers > 1 ? NAMES : 0;
    double width = ((double)chart.beats + troupe_is_staggered(troupe) / 2.0) * COLUMN;
    double height = causal_point(&chart, troupe_lanes(troupe) - 1, 0).y + ROW / 2;
    svg_begin(svg, left + width, height,
              SAY("The causal diagram of {0}", "Причинная диаграмма трюка {0}", STRING(staging->title)));
    for (unsigned juggler = 0; troupe->jugglers > 1 && juggler < troupe->jugglers; juggler++) {
        svg_label(svg, 4, causal_point(&chart, 2 * juggler, 0).y, SVG_START,
                  job_say(svg->job, SAY("#{0}", "№ {0}", NUMBER(juggler + 1))));
    }
    text_format(svg, "<svg x=\"%g\" width=\"%g\" height=\"%g\">\n", left, width, height);
    each_toss(&chart, false, draw_cause);
    each_toss(&chart, true, draw_turn);
    text_add(svg, "</svg>\n");
    svg_end(svg);
}
