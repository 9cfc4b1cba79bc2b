#include "lab/playtest/fit/signature.h"

#include "runtime/playtest/explore/rules.h"
#include "runtime/playtest/persona/persona.h"
#include "runtime/world/straight.h"

#include <stdlib.h>

/* A sign seen this often in a run is known about as well as players differ in it. */
static const float enough_on_a_grid = 8, enough_when_free = 80;
/* Directness is taken over this many moves. */
enum { STRETCH = 8 };
static const float straight_degrees = 10, sharp_degrees = 60, back_degrees = 130;
/* Logs round times, so that a shorter wait may show as none. */
static const float least_wait = 0.05f;
/* Of walking at full speed: a player who stands may shake by so much. */
static const float tremor_seconds = 0.02f;

typedef struct sums {
    float total[US_SIGN_COUNT], count[US_SIGN_COUNT];
} sums;

static void add(sums *s, us_sign sign, float value) {
    s->total[sign] += value;
    s->count[sign]++;
}

static float mean(const sums *s, us_sign sign) {
    return s->count[sign] > 0 ? s->total[sign] / s->count[sign] : 0;
}

us_sign_reader us_sign_reader_for(const us_level *level, const us_explore_rules *rules) {
    enum { MOST_LAYERS = 16 };
    us_sign_reader reader = {.level = level,
                             .rules = us_rules_in_cells(level, *rules),
                             .layers = US_MIN(us_storey_count(level->grid.floors), MOST_LAYERS)};
    /* A building is often no wider than a span, and its rooms must still be told apart. */
    float span = us_span_cells(&reader.rules);
    reader.tile = rules->move == US_MOVE_GRID
                      ? 1
                      : (int)(level->scene ? fmaxf(fminf(span, 2 * level->body.height), 1) : span);
    for (;; reader.tile++) {
        reader.columns = (level->grid.width - 1) / reader.tile + 1;
        reader.tile_count =
            reader.layers * reader.columns * ((level->grid.height - 1) / reader.tile + 1);
        if (reader.tile_count <= US_MOST_ROUTE_TILES)
            return reader;
    }
}

/* How far the nearest wall or ledge is from a floor, in spans, up to one. */
static float room_on_floor(const us_grid *grid, int floor, float span) {
    float least = floor ? span : 0;
    for (int i = 0; floor && i < 8; i++)
        least = us_straight_room(grid, floor, us_flat(us_grid_place(grid, floor)),
                                 us_direction(45 * (float)i), least);
    return floorf(least) / span;
}

/* The half-width of the largest square of floor about a cell, in spans, up to one. */
static float clearance(const us_level *level, us_cell cell, float span) {
    int room = 0;
    while ((float)room < span &&
           us_level_box_clear(level, (us_cell){cell.x - room - 1, cell.y - room - 1},
                              (us_cell){cell.x + room + 1, cell.y + room + 1}))
        room++;
    return (float)room / span;
}

/* The part of a run in which it goes from one place to another. */
typedef struct move {
    us_vec to;
    float length, wait, turn; /* The turn from the move before, in degrees. */
} move;

/* A shift of no more than `tremor` is no move. */
static int list_moves(const us_path *path, float tremor, move *moves) {
    int count = 0;
    const us_sample *last = path->samples;
    float heading = 0;
    for (const us_sample *sample = last + 1; sample < path->samples + path->count; sample++) {
        us_vec step = us_subtract(sample->at, last->at);
        last = sample->jumped ? sample : last;
        if (sample->jumped || us_length(step) <= tremor)
            continue;
        float next = us_heading(step);
        moves[count] = (move){sample->at, us_length(step), (float)(sample->t - last->t),
                              count ? fabsf(us_turn_between(heading, next)) : 0};
        count++;
        heading = next;
        last = sample;
    }
    return count;
}

static void read_turns(sums *s, const move *moves, int count) {
    float walked = 0;
    for (int i = 1; i < count; i++) {
        add(s, US_SIGN_TURNING, moves[i].turn / 180);
        add(s, US_SIGN_STRAIGHT_ON, moves[i].turn < straight_degrees);
        add(s, US_SIGN_TURNING_BACK, moves[i].turn > back_degrees);
        walked += moves[i].length - (i > STRETCH ? moves[i - STRETCH].length : 0);
        if (i >= STRETCH)
            add(s, US_SIGN_DIRECTNESS, us_distance(moves[i].to, moves[i - STRETCH].to) / walked);
    }
}

