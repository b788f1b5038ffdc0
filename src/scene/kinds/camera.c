/* Where the camera starts. */
#include "geometry/vector.h"
#include "scene/scene.h"

static const carom_range view_angles = {0.01f, 3, false, "from 0.01 to 3 radians"};

#define DATA carom_viewpoint
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_FIELD("position", VECTOR, position, "Where the view starts"),
     .unit = "m", .role = CAROM_ROLE_POSITION, .required = true, .initial.vector = {{0, 2, 6}}},
    {CAROM_FIELD("target", VECTOR, target, "What it looks at"), .unit = "m", .role = CAROM_ROLE_POSITION},
    {CAROM_FIELD("field_of_view", NUMBER, field_of_view, "From the top of the view to the bottom"),
     .unit = "rad", .role = CAROM_ROLE_ANGLE, .range = &view_angles, .initial.number = 0.8727f},
};
/* clang-format on */

static const carom_thing the_camera = {CAROM_KIND_CAMERA, 0, 1};

#define BLIND "has its target at its own position, so it looks in no direction"

static bool is_blind(const carom_viewpoint *viewpoint) {
    return v3_is_zero(v3_sub(viewpoint->target, viewpoint->position));
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    if (is_blind(data)) return carom_making_fail(making, NULL, BLIND);
    carom_scene_set_viewpoint(making->scene, data);
    *made = the_camera;
    return true;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    *(carom_viewpoint *)data = scene->viewpoint;
    return scene->has_viewpoint && carom_thing_equal(thing, the_camera);
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    (void)thing;
    (void)changed;
    if (is_blind(data)) return carom_fail(error, CAROM_ERROR_INVALID, "the camera " BLIND);
    carom_scene_set_viewpoint(scene, data);
    return true;
}

static bool remove_camera(carom_scene *scene, carom_thing thing, carom_error *error) {
    (void)thing;
    (void)error;
    carom_scene_set_viewpoint(scene, NULL);
    return true;
}

static carom_thing next(const carom_scene *scene, carom_thing thing) {
    return thing.generation == 0 && scene->has_viewpoint ? the_camera : (carom_thing){0};
}

const carom_kind_class carom_camera_kind = {
    .info = {.name = "camera", .section = "camera", CAROM_FIELDS(fields), .single = true},
    .next_is_by_age = true,
    .create = create,
    .read = read,
    .apply = apply,
    .remove = remove_camera,
    .next = next,
};
