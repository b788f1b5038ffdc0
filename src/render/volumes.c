#include "render/volumes.h"

enum { OVERLAP_COLOR = 0xFF4A3A };

uint32_t carom_show_color(uint32_t flag) {
    switch (flag) {
    case CAROM_SHOW_SPHERE:
        return 0x38D6FF;
    case CAROM_SHOW_OBB:
        return 0xFFD23C;
    case CAROM_SHOW_CAPSULE:
        return 0xFF7AD9;
    case CAROM_SHOW_HULL:
        return 0xA88BFF;
    case CAROM_SHOW_VERTEX_NORMALS:
        return 0x3C8CFF;
    case CAROM_SHOW_FACE_NORMALS:
        return 0xFF8A2B;
    default:
        return 0x3DF58A;
    }
}

void carom_volumes_clear(carom_volumes *volumes) {
    for (int i = 0; i < CAROM_VOLUME_LISTS; i++) {
        volumes->lists[i].regions.count = 0;
        volumes->lists[i].owners.count = 0;
    }
    volumes->backdrop.regions.count = 0;
    volumes->backdrop.owners.count = 0;
    carom_wire_set_clear(&volumes->wires);
}

void carom_volumes_free(carom_volumes *volumes, carom_heap *heap) {
    for (int i = 0; i < CAROM_VOLUME_LISTS; i++) {
        carom_region_list_free(&volumes->lists[i], heap);
        carom_overlaps_free(&volumes->overlaps[i], heap);
    }
    carom_region_list_free(&volumes->backdrop, heap);
    carom_wire_set_free(&volumes->wires, heap);
}

bool carom_volumes_find_overlaps(carom_volumes *volumes, carom_heap *heap, bool may_be_late) {
    for (int i = 0; i < CAROM_VOLUME_LISTS; i++) {
        if (!carom_overlaps_update(&volumes->overlaps[i], heap, &volumes->lists[i], may_be_late)) return false;
    }
    return true;
}

static bool add_wire(carom_wire_set *wires, carom_heap *heap, const carom_view *view, const carom_region *region,
                     bool overlapping) {
    const bool round = region->type == CAROM_REGION_SPHERE;
    const vec3s center = v3_sub(round ? region->sphere.center : aabb_center(region->aabb), view->eye);
    const vec3s half = round ? v3_all(region->sphere.radius) : v3_scale(aabb_size(region->aabb), 0.5f);
    if (carom_view_outside(view, center, half)) return true;

    const uint32_t apart_color = carom_show_color(round ? CAROM_SHOW_SPHERE : CAROM_SHOW_AABB);
    const carom_mark_style style = {.color = overlapping ? OVERLAP_COLOR : apart_color};
    const carom_wire wire = carom_wire_between(v3_sub(center, half), v3_add(center, half), style);
    return carom_push(heap, &wires->kinds[round ? CAROM_WIRE_SPHERE : CAROM_WIRE_BOX], wire);
}

__attribute__((flatten)) bool carom_volumes_make_wires(carom_volumes *volumes, carom_heap *heap, const carom_view *view,
                                                       carom_render_stats *stats) {
    for (int i = 0; i < CAROM_VOLUME_LISTS; i++) {
        const carom_region_list *list = &volumes->lists[i];
        stats->volumes += list->regions.count;
        for (size_t j = 0; j < list->regions.count; j++) {
            const bool overlapping = carom_overlaps_has(&volumes->overlaps[i], j);
            stats->overlapping_volumes += overlapping;
            if (!add_wire(&volumes->wires, heap, view, &list->regions.items[j], overlapping)) return false;
        }
    }
    stats->volumes += volumes->backdrop.regions.count;
    for (size_t i = 0; i < volumes->backdrop.regions.count; i++) {
        if (!add_wire(&volumes->wires, heap, view, &volumes->backdrop.regions.items[i], false)) return false;
    }
    return true;
}
