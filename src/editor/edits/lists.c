#include "editor/lists.h"

#include <string.h>

#include "editor/edits/property.h"
#include "editor/edits/shapes.h"
#include "editor/edits/values.h"
#include "geometry/vector.h"

enum { PART_SHAPE, PART_POSITION, PART_ROTATION };
enum { SQUARE_CORNERS = 4 };

typedef struct triangle {
    uint32_t corners[3];
} triangle;

static size_t item_size(carom_value_type type) {
    if (type == CAROM_VALUE_POINTS) return sizeof(vec3s);
    if (type == CAROM_VALUE_TRIANGLES) return sizeof(triangle);
    return type == CAROM_VALUE_LINKS ? sizeof(carom_link) : sizeof(carom_compound_part);
}

static void add_column(carom_item *item, const carom_field *list, const char *name, const char *unit,
                       carom_value value) {
    item->fields[item->columns] = (carom_field){
        .name = name, .type = value.type, .help = list->help, .unit = unit, .targets = list->targets, .required = true};
    item->values[item->columns++] = value;
}

carom_item carom_item_at(const carom_property *list, size_t index) {
    const carom_field *field = list->field;
    const void *items = list->value.list.items;
    carom_item item = {0};
    if (field->type == CAROM_VALUE_POINTS) {
        add_column(&item, field, "point", field->unit, CAROM_VALUE(VECTOR, .vector = ((const vec3s *)items)[index]));
    } else if (field->type == CAROM_VALUE_TRIANGLES) {
        const uint32_t *corners = ((const triangle *)items)[index].corners;
        const vec3s numbers = v3((float)corners[0], (float)corners[1], (float)corners[2]);
        add_column(&item, field, "triangle", NULL, CAROM_VALUE(VECTOR, .vector = numbers));
    } else if (field->type == CAROM_VALUE_LINKS) {
        add_column(&item, field, "item", NULL, CAROM_VALUE(LINK, .link = ((const carom_link *)items)[index]));
    } else {
        const carom_compound_part *part = (const carom_compound_part *)items + index;
        add_column(&item, field, "part", NULL, CAROM_VALUE(LINK, .link = part->shape));
        add_column(&item, field, "position", "m", CAROM_VALUE(VECTOR, .vector = part->pose.position));
        add_column(&item, field, "rotation", NULL, CAROM_VALUE(ROTATION, .rotation = part->pose.rotation));
    }
    return item;
}

/* A list that is being changed, in memory of its own. */
typedef struct draft {
    const carom_editor *editor;
    const carom_property *property;
    carom_id owner; /* the first record that the property stands for */
    void *items;
    size_t count;
} draft;

static bool set_triangle(triangle *changed, vec3s numbers, carom_error *error) {
    for (int i = 0; i < 3; i++) {
        const float number = numbers.raw[i];
        if (number < 0 || number > 1e9f || number != floorf(number)) {
            return carom_fail(error, CAROM_ERROR_INVALID, "a corner is the number of a vertex, counting from 0");
        }
        changed->corners[i] = (uint32_t)number;
    }
    return true;
}

static bool set_item(const draft *list, carom_item_edit edit, carom_error *error) {
    const carom_item item = carom_item_at(list->property, edit.index);
    if (edit.column >= item.columns || edit.value.type == CAROM_VALUE_NONE) {
        return carom_fail(error, CAROM_ERROR_INVALID, "an item of %s cannot be left out", list->property->field->name);
    }
    if (!carom_field_check(&item.fields[edit.column], &edit.value, error)) return false;
    const carom_value value = carom_merge_value(item.values[edit.column], edit.value, edit.components);
    const carom_value_type type = list->property->field->type;
    if (type == CAROM_VALUE_TRIANGLES) return set_triangle((triangle *)list->items + edit.index, value.vector, error);
    if (type == CAROM_VALUE_POINTS) ((vec3s *)list->items)[edit.index] = value.vector;
    if (type == CAROM_VALUE_LINKS) ((carom_link *)list->items)[edit.index] = value.link;
    if (type != CAROM_VALUE_PARTS) return true;

    carom_compound_part *part = (carom_compound_part *)list->items + edit.index;
    if (edit.column == PART_SHAPE) part->shape = value.link;
    if (edit.column == PART_POSITION) part->pose.position = value.vector;
    if (edit.column == PART_ROTATION) part->pose.rotation = value.rotation;
    return true;
}

