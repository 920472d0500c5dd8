#include "juggle/notation/spell.h"

#include <string.h>

enum { LETTER_X = 33, LAST_LETTER = 35 };

void height_spell(struct text *text, unsigned height)
{
    if (height <= LAST_LETTER) {
        text_add_char(text, "0123456789abcdefghijklmnopqrstuvwxyz"[height]);
    } else {
        text_format(text, "{%u}", height);
    }
}

/* As passers write it: 3.5 and 3.25, but 3.3 and 3.7 for thirds. */
static void spell_fraction(struct text *text, int32_t ticks)
{
    int32_t hundredths = (ticks + 5) / 10;
    if (hundredths == 33 || hundredths == 67) {
        text_add(text, hundredths == 33 ? ".3" : ".7");
    } else if (hundredths % 10 == 0) {
        text_format(text, ".%d", (int)(hundredths / 10));
    } else {
        text_format(text, ".%02d", (int)hundredths);
    }
}

bool toss_has_cross(const struct troupe *troupe, const struct toss *toss)
{
    bool changes_hand = troupe_hand(troupe, toss->from, toss->beat) !=
                        troupe_hand(troupe, toss->to, toss->beat + toss->height);
    if (toss_is_pass(troupe, toss) && troupe_is_staggered(troupe)) {
        return troupe->handed && !changes_hand;
    }
    return changes_hand != (toss->height % 2 == 1);
}

/* Straight after another toss, the letter for 33 would be read as its mark; `guarded` writes {33} there. */
static void spell_toss(struct text *text, const struct troupe *troupe, const struct toss *toss, bool guarded)
{
    if (toss->is_blank || toss->kind != TOSS_THROW) {
        text_add(text, toss->is_blank ? "?" : toss->kind == TOSS_PICK_UP ? "+" : "-");
        return;
    }
    int32_t ticks = toss_ticks(troupe, toss);
    if (guarded && ticks / JUGGLE_TICKS == LETTER_X && text->size > 0 &&
        !strchr(" <|/[])!RL", text->bytes[text->size - 1])) {
        text_format(text, "{%d}", LETTER_X);
    } else {
        height_spell(text, (unsigned)(ticks / JUGGLE_TICKS));
    }
    if (ticks % JUGGLE_TICKS != 0) {
        spell_fraction(text, ticks % JUGGLE_TICKS);
    }
    if (toss_has_cross(troupe, toss)) {
        text_add_char(text, 'x');
    }
    if (toss_is_pass(troupe, toss)) {
        text_add_char(text, 'p');
        if (troupe->jugglers > 2) {
            text_add_number(text, troupe_juggler(troupe, toss->to) + 1);
        }
    }
}

void toss_spell(struct text *text, const struct troupe *troupe, const struct toss *toss)
{
    spell_toss(text, troupe, toss, false);
}

void slot_spell(struct text *text, const struct troupe *troupe, const struct toss *tosses, size_t count)
{
    if (count == 0) {
        text_add_char(text, '0');
        return;
    }
    for (; count > 0 && tosses->kind != TOSS_THROW; count--) {
        toss_spell(text, troupe, tosses++);
    }
    text_add(text, count > 1 ? "[" : "");
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && troupe->jugglers > 1) {
            text_add_char(text, '/');
        }
        spell_toss(text, troupe, &tosses[i], i > 0);
    }
    text_add(text, count > 1 ? "]" : "");
}

/* Writes one juggler's part. */
struct speller {
    struct text *text;
    const struct pattern *pattern;
    unsigned juggler;
    bool is_passage;
    bool starts_with_pair; /* even if one hand has no turn: see would_swap_hands */
    bool hand_is_known;
    unsigned even_hand; /* the hand to which a reader gives the even beats */
};

struct slot {
    const struct toss *tosses;
    size_t count;
};

static struct slot find_slot(const struct pattern *pattern, uint32_t beat, unsigned lane)
{
    struct slot slot = {0};
    const struct toss *tosses = pattern->tosses.items;
    for (size_t i = pattern_seek(pattern, beat); i < pattern->tosses.count && tosses[i].beat == beat; i++) {
        if (tosses[i].from == lane && slot.count++ == 0) {
            slot.tosses = &tosses[i];
        }
    }
    return slot;
}

static void spell_lone_slot(struct speller *speller, struct slot slot)
{
    const struct troupe *troupe = &speller->pattern->troupe;
    if (slot.count > 0 && (slot.tosses->height > 0 || slot.tosses->kind != TOSS_THROW)) {
        enum hand hand = troupe_hand(troupe, slot.tosses->from, slot.tosses->beat);
        unsigned even_hand = (hand + slot.tosses->beat) % 2;
        if (troupe->handed && (!speller->hand_is_known || even_hand != speller->even_hand)) {
            text_add_char(speller->text, hand == RIGHT_HAND ? 'R' : 'L');
        }
        speller->hand_is_known = true;
        speller->even_hand = even_hand;
    }
    if (slot.count == 1 && !speller->is_passage) {
        spell_toss(speller->text, troupe, slot.tosses, true);
    } else {
        slot_spell(speller->text, troupe, slot.tosses, slot.count);
    }
}

