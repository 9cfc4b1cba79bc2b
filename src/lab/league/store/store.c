#include "lab/league/store/store.h"

#include "lab/logs/table.h"
#include "lab/text/files/packing.h"

#include <zstd.h>

static const double largest_recording = 2e9;

/* `terms` is a hash of a night's `terms_text`, and a `version` one of a bot's name and files. */
static const us_schema schema = {
    0x55534c47,
    (const char *const[]){
        "CREATE TABLE nights (id INTEGER PRIMARY KEY, signature INTEGER NOT NULL,\n"
        " terms_text TEXT NOT NULL, schedule TEXT NOT NULL, rounds INTEGER NOT NULL,\n"
        " date TEXT NOT NULL, finished INTEGER NOT NULL);\n"
        "CREATE TABLE matches (id INTEGER PRIMARY KEY, night INTEGER NOT NULL REFERENCES nights,\n"
        " terms INTEGER NOT NULL, seed INTEGER NOT NULL, meeting INTEGER NOT NULL,\n"
        " bot_a TEXT, version_a INTEGER, score_a REAL, outcome_a TEXT, fault_a TEXT,\n"
        " bot_b TEXT, version_b INTEGER, score_b REAL, outcome_b TEXT, fault_b TEXT,\n"
        " UNIQUE (terms, version_a, version_b, meeting));\n"
        "CREATE TABLE conduct (match INTEGER REFERENCES matches ON DELETE CASCADE, seat INTEGER,\n"
        " reason TEXT, errors TEXT, missed INTEGER, PRIMARY KEY (match, seat));\n"
        "CREATE TABLE recordings (match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,\n"
        " zstd BLOB);\n"
        "CREATE TABLE standings (bot TEXT, night INTEGER REFERENCES nights, version INTEGER,\n"
        " place INTEGER, rank INTEGER, rating REAL, sigma REAL, PRIMARY KEY (bot, night));\n"
        "CREATE INDEX standings_by_night ON standings (night);\n"
        "CREATE TABLE aliases (bot TEXT PRIMARY KEY, alias TEXT NOT NULL);\n",
        /* A league that has begun goes on with the seed 1, no secret, and the names it showed. */
        "CREATE TABLE league (id INTEGER PRIMARY KEY CHECK (id = 1), seed INTEGER NOT NULL,\n"
        " secret INTEGER NOT NULL, aliased INTEGER NOT NULL);\n"
        "INSERT INTO league SELECT 1, 1, 0, EXISTS (SELECT * FROM aliases)\n"
        " WHERE EXISTS (SELECT * FROM nights);\n",
        US_ADD_STAMP, NULL},
    "is not a league's database; move it, or give another " US_PARAM "private DIR",
    "understudy league BOTS -o SITE"};

bool us_league_store_open(us_store *store, const char *path, us_store_mode mode, us_error *error) {
    return us_store_open_as(store, &schema, path, mode, error);
}

bool us_league_store_open_to_read(us_store *store, const char *path, const us_work *work,
                                  us_error *error) {
    return us_store_read_as(store, &schema, path, work, error);
}

bool us_is_league_store(const char *path) {
    us_store store = {0};
    bool is =
        us_is_store(path) && us_league_store_open(&store, path, US_STORE_READ, &(us_error){0});
    us_store_close(&store);
    return is;
}

const json_t *us_store_league(us_store *store) {
    return us_store_row(store, "SELECT * FROM league", "");
}

void us_store_keep_league(us_store *store, int64_t seed, int64_t secret, bool aliased) {
    us_store_rows(store,
                  "INSERT INTO league VALUES (1, ?, ?, ?) "
                  "ON CONFLICT (id) DO UPDATE SET aliased = excluded.aliased",
                  "iii", seed, secret, (int64_t)aliased);
}

const json_t *us_store_last_night(us_store *store) {
    return us_store_row(store, "SELECT * FROM nights ORDER BY id DESC LIMIT 1", "");
}

const json_t *us_store_night_before(us_store *store, int64_t night) {
    return us_store_row(
        store, "SELECT * FROM nights WHERE id = (SELECT max(night) FROM standings WHERE night < ?)",
        "i", night);
}

bool us_store_had_night(us_store *store, int64_t signature) {
    return us_store_row(store, "SELECT id FROM nights WHERE signature = ?", "i", signature) != NULL;
}

void us_store_add_night(us_store *store, int64_t night, int64_t signature, const char *terms,
                        const char *schedule, int rounds) {
    us_store_rows(
        store, "INSERT OR IGNORE INTO nights VALUES (?, ?, ?, ?, ?, date('now', 'localtime'), 0)",
        "iissi", night, signature, terms, schedule, (int64_t)rounds);
}

bool us_pack_recording(json_t *recording, us_text *packed, us_error *error) {
    us_text text = {0};
    us_json_write(&text, recording, false);
    bool ok = us_text_check(&text, error) &&
              us_pack(packed, (us_span){text.bytes, text.length}, ZSTD_CLEVEL_DEFAULT, error);
    us_text_free(&text);
    return ok;
}

int64_t us_store_last_match(us_store *store) {
    return us_whole(us_store_row(store, "SELECT max(id) AS id FROM matches", ""), "id");
}

