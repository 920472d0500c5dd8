/* The store's file: where it is, its format, and what is wrong with it. docs/store.md gives the format. */
#include "store.h"

#include "core/interner.h"
#include "core/number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { APPLICATION_ID = 1246708563 /* "JOCS" */, FORMAT_VERSION = 2, BUSY_MILLISECONDS = 10000 };

/*
 * Two processes may both find the file empty, so the second's run of this must change nothing. It also brings
 * format 1 up to date, which differs only in having no packed values.
 */
static const char SCHEMA[] =
    "PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS entries (kind TEXT NOT NULL, subject TEXT NOT NULL, part INTEGER NOT NULL,"
    " saved INTEGER NOT NULL, checksum INTEGER NOT NULL, value BLOB NOT NULL,"
    " PRIMARY KEY (kind, subject, part));"
    "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT;";

/* 0 in an empty file, -1 in another program's. One query, so that it sees the file at one moment. */
static const char VERSION_QUERY[] =
    "SELECT iif(application_id = %d AND user_version > 0, user_version, -EXISTS(SELECT 1 FROM sqlite_master))"
    " FROM pragma_application_id, pragma_user_version";

/*
 * Past 256 MB only the table's rows and its index are gone through, or every command would wait for the whole
 * file. Damage within a value then shows when that is read, replaced or moved.
 */
static const char SOUNDNESS_QUERY[] =
    "SELECT iif(page_count * page_size < 256 << 20, (SELECT quick_check = 'ok' FROM pragma_quick_check),"
    " (SELECT count(length(value)) FROM entries NOT INDEXED) ="
    " (SELECT count(part) FROM entries INDEXED BY sqlite_autoindex_entries_1))"
    " FROM pragma_page_count, pragma_page_size";

/* It covers the key too, so that a damaged index cannot pass one entry off as another. */
int64_t store_checksum(jocus_key key, jocus_bytes value)
{
    uint64_t hashes[] = {hash_bytes(key.kind, strlen(key.kind)), hash_bytes(key.subject, strlen(key.subject)),
                         key.part, hash_bytes(value.data, value.size)};
    return (int64_t)(hash_bytes(hashes, sizeof hashes) >> 1);
}

bool store_is_sound(jocus_key key, jocus_bytes value, int64_t checksum)
{
    return store_checksum(key, value) == (checksum < 0 ? ~checksum : checksum);
}

const char *store_path(struct job *job)
{
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    struct text path = text_new(job);
    /* The XDG specification has a relative path ignored. */
    if (data_home && data_home[0] == '/') {
        text_format(&path, "%s/jocus/store.sqlite", data_home);
    } else if (home && home[0]) {
        text_format(&path, "%s/.local/share/jocus/store.sqlite", home);
    } else {
        job_fail(job, JOCUS_LIMIT,
                 SAY("The store has no place: neither XDG_DATA_HOME nor HOME is set.",
                     "Хранилищу нет места: не заданы ни XDG_DATA_HOME, ни HOME."));
    }
    return job_ok(job) ? path.bytes : NULL;
}

bool store_fail_damaged(struct job *job, sqlite3 *database)
{
    return job_fail(
        job, JOCUS_BAD_INPUT,
        SAY("“{0}” is damaged, or is not a Jocus store, and is left as it is. Move it away to begin a new one.",
            "Файл «{0}» повреждён или не является хранилищем Jocus и оставлен как есть. Уберите его, чтобы "
            "завести новое хранилище.",
            STRING(sqlite3_db_filename(database, "main"))));
}

static bool fail_unusable(struct job *job, const char *path, const char *cause)
{
    return job_fail(job, JOCUS_LIMIT,
                    SAY("The store “{0}” cannot be used: {1}.", "Хранилище «{0}» недоступно: {1}.",
                        STRING(path), STRING(cause)));
}

bool store_fail(struct job *job, sqlite3 *database)
{
    int code = sqlite3_errcode(database);
    return code == SQLITE_CORRUPT || code == SQLITE_NOTADB
               ? store_fail_damaged(job, database)
               : fail_unusable(job, sqlite3_db_filename(database, "main"), sqlite3_errmsg(database));
}

static bool query_number(struct job *job, sqlite3 *database, const char *query, int *number)
{
    sqlite3_stmt *statement = NULL;
    bool found = sqlite3_prepare_v2(database, query, -1, &statement, NULL) == SQLITE_OK &&
                 sqlite3_step(statement) == SQLITE_ROW;
    *number = found ? sqlite3_column_int(statement, 0) : store_fail(job, database);
    sqlite3_finalize(statement);
    return found;
}

/* The version is 0 in a file that holds nothing yet. */
static bool check_format(struct job *job, sqlite3 *database, int *version)
{
    char query[sizeof VERSION_QUERY + NUMBER_ROOM];
    sqlite3_snprintf(sizeof query, query, VERSION_QUERY, APPLICATION_ID);
    if (!query_number(job, database, query, version)) {
        return false;
    }
    if (*version > FORMAT_VERSION) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("The store “{0}” comes from a newer Jocus (format {1}), and is left as it is.",
                "Хранилище «{0}» создано более новой версией Jocus (формат {1}) и оставлено как есть.",
                STRING(sqlite3_db_filename(database, "main")), NUMBER(*version)));
    }
    return *version >= 0 || store_fail_damaged(job, database);
}

static void make_folders(struct job *job, const char *path)
{
    char *folder = job_copy(job, path, strlen(path));
    for (char *slash = folder ? strchr(folder + 1, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, S_IRWXU); /* a failure shows when the file is opened */
        *slash = '/';
    }
}

static bool prepare_to_write(struct job *job, sqlite3 *database, int version)
{
    /* Some builds of SQLite zero, and so also journal, every page that is freed. Nothing here is a secret. */
    sqlite3_exec(database, "PRAGMA secure_delete = OFF", NULL, NULL, NULL);
    int is_sound = true;
    if (version > 0 && !query_number(job, database, SOUNDNESS_QUERY, &is_sound)) {
        return false;
    }
    if (!is_sound) {
        return store_fail_damaged(job, database);
    }
    char schema[sizeof SCHEMA + NUMBER_ROOM];
    sqlite3_snprintf(sizeof schema, schema, SCHEMA, APPLICATION_ID, FORMAT_VERSION);
    return version == FORMAT_VERSION || sqlite3_exec(database, schema, NULL, NULL, NULL) == SQLITE_OK ||
           store_fail(job, database);
}

bool store_open(struct job *job, const char *path, enum store_access access, sqlite3 **database)
{
    *database = NULL;
    struct stat file;
    if (access == STORE_READ && stat(path, &file) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
        return true;
    }
    if (access == STORE_WRITE) {
        make_folders(job, path);
    }
    /* Even a reader may have to roll back what a killed writer left. */
    int flags = SQLITE_OPEN_READWRITE | (access == STORE_WRITE ? SQLITE_OPEN_CREATE : 0);
    int version = 0;
    bool usable = sqlite3_open_v2(path, database, flags, NULL) == SQLITE_OK ||
                  fail_unusable(job, path, sqlite3_errmsg(*database));
    usable = usable && sqlite3_busy_timeout(*database, BUSY_MILLISECONDS) == SQLITE_OK &&
             check_format(job, *database, &version) &&
             (access == STORE_READ || prepare_to_write(job, *database, version));
    if (!usable || (access == STORE_READ && version == 0)) {
        sqlite3_close(*database);
        *database = NULL;
    }
    return usable;
}
