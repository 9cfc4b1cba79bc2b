#include "runtime/playtest/persona/resemblance.h"

#include <string.h>

/* In spans of steps: how much of two places must be alike, how much of them counts as the place,
 * and how far behind a lead it recalls. */
static const float compared = 2, place = 3, recalled = 6;
/* Two places are alike if they share so many spans of wall, and differ in this share at most. */
static const float least_wall = 2.5f, most_difference = 0.1f;
enum { MOST_TWINS = 4 };
/* In `covered`. */
enum { BY_HERE = 1, RECALLED = 2 };

bool us_resemblance_create(us_resemblance *resemblance, const us_player_memory *memory, float span,
                           us_pool *pool, us_error *error) {
    size_t size = us_grid_size(&memory->grid);
    *resemblance = (us_resemblance){.memory = memory,
                                    .span = span,
                                    .twin = US_NEW(pool, int32_t, size, error),
                                    .covered = US_NEW(pool, uint8_t, size, error),
                                    .here = US_NEW(pool, int, size, error),
                                    .behind = US_NEW(pool, int, size, error)};
    return resemblance->twin && resemblance->covered && resemblance->here && resemblance->behind;
}

static bool is_known(const us_player_memory *memory, int floor) {
    return memory->flags[floor] & US_MEMORY_KNOWN;
}

static bool has_wall(const us_player_memory *memory, int floor, int side) {
    return !memory->grid.open[us_grid_beside(&memory->grid, floor, side)];
}

static bool is_same_corner(us_corner a, us_corner b) {
    return a.floor == b.floor && a.wall == b.wall && a.end == b.end;
}

static void note_corner(us_resemblance *r, us_corner corner) {
    const us_player_memory *memory = r->memory;
    int past = us_grid_beside(&memory->grid, corner.floor, corner.end);
    if (!is_known(memory, corner.floor) || !is_known(memory, past) ||
        !has_wall(memory, corner.floor, corner.wall) || has_wall(memory, past, corner.wall))
        return;
    for (int i = 0; i < US_MIN(r->corners_seen, US_MOST_CORNERS); i++)
        if (is_same_corner(r->corners[i], corner))
            return;
    r->corners[r->corners_seen++ % US_MOST_CORNERS] = corner;
}

/* A corner takes two floors to show, and either may be the later. */
static void note_corners(us_resemblance *r) {
    const us_player_memory *memory = r->memory;
    for (; r->examined < memory->known_count; r->examined++) {
        int floor = memory->known[r->examined];
        for (uint8_t end = 0; memory->room[floor] <= 2 && end < 4; end++)
            for (uint8_t wall = (end + 1) % 2; wall < 4; wall += 2) {
                note_corner(r, (us_corner){floor, wall, end});
                note_corner(r,
                            (us_corner){us_grid_beside(&memory->grid, floor, end ^ 2), wall, end});
            }
    }
}

/* One place laid on another. */
typedef struct overlay {
    int turn;            /* In quarters, from here to there. */
    int count, expanded; /* Of the floors in `here`. */
    int walls, differences;
    int owed; /* The finds there, less those here. */
} overlay;

/* `there` is 0 for a floor whose counterpart it does not know. */
static void pair(us_resemblance *r, overlay *o, int here, int there) {
    const uint8_t *flags = r->memory->flags;
    r->twin[r->here[o->count++] = here] = there ? there : -1;
    r->covered[there] = BY_HERE;
    /* A find with no counterpart may be the other place's own, if that lies close by. */
    if (there)
        o->owed += !!(flags[there] & US_MEMORY_FOUND) -
                   !!(flags[here] & (US_MEMORY_FOUND | US_MEMORY_TARGET));
}

/* Walks both places a step further. */
static void widen(us_resemblance *r, overlay *o) {
    const us_player_memory *memory = r->memory;
    const us_grid *grid = &memory->grid;
    for (int end = o->count; o->expanded < end; o->expanded++)
        for (int side = 0, here = r->here[o->expanded]; side < 4; side++) {
            int a = us_grid_beside(grid, here, side), b = 0;
            if (r->twin[here] > 0) {
                b = us_grid_beside(grid, r->twin[here], (side + o->turn) & 3);
                o->walls += !grid->open[a] && !grid->open[b];
                o->differences += grid->open[a] != grid->open[b];
            }
            /* Ground that only this place has is no part of what the two have in common. */
            if (!r->twin[a] && is_known(memory, a) && (!b || grid->open[b]))
                pair(r, o, a, is_known(memory, b) && !r->covered[b] ? b : 0);
        }
}

