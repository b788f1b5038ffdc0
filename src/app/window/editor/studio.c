/* Passing between the sandbox, the design and a test run. */
#include "app/window/editor/studio.h"

#include "app/window/editor/commands.h"
#include "editor/disk/refuge.h"
#include "editor/files.h"

bool carom_studio_check(carom_studio *studio, bool done, const carom_error *error) {
    carom_sandbox *sandbox = studio->workshop ? carom_workshop_sandbox(studio->workshop) : studio->sandbox;
    if (!done) carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "%s", error->message);
    return done;
}

const carom_scene *carom_studio_scene(const carom_studio *studio) {
    return studio->testing ? studio->sandbox->scene : carom_editor_scene(studio->editor);
}

static bool stage(carom_studio *studio, carom_error *error) {
    studio->staged_revision = carom_editor_revision(studio->editor);
    studio->testing = false;
    studio->scene_changes++;
    carom_scene *scene = carom_editor_start_run(studio->editor, error);
    return scene && carom_sandbox_start(studio->sandbox, scene, carom_editor_name(studio->editor), error);
}

bool carom_studio_stage(carom_studio *studio) {
    carom_error error;
    return carom_studio_check(studio, stage(studio, &error), &error);
}

static bool stale(const carom_studio *studio) {
    return studio->staged_revision != carom_editor_revision(studio->editor);
}

static void take_first_look(carom_studio *studio) {
    carom_sandbox_look_at_scene(studio->sandbox, carom_editor_scene(studio->editor));
    studio->views.framed = false;
    studio->outliner = (carom_outliner){0};
}

bool carom_studio_welcome(carom_studio *studio) {
    carom_tools_cancel(studio);
    carom_workshop_forget_scene(studio->workshop);
    if (!carom_studio_stage(studio)) return false;
    carom_timeline_forget_last_run(&studio->sandbox->timeline);
    take_first_look(studio);
    return true;
}

bool carom_studio_start(carom_studio *studio, carom_sandbox *sandbox, const char *path, carom_error *error) {
    char demo[CAROM_PATH_CAPACITY];
    if (!path && !carom_find_asset("demo.json", demo, error)) return false;
    const carom_scene_desc desc = carom_sandbox_scene_desc(sandbox);
    *studio = (carom_studio){
        .editor = carom_editor_create(&desc, error),
        .sandbox = sandbox,
        .other_hide_volumes = true,
        .layout = {.outliner_width = 220, .properties_width = 310},
        .tools = {.tool = CAROM_TOOL_MOVE, .snap = true, .placing = {.kind = CAROM_KIND_BODY, .variant = "box"}},
    };
    if (!studio->editor) return false;
    if (!carom_editor_open(studio->editor, path ? path : demo, !path, error) || !stage(studio, error)) {
        carom_sandbox_close(sandbox);
        carom_editor_destroy(studio->editor);
        return false;
    }
    take_first_look(studio);
    carom_list_abandoned(&studio->dialogs.abandoned, NULL);
    return true;
}

void carom_studio_end(carom_studio *studio) {
    carom_error error;
    if (stale(studio)) carom_studio_stage(studio);
    if (!studio->dialogs.quitting) carom_studio_check(studio, carom_editor_abandon(studio->editor, &error), &error);
    carom_dialogs_release(&studio->dialogs);
    carom_editor_destroy(studio->editor);
}

void carom_studio_autosave(carom_studio *studio, double seconds) {
    carom_error error;
    carom_studio_check(studio, carom_editor_autosave(studio->editor, seconds, &error), &error);
}

void carom_studio_set_open(carom_studio *studio, bool open) {
    if (open == studio->open) return;
    carom_sandbox *sandbox = studio->sandbox;
    const bool hide_volumes = sandbox->display.hide_volumes;
    sandbox->display.hide_volumes = studio->other_hide_volumes;
    studio->other_hide_volumes = hide_volumes;

    carom_tools_cancel(studio);
    if (stale(studio)) carom_studio_stage(studio);
    studio->open = open;
    studio->testing = open && (sandbox->running || carom_timeline_span(&sandbox->timeline).end > 0);
    studio->scene_changes++;
}

/* Models that were dropped into the sandbox become part of the design once the user turns to that. */
static void take_in_props(carom_studio *studio) {
    const carom_props *props = &studio->sandbox->props;
    if (props->list.count == 0) return;
    for (size_t i = 0; i < props->list.count; i++) {
        const carom_prop *prop = &props->list.items[i];
        const carom_specimen *fitted = carom_workshop_fitted(studio->workshop, prop->source);
        const bool usual = !fitted || carom_fitting_is_usual(&fitted->fitting, fitted->model);
        const carom_model_body body = {prop->model, usual ? NULL : prop->shape, carom_prop_type(prop), prop->position};
        carom_error error;
        carom_studio_check(studio, carom_editor_add_model_body(studio->editor, &body, &error), &error);
    }
    carom_studio_stage(studio);
}

static bool starts_a_run(carom_action action) {
    return action == CAROM_ACTION_PHYSICS || action == CAROM_ACTION_STEP || action == CAROM_ACTION_LAUNCH ||
           action == CAROM_ACTION_DRIVE || action == CAROM_ACTION_WALK;
}

