#include "juggle/search/tree/pages.h"

#include "core/threads.h"

#include <math.h>

/*
 * Of a journal. A page with fewer is saved over, so that a slow listing does not gain one at every save. The
 * lines that wait in the ledger are on every page, so a full one must hold several times more.
 */
enum { FEWEST_BYTES = 16 << 10, MOST_BYTES_A_THREAD = 16 << 20 };

/* About how fast lines are saved and read back, both together. */
static const double BYTES_KEPT_A_SECOND = 500e6;

struct pages pages_new(struct job *job, const char *subject, uint32_t steps)
{
    struct text listing = text_new(job);
    text_format(&listing, "%s; steps %u", subject, (unsigned)steps);
    return (struct pages){.key = {"pattern-search-2", subject, steps},
                          .relay.key = {"pattern-pages", text_string(&listing), 0},
                          .journal = text_new(job),
                          .value = text_new(job)};
}

/* The host makes its own copy of a page, and the search must still have room to go on. */
static bool has_room(const struct job *job, size_t page_size)
{
    return page_size < job_memory_left(job) / 4;
}

/* Fills a ledger that has no units, and tells how many lines come before the journal. */
static bool load_page(struct pages *pages, struct ledger *stored, jocus_bytes *journal, uint64_t *before)
{
    struct job *job = pages->journal.job;
    jocus_key key = relay_key(job, &pages->relay, pages->page);
    if (!keep_load(job, key.part == 0 ? pages->key : key, journal)) {
        return false;
    }
    if (!has_room(job, journal->size)) {
        *before = UINT64_MAX; /* so that it is neither read nor saved over */
        return true;
    }
    if (!ledger_take(job, stored, journal)) {
        return false;
    }
    *before = stored->has_lines ? stored->found : 0;
    jocus_bytes rest = *journal;
    for (struct batch batch; rest.size > 0; *before -= batch.count) {
        if (!batch_take(&rest, &batch) || batch.count > *before || !batch_has_its_lines(batch)) {
            return false;
        }
    }
    return true;
}

bool pages_read(struct pages *pages, struct ledger *ledger, jocus_bytes *journal, uint64_t *given)
{
    bool is_further = false;
    while (!is_further && !pages->is_read && ledger->found >= pages->awaited &&
           job_poll(pages->journal.job)) {
        struct ledger stored = {.most_depth = ledger->most_depth, .has_lines = ledger->has_lines};
        bool is_sound = load_page(pages, &stored, journal, &pages->awaited);
        pages->is_read = !is_sound && job_ok(pages->journal.job);
        if (is_sound && ledger->found >= pages->awaited) {
            is_further = !stored.has_lines || stored.found >= ledger->found;
            pages->page++;
        }
        ledger_end(pages->journal.job, is_further ? ledger : &stored);
        if (is_further) {
            *given = ledger->found - pages->awaited;
            *ledger = stored;
            text_cut(&pages->journal, 0);
        }
    }
    return is_further;
}

static void turn_page(struct pages *pages)
{
    pages->page += pages->is_saved;
    pages->is_saved = false;
    text_cut(&pages->journal, 0);
}

static size_t full_size(const struct job *job)
{
    return (size_t)fmin((double)MOST_BYTES_A_THREAD * job_threads(job), (double)job_memory_left(job) / 16);
}

void pages_note(struct pages *pages, const struct batch *batch)
{
    const struct job *job = pages->journal.job;
    pages->surplus += (double)batch->lines.size;
    if (!has_room(job, pages->journal.size + batch->lines.size)) {
        turn_page(pages);
    } else if (job->budget->host->save && !pages->is_pouring) {
        batch_put(&pages->journal, batch);
    }
}

void pages_save(struct pages *pages, const struct ledger *ledger)
{
    struct job *job = pages->journal.job;
    struct text *value = &pages->value;
    size_t size = ledger_waiting_bytes(ledger) + pages->journal.size;
    if (!pages->is_read || pages->is_pouring || (size > value->capacity && !has_room(job, size))) {
        return;
    }
    text_cut(value, 0);
    ledger_put(value, ledger);
    text_add_bytes(value, text_string(&pages->journal), pages->journal.size);
    jocus_bytes bytes = {value->bytes, value->size};
    if (ledger->has_lines) {
        relay_save(job, &pages->relay, pages->page, bytes, ledger->next_unit + ledger->found);
    } else {
        keep_advance(job, pages->key, bytes, KEEP_BY_FIRST_NUMBER);
    }
    pages->is_saved = true;
    if (pages->journal.size >= FEWEST_BYTES) {
        turn_page(pages);
    }
}

/* A gap opens once the surplus would fill a page, and closes as soon as the surplus is spent. */
void pages_tend(struct pages *pages, const struct ledger *ledger, double seconds)
{
    const struct job *job = pages->journal.job;
    size_t full = full_size(job);
    pages->surplus = fmin(fmax(pages->surplus - seconds * BYTES_KEPT_A_SECOND, 0), (double)full);
    bool is_pouring = pages->is_pouring ? pages->surplus > 0 : pages->surplus >= (double)full;
    if (is_pouring || pages->journal.size >= full) {
        pages_save(pages, ledger);
        turn_page(pages);
    } else if (keep_due(job)) {
        pages_save(pages, ledger);
    }
    pages->is_pouring = is_pouring;
}
