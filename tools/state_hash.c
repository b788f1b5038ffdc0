/* Runs one scene that has every kind of shape, joint and force, with structures, a car and characters, and prints its
 * state hash at each SIMD level that this CPU has. `./dev arm` compares these lines between compilers and CPUs.
 *
 * The scene is built with exactly rounded arithmetic alone, and no expression draws two random numbers, since C leaves
 * their order to the compiler. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <cglm/struct/vec3.h>

#include <carom/physics.h>

enum { STEPS = 300, CELLS = 16, SHAPES = 8, BODIES = 216, LINKS = 4 };

typedef struct yard {
    carom_world *world;
    carom_shape *shapes[SHAPES];
    uint64_t random;
    carom_error error;
} yard;

static void require(const yard *scene, bool succeeded) {
    if (succeeded) return;
    (void)fprintf(stderr, "state_hash: %s\n", scene->error.message);
    exit(EXIT_FAILURE);
}

/* From -1 to 1, by Knuth's MMIX generator. */
static float draw(yard *scene) {
    scene->random = scene->random * 6364136223846793005U + 1442695040888963407U;
    return (float)(scene->random >> 40) * 0x1p-23f - 1;
}

static vec3s draw_vector(yard *scene, float reach) {
    vec3s vector;
    for (int i = 0; i < 3; i++) {
        vector.raw[i] = reach * draw(scene);
    }
    return vector;
}

static versors draw_rotation(yard *scene) {
    const vec3s axis = draw_vector(scene, 1);
    const float length = sqrtf(1 + glms_vec3_norm2(axis));
    return (versors){{axis.x / length, axis.y / length, axis.z / length, 1 / length}};
}

static carom_shape *make_shape(yard *scene, carom_shape_desc desc) {
    carom_shape *shape = carom_shape_create(&desc, &scene->error);
    require(scene, shape != NULL);
    return shape;
}

static carom_body add_body(yard *scene, carom_body_desc desc) {
    const carom_body body = carom_body_create(scene->world, &desc, &scene->error);
    require(scene, body.generation != 0);
    return body;
}

static carom_shape *make_rock(yard *scene) {
    vec3s points[40];
    for (int i = 0; i < 40; i++) {
        points[i] = draw_vector(scene, 0.35f);
    }
    return make_shape(scene, (carom_shape_desc){CAROM_SHAPE_HULL, .points = points, .point_count = 40});
}

/* A tilted lattice, whose nearly coplanar points leave a hull builder the most room to round differently. */
static carom_shape *make_brick(yard *scene) {
    vec3s edges[3], points[27] = {0};
    for (int axis = 0; axis < 3; axis++) {
        edges[axis] = draw_vector(scene, 0.05f);
        edges[axis].raw[axis] += 0.25f;
    }
    for (int i = 0; i < 27; i++) {
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= 3) {
            points[i] = glms_vec3_add(points[i], glms_vec3_scale(edges[axis], (float)(rest % 3 - 1)));
        }
    }
    return make_shape(scene, (carom_shape_desc){CAROM_SHAPE_HULL, .points = points, .point_count = 27});
}

static void make_shapes(yard *scene) {
    carom_shape **shapes = scene->shapes;
    shapes[0] = make_shape(scene, (carom_shape_desc){CAROM_SHAPE_SPHERE, .radius = 0.3f});
    shapes[1] = make_shape(scene, (carom_shape_desc){CAROM_SHAPE_BOX, .size = {{0.7f, 0.4f, 0.5f}}});
    shapes[2] = make_shape(scene, (carom_shape_desc){CAROM_SHAPE_CAPSULE, .radius = 0.2f, .height = 0.5f});
    shapes[3] = make_shape(scene, (carom_shape_desc){CAROM_SHAPE_CYLINDER, .radius = 0.3f, .height = 0.4f});
    shapes[4] = make_rock(scene);
    shapes[5] = make_rock(scene);
    shapes[6] = make_brick(scene);
    const carom_shape_part parts[] = {
        {shapes[2], {.position = {{-0.2f, 0, 0}}}},
        {shapes[4], {{{0.2f, 0.1f, 0}}, draw_rotation(scene)}},
    };
    shapes[7] = make_shape(scene, (carom_shape_desc){CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = 2});
}

