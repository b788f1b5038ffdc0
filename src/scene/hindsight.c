#include "scene/hindsight.h"

#include "scene/scene.h"

void carom_hindsight_free(carom_hindsight *hindsight, carom_heap *heap) {
    carom_free(heap, &hindsight->bodies);
}

static void keep_bodies(carom_hindsight *hindsight, carom_heap *heap, const carom_world *world) {
    hindsight->bodies.count = 0;
    if (!carom_renew(heap, &hindsight->bodies, carom_body_slot_count(world))) return;
    carom_body_read_places(world, 0, hindsight->bodies.count, hindsight->bodies.items, NULL);
}

/* What there is no memory to keep is drawn where it is at present. */
void carom_scene_keep_poses(carom_scene *scene) {
    keep_bodies(&scene->hindsight, &scene->heap, scene->world);
}
