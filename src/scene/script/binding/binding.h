/* A script's way to the scene. Fields come from the tables of field.h, so no kind needs code of its own here. */
#ifndef CAROM_SCENE_SCRIPT_BINDING_BINDING_H
#define CAROM_SCENE_SCRIPT_BINDING_BINDING_H

#include "scene/script/journal.h"
#include "scene/script/library/vectors.h"

/* What an interpreter's `host` points to. */
typedef struct carom_host {
    carom_scene *scene;
    carom_journal *journal; /* NULL while the file loads, when the scene is out of reach */
    const char *scope;      /* the name of the placed structure that the script came with, or "" */
    bool quiet;             /* the code has run before, and has printed what it had to */
} carom_host;

/* Sets the globals `scene` and `print`. */
void carom_open_scene(lua_State *lua);

/* Raises an error unless a callback is running. */
const carom_host *carom_check_host(lua_State *lua);

/* Raises the error, unless `done`. */
void carom_check_done(lua_State *lua, bool done, const carom_error *error);

/* ---- Things ---- */

void carom_open_things(lua_State *lua);
void carom_push_thing(lua_State *lua, carom_thing thing); /* nil for the zero thing */
carom_thing carom_to_thing(lua_State *lua, int index);    /* the zero thing if it is none */
carom_thing carom_thing_in_pointer(void *pointer);
carom_thing carom_check_thing(lua_State *lua, int index); /* one that still exists */

/* Raises an error that suggests the nearest field. */
int carom_refuse_field(lua_State *lua, carom_kind kind, uint32_t variant, const char *name);

/* Whether some field is nested in `name`, as "motor.speed" is in "motor". */
bool carom_is_field_group(carom_kind kind, uint32_t variant, const char *name);

extern const luaL_Reg carom_push_methods[]; /* add_force and its like */

/* ---- Names ---- */

/* The first thing of the `kinds`, a mask or zero for any, that has the name in the script's scope or else outside. */
carom_thing carom_find_in_scope(lua_State *lua, uint32_t kinds, const char *name);

/* Whether its name starts with `scope` and a dot. A stick is also within the scope of its first particle. */
bool carom_thing_is_within(const carom_scene *scene, carom_thing thing, const char *scope);

/* ---- Values ---- */

void carom_push_name(lua_State *lua, const char *name);
void carom_push_value(lua_State *lua, const carom_field *field, const carom_value *value);

/* What the value points to is left on the stack. A table for a link is spawned, as one of the journal's loose things.
 */
carom_value carom_check_value(lua_State *lua, int index, const carom_field *field);

/* Sets a field of the table on top of the stack. */
void carom_set_vector(lua_State *lua, const char *name, vec3s vector);
void carom_set_number(lua_State *lua, const char *name, double number);
void carom_set_thing(lua_State *lua, const char *name, carom_thing thing);

/* Makes a thing from the table at `index`, which is laid out as in a scene file. */
carom_thing carom_spawn(lua_State *lua, carom_kind kind, int index);

#endif
