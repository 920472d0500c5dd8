/* The strip and the map. Every cell says its class in letters too, so colour is never the only signal. */
#include "core/number.h"
#include "core/unicode.h"
#include "report/svg.h"
#include "solve/table/view.h"

#include <string.h>

enum {
    STRIP_COLUMNS = 10,
    STRIP_MOST_CELLS = 2000,
    STRIP_CELLS_AROUND = 400,
    STRIP_CELL_HEIGHT = 40,
    MAP_MOST_SIDE = 150, /* or twice as long, where the other side is half as long */
    MAP_SIDE_AROUND = 72,
    MAP_CELL_HEIGHT = 22,
    CHARACTER_WIDTH = 8,
    MARGIN = 8
};

struct painter {
    const struct rules *rules;
    const struct table *table;
    const struct table_view *view;
    struct text svg, position, class;
    int cell_width, cell_height;
};

/* The part of an axis that is shown. */
struct window {
    int64_t least, size;
    int digits;
};

static int digits_of(int64_t number)
{
    char digits[NUMBER_ROOM];
    return (int)number_spell(digits, number);
}

static struct window window_on(const struct axis *axis, int64_t most_size)
{
    struct axis shown = {axis->origin, axis->direction, least_of(axis->size, most_size)};
    int64_t least = axis_least(&shown);
    return (struct window){least, shown.size,
                           (int)greatest_of(digits_of(least), digits_of(least + shown.size - 1))};
}

/* In characters. */
static int class_width(const struct table *table)
{
    return (int)greatest_of(1 + digits_of(table->tally.longest / 2 + 1), table->tally.draws > 0 ? 4 : 0);
}

/* A finished position is a blank in the map, and a grey cell in the strip. */
static bool paint_cell(struct painter *painter, const int64_t *position, int x, int y)
{
    struct text *svg = &painter->svg;
    struct verdict verdict = {0};
    bool is_strip = painter->rules->count == 1;
    if (!table_verdict(svg->job, painter->rules, painter->table, position, &verdict) ||
        (verdict.plies == 0 && !is_strip)) {
        return job_ok(svg->job);
    }
    text_cut(&painter->position, 0);
    text_cut(&painter->class, 0);
    numbers_spell(&painter->position, painter->rules, position);
    class_spell(&painter->class, painter->rules, verdict);
    const char *numbers = text_string(&painter->position);
    const char *class = text_string(&painter->class);
    const char *tone = tone_name(verdict.plies == 0 ? TONE_MUTED : outcome_tone(verdict.outcome));
    text_format(svg,
                "<g data-position=\"%s\" class=\"%s\"><title>%s: %s</title>"
                "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"%s/>",
                numbers, verdict.plies == 0 ? "end" : tone, numbers, class, tone, x, y,
                painter->cell_width - 1, painter->cell_height - 1, is_strip ? " rx=\"2\"" : "");
    int middle = x + painter->cell_width / 2;
    if (is_strip) {
        text_format(
            svg,
            "<text class=\"ink\" x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-weight=\"bold\">%s</text>",
            middle, y + 16, numbers);
    }
    text_format(
        svg, "<text class=\"ink\" x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-size=\"11\">%s</text></g>\n",
        middle, y + painter->cell_height - 7, class);
    return job_ok(svg->job);
}

static bool paint_strip(struct painter *painter, struct window window)
{
    /* Numbers that end in one digit stand in one column, as in a calendar. */
    int skipped = (int)((window.least % STRIP_COLUMNS + 2 * STRIP_COLUMNS - 1) % STRIP_COLUMNS);
    int rows = (skipped + (int)window.size + STRIP_COLUMNS - 1) / STRIP_COLUMNS;
    int characters = (int)greatest_of(window.digits + 1, greatest_of(class_width(painter->table), 4));
    painter->cell_width = characters * CHARACTER_WIDTH + MARGIN;
    painter->cell_height = STRIP_CELL_HEIGHT;
    svg_begin(&painter->svg, 2 * MARGIN + STRIP_COLUMNS * painter->cell_width,
              2 * MARGIN + rows * STRIP_CELL_HEIGHT,
              SAY("The class of each position", "Класс каждой позиции"));
    bool ok = true;
    for (int i = 0; ok && i < window.size; i++) {
        ok = paint_cell(painter, &(int64_t){window.least + i},
                        MARGIN + (skipped + i) % STRIP_COLUMNS * painter->cell_width,
                        MARGIN + (skipped + i) / STRIP_COLUMNS * STRIP_CELL_HEIGHT);
    }
    return ok;
}

static const char *column_label(struct painter *painter, int64_t number)
{
    text_cut(&painter->position, 0);
    if (painter->view->say_mark) {
        painter->view->say_mark(&painter->position, painter->rules, number);
    } else {
        text_add_number(&painter->position, number);
    }
    return text_string(&painter->position);
}

/* Each side's labels are a group on paper of its own, over the cells, so that the page can keep it in sight.
 */
static void label_sides(struct painter *painter, struct window down, struct window across, int left, int top)
{
    static const char GROUP[] =
        "<g data-labels=\"%s\"><rect class=\"paper\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n";
    struct text *svg = &painter->svg;
    int width = painter->cell_width;
    text_format(svg, GROUP, "rows", top, left, (int)down.size * MAP_CELL_HEIGHT);
    for (int row = 0; row < down.size; row++) {
        char digits[NUMBER_ROOM];
        number_spell(digits, down.least + row);
        svg_label(svg, left - MARGIN / 2.0, top + (row + 0.5) * MAP_CELL_HEIGHT, SVG_END, digits);
    }
    text_add(svg, "</g>\n");
    text_format(svg, GROUP, "columns", top - MAP_CELL_HEIGHT, left + (int)across.size * width,
                MAP_CELL_HEIGHT);
    for (int column = 0; column < across.size; column++) {
        svg_label(svg, left + (column + 0.5) * width, top - MAP_CELL_HEIGHT / 2.0, SVG_MIDDLE,
                  column_label(painter, across.least + column));
    }
    text_add(svg, "</g>\n");
    text_format(svg, GROUP, "corner", top - MAP_CELL_HEIGHT, left, MAP_CELL_HEIGHT);
    text_add(svg, "</g>\n");
}

