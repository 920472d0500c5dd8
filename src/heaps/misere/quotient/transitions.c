#include "heaps/misere/quotient/transitions.h"

#include "heaps/misere/quotient/bit_set.h"
#include "heaps/misere/quotient/monoid.h"

#include <string.h>

bool transitions_imply(const struct transitions *transitions, size_t value, const uint64_t *set)
{
    for (uint32_t chain = transitions->latest[value]; chain != 0;
         chain = transitions->list.items[chain - 1].next) {
        if (set_within(transitions->words, transition_set(transitions, chain - 1), set)) {
            return true;
        }
    }
    return false;
}

bool transitions_add(struct job *job, struct transitions *transitions, uint16_t value, const uint64_t *set)
{
    if (!array_reserve(job, &transitions->sets, transitions->words) ||
        !array_push(job, &transitions->list, (struct transition){transitions->latest[value], value})) {
        return false;
    }
    memcpy(transitions->sets.items + transitions->sets.count, set, transitions->words * sizeof *set);
    transitions->sets.count += transitions->words;
    transitions->latest[value] = (uint32_t)transitions->list.count;
    return true;
}

void transitions_cut(struct transitions *transitions, size_t count)
{
    while (transitions->list.count > count) {
        struct transition last = transitions->list.items[--transitions->list.count];
        transitions->latest[last.value] = last.next;
    }
    transitions->sets.count = count * transitions->words;
}

void transitions_drop_implied(struct transitions *transitions)
{
    struct transition *list = transitions->list.items;
    size_t count = transitions->list.count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *set = transition_set(transitions, i);
        for (uint32_t older = list[i].next; older != 0; older = list[older - 1].next) {
            if (set_within(transitions->words, set, transition_set(transitions, older - 1))) {
                list[older - 1].value = MONOID_UNREACHED;
            }
        }
    }
    memset(transitions->latest, 0, transitions->order * sizeof *transitions->latest);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t value = list[i].value;
        if (value != MONOID_UNREACHED) {
            memmove(transition_set(transitions, kept), transition_set(transitions, i),
                    transitions->words * sizeof(uint64_t));
            list[kept] = (struct transition){transitions->latest[value], value};
            transitions->latest[value] = (uint32_t)++kept;
        }
    }
    transitions->list.count = kept;
    transitions->sets.count = kept * transitions->words;
}
