/*
 * Opening a database, and bringing it to its latest version.
 *
 * Every database has a rollback journal, so a commit is in the file itself before it returns. With
 * a write-ahead log it would wait beside the file, where a copy or a renaming leaves it behind.
 */
#include "lab/database/digest.h"
#include "lab/database/internal.h"
#include "lab/database/store.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_MS = 5000 };

static bool outcome(const us_store *store, us_error *error) {
    return !store->failed || US_FAIL_AS(error, store->error.kind, "%s", store->error.message);
}

bool us_is_store(const char *path) {
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = "";
    FILE *file = us_is_file(path) ? us_open_to_read(path) : NULL;
    if (!file)
        return false;
    bool same = fread(start, sizeof start, 1, file) == 1 && memcmp(start, magic, sizeof magic) == 0;
    fclose(file);
    return same;
}

/* Whether the file that SQLite keeps beside a database under this suffix holds anything. */
static bool has_beside(const char *path, const char *suffix) {
    char name[US_PATH_SIZE + sizeof "-journal"];
    snprintf(name, sizeof name, "%s%s", path, suffix);
    return us_status_of(name).size > 0;
}

/* SQLite deletes what lies beside a new database, and that is part of one that was moved away. */
static bool check_nothing_left(const char *path, us_error *error) {
    static const char *const suffixes[] = {"-wal", "-journal"};
    for (int i = 0; i < US_COUNT(suffixes); i++)
        if (has_beside(path, suffixes[i]))
            return US_FAIL(error,
                           "%s: is gone, but %s%s still holds part of it; put the database back, "
                           "or delete that file to start afresh",
                           path, path, suffixes[i]);
    return true;
}

static bool find_file(const char *path, us_store_mode mode, us_error *error) {
    if (us_is_file(path))
        return true;
    if (!check_nothing_left(path, error))
        return false;
    /* What participants gave is for this user alone. */
    bool exists = (mode == US_STORE_CREATE && us_create_private_file(path)) ||
                  ((mode != US_STORE_CREATE || errno == EEXIST) && us_exists(path));
    return (exists && us_is_file(path)) ||
           US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be opened: %s", path,
                      exists || errno == EEXIST ? "it is not a file" : strerror(errno));
}

/* Whether both a file and its folder can be written. Cuts the path to that folder. */
static bool may_write_beside(char *real_path) {
    bool may = us_may_write(real_path);
    real_path[us_file_name(real_path) - real_path] = '\0';
    return may && us_may_write(real_path);
}

static bool is_write_ahead_without_log(const char *real_path) {
    enum { VERSION_BYTE = 18, WRITE_AHEAD = 2 };
    FILE *file = us_open_to_read(real_path);
    if (!file)
        return false;
    bool write_ahead = fseek(file, VERSION_BYTE, SEEK_SET) == 0 && fgetc(file) == WRITE_AHEAD;
    fclose(file);
    return write_ahead && !has_beside(real_path, "-wal");
}

static void configure(sqlite3 *db) {
    sqlite3_busy_timeout(db, PATIENCE_MS);
    sqlite3_db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    us_digest_register(db);
}

/* As a URI, so that no name such as ":memory:" or "a?b" means anything but a file. */
static bool attach(us_store *store, const char *path, const char *query, us_error *error) {
    us_text name = {0};
    us_text_print(&name, "file:%s",
                  !path                  ? "/understudy"
                  : us_is_slash(*path)   ? "//"
                  : us_root_length(path) ? "///"
                                         : "./");
    for (; path && *path; path++)
        us_text_print(&name, strchr("%?#", *path) ? "%%%02X" : "%c",
                      us_is_slash(*path) ? '/' : *path);
    us_text_put(&name, query);
    int result = name.failed ? SQLITE_NOMEM
                             : sqlite3_open_v2(us_text_string(&name), &store->db,
                                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, NULL);
    us_text_free(&name);
    if (result != SQLITE_OK)
        return US_FAIL_AS(error, result == SQLITE_NOMEM ? US_ERROR_MEMORY : US_ERROR_SYSTEM,
                          "%s: %s", store->path, sqlite3_errstr(result));
    configure(store->db);
    return true;
}

static int latest_version(const us_schema *schema) {
    int latest = 0;
    while (schema->migrations[latest])
        latest++;
    return latest;
}

/* Fails the store if it is another kind of file. */
static int version_of(us_store *store, bool may_be_new) {
    const json_t *row =
        us_store_row(store,
                     "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) AS "
                     "things FROM pragma_application_id, pragma_user_version",
                     "");
    int version = (int)us_whole(row, "user_version");
    bool fresh = may_be_new && us_whole(row, "things") == 0 && version == 0;
    if (!fresh && (us_whole(row, "application_id") != store->schema->application_id || version < 1))
        us_store_fail(store, store->schema->wrong_kind);
    if (version > latest_version(store->schema))
        us_store_fail(store, "is from a later release; update Understudy");
    return version;
}

/* One version at a time, so that after a crash it goes on from the last that was reached. */
static bool migrate(us_store *store, int version, us_error *error) {
    for (; !store->failed && version < latest_version(store->schema); version++) {
        const char *step = store->schema->migrations[version];
        bool rebuilds = strcmp(step, US_REBUILD) == 0;
        if (rebuilds)
            us_store_execute(store, step);
        if (store->failed)
            break;
        char stamp[96];
        snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                 store->schema->application_id, version + 1);
        us_store_begin(store, true);
        /* Another command may have got there first. */
        if (version_of(store, true) == version) {
            us_store_execute(store, rebuilds ? "" : step);
            us_store_execute(store, stamp);
        }
        us_store_end(store, error);
    }
    return outcome(store, error);
}

