#include "lab/levels/draft/devices.h"

#include "lab/levels/draft/roles.h"
#include "lab/levels/logic/conventions.h"
#include "lab/levels/logic/stated.h"

enum { MOST_DEVICES = 100000, LONGEST_NAME = 60 };

static const char *const usual_names[US_TELEPORTER] = {
    [US_SWITCH] = "switch switches button buttons lever levers",
    [US_PLATE] = "plate plates pressureplate trigger triggers triggerarea",
    [US_ENEMY] = "enemy enemies monster monsters boss",
    [US_HAZARD] = "hazard hazards spikes lava trap traps pit pits",
    [US_CHECKPOINT] = "checkpoint checkpoints savepoint",
    [US_SECRET] = "secret secrets",
    [US_REGION] = "region regions",
};

/* Properties by which an object names what works it, and what it works. */
#define WORKED_BY "switch switches openedby triggeredby controlledby activatedby"
#define ASKS_FOR "requires needs key lockedwith lockedby requiredkey"
static const char *const works = "opens unlocks target targets activates triggers door doors";

/* Conditions that say how an event is set off, and not when. */
#define ON_ENTRY "charat playerat onplayerenter onenter charmoved"
#define ON_USE "buttonpressed charfacingtile playerfacingtile onuse oninteract"
#define ON_EITHER ON_ENTRY " " ON_USE " charfacing playerfacing"

bool us_devices_add(us_draft *draft, const us_device *device, us_error *error) {
    if (draft->device_count == MOST_DEVICES)
        return US_FAIL(error, "there are more than %d warps, edges and the like; remove some",
                       MOST_DEVICES);
    if (!us_grow(&draft->devices, &draft->device_capacity, draft->device_count + 1, sizeof *device,
                 error))
        return false;
    draft->devices[draft->device_count++] = *device;
    return true;
}

const char *us_draft_keep_text(us_draft *draft, us_text *text, us_error *error) {
    const char *kept = !us_text_check(text, error) ? NULL
                       : text->length == 0
                           ? ""
                           : us_pool_string(draft->pool, text->bytes, text->length, error);
    us_text_free(text);
    return kept;
}

const char *us_given_flags(us_draft *draft, us_error *error) {
    us_text flags = {0};
    us_put_given_flags(&flags, draft->choices->json);
    return us_draft_keep_text(draft, &flags, error);
}

void us_put_addresses(us_text *flags, us_address address, int scope, us_span ids) {
    for (us_span id; (id = us_span_word(&ids)).length > 0;)
        us_text_print(flags, "@%c%d:%.*s ", address, scope, US_QUOTED(id));
}

static us_span ids_in(const json_t *value) {
    return us_span_of(us_json_get_text(value, "ref"));
}

void us_devices_note_wires(us_draft *draft, json_t *properties) {
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        for (us_span ids = ids_in(json_object_iter_value(at)), id;
             (id = us_span_word(&ids)).length > 0;)
            json_object_setn_new_nocheck(draft->wired, id.bytes, id.length, json_null());
}

bool us_object_is_wired(const us_draft *draft, const char *id) {
    return *id && json_object_get(draft->wired, id);
}

static int kind_named(const char *name) {
    if (us_name_has_word(name, "spawn spawner spawns patrol path waypoint wall"))
        return -1;
    for (int kind = 0; kind < US_TELEPORTER; kind++)
        if (us_name_has_word(name, usual_names[kind]) &&
            (kind <= US_PLATE || !us_name_has_word(name, "door key")))
            return kind;
    return -1;
}

