#include "lab/output/replacement.h"

#include "lab/output/kept_copy.h"
#include "lab/output/ownership.h"
#include "lab/output/result_forms.h"
#include "lab/platform/mapped_file.h"

/* What is done at the commit for one file. */
typedef struct file_plan {
    us_ledger_entry entry;
    bool listed; /* In the ledger. */
    bool keeps_old;
} file_plan;

static bool prepare(us_output *output, us_output_file *file, file_plan *plan, us_error *error) {
    const char *name = file->pending.name;
    us_span content;
    if (!us_pending_finish(&file->pending, &output->pool))
        return us_cannot_write(file->path, error);
    *plan = (file_plan){.entry = {0, output->command, name}};
    if (output->no_ledger || !us_is_guarded(output->command, name))
        return true;
    FILE *draft = file->pending.stream;
    if (!us_map_stream(draft, file->path, US_TELLING_BYTES, &content, error))
        return false;
    plan->listed = us_evidence_for(output->command, name, content) != US_FORM_EVIDENT;
    us_unmap_file(&content);
    return !plan->listed || us_fingerprint_file(draft, file->path, &plan->entry.fingerprint, error);
}

/* The work may have taken hours, and the folder may have changed meanwhile. */
static bool check_again(const us_output *output, const us_output_file *file,
                        const us_ledger *ledger, file_plan *plan, us_error *error) {
    us_claim claim = {ledger,     output->command,      file->pending.name,
                      file->path, file->pending.stream, false};
    bool ok = !us_is_guarded(output->command, claim.name) || us_check_claim(&claim, error);
    plan->keeps_old = claim.in_doubt;
    return ok;
}

static bool publish(us_output *output, const file_plan *plans, us_error *error) {
    for (int i = output->count; i-- > 0;) {
        us_output_file *file = &output->files[i];
        if ((plans[i].keeps_old &&
             !us_keep_copy(file->path, output->work ? output->work : &(us_work){0})) ||
            !us_pending_publish(&file->pending, &output->pool))
            return us_cannot_write(file->path, error);
    }
    return true;
}

/* It would pass for a result of this run. One that someone has changed is theirs, and stays.
 * Ask before publishing, as the new files would vouch for any that lies beside them. */
static const char *own_stale_path(us_output *output, const us_ledger *ledger) {
    const char *path =
        output->stale ? us_join_path(ledger->folder, output->stale, &output->pool, NULL) : NULL;
    us_claim claim = {ledger, output->command, output->stale, .path = path};
    return path && us_check_claim(&claim, NULL) ? path : NULL;
}

static bool list(us_ledger *ledger, const file_plan *plans, int count, us_error *error) {
    for (int i = 0; i < count; i++)
        if (plans[i].listed && !us_ledger_add(ledger, plans[i].entry, error))
            return false;
    return !ledger->lock || us_ledger_save(ledger, error);
}

/* While the files are renamed the ledger lists both the old and the new, so that after a crash the
 * same command may still replace either. */
static bool replace(us_output *output, file_plan *plans, us_error *error) {
    const char *folder = output->files->pending.folder;
    const char *path = us_join_path(folder, US_LEDGER_NAME, &output->pool, error);
    bool listed = path && us_is_file(path);
    for (int i = 0; i < output->count; i++)
        listed |= plans[i].listed;
    us_ledger ledger = {0};
    bool ok = path && us_ledger_open(&ledger, folder, listed, error);
    for (int i = 0; ok && i < output->count; i++)
        ok = check_again(output, &output->files[i], &ledger, &plans[i], error);
    const char *stale = ok ? own_stale_path(output, &ledger) : NULL;
    ok = ok && list(&ledger, plans, output->count, error) && publish(output, plans, error);
    if (ok && stale)
        us_remove_file(stale);
    for (int i = 0; i < output->count; i++)
        us_ledger_drop(&ledger, plans[i].entry.name);
    us_ledger_prune(&ledger);
    /* If this fails, the ledger only lists more than it needs to. */
    if (ok)
        list(&ledger, plans, output->count, NULL);
    us_ledger_close(&ledger);
    return ok;
}

bool us_replace_results(us_output *output, us_error *error) {
    file_plan plans[US_MOST_OUTPUT_FILES] = {0};
    for (int i = 0; i < output->count; i++)
        if (!prepare(output, &output->files[i], &plans[i], error))
            return false;
    return replace(output, plans, error);
}
