#include "lab/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATIENCE_MS = 5000 };

static void fail(us_store *store, const char *cause) {
    if (store->failed)
        return;
    int code = sqlite3_extended_errcode(store->db);
    store->failed = true;
    /* A quota, or a limit on a file's size, shows as a write that failed. */
    store->full = code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_SHMSIZE;
    us_error_set(&store->error, "%s: %s", store->path,
                 store->full ? "cannot be written, most likely as the disk is full; free some space"
                 : cause     ? cause
                 : code == SQLITE_NOTADB  ? store->schema->stranger
                 : code == SQLITE_CORRUPT ? "is damaged; restore a copy, or name a new file"
                 : code == SQLITE_BUSY    ? "is locked by another program; stop that one first"
                                          : sqlite3_errmsg(store->db));
}

static void execute(us_store *store, const char *sql) {
    if (!store->failed && sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
        fail(store, NULL);
}

json_t *us_store_hold(us_store *store, json_t *value) {
    if (json_array_append_new(store->held, value) == 0)
        return value;
    fail(store, "out of memory");
    return NULL;
}

size_t us_store_held(const us_store *store) {
    return json_array_size(store->held);
}

void us_store_release(us_store *store, size_t count) {
    while (json_array_size(store->held) > count)
        json_array_remove(store->held, json_array_size(store->held) - 1);
}

static bool bind_all(sqlite3_stmt *statement, const char *types, va_list *arguments) {
    int result = SQLITE_OK;
    for (int i = 0; types[i] && result == SQLITE_OK; i++) {
        if (types[i] == 'j') {
            char *text = json_dumps(va_arg(*arguments, const json_t *),
                                    JSON_COMPACT | JSON_REAL_PRECISION(15));
            result = text ? sqlite3_bind_text(statement, i + 1, text, -1, free) : SQLITE_NOMEM;
        } else if (types[i] == 'b') {
            const us_span *bytes = va_arg(*arguments, const us_span *);
            result = sqlite3_bind_blob64(statement, i + 1, bytes->bytes, bytes->length, NULL);
        } else {
            result = types[i] == 's' ? sqlite3_bind_text(statement, i + 1,
                                                         va_arg(*arguments, const char *), -1, NULL)
                     : types[i] == 'i'
                         ? sqlite3_bind_int64(statement, i + 1, va_arg(*arguments, int64_t))
                         : sqlite3_bind_double(statement, i + 1, va_arg(*arguments, double));
        }
    }
    return result == SQLITE_OK;
}

static json_t *blob_of(sqlite3_stmt *statement, int column) {
    const char *bytes = sqlite3_column_blob(statement, column);
    return json_stringn_nocheck(bytes, sqlite3_column_bytes(statement, column));
}

static json_t *row_of(sqlite3_stmt *statement) {
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        const char *name = sqlite3_column_name(statement, i);
        int type = sqlite3_column_type(statement, i);
        bool nested = name && *name == '[';
        char key[48];
        snprintf(key, sizeof key, "%.*s", name ? (int)strlen(name) - 2 * nested : 0,
                 name ? name + nested : "");
        row = us_json_with(
            row, key,
            type == SQLITE_NULL      ? json_null()
            : type == SQLITE_INTEGER ? json_integer(sqlite3_column_int64(statement, i))
            : type == SQLITE_FLOAT   ? json_real(sqlite3_column_double(statement, i))
            : type == SQLITE_BLOB    ? blob_of(statement, i)
            : nested ? json_loads((const char *)sqlite3_column_text(statement, i), 0, NULL)
                     : json_string((const char *)sqlite3_column_text(statement, i)));
    }
    return row;
}

json_t *us_store_rows(us_store *store, const char *sql, const char *types, ...) {
    if (store->failed)
        return NULL;
    sqlite3_stmt *statement = NULL;
    json_t *rows = us_store_hold(store, json_array());
    va_list arguments;
    va_start(arguments, types);
    int result = sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) == SQLITE_OK &&
                         bind_all(statement, types, &arguments)
                     ? SQLITE_ROW
                     : SQLITE_ERROR;
    va_end(arguments);
    while (result == SQLITE_ROW && !store->failed &&
           (result = sqlite3_step(statement)) == SQLITE_ROW)
        if (json_array_append_new(rows, row_of(statement)) != 0)
            fail(store, "a row is damaged, or memory ran out");
    if (result != SQLITE_DONE)
        fail(store, NULL);
    sqlite3_finalize(statement);
    return store->failed ? NULL : rows;
}

