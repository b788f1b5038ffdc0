/* Transforming the selection, and finding the cargo: all that goes along with it. */
#include "editor/edits/move.h"

#include "editor/arrange.h"
#include "editor/core/extent.h"
#include "editor/edits/shapes.h"
#include "editor/edits/values.h"
#include "geometry/aabb.h"

enum { FOLLOWING_KINDS = CAROM_TIE_KINDS | CAROM_BIT(CAROM_KIND_PARTICLE) };

static void mark_held(const carom_field *field, const carom_link *link, void *user) {
    carom_marks *moving = user;
    if (carom_kind_among(CAROM_KIND_PARTICLE, field->targets) && !link->name) moving->flags[link->id] = true;
}

/* What a tie's first two links lead to, in order; zero for one that is left out. Returns how many it can have. */
static size_t find_ends(const carom_record *tie, carom_id ends[2]) {
    size_t count = 0;
    for (const carom_field *field = NULL; count < 2 && (field = carom_next_field(tie, field));) {
        if (field->type != CAROM_VALUE_LINK) continue;
        const carom_value value = carom_record_get(tie, field->name);
        ends[count++] = value.type == CAROM_VALUE_LINK ? value.link.id : 0;
    }
    return count;
}

static float distance_to(const carom_editor *editor, carom_id id, vec3s point) {
    const carom_aabb box = carom_editor_extent(editor, id);
    return v3_length(v3_sub(point, v3_min(v3_max(point, box.min), box.max)));
}

/* Which part of an unselected thing goes along with those that are moving, if any does. */
static bool follows(const carom_editor *editor, const carom_record *record, const carom_marks *moving, uint32_t *part) {
    const carom_tally tally = carom_tally_links(record, moving);
    if (tally.marked == 0) return false;
    carom_id ends[2] = {0};
    if (find_ends(record, ends) < 2 || carom_marked(moving, ends[0]) == carom_marked(moving, ends[1])) {
        return tally.marked == tally.links;
    }
    const size_t places = carom_place_count(record);
    if (places == 2) *part = carom_marked(moving, ends[0]) ? 1 : 2;
    if (places != 1) return places == 2;
    if (!ends[0] || !ends[1]) return false;

    /* A door's hinge touches both, and goes with the door. A pendulum's stays with its support. */
    const float touching = 0.02f;
    const vec3s anchor = carom_place_at(record, 0).position;
    const bool on_first = distance_to(editor, ends[0], anchor) + touching < distance_to(editor, ends[1], anchor);
    return carom_marked(moving, ends[on_first ? 0 : 1]);
}

/* A skin that is moved without its particles leaves their rest places behind. */
static bool slides_over_particles(const carom_record *record, const carom_marks *moving) {
    if (carom_record_kind(record) != CAROM_KIND_SKIN || !carom_record_trails_list(record)) return false;
    const carom_tally tally = carom_tally_links(record, moving);
    return tally.marked < tally.links;
}

static bool load_cargo(carom_editor *editor, carom_marks *moving) {
    carom_targets *cargo = &editor->derived.cargo;
    for (size_t i = 0; i < editor->selection.ids.count; i++) {
        const carom_record *record = carom_design_record(editor->design, editor->selection.ids.items[i]);
        if (carom_place_count(record) == 0) carom_record_visit_links(record, mark_held, moving);
    }
    cargo->count = 0;
    for (carom_walk at = {0}; carom_walk_next(editor->design, ~(uint32_t)CAROM_UNSELECTABLE_KINDS, &at);) {
        carom_target target = {at.id, carom_editor_is_selected(editor, at.id) ? editor->selection.part : 0};
        if (!moving->flags[at.id] && carom_kind_among(at.kind, FOLLOWING_KINDS)) {
            moving->flags[at.id] = follows(editor, at.record, moving, &target.part);
        }
        if (moving->flags[at.id] && slides_over_particles(at.record, moving)) target.part = CAROM_PART_ITSELF;
        if (moving->flags[at.id] && !carom_add_item(&editor->heap, cargo, target)) return false;
    }
    return true;
}

