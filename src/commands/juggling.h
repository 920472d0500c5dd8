/* What the juggling commands share: reading tricks, how states are written, and a pattern's pictures. */
#ifndef JOCUS_COMMANDS_JUGGLING_H
#define JOCUS_COMMANDS_JUGGLING_H

#include "commands/command.h"
#include "juggle/analysis/cycle.h"
#include "juggle/transition/link.h"

extern const struct parameter STATE_STYLE_PARAMETERS[];
extern const struct parameter JUGGLING_PICTURE_PARAMETERS[];

enum state_style call_state_style(const struct call *call);

/* Says how a text was read, if that was not simply as Juggling Lab would. */
void call_tell_reading(const struct call *call, const struct source *source, const struct reading *reading);
/* Reads an argument as a pattern or a state, and tells of its reading. Owned by the job; NULL on failure. */
struct trick *call_trick(const struct call *call, const char *name, unsigned multiplex);
/* With --four-handed, refuses an argument that has several jugglers or names its hands. */
bool call_check_four_handed(const struct call *call, const char *name, const struct troupe *troupe);

/*
 * Draws the picture that was asked for, or all those that fit, and gives the paths if they were asked for.
 * `cycle` has the states for the ladder, or is NULL.
 */
bool call_juggling_pictures(const struct call *call, const struct pattern *pattern, const char *title,
                            const struct state_cycle *cycle);

#endif
