/* The four primes go through the same steps, one in each lane of a vector. */
#include "juggle/search/count/forests_kernel.h"

#include <string.h>

#ifdef JOCUS_KERNEL_AVX2
#include <immintrin.h>
#endif

typedef residue lanes __attribute__((vector_size(sizeof(struct residues)), may_alias));
typedef uint64_t wide_lanes __attribute__((vector_size(32)));

#ifdef JOCUS_KERNEL_AVX2
#define LOW_PRODUCT(a, b) ((lanes)_mm256_mul_epu32((__m256i)(a), (__m256i)(b)))
#define LESS_IF_ABLE(a, b)                                                                                   \
    ((lanes)_mm256_min_epu32((__m256i)(a), _mm256_sub_epi32((__m256i)(a), (__m256i)(b))))
#elif defined(__wasm_simd128__)
#define LOW_PRODUCT(a, b) (__builtin_convertvector(a, wide_lanes) * __builtin_convertvector(b, wide_lanes))
#define LESS_IF_ABLE(a, b) __builtin_elementwise_min(a, (a) - (b))
#else
#define LOW_PRODUCT(a, b) (((a)&UINT32_MAX) * ((b)&UINT32_MAX))
#define LESS_IF_ABLE(a, b) ((a) - ((b) & ((((a) - (b)) >> 63) - 1)))
#endif

/* Vectors go by address, since passing one by value is not the same with every instruction set. */
struct field {
    lanes primes, inverses;
    const struct residues *small;
    const struct forest_graph *graph;
};

static inline lanes *at(const struct residues *residues)
{
    return (lanes *)residues->of;
}

static inline void reduce(const struct field *field, struct residues *result, const wide_lanes *wide)
{
#ifdef __wasm_simd128__
    lanes factor = __builtin_convertvector(*wide, lanes) * field->inverses;
#else
    lanes factor = LOW_PRODUCT(*wide, field->inverses);
#endif
    lanes reduced = __builtin_convertvector((*wide + LOW_PRODUCT(factor, field->primes)) >> 32, lanes);
    *at(result) = LESS_IF_ABLE(reduced, field->primes);
}

static inline void multiply(const struct field *field, struct twins *result, const struct twins *a,
                            const struct twins *b)
{
    wide_lanes without = LOW_PRODUCT(*at(&a->without), *at(&b->without));
    wide_lanes with = LOW_PRODUCT(*at(&a->with), *at(&b->with));
    reduce(field, &result->without, &without);
    reduce(field, &result->with, &with);
}

/* a * b + c * d */
static inline void combine(const struct field *field, struct twins *result, const struct twins *a,
                           const struct twins *b, const struct twins *c, const struct twins *d)
{
    wide_lanes without =
        LOW_PRODUCT(*at(&a->without), *at(&b->without)) + LOW_PRODUCT(*at(&c->without), *at(&d->without));
    wide_lanes with = LOW_PRODUCT(*at(&a->with), *at(&b->with)) + LOW_PRODUCT(*at(&c->with), *at(&d->with));
    reduce(field, &result->without, &without);
    reduce(field, &result->with, &with);
}

static inline void negate(const struct field *field, struct twins *result, const struct twins *a)
{
    *at(&result->without) = field->primes - *at(&a->without);
    *at(&result->with) = field->primes - *at(&a->with);
}

/* Whole vectors at a time: the compiler would copy a struct by halves, and a load of both would then stall.
 */
static inline void set_twins(struct twins *result, const struct residues *without,
                             const struct residues *with)
{
    *at(&result->without) = *at(without);
    *at(&result->with) = *at(with);
}

static inline void copy(struct twins *result, const struct twins *a)
{
    set_twins(result, &a->without, &a->with);
}

static inline void set_small(const struct field *field, struct twins *result, unsigned without, unsigned more)
{
    set_twins(result, &field->small[without], &field->small[without + more]);
}

static inline unsigned lowest(uint64_t set)
{
    return (unsigned)__builtin_ctzll(set);
}

/* Eliminates a final row from the other columns and from the rows that are still to be decided. */
static inline void eliminate(const struct field *field, struct forest_level *level, unsigned row,
                             uint64_t undecided)
{
    struct twins(*from)[FOREST_MOST_VERTICES] = level->matrix;
    struct twins pivot;
    struct twins diagonal;
    struct twins one;
    set_small(field, &one, 1, 0);
    set_small(field, &diagonal, level->loads[row] + 1U, field->graph->hops_into[0][row]);
    negate(field, &pivot, &from[row][row]);
    combine(field, &pivot, &pivot, &one, &level->scale, &diagonal);
    multiply(field, &level->below, &level->below, &level->scale);
    multiply(field, &level->scale, &level->scale, &pivot);
    uint64_t columns = level->columns &= ~(UINT64_C(1) << row);
    for (uint64_t rest = columns; rest; rest &= rest - 1) {
        unsigned column = lowest(rest);
        struct twins top;
        copy(&top, &from[row][column]);
        for (uint64_t rows = columns | undecided; rows; rows &= rows - 1) {
            unsigned other = lowest(rows);
            combine(field, &level->own[other][column], &pivot, &from[other][column], &from[other][row], &top);
        }
    }
    level->matrix = level->own;
}