void us_store_add_match(us_store *store, const us_stored_match *match) {
    const us_stored_side *a = &match->sides[0], *b = &match->sides[1];
    int64_t id = match->id;
    us_store_rows(store, "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  "iiiiisifsssifss", id, match->night, match->terms, match->seed,
                  (int64_t)match->meeting, a->bot, a->version, a->score, a->outcome, a->fault,
                  b->bot, b->version, b->score, b->outcome, b->fault);
    us_store_rows(store, "INSERT INTO recordings VALUES (?, ?)", "ib", id, &match->recording);
    for (int64_t seat = 0; seat < 2; seat++) {
        const us_stored_side *side = &match->sides[seat];
        if (*side->fault || side->missed > 0)
            us_store_rows(store, "INSERT INTO conduct VALUES (?, ?, ?, ?, ?)", "iissi", id, seat,
                          side->reason, *side->fault ? side->errors : "", (int64_t)side->missed);
    }
}

void us_store_forget_match(us_store *store, int64_t match) {
    us_store_rows(store, "DELETE FROM matches WHERE id = ?", "i", match);
}

const json_t *us_store_matches_of(us_store *store, int64_t terms, int64_t version) {
    return us_store_rows(store, "SELECT * FROM matches WHERE terms = ? AND version_a = ?", "ii",
                         terms, version);
}

bool us_store_only_forfeited(us_store *store, int64_t terms, int64_t version) {
    return us_whole(us_store_row(store,
                                 "SELECT min(iif(version_a = ?2, fault_a, fault_b) != '') AS every "
                                 "FROM matches WHERE terms = ?1 AND ?2 IN (version_a, version_b)",
                                 "ii", terms, version),
                    "every");
}

const json_t *us_store_conduct(us_store *store, int64_t match, int seat) {
    return us_store_row(store, "SELECT * FROM conduct WHERE match = ? AND seat = ?", "ii", match,
                        (int64_t)seat);
}

/* A night's terms begin with the game, which for two players is also the level's name. */
json_t *us_store_match_list(us_store *store, int most) {
    return us_store_rows(store,
                         "SELECT *, game AS level FROM (SELECT CAST(m.id AS TEXT) AS run,\n"
                         " bot_a || ' against ' || bot_b AS player,\n"
                         " substr(terms_text, 1, instr(terms_text, ' ') - 1) AS game,\n"
                         " iif(fault_a || fault_b = '', 'finished', 'forfeited') AS status\n"
                         " FROM matches m JOIN nights n ON n.id = night ORDER BY m.id LIMIT ?)",
                         "i", (int64_t)most);
}

json_t *us_store_match_recording(us_store *store, int64_t match) {
    const json_t *row = us_store_row(store,
                                     "SELECT bot_a, fault_a, fault_b, zstd FROM recordings JOIN "
                                     "matches ON id = match WHERE id = ?",
                                     "i", match),
                 *packed = json_object_get(row, "zstd");
    if (!json_is_string(packed))
        return NULL;
    us_text text = {0};
    us_span frame = {json_string_value(packed), json_string_length(packed)};
    bool whole = us_unpacked_size(frame) < largest_recording && us_unpack(&text, frame);
    json_t *recording = whole ? json_loadb(text.bytes, text.length, 0, NULL) : NULL;
    us_text_free(&text);
    const char *faults[] = {us_json_get_text(row, "fault_a"), us_json_get_text(row, "fault_b")};
    if (*faults[0] || *faults[1])
        recording = us_json_with(recording, "faults", us_json_strings(faults, 2));
    recording = us_json_with(recording, "run", json_sprintf("%lld", (long long)match));
    return us_store_hold(
        store, us_json_with(recording, "player",
                            json_sprintf(US_BOT_PREFIX "%s", us_json_get_text(row, "bot_a"))));
}

void us_store_close_night(us_store *store, int64_t night, bool finished) {
    us_store_rows(store, "UPDATE nights SET finished = ? WHERE id = ?", "ii", (int64_t)finished,
                  night);
    us_store_rows(store, "DELETE FROM standings WHERE night = ?", "i", night);
}

void us_store_add_standing(us_store *store, int64_t night, const char *bot, int64_t version,
                           int place, int rank, double rating, double sigma) {
    us_store_rows(store, "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?)", "siiiiff", bot,
                  night, version, (int64_t)place, (int64_t)rank, rating, sigma);
}

const json_t *us_store_history(us_store *store, const char *bot) {
    return us_store_rows(store,
                         "SELECT * FROM standings JOIN (SELECT id AS night, date, row_number() "
                         "OVER (ORDER BY id) AS number FROM nights "
                         "WHERE EXISTS (SELECT * FROM standings WHERE night = id)) USING (night) "
                         "WHERE bot = ? ORDER BY night",
                         "s", bot);
}

json_t *us_store_aliases(us_store *store) {
    return json_object_get(
        us_store_row(store, "SELECT json_group_object(bot, alias) AS \"[all]\" FROM aliases", ""),
        "all");
}

void us_store_set_aliases(us_store *store, const json_t *aliases) {
    us_store_rows(store, "DELETE FROM aliases", "");
    us_store_rows(store, "INSERT INTO aliases SELECT key, value FROM json_each(?)", "j", aliases);
}
