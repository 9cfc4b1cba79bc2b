/* understudy route: shortest routes on a level. */
#include "lab/command/command.h"
#include "lab/command/call.h"
#include "lab/levels/baking/points.h"
#include "lab/levels/file.h"
#include "lab/levels/options.h"
#include "lab/levels/routes/printing.h"
#include "lab/output/output.h"
#include "lab/platform/loop.h"
#include "runtime/world/route.h"

#include <stdlib.h>

typedef struct route_options {
    us_call call;
    us_given_choices choices;
    const char *scenarios, *rules;
    us_place ends[2];
    bool any_angle, steps;
} route_options;

/* The published lengths are rounded to six figures. */
static const double tolerance = 0.001;
/* Of a router. */
static const double bytes_a_cell = 44;

/* Each thread searches with its own router, and takes every so-manyth route. */
typedef struct routing {
    const route_options *options;
    const us_level *level;
    us_scenario *scenarios;
    int count;
    int shares;
    us_found_route *routes;
} routing;

static bool find_route(const routing *r, us_router *router, int index, us_error *error) {
    const us_scenario *scenario = &r->scenarios[index];
    us_route route = {.length = INFINITY};
    if (r->level->grid.open[scenario->from_floor])
        route = us_router_find(router, scenario->from_floor, scenario->to_floor,
                               r->options->any_angle ? US_ROUTE_ANY_ANGLE
                               : r->options->steps   ? US_ROUTE_FOUR
                                                     : US_ROUTE_EIGHT,
                               0);
    /* A file may hold a great many scenarios. */
    int kept = r->options->call.format == US_AS_JSON || !r->options->scenarios ? route.count : 0;
    us_route_point *points = us_alloc(kept, sizeof *points, error);
    for (int i = 0; points && i < kept; i++)
        points[i] = (us_route_point){route.floors[i], i ? us_route_link(router, route, i) : NULL};
    r->routes[index] = (us_found_route){scenario, points, kept, route.length};
    return points != NULL;
}

static bool find_share(void *context, size_t share, int slot, us_error *error) {
    (void)slot;
    const routing *r = context;
    us_pool pool = {0};
    us_router *router = us_router_create(&r->level->grid, &pool, error);
    bool ok = router != NULL;
    for (int i = (int)share; ok && i < r->count; i += r->shares)
        ok = find_route(r, router, i, error) && us_work_may_go_on(&r->options->call.work, error);
    us_pool_free(&pool);
    return ok;
}

static bool cell_of_end(const routing *r, const us_place *end, us_cell *cell, us_error *error) {
    const us_grid *grid = &r->level->grid;
    const char *path = r->options->call.arguments.items[0];
    if (end->count == 3)
        return US_FAIL(error,
                       "%s: %s is a point of a 3D scene, and this level is drawn in cells; give a "
                       "column and a row, such as 3,12",
                       path, us_point_text(end->at).text);
    if (!us_place_cell(r->level->maps, end, cell, error))
        return US_FAIL_AT(error, "%s", path);
    return us_grid_open(grid, *cell) ||
           US_FAIL(error, "%s: %s is %s; choose a floor cell", path,
                   us_map_tile_words(r->level->maps, *cell).text,
                   us_grid_holds(grid, *cell) ? "a wall" : "off the level");
}

static bool choose_scenarios(routing *r, us_pool *pool, us_error *error) {
    const route_options *options = r->options;
    const us_level *level = r->level;
    const char *path = options->call.arguments.items[0];
    if (options->scenarios && level->scene)
        return US_FAIL(error, "%s: scenarios are in cells; on a scene, give --from and --to", path);
    if (options->scenarios) {
        r->scenarios = us_scenarios_read(options->scenarios, level, &r->count, pool, error);
        return r->scenarios != NULL;
    }
    /* A scene was read with the two ends as its start and its only target. */
    if (us_call_has(&options->call, "from") && !level->scene) {
        us_cell from, to;
        if (!cell_of_end(r, &options->ends[0], &from, error) ||
            !cell_of_end(r, &options->ends[1], &to, error) ||
            !(r->scenarios = US_NEW(pool, us_scenario, r->count = 1, error)))
            return false;
        *r->scenarios = us_scenario_of_cells(&level->grid, from, to, NAN);
        return true;
    }
    if (!level->has_start || !us_level_has_goal(level))
        return level->scene
                   ? us_ask_for_places(level, error) || US_FAIL_AT(error, "%s", path)
                   : US_FAIL(error, "%s: the level has no %s; give --from and --to, or --scenarios",
                             path, level->has_start ? "target" : "start");
    r->count = level->of_kind[US_FIND_TARGET] + level->of_kind[US_FIND_EXIT];
    r->scenarios = US_NEW(pool, us_scenario, r->count, error);
    for (int i = 0; r->scenarios && i < r->count; i++)
        r->scenarios[i] = (us_scenario){level->start, level->targets[i].cell, level->start_floor,
                                        level->targets[i].floor, NAN};
    return r->scenarios != NULL;
}

