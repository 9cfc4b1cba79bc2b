/**
 * Parts for playing on a real board, after Bentivegna and Atkeson: a camera, an arm, and knobs that
 * drive stepper motors. They were tested against simulations, and never on hardware.
 */
#ifndef UNDERSTUDY_RIG_H
#define UNDERSTUDY_RIG_H

#include "understudy/base.h"

/** OpenCV's calibration: the camera matrix in pixels, and its five terms. An `fx` of 0 is no
 * distortion. */
typedef struct us_lens {
    float fx, fy, cx, cy, k1, k2, p1, p2, k3;
} us_lens;

/** A camera over a flat board. It may move. */
typedef struct us_camera us_camera;

/** Returns NULL and fills `error` on failure. `board` is its width and height, in any unit. */
US_API us_camera *us_camera_create(us_lens lens, us_vec board, us_error *error);
US_API void us_camera_free(us_camera *camera);

/**
 * Takes a frame's corners in pixels: those at (0, 0), (width, 0), (width, height) and (0, height).
 * A hidden one is NAN, and is taken to have moved with the rest. False until it has seen all four
 * at once, when none is seen, and for corners that do not go round a quadrilateral.
 */
US_API bool us_camera_see(us_camera *camera, const us_vec corners[4]);

/** Where a pixel of that frame is on the board; NAN if the frame was not taken. */
US_API us_vec us_camera_place(const us_camera *camera, us_vec pixel);

/** A moving thing's filtered place and velocity. Starts as {0}. */
typedef struct us_trail {
    us_vec position, velocity;
    int32_t seen; /**< Frames since it was first seen, or last bounced. */
} us_trail;

/** So many seconds on. `place` may be NAN, for hidden. `noise` is its deviation, by which bounces
 * are told. */
US_API void us_trail_follow(us_trail *trail, us_vec place, float noise, float seconds);

enum { US_MOST_JOINTS = 16, US_ARM_RATE = 420 /**< Commands a second. */ };

/** Where the hand was put, and the joints' angles there. */
typedef struct us_taught_pose {
    us_vec place;
    float angles[US_MOST_JOINTS];
} us_taught_pose;

typedef struct us_arm us_arm;

/**
 * From a grid of at least 2 x 2 poses, row after row, which it copies. Along a row x must rise, and
 * down a column y. It starts in the first. Returns NULL and fills `error` on failure.
 */
US_API us_arm *us_arm_create(const us_taught_pose *poses, int32_t columns, int32_t rows,
                             us_error *error);
US_API void us_arm_free(us_arm *arm);

/** Begins a move to a place, or the nearest that was taught, at a mean speed. Returns its number of
 * steps. */
US_API int32_t us_arm_move(us_arm *arm, us_vec place, float speed);

/** The next command, along a fifth-order curve from rest to rest: US_MOST_JOINTS angles, which last
 * until the next. */
US_API const float *us_arm_step(us_arm *arm);

/** One axis of a tilting board. */
typedef struct us_knob us_knob;

typedef enum us_knob_phase {
    US_KNOB_LEVELLING,
    US_KNOB_FOLLOWING,
    US_KNOB_FAILED /**< The sensor did not switch within twice `furthest`. The motor goes back. */
} us_knob_phase;

/**
 * All are in the motor's steps: for each count of the knob's encoder; the most that it makes
 * between calls; the furthest from level, either way; and from where the level sensor switches to
 * where the board is level. Returns NULL and fills `error` on failure.
 */
US_API us_knob *us_knob_create(float steps_a_count, int32_t fastest, int32_t furthest,
                               int32_t sensor_error, us_error *error);
US_API void us_knob_free(us_knob *knob);

/**
 * Call it at a steady rate, the paper's being 60 Hz, and send the motor to `position`, which starts
 * at 0. `above` is the level sensor. It first levels the board, and then follows the knob from
 * where that is.
 */
US_API us_knob_phase us_knob_step(us_knob *knob, int32_t count, bool above, int32_t *position);

#endif
