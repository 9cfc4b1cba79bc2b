/* understudy cast: a cast as JSON to edit, or packed for a game. */
#include "lab/dataset/cast_file.h"
#include "lab/dataset/inputs.h"
#include "lab/output/output.h"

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
    us_inputs inputs;
    us_text text = {0};
    us_cast cast;
    reading.cast = request->inputs.count > 0 ? request->inputs.items[0] : NULL;
    bool ok = us_inputs_load(&inputs, &reading, (us_paths){0}, (us_paths){0}, false, error);
    if (ok) {
        if (inputs.cast)
            cast = *inputs.cast;
        else
            us_builtin_cast(inputs.dataset.rules, &cast);
        cast.rules = inputs.dataset.rules;
        put_cast(&text, &cast, request->pack);
        ok = request->output ? us_write_file(request->command, request->output, &text, inputs.files,
                                             &request->work, error)
                             : us_print(request->results, &text, error);
    }
    us_text_free(&text);
    us_inputs_free(&inputs);
    return ok;
}
