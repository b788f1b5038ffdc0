/* The bounding volumes of one frame, from regions in the world to coloured wires. */
#ifndef CAROM_RENDER_VOLUMES_H
#define CAROM_RENDER_VOLUMES_H

#include "render/view.h"
#include "render/wires.h"

/* Regions that are tested against each other. */
typedef struct carom_volume_list {
    CAROM_ARRAY(carom_region) regions;
    carom_indices owners; /* regions with the same owner never count as overlapping */
    CAROM_ARRAY(bool) overlapping;
} carom_volume_list;

/* When every mesh shows both kinds, boxes are compared with boxes and spheres with spheres, so there is a list for
 * each. When each shows the kind that it chose, all share the first. All zero is empty. */
typedef struct carom_volumes {
    carom_volume_list lists[2];
    carom_wire_set wires;
} carom_volumes;

void carom_volumes_clear(carom_volumes *volumes);
void carom_volumes_free(carom_volumes *volumes, carom_heap *heap);

/* These are false when out of memory. */
static inline bool carom_volume_list_add(carom_volume_list *list, carom_heap *heap, carom_region region,
                                         uint32_t owner) {
    if (!carom_reserve_more(heap, &list->regions, 1) || !carom_push(heap, &list->owners, owner)) return false;
    carom_append(&list->regions, region);
    return true;
}

bool carom_volumes_find_overlaps(carom_volumes *volumes, carom_heap *heap);

/* Makes a wire of each volume that is in view, and counts them all in `stats`. */
bool carom_volumes_make_wires(carom_volumes *volumes, carom_heap *heap, const carom_view *view,
                              carom_render_stats *stats);

#endif
