#include "lab/check/report.h"

/* A name that was cut in the middle of a letter is mended. */
static json_t *text_json(const char *text) {
    us_text clean = {0};
    us_text_put_printable(&clean, text);
    json_t *json = json_string(us_text_string(&clean));
    us_text_free(&clean);
    return json;
}

static json_t *steps_json(const us_proof_way *way, bool names) {
    json_t *list = json_array();
    for (int i = 0; way && i < way->step_count; i++)
        if (!names || way->steps[i].name)
            list =
                us_json_push(list, text_json(names ? way->steps[i].name : way->steps[i].sentence));
    return list;
}

static json_t *names_json(const us_proof_thing *things, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        list = us_json_push(list, text_json(things[i].name));
    return list;
}

/* It is at a tile of a map, or at a point of a scene. */
static json_t *trap_json(const us_level *level, const us_proof_way *way) {
    const us_way_point *end = &way->points[way->point_count - 1];
    us_map_tile own = us_map_tile_at(level->maps, us_cell_at(end->position));
    double point[3];
    us_level_to_scene(level, us_raised(end->position, end->z), point);
    json_t *at = level->scene ? json_pack("[ooo]", us_json_number(point[0]),
                                          us_json_number(point[1]), us_json_number(point[2]))
                              : json_pack("[ii]", own.tile.x, own.tile.y);
    return json_pack("{so ss* so}", "at", at, "map", own.map, "steps", steps_json(way, false));
}

json_t *us_proof_json(const char *name, const us_level *level, const us_proof *proof) {
    json_t *traps = json_array();
    for (int i = 0; i < proof->trap_count; i++)
        traps = us_json_push(traps, trap_json(level, &proof->traps[i]));
    return json_pack(
        "{ss so so so so so so so s{sb sb sb sb} so so}", "name", name, "completable",
        proof->completable == US_UNDECIDED ? json_null()
                                           : json_boolean(proof->completable == US_PROVED_YES),
        "shortest", us_json_number(proof->way ? proof->way->length * us_level_unit(level) : NAN),
        "order", steps_json(proof->way, true), "steps", steps_json(proof->way, false), "traps",
        traps, "unreachable", names_json(proof->unreachable, proof->unreachable_count), "skippable",
        names_json(proof->skippable, proof->skippable_count), "proved", "shortest",
        proof->is_shortest, "traps", proof->all_traps, "unreachable", proof->all_unreachable,
        "skippable", proof->all_skippable, "not_understood",
        us_json_strings(proof->unknowns, proof->unknown_count), "doubt",
        proof->doubt ? text_json(proof->doubt) : json_null());
}
