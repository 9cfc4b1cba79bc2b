/*
 * What a persona has learnt of a level's switches, plates, enemies and gates. It sees no wiring: it
 * takes a gate that has opened to be the doing of what it last worked. No recording backs this.
 */
#pragma once

#include "runtime/playtest/persona/memory.h"

typedef struct us_known_device {
    bool known, spent;
    bool tried;     /* In this life, or since it last started over. */
    bool idle;      /* That try changed nothing. */
    bool timed;     /* It has been seen to tick. */
    bool explained; /* It is known to open some gate. */
    bool wanted;    /* By the errands in hand. */
    int8_t kind, key;
    int tries;
    int tried_at; /* An epoch; -1 until it has seen what a press did. */
} us_known_device;

typedef struct us_known_gate {
    bool known, has_door, wanted;
    bool shut, shut_at_first; /* As it was seen. */
    bool entered;             /* It has gone to its door since that opened. */
    int8_t key;
    int seen_at;  /* An epoch. */
    int letdowns; /* How often it was still shut, when it might not have been. */
    int cause;    /* The device that is thought to open it, plus 1. */
    int failures; /* Of that device to do so. */
    int attempts; /* To get through by it, since the last news. */
} us_known_gate;

typedef struct us_devices {
    us_player_memory *memory;
    const us_level *level;
    us_known_device *of;  /* By mechanism. */
    us_known_gate *gates; /* By lock. */

    /* An epoch ends with each change that it has made, and each key. */
    int epoch, key_epoch;
    us_keyring keys;
    int changes;                /* As last observed. */
    int last, last_at;          /* What it last worked, plus 1, and the epoch which that began. */
    float worked_at, ticked_at; /* In seconds: when that was, and the last that a timer ran. */
    bool pressed;               /* A switch, on the last tick. */
    bool desperate;             /* It has started over, and tries even what it has no key for. */
    int looks_left; /* At so many more gates it will look for what the last switch opened. */

    /* It is to work a gate's cause, and then go through to the floor `beyond`. 0 for none. */
    int gate, beyond;
    bool opening; /* It is still on the first half of that. */
} us_devices;

/* The level must have logic. */
bool us_devices_create(us_devices *devices, us_player_memory *memory, const us_level *level,
                       us_pool *pool, us_error *error);

/* On each tick. Returns whether it has worked or tried anything, and so should think again. */
bool us_devices_watch(us_devices *devices, const us_explore_observation *now);

/* Whether to press `use` for a switch at hand. It then counts as tried. */
bool us_devices_press(us_devices *devices, const us_explore_observation *now);

/* Takes in a view, before the memory does, and the devices in it. Returns whether any is news. */
bool us_devices_look(us_devices *devices, us_seen_cells view, us_list in_sight,
                     const us_explore_observation *now);

/* It has found a key, or a target that might have been one. */
void us_devices_note_keys(us_devices *devices, const us_explore_observation *now);

/* Counts a device as tried, with no more known of it. */
void us_devices_try(us_devices *devices, int number);

/* Sets out to open an openable gate. */
void us_devices_set_out(us_devices *devices, int gate, int beyond);

/* Ends that. `hopeless` leaves the gate shut until the next news. */
void us_devices_leave_gate(us_devices *devices, bool hopeless);

/* It has made some progress, so each gate is worth its attempts again. */
void us_devices_take_heart(us_devices *devices);

/* The level has begun afresh. It keeps what it knows of causes. */
void us_devices_start_afresh(us_devices *devices);
