/* Shorthands for tests of a world. Each fails the test if the engine refuses. */
#ifndef CAROM_TESTS_PHYSICS_FIXTURE_H
#define CAROM_TESTS_PHYSICS_FIXTURE_H

#include <carom/physics.h>

#include "physics/shape/samples.h"

#define GRAVITY 9.81f
#define TIMESTEP (1.0f / 60)

/* Worlds on one thread. */
carom_world *world_with(carom_settings settings);
carom_world *default_world(void);
carom_world *weightless_world(void);

/* For cmocka: a test listed with one of these gets a world in its state. */
int set_up_world(void **state);
int set_up_weightless_world(void **state);
int tear_down_world(void **state);
#define world_test(test) cmocka_unit_test_setup_teardown(test, set_up_world, tear_down_world)
#define weightless_test(test) cmocka_unit_test_setup_teardown(test, set_up_weightless_world, tear_down_world)

/* Takes over the caller's reference to the shape, so that `.shape = sample_sphere(1)` leaks nothing. */
carom_body add_body(carom_world *world, carom_body_desc desc);
carom_body add_ball(carom_world *world, float radius, vec3s position);
carom_body add_cube(carom_world *world, float edge, vec3s position);
carom_body add_static_box(carom_world *world, vec3s size, vec3s position);
carom_body add_floor(carom_world *world); /* 200 m square, with its top at y = 0 */
carom_joint add_joint(carom_world *world, carom_joint_desc desc);

void run_steps(carom_world *world, int steps);
void run_seconds(carom_world *world, float seconds); /* to the nearest step */

vec3s position_of(const carom_world *world, carom_body body);
carom_body_info body_info(const carom_world *world, carom_body body);
carom_joint_info joint_info(const carom_world *world, carom_joint joint);

/* Of the last step. The first is NULL if there is none. */
size_t count_events(const carom_world *world, carom_event_type type);
const carom_event *first_event(const carom_world *world, carom_event_type type);

/* An allocator that keeps count, and refuses on demand. It fills new blocks with junk. */
typedef struct memory_meter {
    size_t requests;      /* so far, refused or not */
    size_t blocks, bytes; /* held now */
    size_t refuse;        /* the number of the request to refuse, counting from 1; zero: none */
} memory_meter;

carom_allocator metered_allocator(memory_meter *meter);

#endif
