#include "lab/study/design/reader.h"

bool us_copy_text(const json_t *from, const char *key, bool paragraphs, bool needed, json_t *to,
                  us_error *error) {
    json_t *value = json_object_get(from, key);
    if (!value)
        return !needed || US_FAIL(error, "\"%s\" is missing", key);
    bool ok = json_string_length(value) > 0 || (paragraphs && json_array_size(value) > 0);
    for (size_t i = 0; i < json_array_size(value); i++)
        ok &= json_is_string(json_array_get(value, i));
    if (!ok)
        return US_FAIL(error, "\"%s\" must be some text%s", key,
                       paragraphs ? ", or a list of paragraphs" : "");
    return json_object_set_new(to, key,
                               paragraphs && json_is_string(value) ? json_pack("[O]", value)
                                                                   : json_incref(value)) == 0 ||
           US_NO_MEMORY(error);
}

bool us_study_path(us_study_reader *reader, const json_t *object, const char *key,
                   const char **path, us_error *error) {
    const char *name = us_json_get_text(object, key);
    return (*name || US_FAIL(error, "\"%s\" must name a file", key)) &&
           (*path = us_path_beside(reader->input.path, name, &reader->pool, error));
}
