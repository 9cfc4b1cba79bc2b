#include "lab/levels/file.h"

#include "lab/levels/art/painting.h"
#include "lab/levels/baking/bake.h"
#include "lab/levels/doom/wad.h"
#include "lab/levels/draft/chosen.h"
#include "lab/levels/draft/furnish.h"
#include "lab/levels/foreign.h"
#include "lab/levels/formats.h"
#include "lab/levels/ldtk/read.h"
#include "lab/levels/names.h"
#include "lab/levels/quake/map.h"
#include "lab/levels/scene/scene.h"
#include "lab/levels/text/text.h"
#include "lab/levels/tiled/document.h"
#include "lab/levels/tiled/read.h"
#include "lab/platform/extras.h"
#include "lab/text/settings.h"
#include "runtime/playtest/words.h"
#include "runtime/world/drawn.h"
#include "runtime/world/relief.h"
#include "understudy/explore.h"

#include <stdlib.h>
#include <string.h>

static const double largest_beside = 1e7;

typedef struct opener {
    us_level_file *file;
    const us_level_reading *reading;
    const us_work *work;
    us_input input;
    json_t *root; /* Of a file in XML or JSON. */
    json_t *files;
    json_t *beside; /* What the NAME.level.json holds. */
    json_t *more;   /* The reading's further choices, or NULL. */
} opener;

/* Where a fault in its choices is said to lie. */
static const char *choices_path(const us_level_file *file) {
    return file->beside.path ? file->beside.path : file->path;
}

static bool is_tree(const us_input *input) {
    us_span text = us_span_trimmed(input->text);
    return !input->stream.binary && (us_span_starts(text, "<") || us_span_starts(text, "{")) &&
           !us_is_quake_map(text);
}

static bool open_source(opener *o, const char *path, us_error *error) {
    o->file->path = path;
    json_array_append_new(o->files, json_string_nocheck(path));
    us_input *input = &o->input;
    if (!us_stream_open(&input->stream, path, error))
        return false;
    input->path = path;
    input->text = input->stream.ahead;
    bool scene = us_is_scene(input);
    /* A pipe cannot be opened a second time. */
    if (scene && us_is_file(path))
        return true;
    input->text = (us_span){"", 0};
    return us_input_finish(input, US_LARGEST_LEVEL_FILE, error) &&
           (scene || !is_tree(input) || (o->root = us_tiled_parse(input, error)) != NULL);
}

/* The file that was named is the NAME.level.json. */
static bool follow_beside(opener *o, us_error *error) {
    us_level_file *file = o->file;
    const char *path = file->path, *named = us_json_get_text(o->root, "file"), *source = NULL;
    file->beside = o->input;
    o->beside = o->root;
    o->input = (us_input){0};
    o->root = NULL;
    const char *near = us_path_beside(path, *named ? named : ".", &file->pool, error);
    us_paths files;
    if (!near || (!*named && !(us_list_folder(near, &files, &file->pool, error) &&
                               us_level_find(files, file->name, &source, error))))
        return false;
    source = *named ? near : source;
    if (!source)
        return US_FAIL(error, "%s: no level \"%s\" lies beside it; name one as \"file\"", path,
                       file->name);
    if (!us_is_file(source))
        return US_FAIL(error, "%s: its file %s is missing; put it there", path, source);
    return open_source(o, source, error);
}

/* One that is for another file, or for another level of this one, is passed over. */
static bool try_beside(opener *o, const char *name, const char *part, us_error *error) {
    us_level_file *file = o->file;
    char own[1100];
    snprintf(own, sizeof own, "%s" US_BESIDE_EXTENSION, name);
    const char *path = us_path_beside(file->path, own, &file->pool, error);
    if (!path || o->beside || !us_is_plain_name(name) || !us_is_file(path))
        return path != NULL;
    if (!us_input_open(&file->beside, path, largest_beside, error) ||
        !(o->beside = us_json_parse(&file->beside, error)))
        return false;
    const char *named = us_json_get_text(o->beside, "file"),
               *level = us_json_get_text(o->beside, "level");
    const char *source = us_path_beside(path, named, &file->pool, error);
    bool foreign = source && *named && us_is_file(source) && !us_same_file(source, file->path);
    if (foreign)
        us_warn(o->work, "%s: names the file %s, so it was not used for %s", path, named,
                file->path);
    if (foreign || (part && *level && !us_span_is(us_span_of(part), level))) {
        json_decref(o->beside);
        o->beside = NULL;
        us_input_close(&file->beside);
        file->beside = (us_input){0};
    }
    return source != NULL;
}

