#include "app/window/editor/tools.h"

#include <stdio.h>
#include <string.h>

#include "app/window/editor/studio.h"
#include "editor/arrange.h"
#include "geometry/vector.h"

static const float CLICK_TRAVEL = 4; /* points */
static const float ANGLE_STEP = CAROM_PI / 12, FACTOR_STEP = 0.1f;

bool carom_tools_cancel(carom_studio *studio) {
    const carom_doing doing = studio->tools.doing;
    if (doing == CAROM_DOING_GIZMO || doing == CAROM_DOING_CORNER) {
        carom_editor_cancel_gesture(studio->editor);
        studio->scene_changes++;
    }
    studio->tools.doing = CAROM_DOING_NOTHING;
    return doing != CAROM_DOING_NOTHING;
}

void carom_tools_choose(carom_studio *studio, carom_tool tool) {
    carom_tools_cancel(studio);
    if (studio->testing) carom_studio_stage(studio);
    studio->tools.tool = tool;
    if (tool == CAROM_TOOL_PLACE && carom_tools_ends_needed(&studio->tools) > 0) carom_editor_deselect(studio->editor);
}

size_t carom_tools_ends_needed(const carom_tools *tools) {
    const carom_kind kind = tools->placing.kind;
    if (kind != CAROM_KIND_JOINT && kind != CAROM_KIND_FORCE) return 0;
    const char *const *variants = carom_placing_variants(kind);
    uint32_t variant = 0;
    while (variants[variant] && strcmp(variants[variant], tools->placing.variant) != 0) {
        variant++;
    }

    const carom_kind_info *info = carom_kind_describe(kind);
    size_t ends = 0;
    for (size_t i = 0; i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        ends += field->type == CAROM_VALUE_LINK && carom_field_applies(field, variant) &&
                (field->targets & CAROM_BIT(CAROM_KIND_BODY)) != 0;
    }
    return ends;
}

static bool place(carom_studio *studio, carom_placing placing, const carom_site *site) {
    carom_error error;
    placing.site = site;
    return carom_studio_check(studio, carom_editor_place(studio->editor, &placing, &error) != 0, &error);
}

static size_t count_selected_ends(const carom_editor *editor) {
    return carom_editor_count_selected(editor, CAROM_KIND_BODY) +
           carom_editor_count_selected(editor, CAROM_KIND_PARTICLE);
}

void carom_tools_add(carom_studio *studio, carom_kind kind, const char *variant, const char *file) {
    carom_tools *tools = &studio->tools;
    if (kind == CAROM_KIND_CAGE || kind == CAROM_KIND_SKIN || kind == CAROM_KIND_SCRIPT) {
        place(studio, (carom_placing){kind, variant, .file = file}, NULL);
    } else if (kind == CAROM_KIND_PARTICLE || kind == CAROM_KIND_STICK) {
        carom_tools_choose(studio, CAROM_TOOL_STICKS);
    } else {
        snprintf(tools->file.text, sizeof tools->file.text, "%s", file ? file : "");
        tools->placing = (carom_placing){kind, variant, .file = file ? tools->file.text : NULL};
        const size_t ends = carom_tools_ends_needed(tools);
        if (ends > 1 && count_selected_ends(studio->editor) == ends) {
            place(studio, tools->placing, NULL);
        } else {
            carom_tools_choose(studio, CAROM_TOOL_PLACE);
        }
    }
}

static bool snapping(const carom_studio *studio) {
    return studio->tools.snap != carom_ui_held_modifiers().control;
}

carom_site carom_tools_aim(const carom_studio *studio, const carom_sheet *sheet, const carom_site *from) {
    return carom_editor_aim(studio->editor, &sheet->lens, sheet->pointer, snapping(studio) ? sheet->step : 0, from);
}

bool carom_tools_gizmo(carom_studio *studio, carom_gizmo *gizmo) {
    const carom_tools *tools = &studio->tools;
    carom_pose pose;
    if (tools->tool < CAROM_TOOL_MOVE || tools->tool > CAROM_TOOL_SCALE || carom_corners_showing(studio)) return false;
    if (!carom_editor_selection_pose(studio->editor, &pose)) return false;

    /* A thing can be stretched only along its own axes. */
    const bool local = tools->local_axes || tools->tool == CAROM_TOOL_SCALE;
    *gizmo = (carom_gizmo){(carom_gizmo_mode)(tools->tool - CAROM_TOOL_MOVE), pose.position,
                           local ? pose.rotation : quat_identity()};
    return true;
}

static void grab(carom_studio *studio, const carom_sheet *sheet, const carom_gizmo *gizmo, carom_grip grip) {
    carom_tools *tools = &studio->tools;
    tools->doing = CAROM_DOING_GIZMO;
    tools->drag = carom_gizmo_grab(gizmo, &sheet->lens, grip, tools->start);
    tools->change = carom_transform_about(gizmo->center);
}

static void follow_gizmo(carom_studio *studio, const carom_sheet *sheet) {
    carom_tools *tools = &studio->tools;
    if (sheet->pointer.x == tools->drag.latest.x && sheet->pointer.y == tools->drag.latest.y) return;
    const carom_snapping steps = {sheet->step, ANGLE_STEP, FACTOR_STEP};
    tools->change = carom_gizmo_follow(&tools->drag, sheet->pointer, snapping(studio) ? steps : (carom_snapping){0});
    if (tools->doing == CAROM_DOING_CORNER) {
        carom_corners_move(studio);
        return;
    }
    carom_error error;
    studio->scene_changes++;
    if (!carom_studio_check(studio, carom_editor_drag(studio->editor, &tools->change, &error), &error)) {
        carom_tools_cancel(studio);
    }
}

