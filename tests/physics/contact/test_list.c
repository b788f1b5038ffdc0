/* The contacts that the host can list. */
#include <cglm/struct.h>

#include "physics/fixture.h"

enum { MOST_CONTACTS = 16 };
enum { PLUS_X, MINUS_X, PLUS_Y }; /* the first faces of a box */

static float force_between(const carom_world *world, carom_body body, carom_body other, vec3s normal) {
    carom_contact contacts[MOST_CONTACTS];
    const size_t count = carom_body_contacts(world, body, contacts, MOST_CONTACTS);
    assert_in_range(count, 1, MOST_CONTACTS);
    float force = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(carom_body_equal(contacts[i].body, body));
        if (!carom_body_equal(contacts[i].other, other)) continue;
        assert_vec3_near(contacts[i].normal, normal, 1e-3);
        force += contacts[i].force;
    }
    return force;
}

static carom_contact only_contact(const carom_world *world, carom_body body) {
    carom_contact contact;
    assert_int_equal(carom_body_contacts(world, body, &contact, 1), 1);
    return contact;
}

static void each_contact_of_a_stack_bears_the_weight_above_it_even_asleep(void **state) {
    carom_world *world = *state;
    const carom_body floor = add_floor(world);
    const carom_body cube =
        add_body(world, (carom_body_desc){.shape = sample_box(v3(1, 1, 1)), .mass = 5, .position = v3(0, 0.5f, 0)});
    const carom_body top = add_body(
        world, (carom_body_desc){.shape = sample_box(v3(0.5f, 0.5f, 0.5f)), .mass = 2, .position = v3(0, 1.25f, 0)});
    run_seconds(world, 2);
    assert_true(carom_body_asleep(world, cube));
    assert_near(force_between(world, cube, floor, v3(0, 1, 0)), 7 * GRAVITY, 0.3);
    assert_near(force_between(world, floor, cube, v3(0, -1, 0)), 7 * GRAVITY, 0.3);
    assert_near(force_between(world, cube, top, v3(0, -1, 0)), 2 * GRAVITY, 0.1);
    assert_int_equal(carom_world_contacts(world, NULL, 0), 8);
}

static void the_face_is_named_in_the_frame_of_the_other_body(void **state) {
    carom_world *world = *state;
    const versors onto_its_side = glms_quatv(GLM_PI_2f, v3(0, 0, -1)); /* its -x face looks up */
    add_body(world,
             (carom_body_desc){.shape = sample_box(v3(2, 2, 2)), .type = CAROM_BODY_STATIC, .rotation = onto_its_side});
    add_static_box(world, v3(2, 2, 2), v3(5, 0, 0));
    const carom_body on_turned = add_ball(world, 0.25f, v3(0.3f, 1.25f, 0.4f));
    const carom_body on_upright = add_ball(world, 0.25f, v3(5, 1.25f, 0));
    run_steps(world, 10);
    assert_int_equal(only_contact(world, on_turned).face, MINUS_X);
    assert_int_equal(only_contact(world, on_upright).face, PLUS_Y);
    assert_vec3_near(only_contact(world, on_turned).point, v3(0.3f, 1, 0.4f), 0.002);
}

static void the_face_of_a_mesh_is_its_triangle(void **state) {
    carom_world *world = *state;
    add_body(world, (carom_body_desc){.shape = sample_terrain(4, 0), .type = CAROM_BODY_STATIC});
    const carom_body ball = add_ball(world, 0.05f, v3(0.5f, 0.05f, 1.2f));
    run_steps(world, 10);
    const carom_contact contact = only_contact(world, ball);

    /* The triangle holds the point if the point is on the inner side of each edge. */
    const carom_shape_desc mesh = carom_shape_describe(carom_body_shape(world, contact.other));
    const uint32_t *corners = &mesh.triangles[3 * contact.face];
    for (int i = 0; i < 3; i++) {
        const vec3s from = mesh.points[corners[i]];
        const vec3s to = mesh.points[corners[(i + 1) % 3]];
        assert_above(v3_cross(v3_sub(to, from), v3_sub(contact.point, from)).y, 0);
    }
}

static void incidence_is_the_cosine_of_the_angle_of_approach(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 90; degrees += 20) {
        const float angle = glm_rad((float)degrees);
        carom_world *world = weightless_world();
        add_floor(world);
        const vec3s velocity = v3(5 * sinf(angle), -5 * cosf(angle), 0);
        const carom_body ball = add_body(
            world,
            (carom_body_desc){.shape = sample_sphere(0.25f), .position = v3(0, 0.255f, 0), .velocity = velocity});
        run_steps(world, 1);
        assert_near(only_contact(world, ball).incidence, cosf(angle), 0.01);
        carom_world_destroy(world);
    }
}

static void sliding_along_a_face_has_no_incidence(void **state) {
    carom_world *world = *state;
    add_floor(world);
    const carom_body ball = add_body(world, (carom_body_desc){.shape = sample_sphere(0.25f),
                                                              .material = &(carom_material){0},
                                                              .position = v3(0, 0.25f, 0),
                                                              .velocity = v3(3, 0, 0)});
    run_steps(world, 10);
    assert_near(only_contact(world, ball).incidence, 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(each_contact_of_a_stack_bears_the_weight_above_it_even_asleep),
        world_test(the_face_is_named_in_the_frame_of_the_other_body),
        world_test(the_face_of_a_mesh_is_its_triangle),
        cmocka_unit_test(incidence_is_the_cosine_of_the_angle_of_approach),
        world_test(sliding_along_a_face_has_no_incidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
