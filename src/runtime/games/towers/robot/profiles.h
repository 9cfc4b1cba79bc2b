/* The robot's three difficulties, as in Boriero's thesis. */
#pragma once

/* Of easy, medium and hard, in metres a second. */
extern const float us_profile_speeds[3];
