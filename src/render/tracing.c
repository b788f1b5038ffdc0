#include "render/tracing.h"

#include "geometry/vector.h"

enum { MOST_NORMALS = 100000 }; /* more would only be fur */

typedef struct tracer {
    carom_fittings *fittings;
    carom_heap *heap;
    CAROM_ARRAY(vec3s) points; /* of the part of a shape that is being traced */
    carom_frame frame;         /* of that part */
    carom_draft_mesh hulls;
} tracer;

static void collect(tracer *trace, vec3s point) {
    if (!carom_add_item(trace->heap, &trace->points, point)) trace->hulls.out_of_memory = true;
}

static void collect_polygon(const carom_polygon *polygon, void *user) {
    tracer *trace = user;
    for (size_t i = 0; i < polygon->corner_count; i++) {
        collect(trace, frame_to_world(&trace->frame, polygon->corners[i]));
    }
}

static void add_hull(carom_draft_mesh *draft, const carom_convex_hull *hull) {
    const uint32_t first = (uint32_t)draft->vertices.count;
    for (size_t i = 0; i < hull->vertex_count; i++) {
        carom_draft_mesh_add_vertex(draft, hull->vertices[i], v3_zero());
    }
    for (size_t i = 0; i < hull->edge_count; i++) {
        carom_draft_mesh_add_line(draft, first + hull->edges[2 * i], first + hull->edges[2 * i + 1]);
    }
}

/* Returns what it added, or NULL if there are no `volumes` or there is no room. */
static carom_fitted *add_volumes(tracer *trace, const carom_volume_set *volumes) {
    if (!volumes || !carom_reserve_more(trace->heap, &trace->fittings->list, 1)) {
        trace->hulls.out_of_memory = true;
        return NULL;
    }
    add_hull(&trace->hulls, &volumes->hull);
    carom_fitted *fitted = &trace->fittings->list.items[trace->fittings->list.count++];
    *fitted = (carom_fitted){volumes->obb, volumes->capsule};
    return fitted;
}

static bool finish(tracer *trace) {
    carom_free(trace->heap, &trace->points);
    if (carom_batch_create(&trace->fittings->hulls, CAROM_SURFACE_LINES, &trace->hulls)) return true;
    trace->fittings->list.count = 0;
    return false;
}

bool carom_trace_model(carom_fittings *fittings, carom_heap *heap, const carom_model *model, bool whole) {
    if (fittings->hulls.vertex_array) return true;
    tracer trace = {.fittings = fittings, .heap = heap};
    for (size_t i = 0; i < (whole ? 1 : model->mesh_count); i++) {
        add_volumes(&trace, carom_model_volumes(model, whole ? CAROM_WHOLE_MODEL : i, NULL));
    }
    return finish(&trace);
}

static void trace_part(tracer *trace, const carom_shape_part *part) {
    const vec3s center = part->pose.position;
    const versors rotation = quat_unit(part->pose.rotation);
    trace->frame = frame_at(center, rotation);
    carom_shape_visit_polygons(part->shape, collect_polygon, trace);
    carom_volume_set *volumes = carom_volume_set_create(trace->points.items, trace->points.count, NULL);
    carom_fitted *fitted = add_volumes(trace, volumes);
    carom_volume_set_destroy(volumes);
    trace->points.count = 0;
    if (!fitted) return;

    /* Facets lie inside a curved surface, so what is fitted to them would cut it. */
    const carom_shape_desc desc = carom_shape_describe(part->shape);
    const bool rounded = desc.type == CAROM_SHAPE_SPHERE || desc.type == CAROM_SHAPE_CAPSULE;
    if (!rounded && desc.type != CAROM_SHAPE_CYLINDER) return;
    const float width = 2 * desc.radius, height = desc.type == CAROM_SHAPE_SPHERE ? 0 : desc.height;
    fitted->obb = (carom_obb){center, v3(width, rounded ? height + width : height, width), rotation};
    if (rounded) fitted->capsule = (carom_capsule){center, rotation, desc.radius, height};
}

bool carom_trace_shape(carom_fittings *fittings, carom_heap *heap, carom_shape *shape) {
    if (fittings->hulls.vertex_array) return true;
    tracer trace = {.fittings = fittings, .heap = heap};
    const carom_shape_desc desc = carom_shape_describe(shape);
    if (desc.type == CAROM_SHAPE_COMPOUND) {
        for (size_t i = 0; i < desc.part_count; i++) {
            trace_part(&trace, &desc.parts[i]);
        }
    } else {
        trace_part(&trace, &(carom_shape_part){.shape = shape});
    }
    return finish(&trace);
}

/* The shader moves the second end out along the normal. */
static void add_normal(carom_draft_mesh *draft, vec3s foot, vec3s normal) {
    const uint32_t start = carom_draft_mesh_add_vertex(draft, foot, v3_zero());
    carom_draft_mesh_add_line(draft, start, carom_draft_mesh_add_vertex(draft, foot, normal));
}

static size_t normal_stride(const carom_model *model) {
    return 1 + model->triangle_count / MOST_NORMALS;
}

bool carom_trace_vertex_normals(carom_batch *lines, const carom_model *model) {
    if (lines->vertex_array) return true;
    carom_draft_mesh draft = {0};
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->vertex_count; i += normal_stride(model)) {
            add_normal(&draft, mesh->positions[i], mesh->normals[i]);
        }
    }
    return carom_batch_create(lines, CAROM_SURFACE_LINES, &draft);
}

bool carom_trace_face_normals(carom_batch *lines, const carom_model *model) {
    if (lines->vertex_array) return true;
    carom_draft_mesh draft = {0};
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->triangle_count; i += normal_stride(model)) {
            const uint32_t *corners = &mesh->triangles[3 * i];
            const vec3s a = mesh->positions[corners[0]], b = mesh->positions[corners[1]];
            const vec3s c = mesh->positions[corners[2]];
            add_normal(&draft, v3_scale(v3_add(a, v3_add(b, c)), 1.0f / 3), carom_face_normal(a, b, c));
        }
    }
    return carom_batch_create(lines, CAROM_SURFACE_LINES, &draft);
}

float carom_normal_length(const carom_model *model) {
    return model->sphere.radius * clamp_to(3 / sqrtf((float)model->triangle_count), 0.015f, 0.15f);
}

static void free_fittings(carom_fittings *fittings, carom_heap *heap) {
    carom_free(heap, &fittings->list);
    carom_batch_destroy(&fittings->hulls, heap);
}

void carom_tracing_free(carom_tracing *tracing, carom_heap *heap) {
    free_fittings(&tracing->pieces, heap);
    free_fittings(&tracing->whole, heap);
    carom_batch_destroy(&tracing->vertex_normals, heap);
    carom_batch_destroy(&tracing->face_normals, heap);
}
