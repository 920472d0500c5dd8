#include "juggle/search/rotation.h"

#include <string.h>

static size_t wrap(size_t place, size_t steps)
{
    return place < steps ? place : place - steps;
}

/* Two candidates race. The one that first shows a greater edge loses, with all the starts that it passed. */
void cycle_rotate_least(const uint32_t *cycle, size_t steps, uint32_t *rotated)
{
    size_t best = 0;
    for (size_t rival = 1, same = 0; rival < steps && same < steps;) {
        uint32_t ours = cycle[wrap(best + same, steps)];
        uint32_t theirs = cycle[wrap(rival + same, steps)];
        if (theirs < ours) {
            best = best + same + 1 > rival ? best + same + 1 : rival;
            rival = best + 1;
        } else if (theirs > ours) {
            rival += same + 1;
        }
        same = theirs == ours ? same + 1 : 0;
    }
    memcpy(rotated, cycle + best, (steps - best) * sizeof *cycle);
    memcpy(rotated + steps - best, cycle, best * sizeof *cycle);
}

size_t cycle_period(const uint32_t *cycle, size_t steps)
{
    size_t period = 1;
    while (period < steps && (cycle[period] != cycle[0] || steps % period != 0 ||
                              memcmp(cycle, cycle + period, (steps - period) * sizeof *cycle) != 0)) {
        period++;
    }
    return period;
}
