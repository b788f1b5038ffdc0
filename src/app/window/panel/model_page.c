/* A model's units, its up axis and the state of its surface. */
#include "app/window/panel/panel.h"

static void show_scale(const carom_ui *ui, carom_workshop *workshop) {
    static const char *const NAMES[] = {"1:1", "cm", "mm", "inch", "foot"};
    static const float SCALES[] = {1, 0.01f, 0.001f, 0.0254f, 0.3048f};
    carom_specimen *specimen = workshop->specimen;
    const carom_model *model = specimen->model;
    float scale = specimen->loading.scale;
    int chosen = -1;
    for (size_t i = 0; i < CAROM_COUNT(SCALES); i++) {
        if (SCALES[i] == scale) chosen = (int)i;
    }

    carom_form_heading(ui, "SCALE");
    const carom_phrase declared =
        carom_phrase_of("The file's unit is %s, which is applied.", carom_length_phrase(model->file_unit).text);
    carom_form_note(ui, CAROM_COLOR_DIM, model->file_unit > 0 ? declared.text : "The file has no unit; 1:1 is metres.");
    chosen = carom_form_choice(ui, NAMES, CAROM_COUNT(NAMES), CAROM_COUNT(NAMES), chosen);
    if (chosen >= 0) scale = SCALES[chosen];
    carom_form_number(ui, "times its size in the file", &scale, false);

    const float present_height = model->aabb.max.y - model->aabb.min.y;
    float height = present_height;
    if (present_height > 0 && carom_form_number(ui, "metres tall", &height, false)) {
        scale = model->scale * height / present_height;
    }
    if (scale == specimen->loading.scale) return;
    specimen->loading.scale = scale;
    carom_workshop_want(workshop, specimen, CAROM_TASK_LOAD);
}

static void show_up_axis(const carom_ui *ui, carom_workshop *workshop) {
    static const char *const NAMES[CAROM_UP_AXIS_COUNT] = {"+Y", "+Z", "+X", "-Y", "-Z", "-X"};
    carom_specimen *specimen = workshop->specimen;
    carom_form_heading(ui, "WHICH AXIS IS UP");
    const int up = carom_form_choice(ui, NAMES, CAROM_UP_AXIS_COUNT, CAROM_UP_AXIS_COUNT, (int)specimen->loading.up);
    if (up < 0 || up == (int)specimen->loading.up) return;
    specimen->loading.up = (carom_up_axis)up;
    carom_workshop_want(workshop, specimen, CAROM_TASK_LOAD);
}

static void show_defect(const carom_ui *ui, const char *name, size_t count) {
    const carom_phrase value = count > 0 ? carom_count_phrase(count) : carom_phrase_of("none");
    carom_form_cells(ui, name, &value, 1, count > 0 ? CAROM_COLOR_WARNING : CAROM_COLOR_GOOD);
}

static void show_surface(const carom_ui *ui, const carom_measures *measures) {
    const carom_measured *whole = &measures->whole;
    carom_form_heading(ui, "SURFACE");
    carom_form_row(ui, "Meshes", carom_count_phrase(measures->mesh_count).text);
    carom_form_row(ui, "Separate pieces", carom_count_phrase(whole->defects.pieces).text);
    carom_form_row(ui, "Volume", whole->solid.exists ? carom_volume_phrase(whole->solid.volume).text : "not a solid");
    show_defect(ui, "Open edges", whole->defects.open_edges);
    show_defect(ui, "Edges between flipped faces", whole->defects.flipped_edges);
    show_defect(ui, "Pieces that are inside out", whole->defects.inverted_pieces);
    show_defect(ui, "Triangles with no area", whole->defects.degenerate_triangles);
}

static void show_normals(const carom_ui *ui, carom_display *display) {
    static const char *const NAMES[] = {"Vertex normals", "Face normals"};
    static const uint32_t FLAGS[] = {CAROM_SHOW_VERTEX_NORMALS, CAROM_SHOW_FACE_NORMALS};
    carom_form_heading(ui, "SHOW");
    for (size_t i = 0; i < 2; i++) {
        const uint32_t fill = display->normals & FLAGS[i] ? carom_show_color(FLAGS[i]) : 0;
        if (carom_form_button(ui, i, 2, (carom_ui_button){.label = NAMES[i], .fill = fill})) {
            display->normals ^= FLAGS[i];
        }
    }
}

void carom_model_page(const carom_ui *ui, carom_workshop *workshop) {
    show_scale(ui, workshop);
    show_up_axis(ui, workshop);
    show_normals(ui, &workshop->bench.display);
    if (workshop->specimen->measures) show_surface(ui, workshop->specimen->measures);
}
