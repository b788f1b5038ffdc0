#include "physics/fixture.h"

#include <stdlib.h>
#include <string.h>

carom_world *world_with(carom_settings settings) {
    carom_error error;
    carom_world *world = carom_world_create(&(carom_world_desc){.settings = &settings, .threads = 1}, &error);
    if (!world) fail_msg("%s", error.message);
    return world;
}

carom_world *default_world(void) {
    return world_with(carom_default_settings());
}

carom_world *weightless_world(void) {
    carom_settings settings = carom_default_settings();
    settings.gravity = v3_zero();
    return world_with(settings);
}

int set_up_world(void **state) {
    *state = default_world();
    return 0;
}

int set_up_weightless_world(void **state) {
    *state = weightless_world();
    return 0;
}

int tear_down_world(void **state) {
    carom_world_destroy(*state);
    return 0;
}

carom_body add_body(carom_world *world, carom_body_desc desc) {
    carom_error error;
    const carom_body body = carom_body_create(world, &desc, &error);
    carom_shape_release(desc.shape);
    if (!carom_body_exists(world, body)) fail_msg("%s", error.message);
    return body;
}

carom_body add_ball(carom_world *world, float radius, vec3s position) {
    return add_body(world, (carom_body_desc){.shape = sample_sphere(radius), .position = position});
}

carom_body add_cube(carom_world *world, float edge, vec3s position) {
    return add_body(world, (carom_body_desc){.shape = sample_box(v3(edge, edge, edge)), .position = position});
}

carom_body add_static_box(carom_world *world, vec3s size, vec3s position) {
    return add_body(world,
                    (carom_body_desc){.shape = sample_box(size), .type = CAROM_BODY_STATIC, .position = position});
}

carom_body add_floor(carom_world *world) {
    return add_static_box(world, v3(200, 1, 200), v3(0, -0.5f, 0));
}

carom_joint add_joint(carom_world *world, carom_joint_desc desc) {
    carom_error error;
    const carom_joint joint = carom_joint_create(world, &desc, &error);
    if (!carom_joint_exists(world, joint)) fail_msg("%s", error.message);
    return joint;
}

void run_steps(carom_world *world, int steps) {
    carom_error error;
    for (int i = 0; i < steps; i++) {
        if (!carom_world_step(world, &error)) fail_msg("%s", error.message);
    }
}

void run_seconds(carom_world *world, float seconds) {
    run_steps(world, (int)lroundf(seconds / carom_world_settings(world).timestep));
}

vec3s position_of(const carom_world *world, carom_body body) {
    return body_info(world, body).pose.position;
}

carom_body_info body_info(const carom_world *world, carom_body body) {
    carom_body_info info;
    assert_true(carom_body_get(world, body, &info, NULL));
    return info;
}

carom_joint_info joint_info(const carom_world *world, carom_joint joint) {
    carom_joint_info info;
    assert_true(carom_joint_get(world, joint, &info, NULL));
    return info;
}

size_t count_events(const carom_world *world, carom_event_type type) {
    size_t count = 0;
    size_t matches = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        matches += events[i].type == type;
    }
    return matches;
}

const carom_event *first_event(const carom_world *world, carom_event_type type) {
    size_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == type) return &events[i];
    }
    return NULL;
}

static void *allocate(void *user, size_t size, size_t alignment) {
    memory_meter *meter = user;
    if (++meter->requests == meter->refuse) return NULL;
    meter->blocks++;
    meter->bytes += size;
    void *block = aligned_alloc(alignment, size);
    assert_non_null(block);
    return memset(block, 0xff, size); /* NaN as a float, and out of range as an index */
}

static void release(void *user, void *block, size_t size) {
    memory_meter *meter = user;
    meter->blocks--;
    meter->bytes -= size;
    free(block);
}

carom_allocator metered_allocator(memory_meter *meter) {
    return (carom_allocator){allocate, release, meter};
}
