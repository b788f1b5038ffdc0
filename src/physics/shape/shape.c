/* The life of a shape: making, sharing and freeing it. */
#include "physics/shape/shape.h"

#include <string.h>

#include "base/error.h"
#include "physics/shape/check.h"
#include "physics/shape/parts.h"

static bool make_mesh(carom_shape *shape, const carom_shape_desc *desc, carom_error *error) {
    shape->mesh = carom_mesh_tree_create(&shape->heap, desc->points, desc->point_count, desc->triangles,
                                         desc->triangle_count, error);
    if (!shape->mesh) return false;
    shape->bounds = shape->mesh->tree.bounds;
    shape->thickness = FLT_MAX;
    return carom_mesh_tree_choose_index(shape->mesh, &shape->heap, desc->index) ||
           carom_fail_memory(error, "indexing a mesh");
}

static bool make_geometry(carom_shape *shape, const carom_shape_desc *desc, carom_error *error) {
    if (desc->type == CAROM_SHAPE_MESH) return make_mesh(shape, desc, error);
    const bool made = desc->type == CAROM_SHAPE_COMPOUND ? carom_shape_make_compound(shape, desc, error)
                                                         : carom_shape_make_convex(shape, desc, error);
    return made && carom_check_shape_mass(shape, error);
}

static void *duplicate(carom_heap *heap, const void *items, size_t size) {
    void *copy = carom_allocate(heap, size);
    return copy ? memcpy(copy, items, size) : NULL;
}

static bool keep_points(carom_shape *shape, const carom_shape_desc *desc) {
    shape->desc.point_count = desc->point_count;
    shape->desc.points = duplicate(&shape->heap, desc->points, desc->point_count * sizeof *desc->points);
    return shape->desc.points != NULL;
}

static bool keep_triangles(carom_shape *shape, const carom_shape_desc *desc) {
    shape->desc.triangle_count = desc->triangle_count;
    shape->desc.triangles = duplicate(&shape->heap, desc->triangles, desc->triangle_count * sizeof(uint32_t[3]));
    return shape->desc.triangles != NULL;
}

static bool keep_parts(carom_shape *shape, const carom_shape_desc *desc) {
    shape->desc.parts = duplicate(&shape->heap, desc->parts, desc->part_count * sizeof *desc->parts);
    if (!shape->desc.parts) return false;
    shape->desc.part_count = desc->part_count;
    for (size_t i = 0; i < desc->part_count; i++) {
        carom_shape_retain(desc->parts[i].shape);
    }
    return true;
}

/* Keeps what the user gave rather than what was made of it, since only that is sure to give the same bits again. */
static bool keep_description(carom_shape *shape, const carom_shape_desc *desc) {
    shape->desc.type = desc->type;
    shape->desc.allocator = shape->heap.allocator.allocate ? &shape->heap.allocator : NULL;
    switch (desc->type) {
    case CAROM_SHAPE_SPHERE:
        shape->desc.radius = desc->radius;
        return true;
    case CAROM_SHAPE_BOX:
        shape->desc.size = desc->size;
        return true;
    case CAROM_SHAPE_CAPSULE:
    case CAROM_SHAPE_CYLINDER:
        shape->desc.radius = desc->radius;
        shape->desc.height = desc->height;
        return true;
    case CAROM_SHAPE_HULL:
        return keep_points(shape, desc);
    case CAROM_SHAPE_MESH:
        shape->desc.index = desc->index;
        return keep_points(shape, desc) && keep_triangles(shape, desc);
    case CAROM_SHAPE_COMPOUND:
        return keep_parts(shape, desc);
    }
    return false;
}

static void destroy(carom_shape *shape) {
    const carom_shape_desc *desc = &shape->desc;
    carom_heap *heap = &shape->heap;
    carom_release(heap, (void *)desc->points, desc->point_count * sizeof *desc->points);
    carom_release(heap, (void *)desc->triangles, desc->triangle_count * sizeof(uint32_t[3]));
    carom_release(heap, (void *)desc->parts, desc->part_count * sizeof *desc->parts);
    carom_mesh_tree_destroy(heap, shape->mesh);
    carom_shape_free_parts(shape);
    carom_release(heap, shape, sizeof *shape);
}

carom_shape *carom_shape_create(const carom_shape_desc *desc, carom_error *error) {
    if (!carom_check_shape_desc(desc, error)) return NULL;
    carom_heap heap = carom_heap_on(desc->allocator);
    carom_shape *shape = carom_allocate(&heap, sizeof *shape);
    if (!shape) {
        carom_fail_memory(error, "making a shape");
        return NULL;
    }
    *shape = (carom_shape){.type = desc->type, .heap = heap};
    atomic_init(&shape->references, 1);

    if (make_geometry(shape, desc, error)) {
        if (keep_description(shape, desc)) return shape;
        carom_fail_memory(error, "making a shape");
    }
    destroy(shape);
    return NULL;
}

carom_shape *carom_shape_retain(carom_shape *shape) {
    if (shape) atomic_fetch_add_explicit(&shape->references, 1, memory_order_relaxed);
    return shape;
}

/* Returns the list of unused shapes, which `shape` has joined if that was its last reference. */
static carom_shape *drop_reference(carom_shape *shape, carom_shape *unused) {
    if (atomic_fetch_sub_explicit(&shape->references, 1, memory_order_acq_rel) > 1) return unused;
    shape->next_unused = unused;
    return shape;
}

void carom_shape_release(carom_shape *shape) {
    /* A list rather than recursion, because compounds may nest to any depth. */
    carom_shape *unused = shape ? drop_reference(shape, NULL) : NULL;
    while (unused) {
        carom_shape *first = unused;
        unused = first->next_unused;
        for (size_t i = 0; i < first->desc.part_count; i++) {
            unused = drop_reference(first->desc.parts[i].shape, unused);
        }
        destroy(first);
    }
}

carom_shape_desc carom_shape_describe(const carom_shape *shape) {
    return shape->desc;
}
