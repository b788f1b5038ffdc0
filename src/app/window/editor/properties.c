/* The property panel: what is selected, what can be done to it, and its fields. */
#include "app/window/editor/commands.h"
#include "app/window/editor/property_row.h"
#include "app/window/ui/popups.h"
#include "editor/view/transform.h"

static const float GAP = 4;
enum { MOST_SLID = 1000 }; /* things that can be changed in every frame of a drag */
static const carom_ui_style DIM = {CAROM_UI_BODY, CAROM_COLOR_DIM}, TEXT = {CAROM_UI_BODY, CAROM_COLOR_TEXT};

static void show_buttons(carom_studio *studio, carom_order first, carom_order last) {
    const float width = floorf((carom_ui_room(studio->ui).width + GAP) / (float)(last - first + 1)) - GAP;
    for (carom_order order = first; order <= last; order++) {
        if (order > first) carom_ui_beside(studio->ui, GAP);
        carom_command_button(studio, order, (carom_ui_button){.width = width});
    }
}

static void show_workshop_buttons(carom_studio *studio) {
    carom_command_button(studio, CAROM_DO_WORKSHOP, (carom_ui_button){0});
    carom_ui_beside(studio->ui, GAP);
    carom_command_button(studio, CAROM_DO_REFIT, (carom_ui_button){.width = carom_ui_room(studio->ui).width});
}

static void show_heading(carom_studio *studio) {
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(studio->editor, &count);
    const carom_label title = count == 1 ? carom_editor_title(studio->editor, selection[0])
                              : count    ? carom_worded("%zu selected", count)
                                         : carom_worded("Nothing selected");
    carom_ui_label(studio->ui, (carom_ui_style){CAROM_UI_TITLE, count ? CAROM_COLOR_TEXT : CAROM_COLOR_DIM},
                   carom_ui_room(studio->ui).width, title.text);
    show_buttons(studio, CAROM_DO_CUT, CAROM_DO_DUPLICATE);
    show_buttons(studio, CAROM_DO_MIRROR, CAROM_DO_DESELECT);
    if (carom_editor_selected_model(studio->editor)) show_workshop_buttons(studio);
    if (carom_command_offer(studio, CAROM_DO_COMBINE).possible ||
        carom_command_offer(studio, CAROM_DO_SEPARATE).possible) {
        show_buttons(studio, CAROM_DO_COMBINE, CAROM_DO_SEPARATE);
    }
    if (carom_command_offer(studio, CAROM_DO_PIN).possible) show_buttons(studio, CAROM_DO_CONNECT, CAROM_DO_PIN);
    if (carom_command_offer(studio, CAROM_DO_UNPACK).possible) show_buttons(studio, CAROM_DO_UNPACK, CAROM_DO_UNPACK);
    carom_ui_space(studio->ui, 0, 2);
}

/* To four digits, with what is only rounding error as zero. */
static carom_label measured(float number) {
    const float size = fabsf(number);
    if (size >= 1000 && size < 1e7f) return carom_worded("%.0f", (double)number);
    return size < 1 ? carom_worded("%.4g", (double)carom_snap(number, 1e-4f) + 0)
                    : carom_worded("%.4g", (double)number);
}

static carom_label reading_text(const carom_field *field, const carom_value *value) {
    const vec3s vector = value->vector;
    if (value->type == CAROM_VALUE_BOOL) return carom_worded("%s", value->flag ? "yes" : "no");
    if (value->type == CAROM_VALUE_NUMBER) return measured(value->number);
    if (value->type == CAROM_VALUE_VECTOR) {
        return carom_worded("%s, %s, %s", measured(vector.x).text, measured(vector.y).text, measured(vector.z).text);
    }
    carom_label text;
    carom_field_format(field, value, text.text, sizeof text.text);
    return text;
}

/* A caption that is too long for its column has a line to itself. A vector's unit goes there, to leave it room. */
static void show_reading(const carom_studio *studio, carom_thing thing, const carom_field *field) {
    const carom_ui *ui = studio->ui;
    carom_value value;
    if (!carom_thing_get(studio->sandbox->scene, thing, field->name, &value, NULL)) return;
    if (value.type == CAROM_VALUE_NONE || value.type == CAROM_VALUE_ROTATION || value.type >= CAROM_VALUE_MATRIX)
        return;
    carom_label caption = carom_caption_of(field->name);
    carom_label text = reading_text(field, &value);
    const carom_label unit = carom_unit_caption(field->unit);
    if (value.type == CAROM_VALUE_VECTOR && field->unit) {
        caption = carom_worded("%s (%s)", caption.text, unit.text);
    } else {
        text = carom_worded("%s %s", text.text, unit.text);
    }
    const float column = floorf(CAROM_CAPTION_SHARE * carom_ui_room(ui).width);
    const bool fits = carom_ui_text_width(ui, DIM.font, caption.text) <= column;
    carom_ui_label(ui, DIM, fits ? column : 0, caption.text);
    if (!fits) carom_ui_space(ui, column, 0);
    carom_ui_beside(ui, GAP);
    carom_ui_label(ui, TEXT, carom_ui_room(ui).width, text.text);
}

