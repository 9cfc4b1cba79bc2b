#include "lab/study/design/questions.h"

#include "lab/study/design/pictures.h"
#include "lab/study/store/tables.h"

#include <string.h>

enum { MOST_QUESTIONS = 25, MOST_OPTIONS = 30 };

static bool read_picture(us_study_reader *reader, json_t *option, json_t *out, us_error *error) {
    const char *path, *key = json_object_get(option, "level") ? "level" : "image";
    if (!us_json_check_keys(option, "label image level", error) ||
        !us_study_path(reader, option, key, &path, error))
        return false;
    json_t *link = strcmp(key, "level") == 0
                       ? us_level_picture(path, &reader->options->call.work, error)
                       : us_image_picture(path, error);
    return json_array_append_new(json_object_get(out, "images"), link) == 0 &&
           (json_array_append(json_object_get(out, "options"), json_object_get(option, "label")) ==
                0 ||
            US_FAIL(error, "it needs a \"label\", which is stored as the answer and not shown"));
}

static bool read_options(us_study_reader *reader, const json_t *question, json_t *out,
                         us_error *error) {
    const char *kind = us_json_get_text(question, "kind");
    json_t *options = json_object_get(question, "options");
    bool pictures = strcmp(kind, "picture") == 0;
    if (!options && strcmp(kind, "likert") == 0)
        return json_object_set_new(out, "options",
                                   json_pack("[sssss]", "Strongly disagree", "Disagree", "Neither",
                                             "Agree", "Strongly agree")) == 0;
    if (json_array_size(options) < 2 || json_array_size(options) > MOST_OPTIONS)
        return US_FAIL(error, "\"options\" must list 2 to %d %s", MOST_OPTIONS,
                       pictures ? "pictures, each with a \"label\" and an \"image\" or a \"level\""
                                : "answers");
    json_object_update_new(out, pictures ? json_pack("{s[] s[]}", "options", "images")
                                         : json_pack("{sO}", "options", options));
    const json_t *labels = json_object_get(out, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        if (pictures && !read_picture(reader, json_array_get(options, i), out, error))
            return US_FAIL_AT(error, "option %zu", i + 1);
        /* A scale's inner points may be blank, as its answers are numbers. */
        if (!json_is_string(json_array_get(labels, i)) ||
            (json_string_length(json_array_get(labels, i)) == 0 && strcmp(kind, "likert") != 0))
            return US_FAIL(error, "option %zu must be text in quotes", i + 1);
    }
    return true;
}

static bool read_question(us_study_reader *reader, json_t *question, json_t *out, us_error *error) {
    const char *kind = us_json_get_text(question, "kind");
    bool free_text = strcmp(kind, "text") == 0;
    if (!us_is_among(kind, "choice likert picture text"))
        return US_FAIL(error, "\"kind\" must be choice, likert, picture or text");
    if (!us_json_check_keys(question,
                            free_text ? "kind id text optional" : "kind id text optional options",
                            error) ||
        !us_copy_text(question, "text", false, true, out, error) ||
        !us_copy_text(question, "id", false, false, out, error))
        return false;
    json_t *id = json_object_get(out, json_object_get(out, "id") ? "id" : "text"),
           *optional = json_object_get(question, "optional");
    if (json_object_get(reader->questions, json_string_value(id)) ||
        !us_can_group_participants(json_string_value(id)) ||
        us_is_among(json_string_value(id), US_PARTICIPANT_COLUMNS " " US_WON_COLUMN))
        return US_FAIL(
            error,
            "\"%.80s\" is already the name of a question or a column; give this one another \"id\"",
            json_string_value(id));
    json_object_set_new(reader->questions, json_string_value(id), json_true());
    return us_json_check_flag(question, "optional", error) &&
           json_object_update_new(out, json_pack("{sO ss sb}", "id", id, "kind", kind, "optional",
                                                 json_is_true(optional))) == 0 &&
           (free_text || read_options(reader, question, out, error));
}

bool us_read_survey(us_study_reader *reader, const json_t *step, json_t *node, us_error *error) {
    json_t *questions = json_object_get(step, "questions"), *list = json_array();
    if (json_object_set_new(json_object_get(node, "body"), "questions", list) != 0 ||
        json_array_size(questions) < 1 || json_array_size(questions) > MOST_QUESTIONS)
        return US_FAIL(error, "\"questions\" must list 1 to %d; more can go in another step",
                       MOST_QUESTIONS);
    for (size_t i = 0; i < json_array_size(questions); i++) {
        json_t *out = json_object();
        if (json_array_append_new(list, out) != 0 ||
            !read_question(reader, json_array_get(questions, i), out, error))
            return US_FAIL_AT(error, "question %zu", i + 1);
    }
    return true;
}
