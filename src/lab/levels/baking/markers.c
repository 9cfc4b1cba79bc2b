#include "lab/levels/baking/markers.h"

#include "lab/levels/baking/face.h"
#include "lab/levels/baking/points.h"
#include "lab/levels/role.h"
#include "lab/levels/scene/mechanisms.h"
#include "lab/levels/scene/wiring.h"

#include <string.h>

enum { LONGEST_NAME = 60 };

typedef struct adder {
    us_draft *draft;
    const us_level *bare; /* With `cells`, for places that are given so; else NULL. */
    const us_ruled_cells *cells;
    int pairs; /* Of teleporters, so far. */
} adder;

void us_markers_remove(us_scene_draft *scene, int kind) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->marker_count; i++)
        if (scene->markers[i].kind != kind)
            scene->markers[kept++] = scene->markers[i];
    scene->marker_count = kept;
}

void us_markers_keep_ways(us_scene_draft *scene) {
    for (int kind = 0; kind < US_FIND_KINDS; kind++)
        us_markers_remove(scene, kind);
    us_markers_remove(scene, US_MARKER_START);
    us_markers_remove(scene, US_DOOR);
}

static bool add_box(us_scene_draft *scene, const us_marker *marker, const us_chosen_place *place,
                    us_error *error) {
    int up = us_height_axis(scene->up);
    double low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = fmin(place->at.at[axis], place->to.at[axis]);
        high[axis] = fmax(place->at.at[axis], place->to.at[axis]);
    }
    if (low[up] == high[up])
        return US_FAIL(error, "each needs opposite corners of its box, one at its foot and one at "
                              "its top, such as {\"at\": [4, 0, 2], \"to\": [4.2, 3, 3]}");
    return us_scene_add_box_marker(scene, marker, low, high, error);
}

/* One with both ends is a pair by itself, whatever others are called. */
static bool add_pair(adder *a, us_marker marker, const us_chosen_place *place, us_error *error) {
    char name[LONGEST_NAME + 20];
    snprintf(name, sizeof name, "%s #%d", marker.name ? marker.name : "teleporter", ++a->pairs);
    marker.name = name;
    if (!us_scene_add_marker(a->draft->scene, &marker, error))
        return false;
    memcpy(marker.at, place->to.at, sizeof marker.at);
    return us_scene_add_marker(a->draft->scene, &marker, error);
}

static bool add_mechanism(us_draft *draft, const us_chosen_place *place, const us_fixture *fixture,
                          us_error *error) {
    us_bounds at = us_no_bounds(), to = at;
    us_bounds_add(&at, place->at.at);
    us_bounds_add(&to, place->to.at);
    if (!us_place_is_a_way(place)) {
        us_bounds_join(&at, &to);
        return us_scene_add_device(draft, fixture, at, at, error);
    }
    if (!place->has_two_ends)
        return US_FAIL(error, "it needs \"to\", another point, to which it leads");
    return us_scene_add_device(draft, fixture, at, to, error) &&
           (!us_leads_back(place->mechanism, place->said) ||
            us_scene_add_device(draft, fixture, to, at, error));
}

static bool find_lock(us_draft *draft, const us_chosen_place *place, us_fixture *fixture,
                      int32_t *lock, us_error *error) {
    bool door = place->kind == US_DOOR;
    fixture->has_key = !door || us_door_is_locked(fixture, place->said);
    if (fixture->has_key && !us_scene_lock(draft->scene, place->lock, lock, error))
        return false;
    fixture->key = *lock;
    return door ? us_scene_add_door(draft, fixture, lock, error)
                : !fixture->uses_key || us_scene_use_up_key(draft, *lock, error);
}

static bool add_at_points(adder *a, const us_chosen_place *place, us_error *error) {
    us_scene_draft *scene = a->draft->scene;
    us_fixture fixture;
    if (!us_place_fixture(place, &fixture, a->draft->pool, error))
        return false;
    /* A plain teleporter is a marker, which finds its own pad and puts players down beside it. */
    bool teleporter = place->mechanism == US_TELEPORTER && !*fixture.needs &&
                      us_leads_back(US_TELEPORTER, place->said);
    if (scene->sectors && place->mechanism >= 0)
        return US_FAIL(error,
                       "a map of sectors has its own doors and mechanisms, and takes no more");
    if (place->kind == US_CHOSEN_MECHANISM && !teleporter)
        return add_mechanism(a->draft, place, &fixture, error);
    const char *name = fixture.mechanism.name;
    us_marker marker = {.kind = teleporter ? US_MARKER_TELEPORTER : place->kind,
                        .name = *name && us_role_called(name) < 0 ? name : NULL};
    memcpy(marker.at, place->at.at, sizeof marker.at);
    if ((place->kind == US_FIND_KEY || place->kind == US_DOOR) &&
        !find_lock(a->draft, place, &fixture, &marker.lock, error))
        return false;
    if (place->kind == US_DOOR || place->kind == US_MARKER_LADDER)
        return add_box(scene, &marker, place, error);
    if (teleporter && place->has_two_ends)
        return add_pair(a, marker, place, error);
    return us_scene_add_marker(scene, &marker, error);
}

