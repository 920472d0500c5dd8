/*
 * An urn holds a set of cycles that can be counted, and draws from it uniformly. The set includes all that a
 * request asks for, and perhaps more: rejecting the rest leaves the draws uniform.
 */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_URN_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_URN_H

#include "juggle/search/random/odds.h"
#include "juggle/search/random/trace.h"

enum urn_kind { URN_WALKS, URN_SUBSETS, URN_CARDS };

/* Its cycles lie in parts, which are drawn from one at a time. Owned by a job. */
struct urn {
    enum urn_kind kind;
    const struct pattern_request *request;
    struct stretch stretch; /* cards need no space */
    struct subsets subsets;
};

/* Takes a cycle in its least rotation. Its space may last only for the call. */
struct drawn {
    bool (*take)(struct job *job, void *context, const struct space *space, const uint32_t *cycle,
                 uint32_t steps);
    void *context;
    struct random *random;
};

/* The urns that between them hold all the request's periods. */
uint32_t urn_count(const struct pattern_request *request);

/* Makes one of those. `is_made` stays false if none would be of use. */
bool urn_make(struct job *job, const struct pattern_request *request, uint32_t number, struct urn *urn,
              bool *is_made);

/* Fills an empty tally with a weight for each part, by which one is to be chosen among those of all urns. */
bool urn_weigh(struct job *job, const struct urn *urn, struct tally *weights);

/* A part of an urn. Threads may share it. */
struct pot {
    const struct urn *urn;
    size_t part;
    uint32_t most_steps;
    struct odds odds;               /* of walks */
    const struct path_table *table; /* of subsets */
};

/* The part must have weight. */
struct pot pot_of(const struct urn *urn, size_t part);
/* Makes it ready to draw from, with memory of the job's. */
bool pot_open(struct job *job, struct pot *pot);
/* Makes `count` draws. Some may come to nothing. */
bool pot_draw(struct job *job, const struct pot *pot, size_t count, const struct drawn *drawn);

#endif
