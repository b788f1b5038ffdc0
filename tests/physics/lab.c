#include "physics/lab.h"

#include <stdio.h>

enum { MOST_SHAPES = 256, MOST_CONTACTS = 512, MOST_SIDES = 32, GROUND_CELLS = 8 };

const char *const lab_form_names[LAB_FORMS] = {"sphere", "box", "capsule", "cylinder", "hull", "compound"};
const char *const lab_ground_names[LAB_GROUNDS] = {"slab", "hull slab", "mesh", "paving"};

static struct {
    carom_world *world;
    carom_material material;
    carom_shape *shapes[MOST_SHAPES];
    size_t shape_count;
    char name[160];
    int failures;
} lab;

static void end_case(void) {
    carom_world_destroy(lab.world);
    lab.world = NULL;
    while (lab.shape_count > 0) {
        carom_shape_release(lab.shapes[--lab.shape_count]);
    }
}

void lab_begin(lab_setup setup, const char *format, ...) {
    end_case();
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(lab.name, sizeof lab.name, format, arguments);
    va_end(arguments);

    carom_settings settings = carom_default_settings();
    settings.sleep = setup.sleep;
    if (setup.weightless) settings.gravity = v3_zero();
    if (setup.timestep > 0) settings.timestep = setup.timestep;
    lab.material = (carom_material){setup.friction, setup.restitution, setup.rolling_resistance};
    lab.world = carom_world_create(&(carom_world_desc){.settings = &settings, .threads = 1}, NULL);
    assert_non_null(lab.world);
}

carom_world *lab_world(void) {
    return lab.world;
}

void lab_expect(double value, double low, double high, const char *what, int line) {
    if (value >= low && value <= high) return;
    print_error("line %d, %s: %s is %g, outside %g to %g\n", line, lab.name, what, value, low, high);
    lab.failures++;
}

int lab_finish(void **state) {
    (void)state;
    end_case();
    const int failures = lab.failures;
    lab.failures = 0;
    return failures > 0 ? -1 : 0;
}

carom_shape *lab_shape(carom_shape_desc desc) {
    assert_true(lab.shape_count < MOST_SHAPES);
    carom_error error;
    carom_shape *shape = carom_shape_create(&desc, &error);
    if (!shape) fail_msg("%s: %s", lab.name, error.message);
    lab.shapes[lab.shape_count++] = shape;
    return shape;
}

carom_shape *lab_sphere(float radius) {
    return lab_shape((carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = radius});
}

carom_shape *lab_box(float x, float y, float z) {
    return lab_shape((carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = v3(x, y, z)});
}

carom_shape *lab_capsule(float radius, float height) {
    return lab_shape((carom_shape_desc){.type = CAROM_SHAPE_CAPSULE, .radius = radius, .height = height});
}

carom_shape *lab_cylinder(float radius, float height) {
    return lab_shape((carom_shape_desc){.type = CAROM_SHAPE_CYLINDER, .radius = radius, .height = height});
}

carom_shape *lab_prism(int sides, float bottom_radius, float top_radius, float height) {
    assert_true(sides <= MOST_SIDES);
    vec3s points[2 * MOST_SIDES];
    size_t count = 0;
    for (int i = 0; i < sides; i++) {
        const float angle = 2 * CAROM_PI * (float)i / (float)sides;
        points[count++] = v3(bottom_radius * cosf(angle), -height / 2, bottom_radius * sinf(angle));
        points[count++] = v3(top_radius * cosf(angle), height / 2, top_radius * sinf(angle));
    }
    return lab_shape((carom_shape_desc){.type = CAROM_SHAPE_HULL, .points = points, .point_count = count});
}

carom_shape *lab_box_hull(float x, float y, float z) {
    vec3s points[8];
    for (int i = 0; i < 8; i++) {
        points[i] = v3_scale(v3(i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z), 0.5f);
    }
    return lab_shape((carom_shape_desc){.type = CAROM_SHAPE_HULL, .points = points, .point_count = 8});
}

