#include "lab/playtest/report/replay.h"

#include "lab/levels/maps/looks.h"
#include "lab/page/page.h"
#include "lab/page/plots/plot.h"

/* The first key of a lock opens it. */
static void put_turns(us_text *out, const us_level *level, const us_replay *replay) {
    for (int i = 0; i < replay->turn_count; i++)
        us_markup(out, "%d:%.2f ", replay->turns[i].lock, replay->turns[i].seconds);
    for (int lock = 0; replay->turn_count == 0 && level->door_count > 0 && lock < US_KEY_LOCKS;
         lock++) {
        float first = INFINITY;
        for (int i = 0; i < level->target_count; i++)
            if (level->targets[i].kind == US_FIND_KEY && level->targets[i].lock == lock)
                first = fminf(first, replay->found_at[i]);
        if (first < INFINITY)
            us_markup(out, "%d:%.2f ", lock, first);
    }
}

static void put_open_locks(us_text *out, const us_level *level) {
    us_pool pool = {0};
    const us_door_look *looks = us_door_looks(level, &pool);
    out->failed |= !looks;
    for (int lock = 0; looks && lock < us_lock_count(&level->logic); lock++)
        if (looks[lock].starts_open)
            us_markup(out, "%d ", lock);
    us_pool_free(&pool);
}

/* The runs travel as attributes, so that their names are escaped as any other text is. */
static void put_run(us_text *out, us_map map, const us_replay *replay, const char *group_name) {
    us_markup(out,
              "<g class=\"run\" color=\"%s\" data-name=\"%s\" data-number=\"%d\" data-group=\"%s\" "
              "data-finished=\"%d\" data-found=\"",
              us_group_colour(replay->group), replay->name, replay->number, group_name,
              replay->finished);
    for (int i = 0; i < map.level->target_count; i++)
        us_markup(out, i ? " %.2f" : "%.2f",
                  isinf(replay->found_at[i]) ? -1.0 : replay->found_at[i]);
    us_markup(out, "\" data-turns=\"");
    put_turns(out, map.level, replay);
    us_markup(out, "\" data-samples=\"");
    us_map_pen pen = us_map_pen_for(map);
    us_text jumps = {0};
    for (size_t i = 0; i < replay->path.count; i++) {
        us_sample sample = us_map_follow(&pen, replay->path.samples[i]);
        us_markup(out, i ? " %.2f %.1f %.1f" : "%.2f %.1f %.1f", sample.t, sample.at.x,
                  sample.at.y);
        if (sample.jumped)
            us_markup(&jumps, "%d ", (int)i);
    }
    us_markup(out, "\" data-jumps=\"%s", us_text_string(&jumps));
    out->failed |= jumps.failed;
    us_text_free(&jumps);
    us_markup(out, "\"></g>");
}

static void put_legend(us_text *out, const us_stage *stage) {
    uint32_t shown = 0;
    for (int i = 0; i < stage->replays->count; i++)
        shown |= 1u << stage->replays->of[i].group;
    us_markup(out, "<p class=\"legend\">");
    for (int group = 0; shown >> group; group++)
        if (shown >> group & 1)
            us_plot_key(out, us_group_colour(group), stage->group_names[group]);
    us_markup(out, "</p>");
}

void us_replay_player(us_text *out, const us_stage *stages, int count) {
    bool paired = count == 2 && stages[0].map.level != stages[1].map.level;
    us_markup(out,
              "<div class=\"replay%s\"><p class=\"watching\" role=\"status\" hidden></p><div "
              "class=\"controls\"><button type=\"button\">Play</button>"
              "<input type=\"range\" min=\"0\" step=\"any\" aria-label=\"Time\"><output></output>"
              "<select class=\"speed\" aria-label=\"Speed\"></select></div><div class=\"maps\">",
              paired ? " paired" : "");
    for (const us_stage *stage = stages; stage < stages + count; stage++) {
        us_markup(out, "<figure class=\"stage\" data-open=\"");
        put_open_locks(out, stage->map.level);
        us_markup(out,
                  "\"><figcaption><b>%s</b> <span class=\"status\"></span>"
                  "<select aria-label=\"Runs to show\"></select></figcaption>",
                  stage->label);
        us_map map = stage->map;
        us_map_begin(out, map, stage->label);
        for (int i = 0; i < stage->replays->count; i++) {
            const us_replay *replay = &stage->replays->of[i];
            put_run(out, map, replay, stage->group_names[replay->group]);
        }
        us_map_end(out, map);
        put_legend(out, stage);
        us_markup(out, "</figure>");
    }
    us_markup(out, "</div></div>\n");
}