void us_store_begin(us_store *store, bool writes) {
    store->failed = store->full = false;
    execute(store, writes ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool us_store_end(us_store *store, us_error *error) {
    execute(store, "COMMIT");
    us_store_release(store, 0);
    if (store->failed && !sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    /* If a reader is in the way, it is tried again after the next transaction. */
    if (store->erased && !store->failed) {
        sqlite3_busy_timeout(store->db, 20);
        store->erased = sqlite3_wal_checkpoint_v2(store->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                                  NULL) != SQLITE_OK;
        sqlite3_busy_timeout(store->db, PATIENCE_MS);
    }
    return !store->failed || US_FAIL(error, "%s", store->error.message);
}

void us_store_mark(us_store *store) {
    execute(store, "SAVEPOINT mark");
}

void us_store_unmark(us_store *store, bool keep) {
    execute(store, keep ? "RELEASE mark" : "ROLLBACK TO mark; RELEASE mark");
}

bool us_is_store(const char *path) {
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = "";
    FILE *file = us_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    bool same = fread(start, sizeof start, 1, file) == 1 && memcmp(start, magic, sizeof magic) == 0;
    fclose(file);
    return same;
}

static bool migrate(us_store *store, us_store_mode mode, us_error *error) {
    us_store_begin(store, mode != US_STORE_READ);
    const json_t *row =
        us_store_row(store,
                     "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) AS "
                     "things FROM pragma_application_id, pragma_user_version",
                     "");
    int64_t version = us_whole(row, "user_version"), latest = 0;
    while (store->schema->migrations[latest])
        latest++;
    bool fresh = mode == US_STORE_CREATE && us_whole(row, "things") == 0 && version == 0;
    if (!fresh && (us_whole(row, "application_id") != store->schema->application_id || version < 1))
        fail(store, store->schema->stranger);
    if (version > latest)
        fail(store, "is from a later release; update Understudy");
    for (; !store->failed && version < latest; version++) {
        char stamp[96];
        snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                 store->schema->application_id, (int)version + 1);
        execute(store, store->schema->migrations[version]);
        execute(store, stamp);
    }
    return us_store_end(store, error);
}

/* As a URI, so that no name such as ":memory:" or "a?b" means anything but a file. */
static bool attach(us_store *store, const char *path, const char *query, us_store_mode mode,
                   us_error *error) {
    us_text name = {0};
    us_text_print(&name, "file:%s", !path ? "/understudy" : *path == '/' ? "//" : "./");
    for (; path && *path; path++)
        us_text_print(&name, strchr("%?#", *path) ? "%%%02X" : "%c", *path);
    us_text_put(&name, query);
    int result = name.failed ? SQLITE_NOMEM
                             : sqlite3_open_v2(us_text_string(&name), &store->db,
                                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, NULL);
    us_text_free(&name);
    if (result != SQLITE_OK)
        return US_FAIL(error, "%s: %s", store->path, sqlite3_errstr(result));
    sqlite3_busy_timeout(store->db, PATIENCE_MS);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    store->failed = false;
    execute(store,
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL");
    return (!store->failed || US_FAIL(error, "%s", store->error.message)) &&
           migrate(store, mode, error);
}

/* In a folder that cannot be written, SQLite cannot make its log. With none there, it needs none.
 */
static bool is_archived(const us_store *store) {
    char log[PATH_MAX];
    snprintf(log, sizeof log, "%s-wal", store->path);
    return (sqlite3_errcode(store->db) == SQLITE_READONLY ||
            sqlite3_errcode(store->db) == SQLITE_CANTOPEN) &&
           !us_is_file(log);
}

bool us_store_open_as(us_store *store, const us_schema *schema, const char *path,
                      us_store_mode mode, us_error *error) {
    *store = (us_store){
        .schema = schema, .path = path ? path : "the database in memory", .held = json_array()};
    if (path && !us_is_file(path)) {
        /* What participants gave is for this user alone. */
        int made = open(
            path, mode == US_STORE_CREATE ? O_WRONLY | O_CREAT | O_EXCL : O_RDONLY | O_NONBLOCK,
            0600);
        if (made < 0 || close(made) != 0 || !us_is_file(path))
            return US_FAIL(error, "%s: cannot be opened: %s", path,
                           made < 0 && errno != EEXIST ? strerror(errno) : "it is not a file");
    }
    bool ok = attach(store, path, path ? "" : "?vfs=memdb", mode, error);
    if (!ok && mode == US_STORE_READ && is_archived(store)) {
        sqlite3_close(store->db);
        ok = attach(store, path, "?immutable=1", mode, error);
    }
    return ok;
}

bool us_store_open(us_store *store, const char *path, us_store_mode mode, us_error *error) {
    if (!us_store_open_as(store, &us_study_schema, path, mode, error))
        return false;
    if (mode == US_STORE_CREATE)
        execute(store, "PRAGMA journal_mode = WAL");
    return !store->failed || US_FAIL(error, "%s", store->error.message);
}

void us_store_close(us_store *store) {
    sqlite3_close(store->db);
    json_decref(store->held);
    *store = (us_store){0};
}
