#include "lab/levels/rules.h"

#include "lab/levels/presets.h"
#include "lab/levels/scene/scene.h"
#include "lab/text/settings.h"
#include "runtime/playtest/explore/rules.h"

enum { MOST_RULES = 64 };
static const double largest_file = 1e6;

static const char *const lengths = "speed radius sight reach height eye step jump leap drop";
static const char *const of_sight = "sight field_of_view sight_rule";
/* These mean the same whatever a level is made of, and however it is seen. */
static const char *const anywhere = "move layout_known time_limit find_time minimap health healing "
                                    "fight_damage fight_time respawn_time";

/* In metres. A body that is so many times taller or shorter than this is in other units. */
static const double usual_height = 1.8, other_units = 8;

/* The table's ranges are in cells. In a scene's units a length may be of any size. */
static us_field in_any_units(us_field field) {
    if (us_is_among(field.name, lengths)) {
        field.min = field.min > 0 ? 1e-9 : 0;
        field.max = 1e9;
    }
    return field;
}

static bool read_in_any_units(json_t *stated, us_explore_rules *rules) {
    const us_fields *in_cells = us_explore()->rules;
    us_field list[MOST_RULES];
    assert(in_cells->count <= MOST_RULES);
    for (int i = 0; i < in_cells->count; i++)
        list[i] = in_any_units(in_cells->fields[i]);
    us_fields fields = {list, in_cells->count, sizeof *rules};
    return us_settings_from_json(NULL, stated, &fields, "rule", rules, NULL);
}

bool us_rules_check(const us_input *input, json_t *rules, us_error *error) {
    us_explore_rules scratch = us_explore_defaults();
    return read_in_any_units(rules, &scratch) ||
           us_settings_from_json(input, rules, us_explore()->rules, "rule", &scratch, error);
}

static bool check_single_values(json_t *rules, const char *path, us_error *error) {
    const char *key;
    json_t *value;
    json_object_foreach(rules, key, value) {
        if (json_is_array(value))
            return US_FAIL(error,
                           "%s: \"%.40s\" has several values, as when runs were played under "
                           "different rules; give the study's database in place of its tables, or "
                           "leave only the value that you mean",
                           path, key);
    }
    return true;
}

json_t *us_rules_file_read(const char *path, us_error *error) {
    us_input input;
    json_t *rules =
        us_input_open(&input, path, largest_file, error) ? us_json_parse(&input, error) : NULL;
    bool ok =
        rules && check_single_values(rules, path, error) && us_rules_check(&input, rules, error);
    us_input_close(&input);
    if (!ok)
        json_decref(rules);
    return ok ? rules : NULL;
}

us_explore_rules us_rules_without_lengths(const us_explore_rules *rules) {
    us_explore_rules plain = us_explore_defaults();
    plain.move = rules->move;
    plain.layout_known = rules->layout_known;
    plain.time_limit = rules->time_limit;
    plain.find_time = rules->find_time;
    plain.minimap = rules->minimap;
    plain.health = rules->health;
    plain.healing = rules->healing;
    plain.fight_damage = rules->fight_damage;
    plain.fight_time = rules->fight_time;
    plain.respawn_time = rules->respawn_time;
    return plain;
}

/* Sets a rule, unless it is not among `only`. A length is multiplied by `scale`. */
static bool lay_one(us_laid_rules *laid, const us_field *field, const us_explore_rules *from,
                    const char *only, double scale, us_error *error) {
    if (only && !us_is_among(field->name, only))
        return true;
    laid->kept |= 1ull << (field - us_explore()->rules->fields);
    us_field wide = in_any_units(*field);
    return us_field_set(&wide, &laid->values,
                        us_field_get(field, from) * (us_is_among(field->name, lengths) ? scale : 1),
                        error);
}

static bool lay_all(us_laid_rules *laid, const us_explore_rules *from, const char *only,
                    double scale, us_error *error) {
    const us_fields *fields = us_explore()->rules;
    for (int i = 0; i < fields->count; i++)
        if (!lay_one(laid, &fields->fields[i], from, only, scale, error))
            return false;
    return true;
}

