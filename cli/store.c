/* The host's `load` and `save`. */
#include "store.h"

#include <string.h>
#include <time.h>

#define BY_KEY " WHERE kind = ? AND subject = ? AND part = ?"

struct store {
    struct job job; /* its error is the first trouble, after which the store is not used */
    sqlite3 *database;
    bool can_write;
    byte_array value; /* the last that was loaded */
    byte_array packed;
};

static void warn_if_failed(struct session *session)
{
    const struct job *job = &session->store->job;
    if (!job_ok(job)) {
        host_message(session, job_say(session->job, SAY("Warning: {0} The work goes on without it.",
                                                        "Внимание: {0} Работа продолжается без него.",
                                                        STRING(job->error.words))));
    }
}

/* NULL if the store cannot serve. */
static struct store *open_for(struct session *session, enum store_access access)
{
    if (!session->store && (session->store = job_alloc(session->job, 1, sizeof *session->store))) {
        job_begin_child(&session->store->job, session->job);
    }
    struct store *store = session->store;
    if (!store || !job_ok(&store->job)) {
        return NULL;
    }
    if (!store->database || (access == STORE_WRITE && !store->can_write)) {
        sqlite3_close(store->database);
        store->database = NULL;
        const char *path = store_path(&store->job);
        store->can_write =
            path && store_open(&store->job, path, access, &store->database) && access == STORE_WRITE;
        warn_if_failed(session);
    }
    return store->database ? store : NULL;
}

/* NULL on failure. The key fills the first three parameters. */
static sqlite3_stmt *prepare(const struct store *store, const char *query, jocus_key key)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(store->database, query, -1, &statement, NULL) == SQLITE_OK) {
        sqlite3_bind_text(statement, 1, key.kind, -1, SQLITE_STATIC);
        sqlite3_bind_text(statement, 2, key.subject, -1, SQLITE_STATIC);
        sqlite3_bind_int64(statement, 3, key.part);
    }
    return statement;
}

/* Copies the row's value, since SQLite's own bytes go with the statement. */
static bool take_value(struct store *store, sqlite3_stmt *row, jocus_key key)
{
    int64_t checksum = sqlite3_column_int64(row, 0);
    const char *bytes = sqlite3_column_blob(row, 1);
    jocus_bytes stored = {bytes ? bytes : "", (size_t)sqlite3_column_bytes(row, 1)};
    if (!store_is_sound(key, stored, checksum)) {
        return store_fail_damaged(&store->job, store->database);
    }
    if (checksum < 0) {
        return store_unpack(&store->job, stored, &store->value) ||
               store_fail_damaged(&store->job, store->database);
    }
    store->value.count = 0;
    if (!array_reserve(&store->job, &store->value, stored.size + 1)) {
        return false;
    }
    store->value.count = stored.size;
    memcpy(store->value.items, stored.data, stored.size);
    return true;
}

bool host_load(void *context, jocus_key key, jocus_bytes *value)
{
    struct store *store = open_for(context, STORE_READ);
    if (!store) {
        return false;
    }
    sqlite3_stmt *statement = prepare(store, "SELECT checksum, value FROM entries" BY_KEY, key);
    int code = statement ? sqlite3_step(statement) : SQLITE_ERROR;
    bool is_found = code == SQLITE_ROW ? take_value(store, statement, key)
                                       : code != SQLITE_DONE && store_fail(&store->job, store->database);
    *value = (jocus_bytes){store->value.items, store->value.count};
    sqlite3_finalize(statement);
    warn_if_failed(context);
    return is_found;
}

static bool bind_value(struct store *store, sqlite3_stmt *statement, jocus_key key, jocus_bytes value)
{
    bool is_packed = store_pack(&store->job, value, &store->packed);
    if (is_packed) {
        value = (jocus_bytes){store->packed.items, store->packed.count};
    }
    int64_t checksum = store_checksum(key, value);
    return sqlite3_bind_int64(statement, 4, time(NULL)) == SQLITE_OK &&
           sqlite3_bind_int64(statement, 5, is_packed ? ~checksum : checksum) == SQLITE_OK &&
           sqlite3_bind_blob64(statement, 6, value.data, value.size, SQLITE_STATIC) == SQLITE_OK;
}

void host_save(void *context, jocus_key key, jocus_bytes value)
{
    struct store *store = open_for(context, STORE_WRITE);
    if (!store) {
        return;
    }
    sqlite3_stmt *statement =
        prepare(store,
                value.size > 0 ? "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)"
                               : "DELETE FROM entries" BY_KEY,
                key);
    if (!statement || (value.size > 0 && !bind_value(store, statement, key, value)) ||
        sqlite3_step(statement) != SQLITE_DONE) {
        store_fail(&store->job, store->database);
    }
    sqlite3_finalize(statement);
    warn_if_failed(context);
}

void store_close(struct session *session)
{
    if (session->store) {
        sqlite3_close(session->store->database);
        job_end(&session->store->job);
    }
}
