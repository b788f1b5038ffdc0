/* A move, turn, scaling or mirroring, as the gizmos make and the selection undergoes. */
#ifndef CAROM_EDITOR_VIEW_TRANSFORM_H
#define CAROM_EDITOR_VIEW_TRANSFORM_H

#include <carom/base.h>

/* It scales about the pivot, turns about the pivot, and then moves. */
typedef struct carom_transform {
    vec3s pivot;
    versors axes; /* along which it scales */
    vec3s scale;  /* a negative factor mirrors */
    versors turn;
    vec3s move;
} carom_transform;

carom_transform carom_transform_about(vec3s pivot); /* changes nothing */
carom_transform carom_transform_moving(vec3s move);

/* From a pose's frame to the world, and back. */
carom_transform carom_transform_out_of(carom_pose frame);
carom_transform carom_transform_into(carom_pose frame);

bool carom_transform_turns(const carom_transform *transform);
bool carom_transform_scales(const carom_transform *transform);
bool carom_transform_mirrors(const carom_transform *transform);

/* Each of these leaves the bits of what does not change, and takes the rounding error off what lands on a round
 * number, so that files stay tidy. */
vec3s carom_transform_point(const carom_transform *transform, vec3s point);
vec3s carom_transform_direction(const carom_transform *transform, vec3s direction); /* keeps its length */
vec3s carom_transform_spin(const carom_transform *transform, vec3s spin);           /* a mirror reverses its sense */

/* A rotation cannot be mirrored, so the thing is also flipped along its own X, about which most are symmetric. */
versors carom_transform_rotation(const carom_transform *transform, versors rotation);

/* How much a thing with that rotation is stretched along each of its own axes. */
vec3s carom_transform_stretch(const carom_transform *transform, versors rotation);

/* The nearest multiple of `step`; with a step of zero, the number itself. */
float carom_snap(float number, float step);

/* Takes a number that is within rounding error of four decimals to them. `magnitude` is that of its inputs. */
float carom_tidy(float number, float magnitude);

/* Rotations as the property panel shows them: angles about X, Y and Z, applied in the order Z, X, Y. */
vec3s carom_angles_of(versors rotation);
versors carom_rotation_of(vec3s angles);
versors carom_rotation_about(vec3s unit_axis, float angle);

#endif