carom_shape *lab_grid(int cells_x, int cells_z, float cell) {
    const uint32_t columns = (uint32_t)cells_x + 1;
    const uint32_t rows = (uint32_t)cells_z + 1;
    vec3s *points = test_calloc((size_t)columns * rows, sizeof *points);
    uint32_t *indices = test_calloc((size_t)columns * rows * 6, sizeof *indices);
    size_t index_count = 0;
    for (uint32_t z = 0; z < rows; z++) {
        for (uint32_t x = 0; x < columns; x++) {
            const uint32_t at = z * columns + x;
            points[at] = v3(cell * ((float)x - (float)cells_x / 2), 0, cell * ((float)z - (float)cells_z / 2));
            const uint32_t square[6] = {at, at + columns, at + 1, at + 1, at + columns, at + columns + 1};
            for (int i = 0; i < 6 && x + 1 < columns && z + 1 < rows; i++) {
                indices[index_count++] = square[i];
            }
        }
    }
    carom_shape *grid = lab_shape((carom_shape_desc){.type = CAROM_SHAPE_MESH,
                                                     .points = points,
                                                     .point_count = (size_t)columns * rows,
                                                     .triangles = indices,
                                                     .triangle_count = index_count / 3});
    test_free(points);
    test_free(indices);
    return grid;
}

/* An L that lies flat. */
static carom_shape *elbow(float size) {
    const carom_shape_part parts[] = {
        {lab_box(size, 0.4f * size, 0.4f * size), {.position = v3(0, 0, -0.3f * size)}},
        {lab_box(0.4f * size, 0.4f * size, 0.6f * size), {.position = v3(-0.3f * size, 0, 0.2f * size)}},
    };
    return lab_shape((carom_shape_desc){.type = CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = 2});
}

carom_shape *lab_specimen(lab_form form, float size) {
    switch (form) {
    case LAB_SPHERE:
        return lab_sphere(size / 2);
    case LAB_BOX:
        return lab_box(size, 0.6f * size, 0.8f * size);
    case LAB_CAPSULE:
        return lab_capsule(size / 4, size / 2);
    case LAB_CYLINDER:
        return lab_cylinder(size / 2, 0.6f * size);
    case LAB_HULL:
        return lab_prism(7, size / 2, 0.35f * size, 0.6f * size);
    default:
        return elbow(size);
    }
}

carom_body lab_add(carom_body_desc desc) {
    if (!desc.material) desc.material = &lab.material;
    carom_error error;
    const carom_body body = carom_body_create(lab.world, &desc, &error);
    if (!carom_body_exists(lab.world, body)) fail_msg("%s: %s", lab.name, error.message);
    return body;
}

carom_body lab_fix(carom_shape *shape, vec3s position, versors rotation) {
    return lab_add(
        (carom_body_desc){.shape = shape, .type = CAROM_BODY_STATIC, .position = position, .rotation = rotation});
}

carom_joint lab_join(carom_joint_desc desc) {
    carom_error error;
    const carom_joint joint = carom_joint_create(lab.world, &desc, &error);
    if (!carom_joint_exists(lab.world, joint)) fail_msg("%s: %s", lab.name, error.message);
    return joint;
}

static carom_shape *paving(float width) {
    const float cell = width / GROUND_CELLS;
    carom_shape *stone = lab_box(cell, cell, cell);
    carom_shape_part parts[GROUND_CELLS * GROUND_CELLS];
    for (int x = 0; x < GROUND_CELLS; x++) {
        for (int z = 0; z < GROUND_CELLS; z++) {
            const vec3s place = v3(((float)x + 0.5f) * cell - width / 2, 0, ((float)z + 0.5f) * cell - width / 2);
            parts[x * GROUND_CELLS + z] = (carom_shape_part){stone, {.position = place}};
        }
    }
    return lab_shape((carom_shape_desc){.type = CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = LAB_COUNT(parts)});
}

