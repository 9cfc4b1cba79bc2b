/*
 * libFuzzer's way in. $TARGET names the folder of seeds, which lead into one parser. An input is up
 * to three files with a line of "====" between them: the one that is read, "other" (which it may
 * name), and its NAME.level.json.
 */
#include "lab/command/command.h"
#include "lab/dataset/cast_file.h"
#include "lab/evolution/animat/recipe.h"
#include "lab/imitation/watch.h"
#include "lab/league/site/aliases_table.h"
#include "lab/levels/doom/wad.h"
#include "lab/levels/file.h"
#include "lab/levels/maps/preview.h"
#include "lab/levels/routes/scenarios.h"
#include "lab/logs/rows/columns.h"
#include "lab/paths/hmm/file.h"
#include "lab/playtest/requirement.h"
#include "lab/programs/protocol.h"
#include "lab/programs/submission.h"
#include "lab/recordings/maze_file.h"
#include "lab/recordings/recording.h"
#include "lab/shards/copy.h"
#include "lab/statistics/clusters/grouping.h"
#include "lab/study/design/study_file.h"
#include "lab/styles/surveys/table.h"
#include "lab/text/files/built_in.h"
#include "lab/text/settings.h"
#include "runtime/navigation/walkers/walkers.h"
#include "runtime/world/bake/bake.h"
#include "runtime/world/saved_scene.h"
#include "understudy/hockey.h"
#include "understudy/marble.h"
#include "understudy/match.h"
#include "understudy/playtest.h"
#include "understudy/soccer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAIN, OTHER, BESIDE, FILES };
static const char *const names[FILES] = {"main", "other", "main.level.json"};
static char folder[] = "/tmp/understudy-fuzz-XXXXXX", paths[FILES][64];
static us_span parts[FILES];
static const us_work work;
static us_error error;

/* A refusal must say why. */
static void expect(bool ok) {
    if (!ok && !*error.message)
        abort();
}

static void read_level(void) {
    us_level_file file;
    us_text text = {0};
    bool ok = us_level_file_read(&file, paths[MAIN], &(us_level_reading){.with_art = true}, &work,
                                 &error);
    expect(ok && (us_grid_size(&file.level->grid) > 10000 ||
                  us_put_preview(&text, &file, NULL, 0, &work, &error)));
    us_text_free(&text);
    us_level_file_free(&file);
}

/* A changed byte in a vertex makes a map of millions of cells, so only small ones are baked. */
static void read_doom(void) {
    us_pool pool = {0};
    us_wad_map map;
    bool small = true;
    if (us_is_wad(parts[MAIN]) && us_wad_read_map(parts[MAIN], NULL, &map, &pool, &error))
        for (const us_wad_line *l = map.lines; l < map.lines + map.line_count; l++)
            small &= abs(l->from[0]) + abs(l->from[1]) + abs(l->to[0]) + abs(l->to[1]) < 3000;
    us_pool_free(&pool);
    if (small)
        read_level();
}

extern const us_command us_runs_command, us_cluster_command, us_project_command, us_stats_command,
    us_rate_command, us_director_command, us_import_command;

/* `words` are pairs of an option, or "" for an argument, and its value; then NULL. A pair whose
 * value is NULL is left out. */
static bool run(const us_command *command, const char *const *words) {
    us_pool pool = {0};
    us_options options;
    us_options_of(command, &options);
    us_call *call = us_call_create(command, &pool, &error);
    bool ok = call != NULL;
    for (; ok && *words; words += 2)
        ok = !words[1] ||
             us_call_take(call, us_option_called(&options, words[0]), words[1], &pool, &error);
    if (!ok)
        abort();
    call->work.threads = 1;
    call->results = fopen("/dev/null", "w");
    ok = command->run(call, &error);
    fclose(call->results);
    us_pool_free(&pool);
    return ok;
}

#define RUN(command, ...) run(&us_##command##_command, (const char *const[]){__VA_ARGS__, NULL})

static const char *other_path(void) {
    return parts[OTHER].length > 0 ? paths[OTHER] : NULL;
}

