/* The bounding volumes of one frame, from regions in the world to coloured wires. */
#ifndef CAROM_RENDER_VOLUMES_H
#define CAROM_RENDER_VOLUMES_H

#include "render/overlaps.h"
#include "render/view.h"
#include "render/wires.h"

enum { CAROM_BOX_COLOR = 0x3DF58A, CAROM_SPHERE_COLOR = 0x38D6FF, CAROM_OVERLAP_COLOR = 0xFF4A3A };

/* Volumes that are compared with each other. */
typedef struct carom_volume_list {
    carom_overlaps overlaps;
    size_t count;
    carom_indices wires; /* while it is asking: each volume's place among the wires of its kind, or CAROM_NONE */
} carom_volume_list;

enum { CAROM_VOLUME_LISTS = 2 };

/* When every mesh shows both kinds, boxes are compared with boxes and spheres with spheres, so there is a list for
 * each. When each shows the kind that it chose, all share the first. All zero is empty. */
typedef struct carom_volumes {
    carom_volume_list lists[CAROM_VOLUME_LISTS];
    size_t backdrop_count; /* floors and walls, which are compared with nothing */
    carom_wire_set wires;
    bool around_balls; /* some have no wires, and are drawn from placements that are CAROM_PAINT_WIRED */
} carom_volumes;

/* A box, or the cube around a sphere. */
typedef struct carom_seen_volume {
    carom_region_type type;
    vec3s center, half; /* relative to the eye */
    uint32_t owner;     /* volumes with the same one never count as overlapping */
    bool in_view;
} carom_seen_volume;

/* A frame begins, adds its volumes and finishes. Each is false when out of memory. */
bool carom_volumes_begin(carom_volumes *volumes, bool may_be_late);
bool carom_volumes_finish(carom_volumes *volumes, carom_heap *heap, bool may_be_late, carom_render_stats *stats);
void carom_volumes_free(carom_volumes *volumes, carom_heap *heap);

/* The list for one type of volume of something that chose a type, under some CAROM_SHOW_ flags. NULL if not shown. */
static inline carom_volume_list *carom_volumes_list_for(carom_volumes *volumes, uint32_t shown, carom_region_type type,
                                                        carom_region_type chosen) {
    const uint32_t flag = type == CAROM_REGION_SPHERE ? CAROM_SHOW_SPHERE : CAROM_SHOW_AABB;
    if (!(shown & flag) && !(shown & CAROM_SHOW_CHOSEN && type == chosen)) return NULL;
    return &volumes->lists[shown & (CAROM_SHOW_AABB | CAROM_SHOW_SPHERE) ? type : 0];
}

bool carom_volume_list_ask(carom_volume_list *list, carom_heap *heap, carom_seen_volume volume, size_t wire);

static inline carom_wire_kind carom_volume_wire_kind(carom_region_type type) {
    return type == CAROM_REGION_SPHERE ? CAROM_WIRE_SPHERE : CAROM_WIRE_BOX;
}

static inline uint32_t carom_volume_color(carom_region_type type, bool overlapping) {
    if (overlapping) return CAROM_OVERLAP_COLOR;
    return type == CAROM_REGION_SPHERE ? CAROM_SPHERE_COLOR : CAROM_BOX_COLOR;
}

/* Its wire takes the colour that the last search gave it. `list` is NULL for a backdrop. */
static inline bool carom_volumes_add(carom_volumes *volumes, carom_heap *heap, carom_volume_list *list,
                                     carom_seen_volume volume) {
    carom_wires *wires = &volumes->wires.kinds[carom_volume_wire_kind(volume.type)];
    if (list && list->overlaps.asking && !carom_volume_list_ask(list, heap, volume, wires->count)) return false;
    const bool overlapping = list && carom_overlaps_has(&list->overlaps, list->count);
    if (list) {
        list->count++;
    } else {
        volumes->backdrop_count++;
    }
    if (!volume.in_view) return true;
    if (!carom_reserve_more(heap, wires, 1)) return false;
    carom_wire *wire = &wires->items[wires->count++];
    wire->low = v3_sub(volume.center, volume.half);
    wire->high = v3_add(volume.center, volume.half);
    wire->paint = carom_wire_paint((carom_mark_style){.color = carom_volume_color(volume.type, overlapping)});
    return true;
}

#endif
