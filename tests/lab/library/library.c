#include "support/support.h"

#include "understudy/lab.h"

#include <ftw.h>
#include <stdatomic.h>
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
                        &result->personas[i]->finish);
    assert_int_equal(json_array_size(json_object_get(level, "warnings")), result->warning_count);
    require(json_array_size(findings) == (size_t)result->finding_count);
    for (int i = 0; i < result->finding_count; i++) {
        const json_t *finding = json_array_get(findings, i);
        assert_string_equal(json_string_value(json_object_get(finding, "sentence")),
                            result->findings[i]->sentence);
        assert_written(json_object_get(finding, "seconds"), result->findings[i]->example_time);
    }
}

/* Returns how many findings there were. */
static int assert_memory_and_files_agree(const char *path) {
    us_playtest_settings settings = us_playtest_defaults();
    settings.runs = RUNS;
    settings.seed = 7;
    require(us_playtest_run(path, in_folder("out"), &settings, NULL));
    json_t *summary = json_load_file(in_folder("out/summary.json"), 0, NULL);

    us_level *level = us_level_read(path, NULL);
    require(summary && level);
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
    assert_true(assert_memory_and_files_agree("examples/levels/museum.txt") > 0);
    assert_true(assert_memory_and_files_agree("examples/levels/keep.tmx") > 0);
}

static int finishers(const us_level *level, const us_cast *cast, const us_explore_rules *rules) {
    us_playtest_settings settings = us_playtest_defaults();
    settings.game_rules = rules;
    us_playtest *test = us_playtest_create(level, cast, &settings, NULL);
    require(test && us_playtest_step(test, 10));
    int count = us_playtest_result(test)->figures->finish.arrived;
    us_playtest_free(test);
    return count;
}

TEST(a_levels_own_rules_lie_over_the_casts_but_not_over_the_hosts) {
    char path[100];
    snprintf(path, sizeof path, "%s", in_folder("hall.txt"));
    write_file("hall.txt", "S.........T\n...........\n");
    write_file("hall.level.json", "{\"rules\": {\"speed\": 0.25, \"time_limit\": 20}}");
    assert_memory_and_files_agree(path);
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 6;
    rules.sight = 4;
    us_level *level = us_level_read(path, NULL);
    us_cast *cast = us_cast_create(&rules, NULL);
    require(level && cast);
    assert_int_equal(finishers(level, NULL, NULL), 0);
    assert_int_equal(finishers(level, cast, NULL), 0);
    assert_int_equal(finishers(level, cast, &rules), 10);
    require(us_level_apply_rules(level, &rules, NULL));
    assert_true(rules.speed == 0.25f && rules.time_limit == 20 && rules.sight == 4);
    assert_false(us_level_apply_rules(NULL, &rules, NULL));
    us_cast_free(cast);
    us_level_free(level);

    us_error error;
    write_file("hall.level.json", "{\"rules\": {\"speed\": 5, \"sight\": -1}}");
    assert_null(us_level_read(path, &error));
    assert_says(error, "hall.level.json");
}

TEST(a_level_says_what_it_is_made_of_and_where_it_lies) {
    write_file("hall.txt", "S.#.\n...T\n");
    write_file("hall.level.json", "{\"origin\": [10, -4], \"flip\": \"z\", \"up\": \"y\", "
                                  "\"pickups\": [[1, 1]], \"rules\": {\"cell_size\": 2}}");
    us_level *level = us_level_read(in_folder("hall.txt"), NULL);
    require(level);
    const us_level_layout *layout = us_level_layout_of(level);
    assert_true(layout->width == 4 && layout->height == 2);
    assert_memory_equal(layout->symbols, "S.#....T", 8);
    require(layout->piece_count == 1);
    assert_true(layout->pieces->kind == US_FIND_PICKUP && layout->pieces->x == 1);
    const us_frame *frame = layout->frame;
    assert_true(frame->up == US_UP_Y && !frame->flip[0] && frame->flip[1] && frame->turn == 0);
    assert_true(frame->origin[0] == 10 && frame->origin[1] == -4 && frame->scale[1] == 2);
    us_level_free(level);
}

