#include "lab/levels/quake/map.h"

#include "lab/text/scan.h"

#include <string.h>

enum { MOST_KEYS = 1000 };

/* Of any number. The game's own maps end at 4,096. */
static const double largest = 1e7;

typedef struct parser {
    us_span rest, token; /* The second is empty at the end, unless it is `quoted`. */
    bool quoted;
    int line, brush_count;
    bool is_quake; /* The editor has said so. */
    us_pool *pool;
    us_error *error;
} parser;

static bool is_line_end(us_span text, size_t at) {
    return at >= text.length || text.bytes[at] == '\n' || text.bytes[at] == '\r';
}

static void skip_blanks(parser *p) {
    size_t at = 0;
    for (bool comment = false; at < p->rest.length; at++) {
        us_span here = us_span_from(p->rest, at);
        comment = !is_line_end(here, 0) && (comment || us_span_starts(here, "//"));
        if (!comment && (unsigned char)here.bytes[0] > ' ')
            break;
        p->line += is_line_end(here, 0) && !us_span_starts(here, "\r\n");
    }
    p->rest = us_span_from(p->rest, at);
}

/* A backslash keeps a quote in the text, unless that ends the line, as a folder's name may. */
static void take_quoted(parser *p) {
    size_t end = 1;
    while (!is_line_end(p->rest, end) && p->rest.bytes[end] != '"')
        end += p->rest.bytes[end] == '\\' && !is_line_end(p->rest, end + 1) &&
                       !is_line_end(p->rest, end + 2)
                   ? 2
                   : 1;
    p->token = (us_span){p->rest.bytes + 1, end - 1};
    p->rest = us_span_from(p->rest, end + !is_line_end(p->rest, end));
}

/* A texture's name may hold brackets, as "{fence" does. */
static void take(parser *p, const char *signs) {
    skip_blanks(p);
    if ((p->quoted = us_span_starts(p->rest, "\""))) {
        take_quoted(p);
        return;
    }
    size_t end = 0;
    while (end < p->rest.length && (unsigned char)p->rest.bytes[end] > ' ' &&
           !strchr(signs, p->rest.bytes[end]))
        end++;
    p->token = (us_span){p->rest.bytes, end == 0 && p->rest.length > 0 ? 1 : end};
    p->rest = us_span_from(p->rest, p->token.length);
}

static void advance(parser *p) {
    take(p, "{}()[]\"");
}

static bool is_at(const parser *p, const char *sign) {
    return !p->quoted && us_span_equals(p->token, us_span_of(sign));
}

static bool unexpected(const parser *p, const char *wanted) {
    return is_at(p, "")
               ? US_FAIL(p->error, "the map ends where %s should be; save it again", wanted)
               : US_FAIL(p->error, "there is \"%.*s\" where %s should be",
                         (int)us_span_cut(p->token, 30).length, p->token.bytes, wanted);
}

static bool refuse(const parser *p, const char *game) {
    us_error_set_as(p->error, US_ERROR_UNSUPPORTED,
                    "this is a map for %s, and only those for the first Quake are read; export it "
                    "as glTF, FBX or OBJ",
                    game);
    return false;
}

bool us_is_quake_map(us_span text) {
    parser p = {.rest = text};
    advance(&p);
    bool fits = is_at(&p, "{");
    for (int i = 0; fits && i < 2; i++) {
        advance(&p);
        fits = p.quoted;
    }
    return fits;
}

/* It stops on the closing bracket. */
static bool read_point(parser *p, double point[3]) {
    if (!is_at(p, "("))
        return unexpected(p, "a face's \"(\"");
    for (int axis = 0; axis < 3; axis++) {
        advance(p);
        if (!us_read_number(p->token, &point[axis]) || fabs(point[axis]) > largest)
            return unexpected(p, "a coordinate");
    }
    advance(p);
    return is_at(p, ")") || unexpected(p, "\")\"");
}

/* Its three points go clockwise, as seen from outside. If they are in line, its normal is 0. */
static bool read_face(parser *p, us_map_face *face) {
    double at[3][3] = {{0}}, *n = face->normal;
    for (int i = 0; i < 3; i++) {
        if (!read_point(p, at[i]))
            return false;
        take(p, i < 2 ? "()" : "");
    }
    face->texture = p->token;
    for (int x = 0; x < 3; x++) {
        int y = (x + 1) % 3, z = (x + 2) % 3;
        n[x] = (at[0][y] - at[1][y]) * (at[2][z] - at[1][z]) -
               (at[0][z] - at[1][z]) * (at[2][y] - at[1][y]);
    }
    double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    face->distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        n[axis] = length > 1e-9 ? n[axis] / length : 0;
        face->distance += n[axis] * at[1][axis];
    }
    /* The texture is aligned by 5 numbers, or by Valve's 15 tokens. Later games add 3 of flags. */
    int count = 0;
    for (advance(p); !is_at(p, "(") && !is_at(p, "}") && !is_at(p, "{") && !is_at(p, "");
         advance(p))
        count++;
    if (count == 8 || count == 18)
        return p->is_quake || refuse(p, "Quake 2 or 3");
    return count == 5 || count == 15 || is_at(p, "") ||
           US_FAIL(p->error,
                   "the face before this is neither in the standard format nor in Valve 220");
}