bool carom_settle_cargo(carom_editor *editor, carom_error *error) {
    carom_marks moving;
    if (!carom_editor_marks(editor, true, &moving, error)) return false;
    const bool loaded = load_cargo(editor, &moving);
    carom_marks_release(&moving);
    return loaded || carom_fail_memory(error, "moving");
}

/* A stick with a length of its own keeps its strain. */
static bool stretch_stick(const carom_design *design, carom_record *stick, const carom_transform *transform,
                          carom_error *error) {
    carom_value length = carom_record_get(stick, "length");
    carom_id ends[2] = {0};
    vec3s from;
    vec3s to;
    if (length.type != CAROM_VALUE_NUMBER || find_ends(stick, ends) < 2) return true;
    if (!carom_record_middle(design, carom_design_record(design, ends[0]), &from)) return true;
    if (!carom_record_middle(design, carom_design_record(design, ends[1]), &to)) return true;
    const vec3s along = quat_unrotate(transform->axes, v3_unit_or(v3_sub(to, from), v3(1, 0, 0)));
    length.number *= v3_length(v3_mul(along, transform->scale));
    length.number = carom_tidy(length.number, length.number);
    return !carom_transform_scales(transform) || carom_record_set(stick, "length", length, error);
}

/* Particles are left as thick as they were, since it is their structure that is being resized. */
static bool resize(const carom_design *design, carom_record *record, const carom_transform *transform,
                   carom_error *error) {
    const carom_kind kind = carom_record_kind(record);
    if (kind == CAROM_KIND_PARTICLE) return true;
    if (kind == CAROM_KIND_STICK) return stretch_stick(design, record, transform, error);
    return carom_record_stretch(record, carom_own_stretch(transform, carom_record_rotation(record)), error);
}

static bool reshapes(const carom_transform *transform) {
    return carom_transform_scales(transform) || carom_transform_mirrors(transform);
}

static bool carry(carom_editor *editor, carom_target target, const carom_transform *transform, carom_error *error) {
    carom_record *record = carom_record_copy(carom_design_record(editor->design, target.id), error);
    const bool carried = record &&
                         (!carom_part_is_solid(record, target.part) || !reshapes(transform) ||
                          resize(editor->design, record, transform, error)) &&
                         carom_record_transform(record, transform, target.part, error) &&
                         carom_edit_replace(editor, target.id, record, error);
    carom_record_destroy(record);
    return carried;
}

/* Backwards, so that sticks and shapes are stretched by where their particles and bodies were. */
static bool carry_cargo(carom_editor *editor, const carom_transform *transform, carom_error *error) {
    if (reshapes(transform) && !carom_edit_stretch_shapes(editor, transform, error)) return false;
    for (size_t i = editor->derived.cargo.count; i-- > 0;) {
        if (!carry(editor, editor->derived.cargo.items[i], transform, error)) return false;
    }
    return true;
}

bool carom_edit_transform(carom_editor *editor, const carom_transform *transform, carom_error *error) {
    /* The cargo depends on where the scene has things, and it may not have seen this transaction yet. */
    return carom_scene_update(editor->scene, editor->design, error) && carom_settle_cargo(editor, error) &&
           carry_cargo(editor, transform, error);
}

static const char *label_of(const carom_transform *transform) {
    if (carom_transform_mirrors(transform)) return "Mirror";
    if (carom_transform_scales(transform)) return "Scale";
    return carom_transform_turns(transform) ? "Rotate" : "Move";
}

bool carom_editor_transform(carom_editor *editor, const carom_transform *transform, carom_error *error) {
    if (!carom_require_selection(editor, error) || !carom_edit_begin(editor, label_of(transform), error)) return false;
    const bool settled = editor->derived.cargo_settled;
    const bool made = settled ? carry_cargo(editor, transform, error) : carom_edit_transform(editor, transform, error);
    editor->derived.cargo_settled = settled || made;
    return carom_edit_finish(editor, made, error);
}

carom_transform carom_mirror_at(vec3s through, int axis) {
    carom_transform mirror = carom_transform_about(through);
    mirror.scale.raw[axis] = -1;
    return mirror;
}

bool carom_editor_mirror(carom_editor *editor, int axis, carom_error *error) {
    const carom_transform mirror = carom_mirror_at(aabb_center(carom_editor_selected_places(editor)), axis);
    return carom_editor_transform(editor, &mirror, error);
}