int us_object_mechanism(const us_draft *draft, const us_editor_object *object) {
    const char *chosen = us_object_chosen_word(draft, object);
    if (chosen)
        return us_mechanism_called(chosen);
    us_role_reading reading = us_object_reading(draft, object);
    bool passage = reading.role == US_ROLE_DOOR || reading.role == US_FIND_EXIT ||
                   (reading.role == US_ROLE_START && reading.certainty != US_SURE);
    if (reading.certainty == US_CHOSEN)
        return -1;
    if ((reading.role == US_ROLE_NONE || passage) && us_object_is_warp(draft, object))
        return US_TELEPORTER;
    if (reading.role == US_ROLE_NONE &&
        us_name_has_word(*object->kind ? object->kind : object->name, "barrier") &&
        us_property_given(object->properties, ASKS_FOR))
        return US_BARRIER;
    int kind = kind_named(*object->kind ? object->kind : object->name);
    for (int i = 0; kind < 0 && i < US_TELEPORTER; i++)
        kind = us_name_is_tagged(object->name, us_mechanism_kinds[i]) ? i : -1;
    /* "Door switch" is no door. */
    if (reading.role != US_ROLE_NONE)
        return reading.certainty == US_SURE_IF_PAIRED && kind <= US_PLATE ? kind : -1;
    for (int i = 0; kind < 0 && !*object->kind && object->layer && i < US_TELEPORTER; i++)
        kind = us_name_is(object->layer, usual_names[i]) && kind_named(object->name) < 0 &&
                       !us_name_has_word(object->name, "spawn patrol path waypoint")
                   ? i
                   : -1;
    return kind;
}

/* "is variable_set a:yes", "not party_size 3", "!a" or "a". Returns its verb. */
static us_plain put_condition(us_text *needs, us_span text, const json_t *sent) {
    us_span rest = text;
    us_plain first = us_plain_of(us_span_word(&rest));
    text = us_span_trimmed(us_is_among(first.text, "is not") ? rest : text);
    bool off = strcmp(first.text, "not") == 0 || us_span_starts(text, "!");
    rest = text;
    us_plain verb = us_plain_of(us_span_word(&rest));
    us_text flag = {0};
    us_put_flag(&flag, "", us_is_among(verb.text, "variableset flagset") ? rest : text);
    /* An event that waits for its own flag to be off only means to happen once. */
    if (flag.length > 0 && !us_is_among(verb.text, ON_EITHER) &&
        !(off && us_flags_are_sent(sent, us_text_string(&flag))))
        us_text_print(needs, "%s%s", off ? "!" : "", us_text_string(&flag));
    us_text_free(&flag);
    return verb;
}

/* Returns the kind of mechanism that its conditions make of an event, or else US_FIXTURE_RELAY. */
static int put_conditions(us_text *needs, const us_draft *draft, json_t *properties,
                          const char *sends) {
    json_t *sent = json_object();
    for (us_span rest = us_span_of(sends ? sends : ""), flag;
         (flag = us_span_word(&rest)).length > 0;)
        json_object_setn_new_nocheck(sent, flag.bytes, flag.length, json_null());
    int kind = US_FIXTURE_RELAY;
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const char *name = json_object_iter_key(at);
        if (!us_word_means(draft->choices->json, us_span_of(name), US_MEANS_CONDITION))
            continue;
        us_plain verb = put_condition(needs, us_span_of(us_json_get_text(properties, name)), sent);
        int own = us_is_among(verb.text, ON_USE)     ? US_SWITCH
                  : us_is_among(verb.text, ON_ENTRY) ? US_PLATE
                                                     : US_FIXTURE_RELAY;
        kind = US_MIN(kind, own);
    }
    json_decref(sent);
    return kind;
}

static void put_names(us_text *flags, us_span names) {
    while (names.length > 0) {
        us_span name = us_span_take(&names, ',');
        us_put_flag(flags, "", name);
        /* A door is known by its tag. */
        us_plain plain = us_plain_of(name), tag = us_lock_tag(plain.text);
        if (strcmp(plain.text, tag.text) != 0 && !memchr(name.bytes, ':', name.length))
            us_put_flag(flags, "", us_span_of(tag.text));
    }
}

