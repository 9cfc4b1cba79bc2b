#include "runtime/world/saved_level.h"

#include "runtime/world/drawn.h"
#include "runtime/world/logic/saved.h"
#include "runtime/world/relief.h"
#include "runtime/world/saved_scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, LONGEST_LINE = 32 };

static const char relief_line[] = "relief\n", logic_word[] = "logic ";
static const us_saved_kind logic_kind = {"USlg", 1, true, "a level's logic"};

/* The lengths and the slope that a relief's links depend on, by their number in a line "body". */
static const size_t body_members[] = {
    offsetof(us_body_rules, height), offsetof(us_body_rules, step), offsetof(us_body_rules, slope),
    offsetof(us_body_rules, jump),   offsetof(us_body_rules, leap), offsetof(us_body_rules, drop)};

static uint32_t bits_of(const us_body_rules *body, int member) {
    uint32_t bits;
    memcpy(&bits, (const char *)body + body_members[member], sizeof bits);
    return bits;
}

/* Each that is not the usual one, as the two halves of its float: exact, and in any locale. */
static char *put_body(char *end, const us_body_rules *body) {
    for (int i = 0; i < US_COUNT(body_members); i++)
        if (bits_of(body, i) != bits_of(&us_drawn_body, i))
            end += snprintf(end, LONGEST_LINE, "body %d %d %d\n", i, (int)(bits_of(body, i) >> 16),
                            (int)(bits_of(body, i) & 0xffff));
    return end;
}

static const char *logic_line(const us_logic *logic, us_pool *pool, us_error *error) {
    if (us_logic_is_empty(logic))
        return "";
    double *numbers = US_NEW(pool, double, us_logic_numbers(logic), error);
    return numbers ? us_numbers_line(&logic_kind, logic_word, numbers,
                                     us_put_logic(numbers, logic) - numbers, pool, error)
                   : NULL;
}

char *us_level_save(const us_level *level, us_pool *pool, us_error *error) {
    if (level->scene)
        return us_baked_level_save(level, pool, error);
    size_t width = level->grid.width;
    const char *relief = level->relief ? level->relief->text : "",
               *logic = logic_line(&level->logic, pool, error),
               *maps = us_submaps_save(level->maps, pool, error);
    if (!logic || !maps)
        return NULL;
    char *text = US_NEW(pool, char,
                        (width + 1) * level->grid.height + strlen(relief) + strlen(logic) +
                            strlen(maps) +
                            LONGEST_LINE * (size_t)(8 + level->target_count + level->door_count),
                        error),
         *end = text;
    if (!text)
        return NULL;
    end += snprintf(end, LONGEST_LINE, "level %d %d %d\n", VERSION, level->grid.width,
                    level->grid.height);
    for (int y = 0; y < level->grid.height; y++, end += width + 1) {
        memcpy(end, level->symbols + y * width, width);
        end[width] = '\n';
    }
    end += snprintf(end, strlen(maps) + 1, "%s", maps);
    for (const us_target *t = level->targets + level->of_kind[US_FIND_TARGET];
         t < level->targets + level->target_count; t++)
        end += snprintf(end, LONGEST_LINE, "%s %d %d %d\n", us_target_kinds[t->kind], t->cell.x,
                        t->cell.y, t->lock);
    for (int i = 0; i < level->door_count; i++)
        end += snprintf(end, LONGEST_LINE, "door %d %d %d\n", level->doors[i].cell.x,
                        level->doors[i].cell.y, level->doors[i].lock);
    end = put_body(end, &level->body);
    end += snprintf(end, strlen(logic) + 1, "%s", logic);
    if (level->relief)
        snprintf(end, LONGEST_LINE + strlen(relief), "%s%s", relief_line, relief);
    return text;
}

/* Takes a line of this word and three numbers, if that is what comes next. */
static bool take_line(const char **text, const char *word, int numbers[3]) {
    if (strncmp(*text, word, strlen(word)) != 0)
        return false;
    const char *at = *text + strlen(word);
    for (int i = 0; i < 3; i++) {
        size_t digits = *at == ' ' ? strspn(at + 1, "0123456789") : 0;
        if (digits < 1 || digits > 6)
            return false;
        numbers[i] = (int)strtol(at + 1, NULL, 10);
        at += 1 + digits;
    }
    *text = *at == '\n' ? at + 1 : *text;
    return *at == '\n';
}

