/*
 * Turns a script into a pattern, by deciding what the notation leaves unsaid: when each juggler's beats
 * fall, which hand makes each throw, and which catches it.
 *
 * As in Juggling Lab, lone throws alternate by the beat's number, an odd throw changes hands, x reverses
 * that, and an odd period without x or pairs swaps hands when it repeats. Where that comes to plain
 * alternation, the hands are left out of the pattern.
 */
#include "juggle/notation/script.h"

#include <stdlib.h>

/* How far a written fraction may be from the true one. */
enum { TOLERANCE = 12 };

struct arranger {
    struct job *job;
    struct script *script;
    struct pattern *pattern;
    bool has_pairs, has_crosses;
};

static bool is_shared(const struct script *script)
{
    return (script->dialect & (DIALECT_PRECHAC | DIALECT_UNISON)) != 0;
}

static bool is_whole(int64_t ticks)
{
    return llabs(ticks + TOLERANCE) % JUGGLE_TICKS <= 2 * (int64_t)TOLERANCE;
}

/* Where jugglers come in threes, .3 means a third, and .6 and .7 mean two. */
static uint32_t exact_ticks(uint32_t ticks, unsigned jugglers)
{
    uint32_t fraction = ticks % JUGGLE_TICKS;
    if (jugglers % 3 != 0 || (fraction != 300 && fraction != 600 && fraction != 700)) {
        return ticks;
    }
    return ticks - fraction + (fraction == 300 ? 333 : 667);
}

/* The fewest jugglers among whom a beat divides as the fractions ask. */
static unsigned count_sharers(const cue_array *part)
{
    for (unsigned jugglers = 2; jugglers <= JUGGLE_MOST_JUGGLERS; jugglers++) {
        size_t fitting = 0;
        while (fitting < part->count &&
               is_whole((int64_t)exact_ticks(part->items[fitting].ticks, jugglers) * jugglers)) {
            fitting++;
        }
        if (fitting == part->count) {
            return jugglers;
        }
    }
    return 2;
}

