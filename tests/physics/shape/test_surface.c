#include "physics/shape/samples.h"

/* What the polygons of a shape add up to. */
typedef struct survey {
    const carom_shape *shape;
    carom_pose pose;
    vec3s center;
    double volume;
    vec3s area;
    carom_aabb bounds; /* at the pose */
    float reach;       /* from the centre */
} survey;

static void add_polygon(const carom_polygon *polygon, void *user) {
    survey *total = user;
    const vec3s *corners = polygon->corners;
    assert_in_range(polygon->corner_count, 3, 64);
    for (size_t i = 2; i < polygon->corner_count; i++) {
        const vec3s area = v3_cross(v3_sub(corners[i - 1], corners[0]), v3_sub(corners[i], corners[0]));
        assert_vec3_near(v3_unit_or(area, v3_zero()), polygon->normal, 1e-3);
        total->area = v3_add(total->area, area);
        total->volume += v3_dot(area, corners[0]) / 6;
    }
    for (size_t i = 0; i < polygon->corner_count; i++) {
        assert_true(carom_shape_covers(total->shape, corners[i], 1e-4f));
        const vec3s placed = v3_add(total->pose.position, quat_rotate(total->pose.rotation, corners[i]));
        total->bounds = aabb_include(total->bounds, placed);
        total->reach = max_of(total->reach, v3_length(v3_sub(corners[i], total->center)));
    }
}

static survey survey_of(const carom_shape *shape, random_source *random) {
    survey total = {.shape = shape, .bounds = aabb_empty()};
    total.pose.position = random_point(random, 5);
    total.pose.rotation = random_rotation(random);
    total.center = random_point(random, 1);
    carom_shape_visit_polygons(shape, add_polygon, &total);
    return total;
}

static void polygons_close_round_the_volume_and_fill_the_bounds(void **state) {
    (void)state;
    random_source random = {1};
    for (int trial = 0; trial < 42; trial++) {
        carom_shape *shape = sample_random(&random, (carom_shape_type)(trial % 7));
        const survey total = survey_of(shape, &random);
        const carom_aabb bounds = carom_shape_bounds(shape, total.pose);
        assert_true(aabb_contains(aabb_grow(bounds, 1e-5f), total.bounds));

        /* Facets of 15 degrees lie up to 2% of the radius below a curved surface, and lose 3% of its volume. */
        assert_near(carom_shape_reach(shape, total.center), total.reach + 0.01, 0.0101);
        if (shape->type != CAROM_SHAPE_MESH) {
            assert_true(aabb_contains(aabb_grow(total.bounds, 0.02f), bounds));
            assert_vec3_near(total.area, v3_zero(), 1e-4);
            assert_near(total.volume / carom_shape_mass(shape, 1).mass, 0.985, 0.0151);
        }
        carom_shape_release(shape);
    }
}

static void face_with_many_corners_comes_whole_in_several_polygons(void **state) {
    (void)state;
    enum { SIDES = 150 };
    vec3s points[2 * SIDES];
    for (int i = 0; i < 2 * SIDES; i++) {
        const float angle = 2 * CAROM_PI * (float)(i % SIDES) / SIDES;
        points[i] = v3(cosf(angle), i < SIDES ? 0 : 0.1f, sinf(angle));
    }
    carom_shape *coin = sample_from((carom_shape_desc){CAROM_SHAPE_HULL, .points = points, .point_count = 2 * SIDES});
    assert_near(survey_of(coin, &(random_source){2}).volume, 0.1 * SIDES / 2 * sinf(2 * CAROM_PI / SIDES), 1e-5);
    assert_near(coin->thickness, 0.1, 1e-6);
    carom_shape_release(coin);
}

static void thickness_is_the_least_width_of_the_thinnest_part(void **state) {
    (void)state;
    const carom_shape_part parts[] = {
        {.shape = sample_sphere(1)},           {.shape = sample_capsule(0.5f, 0.1f)},
        {.shape = sample_cylinder(0.4f, 3)},   {.shape = sample_cylinder(3, 0.25f)},
        {.shape = sample_box(v3(2, 3, 0.5f))},
    };
    carom_shape *compound = sample_compound(parts, 5);
    const float widths[] = {2, 1, 0.8f, 0.25f, 0.5f};
    for (int i = 0; i < 5; i++) {
        assert_near(compound->parts[i].thickness, widths[i], 1e-6);
    }
    assert_near(compound->thickness, 0.25, 1e-6);
    carom_shape_release(compound);
}

static void points_are_covered_up_to_the_tolerance(void **state) {
    (void)state;
    carom_shape *shapes[] = {sample_box(v3_all(2)), sample_box_hull(v3_all(2), v3_zero()), sample_cylinder(1, 2),
                             sample_box_mesh(v3_all(2), v3_zero())};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(carom_shape_covers(shapes[i], v3(0.1f, 0.2f, 0.3f), 0), shapes[i]->type != CAROM_SHAPE_MESH);
        assert_true(carom_shape_covers(shapes[i], v3(1.03f, 1.04f, 0), 0.051f));
        assert_false(carom_shape_covers(shapes[i], v3(1.03f, 1.04f, 0), 0.049f));
        carom_shape_release(shapes[i]);
    }
}

static bool tally(uint32_t part, void *user) {
    ((int *)user)[part]++;
    return true;
}

static void large_compound_finds_the_parts_in_a_box(void **state) {
    (void)state;
    enum { PARTS = 300 };
    random_source random = {3};
    carom_shape_part parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        parts[i] = (carom_shape_part){sample_sphere(0.5f), {.position = random_point(&random, 6)}};
    }
    carom_shape *compound = sample_compound(parts, PARTS);
    for (int trial = 0; trial < 50; trial++) {
        const carom_aabb box = aabb_around(random_point(&random, 6), v3_all(2));
        int visits[PARTS] = {0};
        carom_shape_query_parts(compound, box, tally, visits);
        for (int i = 0; i < PARTS; i++) {
            assert_int_equal(visits[i], aabb_overlap(box, aabb_around(parts[i].pose.position, v3_all(0.5f))));
        }
    }
    carom_shape_release(compound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polygons_close_round_the_volume_and_fill_the_bounds),
        cmocka_unit_test(face_with_many_corners_comes_whole_in_several_polygons),
        cmocka_unit_test(thickness_is_the_least_width_of_the_thinnest_part),
        cmocka_unit_test(points_are_covered_up_to_the_tolerance),
        cmocka_unit_test(large_compound_finds_the_parts_in_a_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
