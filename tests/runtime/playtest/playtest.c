#include "support/support.h"

#include "understudy/playtest.h"

#include <pthread.h>
#include <stdatomic.h>

enum { RUNS = 90, THREADS = 3 };

static const char rooms[] = "S.....#.......#......#....../"
                            "......#.......#......#....T./"
                            "..............#......#....../"
                            "......#..............#....../"
                            "###.###.......#......#....../"
                            "......#.......#............./"
                            ".T....#.......#......#......";

static us_playtest_settings usual(void) {
    us_playtest_settings settings = us_playtest_defaults();
    settings.runs = RUNS;
    return settings;
}

static us_playtest *played(const char *rows, us_playtest_settings settings, int step) {
    us_playtest *test = us_playtest_create(level_of(rows), NULL, &settings, NULL);
    require(test);
    while (us_playtest_step(test, step))
        continue;
    return test;
}

/* Frees the second. */
static void assert_same(const us_playtest *first, us_playtest *second) {
    const us_playtest_summary *a = us_playtest_result(first), *b = us_playtest_result(second);
    size_t tiles = (size_t)a->heat->columns * a->heat->rows,
           targets = a->target_count * sizeof(us_arrivals);
    assert_int_equal(a->runs_played, b->runs_played);
    assert_memory_equal(&a->figures->finish, &b->figures->finish, sizeof(us_arrivals));
    assert_memory_equal(a->figures->targets, b->figures->targets, targets);
    assert_int_equal(a->figures->hardest, b->figures->hardest);
    assert_memory_equal(a->figures->finish_times, b->figures->finish_times,
                        a->runs_played * sizeof(double));
    assert_near(a->seen, b->seen, 0);
    for (int i = 0; i < a->persona_count; i++)
        assert_memory_equal(a->personas[i]->targets, b->personas[i]->targets, targets);
    assert_memory_equal(a->heat->passed, b->heat->passed, tiles * sizeof(int32_t));
    assert_memory_equal(a->heat->saw, b->heat->saw, tiles * sizeof(int32_t));
    assert_memory_equal(a->heat->seconds, b->heat->seconds, tiles * sizeof(double));
    require(a->finding_count == b->finding_count);
    for (int i = 0; i < a->finding_count; i++) {
        assert_string_equal(a->findings[i]->sentence, b->findings[i]->sentence);
        assert_int_equal(a->findings[i]->example, b->findings[i]->example);
    }
    us_playtest_free(second);
}

TEST(a_result_is_there_before_any_step_and_after_each) {
    us_playtest_settings settings = usual();
    us_playtest *test = us_playtest_create(level_of(rooms), NULL, &settings, NULL);
    require(test);
    const us_playtest_summary *result = us_playtest_result(test);
    assert_true(result->status == US_PLAYTEST_UNDER_WAY && result->runs_wanted == RUNS);
    assert_true(result->figures->finish.runs == 0 && result->finding_count == 0);
    assert_true(result->can_be_finished && result->cut_off == 0 && result->warning_count == 0);
    assert_true(result->target_count == 2 && result->targets[1]->x == 1 &&
                result->targets[1]->y == 6);
    assert_true(result->heat->columns == 28 && result->heat->rows == 7);
    for (int runs = 40; runs <= 120; runs += 40) {
        assert_true(us_playtest_step(test, 40));
        assert_int_equal(result->figures->finish.runs, US_MIN(runs, RUNS));
        assert_int_equal(result->heat->passed[0], result->runs_played);
        assert_int_equal(result->heat->saw[0], result->runs_played);
    }
    assert_false(us_playtest_step(test, 40));
    assert_true(result->status == US_PLAYTEST_DONE && !result->error);
    us_playtest_free(test);
}

TEST(a_door_that_saves_a_long_way_round_is_a_chokepoint) {
    enum { WIDTH = 21, HEIGHT = 24, ROW = WIDTH + 1 };
    char rows[ROW * HEIGHT];
    for (int i = 0; i < ROW * HEIGHT; i++)
        rows[i] = i % ROW == WIDTH                                         ? '/'
                  : i % ROW == 10 && i / ROW != 2 && i / ROW != HEIGHT - 1 ? '#'
                                                                           : '.';
    rows[0] = 'S';
    rows[WIDTH - 1] = 'T';
    rows[ROW * HEIGHT - 1] = 0;
    us_playtest *test = played(rows, usual(), RUNS);
    const us_playtest_summary *result = us_playtest_result(test);
    int found = 0;
    for (int i = 0; i < result->finding_count; i++) {
        const us_finding *f = result->findings[i];
        if (f->kind == US_FINDING_CHOKEPOINT && f->target == 0) {
            assert_true(f->x == 10 && f->y == 2 && f->gap_width == 1);
            assert_non_null(strstr(f->sentence, "is much the shortest way to target 1."));
            found++;
        }
        int runs = 0;
        for (int persona = 0; persona < result->persona_count; persona++)
            runs += f->runs_in[persona];
        assert_int_equal(runs, f->runs);
    }
    assert_int_equal(found, 1);
    us_playtest_free(test);
}

