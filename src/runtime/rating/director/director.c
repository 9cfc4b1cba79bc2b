/* The director's players, checks and saved state. Its methods are in probit.c and boriero.c. */
#include "runtime/base/maths.h"
#include "runtime/base/memory.h"
#include "runtime/base/saved.h"
#include "runtime/rating/director/in_place.h"
#include "runtime/rating/director/method.h"
#include "runtime/rating/settings.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const char *const us_director_names[] = {"probit", "classic", "classic-ordered", "classic-plain",
                                         NULL};

static const us_field setting_list[] = {
    US_CHOICE(us_director_settings, method, us_director_names, "How it learns and chooses"),
    US_SETTING(WHOLE, us_director_settings, difficulties, "", 0, 1000, 3, "0 is a dial"),
    US_SETTING(WHOLE, us_director_settings, players, "", 1, 1e8, 1, "Room for so many"),
    US_SETTING(REAL, us_director_settings, win_rate, "", 0.01, 0.99, 0.5, "A draw counts half"),
};
static const us_fields setting_fields = US_FIELDS(us_director_settings, setting_list);

/* These come first, then the shared numbers, the newcomer's row, and the rows in use. */
enum { METHOD, DIFFICULTIES, HEADING };
static const us_saved_kind saved = {"USDR", 1, false, "a director's state"};

void us_director_fill_defaults(us_director_settings *settings, size_t size) {
    us_sized_defaults(&setting_fields, settings, size);
}

static const us_director_method *method_of(const us_director_settings *settings) {
    return settings->method == US_DIRECTOR_PROBIT ? &us_probit_method : &us_boriero_method;
}

size_t us_director_size(const us_director_settings *settings, us_error *error) {
    us_director_settings own;
    size_t shared, row;
    if (!us_sized_take(&setting_fields, settings, &own, error))
        return 0;
    if (own.method != US_DIRECTOR_PROBIT && (own.difficulties == 0 || own.win_rate != 0.5f)) {
        us_error_set(error, "%s has no dial, and aims only at even games; take %s",
                     us_director_names[own.method], us_director_names[US_DIRECTOR_PROBIT]);
        return 0;
    }
    method_of(&own)->measure(&own, &shared, &row);
    double bytes = sizeof(us_director) + sizeof(double) * ((double)(HEADING + shared) +
                                                           (own.players + 1.0) * (double)row);
    if (bytes < (double)(SIZE_MAX / 2))
        return (size_t)bytes;
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return 0;
}

us_director *us_director_place(void *memory, const us_director_settings *settings) {
    us_director *director = memory;
    size_t shared;
    assert(us_director_size(settings, NULL) > 0);
    us_sized_take(&setting_fields, settings, &director->settings, NULL);
    director->method = method_of(&director->settings);
    director->method->measure(&director->settings, &shared, &director->row_size);
    director->numbers[METHOD] = director->settings.method;
    director->numbers[DIFFICULTIES] = director->settings.difficulties;
    director->shared = director->numbers + HEADING;
    director->newcomer = director->shared + shared;
    director->rows = director->newcomer + director->row_size;
    director->method->begin(director);
    return director;
}

us_director *us_director_create(const us_director_settings *settings, us_error *error) {
    size_t size = us_director_size(settings, error);
    void *memory = size ? us_alloc(1, size, error) : NULL;
    return memory ? us_director_place(memory, settings) : NULL;
}

void us_director_free(us_director *director) {
    free(director);
}

bool us_director_set_win_rate(us_director *director, float win_rate, us_error *error) {
    us_director_settings settings = director->settings;
    settings.win_rate = win_rate;
    bool ok = us_director_size(&settings, error) > 0;
    director->settings = ok ? settings : director->settings;
    return ok;
}

static const double *row_of(const us_director *director, int player) {
    assert(director->used <= director->settings.players && director->row_size >= US_OWN_COLUMNS);
    const double *row = player >= 0 && player < director->used
                            ? director->rows + player * director->row_size
                            : director->newcomer;
    return row[US_GAMES_PLAYED] > 0 ? row : director->newcomer;
}

