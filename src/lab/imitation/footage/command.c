/* understudy import: tracked footage of a real board, as a recording with states and no inputs. */
#include "lab/command/command.h"
#include "lab/imitation/footage/table.h"
#include "lab/match/setup.h"
#include "lab/output/output.h"
#include "lab/page/words.h"
#include "lab/recordings/recording.h"
#include "runtime/games/hockey/match.h"
#include "runtime/games/marble/match.h"

#include <stdlib.h>
#include <string.h>

typedef struct import_options {
    us_call call;
    const char *level, *rules;
    us_lens lens;
    float frame_rate;
} import_options;

static json_t *hockey_states(const us_hockey_rules *rules, const us_footage *footage) {
    json_t *states = json_array();
    us_hockey_observation table = {0};
    for (const us_footage_frame *at = footage->frames; at < footage->frames + footage->count;
         at++) {
        us_hockey_collision collision =
            at->bounced
                ? us_footage_collision(rules, at)
                : (us_hockey_collision){0, US_HOCKEY_MET_SERVE, at->places[0], at->velocity};
        /* A puck that was last seen heading into a goal has scored. */
        bool scored =
            at->jumped && at > footage->frames &&
            fabsf(table.puck.x - rules->width / 2) < rules->goal / 2 + rules->puck_radius &&
            fabsf(table.puck.y + 0.05f * table.puck_velocity.y - rules->length / 2) >
                rules->length / 2 - 2 * rules->puck_radius;
        table = (us_hockey_observation){
            (int)(at - footage->frames),
            table.flight + ((at->bounced || at->jumped) && collision.met != US_HOCKEY_MET_SIDE),
            at->places[0],
            at->velocity,
            at->places[1],
            isfinite(at->places[2].x) ? at->places[2]
                                      : (us_vec){rules->width / 2, 3 * rules->paddle_radius},
            table.points + (scored && table.puck_velocity.y < 0),
            table.opponent_points + (scored && table.puck_velocity.y > 0)};
        us_numbers numbers = {0};
        us_hockey_state state = {{&collision, at->bounced || at->jumped}, table};
        states = us_json_push(
            states, us_state_row(at->time, &numbers,
                                 us_flatten(&us_hockey_state_fields, &state, &numbers, NULL)));
    }
    return states;
}

/* The tilt cannot be seen, and is left at 0. It ends at the finish. */
static json_t *marble_states(const us_maze *maze, const us_footage *footage, us_status *status) {
    json_t *states = json_array();
    for (const us_footage_frame *at = footage->frames;
         at < footage->frames + footage->count && *status != US_FINISHED; at++) {
        us_numbers numbers = {0};
        us_marble_state state = {
            (int)(at - footage->frames),
            at->places[0],
            at->velocity,
            {0, 0},
            0,
            maze->size,
            maze->finish,
            {&(us_marble_collision){0, at->places[0], at->velocity}, at->bounced}};
        states = us_json_push(
            states, us_state_row(at->time, &numbers,
                                 us_flatten(&us_marble_state_fields, &state, &numbers, NULL)));
        *status = us_distance(at->places[0], maze->finish) < 1.25f * US_MARBLE_FINISH_RADIUS
                      ? US_FINISHED
                  : us_maze_nearness(maze, at->places[0]).hole_gap < 0.1f ? US_LOST
                                                                          : US_PLAYING;
    }
    return states;
}

static bool check_fit(const us_footage *footage, const us_maze *maze, us_vec board,
                      us_error *error) {
    size_t misfits = 0;
    for (const us_footage_frame *at = footage->frames; at < footage->frames + footage->count;
         at++) {
        us_nearness near = maze ? us_maze_nearness(maze, at->places[0]) : (us_nearness){0};
        misfits +=
            maze ? fminf(near.wall_gap, near.hole_gap) < -0.2f : at->places[1].y < 0.45f * board.y;
    }
    return misfits <= footage->count / 25 ||
           US_FAIL(error, "%s in %zu of %zu frames; check %s, and the names of the corners",
                   maze ? "the ball is in a wall or a hole" : "the paddle is in the far half",
                   misfits, footage->count, maze ? "the maze" : "which paddle is which");
}