/* A file of scenarios may hold some with no route; one route that was asked for may not fail. */
static bool check_routes(const routing *r, us_error *error) {
    int missing = 0, differing = 0;
    for (int i = 0; i < r->count; i++) {
        const us_scenario *s = &r->scenarios[i];
        double excess = r->routes[i].length - s->optimal;
        if (isinf(r->routes[i].length) && !r->options->scenarios)
            return US_FAIL(error, "%s: %s cannot be reached from %s",
                           r->options->call.arguments.items[0],
                           us_level_floor_words(r->level, s->to_floor).text,
                           us_level_floor_words(r->level, s->from_floor).text);
        missing += isinf(r->routes[i].length) != 0;
        differing +=
            isfinite(excess) && (r->options->any_angle ? excess : fabs(excess)) > tolerance;
    }
    if (missing > 0)
        us_warn(&r->options->call.work, "%d of %d scenarios have no route", missing, r->count);
    if (differing > 0)
        us_warn(&r->options->call.work, "%d of %d routes differ from the lengths in %s", differing,
                r->count, r->options->scenarios);
    return true;
}

static bool print_routes(const routing *r, us_error *error) {
    us_text text = {0};
    us_put_routes(&text, r->level, r->routes, r->count, r->options->call.format);
    bool ok = us_print(r->options->call.results, &text, error);
    us_text_free(&text);
    return ok;
}

static bool run_route(const void *given, us_error *error) {
    const route_options *options = given;
    us_level_reading reading = {.given_choices = options->choices,
                                .ends = us_call_has(&options->call, "from") ? options->ends : NULL};
    if (options->rules && !(reading.rules.given = us_rules_file_read(options->rules, error)))
        return false;
    us_level_file file;
    bool read = us_level_file_read(&file, options->call.arguments.items[0], &reading,
                                   &options->call.work, error);
    json_decref(reading.rules.given);
    const us_level *level = read ? file.level : NULL;
    us_pool pool = {0};
    routing r = {.options = options, .level = level};
    if (level && choose_scenarios(&r, &pool, error))
        r.routes = US_NEW(&pool, us_found_route, r.count, error);
    us_work work = options->call.work;
    bool ok =
        r.routes && us_work_fit_memory(&work, bytes_a_cell * (double)us_grid_size(&level->grid),
                                       "finding routes", error);
    r.shares = US_CLAMP(work.threads, 1, r.count);
    us_loop loop = {"Finding routes", r.shares, &r, find_share, NULL};
    ok = ok && us_loop_run(&work, &loop, error) && check_routes(&r, error) &&
         print_routes(&r, error);
    for (int i = 0; r.routes && i < r.count; i++)
        free(r.routes[i].points);
    us_pool_free(&pool);
    us_level_file_free(&file);
    return ok;
}

static bool take_place(us_value value, void *member, us_error *error) {
    return us_place_of_text(value.text, member, error);
}

#define US_OPTIONS route_options

static const us_option option_table[] = {
    {"scenarios", "FILE", "The routes of a Moving AI scenario file",
     US_TAKE(us_take_text, scenarios), .excludes = "from"},
    {"from", "X,Y[,Z]", "One route, from this cell, MAP:X,Y, or this point of a scene",
     US_TAKE(take_place, ends[0]), .needs = "to"},
    {"to", "X,Y[,Z]", "One route, to this cell or point", US_TAKE(take_place, ends[1]),
     .needs = "from"},
    {"any-angle", NULL, "Theta*, in place of A* over eight neighbours",
     US_TAKE(us_take_switch, any_angle)},
    {"steps", NULL, "Count steps on the grid: four neighbours, and no diagonals",
     US_TAKE(us_take_switch, steps), .excludes = "any-angle"},
    {US_SHARED(us_rules_option, rules)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_level_options, choices)},
    {0},
};

const us_command us_route_command = {
    .name = "route",
    .argument = "LEVEL",
    .summary = "Find shortest routes",
    .details =
        "Gives the length from the start to each target, unless other routes are asked for.\n"
        "Lengths are as seen from above, in cells or in a scene's units. No route cuts the corner\n"
        "of a wall, and doors count as open. --json also gives the points.",
    .options = option_table,
    .size = sizeof(route_options),
    .run = run_route,
};