static void assert_choices_refused(const char *choices, const char *words) {
    us_error error;
    assert_null(us_level_read_with(in_folder("hall.txt"), choices, &error));
    assert_says(error, words);
}

TEST(choices_from_the_caller_lie_over_the_files) {
    write_file("hall.txt", "...\n..T\n");
    write_file("hall.level.json",
               "{\"start\": [0, 0], \"scale\": 3, \"rules\": {\"speed\": 7, \"sight\": 9}}");
    us_level *level = us_level_read_with(in_folder("hall.txt"),
                                         "{\"start\": [1, 0], \"rules\": {\"sight\": 5}}", NULL);
    us_explore_rules rules = us_explore_defaults();
    require(level && us_level_apply_rules(level, &rules, NULL));
    assert_memory_equal(us_level_layout_of(level)->symbols, ".S...T", 6);
    assert_true(us_level_layout_of(level)->frame->scale[0] == 3);
    assert_true(rules.speed == 7 && rules.sight == 5);
    us_level_free(level);
    assert_choices_refused("{", "the choices:1");
    assert_choices_refused("[]", "the choices: must be a JSON object");
    assert_choices_refused("{\"wall\": \"A\"}", "the choices: unknown key");
    assert_choices_refused("{\"rules\": {\"sight\": -1}}", "the choices:1");
    assert_choices_refused("{\"file\": \"other.txt\"}", "as the path");
    assert_choices_refused("{\"cell_size\": 2}", "would move");
}

#define LDTK_LEVEL(name, cells)                                                                    \
    "{\"identifier\": \"" name "\", \"pxWid\": 16, \"pxHei\": 8, \"layerInstances\": ["            \
    "{\"__identifier\": \"Walls\", \"__type\": \"IntGrid\", \"__cWid\": 2, \"__cHei\": 1, "        \
    "\"__gridSize\": 8, \"intGridCsv\": [" cells "]}]}"

TEST(a_caller_can_choose_a_level_of_a_project) {
    write_file("a.ldtk", "{\"jsonVersion\": \"1.5.3\", \"levels\": [" LDTK_LEVEL(
                             "Cave", "1, 0") "," LDTK_LEVEL("Lake", "0, 1") "]}");
    us_error error;
    assert_null(us_level_read(in_folder("a.ldtk"), &error));
    assert_int_equal(error.kind, US_ERROR_CHOICE);
    write_file("a.level.json", "{\"level\": \"Cave\"}");
    us_level *level = us_level_read_with(in_folder("a.ldtk"), "{\"level\": \"Lake\"}", NULL);
    require(level);
    assert_memory_equal(us_level_layout_of(level)->symbols, ".#", 2);
    us_level_free(level);
}

static bool when_asked_enough(void *asks_left) {
    return atomic_fetch_sub((atomic_int *)asks_left, 1) <= 0;
}

TEST(a_playtest_that_is_stopped_writes_nothing) {
    us_error error;
    atomic_int asks_left = 500;
    us_playtest_settings settings = us_playtest_defaults();
    settings.should_stop = when_asked_enough;
    settings.context = &asks_left;
    assert_false(
        us_playtest_run("examples/levels/museum.txt", in_folder("out"), &settings, &error));
    assert_int_equal(error.kind, US_ERROR_STOPPED);
    assert_null(fopen(in_folder("out/runs.csv"), "r"));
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
    us_level *level = us_level_read_with(in_folder("two.tmx"), "{\"walls\": \"B\"}", NULL);
    require(level);
    assert_memory_equal(us_level_layout_of(level)->symbols, ".#", 2);
    us_level_free(level);
}

TEST(messages_name_the_keys_that_the_file_takes) {
    us_error error;
    write_file("bare.txt", "S..\n");
    assert_false(us_playtest_run(in_folder("bare.txt"), in_folder("out"), NULL, &error));
    assert_non_null(strstr(error.message, "give \"targets\" X,Y"));
    us_level *level = us_level_read_with(in_folder("bare.txt"), "{\"targets\": \"2,0\"}", &error);
    require(level);
    us_level_free(level);
}

