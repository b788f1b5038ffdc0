/* Vectors and rotations. Neither can be changed once made, so `ball.position.y = 2` is an error and not a silent
 * change to a copy. */
#ifndef CAROM_SCENE_SCRIPT_LIBRARY_VECTORS_H
#define CAROM_SCENE_SCRIPT_LIBRARY_VECTORS_H

#include "geometry/double3.h"
#include "scene/script/sandbox/interpreter.h"

typedef struct carom_quaternion {
    double3 part;
    double w;
} carom_quaternion;

/* Sets the globals `vector` and `rotation`. */
void carom_open_vectors(lua_State *lua);

/* Puts those two functions in the table on top of the stack. */
void carom_set_vector_makers(lua_State *lua);

void carom_push_vector(lua_State *lua, double3 vector);
void carom_push_rotation(lua_State *lua, carom_quaternion rotation);

/* NULL if the value is something else. */
const double3 *carom_test_vector(lua_State *lua, int index);
const carom_quaternion *carom_test_rotation(lua_State *lua, int index);

/* Also takes a list of three numbers. */
double3 carom_vector_argument(lua_State *lua, int index);

#endif
