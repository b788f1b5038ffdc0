#include "app/window/editor/commands.h"

#include <stdlib.h>
#include <string.h>

#include <GLFW/glfw3.h>

#include "app/window/editor/command_table.h"
#include "app/window/ui/popups.h"
#include "base/error.h"
#include "editor/arrange.h"
#include "editor/files.h"
#include "geometry/vector.h"

static const char PAUSE_ICON[] = "M 4 3 L 7 3 L 7 13 L 4 13 F M 9 3 L 12 3 L 12 13 L 9 13 F";

static const carom_specimen *fitted_selection(const carom_studio *studio) {
    return carom_workshop_fitted(studio->workshop, carom_editor_selected_model(studio->editor));
}

static bool has(const carom_studio *studio, carom_need need) {
    const carom_editor *editor = studio->editor;
    size_t selected = 0;
    carom_editor_selection(editor, &selected);
    switch (need) {
    case CAROM_NEEDS_SELECTION:
        return selected > 0;
    case CAROM_NEEDS_BODIES:
        return carom_editor_count_selected(editor, CAROM_KIND_BODY) > 1;
    case CAROM_NEEDS_COMPOUND:
        return carom_editor_can_separate(editor);
    case CAROM_NEEDS_FITTING:
        return fitted_selection(studio) != NULL;
    case CAROM_NEEDS_PARTICLE:
        return carom_editor_count_selected(editor, CAROM_KIND_PARTICLE) > 0;
    case CAROM_NEEDS_PARTICLES:
        return carom_editor_count_selected(editor, CAROM_KIND_PARTICLE) > 1 ||
               carom_editor_count_selected(editor, CAROM_KIND_STRUCTURE) > 0;
    case CAROM_NEEDS_STRUCTURE:
        return carom_editor_count_selected(editor, CAROM_KIND_STRUCTURE) > 0;
    case CAROM_NEEDS_UNDO:
        return carom_editor_undo_label(editor) != NULL;
    case CAROM_NEEDS_REDO:
        return carom_editor_redo_label(editor) != NULL;
    case CAROM_NEEDS_TEST:
        return studio->testing;
    default:
        return true;
    }
}

static bool is_tool(carom_order order) {
    return order >= CAROM_DO_SELECT && order <= CAROM_DO_PLACE;
}

static bool is_view(carom_order order) {
    return order >= CAROM_DO_PERSPECTIVE && order <= CAROM_DO_SIDE;
}

static bool is_on(const carom_studio *studio, carom_order order) {
    if (is_tool(order)) return !studio->testing && studio->tools.tool == (carom_tool)(order - CAROM_DO_SELECT);
    if (is_view(order))
        return !studio->views.four && studio->views.active == (carom_view_name)(order - CAROM_DO_PERSPECTIVE);
    const carom_display *display = &studio->sandbox->display;
    const bool settings[CAROM_ORDER_COUNT] = {
        [CAROM_DO_SNAP] = studio->tools.snap,       [CAROM_DO_LOCAL_AXES] = studio->tools.local_axes,
        [CAROM_DO_FOUR_VIEWS] = studio->views.four, [CAROM_DO_WIREFRAME] = display->wireframe,
        [CAROM_DO_FILLED] = !display->wireframe,    [CAROM_DO_VOLUMES] = !display->hide_volumes,
    };
    return settings[order];
}

static carom_label key_of(const carom_studio *studio, const carom_order_info *info) {
    if (info->scope == CAROM_KEYLESS) return (carom_label){0};
    const char *label = studio->input->keymap.bindings[info->action].label;
    return info->shift ? carom_worded("Ctrl+Shift+%s", label + strlen("Ctrl+")) : carom_worded("%s", label);
}

carom_offer carom_command_offer(const carom_studio *studio, carom_order order) {
    const carom_order_info *info = &CAROM_ORDERS[order];
    carom_offer offer = {info->label,         info->icon, info->help, key_of(studio, info), has(studio, info->need),
                         is_on(studio, order)};
    if (order == CAROM_DO_UNDO) offer.help = carom_editor_undo_label(studio->editor);
    if (order == CAROM_DO_REDO) offer.help = carom_editor_redo_label(studio->editor);
    if (order == CAROM_DO_RUN && studio->sandbox->running) {
        offer.label = "Pause";
        offer.icon = PAUSE_ICON;
    }
    return offer;
}

