#include "juggle/search/spelling.h"

#include "juggle/notation/spell.h"

#include <stdio.h>
#include <string.h>

/* Pieces are copied a whole block at a time, which is one instruction; the next overwrites the excess. */
enum { BLOCK = 16 };

/* After another throw, the letter for 33 would be read as its mark. */
static const char GUARDED_X[] = "{33}";

/* Adds the tosses of a move, with a 0 for every lane; pattern_tidy removes those that are not alone. */
static bool add_move(struct job *job, const struct space *space, uint32_t move, struct pattern *pattern)
{
    size_t count = 0;
    const struct flight *flights = space_move(space, move, &count);
    for (size_t i = 0; i < count + space->lanes; i++) {
        uint8_t lane = (uint8_t)(i - count);
        struct toss toss =
            flight_toss(space->request, i < count ? flights[i] : (struct flight){lane, lane, 0});
        toss.beat = pattern->period;
        if (!array_push(job, &pattern->tosses, toss)) {
            return false;
        }
    }
    pattern->period += request_pace(space->request);
    return true;
}

bool cycle_to_pattern(struct job *job, const struct space *space, const uint32_t *cycle, size_t steps,
                      struct pattern *pattern)
{
    *pattern = (struct pattern){.troupe = request_troupe(space->request)};
    for (size_t i = 0; i < steps; i++) {
        if (!add_move(job, space, space->edges.items[cycle[i]].move, pattern)) {
            return false;
        }
    }
    pattern_tidy(pattern);
    return true;
}

/* Spells each move as a pattern of its own, and adds its jugglers' parts to `all`, each ending in a `|`. */
static bool spell_moves(struct job *job, const struct space *space, struct text *all)
{
    struct pattern pattern = {.troupe = request_troupe(space->request)};
    struct text one = text_new(job);
    size_t bracket = space->request->jugglers > 1;
    for (uint32_t move = 0; move < space->moves.count; move++) {
        pattern.period = 0;
        pattern.tosses.count = 0;
        text_cut(&one, 0);
        if (!add_move(job, space, move, &pattern)) {
            return false;
        }
        pattern_tidy(&pattern);
        pattern_spell(&one, &pattern);
        if (!job_ok(job)) {
            return false;
        }
        text_add_bytes(all, one.bytes + bracket, one.size - 2 * bracket);
        text_add_char(all, '|');
    }
    return job_ok(job);
}

bool spelling_begin(struct job *job, struct spelling *spelling, const struct space *space)
{
    struct text all = text_new(job);
    if (!spell_moves(job, space, &all)) {
        return false;
    }
    *spelling = (struct spelling){.space = space, .stride = BLOCK};
    for (const char *part = text_string(&all); *part; part = strchr(part, '|') + 1) {
        size_t room = ((strcspn(part, "|") + strlen(GUARDED_X)) / BLOCK + 1) * BLOCK;
        spelling->stride = room > spelling->stride ? room : spelling->stride;
    }
    size_t jugglers = space->request->jugglers;
    size_t count = space->moves.count * jugglers;
    spelling->pieces = job_alloc(job, count + SHORT_COPY / BLOCK, spelling->stride);
    spelling->sizes = job_alloc(job, count, sizeof *spelling->sizes);
    const char *part = text_string(&all);
    for (size_t i = 0; spelling->pieces && spelling->sizes && i < count; i++) {
        size_t place = i % jugglers * space->moves.count + i / jugglers;
        size_t size = strcspn(part, "|");
        const char *opening = jugglers > 1 ? " " : *part == 'x' ? GUARDED_X : "";
        size_t replaced = opening == GUARDED_X;
        spelling->sizes[place] =
            (uint16_t)snprintf(spelling->pieces + place * spelling->stride, spelling->stride, "%s%.*s",
                               opening, (int)(size - replaced), part + replaced);
        part += size + 1;
    }
    text_free(&all);
    return job_ok(job);
}

static inline char *join_pieces(const struct spelling *spelling, size_t stride, const uint32_t *cycle,
                                size_t steps, unsigned juggler, char *out)
{
    /* Local copies, since a store through `out` might change anything else. */
    const struct space_edge *edges = spelling->space->edges.items;
    size_t first = (size_t)juggler * spelling->space->moves.count;
    const char *pieces = spelling->pieces + first * stride;
    const uint16_t *sizes = spelling->sizes + first;
    for (size_t i = 0; i < steps; i++) {
        uint32_t move = edges[cycle[i]].move;
        size_t size = sizes[move];
        memcpy(out, pieces + move * stride, stride);
        out += size;
    }
    return out;
}

char *spell_part(const struct spelling *spelling, const uint32_t *cycle, size_t steps, unsigned juggler,
                 char *out)
{
    return spelling->stride == BLOCK ? join_pieces(spelling, BLOCK, cycle, steps, juggler, out)
                                     : join_pieces(spelling, spelling->stride, cycle, steps, juggler, out);
}

char *spell_cycle(const struct spelling *spelling, const uint32_t *cycle, size_t steps, char *out)
{
    unsigned jugglers = spelling->space->request->jugglers;
    if (jugglers == 1) {
        char *end = spell_part(spelling, cycle, steps, 0, out);
        size_t guard = strlen(GUARDED_X);
        if (*out == '{' && memcmp(out, GUARDED_X, guard) == 0) {
            *out = 'x';
            memmove(out + 1, out + guard, (size_t)(end - out) - guard);
            end -= guard - 1;
        }
        return end;
    }
    for (unsigned juggler = 0; juggler < jugglers; juggler++) {
        char *space = out;
        out = spell_part(spelling, cycle, steps, juggler, out);
        *space = juggler == 0 ? '<' : '|';
    }
    *out = '>';
    return out + 1;
}
