/* The colliders of KHR_physics_rigid_bodies and KHR_implicit_shapes. A model is one rigid thing, so those of all the
 * scene's bodies are taken together. */
#include <string.h>

#include <cglm/struct.h>

#include "geometry/vector.h"
#include "model/embedded/colliders.h"
#include "model/embedded/gltf_data.h"
#include "model/limits.h"

#define RIGID_BODIES "KHR_physics_rigid_bodies"

enum { MAX_VISITS = 1 << 20, TRIANGLES = 4, ROUND_SIDES = 16, CAP_RINGS = 4 };

typedef struct reader {
    carom_colliders *colliders;
    carom_gltf_data data;
    size_t visits;
} reader;

#define fail(in, ...) carom_fail(&(in)->colliders->fault, CAROM_ERROR_INVALID, __VA_ARGS__)

static const json_t *extension_of(const json_t *owner, const char *name) {
    return json_object_get(json_object_get(owner, "extensions"), name);
}

static float number_or(const json_t *value, float fallback) {
    return json_is_number(value) ? (float)json_number_value(value) : fallback;
}

/* Leaves those that the file does not give. */
static void read_numbers(const json_t *object, const char *key, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = number_or(json_array_get(json_object_get(object, key), i), values[i]);
    }
}

static carom_affine place_node(const carom_affine *parent, const json_t *node) {
    vec3s translation = v3_zero(), scale = v3_all(1);
    versors rotation = quat_identity();
    read_numbers(node, "translation", translation.raw, 3);
    read_numbers(node, "rotation", rotation.raw, 4);
    read_numbers(node, "scale", scale.raw, 3);
    const vec3s x = quat_rotate(rotation, v3(scale.x, 0, 0)), y = quat_rotate(rotation, v3(0, scale.y, 0)),
                z = quat_rotate(rotation, v3(0, 0, scale.z)), t = translation;

    float m[16] = {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}; /* by columns */
    read_numbers(node, "matrix", m, 16);
    const carom_affine own = {{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
    return affine_compose(parent, &own);
}

static bool enter(reader *in, const json_t *node, int depth) {
    if (!node) return fail(in, "it names a node that does not exist");
    return (depth <= CAROM_MOST_NODE_DEPTH && ++in->visits <= MAX_VISITS) || fail(in, "its nodes do not form a tree");
}

/* ---- Meshes ---- */

static bool add_primitive(reader *in, const json_t *primitive, const carom_affine *placement) {
    if (number_or(json_object_get(primitive, "mode"), TRIANGLES) != TRIANGLES) {
        return fail(in, "its mesh is not a list of triangles");
    }
    const json_t *position = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    const json_t *indexed = json_object_get(primitive, "indices");
    carom_gltf_accessor positions, indices = {0};
    if (!carom_gltf_find_positions(&in->data, position, &positions)) return false;
    if (indexed && !carom_gltf_find_indices(&in->data, indexed, &indices)) return false;

    const size_t count = indexed ? indices.count : positions.count;
    if (count < 3) return fail(in, "its mesh has a primitive with no triangle");

    vec3s corners[3];
    for (size_t i = 0; i < count; i++) {
        const size_t vertex = indexed ? carom_gltf_index_at(&indices, i) : i;
        if (vertex >= positions.count) return fail(in, "its mesh names a vertex that does not exist");
        corners[i % 3] = carom_gltf_position_at(&positions, vertex);
        if (i % 3 == 2 && !carom_colliders_add_triangle(in->colliders, placement, corners)) return false;
    }
    return true;
}

static bool add_meshes(reader *in, const json_t *node, const carom_affine *placement, int depth) {
    if (!enter(in, node, depth)) return false;
    const json_t *mesh = carom_gltf_item(in->data.root, "meshes", json_object_get(node, "mesh"));
    const json_t *primitives = json_object_get(mesh, "primitives"), *children = json_object_get(node, "children");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        if (!add_primitive(in, json_array_get(primitives, i), placement)) return false;
    }
    for (size_t i = 0; i < json_array_size(children); i++) {
        const json_t *child = carom_gltf_item(in->data.root, "nodes", json_array_get(children, i));
        const carom_affine inner = place_node(placement, child);
        if (!add_meshes(in, child, &inner, depth + 1)) return false;
    }
    return true;
}

/* ---- Implicit shapes ---- */

/* A placement taken apart. */
typedef struct posture {
    carom_pose pose;
    vec3s scale;
    bool is_square, is_even; /* it does not shear; it also scales every axis alike */
} posture;

static posture posture_of(const carom_affine *placement) {
    const float slack = 1e-4f;
    posture found = {.pose.position = affine_apply(placement, v3_zero())};
    mat3s axes;
    for (int i = 0; i < 3; i++) {
        const vec3s axis = v3((float)placement->rows[0][i], (float)placement->rows[1][i], (float)placement->rows[2][i]);
        found.scale.raw[i] = v3_length(axis);
        axes.col[i] = v3_unit_or(axis, v3_zero());
    }
    const vec3s third = v3_cross(axes.col[0], axes.col[1]);
    found.is_square = fabsf(v3_dot(axes.col[0], axes.col[1])) < slack && fabsf(v3_dot(third, axes.col[2])) > 1 - slack;
    found.is_even = found.is_square && v3_magnitude(v3_sub(found.scale, v3_all(found.scale.x))) < slack * found.scale.x;
    axes.col[2] = third; /* the shapes are symmetric, so a mirror does not matter */
    found.pose.rotation = glms_mat3_quat(axes);
    return found;
}

/* A hull needs only the points of its triangles. */
static bool add_point(reader *in, const carom_affine *placement, vec3s point) {
    return carom_colliders_add_triangle(in->colliders, placement, (const vec3s[]){point, point, point});
}

static bool add_box(reader *in, const json_t *box, const carom_affine *placement) {
    vec3s size = v3_all(1);
    read_numbers(box, "size", size.raw, 3);
    const posture placed = posture_of(placement);
    if (placed.is_square) {
        const carom_shape_desc desc = {.type = CAROM_SHAPE_BOX, .size = v3_mul(size, placed.scale)};
        return carom_colliders_add_part(in->colliders, &desc, placed.pose);
    }
    for (int corner = 0; corner < 8; corner++) {
        const vec3s side = v3(corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f, corner & 4 ? 0.5f : -0.5f);
        if (!add_point(in, placement, v3_mul(size, side))) return false;
    }
    return carom_colliders_end_piece(in->colliders, CAROM_SHAPE_HULL);
}

/* A sphere, a capsule or a cylinder. */
typedef struct round_shape {
    float height, radius_bottom, radius_top;
    bool capped;
} round_shape;

/* `side` is -1 for the bottom and 1 for the top. */
static bool add_end(reader *in, const round_shape *shape, float side, const carom_affine *placement) {
    const float radius = side < 0 ? shape->radius_bottom : shape->radius_top;
    for (int ring = 0; ring <= (shape->capped ? CAP_RINGS : 0); ring++) {
        const float rise = GLM_PI_2f * (float)ring / CAP_RINGS;
        const float across = ring == CAP_RINGS ? 0 : radius * cosf(rise);
        const float y = side * (shape->height / 2 + radius * sinf(rise));
        for (int i = 0; i < ROUND_SIDES; i++) {
            const float turn = 2 * GLM_PIf * (float)i / ROUND_SIDES;
            if (!add_point(in, placement, v3(across * cosf(turn), y, across * sinf(turn)))) return false;
        }
    }
    return true;
}

static bool add_round(reader *in, round_shape shape, const carom_affine *placement) {
    const posture placed = posture_of(placement);
    if (!placed.is_even || !shape.capped || shape.radius_bottom != shape.radius_top) {
        return add_end(in, &shape, -1, placement) && add_end(in, &shape, 1, placement) &&
               carom_colliders_end_piece(in->colliders, CAROM_SHAPE_HULL);
    }
    const carom_shape_desc desc = {
        .type = shape.height == 0 ? CAROM_SHAPE_SPHERE : CAROM_SHAPE_CAPSULE,
        .radius = shape.radius_top * placed.scale.x,
        .height = shape.height * placed.scale.x,
    };
    return carom_colliders_add_part(in->colliders, &desc, placed.pose);
}

static bool add_shape(reader *in, const json_t *index, const carom_affine *placement) {
    const json_t *shape = carom_gltf_item(extension_of(in->data.root, "KHR_implicit_shapes"), "shapes", index);
    const char *type = json_string_value(json_object_get(shape, "type"));
    if (!type) return fail(in, "it names a shape that does not exist");
    if (v3_is_zero(posture_of(placement).scale)) return true; /* which is how a shape is switched off */

    const json_t *sizes = json_object_get(shape, type);
    if (strcmp(type, "box") == 0) return add_box(in, sizes, placement);
    if (strcmp(type, "sphere") == 0) {
        const float radius = number_or(json_object_get(sizes, "radius"), 0.5f);
        return add_round(in, (round_shape){0, radius, radius, true}, placement);
    }
    const round_shape round = {
        .height = number_or(json_object_get(sizes, "height"), 0.5f),
        .radius_bottom = number_or(json_object_get(sizes, "radiusBottom"), 0.25f),
        .radius_top = number_or(json_object_get(sizes, "radiusTop"), 0.25f),
        .capped = strcmp(type, "capsule") == 0,
    };
    if (!round.capped && strcmp(type, "cylinder") != 0) return fail(in, "a %s cannot be part of a model", type);
    return add_round(in, round, placement);
}

/* ---- The scene ---- */

static bool add_collider(reader *in, const json_t *collider, const carom_affine *placement) {
    const json_t *geometry = json_object_get(collider, "geometry");
    if (!geometry) geometry = collider; /* as the draft's first example has it */
    const json_t *shape = json_object_get(geometry, "shape");
    if (shape) return add_shape(in, shape, placement);

    const bool convex = json_is_true(json_object_get(geometry, "convexHull"));
    return add_meshes(in, carom_gltf_item(in->data.root, "nodes", json_object_get(geometry, "node")), placement, 0) &&
           carom_colliders_end_piece(in->colliders, convex ? CAROM_SHAPE_HULL : CAROM_SHAPE_MESH);
}

static bool read_nodes(reader *in, const json_t *indices, const carom_affine *parent, int depth) {
    for (size_t i = 0; i < json_array_size(indices); i++) {
        const json_t *index = json_array_get(indices, i), *node = carom_gltf_item(in->data.root, "nodes", index);
        const json_t *collider = json_object_get(extension_of(node, RIGID_BODIES), "collider");
        const carom_affine placement = place_node(parent, node);
        if (!enter(in, node, depth) || (collider && !add_collider(in, collider, &placement))) {
            carom_error *fault = &in->colliders->fault, cause = *fault;
            return carom_fail(fault, cause.status, "nodes[%.0f]: %s", json_number_value(index), cause.message);
        }
        if (!read_nodes(in, json_object_get(node, "children"), &placement, depth + 1)) return false;
    }
    return true;
}

bool carom_colliders_read_gltf(carom_colliders *colliders, const carom_file *file, const carom_affine *placement) {
    reader in = {.colliders = colliders};
    bool done = carom_gltf_data_open(&in.data, file, RIGID_BODIES, &colliders->fault);
    if (done && in.data.root) {
        const json_t *root = in.data.root, *scene = carom_gltf_item(root, "scenes", json_object_get(root, "scene"));
        if (!scene) scene = json_array_get(json_object_get(root, "scenes"), 0);
        done = read_nodes(&in, json_object_get(scene, "nodes"), placement, 0);
    }
    carom_gltf_data_close(&in.data);
    return done;
}