/* With "other", on that level, if the log names it or names none. */
static void read_runs(void) {
    expect(RUN(runs, "", paths[MAIN], "levels", other_path()));
}

/* Casts, and the rules in them; and what flags take. */
static void read_settings(void) {
    us_cast cast = {.rules = us_explore_defaults()};
    expect(us_cast_file_read(paths[MAIN], &cast, &error));
    char *text = strndup(parts[MAIN].bytes, parts[MAIN].length);
    us_traits traits;
    us_settings_parse(us_span_of(text), &us_trait_fields, "trait", &traits, &error);
    us_level *level = us_level_create(3, 1, "STT", NULL);
    us_requirement_parse(text, level, &(us_requirement){0}, &error);
    us_level_free(level);
    us_columns_judge(&(us_log_choices){.columns = text},
                     &(us_row){(us_span[]){us_span_of("a"), us_span_of(text)}, 2, 1});
    static const char *const flags[] = {"start", "object", "scale", "heights", "start-colour"};
    for (int i = 0; i < US_COUNT(flags); i++)
        us_choice_check((us_given_choice){flags[i], text}, &error);
    free(text);
}

static void read_scenarios(void) {
    us_level *level = us_level_create(3, 2, "S.#..T", NULL);
    us_pool pool = {0};
    int count;
    expect(us_scenarios_read(paths[MAIN], level, &count, &pool, &error) != NULL);
    us_pool_free(&pool);
    us_level_free(level);
}

/* All the way to a report, by the linkage that the size picks. */
static void read_numbers(void) {
    expect(RUN(cluster, "", paths[MAIN], "json", "", "method",
               us_linkage_names[parts[MAIN].length % 7], "cut",
               us_cut_names[parts[MAIN].length % 3]));
    expect(RUN(project, "", paths[MAIN], "json", ""));
    expect(RUN(stats, "", paths[MAIN], "json", ""));
}

static void read_surveys(void) {
    us_pool pool = {0};
    us_responses responses = {0};
    expect(us_surveys_read(paths[MAIN], &responses, &pool, &error));
    free(responses.of);
    us_pool_free(&pool);
}

static void read_model(void) {
    static const double samples[2 * US_PATH_DIMENSIONS] = {1, 2, 0, 1, 1, 2, 4000};
    us_pool pool = {0};
    us_path_model model;
    double score = 0;
    expect(us_path_model_read(paths[MAIN], &model, &pool, &error) &&
           us_hmm_score(&model.hmm,
                        (us_sequences){&(us_sequence){samples, 2}, 1, US_PATH_DIMENSIONS}, &score,
                        &work, &error));
    if (!isfinite(score))
        abort();
    us_pool_free(&pool);
}

/* "other" is its level. */
static void read_study(void) {
    json_t *design = us_study_design(
        &(us_serve_options){.call.arguments = {(const char *[]){paths[MAIN]}, 1}}, &error);
    expect(design != NULL);
    json_decref(design);
}

/* Its inputs go the way that a page's do. */
static bool develop(void *context, json_t *recording, us_error *unused) {
    (void)context, (void)unused;
    if (us_json_get_number(recording, "ticks", 1e9) < 2000)
        us_recording_expand(recording);
    return true;
}

static void read_recording(void) {
    expect(us_recordings_read(paths[MAIN], develop, NULL, &error));
}

/* With "other" as earlier standings. */
static void read_matches(void) {
    expect(RUN(rate, "", paths[MAIN], "prior", other_path(), "json", ""));
}

static void read_requests(void) {
    if (freopen(paths[MAIN], "r", stdin))
        expect(other_path() ? RUN(director, "dial", "0,1")
                            : RUN(director, "difficulties", "easy,2,hard"));
}

static void read_maze(void) {
    json_t *scene = us_maze_scene(paths[MAIN], NULL, &error);
    expect(scene != NULL);
    json_decref(scene);
}

