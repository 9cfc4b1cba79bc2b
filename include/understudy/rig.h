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

/**
 * Makes a camera over a board of this width and height, in any unit, which is then the unit of its
 * places. Returns NULL and fills `error` if the lens or the size is unusable, or memory runs out.
 */
US_API us_camera *us_camera_create(us_lens lens, us_vec board, us_error *error);

/** Frees the camera. NULL is allowed. */
US_API void us_camera_free(us_camera *camera);

/**
 * Takes the board's corners in a frame, in pixels: those at (0, 0), (width, 0), (width, height) and
 * (0, height). Give a hidden one as NAN, and it is taken to have moved with the rest. Returns false
 * until it has seen all four at once, if none is seen, or if they do not go round a convex
 * quadrilateral.
 */
US_API bool us_camera_see(us_camera *camera, const us_vec corners[4]);

/** Where a pixel of the last frame is on the board. NAN if us_camera_see() refused that frame. */
US_API us_vec us_camera_place(const us_camera *camera, us_vec pixel);

/** A moving thing's filtered place and velocity. Starts as {0}. */
typedef struct us_trail {
    us_vec position, velocity;
    int32_t seen; /**< Frames since it was first seen, or last bounced. */
} us_trail;

/**
 * Takes in a place that was measured `seconds` after the last, or NAN if the thing was hidden.
 * `noise` is the standard deviation of a measurement, in the same unit: an error of more than 6
 * times that is taken for a bounce.
 */
US_API void us_trail_follow(us_trail *trail, us_vec place, float noise, float seconds);

enum { US_MOST_JOINTS = 16, US_ARM_RATE = 420 /**< Commands a second. */ };

/** Where the hand was put, and the joints' angles there. */
typedef struct us_taught_pose {
    us_vec place;
    float angles[US_MOST_JOINTS];
} us_taught_pose;

typedef struct us_arm us_arm;

/**
 * Makes an arm from a grid of 2 to 1000 poses each way, row after row, which it copies. Along a row
 * x must rise, and down a column y. It starts in the first pose. Returns NULL and fills `error` for
 * any other grid, or if memory runs out.
 */
US_API us_arm *us_arm_create(const us_taught_pose *poses, int32_t columns, int32_t rows,
                             us_error *error);

/** Frees the arm. NULL is allowed. */
US_API void us_arm_free(us_arm *arm);

/**
 * Begins a move to a place, or to the nearest within the taught grid, at a mean `speed` in the
 * poses' units a second. Returns how many calls of us_arm_step() it takes, at least 1. With a place
 * that is not finite, or a speed that is not above 0, it stays where it is.
 */
US_API int32_t us_arm_move(us_arm *arm, us_vec place, float speed);

/**
 * The next of US_ARM_RATE commands a second, along a fifth-order curve from rest to rest:
 * US_MOST_JOINTS angles, in the poses' unit. They last until the next call.
 */
US_API const float *us_arm_step(us_arm *arm);

/** One axis of a tilting board. */
typedef struct us_knob us_knob;

typedef enum us_knob_phase {
    US_KNOB_LEVELLING,
    US_KNOB_FOLLOWING,
    US_KNOB_FAILED /**< The sensor did not switch within twice `furthest`. The motor goes back. */
} us_knob_phase;

/**
 * Makes a knob. All four are in the motor's steps: `steps_a_count` for each count of the knob's
 * encoder, `fastest` between two calls, `furthest` from level either way, and `sensor_error` from
 * where the level sensor switches to where the board is level. Returns NULL and fills `error`
 * unless `fastest` and `furthest` are from 1 to under ten million, and the sensor is within
 * `furthest`.
 */
US_API us_knob *us_knob_create(float steps_a_count, int32_t fastest, int32_t furthest,
                               int32_t sensor_error, us_error *error);

/** Frees the knob. NULL is allowed. */
US_API void us_knob_free(us_knob *knob);

/**
 * Takes the encoder's total `count`, and whether the sensor says that the board is `above` level.
 * Writes the motor's next `position`, in steps from its start. Call it at a steady rate, such as 60
 * Hz. It first levels the board, and then follows the knob from where that is.
 */
US_API us_knob_phase us_knob_step(us_knob *knob, int32_t count, bool above, int32_t *position);

#endif
