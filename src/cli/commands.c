#include "cli/commands.h"

#include <assert.h>
#include <string.h>

extern const us_command us_playtest_command, us_studio_command, us_check_command,
    us_compare_command, us_fit_command, us_cast_command, us_styles_command, us_distance_command,
    us_cluster_command, us_project_command, us_hmm_command, us_sweep_command, us_serve_command,
    us_export_command, us_forget_command, us_replay_command, us_stats_command, us_match_command,
    us_league_command, us_merge_command, us_navigate_command, us_evolve_command, us_imitate_command,
    us_import_command, us_rate_command, us_director_command, us_level_command, us_runs_command,
    us_route_command, us_experiment_command, us_track_command;

const us_command *const us_commands[] = {
    &us_playtest_command, &us_studio_command,   &us_check_command,      &us_compare_command,
    &us_fit_command,      &us_cast_command,     &us_styles_command,     &us_distance_command,
    &us_cluster_command,  &us_project_command,  &us_hmm_command,        &us_sweep_command,
    &us_serve_command,    &us_export_command,   &us_forget_command,     &us_replay_command,
    &us_stats_command,    &us_match_command,    &us_experiment_command, &us_league_command,
    &us_merge_command,    &us_navigate_command, &us_evolve_command,     &us_imitate_command,
    &us_track_command,    &us_import_command,   &us_rate_command,       &us_director_command,
    &us_level_command,    &us_runs_command,     &us_route_command,      NULL};

const us_command *us_find_command(const char *name) {
    for (const us_command *const *command = us_commands; *command; command++) {
        assert((*command)->argument && (*command)->summary && (*command)->details);
        if (strcmp((*command)->name, name) == 0)
            return *command;
    }
    return NULL;
}