/* A copy goes two squares to the right in the view, so that it can be told from its original. */
static vec3s aside(const carom_studio *studio) {
    const vec3s right = carom_view_lens(studio, studio->views.active).right;
    const float distance = 2 * carom_view_step(studio, studio->views.active);
    return fabsf(right.x) >= fabsf(right.z) ? v3(copysignf(distance, right.x), 0, 0)
                                            : v3(0, 0, copysignf(distance, right.z));
}

static bool copy(const carom_editor *editor, carom_error *error) {
    char *text = carom_editor_copy(editor, error);
    if (!text) return false;
    glfwSetClipboardString(NULL, text);
    free(text);
    return true;
}

static bool paste(const carom_studio *studio, carom_error *error) {
    const char *text = glfwGetClipboardString(NULL);
    return carom_editor_paste(studio->editor, text ? text : "", aside(studio), error);
}

static bool toggle_pins(carom_editor *editor, carom_error *error) {
    size_t count = 0;
    const carom_property *rows = carom_editor_properties(editor, &count);
    for (size_t i = 0; i < count; i++) {
        if (rows[i].kind != CAROM_KIND_PARTICLE || strcmp(rows[i].field->name, "pinned") != 0) continue;
        const carom_value pinned = CAROM_VALUE(BOOL, .flag = rows[i].mixed || !rows[i].value.flag);
        return carom_editor_set_property(editor, &rows[i], pinned, CAROM_ALL_COMPONENTS, error);
    }
    return true;
}

static bool refit(const carom_studio *studio, carom_error *error) {
    const carom_specimen *specimen = fitted_selection(studio);
    carom_shape *shape = specimen->fitting.shape;
    const carom_model_body like = {
        .model = specimen->model,
        .shape = carom_fitting_is_usual(&specimen->fitting, specimen->model) ? NULL : shape,
        .type = carom_shape_describe(shape).type == CAROM_SHAPE_MESH ? CAROM_BODY_STATIC : CAROM_BODY_DYNAMIC,
    };
    return carom_editor_refit_model_body(studio->editor, &like, error);
}

/* True for a command that is no edit. */
static bool edit(carom_studio *studio, carom_order order, carom_error *error) {
    carom_editor *editor = studio->editor;
    switch (order) {
    case CAROM_DO_UNDO:
        return carom_editor_undo(editor, error);
    case CAROM_DO_REDO:
        return carom_editor_redo(editor, error);
    case CAROM_DO_CUT:
        return copy(editor, error) && carom_editor_delete(editor, error);
    case CAROM_DO_COPY:
        return copy(editor, error);
    case CAROM_DO_PASTE:
        return paste(studio, error);
    case CAROM_DO_DUPLICATE:
        return carom_editor_duplicate(editor, aside(studio), error);
    case CAROM_DO_MIRROR:
        return carom_editor_mirror(editor, aside(studio).x != 0 ? 0 : 2, error);
    case CAROM_DO_DELETE:
        return carom_editor_delete(editor, error);
    case CAROM_DO_COMBINE:
        return carom_editor_combine(editor, error);
    case CAROM_DO_SEPARATE:
        return carom_editor_separate(editor, error);
    case CAROM_DO_REFIT:
        return refit(studio, error);
    case CAROM_DO_CONNECT:
        return carom_editor_connect(editor, error);
    case CAROM_DO_BRACE:
        return carom_editor_brace(editor, error);
    case CAROM_DO_PIN:
        return toggle_pins(editor, error);
    case CAROM_DO_FASTEN:
        return carom_editor_fasten(editor, error);
    case CAROM_DO_UNPACK:
        return carom_editor_unpack(editor, error);
    case CAROM_DO_KEEP:
        carom_sandbox_let_go(studio->sandbox); /* or the hand would be kept too, as a particle */
        return carom_editor_keep_state(editor, studio->sandbox->scene, error) && carom_studio_stage(studio);
    default:
        return true;
    }
}

static void turn_to_files(carom_studio *studio, carom_order order) {
    if (order == CAROM_DO_NEW) carom_dialogs_request(studio, CAROM_ERRAND_NEW, "");
    if (order == CAROM_DO_NEW_STRUCTURE) carom_dialogs_request(studio, CAROM_ERRAND_NEW_STRUCTURE, "");
    if (order == CAROM_DO_OPEN) carom_browser_open(studio, CAROM_BROWSE_TO_OPEN);
    if (order == CAROM_DO_EXAMPLES) carom_gallery_open(studio);
    if (order == CAROM_DO_SAVE) carom_dialogs_save(studio);
    if (order == CAROM_DO_SAVE_AS) carom_browser_open(studio, CAROM_BROWSE_TO_SAVE);
    if (order == CAROM_DO_EXPORT) carom_browser_open(studio, CAROM_BROWSE_TO_EXPORT);
    if (order == CAROM_DO_MAP_MODEL) carom_dialogs_add(studio, CAROM_KIND_SKIN, NULL);
    if (order == CAROM_DO_ATTACH_SCRIPT) carom_dialogs_add(studio, CAROM_KIND_SCRIPT, NULL);
}

