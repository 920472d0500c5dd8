#include "heaps/grundy/report/facts.h"

bool grundy_sparseness(struct job *job, const struct grundy_sequence *sequence, struct sparseness *sparseness)
{
    const struct grundy_table *table = &sequence->table;
    *sparseness = (struct sparseness){.space = table->space};
    if (!table->rules->splits) {
        return true;
    }
    /* Only the table's own mask says anything of the heaps that were dropped. */
    if (sequence->dropped == 0 &&
        !tally_best_space(job, &sequence->tally, table->rules, &sparseness->space)) {
        return false;
    }
    size_t heap = table->count - 1;
    if (table->space.mask != 0 && sparse_space_equal(sparseness->space, table->space)) {
        heap = grundy_last_rare(table);
    }
    while (heap > 0 && sparse_is_common(sparseness->space, heap, table->values[heap])) {
        heap--;
    }
    sparseness->rare = tally_rare(&sequence->tally, sparseness->space);
    sparseness->last_rare = (int64_t)heap;
    return true;
}

void sparse_space_say(struct text *text, struct sparse_space space)
{
    text_format(text, "0x%x", space.mask);
    if (space.by_parity) {
        text_say(text, SAY(" + parity", " + чётность"));
    }
}