static void add_bowl(yard *scene) {
    enum { SIDE = CELLS + 1, VERTICES = SIDE * SIDE };
    vec3s vertices[VERTICES];
    uint32_t indices[6 * CELLS * CELLS];
    size_t count = 0;
    for (uint32_t i = 0; i < VERTICES; i++) {
        const uint32_t column = i % SIDE, row = i / SIDE;
        const float x = (float)column - CELLS / 2.0f, z = (float)row - CELLS / 2.0f;
        vertices[i] = (vec3s){{x, (x * x + z * z) / 16 + 0.05f * draw(scene), z}};
        const uint32_t square[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        for (int corner = 0; corner < 6 && column < CELLS && row < CELLS; corner++) {
            indices[count++] = square[corner];
        }
    }
    const carom_shape_desc mesh = {CAROM_SHAPE_MESH, .points = vertices, .point_count = VERTICES, .triangles = indices,
                                   .triangle_count = count / 3};
    carom_shape *bowl = make_shape(scene, mesh);
    add_body(scene, (carom_body_desc){.shape = bowl, .type = CAROM_BODY_STATIC});
    carom_shape_release(bowl);
}

static void add_pile(yard *scene) {
    static const carom_material materials[] = {{0.6f, 0, 0}, {0.2f, 0.8f, 0}, {0.9f, 0.3f, 0.05f}};
    for (int i = 0; i < BODIES; i++) {
        const int column = i % 6, row = i / 6 % 6, layer = i / 36;
        carom_body_desc body = {.shape = scene->shapes[i % SHAPES], .material = &materials[i % 3]};
        body.position = (vec3s){{1.2f * (float)column - 3, 1.2f * (float)layer + 2, 1.2f * (float)row - 3}};
        body.rotation = draw_rotation(scene);
        body.velocity = draw_vector(scene, i % 50 == 0 ? 80 : 1);
        body.angular_velocity = draw_vector(scene, 5);
        if (i % 7 == 0) body.charge = draw(scene);
        if (i % 5 == 0) body.damping = (carom_damping){0.1f, 0.3f};
        add_body(scene, body);
    }
    carom_body_desc paddle = {.shape = scene->shapes[1], .type = CAROM_BODY_KINEMATIC};
    paddle.position.y = 0.4f;
    paddle.angular_velocity.y = 2;
    add_body(scene, paddle);
}

/* Along the chain come a plain joint, one with limits, one with a motor and one that may break. */
static void add_chain(yard *scene, carom_joint_type type) {
    vec3s position = {{20, 10, 3 * (float)type}};
    carom_body last = add_body(scene, (carom_body_desc){scene->shapes[0], CAROM_BODY_STATIC, .position = position});
    const bool has_limits = type != CAROM_JOINT_FIXED && type != CAROM_JOINT_SPRING;
    for (int link = 0; link < LINKS; link++) {
        carom_joint_desc joint = {type, .a = last, .anchor = position, .stiffness = 2e4f, .damping = 100};
        joint.axis = draw_vector(scene, 1);
        position.x += 1;
        joint.anchor_b = position;
        joint.b = last = add_body(scene, (carom_body_desc){scene->shapes[link], .position = position});
        if (link == 1 && has_limits) joint.limits = (carom_limits){true, 0, 1.2f};
        if (link == 1 && type == CAROM_JOINT_BALL) joint.twist = (carom_limits){true, -0.2f, 0.2f};
        if (link == 2 && has_limits && type != CAROM_JOINT_BALL) joint.motor = (carom_motor){0.2f, 2000};
        if (link == 3) joint.break_force = 2000;
        require(scene, carom_joint_create(scene->world, &joint, &scene->error).generation != 0);
    }
}

/* A level field beside the bowl, and things that meet on it. */
static const vec3s FIELD = {{-60, 0, 0}};

static vec3s on_field(float x, float y, float z) {
    return glms_vec3_add(FIELD, (vec3s){{x, y, z}});
}

static void add_field(yard *scene) {
    carom_shape *slab = make_shape(scene, (carom_shape_desc){CAROM_SHAPE_BOX, .size = {{80, 2, 80}}});
    add_body(scene, (carom_body_desc){slab, CAROM_BODY_STATIC, .position = on_field(0, -1, 0)});
    carom_shape_release(slab);
    for (int i = 0; i < SHAPES; i++) {
        add_body(scene, (carom_body_desc){scene->shapes[i], .position = on_field((float)i, 3, 10), .mass = 5});
    }
}

/* The field's loose bodies fall on the cloth and the truss, and the cage falls in the car's way. */
static void add_structures(yard *scene) {
    const carom_cloth_desc cloth = {.corner = on_field(-1, 2, 8.5f),
                                    .across = {{4, 0, 0}},
                                    .down = {{0, 0, 3}},
                                    .columns = 9,
                                    .rows = 7,
                                    .pins = CAROM_PIN_TOP | CAROM_PIN_BOTTOM_CORNERS};
    const carom_truss_desc truss = {
        {.break_force = 1000}, on_field(4, 1, 10), on_field(8, 1, 10), .pins = CAROM_PIN_END};
    const carom_rope_desc rope = {
        .start = on_field(0, 5, 15), .end = on_field(3, 5, 15), .length = 4, .pins = CAROM_PIN_START};
    const carom_box_desc cage = {{.yield_force = 500}, {on_field(0, 2, -6), draw_rotation(scene)}, {{1, 1, 1}}};
    require(scene, carom_build_cloth(scene->world, &cloth, &scene->error));
    require(scene, carom_build_truss(scene->world, &truss, &scene->error));
    require(scene, carom_build_rope(scene->world, &rope, &scene->error));
    require(scene, carom_build_box(scene->world, &cage, &scene->error).generation != 0);
}

static void add_car(yard *scene) {
    const vec3s route[] = {on_field(0, 0, -12), on_field(15, 0, -20), on_field(20, 0, 0)};
    const carom_vehicle_desc desc = {.position = on_field(0, 0.8f, 0)};
    const carom_body car = carom_vehicle_create(scene->world, &desc, &scene->error);
    require(scene, car.generation != 0);
    require(scene, carom_route_set(scene->world, car, route, 3, &scene->error));
    require(scene, carom_route_set_driver(scene->world, car, (carom_driver){.enabled = true}, &scene->error));
}

/* One walks into the truss, and one down the bowl into the pile. */
static void add_characters(yard *scene) {
    const carom_character_desc walkers[] = {
        {.position = on_field(6, 0, 6), .walk = {{0.1f, 0, 1.5f}}},
        {.position = {{6, 3, 0.3f}}, .walk = {{-2, 0, 0}}},
    };
    for (int i = 0; i < 2; i++) {
        require(scene, carom_character_create(scene->world, &walkers[i], &scene->error).generation != 0);
    }
}

static void add_force(yard *scene, const carom_force_type *type, const void *parameters) {
    require(scene, carom_force_create(scene->world, type, parameters, &scene->error).generation != 0);
}

static uint64_t hash_at(carom_simd level) {
    yard scene = {0};
    scene.world = carom_world_create(&(carom_world_desc){.threads = 1, .simd = level}, &scene.error);
    require(&scene, scene.world != NULL);
    make_shapes(&scene);
    add_bowl(&scene);
    add_pile(&scene);
    for (carom_joint_type type = CAROM_JOINT_BALL; type <= CAROM_JOINT_SPRING; type++) {
        add_chain(&scene, type);
    }
    add_field(&scene);
    add_structures(&scene);
    add_car(&scene);
    add_characters(&scene);
    add_force(&scene, &carom_force_magnetic, &(carom_magnetic){50});
    add_force(&scene, &carom_force_attractor, &(carom_attractor){{{0, -10, 0}}, 30});

    for (int step = 0; step < STEPS; step++) {
        require(&scene, carom_world_step(scene.world, &scene.error));
    }
    const uint64_t hash = carom_world_hash(scene.world);
    carom_world_destroy(scene.world);
    for (int i = 0; i < SHAPES; i++) {
        carom_shape_release(scene.shapes[i]);
    }
    return hash;
}

int main(void) {
    for (carom_simd level = CAROM_SIMD_SCALAR; level < CAROM_SIMD_COUNT; level++) {
        if (carom_simd_available(level)) printf("%016" PRIx64 " %s\n", hash_at(level), carom_simd_name(level));
    }
    return EXIT_SUCCESS;
}
