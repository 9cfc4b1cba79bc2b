/* Personas look for a key, open a door and leave, a tick at a time as in a game's loop. */
#include <understudy/match.h>

#include <stdio.h>

enum { WIDTH = 20, HEIGHT = 7, PLAYERS = 5 };

static const char cells[] = "S.....#.......#....."
                            "......#.......#....."
                            "..............#....."
                            "......#............."
                            "###.###.......#....."
                            "......#.......#....."
                            "......#.......#.....";
static const us_piece pieces[] = {
    {US_FIND_KEY, 0, 6, 1}, {US_DOOR, 14, 3, 1}, {US_FIND_EXIT, 19, 0, 0}};

static bool play(const us_explore_rules *rules, const us_level *level, const us_cast *cast,
                 uint64_t seed, us_error *error) {
    us_match *match = us_match_create(us_explore(), rules, level, seed, error);
    bool ok = match && us_match_seat_persona(match, 0, cast, -1, error);
    if (ok) {
        us_status status;
        do
            status = us_match_step(match); /* A game would draw us_match_state() here. */
        while (status == US_PLAYING);
        const us_explore_state *state = us_match_state(match);
        printf("Player %d %s at (%.1f, %.1f) after %.1f s\n", (int)seed,
               status == US_FINISHED ? "left" : "stopped", state->position.x, state->position.y,
               us_match_seconds(match));
    }
    us_match_free(match);
    return ok;
}

int main(void) {
    us_error error;
    us_explore_rules rules = us_explore_defaults();
    rules.sight = 5;
    us_level *level = us_level_create_with(WIDTH, HEIGHT, cells, pieces, 3, &error);
    /* For your own players, us_cast_load() then takes what "understudy cast --pack" wrote. */
    us_cast *cast = level ? us_cast_create(&rules, &error) : NULL;
    bool ok = cast && us_explore_check(level, &rules, &error);
    for (int seed = 1; ok && seed <= PLAYERS; seed++)
        ok = play(&rules, level, cast, seed, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    us_cast_free(cast);
    us_level_free(level);
    return !ok;
}