static void remove_item(draft *list, size_t index) {
    const size_t size = item_size(list->property->field->type);
    char *item = (char *)list->items + index * size;
    memmove(item, item + size, (--list->count - index) * size);
}

/* A course that sets off straight ahead, and turns right at each corner. */
static void lay_out_square(draft *list) {
    static const vec3s corners[SQUARE_CORNERS] = {{{0, 0, -12}}, {{16, 0, -12}}, {{16, 0, 4}}, {{0, 0, 4}}};
    const carom_record *record = carom_design_record(list->editor->design, list->owner);
    const carom_transform onto = carom_transform_out_of(carom_record_pose(record));
    for (; list->count < SQUARE_CORNERS; list->count++) {
        ((vec3s *)list->items)[list->count] = carom_transform_point(&onto, corners[list->count]);
    }
}

/* Halfway back to the first, where it changes neither a loop nor a hull until it is moved. */
static void append_point(draft *list) {
    vec3s *points = list->items;
    points[list->count] = v3_scale(v3_add(points[0], points[list->count - 1]), 0.5f);
    list->count++;
}

static bool append_link(draft *list, carom_error *error) {
    carom_marks listed;
    if (!carom_editor_marks(list->editor, false, &listed, error)) return false;
    carom_link *links = list->items;
    for (size_t i = 0; i < list->count; i++) {
        listed.flags[links[i].id] = true;
    }
    carom_id spare = 0;
    for (carom_walk at = {0}; !spare && carom_walk_next(list->editor->design, list->property->field->targets, &at);) {
        if (!listed.flags[at.id]) spare = at.id;
    }
    carom_marks_release(&listed);
    links[list->count++] = (carom_link){.id = spare};
    return spare || carom_fail(error, CAROM_ERROR_INVALID, "there is nothing more to add to the list");
}

static bool append_item(draft *list, carom_error *error) {
    const carom_value_type type = list->property->field->type;
    if (type == CAROM_VALUE_LINKS) return append_link(list, error);
    if (type == CAROM_VALUE_POINTS) {
        (list->count > 0 ? append_point : lay_out_square)(list);
    } else if (type == CAROM_VALUE_TRIANGLES) {
        ((triangle *)list->items)[list->count++] = (triangle){{0, 1, 2}};
    } else {
        carom_compound_part *part = (carom_compound_part *)list->items + list->count++;
        *part = part[-1];
        part->pose.position.y += 1;
    }
    return true;
}

/* What the thing goes by while the list is left out, such as a route from a file. */
static carom_list points_in_use(const draft *list) {
    const carom_scene *scene = list->editor->scene;
    const carom_field *field = list->property->field;
    carom_value value;
    const bool read = carom_thing_get(scene, carom_scene_thing_of(scene, list->owner), field->name, &value, NULL);
    return read && value.type == CAROM_VALUE_POINTS ? value.list : (carom_list){0};
}

static bool make_draft(draft *list, carom_item_edit edit, carom_error *error) {
    const carom_property *property = list->property;
    const bool empty = carom_item_count(property) == 0;
    const carom_list source = empty ? points_in_use(list) : property->value.list;
    list->items = carom_list_copy(source, item_size(property->field->type), SQUARE_CORNERS, error);
    list->count = source.count;
    if (!list->items) return false;
    if (edit.action == CAROM_ITEM_APPEND) return (empty && source.count > 0) || append_item(list, error);
    if (edit.index >= carom_item_count(property))
        return carom_fail(error, CAROM_ERROR_INVALID, "there is no such item");
    if (edit.action == CAROM_ITEM_SET) return set_item(list, edit, error);
    remove_item(list, edit.index);
    return true;
}

