/* Which things the host has picked out. */
#ifndef CAROM_RENDER_HIGHLIGHTS_H
#define CAROM_RENDER_HIGHLIGHTS_H

#include "base/memory.h"

typedef enum carom_highlight_kind {
    CAROM_HIGHLIGHT_BODY,
    CAROM_HIGHLIGHT_INSTANCE,
    CAROM_HIGHLIGHT_PARTICLE,
    CAROM_HIGHLIGHT_STICK,
    CAROM_HIGHLIGHT_KIND_COUNT,
} carom_highlight_kind;

/* All zero is empty. */
typedef struct carom_highlights {
    carom_indices generations[CAROM_HIGHLIGHT_KIND_COUNT]; /* by slot; zero: nothing there is highlighted */
    bool any;
} carom_highlights;

void carom_highlights_free(carom_highlights *highlights, carom_heap *heap);

static inline bool carom_is_highlighted(const carom_highlights *highlights, carom_highlight_kind kind, uint32_t slot,
                                        uint32_t generation) {
    const carom_indices *generations = &highlights->generations[kind];
    return slot < generations->count && generation != 0 && generations->items[slot] == generation;
}

#endif
