#include "lab/evolution/animat/script.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

/* The instructions of one call, and the bytes of all. */
enum { MOST_INSTRUCTIONS = 100000, MOST_BYTES = 1 << 20 };

/* What is left out could catch the error that stops a script, run where nothing can stop it, read a
 * file, or make two runs differ. */
static const char kept_globals[] = "assert error ipairs math select tonumber type";

struct us_script {
    lua_State *lua;
    const us_script_source *source;
    size_t bytes;
    int line; /* Where the function that was last called begins; 0 at the top level. */

    /* What passes to and from a protected call. */
    us_behaviour *net;
    int role;
    const us_drill_step *step;
    double fitness;
};

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    us_script *s = context;
    size_t others = s->bytes - (block ? old_size : 0);
    if (size == 0)
        free(block);
    else if (size > MOST_BYTES - others || !(block = realloc(block, size)))
        return NULL;
    s->bytes = others + size;
    return size ? block : NULL;
}

static us_script *script_of(lua_State *lua) {
    void *script;
    lua_getallocf(lua, &script);
    return script;
}

static void stop(lua_State *lua, lua_Debug *where) {
    (void)where;
    lua_pushfstring(lua,
                    "stopped after %d instructions in one call; look for a loop that never ends",
                    MOST_INSTRUCTIONS);
    lua_error(lua);
}

/* Lua begins its own messages with ":LINE:", as the chunk has no name. The rest get it here. */
static int locate(lua_State *lua) {
    const char *message =
        lua_isstring(lua, 1) ? lua_tostring(lua, 1) : "an error without a message";
    lua_Debug where = {.currentline = -1};
    for (int level = 0; where.currentline < 0 && lua_getstack(lua, level, &where); level++)
        lua_getinfo(lua, "l", &where);
    int line = where.currentline > 0 ? where.currentline : script_of(lua)->line;
    if (message[0] == ':')
        lua_pushstring(lua, message);
    else if (line > 0)
        lua_pushfstring(lua, ":%d: %s", line, message);
    else
        lua_pushfstring(lua, ": %s", message);
    return 1;
}

static bool protect(us_script *s, lua_CFunction function, us_error *error) {
    lua_settop(s->lua, 0);
    lua_pushcfunction(s->lua, locate);
    lua_pushcfunction(s->lua, function);
    lua_sethook(s->lua, stop, LUA_MASKCOUNT, MOST_INSTRUCTIONS);
    int status = lua_pcall(s->lua, 0, 0, 1);
    if (status == LUA_ERRMEM)
        return US_FAIL(error,
                       "%s: the script needs more than its 1 MiB of memory; look for a table that "
                       "keeps growing, or a function that always calls itself",
                       s->source->path);
    return status == LUA_OK ||
           US_FAIL(error, "%s%s", s->source->path,
                   lua_type(s->lua, -1) == LUA_TSTRING ? lua_tostring(s->lua, -1) : ": it failed");
}

static void offer_libraries(lua_State *lua) {
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, true);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "random");
    lua_pushnil(lua);
    lua_setfield(lua, -2, "randomseed");
    luaL_requiref(lua, LUA_GNAME, luaopen_base, true);
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pop(lua, 1);
        if (us_is_among(lua_tostring(lua, -1), kept_globals))
            continue;
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, -4);
    }
}

static int refuse_member(lua_State *lua) {
    return luaL_error(lua, "a step has no \"%s\"; see \"understudy help behaviours\"",
                      lua_isstring(lua, 2) ? lua_tostring(lua, 2) : "?");
}

static int run_top_level(lua_State *lua) {
    us_script *s = script_of(lua);
    const char *key;
    json_t *value;
    offer_libraries(lua);
    lua_newtable(lua);
    json_object_foreach((json_t *)s->source->parameters, key, value) {
        lua_pushnumber(lua, json_number_value(value));
        lua_setfield(lua, -2, key);
    }
    lua_setglobal(lua, "parameters");
    /* One table serves every step. */
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_member);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, s);
    if (luaL_loadbufferx(lua, s->source->text.bytes, s->source->text.length, "=", "t") != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 0, 0);
    return 0;
}

