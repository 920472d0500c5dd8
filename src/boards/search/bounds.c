#include "boards/search/bounds.h"

#include "core/number.h"

enum { FIRST_TABLE_BITS = 10, LAST_TABLE_BITS = 26 };

bool bounds_begin(struct job *job, struct bounds_table *table)
{
    *table =
        (struct bounds_table){.slots = job_alloc(job, (size_t)1 << FIRST_TABLE_BITS, sizeof *table->slots),
                              .bits = FIRST_TABLE_BITS};
    return table->slots != NULL;
}

/* Doubles a half-full table, if the budget has room. */
static bool grow(struct job *job, struct bounds_table *table)
{
    size_t slots = (size_t)1 << table->bits;
    if (table->filled < slots / 2 || table->bits == LAST_TABLE_BITS ||
        job_memory_left(job) / sizeof(struct bounds) < 3 * slots) {
        return true;
    }
    struct bounds *old = table->slots;
    table->slots = job_alloc(job, 2 * slots, sizeof(struct bounds));
    if (table->slots == NULL) {
        return false;
    }
    table->bits++;
    for (size_t i = 0; i < slots; i++) {
        if (old[i].worth != 0) {
            *bounds_slot(table, old[i].key) = old[i];
        }
    }
    job_free(job, old);
    return true;
}

bool bounds_narrow(struct job *job, struct bounds_table *table, struct bounds proved)
{
    struct bounds *slot = bounds_slot(table, proved.key);
    if (bounds_are_of(slot, proved.key)) {
        proved.least = (int8_t)greatest_of(proved.least, slot->least);
        proved.most = (int8_t)least_of(proved.most, slot->most);
        proved.worth = (uint8_t)greatest_of(proved.worth, slot->worth);
    }
    table->filled += slot->worth == 0;
    *slot = proved;
    return grow(job, table);
}
