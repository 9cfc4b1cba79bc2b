#include "lab/levels/draft/roles.h"

#include "lab/levels/draft/warps.h"

#include <string.h>

/* The usual names are as us_plain_of() leaves them, without a number at the end. */
#define PLAIN_STARTS "playerstart startpoint startingpoint startposition playerspawn"
#define LOOSE_STARTS "spawn spawnpoint entrance"

static const char *const usual_names[] = {
    [US_FIND_TARGET] = "target targets goal goals objective objectives",
    [US_FIND_EXIT] = "exit exits levelexit exitdoor finish end levelend endpoint",
    [US_FIND_KEY] = "key keys keycard ability abilities",
    [US_FIND_PICKUP] = "pickup pickups item items collectible collectibles collectable "
                       "coin coins gem treasure chest loot powerup",
    [US_ROLE_START] = "start player hero " PLAIN_STARTS " " LOOSE_STARTS,
    [US_ROLE_DOOR] = "door doors gate lockeddoor",
    [US_ROLE_WALL] = US_WALL_WORDS,
    [US_ROLE_NONE] = "",
};

/* Objects of these classes are often named after what they speak of, as "Door locked" is. */
static const char *const talking_kinds =
    "event interact dialog dialogue sign npc script sound music light text message note comment "
    "label decoration camera";
static const char *const creatures =
    "monster monsters enemy enemies mob mobs npc npcs creature creatures boss bosses";
/* A layer that is called so, or after creatures, holds nothing that is surely the player's. */
static const char *const scenery_layers =
    "dialog dialogs dialogue dialogues sign signs sound sounds audio light lights note notes "
    "comments "
    "labels decor decoration decorations camera cameras cutscene cutscenes patrol patrols";

static const us_role_reading no_role = {US_ROLE_NONE, US_SURE};

static us_role_reading read_name(const char *name) {
    for (int role = 0; *name && role < US_COUNT(usual_names); role++)
        if (us_name_is(name, usual_names[role]))
            return (us_role_reading){role,
                                     us_name_is(name, LOOSE_STARTS) ? US_SURE_IF_ALONE : US_SURE};
    if (us_name_has_word(name, "key"))
        return (us_role_reading){US_FIND_KEY,
                                 us_name_ends_with(name, "key") ? US_SURE : US_SURE_IF_PAIRED};
    return us_name_has_word(name, "door") ? (us_role_reading){US_ROLE_DOOR, US_SURE_IF_PAIRED}
                                          : no_role;
}

static const char *word_chosen_for(const us_draft *draft, const char *name) {
    json_t *chosen = json_object_get(draft->choices->json, "objects");
    for (void *at = json_object_iter(chosen); *name && at; at = json_object_iter_next(chosen, at))
        if (us_span_is(us_span_of(name), json_object_iter_key(at)))
            return json_string_value(json_object_iter_value(at));
    return NULL;
}

/* The narrowest choice wins. */
const char *us_object_chosen_word(const us_draft *draft, const us_editor_object *object) {
    char id[80];
    snprintf(id, sizeof id, "id:%s", object->id);
    const char *const names[] = {id, object->name, us_object_sort(object), object->kind};
    const char *word = NULL;
    for (int i = 0; !word && i < US_COUNT(names); i++)
        word = word_chosen_for(draft, names[i]);
    bool ignored = us_name_is(object->kind, "ignore") || us_name_is(object->name, "ignore") ||
                   us_name_is_tagged(object->name, "ignore") ||
                   json_is_true(us_object_property(object, "ignore"));
    return !word && ignored && !draft->choices->guesses ? "none" : word;
}

static us_role_reading chosen_by_property(const us_draft *draft, const us_editor_object *object) {
    for (void *at = json_object_iter(object->properties); at;
         at = json_object_iter_next(object->properties, at)) {
        const char *word = word_chosen_for(draft, json_object_iter_key(at));
        int role = word ? us_role_called(word) : -1;
        if (role >= 0 && role != US_ROLE_NONE && json_is_true(json_object_iter_value(at)))
            return (us_role_reading){role, US_CHOSEN};
    }
    return no_role;
}

