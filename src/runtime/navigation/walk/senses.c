/* The senses of walk, which are those that the animat asks of any world. */
#include "runtime/base/field.h"
#include "runtime/navigation/walk/match.h"

static const char *const natures[] = {"item", "landmark", "mover", NULL};

static const us_field request_list[] = {
    US_SETTING(REAL, us_whisker_request, direction.x, "", 0, 0, 1, "Ahead"),
    US_SETTING(REAL, us_whisker_request, direction.y, "", 0, 0, 0,
               "To the side of a positive turn"),
    US_SETTING(REAL, us_whisker_request, range, "cells", 0, 0, 6, "No more than the sight is felt"),
};
static const us_fields request_fields = US_FIELDS(us_whisker_request, request_list);

static const us_field thing_list[] = {
    US_READING(REAL, us_thing, offset.x, "cells", "Ahead"),
    US_READING(REAL, us_thing, offset.y, "cells", "To the side of a positive turn"),
    US_READING(REAL, us_thing, offset.z, "cells", "Upwards"),
    US_READING(WHOLE, us_thing, kind, "", "0 for another body; each landmark has its own"),
    US_CHOICE(us_thing, nature, natures, "What it is"),
};
static const us_fields thing_fields = US_FIELDS(us_thing, thing_list);

static us_list ask_whisker(void *self, int32_t seat, const void *request) {
    (void)seat;
    us_walk_match *m = self;
    const us_whisker_request *r = request;
    us_vec direction = r ? us_unit(r->direction) : (us_vec){0, 0};
    bool sound = r && us_length(direction) > 0.5f && r->range > 0;
    if (sound)
        m->whisker =
            us_terrain_whisker(&m->visit.terrain, direction, US_MIN(r->range, m->rules.sight));
    return (us_list){&m->whisker, sound};
}

static int add_thing(us_walk_match *m, int count, us_vec3 at, int kind, int nature) {
    us_vec3 eye = m->visit.terrain.body.position, to = us_subtract3(at, eye);
    const us_level *level = &m->visit.level;
    /* Only a relief has such things. They are as tall as the body. */
    us_vec3 up = {0, 0, level->body.height};
    if (us_length(us_flat(to)) > m->rules.sight ||
        !us_solids_clear(level->grid.floors, level->grid.shut, us_add3(eye, up), us_add3(at, up)))
        return count;
    m->things[count] = (us_thing){
        us_raised(us_turned_back(us_flat(to), m->visit.terrain.facing), to.z), kind, nature};
    return count + 1;
}

static us_list ask_look(void *self, int32_t seat, const void *request) {
    (void)seat;
    (void)request;
    us_walk_match *m = self;
    const us_relief *relief = m->visit.level.relief;
    int count = 0;
    for (int i = 0; relief && i < relief->landmark_count; i++)
        count = add_thing(m, count,
                          us_terrain_spot(&m->visit.terrain, us_floor_in(&m->visit.level.grid,
                                                                         relief->landmarks[i], 0)),
                          US_WALK_LANDMARK + i, US_THING_LANDMARK);
    for (int i = 0; i < m->visit.terrain.pacer_count; i++)
        count =
            add_thing(m, count, m->visit.terrain.pacers[i].position, US_WALK_PACER, US_THING_MOVER);
    return (us_list){m->things, count};
}

const us_sense us_walk_senses[2] = {
    [US_WALK_WHISKER] = {"whisker", &request_fields, &us_whisker_fields, ask_whisker},
    [US_WALK_LOOK] = {"look", NULL, &thing_fields, ask_look},
};
