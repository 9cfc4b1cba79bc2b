#include "lab/levels/obj/obj.h"

#include "lab/levels/obj/mesh.h"
#include "lab/platform/extras.h"
#include "lab/text/numeral.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    us_mesh mesh;
    bool z_up;
    us_lines lines;
    us_span rest; /* Of the statement. */
    int32_t highest;
    int highest_at;
} reader;

bool us_is_mesh(us_span text) {
    us_lines lines = {text, 0};
    for (us_span line; lines.number < 1000 && us_next_line(&lines, &line);)
        if (us_span_is(us_span_word(&line), "v") && line.length > 0)
            return true;
    return false;
}

/* Empty at the statement's end. A backslash carries it on to the next line. */
static us_span next_word(reader *r) {
    us_span word = us_span_word(&r->rest);
    while (us_span_is(word, "\\") && us_next_line(&r->lines, &r->rest))
        word = us_span_word(&r->rest);
    return us_span_starts(word, "#") ? (r->rest = (us_span){"", 0}) : word;
}

/* Scripts in Unity write decimal commas under some locales. */
static bool read_vertex(reader *r, us_error *error) {
    double at[3];
    for (int i = 0; i < 3; i++)
        if (!us_read_numeral(next_word(r), US_MARK_POINT | US_MARK_COMMA, &at[i], NULL) ||
            fabs(at[i]) > 1e9)
            return US_FAIL(error, "a vertex needs three numbers, such as v 1.5 0 2");
    us_mesh *mesh = &r->mesh;
    if (!us_grow(&mesh->vertices, &mesh->vertex_capacity, mesh->vertex_count + 1, sizeof(us_vertex),
                 error))
        return false;
    mesh->vertices[mesh->vertex_count++] =
        r->z_up ? (us_vertex){{at[0], -at[1]}, at[2]} : (us_vertex){{at[0], at[2]}, at[1]};
    return true;
}

static bool add_corner(us_mesh *mesh, int32_t value, us_error *error) {
    if (!us_grow(&mesh->corners, &mesh->corner_capacity, mesh->corner_count + 1, sizeof value,
                 error))
        return false;
    mesh->corners[mesh->corner_count++] = value;
    return true;
}

static bool read_face(reader *r, us_error *error) {
    us_mesh *mesh = &r->mesh;
    size_t first = mesh->corner_count;
    if (!add_corner(mesh, 0, error))
        return false;
    for (us_span word; (word = next_word(r)).length > 0; mesh->corners[first]++) {
        us_span whole = word;
        double number = 0;
        us_read_number(us_span_take(&word, '/'), &number);
        number += number < 0 ? (double)mesh->vertex_count + 1 : 0;
        if (!(number >= 1 && number <= INT32_MAX && number == floor(number)))
            return US_FAIL(error, "\"%.*s\" is not a vertex; they count from 1", US_QUOTED(whole));
        if (number > r->highest) {
            r->highest = (int32_t)number;
            r->highest_at = r->lines.number;
        }
        if (!add_corner(mesh, (int32_t)number - 1, error))
            return false;
    }
    return mesh->corners[first] >= 3 || US_FAIL(error, "a face needs three corners or more");
}

static bool read_statements(reader *r, us_draft *draft, us_error *error) {
    while (us_next_line(&r->lines, &r->rest)) {
        us_span keyword = next_word(r);
        if ((us_span_is(keyword, "v") && !read_vertex(r, error)) ||
            (us_span_is(keyword, "f") && !read_face(r, error)))
            return us_draft_blame_line(draft, r->lines.number);
    }
    if ((size_t)r->highest > r->mesh.vertex_count)
        return US_FAIL(error, "a face has vertex %d, and there are only %zu", r->highest,
                       r->mesh.vertex_count) ||
               us_draft_blame_line(draft, r->highest_at);
    return r->highest > 0 || US_FAIL(error, "the mesh has no faces; export them too");
}

/*
 * Unity is left-handed and OBJ is not, so Unity's exporters negate an axis, which the game's logs
 * do not. Gives that axis of the ground, by the comments that the exporter starts with; or -1.
 */
static int negated_axis(us_span text) {
    static const struct {
        const char *comment;
        int axis;
    } exporters[] = {
        {"# ProBuilder", 0},
        {"# Unity terrain OBJ File", 0},     /* The Unify wiki's TerrainObjExporter. */
        {"# from Aaro4130 OBJ Exporter", 0}, /* Scene OBJ Exporter, from the Asset Store. */
    };
    us_lines lines = {us_span_trimmed(text), 0};
    bool titled = false;
    for (us_span line; us_next_line(&lines, &line) && us_span_starts(line, "#");) {
        line = us_span_trimmed(line);
        for (int i = 0; i < US_COUNT(exporters); i++)
            if (us_span_is(us_span_cut(line, strlen(exporters[i].comment)), exporters[i].comment))
                return exporters[i].axis;
        /* The Unify wiki's ExportOBJ writes the file's name, a date, a time and a rule. */
        titled |= lines.number == 1 && us_find_bytes(line.bytes, line.length, ".obj", 4);
        if (titled && lines.number == 4 && us_span_is(line, "#-------"))
            return 1;
    }
    return -1;
}

static void mirror(us_draft *draft, int axis) {
    us_frame *frame = &draft->frame;
    frame->flip[axis] = true;
    frame->origin[axis] =
        0 - (frame->origin[axis] + (axis ? draft->height : draft->width) * frame->scale[axis]);
}

/* Choices that lay logs on the level in another way overrule the exporter's habit. */
static void undo_negation(us_draft *draft) {
    const us_choices *choices = draft->choices;
    int axis = negated_axis(draft->input->text);
    if (axis < 0 || (choices->flip < 0 ? !isnan(choices->origin[0]) : !(choices->flip >> axis & 1)))
        return;
    mirror(draft, axis);
    us_draft_note(draft, false, "its exporter negates Unity's %c, so logs are mirrored to fit",
                  axis ? 'z' : 'x');
}

bool us_mesh_read(us_draft *draft, us_error *error) {
    draft->format = "OBJ mesh";
    draft->in_world = true;
    reader r = {.z_up = draft->choices->up == US_UP_Z, .lines = {draft->input->text, 0}};
    bool ok = read_statements(&r, draft, error) && us_mesh_lay(&r.mesh, draft, error);
    draft->frame.up = r.z_up ? US_UP_Z : US_UP_Y;
    if (ok && r.z_up)
        mirror(draft, 1);
    else if (ok)
        undo_negation(draft);
    free(r.mesh.vertices);
    free(r.mesh.corners);
    return ok;
}