/* Whether the action is still for the sandbox. */
static bool obey(carom_studio *studio, carom_action action, bool shift) {
    if (action == CAROM_ACTION_QUIT) {
        carom_dialogs_request(studio, CAROM_ERRAND_QUIT, "");
        return false;
    }
    if (studio->workshop->open) return true;
    if (carom_commands_obey(studio, action, shift)) return false;
    if (!studio->open) return true;

    if (action == CAROM_ACTION_RESET) studio->testing = false;
    if (action == CAROM_ACTION_HOME) studio->views.framed = false;
    if (studio->testing || action == CAROM_ACTION_RESET) return true;
    if (action == CAROM_ACTION_WORKSHOP) {
        if (stale(studio)) carom_studio_stage(studio); /* with none selected, it takes its model from there */
        carom_workshop_suggest(studio->workshop, carom_editor_selected_model(studio->editor));
    }
    if (starts_a_run(action)) {
        carom_tools_cancel(studio);
        carom_toybox_choose(&studio->sandbox->toybox, CAROM_TOY_NONE);
        studio->testing = carom_studio_stage(studio);
        return studio->testing;
    }
    return carom_action_only_shows(action);
}

/* What the user takes hold of in a test is selected, so that its readings show. */
static void select_held(carom_studio *studio, vec2s pointer) {
    const carom_sandbox *sandbox = studio->sandbox;
    carom_hit hit;
    if (sandbox->toybox.toy != CAROM_TOY_NONE) return;
    if (!carom_pick(sandbox->scene, carom_sandbox_sightline(sandbox, pointer), &hit)) return;
    const carom_thing things[] = {CAROM_THING(CAROM_KIND_STICK, hit.spot.stick),
                                  CAROM_THING(CAROM_KIND_PARTICLE, hit.spot.particle),
                                  CAROM_THING(CAROM_KIND_BODY, hit.body)};
    for (size_t i = 0; i < CAROM_COUNT(things); i++) {
        const carom_id id =
            carom_thing_exists(sandbox->scene, things[i]) ? carom_scene_id_of(sandbox->scene, things[i]) : 0;
        if (id) carom_editor_select(studio->editor, (carom_target){.id = id}, CAROM_SELECT_ONLY);
    }
}

/* Its camera is set back, so that the pointer reaches what lies in front of the view's centre. */
static carom_flight flat_view(const carom_studio *studio, carom_view_name name) {
    carom_camera camera = carom_view_camera(studio, name);
    camera.position = glms_vec3_muladds(carom_camera_get_axes(&camera).forward, -camera.view_height, camera.position);
    return (carom_flight){camera, camera.view_height};
}

/* The sandbox takes a view for its window: in a test the one last pointed at, and otherwise the perspective one. */
static void confine_to_view(carom_studio *studio, carom_intent *intent) {
    const carom_view_name name = studio->testing ? studio->views.active : CAROM_VIEW_PERSPECTIVE;
    const carom_ui_rect rect = studio->views.all[name].rect;
    if (name != CAROM_VIEW_PERSPECTIVE) studio->sandbox->flat_view = flat_view(studio, name);
    const float units = carom_viewport_units_per_point(&studio->viewport);
    const float pixels = carom_viewport_pixels_per_unit(&studio->viewport);
    carom_viewport *viewport = &studio->sandbox->viewport;
    if (rect.width >= 1 && rect.height >= 1) {
        viewport->width = (int)ceilf(rect.width * units);
        viewport->height = (int)ceilf(rect.height * units);
        viewport->pixel_width = (int)((float)viewport->width * pixels);
        viewport->pixel_height = (int)((float)viewport->height * pixels);
    }
    intent->pointer = xy(intent->pointer.x - rect.x * units, intent->pointer.y - rect.y * units);
    intent->grab_pointer = xy(intent->grab_pointer.x - rect.x * units, intent->grab_pointer.y - rect.y * units);
    intent->grabbed &= studio->testing && !carom_ui_held_modifiers().alt;
    if (!studio->sandbox->ride.kind) intent->zoom = 0;
    intent->launching &= studio->testing;
}

void carom_studio_update(carom_studio *studio, carom_intent *intent, double elapsed) {
    const size_t count = intent->press_count;
    intent->press_count = 0;
    for (size_t i = 0; i < count; i++) {
        const carom_action action = intent->presses[i];
        if (obey(studio, action, intent->fast)) intent->presses[intent->press_count++] = action;
    }

    /* An edit ends a run, which is then of another design. */
    if (stale(studio) && (studio->testing || !studio->open)) carom_studio_stage(studio);
    if (carom_studio_designing(studio)) take_in_props(studio);
    studio->sandbox->viewport = studio->viewport;
    studio->sandbox->flat_view = (carom_flight){0};
    if (!carom_studio_showing(studio) || !carom_viewport_visible(&studio->viewport)) return;

    const float units = carom_viewport_units_per_point(&studio->viewport);
    studio->pointer = xy(intent->pointer.x / units, intent->pointer.y / units);
    studio->menu_asked = intent->menu_asked && !studio->testing && studio->tools.doing == CAROM_DOING_NOTHING;
    if (studio->testing && (count > 0 || intent->dragging || studio->sandbox->running)) studio->scene_changes++;
    carom_views_fly(studio, intent->fly, (float)fmin(elapsed, CAROM_LONGEST_FRAME));
    confine_to_view(studio, intent);
    if (intent->grabbed && studio->sandbox->launcher.bearer.body.generation == 0)
        select_held(studio, intent->grab_pointer);
}