static void read_grid_pace(sums *s, move *moves, int count) {
    for (int i = 1; i < count; i++) {
        moves[i].wait = us_log(US_MAX(moves[i].wait, least_wait));
        if (moves[i].turn <= back_degrees)
            add(s, US_SIGN_PACE, moves[i].wait);
    }
    float usual = mean(s, US_SIGN_PACE);
    for (int i = 1; s->count[US_SIGN_PACE] > 1 && i < count; i++) {
        float slower = moves[i].wait - usual;
        if (moves[i].turn > back_degrees) {
            add(s, US_SIGN_WAIT_TO_TURN, slower);
            continue;
        }
        add(s, US_SIGN_UNEVENNESS, US_MIN(fabsf(slower), 0.5f));
        add(s, US_SIGN_STOPS, slower > 0.5f);
        add(s, US_SIGN_LONG_STOPS, slower > 1.2f);
    }
}

/* The mean of the moves that are quicker than usual, which few stops or turns come into. */
static void read_top_speed(sums *s, const move *moves, int count, float usual, float full_step) {
    for (int i = 1; i < count; i++)
        if (moves[i].length >= usual)
            add(s, US_SIGN_TOP_SPEED, moves[i].length / full_step);
}

static void read_free_pace(sums *s, const move *moves, int count, float interval, float full_step) {
    for (int i = 1; i < count; i++) {
        float stopped = moves[i].wait / interval - 1;
        add(s, US_SIGN_PACE, moves[i].length / full_step);
        add(s, US_SIGN_STOPS, stopped > 0.5f);
        add(s, US_SIGN_LONG_STOPS, US_CLAMP(stopped - 1, 0, 6));
        s->total[US_SIGN_STANDING] += stopped;
        s->count[US_SIGN_STANDING] += stopped + 1;
    }
    float usual = mean(s, US_SIGN_PACE);
    read_top_speed(s, moves, count, usual * full_step, full_step);
    for (int i = 1, steady = 0; i < count; i++) {
        steady = moves[i].turn <= sharp_degrees && moves[i].wait < 1.5f * interval ? steady + 1 : 0;
        /* Leaving out the moves at both ends, in which it may be starting or stopping. */
        if (steady >= 5)
            add(s, US_SIGN_CRUISING, us_distance(moves[i - 1].to, moves[i - 4].to) / 3 / full_step);
        add(s, US_SIGN_UNEVENNESS, fabsf(moves[i].length / full_step - usual));
        if (moves[i].turn > sharp_degrees)
            add(s, US_SIGN_WAIT_TO_TURN,
                usual - (moves[i].length + moves[i - 1].length) / 2 / full_step);
    }
}

static void read_places(const us_sign_reader *reader, const us_path *path, sums *s,
                        us_signature *out) {
    float span = us_span_cells(&reader->rules);
    const us_grid *grid = &reader->level->grid;
    int previous = -1;
    for (size_t i = 0; i < path->count; i++) {
        us_cell cell = us_cell_at(path->samples[i].at);
        int floor = grid->floors
                        ? us_level_floor_at(reader->level, us_sample_place(&path->samples[i]))
                        : 0,
            storey = floor ? us_grid_storey(grid, floor)
                           : us_storey_at(grid->floors, path->samples[i].z);
        int tile =
            (cell.y / reader->tile * reader->columns + cell.x / reader->tile) * reader->layers +
            storey * reader->layers / us_storey_count(grid->floors);
        if (tile != previous && previous >= 0)
            add(s, US_SIGN_RETREADING, us_signature_entered(out, tile));
        out->route[tile / 64] |= 1ull << (tile & 63);
        previous = tile;
        if (reader->rules.move == US_MOVE_FREE) {
            float room = grid->floors ? room_on_floor(grid, floor, span)
                                      : clearance(reader->level, cell, span);
            add(s, US_SIGN_CLEARANCE, room);
            add(s, US_SIGN_BY_WALLS, room < 0.2f);
        }
    }
}

