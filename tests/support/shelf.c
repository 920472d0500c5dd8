#include "support/shelf.h"

#include "support/testing.h"

#include <string.h>

bool shelf_load(void *shelf, jocus_key key, jocus_bytes *value)
{
    const struct shelf *own = shelf;
    for (size_t i = own->saves.count; i-- > 0;) {
        jocus_key saved = own->saves.items[i].key;
        if (saved.part == key.part && strcmp(saved.kind, key.kind) == 0 &&
            strcmp(saved.subject, key.subject) == 0) {
            *value = own->saves.items[i].value;
            return true;
        }
    }
    return false;
}

void shelf_save(void *shelf, jocus_key key, jocus_bytes value)
{
    struct shelf *own = shelf;
    key.subject = job_copy(own->owner, key.subject, strlen(key.subject));
    value.data = job_copy(own->owner, value.data, value.size);
    assert_job(own->owner, array_push(own->owner, &own->saves, (struct shelved){key, value}));
}

jocus_host shelf_host(struct shelf *shelf)
{
    return (jocus_host){.context = shelf, .load = shelf_load, .save = shelf_save};
}
