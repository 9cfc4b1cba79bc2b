#include "lab/dataset/cast_file.h"

#include "lab/text/settings.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const double largest_file = 1e6;

static bool read_part(const us_input *input, json_t *parent, const char *key,
                      const us_fields *fields, const char *noun, void *object, us_error *error) {
    json_t *part = json_object_get(parent, key);
    return !part || us_settings_from_json(input, part, fields, noun, object, error);
}

/* A spread has each trait's name, and a range of its own. */
static bool read_spread(const us_input *input, json_t *json, us_traits *spread, us_error *error) {
    us_field list[US_TRAIT_COUNT];
    for (int i = 0; i < US_TRAIT_COUNT; i++) {
        const us_field *trait = &us_trait_fields.fields[i];
        list[i] = (us_field){
            trait->name, US_FIELD_REAL, trait->offset, "as a spread", 0, US_LARGEST_SPREAD, 0,
            "",          NULL,          NULL};
    }
    if (json_object_get(json, "spread"))
        *spread = (us_traits){0};
    return read_part(input, json, "spread", &(us_fields)US_FIELDS(us_traits, list), "trait", spread,
                     error);
}

static bool read_heading(json_t *json, const us_cast *cast, us_role *role, us_error *error) {
    if (!us_json_check_keys(json, "name share traits spread", error))
        return false;
    const char *name = json_string_value(json_object_get(json, "name"));
    const json_t *share = json_object_get(json, "share");
    if (!name || !*name || strlen(name) > US_LONGEST_PERSONA_NAME)
        return US_FAIL(error, "it needs a name of 1 to %d bytes", US_LONGEST_PERSONA_NAME);
    for (const us_role *other = cast->roles; other < role; other++)
        if (strcmp(other->name, name) == 0)
            return US_FAIL(error, "another is called \"%s\"; rename one", name);
    memcpy(role->name, name, strlen(name) + 1);
    double value = share ? json_number_value(share) : 1;
    role->share = (float)US_CLAMP(value, 0, 1e9);
    return (value >= 0 && value <= 1e9 && (!share || json_is_number(share))) ||
           US_FAIL(error, "its share must be a number, 0 or more");
}

/* A bit for each trait that a persona states. */
static uint32_t traits_given(const json_t *persona) {
    uint32_t given = 0;
    for (int i = 0; i < US_TRAIT_COUNT; i++)
        if (json_object_get(json_object_get(persona, "traits"), us_trait_fields.fields[i].name))
            given |= 1u << i;
    return given;
}

/* Shows whether someone has edited the personas since they were written. */
static json_int_t checksum_of(const json_t *personas) {
    char *text = json_dumps(personas, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(6));
    json_int_t sum = text ? (json_int_t)crc32(0, (const Bytef *)text, (uInt)strlen(text)) : 0;
    free(text);
    return sum;
}

static bool read_cast(const us_input *input, json_t *root, us_cast *cast, us_error *error) {
    bool old = us_json_get_number(root, "format_version", US_CAST_VERSION) == 1;
    if (!old && !us_json_check_version(root, US_CAST_VERSION, true, error))
        return US_FAIL_AT(error, "%s", input->path);
    if (!us_json_check_keys(root, "format_version fitted rules personas checksum", error))
        return US_FAIL_AT(error, "%s: as a cast", input->path);
    json_t *personas = json_object_get(root, "personas");
    if (json_array_size(personas) < 1 || json_array_size(personas) > US_MOST_PERSONAS)
        return US_FAIL(error, "%s: \"personas\" must be a list of 1 to %d", input->path,
                       US_MOST_PERSONAS);
    us_explore_rules rules = cast->rules;
    if (!read_part(input, root, "rules", us_explore()->rules, "rule", &rules, error))
        return false;
    us_builtin_cast(rules, cast);
    us_persona usual = us_cast_pooled(cast);
    *cast = (us_cast){.rules = rules, .count = (int)json_array_size(personas)};

    float total = 0;
    for (int i = 0; i < cast->count; i++) {
        us_role *role = &cast->roles[i];
        json_t *json = json_array_get(personas, i);
        role->persona = usual;
        if (!read_heading(json, cast, role, error))
            return US_FAIL_AT(error, "%s: persona %d", input->path, i + 1);
        if (!read_part(input, json, "traits", &us_trait_fields, "trait", &role->persona.traits,
                       error) ||
            !read_spread(input, json, &role->persona.spread, error))
            return false;
        if (old)
            us_persona_upgrade(&role->persona, traits_given(json), &rules);
        total += role->share;
    }
    if (total == 0)
        return US_FAIL(error, "%s: every share is 0; give some persona a share", input->path);
    for (int i = 0; i < cast->count; i++)
        cast->roles[i].share /= total;
    if (!read_part(input, root, "fitted", &us_provenance_fields, "count", &cast->fitted, error))
        return false;
    /* The range of its forecasts was measured with the personas as they were. */
    const json_t *checksum = json_object_get(root, "checksum");
    if (checksum && json_integer_value(checksum) != checksum_of(personas))
        cast->fitted.time_low = cast->fitted.time_high = 0;
    return true;
}

bool us_cast_file_open(us_cast_file *file, const char *path, us_error *error) {
    *file = (us_cast_file){.root = NULL};
    if (!us_input_open_any(&file->input, path, largest_file, error))
        return false;
    us_cast cast = {.rules = us_explore_defaults()};
    bool packed = file->input.stream.binary;
    if ((!packed && !(file->root = us_json_parse(&file->input, error))) ||
        !us_cast_file_take(file, &cast, error))
        return false;
    file->rules = packed ? us_settings_json(us_explore()->rules, &cast.rules)
                         : json_incref(json_object_get(file->root, "rules"));
    return true;
}

bool us_cast_file_take(const us_cast_file *file, us_cast *cast, us_error *error) {
    const us_input *input = &file->input;
    return file->root ? read_cast(input, file->root, cast, error)
                      : us_cast_load(cast, input->text.bytes, input->text.length, error) ||
                            US_FAIL_AT(error, "%s", input->path);
}

void us_cast_file_close(us_cast_file *file) {
    json_decref(file->root);
    json_decref(file->rules);
    us_input_close(&file->input);
}

bool us_cast_file_read(const char *path, us_cast *cast, us_error *error) {
    us_cast_file file;
    bool ok = us_cast_file_open(&file, path, error) && us_cast_file_take(&file, cast, error);
    us_cast_file_close(&file);
    return ok;
}

json_t *us_spread_json(const us_traits *spread) {
    json_t *json = json_object();
    for (int i = 0; i < US_TRAIT_COUNT; i++)
        if (us_trait(spread, i) > 0)
            json = us_json_with(json, us_trait_fields.fields[i].name,
                                us_json_number(us_trait(spread, i)));
    return json;
}

json_t *us_cast_json(const us_cast *cast) {
    json_t *personas = json_array();
    for (const us_role *role = cast->roles; role < cast->roles + cast->count; role++)
        personas = us_json_push(personas,
                                json_pack("{ss so so so}", "name", role->name, "share",
                                          us_json_number(role->share), "traits",
                                          us_settings_json(&us_trait_fields, &role->persona.traits),
                                          "spread", us_spread_json(&role->persona.spread)));
    return json_pack("{si so so so sI}", "format_version", US_CAST_VERSION, "fitted",
                     us_settings_json(&us_provenance_fields, &cast->fitted), "rules",
                     us_settings_json(us_explore()->rules, &cast->rules), "personas", personas,
                     "checksum", checksum_of(personas));
}