static bool read_brush(parser *p, us_map_entity *entity) {
    us_map_face faces[US_MOST_FACES];
    us_map_brush brush = {.line = p->line, .next = entity->brushes};
    if (++p->brush_count > US_MOST_BRUSHES / 2)
        return US_FAIL(p->error, "there are over %d brushes, which is the limit",
                       US_MOST_BRUSHES / 2);
    advance(p);
    if (us_span_starts(p->token, "brushDef") || us_span_starts(p->token, "patchDef"))
        return refuse(p, "Quake 3 or a later game");
    while (!is_at(p, "}")) {
        if (brush.face_count == US_MOST_FACES)
            return US_FAIL(p->error, "a brush has over %d faces, which is the limit; split it",
                           US_MOST_FACES);
        if (!read_face(p, &faces[brush.face_count++]))
            return false;
    }
    return (brush.faces =
                us_pool_copy(p->pool, faces, brush.face_count, sizeof *faces, p->error)) &&
           (entity->brushes = us_pool_copy(p->pool, &brush, 1, sizeof brush, p->error));
}

static const char *keep_token(const parser *p) {
    us_span kept = us_span_cut(p->token, 200);
    return us_pool_string(p->pool, kept.bytes, kept.length, p->error);
}

static bool read_pair(parser *p, us_map_entity *entity) {
    if (!p->quoted)
        return unexpected(p, "a key, a brush or \"}\"");
    us_map_pair pair = {keep_token(p), .next = entity->pairs};
    advance(p);
    return pair.key && (p->quoted || unexpected(p, "a value in quotes")) &&
           (pair.value = keep_token(p)) &&
           (entity->pairs = us_pool_copy(p->pool, &pair, 1, sizeof pair, p->error));
}

static bool read_entity(parser *p, us_map_entity *entity) {
    *entity = (us_map_entity){.line = p->line};
    if (!is_at(p, "{"))
        return unexpected(p, "an entity's \"{\"");
    int keys = 0;
    for (advance(p); !is_at(p, "}"); advance(p)) {
        if (p->quoted && ++keys > MOST_KEYS)
            return US_FAIL(p->error, "an entity has over %d keys, which is the limit", MOST_KEYS);
        if (!(is_at(p, "{") ? read_brush(p, entity) : read_pair(p, entity)))
            return false;
    }
    return true;
}

/* TrenchBroom names the game in its first line. Any that it does not know may be Quake's kin. */
static bool check_game(parser *p) {
    static const char *const others[] = {"Quake 2", "Quake 3",   "Half-Life",
                                         "Hexen 2", "Heretic 2", "Daikatana"};
    us_span line, start = us_span_of("// Game: ");
    if (!us_next_line(&(us_lines){.rest = p->rest}, &line) || !us_span_starts(line, start.bytes))
        return true;
    us_span game = us_span_trimmed(us_span_from(line, start.length));
    for (int i = 0; i < US_COUNT(others); i++)
        if (us_span_starts(game, others[i]))
            return refuse(p, others[i]);
    p->is_quake = us_span_is(game, "Quake");
    return true;
}

bool us_map_parse(us_draft *draft, us_map_entity **entities, int *count, us_error *error) {
    parser p = {.rest = draft->input->text, .line = 1, .pool = draft->pool, .error = error};
    size_t capacity = 0;
    bool ok = check_game(&p);
    for (*count = 0; ok && (advance(&p), !is_at(&p, "")); ++*count)
        ok = (*count < US_MOST_ENTITIES ||
              US_FAIL(error, "there are over %d entities, which is the limit", US_MOST_ENTITIES)) &&
             us_grow(entities, &capacity, *count + 1, sizeof **entities, error) &&
             read_entity(&p, *entities + *count);
    return ok || us_draft_blame_line(draft, p.line);
}

const char *us_map_text(const us_map_entity *entity, const char *key) {
    for (const us_map_pair *pair = entity->pairs; pair; pair = pair->next)
        if (strcmp(pair->key, key) == 0)
            return pair->value;
    return "";
}

void us_map_vector(const us_map_entity *entity, const char *key, double vector[3]) {
    us_span rest = us_span_of(us_map_text(entity, key));
    for (int axis = 0; axis < 3; axis++) {
        double value;
        vector[axis] =
            us_read_number(us_span_word(&rest), &value) ? US_CLAMP(value, -largest, largest) : 0;
    }
}

double us_map_number(const us_map_entity *entity, const char *key, double usual) {
    double numbers[3];
    us_map_vector(entity, key, numbers);
    return numbers[0] != 0 ? numbers[0] : usual;
}
