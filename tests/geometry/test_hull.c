#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#include "geometry/hull.h"

static void check_closed_and_convex(const carom_hull *hull, const vec3s *points, size_t count, float tolerance) {
    assert_int_equal(hull->vertex_count + hull->face_count, hull->edge_count + 2);
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const carom_hull_face *face = &hull->faces[i];
        assert_near(v3_length(face->normal), 1, 1e-6);
        for (size_t k = 0; k < count; k++) {
            assert_below(v3_dot(face->normal, points[k]) - face->offset, tolerance);
        }
        for (uint32_t k = 0; k < face->count; k++) {
            assert_near(v3_dot(face->normal, hull->vertices[hull->corners[face->first + k]]), face->offset, tolerance);
        }
    }
    for (uint32_t i = 0; i < hull->edge_count; i++) {
        const carom_hull_edge *edge = &hull->edges[i];
        const vec3s span = v3_sub(hull->vertices[edge->to], hull->vertices[edge->from]);
        assert_above(v3_dot(v3_cross(hull->faces[edge->left].normal, hull->faces[edge->right].normal), span), 0);
    }
    for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++) {
        for (uint32_t i = hull->first_spoke[vertex]; i < hull->first_spoke[vertex + 1]; i++) {
            const carom_hull_edge *edge = &hull->edges[hull->spokes[i].edge];
            assert_true(edge->from == vertex || edge->to == vertex);
        }
    }
}

static void check_rebuilds_as_itself(carom_heap *heap, const carom_hull *hull) {
    carom_hull *again = carom_hull_create(heap, hull->vertices, hull->vertex_count, NULL);
    assert_non_null(again);
    assert_int_equal(again->vertex_count, hull->vertex_count);
    assert_int_equal(again->face_count, hull->face_count);
    assert_memory_equal(again->vertices, hull->vertices, hull->vertex_count * sizeof(vec3s));
    assert_memory_equal(again->faces, hull->faces, hull->face_count * sizeof(carom_hull_face));
    carom_hull_destroy(heap, again);
}

static void random_clouds_are_enclosed_at_any_scale(void **state) {
    (void)state;
    random_source random = {1};
    carom_heap heap = {0};
    for (int trial = 0; trial < 200; trial++) {
        const float scale = powf(10, random_between(&random, -3, 3));
        const size_t count = 4 + random_below(&random, 96);
        vec3s points[100];
        for (size_t i = 0; i < count; i++) {
            points[i] = random_point(&random, scale);
        }
        carom_hull *hull = carom_hull_create(&heap, points, count, NULL);
        assert_non_null(hull);
        check_closed_and_convex(hull, points, count, 1e-5f * scale);
        check_rebuilds_as_itself(&heap, hull);
        carom_hull_destroy(&heap, hull);
    }
    assert_int_equal(heap.used, 0);
}

static void a_turned_prism_has_whole_faces(void **state) {
    (void)state;
    random_source random = {2};
    carom_heap heap = {0};
    for (int trial = 0; trial < 300; trial++) {
        const float radius = powf(10, random_between(&random, -3, 3));
        const float half_height = radius * powf(10, random_between(&random, -2, 1));
        const carom_frame frame = frame_at(random_point(&random, radius), random_rotation(&random));
        vec3s points[24];
        for (int i = 0; i < 24; i++) {
            const float angle = (float)(i % 12) * CAROM_PI / 6, height = i < 12 ? half_height : -half_height;
            points[i] = frame_to_world(&frame, v3(radius * cosf(angle), height, radius * sinf(angle)));
        }
        carom_hull *hull = carom_hull_create(&heap, points, 24, NULL);
        assert_non_null(hull);
        assert_int_equal(hull->vertex_count, 24);
        assert_int_equal(hull->face_count, 14);
        assert_vec3_near(hull->center, frame.origin, 1e-4 * radius);
        assert_near(hull->inner_radius, min_of(half_height, radius * cosf(CAROM_PI / 12)), 1e-4 * radius);
        check_closed_and_convex(hull, points, 24, 1e-4f * radius);
        carom_hull_destroy(&heap, hull);
    }
}