/* A level keeps an unknown extension in its name, but hall.level.json is still for hall.lvl. */
static bool try_without_extension(opener *o, const char *part, us_error *error) {
    const char *name = o->file->name, *dot = strrchr(name, '.');
    if (!dot || strcmp(name, us_file_name(o->file->path)) != 0)
        return true;
    const char *stem = us_pool_string(&o->file->pool, name, dot - name, error);
    return stem && try_beside(o, stem, part, error);
}

static bool check_rules(const us_input *input, const json_t *choices, us_error *error) {
    json_t *rules = json_object_get(choices, "rules");
    return !rules || us_rules_check(input, rules, error);
}

/* They are checked alone, so that a fault in them is not blamed on a file. */
static bool read_more_choices(opener *o, us_error *error) {
    if (!o->reading->more_choices)
        return true;
    us_input input = {.path = "the choices", .text = us_span_of(o->reading->more_choices)};
    if (!(o->more = us_json_parse(&input, error)))
        return false;
    us_choices choices;
    bool ok = us_choices_read(&choices, o->more, (us_given_choices){0}, error) &&
              (!json_object_get(o->more, "file") ||
               US_FAIL(error, "give the file as the path, and not as \"file\""));
    us_choices_free(&choices);
    return ok ? check_rules(&input, o->more, error) : US_FAIL_AT(error, "%s", input.path);
}

/* Choices of version 1 were saved when there was no such file. */
static bool read_folder_choices(const opener *o, us_error *error) {
    us_level_file *file = o->file;
    const char *path = us_path_beside(file->path, US_FOLDER_CHOICES, &file->pool, error);
    if (!path || !o->root || !us_is_file(path) ||
        us_json_get_number(o->beside, "format_version", 0) == 1)
        return path != NULL;
    json_array_append_new(o->files, json_string_nocheck(path));
    us_input input = {0};
    us_choices alone = {0};
    bool ok = us_input_open(&input, path, largest_beside, error) &&
              (file->shared = us_json_parse(&input, error)) &&
              ((us_json_check_keys(file->shared, US_FOLDER_KEYS, error) &&
                us_json_check_version(file->shared, US_CHOICES_VERSION, true, error) &&
                us_choices_read(&alone, file->shared, (us_given_choices){0}, error)) ||
               US_FAIL_AT(error, "%s", path)) &&
              check_rules(&input, file->shared, error);
    json_object_del(file->shared, "format_version");
    us_choices_free(&alone);
    us_input_close(&input);
    return ok;
}

static bool read_choices(const opener *o, us_error *error) {
    json_t *shared = o->file->shared,
           *own = shared ? us_choices_share(o->beside, shared, error) : json_incref(o->beside);
    json_t *all =
        o->more && (own || !shared) ? us_choices_lay_over(own, o->more, error) : json_incref(own);
    json_decref(own);
    bool ok = (all || !(o->more || shared)) &&
              us_choices_read(&o->file->choices, all, o->reading->given_choices, error);
    json_decref(all);
    return ok ? check_rules(&o->file->beside, o->file->choices.json, error)
              : US_FAIL_AT(error, "%s", choices_path(o->file));
}

static bool gather_choices(opener *o, us_error *error) {
    us_level_file *file = o->file;
    const char *part = o->reading->part ? o->reading->part
                                        : us_given_choice_value(o->reading->given_choices, "level");
    part = part ? part : json_string_value(json_object_get(o->more, "level"));
    bool is_beside = json_is_object(o->root) && !us_is_ldtk(o->root) && !us_is_tiled(o->root) &&
                     (us_is_beside_name(file->path) || json_object_get(o->root, "file"));
    if (is_beside && !follow_beside(o, error))
        return false;
    /* With any other format the choice "level" is for the logs, and a file that was named makes its
     * own choice. */
    bool is_free = !json_object_get(o->beside, "level") || json_object_get(o->more, "level");
    part = (us_is_ldtk(o->root) || us_is_wad(o->input.text)) && is_free ? part : NULL;
    if ((part && !(try_beside(o, us_phrase("%s.%s", file->name, part).text, part, error) &&
                   try_beside(o, part, part, error))) ||
        !try_beside(o, file->name, part, error) ||
        !try_beside(o, us_file_name(file->path), part, error) ||
        !try_without_extension(o, part, error))
        return false;
    file->looked_beside = true;
    if (file->beside.path)
        json_array_append_new(o->files, json_string_nocheck(file->beside.path));
    if (o->reading->own_choices) {
        json_decref(o->beside);
        o->beside = json_incref(o->reading->own_choices);
    }
    if (!read_folder_choices(o, error) || !read_choices(o, error))
        return false;
    if (part && !is_beside)
        file->name = NULL;
    if (part)
        json_object_set_new(file->choices.json, "level", json_string(part));
    else if (json_object_get(o->beside, "level"))
        json_object_set(file->choices.json, "level", json_object_get(o->beside, "level"));
    else
        json_object_del(file->choices.json, "level");
    return true;
}

