/*
 * The store of results that took long: one SQLite file, opened only when a command first asks for it.
 *
 * It never stands between a user and an answer. A store that is damaged, newer or unwritable is reported once
 * and then left alone. Every save is one transaction, so a kill or a full disk loses only that save.
 */
#ifndef JOCUS_CLI_STORE_H
#define JOCUS_CLI_STORE_H

#include "core/array.h"
#include "session.h"

#include <sqlite3.h>

/* store.c */

bool host_load(void *context, jocus_key key, jocus_bytes *value);
void host_save(void *context, jocus_key key, jocus_bytes value);
void store_close(struct session *session);

/* store_file.c */

enum store_access { STORE_READ, STORE_WRITE };

/* SQLite does not notice a changed byte inside a value, so each is kept with this. */
int64_t store_checksum(jocus_key key, jocus_bytes value);
/* Takes a row's own columns. The checksum of a packed value has its bits inverted. */
bool store_is_sound(jocus_key key, jocus_bytes value, int64_t checksum);

/* Owned by the job. Fails if neither XDG_DATA_HOME nor HOME is set. */
const char *store_path(struct job *job);

/*
 * To write, it makes a missing store, or checks an existing one and brings it to today's format. To read, it
 * succeeds with `*database` NULL if nothing has been stored yet. The caller closes the database.
 */
bool store_open(struct job *job, const char *path, enum store_access access, sqlite3 **database);

/* Fails the job with the database's last error. */
bool store_fail(struct job *job, sqlite3 *database);
bool store_fail_damaged(struct job *job, sqlite3 *database);

/* store_packing.c */

typedef ARRAY(char) byte_array;

/* Each replaces what the array held. False, perhaps with no error, if the value is better left as it is. */
bool store_pack(struct job *job, jocus_bytes value, byte_array *packed);
/* False, perhaps with no error, if the bytes are not sound. */
bool store_unpack(struct job *job, jocus_bytes packed, byte_array *value);

/* store_command.c */

extern const struct command STORE_COMMAND;

#endif
