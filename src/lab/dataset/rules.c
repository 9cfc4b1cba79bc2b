#include "lab/dataset/rules.h"

#include "lab/study/store/runs.h"
#include "lab/text/settings.h"
#include "runtime/playtest/explore/rules.h"

#include <string.h>

typedef struct sources {
    const us_cast_file *cast;
    json_t *flag;
    json_t *recorded; /* Over all of a database's levels; see us_rules_pool(). */
    /* The defaults; over them, those on which the recorded levels agree; over those, the cast's. */
    us_explore_rules base;
} sources;

static bool set_rule(const char *key, const json_t *value, us_explore_rules *rules,
                     us_error *error) {
    const us_field *field = us_settings_field(us_explore()->rules, us_span_of(key), "rule", error);
    return field && us_settings_set(field, value, rules, error);
}

/* Sets those of `values` on which the recorded levels differ, or else those on which they agree. */
static bool apply_recorded(const sources *s, json_t *values, bool differing,
                           us_explore_rules *rules, us_error *error) {
    const char *key;
    json_t *value;
    json_object_foreach(values, key, value) {
        if (json_is_array(json_object_get(s->recorded, key)) == differing &&
            !set_rule(key, value, rules, error))
            return false;
    }
    return true;
}

static bool apply_given(const sources *s, us_explore_rules *rules, us_error *error) {
    return !s->flag ||
           us_settings_from_json(NULL, s->flag, us_explore()->rules, "rule", rules, error);
}

/* A level that nobody played has no rules of its own to take where the played ones differ. */
static bool apply_to_unplayed(const sources *s, const us_level_entry *entry, const json_t *own,
                              us_explore_rules *rules, us_error *error) {
    const char *key;
    json_t *values;
    json_object_foreach(s->recorded, key, values) {
        if (!json_is_array(values) || us_is_among(key, "start_heading cell_size") ||
            json_object_get(own, key) || json_object_get(s->flag, key))
            continue;
        if (strcmp(key, "time_limit") != 0)
            return US_FAIL(error,
                           "%s: people played under different values of the rule \"%s\", so none "
                           "can be taken for this level; give it in " US_PARAM "rules",
                           entry->source, key);
        rules->time_limit = 0;
        for (size_t i = 0; i < json_array_size(values); i++)
            rules->time_limit =
                fmaxf(rules->time_limit, (float)json_number_value(json_array_get(values, i)));
    }
    return true;
}

static bool is_stated(const sources *s, const json_t *own, const char *key) {
    return json_object_get(own, key) || json_object_get(s->flag, key) ||
           json_object_get(s->recorded, key);
}

/* A database's scene is baked already, for the body that people played with. */
static bool apply_to_stored_scene(const sources *s, const us_level *level, json_t *recorded,
                                  us_explore_rules *rules, us_error *error) {
    if (!us_level_apply_rules(level, rules, error) ||
        !apply_recorded(s, recorded, false, rules, error) ||
        !apply_recorded(s, recorded, true, rules, error))
        return false;
    *rules = us_rules_in_units(level, *rules);
    return apply_given(s, rules, error);
}

static bool settle_level(us_inputs *inputs, const sources *s, int index, us_error *error) {
    us_level_entry *entry = &inputs->dataset.levels[index];
    us_level_file *file = &inputs->level_files[index];
    json_t *own = json_object_get(file->choices.json, "rules"),
           *recorded = json_object_get(inputs->recordings.rules, entry->name);
    us_explore_rules *rules = &entry->rules, usual = us_explore_defaults();
    *rules = s->base;
    inputs->stated[index] =
        (us_stated_rules){is_stated(s, own, "speed") || rules->speed != usual.speed,
                          is_stated(s, own, "time_limit") || rules->time_limit != usual.time_limit};
    if (entry->level->scene && !entry->level->rules)
        return apply_to_stored_scene(s, entry->level, recorded, rules, error);
    /* A scene's file was given all of its rules as it was read. */
    if (entry->level->scene)
        return (recorded || inputs->cast || apply_to_unplayed(s, entry, own, rules, error)) &&
               us_level_apply_rules(entry->level, rules, error);
    if (us_rules_are_for_scene(rules) && (!recorded || inputs->cast))
        *rules = us_rules_without_lengths(rules);
    /* One value from the file of rules cannot be true of runs that were played under several. */
    bool only_played = recorded && index >= inputs->named_count;
    return (recorded ? apply_recorded(s, recorded, true, rules, error)
                     : inputs->cast || apply_to_unplayed(s, entry, own, rules, error)) &&
           us_level_apply_rules(entry->level, rules, error) && apply_given(s, rules, error) &&
           (!only_played || apply_recorded(s, recorded, true, rules, error));
}

