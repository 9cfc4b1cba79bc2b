#include "lab/navigation/plan.h"

#include "lab/dataset/load.h"
#include "lab/dataset/recordings.h"
#include "lab/recordings/trials.h"
#include "lab/recordings/typed_bot.h"
#include "runtime/navigation/animat/behaviours.h"
#include "runtime/navigation/animat/inspect.h"
#include "runtime/playtest/explore/rules.h"
#include "runtime/world/flood.h"
#include "runtime/world/saved_level.h"

#include <stdio.h>
#include <string.h>

enum { USUAL_GOALS = 200 };

static us_vec3 *add_footprints(us_navigation *n, size_t count, us_error *error) {
    us_vec3 *positions = US_NEW(&n->pool, us_vec3, count, error);
    if (!positions || !us_grow(&n->footprints, &n->footprint_capacity, n->plan.footprint_count + 1,
                               sizeof *n->footprints, error))
        return NULL;
    n->footprints[n->plan.footprint_count++] = (us_footprints){positions, (int)count};
    n->plan.footprints = n->footprints;
    return positions;
}

/* Two levels can share a name, so their sizes are compared too, or the whole of a scene. */
static bool is_on_the_level(const us_navigation *n, const json_t *recording) {
    const char *level = us_json_get_text(recording, "level");
    char head[48];
    snprintf(head, sizeof head, " %d %d\n", n->level.grid.width, n->level.grid.height);
    return us_json_says(recording, "level_name", n->name) &&
           (n->level.scene ? strcmp(level, n->saved) == 0 : strstr(level, head) != NULL);
}

/* The height is that of the floor, as a log or an old recording may have none. */
static us_vec3 footprint_at(const us_navigation *n, us_vec3 place) {
    int floor = us_level_floor_at(&n->level, place);
    us_terrain terrain = {.level = &n->level};
    return us_raised(us_flat(place), floor            ? us_terrain_floor(&terrain, floor)
                                     : n->level.scene ? place.z
                                                      : 0);
}

static float number_in(const json_t *row, size_t index) {
    return (float)json_number_value(json_array_get(row, index));
}

/* In both games a state begins with the time, the ticks and the position. In explore its height
 * comes last. */
static bool follow_recording(void *context, json_t *recording, us_error *error) {
    us_navigation *n = context;
    bool walked = us_json_says(recording, "game", us_walk()->name);
    if (!is_on_the_level(n, recording) ||
        !(walked || us_json_says(recording, "game", us_explore()->name)))
        return true;
    const json_t *states = json_object_get(recording, "states");
    us_vec3 *positions = add_footprints(n, json_array_size(states), error);
    for (size_t i = 0; positions && i < json_array_size(states); i++) {
        const json_t *row = json_array_get(states, i);
        us_vec3 place = {number_in(row, 2), number_in(row, 3),
                         number_in(row, walked ? 4 : json_array_size(row) - 1)};
        positions[i] = walked ? place : footprint_at(n, place);
    }
    return positions != NULL;
}

/* A jump in a log begins other footprints. */
static bool follow_run(us_navigation *n, const us_path *path, us_error *error) {
    for (size_t first = 0, last; first < path->count; first = last) {
        for (last = first + 1; last < path->count && !path->samples[last].jumped;)
            last++;
        us_vec3 *positions = add_footprints(n, last - first, error);
        if (!positions)
            return false;
        for (const us_sample *s = path->samples + first; s < path->samples + last; s++)
            *positions++ = footprint_at(n, us_raised(s->at, s->z));
    }
    return true;
}

/* In the largest stretch of floor, the cell that a fill from its first cell reaches halfway
 * through. */
static bool choose_start(us_navigation *n, us_error *error) {
    const us_grid *grid = &n->level.grid;
    int cells = (int)us_grid_size(grid), most = 0, *queue = US_NEW(&n->pool, int, cells, error);
    uint8_t *left = queue ? US_NEW(&n->pool, uint8_t, cells, error) : NULL;
    if (!left)
        return false;
    memcpy(left, grid->open, cells);
    for (int first = 0; first < cells; first++) {
        int count =
            left[first] ? us_flood_replace(us_flood_on_grid(grid, 4, queue), left, first, 0) : 0;
        n->level.start_floor = count > most ? queue[count / 2] : n->level.start_floor;
        most = US_MAX(most, count);
    }
    n->level.start = us_grid_cell(grid, n->level.start_floor);
    n->level.has_start = true;
    return most > 0 || US_FAIL(error, "%s: the level has no floor", n->settings->level);
}

