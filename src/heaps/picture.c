#include "heaps/picture.h"

#include "core/number.h"
#include "report/svg.h"

#include <inttypes.h>

enum { MARGIN = 12, LABEL_WIDTH = 36, PITCH = 20, ROW_HEIGHT = 52, LONGEST_TEXT_ROW = 48, RULER_STEP = 5 };

static int64_t longest_row(const struct heap_position *position, int64_t most)
{
    int64_t longest = 0;
    for (size_t i = 0; i < position->heaps.count; i++) {
        int64_t size = position->heaps.items[i].size;
        longest = greatest_of(longest, size <= most ? size : 0);
    }
    return longest;
}

bool heap_picture_fits(const struct heap_position *position)
{
    return position->heaps.count <= PICTURE_MOST_ROWS &&
           longest_row(position, HEAP_MOST) <= PICTURE_LONGEST_ROW;
}

/* `x` is the middle, and `y` the top of the row. A taken one is crossed out as well as coloured. */
static void draw_piece(struct text *svg, bool bottle, int x, int y, bool taken)
{
    const char *tone = tone_name(taken ? TONE_WRONG : TONE_WIN);
    if (bottle) {
        text_format(svg,
                    "<path class=\"%s\" stroke=\"#6b7485\" d=\"M%d %dh4v10q5 3 5 9v21h-14v-21q0-6 5-9z\"/>\n",
                    tone, x - 2, y);
    } else {
        text_format(svg, "<circle class=\"%s\" stroke=\"#6b7485\" cx=\"%d\" cy=\"%d\" r=\"8\"/>\n", tone, x,
                    y + 28);
    }
    if (taken) {
        text_format(svg, "<path class=\"line\" d=\"M%d %dl10 10m0-10l-10 10\"/>\n", x - 5, y + 23);
    }
}

void heap_picture_svg(struct text *svg, const struct heap_position *position, const struct heap_move *move)
{
    struct text spelling = text_new(svg->job);
    heap_position_spell(position, &spelling);
    int64_t width = 2 * MARGIN + LABEL_WIDTH + PITCH * longest_row(position, HEAP_MOST);
    svg_begin(svg, (double)width,
              (double)(MARGIN + ROW_HEIGHT * greatest_of((int64_t)position->heaps.count, 1)),
              SAY("The position {0}", "Позиция {0}", STRING(text_string(&spelling))));
    for (size_t row = 0; row < position->heaps.count; row++) {
        struct heap heap = position->heaps.items[row];
        struct heap_option kept =
            move && move->heap == row ? move->leaves : (struct heap_option){heap.size, 0};
        int y = MARGIN + ROW_HEIGHT * (int)row;
        char label[NUMBER_ROOM];
        number_spell(label, heap.size);
        svg_label(svg, MARGIN + LABEL_WIDTH - 10, y + 28, SVG_END, label);
        for (int place = 0; place < heap.size; place++) {
            draw_piece(svg, position->games.items[heap.game].bottles,
                       MARGIN + LABEL_WIDTH + PITCH * place + PITCH / 2, y,
                       place >= kept.left && place < heap.size - kept.right);
        }
        if (kept.left + kept.right == heap.size && kept.right > 0) {
            text_format(svg, "<path class=\"accent\" d=\"M%d %dv30\"/>\n",
                        MARGIN + LABEL_WIDTH + PITCH * (int)kept.left, y + 13);
        }
    }
    svg_end(svg);
}

void heap_picture_text(struct text *text, const struct heap_position *position)
{
    int64_t longest = longest_row(position, LONGEST_TEXT_ROW);
    if (longest >= RULER_STEP) {
        text_add(text, "    ");
        for (int64_t place = RULER_STEP; place <= longest; place += RULER_STEP) {
            text_format(text, "%*" PRId64, 2 * RULER_STEP, place);
        }
        text_add_char(text, '\n');
    }
    for (size_t row = 0; row < position->heaps.count; row++) {
        struct heap heap = position->heaps.items[row];
        const struct heap_rules *rules = &position->games.items[heap.game];
        const char *piece = rules->bottles ? " |" : " o";
        text_format(text, "%3zu:", row + 1);
        text_add_repeated(text, piece, heap.size <= LONGEST_TEXT_ROW ? (size_t)heap.size : RULER_STEP);
        text_format(text, "%s  (%" PRId64 ")", heap.size <= LONGEST_TEXT_ROW ? "" : " …", heap.size);
        text_format(text, "%s%s\n", position->games.count > 1 ? " " : "",
                    position->games.count > 1 ? rules->title : "");
    }
}
