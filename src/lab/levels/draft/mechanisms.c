#include "lab/levels/draft/mechanisms.h"

#include <string.h>

static const struct {
    const char *one, *several, *outcome;
} words[US_MECHANISMS] = {
    [US_WARP] = {"a warp", "warps",
                 "Bots take no warps, so they reach only the floor that they can walk to"},
    [US_IGNORED_SWITCH] = {"a switch", "switches", "Bots use no switches"},
    [US_WORKED_DOOR] = {"a door that a switch or an event opens",
                        "doors that switches or events open",
                        "For bots, such a door is open from the start"},
    [US_IGNORED_BARRIER] = {"a wall with a key, which the game may lift",
                            "walls with a key, which the game may lift",
                            "For bots, such a wall stays; " US_PARAM
                            "object id:NUMBER=none takes one away"},
    [US_LEDGE] = {"a ledge that is crossed one way only",
                  "tiles of ledge that are crossed one way only", "Bots cross ledges both ways"},
};

void us_mechanism_count(us_draft *draft, us_ignored kind, const char *name, us_box box) {
    if (draft->mechanisms[kind].count++ == 0)
        draft->mechanisms[kind].first = us_whereabouts_of(name, box);
}

static void keep_wires(us_draft *draft, const us_editor_object *object) {
    for (void *at = json_object_iter(object->properties); at;
         at = json_object_iter_next(object->properties, at)) {
        us_span ids = us_span_of(us_json_get_text(json_object_iter_value(at), "ref"));
        for (us_span id; (id = us_span_word(&ids)).length > 0;)
            json_object_setn_new(draft->wired, id.bytes, id.length, json_null());
    }
}

bool us_mechanism_notice(us_draft *draft, const us_editor_object *object, int role) {
    if (role == US_ROLE_WALL && json_string_length(us_object_property(object, "key")) > 0) {
        us_mechanism_count(draft, US_IGNORED_BARRIER, object->name, object->box);
        return true;
    }
    if ((role == US_ROLE_NONE || role == US_ROLE_DOOR) && us_object_is_warp(object)) {
        us_mechanism_count(draft, US_WARP, object->name, object->box);
        return true;
    }
    if (role != US_ROLE_NONE)
        return false;
    keep_wires(draft, object);
    if (!us_name_has_word(*object->kind ? object->kind : object->name,
                          "switch button lever pressureplate"))
        return false;
    json_object_set_new(draft->wired, object->id, json_null());
    us_mechanism_count(draft, US_IGNORED_SWITCH, object->name, object->box);
    return true;
}

bool us_mechanism_works_door(us_draft *draft, const us_prop *door) {
    bool wired = *door->id && json_object_get(draft->wired, door->id);
    us_span links = us_span_of(door->links);
    for (us_span id; (id = us_span_word(&links)).length > 0;)
        wired |= json_object_getn(draft->wired, id.bytes, id.length) != NULL;
    if (wired)
        us_mechanism_count(draft, US_WORKED_DOOR, "", door->box);
    return wired;
}

void us_mechanisms_warn(us_draft *draft) {
    for (int kind = 0; kind < US_MECHANISMS; kind++) {
        int count = draft->mechanisms[kind].count;
        const char *first = draft->mechanisms[kind].first.text;
        if (count == 1)
            us_draft_note(draft, true, "the map has %s, %s. %s", words[kind].one, first,
                          words[kind].outcome);
        else if (count > 1)
            us_draft_note(draft, true, "the map has %d %s, such as %s%s. %s", count,
                          words[kind].several, *first == '"' ? "" : "that ", first,
                          words[kind].outcome);
    }
}
