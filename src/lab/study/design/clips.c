#include "lab/study/design/clips.h"

#include "lab/logs/recorded.h"
#include "lab/logs/table.h"
#include "lab/study/design/each.h"
#include "lab/study/design/scenes.h"
#include "lab/study/design/walk_clips.h"
#include "lab/sweep/bot_choice.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/lineup.h"

enum { MOST_BOTS = 8 };

typedef struct cutter {
    const us_inputs *inputs;
    const us_level_entry *entry;
    double seconds;
    us_resolution resolution;
    bool headings; /* Whether the people's runs have them. */
    json_t *pools;
} cutter;

/* To the last pool, at one rate and precision for all. */
static bool add_clip(const cutter *c, const char *kind, us_run run, us_error *error) {
    us_path even = {0};
    if (!us_path_resample(&run.path, (us_sampling){US_BY_TIME, fmax(c->resolution.interval, 0.25)},
                          &even, error)) {
        us_path_free(&even);
        return false;
    }
    for (; even.count > 1 && us_path_duration(&even) > c->seconds + 1e-6; even.count--)
        run.ending = US_ENDING_UNFINISHED;
    double start = even.samples[0].t;
    for (us_sample *s = even.samples; s < even.samples + even.count; s++)
        *s = (us_sample){.t = round((s->t - start) * 20) / 20,
                         .at = {roundf(s->at.x * 10) / 10, roundf(s->at.y * 10) / 10},
                         .heading = c->headings ? roundf(s->heading) : NAN,
                         .z = roundf(s->z * 10) / 10};
    run.path = even;
    json_t *clip = json_pack("{ss ss so}", "kind", kind, "source", run.name, "states",
                             us_path_states(&run, c->entry->level, &c->entry->rules));
    us_path_free(&even);
    return json_array_append_new(json_array_get(c->pools, json_array_size(c->pools) - 1), clip) ==
               0 ||
           US_NO_MEMORY(error);
}

/* A bot never leaves, so a run that was left early would give itself away. */
static bool can_be_shown(const cutter *c, const us_run *run) {
    return !us_is_bot_run(run) &&
           (run->ending == US_ENDING_FINISHED ||
            us_path_duration(&run->path) >= fmin(c->seconds, c->entry->rules.time_limit - 1));
}

static bool add_people(cutter *c, json_t *node, const us_work *work, us_error *error) {
    const us_run *runs = c->inputs->dataset.runs;
    int count = 0, taken = 0;
    c->headings = true;
    for (int i = 0; i < c->entry->count; i++)
        if (can_be_shown(c, &runs[i])) {
            count++;
            c->headings &= !isnan(runs[i].path.samples[0].heading);
        }
    if (!us_fit_each(node, count, c->entry->name, c->seconds, work, error))
        return false;
    bool ok = us_resolution_of(runs, c->entry->count, &c->resolution, error) &&
              json_array_append_new(c->pools, json_array()) == 0;
    for (int i = 0, met = 0; ok && i < c->entry->count; i++)
        if (can_be_shown(c, &runs[i]) &&
            (int64_t)taken * count <= (int64_t)US_CLIPS_A_KIND * met++ && taken++ < US_CLIPS_A_KIND)
            ok = add_clip(c, "person", runs[i], error);
    return ok;
}

static bool add_bot(const cutter *c, const char *name, us_error *error) {
    us_bot_choice bot;
    us_cast cast;
    us_bot_settings robot;
    us_lineup lineup = {0};
    int part_of[US_CLIPS_A_KIND];
    us_builtin_cast(c->entry->rules, &cast);
    cast = c->inputs->cast ? *c->inputs->cast : cast;
    bool ok = us_choose_bot(name, false, &bot, error) &&
              json_array_append_new(c->pools, json_array()) == 0;
    if (ok && bot.kind != &us_persona_player)
        us_bot_defaults(bot.kind, &robot);
    for (; ok && lineup.count < cast.count; lineup.count++) {
        void *settings =
            bot.kind != &us_persona_player ? (void *)&robot : &cast.roles[lineup.count].persona;
        lineup.parts[lineup.count] = (us_part){
            name, {.kind = bot.kind, .settings = settings}, cast.roles[lineup.count].share};
        ok = us_bot_choice_apply(&bot, settings, error);
    }
    if (ok)
        us_lineup_deal(&lineup, US_CLIPS_A_KIND, part_of);
    us_explore_rules rules = c->entry->rules;
    rules.time_limit = fminf(rules.time_limit, (float)c->seconds + 2);
    us_playthrough played = {0};
    us_path recorded = {0};
    for (int i = 0; ok && i < US_CLIPS_A_KIND; i++) {
        us_bot_name source = us_bot_name_of(bot.kind->name, i + 1);
        ok =
            us_playthrough_play(&(us_playthrough_plan){c->entry->level, &rules,
                                                       lineup.parts[part_of[i]].player,
                                                       us_seed_for(1, i), NULL, NULL},
                                &played, error) &&
            us_resolution_apply(c->resolution, &played.path, &recorded, error) &&
            add_clip(c, name,
                     (us_run){.name = source.text,
                              .ending = played.finished ? US_ENDING_FINISHED : US_ENDING_UNFINISHED,
                              .path = recorded},
                     error);
    }
    us_path_free(&played.path);
    us_path_free(&recorded);
    return ok;
}

