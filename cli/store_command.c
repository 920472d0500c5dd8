/* jocus store: lists, exports, imports and removes entries. An entry is all the parts of one subject. */
#include "store.h"

#include <unistd.h>

/* Where select_chosen puts its condition. */
#define CHOSEN " WHERE %s"

static const char LISTING[] =
    "SELECT kind, subject, datetime(max(saved), 'unixepoch'), sum(length(value)) FROM entries" CHOSEN
    " GROUP BY kind, subject";

/* The chosen entries replace those on the same subjects, whole, in one transaction. */
static const char *const COPYING[] = {
    "BEGIN",
    ("DELETE FROM main.entries WHERE (kind, subject) IN (SELECT kind, subject FROM other.entries" CHOSEN ")"),
    ("INSERT INTO main.entries SELECT * FROM other.entries" CHOSEN),
    "COMMIT",
};

enum action { LIST, EXPORT, IMPORT, REMOVE };

static const struct parameter PARAMETERS[] = {
    {"action",
     "list|export|import|remove",
     POSITIONAL,
     {"what to do (default: list)", "что сделать (по умолчанию list)"}},
    {"kind",
     "KIND",
     POSITIONAL,
     {"only entries of this kind, as listed", "только записи этого вида, как в списке"}},
    {"subject",
     "SUBJECT",
     POSITIONAL,
     {"only entries on this subject, as listed", "только записи на эту тему, как в списке"}},
    {"file",
     "FILE",
     NAMES_FILE,
     {"the store to export to or import from", "хранилище, куда выгружать или откуда загружать"}},
    {"all", NULL, 0, {"with remove: every entry", "вместе с remove: все записи"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"list", {"the results that are kept", "какие результаты сохранены"}},
    {"export --file results.sqlite", {"a copy to take to another machine", "копия для другого компьютера"}},
    {"remove --all", {"forget everything", "забыть всё"}},
    {0},
};

/* NULL, with the job failed, if it cannot be prepared. */
static sqlite3_stmt *select_chosen(struct call *call, sqlite3 *database, const char *query)
{
    sqlite3_stmt *statement = NULL;
    /* A condition of its own for each case lets SQLite use the index. */
    char *filled = sqlite3_mprintf(query, call_has(call, "subject") ? "kind = ?1 AND subject = ?2"
                                          : call_has(call, "kind")  ? "kind = ?1"
                                                                    : "1");
    bool is_prepared = filled && sqlite3_prepare_v2(database, filled, -1, &statement, NULL) == SQLITE_OK;
    sqlite3_free(filled);
    if (!is_prepared) {
        store_fail(call->job, database);
        return NULL;
    }
    sqlite3_bind_text(statement, 1, call_text(call, "kind"), -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 2, call_text(call, "subject"), -1, SQLITE_STATIC);
    return statement;
}

static bool finish(struct call *call, sqlite3_stmt *statement, int code)
{
    bool done = statement && (code == SQLITE_DONE || store_fail(call->job, sqlite3_db_handle(statement)));
    sqlite3_finalize(statement);
    return done;
}

static const char *column_text(sqlite3_stmt *statement, int column)
{
    const char *words = (const char *)sqlite3_column_text(statement, column);
    return words ? words : "";
}

static void write_entry(struct report *report, sqlite3_stmt *statement, bool is_first)
{
    static const struct phrase headers[] = {
        {"Kind", "Вид"}, {"Subject", "Тема"}, {"Saved (UTC)", "Сохранено (UTC)"}, {"Bytes", "Байт"}};
    static const char *const keys[] = {"kind", "subject", "saved"};
    for (size_t i = 0; is_first && i < COUNT_OF(headers); i++) {
        table_say(report, SAY("{0}", "{0}", PHRASE(&headers[i])));
    }
    table_end_row(report);
    data_object(report, NULL);
    for (int i = 0; i < (int)COUNT_OF(keys); i++) {
        table_cell(report, column_text(statement, i));
        data_string(report, keys[i], column_text(statement, i));
    }
    table_number(report, sqlite3_column_int64(statement, COUNT_OF(keys)));
    data_number(report, "bytes", sqlite3_column_int64(statement, COUNT_OF(keys)));
    data_end(report);
}

/* `database` is NULL if nothing was ever stored. */
static bool list(struct call *call, sqlite3 *database, int64_t *count)
{
    sqlite3_stmt *statement = database ? select_chosen(call, database, LISTING) : NULL;
    int code = SQLITE_DONE;
    data_array(call->report, "entries");
    table_begin(call->report, NULL, TABLE_PLAIN);
    while (statement && (code = sqlite3_step(statement)) == SQLITE_ROW) {
        write_entry(call->report, statement, (*count)++ == 0);
    }
    table_end(call->report);
    data_end(call->report);
    return !database || finish(call, statement, code);
}

static bool execute(struct call *call, sqlite3 *database, const char *query)
{
    sqlite3_stmt *statement = select_chosen(call, database, query);
    return statement && finish(call, statement, sqlite3_step(statement));
}

/* Damage must not be copied into a sound store. */
static bool check_values(struct call *call, sqlite3 *database)
{
    sqlite3_stmt *statement =
        select_chosen(call, database, "SELECT kind, subject, part, checksum, value FROM entries" CHOSEN);
    int code = SQLITE_DONE;
    while (statement && (code = sqlite3_step(statement)) == SQLITE_ROW) {
        jocus_key key = {column_text(statement, 0), column_text(statement, 1),
                         (unsigned)sqlite3_column_int64(statement, 2)};
        const char *bytes = sqlite3_column_blob(statement, 4);
        jocus_bytes value = {bytes, (size_t)sqlite3_column_bytes(statement, 4)};
        if (!store_is_sound(key, value, sqlite3_column_int64(statement, 3))) {
            sqlite3_finalize(statement);
            return store_fail_damaged(call->job, database);
        }
    }
    return finish(call, statement, code);
}

/* `source` is NULL if nothing was ever stored. */
static bool copy(struct call *call, sqlite3 *source, const char *to)
{
    sqlite3 *database = NULL;
    bool copied =
        (!source || check_values(call, source)) && store_open(call->job, to, STORE_WRITE, &database);
    if (copied && source) {
        char *attach = sqlite3_mprintf("ATTACH %Q AS other", sqlite3_db_filename(source, "main"));
        copied = (attach && sqlite3_exec(database, attach, NULL, NULL, NULL) == SQLITE_OK) ||
                 store_fail(call->job, database);
        sqlite3_free(attach);
        for (size_t i = 0; copied && i < COUNT_OF(COPYING); i++) {
            copied = execute(call, database, COPYING[i]);
        }
    }
    sqlite3_close(database);
    return copied;
}

static bool remove_chosen(struct call *call, const char *path)
{
    sqlite3 *database = NULL;
    bool removed = store_open(call->job, path, STORE_WRITE, &database) &&
                   execute(call, database, "DELETE FROM entries" CHOSEN);
    sqlite3_close(database);
    return removed;
}

static bool check_request(struct call *call, enum action action)
{
    const char *file = call_text(call, "file");
    bool needs_file = action == EXPORT || action == IMPORT;
    const struct message *fault =
        needs_file && !(file && *file)
            ? SAY("Name the file with --file, as in: jocus store {0} --file results.sqlite",
                  "Укажите файл в --file, например: jocus store {0} --file results.sqlite",
                  STRING(call_text(call, "action")))
        : file && !needs_file
            ? SAY("--file goes only with export and import.", "--file нужен только для export и import.")
        : action == REMOVE && !call_has(call, "kind") && !call_has(call, "all")
            ? SAY("Name the kind to remove, or give --all.",
                  "Укажите, записи какого вида удалить, или --all.")
        : action == IMPORT && access(file, F_OK) != 0
            ? SAY("There is no file “{0}”.", "Файла «{0}» нет.", STRING(file))
        : action == EXPORT && access(file, F_OK) == 0
            ? SAY("“{0}” exists already.", "Файл «{0}» уже существует.", STRING(file))
            : NULL;
    return !fault || job_fail(call->job, JOCUS_BAD_INPUT, fault);
}

static bool run(struct call *call)
{
    static const struct phrase results[] = {[LIST] = {"Kept in", "Хранится в"},
                                            [EXPORT] = {"Copied to", "Скопировано в"},
                                            [IMPORT] = {"Copied to", "Скопировано в"},
                                            [REMOVE] = {"Removed from", "Удалено из"}};
    enum action action = (enum action)call_choice(call, "action");
    const char *path = store_path(call->job);
    if (!path || !check_request(call, action)) {
        return false;
    }
    const char *from = action == IMPORT ? call_text(call, "file") : path;
    const char *to = action == EXPORT ? call_text(call, "file") : path;
    sqlite3 *database = NULL;
    int64_t count = 0;
    bool done = store_open(call->job, from, STORE_READ, &database) && list(call, database, &count);
    if (done && action != LIST) {
        done = action == REMOVE ? count == 0 || remove_chosen(call, path) : copy(call, database, to);
    }
    sqlite3_close(database);
    if (done) {
        data_string(call->report, "path", to);
        report_paragraph(call->report,
                         SAY("{0} {1}: {2} {2|entry|entries}.", "{0} {1}: {2} {2|запись|записи|записей}.",
                             PHRASE(&results[action]), STRING(to), NUMBER(count)));
    }
    return done;
}

const struct command STORE_COMMAND = {
    .name = "store",
    .summary = {"List, export, import or remove the results that took long",
                "Показать, выгрузить, загрузить или удалить долго считавшиеся результаты"},
    .parameters = {PARAMETERS},
    .examples = EXAMPLES,
    .run = run,
};
