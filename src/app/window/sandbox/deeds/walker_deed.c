#include "app/window/sandbox/deeds/walker_deed.h"

bool carom_walker_deed_carry_out(carom_scene *scene, const carom_walker_deed *deed, carom_body *character,
                                 carom_error *error) {
    carom_world *world = carom_scene_world(scene);
    *character = deed->character;
    switch (deed->act) {
    case CAROM_WALKER_ADD:
        *character =
            carom_scene_add_character(scene, &(carom_character_desc){"visitor", .position = deed->vector}, NULL, error);
        return character->generation != 0;
    case CAROM_WALKER_WALK:
        return carom_character_set_walk(world, deed->character, deed->vector, error);
    case CAROM_WALKER_JUMP:
        return carom_character_jump(world, deed->character, error);
    case CAROM_WALKER_FACE:
        return carom_scene_face_character(scene, deed->character, deed->vector, error);
    case CAROM_WALKER_PLACE:
        return carom_character_set_position(world, deed->character, deed->vector, error);
    }
    return false;
}
