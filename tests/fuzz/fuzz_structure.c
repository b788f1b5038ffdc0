/* Structure files: placed in a bare world and in a scene, run, and taken out again. */
#include "harness.h"

#define INPUT "structure.json"

static const carom_structure_desc placement = {
    .name = "placed", .pose = {{{1, 2, 3}}, {{0, 0.6f, 0, 0.8f}}}, .velocity = {{0, -1, 0}}, .scale = 2};

static void require_no_particles(const carom_world *world) {
    const carom_stats stats = carom_world_stats(world);
    require(stats.particles == 0 && stats.sticks == 0, "a structure that is refused or removed leaves nothing", "");
}

static void place_in_world(void) {
    carom_error error = {0};
    carom_world *world = carom_world_create(&(carom_world_desc){.threads = 1}, NULL);
    if (!carom_structure_load(world, INPUT, NULL, &error)) {
        require_cause(&error);
        require_no_particles(world);
    }
    carom_world_destroy(world);
}

static void place_in_scene(void) {
    carom_error error = {0};
    carom_scene *scene = carom_scene_create(&quiet_scene, NULL);
    const carom_thing placed = carom_scene_place_structure(scene, INPUT, &placement, &error);
    if (placed.generation == 0) {
        require_cause(&error);
        require_no_particles(carom_scene_world(scene));
    } else {
        carom_scene_add_test_level(scene, NULL);
        require_repeatable(scene, 1);
        require(carom_thing_remove(scene, placed, &error), "a placed structure can be removed", error.message);
        require_no_particles(carom_scene_world(scene));
    }
    carom_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!put_input(INPUT, data, size)) return 0;
    place_in_world();
    place_in_scene();
    return 0;
}
