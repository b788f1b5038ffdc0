/* A bench for experiments in mechanics. An experiment is repeated over many shapes and sizes, each time in a fresh
 * world. A reading that is out of bounds is reported with its case, and fails the test when all cases have run. */
#ifndef CAROM_TESTS_PHYSICS_LAB_H
#define CAROM_TESTS_PHYSICS_LAB_H

#include <carom/physics.h>

#include "geometry/vector.h"
#include "support/check.h"

#define LAB_GRAVITY 9.81f
#define LAB_STEP (1.0f / 60)
#define LAB_DEGREE (CAROM_PI / 180)
#define LAB_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define lab_test(test) cmocka_unit_test_teardown(test, lab_finish)
#define lab_expect_below(value, limit) lab_expect(value, -INFINITY, limit, #value, __LINE__)
#define lab_expect_above(value, limit) lab_expect(value, limit, INFINITY, #value, __LINE__)
#define lab_expect_near(value, right, tolerance)                                                                       \
    lab_expect(value, (right) - (tolerance), (right) + (tolerance), #value, __LINE__)
#define lab_expect_share(value, right, share) lab_expect_near(value, right, (share)*fabs((double)(right)))

typedef struct lab_setup {
    bool weightless, sleep;
    float friction, restitution, rolling_resistance; /* of every body that is not given a material */
    float timestep;                                  /* zero: LAB_STEP */
} lab_setup;

typedef enum lab_form { LAB_SPHERE, LAB_BOX, LAB_CAPSULE, LAB_CYLINDER, LAB_HULL, LAB_COMPOUND, LAB_FORMS } lab_form;
extern const char *const lab_form_names[LAB_FORMS];

typedef enum lab_ground { LAB_SLAB, LAB_HULL_SLAB, LAB_MESH, LAB_PAVING, LAB_GROUNDS } lab_ground;
extern const char *const lab_ground_names[LAB_GROUNDS];

/* Ends the last case and begins the next, whose name is formatted as by printf. */
__attribute__((format(printf, 2, 3))) void lab_begin(lab_setup setup, const char *format, ...);
carom_world *lab_world(void);
void lab_expect(double value, double low, double high, const char *what, int line);
int lab_finish(void **state);

/* Shapes last until the case ends. */
carom_shape *lab_shape(carom_shape_desc desc);
carom_shape *lab_sphere(float radius);
carom_shape *lab_box(float x, float y, float z);
carom_shape *lab_capsule(float radius, float height);
carom_shape *lab_cylinder(float radius, float height);
carom_shape *lab_prism(int sides, float bottom_radius, float top_radius, float height); /* a hull along Y */
carom_shape *lab_box_hull(float x, float y, float z);
carom_shape *lab_grid(int cells_x, int cells_z, float cell); /* a flat mesh around the origin */
carom_shape *lab_specimen(lab_form form, float size);        /* `size` is its greatest length along an axis */

carom_body lab_add(carom_body_desc desc);
carom_body lab_fix(carom_shape *shape, vec3s position, versors rotation);
carom_joint lab_join(carom_joint_desc desc);

/* A square of static ground whose top passes through the origin. Meshes and pavings have 8 x 8 cells. */
carom_body lab_lay_ground(lab_ground ground, float width, versors rotation);

/* A specimen in a stable pose, with its lowest point at the height of `place`. */
carom_body_desc lab_lying(lab_form form, float size, vec3s place);

versors lab_turn(vec3s axis, float angle);
void lab_step(void);
void lab_run(float seconds);

carom_body_info lab_body(carom_body body);
carom_joint_info lab_joint(carom_joint joint);
float lab_speed(carom_body body);
float lab_lowest(carom_body body);    /* the height of its lowest point */
float lab_gap(carom_joint joint);     /* between its anchors */
float lab_support(carom_body ground); /* the upward force of its contacts, N */

/* Totals over the dynamic bodies. The energy includes that of height, and the angular momentum is about the origin. */
float lab_energy(void);
vec3s lab_momentum(void);
vec3s lab_angular_momentum(void);

#endif
