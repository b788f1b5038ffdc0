#include "physics/character/walker.h"

carom_body add_character(vec3s feet, vec3s walk) {
    const carom_body body =
        carom_character_create(lab_world(), &(carom_character_desc){.position = feet, .walk = walk}, NULL);
    assert_int_not_equal(body.generation, 0);
    return body;
}

carom_character_info character_info(carom_body character) {
    carom_character_info info;
    assert_true(carom_character_get(lab_world(), character, &info, NULL));
    return info;
}
