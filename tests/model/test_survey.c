/* A model's bounding volumes, solid and defects. */
#include <stdio.h>

#include "model/fixture.h"

typedef struct block {
    vec3s center, size;
    unsigned turned_faces, missing_faces; /* a bit for each of the six */
} block;

enum { INSIDE_OUT = 0x3F };

static const carom_model *load_blocks(const block *blocks, size_t count, carom_up_axis up) {
    static const int FACES[6][4] = {{0, 2, 3, 1}, {0, 1, 5, 4}, {0, 4, 6, 2}, {4, 5, 7, 6}, {2, 6, 7, 3}, {1, 3, 7, 5}};
    FILE *file = fopen("blocks.obj", "w");
    assert_non_null(file);
    for (const block *item = blocks; item < blocks + count; item++) {
        (void)fprintf(file, "o block%d\n", (int)(item - blocks));
        for (int i = 0; i < 8; i++) {
            const vec3s signs = v3(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f);
            const vec3s corner = v3_add(item->center, v3_mul(signs, item->size));
            (void)fprintf(file, "v %.9g %.9g %.9g\n", corner.x, corner.y, corner.z);
        }
        for (int i = 0; i < 6; i++) {
            const int *face = FACES[i], second = item->turned_faces & (1U << i) ? 3 : 1;
            if (item->missing_faces & (1U << i)) continue;
            (void)fprintf(file, "f %d %d %d %d\n", face[0] - 8, face[second] - 8, face[2] - 8, face[4 - second] - 8);
        }
    }
    assert_int_equal(fclose(file), 0);
    return load_with("blocks.obj", (carom_model_options){.up = up});
}

static carom_mesh_solid survey_blocks(const block *blocks, size_t count, carom_mesh_defects *defects) {
    const carom_model *model = load_blocks(blocks, count, CAROM_UP_Y);
    carom_mesh_solid solid;
    assert_true(carom_model_survey(model->meshes, model->mesh_count, defects, &solid, NULL));
    return solid;
}

static void box_far_away_has_the_inertia_of_a_box_whichever_way_it_faces(void **state) {
    (void)state;
    for (unsigned inverted = 0; inverted < 2; inverted++) {
        carom_mesh_defects defects;
        const block box = {v3(1000, 2000, -500), v3(1, 2, 3), inverted * INSIDE_OUT, 0};
        const carom_mesh_solid solid = survey_blocks(&box, 1, &defects);
        assert_int_equal(defects.inverted_pieces, inverted);
        assert_int_equal(defects.pieces, 1);
        assert_near(solid.volume, 6, 1e-9);
        assert_vec3_near(solid.center, box.center, 1e-4);
        assert_near(solid.inertia[0][0], 6.0 * (4 + 9) / 12, 1e-9);
        assert_near(solid.inertia[2][2], 6.0 * (1 + 4) / 12, 1e-9);
        assert_near(solid.inertia[0][1], 0, 1e-9);
    }
}

static void inverted_block_is_a_hollow_only_inside_another(void **state) {
    (void)state;
    carom_mesh_defects defects;
    block blocks[] = {{v3_zero(), v3_all(4), 0, 0}, {v3(1, 1, 0), v3_all(1), INSIDE_OUT, 0}};
    const carom_mesh_solid hollow = survey_blocks(blocks, 2, &defects);
    assert_int_equal(defects.inverted_pieces, 0);
    assert_near(hollow.volume, 63, 1e-9);
    assert_near(hollow.center.x, -1.0 / 63, 1e-6);

    blocks[1].center = v3(5, 5, 0);
    const carom_mesh_solid apart = survey_blocks(blocks, 2, &defects);
    assert_int_equal(defects.inverted_pieces, 1);
    assert_int_equal(defects.pieces, 2);
    assert_near(apart.volume, 65, 1e-9);
    assert_near(apart.inertia[0][1], -25.0 * 64 / 65, 1e-9); /* the reduced mass times x y */
}

