/* The families of problems, and how their numbers are drawn. */
#ifndef JOCUS_EXAM_WORKSHEET_FAMILIES_H
#define JOCUS_EXAM_WORKSHEET_FAMILIES_H

#include "core/random.h"
#include "exam/worksheet/design.h"

enum difficulty { DIFFICULTY_NORMAL, DIFFICULTY_EASY, DIFFICULTY_HARD };

/* A move whose number is drawn between that of `move` and `most`. */
struct move_mould {
    struct move_design move;
    int64_t most;
    bool is_extra; /* an easy problem goes without it */
};

struct family {
    const char *name;
    struct phrase title;
    enum difficulty default_from; /* the least at which it is used unasked */
    int heaps;
    int64_t usual_goal; /* at normal difficulty */
    struct move_mould moulds[3];
    enum goal_measure measure;
    bool has_overshoot, forbids_repeat, is_misere;
};

enum { FAMILY_COUNT = 14 };

extern const struct family FAMILIES[FAMILY_COUNT];

bool family_is_default(const struct family *family, enum difficulty difficulty);

/* Draws the moves. The goal is the usual one, and the start is not set. */
struct design family_draw(const struct family *family, enum difficulty difficulty, struct random *random);

/* Draws a goal near the design's own, or up to `slack` above that, and a start and a range to suit it. */
void design_draw_numbers(struct design *design, int64_t slack, struct random *random);

#endif
