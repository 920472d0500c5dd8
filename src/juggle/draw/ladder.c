/* The ladder diagram. */
#include "juggle/draw/chart.h"
#include "report/svg.h"

#include <math.h>

static const double RUNG = 36, RAILS = 96, HEADER = 30;

static double ladder_bulge(unsigned height)
{
    return 4 + 9 * sqrt(height) * (height > 2);
}

/* Beside a juggler's rails. */
static double side_room(const struct pattern *pattern)
{
    return fmax(ladder_bulge(pattern_height(pattern)), CHART_NODE) + 8.0 * pattern_multiplex(pattern) + 10;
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
        (toss->from == toss->to ? ladder_bulge(toss->height) : 0) + 5 * chart_twins_before(pattern, index);
    text_format(chart->svg, "<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"2\" d=\"",
                ball_colour(staging_ball(chart->staging, index, round)));
    chart_curve(chart->svg, ladder_point(chart, toss->from, beat),
                ladder_point(chart, toss->to, beat + toss->height),
                toss->from % 2 == RIGHT_HAND ? bulge : -bulge);
    text_add(chart->svg, "\"/>\n");
}

static void draw_throw(const struct chart *chart, size_t index, int64_t round, int64_t beat)
{
    (void)round;
    struct text label = text_new(chart->svg->job);
    chart_spell_slot(&label, chart->staging, index);
    struct point point = ladder_point(chart, chart->staging->pattern.tosses.items[index].from, beat);
    chart_box(chart->svg, point, fmax(CHART_NODE, (double)label.size * CHART_LETTER / 2 + 4));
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
        svg_label(rungs, width + CHART_LETTER, y, SVG_START, text_string(&state));
        text_add(rungs, "</g>\n");
    }
    text_free(&state);
    return (double)(longest + 2) * (CHART_LETTER + 0.5);
}

void draw_ladder(struct text *svg, const struct staging *staging, const struct state_cycle *cycle,
                 enum state_style style)
{
    const struct pattern *pattern = &staging->pattern;
    struct chart chart = chart_new(svg, staging);
    chart.side = side_room(pattern);
    double width = pattern->troupe.jugglers * (RAILS + 2 * chart.side);
    double height = ((double)chart.beats + troupe_is_staggered(&pattern->troupe) / 2.0) * RUNG;
    struct text rungs = text_new(svg->job);
    double full_width = width + draw_rungs(&rungs, &chart, cycle, style, width);
    svg_begin(svg, full_width, HEADER + height + CHART_LETTER,
              SAY("The ladder diagram of {0}", "Лестничная диаграмма трюка {0}", STRING(staging->title)));
    for (unsigned lane = 0; lane < troupe_lanes(&pattern->troupe); lane++) {
        double x = ladder_point(&chart, lane, 0).x;
        svg_label(svg, x, HEADER / 2, SVG_MIDDLE, chart_hand_letter(svg->job, lane));
        text_format(svg, "<path class=\"faint\" d=\"M%.1f %gv%g\"/>\n", x, HEADER, height);
        if (pattern->troupe.jugglers > 1 && lane % 2 == LEFT_HAND) {
            svg_label(svg, x + RAILS / 2, HEADER / 2, SVG_MIDDLE, chart_juggler_name(svg->job, lane / 2));
        }
    }
    text_format(svg, "<svg y=\"%g\" width=\"%.1f\" height=\"%g\">\n%s", HEADER, full_width, height,
                text_string(&rungs));
    text_free(&rungs);
    chart_each_toss(&chart, draw_flight);
    chart_each_slot(&chart, draw_throw);
    text_add(svg, "</svg>\n");
    svg_end(svg);
}
