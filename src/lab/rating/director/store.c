/* The state is saved whole now and then. Reports since are rows, which are learnt again on opening.
 */
#include "lab/rating/director/store.h"

#include "runtime/base/maths.h"
#include "runtime/rating/settings.h"

#include <stdlib.h>

enum { FEWEST_REPORTS_FOLDED = 1000 };

static const us_schema schema = {
    0x55534452,
    (const char *const[]){
        "CREATE TABLE director (flags TEXT NOT NULL, state BLOB);\n"
        "CREATE TABLE players (number INTEGER PRIMARY KEY, name TEXT UNIQUE);\n"
        "CREATE TABLE reports (id INTEGER PRIMARY KEY, player INTEGER NOT NULL REFERENCES "
        "players,\n"
        " difficulty REAL NOT NULL, outcome INTEGER NOT NULL);\n",
        US_ADD_STAMP, NULL},
    "is not a director's state; name the one that \"understudy director\" wrote, or a new file",
    "understudy director --state FILE"};

/* free() its bytes. */
static us_span saved(const us_director *director, us_error *error) {
    size_t size = us_director_save(director, NULL, 0);
    char *bytes = us_alloc(size, 1, error);
    return (us_span){bytes, us_director_save(director, bytes, size)};
}

static bool make_room(us_named_director *named, size_t players, us_error *error) {
    if (named->director && players <= (size_t)named->settings.players)
        return true;
    us_director_settings settings = named->settings;
    settings.players = (int)US_MIN(2 * players + 16, INT32_MAX);
    us_director *larger = us_director_create(&settings, error);
    us_span state = larger && named->director ? saved(named->director, error) : (us_span){0};
    bool ok =
        larger && (!named->director ||
                   (state.bytes && us_director_load(larger, state.bytes, state.length, error)));
    free((void *)state.bytes);
    us_director_free(ok ? named->director : larger);
    named->director = ok ? larger : named->director;
    named->settings = ok ? settings : named->settings;
    return ok;
}

static bool take_up(us_named_director *named, const char *flags, us_error *error) {
    us_store *store = &named->store;
    us_store_rows(store,
                  "INSERT INTO director SELECT ?, NULL WHERE NOT EXISTS (SELECT * FROM director)",
                  "s", flags);
    const json_t *own = us_store_row(store, "SELECT * FROM director", ""),
                 *state = json_object_get(own, "state"),
                 *players = us_store_rows(store, "SELECT name FROM players ORDER BY number", ""),
                 *reports = us_store_rows(store, "SELECT * FROM reports ORDER BY id", "");
    if (store->failed)
        return true;
    if (!us_json_says(own, "flags", flags))
        return US_FAIL(error, "was made with %s; give the same, or name a new file",
                       us_json_get_text(own, "flags"));
    for (; named->players < (int)json_array_size(players); named->players++) {
        const char *name = us_json_get_text(json_array_get(players, named->players), "name");
        named->numbers = *name ? us_json_with(named->numbers, name, json_integer(named->players))
                               : named->numbers;
    }
    bool ok = (named->numbers || US_NO_MEMORY(error)) &&
              make_room(named, json_array_size(players), error) &&
              (json_is_null(state) || us_director_load(named->director, json_string_value(state),
                                                       json_string_length(state), error));
    for (; ok && named->reports < json_array_size(reports); named->reports++) {
        const json_t *row = json_array_get(reports, named->reports);
        ok = us_director_report(named->director, (int)us_whole(row, "player"),
                                us_json_get_number(row, "difficulty", NAN),
                                (us_outcome)us_whole(row, "outcome"), error);
    }
    return ok;
}

bool us_named_director_open(us_named_director *named, us_director_settings settings,
                            const char *identity, const char *path, us_error *error) {
    *named = (us_named_director){.settings = settings, .numbers = json_object()};
    if (!make_room(named, 0, error) || !path)
        return named->director != NULL;
    if (!us_store_open_as(&named->store, &schema, path, US_STORE_CREATE, error))
        return false;
    us_store_begin(&named->store, true);
    bool ok = (take_up(named, identity, error) || US_FAIL_AT(error, "%s", path)) &&
              us_store_end(&named->store, error);
    return ok;
}

void us_named_director_close(us_named_director *named) {
    us_store_close(&named->store);
    us_director_free(named->director);
    json_decref(named->numbers);
}

int us_named_director_player(const us_named_director *named, const char *name) {
    const json_t *number = json_object_get(named->numbers, name);
    return number ? (int)json_integer_value(number) : -1;
}

static void begin_writing(us_named_director *named) {
    if (!named->writing)
        us_store_begin(&named->store, true);
    named->writing = true;
}

bool us_named_director_report(us_named_director *named, const char *name, double difficulty,
                              us_outcome outcome, us_error *error) {
    int known = us_named_director_player(named, name), player = known >= 0 ? known : named->players;
    if (!make_room(named, (size_t)player + 1, error) ||
        !us_director_report(named->director, player, difficulty, outcome, error))
        return false;
    if (known < 0 && json_object_set_new(named->numbers, name, json_integer(player)) != 0)
        return US_NO_MEMORY(error);
    named->players += known < 0;
    if (!named->store.db)
        return true;
    begin_writing(named);
    if (known < 0)
        us_store_rows(&named->store, "INSERT INTO players VALUES (?, ?)", "is", (int64_t)player,
                      name);
    us_store_rows(&named->store, "INSERT INTO reports VALUES (NULL, ?, ?, ?)", "ifi",
                  (int64_t)player, difficulty, (int64_t)outcome);
    named->reports++;
    return true;
}

/* Its number stays, with no name. */
void us_named_director_forget(us_named_director *named, const char *name) {
    int player = us_named_director_player(named, name);
    us_director_forget(named->director, player);
    json_object_del(named->numbers, name);
    if (player < 0 || !named->store.db)
        return;
    begin_writing(named);
    us_store_rows(&named->store, "UPDATE players SET name = NULL WHERE number = ?", "i",
                  (int64_t)player);
    named->forgot = true;
}

bool us_named_director_commit(us_named_director *named, bool last, us_error *error) {
    if (named->forgot ||
        named->reports >= (last ? 1 : (size_t)US_MAX(named->players, FEWEST_REPORTS_FOLDED))) {
        us_span state = saved(named->director, error);
        if (!state.bytes)
            return false;
        begin_writing(named);
        us_store_rows(&named->store, "UPDATE director SET state = ?", "b", &state);
        us_store_rows(&named->store, "DELETE FROM reports", "");
        free((void *)state.bytes);
        named->reports = 0;
        named->forgot = false;
    }
    bool writing = named->writing;
    named->writing = false;
    return writing ? us_store_end(&named->store, error)
                   : us_store_is_in_place(&named->store, error);
}
