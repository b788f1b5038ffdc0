#include "editor/edits/shapes.h"

#include "editor/edits/values.h"
#include "geometry/vector.h"

carom_id carom_shape_of(const carom_record *body) {
    if (carom_record_kind(body) != CAROM_KIND_BODY) return 0;
    const carom_value shape = carom_record_get(body, "shape");
    return shape.type == CAROM_VALUE_LINK ? shape.link.id : 0;
}

static void count_use(const carom_field *field, const carom_link *link, void *user) {
    (void)field;
    ((uint32_t *)user)[link->id]++;
}

/* For each id, how many links lead to it. Release it with free(). NULL on failure. */
static uint32_t *count_users(const carom_design *design, carom_error *error) {
    uint32_t *users = calloc(carom_design_id_limit(design), sizeof *users);
    if (!users) carom_fail_memory(error, "editing shapes");
    for (carom_walk at = {0}; users && carom_walk_next(design, UINT32_MAX, &at);) {
        carom_record_visit_links(at.record, count_use, users);
    }
    return users;
}

static void mark_shape(const carom_field *field, const carom_link *link, void *user) {
    carom_marks *marks = user;
    if (carom_kind_among(CAROM_KIND_SHAPE, field->targets) && link->id < marks->limit) marks->flags[link->id] = true;
}

static bool drop_unused(carom_editor *editor, const carom_marks *let_go, carom_error *error) {
    uint32_t *users = count_users(editor->design, error);
    bool dropped = users != NULL;
    for (size_t i = carom_design_count(editor->design, CAROM_KIND_SHAPE); dropped && i-- > 0;) {
        const carom_id shape = carom_design_at(editor->design, CAROM_KIND_SHAPE, i);
        if (users[shape] > 0 || !carom_marked(let_go, shape)) continue;
        dropped = carom_edit_remove_at(editor, CAROM_KIND_SHAPE, i, error);
    }
    free(users);
    return dropped;
}

/* A compound that goes lets go of its parts, so this goes on until there are no new changes. */
bool carom_edit_drop_shapes(carom_editor *editor, carom_error *error) {
    carom_marks let_go;
    bool dropped = carom_editor_marks(editor, false, &let_go, error);
    const carom_undo_step *step = &editor->history.open;
    for (size_t seen = 0; dropped && seen < step->changes.count;) {
        for (; seen < step->changes.count; seen++) {
            const carom_record *before = step->changes.items[seen].other;
            if (before) carom_record_visit_links(before, mark_shape, &let_go);
        }
        dropped = drop_unused(editor, &let_go, error);
    }
    carom_marks_release(&let_go);
    return dropped;
}

static carom_id add_shape(carom_editor *editor, carom_shape_type type, const char *field, carom_value value,
                          carom_error *error) {
    carom_record *shape = carom_record_create(CAROM_KIND_SHAPE, error);
    const bool made = shape && carom_record_set(shape, "type", CAROM_VALUE(CHOICE, .integer = type), error) &&
                      carom_record_set(shape, field, value, error);
    const carom_id id = made ? carom_edit_add(editor, shape, error) : 0;
    carom_record_destroy(shape);
    return id;
}

carom_id carom_edit_add_compound(carom_editor *editor, carom_list parts, carom_error *error) {
    return add_shape(editor, CAROM_SHAPE_COMPOUND, "parts", CAROM_VALUE(PARTS, .list = parts), error);
}

/* Two boxes in an L. */
static bool give_parts(carom_editor *editor, carom_record *compound, carom_error *error) {
    static const vec3s sizes[] = {{{1.5f, 0.5f, 0.5f}}, {{0.5f, 1, 0.5f}}};
    carom_compound_part parts[] = {{.pose = {v3_zero(), quat_identity()}},
                                   {.pose = {v3(-0.5f, 0.75f, 0), quat_identity()}}};
    for (size_t i = 0; i < 2; i++) {
        parts[i].shape.id = add_shape(editor, CAROM_SHAPE_BOX, "size", CAROM_VALUE(VECTOR, .vector = sizes[i]), error);
        if (!parts[i].shape.id) return false;
    }
    return carom_record_set(compound, "parts", CAROM_VALUE(PARTS, .list = {parts, 2}), error);
}

bool carom_edit_furnish_shape(carom_editor *editor, carom_record *shape, carom_error *error) {
    if (carom_record_variant(shape) == CAROM_SHAPE_COMPOUND) {
        return carom_record_get(shape, "parts").type != CAROM_VALUE_NONE || give_parts(editor, shape, error);
    }
    static const vec3s wedge[] = {{{-1, 0, -0.5f}}, {{1, 0, -0.5f}}, {{1, 1, -0.5f}},
                                  {{-1, 0, 0.5f}},  {{1, 0, 0.5f}},  {{1, 1, 0.5f}}};
    static const uint32_t faces[][3] = {{0, 2, 1}, {3, 4, 5}, {0, 1, 4}, {0, 4, 3},
                                        {1, 2, 5}, {1, 5, 4}, {0, 3, 5}, {0, 5, 2}};
    for (const carom_field *field = NULL; (field = carom_next_field(shape, field));) {
        if (field->type != CAROM_VALUE_POINTS && field->type != CAROM_VALUE_TRIANGLES) continue;
        if (carom_record_get(shape, field->name).type != CAROM_VALUE_NONE) continue;
        const carom_list points = {wedge, sizeof wedge / sizeof *wedge};
        const carom_list triangles = {faces, sizeof faces / sizeof *faces};
        const carom_value value = {field->type, .list = field->type == CAROM_VALUE_POINTS ? points : triangles};
        if (!carom_record_set(shape, field->name, value, error)) return false;
    }
    return true;
}

