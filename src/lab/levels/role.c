#include "lab/levels/role.h"

#include "lab/text/scan.h"

static const char *const names[] = {
    [US_FIND_TARGET] = "target", [US_FIND_EXIT] = "exit",   [US_FIND_KEY] = "key",
    [US_FIND_PICKUP] = "pickup", [US_ROLE_START] = "start", [US_ROLE_DOOR] = "door",
    [US_ROLE_WALL] = "wall",     [US_ROLE_NONE] = "none"};

int us_role_called(const char *word) {
    for (int role = 0; role < US_COUNT(names); role++)
        if (us_span_is(us_span_of(word), names[role]))
            return role;
    return -1;
}

const char *us_role_name(int role) {
    return names[role];
}
