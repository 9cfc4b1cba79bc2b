/* Numbers that ISO C does not name. */
#pragma once

#define US_PI 3.14159265358979323846
