/* An editor's objects that do something: switches, warps, enemies, scripted events and the like. */
#pragma once

#include "lab/levels/draft/warps.h"
#include "lab/levels/logic/fixtures.h"

typedef struct us_device {
    us_fixture fixture; /* It gets its box once the maps are joined. */
    us_box box;         /* In cells. */
    us_plain key;       /* The tag of the key or the flag that it asks for, or empty. */

    /* The rest are for a teleporter. */
    us_warp warp;
    const char *id;
    us_plain twin; /* Two that share this tag lead to each other. */
    size_t prop;   /* 1 and up: the door or exit that it replaces, if it leads somewhere. */
    bool arrives;  /* It does, at its mechanism's `to`. */
    bool leaves;   /* It leads to a map that is no part of the level. */
} us_device;

/* Takes the device as it is, so its texts must last as long as the draft. */
bool us_devices_add(us_draft *draft, const us_device *device, us_error *error);

/* The kind of mechanism that an object is, by the choices or else by its names; or -1. */
int us_object_mechanism(const us_draft *draft, const us_editor_object *object);

/*
 * Adds a device if the object is one, and says whether it was. `kind` is what
 * us_object_mechanism() gives; with -1 it may still be an event, or pass on what it hears.
 */
bool us_devices_add_object(us_draft *draft, const us_editor_object *object, int kind, bool *added,
                           us_error *error);

/* Fills in what a door or a device listens to. */
bool us_fixture_read_inputs(us_draft *draft, const us_editor_object *object, us_fixture *fixture,
                            us_error *error);

/* Whether its properties say that it waits for something. A key's "key" is only its name. */
bool us_object_has_conditions(const us_draft *draft, const us_editor_object *object, bool is_key);

/* Notes the objects that this one refers to. A reader does so for all before it adds any. */
void us_devices_note_wires(us_draft *draft, json_t *properties);
bool us_object_is_wired(const us_draft *draft, const char *id);

/* Flags that are made of ids, or of names that hold on one map only. */
typedef enum us_address { US_TO_OBJECT = '>', US_FROM_OBJECT = '<', US_TO_WALL = '#' } us_address;
void us_put_addresses(us_text *flags, us_address address, int scope, us_span ids);

/* Those that the conventions have on from the start. NULL on failure. */
const char *us_given_flags(us_draft *draft, us_error *error);

/* Moves a text to the draft's pool, and frees it. NULL on failure. */
const char *us_draft_keep_text(us_draft *draft, us_text *text, us_error *error);
