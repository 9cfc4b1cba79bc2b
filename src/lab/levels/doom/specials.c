/* The numbers and their meanings are those of the Boom editing reference. */
#include "lab/levels/doom/specials.h"

#include "runtime/base/memory.h"

/* In units in a second. The game has 35 ticks in one. */
enum { CREEPING = 35, DOOR = 70, LIFT = 140, BLAZING = 280 };
enum { BLUE = 1 << US_BLUE, YELLOW = 1 << US_YELLOW, RED = 1 << US_RED, ALL = BLUE | YELLOW | RED };

#define FLOOR(aim_, amount_, change_)                                                              \
    { .deed = US_MOVES_FLOOR, .aim = (aim_), .amount = (amount_), .change = (change_) }
#define CEILING(aim_, amount_)                                                                     \
    { .deed = US_MOVES_CEILING, .aim = (aim_), .amount = (amount_) }
#define DOOR_TRIP(speed_, keys_)                                                                   \
    { .deed = US_DOOR_TRIP, .speed = (speed_), .wait = 4, .keys = (keys_) }
#define LIFT_TRIP(speed_)                                                                          \
    { .deed = US_LIFT_TRIP, .aim = US_LOWEST_FLOOR, .speed = (speed_), .wait = 3 }

/* The types of a row are W1, WR, S1, SR, G1, GR, D1 and DR: by us_trigger_kind, once and again. */
static const struct {
    int16_t types[8];
    us_special special;
} rows[] = {
    {{4, 90, 29, 63, 0, 0, 0, 1}, DOOR_TRIP(DOOR, 0)},
    {{108, 105, 111, 114, 0, 0, 0, 117}, DOOR_TRIP(BLAZING, 0)},
    {{[7] = 26}, DOOR_TRIP(DOOR, BLUE)},
    {{[7] = 27}, DOOR_TRIP(DOOR, YELLOW)},
    {{[7] = 28}, DOOR_TRIP(DOOR, RED)},
    {{2, 86, 103, 61, 0, 46, 31}, {.deed = US_OPENS_DOOR}},
    {{109, 106, 112, 115, 0, 0, 118}, {.deed = US_OPENS_DOOR}},
    {{0, 0, 133, 99, 0, 0, 32}, {US_OPENS_DOOR, .keys = BLUE}},
    {{0, 0, 137, 136, 0, 0, 34}, {US_OPENS_DOOR, .keys = YELLOW}},
    {{0, 0, 135, 134, 0, 0, 33}, {US_OPENS_DOOR, .keys = RED}},
    {{3, 75, 50, 42}, {US_SHUTS_DOOR, .speed = DOOR}},
    {{110, 107, 113, 116}, {US_SHUTS_DOOR, .speed = BLAZING}},

    {{38, 82, 23, 60}, FLOOR(US_LOWEST_FLOOR, 0, US_KEEPS)},
    {{37, 84, 159, 177}, FLOOR(US_LOWEST_FLOOR, 0, US_COPIES_NEIGHBOUR)},
    {{119, 128, 18, 69}, FLOOR(US_NEXT_FLOOR_UP, 0, US_KEEPS)},
    {{130, 129, 131, 132}, FLOOR(US_NEXT_FLOOR_UP, 0, US_KEEPS)},
    {{22, 95, 20, 68, 47}, FLOOR(US_NEXT_FLOOR_UP, 0, US_CLEARS)},
    {{219, 220, 221, 222}, FLOOR(US_NEXT_FLOOR_DOWN, 0, US_KEEPS)},
    {{5, 91, 101, 64, 24}, FLOOR(US_LOWEST_CEILING, 0, US_KEEPS)},
    {{56, 94, 55, 65}, FLOOR(US_LOWEST_CEILING, -8, US_KEEPS)},
    {{19, 83, 102, 45}, FLOOR(US_HIGHEST_FLOOR, 0, US_KEEPS)},
    {{36, 98, 71, 70}, FLOOR(US_HIGHEST_FLOOR, 8, US_KEEPS)},
    {{58, 92, 161, 180}, FLOOR(US_OWN_FLOOR, 24, US_KEEPS)},
    {{143, 148, 15, 66}, FLOOR(US_OWN_FLOOR, 24, US_KEEPS)},
    {{59, 93, 160, 179}, FLOOR(US_OWN_FLOOR, 24, US_COPIES_FRONT)},
    {{144, 149, 14, 67}, FLOOR(US_OWN_FLOOR, 32, US_KEEPS)},
    {{142, 147, 140, 178}, FLOOR(US_OWN_FLOOR, 512, US_KEEPS)},
    {{30, 96, 158, 176}, FLOOR(US_BY_TEXTURE, 1, US_KEEPS)},
    {{153, 154, 189, 190}, FLOOR(US_OWN_FLOOR, 0, US_COPIES_FRONT)},
    {{239, 240, 241, 78}, FLOOR(US_OWN_FLOOR, 0, US_COPIES_NEIGHBOUR)},

    {{145, 152, 41, 43}, CEILING(US_OWN_FLOOR, 0)},
    {{44, 72, 167, 187}, CEILING(US_OWN_FLOOR, 8)},
    {{40, 151, 166, 186}, CEILING(US_HIGHEST_CEILING, 0)},
    {{199, 201, 203, 205}, CEILING(US_LOWEST_CEILING, 0)},
    {{200, 202, 204, 206}, CEILING(US_HIGHEST_FLOOR, 0)},
    {{25, 73, 49, 184}, {.deed = US_STARTS_CRUSHER}},
    {{6, 77, 164, 183}, {.deed = US_STARTS_CRUSHER}},
    {{141, 150, 165, 185}, {.deed = US_STARTS_CRUSHER}},

    {{10, 88, 21, 62}, LIFT_TRIP(LIFT)},
    {{121, 120, 122, 123}, LIFT_TRIP(BLAZING)},
    {{53, 87, 162, 181}, {US_STARTS_PLATFORM, .speed = CREEPING, .wait = 3}},
    {{227, 228, 229, 230}, {US_MOVES_BOTH, .aim = US_NEXT_FLOOR_UP}},
    {{231, 232, 233, 234}, {US_MOVES_BOTH, .aim = US_NEXT_FLOOR_DOWN}},
    {{235, 236, 237, 238}, {US_MOVES_BOTH, .aim = US_MODEL_FLOOR}},
    {{8, 256, 7, 258}, {US_BUILDS_STAIRS, .amount = 8}},
    {{100, 257, 127, 259}, {US_BUILDS_STAIRS, .amount = 16}},
    {{146, 155, 9, 191}, {.deed = US_RAISES_DONUT}},

    {{52, 0, 11, 0, 197}, {.deed = US_ENDS_LEVEL}},
    {{124, 0, 51, 0, 198}, {US_ENDS_LEVEL, .amount = 1}},
    {{39, 97}, {.deed = US_TELEPORTS}},
    {{207, 208}, {.deed = US_TELEPORTS}},
    {{243, 244}, {US_TELEPORTS_TO_LINE, .amount = 1}},
    {{262, 263}, {US_TELEPORTS_TO_LINE, .amount = -1}},
};

