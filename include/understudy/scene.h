/**
 * A level of floors above each other, baked from triangles and markers.
 *
 *     us_scene scene = us_scene_defaults();
 *     scene.vertices = ...; scene.triangles = ...; scene.markers = ...;
 *     us_level *level = us_level_bake(&scene, &error);
 *
 * All here is in the scene's own coordinates and units. The defaults are for metres, with y up.
 */
#ifndef UNDERSTUDY_SCENE_H
#define UNDERSTUDY_SCENE_H

#include "understudy/logic.h"

/** The size of a player's body, and what it can get over. */
typedef struct us_body_rules {
    float radius, height;
    float step;  /**< The highest that is walked up or down. */
    float slope; /**< The steepest that is walked, in degrees. */
    float jump;  /**< The highest ledge that is jumped onto; 0 for none. */
    float leap;  /**< The widest gap that is jumped over; 0 for none. */
    float drop;  /**< The longest safe fall. */
} us_body_rules;

/** The kinds of marker, beside US_FIND_TARGET and so on, and US_DOOR. */
enum {
    US_MARKER_START = 200,
    US_MARKER_LADDER,    /**< Joins the floors at the bottom and the top of its shape. */
    US_MARKER_TELEPORTER /**< Leads to the other one of the same name. */
};

/** Something with a role in the game. It is never in the body's way, unless it is a locked door. */
typedef struct us_marker {
    int32_t kind;
    int32_t lock;     /**< Of a key, from 0 to 63. A door may also have one of the `logic`. */
    const char *name; /**< The designer's, or NULL. */
    double at[3];     /**< It goes to the floor under this. A door and a ladder do not use it. */
    /** Its shape, as triangles of the scene's vertices. A door and a ladder must have one. */
    const int32_t *triangles;
    int32_t triangle_count;
} us_marker;

/** What the triangles are. */
enum {
    US_MESH_EITHER,   /**< A navigation mesh if it has next to no upright faces. */
    US_MESH_GEOMETRY, /**< Floors, walls, ceilings and clutter. */
    /** Where the body's centre can be. Every face is walked, and every edge is a wall. */
    US_MESH_NAVIGATION,
    US_MESH_FOR_SHOW /**< They are only drawn, and the brushes are all that the body meets. */
};

/** The kinds of brush. */
enum {
    US_BRUSH_SOLID,
    US_BRUSH_CLIP,  /**< Stops the body, and hides nothing. */
    US_BRUSH_WATER, /**< Is swum through, in any direction. */
    /** Ends a fall or a leap, and is walked through: for a teleporter or a hazard in the air. */
    US_BRUSH_NET
};

/**
 * A convex volume. In a scene that has any, the body is a box that does not turn, and stands on
 * whatever is under any part of it. A leap is then an arc, which carries further down than up.
 */
typedef struct us_brush {
    int32_t kind;
    int32_t mover;            /**< That a solid or a clip is a part of, counted from 1; or 0. */
    const int32_t *triangles; /**< Its faces, of the scene's vertices. */
    int32_t triangle_count;
} us_brush;

/** A place where a mover can be. */
typedef struct us_stop {
    double by[3]; /**< From where its brushes are given. */
    /**
     * One of the logic's own, which is open while the mover is here or a player can wait for it to
     * come; 0 for always. If that opens at hand, so does the way that the mover bars.
     */
    int32_t lock;
    float seconds; /**< That a ride to here takes, from the stop before. */
    bool gone;     /**< It is nowhere. */
} us_stop;

enum { US_MOST_STOPS = 64, US_MOST_BRUSHES = 200000 };

/** A door, a lift or a bridge. It bars what it fills, and carries those who stand on it. */
typedef struct us_mover {
    const us_stop *stops; /**< In the order in which it comes to them. */
    int32_t stop_count;
    bool returns; /**< From the last that is not `gone` to the first. */
} us_mover;

enum { US_MOST_TRIANGLES = 20000000 };

/** Start from us_scene_defaults(). */
typedef struct us_scene {
    size_t size;           /**< Set by the defaults, so that later releases can add fields. */
    const float *vertices; /**< x, y and z of each. */
    int32_t vertex_count;
    double offset[3];         /**< Added to each vertex, for a scene far from its origin. */
    const int32_t *triangles; /**< Three vertices each, counted from 0, wound either way. */
    int32_t triangle_count;   /**< Up to US_MOST_TRIANGLES. */
    const us_marker *markers;
    int32_t marker_count;
    int32_t up;   /**< US_UP_Y or US_UP_Z. */
    int32_t mesh; /**< US_MESH_EITHER and so on. */
    us_body_rules body;
    /**
     * The side of a cell. 0 takes a third of the body's width, or more if the scene would then be
     * over 4,096 cells long. A scene is refused if that makes a cell wider than the body.
     * With brushes a whole number of cells spans the body, and 0 takes two.
     */
    float cell_size;
    us_logic logic;
    const us_brush *brushes;
    int32_t brush_count;
    const us_mover *movers;
    int32_t mover_count;
} us_scene;

/** Writes no more than `size` bytes. Call us_scene_defaults() instead. */
US_API void us_scene_fill_defaults(us_scene *scene, size_t size);

static inline us_scene us_scene_defaults(void) {
    us_scene scene;
    us_scene_fill_defaults(&scene, sizeof scene);
    return scene;
}

/**
 * Finds where the scene's body can stand, and the ways between. If there is a start, it leaves out
 * the floors that cannot be reached from there or from another marker. The same scene gives the
 * same level on every machine. Keeps no pointer to what it is given. Returns NULL and fills `error`
 * on failure, as for a marker with no floor under it.
 */
US_API us_level *us_level_bake(const us_scene *scene, us_error *error);

/**
 * The level's copy of the scene that it was baked from, with the `cell_size` and the `mesh` that
 * were taken. NULL for a level of cells.
 */
US_API const us_scene *us_level_scene(const us_level *level);

/** A place in cells, such as a bot's, in the scene's coordinates. A level of cells keeps it. */
US_API void us_level_to_scene(const us_level *level, us_vec3 place, double point[3]);

/** The reverse. */
US_API us_vec3 us_level_from_scene(const us_level *level, const double point[3]);

#endif
