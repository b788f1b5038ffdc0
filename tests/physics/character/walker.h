/* Characters in the lab. */
#ifndef CAROM_TESTS_PHYSICS_CHARACTER_WALKER_H
#define CAROM_TESTS_PHYSICS_CHARACTER_WALKER_H

#include "physics/structure/rig.h"

carom_body add_character(vec3s feet, vec3s walk);
carom_character_info character_info(carom_body character);

#endif
