#include "lab/levels/foreign.h"

#include "lab/platform/extras.h"
#include "runtime/base/maths.h"

#include <string.h>

enum { BYTES_SEARCHED = 4096 };

static const char in_godot[] = "play it with the plug-in for Godot, or export it as glTF",
                  as_mesh[] = "export it as glTF, FBX or OBJ",
                  as_either[] = "export it as glTF, FBX or OBJ, or its plan as a PNG",
                  as_png[] = "save it as a PNG", as_map[] = "name one of its maps";

/* A file is of a kind if it has the `start` and the `mark` that are given, or else the extension.
 */
static const struct {
    const char *start, *mark, *extensions, *kind, *remedy;
} kinds[] = {
    {"[gd_scene", "", ".tscn .escn .scn", "a Godot scene", in_godot},
    {"[gd_resource", "", ".tres .res", "a Godot resource", in_godot},
    {"RSRC", "", "", "a Godot scene or resource", in_godot},
    {"RSCC", "", "", "a Godot scene or resource", in_godot},
    {NULL, "", ".godot", "a Godot project", in_godot},
    {"%YAML", "tag:unity3d.com", ".unity .prefab .asset", "a Unity scene or asset", as_either},
    {"\xc1\x83\x2a\x9e", "", ".umap .uasset", "an Unreal map or asset", as_either},
    {"BLENDER", "", ".blend .blend1", "a Blender file", as_mesh},
    {"solid ", "facet", ".stl", "an STL model", as_mesh},
    {"ply", "end_header", ".ply", "a PLY model", as_mesh},
    {"#usda", "", ".usd .usda .usdc .usdz", "a USD scene", as_mesh},
    {"", "newmtl ", ".mtl", "the materials of an OBJ mesh", "name the .obj"},
    {"versioninfo", "", ".vmf", "a Source map", as_either},
    {"IBSP", "", ".bsp", "a compiled Quake or Source map (BSP)", as_either},
    {"namespace", "=", ".udmf", "a Doom map (UDMF)", as_either},
    {"{", "\"ogmoVersion\"", ".ogmo .oel", "an Ogmo level", "save its plan as a PNG"},
    {"{", "GMRoom", ".yy", "a GameMaker room", "save its plan as a PNG"},
    {"{", "\"autoplayBgm\"", ".rvdata2 .rxdata", "an RPG Maker map", "save its plan as a PNG"},
    {"{", "\"automappingRulesFile\"", ".tiled-project .tiled-session", "a Tiled project", as_map},
    {"\xff\xd8\xff", "", "", "a JPEG picture", as_png},
    {"GIF8", "", "", "a GIF picture", as_png},
    {"BM", "", ".bmp", "a BMP picture", as_png},
    {"II*", "", ".tif .tiff", "a TIFF picture", as_png},
    {"RIFF", "WEBP", "", "a WebP picture", as_png},
    {"8BPS", "", "", "a Photoshop picture", as_png},
    {"gimp xcf", "", "", "a GIMP picture", as_png},
    {"P1\n", "", ".pbm", "a PBM picture", as_png},
    {"P4\n", "", "", "a PBM picture", as_png},
    {NULL, "", ".ase .aseprite", "an Aseprite picture", as_png},
    {NULL, "", ".tga .exr .avif .heic .kra", "a picture", as_png},
    {"<", "<svg", "", "an SVG drawing", as_png},
    {"%PDF", "", "", "a PDF document", as_png},
    {NULL, "", ".dxf .dwg", "a CAD drawing", as_png},
    {NULL, "", ".xlsx .xls .ods", "a spreadsheet", "save its cells as level text"},
    {"PK\3\4", "", "", "a ZIP archive", "unpack it"},
};

static bool has_content(us_span text, int kind) {
    const char *start = kinds[kind].start, *mark = kinds[kind].mark;
    return start && us_span_starts(text, start) &&
           us_find_bytes(text.bytes, US_MIN(text.length, BYTES_SEARCHED), mark, strlen(mark));
}

static bool has_extension(const char *path, int kind) {
    const char *dot = strrchr(us_file_name(path), '.');
    us_span rest = us_span_of(kinds[kind].extensions);
    for (us_span extension; dot && (extension = us_span_word(&rest)).length > 0;)
        if (us_span_is(extension, dot))
            return true;
    return false;
}

void us_name_foreign_file(const us_input *input, us_error *error) {
    us_span text = us_span_trimmed(input->text);
    int found = -1;
    /* The extension goes first, as it can tell what a ZIP archive holds. */
    for (int kind = 0; found < 0 && kind < US_COUNT(kinds); kind++)
        found = has_extension(input->path, kind) ? kind : -1;
    for (int kind = 0; found < 0 && text.length > 0 && kind < US_COUNT(kinds); kind++)
        found = has_content(text, kind) ? kind : -1;
    if (found >= 0)
        us_error_set_as(error, US_ERROR_UNSUPPORTED,
                        "%s: this is %s, which Understudy does not read; %s", input->path,
                        kinds[found].kind, kinds[found].remedy);
}
