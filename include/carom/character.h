/* Characters: upright capsules that move by sweeping. Each has a kinematic body, a little smaller than itself, which
 * other things bump into and which is also its handle. Removing that body removes the character, and its filter
 * decides what the character meets. Up is +Y. docs/characters.md has more. */
#ifndef CAROM_CHARACTER_H
#define CAROM_CHARACTER_H

#include <carom/query.h>

CAROM_BEGIN_DECLS

/* Start from carom_default_physique(), since zero is a real value for some of these. */
typedef struct carom_physique {
    float height;      /* m, at least twice the radius; 1.8 */
    float radius;      /* m; 0.3 */
    float step_height; /* m; 0.3 */
    float max_slope;   /* rad, below a right angle; 0.785 */
    float mass;        /* kg, with which it weighs on what it stands on; 80 */
    float strength;    /* N, the most with which it pushes; 500 */
    float jump_speed;  /* m/s; 4.5 */
} carom_physique;

carom_physique carom_default_physique(void);

typedef struct carom_character_desc {
    const char *name;               /* copied; may be NULL */
    vec3s position;                 /* of its feet */
    vec3s walk;                     /* a velocity to keep up, over whatever it stands on; Y is ignored */
    vec3s flight;                   /* a velocity on top of that, which it keeps until it lands */
    const carom_physique *physique; /* NULL: the default */
    const carom_filter *filter;     /* NULL: on the first layer, meeting all */
    uint64_t user;
} carom_character_desc;

typedef struct carom_character_info {
    carom_physique physique;
    vec3s position; /* of its feet */
    vec3s velocity; /* over the last step */
    vec3s walk;
    vec3s flight; /* the part of its velocity that it keeps in the air */
    bool jumping; /* it has been told to, and is yet to leave the ground */

    /* All are zero in the air. */
    bool grounded;
    carom_body ground; /* zero on a structure */
    carom_spot spot;
    vec3s point, normal; /* where it stands */
} carom_character_info;

/* Returns its body, or the zero handle on failure. */
carom_body carom_character_create(carom_world *world, const carom_character_desc *desc, carom_error *error);

bool carom_character_exists(const carom_world *world, carom_body character); /* false for any other body */
size_t carom_character_count(const carom_world *world);

/* The character that was made after this one, which must still exist. Start from the zero handle, which is also
 * returned at the end. */
carom_body carom_character_next(const carom_world *world, carom_body character);

bool carom_character_get(const carom_world *world, carom_body character, carom_character_info *info,
                         carom_error *error);

bool carom_character_set_walk(carom_world *world, carom_body character, vec3s walk, carom_error *error);
bool carom_character_set_position(carom_world *world, carom_body character, vec3s feet, carom_error *error);
bool carom_character_set_physique(carom_world *world, carom_body character, carom_physique physique,
                                  carom_error *error);

/* Throws it: it leaves the ground, and keeps this velocity, on top of its walk, until it lands. */
bool carom_character_set_flight(carom_world *world, carom_body character, vec3s flight, carom_error *error);

/* It jumps as soon as it has ground under its feet, if that is within a tenth of a second. */
bool carom_character_jump(carom_world *world, carom_body character, carom_error *error);

CAROM_END_DECLS
#endif
