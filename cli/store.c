/* The host's `load` and `save`. */
#include "store.h"

#include <time.h>

#define BY_KEY " WHERE kind = ? AND subject = ? AND part = ?"

struct store {
    struct job job; /* its error is the first trouble, after which the store is not used */
    sqlite3 *database;
    bool can_write;
    struct text value;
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
        session->store->value = text_new(&session->store->job);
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

bool host_load(void *context, jocus_key key, jocus_bytes *value)
{
    struct store *store = open_for(context, STORE_READ);
    if (!store) {
        return false;
    }
    sqlite3_stmt *statement = prepare(store, "SELECT checksum, value FROM entries" BY_KEY, key);
    int code = statement ? sqlite3_step(statement) : SQLITE_ERROR;
    if (code == SQLITE_ROW) {
        const char *bytes = sqlite3_column_blob(statement, 1);
        text_cut(&store->value, 0);
        text_add_bytes(&store->value, bytes, (size_t)sqlite3_column_bytes(statement, 1));
        *value = (jocus_bytes){text_string(&store->value), store->value.size};
        if (store_checksum(key, *value) != sqlite3_column_int64(statement, 0)) {
            store_fail_damaged(&store->job, store->database);
        }
    } else if (code != SQLITE_DONE) {
        store_fail(&store->job, store->database);
    }
    sqlite3_finalize(statement);
    warn_if_failed(context);
    return code == SQLITE_ROW && job_ok(&store->job);
}

static bool bind_value(sqlite3_stmt *statement, jocus_key key, jocus_bytes value)
{
    return sqlite3_bind_int64(statement, 4, time(NULL)) == SQLITE_OK &&
           sqlite3_bind_int64(statement, 5, store_checksum(key, value)) == SQLITE_OK &&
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
    if (!statement || (value.size > 0 && !bind_value(statement, key, value)) ||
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
