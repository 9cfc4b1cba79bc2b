#include "runtime/navigation/animat/map/look.h"

#include "runtime/navigation/animat/map/crossings.h"
#include "runtime/navigation/animat/map/frontiers.h"
#include "runtime/navigation/animat/map/ways_out.h"

void us_mapping_look(us_mapping *mapping, int come_to) {
    if (!us_mapping_connect(mapping, come_to))
        return;
    us_map_frontiers(mapping);
    us_map_crossings(mapping);
    us_map_ways_out(mapping);
    mapping->last = mapping->body->spot.at;
    mapping->rounds++;
}
