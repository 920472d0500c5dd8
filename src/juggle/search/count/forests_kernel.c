/* Nearly all the time goes to the products of `combine`. */
#include "juggle/search/count/forests_kernel.h"

/* A part is as many lanes as a register holds. A wide part is a sum of products, not yet reduced. */
#if defined(JOCUS_KERNEL_AVX2)
#include <immintrin.h>
#ifdef JOCUS_KERNEL_AVX512
typedef __m512i whole;
#define INTRINSIC(name) _mm512_##name
#define HIGH_HALVES(even, odd) _mm512_mask_shuffle_epi32(odd, 0x5555, even, 0xF5)
#else
typedef __m256i whole;
#define INTRINSIC(name) _mm256_##name
#define HIGH_HALVES(even, odd) _mm256_blend_epi32(odd, _mm256_shuffle_epi32(even, 0xF5), 0x55)
#endif
#define EVEN_PRODUCTS(a, b) INTRINSIC(mul_epu32)((whole)(a), (whole)(b))
#define ODD_LANES(a) INTRINSIC(shuffle_epi32)((whole)(a), 0xF5)

typedef uint32_t part __attribute__((vector_size(sizeof(whole)), may_alias));

struct wide {
    whole even, odd;
};

static inline struct wide add_product(struct wide sum, const part *a, const part *b)
{
    return (struct wide){INTRINSIC(add_epi64)(sum.even, EVEN_PRODUCTS(*a, *b)),
                         INTRINSIC(add_epi64)(sum.odd, EVEN_PRODUCTS(ODD_LANES(*a), ODD_LANES(*b)))};
}

static inline part divide_by_word(struct wide wide, const part *prime, part inverse)
{
    return (part)HIGH_HALVES(
        INTRINSIC(add_epi64)(wide.even, EVEN_PRODUCTS(EVEN_PRODUCTS(wide.even, inverse), *prime)),
        INTRINSIC(add_epi64)(wide.odd, EVEN_PRODUCTS(EVEN_PRODUCTS(wide.odd, inverse), *prime)));
}

static inline part least(part a, part b)
{
    return (part)INTRINSIC(min_epu32)((whole)a, (whole)b);
}
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

typedef uint32_t part __attribute__((vector_size(sizeof(v128_t)), may_alias));

struct wide {
    v128_t low, high;
};

/* The loads are volatile, or clang would widen a factor outside its loop and use the slow 64-bit product. */
static inline struct wide add_product(struct wide sum, const volatile part *a, const volatile part *b)
{
    v128_t left = (v128_t)*a;
    v128_t right = (v128_t)*b;
    return (struct wide){wasm_i64x2_add(sum.low, wasm_u64x2_extmul_low_u32x4(left, right)),
                         wasm_i64x2_add(sum.high, wasm_u64x2_extmul_high_u32x4(left, right))};
}

static inline part divide_by_word(struct wide wide, const volatile part *prime, part inverse)
{
    v128_t factor = wasm_i32x4_mul(wasm_i32x4_shuffle(wide.low, wide.high, 0, 2, 4, 6), (v128_t)inverse);
    v128_t primes = (v128_t)*prime;
    return (part)wasm_i32x4_shuffle(wasm_i64x2_add(wide.low, wasm_u64x2_extmul_low_u32x4(factor, primes)),
                                    wasm_i64x2_add(wide.high, wasm_u64x2_extmul_high_u32x4(factor, primes)),
                                    1, 3, 5, 7);
}

static inline part least(part a, part b)
{
    return (part)wasm_u32x4_min((v128_t)a, (v128_t)b);
}
#else
typedef uint32_t part;

struct wide {
    uint64_t all;
};

static inline struct wide add_product(struct wide sum, const part *a, const part *b)
{
    return (struct wide){sum.all + (uint64_t)*a * *b};
}

static inline part divide_by_word(struct wide wide, const part *prime, part inverse)
{
    return (part)((wide.all + (uint64_t)((part)wide.all * inverse) * *prime) >> 32);
}

static inline part least(part a, part b)
{
    return a < b ? a : b;
}
#endif

enum { PARTS = sizeof(struct residues) / sizeof(part) };

struct field {
    part prime, inverse;
    const struct forest_graph *graph;
};

static inline part *parts(const struct residues *residues)
{
    return (part *)residues->of;
}

