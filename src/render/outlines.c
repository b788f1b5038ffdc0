#include "render/outlines.h"

#include <cglm/struct.h>

enum { ARC_SEGMENTS = 20 }; /* in half a circle */

static void draft_box(carom_draft_mesh *draft) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        carom_draft_mesh_add_vertex(draft, v3_corner(corner), v3_zero());
        for (uint32_t axis = 1; axis < 8; axis *= 2) {
            if (corner & axis) carom_draft_mesh_add_line(draft, corner - axis, corner);
        }
    }
}

/* Half a circle about one end of the capsule, from `start` through `middle`. */
static void draft_arc(carom_draft_mesh *draft, vec3s end, vec3s start, vec3s middle) {
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        const float angle = CAROM_PI * (float)i / ARC_SEGMENTS;
        const vec3s offset = v3_add_scaled(v3_scale(start, cosf(angle)), middle, sinf(angle));
        const uint32_t index = carom_draft_mesh_add_vertex(draft, end, offset);
        if (i > 0) carom_draft_mesh_add_line(draft, index - 1, index);
    }
}

static void draft_capsule(carom_draft_mesh *draft) {
    const vec3s ends[] = {v3(0, -1, 0), v3(0, 1, 0)};
    const vec3s sides[] = {v3(1, 0, 0), v3(0, 0, 1), v3(-1, 0, 0), v3(0, 0, -1)};
    for (int i = 0; i < 4; i++) {
        const vec3s end = ends[i / 2];
        draft_arc(draft, end, sides[i % 2], end);
        draft_arc(draft, end, sides[0], sides[1 + 2 * (i % 2)]);
        const uint32_t bottom = carom_draft_mesh_add_vertex(draft, ends[0], sides[i]);
        carom_draft_mesh_add_line(draft, bottom, carom_draft_mesh_add_vertex(draft, ends[1], sides[i]));
    }
}

bool carom_outlines_create(carom_outlines *outlines) {
    carom_draft_mesh box = {0}, capsule = {0};
    draft_box(&box);
    if (!carom_batch_create(&outlines->box, CAROM_SURFACE_LINES, &box)) return false;
    draft_capsule(&capsule);
    return carom_batch_create(&outlines->capsule, CAROM_SURFACE_LINES, &capsule);
}

void carom_outlines_destroy(carom_outlines *outlines, carom_heap *heap) {
    carom_batch_destroy(&outlines->box, heap);
    carom_batch_destroy(&outlines->capsule, heap);
    carom_free(heap, &outlines->placed);
}

/* A stretched box that is turned is a box no longer, so this is the one with the same axes that holds it. */
static carom_placement place_box(const carom_placement *body, const carom_obb *box) {
    const carom_frame frame = frame_at(v3_zero(), box->rotation);
    vec3s half = v3_zero();
    for (int axis = 0; axis < 3; axis++) {
        const vec3s edge = v3_mul(v3_scale(frame.axes.col[axis], 0.5f * box->size.raw[axis]), body->scale);
        half = v3_add(half, v3_abs(frame_unrotate(&frame, edge)));
    }
    return (carom_placement){
        .rotation = quat_mul(body->rotation, box->rotation),
        .position = v3_add(body->position, quat_rotate(body->rotation, v3_mul(box->center, body->scale))),
        .scale = half,
    };
}

static carom_placement place_capsule(const carom_placement *body, const carom_capsule *capsule) {
    const vec3s up = v3(0, 1, 0);
    const vec3s along = v3_mul(quat_rotate(capsule->rotation, up), body->scale);
    return (carom_placement){
        .rotation = quat_mul(body->rotation, glms_quat_from_vecs(up, v3_unit_or(along, up))),
        .position = v3_add(body->position, quat_rotate(body->rotation, v3_mul(capsule->center, body->scale))),
        .rounding = capsule->radius * glms_vec3_max(body->scale),
        .scale = v3(0, 0.5f * capsule->height * v3_length(along), 0),
    };
}

