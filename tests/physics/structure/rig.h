/* Shorthands for experiments on structures, in the lab's world. */
#ifndef CAROM_TESTS_PHYSICS_STRUCTURE_RIG_H
#define CAROM_TESTS_PHYSICS_STRUCTURE_RIG_H

#include <carom/builder.h>

#include "physics/lab.h"

carom_particle rig_particle(carom_particle_desc desc); /* a zero mass, radius or filter is the default */
carom_particle rig_point(vec3s position);
carom_particle rig_pin(vec3s position);
carom_stick rig_stick(carom_stick_desc desc);
carom_stick rig_rod(carom_particle a, carom_particle b);

/* Joins two particles by a straight rope of new ones, and returns its middle particle. */
carom_particle rig_rope(carom_particle from, carom_particle to, int segments, carom_particle_desc each);

carom_particle rig_named(const char *name);
vec3s rig_position(carom_particle particle);
vec3s rig_velocity(carom_particle particle);
carom_particle_info rig_info(carom_particle particle);
carom_stick_info rig_stick_info(carom_stick stick);
float rig_length(carom_stick stick);
void rig_throw(carom_particle particle, vec3s velocity);
void rig_throw_all(vec3s velocity);

/* Totals over the free particles and the dynamic bodies, as the lab's. */
float rig_energy(void);
vec3s rig_momentum(void);
vec3s rig_angular_momentum(void);

float rig_lowest(void);  /* the height of the lowest point of any particle */
float rig_fastest(void); /* the speed of the fastest particle */
vec3s rig_support(void); /* the sum of the pins' reactions */

#endif
