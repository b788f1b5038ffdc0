/* The `state` table as bytes. They are its true form: the table is made from them before each turn of a script, so a
 * restored run cannot differ from the first. Tables that are shared or contain themselves stay so. */
#ifndef CAROM_SCENE_SCRIPT_SANDBOX_STATE_H
#define CAROM_SCENE_SCRIPT_SANDBOX_STATE_H

#include "base/memory.h"
#include "scene/script/library/vectors.h"

/* Pops a table and writes it over `bytes`. What is not plain data raises an error that gives its path. */
void carom_state_pack(lua_State *lua, carom_heap *heap, carom_bytes *bytes);

/* Pushes the table. */
void carom_state_unpack(lua_State *lua, const carom_bytes *bytes);

/* The bytes are tables, numbered from 1, each as its keys and values in turn and then an end mark. */
typedef enum carom_state_tag {
    CAROM_STATE_END,
    CAROM_STATE_FALSE,
    CAROM_STATE_TRUE,
    CAROM_STATE_INTEGER,
    CAROM_STATE_FLOAT,
    CAROM_STATE_STRING,
    CAROM_STATE_THING,
    CAROM_STATE_VECTOR,
    CAROM_STATE_ROTATION,
    CAROM_STATE_TABLE,
} carom_state_tag;

typedef struct carom_state_item {
    carom_state_tag tag;
    union {
        lua_Integer integer;
        lua_Number number;
        struct {
            const char *bytes;
            uint32_t length;
        } string;
        void *thing;
        double3 vector;
        carom_quaternion rotation;
        uint32_t table;
    };
} carom_state_item;

/* Returns where the next item begins. */
const uint8_t *carom_state_read(const uint8_t *next, carom_state_item *item);

/* Pushes the entry of the list at `tables`, which is a new table the first time. */
void carom_push_numbered_table(lua_State *lua, int tables, lua_Integer number);

#endif