/* From below twice the prime to below the prime. */
static inline part lower(const struct field *field, part number)
{
    return least(number, number - field->prime);
}

static inline part reduce(const struct field *field, struct wide wide)
{
    return lower(field, divide_by_word(wide, &field->prime, field->inverse));
}

static inline void multiply(const struct field *field, struct residues *result, const struct residues *a,
                            const struct residues *b)
{
    for (size_t i = 0; i < PARTS; i++) {
        parts(result)[i] = reduce(field, add_product((struct wide){0}, parts(a) + i, parts(b) + i));
    }
}

/* a * b + c * d */
static inline void combine(const struct field *field, struct residues *result, const struct residues *a,
                           const struct residues *b, const struct residues *c, const struct residues *d)
{
    for (size_t i = 0; i < PARTS; i++) {
        struct wide first = add_product((struct wide){0}, parts(a) + i, parts(b) + i);
        parts(result)[i] = reduce(field, add_product(first, parts(c) + i, parts(d) + i));
    }
}

/* Whole parts at a time: the compiler may copy a struct in smaller pieces, and a load would then stall. */
static inline void copy(struct residues *result, const struct residues *a)
{
    for (size_t i = 0; i < PARTS; i++) {
        parts(result)[i] = parts(a)[i];
    }
}

static inline void find_load(const struct field *field, const struct forest_level *level, unsigned row,
                             struct residues *load)
{
    for (size_t i = 0; i < PARTS; i++) {
        parts(load)[i] = lower(field, parts(&field->graph->lane_loads[row])[i] + level->loads[row]);
    }
}

/* Where a lane's vertex is out of S, its column is that of the identity, and its load is a factor instead. */
static inline void split_load(const struct field *field, struct forest_level *level, unsigned row,
                              struct residues *load)
{
    struct residues factor;
    for (size_t i = 0; i < PARTS; i++) {
        part is_in = parts(&field->graph->lane_masks[row])[i];
        parts(&factor)[i] = (parts(load)[i] & ~is_in) | (parts(&field->graph->one)[i] & is_in);
        parts(load)[i] &= is_in;
    }
    multiply(field, &level->above, &level->above, &factor);
}

/* Eliminates a final row from the other columns and from the rows that are still to be decided. */
static inline void eliminate(const struct field *field, struct forest_level *level, unsigned row,
                             uint64_t undecided)
{
    struct residues(*from)[FOREST_ROW] = level->matrix;
    struct residues pivot;
    find_load(field, level, row, &pivot);
    if (row < FOREST_LANE_VERTICES) {
        split_load(field, level, row, &pivot);
    }
    multiply(field, &pivot, &pivot, &level->scale);
    for (size_t i = 0; i < PARTS; i++) {
        part rest = lower(field, parts(&level->scale)[i] + field->prime - parts(&from[row][row])[i]);
        parts(&pivot)[i] = lower(field, parts(&pivot)[i] + rest);
    }
    multiply(field, &level->below, &level->below, &level->scale);
    multiply(field, &level->scale, &level->scale, &pivot);
    uint64_t columns = level->columns &= ~(UINT64_C(1) << row);
    for (uint64_t rest = columns; rest; rest &= rest - 1) {
        unsigned column = lowest(rest);
        struct residues top;
        copy(&top, &from[row][column]);
        for (uint64_t rows = columns | undecided; rows; rows &= rows - 1) {
            unsigned other = lowest(rows);
            combine(field, &level->own[other][column], &pivot, &from[other][column], &from[other][row], &top);
        }
    }
    level->matrix = level->own;
}

/* Takes in the loads of the final rows that are not in the matrix. False if one is 0 in every lane. */
static inline bool take_loads(const struct field *field, struct forest_level *level, uint64_t rows)
{
    for (; rows; rows &= rows - 1) {
        if (level->loads[lowest(rows)] == 0 && !(field->graph->lane_sources >> lowest(rows) & 1)) {
            return false;
        }
        struct residues load;
        find_load(field, level, lowest(rows), &load);
        multiply(field, &level->above, &level->above, &load);
    }
    return true;
}

