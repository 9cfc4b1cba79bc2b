#include "lab/study/design/walk_clips.h"

#include "lab/dataset/recordings.h"
#include "lab/logs/table.h"
#include "lab/navigation/trip.h"
#include "lab/study/design/each.h"
#include "lab/study/design/scenes.h"

/* Fewer than for explore, as each animat first explores the level. */
enum { BOT_CLIPS = 8 };

typedef struct cutter {
    const json_t *scene;
    double seconds;
    json_t *pool;
} cutter;

static bool add_clip(const cutter *c, const char *kind, const char *source, const json_t *states,
                     us_error *error) {
    json_t *kept = json_array();
    for (size_t i = 0;
         i < json_array_size(states) &&
         json_number_value(json_array_get(json_array_get(states, i), 0)) <= c->seconds + 1e-6;
         i++)
        kept = us_json_push(kept, json_incref(json_array_get(states, i)));
    return json_array_append_new(c->pool, json_pack("{ss ss so}", "kind", kind, "source", source,
                                                    "states", kept)) == 0 ||
           US_NO_MEMORY(error);
}

/* A bot never leaves, so a run that was left early would give itself away. */
static bool add_person(void *context, json_t *recording, us_error *error) {
    const cutter *c = context;
    const json_t *states = json_object_get(recording, "states");
    bool same = true;
    for (us_span keys = us_span_of("game level rules state_fields"), key;
         (key = us_span_word(&keys)).length > 0;)
        same &= json_equal(json_object_getn(recording, key.bytes, key.length),
                           json_object_getn(c->scene, key.bytes, key.length));
    bool whole =
        us_json_says(recording, "status", us_status_names[US_FINISHED]) ||
        json_number_value(json_array_get(json_array_get(states, json_array_size(states) - 1), 0)) >=
            c->seconds;
    return !same || !whole || *us_scene_bot(recording, 0) ||
           add_clip(c, "person", us_json_get_text(recording, "run"), states, error);
}

/* Keeps an even spread of all who walked, so that the first file does not crowd out the others. */
static bool add_people(cutter *c, us_paths people, const us_work *work, us_error *error) {
    for (int i = 0; i < people.count; i++) {
        bool repeat = false;
        for (int earlier = 0; earlier < i; earlier++)
            repeat |= us_same_file(people.items[earlier], people.items[i]);
        if (!repeat && !us_recordings_at(people.items[i], work, add_person, c, error))
            return false;
    }
    size_t count = json_array_size(c->pool);
    for (size_t i = count; i-- > 0;)
        if (i * US_CLIPS_A_KIND / count == (i + 1) * US_CLIPS_A_KIND / count)
            json_array_remove(c->pool, i);
    return true;
}

static bool add_bot(const cutter *c, const char *name, int count, const us_study_reader *reader,
                    us_error *error) {
    json_t *scene = json_deep_copy(c->scene);
    us_setup setup = {0};
    bool ok = scene && us_scene_seat(scene, 0, us_span_of(name), reader->input.path, error) &&
              us_scene_setup(scene, &setup, error);
    for (int i = 0; ok && i < count; i++) {
        us_trip_plan plan = {.level = setup.level,
                             .rules = *(us_walk_rules *)setup.rules,
                             .player = setup.players[0],
                             .allowed = c->seconds,
                             .work = &reader->options->call.work};
        plan.exploring = plan.player.kind == &us_walking_animat ? us_time_to_explore(&plan) : 0;
        us_trip_replay replay = {.going = c->seconds};
        us_bot_name source = us_bot_name_of(plan.player.kind->name, i + 1);
        ok = us_trip_run(&plan, us_seed_for(1, i),
                         &(us_trip){.attempts = &(us_attempt){0}, .replay = &replay}, error) &&
             add_clip(c, name, source.text, replay.states, error);
        us_trip_replay_free(&replay);
    }
    us_setup_free(&setup);
    json_decref(scene);
    return ok;
}

bool us_cut_walks(us_study_reader *reader, const json_t *step, us_paths people, double seconds,
                  json_t *node, us_error *error) {
    json_t *pools = json_object_get(node, "pools"), *bots = json_object_get(step, "bots");
    int each = (int)us_json_get_number(node, "each", 0);
    if (json_object_get(step, "cast"))
        return US_FAIL(error, "the bots of walk take no \"cast\"");
    if (!us_read_other_game(reader, step, &us_walk_entry, node, error))
        return false;
    cutter c = {json_object_get(node, "scene"), seconds, json_array()};
    const char *level = us_json_get_text(c.scene, "level_name");
    if (json_array_append_new(pools, c.pool) != 0 ||
        !add_people(&c, people, &reader->options->call.work, error))
        return false;
    if (!people.count)
        us_warn(&reader->options->call.work,
                "only bots will be judged on \"%s\"; add people with " US_PARAM
                "people and a database of their walks",
                level);
    else if (!us_fit_each(node, (int)json_array_size(c.pool), level, seconds,
                          &reader->options->call.work, error))
        return false;
    for (size_t i = 0; i < US_MAX(json_array_size(bots), 1); i++)
        if (json_array_append_new(pools, c.pool = json_array()) != 0 ||
            !add_bot(&c, bots ? json_string_value(json_array_get(bots, i)) : us_walking_animat.name,
                     US_MAX(each, BOT_CLIPS), reader, error))
            return false;
    return true;
}
