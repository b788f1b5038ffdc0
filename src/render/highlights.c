#include "render/highlights.h"

#include "render/renderer.h"

static void highlight(carom_renderer *renderer, carom_highlight_kind kind, uint32_t slot, uint32_t generation) {
    carom_indices *generations = &renderer->highlights.generations[kind];
    if (!carom_reserve(&renderer->heap, generations, (size_t)slot + 1)) {
        renderer->marks_lost = true;
        return;
    }
    while (generations->count <= slot) {
        carom_append(generations, 0);
    }
    if (generation != 0) generations->items[slot] = generation;
    renderer->highlights.any = true;
}

void carom_renderer_highlight_body(carom_renderer *renderer, carom_body body) {
    highlight(renderer, CAROM_HIGHLIGHT_BODY, body.slot, body.generation);
}

void carom_renderer_highlight_instance(carom_renderer *renderer, carom_instance instance) {
    highlight(renderer, CAROM_HIGHLIGHT_INSTANCE, instance.slot, instance.generation);
}

void carom_renderer_highlight_particle(carom_renderer *renderer, carom_particle particle) {
    highlight(renderer, CAROM_HIGHLIGHT_PARTICLE, particle.slot, particle.generation);
}

void carom_renderer_highlight_stick(carom_renderer *renderer, carom_stick stick) {
    highlight(renderer, CAROM_HIGHLIGHT_STICK, stick.slot, stick.generation);
}

void carom_renderer_clear_highlights(carom_renderer *renderer) {
    for (int kind = 0; kind < CAROM_HIGHLIGHT_KIND_COUNT; kind++) {
        renderer->highlights.generations[kind].count = 0;
    }
    renderer->highlights.any = false;
}

void carom_highlights_free(carom_highlights *highlights, carom_heap *heap) {
    for (int kind = 0; kind < CAROM_HIGHLIGHT_KIND_COUNT; kind++) {
        carom_free(heap, &highlights->generations[kind]);
    }
}
