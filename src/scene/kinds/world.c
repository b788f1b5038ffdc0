/* The world's settings. */
#include "scene/scene.h"

typedef struct world_data {
    carom_settings settings;
    uint32_t integrator; /* past the end for one of the host's own */
    float time;
} world_data;

static const carom_integrator *const integrators[] = {
    &carom_semi_implicit_euler, &carom_explicit_euler, &carom_verlet, &carom_rk4, NULL,
};
static const carom_range substep_counts = {0, CAROM_MAX_SUBSTEPS, false, "from 0 to 1024"};

#define DATA world_data
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_FIELD("gravity", VECTOR, settings.gravity, "The acceleration of all that falls"),
     .unit = "m/s^2", .initial.vector = {{0, -9.81f, 0}}},
    {CAROM_FIELD("timestep", NUMBER, settings.timestep, "How much time one step takes"),
     .unit = "s", .range = &carom_positive, .initial.number = 1.0f / 60},
    {CAROM_FIELD("sleep", BOOL, settings.sleep, "Whether things at rest stop being simulated"), .initial.flag = true},
    {CAROM_FIELD("integrator", CHOICE, integrator, "What moves bodies that have no contact or joint"),
     CAROM_CHOICES("semi-implicit-euler", "explicit-euler", "verlet", "rk4")},
    {CAROM_FIELD("substeps", INTEGER, settings.substeps, "Parts of a step; with 0 the engine chooses"),
     .range = &substep_counts},
    {CAROM_FIELD("bounce_speed", NUMBER, settings.bounce_speed, "Slower impacts under gravity do not bounce"),
     .unit = "m/s", .range = &carom_not_negative, .initial.number = 0.2f, .advanced = true},
    {CAROM_FIELD("hit_speed", NUMBER, settings.hit_speed, "Slower impacts raise no hit event"),
     .unit = "m/s", .range = &carom_not_negative, .initial.number = 0.5f, .advanced = true},
    {CAROM_FIELD("time", NUMBER, time, "Simulated so far"), .unit = "s", .reading = true},
};
/* clang-format on */

static const carom_thing the_world = {CAROM_KIND_WORLD, 0, 1};

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    (void)thing;
    (void)changed;
    const world_data *world = data;
    carom_settings settings = world->settings;
    if (integrators[world->integrator]) settings.integrator = integrators[world->integrator];
    return carom_world_set_settings(scene->world, &settings, error);
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    *made = the_world;
    return apply(making->scene, the_world, data, NULL, making->error);
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    world_data *world = data;
    world->settings = carom_world_settings(scene->world);
    world->time = (float)carom_world_stats(scene->world).time;
    const carom_integrator *used = world->settings.integrator;
    while (used && integrators[world->integrator] && integrators[world->integrator] != used) {
        world->integrator++;
    }
    return carom_thing_equal(thing, the_world);
}

static bool capture(carom_capture *work, carom_thing thing, void *data, carom_error *error) {
    (void)work;
    (void)thing;
    const world_data *world = data;
    if (integrators[world->integrator]) return true;
    const char *name = world->settings.integrator->name;
    return carom_fail(error, CAROM_ERROR_INVALID, "cannot save the integrator \"%s\", which is not one of carom's own",
                      name ? name : "");
}

static bool refuse_removal(carom_scene *scene, carom_thing thing, carom_error *error) {
    (void)scene;
    (void)thing;
    return carom_fail(error, CAROM_ERROR_INVALID, "the world cannot be removed");
}

static carom_thing next(const carom_scene *scene, carom_thing thing) {
    (void)scene;
    return thing.generation == 0 ? the_world : (carom_thing){0};
}

const carom_kind_class carom_world_kind = {
    .info = {.name = "world", .section = "world", CAROM_FIELDS(fields), .single = true},
    .next_is_by_age = true,
    .create = create,
    .read = read,
    .apply = apply,
    .remove = refuse_removal,
    .next = next,
    .capture = capture,
};
