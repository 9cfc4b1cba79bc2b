#include "runtime/playtest/persona/resemblance.h"

#include <string.h>

/* In spans of steps: how much of two places must be alike, how much of them counts as the place,
 * and how far behind a lead it recalls. */
static const float compared = 2, place = 3, recalled = 6;
/* Two places are alike if they share so many spans of wall, and differ in this share at most. */
static const float least_wall = 2.5f, most_difference = 0.1f;
/* In spans: the shortest baked wall whose end is a corner. */
static const float least_straight = 0.1f;
enum { MOST_TWINS = 4 };
/* In `covered`. */
enum { BY_HERE = 1, RECALLED = 2 };

bool us_resemblance_create(us_resemblance *resemblance, const us_player_memory *memory, float span,
                           us_pool *pool, us_error *error) {
    size_t size = us_grid_size(&memory->grid);
    *resemblance = (us_resemblance){.memory = memory,
                                    .span = span,
                                    .in_mind = US_NEW(pool, uint8_t, size, error),
                                    .twin = US_NEW(pool, int32_t, size, error),
                                    .covered = US_NEW(pool, uint8_t, size, error),
                                    .here = US_NEW(pool, int, size, error),
                                    .behind = US_NEW(pool, int, size, error)};
    return resemblance->in_mind && resemblance->twin && resemblance->covered && resemblance->here &&
           resemblance->behind;
}

static bool is_known(const us_player_memory *memory, int floor) {
    return memory->flags[floor] & US_MEMORY_KNOWN;
}

/* A bit for each side. */
static int walls_round(const us_player_memory *memory, int floor) {
    int walls = 0;
    for (int side = 0; side < 4; side++)
        walls |= !memory->grid.open[us_grid_beside(&memory->grid, floor, side)] << side;
    return walls;
}

static uint8_t bit_of(us_corner corner) {
    return (uint8_t)(1 << (2 * corner.wall + corner.end / 2));
}

/* That a place was empty teaches nothing, unless something was found beside it. */
static bool is_near_a_find(const us_resemblance *r, int floor) {
    us_vec3 at = us_grid_place(&r->memory->grid, floor);
    for (int i = 0; i < US_MIN(r->find_count, US_MOST_FINDS_IN_MIND); i++)
        if (us_distance3(r->finds[i], at) < place * r->span)
            return true;
    return false;
}

/* A baked wall that runs at a slant is a flight of small steps, which are no landmarks. */
static bool is_a_step(const us_resemblance *r, us_corner corner) {
    const us_player_memory *memory = r->memory;
    int length =
        memory->grid.floors && memory->grid.floors->baked ? (int)(least_straight * r->span) : 0;
    for (int i = 0, floor = corner.floor; i < length && is_known(memory, floor); i++) {
        if (!(walls_round(memory, floor) >> corner.wall & 1))
            return true;
        floor = us_grid_beside(&memory->grid, floor, corner.end ^ 2);
        if (!floor)
            return true;
    }
    return false;
}

static void forget_corner(us_resemblance *r, int slot) {
    us_corner old = r->corners[slot];
    r->in_mind[old.floor] ^= bit_of(old);
    memset(r->unlike[slot], 0, sizeof r->unlike[slot]);
    for (int i = 0; old.compared && i < US_MOST_CORNERS; i++)
        r->unlike[i][slot / 8] &= (uint8_t) ~(1 << slot % 8);
}

static void note_corner(us_resemblance *r, us_corner corner) {
    if (r->in_mind[corner.floor] & bit_of(corner) || is_a_step(r, corner))
        return;
    int slot = r->corners_seen++ % US_MOST_CORNERS;
    if (r->corners_seen > US_MOST_CORNERS)
        forget_corner(r, slot);
    corner.near_a_find = is_near_a_find(r, corner.floor);
    r->corners[slot] = corner;
    r->in_mind[corner.floor] |= bit_of(corner);
}

/* A corner takes two floors to show, and either may be the later. */
static void note_corners(us_resemblance *r) {
    const us_player_memory *memory = r->memory;
    for (; r->examined < memory->known_count; r->examined++) {
        int floor = memory->known[r->examined];
        if (memory->room[floor] > 2)
            continue;
        int walls = walls_round(memory, floor);
        for (uint8_t end = 0; end < 4; end++) {
            int next = us_grid_beside(&memory->grid, floor, end),
                ending = is_known(memory, next) ? walls ^ walls_round(memory, next) : 0;
            for (uint8_t wall = (end + 1) % 2; wall < 4; wall += 2)
                if (ending >> wall & 1)
                    note_corner(r, walls >> wall & 1 ? (us_corner){floor, wall, .end = end}
                                                     : (us_corner){next, wall, .end = end ^ 2});
        }
    }
}

/* One place laid on another. */
typedef struct overlay {
    int turn;            /* In quarters, from here to there. */
    int count, expanded; /* Of the floors in `here`. */
    int walls, differences;
    bool differs; /* And has not merely too few walls yet. */
    int owed;     /* The finds there, less those here. */
} overlay;

/* What a comparison reads and writes, in one place, so that its loops keep it in registers. */
typedef struct ground {
    const uint8_t *open, *flags;
    int32_t (*next)[4]; /* NULL on a flat level, which has `offsets`. */
    int offsets[4];
    int32_t *twin;
    uint8_t *covered;
} ground;

static inline ground ground_of(const us_resemblance *r) {
    const us_grid *grid = &r->memory->grid;
    return (ground){grid->open,
                    r->memory->flags,
                    grid->floors ? grid->floors->next : NULL,
                    {1, grid->stride, -1, -grid->stride},
                    r->twin,
                    r->covered};
}

