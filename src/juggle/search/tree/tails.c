#include "juggle/search/tree/tails.h"

#include <string.h>

enum { MOST_TAILS_A_STOP = 256, MOST_TAILS = 1 << 16, TAILS_A_WALK_IN = 2 };

bool tails_begin(struct job *job, struct tails *tails, const struct space *space)
{
    *tails = (struct tails){0};
    return spelling_begin(job, &tails->spelling, space);
}

enum fit { FITS, CLASHES, OVERFLOWS };

static enum fit add_token(struct tail *tail, uint32_t token)
{
    for (size_t i = 0; token != NO_TOKEN && i < TAIL_TOKENS; i++) {
        if (tail->tokens[i] == token) {
            return CLASHES;
        }
        if (tail->tokens[i] == NO_TOKEN) {
            tail->tokens[i] = token;
            return FITS;
        }
    }
    return token == NO_TOKEN ? FITS : OVERFLOWS;
}

/* Puts the turn in front of each of its stop's tails, in room that is reserved. False if one overflows. */
static bool lengthen(struct tails *tails, const struct turn *turn)
{
    struct tail_range range = tails->of_stop.items[turn->stop];
    size_t size = 0;
    const char *piece = spelling_piece(&tails->spelling, turn->edge, &size);
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const struct tail *rest = &tails->all.items[i];
        struct tail *tail = &tails->all.items[tails->all.count];
        memcpy(tail->tokens, rest->tokens, sizeof tail->tokens);
        enum fit fit = add_token(tail, turn->state_token);
        fit = fit == FITS ? add_token(tail, turn->cycle_token) : fit;
        if (fit == OVERFLOWS || size + rest->size > SHORT_COPY) {
            return false;
        }
        char text[2 * SHORT_COPY];
        copy_short(copy_short(text, piece, size), rest->text, rest->size);
        memcpy(tail->text, text, SHORT_COPY);
        tail->size = (uint32_t)size + rest->size;
        tails->all.count += fit == FITS;
    }
    return range.exists;
}

static bool lay_stop(struct job *job, struct tails *tails, const struct turns *turns, size_t number)
{
    const struct junction *junction = &turns->junctions.items[number];
    uint32_t first = (uint32_t)tails->all.count;
    tails->of_stop.items[number] = (struct tail_range){0};
    if (junction->walks_out > MOST_TAILS_A_STOP ||
        junction->walks_out / TAILS_A_WALK_IN > junction->walks_in || first > MOST_TAILS ||
        turns->corridor.stops.items[number].node == turns->start) {
        return true;
    }
    if (!array_reserve(job, &tails->all, junction->walks_out)) {
        return false;
    }
    for (uint32_t i = 0; i < junction->into.count; i++) {
        if (!lengthen(tails, &turns->all.items[junction->into.first + i])) {
            tails->all.count = first;
            return true;
        }
    }
    tails->of_stop.items[number] = (struct tail_range){first, (uint32_t)tails->all.count - first, true};
    return true;
}

bool tails_lay(struct job *job, struct tails *tails, const struct turns *turns)
{
    size_t stops = turns->corridor.stops.count;
    tails->all.count = 0;
    if (!array_reserve(job, &tails->of_stop, stops) || !array_push(job, &tails->all, (struct tail){0})) {
        return false;
    }
    tails->of_stop.items[stops - 1] = (struct tail_range){0, 1, true};
    for (size_t i = stops - 1; i-- > 0;) {
        if (!lay_stop(job, tails, turns, i)) {
            return false;
        }
    }
    return true;
}

static inline bool is_barred(const token_mark *taken, const struct tail *tail)
{
    unsigned clashes = 0;
    for (size_t i = 0; i < TAIL_TOKENS; i++) {
        clashes |= taken[tail->tokens[i]];
    }
    return clashes;
}

size_t tails_print(const struct tails *tails, uint32_t stop, const token_mark *taken, const uint32_t *head,
                   size_t steps, struct printer *printer, struct lines *lines)
{
    struct tail_range range = tails->of_stop.items[stop];
    struct frame frame;
    if (!printer_frame(printer, head, steps, &frame) ||
        !array_reserve(lines->job, lines,
                       range.count * (frame.before.size + SHORT_COPY + frame.after.size) + SHORT_COPY)) {
        return 0;
    }
    /* A local copy, since a store through `out` might change anything else. */
    const struct frame own = frame;
    const struct tail *first = tails->all.items + range.first;
    char *out = lines->items + lines->count;
    size_t count = 0;
    for (const struct tail *tail = first; tail < first + range.count; tail++) {
        size_t is_kept = !taken || !is_barred(taken, tail);
        size_t size = tail->size;
        memcpy(copy_short(out, own.before.data, own.before.size), tail->text, SHORT_COPY);
        copy_short(out + own.before.size + size, own.after.data, own.after.size);
        out += (own.before.size + size + own.after.size) & -is_kept;
        count += is_kept;
    }
    lines->count = (size_t)(out - lines->items);
    return count;
}
