/* A store in memory, which remembers every save, so that a test can go back to where a kill would leave it.
 */
#ifndef JOCUS_TESTS_SHELF_H
#define JOCUS_TESTS_SHELF_H

#include "core/array.h"

struct shelved {
    jocus_key key;
    jocus_bytes value;
};

/* Zeroed but for its owner, it is empty. Lower the count of saves to undo the latest. */
struct shelf {
    struct job *owner;
    ARRAY(struct shelved) saves;
};

/* A host's `load` and `save`, whose context is a shelf. */
bool shelf_load(void *shelf, jocus_key key, jocus_bytes *value);
void shelf_save(void *shelf, jocus_key key, jocus_bytes value);

/* A host that has nothing but the shelf. */
jocus_host shelf_host(struct shelf *shelf);

#endif
