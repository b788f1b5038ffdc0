/* Writing the model and its collision model for an engine. */
#include <unistd.h>

#include "app/window/panel/panel.h"

static const struct {
    const char *name;
    carom_export_target target;
    const char *note;
} TARGETS[] = {
    {"glTF", CAROM_EXPORT_GLTF, "The model, with its parts as KHR_physics_rigid_bodies colliders."},
    {"Godot", CAROM_EXPORT_GODOT, "glTF whose parts are named so that Godot makes them collision shapes."},
    {"Unreal", CAROM_EXPORT_UNREAL, "FBX whose parts are named so that Unreal takes them as the mesh's collision."},
    {"Unity", CAROM_EXPORT_UNITY, "FBX with a child mesh for each part. A script in the manual adds the colliders."},
    {"MuJoCo", CAROM_EXPORT_MUJOCO, "MJCF, with a folder of meshes beside it."},
    {"URDF", CAROM_EXPORT_URDF, "One link, with a folder of meshes beside it."},
    {"OBJ", CAROM_EXPORT_OBJ, "The collision model alone, with an object for each part."},
};

static void show_targets(const carom_ui *ui, carom_specimen *specimen) {
    const char *note = "";
    carom_form_heading(ui, "FOR");
    for (size_t i = 0; i < CAROM_COUNT(TARGETS); i++) {
        const bool chosen = TARGETS[i].target == specimen->destination.target;
        const carom_ui_button button = {.label = TARGETS[i].name, .fill = carom_lit_if(chosen)};
        if (carom_form_button(ui, i % 4, 4, button)) carom_specimen_set_target(specimen, TARGETS[i].target);
        if (chosen) note = TARGETS[i].note;
    }
    carom_ui_begin_group();
    carom_form_note(ui, CAROM_COLOR_DIM, note);
    carom_ui_end_group();
    carom_ui_beside(ui, 0);
    carom_ui_space(ui, 0, 34); /* two lines, whatever the note's length */
}

static void show_export_button(const carom_ui *ui, carom_workshop *workshop) {
    carom_specimen *specimen = workshop->specimen;
    carom_export_target target = specimen->destination.target;
    char path[CAROM_PATH_CAPACITY];
    carom_error error = {.message = "The path is too long."};
    const bool suits =
        carom_destination_resolve(&specimen->destination, path) && carom_export_choose_target(path, &target, &error);
    const bool exists = suits && access(path, F_OK) == 0;
    const carom_ui_button button = {
        .label = exists ? "Export, replacing that file" : "Export",
        .fill = exists ? CAROM_COLOR_WARNING : CAROM_COLOR_GOOD,
        .disabled = !suits || !specimen->fitting.collision || specimen->wanted[CAROM_TASK_EXPORT],
    };
    carom_ui_space(ui, 0, 4);
    if (carom_form_button(ui, 0, 1, button)) carom_workshop_want(workshop, specimen, CAROM_TASK_EXPORT);
    if (!suits) carom_form_note(ui, CAROM_COLOR_WARNING, error.message);
}

void carom_export_page(const carom_ui *ui, carom_workshop *workshop) {
    carom_specimen *specimen = workshop->specimen;
    carom_destination *destination = &specimen->destination;
    const carom_collision_model *collision = specimen->fitting.collision;
    carom_form_row(ui, "Collision model", collision ? carom_collision_phrase(collision).text : "none yet");
    show_targets(ui, specimen);
    carom_form_heading(ui, "TO");
    const carom_ui_field path = {"path", destination->path, sizeof destination->path, CAROM_FORM_WIDTH, .live = true};
    carom_ui_text_field(ui, &path);
    carom_form_number(ui, "kg; if empty, as dense as water", &destination->mass, true);
    show_export_button(ui, workshop);
}
