/*
 * States as text. "Now" is on the right: in 1011, balls land now, next beat and three beats on. Hands are
 * written as a synchronous pair is, (left,right), and jugglers as in passing: <111|111>.
 */
#ifndef JOCUS_JUGGLE_NOTATION_STATES_H
#define JOCUS_JUGGLE_NOTATION_STATES_H

#include "core/text.h"
#include "juggle/state.h"

enum state_style {
    STATE_DIGITS, /* 1011 */
    STATE_NUMBER, /* 11: the digits, read in some base */
    STATE_CROSSES /* xx-x: "now" on the left */
};

/* `base` is for STATE_NUMBER: one more than the most balls that a slot may hold. */
void state_spell_as(struct text *text, const struct juggling_state *state, bool handed,
                    enum state_style style, unsigned base);
/* As digits. */
void state_spell(struct text *text, const struct juggling_state *state, bool handed);

/* Whether the text starts with `state:`. */
bool state_is_named(const struct source *source);
/*
 * Reads `1011`, `xx-x` or `#11` (a number, whose digits in `base` are the state), alone or inside (,) and
 * <|>, with or without `state:` before it. `troupe` gets the jugglers and whether hands were given.
 */
bool state_read(struct job *job, const struct source *source, unsigned base, struct juggling_state *state,
                struct troupe *troupe);

#endif
