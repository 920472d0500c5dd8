/* The rotations of a cycle, which is a list of edges. */
#ifndef JOCUS_JUGGLE_SEARCH_ROTATION_H
#define JOCUS_JUGGLE_SEARCH_ROTATION_H

#include <stddef.h>
#include <stdint.h>

/* Rotates a cycle to the place where a listing starts it. `rotated` is not `cycle`. */
void cycle_rotate_least(const uint32_t *cycle, size_t steps, uint32_t *rotated);
/* The steps after which a cycle first repeats. */
size_t cycle_period(const uint32_t *cycle, size_t steps);

#endif
