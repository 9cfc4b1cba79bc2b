/* The director finds the difficulty of two scripted players, and carries it over in a saved game.
 */
#include <understudy/director.h>

#include <stdio.h>
#include <stdlib.h>

static const char *const names[] = {"easy", "normal", "hard", "brutal"};

/* In place of your game: a player wins below their skill, loses above it, and at it every other. */
static us_outcome play(int skill, int difficulty, int round) {
    return difficulty < skill || (difficulty == skill && round % 2) ? US_WIN : US_LOSS;
}

static bool carry_over(const us_director *from, us_director *to, us_error *error) {
    size_t size = us_director_save(from, NULL, 0);
    void *bytes = malloc(size);
    bool ok = bytes && us_director_load(to, bytes, us_director_save(from, bytes, size), error);
    free(bytes);
    return ok;
}

int main(void) {
    const int skills[] = {0, 2};
    us_error error = {"out of memory"};
    us_director_settings settings = us_director_defaults();
    settings.difficulties = 4;
    settings.players = 2;
    us_director *today = us_director_create(&settings, &error);
    us_director *tomorrow = us_director_create(&settings, &error);
    bool ok = today && tomorrow;

    for (int round = 0; round < 20; round++)
        for (int player = 0; ok && player < 2; player++) {
            int difficulty = (int)us_director_choose(today, player);
            ok = us_director_report(today, player, difficulty,
                                    play(skills[player], difficulty, round), &error);
        }
    ok = ok && carry_over(today, tomorrow, &error);
    for (int player = 0; ok && player < 2; player++)
        printf("Player %d plays %s\n", player, names[(int)us_director_choose(tomorrow, player)]);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    us_director_free(today);
    us_director_free(tomorrow);
    return !ok;
}
