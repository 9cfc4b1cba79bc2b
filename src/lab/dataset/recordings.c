#include "lab/dataset/recordings.h"

#include "lab/output/kept_copy.h"
#include "lab/platform/extras.h"
#include "lab/study/store/runs.h"

#include <string.h>

static bool read_store(const char *path, const us_work *work, us_recording_taker *take,
                       void *context, us_error *error) {
    us_store store;
    bool ok = us_store_open_to_read(&store, path, work, error);
    if (ok) {
        us_store_begin(&store, false);
        const json_t *attempts = us_store_attempts(&store);
        for (size_t i = 0, held = us_store_held(&store); ok && i < json_array_size(attempts); i++) {
            json_t *recording =
                us_whole(json_array_get(attempts, i), "practice")
                    ? NULL
                    : us_store_recording(&store, json_array_get(attempts, i), false);
            ok = !recording || take(context, recording, error) ||
                 US_FAIL_AT(error, "%s: %s", path, us_json_get_text(recording, "run"));
            us_store_release(&store, held);
        }
        ok = ok && us_store_end(&store, error);
    }
    us_store_close(&store);
    return ok;
}

bool us_holds_recordings(const char *path) {
    if (us_is_store(path))
        return true;
    us_stream stream;
    bool found = us_stream_open(&stream, path, NULL) && us_is_recording(stream.ahead) &&
                 us_find_bytes(stream.ahead.bytes, stream.ahead.length, "\"recording\"", 11);
    us_stream_close(&stream);
    return found;
}

bool us_recordings_at(const char *path, const us_work *work, us_recording_taker *take,
                      void *context, us_error *error) {
    us_pool pool = {0};
    us_paths files = {&path, 1};
    bool folder = us_is_folder(path), ok = !folder || us_list_folder(path, &files, &pool, error);
    for (int i = 0; ok && i < files.count; i++)
        if (folder && us_is_kept_copy(files.items[i]))
            us_warn(work, "%s: passed over, as an earlier version of a result", files.items[i]);
        else if (us_is_store(files.items[i]))
            ok = read_store(files.items[i], work, take, context, error);
        else if (!us_is_file(files.items[i]) || us_holds_recordings(files.items[i]))
            ok = us_recordings_read(files.items[i], take, context, error);
        else
            ok = folder || US_FAIL(error,
                                   "%s: is neither a study's database nor a recording; "
                                   "\"understudy import\" makes one from tracked pixels",
                                   path);
    us_pool_free(&pool);
    return ok;
}
