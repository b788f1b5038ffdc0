/* Placing a thing of any kind, from its table of fields. */
#include "editor/edits/make.h"

#include <stdio.h>
#include <string.h>

#include "editor/core/extent.h"
#include "editor/edits/joints.h"
#include "editor/edits/shapes.h"
#include "editor/edits/skins.h"
#include "editor/edits/values.h"
#include "geometry/aabb.h"
#include "model/file.h"

/* A body is chosen by its shape. */
static carom_kind chosen_kind(carom_kind kind) {
    return kind == CAROM_KIND_BODY ? CAROM_KIND_SHAPE : kind;
}

static const carom_field *variant_field(carom_kind kind) {
    const carom_kind_info *info = carom_kind_describe(kind);
    for (size_t i = 0; i < info->field_count; i++) {
        if (info->fields[i].variant) return &info->fields[i];
    }
    return NULL;
}

static const carom_field *file_field(const carom_record *record) {
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        if (field->type == CAROM_VALUE_PATH && !strchr(field->name, '.')) return field;
    }
    return NULL;
}

/* NULL on failure. */
static carom_record *start_record(carom_kind kind, const char *variant, const char *file, carom_error *error) {
    carom_record *record = carom_record_create(kind, error);
    const carom_field *choice = variant_field(kind);
    bool made = record != NULL;
    if (made && choice && variant)
        made = carom_record_set(record, choice->name, CAROM_VALUE(TEXT, .text = variant), error);
    if (made && file && file_field(record)) {
        carom_path path;
        const char *text = carom_path_absolute(file, &path) ? path.text : file;
        made = carom_record_set(record, file_field(record)->name, CAROM_VALUE(PATH, .text = text), error);
    }
    if (!made) carom_record_destroy(record);
    return made ? record : NULL;
}

const char *const *carom_placing_variants(carom_kind kind) {
    const carom_field *field = variant_field(chosen_kind(kind));
    return field ? field->choices : NULL;
}

bool carom_placing_needs_file(carom_kind kind, const char *variant) {
    carom_record *record = start_record(chosen_kind(kind), variant, NULL, NULL);
    const bool needs = record && file_field(record) && (file_field(record)->required || kind == CAROM_KIND_SKIN);
    carom_record_destroy(record);
    return needs;
}

carom_label carom_name_after_file(const char *path) {
    carom_label stem;
    snprintf(stem.text, sizeof stem.text, "%s", carom_base_name(path));
    if (stem.text[0]) stem.text[1 + strcspn(stem.text + 1, ".")] = '\0';
    return stem;
}

static bool give_name(const carom_design *design, carom_record *record, const carom_placing *placing,
                      carom_error *error) {
    if (!carom_field_named(record, "name") || placing->kind == CAROM_KIND_STICK) return true;
    const char *word = placing->variant ? placing->variant : carom_variant_name(record);
    const carom_label stem = carom_name_after_file(placing->file ? placing->file : word);
    const carom_label name = carom_design_free_name(design, placing->kind, stem.text);
    return carom_record_set(record, "name", CAROM_VALUE(TEXT, .text = name.text), error);
}

static bool give_shape(carom_editor *editor, carom_record *body, const carom_placing *placing, carom_error *error) {
    carom_record *shape = start_record(CAROM_KIND_SHAPE, placing->variant, placing->file, error);
    const carom_id id =
        shape && carom_edit_furnish_shape(editor, shape, error) ? carom_edit_add(editor, shape, error) : 0;
    const bool hollow = id && carom_record_variant(shape) == CAROM_SHAPE_MESH;
    carom_record_destroy(shape);
    return id && carom_record_set(body, "shape", CAROM_VALUE(LINK, .link.id = id), error) &&
           (!hollow || carom_record_set(body, "type", CAROM_VALUE(TEXT, .text = "static"), error));
}

/* Takes as many of the selected things as a field wants, from `next` on. */
static bool give_link(const carom_editor *editor, carom_record *record, const carom_field *field, size_t *next,
                      carom_error *error) {
    const carom_indices *selected = &editor->selection.ids;
    carom_link *links = calloc(selected->count + 1, sizeof *links);
    if (!links) return carom_fail_memory(error, "placing");
    const bool many = field->type == CAROM_VALUE_LINKS;
    size_t count = 0;
    for (size_t i = *next; i < selected->count && (many || count == 0); i++) {
        if (!carom_kind_among(carom_kind_of(editor->design, selected->items[i]), field->targets)) continue;
        links[count++].id = selected->items[i];
        *next = i + 1;
    }
    const carom_value value = many ? CAROM_VALUE(LINKS, .list = {links, count}) : CAROM_VALUE(LINK, .link = links[0]);
    const bool given = count > 0 ? carom_record_set(record, field->name, value, error) : true;
    free(links);
    if (count > 0 || !field->required) return given;
    return carom_fail(error, CAROM_ERROR_INVALID, "first select what the %s is to join or act on",
                      carom_variant_name(record));
}

