/* An imitator's model as bytes, and how practice changes it. */
#include "runtime/imitation/examples.h"

/* The facts, each set's count, and then the examples. */
enum { HEADING = US_FACTS + US_EXAMPLE_SETS, WIDTH = 2 + US_FEATURES + US_GOALS };
static const float largest = 1e9f, strongest_preference = 6;

static const us_field setting_list[] = {
    US_SETTING(REAL, us_imitator_settings, practice, "", 0, 10, 0,
               "How much each success or failure changes its choices"),
};
const us_fields us_imitator_fields = US_FIELDS(us_imitator_settings, setting_list);

size_t us_model_numbers(const us_model *model) {
    return HEADING + WIDTH * ((size_t)model->sets[0].count + model->sets[1].count);
}

size_t us_model_save(const us_saved_kind *kind, const us_model *model, double *scratch, void *bytes,
                     size_t capacity) {
    double *at = scratch;
    for (int i = 0; bytes && i < HEADING; i++)
        *at++ = i < US_FACTS ? model->facts[i] : (double)model->sets[i - US_FACTS].count;
    for (const us_examples *set = model->sets; bytes && set < model->sets + US_EXAMPLE_SETS; set++)
        for (int row = 0; row < set->count; row++) {
            const us_example *e = &set->of[row];
            *at++ = e->primitive;
            *at++ = e->preference;
            for (int i = 0; i < US_FEATURES; i++)
                *at++ = e->features[i];
            for (int i = 0; i < US_GOALS; i++)
                *at++ = e->goals[i];
        }
    return us_saved_write(kind, scratch, us_model_numbers(model), bytes, capacity);
}

static float number_at(const us_saved_kind *kind, us_bytes bytes, size_t index) {
    return us_limited((float)us_saved_number(kind, bytes, index), largest);
}

static bool load_set(const us_saved_kind *kind, us_bytes bytes, size_t *at, us_examples *set,
                     us_pool *pool, us_error *error) {
    if (!(set->of = US_NEW(pool, us_example, set->count, error)) ||
        !(set->distances = US_NEW(pool, float, set->count, error)) ||
        !(set->columns = US_NEW(pool, float, (size_t)set->count *US_FEATURES, error)))
        return false;
    for (int row = 0; row < set->count; row++) {
        us_example *e = &set->of[row];
        float primitive = number_at(kind, bytes, (*at)++);
        e->primitive = (int)US_CLAMP(primitive, 0, US_PRIMITIVES - 1);
        e->preference = us_limited(number_at(kind, bytes, (*at)++), strongest_preference);
        for (int i = 0; i < US_FEATURES; i++)
            set->columns[(size_t)i * set->count + row] = e->features[i] =
                number_at(kind, bytes, (*at)++);
        for (int i = 0; i < US_GOALS; i++)
            e->goals[i] = number_at(kind, bytes, (*at)++);
    }
    return true;
}

bool us_model_load(const us_saved_kind *kind, us_bytes bytes, us_model *model, us_pool *pool,
                   us_error *error) {
    size_t count, at = HEADING;
    *model = (us_model){0};
    if (!us_saved_open(kind, bytes, &count, error))
        return false;
    for (int i = 0; i < HEADING && count >= HEADING; i++)
        if (i < US_FACTS)
            model->facts[i] = number_at(kind, bytes, i);
        else
            model->sets[i - US_FACTS].count = (int)US_CLAMP(number_at(kind, bytes, i), 0, 1e7f);
    return ((us_model_numbers(model) == count && model->sets[0].count > 0) ||
            US_FAIL(error, "this is %s that is not whole; make it again", kind->noun)) &&
           load_set(kind, bytes, &at, &model->sets[0], pool, error) &&
           load_set(kind, bytes, &at, &model->sets[1], pool, error);
}

bool us_imitator_load(us_imitator *imitator, us_bytes bytes, us_pool *pool, us_error *error) {
    return us_model_load(imitator->kind, bytes, &imitator->model, pool, error) &&
           (imitator->practice == 0 ||
            (imitator->scratch = US_NEW(pool, double, us_model_numbers(&imitator->model), error)));
}

size_t us_imitator_save(const us_imitator *imitator, void *bytes, size_t capacity) {
    return imitator->scratch
               ? us_model_save(imitator->kind, &imitator->model, imitator->scratch, bytes, capacity)
               : 0;
}

void us_imitator_remember(us_imitator *imitator, const us_decision *decision) {
    for (int i = US_CHOICES_REMEMBERED - 1; i > 0; i--)
        imitator->recent[i] = imitator->recent[i - 1];
    imitator->recent[0] = *decision;
}

void us_imitator_reward(us_imitator *imitator, float reward, float fading) {
    for (const us_decision *d = imitator->recent;
         imitator->practice > 0 && d < imitator->recent + US_CHOICES_REMEMBERED; d++) {
        for (int i = 0; i < d->count; i++)
            d->rivals[i]->preference =
                us_limited(d->rivals[i]->preference +
                               imitator->practice * reward *
                                   ((float)(d->rivals[i] == d->example) - d->chances[i]),
                           strongest_preference);
        reward *= fading;
    }
}