/* Returns the number of beats written: a pair takes the silent beat after it along. */
static uint32_t spell_beat(struct speller *speller, uint32_t beat)
{
    const struct pattern *pattern = speller->pattern;
    if (!pattern->troupe.handed) {
        spell_lone_slot(speller, find_slot(pattern, beat, speller->juggler));
        return 1;
    }
    unsigned lane = 2 * speller->juggler;
    struct slot right = find_slot(pattern, beat, lane + RIGHT_HAND);
    struct slot left = find_slot(pattern, beat, lane + LEFT_HAND);
    if ((right.count == 0 || left.count == 0) && !(beat == 0 && speller->starts_with_pair)) {
        spell_lone_slot(speller, right.count > 0 ? right : left);
        return 1;
    }
    text_add_char(speller->text, '(');
    slot_spell(speller->text, &pattern->troupe, left.tosses, left.count);
    text_add_char(speller->text, ',');
    slot_spell(speller->text, &pattern->troupe, right.tosses, right.count);
    bool rests = beat + 1 < pattern->period && find_slot(pattern, beat + 1, lane + RIGHT_HAND).count == 0 &&
                 find_slot(pattern, beat + 1, lane + LEFT_HAND).count == 0;
    text_add(speller->text, rests || beat == pattern->period ? ")" : ")!");
    return rests ? 2 : 1;
}

/* A passage may end with pick-ups or drops, on the beat after its last. */
static bool ends_with_change(const struct pattern *pattern, unsigned juggler)
{
    for (size_t i = pattern_seek(pattern, pattern->period); i < pattern->tosses.count; i++) {
        if (troupe_juggler(&pattern->troupe, pattern->tosses.items[i].from) == juggler) {
            return true;
        }
    }
    return false;
}

/* An odd period is read as swapping hands when it repeats, unless it has a pair or a juggler's own x. */
static bool would_swap_hands(const struct pattern *pattern)
{
    const struct toss *tosses = pattern->tosses.items;
    bool swaps = pattern->troupe.handed && pattern->period % 2 == 1;
    for (size_t i = 0; swaps && i < pattern->tosses.count; i++) {
        const struct toss *toss = &tosses[i];
        bool ends_pair = i > 0 && toss[-1].beat == toss->beat && (toss[-1].from ^ toss->from) == 1;
        swaps =
            !ends_pair && (toss_is_pass(&pattern->troupe, toss) || !toss_has_cross(&pattern->troupe, toss));
    }
    return swaps;
}

static void spell_part(struct text *text, const struct pattern *pattern, unsigned juggler, bool is_passage)
{
    const struct troupe *troupe = &pattern->troupe;
    struct speller speller = {.text = text,
                              .pattern = pattern,
                              .juggler = juggler,
                              .is_passage = is_passage,
                              .starts_with_pair = !is_passage && would_swap_hands(pattern),
                              .hand_is_known = !is_passage,
                              .even_hand = RIGHT_HAND};
    if (!troupe->handed && !is_passage && troupe->starts_left[juggler]) {
        text_add_char(text, 'L');
    }
    uint32_t end = pattern->period + ends_with_change(pattern, juggler);
    for (uint32_t beat = 0; beat < end;) {
        text_add(text, beat > 0 && troupe->jugglers > 1 ? " " : "");
        beat += spell_beat(&speller, beat);
    }
}

/* A reader works out the delays by following the passes from the first juggler. */
static bool passes_show_delays(const struct pattern *pattern)
{
    const struct troupe *troupe = &pattern->troupe;
    unsigned reached = 1;
    for (unsigned step = 1; step < troupe->jugglers; step++) {
        for (size_t i = 0; i < pattern->tosses.count; i++) {
            const struct toss *toss = &pattern->tosses.items[i];
            reached |= (reached >> troupe_juggler(troupe, toss->from) & 1)
                       << troupe_juggler(troupe, toss->to);
        }
    }
    return troupe->delay[0] == 0 && reached + 1 == 1U << troupe->jugglers;
}

static void spell_delays(struct text *text, const struct troupe *troupe)
{
    for (unsigned juggler = 0; juggler < troupe->jugglers; juggler++) {
        text_add(text, juggler == 0 ? "{0" : ",0");
        if (troupe->delay[juggler] > 0) {
            spell_fraction(text, troupe->delay[juggler]);
        }
    }
    text_add_char(text, '}');
}

static void spell_parts(struct text *text, const struct pattern *pattern, bool is_passage)
{
    bool is_passing = pattern->troupe.jugglers > 1;
    if (pattern->period == 0 && pattern->tosses.count == 0) {
        return;
    }
    for (unsigned juggler = 0; juggler < pattern->troupe.jugglers; juggler++) {
        text_add(text, !is_passing ? "" : juggler == 0 ? "<" : "|");
        spell_part(text, pattern, juggler, is_passage);
    }
    text_add(text, is_passing ? ">" : "");
}

void pattern_spell(struct text *text, const struct pattern *pattern)
{
    if (troupe_is_staggered(&pattern->troupe) && !passes_show_delays(pattern)) {
        spell_delays(text, &pattern->troupe);
    }
    spell_parts(text, pattern, false);
}

void passage_spell(struct text *text, const struct pattern *passage)
{
    spell_parts(text, passage, true);
}

void beat_spell(struct text *text, const struct pattern *pattern, uint32_t beat)
{
    struct pattern one = {.troupe = pattern->troupe};
    if (pattern_append(text->job, &one, pattern, beat, 1) && one.tosses.count > 0) {
        one.period = 0;
        passage_spell(text, &one);
    }
    job_free(text->job, one.tosses.items);
}

const char *pattern_text(struct job *job, const struct pattern *pattern)
{
    struct text text = text_new(job);
    pattern_spell(&text, pattern);
    return text_string(&text);
}

const char *passage_text(struct job *job, const struct pattern *passage)
{
    struct text text = text_new(job);
    passage_spell(&text, passage);
    return text_string(&text);
}