/* One drawable on its way into the outlines. */
typedef struct outlining {
    carom_outlines *outlines;
    carom_heap *heap;
    uint32_t shown;
    carom_placement body;
} outlining;

static bool place(const outlining *job, carom_batch *batch, carom_placement placement, uint32_t flag) {
    if (!(job->shown & flag)) return true;
    const uint32_t color = carom_show_color(flag);
    placement.paint = (carom_paint){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 0};
    if (batch->seen.count == 0 && !carom_add_item(job->heap, &job->outlines->placed, batch)) return false;
    return carom_add_item(job->heap, &batch->seen, placement);
}

static bool add_volumes(const outlining *job, carom_look *look) {
    const bool whole = job->shown & CAROM_SHOW_WHOLE && look->model;
    carom_fittings *fittings = whole ? &look->tracing.whole : &look->tracing.pieces;
    const bool traced = look->model ? carom_trace_model(fittings, job->heap, look->model, whole)
                                    : carom_trace_shape(fittings, job->heap, look->shape);
    if (!traced) return false;

    carom_outlines *outlines = job->outlines;
    outlines->volume_count += fittings->list.count * (size_t)__builtin_popcount(job->shown & CAROM_SHOW_FITTED);
    for (size_t i = 0; i < fittings->list.count; i++) {
        const carom_fitted *fitted = &fittings->list.items[i];
        if (!place(job, &outlines->box, place_box(&job->body, &fitted->obb), CAROM_SHOW_OBB)) return false;
        if (!place(job, &outlines->capsule, place_capsule(&job->body, &fitted->capsule), CAROM_SHOW_CAPSULE)) {
            return false;
        }
    }
    return place(job, &fittings->hulls, job->body, CAROM_SHOW_HULL);
}

static bool add_normals(const outlining *job, const carom_model *model, carom_tracing *tracing) {
    if (job->shown & CAROM_SHOW_VERTEX_NORMALS && !carom_trace_vertex_normals(&tracing->vertex_normals, model)) {
        return false;
    }
    if (job->shown & CAROM_SHOW_FACE_NORMALS && !carom_trace_face_normals(&tracing->face_normals, model)) return false;
    carom_placement placement = job->body;
    placement.rounding = carom_normal_length(model) * glms_vec3_max(placement.scale);
    return place(job, &tracing->vertex_normals, placement, CAROM_SHOW_VERTEX_NORMALS) &&
           place(job, &tracing->face_normals, placement, CAROM_SHOW_FACE_NORMALS);
}

bool carom_outlines_add(carom_outlines *outlines, carom_heap *heap, const carom_view *view, uint32_t shown,
                        carom_look *look, const carom_drawable *drawable) {
    const outlining job = {
        .outlines = outlines,
        .heap = heap,
        .shown = shown,
        .body.rotation = drawable->pose.rotation,
        .body.position = v3_sub(drawable->pose.position, view->eye),
        .body.scale = drawable->scale,
    };
    if (shown & CAROM_SHOW_FITTED && !add_volumes(&job, look)) return false;
    return !look->model || add_normals(&job, look->model, &look->tracing);
}

size_t carom_outlines_draw(const carom_outlines *outlines) {
    for (size_t i = 0; i < outlines->placed.count; i++) {
        const carom_batch *batch = outlines->placed.items[i];
        const size_t bytes = batch->seen.count * sizeof(carom_placement);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, batch->seen.items, GL_STREAM_DRAW);
        carom_batch_draw(batch, 0, batch->seen.count);
    }
    return outlines->placed.count;
}

void carom_outlines_clear(carom_outlines *outlines) {
    for (size_t i = 0; i < outlines->placed.count; i++) {
        outlines->placed.items[i]->seen.count = 0;
    }
    outlines->placed.count = 0;
    outlines->volume_count = 0;
}
