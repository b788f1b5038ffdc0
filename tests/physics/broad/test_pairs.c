#include "physics/fixture.h"

#include <string.h>

enum { BALLS = 300, SENSORS = 40 };

static float radius_of(uint32_t slot) {
    return 0.15f + 0.05f * (float)(slot % 5) + (slot < SENSORS ? 0.6f : 0);
}

/* Sensors of all three types, among solid balls. Each gets the slot of its index. */
static void scatter(carom_world *world, random_source *random, carom_body *bodies) {
    for (uint32_t i = 0; i < BALLS; i++) {
        carom_body_desc desc = {.shape = sample_sphere(radius_of(i)), .sensor = i < SENSORS};
        desc.type = desc.sensor ? (carom_body_type)(i % 3) : CAROM_BODY_DYNAMIC;
        desc.position = random_point(random, 4);
        if (desc.type != CAROM_BODY_STATIC && i % 4 != 0) desc.velocity = random_point(random, 3);
        bodies[i] = add_body(world, desc);
    }
}

static void follow_events(const carom_world *world, bool sensed[SENSORS][BALLS]) {
    size_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == CAROM_EVENT_SENSOR_BEGIN) sensed[events[i].a.slot][events[i].b.slot] = true;
        if (events[i].type == CAROM_EVENT_SENSOR_END) sensed[events[i].a.slot][events[i].b.slot] = false;
    }
}

static float gap_between(const vec3s *centers, uint32_t a, uint32_t b) {
    return v3_length(v3_sub(centers[a], centers[b])) - radius_of(a) - radius_of(b);
}

static void read_centers(const carom_world *world, const carom_body *bodies, vec3s *centers) {
    for (uint32_t i = 0; i < BALLS; i++) {
        centers[i] = position_of(world, bodies[i]);
    }
}

static void teleport_one(carom_world *world, random_source *random, const carom_body *bodies) {
    const carom_body body = bodies[random_below(random, BALLS)];
    assert_true(carom_body_set_pose(world, body, (carom_pose){.position = random_point(random, 4)}, NULL));
}

/* A collision can send a ball where no pair was foreseen, so a sensor has one step in which to catch up. */
static void sensors_find_every_overlap_that_brute_force_does(void **state) {
    carom_world *world = *state;
    random_source random = {5};
    carom_body bodies[BALLS];
    bool sensed[SENSORS][BALLS] = {0};
    scatter(world, &random, bodies);
    size_t overlaps = 0;
    for (int step = 0; step < 120; step++) {
        vec3s before[BALLS], after[BALLS];
        teleport_one(world, &random, bodies);
        read_centers(world, bodies, before);
        run_steps(world, 1);
        read_centers(world, bodies, after);
        follow_events(world, sensed);
        for (uint32_t a = 0; a < SENSORS; a++) {
            for (uint32_t b = SENSORS; b < BALLS; b++) {
                const float gaps[2] = {gap_between(before, a, b), gap_between(after, a, b)};
                if (max_of(gaps[0], gaps[1]) < -0.01f) assert_true(sensed[a][b]);
                if (min_of(gaps[0], gaps[1]) > 0.1f) assert_false(sensed[a][b]);
                overlaps += sensed[a][b];
            }
        }
    }
    assert_true(overlaps > 1000);
}

static void every_two_balls_that_overlap_have_a_contact(void **state) {
    static carom_contact contacts[BALLS * 8];
    static bool listed[BALLS][BALLS];
    carom_world *world = *state;
    random_source random = {6};
    carom_body bodies[BALLS];
    scatter(world, &random, bodies);
    size_t overlaps = 0;
    for (int step = 0; step < 120; step++) {
        vec3s before[BALLS], after[BALLS];
        teleport_one(world, &random, bodies);
        read_centers(world, bodies, before);
        run_steps(world, 1);
        read_centers(world, bodies, after);
        const size_t count = carom_world_contacts(world, contacts, BALLS * 8);
        memset(listed, 0, sizeof listed);
        for (const carom_contact *contact = contacts; contact < contacts + count; contact++) {
            listed[contact->body.slot][contact->other.slot] = listed[contact->other.slot][contact->body.slot] = true;
        }
        for (uint32_t a = SENSORS; a < BALLS; a++) {
            for (uint32_t b = a + 1; b < BALLS; b++) {
                if (gap_between(before, a, b) > -0.001f || gap_between(after, a, b) > -0.001f) continue;
                assert_true(listed[a][b]);
                overlaps++;
            }
        }
    }
    assert_true(overlaps > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        weightless_test(sensors_find_every_overlap_that_brute_force_does),
        weightless_test(every_two_balls_that_overlap_have_a_contact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
