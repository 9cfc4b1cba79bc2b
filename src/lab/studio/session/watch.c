#include "lab/studio/session/watch.h"

/* An editor may write in place, or give the name to a new file. */
static json_t *stamp_of(const char *path) {
    us_file_status status = us_status_of(path);
    return json_pack("[III]", (json_int_t)status.size, (json_int_t)status.number,
                     (json_int_t)status.written);
}

void us_watch_accept(us_watch *watch, const char *path) {
    watch->stamps = watch->stamps ? watch->stamps : json_object();
    json_object_set_new_nocheck(watch->stamps, path, stamp_of(path));
}

void us_watch_only(us_watch *watch, us_paths paths) {
    json_t *stamps = json_object();
    for (int i = 0; i < paths.count; i++) {
        json_t *seen = json_incref(json_object_get(watch->stamps, paths.items[i]));
        json_object_set_new_nocheck(stamps, paths.items[i], seen ? seen : stamp_of(paths.items[i]));
    }
    json_decref(watch->stamps);
    watch->stamps = stamps;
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