/* With Shift the tool stays in hand, to place another. */
static void click_to_place(carom_studio *studio, const carom_sheet *sheet) {
    carom_tools *tools = &studio->tools;
    const size_t ends = carom_tools_ends_needed(tools);
    const carom_site site = carom_tools_aim(studio, sheet, NULL);
    if (ends > 0) {
        if (count_selected_ends(studio->editor) == 0) carom_editor_deselect(studio->editor);
        carom_editor_select(studio->editor, carom_editor_pick(studio->editor, &sheet->lens, sheet->pointer),
                            CAROM_SELECT_ADD);
        if (count_selected_ends(studio->editor) < ends) return;
    }
    const bool placed = place(studio, tools->placing, ends > 0 ? NULL : &site);
    if (!placed && ends > 0) carom_editor_deselect(studio->editor);
    if (placed && !carom_ui_held_modifiers().shift) tools->tool = CAROM_TOOL_MOVE;
}

static void press(carom_studio *studio, const carom_sheet *sheet) {
    carom_tools *tools = &studio->tools;
    tools->view = sheet->name;
    tools->start = sheet->pointer;
    if (tools->tool == CAROM_TOOL_PLACE) {
        click_to_place(studio, sheet);
    } else if (tools->tool == CAROM_TOOL_STICKS) {
        tools->doing = CAROM_DOING_STICK;
        tools->from = tools->to = carom_tools_aim(studio, sheet, NULL);
    } else if (carom_corners_grab(studio, sheet)) {
        tools->doing = CAROM_DOING_CORNER;
    } else {
        tools->doing = CAROM_DOING_CLICK;
        tools->target = carom_editor_pick(studio->editor, &sheet->lens, sheet->pointer);
    }
}

/* A drag works the gizmo, or moves what is selected if it began on that, or else makes a box. Leaving the choice
 * until the pointer moves lets a click select what is behind the gizmo. */
static void begin_drag(carom_studio *studio, const carom_sheet *sheet) {
    carom_tools *tools = &studio->tools;
    carom_gizmo gizmo;
    tools->doing = CAROM_DOING_BOX;
    if (!carom_tools_gizmo(studio, &gizmo)) return;
    const carom_grip grip = carom_gizmo_hit(&gizmo, &sheet->lens, tools->start);
    if (grip.type != CAROM_GRIP_NONE) {
        grab(studio, sheet, &gizmo, grip);
    } else if (tools->tool == CAROM_TOOL_MOVE && !carom_ui_held_modifiers().shift &&
               carom_editor_is_selected(studio->editor, tools->target.id)) {
        grab(studio, sheet, &gizmo, (carom_grip){CAROM_GRIP_VIEW, 0});
    }
}

static void drag(carom_studio *studio, const carom_sheet *sheet) {
    carom_tools *tools = &studio->tools;
    const bool moved = hypotf(sheet->pointer.x - tools->start.x, sheet->pointer.y - tools->start.y) > CLICK_TRAVEL;
    if (tools->doing == CAROM_DOING_CLICK && moved) begin_drag(studio, sheet);
    if (tools->doing == CAROM_DOING_GIZMO || tools->doing == CAROM_DOING_CORNER) follow_gizmo(studio, sheet);
    if (tools->doing == CAROM_DOING_STICK)
        tools->to = moved ? carom_tools_aim(studio, sheet, &tools->from) : tools->from;
}

static void release(carom_studio *studio, const carom_sheet *sheet) {
    carom_tools *tools = &studio->tools;
    carom_editor *editor = studio->editor;
    const carom_ui_modifiers held = carom_ui_held_modifiers();
    carom_error error;
    switch (tools->doing) {
    case CAROM_DOING_CLICK:
        if (carom_corners_showing(studio)) studio->unfolded.field = NULL;
        carom_editor_select(editor, tools->target,
                            held.shift || held.control ? CAROM_SELECT_TOGGLE : CAROM_SELECT_ONLY);
        break;
    case CAROM_DOING_BOX:
        carom_editor_select_box(editor, &sheet->lens, tools->start, sheet->pointer,
                                held.control ? CAROM_SELECT_REMOVE
                                : held.shift ? CAROM_SELECT_ADD
                                             : CAROM_SELECT_ONLY);
        break;
    case CAROM_DOING_GIZMO:
        carom_studio_check(studio, carom_editor_drop(editor, &error), &error);
        break;
    case CAROM_DOING_CORNER:
        carom_editor_end_gesture(editor);
        break;
    case CAROM_DOING_STICK:
        carom_studio_check(studio, carom_editor_draw_stick(editor, &tools->from, &tools->to, &error), &error);
        break;
    case CAROM_DOING_NOTHING:
        break;
    }
    tools->doing = CAROM_DOING_NOTHING;
}

void carom_tools_single_out(carom_studio *studio, carom_target target) {
    if (target.id && !carom_editor_is_selected(studio->editor, target.id)) {
        carom_editor_select(studio->editor, target, CAROM_SELECT_ONLY);
    }
}

void carom_tools_use(carom_studio *studio, const carom_sheet *sheet, const carom_ui_touch *touch) {
    if (touch->pressed[CAROM_UI_LEFT]) press(studio, sheet);
    if (studio->tools.view != sheet->name) return;
    (touch->held[CAROM_UI_LEFT] ? drag : release)(studio, sheet);
}