bool us_fixture_read_inputs(us_draft *draft, const us_editor_object *object, us_fixture *fixture,
                            us_error *error) {
    us_text hears = {0}, needs = {0};
    const json_t *by = us_object_property(object, WORKED_BY);
    us_put_addresses(&hears, US_TO_OBJECT, draft->scope, us_span_of(object->id));
    us_put_addresses(&hears, US_FROM_OBJECT, draft->scope, ids_in(by));
    if (json_is_string(by))
        for (us_span rest = us_span_of(json_string_value(by)); rest.length > 0;)
            us_put_name_heard(&hears, us_plain_of(us_span_take(&rest, ',')));
    const json_t *unless = us_object_property(object, "unless");
    for (us_span rest = us_span_of(json_is_string(unless) ? json_string_value(unless) : "");
         rest.length > 0;)
        us_put_flag(&needs, "!", us_span_take(&rest, ','));
    for (us_span ids = ids_in(unless), id; (id = us_span_word(&ids)).length > 0;) {
        us_text_put(&needs, "!");
        us_put_addresses(&needs, US_FROM_OBJECT, draft->scope, id);
    }
    put_conditions(&needs, draft, object->properties, fixture->sends);
    /* What a door asks for may be a key, which is not known yet. */
    if (fixture->mechanism.kind < US_FIXTURE_DOOR)
        us_put_addresses(&needs, US_FROM_OBJECT, draft->scope,
                         ids_in(us_object_property(object, ASKS_FOR)));
    fixture->starts_open = fixture->mechanism.kind == US_HAZARD ||
                           us_says_yes(us_object_property(object, "open isopen opened"));
    fixture->hears = us_draft_keep_text(draft, &hears, error);
    fixture->needs = us_draft_keep_text(draft, &needs, error);
    return fixture->hears && fixture->needs;
}

