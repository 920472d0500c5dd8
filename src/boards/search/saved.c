/*
 *     board-score    a score plus 64; the subject names the position
 *     board-bounds   a journal of records: the marks of the mover and of the other, the least and the
 *                    greatest score, each plus 128, and the worth
 */
#include "boards/search/saved.h"

#include <inttypes.h>

enum { LEAST_KEPT_WORTH = 6 };

static jocus_key score_key(struct job *job, const struct board *board, struct position_key position)
{
    struct text subject = text_new(job);
    text_format(&subject, "%s %" PRIx64 " %" PRIx64, board_name(job, board), position.mine, position.theirs);
    return (jocus_key){"board-score", text_string(&subject), 0};
}

void saved_score_put(struct job *job, const struct board *board, struct position_key position, int score)
{
    struct text value = text_new(job);
    keep_put(&value, (uint64_t)score + BOARD_MOST_CELLS);
    keep_save(job, score_key(job, board, position), (jocus_bytes){value.bytes, value.size});
}

bool saved_score_take(struct job *job, const struct board *board, struct position_key position,
                      struct bounds_table *table)
{
    jocus_bytes value;
    uint64_t kept = 0;
    if (!keep_load(job, score_key(job, board, position), &value) || !keep_take(&value, &kept)) {
        return false;
    }
    int8_t score = (int8_t)(kept - BOARD_MOST_CELLS);
    return bounds_narrow(job, table, (struct bounds){position, score, score, UINT8_MAX});
}

struct journal saved_bounds_begin(struct job *job, const struct board *board)
{
    return journal_new(job, (jocus_key){"board-bounds", board_name(job, board), 0}, JOURNAL_ANY_ORDER);
}

void saved_bounds_put(struct journal *journal, struct bounds bounds)
{
    struct text *records = bounds.worth >= LEAST_KEPT_WORTH ? journal_records(journal) : NULL;
    if (records) {
        keep_put(records, bounds.key.mine);
        keep_put(records, bounds.key.theirs);
        keep_put(records, (uint64_t)(bounds.least - INT8_MIN));
        keep_put(records, (uint64_t)(bounds.most - INT8_MIN));
        keep_put(records, bounds.worth);
    }
}

static bool take_bounds(jocus_bytes *records, struct bounds *bounds)
{
    uint32_t least = 0;
    uint32_t most = 0;
    uint32_t worth = 0;
    bool is_whole = keep_take(records, &bounds->key.mine) && keep_take(records, &bounds->key.theirs) &&
                    keep_take_below(records, UINT8_MAX + 1, &least) &&
                    keep_take_below(records, UINT8_MAX + 1, &most) &&
                    keep_take_below(records, UINT8_MAX + 1, &worth);
    *bounds = (struct bounds){bounds->key, (int8_t)((int)least + INT8_MIN), (int8_t)((int)most + INT8_MIN),
                              (uint8_t)worth};
    return is_whole;
}

bool saved_bounds_take(struct job *job, struct journal *journal, struct bounds_table *table)
{
    jocus_bytes records;
    bool goes_on = journal_read_if_worthwhile(journal, &records);
    for (struct bounds bounds = {0}; goes_on && take_bounds(&records, &bounds);) {
        goes_on = bounds_narrow(job, table, bounds);
    }
    return job_ok(job);
}
