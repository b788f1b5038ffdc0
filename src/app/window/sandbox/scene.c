/* The sandbox's scene: adopting, resetting and closing it, and the files that are dropped on it or reloaded. */
#include <stdio.h>

#include <cglm/struct/vec3.h>

#include <carom/script.h>

#include "app/window/sandbox/ride/driving.h"
#include "model/io/path.h"

static void post_warning(const char *message, void *user) {
    carom_messages_post(user, CAROM_SEVERITY_WARNING, "%s", message);
}

static void post_note(const char *message, void *user) {
    carom_messages *messages = user;
    if (messages->hushed) return;
    carom_messages_post(messages, CAROM_SEVERITY_NOTE, "%s", message);
    carom_print_note(message, NULL);
}

carom_scene_desc carom_sandbox_scene_desc(carom_sandbox *sandbox) {
    return (carom_scene_desc){.warn = post_warning, .print = post_note, .user = &sandbox->messages};
}

static float aspect_of(const carom_sandbox *sandbox) {
    return carom_viewport_visible(&sandbox->viewport) ? carom_viewport_aspect(&sandbox->viewport) : 1;
}

static vec3s subject_of(const carom_scene *scene) {
    const carom_viewpoint *viewpoint = carom_scene_viewpoint(scene);
    if (viewpoint) return viewpoint->target;
    carom_aabb bounds;
    return carom_scene_bounds(scene, &bounds) ? glms_vec3_center(bounds.min, bounds.max) : glms_vec3_zero();
}

static void forget_run(carom_sandbox *sandbox) {
    carom_report_clear(&sandbox->report);
    carom_timeline_end_run(&sandbox->timeline);
    carom_launcher_clear(&sandbox->launcher);
    sandbox->drag = (carom_drag){0};
    carom_toybox_forget(&sandbox->toybox);
    sandbox->timings = (carom_timings){.frame = sandbox->timings.frame};
    sandbox->running = false;
    sandbox->overload_reported = false;
}

void carom_sandbox_close(carom_sandbox *sandbox) {
    forget_run(sandbox);
    sandbox->ride = (carom_ride){0};
    carom_props_clear(&sandbox->props);
    carom_scene_destroy(sandbox->scene);
    sandbox->scene = NULL;
}

void carom_sandbox_adopt(carom_sandbox *sandbox, carom_scene *scene, const char *name) {
    carom_sandbox_close(sandbox);
    sandbox->scene = scene;
    snprintf(sandbox->name, sizeof sandbox->name, "%s", name);
}

bool carom_sandbox_start(carom_sandbox *sandbox, carom_scene *scene, const char *name, carom_error *error) {
    if (!carom_scene_mark_start(scene, error)) {
        carom_scene_destroy(scene);
        return false;
    }
    carom_sandbox_adopt(sandbox, scene, name);
    return true;
}

void carom_sandbox_look_at_scene(carom_sandbox *sandbox, const carom_scene *scene) {
    sandbox->home = carom_flight_start(carom_camera_for_scene(scene, aspect_of(sandbox)), subject_of(scene));
    sandbox->flight = sandbox->home;
}

static bool add_model(carom_sandbox *sandbox, const char *path, carom_error *error) {
    const carom_sightline line = carom_sandbox_sightline(sandbox, sandbox->pointer);
    carom_hit hit;
    const vec3s spot =
        carom_pick(sandbox->scene, line, &hit) ? hit.point : carom_sightline_at(line, sandbox->flight.reach);
    carom_aabb bounds;
    if (!carom_props_add(&sandbox->props, carom_sandbox_doer(sandbox), path, spot, &bounds, error)) return false;

    carom_camera camera = sandbox->flight.camera;
    camera.field_of_view = CAROM_DEFAULT_FIELD_OF_VIEW;
    carom_camera_frame(&camera, bounds, aspect_of(sandbox));
    sandbox->flight = carom_flight_start(camera, glms_vec3_center(bounds.min, bounds.max));
    const vec3s size = glms_vec3_sub(bounds.max, bounds.min);
    carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Added %s, %.3g × %.3g × %.3g m",
                        carom_file_name(path), (double)size.x, (double)size.y, (double)size.z);
    return true;
}

const carom_model *carom_sandbox_drop(carom_sandbox *sandbox, const char *path) {
    carom_error error;
    const bool is_route = carom_has_extension(path, CAROM_ROUTE_EXTENSION);
    const bool loaded = is_route ? carom_driving_load_route(sandbox, path, &error) : add_model(sandbox, path, &error);
    if (!loaded) carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "%s", error.message);
    const size_t count = sandbox->props.list.count;
    return loaded && !is_route && count > 0 ? sandbox->props.list.items[count - 1].source : NULL;
}

void carom_sandbox_reset(carom_sandbox *sandbox) {
    carom_error error;
    const bool reset = carom_scene_reset(sandbox->scene, &error);
    if (reset) forget_run(sandbox);
    if (!reset || !carom_props_restore(&sandbox->props, carom_sandbox_doer(sandbox), &error)) {
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "%s", error.message);
    }
}

bool carom_sandbox_watch_scripts(carom_sandbox *sandbox, double now) {
    if (now < sandbox->next_script_check) return false;
    sandbox->next_script_check = now + 0.25;
    size_t reloaded;
    carom_error error;
    const bool sound = carom_scene_reload_scripts(sandbox->scene, &reloaded, &error);
    if (reloaded > 0) {
        sandbox->messages.count = 0; /* the errors of the old code no longer hold */
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "script reloaded");
        carom_timeline_forget_past(sandbox);
    }
    if (!sound) carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "script not loaded: %s", error.message);
    return reloaded > 0 || !sound;
}