static bool is_for_creatures(const us_editor_object *object) {
    for (void *at = json_object_iter(object->properties); at;
         at = json_object_iter_next(object->properties, at))
        if (us_name_has_word(json_object_iter_key(at), creatures))
            return true;
    return (object->layer && us_name_has_word(object->layer, creatures)) ||
           us_name_has_word(object->name, creatures) ||
           us_name_has_word(us_object_sort(object), creatures);
}

/* Monsters spawn too. The player's is called so, or is a mere spot with no name of its own. */
static us_role_reading read_spawn(const us_draft *draft, const us_editor_object *object) {
    const char *const names[] = {object->name, us_object_sort(object)};
    bool other_name = false;
    for (int i = 0; i < US_COUNT(names); i++) {
        us_role_reading own = read_name(names[i]);
        if (us_name_has_word(names[i], "player hero") ||
            (own.role == US_ROLE_START && own.certainty == US_SURE))
            return (us_role_reading){US_ROLE_START,
                                     is_for_creatures(object) ? US_DOUBTFUL : US_SURE};
        other_name |= *names[i] && own.role != US_ROLE_START;
    }
    if (is_for_creatures(object))
        return no_role;
    bool area = object->box.high.x - object->box.low.x > 2.01 * draft->tile.x ||
                object->box.high.y - object->box.low.y > 2.01 * draft->tile.y;
    return (us_role_reading){
        US_ROLE_START, other_name || (area && !object->upright) ? US_DOUBTFUL : US_SURE_IF_ALONE};
}

/* A class that has no role says that the object is something else, whatever its name suggests. */
static us_role_reading read_name_against_class(const us_draft *draft,
                                               const us_editor_object *object) {
    us_role_reading named = read_name(object->name);
    if (named.role == US_ROLE_NONE || us_name_is(object->name, PLAIN_STARTS))
        return named;
    if (us_name_is(object->kind, talking_kinds) &&
        (named.role == US_ROLE_WALL || !us_name_is(object->name, usual_names[named.role])))
        return no_role;
    if (named.role == US_ROLE_DOOR && us_object_is_warp(draft, object))
        return no_role;
    if (named.role == US_FIND_KEY || named.role == US_ROLE_DOOR)
        return (us_role_reading){named.role, US_SURE_IF_PAIRED};
    return (us_role_reading){named.role, named.role == US_ROLE_WALL ? US_SURE : US_DOUBTFUL};
}

static bool is_doubted_by_layer(const us_editor_object *object, int role) {
    bool plain = role == US_ROLE_START && (us_name_has_word(object->name, "player hero") ||
                                           us_name_has_word(object->kind, "player hero"));
    bool leads = role == US_ROLE_START || role == US_FIND_TARGET || role == US_FIND_EXIT ||
                 role == US_ROLE_DOOR;
    return leads && !plain && object->layer &&
           (us_name_has_word(object->layer, creatures) ||
            us_name_has_word(object->layer, scenery_layers));
}

us_role_reading us_object_reading(const us_draft *draft, const us_editor_object *object) {
    const char *chosen = us_object_chosen_word(draft, object);
    if (chosen)
        return (us_role_reading){us_role_called(chosen) < 0 ? US_ROLE_NONE : us_role_called(chosen),
                                 US_CHOSEN};
    us_role_reading reading = read_name(*object->kind ? object->kind : object->name);
    if (reading.role == US_FIND_PICKUP && (read_name(us_object_sort(object)).role == US_FIND_KEY ||
                                           read_name(object->name).role == US_FIND_KEY))
        return (us_role_reading){US_FIND_KEY, US_SURE};
    if (reading.role == US_ROLE_NONE && *object->kind)
        reading = read_name_against_class(draft, object);
    if (reading.certainty == US_SURE_IF_ALONE)
        reading = read_spawn(draft, object);
    /* A door to another map is no way through the wall that it is drawn on. */
    if (reading.role == US_ROLE_DOOR && us_object_is_warp(draft, object))
        reading.certainty = US_SURE_IF_PAIRED;
    if (is_doubted_by_layer(object, reading.role))
        reading.certainty = US_DOUBTFUL;
    return reading.role == US_ROLE_NONE ? chosen_by_property(draft, object) : reading;
}

void us_object_offer(const us_draft *draft, const us_editor_object *object, int role) {
    const char *use = role == US_ROLE_NONE ? "" : us_role_name(role);
    us_draft_offer(draft, "objects", object->kind, *object->name ? "" : use);
    us_draft_offer(draft, "objects", object->name, use);
}
