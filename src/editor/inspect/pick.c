#include "editor/core/extent.h"
#include "editor/inspect/surface.h"
#include "geometry/aabb.h"

/* A part wins a tie with its whole, which the outliner can always select. */
static carom_target pick_handle(carom_editor *editor, const carom_lens *lens, vec2s pointer, float *best_gap) {
    size_t count;
    const carom_handle *handles = carom_editor_handles(editor, &count);
    carom_target best = {0};
    for (size_t i = 0; i < count; i++) {
        vec3s nearest;
        const float gap = carom_lens_gap(lens, pointer, handles[i].position, handles[i].position, &nearest);
        if (gap > *best_gap) continue;
        best = handles[i].target;
        *best_gap = gap;
    }
    return best;
}

carom_target carom_editor_pick(carom_editor *editor, const carom_lens *lens, vec2s pointer) {
    float gap = 9; /* points */
    const carom_target handle = pick_handle(editor, lens, pointer, &gap);
    const carom_sighting surface = carom_sight_surface(editor->scene, lens, pointer);
    carom_sighting seen = carom_sight_particle(editor->scene, lens, pointer, surface.depth, carom_nearest_depth(lens));

    /* A handle amid a structure must not keep its particles from being picked. */
    vec3s nearest;
    const bool on_particle = seen.thing.kind &&
                             carom_lens_gap(lens, pointer, seen.position, seen.position, &nearest) <= gap &&
                             carom_scene_id_of(editor->scene, seen.thing) != handle.id;
    if (handle.id && !on_particle) return handle;
    if (!seen.thing.kind) seen = carom_sight_stick(editor->scene, lens, pointer, surface.depth);
    if (!seen.thing.kind) seen = carom_sight_skin(editor->scene, lens, pointer);
    if (!seen.thing.kind || (seen.thing.kind == CAROM_KIND_SKIN && seen.depth > surface.depth)) seen = surface;
    const carom_id id = seen.thing.kind ? carom_scene_id_of(editor->scene, seen.thing) : 0;
    const bool trails = id && carom_record_trails_list(carom_design_record(editor->design, id));
    return (carom_target){id, trails ? CAROM_PART_ITSELF : 0};
}

typedef struct marquee {
    const carom_lens *lens;
    vec2s low, high;
} marquee;

static bool shows_within(const marquee *box, vec3s place) {
    vec2s at;
    return carom_lens_project(box->lens, place, &at) && at.x >= box->low.x && at.x <= box->high.x &&
           at.y >= box->low.y && at.y <= box->high.y;
}

static bool catches(const carom_editor *editor, const marquee *box, const carom_walk *at) {
    if (at->kind == CAROM_KIND_STICK) {
        const carom_stick stick = CAROM_HANDLE(carom_stick, carom_scene_thing_of(editor->scene, at->id));
        carom_stick_info info;
        return carom_stick_get(carom_scene_world(editor->scene), stick, &info, NULL) &&
               shows_within(box, info.ends[0]) && shows_within(box, info.ends[1]);
    }
    const carom_aabb extent = carom_editor_extent(editor, at->id);
    if (!carom_extent_exists(extent) || !shows_within(box, aabb_center(extent))) return false;
    const carom_lens *lens = box->lens;
    const float across =
        max_of(v3_dot(aabb_size(extent), v3_abs(lens->right)), v3_dot(aabb_size(extent), v3_abs(lens->up)));
    const float span = max_of(box->high.x - box->low.x, box->high.y - box->low.y);
    return across <= 2 * span * carom_lens_metres_per_point(lens, aabb_center(extent));
}

void carom_editor_select_box(carom_editor *editor, const carom_lens *lens, vec2s corner, vec2s opposite,
                             carom_select_mode mode) {
    const marquee box = {lens,
                         {{min_of(corner.x, opposite.x), min_of(corner.y, opposite.y)}},
                         {{max_of(corner.x, opposite.x), max_of(corner.y, opposite.y)}}};
    carom_indices caught = {0};
    if (!carom_reserve(&editor->heap, &caught, carom_design_id_limit(editor->design))) return;
    for (carom_walk at = {0}; carom_walk_next(editor->design, ~(uint32_t)CAROM_UNSELECTABLE_KINDS, &at);) {
        if (catches(editor, &box, &at)) carom_append(&caught, at.id);
    }
    carom_editor_select_many(editor, caught.items, caught.count, mode);
    carom_free(&editor->heap, &caught);
}
