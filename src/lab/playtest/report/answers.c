/* A playtest's answers, in sentences. */
#include "lab/page/words.h"
#include "lab/playtest/report/report.h"

const char *us_batch_recorded_label(const us_batch *batch) {
    const us_inputs *inputs = &batch->inputs;
    if (inputs->bot_runs == 0)
        return "People";
    return inputs->bot_runs == inputs->dataset.run_count ? "Recorded bots"
                                                         : "People and recorded bots";
}

/* "half by 2 min, and nine in ten by 5 min": the median and the last milestone reached. */
static void put_milestones(us_text *text, const us_arrivals *arrivals) {
    static const char *const names[US_MILESTONE_COUNT] = {"a quarter", "half", "three quarters",
                                                          "nine in ten"};
    int last = arrivals->runs >= 10 ? US_MILESTONE_COUNT - 1 : US_HALF;
    while (last >= 0 && isinf(arrivals->by[last]))
        last--;
    if (last < 0)
        return;
    if (arrivals->runs == 1) {
        us_text_print(text, ", after %s", us_duration(arrivals->by[0]).text);
        return;
    }
    int first = US_MIN(last, US_HALF);
    us_text_print(text, ": %s by %s", names[first], us_duration(arrivals->by[first]).text);
    if (arrivals->by[last] > arrivals->by[first])
        us_text_print(text, ", and %s by %s", names[last], us_duration(arrivals->by[last]).text);
}

static void put_bots_finish(us_text *text, const us_arrivals *finish, double time_limit) {
    if (finish->runs == 1)
        us_text_print(text, "The one bot %s within the limit of %s",
                      finish->arrived ? "finishes" : "does not finish",
                      us_duration(time_limit).text);
    else
        us_text_print(text, "%s of the bots finish within the limit of %s",
                      finish->arrived == 0 ? "None"
                      : finish->arrived == finish->runs
                          ? "All"
                          : us_capitalised(us_percent(finish->share)).text,
                      us_duration(time_limit).text);
    put_milestones(text, finish);
    us_text_put(text, ".");
}

static void put_recorded_finish(us_text *text, const us_arrivals *finish, bool by_people) {
    us_text_print(text, "%d of %s %s finished", finish->arrived,
                  us_counted(finish->runs, "run").text,
                  by_people ? "by people" : "in the recordings");
    put_milestones(text, finish);
    us_text_put(text, ".");
}

static void put_pace(us_text *text, const us_batch_level *level) {
    double ratio = level->result->figures->finish.by[US_HALF] / level->people->finish.by[US_HALF];
    if (!isfinite(ratio) || ratio == 0)
        return;
    if (fabs(log(ratio)) < 0.1) {
        us_text_put(text, " The middle bot takes about as long.");
        return;
    }
    us_text_put(text, " The middle bot takes ");
    us_text_number(text, ratio, ratio < 0.1 ? 3 : 1);
    us_text_put(text, " times as long.");
}

/* It says "last" and not "hardest": the target that bots find last is no better a guess at what
 * people find hard than the furthest target is. */
static void put_last_found(us_text *text, const us_batch_level *level, bool by_people) {
    const us_figures *bots = level->result->figures;
    const us_arrivals *target = &bots->targets[bots->hardest];
    const us_level *map = level->entry->level;

    if (bots->targets[bots->runner_up].arrived == 0 && target->arrived == 0) {
        int unfound = 0;
        for (int i = 0; i < map->of_kind[US_FIND_TARGET]; i++)
            unfound += bots->targets[i].arrived == 0;
        us_text_print(text, "No target is clearly the last: no bot finds %s, or %s%s.",
                      us_target_words(map, bots->hardest).text,
                      us_target_words(map, bots->runner_up).text,
                      unfound > 2 ? us_phrase(", or %d more", unfound - 2).text : "");
        return;
    }
    if (bots->clearly_hardest)
        us_text_print(text, "%s, at %s, is found last: ",
                      us_capitalised(us_target_words(map, bots->hardest)).text,
                      us_level_floor_words(map, map->targets[bots->hardest].floor).text);
    else
        us_text_print(text, "No target is clearly the last. %s is found about as late as %s: ",
                      us_capitalised(us_target_words(map, bots->runner_up)).text,
                      us_target_words(map, bots->hardest).text);
    if (target->arrived == 0)
        us_text_put(text, "no bot finds it.");
    else if (isinf(target->by[US_HALF]) || (bots->gave_up > 0 && target->arrived < target->runs))
        us_text_print(text, "%s of the bots never find it.", us_percent(1 - target->share).text);
    else if (target->arrived == target->runs)
        us_text_print(text, "the bots find it after %s on average.",
                      us_duration(target->mean).text);
    else
        us_text_print(text, "the bots search for %s on average, and %s never find it.",
                      us_duration(target->mean).text, us_percent(1 - target->share).text);
    if (level->people && level->people->clearly_hardest)
        us_text_print(text, " %s the last was %s.", by_people ? "For people" : "In the recordings",
                      us_target_words(map, level->people->hardest).text);
}