/* Other tools' JSON may look like a level of LDtk's, but only LDtk states its version so. */
static bool is_of_known_format(const opener *o) {
    const us_level_format *format = us_level_format_of(&o->input, o->root, NULL);
    return format && !format->is_guessed &&
           (!us_is_ldtk(o->root) || json_object_get(o->root, "jsonVersion"));
}

static void note_unused_objects(us_draft *draft) {
    us_text kinds = {0};
    for (void *at = json_object_iter(draft->unused); at;
         at = json_object_iter_next(draft->unused, at))
        us_put_listed(&kinds, "\"%.60s\"", json_object_iter_key(at));
    if (kinds.length > 0)
        us_draft_note(draft, true,
                      "bots take no notice of these objects: %s. If one is a wall, a target or the "
                      "like, say so with " US_PARAM "object NAME=ROLE",
                      us_text_string(&kinds));
    us_text_free(&kinds);
}

static bool locate(const char *path, int line, us_error *error) {
    /* A reader that reads on by itself passes on errors that name the file. */
    if (error && strncmp(error->message, path, strlen(path)) == 0 &&
        error->message[strlen(path)] == ':' && line == 0)
        return false;
    return line > 0 ? US_FAIL_AT(error, "%s:%d", path, line) : US_FAIL_AT(error, "%s", path);
}

static bool add_relief(us_level *level, us_span text, const us_body_rules *body, const char *path,
                       int first_line, us_error *error) {
    us_text plain = {0};
    us_lines lines = {text, 0};
    for (us_span line; us_next_line(&lines, &line);) {
        us_text_add(&plain, line.bytes, line.length);
        us_text_put(&plain, "\n");
    }
    int line = 0;
    bool ok = us_text_check(&plain, error) &&
              (us_level_finish(level, us_text_string(&plain), body, &line, error) ||
               US_FAIL_AT(error, "%s:%d", path, first_line + line - 1));
    us_text_free(&plain);
    return ok;
}

/* From the level's own text, or from a file that its choices name. */
static bool raise_level(us_level_file *file, us_draft *draft, const us_body_rules *body,
                        us_error *error) {
    const char *name = us_choices_text(&file->choices, "relief", 0);
    if (!name)
        return draft->relief.length
                   ? add_relief(file->level, draft->relief, body, file->path, draft->relief_line,
                                error)
                   : file->level->scene ||
                         us_level_finish(file->level, NULL, body, &(int){0}, error) ||
                         US_FAIL_AT(error, "%s", file->path);
    if (draft->relief.length)
        return US_FAIL(error, "%s: names a relief, and %s has its own; keep one",
                       choices_path(file), file->path);
    us_input input = {0};
    bool ok = us_draft_open(draft, choices_path(file), name, "relief", &input, error) &&
              add_relief(file->level, input.text, body, input.path, 1, error);
    us_input_close(&input);
    return ok;
}

static bool finish_cells(us_level_file *file, us_draft *draft, const us_laid_rules *rules,
                         us_error *error) {
    if (!us_draft_add_chosen(draft, error))
        return locate(choices_path(file), 0, error);
    if (!(file->level = us_draft_finish(draft, error)))
        return locate(file->path, 0, error);
    us_choices_adjust(&file->choices, &draft->frame);
    return raise_level(file, draft, &rules->body, error);
}

static bool refuse_map(void *context, const us_chosen_place *place, us_error *error) {
    (void)context;
    return !(*place->at.map || *place->to.map) ||
           US_FAIL(error, "a scene has no maps; give a point, such as 4.5,0,-12");
}