typedef struct shared_loop {
    atomic_int next;
    us_task *task;
    void *work;
} shared_loop;

/* From the last task to the first, so that order cannot be what makes it right. */
static void *take_tasks(void *self) {
    shared_loop *loop = self;
    for (int i; (i = --loop->next) >= 0;)
        loop->task(loop->work, i);
    return NULL;
}

static void on_threads(void *context, int32_t count, us_task *task, void *work) {
    (void)context;
    shared_loop loop = {count, task, work};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        require(pthread_create(&threads[i], NULL, take_tasks, &loop) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

TEST(neither_steps_nor_threads_change_the_result_but_the_seed_does) {
    us_playtest_settings settings = usual();
    us_playtest *whole = played(rooms, settings, INT32_MAX);
    assert_same(whole, played(rooms, settings, 1));
    assert_same(whole, played(rooms, settings, 7));
    settings.parallel_for = on_threads;
    assert_same(whole, played(rooms, settings, RUNS));
    assert_same(whole, played(rooms, settings, 13));
    settings.seed++;
    us_playtest *other = played(rooms, settings, RUNS);
    assert_true(us_playtest_result(other)->figures->finish.mean !=
                us_playtest_result(whole)->figures->finish.mean);
    us_playtest_free(other);
    us_playtest_free(whole);
}

static bool when_asked_enough(void *asks_left) {
    return atomic_fetch_sub((atomic_int *)asks_left, 1) <= 0;
}

TEST(a_stopped_step_keeps_whole_runs_and_can_be_taken_up_again) {
    us_playtest *whole = played(rooms, usual(), RUNS);
    for (int threaded = 0; threaded < 2; threaded++) {
        atomic_int asks_left = 2000;
        us_playtest_settings settings = usual();
        settings.should_stop = when_asked_enough;
        settings.context = &asks_left;
        settings.parallel_for = threaded ? on_threads : NULL;
        us_playtest *test = played(rooms, settings, RUNS);
        const us_playtest_summary *result = us_playtest_result(test);
        require(result->status == US_PLAYTEST_STOPPED && result->error->kind == US_ERROR_STOPPED);
        assert_in_range(result->runs_played, !threaded, RUNS - 1);
        if (!threaded) {
            us_playtest_settings fewer = usual();
            fewer.runs = result->runs_played;
            assert_same(test, played(rooms, fewer, RUNS));
        }
        asks_left = INT32_MAX;
        assert_true(us_playtest_step(test, RUNS));
        assert_true(result->status == US_PLAYTEST_DONE && !result->error);
        assert_same(whole, test);
    }
    us_playtest_free(whole);
}

typedef struct run_log {
    int count, finished, of_persona[RUNS];
    double seconds;
    us_path_point ends[RUNS];
} run_log;

static void note_run(void *context, const us_bot_run *run) {
    run_log *log = context;
    require(run->number == log->count && run->point_count > 1);
    assert_true(run->path[0].time == 0 && run->path[0].position.x == 0.5f && run->path[0].z == 0);
    log->ends[log->count++] = run->path[run->point_count - 1];
    log->seconds += run->path[run->point_count - 1].time;
    log->finished += run->finished;
    log->of_persona[run->persona]++;
}

TEST(the_host_gets_each_run_in_order_and_can_replay_it) {
    run_log log = {0};
    us_playtest_settings settings = usual();
    settings.on_run = note_run;
    settings.context = &log;
    settings.parallel_for = on_threads;
    us_playtest *test = played(rooms, settings, 70);
    const us_playtest_summary *result = us_playtest_result(test);
    assert_true(log.count == RUNS && log.finished == result->figures->finish.arrived);
    for (int i = 0; i < result->persona_count; i++)
        assert_int_equal(log.of_persona[i], result->personas[i]->finish.runs);
    double seconds = 0;
    for (int tile = 0; tile < result->heat->columns * result->heat->rows; tile++)
        seconds += result->heat->seconds[tile];
    assert_near(seconds, log.seconds, 1e-6);

    const us_bot_run *run = us_playtest_replay(test, 77, NULL);
    require(run && run->number == 77);
    const us_path_point *end = &run->path[run->point_count - 1];
    assert_true(end->time == log.ends[77].time && end->position.x == log.ends[77].position.x);
    us_error error;
    assert_null(us_playtest_replay(test, RUNS, &error));
    assert_says(error, "from 0 to 89");
    assert_null(us_playtest_replay(test, -1, NULL));
    assert_int_equal(log.count, RUNS);
    us_playtest_free(test);
}

static void count_warning(void *count, const char *message) {
    *(int *)count += strstr(message, "Nobody can finish") != NULL;
}

TEST(a_level_that_cannot_be_finished_is_played_with_a_warning) {
    int warned = 0;
    us_explore_rules rules = us_explore_defaults();
    rules.time_limit = 20;
    us_playtest_settings settings = usual();
    settings.game_rules = &rules;
    settings.warn = count_warning;
    settings.context = &warned;
    us_playtest *test = played("S.T...#.T", settings, RUNS);
    const us_playtest_summary *result = us_playtest_result(test);
    assert_true(result->status == US_PLAYTEST_DONE && !result->can_be_finished && warned == 1);
    assert_string_equal(result->warnings[0], "Nobody can finish: target 2 at (8, 0) cannot be "
                                             "reached from the start at (0, 0).");
    assert_true(result->targets[0]->reachable && !result->targets[1]->reachable);
    assert_near(result->cut_off, 0.25, 0);
    assert_memory_equal(result->reachable, ((bool[]){1, 1, 1, 1, 1, 1, 0, 0, 0}), 9);
    assert_true(result->rules->time_limit == 20 && result->heat->runs == RUNS);
    assert_true(result->figures->finish.arrived == 0 && isinf(result->figures->finish.by[US_HALF]));
    assert_near(result->figures->finish.mean, 20, 0);
    assert_true(result->figures->targets[0].share > 0.9);
    us_playtest_free(test);
}

static void assert_refused(const us_level *level, const us_cast *cast,
                           us_playtest_settings settings, const char *words) {
    us_error error;
    assert_null(us_playtest_create(level, cast, &settings, &error));
    assert_says(error, words);
    assert_null(us_playtest_create(level, cast, &settings, NULL));
}

TEST(bad_input_is_refused_with_its_cause) {
    const us_level *level = level_of("S..T");
    assert_refused(NULL, NULL, usual(), "needs a level");
    assert_refused(level_of("...T"), NULL, usual(), "no start");
    assert_refused(level_of("S..."), NULL, usual(), "no target");
    assert_refused(level, NULL, (us_playtest_settings){.runs = 5}, "defaults function");
    us_playtest_settings settings = usual();
    settings.runs = 0;
    assert_refused(level, NULL, settings, "runs is 0");
    settings = usual();
    settings.rules = "rules.json";
    assert_refused(level, NULL, settings, "reads no files");

    us_explore_rules rules = us_explore_defaults();
    settings = usual();
    settings.game_rules = &rules;
    rules.speed = -1;
    assert_refused(level, NULL, settings, "speed is -1");
    us_playtest_free(NULL);
}

static void leave_out_the_last(void *context, int32_t count, us_task *task, void *work) {
    (void)context;
    for (int i = 0; i + 1 < count; i++)
        task(work, i);
}

TEST(a_step_that_fails_is_told_from_the_end) {
    us_playtest_settings settings = usual();
    settings.parallel_for = leave_out_the_last;
    us_playtest *test = played("S..T", settings, 0);
    const us_playtest_summary *result = us_playtest_result(test);
    require(result->status == US_PLAYTEST_FAILED);
    assert_says(*result->error, "1 run or more");
    assert_false(us_playtest_step(test, 5));
    require(result->status == US_PLAYTEST_FAILED && result->figures->finish.runs == 4);
    assert_says(*result->error, "every task");
    us_playtest_free(test);
}

TEST(the_rules_are_the_casts_unless_given_and_both_are_copied) {
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 6;
    us_playtest_settings settings = usual();
    us_cast *cast = us_cast_create(&rules, NULL);
    us_playtest *test = us_playtest_create(level_of(rooms), cast, &settings, NULL);
    us_cast_free(cast);
    require(test && us_playtest_step(test, RUNS));
    settings.game_rules = &rules;
    assert_same(test, played(rooms, settings, RUNS));
    us_playtest_free(test);
}

RUN_TESTS(T(a_result_is_there_before_any_step_and_after_each),
          T(a_door_that_saves_a_long_way_round_is_a_chokepoint),
          T(neither_steps_nor_threads_change_the_result_but_the_seed_does),
          T(a_stopped_step_keeps_whole_runs_and_can_be_taken_up_again),
          T(the_host_gets_each_run_in_order_and_can_replay_it),
          T(a_level_that_cannot_be_finished_is_played_with_a_warning),
          T(bad_input_is_refused_with_its_cause), T(a_step_that_fails_is_told_from_the_end),
          T(the_rules_are_the_casts_unless_given_and_both_are_copied))
