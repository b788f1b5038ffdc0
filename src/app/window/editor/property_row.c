#include "app/window/editor/property_row.h"

#include <stdio.h>
#include <string.h>

#include "app/window/editor/looks.h"
#include "app/window/ui/popups.h"
#include "base/error.h"
#include "editor/arithmetic.h"
#include "editor/core/record.h"
#include "geometry/vector.h"
#include "model/io/path.h"

static const float GAP = 3, FIELD_PADDING = 4, CROSS_WIDTH = 24, DEGREES = 180 / CAROM_PI;
static const float NARROWEST_WITH_UNIT = 50; /* a caption of less is the number of an item */
static const float LINK_LIST_WIDTH = 230, LINK_LIST_HEIGHT = 220;
static const carom_ui_style DIM = {CAROM_UI_BODY, CAROM_COLOR_DIM};
static const char MIXED[] = "mixed";

typedef struct row {
    carom_studio *studio;
    const carom_ui *ui;
    const carom_property *property;
    const carom_field *field;
    carom_property_wish *wish;
    carom_label caption, unit;
    float caption_width, width; /* the latter of its control */
} row;

static void wish_for(const row *in, carom_value value, unsigned components) {
    in->wish->made = true;
    in->wish->of_item = false;
    in->wish->property = *in->property;
    in->wish->value = value;
    in->wish->components = components;
}

static void wish_for_text(const row *in, const carom_path *typed) {
    in->wish->text = *typed;
    carom_value value;
    carom_error error;
    if (carom_properties_check(in->studio, carom_field_parse(in->field, in->wish->text.text, &value, &error), &error)) {
        wish_for(in, value, CAROM_ALL_COMPONENTS);
    }
}

static bool left_out(const row *in) {
    return in->property->value.type == CAROM_VALUE_NONE;
}

static const char *hint_for(const row *in, unsigned components) {
    if (in->property->mixed & components) return MIXED;
    return in->field->optional ? "not set" : NULL;
}

/* Angles are shown in degrees. */
static bool is_angle(const carom_field *field) {
    return field->type == CAROM_VALUE_ROTATION || (field->unit && strcmp(field->unit, "rad") == 0);
}

static const char *unit_of(const row *in) {
    return *in->unit.text ? in->unit.text : NULL;
}

static void explain(const row *in) {
    carom_ui_tooltip(in->ui, in->caption.text, unit_of(in), in->field->help);
}

static void show_caption(const row *in) {
    carom_ui_label(in->ui, DIM, in->caption_width, in->caption.text);
    explain(in);
    carom_ui_beside(in->ui, GAP);
}

static void begin_slide(carom_studio *studio, float start) {
    if (studio->slide.active) return;
    studio->slide = (carom_slide){.active = true, .start = start};
    carom_editor_begin_gesture(studio->editor);
}

/* With as many digits as a field has room for. */
static carom_label number_to_fit(const carom_ui *ui, float number, float width) {
    const float room = width - 2 * FIELD_PADDING;
    carom_label text = carom_worded("%.7g", (double)number + 0);
    for (int digits = 6; digits >= 2 && carom_ui_text_width(ui, CAROM_UI_BODY, text.text) > room; digits--) {
        const carom_label shorter = carom_worded("%.*g", digits, (double)number);
        if (strlen(shorter.text) < strlen(text.text)) text = shorter;
    }
    return text;
}

static bool is_automatic(const row *in) {
    return left_out(in) && in->property->in_use.type != CAROM_VALUE_NONE;
}

/* Its own, or else the one that is used for want of that. */
static const carom_value *value_of(const row *in) {
    return left_out(in) ? &in->property->in_use : &in->property->value;
}

static bool work_out(const row *in, const carom_label *typed, float *number) {
    carom_error error;
    const bool sound =
        carom_work_out(typed, number) ||
        carom_fail(&error, CAROM_ERROR_INVALID, "%s must be a number or a sum, such as 2.5 or 1/60", in->field->name);
    return carom_properties_check(in->studio, sound, &error);
}

