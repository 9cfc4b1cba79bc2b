/* From scans and encoders to where the robot, the towers and the player are (the thesis's 3.4). */
#pragma once

#include "runtime/games/towers/sensing/particles.h"
#include "understudy/robot.h"

/* The nearest points all round, in the map's frame. */
enum { US_SCAN_SECTORS = 72 };
typedef struct us_scan_outline {
    us_vec points[US_SCAN_SECTORS];
    int count;
} us_scan_outline;

typedef struct us_perception {
    const us_robot_settings *build;
    us_vec *beams, *points, *novel; /* In the robot's frame; the last in the map's. */
    bool counting, scanned;
    int32_t counts[US_WHEELS];
    us_pose pose, pose_at_scan;
    float since_scan;
    us_occupancy map;
    us_localiser localiser;
    us_tracker tracker;
    us_vec surveyed[4]; /* The towers, as the mean of so many sightings while mapping. */
    int sightings;
} us_perception;

/* `build` must outlive it. */
bool us_perception_create(us_perception *perception, const us_robot_settings *build, us_pool *pool,
                          us_error *error);

/* Sets the situation's pose, towers and player and, after a scan, the outline. */
void us_perceive(us_perception *perception, const us_robot_senses *senses, us_situation *situation,
                 us_scan_outline *outline);
