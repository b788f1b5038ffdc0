#include "render/volumes.h"

uint32_t carom_show_color(uint32_t flag) {
    switch (flag) {
    case CAROM_SHOW_SPHERE:
        return CAROM_SPHERE_COLOR;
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
        return CAROM_BOX_COLOR;
    }
}

bool carom_volumes_begin(carom_volumes *volumes, bool may_be_late) {
    volumes->backdrop_count = 0;
    volumes->around_balls = false;
    carom_wire_set_clear(&volumes->wires);
    for (int i = 0; i < CAROM_VOLUME_LISTS; i++) {
        carom_volume_list *list = &volumes->lists[i];

        /* An answer for another number of volumes may be about other things, so the next one comes sooner. */
        if (list->count != list->overlaps.answer.count && !list->overlaps.searching) list->overlaps.frames_to_wait /= 2;
        list->count = 0;
        list->wires.count = 0;
        if (!carom_overlaps_begin(&list->overlaps, may_be_late)) return false;
    }
    return true;
}

bool carom_volume_list_ask(carom_volume_list *list, carom_heap *heap, carom_seen_volume volume, size_t wire) {
    carom_region region = {.type = volume.type, .aabb = aabb_around(volume.center, volume.half)};
    if (volume.type == CAROM_REGION_SPHERE) region.sphere = (carom_sphere){volume.center, volume.half.x};
    return carom_overlaps_add(&list->overlaps, heap, region, volume.owner) &&
           carom_add_item(heap, &list->wires, volume.in_view ? (uint32_t)wire : CAROM_NONE);
}

static void recolor(carom_wire_set *wires, const carom_volume_list *list) {
    for (size_t i = 0; i < list->wires.count; i++) {
        if (list->wires.items[i] == CAROM_NONE) continue;
        const carom_region_type type = list->overlaps.regions.items[i].type;
        const carom_mark_style style = {.color = carom_volume_color(type, carom_overlaps_has(&list->overlaps, i))};
        wires->kinds[carom_volume_wire_kind(type)].items[list->wires.items[i]].paint = carom_wire_paint(style);
    }
}

bool carom_volumes_finish(carom_volumes *volumes, carom_heap *heap, bool may_be_late, carom_render_stats *stats) {
    stats->volumes += volumes->backdrop_count;
    for (int i = 0; i < CAROM_VOLUME_LISTS; i++) {
        carom_volume_list *list = &volumes->lists[i];
        if (list->overlaps.asking) {
            if (!carom_overlaps_search(&list->overlaps, heap, may_be_late)) return false;
            if (!list->overlaps.searching) recolor(&volumes->wires, list);
        }

        stats->volumes += list->count;
        stats->overlapping_volumes += list->count > 0 ? list->overlaps.overlapping_count : 0;
    }
    return true;
}

void carom_volumes_free(carom_volumes *volumes, carom_heap *heap) {
    for (int i = 0; i < CAROM_VOLUME_LISTS; i++) {
        carom_overlaps_free(&volumes->lists[i].overlaps, heap);
        carom_free(heap, &volumes->lists[i].wires);
    }
    carom_wire_set_free(&volumes->wires, heap);
}
