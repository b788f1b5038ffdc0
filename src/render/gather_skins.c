/* Models and sheets that follow particles. */
#include "render/gather.h"

static carom_aabb bounds_of(const carom_skinning *skinning) {
    carom_aabb box = aabb_empty();
    for (size_t i = 0; i < skinning->bones.count; i++) {
        if (!skinning->bones.items[i].missing) box = aabb_include(box, skinning->bones.items[i].position);
    }
    return box;
}

static bool move_vertices(carom_gathering *gather, carom_look *look, vec3s origin) {
    carom_renderer *renderer = gather->renderer;
    if (look->mapping->desc.type == CAROM_SKIN_SHEET) {
        return carom_drape_sheet(&renderer->skinning, &renderer->heap, look, origin, gather->world);
    }
    return carom_bend_skin(&renderer->skinning, &renderer->heap, look, origin, &renderer->programs[CAROM_PROGRAM_SKIN]);
}

static bool place_batches(carom_gathering *gather, const carom_look *look, vec3s center, bool in_view) {
    const carom_paint paint = carom_paint_of(look->mapping->desc.color);
    for (size_t i = 0; i < look->batches.count; i++) {
        carom_placement *placement = carom_gather_placement(gather, &look->batches.items[i], in_view, paint);
        if (!placement) return false;
        *placement =
            (carom_placement){.rotation = quat_identity(), .position = center, .scale = v3_all(1), .paint = paint};
    }
    return true;
}

static bool add_flexible(carom_gathering *gather, carom_mapping *mapping) {
    carom_renderer *renderer = gather->renderer;
    carom_skinning *skinning = &renderer->skinning;
    carom_look *look = carom_look_cache_get_skin(&renderer->looks, &renderer->heap, mapping);
    if (!look || !carom_renew(&renderer->heap, &skinning->bones, mapping->particles.count)) return false;
    carom_mapping_read_bones(mapping, gather->scene, gather->blend, skinning->bones.items);
    const carom_aabb box = bounds_of(skinning);
    if (box.min.x > box.max.x) return true;

    const vec3s origin = aabb_center(box), center = v3_sub(origin, renderer->view.eye);
    const vec3s half = v3_add(v3_scale(aabb_size(box), 0.5f), v3_all(look->reach));
    const carom_sighting sighting = carom_gather_sight(gather, center, half, v3_length(half));
    return !sighting.wanted ||
           (move_vertices(gather, look, origin) && place_batches(gather, look, center, sighting.in_view));
}

static bool add_skin(carom_gathering *gather, carom_mapping *mapping) {
    if (mapping->desc.type != CAROM_SKIN_RIGID) return add_flexible(gather, mapping);
    carom_drawable drawable;
    return !carom_mapping_as_drawable(mapping, gather->scene, gather->blend, &drawable) ||
           carom_gather_drawable(gather, &drawable);
}

bool carom_gather_skins(carom_gathering *gather) {
    if (gather->renderer->options.hide_skins) return true;
    for (carom_skin skin = carom_scene_next_skin(gather->scene, (carom_skin){0}); skin.generation != 0;
         skin = carom_scene_next_skin(gather->scene, skin)) {
        if (!add_skin(gather, carom_scene_mapping(gather->scene, skin))) return false;
    }
    return true;
}
