/* The files of "understudy export", from the dashboard. */
#include "lab/page/page.h"
#include "lab/study/server/dashboard.h"
#include "lab/study/store/export.h"

static void put_button(us_text *out, us_export_file file, const char *participant,
                       const char *label) {
    us_markup(out,
              "<button class=\"watch\" name=\"Download\" value=\"%s\" "
              "data-participant=\"%s\">%s</button> ",
              us_export_names[file], participant, label);
}

void us_put_downloads(us_text *out) {
    static const struct {
        us_export_file file;
        const char *holds;
    } files[] = {
        {US_EXPORT_PARTICIPANTS,
         "A row for each participant: their group, code, times and answers"},
        {US_EXPORT_SURVEYS, "A row for each answer"},
        {US_EXPORT_ATTEMPTS, "A row for each run: how it ended, its time and its scores"},
        {US_EXPORT_RUNS, "The path of each run of explore, practice aside"},
        {US_EXPORT_RULES,
         "The rules that those were played under. Where they differ, it lists each value."},
        {US_EXPORT_ENDINGS, "The last state of each game against an opponent"},
        {US_EXPORT_JUDGEMENTS, "A row for each verdict on a replay"},
        {US_EXPORT_JUDGING, "The verdicts, summed up for each kind of player"}};
    us_page_section(out, "Download the results");
    us_markup(out, "<ul class=\"downloads\">");
    for (int i = 0; i < US_COUNT(files); i++) {
        us_markup(out, "<li>");
        put_button(out, files[i].file, "", us_export_names[files[i].file]);
        us_markup(out, "<span>%s</span></li>", files[i].holds);
    }
    us_markup(out, "</ul>");
    us_page_section_end(out);
}

void us_put_own_downloads(us_text *out, const char *participant, bool answers, bool judgements) {
    us_markup(out, "<p class=\"buttons\">");
    if (answers)
        put_button(out, US_EXPORT_SURVEYS, participant, "Download their answers");
    if (judgements)
        put_button(out, US_EXPORT_JUDGEMENTS, participant, "Download their verdicts");
    put_button(out, US_EXPORT_ATTEMPTS, participant, "Download the list of their runs");
    us_markup(out, "</p>");
}

static bool add_part(void *reply, us_export_file file, const us_text *part, us_error *error) {
    (void)file;
    us_text_add(reply, part->bytes, part->length);
    return us_text_check(part, error) && us_text_check(reply, error);
}

void us_handle_export(us_backend *backend, us_exchange *exchange) {
    const char *participant = us_json_get_text(exchange->asked, "participant");
    us_export_file file = 0;
    while (file < US_EXPORT_FILES && !us_json_says(exchange->asked, "file", us_export_names[file]))
        file++;
    if (file == US_EXPORT_FILES) {
        us_refuse(exchange, 404, "the export has no such file");
        return;
    }
    us_export export = {.store = &backend->store,
                        .participant = *participant ? participant : NULL,
                        .work = &(us_work){0},
                        .write = add_part,
                        .context = us_reply_with_text(exchange)};
    us_error error;
    us_store_end_snapshot(&backend->store);
    /* Not a status of 500, as a page would then ask again for ever. */
    if (!us_export_write(&export, file, &error))
        us_refuse(exchange, 409, "%s", error.message);
}
