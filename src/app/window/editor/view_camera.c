/* The views' cameras, and how the user moves them. */
#include "app/window/editor/studio.h"
#include "geometry/vector.h"

static const float FINEST_GRID = 11;                 /* points between its lines */
static const float ZOOM = 0.85f;                     /* for each notch */
static const float TURN = 0.007f;                    /* rad for each point */
static const float STEEPEST = 1.56f;                 /* rad */
static const float FLYING_PAN = 500;                 /* points a second */
static const float NEAREST = 1e-3f, FURTHEST = 1e5f; /* m that a view may span */

carom_camera carom_view_camera(const carom_studio *studio, carom_view_name name) {
    if (name == CAROM_VIEW_PERSPECTIVE) return studio->sandbox->flight.camera;
    const carom_studio_view *view = &studio->views.all[name];
    return (carom_camera){
        .position = view->center,
        .yaw = name == CAROM_VIEW_SIDE ? CAROM_PI / 2 : 0,
        .pitch = name == CAROM_VIEW_TOP ? -CAROM_PI / 2 : 0,
        .view_height = view->metres_per_point * max_of(view->rect.height, 1),
    };
}

/* A quarter turn leaves rounding error in an axis, which would put things just off the plane that they are drawn in. */
static vec3s squared_up(vec3s axis) {
    return v3(roundf(axis.x), roundf(axis.y), roundf(axis.z));
}

carom_lens carom_view_lens(const carom_studio *studio, carom_view_name name) {
    const carom_camera camera = carom_view_camera(studio, name);
    const carom_camera_axes axes = carom_camera_get_axes(&camera);
    const carom_ui_rect rect = studio->views.all[name].rect;
    const bool flat = name != CAROM_VIEW_PERSPECTIVE;
    return (carom_lens){
        .position = camera.position,
        .right = flat ? squared_up(axes.right) : axes.right,
        .up = flat ? squared_up(axes.up) : axes.up,
        .forward = flat ? squared_up(axes.forward) : axes.forward,
        .half_height = flat ? camera.view_height / 2 : tanf(camera.field_of_view / 2),
        .size = xy(max_of(rect.width, 1), max_of(rect.height, 1)),
        .orthographic = flat,
    };
}

/* What the perspective view orbits about. */
static vec3s focus_of(const carom_flight *flight) {
    return v3_add_scaled(flight->camera.position, carom_camera_get_axes(&flight->camera).forward, flight->reach);
}

static float metres_per_point(const carom_studio *studio, carom_view_name name) {
    const carom_lens lens = carom_view_lens(studio, name);
    return carom_lens_metres_per_point(&lens, focus_of(&studio->sandbox->flight));
}

float carom_view_step(const carom_studio *studio, carom_view_name name) {
    const float finest = FINEST_GRID * metres_per_point(studio, name);
    const float power = (float)pow(10, ceil(log10((double)finest)));
    return power / 2 >= finest ? power / 2 : power;
}

static vec3s *position_of(carom_studio *studio, carom_view_name name) {
    return name == CAROM_VIEW_PERSPECTIVE ? &studio->sandbox->flight.camera.position : &studio->views.all[name].center;
}

static void pan(carom_studio *studio, carom_view_name name, vec2s points) {
    const carom_lens lens = carom_view_lens(studio, name);
    const vec3s across = v3_add_scaled(v3_scale(lens.right, -points.x), lens.up, points.y);
    vec3s *position = position_of(studio, name);
    *position = v3_add_scaled(*position, across, metres_per_point(studio, name));
}

/* What is under the pointer stays under it. */
static void zoom(carom_studio *studio, carom_view_name name, vec2s pointer, float notches) {
    const carom_lens lens = carom_view_lens(studio, name);
    carom_flight *flight = &studio->sandbox->flight;
    const float span = metres_per_point(studio, name) * lens.size.y;
    const float factor = clamp_to(span * powf(ZOOM, notches), NEAREST, FURTHEST) / span;
    vec3s *position = position_of(studio, name);
    vec3s held;
    if (!carom_lens_on_plane(&lens, pointer, lens.orthographic ? *position : focus_of(flight), lens.forward, &held))
        return;
    *position = v3_add_scaled(held, v3_sub(*position, held), factor);
    *(lens.orthographic ? &studio->views.all[name].metres_per_point : &flight->reach) *= factor;
}