TEST(a_level_with_any_extension_gets_the_choices_beside_it) {
    write_file("hall.lvl", "S.T\n");
    write_file("hall.level.json", "{\"rules\": {\"speed\": 1}}");
    us_level *level = us_level_read(in_folder("hall.lvl"), NULL);
    us_explore_rules rules = us_explore_defaults();
    require(level && us_level_apply_rules(level, &rules, NULL));
    assert_near(rules.speed, 1, 0);
    us_level_free(level);
}

TEST(a_scene_is_baked_for_the_choices_and_keeps_its_rules_in_its_units) {
    /* 20 m by 6 m in centimetres, with a wall of 1 m across the middle. */
    write_file("room.obj", "v 0 0 0\nv 2000 0 0\nv 2000 0 600\nv 0 0 600\nf 1 2 3 4\n"
                           "v 1000 0 0\nv 1000 0 600\nv 1000 100 600\nv 1000 100 0\nf 5 6 7 8\n");
    us_error error;
    assert_null(us_level_read(in_folder("room.obj"), &error));
    assert_int_equal(error.kind, US_ERROR_CHOICE);
    assert_says(error, "\"units\" cm");
    write_file("room.level.json",
               "{\"units\": \"cm\", \"start\": [200, 0, 300], \"targets\": [1800, 0, 300]}");
    for (int jumps = 0; jumps < 2; jumps++) {
        us_level *level = us_level_read_with(in_folder("room.obj"),
                                             jumps ? "{\"rules\": {\"jump\": 120}}" : NULL, NULL);
        us_explore_rules rules = us_explore_defaults();
        require(level && us_level_apply_rules(level, &rules, NULL));
        assert_true(rules.speed == 500 && rules.jump == (jumps ? 120 : 0));
        assert_int_equal(finishers(level, NULL, NULL), jumps ? 10 : 0);
        us_level_free(level);
    }
}

TEST(a_cast_gives_the_rules_of_its_file_and_null_is_refused) {
    us_error error;
    us_cast *cast = us_cast_create(NULL, NULL);
    write_file("grid.json", "{\"rules\": {\"move\": \"grid\"}, \"personas\": [{\"name\": \"a\"}]}");
    require(cast && us_cast_read(cast, in_folder("grid.json"), NULL));
    assert_int_equal(us_cast_rules(cast)->move, US_MOVE_GRID);
    us_cast_free(cast);
    assert_false(us_cast_read(NULL, "assets/cast.json", &error));
    assert_false(us_playtest_step(NULL, 1));
    assert_null(us_playtest_replay(NULL, 0, &error));
}

#define IN_FOLDER(name) cmocka_unit_test_setup_teardown(name, make_folder, remove_folder)

RUN_TESTS(IN_FOLDER(messages_name_the_keys_that_the_file_takes),
          IN_FOLDER(a_level_with_any_extension_gets_the_choices_beside_it),
          IN_FOLDER(a_cast_gives_the_rules_of_its_file_and_null_is_refused),
          IN_FOLDER(an_error_says_what_kind_it_is),
          IN_FOLDER(a_question_names_the_key_of_the_choice_and_no_flag),
          IN_FOLDER(a_playtest_in_memory_has_the_figures_that_the_command_writes),
          IN_FOLDER(a_levels_own_rules_lie_over_the_casts_but_not_over_the_hosts),
          IN_FOLDER(a_level_says_what_it_is_made_of_and_where_it_lies),
          IN_FOLDER(choices_from_the_caller_lie_over_the_files),
          IN_FOLDER(a_scene_is_baked_for_the_choices_and_keeps_its_rules_in_its_units),
          IN_FOLDER(a_caller_can_choose_a_level_of_a_project),
          IN_FOLDER(a_playtest_that_is_stopped_writes_nothing),
          IN_FOLDER(writing_files_refuses_the_settings_that_it_would_ignore))