/* On a level of cells it says only how one sees, with a cell for a metre. */
static bool lay_preset(us_laid_rules *laid, us_preset which, us_error *error) {
    if (which == US_NO_PRESET)
        return true;
    const us_explore_rules rules = us_preset_rules(which);
    double metres = us_preset_metres(which);
    if (laid->metres == 0)
        return lay_all(laid, &rules, of_sight, metres, error);
    return lay_all(laid, &rules, lengths, metres / laid->metres, error) &&
           lay_all(laid, &rules, "slope field_of_view sight_rule", 1, error) &&
           (rules.time_limit == us_explore_defaults().time_limit ||
            lay_all(laid, &rules, "time_limit", 1, error)) &&
           (!rules.minimap || lay_all(laid, &rules, "minimap", 1, error));
}

/* `cell` is the size of the cells that their lengths are in, or 0 to go by their "cell_size". */
static bool lay_stated(us_laid_rules *laid, json_t *stated, const char *only, double cell,
                       us_error *error) {
    const us_fields *fields = us_explore()->rules;
    us_explore_rules read = us_explore_defaults(), before = laid->values;
    if (stated && !(laid->metres > 0 && read_in_any_units(stated, &read)) &&
        !us_settings_from_json(NULL, stated, fields, "rule", &read, error))
        return false;
    double scale = cell > 0 ? cell : read.cell_size;
    for (const us_field *field = fields->fields; field < fields->fields + fields->count; field++) {
        /* A scene is in its own units, and a null there leaves the body as it was. */
        bool idle =
            laid->metres > 0 &&
            (us_is_among(field->name, "cell_size") ||
             (isnan(us_field_get(field, &read)) && !us_is_among(field->name, "start_heading")));
        if (json_object_get(stated, field->name) && !idle &&
            !lay_one(laid, field, &read, only, scale, error))
            return false;
    }
    if (laid->metres == 0)
        return true;
    /* The eyes stay in the head. */
    if (isnan(read.eye) && laid->values.height != before.height)
        laid->values.eye = (float)((double)before.eye * laid->values.height / before.height);
    /* A scene's cells follow from the body's width, so it cannot be a point. */
    laid->values.radius = laid->values.radius > 0 ? laid->values.radius : before.radius;
    return true;
}

static double height_in(const json_t *stated) {
    return us_json_get_number(stated, "height", NAN) * us_json_get_number(stated, "cell_size", 1);
}

static bool is_like_a_body(double metres) {
    return metres < usual_height * other_units && metres > usual_height / other_units;
}

static double metres_to_a_unit(const us_draft *draft, const us_outer_rules *outer, json_t *own) {
    const us_choices *choices = draft->choices;
    if (!isnan(choices->metres))
        return choices->metres;
    if (choices->preset == US_QUAKE || choices->preset == US_DOOM)
        return us_preset_metres(choices->preset);
    /* Such cells were chosen to be about as wide as a player. */
    if (choices->in_cells && choices->cell_size > 1)
        return 1 / choices->cell_size;
    const json_t *const sources[] = {outer->given, own, outer->cast, outer->recorded};
    double height = NAN;
    /* A cast may be from another scene, so it does not overrule what the file says. */
    for (int i = 0; i < (draft->scene->states_units ? 2 : US_COUNT(sources)) && isnan(height); i++)
        height = height_in(sources[i]);
    return draft->scene->metres == 1 && height > 0 && !is_like_a_body(height)
               ? usual_height / height
               : draft->scene->metres;
}

/* Whether it has a length, or a way of seeing, that is more than the default. */
static bool says_more_than_defaults(json_t *stated) {
    us_explore_rules read = us_explore_defaults(), usual = read;
    us_settings_from_json(NULL, stated, us_explore()->rules, "rule", &read, NULL);
    return read.speed != usual.speed || read.radius != usual.radius || read.sight != usual.sight ||
           read.reach != usual.reach || read.field_of_view != usual.field_of_view;
}

/*
 * A persona's traits are in spans of sight and in the time that those take, so they hold on any
 * level. The lengths that it was fitted under hold only in the same units. `cell` is the size of
 * the cells that the level's rules are in, or 0 if they are in a scene's units.
 */