/* What is imported must then be fit to learn from. With "other" it is of marble, on that maze. */
static void read_footage(void) {
    const char *game = parts[OTHER].length > 0 ? "marble" : "hockey";
    us_imitation_settings settings = {0};
    us_imitation imitation;
    if (!us_imitation_start(&imitation, game, &settings, &work, &error))
        abort();
    bool ok =
        RUN(import, "", game, "", paths[MAIN], "output", paths[BESIDE], "level", other_path());
    expect(ok &&
           us_imitation_watch(&imitation, (us_paths){(const char *[]){paths[BESIDE]}, 1}, &error));
    us_imitation_free(&imitation);
}

/* A zip; and with "other", aliases. */
static void read_submission(void) {
    us_submission submission = {0};
    json_t *aliases = json_object();
    expect(us_submission_read(&submission, paths[MAIN], &error));
    expect(parts[OTHER].length == 0 || us_aliases_read(paths[OTHER], aliases, &error));
    json_decref(aliases);
    us_submission_free(&submission);
}

static void read_answer(void) {
    json_t *answer = us_protocol_parse(parts[MAIN], &error);
    double input[32];
    for (const us_game_entry *const *entry = us_game_entries; *entry; entry++)
        expect(answer && us_protocol_take_struct(answer, (*entry)->table()->input, input, &error));
    json_decref(answer);
}

static void read_recipe(void) {
    us_recipe recipe;
    expect(us_recipe_read(&recipe, paths[MAIN], &error));
    us_recipe_free(&recipe);
}

/* A tag and numbers in words, saved with a sound checksum to reach what lies behind that. A "+"
 * after the tag makes it version 2. */
static us_bytes seal(void) {
    static double numbers[2048];
    static char bytes[sizeof numbers];
    us_saved_kind kind = {.version = 1};
    char *text = strndup(parts[MAIN].bytes, parts[MAIN].length), *at = text, *end;
    at += strnlen(strncpy(kind.tag, text, 4), 4);
    kind.version += *at == '+';
    kind.narrow = strcmp(kind.tag, "USSW") != 0;
    int count = 0;
    for (; count < US_COUNT(numbers) && (numbers[count] = strtod(at, &end), end > at); at = end)
        count++;
    free(text);
    return (us_bytes){bytes, us_saved_write(&kind, numbers, count, bytes, sizeof bytes)};
}

/* An animat's map or behaviours, which then walk on "other", a level with a relief. */
static void read_animat(void) {
    us_level *level = us_level_of_text("other", parts[OTHER], &error);
    us_walker_settings settings;
    us_fields_defaults(&us_walker_fields, &settings);
    us_player player = {&us_walking_animat, &settings, parts[MAIN].length ? seal() : (us_bytes){0}};
    us_walk_rules rules = {3, 0.25f, 6, 5};
    us_match_plan plan = {us_walk(), &rules, level, 1, &player, 1, NULL, NULL};
    us_game_loop game_loop = {0};
    bool ok = level && us_game_loop_start(&game_loop, &plan, &error);
    expect(ok);
    while (ok && us_walk()->status(game_loop.match) == US_PLAYING)
        us_game_loop_step(&game_loop);
    us_game_loop_free(&game_loop);
    us_level_free(level);
}

/* A packed cast or a model, which then plays whichever game it is for. */
static void read_saved(void) {
    us_bytes bytes = seal();
    us_level *level = us_level_create(4, 2, "S..#.#.T", &error);
    us_maze *maze = us_maze_create(us_built_in("examples/mazes/orchard.maze").bytes, &error);
    us_cast *cast = us_cast_create(NULL, &error);
    const us_game *games[] = {us_explore(), us_marble(), us_hockey(), us_soccer()};
    for (int i = 0; i < US_COUNT(games); i++) {
        us_match *match = us_match_create(games[i], NULL, i ? (void *)maze : level, 1, &error);
        bool ok = i ? us_match_seat_model(match, 0, bytes.at, bytes.size, &error)
                    : us_cast_load(cast, bytes.at, bytes.size, &error) &&
                          us_match_seat_persona(match, 0, cast, -1, &error);
        expect(ok);
        for (int tick = 0; ok && tick < 200; tick++)
            us_match_step(match);
        us_match_free(match);
    }
    us_cast_free(cast);
    us_maze_free(maze);
    us_level_free(level);
}

