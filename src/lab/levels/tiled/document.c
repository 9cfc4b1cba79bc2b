#include "lab/levels/tiled/document.h"

#include "lab/levels/draft/tile_data.h"
#include "lab/platform/machine.h"

#include <expat.h>
#include <string.h>

/* What an element or an attribute takes in the tree. */
static const double bytes_a_node = 300;

/* An element that is open. */
typedef struct level {
    json_t *json;
    bool single; /* Its children are members, not items of lists. */
} level;

typedef struct builder {
    XML_Parser parser;
    json_t *root;
    level open[US_DEEPEST_NESTING];
    int depth;
    bool in_data;
    us_text data;
    double nodes_left;
    const char *fault;
} builder;

/* Elements that join a list of their parent's, and the "type" that they have there. */
static const struct {
    const char *element, *list, *type;
} listed[] = {
    {"layer", "layers", "tilelayer"},
    {"objectgroup", "layers", "objectgroup"},
    {"group", "layers", "group"},
    {"imagelayer", "layers", "imagelayer"},
    {"tileset", "tilesets", NULL},
    {"tile", "tiles", NULL},
    {"object", "objects", NULL},
    {"property", "properties", NULL},
    {"chunk", "chunks", NULL},
    {"wangset", "wangsets", NULL},
    {"wangcolor", "colors", NULL},
    {"wangtile", "wangtiles", NULL},
    {"terrain", "terrains", NULL},
    {"wangcornercolor", "cornercolors", NULL},
    {"wangedgecolor", "edgecolors", NULL},
};

static void stop(builder *b, const char *fault) {
    b->fault = b->fault ? b->fault : fault;
    XML_StopParser(b->parser, XML_FALSE);
}

static json_t *points_of(const char *text) {
    json_t *points = json_array();
    double at[2];
    for (us_span rest = us_span_of(text); us_read_numbers(us_span_word(&rest), at, 2) == 2;)
        json_array_append_new(points, json_pack("[ff]", at[0], at[1]));
    return points;
}

static void attach(json_t *parent, bool single, const char *name, json_t *element) {
    if (us_is_among(name, "polygon polyline")) {
        json_object_set_new(parent, name, points_of(us_json_get_text(element, "points")));
        return;
    }
    for (int i = 0; !single && i < US_COUNT(listed); i++) {
        if (strcmp(name, listed[i].element) != 0)
            continue;
        if (!json_is_array(json_object_get(parent, listed[i].list)))
            json_object_set_new(parent, listed[i].list, json_array());
        if (listed[i].type)
            json_object_set_new(element, "type", json_string(listed[i].type));
        json_array_append(json_object_get(parent, listed[i].list), element);
        return;
    }
    json_object_set(parent, name, element);
}

static void add_plain_tile(builder *b, const char **attributes) {
    const char *gid = "0";
    for (; attributes[0]; attributes += 2)
        gid = strcmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    us_text_put(&b->data, gid);
    us_text_put(&b->data, ",");
}

static void begin_element(void *context, const char *name, const char **attributes) {
    builder *b = context;
    if (b->depth == US_DEEPEST_NESTING || b->fault) {
        stop(b, "the XML is nested more than 64 deep");
        return;
    }
    level *parent = b->depth > 0 ? &b->open[b->depth - 1] : NULL;
    bool plain_tile = b->in_data && strcmp(name, "tile") == 0;
    /* These only wrap what belongs to their parent. */
    bool wraps =
        parent && (plain_tile || us_is_among(name, "properties wangsets terraintypes data"));
    json_t *element = wraps ? json_incref(parent->json) : json_object();
    /* A tile has one group of collision shapes, and a template one object. */
    b->open[b->depth++] = (level){element, !wraps && us_is_among(name, "tile template")};
    if (plain_tile) {
        add_plain_tile(b, attributes);
        return;
    }
    for (; attributes[0]; attributes += 2)
        json_object_set_new(element, attributes[0], json_string(attributes[1]));
    b->nodes_left -= 1 + (double)json_object_size(element);
    if (b->nodes_left < 0 || !element)
        stop(b, "there is more XML than fits in memory here");
    if (us_is_among(name, "data chunk")) {
        b->in_data = true;
        us_text_clear(&b->data);
    }
    if (!parent) {
        b->root = json_incref(element);
        json_object_set_new(element, "type", json_string(name));
    } else if (!wraps) {
        attach(parent->json, parent->single, name, element);
    }
}

static void end_element(void *context, const char *name) {
    builder *b = context;
    if (b->fault)
        return;
    json_t *element = b->open[--b->depth].json;
    if (us_is_among(name, "data chunk")) {
        if (b->data.failed ||
            json_object_set_new(element, "data", json_string_nocheck(us_text_string(&b->data))) !=
                0)
            stop(b, "out of memory");
        b->in_data = false;
        us_text_clear(&b->data);
    }
    json_decref(element);
}

static void take_text(void *context, const char *text, int length) {
    builder *b = context;
    if (b->in_data)
        us_text_add(&b->data, text, length);
}

static void refuse_entities(void *context, const char *name, const char *system, const char *public,
                            int has_own_definitions) {
    (void)name;
    (void)system;
    (void)public;
    if (has_own_definitions)
        stop(context,
             "the XML defines entities of its own, which Tiled never does; remove its DOCTYPE");
}

static json_t *parse_xml(const us_input *input, us_error *error) {
    enum { BLOCK = 1 << 20 };
    /* The text is UTF-8 by now, whatever it says of itself. */
    builder b = {.parser = XML_ParserCreate("UTF-8"),
                 .nodes_left = us_machine_memory() / 2 / bytes_a_node};
    if (!b.parser) {
        us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(b.parser, take_text);
    XML_SetStartDoctypeDeclHandler(b.parser, refuse_entities);
    us_span rest = us_span_trimmed(input->text);
    int blank = 0;
    for (const char *c = input->text.bytes; c < rest.bytes; c++)
        blank += *c == '\n';
    bool ok = true;
    for (size_t length; ok && rest.length > 0; rest = us_span_from(rest, length)) {
        length = rest.length < BLOCK ? rest.length : BLOCK;
        ok = XML_Parse(b.parser, rest.bytes, (int)length, length == rest.length) == XML_STATUS_OK;
    }
    if (!ok) {
        us_error_set(error, "%s:%lu: %s%s", input->path, XML_GetCurrentLineNumber(b.parser) + blank,
                     b.fault ? "" : "not valid XML: ",
                     b.fault ? b.fault : XML_ErrorString(XML_GetErrorCode(b.parser)));
        json_decref(b.root);
    }
    while (b.depth > 0)
        json_decref(b.open[--b.depth].json);
    XML_ParserFree(b.parser);
    us_text_free(&b.data);
    return ok ? b.root : NULL;
}

json_t *us_tiled_parse(const us_input *input, us_error *error) {
    return us_span_starts(us_span_trimmed(input->text), "<") ? parse_xml(input, error)
                                                             : us_tile_json_parse(input, error);
}
