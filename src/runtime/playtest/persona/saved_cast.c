/*
 * A cast's personas as bytes: how many, and how many traits; then for each its name's length and
 * bytes, its share, and each trait with its spread. A trait that is not given is -1. From version 2
 * there follows what the cast was fitted to: how many fields, and then each.
 */
#include "runtime/base/field.h"
#include "runtime/playtest/persona/cast.h"

#include <string.h>

static const us_saved_kind kind = {"USca", US_CAST_VERSION, true, "a packed cast"};

enum {
    MOST_OF_A_ROLE = 2 + US_LONGEST_PERSONA_NAME + 2 * US_TRAIT_COUNT,
    MOST_NUMBERS = 2 + US_MOST_PERSONAS * MOST_OF_A_ROLE + 1 + US_PROVENANCE_COUNT
};

size_t us_cast_save(const us_cast *cast, void *bytes, size_t capacity) {
    double numbers[MOST_NUMBERS] = {cast->count, US_TRAIT_COUNT}, *end = numbers + 2;
    for (const us_role *role = cast->roles; role < cast->roles + cast->count; role++) {
        *end++ = (double)strlen(role->name);
        for (const char *c = role->name; *c; c++)
            *end++ = (unsigned char)*c;
        *end++ = role->share;
        for (int i = 0; i < US_TRAIT_COUNT; i++) {
            float trait = us_trait(&role->persona.traits, i);
            *end++ = isnan(trait) ? -1 : trait;
            *end++ = us_trait(&role->persona.spread, i);
        }
    }
    *end++ = US_PROVENANCE_COUNT;
    for (int i = 0; i < US_PROVENANCE_COUNT; i++)
        *end++ = us_field_get(&us_provenance_fields.fields[i], &cast->fitted);
    return us_saved_write(&kind, numbers, end - numbers, bytes, capacity);
}

static void take_role(us_saved_reader *r, int traits, us_role *role) {
    int length = us_saved_whole(r, 1, US_LONGEST_PERSONA_NAME);
    for (int i = 0; i < length; i++)
        role->name[i] = (char)us_saved_whole(r, 1, 255);
    role->share = (float)us_saved_real(r, 1);
    r->failed |= role->share < 0;
    for (int i = 0; i < traits; i++) {
        double trait = us_saved_real(r, 1e9), spread = us_saved_real(r, US_LARGEST_SPREAD);
        r->failed |= spread < 0 || !us_field_set(&us_trait_fields.fields[i], &role->persona.traits,
                                                 trait < 0 ? NAN : trait, NULL);
        us_spread_set(&role->persona.spread, i, (float)spread);
    }
}

static void take_provenance(us_saved_reader *r, us_provenance *fitted) {
    int count = us_saved_whole(r, 0, US_PROVENANCE_COUNT);
    for (int i = 0; i < count; i++) {
        double value = us_saved_real(r, INFINITY);
        r->failed |= !us_field_set(&us_provenance_fields.fields[i], fitted, value, NULL);
    }
}

bool us_cast_load(us_cast *cast, const void *bytes, size_t size, us_error *error) {
    us_saved_reader r = {.kind = &kind, .bytes = {bytes, size}};
    if (bytes && size > 0 && *(const char *)bytes == '{')
        return US_FAIL(error, "this is JSON; \"understudy cast FILE --pack -o PACKED\" packs it");
    if (!us_saved_open(&kind, r.bytes, &r.count, error))
        return false;
    us_cast loaded;
    us_builtin_cast(cast->rules, &loaded);
    us_traits usual = us_cast_pooled(&loaded).traits;
    loaded = (us_cast){.rules = cast->rules, .count = us_saved_whole(&r, 1, US_MOST_PERSONAS)};
    int traits = us_saved_whole(&r, 1, US_TRAIT_COUNT);
    for (int i = 0; i < loaded.count; i++) {
        us_persona *persona = &loaded.roles[i].persona;
        persona->traits = usual;
        take_role(&r, traits, &loaded.roles[i]);
        if (us_saved_version(r.bytes) == 1)
            us_persona_upgrade(persona, (1u << traits) - 1, &cast->rules);
    }
    if (us_saved_version(r.bytes) > 1)
        take_provenance(&r, &loaded.fitted);
    if (r.failed)
        return US_FAIL(error, "this is %s that is damaged; pack it again", kind.noun);
    *cast = loaded;
    return true;
}