static json_t *record(const import_options *options, const json_t *scene, us_setup *setup,
                      us_footage *footage, us_error *error) {
    const char *path = options->call.arguments.items[1],
               *name = us_file_stem(path, (const char *const[]){".csv", NULL}, &setup->pool, error);
    const us_maze *maze = setup->level;
    const us_hockey_rules *rules = setup->rules;
    us_footage_plan plan = {
        {maze ? "ball marble" : "puck", maze ? NULL : "paddle mallet", maze ? NULL : "opponent"},
        options->lens,
        maze ? maze->size : (us_vec){rules->width, rules->length},
        options->frame_rate};
    if (!name || !us_footage_read(footage, path, &plan, &options->call.work, error))
        return NULL;
    int strays = us_footage_settle(
        footage, maze ? (us_footage_motion){60, 2, 0.08}
                      : (us_footage_motion){2 * rules->puck_speed, 0.3f * rules->length, 0.03});
    if (!check_fit(footage, maze, plan.board, error)) {
        us_error_locate(error, "%s", path);
        return NULL;
    }
    if (strays > 0)
        us_warn(&options->call.work, "%s: left out %s, far from the frames on both sides", path,
                us_counted(strays, "stray place").text);
    us_status status = US_PLAYING;
    json_t *recording =
        us_recording_of(json_deep_copy(scene), maze ? marble_states(maze, footage, &status)
                                                    : hockey_states(rules, footage));
    json_object_update_new(recording,
                           json_pack("{ss ss ss ss}", "run", name, "player", name, "view", "above",
                                     "status", us_status_names[status]));
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return recording;
}

static bool run_import(const void *given, us_error *error) {
    const import_options *options = given;
    const char *game = options->call.arguments.items[0];
    us_setup setup = {0};
    us_footage footage = {0};
    us_text text = {0}, words = {0};
    json_t *scene = NULL, *recording = NULL;
    bool ok =
        (us_is_among(game, "hockey marble") ||
         US_FAIL(error, "\"%.60s\" is neither hockey nor marble", game)) &&
        (scene = us_stage(game, options->level, options->rules, &options->call.work, error)) &&
        us_scene_setup(scene, &setup, error) &&
        (recording = record(options, scene, &setup, &footage, error));
    if (ok && !options->call.quiet)
        us_text_print(
            &words, "Wrote %s to %s. To check them: understudy replay %s -o check.html\n",
            us_counted((int)json_array_size(json_object_get(recording, "states")), "frame").text,
            options->call.output, options->call.output);
    if (ok)
        us_json_write(&text, recording, false);
    ok = ok &&
         us_write_file(options->call.command, options->call.output, &text, options->call.arguments,
                       &options->call.work, error) &&
         us_print(options->call.results, &words, error);
    us_text_free(&text);
    us_text_free(&words);
    free(footage.frames);
    us_setup_free(&setup);
    json_decref(scene);
    return ok;
}

static bool take_lens(us_value value, void *member, us_error *error) {
    double n[9] = {0}, terms = 0;
    int count = us_read_numbers(us_span_of(value.text), n, US_COUNT(n));
    for (int i = 4; i < US_COUNT(n); i++)
        terms += fabs(n[i]);
    if (count < 5 || n[0] <= 0 || n[1] <= 0 || n[0] + n[1] + fabs(n[2]) + fabs(n[3]) > 1e6 ||
        terms > 100)
        return US_FAIL(error,
                       "\"%s\" is not fx,fy,cx,cy and then up to five of k1,k2,p1,p2,k3, such as "
                       "800,800,640,360,-0.2",
                       value.text);
    *(us_lens *)member = (us_lens){(float)n[0], (float)n[1], (float)n[2], (float)n[3], (float)n[4],
                                   (float)n[5], (float)n[6], (float)n[7], (float)n[8]};
    return true;
}

#define US_OPTIONS import_options

static const us_option option_table[] = {
    {"output", "FILE", "Write the recording here", US_TAKE(us_take_text, call.output),
     .letter = 'o', .kinds = US_REQUIRED},
    {"lens", "NUMBERS", "OpenCV's fx,fy,cx,cy,k1 and perhaps k2,p1,p2,k3 (no distortion)",
     US_TAKE(take_lens, lens)},
    {"fps", "N", "Frames a second, if there is no column t", US_TAKE(us_take_float, frame_rate),
     .least = 10, .most = 1000},
    {"level", "FILE", "For a game that is played on one", US_TAKE(us_take_text, level)},
    {US_SHARED(us_rules_option, rules)},
    {0},
};

const us_command us_import_command = {
    .name = "import",
    .argument = "GAME PIXELS",
    .summary = "Make a recording from tracked footage of a real board",
    .details =
        "PIXELS is a CSV with a row a frame: t, and NAME_x and NAME_y for top_left, top_right, "
        "bottom_right,\n"
        "bottom_left, and then ball for marble, or puck, paddle and opponent for hockey. What is "
        "hidden is\n"
        "empty. The player is at the bottom. Give a real table's size in --rules.",
    .options = option_table,
    .size = sizeof(import_options),
    .suggestions = "hockey marble",
    .run = run_import,
};