/* Gives the one written part to every juggler. */
static bool share_part(struct job *job, struct script *script, unsigned sharers)
{
    const cue_array *part = &script->parts[0];
    script->jugglers = sharers > 0 ? sharers : count_sharers(part);
    script->has_delays = true;
    for (unsigned juggler = 1; juggler < script->jugglers; juggler++) {
        if (script->dialect & DIALECT_PRECHAC) {
            script->delays[juggler] = juggler * script->beats * JUGGLE_TICKS / script->jugglers;
        }
        for (size_t i = 0; i < part->count; i++) {
            if (!array_push(job, &script->parts[juggler], part->items[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool arrives_on_beat(const struct script *script, unsigned thrower, unsigned catcher, uint32_t ticks)
{
    return is_whole((int64_t)ticks + script->delays[thrower] % JUGGLE_TICKS + JUGGLE_TICKS -
                    script->delays[catcher] % JUGGLE_TICKS);
}

/* A bare p goes to the next juggler; if the delays are known, to the next who can catch it on a beat. */
static unsigned find_catcher(const struct script *script, unsigned thrower, const struct cue *cue)
{
    if (cue->catcher != CUE_PASSES_ON) {
        return cue->catcher == CUE_KEEPS ? thrower : cue->catcher - 1U;
    }
    for (unsigned step = 1; script->has_delays && step < script->jugglers; step++) {
        unsigned catcher = (thrower + step) % script->jugglers;
        if (arrives_on_beat(script, thrower, catcher, cue->ticks)) {
            return catcher;
        }
    }
    return (thrower + 1) % script->jugglers;
}

/* Spreads known delays along the passes, one step. Returns whether any became known. */
static bool spread_delays(struct script *script, bool *known)
{
    bool learned = false;
    for (unsigned thrower = 0; thrower < script->jugglers; thrower++) {
        for (size_t i = 0; known[thrower] && i < script->parts[thrower].count; i++) {
            const struct cue *cue = &script->parts[thrower].items[i];
            unsigned catcher = find_catcher(script, thrower, cue);
            if (!known[catcher]) {
                uint32_t delay = (script->delays[thrower] + cue->ticks) % JUGGLE_TICKS;
                script->delays[catcher] = is_whole(delay) ? 0 : delay;
                known[catcher] = learned = true;
            }
        }
    }
    return learned;
}

static void settle_delays(struct script *script)
{
    for (unsigned juggler = 0; juggler < script->jugglers; juggler++) {
        script->delays[juggler] = exact_ticks(script->delays[juggler], script->jugglers);
        for (size_t i = 0; i < script->parts[juggler].count; i++) {
            struct cue *cue = &script->parts[juggler].items[i];
            cue->ticks = exact_ticks(cue->ticks, script->jugglers);
        }
    }
    bool known[JUGGLE_MOST_JUGGLERS] = {0};
    for (unsigned juggler = 0; !script->has_delays && juggler < script->jugglers; juggler++) {
        known[juggler] = true;
        while (spread_delays(script, known)) {
        }
    }
}

static bool part_repeats(const cue_array *part, uint32_t beats, uint32_t times)
{
    size_t count = part->count / times;
    for (size_t i = count; count * times == part->count && i < part->count; i++) {
        const struct cue *now = &part->items[i];
        const struct cue *then = &part->items[i - count];
        if (now->beat != then->beat + beats || now->kind != then->kind || now->hand != then->hand ||
            now->ticks != then->ticks || now->catcher != then->catcher || now->crosses != then->crosses) {
            return false;
        }
    }
    return count * times == part->count;
}

/* The beats of the shortest stretch that the script merely repeats. */
static uint32_t shortest_stretch(const struct script *script)
{
    for (uint32_t beats = 1; beats < script->beats; beats++) {
        bool repeats = script->beats % beats == 0;
        for (unsigned juggler = 0; repeats && juggler < script->jugglers; juggler++) {
            repeats = part_repeats(&script->parts[juggler], beats, script->beats / beats);
        }
        if (repeats) {
            return beats;
        }
    }
    return script->beats;
}

/* The hands start afresh every `stretch` beats. */
static void choose_hands(struct arranger *arranger, cue_array *part, uint32_t stretch)
{
    uint32_t even_hand = RIGHT_HAND;
    for (size_t i = 0; i < part->count; i++) {
        struct cue *cue = &part->items[i];
        if (i > 0 && cue->beat / stretch != cue[-1].beat / stretch) {
            even_hand = RIGHT_HAND;
        }
        if (cue->mirrors > 0) {
            cue->hand = part->items[i - cue->mirrors].hand == RIGHT_HAND ? LEFT_HAND : RIGHT_HAND;
        } else if (cue->kind == CUE_HAND) {
            even_hand = cue->hand + cue->beat % stretch;
        } else if (cue->kind == CUE_TOSS) {
            cue->hand = (enum hand)((even_hand + cue->beat % stretch) % 2);
        }
        arranger->has_pairs = arranger->has_pairs || cue->kind == CUE_PAIR_TOSS;
        arranger->has_crosses = arranger->has_crosses || cue->crosses;
    }
}

/* Adds the toss between hands. Its beat is still the juggler's own, without the delay. */
static bool add_toss(const struct arranger *arranger, unsigned thrower, const struct cue *cue)
{
    const struct script *script = arranger->script;
    const struct troupe *troupe = &arranger->pattern->troupe;
    unsigned catcher = find_catcher(script, thrower, cue);
    if (!arrives_on_beat(script, thrower, catcher, cue->ticks)) {
        return job_fail_at(arranger->job, JOCUS_BAD_INPUT, script->source, cue->span,
                           catcher == thrower
                               ? SAY("Only a pass can last a fraction of a beat: 3.5p.",
                                     "Дробной может быть только передача партнёру: 3.5p.")
                               : SAY("This pass would arrive between the beats of juggler {0}.",
                                     "Эта передача пришла бы между тактами жонглёра {0}.",
                                     NUMBER(catcher + 1)));
    }
    uint32_t height =
        (cue->ticks + troupe->delay[thrower] + JUGGLE_TICKS / 2 - troupe->delay[catcher]) / JUGGLE_TICKS;
    if (height > JUGGLE_MOST_HEIGHT) {
        return refuse_height(arranger->job, script->source, cue->span);
    }
    bool is_straight =
        catcher != thrower && (troupe_is_staggered(troupe) || script->dialect & DIALECT_STRAIGHT);
    unsigned hand = (cue->hand + (is_straight ? 1 : height) + cue->crosses) % 2;
    return array_push(arranger->job, &arranger->pattern->tosses,
                      (struct toss){.beat = cue->beat,
                                    .height = (uint8_t)height,
                                    .from = (uint8_t)(2 * thrower + cue->hand),
                                    .to = (uint8_t)(2 * catcher + hand),
                                    .is_blank = cue->is_blank,
                                    .span = cue->span});
}

static uint32_t delayed_beat(const struct arranger *arranger, const struct toss *toss)
{
    return toss->beat + arranger->script->delays[toss->from / 2] / JUGGLE_TICKS;
}

/* Whether the hands simply take turns; if so, `troupe` says who starts. */
static bool hands_alternate(const struct arranger *arranger, struct troupe *troupe)
{
    const toss_array *tosses = &arranger->pattern->tosses;
    *troupe = arranger->pattern->troupe;
    troupe->handed = false;
    for (size_t i = 0; i < tosses->count; i++) {
        const struct toss *toss = &tosses->items[i];
        troupe->starts_left[toss->from / 2] = (toss->from + delayed_beat(arranger, toss)) % 2;
    }
    /* Préchac patterns are written without x: a pass goes to whichever hand is due. */
    bool catches_follow =
        !arranger->has_crosses && (troupe_is_staggered(troupe) || is_shared(arranger->script));
    for (size_t i = 0; i < tosses->count; i++) {
        const struct toss *toss = &tosses->items[i];
        uint32_t beat = delayed_beat(arranger, toss);
        if (troupe_hand(troupe, toss->from / 2, beat) != toss->from % 2 ||
            (!catches_follow && troupe_hand(troupe, toss->to / 2, beat + toss->height) != toss->to % 2)) {
            return false;
        }
    }
    return !arranger->has_pairs;
}

static bool add_mirror_image(struct job *job, struct pattern *pattern)
{
    size_t count = pattern->tosses.count;
    for (size_t i = 0; i < count; i++) {
        struct toss toss = pattern->tosses.items[i];
        toss.beat += pattern->period;
        toss.from ^= 1;
        toss.to ^= 1;
        if (!array_push(job, &pattern->tosses, toss)) {
            return false;
        }
    }
    pattern->period *= 2;
    return true;
}

static bool choose_lanes(const struct arranger *arranger)
{
    struct pattern *pattern = arranger->pattern;
    struct troupe alternating;
    if (hands_alternate(arranger, &alternating)) {
        pattern->troupe = alternating;
    } else if (pattern->period % 2 == 1 && !arranger->has_pairs && !arranger->has_crosses &&
               !add_mirror_image(arranger->job, pattern)) {
        return false;
    }
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        struct toss *toss = &pattern->tosses.items[i];
        toss->beat = delayed_beat(arranger, toss) % pattern->period;
        if (!pattern->troupe.handed) {
            toss->from /= 2;
            toss->to /= 2;
        }
    }
    pattern_tidy(pattern);
    return true;
}

bool script_arrange(struct job *job, struct script *script, unsigned sharers, struct pattern *pattern)
{
    if (is_shared(script) && !share_part(job, script, sharers)) {
        return false;
    }
    settle_delays(script);
    *pattern =
        (struct pattern){.troupe = {.jugglers = script->jugglers, .handed = true}, .period = script->beats};
    for (unsigned juggler = 0; juggler < script->jugglers; juggler++) {
        pattern->troupe.delay[juggler] = (uint16_t)(script->delays[juggler] % JUGGLE_TICKS);
    }
    struct arranger arranger = {.job = job, .script = script, .pattern = pattern};
    uint32_t stretch = script->dialect & DIALECT_RESTART ? shortest_stretch(script) : script->beats;
    for (unsigned juggler = 0; juggler < script->jugglers; juggler++) {
        cue_array *part = &script->parts[juggler];
        choose_hands(&arranger, part, stretch);
        for (size_t i = 0; i < part->count; i++) {
            if (part->items[i].kind != CUE_HAND && !add_toss(&arranger, juggler, &part->items[i])) {
                return false;
            }
        }
    }
    return choose_lanes(&arranger);
}