/* No row that was eliminated had a hop to this vertex, so its column has only been scaled. */
static inline void add_column(const struct field *field, struct forest_level *level, unsigned vertex,
                              uint64_t rows)
{
    const struct forest_graph *graph = field->graph;
    struct residues scale;
    copy(&scale, &level->scale);
    for (size_t i = 0; vertex < FOREST_LANE_VERTICES && i < PARTS; i++) {
        parts(&scale)[i] &= parts(&graph->lane_masks[vertex])[i];
    }
    for (; rows; rows &= rows - 1) {
        struct residues *entry = &level->matrix[lowest(rows)][vertex];
        uint32_t hops = graph->hops_into[vertex][lowest(rows)];
        bool is_simple = (hops == 0) | (hops == graph->one.of[0]);
        for (size_t i = 0; i < PARTS; i++) {
            parts(entry)[i] = is_simple ? parts(&scale)[i] & (hops ? UINT32_MAX : 0) : (part){0} + hops;
        }
        if (!is_simple) {
            multiply(field, entry, entry, &scale);
        }
    }
}

/* Fills the level after `before`. False if all the terms below it are 0. */
static inline bool decide(const struct field *field, struct forest_level *before, unsigned vertex, bool is_in)
{
    const struct forest_graph *graph = field->graph;
    struct forest_level *level = before + 1;
    uint32_t counted = is_in && vertex >= FOREST_LANE_VERTICES ? UINT32_MAX : 0;
    for (size_t i = 0; i < FOREST_MOST_VERTICES / (FOREST_LANES / PARTS); i++) {
        part hops = ((const part *)graph->hops_into[vertex])[i] & counted;
        ((part *)level->loads)[i] = lower(field, ((const part *)before->loads)[i] + hops);
    }
    uint64_t columns = level->columns = before->columns | (uint64_t)is_in << vertex;
    copy(&level->above, &before->above);
    if (!take_loads(field, level, graph->final_rows[vertex] & ~columns)) {
        return false;
    }
    copy(&level->below, &before->below);
    copy(&level->scale, &before->scale);
    level->matrix = before->matrix;
    uint64_t undecided = (UINT64_C(1) << graph->size) - (UINT64_C(2) << vertex);
    if (is_in) {
        add_column(field, level, vertex, columns | undecided);
    }
    for (uint64_t rows = graph->final_rows[vertex] & columns; rows; rows &= rows - 1) {
        eliminate(field, level, lowest(rows), undecided);
    }
    return true;
}

static inline void add_term(const struct field *field, struct forest_unit *unit, bool is_negative)
{
    const struct forest_level *last = &unit->levels[unit->graph->size];
    struct residues above;
    multiply(field, &above, &last->above, &last->scale);
    for (size_t i = 0; is_negative && i < PARTS; i++) {
        parts(&above)[i] = field->prime - parts(&above)[i];
    }
    combine(field, &unit->numerator, &unit->numerator, &last->below, &above, &unit->denominator);
    multiply(field, &unit->denominator, &unit->denominator, &last->below);
}

void KERNEL(forest_sum)(struct forest_unit *unit)
{
    const struct forest_graph *graph = unit->graph;
    const struct field field = {(part){0} + graph->prime, (part){0} + graph->inverse, graph};
    const unsigned size = graph->size;
    struct forest_level *levels = unit->levels;
    unit->numerator = (struct residues){0};
    levels->scale = levels->above = levels->below = unit->denominator = graph->one;
    levels->matrix = levels->own;

    /* Vertex 0 has no row in the matrix. The free vertices count up in binary, the last of them fastest. */
    const uint64_t free = ~UINT64_C(0) << (FOREST_LANE_VERTICES + unit->fixed);
    uint64_t set = unit->choice << FOREST_LANE_VERTICES | (FOREST_LANES - 2);
    for (unsigned vertex = 0;;) {
        while (vertex < size && decide(&field, &levels[vertex], vertex, set >> vertex & 1)) {
            vertex++;
        }
        if (vertex == size) {
            add_term(&field, unit, (size - 1 - (unsigned)__builtin_popcountll(set)) % 2);
            vertex--;
        }
        uint64_t still_out = ~set & free & ((UINT64_C(2) << vertex) - 1);
        if (!still_out) {
            return;
        }
        vertex = 63 - (unsigned)__builtin_clzll(still_out);
        set = (set & ((UINT64_C(1) << vertex) - 1)) | UINT64_C(1) << vertex;
    }
}