/* True when a number has been typed. Emptying the field wishes for the default instead. */
static bool number_field(const row *in, carom_ui_field look, unsigned components, float *number) {
    const float factor = is_angle(in->field) ? DEGREES : 1;
    const float shown = is_angle(in->field) ? roundf(*number * factor * 1000) / 1000 : *number;
    carom_label typed = {0};
    if (!left_out(in) && !(in->property->mixed & components)) typed = number_to_fit(in->ui, shown, look.width);
    look.text = typed.text;
    look.capacity = sizeof typed.text;
    const carom_label automatic =
        look.stripe ? number_to_fit(in->ui, shown, look.width) : carom_worded("%.5g (automatic)", (double)shown);
    look.hint = is_automatic(in) ? automatic.text : hint_for(in, components);
    if (!carom_ui_text_field(in->ui, &look)) return false;

    if (typed.text[strspn(typed.text, " ")] == '\0') {
        wish_for(in, in->field->optional ? (carom_value){0} : carom_field_default(in->field),
                 in->field->optional ? CAROM_ALL_COMPONENTS : components);
        return false;
    }
    if (!work_out(in, &typed, number)) return false;
    *number /= factor;
    return true;
}

/* Dragging the caption changes the number by about a hundredth of itself for each point. */
static void scrub_number(const row *in, float number) {
    const carom_ui_scrub scrub = carom_ui_scrub_label(in->ui, in->caption.text, in->caption_width);
    explain(in);
    carom_ui_beside(in->ui, GAP);
    if (!scrub.held || scrub.travel == 0) return;
    begin_slide(in->studio, number);
    const float start = in->studio->slide.start;
    const float step = powf(10, floorf(log10f(start != 0 ? fabsf(start) : 1) + 0.5f) - 2);
    carom_value value = CAROM_VALUE(NUMBER, .number = carom_snap(start + scrub.travel * step, step));
    if (value.number != number && carom_field_check(in->field, &value, NULL)) wish_for(in, value, CAROM_ALL_COMPONENTS);
}

static void show_number(const row *in) {
    float number = value_of(in)->type == CAROM_VALUE_NUMBER ? value_of(in)->number : 0;
    scrub_number(in, number);
    const carom_ui_field look = {in->field->name, .width = in->width, .suffix = unit_of(in)};
    if (number_field(in, look, CAROM_ALL_COMPONENTS, &number)) {
        wish_for(in, CAROM_VALUE(NUMBER, .number = number), CAROM_ALL_COMPONENTS);
    }
}

static vec3s components_of(const carom_value *value) {
    if (value->type == CAROM_VALUE_ROTATION) return carom_angles_of(value->rotation);
    if (value->type == CAROM_VALUE_LIMITS) return v3(value->limits.low, value->limits.high, 0);
    return value->type == CAROM_VALUE_VECTOR ? value->vector : v3_zero();
}

static carom_value value_from(carom_value_type type, vec3s components) {
    if (type == CAROM_VALUE_ROTATION) return CAROM_VALUE(ROTATION, .rotation = carom_rotation_of(components));
    if (type == CAROM_VALUE_VECTOR) return CAROM_VALUE(VECTOR, .vector = components);
    return CAROM_VALUE(LIMITS, .limits = {.enabled = true, .low = components.x, .high = components.y});
}

/* A caption that is too long for its column has a line to itself. */
static void show_components(const row *in) {
    const char *unit = in->caption_width < NARROWEST_WITH_UNIT ? NULL : unit_of(in);
    const carom_label caption = unit ? carom_worded("%s (%s)", in->caption.text, unit) : in->caption;
    const bool fits = carom_ui_text_width(in->ui, DIM.font, caption.text) <= in->caption_width;
    carom_ui_label(in->ui, DIM, fits ? in->caption_width : 0, caption.text);
    explain(in);
    if (!fits) carom_ui_space(in->ui, in->caption_width, 0);

    const bool limits = in->field->type == CAROM_VALUE_LIMITS;
    const int count = limits ? 2 : 3;
    vec3s components = components_of(value_of(in));
    for (int i = 0; i < count; i++) {
        const carom_label label =
            carom_worded("%s %s", in->field->name, limits ? (i ? "high" : "low") : carom_axis_name(i));
        const carom_ui_field look = {label.text, .width = (in->width + GAP) / (float)count - GAP,
                                     .stripe = limits ? 0 : carom_axis_color(i)};
        carom_ui_beside(in->ui, GAP);
        if (number_field(in, look, CAROM_BIT(i), &components.raw[i])) {
            wish_for(in, value_from(in->field->type, components), CAROM_BIT(i));
        }
    }
}

