#include "app/window/sandbox/flight.h"

#include <math.h>

#include <cglm/struct.h>

static const float SPEED = 0.45f; /* reaches a second */
static const float FAST = 4;
static const float TURN = 0.003f;    /* rad for each point that the pointer moves, when not zoomed */
static const float STEEPEST = 1.56f; /* rad, just short of straight up */
static const float ZOOM = 0.88f;     /* of the field of view, for each notch */
static const float NARROWEST = 0.03f, WIDEST = 1.75f;

carom_flight carom_flight_start(carom_camera camera, vec3s subject) {
    if (camera.field_of_view == 0) camera.field_of_view = CAROM_DEFAULT_FIELD_OF_VIEW;
    const float distance = glms_vec3_distance(camera.position, subject);
    return (carom_flight){.camera = camera, .reach = distance > 0 && isfinite(distance) ? distance : 10};
}

static void look(carom_camera *camera, vec2s points) {
    /* Zoomed in, the view turns more slowly, so that the picture moves as fast as ever. */
    const float turn = TURN * camera->field_of_view / CAROM_DEFAULT_FIELD_OF_VIEW;
    camera->yaw = remainderf(camera->yaw - points.x * turn, 2 * GLM_PIf);
    camera->pitch = glm_clamp(camera->pitch - points.y * turn, -STEEPEST, STEEPEST);
}

static vec3s heading(const carom_camera *camera, vec3s fly) {
    const carom_camera_axes axes = carom_camera_get_axes(camera);
    vec3s sum = {{0, fly.y, 0}};
    sum = glms_vec3_muladds(axes.right, fly.x, sum);
    sum = glms_vec3_muladds(axes.forward, fly.z, sum);
    return glms_vec3_divs(sum, fmaxf(1, glms_vec3_norm(sum)));
}

void carom_flight_steer(carom_flight *flight, const carom_intent *intent, float units_per_point, float seconds) {
    carom_camera *camera = &flight->camera;
    look(camera, glms_vec2_scale(intent->look, 1 / units_per_point));
    if (intent->zoom != 0) {
        camera->field_of_view = glm_clamp(camera->field_of_view * powf(ZOOM, intent->zoom), NARROWEST, WIDEST);
    }
    const float speed = SPEED * flight->reach * (intent->fast ? FAST : 1);
    camera->position = glms_vec3_muladds(heading(camera, intent->fly), speed * seconds, camera->position);
}