static const int16_t idle_types[] = {
    0,
    /* Doors that shut and open again, for which a player can wait. */
    16, 76, 175, 196,
    /* Stops. A crusher or a platform that has been started is taken to run on. */
    54, 57, 74, 89, 163, 168, 182, 188,
    /* Teleporters for monsters. */
    125, 126, 264, 265, 266, 267, 268, 269,
    /* Light. */
    12, 13, 17, 35, 79, 80, 81, 104, 138, 139, 156, 157, 169, 170, 171, 172, 173, 192, 193, 194,
    213, 261,
    /* Textures that scroll, skies, glass and water. */
    48, 85, 214, 215, 218, 242, 245, 246, 249, 250, 251, 254, 255, 260, 271, 272};

/* Boom's generalized types, which are fields of bits above these. */
enum {
    CRUSHERS = 0x2f80,
    STAIRS = 0x3000,
    LIFTS = 0x3400,
    LOCKED_DOORS = 0x3800,
    DOORS = 0x3c00,
    CEILINGS = 0x4000,
    FLOORS = 0x6000,
    PAST_GENERALIZED = 0x8000
};

static us_special floor_or_ceiling(int type) {
    static const us_aim aims[2][8] = {
        {US_HIGHEST_CEILING, US_LOWEST_CEILING, US_NEXT_CEILING_DOWN, US_HIGHEST_FLOOR,
         US_OWN_FLOOR, US_BY_TEXTURE, US_OWN_CEILING, US_OWN_CEILING},
        {US_HIGHEST_FLOOR, US_LOWEST_FLOOR, US_NEXT_FLOOR_DOWN, US_LOWEST_CEILING, US_OWN_CEILING,
         US_BY_TEXTURE, US_OWN_FLOOR, US_OWN_FLOOR}};
    static const int amounts[8] = {[5] = 1, 24, 32};
    bool is_floor = type >= FLOORS, up = type & 0x40;
    int target = type >> 7 & 7, change = is_floor ? type >> 10 & 3 : 0;
    return (us_special){is_floor ? US_MOVES_FLOOR : US_MOVES_CEILING,
                        target == 2 && up ? (is_floor ? US_NEXT_FLOOR_UP : US_NEXT_CEILING_UP)
                                          : aims[is_floor][target],
                        up ? amounts[target] : -amounts[target],
                        .change = change == 1   ? US_CLEARS
                                  : change != 3 ? US_KEEPS
                                  : type & 0x20 ? US_COPIES_NEIGHBOUR
                                                : US_COPIES_FRONT};
}

