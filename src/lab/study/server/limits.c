#include "lab/study/server/limits.h"

#include "lab/platform/network.h"
#include "runtime/base/memory.h"
#include "runtime/base/random.h"

#include <assert.h>
#include <string.h>

bool us_throttle_allows(us_throttle *throttle, us_span key, us_rate rate, double cost, double now) {
    uint64_t hash = 1;
    for (size_t i = 0; i < key.length; i++)
        hash = us_seed_for(hash, (unsigned char)key.bytes[i]);
    struct us_bucket *bucket = &throttle->buckets[hash % US_COUNT(throttle->buckets)];
    double used =
        bucket->key == hash ? fmax(bucket->used - (now - bucket->at) * rate.a_second, 0) : 0;
    bool allowed = used + cost <= rate.burst;
    *bucket = (struct us_bucket){hash, used + (allowed ? cost : 0), now};
    return allowed;
}

int us_connections_with(const us_connections *all, const char *secret) {
    int count = 0;
    for (const us_connection *connection = all->oldest; connection; connection = connection->newer)
        count += connection->secret && strcmp(connection->secret, secret) == 0;
    return count;
}

void us_connection_remove(us_connections *all, us_connection *connection) {
    if (!connection->older && all->oldest != connection)
        return;
    *(connection->older ? &connection->older->newer : &all->oldest) = connection->newer;
    *(connection->newer ? &connection->newer->older : &all->newest) = connection->older;
    connection->older = connection->newer = NULL;
    assert(all->count > 0);
    all->count--;
}

void us_connection_refresh(us_connections *all, us_connection *connection) {
    us_connection_remove(all, connection);
    connection->older = all->newest;
    *(all->newest ? &all->newest->newer : &all->oldest) = connection;
    all->newest = connection;
    all->count++;
}

void us_connections_make_room(us_connections *all, int most) {
    us_connection *idlest = all->count > most ? all->oldest : NULL;
    while (idlest && idlest->served)
        idlest = idlest->newer;
    if (idlest) {
        us_hang_up(idlest->socket);
        us_connection_remove(all, idlest);
    }
}
