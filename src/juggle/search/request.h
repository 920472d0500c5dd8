/* What a user asks of a search for patterns. */
#ifndef JOCUS_JUGGLE_SEARCH_REQUEST_H
#define JOCUS_JUGGLE_SEARCH_REQUEST_H

#include "core/shard.h"
#include "juggle/notation/throws.h"
#include "juggle/state.h"

enum {
    SEARCH_MOST_BALLS = 200,
    SEARCH_MOST_PERMUTED = 7, /* jugglers, when patterns that differ only in who is who are removed */
    SEARCH_MOST_REQUIRED = 8, /* throws and states together */
    SEARCH_MOST_EXPRESSION = 200,
    SEARCH_ANY = 1 << 30 /* as a height or a period */
};

/* A pattern is a closed walk through the states, and starts at the least of its states. */
enum pattern_kind {
    PATTERNS_BASIC, /* that state does not recur */
    PATTERNS_ALL,
    PATTERNS_PRIME,     /* no state recurs */
    PATTERNS_SUPERPRIME /* a prime with one link out of each shift cycle that it visits, into another */
};

enum pattern_start { START_ANYWHERE, START_GROUND, START_EXCITED };

typedef ARRAY(struct source) source_array;

/* Borrows its strings. Heights and periods are in beats. */
struct pattern_request {
    unsigned balls, height;
    unsigned least_period, most_period;

    unsigned jugglers, multiplex; /* at least 1 */
    bool sync;
    bool four_handed; /* one lane, whose beats two jugglers take in turn */
    bool squeezes, no_clusters;

    enum pattern_kind kind;
    enum pattern_start start;
    bool rotations, permutations, longest;

    throw_class_array needed, forbidden;
    ARRAY(struct juggling_state) through;
    source_array includes, excludes; /* regular expressions */
    const char *partner;             /* the last juggler's throws, without spaces; or NULL */
    bool true_multiplex, connected, symmetric;

    bool inverse; /* a listing shows each pattern's inverse */

    struct shard shard;
    const char *question; /* names the request in the store */
};

/* The beats from one throw of a hand to its next chance. */
static inline unsigned request_pace(const struct pattern_request *request)
{
    return request->sync ? 2 : 1;
}

static inline struct troupe request_troupe(const struct pattern_request *request)
{
    return (struct troupe){.jugglers = request->jugglers, .handed = request->sync};
}

static inline unsigned request_lanes(const struct pattern_request *request)
{
    return request->jugglers * request_pace(request);
}

static inline bool request_is_plain(const struct pattern_request *request)
{
    return request_lanes(request) == 1 && request->multiplex == 1;
}

static inline bool request_is_prime(const struct pattern_request *request)
{
    return request->kind == PATTERNS_PRIME || request->kind == PATTERNS_SUPERPRIME;
}

#endif