/* Either a field to set, or a transform to undergo. */
typedef struct reshaping {
    const carom_field *field;
    carom_value value;
    unsigned components;
    const carom_transform *transform;
} reshaping;

typedef struct wearer {
    carom_id body, shape;
    vec3s stretch;
} wearer;

/* Those that compare equal can go on sharing a shape. */
static int compare_wearers(const void *first, const void *second) {
    const wearer *a = first;
    const wearer *b = second;
    if (a->shape != b->shape) return a->shape < b->shape ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        if (a->stretch.raw[i] != b->stretch.raw[i]) return a->stretch.raw[i] < b->stretch.raw[i] ? -1 : 1;
    }
    return 0;
}

static carom_id add_copy(carom_editor *editor, carom_record *shape, bool shared, carom_error *error) {
    const char *old_name = carom_record_name(shape);
    const carom_label name = carom_design_free_name(editor->design, CAROM_KIND_SHAPE, old_name[0] ? old_name : "shape");
    const carom_value value = shared ? CAROM_VALUE(TEXT, .text = name.text) : (carom_value){0};
    return carom_record_set(shape, "name", value, error) ? carom_edit_add(editor, shape, error) : 0;
}

/* A compound's parts may be shared too, so each is replaced by a stretched copy. */
static bool stretch_parts(carom_editor *editor, carom_record *shape, vec3s stretch, carom_error *error) {
    carom_value value = carom_record_get(shape, "parts");
    if (value.type != CAROM_VALUE_PARTS) return true;
    carom_transform within = carom_transform_about(v3_zero());
    within.scale = stretch;
    carom_compound_part *parts = carom_list_copy(value.list, sizeof *parts, 0, error);
    bool made = parts != NULL;
    for (size_t i = 0; made && i < value.list.count; i++) {
        const carom_pose pose = parts[i].pose;
        const vec3s own = carom_own_stretch(&within, pose.rotation);
        carom_record *part = carom_record_copy(carom_design_record(editor->design, parts[i].shape.id), error);
        made = part && carom_record_stretch(part, own, error) && stretch_parts(editor, part, own, error);
        parts[i].shape.id = made ? add_copy(editor, part, false, error) : 0;
        parts[i].pose.position = carom_transform_point(&within, pose.position);
        parts[i].pose.rotation = carom_transform_rotation(&within, pose.rotation);
        made = parts[i].shape.id != 0;
        carom_record_destroy(part);
    }
    value.list.items = parts;
    made = made && carom_record_set(shape, "parts", value, error);
    free(parts);
    return made;
}

static bool alter(carom_editor *editor, carom_record *shape, const reshaping *how, vec3s stretch, carom_error *error) {
    if (how->transform) {
        return carom_record_stretch(shape, stretch, error) && stretch_parts(editor, shape, stretch, error);
    }
    const carom_value value = carom_merge_value(carom_record_get(shape, how->field->name), how->value, how->components);
    return carom_record_set(shape, how->field->name, value, error) && carom_edit_furnish_shape(editor, shape, error);
}

static bool dress(carom_editor *editor, const wearer *group, size_t count, carom_record *shape, uint32_t *users,
                  carom_error *error) {
    if (carom_record_equal(shape, carom_design_record(editor->design, group->shape))) return true;
    if (users[group->shape] == count) return carom_edit_replace(editor, group->shape, shape, error);
    users[group->shape] -= (uint32_t)count;
    const carom_id copy = add_copy(editor, shape, count > 1, error);
    bool made = copy != 0;
    for (size_t i = 0; made && i < count; i++) {
        made = carom_edit_set(editor, group[i].body, "shape", CAROM_VALUE(LINK, .link.id = copy), error);
    }
    return made;
}

static size_t list_wearers(const carom_editor *editor, const reshaping *how, wearer *wearers) {
    size_t count = 0;
    for (size_t i = 0; i < editor->selection.ids.count; i++) {
        const carom_id id = editor->selection.ids.items[i];
        const carom_record *body = carom_design_record(editor->design, id);
        if (!carom_shape_of(body)) continue;
        const vec3s stretch =
            how->transform ? carom_own_stretch(how->transform, carom_record_rotation(body)) : v3_all(1);
        wearers[count++] = (wearer){id, carom_shape_of(body), stretch};
    }
    qsort(wearers, count, sizeof *wearers, compare_wearers);
    return count;
}

static bool reshape(carom_editor *editor, const reshaping *how, carom_error *error) {
    wearer *wearers = calloc(editor->selection.ids.count + 1, sizeof *wearers);
    if (!wearers) return carom_fail_memory(error, "editing shapes");
    const size_t count = list_wearers(editor, how, wearers);
    uint32_t *users = count_users(editor->design, error);
    bool made = users != NULL;
    for (size_t first = 0, end = 0; made && first < count; first = end) {
        while (end < count && compare_wearers(&wearers[first], &wearers[end]) == 0) {
            end++;
        }
        carom_record *shape = carom_record_copy(carom_design_record(editor->design, wearers[first].shape), error);
        made = shape && alter(editor, shape, how, wearers[first].stretch, error) &&
               dress(editor, &wearers[first], end - first, shape, users, error);
        carom_record_destroy(shape);
    }
    free(users);
    free(wearers);
    return made && carom_edit_drop_shapes(editor, error);
}

bool carom_edit_set_shapes(carom_editor *editor, const carom_field *field, carom_value value, unsigned components,
                           carom_error *error) {
    return reshape(editor, &(reshaping){field, value, components, NULL}, error);
}

bool carom_edit_stretch_shapes(carom_editor *editor, const carom_transform *transform, carom_error *error) {
    return reshape(editor, &(reshaping){.transform = transform}, error);
}
