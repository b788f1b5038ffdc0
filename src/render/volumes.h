/* The bounding volumes of one frame, from regions in the world to coloured wires. */
#ifndef CAROM_RENDER_VOLUMES_H
#define CAROM_RENDER_VOLUMES_H

#include "render/overlaps.h"
#include "render/view.h"
#include "render/wires.h"

enum { CAROM_VOLUME_LISTS = 2 };

/* When every mesh shows both kinds, boxes are compared with boxes and spheres with spheres, so there is a list for
 * each. When each shows the kind that it chose, all share the first. All zero is empty. */
typedef struct carom_volumes {
    carom_region_list lists[CAROM_VOLUME_LISTS];
    carom_overlaps overlaps[CAROM_VOLUME_LISTS];
    carom_region_list backdrop; /* floors and walls, which are compared with nothing */
    carom_wire_set wires;
} carom_volumes;

void carom_volumes_clear(carom_volumes *volumes);
void carom_volumes_free(carom_volumes *volumes, carom_heap *heap);

/* Both are false when out of memory. The second makes a wire of each volume in view, and counts all in `stats`. */
bool carom_volumes_find_overlaps(carom_volumes *volumes, carom_heap *heap, bool may_be_late);
bool carom_volumes_make_wires(carom_volumes *volumes, carom_heap *heap, const carom_view *view,
                              carom_render_stats *stats);

#endif