/* Lays one corner on another, and returns whether the places around them are alike. */
static bool lay_on(us_resemblance *r, us_corner here, us_corner there, overlay *o) {
    *o = (overlay){.turn = there.wall - here.wall + 4};
    pair(r, o, here.floor, there.floor);
    int steps = 0;
    for (; (float)steps < compared * r->span; steps++) {
        if ((float)o->differences > most_difference * ((float)o->walls + r->span))
            return false;
        widen(r, o);
    }
    if ((float)o->walls < least_wall * r->span)
        return false;
    for (; (float)steps < place * r->span; steps++)
        widen(r, o);
    return true;
}

typedef struct recollection {
    int finds;
    bool whole; /* It knows where that ground ends. */
} recollection;

/* What lay in the other place beyond one of its floors, on ground that has no match here yet. */
static recollection recall_behind(us_resemblance *r, int start) {
    const us_player_memory *memory = r->memory;
    recollection found = {0, true};
    int count = 1, i = 0, unknown = 0, passed = 0;
    r->behind[0] = start;
    for (int steps = 0; i < count && (float)steps < recalled * r->span; steps++)
        for (int end = count; i < end; i++)
            for (int side = 0; side < 4; side++) {
                int next = us_grid_beside(&memory->grid, r->behind[i], side);
                if (r->covered[next] || !memory->grid.open[next])
                    continue;
                if (!is_known(memory, next)) {
                    *(memory->flags[next] & US_MEMORY_PASSED ? &passed : &unknown) += 1;
                    continue;
                }
                r->covered[r->behind[count++] = next] = RECALLED;
                found.finds += !!(memory->flags[next] & US_MEMORY_FOUND);
            }
    /* What it passed up there, or never saw, counts as empty only at the back of what it searched.
     * A narrow door that it has not been through is no dead end. */
    found.whole = i == count && count > 3 * passed &&
                  (float)unknown < US_MIN(r->span / 4, (float)count / r->span);
    while (count > 1)
        r->covered[r->behind[--count]] = 0;
    return found;
}

/* An empty lead there says nothing if a find that should have come here has not. */
static void vote(us_resemblance *r, const overlay *o, const us_leads *leads, us_votes *votes) {
    for (int i = 0; i < leads->count; i++) {
        if (r->twin[leads->of[i].from] <= 0)
            continue;
        recollection behind = recall_behind(r, r->twin[leads->of[i].from]);
        bool full = behind.finds + US_MIN(o->owed, 0) > 0;
        votes[i].full += full || (behind.whole && o->owed > 0);
        votes[i].empty += !full && behind.whole && o->owed <= 0;
    }
}

void us_resemblance_note_find(us_resemblance *r, int floor) {
    r->finds[r->find_count++ % US_MOST_FINDS_IN_MIND] = us_grid_place(&r->memory->grid, floor);
}

/* That a place was empty teaches nothing, unless something was found beside it. */
static bool is_near_a_find(const us_resemblance *r, int floor) {
    us_vec3 at = us_grid_place(&r->memory->grid, floor);
    for (int i = 0; i < US_MIN(r->find_count, US_MOST_FINDS_IN_MIND); i++)
        if (us_distance3(r->finds[i], at) < place * r->span)
            return true;
    return false;
}

static const us_corner *nearest_corner(const us_resemblance *r, const us_way_search *search) {
    const us_corner *nearest = NULL, *end = r->corners + US_MIN(r->corners_seen, US_MOST_CORNERS);
    for (const us_corner *c = r->corners; c < end; c++)
        if (us_search_reached(search, c->floor) &&
            (!nearest || us_steps_to(search, c->floor) < us_steps_to(search, nearest->floor)))
            nearest = c;
    return nearest;
}

bool us_resemblance_vote(us_resemblance *r, const us_leads *leads, us_votes *votes) {
    memset(votes, 0, leads->count * sizeof *votes);
    note_corners(r);
    const us_corner *here = nearest_corner(r, leads->search);
    int count = US_MIN(r->corners_seen, US_MOST_CORNERS);
    bool missed = false;
    for (int i = 0, twins = 0; here && i < count && twins < MOST_TWINS; i++) {
        const us_corner *there = &r->corners[(r->corners_seen - 1 - i) % US_MOST_CORNERS];
        /* A mirror image is another place: what was on the left is on the right. */
        if (there->floor == here->floor ||
            (there->end - there->wall + 4) % 4 != (here->end - here->wall + 4) % 4 ||
            !is_near_a_find(r, there->floor))
            continue;
        overlay o;
        if (lay_on(r, *here, *there, &o)) {
            vote(r, &o, leads, votes);
            missed |= o.owed > 0;
            twins++;
        }
        while (o.count > 0) {
            int32_t *twin = &r->twin[r->here[--o.count]];
            r->covered[US_MAX(*twin, 0)] = 0;
            *twin = 0;
        }
    }
    return missed;
}
