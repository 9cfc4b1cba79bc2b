#include "lab/match/seating.h"

#include "lab/page/words.h"
#include "lab/programs/submission.h"
#include "runtime/match/roster.h"

#include <string.h>

/* A comma also parts a bot's settings, as in "quick:speed=2,caution=0,hard". */
static bool name_players(us_seating *s, const char *players, us_error *error) {
    const char *game = s->game;
    int seats = us_game_called(game, NULL)->seats;
    for (us_span rest = us_span_of(players ? players : ""); rest.length > 0;) {
        us_span part = us_span_take(&rest, ',');
        if (s->count > 0 && memchr(part.bytes, '=', part.length) &&
            !memchr(part.bytes, ':', part.length))
            s->players[US_MIN(s->count, 2) - 1].length += part.length + 1;
        else if (s->count++ < 2)
            s->players[s->count - 1] = part;
    }
    for (; !players && s->count < seats; s->count++)
        s->players[s->count] = us_span_of(us_usual_bot(game, s->count));
    return s->count == seats || US_FAIL(error, US_PARAM "players: %s takes %s, not %d", game,
                                        us_counted(seats, "player").text, s->count);
}

/* A built-in bot's name is taken before a folder's. */
static bool find_program(us_seating *s, int player, us_error *error) {
    const char *path =
        us_pool_string(&s->pool, s->players[player].bytes, s->players[player].length, error);
    bool built_in = false;
    for (const us_bot_entry *bot = us_bot_entries; path && bot->game; bot++)
        built_in |= !strcmp(bot->game, s->game) && !strcmp(bot->name, path);
    if (path && !built_in && us_is_submission(path)) {
        s->externals[player].path = path;
        s->programs = true;
    }
    return path != NULL;
}

static bool seat_player(us_seating *s, int player, int seat, us_error *error) {
    const char *path = s->externals[player].path, *name;
    return path ? (name = us_submission_name(path, &s->pool, error)) &&
                      us_scene_seat_program(s->scene, seat, name, error)
                : us_scene_seat(s->scene, seat, s->players[player], "", error);
}

bool us_seating_fill(us_seating *s, const char *players, us_error *error) {
    if (!name_players(s, players, error))
        return false;
    for (int i = 0; i < s->count; i++)
        if (!find_program(s, i, error))
            return false;
    /* Some bots fit only one seat of a game, so the other order is tried too. */
    s->swapped = s->count == 2 && !(seat_player(s, 0, 0, NULL) && seat_player(s, 1, 1, NULL)) &&
                 seat_player(s, 0, 1, NULL) && seat_player(s, 1, 0, NULL);
    for (int i = 0; i < s->count; i++)
        if (!seat_player(s, i, i ^ s->swapped, error))
            return US_FAIL_AT(error, US_PARAM "players");
    return true;
}

bool us_seating_prepare(us_seating *s, const us_sandbox_choices *choices, const us_work *work,
                        us_error *error) {
    return !s->programs || (us_sandbox_open(&s->sandbox, choices, (us_paths){0}, work, error) &&
                            us_external_bots_prepare(s->externals, s->count, &s->sandbox, error) &&
                            us_external_bot_require(&s->externals[0], work, error) &&
                            us_external_bot_require(&s->externals[1], work, error));
}

void us_seating_free(us_seating *s) {
    us_external_bots_free(s->externals, 2);
    us_sandbox_close(&s->sandbox);
    json_decref(s->scene);
    us_pool_free(&s->pool);
}
