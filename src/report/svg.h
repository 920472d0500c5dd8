/*
 * What all pictures share: the frame and the palette. Draw with text_format, and put users' text through
 * svg_label or text_add_markup.
 *
 * The frame defines these classes, which the page overrides in dark mode: a fill for each tone (tone_name),
 * "paper" (the background), "ink" (a fill for text and dots), "line" and "faint" (strokes, no fill), and
 * "accent" (a strong stroke). Text is 13px sans-serif ink.
 */
#ifndef JOCUS_REPORT_SVG_H
#define JOCUS_REPORT_SVG_H

#include "report/report.h"

/* `title` is what a screen reader says. */
void svg_begin(struct text *svg, double width, double height, const struct message *title);
void svg_end(struct text *svg);

enum svg_anchor { SVG_START, SVG_MIDDLE, SVG_END };

/* `y` is the middle of the line. */
void svg_label(struct text *svg, double x, double y, enum svg_anchor anchor, const char *string);

/* The class of a tone in SVG and HTML: "plain", "win", "loss", "draw", "muted", "mark" or "wrong". */
const char *tone_name(enum tone tone);
unsigned tone_rgb(enum tone tone);

#endif
