/* A playtest in memory, a slice at a time, as an editor would run it between frames. */
#include <understudy/playtest.h>

#include <stdio.h>

enum { WIDTH = 28, HEIGHT = 7 };

static const char cells[] = "S.....#.......#......#......"
                            "......#.......#......#....T."
                            "..............#......#......"
                            "......#..............#......"
                            "###.###.......#......#......"
                            "......#.......#............."
                            ".T....#.......#......#......";

int main(void) {
    us_error error;
    us_playtest_settings settings = us_playtest_defaults();
    settings.runs = 100;
    us_level *level = us_level_create(WIDTH, HEIGHT, cells, &error);
    /* NULL takes the built-in cast. `settings.game_rules` would give your speed and sight. */
    us_playtest *test = level ? us_playtest_create(level, NULL, &settings, &error) : NULL;
    if (!test) {
        fprintf(stderr, "%s\n", error.message);
        us_level_free(level);
        return 1;
    }
    const us_playtest_summary *result = us_playtest_result(test);
    for (int i = 0; i < result->warning_count; i++)
        printf("Warning: %s\n", result->warnings[i]);
    while (us_playtest_step(test, 25))
        printf("%d of %d runs: %.0f%% finish, half by %.0f s\n", result->runs_played,
               result->runs_wanted, 100 * result->figures->finish.share,
               result->figures->finish.by[US_HALF]);
    for (int i = 0; i < result->finding_count; i++)
        printf("%s\n", result->findings[i]->sentence);
    bool failed = result->status != US_PLAYTEST_DONE;
    if (failed)
        fprintf(stderr, "%s\n", result->error->message);
    us_playtest_free(test);
    us_level_free(level);
    return failed;
}
