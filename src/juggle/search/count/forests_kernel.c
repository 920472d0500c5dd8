/* The four primes go through the same steps, one in each lane of a vector. */
#include "juggle/search/count/forests_kernel.h"

#include <string.h>

#ifdef JOCUS_KERNEL_AVX2
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

typedef residue lanes __attribute__((vector_size(sizeof(struct residues)), may_alias));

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

/* A wide number is a sum of products, before Montgomery's reduction. */
#ifdef __wasm_simd128__
struct wide {
    v128_t low, high;
};

/* The loads are volatile, or clang would widen a factor outside its loop and use the slow 64-bit product. */
static inline void add_product(struct wide *sum, const struct residues *a, const struct residues *b)
{
    v128_t left = (v128_t) * (const volatile lanes *)at(a);
    v128_t right = (v128_t) * (const volatile lanes *)at(b);
    sum->low = wasm_i64x2_add(sum->low, wasm_u64x2_extmul_low_u32x4(left, right));
    sum->high = wasm_i64x2_add(sum->high, wasm_u64x2_extmul_high_u32x4(left, right));
}

static inline void reduce(const struct field *field, struct residues *result, const struct wide *wide)
{
    v128_t primes = (v128_t) * (const volatile lanes *)&field->primes;
    v128_t factor =
        wasm_i32x4_mul(wasm_i32x4_shuffle(wide->low, wide->high, 0, 2, 4, 6), (v128_t)field->inverses);
    v128_t low = wasm_i64x2_add(wide->low, wasm_u64x2_extmul_low_u32x4(factor, primes));
    v128_t high = wasm_i64x2_add(wide->high, wasm_u64x2_extmul_high_u32x4(factor, primes));
    v128_t reduced = wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
    *at(result) = (lanes)wasm_u32x4_min(reduced, wasm_i32x4_sub(reduced, primes));
}
#else
#ifdef JOCUS_KERNEL_AVX2
#define LOW_PRODUCT(a, b) ((lanes)_mm256_mul_epu32((__m256i)(a), (__m256i)(b)))
#define LESS_IF_ABLE(a, b)                                                                                   \
    ((lanes)_mm256_min_epu32((__m256i)(a), _mm256_sub_epi32((__m256i)(a), (__m256i)(b))))
#else
#define LOW_PRODUCT(a, b) (((a)&UINT32_MAX) * ((b)&UINT32_MAX))
#define LESS_IF_ABLE(a, b) ((a) - ((b) & ((((a) - (b)) >> 63) - 1)))
#endif

struct wide {
    lanes all;
};

static inline void add_product(struct wide *sum, const struct residues *a, const struct residues *b)
{
    sum->all += LOW_PRODUCT(*at(a), *at(b));
}

static inline void reduce(const struct field *field, struct residues *result, const struct wide *wide)
{
    lanes reduced = (wide->all + LOW_PRODUCT(LOW_PRODUCT(wide->all, field->inverses), field->primes)) >> 32;
    *at(result) = LESS_IF_ABLE(reduced, field->primes);
}
#endif

static inline void multiply(const struct field *field, struct twins *result, const struct twins *a,
                            const struct twins *b)
{
    struct wide without = {0};
    struct wide with = {0};
    add_product(&without, &a->without, &b->without);
    add_product(&with, &a->with, &b->with);
    reduce(field, &result->without, &without);
    reduce(field, &result->with, &with);
}

/* a * b + c * d */
static inline void combine(const struct field *field, struct twins *result, const struct twins *a,
                           const struct twins *b, const struct twins *c, const struct twins *d)
{
    struct wide without = {0};
    struct wide with = {0};
    add_product(&without, &a->without, &b->without);
    add_product(&without, &c->without, &d->without);
    add_product(&with, &a->with, &b->with);
    add_product(&with, &c->with, &d->with);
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
