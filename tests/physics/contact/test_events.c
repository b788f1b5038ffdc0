/* What a step tells the host. */
#include "physics/fixture.h"

/* The events of one type over some steps. */
typedef struct tally {
    size_t count;
    int step; /* of the first, counting from 1 */
    carom_event first;
} tally;

typedef struct diary {
    tally of[CAROM_EVENT_OVERLOAD + 1];
} diary;

static diary watch(carom_world *world, int steps) {
    diary seen = {0};
    for (int step = 1; step <= steps; step++) {
        run_steps(world, 1);
        size_t count = 0;
        const carom_event *events = carom_world_events(world, &count);
        for (size_t i = 0; i < count; i++) {
            tally *own = &seen.of[events[i].type];
            if (own->count == 0) *own = (tally){.step = step, .first = events[i]};
            own->count++;
        }
    }
    return seen;
}

static bool names(const carom_event *event, carom_body body) {
    return carom_body_equal(event->a, body) || carom_body_equal(event->b, body);
}

static vec3s normal_towards(const carom_event *hit, carom_body body) {
    return carom_body_equal(hit->b, body) ? hit->normal : v3_negate(hit->normal);
}

static carom_body throw_ball(carom_world *world, float radius, float mass, float restitution, vec3s position,
                             vec3s velocity) {
    const carom_material slippery = {.restitution = restitution};
    return add_body(world, (carom_body_desc){.shape = sample_sphere(radius),
                                             .mass = mass,
                                             .material = &slippery,
                                             .position = position,
                                             .velocity = velocity});
}

static carom_body add_sensor(carom_world *world, vec3s size) {
    return add_body(world, (carom_body_desc){.shape = sample_box(size), .type = CAROM_BODY_STATIC, .sensor = true});
}

static void a_slanting_hit_on_the_floor_has_its_point_normal_and_impulse(void **state) {
    (void)state;
    const float restitutions[] = {0, 0.5f, 1};
    for (size_t i = 0; i < sizeof restitutions / sizeof *restitutions; i++) {
        carom_world *world = weightless_world();
        add_floor(world);
        const carom_body ball = throw_ball(world, 0.25f, 3, restitutions[i], v3(0, 1.15f, 2), v3(3, -4, 0));

        /* It falls 0.9 m in 0.225 s, which is half way through the 14th step. */
        const tally hits = watch(world, 30).of[CAROM_EVENT_HIT];
        assert_int_equal(hits.count, 1);
        assert_int_equal(hits.step, 14);
        assert_vec3_near(hits.first.point, v3(3 * 0.225f, 0, 2), 3 * TIMESTEP);
        assert_near(hits.first.point.y, 0, 0.005);
        assert_vec3_near(normal_towards(&hits.first, ball), v3(0, 1, 0), 1e-4);
        assert_near(hits.first.speed, 4, 0.01);
        assert_near(hits.first.impulse, (1 + restitutions[i]) * 3 * 4, 0.2);
        carom_world_destroy(world);
    }
}

static void a_hit_between_two_balls_has_the_impulse_of_their_reduced_mass(void **state) {
    carom_world *world = *state;
    const vec3s line = v3(0.6f, 0, 0.8f);
    throw_ball(world, 0.5f, 2, 0.8f, v3_zero(), v3_scale(line, 5));
    const carom_body struck = throw_ball(world, 0.25f, 6, 0.8f, v3_scale(line, 1.7f), v3_zero());

    const tally hits = watch(world, 30).of[CAROM_EVENT_HIT];
    assert_int_equal(hits.count, 1);
    assert_vec3_near(hits.first.point, v3_scale(line, 1.7f - 0.25f), 0.02);
    assert_vec3_near(normal_towards(&hits.first, struck), line, 1e-3);
    assert_near(hits.first.impulse, 1.8 * (2.0 * 6 / (2 + 6)) * 5, 0.1);
    assert_near(6 * v3_length(carom_body_velocity(world, struck)), hits.first.impulse, 0.01);
}

static void a_gentle_touch_begins_a_contact_but_is_no_hit(void **state) {
    carom_world *world = *state;
    add_floor(world);
    const float speed = 0.8f * carom_world_settings(world).hit_speed;
    throw_ball(world, 0.25f, 1, 0, v3(0, 0.3f, 0), v3(0, -speed, 0));
    const diary seen = watch(world, 30);
    assert_int_equal(seen.of[CAROM_EVENT_CONTACT_BEGIN].count, 1);
    assert_int_equal(seen.of[CAROM_EVENT_HIT].count, 0);
}

/* Returns the light cube. */
static carom_body stack_heavy_on_light(carom_world *world, uint32_t substeps) {
    carom_settings settings = carom_default_settings();
    settings.substeps = substeps;
    assert_true(carom_world_set_settings(world, &settings, NULL));
    add_floor(world);
    const vec3s size = v3(0.5f, 0.5f, 0.5f);
    add_body(world, (carom_body_desc){.shape = sample_box(size), .mass = 1000, .position = v3(0, 0.75f, 0)});
    return add_body(world, (carom_body_desc){.shape = sample_box(size), .mass = 1, .position = v3(0, 0.25f, 0)});
}

static void too_few_substeps_raise_an_overload_whose_advice_cures_it(void **state) {
    const carom_body light = stack_heavy_on_light(*state, 4);
    const tally overloads = watch(*state, 60).of[CAROM_EVENT_OVERLOAD];
    assert_true(overloads.count > 0);
    assert_true(names(&overloads.first, light));

    const uint32_t cures[] = {overloads.first.substeps, 0};
    for (size_t i = 0; i < sizeof cures / sizeof *cures; i++) {
        carom_world *world = default_world();
        const carom_body held = stack_heavy_on_light(world, cures[i]);
        assert_int_equal(watch(world, 60).of[CAROM_EVENT_OVERLOAD].count, 0);
        assert_vec3_near(position_of(world, held), v3(0, 0.25f, 0), 0.005);
        carom_world_destroy(world);
    }
}