static void missing_or_turned_face_leaves_no_solid(void **state) {
    (void)state;
    carom_mesh_defects defects;
    assert_false(survey_blocks(&(block){.size = v3_all(1), .missing_faces = 1}, 1, &defects).exists);
    assert_int_equal(defects.open_edges, 4);
    assert_int_equal(defects.flipped_edges, 0);
    assert_false(survey_blocks(&(block){.size = v3_all(1), .turned_faces = 1}, 1, &defects).exists);
    assert_int_equal(defects.open_edges, 0);
    assert_int_equal(defects.flipped_edges, 4);
}

static void volumes_are_fitted_once_to_each_mesh_and_to_the_whole(void **state) {
    (void)state;
    const block blocks[] = {{v3_zero(), v3_all(1), 0, 0}, {v3(3, 0, 0), v3_all(1), 0, 0}};
    const carom_model *model = load_blocks(blocks, 2, CAROM_UP_Y);
    const carom_volume_set *whole = carom_model_volumes(model, CAROM_WHOLE_MODEL, NULL);
    assert_ptr_equal(whole, carom_model_volumes(model, CAROM_WHOLE_MODEL, NULL));
    assert_vec3_near(whole->obb.size, v3(4, 1, 1), 1e-6);
    assert_vec3_near(carom_model_volumes(model, 1, NULL)->obb.center, v3(3, 0, 0), 1e-6);
    assert_null(carom_model_volumes(model, 2, NULL));

    carom_mesh_defects defects;
    const carom_mesh_solid solid = survey_blocks(blocks, 2, &defects);
    assert_near(carom_volume_tightness(whole, CAROM_VOLUME_HULL, &solid), 0.5, 1e-6);
}

static void each_up_axis_is_turned_to_y_without_mirroring(void **state) {
    (void)state;
    const float heights[CAROM_UP_AXIS_COUNT] = {20, 30, 10, -20, -30, -10};
    for (carom_up_axis up = CAROM_UP_Y; up < CAROM_UP_AXIS_COUNT; up++) {
        const carom_model *model = load_blocks(&(block){v3(10, 20, 30), v3_all(2), 0, 0}, 1, up);
        assert_near(aabb_center(model->aabb).y, heights[up], 1e-6);
        assert_near(signed_volume(model->meshes), 8, 0.01);
    }
}

static void obb_and_capsule_colliders_follow_a_slanted_rod(void **state) {
    (void)state;
    write_text("rod.obj", "v 0 0 0\nv 3 4 0\nv 2.92 4.06 0\nv -0.08 0.06 0\nf 1 2 3 4\n");
    const carom_model *model = load("rod.obj");
    carom_shape *box = carom_model_create_shape(model, CAROM_COLLIDER_OBB, v3_all(2), NULL);
    carom_shape *capsule = carom_model_create_shape(model, CAROM_COLLIDER_CAPSULE, v3_all(2), NULL);
    assert_near(carom_shape_mass(box, 1).mass, 10 * 0.2 * 0.01, 1e-5); /* thickened to 1 cm */
    assert_near(carom_shape_mass(capsule, 1).mass, CAROM_PI * 0.01 * 10, 0.006);
    assert_vec3_near(carom_shape_bounds(capsule, (carom_pose){0}).max, v3(6, 8.12f, 0.1f), 0.06);
    assert_vec3_near(carom_shape_bounds(box, (carom_pose){0}).max, v3(6, 8.12f, 0.005f), 1e-4);
    carom_shape_release(box);
    carom_shape_release(capsule);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        model_test(box_far_away_has_the_inertia_of_a_box_whichever_way_it_faces),
        model_test(inverted_block_is_a_hollow_only_inside_another),
        model_test(missing_or_turned_face_leaves_no_solid),
        model_test(volumes_are_fitted_once_to_each_mesh_and_to_the_whole),
        model_test(each_up_axis_is_turned_to_y_without_mirroring),
        model_test(obb_and_capsule_colliders_follow_a_slanted_rod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
