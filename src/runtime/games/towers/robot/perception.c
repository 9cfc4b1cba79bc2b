#include "runtime/games/towers/robot/perception.h"

#include "runtime/base/encoder.h"
#include "runtime/games/towers/match.h"
#include "runtime/games/towers/sensing/shapes.h"

enum { MOST_CYLINDERS = 32, MAPPING_INTERVAL = 3 };

static const float map_reach = 3.2f, longest_range = 30;
static const float widest_tower = 0.2f, leg_radius = 0.06f, widest_legs = 0.5f;
/* A point further than this from all that is mapped is something new. */
static const float novelty = 0.08f;
/* The share of the way that the towers move to each new sighting. */
static const float tower_gain = 0.3f;

bool us_perception_create(us_perception *p, const us_robot_settings *build, us_pool *pool,
                          us_error *error) {
    size_t count = 2 * (size_t)build->beams;
    *p = (us_perception){.build = build,
                         .beams = US_NEW(pool, us_vec, count, error),
                         .points = US_NEW(pool, us_vec, count, error),
                         .novel = US_NEW(pool, us_vec, build->beams, error),
                         .localiser.random = {us_seed_for(build->seed, 1)},
                         .tracker.random = {us_seed_for(build->seed, 2)}};
    for (int i = 0; p->beams && i < 2 * build->beams; i++)
        p->beams[i] =
            us_direction((i < build->beams ? build->laser_heading : -build->laser_heading) +
                         build->spacing * (float)(2 * (i % build->beams) + 1 - build->beams) / 2);
    return p->beams && p->points && p->novel &&
           us_occupancy_create(&p->map, map_reach, pool, error);
}

static void follow_wheels(us_perception *p, const int32_t *counts) {
    float rims[US_WHEELS];
    for (int i = 0; i < US_WHEELS; i++) {
        rims[i] =
            p->counting ? us_counts_between(p->counts[i], counts[i]) / p->build->counts_a_metre : 0;
        p->counts[i] = counts[i];
    }
    p->counting = true;
    p->pose = us_pose_after(p->pose, us_omni_move(rims, p->build->arm));
}

/* Those that had an echo, in the robot's frame. The second laser's follow the first's. */
static void take_points(us_perception *p, const float *ranges, us_scan_points scans[2]) {
    us_vec *point = p->points;
    for (int side = 0, beam = 0; side < 2; side++) {
        scans[side] = (us_scan_points){
            {p->build->laser.x, side ? -p->build->laser.y : p->build->laser.y}, point, 0};
        for (; beam < (side + 1) * p->build->beams; beam++)
            if (ranges[beam] > 0 && ranges[beam] < longest_range)
                *point++ = us_add(scans[side].from, us_scale(p->beams[beam], ranges[beam]));
        scans[side].count = (int)(point - scans[side].points);
    }
}

static void move_into_map(us_perception *p, us_scan_points scans[2]) {
    us_vec facing = us_direction(p->pose.heading);
    for (int i = 0; i < scans[0].count + scans[1].count; i++)
        p->points[i] = us_add(p->pose.at, us_turned(p->points[i], facing));
    for (int side = 0; side < 2; side++)
        scans[side].from = us_add(p->pose.at, us_turned(scans[side].from, facing));
}

/* Each laser's beams are in order of angle, so a stretch of them serves as a sector. */
static void trace_outline(const us_perception *p, int count, us_scan_outline *outline) {
    int stretch = count / US_SCAN_SECTORS + 1;
    outline->count = 0;
    for (int first = 0; first < count; first += stretch) {
        float least = INFINITY;
        for (int i = first; i < US_MIN(first + stretch, count); i++) {
            us_vec way = us_subtract(p->points[i], p->pose.at);
            outline->points[outline->count] =
                us_dot(way, way) < least ? p->points[i] : outline->points[outline->count];
            least = US_MIN(least, us_dot(way, way));
        }
        outline->count++;
    }
}

