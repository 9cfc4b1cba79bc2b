/* Runs the unit tests of one file. usage: units runtime/world/sight */
#include "support/support.h"

#include <stdio.h>

static suite *suites;

void enrol(suite *own) {
    own->next = suites;
    suites = own;
}

int main(int count, char **words) {
    char ending[256];
    snprintf(ending, sizeof ending, "/tests/%s.c", count == 2 ? words[1] : "");
    for (const suite *s = suites; s; s = s->next)
        if (strstr(s->file, ending))
            return _cmocka_run_group_tests(words[1], s->tests, s->count, NULL, free_fixtures) != 0;
    fprintf(stderr, "Name one file of tests, as in: units runtime/world/sight\n");
    return 2;
}