static bool add_point(void *context, const us_chosen_place *place, us_error *error) {
    return place->at.count != 3 || add_at_points(context, place, error);
}

bool us_markers_add_points(us_draft *draft, json_t *places, us_error *error) {
    return us_places_visit(places, add_point, &(adder){.draft = draft}, error);
}

/* A door in cells makes a way through the gap in a navigation mesh that it is drawn on. */
static bool lay_threshold(const adder *a, const us_chosen_place *door, us_error *error) {
    int up = us_height_axis(a->cells->up), depth = us_depth_axis(a->cells->up);
    for (int corner = 0; corner < 4; corner++) {
        double point[3];
        point[up] = door->at.at[up];
        point[0] = (corner == 1 || corner == 2 ? door->to : door->at).at[0];
        point[depth] = (corner >= 2 ? door->to : door->at).at[depth];
        if (!us_scene_add_vertex(a->draft->scene, point, error))
            return false;
    }
    return us_scene_close_polygon(a->draft->scene, 4, error);
}

/* It covers its cells, and is as tall as the body. */
static bool add_door_in_cells(adder *a, us_chosen_place door, us_error *error) {
    double first[2], last[2], point[3];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = floor(fmin(door.at.at[axis], door.to.at[axis]));
        last[axis] = floor(fmax(door.at.at[axis], door.to.at[axis]));
    }
    int floors[US_MOST_FLOORS_IN_CELL], under = 0;
    if (us_floors_in_cell(a->bare, a->cells, first, 1, floors) == 1)
        under = floors[0];
    else if (!us_floor_of_cell(a->bare, a->cells, first, &under, error))
        return false;
    const us_scene *baked = us_level_scene(a->bare);
    us_level_to_scene(a->bare, us_grid_place(&a->bare->grid, under), point);
    double height = point[us_height_axis(a->cells->up)];
    us_ruled_point(a->cells, first[0] + 0.5, first[1] + 0.5, height, point);
    us_vec3 middle = us_level_from_scene(a->bare, point);
    bool in_gap = baked->mesh == US_MESH_NAVIGATION &&
                  !us_grid_open(&a->bare->grid, us_cell_at((us_vec){middle.x, middle.y}));
    /* The mesh may end a little short of the door's cells. */
    double more = in_gap ? baked->body.radius / a->cells->step[0] : 0;
    us_ruled_point(a->cells, first[0] - more, first[1] - more, height, door.at.at);
    us_ruled_point(a->cells, last[0] + 1 + more, last[1] + 1 + more, height + baked->body.height,
                   door.to.at);
    return (!in_gap || lay_threshold(a, &door, error)) && add_at_points(a, &door, error);
}

static bool point_of_cell(const adder *a, us_place *place, us_error *error) {
    int floor;
    us_error doubt;
    if (!us_floor_of_cell(a->bare, a->cells, place->at, &floor, &doubt) &&
        !(floor ? us_draft_ask(a->draft, error, "%s", doubt.message)
                : US_FAIL(error, "%s", doubt.message)))
        return false;
    us_level_to_scene(a->bare, us_grid_place(&a->bare->grid, floor), place->at);
    return true;
}

static bool add_cell(void *context, const us_chosen_place *place, us_error *error) {
    adder *a = context;
    us_chosen_place moved = *place;
    if (place->at.count != 2)
        return true;
    if (place->kind == US_MARKER_LADDER || place->kind == US_CHOSEN_MECHANISM)
        return US_FAIL(error, "each place needs three numbers, such as [4.5, 0, -12]");
    if (place->kind == US_DOOR)
        return add_door_in_cells(a, moved, error);
    return point_of_cell(a, &moved.at, error) && add_at_points(a, &moved, error);
}

bool us_markers_add_cells(us_draft *draft, json_t *places, const us_level *bare,
                          const us_ruled_cells *cells, us_error *error) {
    return us_places_visit(places, add_cell, &(adder){draft, bare, cells, 0}, error);
}

bool us_markers_choose_start(us_draft *draft, const json_t *places, us_error *error) {
    us_scene_draft *scene = draft->scene;
    us_text list = {0};
    int count = 0;
    for (size_t i = 0; i < scene->marker_count; i++) {
        const us_marker *marker = &scene->markers[i];
        if (marker->kind != US_MARKER_START)
            continue;
        count++;
        us_put_listed(&list, US_PARAM "start %s (\"%.24s\")", us_point_text(marker->at).text,
                      marker->name ? marker->name : "start");
    }
    us_error question;
    us_error_set(&question, "the scene has %d starts; choose one of %s", count,
                 us_text_string(&list));
    us_text_free(&list);
    if (count < 2)
        return true;
    if (json_object_get(places, "start"))
        return US_FAIL(error, "start: there are several; keep one");
    if (draft->leniency == US_STRICT)
        return US_FAIL_AS(error, US_ERROR_CHOICE, "%s", question.message);
    us_draft_note(draft, true, "%s", question.message);
    us_markers_remove(scene, US_MARKER_START);
    return true;
}
