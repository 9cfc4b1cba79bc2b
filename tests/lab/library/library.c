#include "support/support.h"

#include "understudy/lab.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 60 };

static char folder[] = "/tmp/understudy-library-XXXXXX";

/* The last few stay valid. */
static const char *in_folder(const char *name) {
    static char paths[4][100];
    static int next;
    char *path = paths[next++ % 4];
    snprintf(path, sizeof *paths, "%s/%s", folder, name);
    return path;
}

static void write_file(const char *name, const char *text) {
    FILE *file = fopen(in_folder(name), "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int make_folder(void **state) {
    (void)state;
    memset(folder + strlen(folder) - 6, 'X', 6);
    return !mkdtemp(folder);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int remove_folder(void **state) {
    (void)state;
    return nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

/* summary.json rounds, and has null for a time that was never reached. */
static void assert_written(const json_t *written, double figure) {
    if (isinf(figure))
        assert_true(json_is_null(written));
    else
        assert_near(json_number_value(written), figure, 1e-4 * fmax(figure, 1));
}

static void assert_arrivals(const json_t *written, const char *verb, const us_arrivals *arrivals) {
    assert_written(json_object_get(written, "runs"), arrivals->runs);
    assert_written(json_object_get(written, verb), arrivals->share);
    assert_written(json_array_get(json_object_get(written, "interval"), 0), arrivals->interval.low);
    assert_written(json_object_get(json_object_get(written, "seconds_by"), "50%"),
                   arrivals->by[US_HALF]);
    assert_written(json_object_get(written, "mean_seconds"), arrivals->mean);
}

static void assert_summary(const json_t *level, const us_playtest_summary *result) {
    const json_t *bots = json_object_get(level, "bots"),
                 *findings = json_object_get(level, "findings");
    assert_arrivals(bots, "finished", &result->figures->finish);
    assert_written(json_object_get(bots, "seen"), result->seen);
    assert_written(json_object_get(bots, "seldom_visited"), result->figures->seldom_visited);
    for (int i = 0; i < result->target_count; i++)
        assert_arrivals(json_array_get(json_object_get(bots, "targets"), i), "found",
                        &result->figures->targets[i]);
    for (int i = 0; i < result->persona_count; i++)
        assert_arrivals(json_array_get(json_object_get(bots, "parts"), i), "finished",
                        &result->personas[i].finish);
    assert_int_equal(json_array_size(json_object_get(level, "warnings")), result->warning_count);
    require(json_array_size(findings) == (size_t)result->finding_count);
    for (int i = 0; i < result->finding_count; i++) {
        const json_t *finding = json_array_get(findings, i);
        assert_string_equal(json_string_value(json_object_get(finding, "sentence")),
                            result->findings[i].sentence);
        assert_written(json_object_get(finding, "seconds"), result->findings[i].example_time);
    }
}

/* Returns how many findings there were. */
static int assert_memory_and_files_agree(const char *path) {
    us_playtest_settings settings = us_playtest_defaults();
    settings.runs = RUNS;
    settings.seed = 7;
    require(us_playtest_run(path, in_folder("out"), &settings, NULL));
    json_t *summary = json_load_file(in_folder("out/summary.json"), 0, NULL);

    us_explore_rules rules = us_explore_defaults();
    us_level *level = us_level_read(path, NULL);
    require(summary && level && us_level_read_rules(path, &rules, NULL));
    settings.game_rules = &rules;
    us_playtest *test = us_playtest_create(level, NULL, &settings, NULL);
    require(test);
    while (us_playtest_step(test, 25))
        continue;
    assert_summary(json_array_get(json_object_get(summary, "levels"), 0), us_playtest_result(test));
    int findings = us_playtest_result(test)->finding_count;
    us_playtest_free(test);
    us_level_free(level);
    json_decref(summary);
    return findings;
}

TEST(a_playtest_in_memory_has_the_figures_that_the_command_writes) {
    assert_true(assert_memory_and_files_agree("examples/levels/tutorial.txt") > 0);
    assert_true(assert_memory_and_files_agree("examples/levels/keep.tmx") > 0);
}

TEST(a_levels_own_rules_can_be_read_and_bad_ones_change_nothing) {
    char path[100];
    snprintf(path, sizeof path, "%s", in_folder("hall.txt"));
    write_file("hall.txt", "S.......#.T\n.T......#..\n");
    write_file("hall.level.json", "{\"rules\": {\"speed\": 7, \"time_limit\": 9}}");
    assert_memory_and_files_agree(path);
    us_explore_rules rules = us_explore_defaults();
    rules.sight = 4;
    require(us_level_read_rules(path, &rules, NULL));
    assert_true(rules.speed == 7 && rules.time_limit == 9 && rules.sight == 4);

    us_error error;
    write_file("hall.level.json", "{\"rules\": {\"speed\": 5, \"sight\": -1}}");
    assert_false(us_level_read_rules(path, &rules, &error));
    assert_says(error, "hall.level.json");
    assert_true(rules.speed == 7);
}

TEST(writing_files_refuses_the_settings_that_it_would_ignore) {
    us_error error;
    us_explore_rules rules = us_explore_defaults();
    us_playtest_settings settings = us_playtest_defaults();
    settings.game_rules = &rules;
    assert_false(
        us_playtest_run("examples/levels/tutorial.txt", in_folder("out"), &settings, &error));
    assert_int_equal(error.kind, US_ERROR_UNSUPPORTED);
}

static us_error error_of_level(const char *name, const char *text) {
    us_error error;
    if (text)
        write_file(name, text);
    assert_null(us_level_read(in_folder(name), &error));
    return error;
}

TEST(an_error_says_what_kind_it_is) {
    assert_int_equal(error_of_level("missing.txt", NULL).kind, US_ERROR_SYSTEM);
    assert_int_equal(error_of_level("ragged.txt", "S..\n.?T\n").kind, US_ERROR_INPUT);
    assert_int_equal(error_of_level("a.tscn", "[gd_scene format=3]\n").kind, US_ERROR_UNSUPPORTED);
}

TEST(a_question_names_the_key_of_the_choice_and_no_flag) {
    us_error error = error_of_level(
        "two.tmx",
        "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
        "<layer name='A' width='2' height='1'><data encoding='csv'>1,0</data></layer>"
        "<layer name='B' width='2' height='1'><data encoding='csv'>0,1</data></layer></map>");
    assert_int_equal(error.kind, US_ERROR_CHOICE);
    assert_non_null(strstr(error.message, "give \"walls\" LAYER"));
    assert_null(strstr(error.message, "--"));
}

#define IN_FOLDER(name) cmocka_unit_test_setup_teardown(name, make_folder, remove_folder)

RUN_TESTS(IN_FOLDER(an_error_says_what_kind_it_is),
          IN_FOLDER(a_question_names_the_key_of_the_choice_and_no_flag),
          IN_FOLDER(a_playtest_in_memory_has_the_figures_that_the_command_writes),
          IN_FOLDER(a_levels_own_rules_can_be_read_and_bad_ones_change_nothing),
          IN_FOLDER(writing_files_refuses_the_settings_that_it_would_ignore))
