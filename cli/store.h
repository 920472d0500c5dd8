/*
 * The store of results that took long: one SQLite file, opened only when a command first asks for it.
 *
 * It never stands between a user and an answer. A store that is damaged, newer or unwritable is reported once
 * and then left alone. Every save is one transaction, so a kill or a full disk loses only that save.
 */
#ifndef JOCUS_CLI_STORE_H
#define JOCUS_CLI_STORE_H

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

/* Owned by the job. Fails if neither XDG_DATA_HOME nor HOME is set. */
const char *store_path(struct job *job);

/*
 * To write, it makes a missing store and checks an existing one through. To read, it succeeds with
 * `*database` NULL if nothing has been stored yet. The caller closes the database.
 */
bool store_open(struct job *job, const char *path, enum store_access access, sqlite3 **database);

/* Fails the job with the database's last error. */
bool store_fail(struct job *job, sqlite3 *database);
bool store_fail_damaged(struct job *job, sqlite3 *database);

/* store_command.c */

extern const struct command STORE_COMMAND;

#endif
