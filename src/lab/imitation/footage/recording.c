#include "lab/imitation/footage/recording.h"

#include "lab/imitation/footage/table.h"
#include "lab/page/words.h"
#include "lab/recordings/recording.h"
#include "runtime/games/marble/maze.h"
#include "understudy/hockey.h"

#include <stdlib.h>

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
        states = us_json_push(states,
                              us_state_row(at->time, &numbers,
                                           us_flatten(us_hockey()->state, &state, &numbers, NULL)));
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
        states = us_json_push(states,
                              us_state_row(at->time, &numbers,
                                           us_flatten(us_marble()->state, &state, &numbers, NULL)));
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
           US_FAIL(error,
                   "%s in %zu of %zu frames; check %s, and that the footage is the right way up",
                   maze ? "the ball is in a wall or a hole" : "the paddle is in the far half",
                   misfits, footage->count, maze ? "the maze" : "which paddle is which");
}

static json_t *record(const us_footage_source *source, const json_t *scene, us_setup *setup,
                      us_footage *footage, const us_work *work, us_error *error) {
    const char *path = source->path,
               *name = us_file_stem(path, (const char *const[]){".csv", NULL}, &setup->pool, error);
    const us_maze *maze = setup->level;
    const us_hockey_rules *rules = setup->rules;
    us_footage_plan plan = {
        {maze ? "ball marble" : "puck", maze ? NULL : "paddle mallet", maze ? NULL : "opponent"},
        source->lens,
        maze ? maze->size : (us_vec){rules->width, rules->length},
        source->frame_rate};
    if (!name || !us_footage_read(footage, path, &plan, work, error))
        return NULL;
    int strays = us_footage_settle(
        footage, maze ? (us_footage_motion){60, 2, 0.08}
                      : (us_footage_motion){2 * rules->puck_speed, 0.3f * rules->length, 0.03});
    if (!check_fit(footage, maze, plan.board, error)) {
        us_error_locate(error, "%s", path);
        return NULL;
    }
    if (strays > 0)
        us_warn(work, "%s: left out %s, far from the frames on both sides", path,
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

json_t *us_footage_recording(const us_footage_source *source, const json_t *scene,
                             const us_work *work, us_error *error) {
    us_setup setup = {0};
    us_footage footage = {0};
    json_t *recording = us_scene_setup(scene, &setup, error)
                            ? record(source, scene, &setup, &footage, work, error)
                            : NULL;
    free(footage.frames);
    us_setup_free(&setup);
    return recording;
}
