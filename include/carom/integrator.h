/* Integrators move the centres of the bodies that have no contact or joint. The rest belong to the solver. */
#ifndef CAROM_INTEGRATOR_H
#define CAROM_INTEGRATOR_H

#include <carom/world.h>

CAROM_BEGIN_DECLS

/* Point masses to advance together. Each position is measured from where its body began the step, so that small
 * moves keep their precision far from the origin. */
typedef struct carom_system carom_system;
struct carom_system {
    size_t count;
    vec3s *positions, *velocities;
    vec3s *scratch; /* `scratch_arrays` arrays of `count` vectors, end to end */

    /* The acceleration of every body, were they all in the given state `time` seconds into this substep. */
    void (*accelerate)(const carom_system *system, const vec3s *positions, const vec3s *velocities, float time,
                       vec3s *accelerations);
    void *context; /* for `accelerate` */
};

struct carom_integrator {
    const char *name;
    uint32_t scratch_arrays;

    /* Advances by one substep of `h` seconds. Independent systems may be advanced at once on different threads. */
    void (*advance)(const carom_system *system, float h);
};

extern const carom_integrator carom_semi_implicit_euler; /* "semi-implicit-euler" */
extern const carom_integrator carom_explicit_euler;      /* "explicit-euler" */
extern const carom_integrator carom_verlet;              /* "verlet", in its velocity form */
extern const carom_integrator carom_rk4;                 /* "rk4" */

CAROM_END_DECLS
#endif