/* Returns whether it has a fight among its actions. */
static bool put_sends(us_text *sends, const us_draft *draft, const us_editor_object *object,
                      int kind) {
    const json_t *choices = draft->choices->json;
    bool fights = false;
    for (void *at = json_object_iter(object->properties); at;
         at = json_object_iter_next(object->properties, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        us_span text = us_span_of(us_json_get_text(object->properties, name)), arguments;
        us_plain plain = us_plain_name(name);
        if (!us_is_among(plain.text, WORKED_BY " unless " ASKS_FOR))
            us_put_addresses(sends, US_TO_OBJECT, draft->scope, ids_in(value));
        if (kind >= 0 && us_is_among(plain.text, works))
            put_names(sends, text);
        if (us_action_means(choices, name, value, US_MEANS_SETS, &arguments))
            put_names(sends, arguments);
        if (us_action_means(choices, name, value, US_MEANS_LIFTS, &arguments))
            us_put_addresses(sends, US_TO_WALL, draft->scope,
                             us_span_of(us_lock_tag(us_plain_of(arguments).text).text));
        fights |= us_is_among(us_plain_of(us_span_word(&text)).text, "startbattle wildencounter");
    }
    const char *name = *object->name ? object->name : object->kind;
    if (kind >= 0)
        us_put_addresses(sends, US_FROM_OBJECT, draft->scope, us_span_of(object->id));
    /* "Enemy 1" and "Trigger 1" are only numbered, and have nothing to do with "Door 1". */
    if (kind == US_SWITCH || (kind == US_PLATE && (us_name_has_word(name, "plate") ||
                                                   us_name_has_word(object->kind, "plate"))))
        us_put_name_sent(sends, name, us_name_tag(name, usual_names[kind]));
    return fights;
}

static void read_figures(us_draft *draft, const us_editor_object *object, us_fixture *fixture) {
    us_mechanism *m = &fixture->mechanism;
    bool is_pit = us_name_is(*object->kind ? object->kind : object->name, "pit pits");
    us_error fault;
    m->no_entry = m->kind == US_BARRIER ? US_EAST | US_SOUTH | US_WEST | US_NORTH : 0;
    if (m->kind > US_HAZARD)
        return;
    m->strength = m->kind == US_ENEMY    ? US_USUAL_ENEMY_STRENGTH
                  : m->kind != US_HAZARD ? 0
                  : is_pit               ? US_DEADLY
                                         : US_USUAL_HAZARD_STRENGTH;
    m->range = m->kind == US_ENEMY && !fixture->optional ? US_USUAL_ENEMY_TILES : 0;
    if (!us_fixture_read_figures(fixture, object->properties, &fault))
        us_draft_unknown(draft, "some properties of %s were left out, as %s",
                         us_whereabouts_of(draft, object->name, object->box).text, fault.message);
    m->range *= m->kind == US_HAZARD ? 0 : (float)draft->tile.x;
}

/* An object with no role is an event if it sets something, and a relay if nothing sets it off. */
static bool read_event(us_draft *draft, const us_editor_object *object, bool fights,
                       us_fixture *fixture, us_error *error) {
    us_text needs = {0};
    int kind = put_conditions(&needs, draft, object->properties, fixture->sends);
    us_text_free(&needs);
    fixture->mechanism.kind = fights && kind != US_FIXTURE_RELAY ? US_ENEMY : kind;
    fixture->optional = true;
    if (!us_fixture_read_inputs(draft, object, fixture, error))
        return false;
    us_span rest = us_span_of(fixture->needs), first = us_span_word(&rest);
    /* One that waits for several flags is not followed, so what it would set stays off. */
    if (kind == US_FIXTURE_RELAY && first.length > 0)
        fixture->hears = us_span_word(&rest).length > 0 ? "" : fixture->needs;
    return true;
}

bool us_object_has_conditions(const us_draft *draft, const us_editor_object *object, bool is_key) {
    const json_t *condition =
        us_property_meaning(draft->choices->json, object->properties, US_MEANS_CONDITION);
    const json_t *asked =
        us_property_given(object->properties, is_key ? "requires needs" : ASKS_FOR);
    return !draft->choices->guesses &&
           ((asked && !us_says_no(asked)) || json_string_length(condition) > 0 ||
            us_property_given(object->properties, "unless"));
}

static bool keep_span(us_draft *draft, us_span *span, us_error *error) {
    return span->length == 0 ||
           (span->bytes = us_pool_string(draft->pool, span->bytes, span->length, error));
}

static bool read_teleporter(us_draft *draft, const us_editor_object *object, us_device *device,
                            us_error *error) {
    static const char *const words = "teleporter portal";
    us_warp_read(draft, object, &device->warp);
    if (us_name_has_word(object->name, words) || us_name_has_word(object->kind, words) ||
        us_object_chosen_word(draft, object))
        device->twin = us_name_tag(*object->name ? object->name : object->kind, words);
    device->id = us_pool_string(draft->pool, object->id, strlen(object->id), error);
    return device->id && keep_span(draft, &device->warp.map, error) &&
           keep_span(draft, &device->warp.mark, error);
}

static bool name_device(us_draft *draft, const us_editor_object *object, us_device *device,
                        us_error *error) {
    us_text name = {0};
    us_text_put_printable(&name, *object->name ? object->name : object->kind);
    us_span kept = us_span_cut(us_span_of(us_text_string(&name)), LONGEST_NAME);
    device->fixture.mechanism.name = us_pool_string(draft->pool, kept.bytes, kept.length, error);
    us_text_free(&name);
    return device->fixture.mechanism.name != NULL;
}

bool us_devices_add_object(us_draft *draft, const us_editor_object *object, int kind, bool *added,
                           us_error *error) {
    us_device device = {.fixture.mechanism.kind = kind, .box = us_object_footing(draft, object)};
    us_fixture *fixture = &device.fixture;
    us_text sends = {0};
    bool fights = kind <= US_ENEMY && put_sends(&sends, draft, object, kind);
    *added = kind >= 0 || sends.length > 0;
    if (!(fixture->sends = us_draft_keep_text(draft, &sends, error)) || !*added)
        return fixture->sends != NULL;
    /* Most triggers play a sound or show a text. */
    fixture->optional = kind == US_PLATE;
    if (!(kind < 0 ? read_event(draft, object, fights, fixture, error)
                   : us_fixture_read_inputs(draft, object, fixture, error)))
        return false;
    const json_t *asked = us_object_property(object, kind >= 0 ? ASKS_FOR : "");
    if (json_is_string(asked))
        device.key = us_lock_tag(json_string_value(asked));
    read_figures(draft, object, fixture);
    return name_device(draft, object, &device, error) &&
           (kind != US_TELEPORTER || read_teleporter(draft, object, &device, error)) &&
           us_devices_add(draft, &device, error);
}