static void points_in_faces_and_along_edges_are_dropped(void **state) {
    (void)state;
    random_source random = {3};
    carom_heap heap = {0};
    for (int trial = 0; trial < 200; trial++) {
        const versors rotation = trial == 0 ? quat_identity() : random_rotation(&random);
        vec3s points[128]; /* a grid of 4 by 4 by 4, twice over */
        for (int i = 0; i < 128; i++) {
            points[i] = quat_rotate(rotation, v3((float)(i & 3), (float)(i >> 2 & 3), (float)(i >> 4 & 3)));
        }
        carom_hull *hull = carom_hull_create(&heap, points, 128, NULL);
        assert_non_null(hull);
        assert_int_equal(hull->vertex_count, 8);
        assert_int_equal(hull->face_count, 6);
        check_rebuilds_as_itself(&heap, hull);
        carom_hull_destroy(&heap, hull);
    }
}

static void fill_box(vec3s points[8], vec3s half) {
    for (int i = 0; i < 8; i++) {
        points[i] = v3_mul(half, v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    }
}

static void a_wide_thin_sheet_keeps_both_sides(void **state) {
    (void)state;
    carom_heap heap = {0};
    vec3s points[8];
    fill_box(points, v3(1000, 0.0005f, 1000));
    carom_hull *hull = carom_hull_create(&heap, points, 8, NULL);
    assert_non_null(hull);
    assert_int_equal(hull->face_count, 6);
    assert_near(hull->inner_radius, 0.0005, 1e-8);
    carom_hull_destroy(&heap, hull);
}

static void check_refused(const vec3s *points, size_t count, const char *cause) {
    carom_heap heap = {0};
    carom_error error = {0};
    assert_null(carom_hull_create(&heap, points, count, &error));
    assert_int_equal(error.status, CAROM_ERROR_INVALID);
    assert_mentions(error.message, cause);
    assert_int_equal(heap.used, 0);
}

static void points_with_no_volume_are_refused(void **state) {
    (void)state;
    random_source random = {4};
    const vec3s halves[] = {v3(0, 0, 0), v3(1, 0, 0), v3(1, 0, 1), v3(1, 1e-9f, 1)};
    vec3s points[8];
    for (int trial = 0; trial < 200; trial++) {
        fill_box(points, halves[trial % 4]);
        const versors rotation = trial < 4 ? quat_identity() : random_rotation(&random);
        for (int i = 0; i < 8; i++) {
            points[i] = quat_rotate(rotation, points[i]);
        }
        check_refused(points, 8, "no volume");
    }
    fill_box(points, v3_all(1));
    check_refused(points, 3, "at least 4");
    points[5].y = NAN;
    check_refused(points, 8, "point 5");
}

static void *allocate_while_allowed(void *user, size_t size, size_t alignment) {
    int *allowed = user;
    return (*allowed)-- > 0 ? aligned_alloc(alignment, size) : NULL;
}

static void release(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    free(block);
}

static void running_out_of_memory_is_a_clean_error(void **state) {
    (void)state;
    vec3s points[8];
    fill_box(points, v3_all(1));
    for (int limit = 0;; limit++) {
        int allowed = limit;
        carom_heap heap = {.allocator = {allocate_while_allowed, release, &allowed}};
        carom_error error = {0};
        carom_hull *hull = carom_hull_create(&heap, points, 8, &error);
        assert_int_equal(error.status, hull ? CAROM_OK : CAROM_ERROR_MEMORY);
        carom_hull_destroy(&heap, hull);
        assert_int_equal(heap.used, 0);
        if (error.status == CAROM_OK) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_clouds_are_enclosed_at_any_scale),
        cmocka_unit_test(a_turned_prism_has_whole_faces),
        cmocka_unit_test(points_in_faces_and_along_edges_are_dropped),
        cmocka_unit_test(a_wide_thin_sheet_keeps_both_sides),
        cmocka_unit_test(points_with_no_volume_are_refused),
        cmocka_unit_test(running_out_of_memory_is_a_clean_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
