#include "cli/commands.h"

#include "cli/merge.h"

#include <string.h>

#define O(name) US_OPTION_##name
#define LIST(...)                                                                                  \
    (const us_option_id[]) {                                                                       \
        __VA_ARGS__, US_NO_OPTION                                                                  \
    }
#define READING (US_OF_LEVELS | US_OF_LOGS)
#define PLAYING O(CAST), O(BOT), O(RUNS), O(REQUIRE)
#define RECORDINGS O(LEVELS), O(RULES), O(SAMPLE_TIME), O(SAMPLE_DISTANCE)
#define STUDY RECORDINGS, O(OUTPUT), O(STYLES), O(FEATURES), O(SEED), O(THREADS), O(JSON)
#define GROUPING O(LINKAGE), O(CUT), O(LEAST_SIZE)
#define ANALYSIS O(OUTPUT), O(THREADS), O(CSV), O(JSON)
#define PROGRAMS O(LIMITS), O(MOUNT), O(NO_SANDBOX)

const us_command us_commands[] = {
    {"playtest", "LEVEL...", "Show how players will fare on levels",
     "Bots play each level, and DIR gets report.html, summary.json and their runs.csv.\n"
     "With --people, the bots are first fitted to the recordings, and the report says how far\n"
     "to trust them. With --cast as well, they are compared without fitting.",
     READING, LIST(STUDY, PLAYING, O(PEOPLE), O(PRIOR), O(SHARD)), LIST(O(OUTPUT)),
     us_playtest_job},
    {"compare", "OLD NEW", "Show what an edit to a level changes",
     "The same bots play both versions on the same seeds, and DIR gets report.html and\n"
     "summary.json. --require applies to NEW.",
     US_OF_LEVELS, LIST(PLAYING, O(RULES), O(OUTPUT), O(SEED), O(THREADS), O(JSON)),
     LIST(O(OUTPUT)), us_compare_job},
    {"fit", "RUNS...", "Make a cast of personas from recorded runs",
     "Give the --rules under which the runs were recorded; the cast keeps them.", READING,
     LIST(O(CAST_OUTPUT), O(LEVELS), O(RULES), O(PRIOR), O(SEED), O(THREADS), O(JSON)),
     LIST(O(LEVELS), O(CAST_OUTPUT)), us_fit_job},
    {"cast", "[FILE]", "Print a cast to edit, or pack it for a game",
     "Prints FILE with every trait filled in or, without one, the built-in cast for the rules.", 0,
     LIST(O(CAST_OUTPUT), O(PACK), O(RULES)), LIST(US_NO_OPTION), us_cast_job},
    {"styles", "RUNS...", "Find the styles of play in recorded runs",
     "DIR gets report.html, summary.json, styles.csv (a row a run), players.csv, features.csv and\n"
     "projection.csv. Unless told otherwise, runs are sampled at every cell walked, and paths are "
     "raw.",
     READING,
     LIST(STUDY, O(CSV), O(SURVEYS), O(BESIDE), O(STYLE_METRIC), O(BAND), O(TOLERANCE), O(PATHS),
          GROUPING),
     LIST(O(LEVELS), O(OUTPUT)), us_styles_job},
    {"distance", "RUNS...", "Measure how far apart every two runs are",
     "Prints a square matrix, which \"cluster\" and \"project\" read. With -o, DIR gets it as\n"
     "distances.csv, and report.html. Unless told otherwise, paths are raw and as recorded.\n\n"
     "  dtw              Dynamic time warping: the sum of distances, not the root of summed "
     "squares\n"
     "  lcss             1 less the share of points in the longest common subsequence\n"
     "  lcss-lin         1000, or the longest run's length if that is more, less those points\n"
     "  lcss-inter, lcss-inter-lin    The same, once the shorter path is stretched to the longer\n"
     "  euclidean        The sum of distances, point by point; the shorter path waits at its end\n"
     "  euclidean-inter  The same, with the shorter path stretched\n"
     "  hausdorff        The furthest that a point of either path is from the other\n"
     "  frechet          The shortest leash on which both can be walked in order",
     READING, LIST(RECORDINGS, ANALYSIS, O(METRIC), O(BAND), O(TOLERANCE), O(PATHS)),
     LIST(US_NO_OPTION), us_distance_job},
    {"cluster", "TABLE", "Cluster the rows of a table",
     "TABLE is a CSV of numbers with a header, or a matrix that \"distance\" printed. Prints the\n"
     "merges, numbered as SciPy does or, with --cut, each row's group. With -o, DIR gets both, as\n"
     "merges.csv and clusters.csv, with report.html and summary.json.",
     0, LIST(ANALYSIS, O(USE), O(NORMALISE), GROUPING), LIST(US_NO_OPTION), us_cluster_job},
    {"project", "TABLE", "Lay the rows of a table on a plane, by PCA or t-SNE",
     "TABLE is as for \"cluster\". Prints each row's place. With -o, DIR gets that as\n"
     "projection.csv, with report.html and summary.json.",
     0,
     LIST(ANALYSIS, O(USE), O(NORMALISE), O(PROJECTION), O(PERPLEXITY), O(BESIDE_TABLE), O(SEED)),
     LIST(US_NO_OPTION), us_project_job},
    {"hmm", "RUNS...", "Model the paths on a level, rank runs, and draw new ones",
     "Trains a hidden Markov model. DIR gets report.html, summary.json, model.json, ranking.csv "
     "(a\n"
     "row a run), states.csv and the new paths, samples.csv. Unless told otherwise, runs are\n"
     "sampled at every cell walked, and paths are voronoi.",
     READING,
     LIST(STUDY, O(CSV), O(BESIDE), O(MODEL), O(STATES), O(SAMPLES), O(CLUSTER), O(STYLE), O(PATHS),
          O(MODEL_CUT), GROUPING),
     LIST(O(LEVELS), O(OUTPUT)), us_hmm_job},
    {"sweep", "LEVEL", "Search a bot's settings, and show what each one does",
     "DIR gets report.html, summary.json, settings.csv, trials.csv (a row a run) and runs.csv.\n"
     "With --people, it finds the setting and the runs that are most like theirs. Unless told\n"
     "otherwise it varies a persona's randomness, curiosity and memory, or classic's alpha, beta\n"
     "and memory.",
     READING,
     LIST(STUDY, O(CSV), O(PEOPLE), O(CAST), O(BOT), O(VARY), O(SEARCH), O(TRIES), O(SETTING_RUNS),
          O(SHARD), O(STYLE), GROUPING),
     LIST(O(OUTPUT)), us_sweep_job},
    {"serve", "[STUDY.json]", "Run a study in the browser, or offer free play",
     "Prints the link for participants, and one with a token for the dashboard. A study needs "
     "--db.\n"
     "With no study, it offers every game, and keeps the runs only if --db is given.",
     0, LIST(O(DATABASE), O(PORT), O(HOST), O(JUDGED), O(OFFERED), O(OPPONENT), O(RULES)),
     LIST(US_NO_OPTION), us_serve_job},
    {"export", "", "Write a study's results as CSV",
     "DIR gets runs.csv, rules.json, surveys.csv, participants.csv, attempts.csv, endings.csv,\n"
     "judgements.csv and judging.csv. The server may be running.",
     0, LIST(O(DATABASE), O(OUTPUT), O(GROUP)), LIST(O(DATABASE), O(OUTPUT)), us_export_job},
    {"forget", "PARTICIPANT", "Delete one participant's data",
     "PARTICIPANT is their id in the study, or the one that a recruiting site gave them.", 0,
     LIST(O(DATABASE)), LIST(O(DATABASE)), us_forget_job},
    {"replay", "RECORDING", "Write one run as a page that plays it",
     "RECORDING is a study's or a league's database, a recording, or with --levels any log.",
     READING, LIST(O(REPLAY_OUTPUT), O(RUN), O(LEVELS), O(RULES)), LIST(O(REPLAY_OUTPUT)),
     us_replay_job},
    {"stats", "TABLE", "Compare two groups, by Mann-Whitney U",
     "TABLE is a CSV with a header, or a study's database, which has a row for each participant.\n"
     "Each column of numbers is tested, and gets its common-language effect size.",
     0, LIST(O(BY), O(GROUPS), O(USE), O(OUTPUT), O(CSV), O(JSON)), LIST(US_NO_OPTION),
     us_stats_job},
    {"match", "GAME", "Have bots play a game many times",
     "GAME is soccer, hockey, marble, towers or explore. Prints who won or, with --csv, a row a\n"
     "game. With -o, DIR gets that as games.csv, with recordings.jsonl, report.html and\n"
     "summary.json. A bot that adapts takes each game into the next. A folder or a zip is a\n"
     "program, which runs in a sandbox; its standard error goes to DIR/errors.txt.",
     0, LIST(PROGRAMS, O(PLAYERS), O(GAMES), O(MATCH_LEVEL), O(RULES), O(SEED), ANALYSIS),
     LIST(US_NO_OPTION), us_match_job},
    {"league", "BOTS_DIR", "Have a class's bots play each other, and publish the ladder",
     "Each folder, zip or .model in BOTS_DIR is a bot. -o DIR gets a site: index.html, a page a\n"
     "bot, replays and standings.csv, with aliases for names. DIR-private gets league.db, "
     "feedback\n"
     "for each author, and standings.csv with real names. Run again, it plays only what it has "
     "not\n"
     "played. A new league draws a secret seed, unless --seed gives one.",
     0,
     LIST(ANALYSIS, PROGRAMS, O(LEAGUE_GAME), O(CHECK), O(SCHEDULE), O(ROUNDS), O(BUDGET),
          O(DRY_RUN), O(RETRY), O(WITH), O(ALIASES), O(PRIVATE), O(SHARD), O(RULES), O(SEED)),
     LIST(US_NO_OPTION), us_league_job},
    {"merge", "DIR...", "Join the shards of a playtest, a sweep or a league",
     "Each DIR is one that --shard wrote in, or holds such folders. The output is what one "
     "machine\n"
     "would have written. It needs no other file, and names any shard that is missing, repeated\n"
     "or from another job.",
     0, LIST(ANALYSIS, O(PRIVATE)), LIST(O(OUTPUT)), us_merge_job},
    {"navigate", "LEVEL", "Let the animat learn a level, and see how well it finds its way",
     "LEVEL is a file, or a trial: lobby, garden, cellar, atrium or roaming. The bot explores, and "
     "then\n"
     "runs from the start to the targets. With --goals, or where there are none, it goes to "
     "random\n"
     "places. With --map or --people it learns from those, and explores only if --explore says "
     "so.\n"
     "DIR gets report.html with a replay, summary.json, goals.csv (which --csv prints) and "
     "animat.map.",
     READING,
     LIST(O(WALK_OUTPUT), O(GOALS), O(COURSE_RUNS), O(EXPLORING), O(WALKER), O(BEHAVIOURS), O(MAP),
          O(PEOPLE), O(RULES), O(SEED), O(THREADS), O(CSV), O(JSON)),
     LIST(US_NO_OPTION), us_navigate_job},
    {"evolve", "BEHAVIOUR...", "Train a bot by a genetic algorithm, or test an optimiser",
     "BEHAVIOUR is one of these. --csv prints a row for each behaviour, opponent or function.\n\n"
     "  animat     Train the animat's five behaviours by the built-in recipes; needs -o MODEL\n"
     "  FILE.json  The same, with one or more recipes of yours; see \"understudy help "
     "behaviours\"\n"
     "  soccer     Train a player against ever stronger opponents; needs -o MODEL\n"
     "  functions  Seek the known optima of five functions; exit with 3 if one is missed",
     0,
     LIST(O(MODEL_OUTPUT), O(OPTIMISER), O(GENETIC), O(EVALUATIONS), PROGRAMS, O(RULES), O(SEED),
          O(THREADS), O(CSV), O(JSON)),
     LIST(US_NO_OPTION), us_evolve_job},
    {"imitate", "GAME RECORDINGS...", "Make a bot that plays hockey or marble as someone does",
     "RECORDINGS are studies' databases, recordings, or folders of them. \"match\" and \"serve\" "
     "take the\n"
     "model wherever they take a bot's name. --csv prints the primitives that it found.",
     0,
     LIST(O(MODEL_OUTPUT), O(PLAYER), O(PRACTICE), O(PRACTICE_GAMES), O(SPARRING), O(MAZES),
          O(SEED), O(THREADS), O(CSV), O(JSON)),
     LIST(O(MODEL_OUTPUT)), us_imitate_job},
    {"import", "GAME PIXELS", "Make a recording from tracked footage of a real board",
     "PIXELS is a CSV with a row a frame: t, and NAME_x and NAME_y for top_left, top_right, "
     "bottom_right,\n"
     "bottom_left, and then ball for marble, or puck, paddle and opponent for hockey. What is "
     "hidden is\n"
     "empty. The player is at the bottom. Give a real table's size in --rules.",
     0, LIST(O(RECORDING_OUTPUT), O(MATCH_LEVEL), O(RULES), O(LENS), O(FRAME_RATE)),
     LIST(O(RECORDING_OUTPUT)), us_import_job},
    {"rate", "MATCHES", "Rate players from their results",
     "MATCHES is a CSV with a row a match (home,away,home_score,away_score; white,black,result;\n"
     "winner,loser), or a row a player (match,player,team,rank). Prints the standings. With -o, "
     "DIR gets\n"
     "standings.csv, history.csv, summary.json, and report.html with each method's forecasts.\n"
     "\"understudy help ratings\" lists the methods' settings.",
     0,
     LIST(O(RATING), O(STANDINGS), O(FOLLOW), O(LOWER_WINS), O(MATCH_COLUMNS), O(OUTPUT), O(CSV),
          O(JSON)),
     LIST(US_NO_OPTION), us_rate_job},
    {"director", "", "Choose each player's difficulty, a line of JSON at a time",
     "Reads standard input. Each line gets one back, with the difficulty to play next and the "
     "odds.\n\n"
     "  {\"player\":\"p1\"}                                      asks\n"
     "  {\"player\":\"p1\",\"difficulty\":\"easy\",\"outcome\":\"win\"}  reports the player's win, "
     "draw or loss",
     0, LIST(O(DIFFICULTIES), O(DIAL), O(WIN_RATE), O(DIRECTING), O(STATE)), LIST(US_NO_OPTION),
     us_director_job},
    {"level", "FILE", "Print any level as level text, or draw it",
     "Reads level text, Tiled, LDtk, PNG floor plans, ROS maps, OBJ meshes, Moving AI maps\n"
     "and the maps of Zini's thesis. -o NAME.level.json keeps these options beside the level,\n"
     "for every command.",
     US_OF_LEVELS | US_OF_WORLDS, LIST(O(LEVEL_OUTPUT)), LIST(US_NO_OPTION), us_level_job},
    {"runs", "FILE...", "Print any log as a runs table",
     "Reads CSV of any dialect, JSON Lines, the result files of Zini's thesis, gzip, and folders.\n"
     "With --levels it checks the runs against their levels, and works out which finished.",
     READING, LIST(O(TABLE_OUTPUT), RECORDINGS), LIST(US_NO_OPTION), us_runs_job},
    {"route", "LEVEL", "Find shortest routes",
     "Gives the length from the start to each target, unless other routes are asked for.\n"
     "No route cuts the corner of a wall, and doors count as open. --json also gives the points.",
     US_OF_LEVELS, LIST(O(SCENARIOS), O(FROM), O(TO), O(ANY_ANGLE), O(THREADS), O(CSV), O(JSON)),
     LIST(US_NO_OPTION), us_route_job},
    {0},
};

bool us_command_takes(const us_command *command, us_option_id option) {
    const us_option_id *id = command->options;
    while (*id && *id != option)
        id++;
    return *id || us_options[option].kinds & (command->sets | US_OF_ALL);
}

bool us_command_run(const us_command *command, us_request *request, us_error *error) {
    /* A server and a director have no report, and could warn without end. Where programs play, the
     * warnings quote them and name their authors. */
    bool keeps = !us_command_takes(command, US_OPTION_PORT) &&
                 !us_command_takes(command, US_OPTION_STATE) &&
                 !us_command_takes(command, US_OPTION_LIMITS);
    us_warnings warnings = {0};
    request->work.kept = keeps ? &warnings : NULL;
    bool ok = command->job(request, error);
    request->work.kept = NULL;
    us_warnings_free(&warnings);
    return ok;
}

const us_command *us_find_command(const char *name) {
    for (const us_command *command = us_commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}
