#include "editor/edits/skins.h"

#include <carom/cage.h>
#include <carom/skin.h>

#include "editor/core/extent.h"
#include "geometry/aabb.h"

static vec3s position_of(const carom_design *design, carom_list particles, size_t index) {
    const carom_link *links = particles.items;
    return carom_place_at(carom_design_record(design, links[index].id), 0).position;
}

/* A row ends where the next particle lies back the way that it came. */
static bool count_columns(const carom_design *design, carom_record *sheet, carom_error *error) {
    const carom_value given = carom_record_get(sheet, "particles");
    if (given.type == CAROM_VALUE_NONE || given.list.count < 2) return true;
    const carom_list particles = given.list;
    const vec3s along = v3_sub(position_of(design, particles, 1), position_of(design, particles, 0));
    uint32_t columns = 2;
    for (; columns < particles.count; columns++) {
        const vec3s step = v3_sub(position_of(design, particles, columns), position_of(design, particles, columns - 1));
        if (v3_dot(step, along) <= 0) break;
    }
    return carom_record_set(sheet, "columns", CAROM_VALUE(INTEGER, .integer = columns), error);
}

/* A model that was made for these particles, where they stand, is left there. */
static bool lies_over(carom_aabb model, carom_aabb target) {
    const float tolerance = 0.2f * v3_magnitude(aabb_size(target));
    return v3_magnitude(v3_sub(model.min, target.min)) < tolerance &&
           v3_magnitude(v3_sub(model.max, target.max)) < tolerance;
}

static float to_three_digits(float number) {
    return carom_snap(number, powf(10, floorf(log10f(number)) - 2));
}

/* It keeps its proportions, and makes a quarter turn if it lies across the particles. */
static bool lay_over(carom_record *skin, carom_aabb model, carom_aabb target, carom_error *error) {
    const vec3s size = aabb_size(model);
    const vec3s room = aabb_size(target);
    const bool crosswise =
        (size.x > 1.2f * size.z && room.z > 1.2f * room.x) || (size.z > 1.2f * size.x && room.x > 1.2f * room.z);
    const versors rotation = carom_rotation_of(v3(0, crosswise ? CAROM_PI / 2 : 0, 0));
    const float scale = v3_magnitude(size) > 0 ? to_three_digits(v3_magnitude(room) / v3_magnitude(size)) : 1;
    vec3s position = v3_add_scaled(aabb_center(target), quat_rotate(rotation, aabb_center(model)), -scale);
    for (int i = 0; i < 3; i++) {
        position.raw[i] = carom_snap(position.raw[i], 1e-4f);
    }
    return carom_record_set(skin, "scale", CAROM_VALUE(VECTOR, .vector = v3_all(scale)), error) &&
           carom_record_set(skin, "rotation", CAROM_VALUE(ROTATION, .rotation = rotation), error) &&
           carom_record_set(skin, "position", CAROM_VALUE(VECTOR, .vector = position), error);
}

typedef struct spanning {
    const carom_editor *editor;
    carom_aabb box;
} spanning;

static void span_linked(const carom_field *field, const carom_link *link, void *user) {
    (void)field;
    spanning *span = user;
    span->box = aabb_union(span->box, carom_editor_extent(span->editor, link->id));
}

bool carom_fit_skin(carom_editor *editor, carom_record *skin, carom_error *error) {
    spanning target = {editor, aabb_empty()};
    carom_record_visit_links(skin, span_linked, &target);
    if (!carom_extent_exists(target.box)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "first select the particles or the structure to cover");
    }
    if (carom_record_variant(skin) == CAROM_SKIN_SHEET) return count_columns(editor->design, skin, error);
    const carom_value file = carom_record_get(skin, "model");
    if (file.type == CAROM_VALUE_NONE) return true;
    const carom_model *model = carom_scene_load_model(editor->scene, file.text, error);
    return model && (lies_over(model->aabb, target.box) || lay_over(skin, model->aabb, target.box, error));
}

/* Each corner goes by the side of the middle that it is on, along each axis. Particles that are not so placed, as those
 * of a tilted box may not be, stay in the order in which they were selected. */
bool carom_order_cage(const carom_design *design, carom_record *cage, carom_error *error) {
    const carom_list particles = carom_record_get(cage, "particles").list;
    vec3s middle;
    if (particles.count != CAROM_CAGE_PARTICLES || !carom_record_middle(design, cage, &middle)) return true;
    vec3s offsets[CAROM_CAGE_PARTICLES];
    size_t centre = 0;
    for (size_t i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        offsets[i] = v3_sub(position_of(design, particles, i), middle);
        if (v3_length2(offsets[i]) < v3_length2(offsets[centre])) centre = i;
    }
    carom_link ordered[CAROM_CAGE_PARTICLES] = {0};
    for (size_t i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        const size_t corner = (offsets[i].x > 0 ? 1u : 0) | (offsets[i].y > 0 ? 2u : 0) | (offsets[i].z > 0 ? 4u : 0);
        carom_link *link = &ordered[i == centre ? CAROM_CAGE_PARTICLES - 1 : corner];
        if (link->id) return true;
        *link = ((const carom_link *)particles.items)[i];
    }
    return carom_record_set(cage, "particles", CAROM_VALUE(LINKS, .list = {ordered, CAROM_CAGE_PARTICLES}), error);
}

bool carom_edit_cover_cloth(carom_editor *editor, carom_id structure, carom_error *error) {
    const carom_record *cloth = carom_design_record(editor->design, structure);
    if (!carom_field_named(cloth, "columns")) return true;
    const carom_label name = carom_design_free_name(editor->design, CAROM_KIND_SKIN, "sheet");
    carom_record *sheet = carom_record_create(CAROM_KIND_SKIN, error);
    const bool covered = sheet && carom_record_set(sheet, "name", CAROM_VALUE(TEXT, .text = name.text), error) &&
                         carom_record_set(sheet, "type", CAROM_VALUE(CHOICE, .integer = CAROM_SKIN_SHEET), error) &&
                         carom_record_set(sheet, "structure", CAROM_VALUE(LINK, .link.id = structure), error) &&
                         carom_edit_add(editor, sheet, error) != 0;
    carom_record_destroy(sheet);
    return covered;
}

bool carom_trim_rest(carom_record *skin, const carom_marks *doomed, carom_error *error) {
    const carom_value rest = carom_record_get(skin, "rest");
    const carom_value particles = carom_record_get(skin, "particles");
    if (rest.type == CAROM_VALUE_NONE || particles.type == CAROM_VALUE_NONE) return true;
    vec3s *points = carom_list_copy(rest.list, sizeof *points, 0, error);
    if (!points) return false;
    const carom_link *links = particles.list.items;
    size_t kept = 0;
    for (size_t i = 0; i < rest.list.count && i < particles.list.count; i++) {
        if (!carom_marked(doomed, links[i].id)) points[kept++] = points[i];
    }
    const bool set = carom_record_set(skin, "rest", CAROM_VALUE(POINTS, .list = {points, kept}), error);
    free(points);
    return set;
}
