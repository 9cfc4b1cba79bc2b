#include "lab/recordings/page.h"

#include "lab/page/page.h"
#include "lab/text/files/built_in.h"

#include <stdio.h>
#include <string.h>

enum { MOST_MODULES = 64 };

typedef struct bundle {
    us_text *out;
    const char *taken[MOST_MODULES];
    int count;
} bundle;

/* The path that a module's line imports, such as `import { a } from "../b.js";`. */
static void resolve(const char *importer, us_span line, char *path, size_t size) {
    us_span_take(&line, '"');
    us_span name = us_span_take(&line, '"');
    int folder = (int)(strrchr(importer, '/') - importer);
    for (; us_span_starts(name, "../"); name = us_span_from(name, 3))
        while (folder > 0 && importer[--folder] != '/')
            continue;
    name = us_span_from(name, us_span_starts(name, "./") ? 2 : 0);
    snprintf(path, size, "%.*s/%.*s", folder, importer, (int)name.length, name.bytes);
}

/* One file cannot import, so modules become one, each after those that it imports. No two may share
 * a name. */
static void put_module(bundle *b, const char *path) {
    us_lines lines = {us_built_in(path), 0};
    for (int i = 0; i < b->count; i++)
        if (b->taken[i] == lines.rest.bytes)
            return;
    b->out->failed |= !lines.rest.bytes || b->count == MOST_MODULES;
    if (b->out->failed)
        return;
    b->taken[b->count++] = lines.rest.bytes;
    for (us_span line; us_next_line(&lines, &line);) {
        char imported[160];
        if (us_span_starts(line, "import ")) {
            resolve(path, line, imported, sizeof imported);
            put_module(b, imported);
        } else {
            us_text_print(b->out, "%.*s\n", (int)line.length, line.bytes);
        }
    }
}

/* With no "<", nothing in it can end the script. */
static void put_data(us_text *out, const json_t *recording) {
    us_text json = {0};
    us_json_write(&json, json_incref((json_t *)recording), false);
    for (us_span rest = {us_text_string(&json), json.length}; rest.length > 0;) {
        us_span part = us_span_take(&rest, '<');
        us_text_add(out, part.bytes, part.length);
        us_text_put(out, rest.length > 0 ? "\\u003c" : "");
    }
    out->failed |= json.failed;
    us_text_free(&json);
}

void us_put_playback(us_text *out, const json_t *recording) {
    char game[96];
    bundle modules = {.out = out};
    snprintf(game, sizeof game, "web/games/%s/game.js", us_json_get_text(recording, "game"));
    us_text_put(out,
                "<div id=\"playback\"></div>\n<script type=\"application/json\" id=\"recording\">");
    put_data(out, recording);
    us_text_put(out, "</script>\n<script type=\"module\">\n");
    put_module(&modules, "web/playback/playback.js");
    put_module(&modules, game);
    us_text_put(out,
                "document.getElementById(\"playback\").append(\n  createPlayback(game, "
                "JSON.parse(document.getElementById(\"recording\").textContent)));\n</script>\n");
}

void us_recording_page(us_text *out, const json_t *recording, const char *title,
                       const char *facts) {
    us_page_begin(out, "Replay", title, facts);
    us_text_put(out, "<section>");
    us_put_playback(out, recording);
    us_text_put(out, "</section>\n");
    us_page_end(out);
}
