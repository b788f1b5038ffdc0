#include "scene/hindsight.h"

#include <string.h>

#include "geometry/vector.h"
#include "scene/kept_poses.h"
#include "scene/scene.h"

void carom_hindsight_free(carom_hindsight *hindsight, carom_heap *heap) {
    carom_free(heap, &hindsight->bodies);
    carom_free(heap, &hindsight->particles);
}

static void keep_bodies(carom_hindsight *hindsight, carom_heap *heap, const carom_world *world) {
    hindsight->bodies.count = 0;
    if (!carom_renew(heap, &hindsight->bodies, carom_body_slot_count(world))) return;
    carom_body_read_places(world, 0, hindsight->bodies.count, hindsight->bodies.items, NULL);
}

static void keep_particles(carom_hindsight *hindsight, carom_heap *heap, const carom_world *world) {
    hindsight->particles.count = 0;
    for (carom_particle particle = carom_particle_next(world, (carom_particle){0}); particle.generation != 0;
         particle = carom_particle_next(world, particle)) {
        if (!carom_reserve(heap, &hindsight->particles, (size_t)particle.slot + 1)) return;
        while (hindsight->particles.count < particle.slot) {
            carom_append(&hindsight->particles, (carom_particle_place){0});
        }
        const carom_particle_place place = {carom_particle_position(world, particle), particle.generation};
        carom_append(&hindsight->particles, place);
    }
}

/* What there is no memory to keep is drawn where it is at present. */
void carom_scene_keep_poses(carom_scene *scene) {
    keep_bodies(&scene->hindsight, &scene->heap, scene->world);
    keep_particles(&scene->hindsight, &scene->heap, scene->world);
}

void carom_scene_keep_body_at(carom_scene *scene, carom_body body, carom_pose pose) {
    if (body.slot >= scene->hindsight.bodies.count) return;
    scene->hindsight.bodies.items[body.slot] = (carom_body_place){pose.rotation, pose.position, body.generation};
}

void carom_scene_keep_particle_at(carom_scene *scene, carom_particle particle, vec3s position) {
    if (particle.slot >= scene->hindsight.particles.count) return;
    scene->hindsight.particles.items[particle.slot] = (carom_particle_place){position, particle.generation};
}

vec3s carom_scene_particle_position(const carom_scene *scene, carom_particle particle, float blend) {
    const vec3s present = carom_particle_position(scene->world, particle);
    if (particle.slot >= scene->hindsight.particles.count) return present;
    const carom_particle_place *kept = &scene->hindsight.particles.items[particle.slot];
    if (kept->generation != particle.generation) return present;
    return v3_add_scaled(present, v3_sub(kept->position, present), 1 - blend);
}

static void add_flash(carom_hindsight *hindsight, carom_flash flash) {
    if (hindsight->flash_count == CAROM_MOST_FLASHES) {
        hindsight->flash_count--;
        memmove(hindsight->flashes, hindsight->flashes + 1, hindsight->flash_count * sizeof flash);
    }
    hindsight->flashes[hindsight->flash_count++] = flash;
}

void carom_hindsight_watch(carom_hindsight *hindsight, const carom_world *world, double start_time) {
    /* Those from before a rewind may not happen again. */
    while (hindsight->flash_count > 0 && hindsight->flashes[hindsight->flash_count - 1].time >= start_time) {
        hindsight->flash_count--;
    }
    size_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type != CAROM_EVENT_EXPLOSION) continue;
        add_flash(hindsight, (carom_flash){events[i].point, events[i].radius, start_time});
    }
}

const carom_flash *carom_scene_flashes(const carom_scene *scene, size_t *count) {
    *count = scene->hindsight.flash_count;
    return scene->hindsight.flashes;
}