static bool states_view(const us_inputs *inputs, const sources *s) {
    const us_choices *first =
        inputs->dataset.level_count > 0 ? &inputs->level_files[0].choices : NULL;
    return is_stated(s, first ? json_object_get(first->json, "rules") : NULL, "field_of_view") ||
           json_object_get(s->cast->rules, "field_of_view") ||
           (first && first->preset != US_NO_PRESET);
}

static bool read_cast(us_inputs *inputs, sources *s, us_error *error) {
    inputs->cast = US_NEW(&inputs->pool, us_cast, 1, error);
    if (!inputs->cast)
        return false;
    inputs->cast->rules = s->base;
    if (!us_cast_file_take(s->cast, inputs->cast, error))
        return false;
    s->base = inputs->cast->rules;
    return true;
}

static bool settle(us_inputs *inputs, sources *s, const char *cast, us_error *error) {
    us_dataset *dataset = &inputs->dataset;
    inputs->stated = US_NEW(&inputs->pool, us_stated_rules, dataset->level_count, error);
    if (!inputs->stated || !apply_recorded(s, s->recorded, false, &s->base, error) ||
        (cast && !read_cast(inputs, s, error)))
        return false;
    inputs->states_view = states_view(inputs, s);
    for (int i = 0; i < dataset->level_count; i++) {
        us_level_entry *entry = &dataset->levels[i];
        if (!settle_level(inputs, s, i, error))
            return false;
        if (!inputs->level_files[i].scaled && entry->rules.cell_size != 1)
            inputs->level_files[i].frame.scale[0] = inputs->level_files[i].frame.scale[1] =
                entry->rules.cell_size;
    }
    dataset->rules = dataset->level_count > 0 ? dataset->levels[0].rules : s->base;
    return dataset->level_count > 0 || apply_given(s, &dataset->rules, error);
}

bool us_inputs_settle_rules(us_inputs *inputs, const us_rule_sources *read, us_error *error) {
    sources s = {&read->cast, read->outer.given, read->recorded, us_explore_defaults()};
    return settle(inputs, &s, inputs->settings.cast, error);
}

bool us_rule_sources_read(us_rule_sources *read, const us_inputs *inputs, us_error *error) {
    const us_input_settings *settings = &inputs->settings;
    *read = (us_rule_sources){.outer.recorded = json_object(), .recorded = json_object()};
    const char *key;
    json_t *value;
    json_object_foreach(inputs->recordings.rules, key, value) {
        read->recorded = us_rules_pool(read->recorded, value);
    }
    json_object_foreach(read->recorded, key, value) {
        if (!json_is_array(value))
            read->outer.recorded = us_json_with(read->outer.recorded, key, json_incref(value));
    }
    if (!read->recorded || !read->outer.recorded)
        return US_NO_MEMORY(error);
    read->outer.given = settings->rules ? us_rules_file_read(settings->rules, error)
                                        : json_incref(settings->stated_rules);
    bool ok = (read->outer.given || !settings->rules) &&
              (!settings->cast || us_cast_file_open(&read->cast, settings->cast, error));
    read->outer.cast = read->cast.rules;
    return ok;
}

void us_rule_sources_free(us_rule_sources *read) {
    json_decref(read->outer.recorded);
    json_decref(read->outer.given);
    json_decref(read->recorded);
    us_cast_file_close(&read->cast);
}
