/* What keeps one client from spoiling the study for the rest. All of it is for one thread, and none
 * is stored. */
#pragma once

#include "lab/text/scan.h"

/* A bucket holds `burst` requests, and fills again at `a_second`. */
typedef struct us_rate {
    double burst, a_second;
} us_rate;

/* Starts as {0}. */
typedef struct us_throttle {
    struct us_bucket {
        uint64_t key;
        double used, at;
    } buckets[4096];
} us_throttle;

/* Whether whoever `key` stands for may make a request that counts as `cost`, at `now`. */
bool us_throttle_allows(us_throttle *throttle, us_span key, us_rate rate, double cost, double now);

typedef struct us_connection {
    int socket;
    const char *secret; /* Of the request in hand, if any. */
    bool served;        /* A worker has its request. */
    struct us_connection *older, *newer;
} us_connection;

/* The open connections, by when each was last answered. Starts as {0}. */
typedef struct us_connections {
    us_connection *oldest, *newest;
    int count;
} us_connections;

/* How many have a request in hand with this secret. */
int us_connections_with(const us_connections *all, const char *secret);

/* Makes it the newest, whether or not it was among them. */
void us_connection_refresh(us_connections *all, us_connection *connection);
void us_connection_remove(us_connections *all, us_connection *connection);

/* With over `most`, hangs up on the one that has been idle longest. So slow clients cannot take all
 * the room. */
void us_connections_make_room(us_connections *all, int most);