static bool check_scene_choices(const opener *o, us_error *error) {
    const us_place *ends = o->reading->ends;
    return us_places_visit(o->file->choices.json, refuse_map, NULL, error) &&
           (!ends || refuse_map(NULL, &(us_chosen_place){.at = ends[0], .to = ends[1]}, error));
}

static bool finish_scene(const opener *o, us_draft *draft, const us_laid_rules *rules,
                         us_error *error) {
    us_level_file *file = o->file;
    if (us_choices_text(&file->choices, "relief", 0))
        return US_FAIL(error, "%s: names a relief, and the scene has heights of its own; remove it",
                       choices_path(file));
    if (!check_scene_choices(o, error))
        return locate(choices_path(file), 0, error);
    file->level = us_draft_bake(draft, rules, o->reading->ends, error);
    return file->level || locate(file->path, 0, error);
}

static bool keep_unknowns(us_level *level, const json_t *unknowns, us_error *error) {
    level->unknowns = US_NEW(&level->pool, const char *, json_array_size(unknowns), error);
    for (size_t i = 0; level->unknowns && i < json_array_size(unknowns); i++) {
        const char *text = json_string_value(json_array_get(unknowns, i));
        if (!(level->unknowns[level->unknown_count++] =
                  us_pool_string(&level->pool, text, strlen(text), error)))
            return false;
    }
    return level->unknowns != NULL;
}

static bool finish(const opener *o, us_draft *draft, us_error *error) {
    us_level_file *file = o->file;
    us_laid_rules rules;
    const json_t *resets = json_object_get(file->choices.json, "death_resets");
    if (resets)
        draft->logic.built.death_resets = json_is_true(resets);
    if (!us_lay_rules(draft, &o->reading->rules, &rules, error))
        return locate(choices_path(file), 0, error);
    if (!(draft->scene ? finish_scene(o, draft, &rules, error)
                       : finish_cells(file, draft, &rules, error)))
        return false;
    file->level->frame = file->frame = draft->frame;
    file->ruled_frame = draft->ruled_frame;
    file->scaled = draft->in_world || !isnan(file->choices.scale[0]);
    if (!file->scaled && rules.values.cell_size != 1)
        file->level->frame.scale[0] = file->level->frame.scale[1] = rules.values.cell_size;
    return us_level_keep_rules(file->level, &rules, error) || locate(choices_path(file), 0, error);
}

static bool build(const opener *o, us_error *error) {
    us_level_file *file = o->file;
    us_pool scratch = {0};
    us_draft draft = {.input = &o->input,
                      .root = o->root,
                      .choices = &file->choices,
                      .work = o->work,
                      .pool = &scratch,
                      .leniency = o->reading->leniency,
                      .frame = us_frame_of_cells,
                      .ends = o->reading->ends,
                      .wired = json_object(),
                      .unused = json_object(),
                      .notes = file->notes,
                      .warnings = file->warnings,
                      .files = o->files,
                      .offers = o->reading->offers,
                      .pictures = o->reading->with_art ? json_object() : NULL};
    const us_level_format *format = us_level_format_of(&o->input, o->root, error);
    if (format && draft.offers)
        json_object_update_new(draft.offers, json_pack("{s{} s{} s{} ss}", "layers", "objects",
                                                       "levels", "choices", format->choices));
    bool ok =
        ((format && format->read(&draft, error)) || locate(file->path, draft.error_line, error)) &&
        finish(o, &draft, error) && us_paint_art(&draft, &file->art, &file->pool, error) &&
        keep_unknowns(file->level, draft.unknowns, error) &&
        (!draft.part ||
         (file->part = us_pool_string(&file->pool, draft.part, strlen(draft.part), error)));
    if (ok) {
        us_note_unused_choices(&draft, format);
        note_unused_objects(&draft);
    }
    file->name = file->name ? file->name : file->part;
    file->format = draft.format;
    us_scene_draft_free(draft.scene);
    us_draft_free_parts(&draft);
    json_decref(draft.pictures);
    us_pool_free(&scratch);
    return ok;
}

