/* Writes patterns in Juggling Lab's notation. pattern_read gives back what pattern_spell wrote. */
#ifndef JOCUS_JUGGLE_NOTATION_SPELL_H
#define JOCUS_JUGGLE_NOTATION_SPELL_H

#include "core/text.h"
#include "juggle/pattern.h"

/* 0 to 9, a to z, then {36}. */
void height_spell(struct text *text, unsigned height);
/* Whether it is written with x: it goes to the other hand than the notation assumes. */
bool toss_has_cross(const struct troupe *troupe, const struct toss *toss);
/* One toss with its marks: `4x`, `3p`, `3p2` among three jugglers or more, `3.5p`. */
void toss_spell(struct text *text, const struct troupe *troupe, const struct toss *toss);
/* The tosses of one slot, highest first: `3`, `[54]`, `[3p/3]`; `0` if there are none. */
void slot_spell(struct text *text, const struct troupe *troupe, const struct toss *tosses, size_t count);

/* `531`, `(4,2x)(2x,4)`, `<3p 3|3p 3>`. A throw of 33 after another is {33}, or it would be a mark. */
void pattern_spell(struct text *text, const struct pattern *pattern);
/* The same without those braces. Where lanes are hands, the first lone throw names its hand: `R4x`. */
void passage_spell(struct text *text, const struct pattern *passage);
/* One beat of either; a pair, without the ! that it would have alone. */
void beat_spell(struct text *text, const struct pattern *pattern, uint32_t beat);

/* Patterns and passages as strings that the job owns. Never NULL. */
const char *pattern_text(struct job *job, const struct pattern *pattern);
const char *passage_text(struct job *job, const struct pattern *passage);

#endif