static bool take_body(const char **text, us_body_rules *body) {
    int n[3];
    if (!take_line(text, "body", n) || n[0] >= US_COUNT(body_members))
        return false;
    memcpy((char *)body + body_members[n[0]], &(uint32_t){(uint32_t)n[1] << 16 | (uint32_t)n[2]},
           sizeof(float));
    return true;
}

static bool take_logic(const char **text, us_furniture *furniture, us_pool *pool, us_error *error) {
    us_logic *logic = US_NEW(pool, us_logic, 1, error);
    us_saved_reader r = {&logic_kind,
                         .bytes = us_line_bytes(*text + strlen(logic_word), pool, error)};
    *text += strcspn(*text, "\n");
    *text += **text == '\n';
    return (furniture->logic = logic) && r.bytes.at &&
           us_saved_open(&logic_kind, r.bytes, &r.count, error) &&
           us_take_logic(&r, logic, pool, error) &&
           (!r.failed || US_FAIL(error, "the saved level's logic is damaged"));
}

static bool take_furniture(const char *text, us_furniture *furniture, us_body_rules *body,
                           us_pool *pool, us_error *error) {
    us_target *targets = US_NEW(pool, us_target, US_MOST_TARGETS, error);
    us_door *doors = US_NEW(pool, us_door, US_MOST_DOORS, error);
    *furniture = (us_furniture){targets, 0, doors, 0, NULL};
    while (targets && doors && *text && strncmp(text, relief_line, strlen(relief_line)) != 0) {
        if (strncmp(text, logic_word, strlen(logic_word)) == 0) {
            if (!take_logic(&text, furniture, pool, error))
                return false;
            continue;
        }
        int n[3], kind = US_FIND_EXIT;
        while (kind < US_FIND_KINDS && !take_line(&text, us_target_kinds[kind], n))
            kind++;
        if (kind < US_FIND_KINDS && furniture->target_count < US_MOST_TARGETS)
            targets[furniture->target_count++] =
                (us_target){.cell = {n[0], n[1]}, .kind = kind, .lock = n[2]};
        else if (kind == US_FIND_KINDS && furniture->door_count < US_MOST_DOORS &&
                 take_line(&text, "door", n))
            doors[furniture->door_count++] = (us_door){.cell = {n[0], n[1]}, .lock = n[2]};
        else if (!take_body(&text, body))
            return US_FAIL(error, "the saved level is damaged after its rows");
    }
    return targets && doors;
}

us_level *us_level_load(const char *text, us_error *error) {
    if (us_is_saved_scene(text))
        return us_baked_level_load(text, error);
    int head[3];
    if (!take_line(&text, "level", head) || head[0] != VERSION) {
        us_error_set(error, "the saved level is damaged, or from a later release");
        return NULL;
    }
    size_t width = head[1], height = head[2];
    us_pool pool = {0};
    bool ok =
        us_level_check_size(head[1], head[2], error) &&
        (strlen(text) >= (width + 1) * height || US_FAIL(error, "the saved level is cut short"));
    char *symbols = ok ? US_NEW(&pool, char, width *height + 1, error) : NULL;
    for (size_t y = 0; symbols && y < height; y++, text += width + 1)
        memcpy(symbols + y * width, text, width);
    us_furniture furniture;
    us_body_rules body = us_drawn_body;
    us_submaps maps;
    us_level *level =
        symbols && us_submaps_load(&text, (us_cell){head[1], head[2]}, &maps, &pool, error) &&
                take_furniture(text, &furniture, &body, &pool, error)
            ? us_level_create_furnished(head[1], head[2], symbols, &furniture, error)
            : NULL;
    const char *relief = level ? strstr(text - 1, "\nrelief\n") : NULL;
    if (level && !(us_submaps_copy(&level->maps, maps, &level->pool, error) &&
                   us_level_finish(level, relief ? relief + 1 + strlen(relief_line) : NULL, &body,
                                   &(int){0}, error))) {
        us_level_free(level);
        level = NULL;
    }
    us_pool_free(&pool);
    return level;
}

void *us_level_load_for_game(const char *text, us_error *error) {
    return us_level_load(text, error);
}

void us_level_free_for_game(void *level) {
    us_level_free(level);
}