/* Puts a temporary copy, which has no name, in the place of the file. */
static bool take_copy(us_store *store, us_error *error) {
    sqlite3 *copy = NULL;
    sqlite3_backup *backup = sqlite3_open("", &copy) == SQLITE_OK
                                 ? sqlite3_backup_init(copy, "main", store->db, "main")
                                 : NULL;
    int result = backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;
    sqlite3_backup_finish(backup);
    if (result != SQLITE_DONE) {
        sqlite3_close(copy);
        return US_FAIL_AS(error, US_ERROR_SYSTEM,
                          "%s: cannot be copied to the temporary folder, which TMPDIR names: %s",
                          store->path, sqlite3_errstr(result));
    }
    sqlite3_close(store->db);
    configure(store->db = copy);
    return true;
}

/* An older version is migrated in a copy, so that the file stays as it is. One that a command is
 * keeping is copied too, if there is room, as none of its commits can pass a reader. */
static bool open_to_read(us_store *store, us_error *error) {
    char real[US_PATH_SIZE];
    bool logless = us_real_path(store->path, real) && is_write_ahead_without_log(real);
    /* Where SQLite could not make a log and remove it again, nobody is writing, and none is needed.
     */
    bool archived = logless && !may_write_beside(real);
    if (!attach(store, store->path, archived ? "?immutable=1" : "", error))
        return false;
    const char *real_path = sqlite3_db_filename(store->db, "main");
    store->has_log = has_beside(real_path, "-wal");
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, store->has_log, NULL);
    int version = version_of(store, false);
    store->may_lack_log = logless && version == 1;
    if (!outcome(store, error))
        return false;
    if (version < latest_version(store->schema))
        return take_copy(store, error) && migrate(store, version, error);
    if (us_guard_is_held_elsewhere(real_path))
        take_copy(store, &(us_error){0});
    return true;
}

static bool become_owner(us_store *store, const char *path, us_error *error) {
    us_store_owner *owner = store->owner = us_alloc(1, sizeof *owner, error);
    if (!owner || !(owner->lock.mutex = us_mutex_create(error)))
        return false;
    owner->has_file = path != NULL;
    return !path ||
           us_guard_start(&owner->guard, path, sqlite3_db_filename(store->db, "main"), error);
}

static bool open_to_write(us_store *store, const char *path, bool keeps, us_error *error) {
    if (!attach(store, path, path ? "" : "?vfs=memdb", error) ||
        (keeps && !become_owner(store, path, error)))
        return false;
    int version = version_of(store, keeps);
    /* Deleting the journal is what commits, and only EXTRA waits for the disk to have that. Without
     * spilling, the file is untouched until then. Changing the mode takes in any write-ahead log.
     */
    us_store_execute(store, "PRAGMA synchronous = EXTRA; PRAGMA cache_spill = OFF; "
                            "PRAGMA secure_delete = ON; PRAGMA journal_mode = DELETE");
    return migrate(store, version, error) &&
           (!keeps || !path || us_store_start_stamping(store, error));
}

bool us_store_open_as(us_store *store, const us_schema *schema, const char *path,
                      us_store_mode mode, us_error *error) {
    *store = (us_store){
        .schema = schema, .path = path ? path : "the database in memory", .held = json_array()};
    if (path && !find_file(path, mode, error))
        return false;
    return mode == US_STORE_READ ? open_to_read(store, error)
                                 : open_to_write(store, path, mode == US_STORE_CREATE, error);
}

bool us_store_open(us_store *store, const char *path, us_store_mode mode, us_error *error) {
    return us_store_open_as(store, &us_study_schema, path, mode, error);
}

bool us_store_read_as(us_store *store, const us_schema *schema, const char *path,
                      const us_work *work, us_error *error) {
    if (!us_store_open_as(store, schema, path, US_STORE_READ, error))
        return false;
    us_error note;
    us_error_set(
        &note,
        "this file alone is incomplete: part of its data was read from the -wal file beside it. "
        "Before you copy or move it, stop release 1.0 and run \"%s\" once, which folds that in",
        schema->owner);
    if (store->has_log)
        us_alert(work, path, note.message);
    return true;
}

bool us_store_open_to_read(us_store *store, const char *path, const us_work *work,
                           us_error *error) {
    return us_store_read_as(store, &us_study_schema, path, work, error);
}

void us_store_share(us_store *reader, const us_store *store) {
    *reader = (us_store){.db = store->db,
                         .schema = store->schema,
                         .path = store->path,
                         .owner = store->owner,
                         .held = json_array(),
                         .borrowed = true};
}

void us_store_close(us_store *store) {
    if (!store->borrowed) {
        /* A file that was removed would go for good as it is closed, and this saves it. */
        if (store->owner && store->owner->stamped)
            us_guard_check(&store->owner->guard, &(us_error){0});
        sqlite3_close(store->db);
        if (store->owner && store->owner->has_file)
            us_guard_end(&store->owner->guard);
        if (store->owner)
            us_mutex_free(store->owner->lock.mutex);
        free(store->owner);
    }
    json_decref(store->held);
    json_decref(store->scenes);
    *store = (us_store){0};
}
