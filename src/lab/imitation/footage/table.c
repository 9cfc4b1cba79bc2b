#include "lab/imitation/footage/table.h"

#include "lab/statistics/number_table.h"

#include <stdio.h>
#include <string.h>

enum { CORNERS = 4, POINTS = CORNERS + US_TRACKED };
static const char *const corner_names[CORNERS] = {"top_left tl corner1", "top_right tr corner2",
                                                  "bottom_right br corner3",
                                                  "bottom_left bl corner4"};

typedef struct reader {
    us_footage *footage;
    const us_footage_plan *plan;
    us_camera *camera;
    us_marks marks;
    int width, time, frame, columns[POINTS][2];
    int rows, outside;
    double first_time;
    us_vec last[POINTS];
} reader;

static int column_of(const us_row *header, const char *names, const char *ending) {
    for (us_span rest = us_span_of(names); rest.length > 0;) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "%s%s", us_plain_of(us_span_word(&rest)).text, ending);
        for (int i = 0; i < header->count; i++)
            if (strcmp(us_plain_of(header->cells[i]).text, wanted) == 0)
                return i;
    }
    return -1;
}

static int judge_header(const void *context, const us_row *row) {
    (void)context;
    return column_of(row, corner_names[0], "x") >= 0 ? US_SURE_HEADER : 0;
}

static bool read_header(reader *r, const us_row *row, us_error *error) {
    r->width = row->count;
    r->time = r->plan->frame_rate > 0 ? -1 : column_of(row, "t time seconds times", "");
    r->frame = column_of(row, "frame", "");
    for (int point = 0; point < POINTS; point++)
        for (int axis = 0; axis < 2; axis++) {
            const char *names =
                point < CORNERS ? corner_names[point] : r->plan->things[point - CORNERS];
            r->columns[point][axis] = names ? column_of(row, names, axis ? "y" : "x") : -1;
            if (names && r->columns[point][axis] < 0 && point < POINTS - 1)
                return US_FAIL(error,
                               "there is no column %.*s_%s; \"understudy help import\" lists them",
                               (int)strcspn(names, " "), names, axis ? "y" : "x");
        }
    return r->time >= 0 || r->plan->frame_rate > 0 ||
           US_FAIL(error, "there is no column t, of seconds; add one, or give " US_PARAM "fps");
}

/* NAN for what is hidden. */
static bool read_cell(reader *r, const us_row *row, int column, double *value, us_error *error) {
    us_span cell = us_row_cell(row, column);
    *value = NAN;
    r->marks |= us_marks_of(cell);
    return cell.length == 0 || us_is_among(us_plain_of(cell).text, "na nan null none") ||
           (us_read_numeral(cell, r->marks, value, NULL) && fabs(*value) < 1e12) ||
           US_FAIL(
               error,
               "\"%.*s\" is not a plain number; correct it, or leave it empty for what is hidden",
               US_QUOTED(cell));
}

static bool read_time(reader *r, const us_row *row, double *time, us_error *error) {
    *time = r->rows;
    if ((r->time >= 0 || r->frame >= 0) &&
        !read_cell(r, row, r->time >= 0 ? r->time : r->frame, time, error))
        return false;
    *time /= r->time >= 0 ? 1 : r->plan->frame_rate;
    r->first_time = r->rows++ == 0 ? *time : r->first_time;
    *time -= r->first_time;
    const us_footage *f = r->footage;
    return (*time >= 0 && (f->count == 0 || *time > f->frames[f->count - 1].time)) ||
           US_FAIL(error, "the time is missing, or no later than the row before; give one row a "
                          "frame, in order");
}

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    us_footage *f = r->footage;
    if (r->width == 0)
        return read_header(r, row, error);
    if (row->count > r->width && row->cells[r->width].length > 0)
        return US_FAIL(error, "this row has more cells than the header; if its numbers have "
                              "decimal commas, write points");
    us_vec pixels[POINTS];
    us_footage_frame frame = {0};
    for (int point = 0; point < POINTS; point++) {
        double x, y;
        if (!read_cell(r, row, r->columns[point][0], &x, error) ||
            !read_cell(r, row, r->columns[point][1], &y, error))
            return false;
        /* Trackers write these for what they have lost. */
        pixels[point] = x == y && (x == 0 || x == -1) && r->rows > 0 &&
                                us_distance(r->last[point], (us_vec){0, 0}) > 10
                            ? (us_vec){NAN, NAN}
                            : (us_vec){(float)x, (float)y};
        r->last[point] = isnan(pixels[point].x) ? r->last[point] : pixels[point];
    }
    if (!read_time(r, row, &frame.time, error) ||
        !us_grow(&f->frames, &f->capacity, f->count + 1, sizeof frame, error))
        return false;
    us_camera_see(r->camera, pixels);
    for (int thing = 0; thing < US_TRACKED; thing++) {
        us_vec at = us_camera_place(r->camera, pixels[CORNERS + thing]);
        bool off = fabsf(at.x / r->plan->board.x - 0.5f) > 0.55f ||
                   fabsf(at.y / r->plan->board.y - 0.5f) > 0.55f;
        frame.places[thing] = off ? (us_vec){NAN, NAN} : at;
        r->outside += off;
    }
    f->frames[f->count++] = frame;
    return true;
}

static bool check(const reader *r, const char *path, const us_work *work, us_error *error) {
    const us_footage *f = r->footage;
    const double longest_frame = 0.11;
    if (f->count < 10)
        return US_FAIL(error, "%s: holds under 10 frames", path);
    for (int thing = 0; thing < US_TRACKED - 1 && r->plan->things[thing]; thing++) {
        size_t seen = 0;
        for (size_t i = 0; i < f->count; i++)
            seen += isfinite(f->frames[i].places[thing].x);
        if (seen < 10 || seen < f->count / 4)
            return US_FAIL(error,
                           "%s: the %.*s is on the board in only %zu of %zu frames; check that the "
                           "corners go round it in order, and that some frame has all four",
                           path, (int)strcspn(r->plan->things[thing], " "), r->plan->things[thing],
                           seen, f->count);
    }
    if (f->frames[f->count / 2].time - f->frames[f->count / 2 - 1].time > longest_frame &&
        f->frames[1].time > longest_frame)
        return US_FAIL(error,
                       "%s: its frames are %g s apart; give t in seconds, or " US_PARAM "fps", path,
                       f->frames[1].time);
    if (r->outside > 0)
        us_warn(work, "%s: places off the board are taken as hidden: %d in all", path, r->outside);
    return true;
}

bool us_footage_read(us_footage *footage, const char *path, const us_footage_plan *plan,
                     const us_work *work, us_error *error) {
    reader r = {.footage = footage,
                .plan = plan,
                .camera = us_camera_create(plan->lens, plan->board, error)};
    us_stream stream = {0};
    us_dialect dialect;
    *footage = (us_footage){0};
    bool ok = r.camera && us_stream_open_text(&stream, path, error);
    if (ok) {
        us_table_dialect(&stream, &r.marks);
        us_csv_find_header(stream.ahead, judge_header, NULL, &dialect);
    }
    ok = ok && us_csv_read(&stream, dialect, read_row, &r, error) && check(&r, path, work, error);
    us_stream_close(&stream);
    us_camera_free(r.camera);
    return ok;
}