static us_special locked_door(int type, int speed) {
    static const int keys[8] = {ALL, RED, BLUE, YELLOW, RED, BLUE, YELLOW, ALL};
    int lock = type >> 6 & 7;
    us_special s = {type & 0x20 ? US_OPENS_DOOR : US_DOOR_TRIP, .speed = speed, .wait = 4,
                    .keys = keys[lock], .any_key = lock == 0};
    if (lock > 0 && !(type & 0x200))
        s.wrong_keys = lock == 7 ? ALL << US_COLOURS | ALL : s.keys << (lock < 4 ? US_COLOURS : 0);
    return s;
}

static us_special generalized(int type) {
    static const us_deed doors[] = {US_DOOR_TRIP, US_OPENS_DOOR, US_NO_DEED, US_SHUTS_DOOR};
    static const us_aim lifts[] = {US_LOWEST_FLOOR, US_NEXT_FLOOR_DOWN, US_LOWEST_CEILING,
                                   US_LOWEST_FLOOR};
    static const int door_waits[] = {1, 4, 9, 30}, lift_waits[] = {1, 3, 5, 10},
                     steps[] = {4, 8, 16, 24};
    int speed = DOOR << (type >> 3 & 3);
    if (type >= CEILINGS)
        return floor_or_ceiling(type);
    if (type >= DOORS)
        return (us_special){doors[type >> 5 & 3], .speed = speed,
                            .wait = door_waits[type >> 8 & 3]};
    if (type >= LOCKED_DOORS)
        return locked_door(type, speed);
    if (type >= LIFTS)
        return (us_special){(type >> 8 & 3) == 3 ? US_STARTS_PLATFORM : US_LIFT_TRIP,
                            lifts[type >> 8 & 3], .speed = speed,
                            .wait = lift_waits[type >> 6 & 3]};
    /* Stairs that can be built again go up and down by turns. */
    if (type >= STAIRS)
        return (us_special){type & 1 ? US_NOT_UNDERSTOOD : US_BUILDS_STAIRS,
                            .amount = steps[type >> 6 & 3] * (type & 0x100 ? 1 : -1),
                            .any_flat = type & 0x200};
    return (us_special){.deed = US_STARTS_CRUSHER};
}

static us_special with_trigger(us_special special, int column) {
    special.trigger = (us_trigger_kind)(column / 2);
    special.once = column % 2 == 0;
    return special;
}

us_special us_special_of(int type) {
    for (int i = 0; i < US_COUNT(idle_types); i++)
        if (idle_types[i] == type)
            return (us_special){.deed = US_NO_DEED};
    if (type >= CRUSHERS && type < PAST_GENERALIZED)
        return with_trigger(generalized(type), type & 7);
    for (int i = 0; i < US_COUNT(rows); i++)
        for (int column = 0; column < US_COUNT(rows->types); column++)
            if (rows[i].types[column] == type)
                return with_trigger(rows[i].special, column);
    return (us_special){.deed = US_NOT_UNDERSTOOD};
}
