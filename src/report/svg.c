#include "report/svg.h"

/* Light enough for dark text; win and loss differ in hue along the blue-orange axis too, for the
 * colour-blind. */
static const struct {
    const char *name;
    unsigned rgb;
} TONES[] = {
    [TONE_PLAIN] = {"plain", 0xffffff}, [TONE_WIN] = {"win", 0xbfe6d8},     [TONE_LOSS] = {"loss", 0xf9bfa3},
    [TONE_DRAW] = {"draw", 0xd9d7f5},   [TONE_MUTED] = {"muted", 0xdcdfe4}, [TONE_MARK] = {"mark", 0xffe28a},
    [TONE_WRONG] = {"wrong", 0xf5a3a8},
};

const char *tone_name(enum tone tone)
{
    return TONES[tone].name;
}

unsigned tone_rgb(enum tone tone)
{
    return TONES[tone].rgb;
}

void svg_begin(struct text *svg, double width, double height, const struct message *title)
{
    text_format(svg,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"jocus\" role=\"img\" width=\"%.0f\" "
                "height=\"%.0f\" viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"13\" "
                "fill=\"#1c2330\">\n<title>",
                width, height, width, height);
    text_add_markup(svg, job_say(svg->job, title));
    text_add(svg, "</title>\n<style>.jocus .paper{fill:#fff}.jocus .ink{fill:#1c2330}"
                  ".jocus .line{fill:none;stroke:#1c2330}.jocus .faint{fill:none;stroke:#c3c8d1}"
                  ".jocus .accent{fill:none;stroke:#2456c9;stroke-width:2.5}");
    for (enum tone tone = TONE_PLAIN; tone <= TONE_WRONG; tone++) {
        text_format(svg, ".jocus .%s{fill:#%06x}", tone_name(tone), tone_rgb(tone));
    }
    text_add(svg, "</style>\n<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n");
}

void svg_end(struct text *svg)
{
    text_add(svg, "</svg>\n");
}

void svg_label(struct text *svg, double x, double y, enum svg_anchor anchor, const char *string)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    text_format(svg, "<text class=\"ink\" x=\"%.1f\" y=\"%.1f\" dy=\".35em\" text-anchor=\"%s\">", x, y,
                anchors[anchor]);
    text_add_markup(svg, string);
    text_add(svg, "</text>\n");
}