/* In an empty field the towers are the only cylinders, though both lasers may see one. */
static void survey_towers(us_perception *p, const us_vec *centres, int count,
                          us_situation *situation) {
    us_vec towers[MOST_CYLINDERS];
    int found = 0;
    for (int i = 0; i < count; i++) {
        bool known = false;
        for (int j = 0; j < found; j++)
            known |= us_distance(towers[j], centres[i]) < widest_legs;
        int place = found;
        for (; !known && place > 0 && us_heading(towers[place - 1]) > us_heading(centres[i]);
             place--)
            towers[place] = towers[place - 1];
        if (!known) {
            towers[place] = centres[i];
            found++;
        }
    }
    if (found != 4 ||
        us_distance(us_add(towers[0], towers[2]), us_add(towers[1], towers[3])) > widest_legs)
        return;
    p->sightings++;
    for (int i = 0; i < 4; i++)
        situation->towers[i] = p->surveyed[i] =
            us_between(p->surveyed[i], towers[i], 1 / (float)p->sightings);
    situation->mapped = true;
}

static void extend_map(us_perception *p, const us_scan_points scans[2]) {
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < scans[side].count; i += p->scanned ? MAPPING_INTERVAL : 1)
            us_occupancy_add_beam(&p->map, scans[side].from, scans[side].points[i]);
    us_occupancy_settle(&p->map);
}

static void follow_towers(const us_perception *p, const us_vec *centres, int count,
                          us_situation *situation) {
    us_vec corners[4] = {situation->towers[0], situation->towers[1], situation->towers[2],
                         situation->towers[3]};
    if (situation->mapped && us_rebuild_rectangle(centres, count, p->surveyed, corners))
        for (int i = 0; i < 4; i++)
            situation->towers[i] = us_between(situation->towers[i], corners[i], tower_gain);
}

/* The player is what is not on the map, is shaped like a leg or two, and stands on open floor. */
static void follow_player(us_perception *p, const us_scan_points scans[2]) {
    us_vec legs[MOST_CYLINDERS];
    int count = 0, kept = 0;
    for (int side = 0; side < 2; side++) {
        us_scan_points novel = {scans[side].from, p->novel, 0};
        for (int i = 0; i < scans[side].count; i++)
            if (us_occupancy_squared_gap(&p->map, scans[side].points[i]) > novelty * novelty)
                p->novel[novel.count++] = scans[side].points[i];
        count = us_find_cylinders(novel, leg_radius, widest_legs, legs, count, MOST_CYLINDERS);
    }
    for (int i = 0; i < count; i++)
        if (us_occupancy_is_free(&p->map, legs[i]))
            legs[kept++] = legs[i];
    us_track(&p->tracker, p->since_scan, legs, kept);
}

static void take_scan(us_perception *p, const us_robot_senses *senses, us_situation *situation,
                      us_scan_outline *outline) {
    us_scan_points scans[2];
    us_vec centres[MOST_CYLINDERS];
    take_points(p, senses->ranges, scans);
    int count = scans[0].count + scans[1].count, cylinders = 0;
    if (count == 0)
        return;
    if (p->scanned)
        p->pose = us_localise(&p->localiser, &p->map, us_pose_change(p->pose_at_scan, p->pose),
                              p->points, count);
    for (int i = 0; !p->scanned && i < US_PARTICLES; i++)
        p->localiser.particles[i] = p->pose;
    move_into_map(p, scans);
    trace_outline(p, count, outline);
    for (int side = 0; side < 2; side++)
        cylinders = us_find_cylinders(scans[side], US_TOWER_RADIUS, widest_tower, centres,
                                      cylinders, MOST_CYLINDERS);
    if (senses->phase != US_ROBOT_MAPPING) {
        follow_towers(p, centres, cylinders, situation);
        follow_player(p, scans);
    } else {
        extend_map(p, scans);
        survey_towers(p, centres, cylinders, situation);
    }
    p->scanned |= senses->phase == US_ROBOT_MAPPING;
    p->pose_at_scan = p->pose;
    p->since_scan = 0;
}

void us_perceive(us_perception *p, const us_robot_senses *senses, us_situation *situation,
                 us_scan_outline *outline) {
    const float longest_guess = 0.2f;
    follow_wheels(p, senses->counts);
    p->since_scan += senses->seconds;
    if (senses->ranges)
        take_scan(p, senses, situation, outline);
    situation->position = p->pose.at;
    situation->heading = p->pose.heading;
    situation->player_found = p->tracker.found;
    situation->player_velocity = p->tracker.mean.velocity;
    situation->player = us_add(p->tracker.mean.at, us_scale(p->tracker.mean.velocity,
                                                            US_MIN(p->since_scan, longest_guess)));
}
