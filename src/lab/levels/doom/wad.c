#include "lab/levels/doom/wad.h"

#include <string.h>

enum { HEADER = 12, ENTRY = 16, THING = 10, LINE = 14, SIDE = 30, VERTEX = 4, SECTOR = 26 };
enum { NO_SIDE = 0xffff, MOST_RECORDS = 65535, MOST_THINGS = 20000 };

static const char map_lumps[] = "THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS "
                                "REJECT BLOCKMAP BEHAVIOR TEXTMAP";

static int unsigned_at(const char *bytes) {
    return (uint8_t)bytes[0] | (uint8_t)bytes[1] << 8;
}

static int signed_at(const char *bytes) {
    return unsigned_at(bytes) - (unsigned_at(bytes) & 0x8000) * 2;
}

static size_t long_at(const char *bytes) {
    return (size_t)unsigned_at(bytes) | (size_t)unsigned_at(bytes + 2) << 16;
}

static us_lump_name name_of(const char *bytes, size_t length) {
    us_lump_name name = {""};
    for (size_t i = 0; i < length && bytes[i]; i++)
        name.text[i] = (char)(bytes[i] >= 'a' && bytes[i] <= 'z'  ? bytes[i] - 'a' + 'A'
                              : bytes[i] > ' ' && bytes[i] <= '~' ? bytes[i]
                                                                  : '?');
    return name;
}

bool us_is_wad(us_span bytes) {
    return us_span_starts(bytes, "IWAD") || us_span_starts(bytes, "PWAD");
}

static bool has_directory(us_span file) {
    return file.length >= HEADER && long_at(file.bytes + 8) <= file.length &&
           long_at(file.bytes + 4) <= (file.length - long_at(file.bytes + 8)) / ENTRY;
}

static int count_lumps(us_span file) {
    return has_directory(file) ? (int)long_at(file.bytes + 4) : 0;
}

static const char *entry_of(us_span file, int lump) {
    return file.bytes + long_at(file.bytes + 8) + (size_t)lump * ENTRY;
}

/* Empty past the last. */
static us_lump_name lump_name(us_span file, int lump) {
    return lump < count_lumps(file) ? name_of(entry_of(file, lump) + 8, 8) : (us_lump_name){""};
}

static bool is_called(us_span file, int lump, const char *name) {
    return strcmp(lump_name(file, lump).text, name) == 0;
}

/* Its bytes are NULL if it lies outside the file. */
static us_span lump_bytes(us_span file, int lump) {
    size_t at = long_at(entry_of(file, lump)), size = long_at(entry_of(file, lump) + 4);
    return size == 0                                       ? (us_span){"", 0}
           : at <= file.length && size <= file.length - at ? (us_span){file.bytes + at, size}
                                                           : (us_span){NULL, 0};
}

static bool begins_map(us_span file, int lump) {
    return is_called(file, lump + 1, "THINGS") || is_called(file, lump + 1, "TEXTMAP");
}

/* The last of that name, as in the game; -1 if there is none. */
static int find_map(us_span file, const char *name) {
    int lump = strlen(name) <= 8 ? count_lumps(file) - 1 : -1;
    while (lump >= 0 &&
           !(begins_map(file, lump) && is_called(file, lump, name_of(name, strlen(name)).text)))
        lump--;
    return lump;
}

bool us_wad_has_map(us_span file, const char *name) {
    return find_map(file, name) >= 0;
}

json_t *us_wad_map_names(us_span file) {
    json_t *names = json_array();
    for (int lump = 0; lump < count_lumps(file); lump++)
        if (begins_map(file, lump))
            json_array_append_new(names, json_string(lump_name(file, lump).text));
    return names;
}

static int choose_map(us_span file, const char *name, us_error *error) {
    int chosen = name ? find_map(file, name) : -1, count = 0, last = -1;
    if (chosen >= 0)
        return chosen;
    us_text names = {0};
    for (int lump = 0; lump < count_lumps(file); lump++)
        if (begins_map(file, lump)) {
            us_put_listed(&names, "%s", lump_name(file, lump).text);
            count++;
            last = lump;
        }
    if (count == 0)
        us_error_set(error, "the WAD has no maps");
    else if (name || count > 1)
        us_error_set_as(error, US_ERROR_CHOICE,
                        "the WAD has %s%.60s%s; choose with " US_PARAM "level NAME among: %s",
                        name ? "no map \"" : "several maps", name ? name : "", name ? "\"" : "",
                        us_text_string(&names));
    us_text_free(&names);
    return !name && count == 1 ? last : -1;
}

