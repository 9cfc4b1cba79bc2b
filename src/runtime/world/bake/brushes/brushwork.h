/*
 * Floors and links for a scene with brushes. All lengths are in cells.
 *
 * Each solid is widened by the body's radius, as in Quake's own clipping hulls, so the body is an
 * upright line in the middle of a column. A floor or a link that depends on where movers are has a
 * **gate**, which becomes a lock of the level.
 */
#pragma once

#include "runtime/world/bake/markers.h"
#include "runtime/world/logic/formulas.h"

/* What a mover at one stop fills of a column; or with no mover, a net. */
typedef struct us_piece_of_brush {
    float low, high;
    int32_t mover, next; /* The second is in the same column, or 0. */
    uint8_t stop;
    bool bears;
} us_piece_of_brush;

typedef struct us_gate {
    int formula;
    int hand; /* A lock that a player must also open on the spot; or 0. */
} us_gate;

/* What the stages know of a floor. */
typedef struct us_footing {
    us_gate gate;
    float lowest,
        highest;        /* Between which the feet can swim from it. Both its own height if dry. */
    bool borne;         /* Only by movers. */
    bool rises;         /* For good, and so with only those who stand on it then. */
    bool afloat;        /* It is the surface of water. */
    bool caught, hangs; /* It is in a net; and has no other ground. */
} us_footing;

/* The caller fills in the first four, and `logic` with the scene's. */
typedef struct us_brushwork {
    us_baker *baker;
    const us_scene *scene;
    const us_placement *placement;
    us_error *error;
    us_logic logic; /* With the locks of gates added. */
    double effort;  /* That has been spent. */

    us_raster hull, sight, water; /* Of what stays put. Only the first is widened. */
    int32_t *first_piece;         /* By column. */
    us_piece_of_brush *pieces;    /* From 1. */
    size_t piece_count, piece_capacity;

    us_formulas formulas;
    int **stops; /* By mover and stop: the formula of its lock. */
    us_lock *locks;
    struct us_made_lock {
        us_gate gate;
        int lock;
    } * made;
    size_t lock_capacity, made_count, made_capacity;

    us_footing *footings; /* By floor. */
} us_brushwork;

/* brushwork.c. The second comes after pads have become links. */
bool us_brushwork_find_floors(us_brushwork *work);
bool us_brushwork_link_arrivals(us_brushwork *work);
bool us_brushwork_mark_doors(us_brushwork *work, us_marking *marking);
void us_brushwork_free(us_brushwork *work);

/* Fails once the scene has caused far more work than any real one. */
bool us_brushwork_spend(us_brushwork *work, double effort);

/* Heights that differ by less are the same. */
#define US_HAIR 0.004f

static inline size_t us_column_index(const us_brushwork *w, us_cell cell) {
    return (size_t)cell.y * w->hull.width + cell.x;
}

/* hull.c: fills in the rasters and the pieces, and has movers block sight. */
bool us_fill_hull(us_brushwork *work);

us_vec3 us_stop_offset(const us_brushwork *work, const us_stop *stop);

/* A stretch of a column with room for the body: the heights that its feet can have. */
typedef struct us_gap {
    float ground, top; /* The first is -INFINITY over nothing. With no gap, it is above `top`. */
} us_gap;

/* The highest whose ground is no higher than `feet`. */
us_gap us_gap_under(const us_brushwork *work, us_cell cell, float feet);

/* gates.c */
bool us_gates_start(us_brushwork *work);
us_gate us_gate_and(us_brushwork *work, us_gate one, us_gate other);
us_gate us_gate_or(us_brushwork *work, us_gate one, us_gate other);

/* That a mover is at one of some stops, which are bits. */
us_gate us_gate_of_stops(us_brushwork *work, int mover, uint64_t stops);

/* The stop that a mover takes its riders to from another; -1 for none. */
int us_next_stop(const us_mover *mover, int stop);

/* Whether it leaves a stop at the moment when the lock of the next opens. */
bool us_leaves_at_once(us_brushwork *work, int mover, int stop, int next);

/* That no mover but `except` is in the way of feet that go from `low` to `high` in a column. */
us_gate us_gate_of_room(us_brushwork *work, us_cell cell, float low, float high, int except);

/* 0 if it is always open; -1 on failure. */
int us_gate_lock(us_brushwork *work, us_gate gate);

/* Adds none if the gate never opens. */
bool us_add_gated_link(us_brushwork *work, us_link link, us_gate gate);

/* Whether a body with its feet there touches a net. */
bool us_is_in_net(const us_brushwork *work, us_cell cell, float feet);

/* footings.c: lays the floors, and the solids that block sight. */
bool us_lay_footings(us_brushwork *work);

/* flights.c: drops, jumps and leaps. */
bool us_find_flights(us_brushwork *work);

/* Adds copies of a link, to each floor that a body may fall to from `feet` in a column. */
bool us_link_fall(us_brushwork *work, us_link link, us_gate gate, us_cell cell, float feet);

/* swims.c and rides.c */
bool us_find_swims(us_brushwork *work);
bool us_find_rides(us_brushwork *work);
