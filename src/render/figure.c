#include "render/figure.h"

#include "base/error.h"
#include "render/renderer.h"

static vec3s unpack(uint32_t color) {
    return v3_scale(v3((float)(color >> 16 & 255), (float)(color >> 8 & 255), (float)(color & 255)), 1.0f / 255);
}

static uint16_t to_linear(float encoded) {
    const float linear = encoded < 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
    return (uint16_t)(clamp_to(linear, 0, 1) * UINT16_MAX);
}

static uint32_t add_vertex(carom_draft_mesh *draft, const carom_figure_desc *desc, size_t source, vec3s normal) {
    const uint32_t index = carom_draft_mesh_add_vertex(draft, desc->positions[source], normal);
    if (!desc->colors || draft->out_of_memory) return index;
    const vec3s color = unpack(desc->colors[source]);
    for (int channel = 0; channel < 3; channel++) {
        draft->vertices.items[index].color[channel] = to_linear(color.raw[channel]);
    }
    return index;
}

static void draft_smooth(carom_draft_mesh *draft, const carom_figure_desc *desc) {
    for (size_t i = 0; i < desc->vertex_count; i++) {
        add_vertex(draft, desc, i, desc->normals[i]);
    }
    for (size_t i = 0; i < desc->triangle_count; i++) {
        const uint32_t *corners = &desc->triangles[3 * i];
        carom_draft_mesh_add_triangle(draft, corners[0], corners[1], corners[2]);
    }
}

static void draft_faceted(carom_draft_mesh *draft, const carom_figure_desc *desc) {
    const vec3s *positions = desc->positions;
    for (size_t i = 0; i < desc->triangle_count; i++) {
        const uint32_t *corners = &desc->triangles[3 * i];
        const vec3s normal = carom_face_normal(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
        const uint32_t first = add_vertex(draft, desc, corners[0], normal);
        add_vertex(draft, desc, corners[1], normal);
        add_vertex(draft, desc, corners[2], normal);
        carom_draft_mesh_add_triangle(draft, first, first + 1, first + 2);
    }
}

static void describe(carom_figure *figure, const carom_figure_desc *desc) {
    figure->material = (carom_model_material){
        .base_color = {{1, 1, 1, 1 - desc->transparency}},
        .roughness = 0.6f,
        .alpha_mode = desc->transparency > 0 ? CAROM_ALPHA_BLEND : CAROM_ALPHA_OPAQUE,
    };
    figure->batch.material = &figure->material;
    const carom_aabb box = carom_region_fit(CAROM_REGION_AABB, desc->positions, desc->vertex_count).aabb;
    figure->piece = (carom_look_piece){
        .batch = &figure->batch,
        .scale = v3_all(1),
        .box = box,
        .sphere = {aabb_center(box), 0.5f * v3_length(aabb_size(box))},
    };
}

carom_figure *carom_figure_create(carom_renderer *renderer, const carom_figure_desc *desc, carom_error *error) {
    carom_figure *figure = carom_allocate(&renderer->heap, sizeof *figure);
    if (figure) {
        *figure = (carom_figure){0};
        carom_draft_mesh draft = {0};
        if (desc->normals) {
            draft_smooth(&draft, desc);
        } else {
            draft_faceted(&draft, desc);
        }
        if (carom_batch_create(&figure->batch, CAROM_SURFACE_MODEL, &draft)) {
            describe(figure, desc);
            return figure;
        }
    }
    carom_figure_destroy(renderer, figure);
    carom_fail_memory(error, "making a figure");
    return NULL;
}

void carom_figure_destroy(carom_renderer *renderer, carom_figure *figure) {
    if (!figure) return;
    carom_batch_destroy(&figure->batch, &renderer->heap);
    carom_release(&renderer->heap, figure, sizeof *figure);
}

void carom_renderer_add_figure(carom_renderer *renderer, carom_figure *figure, carom_pose pose, uint32_t color) {
    if (!figure) return;
    const carom_placed_figure placed = {figure, {pose.position, quat_unit(pose.rotation)}, unpack(color)};
    if (!carom_add_item(&renderer->heap, &renderer->figures, placed)) renderer->marks_lost = true;
}