static void change_setting(carom_studio *studio, carom_order order) {
    if (is_tool(order)) carom_tools_choose(studio, (carom_tool)(order - CAROM_DO_SELECT));
    if (is_view(order)) carom_views_show_alone(&studio->views, (carom_view_name)(order - CAROM_DO_PERSPECTIVE));
    if (order == CAROM_DO_SELECT_ALL) carom_editor_select_all(studio->editor);
    if (order == CAROM_DO_DESELECT) carom_editor_deselect(studio->editor);
    if (order == CAROM_DO_SNAP) studio->tools.snap = !studio->tools.snap;
    if (order == CAROM_DO_LOCAL_AXES) studio->tools.local_axes = !studio->tools.local_axes;
    if (order == CAROM_DO_FOUR_VIEWS) carom_views_set_four(&studio->views, !studio->views.four);
    if (order == CAROM_DO_FRAME) carom_views_frame(studio);
    if (order == CAROM_DO_EDITOR) carom_studio_set_open(studio, !studio->open);
}

void carom_command_do(carom_studio *studio, carom_order order) {
    const carom_order_info *info = &CAROM_ORDERS[order];
    if (!has(studio, info->need)) return;
    if (info->scope == CAROM_KEY_OF_SANDBOX) {
        carom_input_press(studio->input, info->action);
        return;
    }
    carom_tools_cancel(studio);
    carom_error error = {0};
    carom_studio_check(studio, edit(studio, order, &error), &error);
    turn_to_files(studio, order);
    change_setting(studio, order);
}

static bool key_applies(const carom_studio *studio, carom_key_scope scope) {
    return scope == CAROM_KEY_ANYWHERE || (scope == CAROM_KEY_IN_STUDIO && studio->open) ||
           (scope == CAROM_KEY_IN_DESIGN && carom_studio_designing(studio));
}

/* Esc backs out of one thing at a time: a drag, a message, a tool that makes things, the selection. */
static bool back_out(carom_studio *studio) {
    if (carom_tools_cancel(studio)) return true;
    if (studio->sandbox->messages.count > 0 || studio->sandbox->display.help) return false;
    carom_command_do(studio, studio->tools.tool >= CAROM_TOOL_STICKS ? CAROM_DO_MOVE : CAROM_DO_DESELECT);
    return true;
}

bool carom_commands_obey(carom_studio *studio, carom_action action, bool shift) {
    if (action == CAROM_ACTION_DISMISS && carom_studio_designing(studio)) return back_out(studio);
    if (action == CAROM_ACTION_REDO) return carom_commands_obey(studio, CAROM_ACTION_UNDO, true);
    if (action == CAROM_ACTION_CLEAR_TOYS) action = CAROM_ACTION_DELETE; /* some keyboards have only Backspace */

    /* With Shift, a key does what it does without, unless a later row has it with Shift. */
    carom_order found = CAROM_ORDER_COUNT;
    for (carom_order order = 0; order < CAROM_ORDER_COUNT; order++) {
        const carom_order_info *info = &CAROM_ORDERS[order];
        if (info->action == action && key_applies(studio, info->scope) && (shift || !info->shift)) found = order;
    }
    if (found == CAROM_ORDER_COUNT) return false;
    carom_command_do(studio, found);
    return true;
}

void carom_command_button(carom_studio *studio, carom_order order, carom_ui_button look) {
    const carom_ui *ui = studio->ui;
    const carom_offer offer = carom_command_offer(studio, order);
    look.label = offer.label;
    look.icon = offer.icon;
    look.disabled = !offer.possible;
    if (offer.on) look.fill = CAROM_COLOR_ACCENT;
    const bool clicked = carom_ui_push_button(ui, &look);
    carom_ui_tooltip(ui, offer.label, *offer.key.text ? offer.key.text : NULL, offer.help);

    if (order != CAROM_DO_PLACE && order != CAROM_DO_MIRROR) {
        if (clicked) carom_command_do(studio, order);
    } else if (carom_ui_begin_dropdown(ui, offer.label, clicked)) {
        (order == CAROM_DO_PLACE ? carom_menus_list_additions : carom_menus_list_mirrors)(studio);
        carom_ui_end_dropdown();
    }
}