static void show_color(const row *in) {
    vec3s color = value_of(in)->type == CAROM_VALUE_NONE ? v3_all(0.2f) : value_of(in)->vector;
    const char *caption = in->property->mixed ? MIXED : left_out(in) ? "automatic" : NULL;
    show_caption(in);
    if (!carom_ui_color_field(in->ui, in->field->name, caption, in->width, color.raw)) return;
    begin_slide(in->studio, 0);
    const vec3s tidy = v3(carom_snap(color.x, 0.001f), carom_snap(color.y, 0.001f), carom_snap(color.z, 0.001f));
    wish_for(in, CAROM_VALUE(VECTOR, .vector = tidy), CAROM_ALL_COMPONENTS);
}

static void show_flag(const row *in) {
    const bool mixed = in->property->mixed != 0, on = !left_out(in) && in->property->value.flag;
    show_caption(in);
    if (carom_ui_tick_box(in->ui, in->field->name, mixed ? MIXED : "",
                          mixed ? CAROM_UI_PARTLY_TICKED
                          : on  ? CAROM_UI_TICKED
                                : CAROM_UI_UNTICKED)) {
        wish_for(in, CAROM_VALUE(BOOL, .flag = mixed || !on), CAROM_ALL_COMPONENTS);
    }
}

static void offer_none(const row *in) {
    if (!in->field->required && carom_ui_menu_item(in->ui, &(carom_ui_item){.label = "None"})) {
        wish_for(in, (carom_value){0}, CAROM_ALL_COMPONENTS);
    }
}

static carom_label title_of_choice(const row *in) {
    if (in->property->mixed) return carom_worded("%s", MIXED);
    return carom_caption_of(left_out(in) ? "none" : in->field->choices[in->property->value.integer]);
}

/* Whether what is selected has a file of its own already, which another variant would keep. */
static bool has_file(const row *in) {
    size_t count = 0;
    const carom_property *rows = carom_editor_properties(in->studio->editor, &count);
    for (size_t i = 0; i < count; i++) {
        const bool own = rows[i].kind == in->property->kind && !strchr(rows[i].field->name, '.');
        if (own && rows[i].value.type == CAROM_VALUE_PATH) return true;
    }
    return false;
}

static void list_choices(const row *in) {
    const char *const *choices = in->field->choices;
    for (uint32_t i = 0; choices[i]; i++) {
        const bool chosen = !in->property->mixed && !left_out(in) && in->property->value.integer == i;
        const bool needs_file =
            in->field->variant && !has_file(in) && carom_placing_needs_file(in->property->kind, choices[i]);
        const carom_label label = carom_worded("%s%s", carom_caption_of(choices[i]).text, needs_file ? "…" : "");
        if (!carom_ui_menu_item(in->ui, &(carom_ui_item){label.text, .ticked = chosen})) continue;
        if (needs_file) {
            carom_browser_open_for_property(in->studio, in->property, choices[i]);
        } else {
            wish_for(in, CAROM_VALUE(CHOICE, .integer = i), CAROM_ALL_COMPONENTS);
        }
    }
}

static void show_choice(const row *in) {
    show_caption(in);
    if (!carom_ui_begin_combo(in->ui, in->field->name, title_of_choice(in).text, in->width)) return;
    if (in->field->optional) offer_none(in);
    list_choices(in);
    carom_ui_end_dropdown();
}

/* Counts through the records that the link may lead to. `count` gets how many there are. */
static carom_id target_at(const row *in, size_t index, size_t *count) {
    const carom_design *design = carom_editor_design(in->studio->editor);
    carom_id found = 0;
    *count = 0;
    for (carom_kind kind = 0; kind < CAROM_KIND_COUNT; kind++) {
        if (!(in->field->targets & CAROM_BIT(kind))) continue;
        if (!found && index >= *count) found = carom_design_at(design, kind, index - *count);
        *count += carom_design_count(design, kind);
    }
    return found;
}

