#include "lab/imitation/primitives/frames.h"

#include "lab/recordings/state_table.h"

#include <stdio.h>
#include <stdlib.h>

/* By name, so that a later release can add to the state. What is missing stays 0. */
static bool fill(const us_fields *fields, const char *prefix, const json_t *named, void *object,
                 us_error *error) {
    for (const us_field *field = fields->fields; field < fields->fields + fields->count; field++) {
        char name[96];
        snprintf(name, sizeof name, "%s%s", prefix, field->name);
        const json_t *value = json_object_get(named, name);
        double number = json_is_number(value) ? json_number_value(value) : NAN;
        for (int i = 0; field->choices && field->choices[i]; i++)
            number = us_span_is(us_span_of(us_json_get_text(named, name)), field->choices[i])
                         ? i
                         : number;
        if (value && !field->items &&
            !(fabs(number) < 1e9 && us_field_set(field, object, number, NULL)))
            return US_FAIL(error, "a state has no sound \"%s\"", name);
    }
    return true;
}

static bool read_hockey(const json_t *named, us_hockey_state *state,
                        us_hockey_collision *collisions, us_error *error) {
    bool ok = fill(&us_hockey_state_fields, "", named, state, error);
    for (state->collisions = (us_list){collisions, 0};
         ok && state->collisions.count <= US_MOST_COLLISIONS; state->collisions.count++) {
        char prefix[32], met[40];
        snprintf(prefix, sizeof prefix, "collisions.%d.", state->collisions.count);
        snprintf(met, sizeof met, "%smet", prefix);
        if (!json_object_get(named, met))
            break;
        ok = fill(&us_hockey_collision_fields, prefix, named, &collisions[state->collisions.count],
                  error);
    }
    return ok;
}

us_hockey_frame *us_hockey_frames(const json_t *recording, const us_hockey_rules *rules, int seat,
                                  size_t *count, us_error *error) {
    *count = json_array_size(json_object_get(recording, "states"));
    us_hockey_frame *frames = us_alloc(*count, sizeof *frames, error);
    for (size_t i = 0; frames && i < *count; i++) {
        json_t *named = us_recorded_state(recording, i);
        us_hockey_state state = {0};
        us_hockey_collision collisions[US_MOST_COLLISIONS + 1];
        if (read_hockey(named, &state, collisions, error)) {
            frames[i] = us_hockey_frame_of(rules, &state, seat, us_json_get_number(named, "t", 0));
        } else {
            free(frames);
            frames = NULL;
        }
        json_decref(named);
    }
    return frames;
}

us_marble_frame *us_marble_frames(const json_t *recording, size_t *count, us_error *error) {
    size_t all = json_array_size(json_object_get(recording, "states"));
    us_marble_frame *frames = us_alloc(all, sizeof *frames, error);
    us_marble_state state = {0};
    for (*count = 0; frames && *count < all && state.depth == 0; ++*count) {
        json_t *named = us_recorded_state(recording, *count);
        if (fill(&us_marble_state_fields, "", named, &state, error)) {
            frames[*count] = (us_marble_frame){us_json_get_number(named, "t", 0), state.ball,
                                               state.ball_velocity};
        } else {
            free(frames);
            frames = NULL;
        }
        json_decref(named);
    }
    *count -= state.depth > 0;
    return frames;
}