/* The quickest turns show what the hand can do, and the rest only what the player chose to. The
 * eighth powers let those count, in right angles a sample. */
static void read_swings(const us_path *path, sums *s) {
    float sum = 0, count = 0;
    for (const us_sample *to = path->samples + 1; to < path->samples + path->count; to++) {
        if (isnan(to[-1].heading + to->heading) || to->jumped)
            continue;
        float turn = us_turn_between(to[-1].heading, to->heading) / 90, square = turn * turn;
        sum += square * square * square * square;
        count++;
    }
    s->count[US_SIGN_SWINGS] = count;
    s->total[US_SIGN_SWINGS] = count * sqrtf(sqrtf(sqrtf(sum / US_MAX(count, 1))));
}

/* By nearness alone, as a log seldom says what was found. */
static void read_finds(const us_sign_reader *reader, const us_path *path, sums *s) {
    const us_level *level = reader->level;
    float reach = reader->rules.reach + 0.5f + us_span_cells(&reader->rules) / 10;
    for (const us_target *t = level->targets; t < level->targets + level->target_count; t++) {
        us_vec3 place = us_target_place(level, t);
        bool passed = false;
        for (const us_sample *to = path->samples + 1; to < path->samples + path->count && !passed;
             to++) {
            float share = to->jumped ? 1 : us_nearest_share(to[-1].at, to->at, us_flat(place));
            passed = us_distance(us_between(to[-1].at, to->at, share), us_flat(place)) <= reach &&
                     (!level->grid.floors || fabsf(to->z - place.z) < level->body.height);
        }
        if (t->kind == US_FIND_PICKUP || (t->kind == US_FIND_TARGET && level->of_kind[t->kind] > 1))
            add(s, t->kind == US_FIND_PICKUP ? US_SIGN_PICKUPS : US_SIGN_TARGETS, passed);
    }
}

bool us_signature_of(const us_sign_reader *reader, const us_path *path, bool finished, bool gave_up,
                     us_signature *out, us_error *error) {
    move *moves = us_alloc(path->count, sizeof *moves, error);
    if (!moves)
        return false;
    *out = (us_signature){0};
    sums s = {0};
    int count = list_moves(
        path, reader->rules.move == US_MOVE_GRID ? 0 : tremor_seconds * reader->rules.speed, moves);
    bool on_grid = reader->rules.move == US_MOVE_GRID;
    if (count > 0)
        add(&s, US_SIGN_FIRST_WAIT, us_log(US_MAX(moves[0].wait, least_wait)));
    read_turns(&s, moves, count);
    if (on_grid) {
        read_grid_pace(&s, moves, count);
    } else if (count > 0) {
        const us_sample *second = path->samples + 1;
        while (second->jumped)
            second++;
        float interval = (float)(second->t - second[-1].t);
        read_free_pace(&s, moves, count, interval, interval * reader->rules.speed);
    }
    free(moves);
    read_places(reader, path, &s, out);
    /* No bot plays past the time limit, so a player who left the game running counts as at it. */
    add(&s, US_SIGN_TIME,
        us_log(fminf((float)us_path_duration(path), reader->rules.time_limit) + 1));
    add(&s, US_SIGN_LENGTH, us_log((float)us_path_length(path) + 1));
    add(&s, US_SIGN_GAVE_UP, gave_up);
    add(&s, US_SIGN_FINISHED, finished);
    read_finds(reader, path, &s);
    if (us_controls_of(&reader->rules) == US_STEERING && reader->rules.field_of_view < 360)
        read_swings(path, &s);

    for (int sign = 0; sign < US_SIGN_COUNT; sign++) {
        float enough = sign <= US_SIGN_FIRST_WAIT ? 1
                       : on_grid                  ? enough_on_a_grid
                                                  : enough_when_free;
        /* Sharp turns and steady stretches are few in any run. */
        enough /=
            sign == US_SIGN_WAIT_TO_TURN || sign == US_SIGN_CRUISING || sign == US_SIGN_TOP_SPEED
                ? 8
                : 1;
        out->value[sign] = mean(&s, sign);
        out->weight[sign] = US_MIN(s.count[sign] / enough, 1);
    }
    return true;
}
