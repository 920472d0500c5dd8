/*
 * Every monoid is made from an action, by one walk, so equal monoids are numbered alike however they arose.
 */
#include "heaps/misere/quotient/monoid.h"

#include <string.h>

/* Multiplies the list by one map, new elements included, which meets each at its least word. */
static bool add_generator(struct job *job, struct action action, size_t map, uint16_t *numbers,
                          uint16_t *points, struct monoid *monoid)
{
    uint16_t generator = (uint16_t)monoid->generators.count;
    if (!array_push(job, &monoid->generators, (uint16_t)monoid->elements.count)) {
        return false;
    }
    for (size_t i = 0; i < monoid->elements.count; i++) {
        uint16_t image = action.images[points[i] * action.map_count + map];
        if (numbers[image] == MONOID_UNREACHED) {
            numbers[image] = (uint16_t)monoid->elements.count;
            points[numbers[image]] = image;
            if (!array_push(job, &monoid->elements, (struct element){(uint16_t)i, generator, false})) {
                return false;
            }
        }
    }
    return true;
}

static bool generate(struct job *job, struct action action, uint16_t *numbers, uint16_t *points, size_t *maps,
                     struct monoid *monoid)
{
    memset(numbers, 0xff, action.point_count * sizeof *numbers);
    numbers[action.origin] = MONOID_ONE;
    points[MONOID_ONE] = action.origin;
    if (!array_push(job, &monoid->elements, (struct element){0})) {
        return false;
    }
    for (size_t map = 0; map < action.map_count; map++) {
        if (numbers[action.images[action.origin * action.map_count + map]] == MONOID_UNREACHED) {
            maps[monoid->generators.count] = map;
            if (!add_generator(job, action, map, numbers, points, monoid)) {
                return false;
            }
        }
    }
    size_t width = monoid->generators.count;
    monoid->products = job_alloc(job, monoid->elements.count, (width + 1) * sizeof *monoid->products);
    for (size_t i = 0; monoid->products && i < monoid->elements.count; i++) {
        for (size_t generator = 0; generator < width; generator++) {
            uint16_t image = action.images[points[i] * action.map_count + maps[generator]];
            monoid->products[i * width + generator] = numbers[image];
        }
    }
    return monoid->products != NULL;
}

bool action_commutes(struct action action)
{
    size_t maps = action.map_count;
    for (const uint16_t *row = action.images; row < action.images + action.point_count * maps; row += maps) {
        for (size_t one = 0; one < maps; one++) {
            for (size_t other = 0; other < one; other++) {
                if (action.images[row[one] * maps + other] != action.images[row[other] * maps + one]) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool monoid_generate(struct job *job, struct action action, uint16_t *numbers, struct monoid *monoid)
{
    struct monoid made = {0};
    uint16_t *points = job_alloc(job, action.point_count, sizeof *points);
    size_t *maps = job_alloc(job, action.map_count + 1, sizeof *maps);
    if (!points || !maps || !generate(job, action, numbers, points, maps, &made)) {
        return false;
    }
    job_free(job, points);
    job_free(job, maps);
    monoid_free(job, monoid);
    *monoid = made;
    return true;
}

/* The product of all elements lies in every ideal, and the kernel is a group, so a power is its identity. */
static uint16_t kernel_identity(const struct monoid *monoid)
{
    uint16_t all = MONOID_ONE;
    for (size_t i = 0; i < monoid->elements.count; i++) {
        all = monoid_product(monoid, all, (uint16_t)i);
    }
    uint16_t power = all;
    while (monoid_product(monoid, power, power) != power) {
        power = monoid_product(monoid, power, all);
    }
    return power;
}

bool monoid_double_kernel(struct job *job, const struct monoid *monoid, struct monoid *doubled)
{
    /* Point x is the old element x, and point order + x is cx, for x in the kernel. */
    size_t order = monoid->elements.count;
    size_t maps = monoid->generators.count + 1;
    uint16_t *images = job_alloc(job, 2 * order * maps, sizeof *images);
    uint16_t *numbers = job_alloc(job, 2 * order, sizeof *numbers);
    if (!images || !numbers) {
        return false;
    }
    uint16_t identity = kernel_identity(monoid);
    for (size_t x = 0; x < order; x++) {
        uint16_t *old = images + x * maps;
        uint16_t *copy = images + (order + x) * maps;
        for (size_t map = 0; map + 1 < maps; map++) {
            old[map] = monoid_times_generator(monoid, (uint16_t)x, map);
            copy[map] = (uint16_t)(order + old[map]);
        }
        old[maps - 1] = (uint16_t)(order + monoid_product(monoid, identity, (uint16_t)x));
        copy[maps - 1] = (uint16_t)x;
    }
    bool made = monoid_generate(job, (struct action){images, 2 * order, maps, MONOID_ONE}, numbers, doubled);
    for (size_t x = 0; made && x < order; x++) {
        doubled->elements.items[x].loses = monoid->elements.items[x].loses;
    }
    job_free(job, images);
    job_free(job, numbers);
    return made;
}

void monoid_free(struct job *job, struct monoid *monoid)
{
    job_free(job, monoid->elements.items);
    job_free(job, monoid->generators.items);
    job_free(job, monoid->products);
    *monoid = (struct monoid){0};
}

/* Each entry is an earlier one times a generator. */
void monoid_multiply_all(const struct monoid *monoid, uint16_t element, uint16_t *row)
{
    row[MONOID_ONE] = element;
    for (size_t other = 1; other < monoid->elements.count; other++) {
        struct element word = monoid->elements.items[other];
        row[other] = monoid_times_generator(monoid, row[word.prefix], word.last);
    }
}

size_t monoid_loser_count(const struct monoid *monoid)
{
    size_t count = 0;
    for (size_t i = 0; i < monoid->elements.count; i++) {
        count += monoid->elements.items[i].loses;
    }
    return count;
}

static bool is_least(const struct monoid *monoid, struct word word)
{
    uint16_t product = monoid_times_generator(monoid, word.prefix, word.last);
    struct element element = monoid->elements.items[product];
    return product != MONOID_ONE && element.prefix == word.prefix && element.last == word.last;
}

bool monoid_is_relation(const struct monoid *monoid, struct word word)
{
    if (word.last < monoid->elements.items[word.prefix].last || is_least(monoid, word)) {
        return false;
    }
    uint16_t after = MONOID_ONE; /* the letters that follow the one to be dropped */
    for (uint16_t rest = word.prefix; rest != MONOID_ONE; rest = monoid->elements.items[rest].prefix) {
        struct element letter = monoid->elements.items[rest];
        if (!is_least(monoid, (struct word){monoid_product(monoid, after, letter.prefix), word.last})) {
            return false;
        }
        after = monoid_times_generator(monoid, after, letter.last);
    }
    return true;
}
