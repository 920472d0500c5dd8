/*
 * The values fall into a grid of cells, and each run of marked cells in a row is one stroke of one path. So
 * the picture's size is bounded by the grid, and no lone value is lost, as it would be by sampling.
 */
#include "core/number.h"
#include "heaps/grundy/report/telling.h"
#include "report/svg.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 800,
    HEIGHT = 360,
    LEFT = 64,
    RIGHT = 48,
    TOP = 28,
    BOTTOM = 44,
    MOST_COLUMNS = 400,
    MOST_ROWS = 180
};

struct plot {
    const struct grundy_sequence *sequence;
    struct heap_window window;
    int64_t heaps, values; /* how many each axis spans */
    int64_t columns, rows;
    int64_t
        depth; /* values in a row: the same in all, or they would show stripes that the game does not have */
    bool cells[MOST_COLUMNS][MOST_ROWS];
};

static int64_t first_heap(const struct plot *plot, int64_t column)
{
    return plot->window.first + plot->heaps / plot->columns * column +
           plot->heaps % plot->columns * column / plot->columns;
}

static void mark(struct plot *plot, int64_t column, int64_t value)
{
    plot->cells[column][value / plot->depth] = true;
}

static void mark_column(struct plot *plot, int64_t column)
{
    const struct grundy_sequence *sequence = plot->sequence;
    struct heap_period period = sequence->period;
    int64_t begin = first_heap(plot, column);
    int64_t end = first_heap(plot, column + 1);
    if (heap_takes_any(sequence->table.rules)) {
        /* A column spans less than a row, and its extremes lie within two heaps of its ends. */
        for (int64_t i = 0; i < 2 && begin + i < end; i++) {
            mark(plot, column, grundy_value(sequence, begin + i));
            mark(plot, column, grundy_value(sequence, end - 1 - i));
        }
        return;
    }
    if (period.period > 0 && column > 0 && first_heap(plot, column - 1) >= period.preperiod &&
        plot->heaps / plot->columns >= period.period) {
        memcpy(plot->cells[column], plot->cells[column - 1], sizeof plot->cells[column]);
        return;
    }
    end = period.period > 0 ? least_of(end, greatest_of(begin, period.preperiod) + period.period) : end;
    for (int64_t heap = begin; heap < end; heap++) {
        mark(plot, column, grundy_value(sequence, heap));
    }
}

static void draw_cells(struct text *svg, const struct plot *plot)
{
    double pitch = (double)WIDTH / (double)plot->columns;
    double height = (double)HEIGHT / (double)plot->rows;
    double size = pitch < height ? pitch : height;
    bool joins = plot->heaps > plot->columns; /* with a column for each heap, dots stay dots */
    text_format(svg, "<path class=\"accent\" stroke-linecap=\"round\" style=\"stroke-width:%.1f\" d=\"",
                size > 8   ? 7
                : size > 3 ? size - 1
                           : 2);
    for (int64_t row = 0; row < plot->rows; row++) {
        for (int64_t column = 0; column < plot->columns; column++) {
            int64_t first = column;
            if (!plot->cells[column][row]) {
                continue;
            }
            while (joins && column + 1 < plot->columns && plot->cells[column + 1][row]) {
                column++;
            }
            text_format(svg, "M%.4g %.4gh%.4g", LEFT + pitch * ((double)first + 0.5),
                        TOP + HEIGHT - height * ((double)row + 0.5), pitch * (double)(column - first));
        }
    }
    text_add(svg, "\"/>\n");
}

/* 1, 2 or 5 times a power of ten, giving at most `most` steps. */
static int64_t tick_step(int64_t span, int64_t most)
{
    int64_t step = 1;
    for (int i = 0; span / step > most; i++) {
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    return step;
}

static void draw_axes(struct text *svg, const struct plot *plot)
{
    char label[NUMBER_ROOM];
    int64_t step = tick_step(plot->heaps, WIDTH / (40 + 9 * (int64_t)number_spell(label, plot->window.last)));
    for (int64_t heap = (plot->window.first + step - 1) / step * step; heap <= plot->window.last;
         heap += step) {
        double x = LEFT + WIDTH * ((double)(heap - plot->window.first) + 0.5) / (double)plot->heaps;
        text_format(svg, "<path class=\"faint\" d=\"M%.1f %dv5\"/>\n", x, TOP + HEIGHT);
        number_spell(label, heap);
        svg_label(svg, x, TOP + HEIGHT + 15, SVG_MIDDLE, label);
    }
    step = tick_step(plot->values, 9);
    for (int64_t value = 0; value < plot->values; value += step) {
        double y = TOP + HEIGHT - HEIGHT * ((double)value + 0.5) / (double)plot->values;
        text_format(svg, "<path class=\"faint\" d=\"M%d %.1fh-5\"/>\n", LEFT, y);
        snprintf(label, sizeof label, "%.6g", (double)value);
        svg_label(svg, LEFT - 8, y, SVG_END, label);
    }
    text_format(svg,
                "<rect class=\"faint\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" data-from=\"%" PRId64
                "\" data-to=\"%" PRId64 "\"/>\n",
                LEFT, TOP, WIDTH, HEIGHT, plot->window.first, plot->window.last);
    svg_label(svg, LEFT + WIDTH / 2.0, TOP + HEIGHT + 34, SVG_MIDDLE, job_say(svg->job, SAY("heap", "куча")));
}

bool grundy_plot(struct report *report, const struct grundy_sequence *sequence, struct heap_window window)
{
    struct job *job = report_job(report);
    struct plot *plot = job_alloc(job, 1, sizeof *plot);
    if (!plot) {
        return false;
    }
    plot->sequence = sequence;
    plot->window = window;
    plot->heaps = window.last - window.first + 1;
    plot->values = (heap_takes_any(sequence->table.rules) ? window.last + 1 : sequence->tally.greatest) + 1;
    plot->columns = least_of(plot->heaps, MOST_COLUMNS);
    plot->depth = (plot->values + MOST_ROWS - 1) / MOST_ROWS;
    plot->rows = (plot->values + plot->depth - 1) / plot->depth;
    plot->values = plot->rows * plot->depth;
    for (int64_t column = 0; column < plot->columns && !job->budget->cancelled; column++) {
        mark_column(plot, column);
    }
    const struct message *title =
        SAY("Grundy values of {0}", "Значения Гранди: {0}", STRING(sequence->table.rules->title));
    struct text svg = text_new(job);
    svg_begin(&svg, LEFT + WIDTH + RIGHT, TOP + HEIGHT + BOTTOM, title);
    svg_label(&svg, LEFT, TOP / 2.0, SVG_START, job_say(job, title));
    draw_axes(&svg, plot);
    draw_cells(&svg, plot);
    svg_end(&svg);
    report_svg(report, NULL, &svg);
    return true;
}