/* -1 if the map has none. */
static int find_in_map(us_span file, int map, const char *name) {
    for (int lump = map + 1;
         *lump_name(file, lump).text && us_is_among(lump_name(file, lump).text, map_lumps); lump++)
        if (is_called(file, lump, name))
            return lump;
    return -1;
}

typedef struct records {
    const char *bytes;
    int count;
} records;

static bool find_records(us_span file, int map, const char *name, size_t size, int most,
                         records *found, us_error *error) {
    int lump = find_in_map(file, map, name);
    if (lump < 0)
        return US_FAIL(error, "it has no lump %s", name);
    us_span bytes = lump_bytes(file, lump);
    if (!bytes.bytes)
        return US_FAIL(error, "its lump %s lies past the end of the file, which may be cut short",
                       name);
    if (bytes.length / size > (size_t)most)
        return US_FAIL(error, "it has %zu %s, and the limit is %d", bytes.length / size, name,
                       most);
    *found = (records){bytes.bytes, (int)(bytes.length / size)};
    return true;
}

static bool read_side(us_wad_map *map, us_wad_line *line, int which, int side, records sides,
                      us_error *error) {
    line->sides[which] = -1;
    if (side == NO_SIDE)
        return true;
    if (side >= sides.count)
        return US_FAIL(error, "it has sidedef %d, and there are only %d", side, sides.count);
    const char *bytes = sides.bytes + (size_t)side * SIDE;
    line->upper[which] = name_of(bytes + 4, 8);
    line->lower[which] = name_of(bytes + 12, 8);
    for (int at = 4; which == 0 && at <= 20; at += 8)
        line->shows_switch |= strncmp(name_of(bytes + at, 8).text, "SW", 2) == 0;
    line->sides[which] = unsigned_at(bytes + 28);
    if (line->sides[which] >= map->sector_count)
        return US_FAIL(error, "it faces sector %d, and there are only %d", line->sides[which],
                       map->sector_count);
    map->sectors[line->sides[which]].line_count++;
    return true;
}

static bool read_line(us_wad_map *map, us_wad_line *line, const char *bytes, records vertices,
                      records sides, us_error *error) {
    for (int end = 0; end < 2; end++) {
        int vertex = unsigned_at(bytes + 2 * end), *at = end ? line->to : line->from;
        if (vertex >= vertices.count)
            return US_FAIL(error, "it has vertex %d, and there are only %d", vertex,
                           vertices.count);
        at[0] = signed_at(vertices.bytes + (size_t)vertex * VERTEX);
        at[1] = signed_at(vertices.bytes + (size_t)vertex * VERTEX + 2);
    }
    line->flags = unsigned_at(bytes + 4);
    line->type = unsigned_at(bytes + 6);
    line->tag = unsigned_at(bytes + 8);
    return read_side(map, line, 0, unsigned_at(bytes + 10), sides, error) &&
           read_side(map, line, 1, unsigned_at(bytes + 12), sides, error);
}

static bool list_lines(us_wad_map *map, us_pool *pool, us_error *error) {
    int *room = US_NEW(pool, int, 2 * (size_t)map->line_count, error);
    for (int i = 0; room && i < map->sector_count; i++) {
        map->sectors[i].lines = room;
        room += map->sectors[i].line_count;
        map->sectors[i].line_count = 0;
    }
    for (int i = 0; room && i < map->line_count; i++)
        for (int side = 0; side < 2; side++) {
            const int *sides = map->lines[i].sides;
            if (sides[side] >= 0 && (side == 0 || sides[1] != sides[0]))
                map->sectors[sides[side]].lines[map->sectors[sides[side]].line_count++] = i;
        }
    return room != NULL;
}

