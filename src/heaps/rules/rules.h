/*
 * The rules of a heap game: what one move may leave of one heap.
 *
 * Octal codes, subtraction sets and Grundy's game are all a short list of takes. Nim and Lasker's Nim take
 * any number, and a rule file is asked heap by heap. In every game a move leaves only smaller heaps.
 */
#ifndef JOCUS_HEAPS_RULES_RULES_H
#define JOCUS_HEAPS_RULES_RULES_H

#include "core/array.h"

#define HEAP_MOST INT64_C(2000000000000000000)

enum {
    HEAP_MOST_DIGITS = 1000,  /* of an octal code */
    HEAP_MOST_TAKES = 10000,  /* members of a subtraction set */
    HEAP_MOST_TAKEN = 1000000 /* the greatest of them */
};

enum heap_family {
    HEAPS_OCTAL, /* a subtraction set too: its digits are 3 */
    HEAPS_GRUNDY,
    HEAPS_NIM,
    HEAPS_LASKER,
    HEAPS_FILE
};

/* The bits of an octal digit, and one more. */
enum heap_leaves { LEAVES_NOTHING = 1, LEAVES_ONE = 2, LEAVES_TWO = 4, LEAVES_UNEQUAL = 8 };

struct heap_take {
    int64_t count;
    unsigned leaves; /* enum heap_leaves, or-ed; never 0 */
};

/* All that it points at is owned by the job that read it. */
struct heap_rules {
    enum heap_family family;
    const struct heap_take *takes; /* by ascending count; only for HEAPS_OCTAL and HEAPS_GRUNDY */
    size_t take_count;
    int64_t reach;     /* the greatest of their counts: the place of a code's last digit */
    bool splits;       /* some move leaves two heaps */
    bool bottles;      /* it is Kayles, and is told in bottles and rows */
    const char *key;   /* equal keys mean equal rules: "0.77", "take:1,3,4", "nim", or a file's text */
    const char *title; /* in the job's language: "Kayles (0.77)", "0.454" */
    const struct phrase *remark; /* how a heap stands for a position of the named game; or NULL */
    struct heap_file *file;
};

/* Whether a word is meant as a code or a subtraction set, well formed or not, or is a game's name. */
bool heap_rules_named(const char *word, size_t size);
/* Reads such a word, at `span` of `source`. Any other word fails with a list of what is understood. */
bool heap_rules_read(struct job *job, const struct source *source, struct span span,
                     struct heap_rules *rules);
/* The same for a whole string. */
bool heap_rules_of(struct job *job, const char *word, struct heap_rules *rules);

/* What is left after a move, before it is divided. */
struct heap_rest {
    int64_t total;
    enum heap_leaves leaves; /* one bit; LEAVES_NOTHING exactly when the total is 0 */
};

typedef ARRAY(struct heap_rest) heap_rest_array;

/* Replaces `rests` with the distinct rests of a heap, the largest first. In Nim there are `size` of them. */
bool heap_rests(struct job *job, const struct heap_rules *rules, int64_t size, heap_rest_array *rests);

/* A rest divides into `left` and `total - left` for each `left` from the least to the most. */

static inline int64_t heap_rest_least(struct heap_rest rest)
{
    return rest.leaves >= LEAVES_TWO ? 1 : 0;
}

static inline int64_t heap_rest_most(struct heap_rest rest)
{
    return rest.leaves >= LEAVES_TWO ? (rest.total - (rest.leaves == LEAVES_UNEQUAL)) / 2 : 0;
}

/* What a move leaves of a heap. 0 stands for no heap. */
struct heap_option {
    int64_t left, right;
};

typedef ARRAY(struct heap_option) heap_option_array;

/* Replaces `options` with the distinct options of a heap, each with left <= right. */
bool heap_options(struct job *job, const struct heap_rules *rules, int64_t size, heap_option_array *options);

/* Whether a move leaves these of a heap, in either order. */
bool heap_allows(struct job *job, const struct heap_rules *rules, int64_t size, struct heap_option option,
                 bool *allowed);
/* An option that takes as little as any. `found` is false if the heap has no move. */
bool heap_gentlest(struct job *job, const struct heap_rules *rules, int64_t size, struct heap_option *option,
                   bool *found);

/* Nim and Lasker's Nim: any number may be taken, and the Grundy values come from a formula. */
static inline bool heap_takes_any(const struct heap_rules *rules)
{
    return rules->family == HEAPS_NIM || rules->family == HEAPS_LASKER;
}

#endif