static void list_targets(const row *in, carom_id present) {
    size_t count = 0;
    target_at(in, 0, &count);
    carom_ui_begin_scroller(in->ui, "targets", LINK_LIST_WIDTH, min_of(LINK_LIST_HEIGHT, 24 * (float)count + 1));
    const carom_ui_rows visible = carom_ui_begin_rows(in->ui, count);
    for (size_t i = visible.first; i < visible.end; i++) {
        const carom_id id = target_at(in, i, &count);
        const carom_label title = carom_editor_title(in->studio->editor, id);
        carom_ui_begin_numbered_scope(i);
        if (carom_ui_list_row(in->ui, &(carom_ui_row){title.text, .selected = id == present})) {
            wish_for(in, CAROM_VALUE(LINK, .link.id = id), CAROM_ALL_COMPONENTS);
            carom_ui_close_dropdown();
        }
        carom_ui_end_scope();
    }
    carom_ui_end_rows(in->ui, visible);
    carom_ui_end_scroller();
}

/* Whose shape it is goes without saying. */
static carom_label title_of_target(const row *in, carom_id id) {
    const carom_record *record = carom_design_record(carom_editor_design(in->studio->editor), id);
    const bool plain_shape = record && carom_record_kind(record) == CAROM_KIND_SHAPE && !*carom_record_name(record);
    return plain_shape ? carom_caption_of(carom_variant_name(record)) : carom_editor_title(in->studio->editor, id);
}

/* A name is quicker than a long list, and also reaches into a placed structure. */
static void offer_typing(const row *in) {
    const bool particles = (in->field->targets & CAROM_BIT(CAROM_KIND_PARTICLE)) != 0;
    carom_path typed = {0};
    const carom_ui_field field = {"Name of the target", typed.text, sizeof typed.text, LINK_LIST_WIDTH,
                                  .hint = particles ? "Type a name, such as cloth.0.0" : "Type a name"};
    if (!carom_ui_text_field(in->ui, &field)) return;
    wish_for_text(in, &typed);
    carom_ui_close_dropdown();
}

static const carom_property *form_of_shapes(const row *in) {
    if (in->property->kind != CAROM_KIND_BODY || in->field->targets != CAROM_BIT(CAROM_KIND_SHAPE)) return NULL;
    size_t count = 0;
    const carom_property *rows = carom_editor_properties(in->studio->editor, &count);
    for (size_t i = 0; i < count; i++) {
        if (rows[i].kind == CAROM_KIND_SHAPE && rows[i].field->variant) return &rows[i];
    }
    return NULL;
}

/* A body's shape is a link, but another form is wanted far more often than another body's shape. */
static void show_shape(const row *in, const carom_property *form, carom_id present) {
    row forms = *in;
    forms.property = form;
    forms.field = form->field;
    show_caption(in);
    if (!carom_ui_begin_combo(in->ui, in->field->name, title_of_choice(&forms).text, in->width)) return;
    list_choices(&forms);
    carom_ui_rule();
    if (carom_ui_begin_menu(in->ui, "Share a shape")) {
        list_targets(in, present);
        carom_ui_end_menu();
    }
    carom_ui_end_dropdown();
}

static void show_link(const row *in) {
    const carom_link link = left_out(in) || in->property->mixed ? (carom_link){0} : in->property->value.link;
    if (form_of_shapes(in)) {
        show_shape(in, form_of_shapes(in), link.id);
        return;
    }
    carom_label title = carom_worded("%s", in->property->mixed ? MIXED : "None");
    if (link.id) title = title_of_target(in, link.id);
    if (link.id && link.name) title = carom_worded("%s.%s", title.text, link.name);
    show_caption(in);
    if (!carom_ui_begin_combo(in->ui, in->field->name, title.text, in->width)) return;
    offer_typing(in);
    offer_none(in);
    list_targets(in, link.id);
    carom_ui_end_dropdown();
}

