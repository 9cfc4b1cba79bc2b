#include "lab/dataset/load.h"

#include "lab/dataset/checks/placement.h"
#include "lab/dataset/levels.h"
#include "lab/dataset/rules.h"
#include "lab/logs/file.h"
#include "lab/study/store/runs.h"

static bool list_files(us_inputs *m, us_error *error) {
    const char *const given[] = {m->settings.rules, m->settings.cast};
    size_t most = US_COUNT(given) + m->recordings.log_count;
    for (int i = 0; i < m->dataset.level_count; i++)
        most += m->level_files[i].files.count;
    m->files.items = US_NEW(&m->pool, const char *, most, error);
    if (!m->files.items)
        return false;
    for (int i = 0; i < US_COUNT(given); i++)
        if (given[i])
            m->files.items[m->files.count++] = given[i];
    for (size_t i = 0; i < m->recordings.log_count; i++)
        m->files.items[m->files.count++] = m->recordings.logs[i].path;
    for (int i = 0; i < m->dataset.level_count; i++)
        for (int file = 0; file < m->level_files[i].files.count; file++)
            m->files.items[m->files.count++] = m->level_files[i].files.items[file];
    m->read = m->files;
    return true;
}

/* Studies' databases are read first, and then the logs. */
static bool read_runs(us_inputs *m, us_paths paths, us_error *error) {
    us_paths logs = {US_NEW(&m->pool, const char *, paths.count, error), 0};
    for (int i = 0; logs.items && i < paths.count; i++) {
        if (!us_is_store(paths.items[i]))
            logs.items[logs.count++] = paths.items[i];
        else if (!us_store_read_runs(paths.items[i], &m->recordings, &m->work, error))
            return false;
    }
    return logs.items && us_runs_read(logs, &m->settings.log, &m->recordings, &m->work, error);
}

bool us_inputs_load(us_inputs *m, const us_input_settings *settings, us_paths levels, us_paths runs,
                    bool as_logged, const us_work *work, us_error *error) {
    *m = (us_inputs){.settings = *settings, .work = *work, .named_count = levels.count};
    return read_runs(m, runs, error) && us_inputs_add_levels(m, levels, error) &&
           us_inputs_settle_rules(m, error) && us_inputs_place_runs(m, as_logged, error) &&
           list_files(m, error);
}