static bool keep_paths(const opener *o, us_error *error) {
    us_level_file *file = o->file;
    size_t count = json_array_size(o->files);
    if (!(file->files.items = US_NEW(&file->pool, const char *, count, error)) ||
        !(file->sought.items = US_NEW(&file->pool, const char *, count, error)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *path = json_string_value(json_array_get(o->files, i));
        if (!(path = us_pool_string(&file->pool, path, strlen(path), error)))
            return false;
        file->sought.items[file->sought.count++] = path;
        /* The level itself may be a pipe. */
        if (i == 0 || us_is_file(path))
            file->files.items[file->files.count++] = path;
    }
    return true;
}

bool us_level_file_read(us_level_file *file, const char *path, const us_level_reading *reading,
                        const us_work *work, us_error *error) {
    *file = (us_level_file){.notes = json_array(), .warnings = json_array()};
    opener o = {.file = file, .reading = reading, .work = work, .files = json_array()};
    file->name = us_level_name(path, &file->pool, error);
    bool ok = file->name && read_more_choices(&o, error) && open_source(&o, path, error) &&
              gather_choices(&o, error) && build(&o, error);
    ok &= keep_paths(&o, ok ? error : NULL);
    if (!ok && o.input.text.bytes && !is_of_known_format(&o))
        us_name_foreign_file(&o.input, error);
    json_decref(o.files);
    json_decref(o.root);
    json_decref(o.beside);
    json_decref(o.more);
    us_input_close(&o.input);
    return ok;
}

void us_level_file_free(us_level_file *file) {
    us_level_free(file->level);
    us_choices_free(&file->choices);
    us_input_close(&file->beside);
    json_decref(file->shared);
    json_decref(file->notes);
    json_decref(file->warnings);
    us_pool_free(&file->pool);
    *file = (us_level_file){0};
}

us_level *us_level_of_file(const char *path, const us_work *work, us_error *error) {
    us_level_file file;
    us_level *level = NULL;
    if (us_level_file_read(&file, path, &(us_level_reading){0}, work, error)) {
        level = file.level;
        file.level = NULL;
    }
    us_level_file_free(&file);
    return level;
}

us_level *us_level_of_text(const char *path, us_span text, us_error *error) {
    us_pool pool = {0};
    us_draft draft = {
        .input = &(us_input){.path = path, .text = text}, .work = &(us_work){0}, .pool = &pool};
    us_level *level = us_text_level_read(&draft, error)
                          ? us_level_create(draft.width, draft.height, draft.symbols, error)
                          : NULL;
    if (level && draft.relief.length &&
        !add_relief(level, draft.relief, NULL, path, draft.relief_line, error)) {
        us_level_free(level);
        level = NULL;
    }
    us_pool_free(&pool);
    return level;
}

bool us_level_file_has_part(const char *path, const char *name) {
    us_input input = {0};
    bool opens = us_stream_open(&input.stream, path, NULL),
         is_wad = opens && us_is_wad(input.stream.ahead);
    bool project =
        opens && !input.stream.binary &&
        us_find_bytes(input.stream.ahead.bytes, input.stream.ahead.length, "\"jsonVersion\"", 13);
    json_t *root = project && us_input_finish(&input, US_LARGEST_LEVEL_FILE, NULL)
                       ? us_tiled_parse(&input, NULL)
                       : NULL;
    bool has = is_wad ? us_input_finish(&input, US_LARGEST_LEVEL_FILE, NULL) &&
                            us_wad_has_map(input.text, name)
                      : root && us_ldtk_has_level(root, name);
    json_decref(root);
    us_input_close(&input);
    return has;
}

static void write_rows(us_text *text, const us_level *level, us_cell from, us_cell to) {
    size_t width = to.x - from.x, first = text->length;
    for (int y = from.y; y < to.y; y++) {
        us_text_add(text, level->symbols + (size_t)y * level->grid.width + from.x, width);
        us_text_put(text, "\n");
    }
    for (const us_target *t = level->targets;
         !text->failed && t < level->targets + level->target_count; t++)
        if (t->kind == US_FIND_EXIT && us_level_symbol(level, t->cell) != 'S' &&
            us_cell_is_within(t->cell, from, to))
            text->bytes[first + (t->cell.y - from.y) * (width + 1) + t->cell.x - from.x] = 'T';
}

void us_level_write(us_text *text, const us_level *level) {
    if (level->maps.count < 2)
        write_rows(text, level, (us_cell){0, 0}, (us_cell){level->grid.width, level->grid.height});
    for (int i = 0; level->maps.count > 1 && i < level->maps.count; i++) {
        us_text_print(text, "%s%s\n", i ? "\n" : "", level->maps.of[i].name);
        write_rows(text, level, level->maps.of[i].from, level->maps.of[i].to);
    }
    if (level->relief && !us_relief_is_empty(level))
        us_text_print(text, "\n%s", level->relief->text);
}