us_script *us_script_open(const us_script_source *source, us_error *error) {
    us_script *s = us_alloc(1, sizeof *s, error);
    if (!s)
        return NULL;
    s->source = source;
    s->lua = lua_newstate(allocate, s);
    if (s->lua ? protect(s, run_top_level, error) : US_NO_MEMORY(error))
        return s;
    us_script_close(s);
    return NULL;
}

void us_script_close(us_script *s) {
    if (s && s->lua)
        lua_close(s->lua);
    free(s);
}

static void push_function(us_script *s, const char *name) {
    lua_Debug where;
    s->line = 0;
    if (lua_getglobal(s->lua, name) != LUA_TFUNCTION)
        luaL_error(s->lua, "the script must define a function called %s", name);
    lua_pushvalue(s->lua, -1);
    lua_getinfo(s->lua, ">S", &where);
    s->line = where.linedefined;
}

/* From the top of the stack: a cue's name, or {angle = A, range = R} for a whisker. */
static us_net_input read_input(lua_State *lua, int number) {
    if (lua_istable(lua, -1) && lua_getfield(lua, -1, "angle") == LUA_TNUMBER &&
        lua_getfield(lua, -2, "range") == LUA_TNUMBER)
        return (us_net_input){
            US_CUE_WHISKER, (float)lua_tonumber(lua, -2), (float)lua_tonumber(lua, -1), {0, 0}};
    for (int cue = US_CUE_TURN; lua_type(lua, -1) == LUA_TSTRING && cue < US_CUES; cue++)
        if (!strcmp(lua_tostring(lua, -1), us_cue_names[cue]))
            return (us_net_input){.cue = cue};
    luaL_error(lua,
               "input %d is neither {angle = DEGREES, range = PACES} nor the name of a cue; "
               "see \"understudy help behaviours\"",
               number);
    return (us_net_input){0};
}

static int call_inputs(lua_State *lua) {
    us_script *s = script_of(lua);
    us_error error;
    push_function(s, "inputs");
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, 1) || lua_rawlen(lua, 1) == 0)
        return luaL_error(lua, "inputs() must return a list, such as {\"turn\", \"speed\"}");
    for (int i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++) {
        if (!us_behaviour_add_input(s->net, s->role, read_input(lua, i), &error))
            return luaL_error(lua, "%s", error.message);
        lua_settop(lua, 1);
    }
    return 0;
}

bool us_script_inputs(us_script *s, us_behaviour *net, int role, us_error *error) {
    s->net = net;
    s->role = role;
    return protect(s, call_inputs, error);
}

static int call_fitness(lua_State *lua) {
    us_script *s = script_of(lua);
    push_function(s, "fitness");
    lua_rawgetp(lua, LUA_REGISTRYINDEX, s);
    for (int i = 0; i < us_drill_step_fields.count; i++) {
        const us_field *field = &us_drill_step_fields.fields[i];
        double value = us_field_get(field, s->step);
        if (field->type == US_FIELD_FLAG)
            lua_pushboolean(lua, value != 0);
        else
            lua_pushnumber(lua, value);
        lua_setfield(lua, -2, field->name);
    }
    lua_call(lua, 1, 1);
    s->fitness = lua_tonumber(lua, 1);
    if (lua_type(lua, 1) != LUA_TNUMBER || !(fabs(s->fitness) < 1e100))
        return luaL_error(lua, "fitness() must return a finite number");
    return 0;
}

bool us_script_fitness(us_script *s, const us_drill_step *step, double *fitness, us_error *error) {
    s->step = step;
    bool ok = protect(s, call_fitness, error);
    *fitness = s->fitness;
    return ok;
}