/* A key may be one that runs do without, so the fewest finders come before the longest search. */
static bool is_rarer(const us_arrivals *a, const us_arrivals *b) {
    return a->arrived != b->arrived ? a->arrived < b->arrived : a->mean_arrived > b->mean_arrived;
}

/* The key that is found least, and the share of pickups that are. */
static void put_extras(us_text *text, const us_batch_level *level) {
    const us_level *map = level->entry->level;
    const us_arrivals *found = level->result->figures->targets;
    int key = -1, pickups = map->of_kind[US_FIND_PICKUP];
    double picked = 0;
    for (int i = 0; i < map->target_count; i++) {
        if (map->targets[i].kind == US_FIND_KEY && (key < 0 || is_rarer(&found[i], &found[key])))
            key = i;
        picked += map->targets[i].kind == US_FIND_PICKUP ? found[i].share : 0;
    }
    if (key >= 0) {
        bool several = map->of_kind[US_FIND_KEY] > 1;
        if (several)
            us_text_print(text, "Of the keys, %s is found %s. ", us_target_words(map, key).text,
                          found[key].arrived < found[key].runs ? "least" : "last");
        us_text_print(text, "%s of the bots find %s",
                      us_capitalised(us_percent(found[key].share)).text,
                      several ? "it" : us_target_words(map, key).text);
        put_milestones(text, &found[key]);
        us_text_put(text, pickups > 0 ? ". " : ".");
    }
    if (pickups == 1)
        us_text_print(text, "%s of the bots take the pickup.",
                      us_capitalised(us_percent(picked)).text);
    if (pickups > 1)
        us_text_print(text, "A bot takes %.1f of the %d pickups on average.", picked, pickups);
}

static void put_floor(us_text *reached, us_text *rest, const us_batch_level *level) {
    double cut_off = level->result->cut_off;
    us_text_print(reached, "%s bot sees %s of the floor%s", cut_off > 0 ? "On average a" : "A",
                  us_percent(level->result->seen).text,
                  cut_off > 0 ? " that can be reached" : " on average");
    if (level->result->figures->seldom_visited >= 0.01)
        us_text_print(reached, ", and %s of it is walked by fewer than one in ten",
                      us_percent(level->result->figures->seldom_visited).text);
    us_text_put(reached, ".");
    if (cut_off > 0)
        us_text_print(rest,
                      "%s of the floor is cut off: no bot can walk there from the start, so the "
                      "figures leave it out.",
                      us_capitalised(us_percent(cut_off)).text);
}

static bool answer_level(us_batch *batch, us_batch_level *level, us_error *error) {
    bool by_people = batch->inputs.bot_runs == 0;
    us_text answers[US_MOST_LEVEL_ANSWERS] = {0};
    put_bots_finish(&answers[0], &level->result->figures->finish, level->result->rules->time_limit);
    const us_figures *bots = level->result->figures;
    if (bots->gave_up > 0)
        us_text_print(&answers[0], " %s give up, after %s on average.",
                      us_capitalised(us_percent((double)bots->gave_up / bots->finish.runs)).text,
                      us_duration(bots->mean_to_give_up).text);
    if (level->result->least_seconds > level->result->rules->time_limit)
        us_text_print(&answers[0], " Nobody could: %s over %s, so raise the rule time_limit.",
                      level->result->rules->find_time > 0 ? "walking and collecting alone take"
                                                          : "the walk alone takes",
                      us_duration(level->result->least_seconds).text);
    if (level->people) {
        put_recorded_finish(&answers[1], &level->people->finish, by_people);
        put_pace(&answers[1], level);
    }
    if (level->entry->level->of_kind[US_FIND_TARGET] > 1)
        put_last_found(&answers[2], level, by_people);
    put_floor(&answers[3], &answers[4], level);
    put_extras(&answers[5], level);
    us_put_danger_answer(&answers[6], level->result);
    us_put_pacing_answer(&answers[7], level->result);
    us_put_signposting_answer(&answers[8], level->result);
    if (us_interruptions_total(&level->entry->interruptions) > 0) {
        us_text_put(&answers[1], " The recordings have ");
        us_put_counts(&answers[1], level->entry->interruptions.counts, us_interruption_names,
                      US_INTERRUPTION_KINDS);
        us_text_put(&answers[1], ", not counted as walking.");
    }
    return us_keep_sentences(answers, US_COUNT(answers), level->answers, &level->answer_count,
                             &batch->inputs.pool, error);
}

bool us_batch_answer(us_batch *batch, us_error *error) {
    for (int i = 0; i < batch->level_count; i++)
        if (!us_batch_forecast(batch, &batch->levels[i], error) ||
            !answer_level(batch, &batch->levels[i], error))
            return false;
    return true;
}
