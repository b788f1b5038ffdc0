/* Puts a frame's batches in order, and their placements in one buffer. */
#include <stdlib.h>

#include <cglm/struct.h>

#include "render/renderer.h"

static int farther_placement_first(const void *a, const void *b) {
    const float first = v3_length2(((const carom_placement *)a)->position);
    const float second = v3_length2(((const carom_placement *)b)->position);
    return (first < second) - (first > second);
}

static int farther_batch_first(const void *a, const void *b) {
    const carom_batch *first = *(carom_batch *const *)a, *second = *(carom_batch *const *)b;
    return (first->distance < second->distance) - (first->distance > second->distance);
}

/* What blends is drawn from back to front: exactly among the instances of a mesh, and roughly between meshes. */
static void sort_placements(carom_batch *batch, const carom_look_piece *piece) {
    batch->distance = 0;
    if (batch->seen.count == 0) return;
    qsort(batch->seen.items, batch->seen.count, sizeof(carom_placement), farther_placement_first);
    const carom_placement *farthest = &batch->seen.items[0];
    const vec3s offset = quat_rotate(farthest->rotation, v3_mul(piece->sphere.center, farthest->scale));
    batch->distance = v3_length(v3_add(farthest->position, offset));
}

static bool enqueue(carom_renderer *renderer, carom_batch *batch) {
    return batch->seen.count + batch->unseen.count == 0 || carom_add_item(&renderer->heap, &renderer->batches, batch);
}

static bool enqueue_looks(carom_renderer *renderer, bool blending) {
    for (size_t i = 0; i < renderer->looks.looks.count; i++) {
        const carom_look *look = renderer->looks.looks.items[i];
        for (size_t j = 0; j < look->batches.count; j++) {
            carom_batch *batch = &look->batches.items[j];
            if (carom_batch_blends(batch) != blending) continue;
            if (blending) sort_placements(batch, &look->pieces.items[j]);
            if (!enqueue(renderer, batch)) return false;
        }
    }
    return true;
}

static bool enqueue_figures(carom_renderer *renderer, bool blending) {
    for (size_t i = 0; i < renderer->figures.count; i++) {
        carom_figure *figure = renderer->figures.items[i].figure;
        if (figure->listed || carom_batch_blends(&figure->batch) != blending) continue;
        figure->listed = true;
        if (blending) sort_placements(&figure->batch, &figure->piece);
        if (!enqueue(renderer, &figure->batch)) return false;
    }
    return true;
}

/* Plain boxes are the last of the solid batches: floors are among them, and what is hidden by then is never shaded. */
static bool list_batches(carom_renderer *renderer) {
    carom_batch_list *batches = &renderer->batches;
    batches->count = 0;
    if (!enqueue_looks(renderer, false) || !enqueue_figures(renderer, false)) return false;
    for (int i = 0; i < CAROM_PRIMITIVE_COUNT; i++) {
        if (!enqueue(renderer, &renderer->primitives[i])) return false;
    }
    const size_t solid = batches->count;
    if (!enqueue_looks(renderer, true) || !enqueue_figures(renderer, true)) return false;
    if (batches->count > solid) {
        qsort(batches->items + solid, batches->count - solid, sizeof(carom_batch *), farther_batch_first);
    }
    return true;
}

static carom_placement held_placement(const carom_renderer *renderer) {
    const carom_camera_axes *axes = &renderer->view.axes;
    const carom_frame camera = {.axes.col = {axes->right, axes->up, v3_negate(axes->forward)}};
    const carom_pose *pose = &renderer->options.held_pose;
    return (carom_placement){
        .rotation = quat_mul(glms_mat3_quat(camera.axes), quat_unit(pose->rotation)),
        .position = frame_rotate(&camera, pose->position),
        .scale = v3_all(1),
        .paint = {UINT8_MAX, UINT8_MAX, UINT8_MAX, 0},
    };
}

/* Returns the index that follows them. */
static size_t send_placements(const carom_placement *placements, size_t count, size_t first) {
    carom_stream_write(first * sizeof *placements, placements, count * sizeof *placements);
    return first + count;
}

bool carom_queue_batches(carom_renderer *renderer) {
    if (!list_batches(renderer)) return false;

    size_t total = 1;
    for (size_t i = 0; i < renderer->batches.count; i++) {
        total += renderer->batches.items[i]->seen.count + renderer->batches.items[i]->unseen.count;
    }
    carom_stream_begin(renderer->placement_buffer, total * sizeof(carom_placement));

    size_t next = 0;
    for (size_t i = 0; i < renderer->batches.count; i++) {
        carom_batch *batch = renderer->batches.items[i];
        batch->first = next;
        next = send_placements(batch->seen.items, batch->seen.count, next);
        next = send_placements(batch->unseen.items, batch->unseen.count, next);
        renderer->stats.triangles += batch->seen.count * (size_t)batch->index_count / 3;
    }
    const carom_placement held = held_placement(renderer);
    renderer->held_placement = next;
    send_placements(&held, 1, next);
    return true;
}

static void empty_batch(carom_batch *batch) {
    batch->seen.count = 0;
    batch->unseen.count = 0;
    batch->highlighted = false;
}

void carom_empty_batches(carom_renderer *renderer) {
    for (int i = 0; i < CAROM_PRIMITIVE_COUNT; i++) {
        empty_batch(&renderer->primitives[i]);
    }
    for (size_t i = 0; i < renderer->looks.looks.count; i++) {
        const carom_look *look = renderer->looks.looks.items[i];
        for (size_t j = 0; j < look->batches.count; j++) {
            empty_batch(&look->batches.items[j]);
        }
    }
    for (size_t i = 0; i < renderer->figures.count; i++) {
        carom_figure *figure = renderer->figures.items[i].figure;
        empty_batch(&figure->batch);
        figure->listed = false;
    }
    renderer->figures.count = 0;
    renderer->batches.count = 0;
}
