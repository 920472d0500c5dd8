#include "heaps/misere/quotient/records.h"

#include "core/keep.h"

void record_put(struct text *records, struct record record)
{
    if (!records) {
        return;
    }
    keep_put(records, (uint64_t)RECORD_KINDS * record.level + record.kind);
    if (record.kind != RECORD_SHIFTS) {
        keep_put(records, record.head);
    }
    keep_put(records, record.list.count);
    for (size_t i = 0; i < record.list.count; i++) {
        keep_put(records, record.list.items[i]);
    }
}

bool record_take(struct job *job, jocus_bytes *records, struct record *record)
{
    uint32_t opening = 0;
    uint32_t count = 0;
    bool is_whole = keep_take_below(records, UINT32_MAX, &opening);
    *record = (struct record){opening % RECORD_KINDS, opening / RECORD_KINDS, 0, record->list};
    record->list.count = 0;
    is_whole = is_whole &&
               (record->kind == RECORD_SHIFTS || keep_take_below(records, UINT16_MAX, &record->head)) &&
               keep_take_below(records, records->size, &count) && array_reserve(job, &record->list, count);
    while (is_whole && record->list.count < count) {
        uint32_t state = 0;
        is_whole = keep_take_below(records, UINT16_MAX, &state);
        record->list.items[record->list.count++] = (uint16_t)state;
    }
    return is_whole;
}

bool record_lists_below(const struct record *record, size_t bound)
{
    for (size_t i = 0; i < record->list.count; i++) {
        if (record->list.items[i] >= bound) {
            return false;
        }
    }
    return true;
}