static inline int beside(const ground *g, int floor, int side) {
    return g->next ? g->next[floor][side] : floor + g->offsets[side];
}

/* `there` is 0 for a floor whose counterpart it does not know. Returns what is owed for them. */
static inline int pair(const ground *g, int here, int there) {
    g->twin[here] = there ? there : -1;
    g->covered[there] = BY_HERE;
    /* A find with no counterpart may be the other place's own, if that lies close by. */
    return there ? !!(g->flags[there] & US_MEMORY_FOUND) -
                       !!(g->flags[here] & (US_MEMORY_FOUND | US_MEMORY_TARGET))
                 : 0;
}

/* Walks both places a step further. */
static void widen(us_resemblance *r, overlay *laid) {
    const ground g = ground_of(r);
    overlay o = *laid;
    int *list = r->here;
    for (int end = o.count; o.expanded < end; o.expanded++) {
        int here = list[o.expanded], there = g.twin[here];
        for (int side = 0; side < 4; side++) {
            int a = beside(&g, here, side);
            int b = there > 0 ? beside(&g, there, (side + o.turn) & 3) : 0;
            /* Most steps lead back onto floors that are laid on each other already. */
            if (g.twin[a] == b && b)
                continue;
            if (there > 0) {
                o.walls += !(g.open[a] | g.open[b]);
                o.differences += g.open[a] ^ g.open[b];
            }
            /* Ground that only this place has is no part of what the two have in common. */
            if (!g.twin[a] && g.flags[a] & US_MEMORY_KNOWN && (!b || g.open[b]))
                o.owed += pair(&g, list[o.count++] = a,
                               g.flags[b] & US_MEMORY_KNOWN && !g.covered[b] ? b : 0);
        }
    }
    *laid = o;
}

/* Lays one corner on another, and returns whether the places around them are alike. */
static bool lay_on(us_resemblance *r, us_corner here, us_corner there, overlay *o) {
    *o = (overlay){.turn = there.wall - here.wall + 4};
    const ground g = ground_of(r);
    o->owed = pair(&g, r->here[o->count++] = here.floor, there.floor);
    int steps = 0;
    for (; (float)steps < compared * r->span; steps++) {
        o->differs = (float)o->differences > most_difference * ((float)o->walls + r->span);
        if (o->differs)
            return false;
        widen(r, o);
    }
    if ((float)o->walls < least_wall * r->span)
        return false;
    for (; (float)steps < place * r->span && o->expanded < o->count; steps++)
        widen(r, o);
    return true;
}

static void lift_off(us_resemblance *r, const overlay *o) {
    const ground g = ground_of(r);
    for (const int *here = r->here, *end = here + o->count; here < end; here++) {
        g.covered[US_MAX(g.twin[*here], 0)] = 0;
        g.twin[*here] = 0;
    }
}

typedef struct recollection {
    int finds;
    bool whole; /* It knows where that ground ends. */
} recollection;

/* What lay in the other place beyond one of its floors, on ground that has no match here yet. */
static recollection recall_behind(us_resemblance *r, int start) {
    const ground g = ground_of(r);
    int *behind = r->behind;
    recollection found = {0, true};
    int count = 1, i = 0, unknown = 0, passed = 0;
    behind[0] = start;
    for (int steps = 0; i < count && (float)steps < recalled * r->span; steps++)
        for (int end = count; i < end; i++)
            for (int side = 0; side < 4; side++) {
                int next = beside(&g, behind[i], side);
                if (g.covered[next] || !g.open[next])
                    continue;
                if (!(g.flags[next] & US_MEMORY_KNOWN)) {
                    passed += !!(g.flags[next] & US_MEMORY_PASSED);
                    unknown += !(g.flags[next] & US_MEMORY_PASSED);
                    continue;
                }
                g.covered[behind[count++] = next] = RECALLED;
                found.finds += !!(g.flags[next] & US_MEMORY_FOUND);
            }
    /* What it passed up there, or never saw, counts as empty only at the back of what it searched.
     * A narrow door that it has not been through is no dead end. */
    found.whole = i == count && count > 3 * passed &&
                  (float)unknown < US_MIN(r->span / 4, (float)count / r->span);
    while (count > 1)
        g.covered[behind[--count]] = 0;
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
    memset(r->unlike, 0, sizeof r->unlike);
    r->finds[r->find_count++ % US_MOST_FINDS_IN_MIND] = us_grid_place(&r->memory->grid, floor);
    for (int i = 0; i < US_MIN(r->corners_seen, US_MOST_CORNERS); i++)
        r->corners[i].near_a_find = is_near_a_find(r, r->corners[i].floor);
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
        unsigned slot = (unsigned)(r->corners_seen - 1 - i) % US_MOST_CORNERS;
        us_corner *there = &r->corners[slot];
        uint8_t *unlike = &r->unlike[here - r->corners][slot / 8];
        /* A mirror image is another place: what was on the left is on the right. */
        if (!there->near_a_find || *unlike >> slot % 8 & 1 || there->floor == here->floor ||
            ((there->end - there->wall) & 3) != ((here->end - here->wall) & 3))
            continue;
        overlay o;
        if (lay_on(r, *here, *there, &o)) {
            vote(r, &o, leads, votes);
            missed |= o.owed > 0;
            twins++;
        }
        there->compared = true;
        *unlike |= (uint8_t)(o.differs << slot % 8);
        lift_off(r, &o);
    }
    return missed;
}
