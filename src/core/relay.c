/* A signpost is the run's progress, and then the first part and the offset of each leg. */
#include "core/relay.h"

#include "core/interner.h"

static jocus_key numbered(jocus_key key, uint32_t number)
{
    return (jocus_key){key.kind, key.subject, number};
}

static jocus_key signpost_key(const struct relay *relay)
{
    return numbered(relay->key, UINT32_MAX);
}

/* No two runs start in the same nanosecond. Should their numbers still meet, only work is lost. */
static uint32_t own_offset(const struct job *job)
{
    return (uint32_t)(hash_bytes(&job->budget->started, sizeof job->budget->started) >> 33) | 1;
}

static void look(struct job *job, struct relay *relay)
{
    jocus_bytes signpost;
    if (!relay->has_looked && keep_load(job, signpost_key(relay), &signpost)) {
        relay->signpost = hash_bytes(signpost.data, signpost.size);
        uint64_t progress = 0;
        keep_take(&signpost, &progress);
        for (struct relay_leg leg; keep_take_below(&signpost, INT32_MAX, &leg.first) &&
                                   keep_take_below(&signpost, UINT32_MAX, &leg.offset) &&
                                   array_push(job, &relay->legs, leg);) {
        }
    }
    relay->has_looked = true;
}

jocus_key relay_key(struct job *job, struct relay *relay, uint32_t part)
{
    look(job, relay);
    size_t legs = relay->legs.count;
    while (legs > 0 && relay->legs.items[legs - 1].first > part) {
        legs--;
    }
    return numbered(relay->key, legs > 0 ? part + relay->legs.items[legs - 1].offset : part);
}

/* A signpost that this run knows is behind it whatever it claims, since the run has read all that is there.
 */
static bool has_rival_ahead(struct job *job, const struct relay *relay, uint64_t progress)
{
    jocus_bytes signpost;
    uint64_t claimed = 0;
    return keep_load(job, signpost_key(relay), &signpost) &&
           hash_bytes(signpost.data, signpost.size) != relay->signpost && keep_take(&signpost, &claimed) &&
           claimed > progress;
}

static void save_signpost(struct job *job, struct relay *relay, uint64_t progress)
{
    struct text signpost = text_new(job);
    keep_put(&signpost, progress);
    for (size_t i = 0; i < relay->legs.count; i++) {
        keep_put(&signpost, relay->legs.items[i].first);
        keep_put(&signpost, relay->legs.items[i].offset);
    }
    relay->signpost = hash_bytes(text_string(&signpost), signpost.size);
    keep_save(job, signpost_key(relay), (jocus_bytes){signpost.bytes, signpost.size});
    text_free(&signpost);
}

void relay_save(struct job *job, struct relay *relay, uint32_t part, jocus_bytes value, uint64_t progress)
{
    look(job, relay);
    while (relay->legs.count > 0 && relay->legs.items[relay->legs.count - 1].first >= part) {
        relay->legs.count--;
    }
    struct relay_leg own = {part, own_offset(job)};
    bool is_on_own_leg =
        relay->legs.count > 0 && relay->legs.items[relay->legs.count - 1].offset == own.offset;
    if (is_on_own_leg || array_push(job, &relay->legs, own)) {
        keep_save(job, relay_key(job, relay, part), value);
        if (!has_rival_ahead(job, relay, progress)) {
            save_signpost(job, relay, progress);
        }
    }
}

/* From the last part back, so that a kill leaves a shorter relay, and the store has little to move. */
static void forget_parts(struct job *job, struct relay *relay)
{
    uint32_t count = 0;
    for (jocus_bytes value; keep_load(job, relay_key(job, relay, count), &value);) {
        count++;
    }
    while (count-- > 0) {
        keep_forget(job, relay_key(job, relay, count));
    }
}

void relay_forget(struct job *job, jocus_key key)
{
    struct relay posted = {key};
    struct relay own = {key, .has_looked = true, .legs = {&(struct relay_leg){0, own_offset(job)}, 1, 1}};
    forget_parts(job, &posted);
    forget_parts(job, &own);
    if (posted.signpost != 0) {
        keep_forget(job, signpost_key(&posted));
    }
    job_free(job, posted.legs.items);
}
