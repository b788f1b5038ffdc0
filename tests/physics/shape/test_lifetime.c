#include "physics/shape/samples.h"

#include <stdlib.h>

static void assert_refused(carom_shape_desc desc, const char *cause) {
    carom_error error = {0};
    assert_null(carom_shape_create(&desc, &error));
    assert_int_equal(error.status, CAROM_ERROR_INVALID);
    assert_mentions(error.message, cause);
    assert_null(carom_shape_create(&desc, NULL));
}

static void bad_sizes_are_refused_with_their_cause(void **state) {
    (void)state;
    assert_refused((carom_shape_desc){CAROM_SHAPE_SPHERE, .radius = -0.5f}, "radius is -0.5; it must be above 0");
    assert_refused((carom_shape_desc){CAROM_SHAPE_SPHERE, .radius = NAN}, "radius is not finite");
    assert_refused((carom_shape_desc){CAROM_SHAPE_BOX, .size = v3(1, 0, 1)}, "size along y is 0");
    assert_refused((carom_shape_desc){CAROM_SHAPE_BOX, .size = v3(1, 1, INFINITY)}, "size along z is not finite");
    assert_refused((carom_shape_desc){CAROM_SHAPE_CAPSULE, .radius = 1, .height = -1}, "height is -1");
    assert_refused((carom_shape_desc){CAROM_SHAPE_CYLINDER, .radius = 1}, "height is 0");
    assert_refused((carom_shape_desc){CAROM_SHAPE_SPHERE, .radius = 1e-12f}, "too small");
    assert_refused((carom_shape_desc){CAROM_SHAPE_SPHERE, .radius = 1e12f}, "too large");
    assert_refused((carom_shape_desc){.type = (carom_shape_type)99}, "not a type of shape");
    assert_null(carom_shape_create(NULL, NULL));
}

static void bad_points_are_refused_with_their_cause(void **state) {
    (void)state;
    const vec3s points[] = {v3(0, 0, 0), v3(1, 0, 0), v3(0, 0, 1), v3(1, 0, 1), v3(0, NAN, 0)};
    assert_refused((carom_shape_desc){.type = CAROM_SHAPE_HULL}, "no volume");
    assert_refused((carom_shape_desc){CAROM_SHAPE_HULL, .points = points, .point_count = 4}, "volume");
    assert_refused((carom_shape_desc){CAROM_SHAPE_HULL, .points = points, .point_count = 5}, "finite");

    carom_shape_desc mesh = {CAROM_SHAPE_MESH, .points = points, .point_count = 4};
    assert_refused(mesh, "no triangles");
    mesh.triangles = (const uint32_t[]){0, 0, 1, 0, 1, 4};
    mesh.triangle_count = 1;
    assert_refused(mesh, "area");
    mesh.triangle_count = 2;
    assert_refused(mesh, "triangle 1 of a mesh has index 4");
    mesh.point_count = 5;
    assert_refused(mesh, "vertex 4 of a mesh is not finite");
}

static void bad_compounds_are_refused_with_their_cause(void **state) {
    (void)state;
    carom_shape *ball = sample_sphere(1);
    carom_shape *mesh = sample_terrain(1, 0);
    carom_shape_part parts[2] = {{.shape = ball}};
    const carom_shape_desc desc = {CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = 2};
    assert_refused((carom_shape_desc){CAROM_SHAPE_COMPOUND, .parts = parts}, "no parts");
    assert_refused(desc, "part 1 of a compound has no shape");
    parts[1].shape = mesh;
    assert_refused(desc, "part 1 of a compound is a mesh");
    parts[1] = (carom_shape_part){ball, {.position = v3(0, INFINITY, 0)}};
    assert_refused(desc, "position");
    parts[1].pose = (carom_pose){.rotation = {{NAN, 0, 0, 1}}};
    assert_refused(desc, "rotation");
    carom_shape_release(ball);
    carom_shape_release(mesh);
}

typedef struct rationed {
    int blocks_left;
    size_t held;
} rationed;

static void *allocate_rationed(void *user, size_t size, size_t alignment) {
    rationed *ration = user;
    if (ration->blocks_left-- == 0) return NULL;
    ration->held += size;
    return aligned_alloc(alignment, size);
}

static void release_rationed(void *user, void *block, size_t size) {
    ((rationed *)user)->held -= size;
    free(block);
}

static void running_out_of_memory_at_any_point_leaks_nothing(void **state) {
    (void)state;
    for (carom_shape_type type = 0; type <= CAROM_SHAPE_COMPOUND; type++) {
        carom_shape *original = sample_random(&(random_source){1}, type);
        carom_shape_desc desc = carom_shape_describe(original);
        bool made = false;
        for (int blocks = 0; !made; blocks++) {
            rationed ration = {.blocks_left = blocks};
            desc.allocator = &(carom_allocator){allocate_rationed, release_rationed, &ration};
            carom_error error = {0};
            carom_shape *shape = carom_shape_create(&desc, &error);
            made = shape != NULL;
            assert_int_equal(error.status, made ? CAROM_OK : CAROM_ERROR_MEMORY);
            assert_int_equal(ration.held > 0, made);
            carom_shape_release(shape);
            assert_int_equal(ration.held, 0);
        }
        carom_shape_release(original);
    }
}

static void part_lives_until_its_last_holder_lets_go(void **state) {
    (void)state;
    rationed ration = {.blocks_left = -1};
    const carom_allocator allocator = {allocate_rationed, release_rationed, &ration};
    carom_shape *shape = sample_from((carom_shape_desc){CAROM_SHAPE_SPHERE, .radius = 1, .allocator = &allocator});
    for (int depth = 0; depth < 20000; depth++) {
        shape = sample_compound(&(carom_shape_part){.shape = shape}, 1);
    }
    carom_shape_release(carom_shape_retain(shape));
    assert_true(ration.held > 0);
    carom_shape_release(shape);
    assert_int_equal(ration.held, 0);
}

static void digest_polygon(const carom_polygon *polygon, void *user) {
    uint64_t *digest = user;
    const unsigned char *bytes = (const unsigned char *)polygon->corners;
    for (size_t i = 0; i < polygon->corner_count * sizeof(vec3s); i++) {
        *digest = *digest * 31 + bytes[i] + polygon->face;
    }
}

static void description_makes_the_same_bits_again(void **state) {
    (void)state;
    for (carom_shape_type type = 0; type <= CAROM_SHAPE_COMPOUND; type++) {
        carom_shape *original = sample_random(&(random_source){2}, type);
        carom_shape *copy = sample_from(carom_shape_describe(original));
        assert_memory_equal(&copy->unit_mass, &original->unit_mass, sizeof(carom_mass));
        uint64_t digests[2] = {0};
        carom_shape_visit_polygons(original, digest_polygon, &digests[0]);
        carom_shape_release(original);
        carom_shape_visit_polygons(copy, digest_polygon, &digests[1]);
        carom_shape_release(copy);
        assert_int_equal(digests[0], digests[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_sizes_are_refused_with_their_cause),
        cmocka_unit_test(bad_points_are_refused_with_their_cause),
        cmocka_unit_test(bad_compounds_are_refused_with_their_cause),
        cmocka_unit_test(running_out_of_memory_at_any_point_leaks_nothing),
        cmocka_unit_test(part_lives_until_its_last_holder_lets_go),
        cmocka_unit_test(description_makes_the_same_bits_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