static bool lay_inherited(us_draft *draft, us_laid_rules *laid, json_t *stated, const char *whose,
                          double cell, us_error *error) {
    double height = height_in(stated);
    bool of_cells = isnan(height),
         holds = of_cells ? cell > 0 : is_like_a_body(height * laid->metres);
    if (!holds && stated && says_more_than_defaults(stated))
        us_draft_note(draft, true,
                      "%s rules are %s, so their speed, sight and body are not used on this level; "
                      "give its own with " US_PARAM "rules",
                      whose,
                      of_cells       ? "in cells"
                      : draft->scene ? "in other units"
                                     : "for a 3D scene");
    return lay_stated(laid, stated, holds ? NULL : anywhere, of_cells ? cell : 0, error);
}

static bool lay_on_scene(us_draft *draft, const us_outer_rules *outer, json_t *own,
                         us_laid_rules *laid, us_error *error) {
    const us_choices *choices = draft->choices;
    const us_explore_rules usual = us_explore_defaults();
    double cell = !choices->in_cells ? 0 : isnan(choices->cell_size) ? 1 : choices->cell_size;
    laid->metres = metres_to_a_unit(draft, outer, own);
    return lay_preset(laid, US_FIRST_PERSON, error) &&
           (cell == 0 || lay_all(laid, &usual, "speed sight reach field_of_view", cell, error)) &&
           lay_inherited(draft, laid, outer->recorded, "the recordings'", cell, error) &&
           lay_inherited(draft, laid, outer->cast, "the cast's", cell, error) &&
           lay_preset(laid, choices->preset ? choices->preset : draft->scene->preset, error) &&
           lay_stated(laid, own, NULL, cell, error) &&
           lay_stated(laid, outer->given, NULL, isnan(height_in(outer->given)) ? cell : 0, error);
}

static float given_or(float given, float usual) {
    return isnan(given) ? usual : given;
}

static us_body_rules body_of(const us_explore_rules *rules) {
    const us_body_rules *usual = &us_drawn_body;
    return (us_body_rules){rules->radius > 0 ? rules->radius : usual->radius,
                           given_or(rules->height, usual->height),
                           given_or(rules->step, usual->step),
                           given_or(rules->slope, usual->slope),
                           given_or(rules->jump, usual->jump),
                           given_or(rules->leap, usual->leap),
                           given_or(rules->drop, usual->drop)};
}

bool us_lay_rules(us_draft *draft, const us_outer_rules *outer, us_laid_rules *laid,
                  us_error *error) {
    json_t *own = json_object_get(draft->choices->json, "rules");
    us_laid_rules all = *laid = (us_laid_rules){.values = us_explore_defaults()};
    bool ok = draft->scene
                  ? lay_on_scene(draft, outer, own, laid, error)
                  : (!draft->by_steps ||
                     lay_all(laid, &(us_explore_rules){.move = US_MOVE_GRID}, "move", 1, error)) &&
                        lay_preset(laid, draft->choices->preset, error) &&
                        lay_stated(laid, own, NULL, 1, error) &&
                        lay_inherited(draft, &all, outer->recorded, "the recordings'", 1, error) &&
                        lay_inherited(draft, &all, outer->cast, "the cast's", 1, error) &&
                        lay_stated(&all, own, NULL, 1, error) &&
                        lay_stated(&all, outer->given, NULL, 1, error);
    laid->body = body_of(draft->scene ? &laid->values : &all.values);
    return ok;
}

bool us_level_keep_rules(us_level *level, const us_laid_rules *laid, us_error *error) {
    const us_fields *fields = us_explore()->rules;
    /* Millimetres do not fit the table's ranges, and are kept as cells with their "cell_size". */
    us_explore_rules values = us_fields_check(fields, &laid->values, NULL)
                                  ? laid->values
                                  : us_rules_in_cells(level, laid->values);
    us_level_rule *kept = US_NEW(&level->pool, us_level_rule, fields->count, error);
    for (int i = 0; kept && i < fields->count; i++)
        if (laid->kept >> i & 1 ||
            (level->scene && us_is_among(fields->fields[i].name, "cell_size")))
            kept[level->rule_count++] =
                (us_level_rule){i, us_field_get(&fields->fields[i], &values)};
    level->rules = kept;
    return kept && (us_fields_check(fields, &values, error) ||
                    US_FAIL_AT(error, "in cells of %g units", (double)values.cell_size));
}
