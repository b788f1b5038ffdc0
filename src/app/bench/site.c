#include "app/bench/site.h"

#include <math.h>
#include <stdio.h>

#include <cglm/struct/vec3.h>

static const float wall_thickness = 2;

bool carom_site_failed(const carom_site *site) {
    return site->error.status != CAROM_OK;
}

void carom_site_fail_memory(carom_site *site) {
    if (!carom_site_failed(site)) site->error = (carom_error){CAROM_ERROR_MEMORY, "out of memory while building it"};
}

void carom_site_clear(carom_site *site) {
    carom_scene_destroy(site->scene);
    while (site->shape_count > 0) {
        carom_shape_release(site->shapes[--site->shape_count]);
    }
    carom_free(&site->heap, &site->anchors);
    *site = (carom_site){0};
}

int carom_site_side(const carom_site *site, int side, int least) {
    const int scaled = (int)lroundf((float)side * sqrtf(site->size));
    return scaled > least ? scaled : least;
}

vec3s carom_lattice_point(int index, int side, float pitch) {
    const int column = index % side, row = index / side % side, layer = index / side / side;
    const float middle = (float)(side - 1) / 2;
    return (vec3s){{((float)column - middle) * pitch, ((float)layer + 0.5f) * pitch, ((float)row - middle) * pitch}};
}

/* The top bits of Knuth's MMIX generator. */
float carom_site_uniform(carom_site *site, float low, float high) {
    site->random = site->random * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ((float)(site->random >> 40) * 0x1p-24f);
}

/* Points of a cube that fall inside its ball lie evenly in all directions. */
static void random_unit(carom_site *site, float *vector, int dimensions) {
    float square;
    do {
        square = 0;
        for (int i = 0; i < dimensions; i++) {
            vector[i] = carom_site_uniform(site, -1, 1);
            square += vector[i] * vector[i];
        }
    } while (square > 1 || square < 0.01f);
    for (int i = 0; i < dimensions; i++) {
        vector[i] /= sqrtf(square);
    }
}

vec3s carom_site_direction(carom_site *site) {
    vec3s direction;
    random_unit(site, direction.raw, 3);
    return direction;
}

versors carom_site_rotation(carom_site *site) {
    versors rotation;
    random_unit(site, rotation.raw, 4);
    return rotation;
}

vec3s carom_site_jitter(carom_site *site, vec3s position) {
    position.x += carom_site_uniform(site, -0.04f, 0.04f);
    position.z += carom_site_uniform(site, -0.04f, 0.04f);
    return position;
}

carom_shape *carom_site_shape(carom_site *site, carom_shape_desc desc) {
    if (site->shape_count == CAROM_SITE_MAX_SHAPES) carom_site_fail_memory(site);
    if (carom_site_failed(site)) return NULL;
    return site->shapes[site->shape_count++] = carom_shape_create(&desc, &site->error);
}

carom_shape *carom_site_sphere(carom_site *site, float radius) {
    return carom_site_shape(site, (carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = radius});
}

carom_shape *carom_site_box(carom_site *site, float x, float y, float z) {
    return carom_site_shape(site, (carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = {{x, y, z}}});
}

carom_shape *carom_site_capsule(carom_site *site, float radius, float height) {
    return carom_site_shape(site, (carom_shape_desc){.type = CAROM_SHAPE_CAPSULE, .radius = radius, .height = height});
}

carom_shape *carom_site_rock(carom_site *site, float radius) {
    enum { POINTS = 16 };
    vec3s points[POINTS];
    for (int i = 0; i < POINTS; i += 2) {
        points[i] = glms_vec3_scale(carom_site_direction(site), radius);
        points[i + 1] = glms_vec3_negate(points[i]);
    }
    const carom_shape_desc desc = {.type = CAROM_SHAPE_HULL, .points = points, .point_count = POINTS};
    return carom_site_shape(site, desc);
}

carom_body carom_site_body(carom_site *site, carom_body_desc desc) {
    if (carom_site_failed(site)) return (carom_body){0};
    char name[24];
    (void)snprintf(name, sizeof name, "b%zu", carom_scene_entity_count(site->scene));
    desc.name = name;
    if (desc.type == CAROM_BODY_DYNAMIC && desc.mass == 0) desc.mass = 1;
    return carom_scene_add_entity(site->scene, &(carom_entity_desc){.body = desc}, &site->error);
}

void carom_site_ball_joint(carom_site *site, carom_body a, carom_body b, vec3s anchor) {
    if (!carom_add_item(&site->heap, &site->anchors, anchor)) carom_site_fail_memory(site);
    if (carom_site_failed(site)) return;
    const carom_joint_desc desc = {.type = CAROM_JOINT_BALL, .a = a, .b = b, .anchor = anchor};
    carom_joint_create(carom_scene_world(site->scene), &desc, &site->error);
}

static void add_wall(carom_site *site, carom_shape *shape, float x, float y, float z) {
    carom_site_body(site, (carom_body_desc){.shape = shape, .type = CAROM_BODY_STATIC, .position = {{x, y, z}}});
}

void carom_site_floor(carom_site *site, float width) {
    add_wall(site, carom_site_box(site, width, wall_thickness, width), 0, -wall_thickness / 2, 0);
}

void carom_site_bin(carom_site *site, float width, float height) {
    const float outside = width + 2 * wall_thickness;
    carom_shape *lid = carom_site_box(site, outside, wall_thickness, outside);
    carom_shape *facing_x = carom_site_box(site, wall_thickness, height, outside);
    carom_shape *facing_z = carom_site_box(site, outside, height, wall_thickness);
    for (int side = -1; side <= 1; side += 2) {
        const float offset = (float)side * (width + wall_thickness) / 2;
        add_wall(site, lid, 0, height / 2 + (float)side * (height + wall_thickness) / 2, 0);
        add_wall(site, facing_x, offset, height / 2, 0);
        add_wall(site, facing_z, 0, height / 2, offset);
    }
    site->bin_width = width;
    site->bin_height = height;
}
