#include "lab/levels/baking/proportions.h"

#include "lab/levels/baking/face.h"

/* Sines of the angles within which a face counts as upright, and as level: 5 and 1 degrees. */
static const double upright_within = 0.087, level_within = 0.0175;

/*
 * In heights of the body. Walls of a metre, if read as centimetres, spread over 16, and a face of
 * half a metre each way is 28 wide.
 */
static const double giant_spread = 12, giant_face = 25, giant_side = 80;

typedef struct measures {
    us_bounds bounds, lying;        /* Of all faces, and of floors and ceilings. */
    double facing[3];               /* The area of the faces that would lie if that axis were up. */
    double level, sloping, upright; /* Areas. */
    double spread;                  /* The standard deviation of height over the upright area. */
} measures;

static measures measure(const us_scene_draft *scene) {
    int up = us_height_axis(scene->up);
    measures m = {.bounds = us_no_bounds(), .lying = us_no_bounds()};
    double sum = 0, squares = 0;
    for (size_t i = 0; i < scene->triangle_count; i++) {
        us_face face = us_scene_face(scene, i);
        if (!(face.area > 0))
            continue;
        us_bounds_join(&m.bounds, &face.bounds);
        for (int axis = 0; axis < 3; axis++)
            m.facing[axis] += us_face_lies(&face, axis) ? face.seen[axis] : 0;
        double cosine = face.seen[up] / face.area;
        if (us_face_lies(&face, up)) {
            us_bounds_join(&m.lying, &face.bounds);
            *(1 - cosine * cosine < level_within * level_within ? &m.level : &m.sloping) +=
                face.area;
        } else if (cosine < upright_within) {
            /* The first two moments of a triangle, from its corners. */
            double a = face.corners[0][up] - scene->offset[up],
                   b = face.corners[1][up] - scene->offset[up],
                   c = face.corners[2][up] - scene->offset[up];
            m.upright += face.area;
            sum += face.area * (a + b + c) / 3;
            squares += face.area * (a * a + b * b + c * c + a * b + b * c + c * a) / 6;
        }
    }
    double mean = m.upright > 0 ? sum / m.upright : 0;
    m.spread = m.upright > 0 ? sqrt(fmax(squares / m.upright - mean * mean, 0)) : 0;
    return m;
}

/*
 * Levels are wider than they are tall. One on its side is thin, and its floors face sideways. So
 * does a corridor, but that is no taller than a few bodies.
 */
static bool check_up(const us_draft *draft, const measures *m, const us_body_rules *body,
                     us_error *error) {
    int up = us_height_axis(draft->scene->up), other = us_depth_axis(draft->scene->up);
    char own = "xyz"[up], better = "xyz"[other];
    if (m->facing[up] == 0)
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "no face is level enough to walk on; if %c is up, give " US_PARAM "up %c",
                          better, better);
    double thin = us_bounds_side(&m->bounds, other),
           wide = fmin(us_bounds_side(&m->bounds, 0), us_bounds_side(&m->bounds, up));
    bool sideways = m->facing[other] > 1.25 * m->facing[up]
                        ? thin <= 0.75 * wide && (wide > 5 * body->height || thin < body->radius)
                        : m->facing[other] > 0 && thin <= wide / 4 && wide > 10 * body->height;
    return !sideways || draft->choices->up || draft->choices->guesses ||
           US_FAIL_AS(error, US_ERROR_CHOICE,
                      "with %c up the scene would be %.4g units tall and %.4g deep, so it seems to "
                      "lie on its side; give " US_PARAM "up %c or, if it is so, " US_PARAM "up %c",
                      own, us_bounds_side(&m->bounds, up), thin, better, own);
}

static bool units_are_settled(const us_draft *draft) {
    return !isnan(draft->choices->metres) || draft->choices->guesses;
}

us_error us_doubt_about_units(const us_draft *draft, const us_body_rules *body) {
    const us_scene_draft *scene = draft->scene;
    double size = us_bounds_longest(&scene->backdrop.core);
    us_error doubt = {.message = ""};
    if (scene->brush_count == 0 && !units_are_settled(draft) && scene->metres < 1 &&
        size < 10 * body->height)
        us_error_set(&doubt,
                     ". The file says that a unit is %g m, which makes the level %.3g m long; if "
                     "it is in metres, give " US_PARAM "units m",
                     scene->metres, size * scene->metres);
    return doubt;
}

/* In a sky box, the markers of a level that is read too small would all drop to the box's floor. */
static bool check_core(const us_draft *draft, const measures *m, const us_body_rules *body,
                       us_error *error) {
    const us_scene_draft *scene = draft->scene;
    const us_bounds *core = &scene->backdrop.core;
    int up = us_height_axis(scene->up);
    double size = us_bounds_longest(core);
    us_error doubt = us_doubt_about_units(draft, body);
    return !*doubt.message || !scene->backdrop.advice || scene->marker_count == 0 ||
           size >= body->height || core->low[up] - m->bounds.low[up] <= size ||
           US_FAIL_AS(error, US_ERROR_CHOICE,
                      "but for its sky, the scene is smaller than the body%s; if not, " US_PARAM
                      "units %g",
                      doubt.message, scene->metres);
}

static bool check_size(const us_draft *draft, const measures *m, const us_scene *settings,
                       us_error *error) {
    const us_body_rules *body = &settings->body;
    double across = us_bounds_side(&m->lying, 0),
           deep = us_bounds_side(&m->lying, us_depth_axis(draft->scene->up)),
           longer = fmax(across, deep), most = (US_LONGEST_SIDE - 3) * 2.0 * body->radius;
    bool settled = units_are_settled(draft);
    us_error size;
    us_error_set(&size, "the scene is %.5g x %.5g units, for a body that is %.4g tall", across,
                 deep, body->height);
    if (longer < body->height && !draft->choices->guesses)
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "%s, which is far too small; give the metres in one of its units, such "
                          "as " US_PARAM "units %s",
                          size.message, body->height > 10 ? "m" : "100");
    const char *advice = draft->scene->backdrop.advice;
    us_error remedy;
    us_error_set(&remedy, "%s%s is in centimetres, give " US_PARAM "units cm (or mm, or inch)",
                 advice ? advice : "", advice ? ". Or, if the scene" : "If it");
    const char *smaller = remedy.message;
    if (longer > most && settings->cell_size == 0)
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "%s, and the limit for that body is %.5g a side. %s; if not, "
                          "crop it",
                          size.message, most, smaller);
    if (settled || longer < giant_side * body->height || m->sloping > 2 * m->level)
        return true;
    /* What is left is no terrain, and is large. Its walls tell a town from a giant's room. */
    if (m->upright > 0.05 * m->level && m->spread > giant_spread * body->height)
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "%s, and its walls are dozens of times as tall as that. %s; if it "
                          "is in metres, " US_PARAM "units m",
                          size.message, smaller);
    double face = sqrt(2 * (m->level + m->sloping) / (double)draft->scene->triangle_count);
    if (m->upright <= 0.05 * m->level && longer > 2 * giant_side * body->height &&
        face > giant_face * body->height)
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "%s, and its faces are dozens of times as wide as that. %s; "
                          "if it is in metres, " US_PARAM "units m",
                          size.message, smaller);
    return true;
}

bool us_check_proportions(const us_draft *draft, const us_scene *settings, us_error *error) {
    measures m = measure(draft->scene);
    return check_up(draft, &m, &settings->body, error) && check_size(draft, &m, settings, error) &&
           check_core(draft, &m, &settings->body, error);
}
