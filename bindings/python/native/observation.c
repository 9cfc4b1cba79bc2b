#include "observation.h"

#include "lab/text/settings.h"
#include "runtime/base/maths.h"

#include <assert.h>
#include <string.h>

enum { LEAST_ROOM = 4 };

/* In cells. The game cuts it to the player's sight. */
static const double whisker_range = 1000;

static us_list list_of(const us_field *field, const void *object) {
    return *(const us_list *)((const char *)object + field->offset);
}

static void name_items(us_observer *o, const char *list, const us_fields *items, int count) {
    for (int i = 0; i < count; i++)
        for (int n = 0; n < items->count; n++, o->length++)
            us_text_print(&o->names, "%s[%d].%s\n", list, i, items->fields[n].name);
}

/* They point evenly round the player, from +x. */
static bool aim_whiskers(us_observer *o, us_pool *pool, us_error *error) {
    const us_fields *fields = o->whisker->request;
    bool ok = (o->requests = us_pool_alloc(pool, o->whiskers, fields->struct_size, error));
    for (int i = 0; ok && i < o->whiskers; i++) {
        static const char *const names[] = {"direction.x", "direction.y", "range"};
        us_vec way = us_direction(360.0f * (float)i / (float)o->whiskers);
        double values[] = {way.x, way.y, whisker_range};
        for (int n = 0; ok && n < US_COUNT(names); n++)
            ok = us_field_set(us_settings_field(fields, us_span_of(names[n]), "field", error),
                              o->requests + i * fields->struct_size, values[n], error);
    }
    name_items(o, "whisker", o->whisker->items, o->whiskers);
    return ok;
}

bool us_observer_start(us_observer *o, const us_game *game, void *match, int seat, int whiskers,
                       us_pool *pool, us_error *error) {
    const us_fields *fields = game->observation;
    assert(fields->count <= US_MOST_OBSERVED_FIELDS);
    *o = (us_observer){.game = game, .seat = seat, .whiskers = whiskers};
    if (!(o->observation = us_pool_alloc(pool, 1, fields->struct_size, error)))
        return false;
    game->observe(match, seat, o->observation);
    for (int i = 0; i < fields->count; i++) {
        const us_field *field = &fields->fields[i];
        bool is_list = field->type == US_FIELD_LIST;
        us_text_print(&o->names, is_list ? "%s.count\n" : "%s\n", field->name);
        o->length++;
        if (is_list) {
            o->rooms[i] = US_MAX(list_of(field, o->observation).count, LEAST_ROOM);
            name_items(o, field->name, field->items, o->rooms[i]);
        }
    }
    for (int i = 0; i < game->sense_count; i++)
        if (strcmp(game->senses[i].name, "whisker") == 0)
            o->whisker = &game->senses[i];
    return (!o->whisker || aim_whiskers(o, pool, error)) && us_text_check(&o->names, error);
}

/* Room that is left over is filled with zeros. */
static float *put_items(float *row, const us_fields *items, us_list list, int room) {
    for (int i = 0; i < room; i++)
        for (int n = 0; n < items->count; n++)
            *row++ = i < list.count
                         ? (float)us_field_get(&items->fields[n],
                                               (const char *)list.items + i * items->struct_size)
                         : 0;
    return row;
}

void us_observe(const us_observer *o, void *match, float *row) {
    const us_fields *fields = o->game->observation;
    o->game->observe(match, o->seat, o->observation);
    for (int i = 0; i < fields->count; i++) {
        const us_field *field = &fields->fields[i];
        if (field->type != US_FIELD_LIST) {
            *row++ = (float)us_field_get(field, o->observation);
            continue;
        }
        us_list list = list_of(field, o->observation);
        *row++ = (float)list.count;
        row = put_items(row, field->items, list, o->rooms[i]);
    }
    for (int i = 0; o->whisker && i < o->whiskers; i++) {
        const void *request = o->requests + i * o->whisker->request->struct_size;
        row = put_items(row, o->whisker->items, o->whisker->ask(match, o->seat, request), 1);
    }
}