carom_body lab_lay_ground(lab_ground ground, float width, versors rotation) {
    const float cell = width / GROUND_CELLS;
    const vec3s below = quat_rotate(rotation, v3(0, -cell / 2, 0));
    switch (ground) {
    case LAB_SLAB:
        return lab_fix(lab_box(width, cell, width), below, rotation);
    case LAB_HULL_SLAB:
        return lab_fix(lab_box_hull(width, cell, width), below, rotation);
    case LAB_MESH:
        return lab_fix(lab_grid(GROUND_CELLS, GROUND_CELLS, cell), v3_zero(), rotation);
    default:
        return lab_fix(paving(width), below, rotation);
    }
}

carom_body_desc lab_lying(lab_form form, float size, vec3s place) {
    static const float half_heights[LAB_FORMS] = {0.5f, 0.3f, 0.25f, 0.3f, 0.3f, 0.2f};
    return (carom_body_desc){
        .shape = lab_specimen(form, size),
        .position = v3(place.x, place.y + half_heights[form] * size, place.z),
        .rotation = form == LAB_CAPSULE ? lab_turn(v3(1, 0, 0), CAROM_PI / 2) : quat_identity(),
    };
}

versors lab_turn(vec3s axis, float angle) {
    const vec3s part = v3_scale(axis, sinf(angle / 2) / v3_length(axis));
    return (versors){{part.x, part.y, part.z, cosf(angle / 2)}};
}

void lab_step(void) {
    carom_error error;
    if (!carom_world_step(lab.world, &error)) fail_msg("%s: %s", lab.name, error.message);
}

void lab_run(float seconds) {
    for (long steps = lroundf(seconds / carom_world_settings(lab.world).timestep); steps > 0; steps--) {
        lab_step();
    }
}

carom_body_info lab_body(carom_body body) {
    carom_body_info info;
    assert_true(carom_body_get(lab.world, body, &info, NULL));
    return info;
}

carom_joint_info lab_joint(carom_joint joint) {
    carom_joint_info info;
    assert_true(carom_joint_get(lab.world, joint, &info, NULL));
    return info;
}

float lab_speed(carom_body body) {
    return v3_length(carom_body_velocity(lab.world, body));
}

float lab_lowest(carom_body body) {
    const carom_body_info info = lab_body(body);
    return carom_shape_bounds(info.shape, info.pose).min.y;
}

float lab_gap(carom_joint joint) {
    const carom_joint_info info = lab_joint(joint);
    return v3_length(v3_sub(info.anchor, info.anchor_b));
}

float lab_support(carom_body ground) {
    carom_contact contacts[MOST_CONTACTS];
    const size_t count = carom_body_contacts(lab.world, ground, contacts, MOST_CONTACTS);
    assert_true(count <= MOST_CONTACTS);
    float force = 0;
    for (size_t i = 0; i < count; i++) {
        force -= contacts[i].force * contacts[i].normal.y;
    }
    return force;
}

typedef struct totals {
    float energy;
    vec3s momentum, angular_momentum;
} totals;

static totals add_up(void) {
    const vec3s gravity = carom_world_settings(lab.world).gravity;
    totals sum = {0};
    carom_body body = carom_body_next(lab.world, (carom_body){0});
    for (; carom_body_exists(lab.world, body); body = carom_body_next(lab.world, body)) {
        const carom_body_info info = lab_body(body);
        if (info.type != CAROM_BODY_DYNAMIC) continue;
        const vec3s momentum = v3_scale(info.velocity, info.mass.mass);
        const vec3s own = carom_body_angular_momentum(lab.world, body);
        sum.energy += carom_body_kinetic_energy(lab.world, body) - info.mass.mass * v3_dot(gravity, info.center);
        sum.momentum = v3_add(sum.momentum, momentum);
        sum.angular_momentum = v3_add(sum.angular_momentum, v3_add(own, v3_cross(info.center, momentum)));
    }
    return sum;
}

float lab_energy(void) {
    return add_up().energy;
}

vec3s lab_momentum(void) {
    return add_up().momentum;
}

vec3s lab_angular_momentum(void) {
    return add_up().angular_momentum;
}
