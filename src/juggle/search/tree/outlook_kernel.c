#include "juggle/search/tree/outlook.h"

typedef uint64_t block __attribute__((vector_size(OUTLOOK_BLOCK * sizeof(uint64_t)), may_alias));

/* The sizes are passed apart from the outlook so that the usual ones can be compiled in. */
struct sizes {
    size_t ring_words, planes, words;
};

/* Finds the vertices that can be reached from the path or some members, and those that can reach them. */
__attribute__((always_inline)) static inline void gather(const struct outlook *outlook, struct sizes sizes,
                                                         const struct prospect *prospect,
                                                         const uint64_t *rows, const uint64_t *members,
                                                         size_t member_words)
{
    size_t blocks = sizes.words / OUTLOOK_BLOCK;
    const block *ends = (const block *)outlook->vertex_rows;
    for (size_t part = 0; part < blocks; part++) {
        block ins = ends[(size_t)outlook->bit_of[prospect->at] * 2 * blocks + part];
        block outs = ends[((size_t)outlook->bit_of[prospect->origin] * 2 + 1) * blocks + part];
        for (size_t word = 0; word < member_words; word++) {
            for (uint64_t rest = members[word]; rest; rest &= rest - 1) {
                const block *row =
                    (const block *)rows + (word * 64 + (size_t)__builtin_ctzll(rest)) * 2 * blocks;
                ins |= row[part];
                outs |= row[blocks + part];
            }
        }
        ((block *)outlook->support)[part] = ins;
        ((block *)outlook->support)[blocks + part] = outs;
    }
}

__attribute__((always_inline)) static inline bool can_pay(const struct outlook *outlook, struct sizes sizes,
                                                          struct prospect *prospect)
{
    const uint64_t *ins = outlook->support;
    const uint64_t *outs = ins + sizes.words;
    int entries = !has_bit(ins, outlook->bit_of[prospect->origin]);
    int first_exit = !has_bit(outs, outlook->bit_of[prospect->at]);
    int exits = 0;
    int mismatches = 0; /* rings that can be entered and left, but not at one vertex */
    for (size_t word = 0; word < sizes.ring_words; word++) {
        uint64_t entered = 0;
        uint64_t left = 0;
        uint64_t passed = 0;
        for (size_t plane = 0; plane < sizes.planes; plane++) {
            size_t place = plane * sizes.ring_words + word;
            entered |= ins[place];
            left |= outs[place];
            passed |= ins[place] & outs[place];
        }
        uint64_t untouched = prospect->untouched[word];
        entries += __builtin_popcountll(untouched & ~entered);
        exits += __builtin_popcountll(untouched & ~left);
        mismatches += __builtin_popcountll(untouched & entered & left & ~passed);
    }
    int slack = (int)prospect->slack;
    prospect->exits_owed = (uint32_t)exits;
    exits += first_exit;
    return entries <= slack && exits <= slack && entries + exits + mismatches <= 2 * slack;
}

/* Keeps alive those of `was_alive` that have support. False if a ring dies. */
__attribute__((always_inline)) static inline bool cull(const struct outlook *outlook, struct sizes sizes,
                                                       const struct prospect *prospect,
                                                       const uint64_t *was_alive, bool *has_changed)
{
    uint64_t dead_rings = 0;
    uint64_t changes = 0;
    for (size_t word = 0; word < sizes.ring_words; word++) {
        uint64_t living = 0;
        for (size_t plane = 0; plane < sizes.planes; plane++) {
            size_t place = plane * sizes.ring_words + word;
            uint64_t alive = was_alive[place] & prospect->untouched[word] & outlook->support[place] &
                             outlook->support[sizes.words + place];
            changes |= alive ^ was_alive[place];
            living |= prospect->alive[place] = alive;
        }
        dead_rings |= prospect->untouched[word] & ~living;
    }
    *has_changed = changes != 0;
    return dead_rings == 0;
}

__attribute__((always_inline)) static inline bool check(const struct outlook *outlook, struct sizes sizes,
                                                        struct prospect *prospect)
{
    gather(outlook, sizes, prospect, outlook->ring_rows, prospect->untouched, sizes.ring_words);
    if (!can_pay(outlook, sizes, prospect)) {
        return false;
    }
    bool has_changed = false;
    if (prospect->slack > 0) {
        return true;
    }
    if (!cull(outlook, sizes, prospect, prospect->was_alive ? prospect->was_alive : outlook->support,
              &has_changed)) {
        return false;
    }
    do {
        gather(outlook, sizes, prospect, outlook->vertex_rows, prospect->alive,
               sizes.planes * sizes.ring_words);
        if (!has_bit(outlook->support, outlook->bit_of[prospect->origin]) ||
            !cull(outlook, sizes, prospect, prospect->alive, &has_changed)) {
            return false;
        }
    } while (has_changed);
    return true;
}

bool KERNEL(outlook_check)(const struct outlook *outlook, struct prospect *prospect)
{
    if (outlook->ring_words == 1 && outlook->words == OUTLOOK_BLOCK) {
        return check(outlook, (struct sizes){1, OUTLOOK_BLOCK, OUTLOOK_BLOCK}, prospect);
    }
    return check(outlook, (struct sizes){outlook->ring_words, outlook->planes, outlook->words}, prospect);
}