bool carom_remove_button(const carom_ui *ui, const char *label) {
    static const char CROSS[] = "M 5 5 L 11 11 M 11 5 L 5 11";
    const bool clicked =
        carom_ui_push_button(ui, &(carom_ui_button){label, CROSS, CROSS_WIDTH, .flat = true, .icon_only = true});
    carom_ui_tooltip(ui, label, NULL, NULL);
    return clicked;
}

/* A nested file is required only by the object that it is in, which goes with it. */
static void show_path(const row *in) {
    const bool known = !left_out(in) && !in->property->mixed;
    const bool removable = (known || in->property->mixed) && (!in->field->required || strchr(in->field->name, '.'));
    const char *name = known ? carom_file_name(in->property->value.text) : in->property->mixed ? MIXED : "Choose…";
    const float width = in->width - (removable ? CROSS_WIDTH + GAP : 0);
    show_caption(in);
    if (carom_ui_push_button(in->ui, &(carom_ui_button){name, CAROM_FOLDER_ICON, .width = width})) {
        carom_browser_open_for_property(in->studio, in->property, NULL);
    }
    if (known) carom_ui_tooltip(in->ui, in->property->value.text, NULL, "Click to choose another file.");
    if (!removable) return;
    carom_ui_beside(in->ui, GAP);
    if (carom_remove_button(in->ui, "Use no file")) wish_for(in, (carom_value){0}, CAROM_ALL_COMPONENTS);
}

static void show_text(const row *in) {
    carom_path typed = {0};
    if (!left_out(in) && !in->property->mixed)
        carom_field_format(in->field, &in->property->value, typed.text, sizeof typed.text);
    show_caption(in);
    const carom_ui_field field = {
        in->field->name,      typed.text, sizeof typed.text, in->width, hint_for(in, CAROM_ALL_COMPONENTS),
        .suffix = unit_of(in)};
    if (carom_ui_text_field(in->ui, &field)) wish_for_text(in, &typed);
}

typedef void control(const row *in);

static control *control_for(const carom_field *field) {
    switch (field->type) {
    case CAROM_VALUE_BOOL:
        return show_flag;
    case CAROM_VALUE_NUMBER:
        return show_number;
    case CAROM_VALUE_CHOICE:
        return show_choice;
    case CAROM_VALUE_VECTOR:
    case CAROM_VALUE_ROTATION:
    case CAROM_VALUE_LIMITS:
        return field->role == CAROM_ROLE_COLOR ? show_color : show_components;
    case CAROM_VALUE_LINK:
        return show_link;
    case CAROM_VALUE_PATH:
        return show_path;
    default:
        return show_text;
    }
}

/* A long caption takes room from its control, unless that has several parts. */
static float caption_width_for(const carom_ui *ui, const carom_field *field, const char *caption) {
    const float room = carom_ui_room(ui).width, usual = floorf(CAROM_CAPTION_SHARE * room);
    if (control_for(field) == show_components) return usual;
    return clamp_to(ceilf(carom_ui_text_width(ui, DIM.font, caption)) + GAP, usual, floorf(0.65f * room));
}

void carom_property_control_show(carom_studio *studio, const carom_property *property, const carom_row_layout *layout,
                                 carom_property_wish *wish) {
    const carom_field *field = property->field;
    row in = {studio, studio->ui, property, field, wish, layout->caption, .caption_width = layout->caption_width};
    in.unit = carom_unit_caption(is_angle(field) ? "°" : field->unit);
    in.width = carom_ui_room(in.ui).width - in.caption_width - GAP - 1 - layout->spare;
    carom_ui_begin_scope(field->name);
    control_for(field)(&in);
    carom_ui_end_scope();
}

void carom_property_row_show(carom_studio *studio, const carom_property *property, carom_property_wish *wish) {
    const carom_field *field = property->field;
    if (field->type >= CAROM_VALUE_POINTS) {
        carom_property_list_show(studio, property, wish);
        return;
    }
    carom_row_layout layout = {.caption = carom_caption_of(field->name)};
    layout.caption_width = caption_width_for(studio->ui, field, layout.caption.text);
    carom_property_control_show(studio, property, &layout, wish);
}
