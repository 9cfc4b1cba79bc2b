/* understudy cast: a cast as JSON to edit, or packed for a game. */
#include "lab/formats/cast_file.h"
#include "lab/formats/output.h"
#include "lab/jobs/material/material.h"

static void put_cast(us_text *out, const us_cast *cast, bool packed) {
    if (!packed) {
        us_json_write(out, us_cast_json(cast), true);
        return;
    }
    size_t size = us_cast_save(cast, NULL, 0);
    char *room = us_text_room(out, size);
    if (room)
        us_text_extend(out, us_cast_save(cast, room, size));
}

bool us_cast_job(const us_request *request, us_error *error) {
    us_request reading = *request;
    us_material material;
    us_text text = {0};
    us_cast cast;
    reading.cast = request->inputs.count > 0 ? request->inputs.items[0] : NULL;
    bool ok = us_material_load(&material, &reading, (us_paths){0}, (us_paths){0}, false, error);
    if (ok) {
        if (material.cast)
            cast = *material.cast;
        else
            us_builtin_cast(material.study.rules, &cast);
        cast.rules = material.study.rules;
        put_cast(&text, &cast, request->pack);
        ok = request->output ? us_write_file(request->command, request->output, &text,
                                             material.files, &request->work, error)
                             : us_print(request->results, &text, error);
    }
    us_text_free(&text);
    us_material_free(&material);
    return ok;
}