static bool read_level(us_navigation *n, us_paths logs, us_error *error) {
    us_input_settings input = n->settings->input;
    const char *path = n->settings->level;
    bool trial = us_is_trial(path);
    input.named_only = true;
    if (trial && logs.count > 0)
        return US_FAIL(
            error, "%s: on a built-in trial, only a study's database or recordings can be followed",
            logs.items[0]);
    if (!trial && !strpbrk(path, "./") && !us_is_file(path))
        return US_FAIL(
            error,
            "%s: is no file, and no trial; those are lobby, garden, cellar, atrium and roaming",
            path);
    if (!us_inputs_load(&n->inputs, &input, (us_paths){&path, !trial}, logs, false, n->work,
                        error) ||
        (trial && !(n->trial = us_trial_level(path, error))))
        return false;
    const us_level_entry *loaded = n->inputs.dataset.levels;
    n->name = trial ? path : loaded->name;
    n->level = trial ? *n->trial : *loaded->level;
    us_explore_rules rules =
        trial ? n->inputs.dataset.rules : us_rules_in_units(&n->level, loaded->rules);
    n->plan.rules = (us_walk_rules){rules.speed, rules.radius, rules.sight, rules.time_limit};
    us_walk_rules in_cells;
    if (!us_walk_rules_in_cells(&n->level, &n->plan.rules, &in_cells, error))
        return US_FAIL_AT(error, "the rules, for walking");
    return (n->level.has_start || choose_start(n, error)) &&
           (n->saved = us_level_save(&n->level, &n->pool, error));
}

static bool read_people(us_navigation *n, us_paths recordings, us_error *error) {
    for (int i = 0; i < n->inputs.dataset.run_count; i++)
        if (!follow_run(n, &n->inputs.dataset.runs[i].path, error))
            return false;
    for (int i = 0; i < recordings.count; i++)
        if (!us_recordings_at(recordings.items[i], n->work, follow_recording, n, error))
            return false;
    return n->settings->people.count == 0 || n->plan.footprint_count > 0 ||
           US_FAIL(error, US_PARAM "people: no run is on \"%s\"", n->name);
}

static bool read_bot(us_navigation *n, us_error *error) {
    const us_navigation_settings *settings = n->settings;
    n->setup.game = us_walk();
    if (!us_setup_seat_typed(&n->setup, 0, settings->bot ? settings->bot : us_walking_animat.name,
                             error))
        return US_FAIL_AT(error, US_PARAM "bot");
    n->plan.player = n->setup.players[0];
    return n->plan.player.kind == &us_walking_animat ||
           !(settings->model || settings->maps.count || settings->people.count) ||
           US_FAIL(error,
                   US_PARAM "bot %s learns nothing; leave out " US_PARAM "model, " US_PARAM
                            "map and " US_PARAM "people",
                   n->plan.player.kind->name);
}

/* A map does not say which level it is for, but its pebbles lie on that level's floor. */
static void check_map(const us_navigation *n, const char *path, const us_walker *walker) {
    int links = 0, astray = 0;
    us_link_view link;
    for (int cursor = 0; us_animat_next_link(walker->animat, &cursor, &link);) {
        int floor = us_level_floor_at(&n->level, link.ends[0]);
        links++;
        astray += !n->level.grid.open[floor] ||
                  fabsf(us_grid_height(&n->level.grid, floor) - link.ends[0].z) >
                      us_level_pace(&n->level) * 0.6f;
    }
    if (astray > links / 4)
        us_warn(n->work,
                "%s: %d%% of this map lies off the level's floor; it may be another level's", path,
                100 * astray / links);
}

