/* What the functions that change a world between steps have in common. Each checks its arguments, then reserves
 * memory, and only then changes anything, so that a failure leaves no trace. */
#ifndef CAROM_PHYSICS_EDIT_H
#define CAROM_PHYSICS_EDIT_H

#include "base/error.h"
#include "physics/world.h"

/* How a message refers to a body, or to a thing of another kind. */
typedef struct carom_mention {
    char text[160];
} carom_mention;

carom_mention carom_mention_named(const char *kind, const char *name, uint32_t slot);
carom_mention carom_mention_body(const char *name, uint32_t slot);
carom_mention carom_mention_of(const carom_state *state, uint32_t slot);

/* Each of these fails with "`what`: `field` is ...". */
bool carom_check_finite(const char *what, const char *field, float value, carom_error *error);
bool carom_check_positive(const char *what, const char *field, float value, carom_error *error);
bool carom_check_not_negative(const char *what, const char *field, float value, carom_error *error);
bool carom_check_vector(const char *what, const char *field, vec3s value, carom_error *error);
bool carom_check_pose(const char *what, carom_pose pose, carom_error *error);
bool carom_check_material(const char *what, carom_material material, carom_error *error);
bool carom_check_damping(const char *what, carom_damping damping, carom_error *error);
bool carom_check_mass(const char *what, const carom_mass *mass, carom_error *error);
bool carom_check_type(const char *what, carom_body_type type, const carom_shape *shape, carom_error *error);
bool carom_check_velocity(const char *what, carom_body_type type, vec3s velocity, vec3s spin, carom_error *error);
bool carom_fail_stale(const char *kind, uint32_t slot, uint32_t generation, carom_error *error);
bool carom_check_body(const carom_world *world, carom_body body, carom_error *error);
bool carom_check_joint(const carom_world *world, carom_joint joint, carom_error *error);

/* For a slot that is used again. Zero is kept for the handle of nothing. */
static inline uint32_t carom_next_generation(uint32_t generation) {
    return generation == UINT32_MAX ? 1 : generation + 1;
}

/* Makes room for whatever the functions below may need in one edit. */
bool carom_reserve_edit(carom_world *world, carom_error *error);

/* A body's island joins the next step, and it counts as having just moved. */
void carom_wake_body(carom_world *world, uint32_t slot);
void carom_wake_all(carom_world *world);

/* Wakes the bodies and the structures whose boxes meet `box`. */
void carom_wake_within(carom_world *world, carom_aabb box);

/* Wakes a body and all that touches it or is joined to it, and has its pairs looked at afresh. */
void carom_disturb(carom_world *world, uint32_t slot);

/* Brings a body's box, and the tree that it is in, into line with its type and motion. */
void carom_refresh_body(carom_world *world, uint32_t slot);

/* Fills in all that follows from a body's type, shape, mass and damping. Its shape stays where it is. */
void carom_fit_body(carom_state *state, uint32_t slot, const carom_mass *mass);

/* Puts a body's shape at `pose`. */
void carom_place_body(carom_state *state, uint32_t slot, carom_pose pose);
carom_pose carom_pose_of(const carom_state *state, uint32_t slot);
carom_body_type carom_type_of(const carom_state *state, uint32_t slot);
void carom_set_type(carom_state *state, uint32_t slot, carom_body_type type);

/* From a joint's anchor on a to its anchor on b. */
vec3s carom_joint_gap(const carom_state *state, const carom_joint_state *joint);

/* Takes a joint out of its bodies' lists and frees its slot. */
void carom_unlink_joint(carom_world *world, uint32_t index);

#endif
