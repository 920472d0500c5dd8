/* The four primes go through the same steps, one in each lane of a vector. */
#include "juggle/search/count/forests_kernel.h"

#include <string.h>

#ifdef JOCUS_KERNEL_AVX2
#include <immintrin.h>
#endif

typedef uint64_t lanes __attribute__((vector_size(32), may_alias));

#ifdef JOCUS_KERNEL_AVX2
#define LOW_PRODUCT(a, b) ((lanes)_mm256_mul_epu32((__m256i)(a), (__m256i)(b)))
#define LESS_IF_ABLE(a, b)                                                                                   \
    ((lanes)_mm256_min_epu32((__m256i)(a), _mm256_sub_epi32((__m256i)(a), (__m256i)(b))))
#else
#define LOW_PRODUCT(a, b) (((a)&UINT32_MAX) * ((b)&UINT32_MAX))
#define LESS_IF_ABLE(a, b) ((a) - ((b) & ((((a) - (b)) >> 63) - 1)))
#endif

/* Vectors go by address, since passing one by value is not the same with every instruction set. */
struct field {
    lanes primes, inverses;
    const struct residues *small;
};

static inline lanes *at(const struct residues *residues)
{
    return (lanes *)residues->of;
}

static inline void reduce(const struct field *field, struct residues *result, const lanes *wide)
{
    lanes reduced = (*wide + LOW_PRODUCT(LOW_PRODUCT(*wide, field->inverses), field->primes)) >> 32;
    *at(result) = LESS_IF_ABLE(reduced, field->primes);
}

static inline void multiply(const struct field *field, struct residues *result, const struct residues *a,
                            const struct residues *b)
{
    lanes wide = LOW_PRODUCT(*at(a), *at(b));
    reduce(field, result, &wide);
}

/* a * b + c * d */
static inline void combine(const struct field *field, struct residues *result, const struct residues *a,
                           const struct residues *b, const struct residues *c, const struct residues *d)
{
    lanes wide = LOW_PRODUCT(*at(a), *at(b)) + LOW_PRODUCT(*at(c), *at(d));
    reduce(field, result, &wide);
}

static inline void negate(const struct field *field, struct residues *result, const struct residues *a)
{
    *at(result) = field->primes - *at(a);
}

static inline unsigned lowest(uint64_t set)
{
    return (unsigned)__builtin_ctzll(set);
}

/* Eliminates a final row from the other columns and from the rows that are still to be decided. */
static inline void eliminate(const struct field *field, struct forest_level *level, unsigned row,
                             uint64_t undecided)
{
    struct residues(*from)[FOREST_MOST_VERTICES] = level->matrix;
    struct residues pivot;
    negate(field, &pivot, &from[row][row]);
    combine(field, &pivot, &pivot, &field->small[1], &level->scale, &field->small[level->loads[row] + 1]);
    multiply(field, &level->below, &level->below, &level->scale);
    multiply(field, &level->scale, &level->scale, &pivot);
    uint64_t columns = level->columns &= ~(UINT64_C(1) << row);
    for (uint64_t rest = columns; rest; rest &= rest - 1) {
        unsigned column = lowest(rest);
        struct residues top = from[row][column];
        for (uint64_t rows = columns | undecided; rows; rows &= rows - 1) {
            unsigned other = lowest(rows);
            combine(field, &level->own[other][column], &pivot, &from[other][column], &from[other][row], &top);
        }
    }
    level->matrix = level->own;
}

/* Fills the level after `before`. False if all the terms below it are 0. */
static inline bool decide(const struct field *field, const struct forest_graph *graph,
                          struct forest_level *before, unsigned vertex, bool is_in)
{
    struct forest_level *level = before + 1;
    const uint8_t *hops = graph->hops_into[vertex];
    uint8_t loads[FOREST_MOST_VERTICES];
    for (size_t i = 0; i < FOREST_MOST_VERTICES; i++) {
        loads[i] = (uint8_t)(before->loads[i] + (is_in ? hops[i] : 0));
    }
    memcpy(level->loads, loads, sizeof loads);
    bool has_column = is_in && vertex > 0;
    uint64_t columns = before->columns | (uint64_t)has_column << vertex;
    struct residues above = before->above;
    for (uint64_t rows = graph->final_rows[vertex] & ~columns; rows; rows &= rows - 1) {
        unsigned load = level->loads[lowest(rows)];
        if (load == 0) {
            return false;
        }
        multiply(field, &above, &above, &field->small[load]);
    }
    if (!is_in) {
        negate(field, &above, &above);
    }
    level->above = above;
    level->below = before->below;
    level->scale = before->scale;
    level->columns = columns;
    level->matrix = before->matrix;

    /* No row that was eliminated had a hop to this vertex, so its column has only been scaled. */
    uint64_t undecided = (UINT64_C(1) << graph->size) - (UINT64_C(2) << vertex);
    for (uint64_t rows = has_column ? columns | undecided : 0; rows; rows &= rows - 1) {
        multiply(field, &level->matrix[lowest(rows)][vertex], &level->scale,
                 &field->small[hops[lowest(rows)]]);
    }
    for (uint64_t rows = graph->final_rows[vertex] & columns; rows; rows &= rows - 1) {
        eliminate(field, level, lowest(rows), undecided);
    }
    return true;
}

void KERNEL(forest_sum)(struct forest_unit *unit)
{
    const struct field field = {*at(&unit->moduli->primes), *at(&unit->moduli->inverses),
                                unit->moduli->small};
    const struct forest_graph *graph = unit->graph;
    struct forest_level *levels = unit->levels;
    const struct forest_level *last = &levels[graph->size];
    levels->scale = levels->above = levels->below = field.small[1];
    levels->matrix = levels->own;
    struct residues numerator = field.small[0];
    struct residues denominator = field.small[1];

    /* The free vertices count up in binary, the last of them fastest. */
    uint64_t set = unit->choice;
    for (unsigned vertex = 0;;) {
        while (vertex < graph->size && decide(&field, graph, &levels[vertex], vertex, set >> vertex & 1)) {
            vertex++;
        }
        if (vertex == graph->size) {
            struct residues above;
            multiply(&field, &above, &last->above, &last->scale);
            combine(&field, &numerator, &numerator, &last->below, &above, &denominator);
            multiply(&field, &denominator, &denominator, &last->below);
            vertex--;
        }
        uint64_t still_out = (~set & ((UINT64_C(2) << vertex) - 1)) >> unit->fixed << unit->fixed;
        if (!still_out) {
            break;
        }
        vertex = 63 - (unsigned)__builtin_clzll(still_out);
        set = (set & ((UINT64_C(1) << vertex) - 1)) | UINT64_C(1) << vertex;
    }
    unit->numerator = numerator;
    unit->denominator = denominator;
}