static double nearest(const us_director *director, double difficulty) {
    int count = director->settings.difficulties;
    difficulty = US_CLAMP(difficulty, 0, count > 0 ? count - 1 : 1);
    return count > 0 ? floor(difficulty + 0.5) : difficulty;
}

double us_director_choose(const us_director *director, int32_t player) {
    return nearest(director, director->method->choose(director, row_of(director, player)));
}

us_odds us_director_odds(const us_director *director, int32_t player, double difficulty) {
    return director->method->odds(director, row_of(director, player),
                                  nearest(director, difficulty));
}

us_rating us_director_skill(const us_director *director, int32_t player) {
    return director->method->skill(director, row_of(director, player));
}

us_rating us_director_demand(const us_director *director, int32_t player, double difficulty) {
    return director->method->demand(director, row_of(director, player),
                                    nearest(director, difficulty));
}

bool us_director_report(us_director *director, int32_t player, double difficulty,
                        us_outcome outcome, us_error *error) {
    if (player < 0 || player >= director->settings.players)
        return US_FAIL(error, "there is room for players 0 to %d, and not for %d",
                       director->settings.players - 1, player);
    if (nearest(director, difficulty) != difficulty)
        return US_FAIL(error, "there is no difficulty %g; they go from 0 to %g", difficulty,
                       nearest(director, INFINITY));
    if ((unsigned)outcome > US_UNRATED)
        return US_FAIL(error, "there is no outcome number %d", (int)outcome);
    double *row = director->rows + player * director->row_size;
    if (row[US_GAMES_PLAYED] <= 0)
        memcpy(row, director->newcomer, director->row_size * sizeof *row);
    director->used = US_MAX(director->used, player + 1);
    row[US_GAMES_PLAYED]++;
    row[US_GAMES_AT_IT] = row[US_LAST_DIFFICULTY] == difficulty ? row[US_GAMES_AT_IT] + 1 : 1;
    row[US_LAST_DIFFICULTY] = difficulty;
    director->method->learn(director, row, difficulty, outcome);
    return true;
}

void us_director_forget(us_director *director, int32_t player) {
    if (player >= 0 && player < director->used)
        memset(director->rows + player * director->row_size, 0,
               director->row_size * sizeof(double));
}

static size_t numbers_with(const us_director *director, size_t rows) {
    return (size_t)(director->rows - director->numbers) + rows * director->row_size;
}

size_t us_director_save(const us_director *director, void *bytes, size_t capacity) {
    return us_saved_write(&saved, director->numbers, numbers_with(director, director->used), bytes,
                          capacity);
}

bool us_director_load(us_director *director, const void *bytes, size_t size, us_error *error) {
    us_bytes from = {bytes, size};
    size_t count, fixed = numbers_with(director, 0);
    if (!us_saved_open(&saved, from, &count, error))
        return false;
    if (count < fixed || (count - fixed) % director->row_size != 0 ||
        us_saved_number(&saved, from, METHOD) != director->numbers[METHOD] ||
        us_saved_number(&saved, from, DIFFICULTIES) != director->numbers[DIFFICULTIES])
        return US_FAIL(error, "this state is of another method, or of other difficulties");
    size_t used = (count - fixed) / director->row_size;
    if (used > (size_t)director->settings.players)
        return US_FAIL(error, "this state has %zu players, and there is room for %d", used,
                       director->settings.players);
    memset(director->numbers, 0, numbers_with(director, director->used) * sizeof(double));
    for (size_t i = 0; i < count; i++)
        director->numbers[i] = us_saved_number(&saved, from, i);
    director->used = (int)used;
    for (size_t i = 0; i <= used; i++) {
        double *last = director->newcomer + i * director->row_size + US_LAST_DIFFICULTY;
        *last = nearest(director, *last);
    }
    return true;
}
