#include "solve/ranges/partition.h"

/* Shorter pieces are cheaper to go through one by one than to refine. */
enum { LEAST_REFINED = 8, MOST_STEP = 1 << 16 };

enum { PIECES_A_POLL = 256 };

static wide last_index(struct piece piece)
{
    if (piece.last == WIDE_ENDLESS) {
        return WIDE_ENDLESS;
    }
    return piece.step == 1 ? piece.last - piece.first : (piece.last - piece.first) / piece.step;
}

/* Keeps the members up to this index, and leaves the others for later. */
static bool cut(struct job *job, struct partition *partition, struct piece *piece, wide index)
{
    struct piece rest = *piece;
    piece->last = piece->first + index * piece->step;
    rest.first = piece->last + piece->step;
    return array_push(job, &partition->pending, rest);
}

/* An endless piece gives up a part as long as its numbers are large. */
static bool halve(struct job *job, struct partition *partition, struct piece piece)
{
    wide last = last_index(piece);
    wide size = piece.first < 0 ? -piece.first : piece.first;
    return (last < LEAST_REFINED ||
            cut(job, partition, &piece, last == WIDE_ENDLESS ? size + LEAST_REFINED : last / 2)) &&
           array_push(job, &partition->pending, piece);
}

static bool deal(struct job *job, struct partition *partition, struct piece piece, int64_t period)
{
    for (int64_t residue = period - 1; residue >= 0; residue--) {
        struct piece class = {piece.first + (wide)residue * piece.step, piece.last, piece.step * period};
        if (class.last != WIDE_ENDLESS) {
            class.last = class.first + last_index(class) * class.step;
        }
        if (!array_push(job, &partition->pending, class)) {
            return false;
        }
    }
    return true;
}

static bool refine(struct job *job, struct partition *partition, struct piece piece,
                   const struct stretch *stretch)
{
    wide last = last_index(piece);
    if (last >= LEAST_REFINED && partition->effort > 0) {
        if (stretch->period > 1 && stretch->period <= MOST_STEP / piece.step && stretch->period <= last / 2) {
            return deal(job, partition, piece, stretch->period);
        }
        if (stretch->is_curved) {
            return halve(job, partition, piece);
        }
    }
    return partition->take(partition->context, piece, MAYBE);
}

bool partition_run(struct job *job, struct partition *partition, wide first, wide last)
{
    /* Far past any 64-bit number, yet small enough to multiply by a step. */
    const wide horizon = (wide)1 << 90;
    partition->pending.count = 0;
    bool ok = first > last || array_push(job, &partition->pending, (struct piece){first, last, 1});
    for (unsigned taken = 1;
         ok && partition->pending.count > 0 && (taken % PIECES_A_POLL != 0 || job_poll(job)); taken++) {
        struct piece piece = partition->pending.items[--partition->pending.count];
        if (partition->effort <= 0 || piece.first > horizon) {
            ok = partition->take(partition->context, piece, MAYBE);
            continue;
        }
        partition->effort--;
        wide whole = last_index(piece);
        struct stretch stretch = {.last = whole};
        struct estimate number = estimate_line(whole > 0 ? piece.step : 0, piece.first);
        enum truth truth = partition->test(partition->context, &number, &stretch);
        if (stretch.last < whole &&
            !cut(job, partition, &piece, stretch.last < horizon ? stretch.last : horizon)) {
            return false;
        }
        /*
         * A curve's bounds loosen with the length of the piece, so the rest, left whole, would yield as
         * little.
         */
        if (stretch.last < whole && stretch.is_curved &&
            !halve(job, partition, partition->pending.items[--partition->pending.count])) {
            return false;
        }
        ok = truth == MAYBE || stretch.may_fail ? refine(job, partition, piece, &stretch)
                                                : partition->take(partition->context, piece, truth);
    }
    return ok && job_ok(job);
}