static bool read_saved(us_navigation *n, const char *path, us_input *input, bool behaviours,
                       us_bytes *bytes, us_error *error) {
    if (!path)
        return true;
    if (!us_input_open_any(input, path, 1e8, error))
        return false;
    *bytes = (us_bytes){input->text.bytes, input->text.length};
    if (!us_paths_add(&n->files, (us_paths){&path, 1}, &n->pool, error))
        return false;
    if (us_are_saved_behaviours(*bytes) != behaviours)
        return US_FAIL(error,
                       behaviours ? "%s: is not a model that \"understudy evolve animat\" made"
                                  : "%s: is a model of behaviours; give it with " US_PARAM "model",
                       path);
    /* It is tried now, so that an error can name the file. */
    us_game_loop game_loop;
    us_player player = n->plan.player;
    player.learnt = *bytes;
    bool ok = us_game_loop_start(
        &game_loop,
        &(us_match_plan){us_walk(), &n->plan.rules, &n->level, 0, &player, 1, NULL, NULL}, error);
    if (ok && !behaviours)
        check_map(n, path, us_game_loop_mind(&game_loop, 0));
    us_game_loop_free(&game_loop);
    return ok || US_FAIL_AT(error, "%s", path);
}

static bool read_maps(us_navigation *n, us_error *error) {
    us_paths paths = n->settings->maps;
    us_trip_plan *plan = &n->plan;
    bool ok = (n->maps = US_NEW(&n->pool, us_input, paths.count, error)) &&
              (plan->maps = US_NEW(&n->pool, us_bytes, paths.count, error));
    for (int i = 0; ok && i < paths.count; i++) {
        plan->map_count++;
        ok = read_saved(n, paths.items[i], &n->maps[i], false, &plan->maps[i], error);
    }
    return ok;
}

static bool plan_course(us_navigation *n, us_error *error) {
    const us_navigation_settings *settings = n->settings;
    const us_level *read = n->trial ? n->trial : n->inputs.dataset.levels->level;
    bool has_course = read->has_start && us_level_has_goal(read);
    /* No walker presses a switch, so such a level's own course is taken only when asked for. */
    has_course &= settings->runs || us_logic_is_empty(&read->logic);
    n->plan.goals = settings->goals ? settings->goals : has_course ? 0 : USUAL_GOALS;
    if (n->plan.goals)
        return !settings->runs ||
               US_FAIL(error,
                       "%s: has no start and target to run between; give " US_PARAM
                       "goals in place of " US_PARAM "runs",
                       settings->level);
    us_route_finder *routes =
        us_route_finder_create(&n->level, us_trip_speed(&n->plan), &n->pool, error);
    if (!routes)
        return false;
    n->course = us_shortest_course(routes);
    /* The shortest way takes no account of keys. */
    n->plan.allowed =
        fmax(us_time_allowed(n->course), n->level.door_count ? n->plan.rules.time_limit : 0);
    return isfinite(n->course.length) ||
           US_FAIL(error, "%s: no way leads from the start by every target; %s", settings->level,
                   n->level.scene ? "\"understudy level\" shows what can be reached"
                                  : "a rise of over three steps needs stairs, a ladder, or a "
                                    "platform that stops there");
}

bool us_navigation_read(us_navigation *n, us_error *error) {
    const us_navigation_settings *settings = n->settings;
    us_paths logs = {US_NEW(&n->pool, const char *, settings->people.count, error), 0},
             recordings = {US_NEW(&n->pool, const char *, settings->people.count, error), 0};
    if (!logs.items || !recordings.items)
        return false;
    for (int i = 0; i < settings->people.count; i++) {
        const char *path = settings->people.items[i];
        us_paths *list =
            (us_is_file(path) ? us_holds_recordings(path) : us_is_trial(settings->level))
                ? &recordings
                : &logs;
        list->items[list->count++] = path;
    }
    if (!read_bot(n, error) || !read_level(n, logs, error) || !read_people(n, recordings, error) ||
        !us_paths_add(&n->files, n->inputs.files, &n->pool, error) ||
        !us_paths_add(&n->files, recordings, &n->pool, error))
        return false;
    n->plan.level = &n->level;
    n->plan.work = n->work;
    n->plan.exploring = settings->exploring >= 0 ? settings->exploring
                        : settings->maps.count || settings->people.count
                            ? 0
                            : us_time_to_explore(&n->plan);
    return read_saved(n, settings->model, &n->behaviours, true, &n->plan.behaviours, error) &&
           read_maps(n, error) && plan_course(n, error);
}