static void orbit(carom_flight *flight, vec2s points) {
    const vec3s focus = focus_of(flight);
    carom_camera *camera = &flight->camera;
    camera->yaw = remainderf(camera->yaw - TURN * points.x, 2 * CAROM_PI);
    camera->pitch = clamp_to(camera->pitch - TURN * points.y, -STEEPEST, STEEPEST);
    camera->position = v3_add_scaled(focus, carom_camera_get_axes(camera).forward, -flight->reach);
}

bool carom_view_navigate(carom_studio *studio, carom_view_name name, const carom_ui_touch *touch) {
    const carom_ui_rect rect = studio->views.all[name].rect;
    const carom_ui_modifiers held = carom_ui_held_modifiers();
    const bool by_left = held.alt && touch->held[CAROM_UI_LEFT] && studio->tools.doing == CAROM_DOING_NOTHING;
    const bool dragged = by_left || touch->held[CAROM_UI_MIDDLE] || touch->held[CAROM_UI_RIGHT];
    if (touch->wheel != 0) zoom(studio, name, xy(touch->pointer.x - rect.x, touch->pointer.y - rect.y), touch->wheel);
    if (!dragged || (touch->moved.x == 0 && touch->moved.y == 0)) return by_left;

    if (name == CAROM_VIEW_PERSPECTIVE && !held.shift) {
        orbit(&studio->sandbox->flight, touch->moved);
    } else {
        pan(studio, name, touch->moved);
    }
    return by_left;
}

void carom_views_fly(carom_studio *studio, vec3s fly, float seconds) {
    const carom_view_name name = studio->views.active;
    if (studio->views.four || name == CAROM_VIEW_PERSPECTIVE || v3_is_zero(fly)) return;
    const carom_ui_rect rect = studio->views.all[name].rect;
    pan(studio, name, xy(-fly.x * FLYING_PAN * seconds, fly.y * FLYING_PAN * seconds));
    zoom(studio, name, xy(rect.width / 2, rect.height / 2), 6 * fly.z * seconds);
}

static vec2s view_size(const carom_studio *studio) {
    const carom_ui_rect rect = studio->views.all[studio->views.active].rect;
    return xy(max_of(rect.width, 1), max_of(rect.height, 1));
}

static void aim_flat_views(carom_studio *studio, vec3s center, float metres_each_point) {
    for (carom_view_name name = CAROM_VIEW_TOP; name < CAROM_VIEW_COUNT; name++) {
        studio->views.all[name].center = center;
        studio->views.all[name].metres_per_point = metres_each_point;
    }
    studio->views.framed = true;
}

void carom_views_match_perspective(carom_studio *studio) {
    const carom_flight *flight = &studio->sandbox->flight;
    const float span = 2 * flight->reach * tanf(flight->camera.field_of_view / 2);
    aim_flat_views(studio, focus_of(flight), clamp_to(span, NEAREST, FURTHEST) / view_size(studio).y);
}

void carom_views_frame(carom_studio *studio) {
    carom_aabb box;
    if (!carom_editor_selection_bounds(studio->editor, &box) && !carom_scene_bounds(carom_studio_scene(studio), &box))
        return;
    const vec3s center = v3_scale(v3_add(box.min, box.max), 0.5f);
    const float largest = v3_magnitude(v3_sub(box.max, box.min));
    const vec3s margin = v3_all(largest > NEAREST ? 0.15f * largest : 1);
    box = (carom_aabb){v3_sub(box.min, margin), v3_add(box.max, margin)};

    const vec2s room = view_size(studio);
    carom_camera camera = studio->sandbox->flight.camera;
    carom_camera_frame(&camera, box, room.x / room.y);
    studio->sandbox->flight = carom_flight_start(camera, center);

    /* One scale for all three, so that they can be compared. */
    const vec3s size = v3_sub(box.max, box.min);
    aim_flat_views(studio, center, max_of(max_of(size.x, size.z) / room.x, max_of(size.y, size.z) / room.y));
}