static bool give_links(const carom_editor *editor, carom_record *record, carom_error *error) {
    if (!carom_kind_among(carom_record_kind(record), CAROM_TIE_KINDS)) return true;
    size_t next = 0;
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        if (field->type != CAROM_VALUE_LINK && field->type != CAROM_VALUE_LINKS) continue;
        if (!give_link(editor, record, field, &next, error)) return false;
    }
    return true;
}

/* A script that is attached to one placed structure runs as that structure's own scripts do. */
static bool give_scope(const carom_editor *editor, carom_record *script, carom_error *error) {
    const carom_indices *selected = &editor->selection.ids;
    if (selected->count != 1 || carom_kind_of(editor->design, selected->items[0]) != CAROM_KIND_STRUCTURE) return true;
    return carom_record_set(script, "scope", carom_design_get(editor->design, selected->items[0], "name"), error);
}

/* What its kind needs beyond its links. */
static bool fit_to_links(carom_editor *editor, carom_record *record, const carom_site *site, carom_error *error) {
    switch (carom_record_kind(record)) {
    case CAROM_KIND_JOINT:
        return carom_furnish_joint(editor->design, record, site ? &site->position : NULL, error);
    case CAROM_KIND_SKIN:
        return carom_fit_skin(editor, record, error);
    case CAROM_KIND_CAGE:
        return carom_order_cage(editor->design, record, error);
    case CAROM_KIND_SCRIPT:
        return give_scope(editor, record, error);
    default:
        return true;
    }
}

static bool move_to_site(carom_record *record, const carom_site *site, carom_error *error) {
    if (!site) return true;
    const float clearances[CAROM_KIND_COUNT] = {[CAROM_KIND_LAMP] = 2, [CAROM_KIND_VEHICLE] = 0.6f}; /* m */
    const float clearance = clearances[carom_record_kind(record)];
    const carom_transform move = carom_transform_moving(v3_add_scaled(site->position, site->normal, clearance));
    return carom_record_transform(record, &move, 0, error);
}

/* Lifts a thing until it stands on its site, which takes the scene's knowledge of its size. */
static bool stand_on_site(carom_editor *editor, carom_id id, carom_record *record, const carom_site *site,
                          carom_error *error) {
    const uint32_t solid_kinds = CAROM_BIT(CAROM_KIND_BODY) | CAROM_BIT(CAROM_KIND_PARTICLE) |
                                 CAROM_BIT(CAROM_KIND_STRUCTURE) | CAROM_BIT(CAROM_KIND_MODEL);
    if (!site || v3_is_zero(site->normal) || !carom_kind_among(carom_record_kind(record), solid_kinds)) return true;
    if (!carom_scene_update(editor->scene, editor->design, error)) return false;
    const carom_aabb box = carom_editor_extent(editor, id);
    if (!carom_extent_exists(box)) return true;
    const float reach = 0.5f * v3_dot(aabb_size(box), v3_abs(site->normal));
    const float lift = reach - v3_dot(v3_sub(aabb_center(box), site->position), site->normal);
    const carom_transform move = carom_transform_moving(v3_scale(site->normal, carom_snap(lift, 1e-4f)));
    return carom_record_transform(record, &move, 0, error) && carom_edit_replace(editor, id, record, error);
}

carom_id carom_edit_place(carom_editor *editor, const carom_placing *placing, carom_error *error) {
    const bool body = placing->kind == CAROM_KIND_BODY;
    carom_record *record = start_record(placing->kind, body ? NULL : placing->variant, placing->file, error);
    const bool ready = record && give_name(editor->design, record, placing, error) &&
                       (!body || give_shape(editor, record, placing, error)) && give_links(editor, record, error) &&
                       move_to_site(record, placing->site, error) && fit_to_links(editor, record, placing->site, error);
    const carom_id id = ready ? carom_edit_add(editor, record, error) : 0;
    const bool placed = id && stand_on_site(editor, id, record, placing->site, error) &&
                        (placing->kind != CAROM_KIND_STRUCTURE || carom_edit_cover_cloth(editor, id, error));
    carom_record_destroy(record);
    return placed ? id : 0;
}

carom_id carom_editor_place(carom_editor *editor, const carom_placing *placing, carom_error *error) {
    if (!carom_edit_begin(editor, "Place", error)) return 0;
    const carom_id id = carom_edit_place(editor, placing, error);
    if (id) carom_editor_select(editor, (carom_target){id, 0}, CAROM_SELECT_ONLY);
    return carom_edit_finish(editor, id != 0, error) ? id : 0;
}
