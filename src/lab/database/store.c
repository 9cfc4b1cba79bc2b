/* Statements, and the words for their failures. */
#include "lab/database/store.h"

#include "lab/database/internal.h"
#include "lab/platform/extras.h"

#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A quota or a limit on a file's size shows as a write that failed, and a journal that finds no
 * room as a file that cannot be opened. */
static bool is_full(const us_store *store) {
    int cause = sqlite3_system_errno(store->db);
    return store->code == SQLITE_FULL || store->code == SQLITE_IOERR_WRITE ||
           ((store->code == SQLITE_CANTOPEN || store->code == SQLITE_IOERR_FSYNC) &&
            us_means_no_room(cause));
}

static const char *words_for(const us_store *store) {
    if (store->full)
        return "cannot be written, most likely as the disk is full; free some space";
    switch (store->code) {
    case SQLITE_NOTADB:
        return store->schema->wrong_kind;
    case SQLITE_CORRUPT:
        return "is damaged; if it had a -journal file, put that back beside it, or else restore a "
               "copy";
    case SQLITE_BUSY:
        return "is locked by another program; stop that one first";
    default:
        return sqlite3_errmsg(store->db);
    }
}

/* SQLite's extended codes have the plain one in their low byte. */
static us_error_kind kind_of(int code) {
    switch (code & 0xff) {
    case SQLITE_NOMEM:
        return US_ERROR_MEMORY;
    case SQLITE_BUSY:
    case SQLITE_CANTOPEN:
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_PERM:
    case SQLITE_READONLY:
        return US_ERROR_SYSTEM;
    default:
        return US_ERROR_INPUT;
    }
}

void us_store_fail(us_store *store, const char *cause) {
    if (store->failed)
        return;
    store->failed = true;
    store->code = cause ? SQLITE_OK : sqlite3_extended_errcode(store->db);
    store->full = !cause && is_full(store);
    us_error_set_as(&store->error, kind_of(store->code), "%s: %s", store->path,
                    cause ? cause : words_for(store));
}

void us_store_execute(us_store *store, const char *sql) {
    if (!store->failed && sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
        us_store_fail(store, NULL);
}

json_t *us_store_hold(us_store *store, json_t *value) {
    if (json_array_append_new(store->held, value) == 0)
        return value;
    us_store_fail(store, "out of memory");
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

static void read_rows(us_store *store, const char *sql, const char *types, va_list *arguments,
                      json_t *rows) {
    sqlite3_stmt *statement = NULL;
    int result = sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) == SQLITE_OK &&
                         bind_all(statement, types, arguments)
                     ? SQLITE_ROW
                     : SQLITE_ERROR;
    while (result == SQLITE_ROW && !store->failed &&
           (result = sqlite3_step(statement)) == SQLITE_ROW)
        if (json_array_append_new(rows, row_of(statement)) != 0)
            us_store_fail(store, "a row is damaged, or memory ran out");
    if (result != SQLITE_DONE)
        us_store_fail(store, NULL);
    sqlite3_finalize(statement);
}

json_t *us_store_rows(us_store *store, const char *sql, const char *types, ...) {
    if (store->failed)
        return NULL;
    json_t *rows = us_store_hold(store, json_array());
    bool alone = !store->entered;
    if (alone)
        us_store_enter(store);
    va_list arguments;
    va_start(arguments, types);
    if (!store->failed)
        read_rows(store, sql, types, &arguments, rows);
    va_end(arguments);
    if (alone)
        us_store_leave(store);
    return store->failed ? NULL : rows;
}