static bool drop_vertex_from_triangles(carom_editor *editor, size_t vertex, carom_error *error) {
    const carom_record *mesh = carom_design_record(editor->design, carom_first_subject(editor, CAROM_KIND_SHAPE));
    const carom_field *field = carom_field_named(mesh, "triangles");
    if (!field) return true;
    const carom_list old = carom_record_get(mesh, field->name).list;
    triangle *triangles = carom_list_copy(old, sizeof *triangles, 0, error);
    if (!triangles) return false;
    size_t kept = 0;
    for (size_t i = 0; i < old.count; i++) {
        triangle changed = triangles[i];
        bool touches = false;
        for (int j = 0; j < 3; j++) {
            touches |= changed.corners[j] == vertex;
            if (changed.corners[j] > vertex) changed.corners[j]--;
        }
        if (!touches) triangles[kept++] = changed;
    }
    const carom_value value = CAROM_VALUE(TRIANGLES, .list = {triangles, kept});
    const bool set = kept > 0 ? carom_edit_set_shapes(editor, field, value, CAROM_ALL_COMPONENTS, error)
                              : carom_fail(error, CAROM_ERROR_INVALID, "that would leave the mesh no triangle");
    free(triangles);
    return set;
}

static bool apply_draft(carom_editor *editor, const draft *list, carom_item_edit edit, carom_error *error) {
    const carom_property *property = list->property;
    const carom_field *field = property->field;
    if (list->count == 0 && field->required)
        return carom_fail(error, CAROM_ERROR_INVALID, "%s cannot be empty", field->name);
    const carom_value value = {list->count ? field->type : CAROM_VALUE_NONE, .list = {list->items, list->count}};
    const bool loses_vertex =
        edit.action == CAROM_ITEM_REMOVE && property->kind == CAROM_KIND_SHAPE && field->type == CAROM_VALUE_POINTS;
    return carom_edit_set_property(editor, property, value, CAROM_ALL_COMPONENTS, error) &&
           (!loses_vertex || drop_vertex_from_triangles(editor, edit.index, error));
}

/* The list is read afresh, because beginning an edit takes back the one before it in a gesture. */
static bool edit_list(carom_editor *editor, carom_property list, carom_item_edit edit, carom_error *error) {
    draft changed = {.editor = editor, .property = &list, .owner = carom_first_subject(editor, list.kind)};
    list.value = carom_design_get(editor->design, changed.owner, list.field->name);
    const bool edited = make_draft(&changed, edit, error) && apply_draft(editor, &changed, edit, error);
    free(changed.items);
    return edited;
}

bool carom_editor_edit_list(carom_editor *editor, const carom_property *list, carom_item_edit edit,
                            carom_error *error) {
    return carom_edit_begin(editor, "Change", error) &&
           carom_edit_finish(editor, edit_list(editor, *list, edit, error), error);
}

/* ---- Items as places ---- */

static size_t column_of_place(const carom_property *list) {
    return list->field->type == CAROM_VALUE_PARTS ? PART_POSITION : 0;
}

static carom_pose pose_of_selected_body(const carom_editor *editor) {
    return carom_record_pose(carom_design_record(editor->design, editor->selection.ids.items[0]));
}

bool carom_editor_items_have_places(const carom_editor *editor, const carom_property *list) {
    const carom_value_type type = list->value.type;
    return editor->selection.ids.count == 1 && list->kind == CAROM_KIND_SHAPE &&
           (type == CAROM_VALUE_POINTS || type == CAROM_VALUE_PARTS);
}

vec3s carom_editor_item_place(const carom_editor *editor, const carom_property *list, size_t index) {
    const carom_transform to_world = carom_transform_out_of(pose_of_selected_body(editor));
    return carom_transform_point(&to_world, carom_item_at(list, index).values[column_of_place(list)].vector);
}

bool carom_editor_move_item(carom_editor *editor, const carom_property *list, size_t index, vec3s place,
                            carom_error *error) {
    const carom_transform to_body = carom_transform_into(pose_of_selected_body(editor));
    const carom_value own = CAROM_VALUE(VECTOR, .vector = carom_transform_point(&to_body, place));
    const carom_item_edit edit = {CAROM_ITEM_SET, index, column_of_place(list), own, CAROM_ALL_COMPONENTS};
    return carom_editor_edit_list(editor, list, edit, error);
}
