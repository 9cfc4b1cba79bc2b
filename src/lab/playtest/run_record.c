#include "lab/playtest/run_record.h"

#include <string.h>

/* After it come the times of the finds, a bit for each slot of the footprint, and the samples. */
typedef struct heading {
    double seen_share;
    uint64_t finished;
} heading;

static size_t mark_bytes(const us_tiling *tiling) {
    return ((size_t)us_event_slots(tiling) + 7) / 8;
}

void us_take_pack(const us_take *take, us_text *out) {
    const us_playthrough *run = &take->playthrough;
    const us_footprint *footprint = &take->footprint;
    const us_tiling *tiling = footprint->tiling;
    us_text_add(out, (const char *)&(heading){footprint->seen_share, run->finished},
                sizeof(heading));
    us_text_add(out, (const char *)run->found_at,
                tiling->level->target_count * sizeof *run->found_at);
    char *marks = us_text_room(out, mark_bytes(tiling));
    if (!marks)
        return;
    memset(marks, 0, mark_bytes(tiling));
    for (int slot = 0; slot < us_event_slots(tiling); slot++)
        marks[slot / 8] = (char)(marks[slot / 8] | (footprint->when[slot] < INFINITY) << slot % 8);
    us_text_extend(out, mark_bytes(tiling));
    us_text_add(out, (const char *)run->path.samples, run->path.count * sizeof(us_sample));
}

static bool is_possible(const us_playthrough *run, const us_level *level, double time_limit) {
    const us_path *path = &run->path;
    bool ok = true;
    for (size_t i = 0; i < path->count; i++) {
        const us_sample *s = &path->samples[i];
        ok &= s->t >= (i ? s[-1].t : 0) && s->t <= 2 * time_limit + 1e3 && s->at.x >= 0 &&
              s->at.x < (float)level->grid.width && s->at.y >= 0 &&
              s->at.y < (float)level->grid.height && fabsf(s->heading) <= 720;
    }
    for (int i = 0; i < level->target_count; i++)
        ok &= run->found_at[i] == INFINITY ||
              (run->found_at[i] >= 0 && run->found_at[i] <= path->samples[path->count - 1].t + 1);
    return ok;
}

bool us_take_unpack(us_take *take, us_span bytes, const us_tiling *tiling) {
    us_playthrough *run = &take->playthrough;
    us_path *path = &run->path;
    heading head;
    size_t finds = tiling->level->target_count * sizeof *run->found_at,
           fixed = sizeof head + finds + mark_bytes(tiling);
    if (bytes.length <= fixed || (bytes.length - fixed) % sizeof(us_sample) != 0)
        return false;
    size_t samples = (bytes.length - fixed) / sizeof(us_sample);
    if (!us_footprint_clear(&take->footprint, tiling, NULL) ||
        !us_grow(&path->samples, &path->capacity, samples, sizeof(us_sample), NULL))
        return false;
    memcpy(&head, bytes.bytes, sizeof head);
    memcpy(run->found_at, bytes.bytes + sizeof head, finds);
    memcpy(path->samples, bytes.bytes + fixed, bytes.length - fixed);
    path->count = samples;
    run->finished = head.finished;
    take->footprint.seen_share = head.seen_share;
    const char *marks = bytes.bytes + sizeof head + finds;
    for (int slot = 0; slot < us_event_slots(tiling); slot++)
        take->footprint.when[slot] = marks[slot / 8] >> slot % 8 & 1 ? 0 : INFINITY;
    return head.seen_share >= 0 && head.seen_share <= 2 &&
           is_possible(run, tiling->level, tiling->rules->time_limit);
}

void us_take_free(us_take *take) {
    us_path_free(&take->playthrough.path);
    us_path_free(&take->detail);
    us_footprint_free(&take->footprint);
    us_text_free(&take->rows);
    us_text_free(&take->bytes);
}
