#include "lab/playtest/packed_run.h"

#include <string.h>

/* After it come the toll if the level has mechanisms, the times of the finds, the visits to goals,
 * a bit for each slot of the events, the times and lulls of those that happened, and the samples.
 */
typedef struct heading {
    double seen_share;
    uint64_t finished;
} heading;

static size_t mark_bytes(const us_tiling *tiling) {
    return ((size_t)us_event_slots(tiling) + 7) / 8;
}

static size_t toll_bytes(const us_tiling *tiling) {
    return tiling->level->logic.mechanism_count > 0 ? sizeof(us_toll) : 0;
}

static int first_timed_slot(const us_tiling *tiling) {
    return us_event_slot(tiling, US_EVENT_SAW + 1, 0);
}

void us_pack_run(const us_run_record *record, us_text *out) {
    const us_playthrough *run = &record->playthrough;
    const us_run_events *events = &record->events;
    const us_tiling *tiling = events->tiling;
    us_text_add(out, (const char *)&(heading){events->seen_share, run->finished}, sizeof(heading));
    us_text_add(out, (const char *)&run->toll, toll_bytes(tiling));
    us_text_add(out, (const char *)run->found_at,
                tiling->level->target_count * sizeof *run->found_at);
    us_text_add(out, (const char *)record->visits.of, record->visits.count * sizeof(us_goal_visit));
    char *marks = us_text_room(out, mark_bytes(tiling));
    if (!marks)
        return;
    memset(marks, 0, mark_bytes(tiling));
    for (int slot = 0; slot < us_event_slots(tiling); slot++)
        marks[slot / 8] = (char)(marks[slot / 8] | (events->when[slot] < INFINITY) << slot % 8);
    us_text_extend(out, mark_bytes(tiling));
    for (int slot = first_timed_slot(tiling); slot < us_event_slots(tiling); slot++)
        if (events->when[slot] < INFINITY)
            us_text_add(out, (const char *)(float[]){events->when[slot], events->lulls[slot]},
                        sizeof(float[2]));
    us_text_add(out, (const char *)run->path.samples, run->path.count * sizeof(us_sample));
}

static bool is_possible(const us_playthrough *run, const us_level *level, double time_limit) {
    const us_path *path = &run->path;
    us_toll toll = run->toll;
    bool ok = toll.deaths >= 0 && toll.secrets >= 0 &&
              toll.secrets <= level->logic.mechanism_count && toll.health_lost >= 0 &&
              toll.health_lost < INFINITY && toll.fight_seconds >= 0 &&
              toll.fight_seconds <= 2 * time_limit + 1e3;
    for (size_t i = 0; i < path->count; i++) {
        const us_sample *s = &path->samples[i];
        ok &= s->t >= (i ? s[-1].t : 0) && s->t <= 2 * time_limit + 1e3 && s->at.x >= 0 &&
              s->at.x < (float)level->grid.width && s->at.y >= 0 &&
              s->at.y < (float)level->grid.height && fabsf(s->heading) <= 720 &&
              fabsf(s->z) <= 1e7f;
    }
    for (int i = 0; i < level->target_count; i++)
        ok &= run->found_at[i] == INFINITY ||
              (run->found_at[i] >= 0 && run->found_at[i] <= path->samples[path->count - 1].t + 1);
    return ok;
}

static bool is_time(float seconds) {
    return seconds >= 0 && seconds < INFINITY;
}

/* Takes them off the front of `bytes`, which has enough. */
static bool unpack_visits(us_goal_visits *visits, const us_goals *goals, us_span *bytes) {
    bool ok = us_goal_visits_clear(visits, goals, NULL);
    for (int i = 0; ok && i < goals->count; i++) {
        us_goal_visit *v = memcpy(&visits->of[i], bytes->bytes, sizeof *v);
        *bytes = us_span_from(*bytes, sizeof *v);
        int floors =
            goals->of[i].kind == US_GOAL_FIND ? (int)us_grid_size(&goals->tiling->level->grid) : 1;
        ok = v->at >= 0 && is_time(v->lull) && v->seen_from >= 0 && v->seen_from < floors;
    }
    return ok;
}

/* Takes the marks and the times after them off the front of `bytes`. */
static bool unpack_events(us_run_events *events, us_span *bytes) {
    const us_tiling *tiling = events->tiling;
    const char *marks = bytes->bytes;
    *bytes = us_span_from(*bytes, mark_bytes(tiling));
    for (int slot = 0; slot < us_event_slots(tiling); slot++) {
        if (!(marks[slot / 8] >> slot % 8 & 1))
            continue;
        float times[2];
        events->when[slot] = 0;
        if (slot < first_timed_slot(tiling))
            continue;
        if (bytes->length < sizeof times)
            return false;
        memcpy(times, bytes->bytes, sizeof times);
        *bytes = us_span_from(*bytes, sizeof times);
        if (!is_time(events->when[slot] = times[0]) || !is_time(events->lulls[slot] = times[1]))
            return false;
    }
    return true;
}

bool us_unpack_run(us_run_record *record, us_span bytes, const us_goals *goals) {
    const us_tiling *tiling = goals->tiling;
    us_playthrough *run = &record->playthrough;
    us_path *path = &run->path;
    heading head;
    size_t finds = tiling->level->target_count * sizeof *run->found_at;
    if (bytes.length < sizeof head + toll_bytes(tiling) + finds +
                           goals->count * sizeof(us_goal_visit) + mark_bytes(tiling))
        return false;
    memcpy(&head, bytes.bytes, sizeof head);
    run->toll = (us_toll){0};
    run->turn_count = 0;
    memcpy(&run->toll, bytes.bytes + sizeof head, toll_bytes(tiling));
    bytes = us_span_from(bytes, sizeof head + toll_bytes(tiling));
    memcpy(run->found_at, bytes.bytes, finds);
    bytes = us_span_from(bytes, finds);
    if (!unpack_visits(&record->visits, goals, &bytes) ||
        !us_run_events_clear(&record->events, tiling, NULL) ||
        !unpack_events(&record->events, &bytes))
        return false;
    size_t samples = bytes.length / sizeof(us_sample);
    if (samples == 0 || bytes.length % sizeof(us_sample) != 0 ||
        !us_grow(&path->samples, &path->capacity, samples, sizeof(us_sample), NULL))
        return false;
    memcpy(path->samples, bytes.bytes, bytes.length);
    path->count = samples;
    run->finished = head.finished;
    record->events.seen_share = head.seen_share;
    return head.seen_share >= 0 && head.seen_share <= 2 &&
           is_possible(run, tiling->level, tiling->rules->time_limit);
}
