#include "juggle/draw/chart.h"

#include "core/number.h"
#include "juggle/notation/spell.h"

#include <math.h>

enum { LEAST_BEATS = 10 };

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

struct chart chart_new(struct text *svg, const struct staging *staging)
{
    return (struct chart){svg, staging, beats_shown(&staging->pattern), 0};
}

void chart_each_toss(const struct chart *chart, toss_drawer draw)
{
    const struct pattern *pattern = &chart->staging->pattern;
    int64_t period = pattern->period;
    for (int64_t round = -(int64_t)pattern_height(pattern) / period - 1; round * period <= chart->beats + 1;
         round++) {
        for (size_t i = 0; i < pattern->tosses.count; i++) {
            int64_t beat = round * period + pattern->tosses.items[i].beat;
            if (beat + pattern->tosses.items[i].height >= -1 && beat <= chart->beats + 1) {
                draw(chart, i, round, beat);
            }
        }
    }
}

void chart_each_slot(const struct chart *chart, toss_drawer draw)
{
    const struct pattern *pattern = &chart->staging->pattern;
    for (int64_t round = 0; round * pattern->period < chart->beats; round++) {
        for (size_t i = 0; i < pattern->tosses.count; i = staging_slot_end(chart->staging, i)) {
            draw(chart, i, round, round * pattern->period + pattern->tosses.items[i].beat);
        }
    }
}

void chart_spell_slot(struct text *label, const struct staging *staging, size_t first)
{
    const struct pattern *pattern = &staging->pattern;
    slot_spell(label, &pattern->troupe, &pattern->tosses.items[first],
               staging_slot_end(staging, first) - first);
}

double chart_twins_before(const struct pattern *pattern, size_t index)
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

struct point chart_curve(struct text *svg, struct point from, struct point to, double bulge)
{
    double length = hypot(to.x - from.x, to.y - from.y);
    struct point control = {(from.x + to.x) / 2 + 2 * bulge * (to.y - from.y) / length,
                            (from.y + to.y) / 2 - 2 * bulge * (to.x - from.x) / length};
    text_format(svg, "M%.1f %.1fQ%.1f %.1f %.1f %.1f", from.x, from.y, control.x, control.y, to.x, to.y);
    return control;
}

const char *chart_hand_letter(struct job *job, unsigned lane)
{
    static const struct phrase LETTERS[] = {{"R", "П"}, {"L", "Л"}};
    return phrase_in(&LETTERS[lane % 2], job->language);
}

const char *chart_juggler_name(struct job *job, unsigned juggler)
{
    return job_say(job, SAY("#{0}", "№ {0}", NUMBER(juggler + 1)));
}

void chart_box(struct text *svg, struct point middle, double half_width)
{
    static const char *const CLASSES[] = {"paper", "line"};
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        text_format(svg, "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%g\" rx=\"%g\"/>",
                    CLASSES[i], middle.x - half_width, middle.y - CHART_NODE, 2 * half_width, 2 * CHART_NODE,
                    CHART_NODE);
    }
}
