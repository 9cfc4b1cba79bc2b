#include "lab/navigation/report.h"

#include "lab/maths/statistics.h"
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/recordings/page.h"
#include "lab/recordings/scenery.h"

typedef struct findings {
    int reached, explored, rescues;
    int trap;
    int64_t early_collisions; /* While exploring. */
    double ratio; /* The median, over those that it reached, of its length to the shortest. */
    double exploring;
    us_smoothness all;
} findings;

static bool find(us_navigation *n, findings *f, us_error *error) {
    double *ratios = US_NEW(&n->pool, double, n->attempt_count, error);
    int count = 0;
    *f = (findings){0};
    for (const us_attempt *a = n->attempts; ratios && a < n->attempts + n->attempt_count; a++) {
        f->reached += a->reached;
        if (a->reached && a->shortest.length > 0)
            ratios[count++] = a->length / a->shortest.length;
    }
    us_sort(ratios, count);
    f->ratio = count ? (ratios[(count - 1) / 2] + ratios[count / 2]) / 2 : NAN;
    for (const us_trip *o = n->trips; o < n->trips + n->trip_count; o++) {
        f->all = us_smoothness_sum(f->all, us_smoothness_sum(o->exploring, o->going));
        f->explored += o->explored;
        f->trap = f->rescues ? f->trap : o->trap;
        f->rescues += o->rescues;
        f->early_collisions += o->exploring.collisions;
        f->exploring += (double)o->exploring.steps * (double)US_WALK_TICK / n->trip_count;
    }
    return ratios != NULL;
}

static double speed_of(const us_navigation *n, us_smoothness c) {
    return c.length / ((double)US_MAX(c.steps, 1) * (double)US_WALK_TICK * us_trip_speed(&n->plan));
}

static us_words count_of(int64_t count, const char *noun) {
    return us_counted((int)US_MIN(count, INT32_MAX), noun);
}

static void put_answers(const us_navigation *n, const findings *f, us_results *results) {
    bool animat = n->plan.player.kind == &us_walking_animat;
    const char *bot = animat                                ? "The animat"
                      : n->plan.player.kind == &us_reactive ? "The reactive bot"
                                                            : "The whisker bot";
    us_results_answer(
        results, n->plan.goals ? "%s reached %d of %s in time." : "%s finished %d of %s in time.",
        bot, f->reached, us_counted(n->attempt_count, n->plan.goals ? "random goal" : "run").text);
    if (isfinite(f->ratio))
        us_results_answer(results, "Its median route was %.2f times the shortest.", f->ratio);
    if (n->plan.footprint_count > 0)
        us_results_answer(results, "It first learnt from %s.",
                          us_counted(n->plan.footprint_count, "recorded trail").text);
    if (f->exploring > 0)
        us_results_answer(results, "It first %s for %s%s%s.", animat ? "explored" : "wandered",
                          us_duration(f->exploring).text, n->trip_count > 1 ? " on average" : "",
                          !animat                        ? ""
                          : f->explored == n->trip_count ? ", until it knew of nothing left to see"
                          : f->explored                  ? ", and did not always see everything"
                                                         : ", and had not seen everything");
    if (f->rescues > 0)
        us_results_answer(
            results, "No way leads on from %s, so it was put back at the start: %s in all.",
            us_level_floor_words(&n->level, f->trap).text, count_of(f->rescues, "time").text);
    us_results_answer(results, "In all it made %s in %s, at %s of its top speed.",
                      count_of(f->all.collisions, "collision").text,
                      count_of(f->all.steps, "step").text, us_percent(speed_of(n, f->all)).text);
    if (f->early_collisions > 0)
        us_results_answer(results, "Exploring caused %s.",
                          count_of(f->early_collisions, "collision").text);
    us_results_answer(results, "It jittered %s in %s in narrow passages, and spun round %s.",
                      count_of(f->all.jitters, "time").text,
                      count_of(f->all.narrow_steps, "step").text,
                      count_of(f->all.spins, "time").text);
    if (n->trips->full)
        us_warn(n->work,
                "the animat ran out of pebbles, and forgot parts of the level; raise them, as "
                "in " US_PARAM "bot animat:pebbles=20000, or use larger cells");
}

static void put_table(const us_navigation *n, us_text *out) {
    double unit = us_level_unit(&n->level);
    us_text_put(out, "goal,reached,length,shortest,collisions\n");
    for (int i = 0; i < n->attempt_count; i++) {
        const us_attempt *a = &n->attempts[i];
        us_text_print(out, "%d,%d,", i + 1, a->reached);
        us_text_number(out, a->length * unit, 3);
        us_text_put(out, ",");
        if (isfinite(a->shortest.length))
            us_text_number(out, a->shortest.length * unit, 3);
        us_text_print(out, ",%lld\n", (long long)a->collisions);
    }
}

static json_t *summary_of(const us_navigation *n, const findings *f) {
    return json_pack("{ss ss ss si si so so si sI sI so sI sI sI}", "level", n->name, "bot",
                     n->plan.player.kind->name, "task", n->plan.goals ? "goals" : "course", "goals",
                     n->attempt_count, "reached", f->reached, "median_ratio",
                     us_json_number(f->ratio), "exploring_seconds", us_json_number(f->exploring),
                     "pebbles", n->trips->pebbles, "steps", (json_int_t)f->all.steps, "collisions",
                     (json_int_t)f->all.collisions, "speed", us_json_number(speed_of(n, f->all)),
                     "narrow_steps", (json_int_t)f->all.narrow_steps, "jitters",
                     (json_int_t)f->all.jitters, "spins", (json_int_t)f->all.spins);
}

static bool put_report(us_navigation *n, us_results *results, us_error *error) {
    json_t *recording = us_trip_replay_json(
        &n->replay, us_scene_json(us_walk(), n->name, n->saved, &n->plan.rules));
    us_text *out = us_results_begin_report(
        results, "Navigation", n->name, "Every run here is a bot\u2019s",
        n->plan.goals || !n->level.door_count
            ? "In time means within three times the shortest time, plus ten seconds."
            : "In time means within the time limit, as the shortest route takes no account of "
              "keys.");
    us_page_section(out, n->trip_count > 1 ? "The first run"
                         : n->replay.cut   ? "The first minutes"
                                           : "The walk");
    bool ok =
        recording &&
        us_scene_add_scenery(recording, &(us_setup){.game = us_walk(), .level = &n->level}, false);
    if (ok)
        us_put_playback(out, recording);
    us_page_section_end(out);
    us_page_end(out);
    json_decref(recording);
    return ok || US_NO_MEMORY(error);
}

bool us_navigation_report(us_navigation *n, us_results *results, us_error *error) {
    findings f;
    if (!find(n, &f, error))
        return false;
    put_answers(n, &f, results);
    put_table(n, &results->files[US_TABLE_FILE]);
    us_results_summarise(results, summary_of(n, &f));
    return !results->call->output || put_report(n, results, error);
}