/* Takes in the loads of the final rows that are not in the matrix. False if one of them is 0. */
static inline bool take_loads(const struct field *field, struct forest_level *level, uint64_t rows)
{
    for (; rows; rows &= rows - 1) {
        unsigned load = level->loads[lowest(rows)];
        unsigned more = field->graph->hops_into[0][lowest(rows)];
        if (load + more == 0) {
            return false;
        }
        struct twins factor;
        set_small(field, &factor, load, more);
        multiply(field, &level->above, &level->above, &factor);
    }
    return true;
}

/* Fills the level after `before`. False if all the terms below it are 0. */
static inline bool decide(const struct field *field, struct forest_level *before, unsigned vertex, bool is_in)
{
    const struct forest_graph *graph = field->graph;
    struct forest_level *level = before + 1;
    const uint8_t *hops = graph->hops_into[vertex];
    uint8_t loads[FOREST_MOST_VERTICES];
    for (size_t i = 0; i < FOREST_MOST_VERTICES; i++) {
        loads[i] = (uint8_t)(before->loads[i] + (hops[i] & -is_in));
    }
    memcpy(level->loads, loads, sizeof loads);
    uint64_t columns = level->columns = before->columns | (uint64_t)is_in << vertex;
    copy(&level->above, &before->above);
    if (!take_loads(field, level, graph->final_rows[vertex] & ~columns)) {
        return false;
    }
    copy(&level->below, &before->below);
    copy(&level->scale, &before->scale);
    level->matrix = before->matrix;
    if (!is_in) {
        negate(field, &level->above, &level->above);
    }
    /* No row that was eliminated had a hop to this vertex, so its column has only been scaled. */
    uint64_t undecided = (UINT64_C(1) << graph->size) - (UINT64_C(2) << vertex);
    for (uint64_t rows = is_in ? columns | undecided : 0; rows; rows &= rows - 1) {
        struct twins *entry = &level->matrix[lowest(rows)][vertex];
        unsigned count = hops[lowest(rows)];
        if (count > 1) {
            set_small(field, entry, count, 0);
            multiply(field, entry, entry, &level->scale);
        } else {
            *at(&entry->without) = *at(&level->scale.without) & (0 - (residue)count);
            *at(&entry->with) = *at(&level->scale.with) & (0 - (residue)count);
        }
    }
    for (uint64_t rows = graph->final_rows[vertex] & columns; rows; rows &= rows - 1) {
        eliminate(field, level, lowest(rows), undecided);
    }
    return true;
}

void KERNEL(forest_sum)(struct forest_unit *unit)
{
    const struct moduli *moduli = unit->moduli;
    const struct field field = {*at(&moduli->primes), *at(&moduli->inverses), moduli->small, unit->graph};
    const unsigned size = unit->graph->size;
    struct forest_level *levels = unit->levels;
    const struct forest_level *last = &levels[size];
    struct twins numerator;
    struct twins denominator;
    set_small(&field, &numerator, 0, 0);
    set_small(&field, &denominator, 1, 0);
    levels->scale = levels->above = levels->below = denominator;
    levels->matrix = levels->own;
    /* Vertex 0 is decided as out, which flips both signs. */
    *at(&levels->above.with) = field.primes - *at(&levels->above.with);

    /* The free vertices count up in binary, the last of them fastest. */
    const uint64_t free = ~((UINT64_C(2) << unit->fixed) - 1);
    uint64_t set = unit->choice << 1;
    for (unsigned vertex = 0;;) {
        while (vertex < size && decide(&field, &levels[vertex], vertex, set >> vertex & 1)) {
            vertex++;
        }
        if (vertex == size) {
            struct twins above;
            multiply(&field, &above, &last->above, &last->scale);
            combine(&field, &numerator, &numerator, &last->below, &above, &denominator);
            multiply(&field, &denominator, &denominator, &last->below);
            vertex--;
        }
        uint64_t still_out = ~set & free & ((UINT64_C(2) << vertex) - 1);
        if (!still_out) {
            break;
        }
        vertex = 63 - (unsigned)__builtin_clzll(still_out);
        set = (set & ((UINT64_C(1) << vertex) - 1)) | UINT64_C(1) << vertex;
    }
    unit->numerator = numerator;
    unit->denominator = denominator;
}
