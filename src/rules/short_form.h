/*
 * The short form of the usual games, `--moves "+1 +4 *3" --end ">=223"`, which is written out as a rule file.
 */
#ifndef JOCUS_RULES_SHORT_FORM_H
#define JOCUS_RULES_SHORT_FORM_H

#include "rules/rules.h"

/* Each text is empty if it was not given. */
struct short_form {
    struct source moves; /* "+1 -2 *3 /2" */
    struct source end;   /* ">=223", of the heaps' sum */
    struct source lose;  /* ">300": an overshoot */
    struct source start; /* "7, S" */
    struct source range; /* "1..69" or "20.." */
    size_t heaps;        /* 0 to take the number from `start` */
    bool rounds_up;
    const char *const
        *questions; /* "19: min S where L1"; the name, or all but the condition, may be left out */
    size_t question_count;
};

/* Appends the game, its `start` line and its questions. What is typed of a question ends its line. */
bool short_form_write(struct job *job, const struct short_form *form, struct text *file);
/*
 * The same for the game of a rule file, with the form's start, range and questions in place of its own. If
 * there are no new questions, those of the file stay that were asked about the same unknowns.
 */
bool short_form_amend(struct job *job, const struct short_form *form, const struct rules *rules,
                      struct text *file);

#endif
