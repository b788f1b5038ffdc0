/* The items of a property that is a list, such as a hull's points, a route or a compound's parts. */
#ifndef CAROM_EDITOR_LISTS_H
#define CAROM_EDITOR_LISTS_H

#include "editor/inspect.h"

enum { CAROM_MOST_COLUMNS = 3 };

/* An item as ordinary fields: a point is one vector, and a part is a shape, a position and a rotation. */
typedef struct carom_item {
    size_t columns;
    carom_field fields[CAROM_MOST_COLUMNS];
    carom_value values[CAROM_MOST_COLUMNS];
} carom_item;

static inline size_t carom_item_count(const carom_property *list) {
    return list->value.type == CAROM_VALUE_NONE ? 0 : list->value.list.count;
}

carom_item carom_item_at(const carom_property *list, size_t index);

typedef struct carom_item_edit {
    enum { CAROM_ITEM_SET, CAROM_ITEM_APPEND, CAROM_ITEM_REMOVE } action;
    size_t index;
    size_t column; /* this and the rest are for setting */
    carom_value value;
    unsigned components;
} carom_item_edit;

/* An appended item is one that the thing can take, and an empty list gets as many as it needs to start with. Removing a
 * mesh's vertex removes its triangles. */
bool carom_editor_edit_list(carom_editor *editor, const carom_property *list, carom_item_edit edit, carom_error *error);

/* Whether they are the points or the parts of the one selected body's shape. The other two need that, and give and take
 * places in the world. */
bool carom_editor_items_have_places(const carom_editor *editor, const carom_property *list);
vec3s carom_editor_item_place(const carom_editor *editor, const carom_property *list, size_t index);
bool carom_editor_move_item(carom_editor *editor, const carom_property *list, size_t index, vec3s place,
                            carom_error *error);

#endif