static bool cut_clips(const us_inputs *inputs, const json_t *step, double seconds, json_t *node,
                      const us_work *work, us_error *error) {
    const json_t *bots = json_object_get(step, "bots");
    cutter c = {inputs, inputs->dataset.levels, seconds, .pools = json_object_get(node, "pools")};
    bool ok =
        add_people(&c, node, work, error) && (bots || add_bot(&c, us_persona_player.name, error));
    for (size_t i = 0; ok && i < json_array_size(bots); i++)
        ok = add_bot(&c, json_string_value(json_array_get(bots, i)), error);
    return ok;
}

static bool read_amounts(const json_t *step, double *seconds, json_t *node, us_error *error) {
    const json_t *bots = json_object_get(step, "bots");
    double each = us_json_get_number(step, "each", json_object_get(step, "each") ? 0 : 2);
    *seconds = us_json_get_number(step, "seconds", json_object_get(step, "seconds") ? 0 : 30);
    if (json_object_set_new(node, "pools", json_array()) != 0 ||
        !(*seconds >= 1 && *seconds <= 600) || !(each >= 1 && each <= US_CLIPS_A_KIND) ||
        each != floor(each))
        return US_FAIL(
            error, "\"seconds\" must be from 1 to 600, and \"each\" a whole number from 1 to %d",
            US_CLIPS_A_KIND);
    bool named = json_array_size(bots) >= 1 && json_array_size(bots) <= MOST_BOTS;
    for (size_t i = 0; i < json_array_size(bots); i++)
        named &= json_is_string(json_array_get(bots, i));
    json_object_set_new(node, "each", json_integer((int)each));
    return !bots || named ||
           US_FAIL(error, "\"bots\" must list 1 to %d, such as [\"persona\", \"classic\"]",
                   MOST_BOTS);
}

bool us_read_judging(us_study_reader *reader, const json_t *step, json_t *node, us_error *error) {
    us_paths people = reader->options->people;
    const char *own = NULL;
    const us_game_entry *game = us_step_game(reader, step, error);
    double seconds;
    if (!game || !read_amounts(step, &seconds, node, error) ||
        (!people.count && json_object_get(step, "people") &&
         !us_study_path(reader, step, "people", &own, error)))
        return false;
    people = own ? (us_paths){&own, 1} : people;
    if (game == &us_walk_entry)
        return us_cut_walks(reader, step, people, seconds, node, error);
    if (!people.count)
        return US_FAIL(
            error, "judging needs people's runs; give " US_PARAM
                   "people with a log or an earlier study's database, or name one in \"people\"");
    us_inputs inputs = {0};
    bool ok = us_step_inputs(reader, step, people, &inputs, error);
    us_level_entry *entry = inputs.dataset.levels;
    const char *view = json_object_get(step, "view") ? us_json_get_text(step, "view") : "above";
    if (ok)
        entry->rules = inputs.dataset.rules = us_rules_in_view(&inputs, view);
    ok = ok && us_set_scene(node, entry->name, entry->level, &entry->rules, view, error) &&
         json_object_set_new(json_object_get(node, "scene"), "state_fields",
                             us_path_state_fields(entry->level)) == 0 &&
         cut_clips(&inputs, step, seconds, node, &reader->options->call.work, error);
    us_inputs_free(&inputs);
    return ok;
}
