#include "juggle/transition/matching.h"

#include "core/number.h"
#include "juggle/notation/spell.h"

#include <string.h>

static const uint32_t NOWHERE = UINT32_MAX;

static bool is_forbidden(const struct transition_request *request, const struct toss *toss)
{
    unsigned forbidden = request->limits.forbidden[toss->height];
    if (forbidden == 0) {
        return false;
    }
    bool crosses = toss_has_cross(&request->troupe, toss);
    bool passes = toss_is_pass(&request->troupe, toss);
    return (forbidden & (FORBID_ALL | crosses * FORBID_CROSSES | passes * FORBID_PASSES |
                         (crosses && passes) * FORBID_CROSSING_PASSES)) != 0;
}

static bool may_go(const struct matching *matching, const struct token *token, uint32_t place)
{
    uint32_t end = matching->length;
    uint32_t from = token->slot / matching->lanes;
    uint32_t to = place / matching->lanes;
    if (token->slot == matching->outside) {
        return to <= end;
    }
    if (place == matching->outside || place == token->slot) {
        return place == matching->outside || !token->must_throw;
    }
    if (from >= end || to <= from || to - from > matching->height) {
        return false;
    }
    struct toss toss = {.height = (uint8_t)(to - from),
                        .from = (uint8_t)(token->slot % matching->lanes),
                        .to = (uint8_t)(place % matching->lanes)};
    return !is_forbidden(matching->request, &toss) &&
           (toss.height > 1 || toss_ticks(&matching->request->troupe, &toss) >= JUGGLE_TICKS);
}

/* The next place that may_go could allow, from `place` on; it skips the stretches that never can. */
static uint32_t next_candidate(const struct matching *matching, const struct token *token, uint32_t place)
{
    if (token->slot == matching->outside || place > matching->outside) {
        return place;
    }
    uint32_t reach = (token->slot / matching->lanes + matching->height + 1) * matching->lanes;
    return place < token->slot ? token->slot : place < reach ? place : matching->outside;
}

/* Moves each token of the chain that a search found on to the place that it reached. */
static void shift_chain(struct matching *matching, uint32_t place)
{
    matching->room.items[place]--;
    while (place != NOWHERE) {
        struct token *token = &matching->tokens.items[matching->comes.items[place]];
        uint32_t left = token->place;
        token->place = place;
        place = left;
    }
}

static void forget_searches(struct matching *matching)
{
    memset(matching->comes.items, 0xff, (matching->outside + 1) * sizeof *matching->comes.items);
}

/*
 * Finds a place for a token that has none, breadth first, moving only tokens from `movable` on. It passes
 * over the places that were reached since forget_searches.
 */
static bool settle(struct matching *matching, uint32_t homeless, size_t movable)
{
    const struct token *tokens = matching->tokens.items;
    uint32_t *comes = matching->comes.items;
    uint32_t *waiting = matching->waiting.items;
    waiting[0] = homeless;
    for (size_t seen = 0, count = 1; seen < count; seen++) {
        const struct token *token = &tokens[waiting[seen]];
        for (uint32_t place = next_candidate(matching, token, 0); place <= matching->outside;
             place = next_candidate(matching, token, place + 1)) {
            if (comes[place] == NOWHERE && may_go(matching, token, place)) {
                comes[place] = waiting[seen];
                if (matching->room.items[place] > 0) {
                    shift_chain(matching, place);
                    return true;
                }
            }
        }
        for (size_t other = movable; other < matching->tokens.count; other++) {
            if (tokens[other].place != NOWHERE && comes[tokens[other].place] == waiting[seen]) {
                waiting[count++] = (uint32_t)other;
            }
        }
    }
    return false;
}

/* Gives token `index` this place, if the tokens after it can make way. */
static bool try_place(struct matching *matching, size_t index, uint32_t place)
{
    struct token *tokens = matching->tokens.items;
    uint32_t before = tokens[index].place;
    if (place == before) {
        return true;
    }
    size_t holder = index + 1;
    while (holder < matching->tokens.count && tokens[holder].place != place) {
        holder++;
    }
    if (holder == matching->tokens.count) {
        return false;
    }
    tokens[index].place = place;
    tokens[holder].place = NOWHERE;
    matching->room.items[before]++;
    if (settle(matching, (uint32_t)holder, index + 1)) {
        return true;
    }
    matching->room.items[before]--;
    tokens[holder].place = place;
    tokens[index].place = before;
    return false;
}

/* No place that a failed search reached has a chain to the token's own, so each is searched only once. */
static bool advance_token(struct matching *matching, size_t index)
{
    struct token *token = &matching->tokens.items[index];
    forget_searches(matching);
    for (uint32_t place = next_candidate(matching, token, token->next); place <= matching->outside;
         place = next_candidate(matching, token, place + 1)) {
        if (matching->comes.items[place] == NOWHERE && may_go(matching, token, place) &&
            try_place(matching, index, place)) {
            token->next = place + 1;
            return true;
        }
    }
    return false;
}

