#include "app/report/order.h"

static bool is_from_file(const carom_scene *scene, carom_thing thing) {
    return carom_scene_id_of(scene, thing) != 0 && carom_thing_owner(scene, thing).generation == 0;
}

bool carom_report_next(carom_report_walk *walk) {
    for (;;) {
        walk->thing = carom_thing_next(walk->scene, walk->kind, walk->thing);
        if (walk->thing.generation == 0) {
            if (walk->past_the_file) return false;
            walk->past_the_file = true;
        } else if (is_from_file(walk->scene, walk->thing) != walk->past_the_file) {
            return true;
        }
    }
}