/* A recording's scene, which is baked and played if that is quick. */
static void read_scene(void) {
    us_pool pool = {0};
    us_scene scene;
    double origin[3];
    bool ok = us_saved_scene_read(seal(), &scene, origin, &pool, &error), small = true;
    for (int i = 0; ok && i < 3 * scene.vertex_count; i++)
        small &= fabsf(scene.vertices[i]) < 100 * scene.cell_size &&
                 scene.body.height < 40 * scene.cell_size;
    us_level *level = ok && small
                          ? us_level_bake_with(&scene, (us_bake_options){.origin = origin}, &error)
                          : NULL;
    us_playtest *test = level ? us_playtest_create(level, NULL, NULL, &error) : NULL;
    expect(test || !small);
    us_playtest_step(test, 1);
    us_playtest_free(test);
    us_level_free(level);
    us_pool_free(&pool);
}

/* A shard's header, with "other" as its first file and a sound checksum. */
static void read_shard(void) {
    us_shard_writer writer = {0};
    us_merger merger = {0};
    us_text record = {0};
    json_t *header = json_loadb(parts[MAIN].bytes, parts[MAIN].length, 0, NULL);
    expect(us_shard_begin(&writer, folder, (us_shard){1, 1}, header, (us_paths){0}, &error) &&
           us_shard_record(&record, -1, parts[OTHER], &error) &&
           us_shard_add(&writer, &record, &error) && us_shard_commit(&writer, &error) &&
           us_merger_open(&merger, (us_paths){(const char *[]){folder}, 1}, &work, &error) &&
           us_merger_enter(&merger, &error));
    if (merger.count > 0)
        unlink(merger.shards->path);
    us_merger_close(&merger);
    us_output_close(&writer.output);
    us_text_free(&record);
}

static void clean_up(void) {
    for (int i = 0; i < FILES; i++)
        unlink(paths[i]);
    rmdir(folder);
}

static void write_files(us_span rest) {
    static const char between[] = "\n====\n";
    if (!*paths[MAIN] && (!mkdtemp(folder) || atexit(clean_up) != 0))
        abort();
    for (int i = 0; i < FILES; i++) {
        const char *end = memmem(rest.bytes, rest.length, between, strlen(between));
        parts[i] = (us_span){rest.bytes, end ? (size_t)(end - rest.bytes) : rest.length};
        rest = us_span_from(rest, parts[i].length + (end ? strlen(between) : 0));
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, names[i]);
        unlink(paths[i]);
        if (i != MAIN && parts[i].length == 0)
            continue;
        FILE *file = fopen(paths[i], "wb");
        if (!file || fwrite(parts[i].bytes, 1, parts[i].length, file) != parts[i].length ||
            fclose(file) != 0)
            abort();
    }
}

/* Every other target is a format of levels. */
static const struct {
    const char *target;
    void (*read)(void);
} readers[] = {
    {"table", read_runs},          {"json_log", read_runs},     {"settings", read_settings},
    {"scenarios", read_scenarios}, {"numbers", read_numbers},   {"surveys", read_surveys},
    {"model", read_model},         {"study", read_study},       {"recording", read_recording},
    {"matches", read_matches},     {"requests", read_requests}, {"submission", read_submission},
    {"answer", read_answer},       {"maze", read_maze},         {"footage", read_footage},
    {"recipe", read_recipe},       {"animat", read_animat},     {"saved", read_saved},
    {"scene", read_scene},         {"shard", read_shard},       {"doom", read_doom}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("TARGET");
    void (*reader)(void) = read_level;
    for (int i = 0; target && i < US_COUNT(readers); i++)
        reader = strcmp(target, readers[i].target) == 0 ? readers[i].read : reader;
    *error.message = '\0';
    write_files((us_span){(const char *)data, size});
    reader();
    return 0;
}