bool matching_next(struct matching *matching)
{
    struct token *tokens = matching->tokens.items;
    size_t count = matching->tokens.count;
    /* `fixed` is one too many once a matching has been given out, which also serves for no tokens. */
    size_t index = matching->fixed == 0 ? 0 : count - 1;
    if (matching->fixed > 0 && count == 0) {
        return false;
    }
    while (index < count) {
        if (!advance_token(matching, index)) {
            if (index-- == 0) {
                return false;
            }
        } else if (++index < count) {
            /* The tokens of one slot are alike, so they take their places in order. */
            tokens[index].next = tokens[index].slot == tokens[index - 1].slot ? tokens[index - 1].place : 0;
        }
    }
    matching->fixed = count + 1;
    return true;
}

static bool add_tokens(struct matching *matching, uint32_t slot, int64_t count, bool last_must_throw)
{
    if ((int64_t)matching->tokens.count + count > TRANSITION_MOST_THROWS) {
        return job_fail(matching->job, JOCUS_LIMIT,
                        SAY("A transition may have room for at most {0} throws.",
                            "В переходе может быть место не больше чем для {0} бросков.",
                            NUMBER(TRANSITION_MOST_THROWS)));
    }
    for (int64_t made = 1; made <= count; made++) {
        struct token token = {slot, NOWHERE, 0, last_must_throw && made == count};
        if (!array_push(matching->job, &matching->tokens, token)) {
            return false;
        }
    }
    return true;
}

/* Lays out the tokens and places. `fits` is false if some slot is overfull before anything is thrown. */
static bool lay_out(struct matching *matching, const struct juggling_state *from,
                    const struct juggling_state *to, bool *fits)
{
    const struct transition_request *request = matching->request;
    int64_t multiplex = request->limits.multiplex;
    int64_t gained = (int64_t)state_balls(to) - state_balls(from);
    bool laid = add_tokens(matching, matching->outside, gained, false);
    matching->room.items[matching->outside] = (int32_t)greatest_of(-gained, 0);
    *fits = true;
    for (uint32_t slot = 0; laid && *fits && slot < matching->outside; slot++) {
        uint32_t beat = slot / matching->lanes;
        unsigned lane = slot % matching->lanes;
        int64_t kept = beat < matching->length ? 0 : state_at(to, beat - matching->length, lane);
        /* Balls may also be dropped on the beat after the last, out of what the last state does not keep. */
        bool has_turn = (beat < matching->length || (beat == matching->length && gained < 0)) &&
                        !(request->sync && beat % 2 == 1);
        int64_t holds = has_turn ? multiplex : kept;
        matching->room.items[slot] = (int32_t)(holds - state_at(from, beat, lane));
        *fits = matching->room.items[slot] >= 0;
        laid = add_tokens(matching, slot, holds - kept,
                          (request->limits.forbidden[0] & FORBID_ALL) && beat < matching->length &&
                              (request->sync || !request->troupe.handed));
    }
    return laid;
}

bool matching_begin(struct matching *matching, const struct juggling_state *from,
                    const struct juggling_state *to, uint32_t length, unsigned height, bool *exists)
{
    struct job *job = matching->job;
    matching->lanes = from->lanes;
    matching->height = height;
    matching->length = length;
    matching->outside =
        (uint32_t)greatest_of(from->height, length + greatest_of(to->height, 1)) * from->lanes;
    matching->tokens.count = matching->fixed = 0;
    if (!array_reserve(job, &matching->room, matching->outside + 1) ||
        !array_reserve(job, &matching->comes, matching->outside + 1) ||
        !lay_out(matching, from, to, exists) ||
        !array_reserve(job, &matching->waiting, matching->tokens.count + 1)) {
        return false;
    }
    /* Late tokens have the fewest places to choose from, so they choose first. */
    for (size_t index = matching->tokens.count; *exists && index-- > 0;) {
        forget_searches(matching);
        *exists = settle(matching, (uint32_t)index, 0);
    }
    return true;
}

bool matching_tosses(const struct matching *matching, toss_array *tosses)
{
    for (size_t i = 0; i < matching->tokens.count; i++) {
        const struct token *token = &matching->tokens.items[i];
        if (token->place == token->slot) {
            continue;
        }
        uint32_t from = token->slot == matching->outside ? token->place : token->slot;
        uint32_t to = token->place == matching->outside ? token->slot : token->place;
        struct toss toss = {.beat = from / matching->lanes,
                            .height = (uint8_t)(to / matching->lanes - from / matching->lanes),
                            .from = (uint8_t)(from % matching->lanes),
                            .to = (uint8_t)(to % matching->lanes),
                            .kind = from != token->slot  ? TOSS_PICK_UP
                                    : to != token->place ? TOSS_DROP
                                                         : TOSS_THROW};
        if (!array_push(matching->job, tosses, toss)) {
            return false;
        }
    }
    return true;
}

void matching_free(struct matching *matching)
{
    job_free(matching->job, matching->tokens.items);
    job_free(matching->job, matching->room.items);
    job_free(matching->job, matching->comes.items);
    job_free(matching->job, matching->waiting.items);
}