static bool read_lumps(us_span file, int lump, us_wad_map *map, us_pool *pool, us_error *error) {
    records things, lines, sides, vertices, sectors;
    if (!(find_records(file, lump, "THINGS", THING, MOST_THINGS, &things, error) &&
          find_records(file, lump, "LINEDEFS", LINE, MOST_RECORDS, &lines, error) &&
          find_records(file, lump, "SIDEDEFS", SIDE, MOST_RECORDS, &sides, error) &&
          find_records(file, lump, "VERTEXES", VERTEX, MOST_RECORDS + 1, &vertices, error) &&
          find_records(file, lump, "SECTORS", SECTOR, MOST_RECORDS, &sectors, error) &&
          (map->things = US_NEW(pool, us_wad_thing, map->thing_count = things.count, error)) &&
          (map->lines = US_NEW(pool, us_wad_line, map->line_count = lines.count, error)) &&
          (map->sectors = US_NEW(pool, us_wad_sector, map->sector_count = sectors.count, error))))
        return false;
    if (lines.count == 0 || sectors.count == 0)
        return US_FAIL(error, "it is empty");
    for (int i = 0; i < things.count; i++) {
        const char *t = things.bytes + (size_t)i * THING;
        map->things[i] =
            (us_wad_thing){signed_at(t), signed_at(t + 2), unsigned_at(t + 6), unsigned_at(t + 8)};
    }
    for (int i = 0; i < sectors.count; i++) {
        const char *s = sectors.bytes + (size_t)i * SECTOR;
        map->sectors[i] = (us_wad_sector){
            signed_at(s),      signed_at(s + 2),   unsigned_at(s + 22), unsigned_at(s + 24),
            name_of(s + 4, 8), name_of(s + 12, 8), .lines = NULL};
    }
    for (int i = 0; i < lines.count; i++)
        if (!read_line(map, &map->lines[i], lines.bytes + (size_t)i * LINE, vertices, sides, error))
            return US_FAIL_AT(error, "line %d", i);
    return list_lines(map, pool, error);
}

bool us_wad_read_map(us_span file, const char *name, us_wad_map *map, us_pool *pool,
                     us_error *error) {
    if (!has_directory(file))
        return US_FAIL(error, "the WAD's directory lies past its end, so it may be cut short");
    int lump = choose_map(file, name, error);
    if (lump < 0)
        return false;
    *map = (us_wad_map){file, lump_name(file, lump), .things = NULL};
    bool is_text = is_called(file, lump + 1, "TEXTMAP");
    if (is_text || find_in_map(file, lump, "BEHAVIOR") >= 0)
        return US_FAIL_AS(error, US_ERROR_UNSUPPORTED,
                          "%s is in %s format, which Understudy does not read; save it in Doom's "
                          "or Boom's format, or export it as OBJ",
                          map->name.text, is_text ? "the UDMF" : "Hexen's");
    return read_lumps(file, lump, map, pool, error) || US_FAIL_AT(error, "%s", map->name.text);
}

/* A lump of textures has their number and their offsets. Each has a name, and its height at 14. */
static int height_among(us_span textures, us_lump_name name, double *effort) {
    size_t count =
        textures.length >= 4 ? US_MIN(long_at(textures.bytes), textures.length / 4 - 1) : 0;
    *effort -= 10 * (double)count;
    for (size_t i = 0; i < count; i++) {
        size_t at = long_at(textures.bytes + 4 + 4 * i);
        /* The game takes a side that has no texture to have the first. */
        if (at < textures.length && textures.length - at >= 16 &&
            (*name.text == '-' || strcmp(name_of(textures.bytes + at, 8).text, name.text) == 0))
            return unsigned_at(textures.bytes + at + 14);
    }
    return -1;
}

int us_wad_texture_height(us_span file, us_lump_name name, double *effort) {
    int height = -1;
    for (int lump = 0; height < 0 && lump < count_lumps(file) && (*effort -= 20) > 0; lump++)
        if (is_called(file, lump, "TEXTURE1") || is_called(file, lump, "TEXTURE2"))
            height = height_among(lump_bytes(file, lump), name, effort);
    return height;
}