static bool paint_map(struct painter *painter, struct window down, struct window across)
{
    struct text *svg = &painter->svg;
    int64_t characters = class_width(painter->table);
    for (int column = 0; column < across.size; column++) {
        const char *label = column_label(painter, across.least + column);
        characters = greatest_of(characters, (int64_t)unicode_width(label, strlen(label)) + 1);
    }
    int width = (int)characters * CHARACTER_WIDTH + 4;
    int left = 2 * MARGIN + down.digits * CHARACTER_WIDTH;
    int top = MARGIN + 2 * MAP_CELL_HEIGHT;
    const struct message *second =
        painter->view->say_mark ? SAY("the last move", "прошлый ход") : VERBATIM(painter->rules->names[1]);
    const char *axes = job_say(svg->job, SAY("{0} down, {1} across", "{0} по вертикали, {1} по горизонтали",
                                             STRING(painter->rules->names[0]), NESTED(second)));
    painter->cell_width = width;
    painter->cell_height = MAP_CELL_HEIGHT;
    svg_begin(svg,
              (double)(left +
                       greatest_of(across.size * width,
                                   (int64_t)unicode_width(axes, strlen(axes)) * CHARACTER_WIDTH) +
                       MARGIN),
              (double)(top + down.size * MAP_CELL_HEIGHT + MARGIN),
              SAY("The class of each position", "Класс каждой позиции"));
    svg_label(svg, left, MARGIN + MAP_CELL_HEIGHT / 2.0, SVG_START, axes);
    bool ok = true;
    for (int row = 0; ok && row < down.size; row++) {
        for (int column = 0; ok && column < across.size; column++) {
            ok = paint_cell(painter, (int64_t[]){down.least + row, across.least + column},
                            left + column * width, top + row * MAP_CELL_HEIGHT);
        }
    }
    label_sides(painter, down, across, left, top);
    return ok;
}

/* As near to centred on `middle` as the axis allows. */
static struct window window_around(const struct axis *axis, int64_t middle, int64_t most_size)
{
    int64_t least = axis_least(axis);
    int64_t size = least_of(axis->size, most_size);
    int64_t place = least_of(greatest_of(middle, least), least + (axis->size - 1)) - least;
    int64_t skipped = least_of(greatest_of(place - size / 2, 0), axis->size - size);
    return window_on(&(struct axis){least + skipped, 1, size}, size);
}

/* A growing game's map has its ending on a diagonal, so without a `middle` it shows the small heaps. */
static struct window map_window(const struct axis *axis, const struct axis *other, const int64_t *middle)
{
    int64_t most_size = other->size <= MAP_MOST_SIDE / 2 ? 2 * MAP_MOST_SIDE : MAP_MOST_SIDE;
    return window_around(axis, middle ? *middle : axis_least(axis), most_size);
}

static struct window strip_window(const struct axis *axis, const int64_t *middle)
{
    return middle && axis->size > STRIP_MOST_CELLS ? window_around(axis, *middle, STRIP_CELLS_AROUND)
                                                   : window_on(axis, STRIP_MOST_CELLS);
}

bool table_draw(struct report *report, const struct rules *rules, const struct table *table,
                const struct table_view *view)
{
    struct job *job = report_job(report);
    if (rules->count > 2) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("Only positions of one or two numbers can be drawn; try --format csv",
                "Нарисовать можно только позиции из одного или двух чисел; попробуйте --format csv"));
    }
    struct painter painter = {rules, table, view, text_new(job), text_new(job), text_new(job), 0, 0};
    const struct axis *last = &table->axes[rules->count - 1];
    const int64_t *around = view->around;
    struct window down = map_window(table->axes, last, view->telling);
    struct window across = rules->count == 1
                               ? strip_window(last, view->telling)
                               : map_window(last, table->axes, view->telling ? view->telling + 1 : NULL);
    if (around) {
        down = window_around(table->axes, around[0], MAP_SIDE_AROUND);
        across = window_around(last, around[rules->count - 1],
                               rules->count == 1 ? STRIP_CELLS_AROUND : MAP_SIDE_AROUND);
    }
    if (!(rules->count == 1 ? paint_strip(&painter, across) : paint_map(&painter, down, across))) {
        return false;
    }
    svg_end(&painter.svg);
    report_svg(report,
               SAY("Wk: the player to move wins with his k-th move. Lk: he loses to the other's k-th move.",
                   "Вk: тот, чей ход, выигрывает своим k-м ходом. Пk: он проигрывает k-м ходом соперника."),
               &painter.svg);
    bool is_part = across.size < last->size || (rules->count == 2 && down.size < table->axes[0].size);
    if (is_part && !around) {
        report_warning(
            report,
            SAY("The picture shows only part of so large a table. --around chooses another part, and the CSV lists all of it.",
                "На рисунке только часть такой большой таблицы. Другую часть покажет --around, а всю таблицу — CSV."));
    }
    text_free(&painter.svg);
    return job_ok(job);
}
