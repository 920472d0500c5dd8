/* The causal diagram. */
#include "juggle/draw/chart.h"
#include "report/svg.h"

#include <math.h>

static const double COLUMN = 52, ROW = 84, NAMES = 34;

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
    struct point tip = towards(node, behind, CHART_NODE + 1);
    struct point base = towards(node, behind, CHART_NODE + 8);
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
    double twins = chart_twins_before(pattern, index);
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
        draw_arrowhead(chart->svg, chart_curve(chart->svg, from, to, bulge + 6 * twins), to);
    }
    text_add(chart->svg, "\"/>\n");
}

static void draw_turn(const struct chart *chart, size_t index, int64_t round, int64_t beat)
{
    (void)round;
    unsigned lane = chart->staging->pattern.tosses.items[index].from;
    struct point point = causal_point(chart, lane, beat);
    chart_box(chart->svg, point, CHART_NODE);
    svg_label(chart->svg, point.x, point.y, SVG_MIDDLE, chart_hand_letter(chart->svg->job, lane));
    struct text label = text_new(chart->svg->job);
    chart_spell_slot(&label, chart->staging, index);
    text_format(chart->svg,
                "<rect class=\"paper\" x=\"%.1f\" y=\"%.1f\" width=\"%g\" height=\"14\" opacity=\".8\"/>",
                point.x - (double)label.size * CHART_LETTER / 2, point.y + 2 * CHART_NODE - 6,
                (double)label.size * CHART_LETTER);
    svg_label(chart->svg, point.x, point.y + 2 * CHART_NODE + 1, SVG_MIDDLE, text_string(&label));
    text_free(&label);
}

void draw_causal(struct text *svg, const struct staging *staging)
{
    const struct troupe *troupe = &staging->pattern.troupe;
    struct chart chart = chart_new(svg, staging);
    double left = troupe->jugglers > 1 ? NAMES : 0;
    double width = ((double)chart.beats + troupe_is_staggered(troupe) / 2.0) * COLUMN;
    double height = causal_point(&chart, troupe_lanes(troupe) - 1, 0).y + ROW / 2;
    svg_begin(svg, left + width, height,
              SAY("The causal diagram of {0}", "Причинная диаграмма трюка {0}", STRING(staging->title)));
    for (unsigned juggler = 0; troupe->jugglers > 1 && juggler < troupe->jugglers; juggler++) {
        svg_label(svg, 4, causal_point(&chart, 2 * juggler, 0).y, SVG_START,
                  chart_juggler_name(svg->job, juggler));
    }
    text_format(svg, "<svg x=\"%g\" width=\"%g\" height=\"%g\">\n", left, width, height);
    chart_each_toss(&chart, draw_cause);
    chart_each_slot(&chart, draw_turn);
    text_add(svg, "</svg>\n");
    svg_end(svg);
}
