/* Casts and searches that see particles and sticks, against brute force. */
#include "geometry/patch/segment.h"
#include "physics/structure/rig.h"

static const carom_query_filter with_structures = {.mask = CAROM_ALL_LAYERS, .structures = true};

static void scatter_strands(random_source *random) {
    for (int i = 0; i < 150; i++) {
        const carom_particle_desc desc = {.position = random_point(random, 5),
                                          .velocity = random_point(random, 8),
                                          .radius = random_between(random, 0.05f, 0.3f)};
        const carom_particle first = rig_particle(desc);
        if (i % 3 == 0) continue;
        rig_stick((carom_stick_desc){
            .a = first, .b = rig_point(v3_add(desc.position, random_direction(random))), .ghost = i % 7 == 0});
    }
}

/* From a point to the nearest surface; below zero inside. */
static float clearance(vec3s point) {
    float least = INFINITY;
    for (carom_particle each = {0}; (each = carom_particle_next(lab_world(), each)).generation != 0;) {
        least = min_of(least, v3_length(v3_sub(point, rig_position(each))) - rig_info(each).desc.radius);
    }
    for (carom_stick each = {0}; (each = carom_stick_next(lab_world(), each)).generation != 0;) {
        const carom_stick_info stick = rig_stick_info(each);
        const carom_segment axis = {stick.ends[0], v3_sub(stick.ends[1], stick.ends[0])};
        if (!stick.desc.ghost) least = min_of(least, v3_length(segment_offset(axis, point)) - stick.radius);
    }
    return least;
}

static void the_nearest_strand_is_found_before_and_after_a_step(void **state) {
    (void)state;
    random_source random = {11};
    lab_begin((lab_setup){0}, "scattered");
    scatter_strands(&random);
    carom_shape *probe = lab_sphere(0.01f);
    for (int round = 0; round < 3; round++, lab_step()) {
        for (int trial = 0; trial < 25; trial++) {
            const vec3s point = random_point(&random, 5);
            if (clearance(point) < 0.02f) continue;
            carom_closest closest;
            assert_true(carom_closest_to_shape(lab_world(), probe, (carom_pose){.position = point}, INFINITY,
                                               &with_structures, &closest));
            lab_expect_near(closest.distance, clearance(point) - 0.01f, 1e-4);
            assert_int_equal(closest.body.generation, 0);

            /* A ray that is aimed at the nearest point meets nothing sooner. */
            carom_hit hit;
            const vec3s through = v3_scale(v3_sub(closest.point, point), 2);
            assert_true(carom_cast_ray(lab_world(), point, through, &with_structures, &hit));
            lab_expect_near(hit.fraction, 0.5, 1e-3);
            assert_false(carom_cast_ray(lab_world(), point, through, NULL, NULL));
        }
    }
}

static void a_hit_names_its_place_on_the_stick(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "one stick");
    const carom_particle far_end = rig_pin(v3(4, 0, 0));
    const carom_stick stick = rig_rod(rig_pin(v3_zero()), far_end);
    carom_hit hit;
    assert_true(carom_cast_shape(lab_world(), lab_sphere(0.45f), (carom_pose){.position = v3(3, 2, 0)}, v3(0, -3, 0),
                                 &with_structures, &hit));
    assert_true(carom_stick_equal(hit.spot.stick, stick) && carom_particle_equal(hit.spot.particle, far_end));
    lab_expect_near(hit.spot.along, 0.75, 1e-4);
    lab_expect_near(hit.fraction, 0.5, 1e-4);

    lab_step();
    assert_int_equal(carom_strands_in_box(lab_world(), (carom_aabb){v3(1, -1, -1), v3(2, 1, 1)}, NULL, NULL, NULL), 1);
    assert_int_equal(carom_strands_in_box(lab_world(), (carom_aabb){v3(-1, -1, -1), v3(5, 1, 1)}, NULL, NULL, NULL), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {lab_test(the_nearest_strand_is_found_before_and_after_a_step),
                                       lab_test(a_hit_names_its_place_on_the_stick)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