static void a_sensor_reports_entry_and_exit_and_pushes_nothing(void **state) {
    carom_world *world = *state;
    const carom_body ball = throw_ball(world, 0.25f, 1, 0, v3(-1.8f, 0, 0), v3(6, 0, 0));
    const carom_body sensor = add_sensor(world, v3(2, 2, 2));

    /* At 0.1 m a step, it is 5.5 steps from the near side and 30.5 from being clear of the far one. */
    const diary seen = watch(world, 40);
    assert_int_equal(seen.of[CAROM_EVENT_SENSOR_BEGIN].step, 6);
    assert_int_equal(seen.of[CAROM_EVENT_SENSOR_END].step, 31);
    for (carom_event_type type = 0; type <= CAROM_EVENT_OVERLOAD; type++) {
        const bool expected = type == CAROM_EVENT_SENSOR_BEGIN || type == CAROM_EVENT_SENSOR_END;
        const carom_event *event = &seen.of[type].first;
        assert_int_equal(seen.of[type].count, expected);
        if (expected) assert_true(carom_body_equal(event->a, sensor) && carom_body_equal(event->b, ball));
    }
    assert_vec3_near(carom_body_velocity(world, ball), v3(6, 0, 0), 0);
}

static void a_thin_sensor_notices_a_bullet_but_not_a_near_miss(void **state) {
    carom_world *world = *state;
    add_sensor(world, v3(0.001f, 1, 1));
    const carom_body bullet = throw_ball(world, 0.005f, 0.01f, 0, v3(-20, 0, 0), v3(500, 0, 0));
    throw_ball(world, 0.005f, 0.01f, 0, v3(-20, 0.52f, 0), v3(500, 0, 0));

    const diary seen = watch(world, 8);
    assert_int_equal(seen.of[CAROM_EVENT_SENSOR_BEGIN].count, 1);
    assert_int_equal(seen.of[CAROM_EVENT_SENSOR_BEGIN].step, 3);
    assert_true(names(&seen.of[CAROM_EVENT_SENSOR_BEGIN].first, bullet));
    assert_int_equal(seen.of[CAROM_EVENT_SENSOR_END].count, 1);
    assert_in_range(seen.of[CAROM_EVENT_SENSOR_END].step, 3, 4);
}

static void falling_asleep_in_a_sensor_ends_nothing_but_being_removed_does(void **state) {
    carom_world *world = *state;
    add_floor(world);
    add_sensor(world, v3(4, 4, 4));
    const carom_body cube = add_cube(world, 1, v3(0, 0.5f, 0));
    diary seen = watch(world, 120);
    assert_true(carom_body_asleep(world, cube));
    assert_int_equal(seen.of[CAROM_EVENT_SENSOR_BEGIN].count, 1);
    assert_int_equal(seen.of[CAROM_EVENT_SENSOR_END].count + seen.of[CAROM_EVENT_CONTACT_END].count, 0);

    assert_true(carom_body_remove(world, cube, NULL));
    seen = watch(world, 3);
    assert_int_equal(seen.of[CAROM_EVENT_SENSOR_END].count, 1);
    assert_int_equal(seen.of[CAROM_EVENT_CONTACT_END].count, 1);
    assert_true(names(&seen.of[CAROM_EVENT_SENSOR_END].first, cube));
}

static void bodies_can_be_removed_and_added_while_reading_events(void **state) {
    enum { BALLS = 40 };
    carom_world *world = *state;
    const carom_body floor = add_floor(world);
    for (int i = 0; i < BALLS; i++) {
        throw_ball(world, 0.25f, 1, 0, v3((float)i, 0.28f, 0), v3(0, -4, 0));
    }
    run_steps(world, 1);

    size_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    assert_int_equal(count, 2 * BALLS); /* each ball begins a contact, and hits */
    size_t removed = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(carom_body_equal(events[i].a, floor));
        carom_error error;
        if (carom_body_remove(world, events[i].b, &error)) {
            removed++;
            add_ball(world, 0.25f, v3((float)i, 5, 0));
        } else {
            assert_int_equal(error.status, CAROM_ERROR_STALE);
        }
    }
    assert_int_equal(removed, BALLS);
    assert_int_equal(carom_body_count(world), BALLS + 1);

    /* The contacts end under the old handles, which no new body has taken. */
    run_steps(world, 1);
    events = carom_world_events(world, &count);
    assert_int_equal(count, BALLS);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(events[i].type, CAROM_EVENT_CONTACT_END);
        assert_false(carom_body_exists(world, events[i].b));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slanting_hit_on_the_floor_has_its_point_normal_and_impulse),
        weightless_test(a_hit_between_two_balls_has_the_impulse_of_their_reduced_mass),
        weightless_test(a_gentle_touch_begins_a_contact_but_is_no_hit),
        world_test(too_few_substeps_raise_an_overload_whose_advice_cures_it),
        weightless_test(a_sensor_reports_entry_and_exit_and_pushes_nothing),
        weightless_test(a_thin_sensor_notices_a_bullet_but_not_a_near_miss),
        world_test(falling_asleep_in_a_sensor_ends_nothing_but_being_removed_does),
        weightless_test(bodies_can_be_removed_and_added_while_reading_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
