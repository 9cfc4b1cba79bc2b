#include "lab/studio/session/watch.h"

/* An editor may write in place, or give the name to a new file. */
static json_t *stamp_of(const char *path) {
    us_file_status status = us_status_of(path);
    return json_pack("[III]", (json_int_t)status.size, (json_int_t)status.number,
                     (json_int_t)status.changed);
}

void us_watch_forgive(us_watch *watch, const char *path) {
    watch->stamps = watch->stamps ? watch->stamps : json_object();
    json_object_set_new_nocheck(watch->stamps, path, stamp_of(path));
}

void us_watch_add(us_watch *watch, const char *path) {
    if (!json_object_get(watch->stamps, path))
        us_watch_forgive(watch, path);
}

bool us_watch_look(us_watch *watch) {
    bool changed = false;
    for (void *at = json_object_iter(watch->stamps); at;
         at = json_object_iter_next(watch->stamps, at)) {
        json_t *stamp = stamp_of(json_object_iter_key(at));
        changed |= !json_equal(stamp, json_object_iter_value(at));
        json_object_iter_set_new(watch->stamps, at, stamp);
    }
    return changed;
}