/* In a test run, what can be measured of one selected thing. */
static void show_readings(const carom_studio *studio) {
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(studio->editor, &count);
    if (!studio->testing || count != 1) return;
    const carom_thing thing = carom_scene_thing_of(studio->sandbox->scene, selection[0]);
    const carom_kind_info *info = carom_kind_describe(thing.kind);
    bool headed = false;
    for (size_t i = 0; i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        const bool changes = field->reading || field->role == CAROM_ROLE_POSITION || field->role == CAROM_ROLE_VELOCITY;
        if (!changes || !carom_field_applies(field, carom_thing_variant(studio->sandbox->scene, thing))) continue;
        if (!headed && !carom_ui_section(studio->ui, "In this test", true)) return;
        headed = true;
        show_reading(studio, thing, field);
    }
}

static bool is_size_of_shape(const carom_property *row) {
    const carom_field *field = row->field;
    return row->kind == CAROM_KIND_SHAPE &&
           (field->role == CAROM_ROLE_LENGTH || field->role == CAROM_ROLE_SCALE || field->type >= CAROM_VALUE_POINTS);
}

static void show_slid_row(carom_studio *studio, const carom_property *row, carom_property_wish *wish) {
    const carom_property waiting = studio->slide.waiting;
    carom_property_row_show(studio, waiting.field == row->field ? &waiting : row, wish);
}

/* A body's size is wanted too often to be left in its shape's section, so it follows the choice of shape. */
static void show_row(carom_studio *studio, const carom_property *row, carom_property_wish *wish) {
    if (is_size_of_shape(row)) return;
    show_slid_row(studio, row, wish);
    if (row->kind != CAROM_KIND_BODY || row->field->targets != CAROM_BIT(CAROM_KIND_SHAPE)) return;

    size_t count = 0;
    const carom_property *rows = carom_editor_properties(studio->editor, &count);
    carom_ui_begin_scope("shape");
    for (size_t i = 0; i < count; i++) {
        if (is_size_of_shape(&rows[i])) show_slid_row(studio, &rows[i], wish);
    }
    carom_ui_end_scope();
}

static void show_kind(carom_studio *studio, const carom_property *rows, size_t count, carom_property_wish *wish) {
    const carom_kind_info *info = carom_kind_describe(rows->kind);
    const carom_label title =
        rows->count > 1 ? carom_worded("%zu %s", rows->count, info->section) : carom_caption_of(info->name);
    if (!carom_ui_section(studio->ui, title.text, true)) return;
    bool any_advanced = false;
    for (size_t i = 0; i < count; i++) {
        any_advanced |= rows[i].field->advanced;
        if (!rows[i].field->advanced) show_row(studio, &rows[i], wish);
    }
    if (!any_advanced || !carom_ui_section(studio->ui, "More", false)) return;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].field->advanced) show_row(studio, &rows[i], wish);
    }
}

static void show_kinds(carom_studio *studio, carom_property_wish *wish) {
    size_t count = 0;
    const carom_property *rows = carom_editor_properties(studio->editor, &count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && rows[end].kind == rows[first].kind) {
            end++;
        }
        carom_ui_begin_numbered_scope(rows[first].kind);
        show_kind(studio, &rows[first], end - first, wish);
        carom_ui_end_scope();
        carom_ui_space(studio->ui, 0, 2);
    }
}

bool carom_properties_check(carom_studio *studio, bool done, const carom_error *error) {
    carom_messages_withdraw(&studio->sandbox->messages, studio->refusal.message);
    studio->refusal = done ? (carom_error){0} : *error;
    return carom_studio_check(studio, done, error);
}

static void grant(carom_studio *studio, const carom_property_wish *wish) {
    carom_editor *editor = studio->editor;
    carom_error error;
    const bool set = wish->of_item
                         ? carom_editor_edit_list(editor, &wish->property, wish->item, &error)
                         : carom_editor_set_property(editor, &wish->property, wish->value, wish->components, &error);
    carom_properties_check(studio, set, &error);
}

static void end_slide(carom_studio *studio) {
    const carom_property waiting = studio->slide.waiting;
    if (waiting.field)
        grant(studio, &(carom_property_wish){true, waiting, waiting.value, .components = CAROM_ALL_COMPONENTS});
    studio->slide = (carom_slide){0};
    carom_editor_end_gesture(studio->editor);
}

void carom_properties_show(carom_studio *studio) {
    carom_property_wish wish = {0};
    show_heading(studio);
    carom_ui_begin_scroller(studio->ui, "fields", 0, 0);
    show_readings(studio);
    show_kinds(studio, &wish);
    carom_ui_end_scroller();

    if (wish.made && studio->slide.active && !wish.of_item && wish.property.count > MOST_SLID) {
        studio->slide.waiting =
            (carom_property){wish.property.kind, wish.property.count, wish.property.field, .value = wish.value};
    } else if (wish.made) {
        grant(studio, &wish);
    }
    if (studio->slide.active && !carom_ui_control_held()) end_slide(studio);
}
