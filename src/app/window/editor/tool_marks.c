/* What the tools draw over a view: handles, the gizmo, the selection box and what is about to be made. */
#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"
#include "editor/core/record.h"
#include "geometry/vector.h"

static const float HANDLE_RADIUS = 10, DIRECTION_LENGTH = 120; /* points: the second outreaches the gizmo */
static const uint32_t DIRECTION_COLOR = 0x4de3ff;
enum { MOST_ICONS = 200 }; /* with more handles than this, each is a dot */

static void draw_handle(const carom_studio *studio, const carom_sheet *sheet, const carom_handle *handle, vec2s at,
                        bool small) {
    const uint32_t part = carom_editor_selected_part(studio->editor);
    const bool selected =
        carom_editor_is_selected(studio->editor, handle->target.id) && (part == 0 || part == handle->target.part);
    const carom_emblem emblem = carom_kind_emblem(handle->kind);
    const uint32_t color = selected ? CAROM_COLOR_SELECTED : emblem.color;
    if (small || handle->target.part > 0) {
        carom_ui_draw_circle(sheet->ui, at, small ? 2.5f : 5, (carom_ui_pen){color, 0});
        return;
    }
    carom_ui_draw_circle(sheet->ui, at, HANDLE_RADIUS, (carom_ui_pen){carom_ui_faded(CAROM_COLOR_DARK, 0.6f), 0});
    if (selected) carom_ui_draw_circle(sheet->ui, at, HANDLE_RADIUS + 1, (carom_ui_pen){color, 2});
    carom_ui_draw_icon(sheet->ui, emblem.icon, at, color);
}

static void draw_handles(carom_studio *studio, const carom_sheet *sheet) {
    size_t count = 0;
    const carom_handle *handles = carom_editor_handles(studio->editor, &count);
    for (size_t i = 0; i < count; i++) {
        vec2s at;
        if (carom_sheet_project(sheet, handles[i].position, &at))
            draw_handle(studio, sheet, &handles[i], at, count > MOST_ICONS);
    }
}

static void draw_tie_to(const carom_sheet *sheet, vec2s from, vec3s place, const carom_field *field) {
    vec2s to;
    if (!carom_sheet_project(sheet, place, &to)) return;
    carom_ui_draw_line(sheet->ui, from, to, (carom_ui_pen){carom_ui_faded(CAROM_COLOR_SELECTED, 0.8f), 1.5f});
    carom_sheet_draw_tag(sheet, to, xy(0.5f, 0.5f), carom_caption_of(field->name).text);
}

/* Lines from the one selected joint or force to what it acts on, each tagged with its field. */
static void draw_ties(const carom_studio *studio, const carom_sheet *sheet) {
    const carom_design *design = carom_editor_design(studio->editor);
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(studio->editor, &count);
    const carom_kind kind = count == 1 ? carom_kind_of(design, selection[0]) : CAROM_KIND_NONE;
    if (kind != CAROM_KIND_JOINT && kind != CAROM_KIND_FORCE) return;
    const carom_record *tie = carom_design_record(design, selection[0]);
    vec3s place;
    vec2s from;
    if (!carom_record_middle(design, tie, &place) || !carom_sheet_project(sheet, place, &from)) return;
    for (const carom_field *field = NULL; (field = carom_next_field(tie, field));) {
        const carom_value value = carom_record_get(tie, field->name);
        const carom_record *end = value.type == CAROM_VALUE_LINK ? carom_design_record(design, value.link.id) : NULL;
        if (end && carom_record_middle(design, end, &place)) draw_tie_to(sheet, from, place, field);
    }
}

/* Of one length on the screen, since it shows only a direction. An axis goes both ways. */
static void draw_direction(const carom_sheet *sheet, vec3s place, vec3s direction, const carom_field *field) {
    const vec3s span =
        v3_scale(v3_unit_or(direction, v3_zero()), DIRECTION_LENGTH * carom_lens_metres_per_point(&sheet->lens, place));
    vec2s tail, tip;
    if (v3_is_zero(span) || !carom_sheet_project(sheet, v3_add(place, span), &tip)) return;
    if (!carom_sheet_project(sheet, field->role == CAROM_ROLE_AXIS ? v3_sub(place, span) : place, &tail)) return;
    const float length = hypotf(tip.x - tail.x, tip.y - tail.y);
    if (length < 2 * HANDLE_RADIUS) return;
    const vec2s way = xy((tip.x - tail.x) / length, (tip.y - tail.y) / length);
    carom_ui_draw_line(sheet->ui, tail, xy(tip.x - 6 * way.x, tip.y - 6 * way.y),
                       (carom_ui_pen){DIRECTION_COLOR, 1.5f});
    carom_sheet_draw_arrowhead(sheet, tip, tail, 11, DIRECTION_COLOR);
    carom_sheet_draw_tag(sheet, xy(tip.x + 4 * way.x, tip.y + 4 * way.y), xy(0.5f - 0.6f * way.x, 0.5f - 0.6f * way.y),
                         carom_caption_of(field->name).text);
}

/* The velocities, axes and other directions of the one selected thing. */
static void draw_directions(const carom_studio *studio, const carom_sheet *sheet) {
    const carom_design *design = carom_editor_design(studio->editor);
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(studio->editor, &count);
    const carom_record *record = count == 1 ? carom_design_record(design, selection[0]) : NULL;
    vec3s place;
    if (!record || !carom_record_middle(design, record, &place)) return;
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        const carom_role role = field->role;
        const carom_value value = carom_record_get(record, field->name);
        const bool points = role == CAROM_ROLE_VELOCITY || role == CAROM_ROLE_AXIS || role == CAROM_ROLE_DIRECTION;
        if (points && value.type == CAROM_VALUE_VECTOR && !field->advanced)
            draw_direction(sheet, place, value.vector, field);
    }
}

static void draw_arm_end(const carom_sheet *sheet, carom_gizmo_mode mode, const vec2s ends[2], uint32_t color) {
    if (mode == CAROM_GIZMO_SCALE) {
        carom_ui_draw_rect(sheet->ui, (carom_ui_rect){ends[1].x - 5, ends[1].y - 5, 10, 10}, 1,
                           (carom_ui_pen){color, 0});
        return;
    }
    const vec2s tip = xy(ends[1].x + 0.1f * (ends[1].x - ends[0].x), ends[1].y + 0.1f * (ends[1].y - ends[0].y));
    carom_sheet_draw_arrowhead(sheet, tip, ends[0], 16, color);
}

static void draw_stroke(const carom_sheet *sheet, carom_gizmo_mode mode, const carom_stroke *stroke, bool lit) {
    vec2s points[CAROM_STROKE_CAPACITY];
    for (size_t i = 0; i < stroke->count; i++) {
        if (!carom_sheet_project(sheet, stroke->places[i], &points[i])) return;
    }
    const uint32_t own = stroke->grip.type == CAROM_GRIP_VIEW ? CAROM_COLOR_TEXT : carom_axis_color(stroke->grip.axis);
    const uint32_t color = lit ? CAROM_COLOR_LIT : own;
    if (stroke->filled) {
        carom_ui_draw_polygon(sheet->ui, points, stroke->count - 1, (carom_ui_pen){carom_ui_faded(color, 0.35f), 0});
    }
    carom_ui_draw_polyline(sheet->ui, points, stroke->count,
                           (carom_ui_pen){color, stroke->filled ? 1.2f
                                                 : lit          ? 3.5f
                                                                : 2.5f});
    if (stroke->count != 2) return;
    draw_arm_end(sheet, mode, points, color);
    const carom_ui_rect end = {points[1].x - 2, points[1].y - 2, 4, 4};
    carom_ui_name_place(sheet->ui, carom_worded("%s arm", carom_axis_name(stroke->grip.axis)).text, end);
}

static void draw_gizmo(carom_studio *studio, const carom_sheet *sheet, bool hovered) {
    const carom_tools *tools = &studio->tools;
    carom_gizmo gizmo;
    if (!carom_tools_gizmo(studio, &gizmo)) return;
    carom_grip lit = {0};
    if (tools->doing == CAROM_DOING_GIZMO) {
        lit = tools->drag.grip;
        if (gizmo.mode != CAROM_GIZMO_MOVE) gizmo = tools->drag.gizmo;
    } else if (hovered && tools->doing != CAROM_DOING_BOX) {
        lit = carom_gizmo_hit(&gizmo, &sheet->lens, sheet->pointer);
    }
    carom_stroke strokes[CAROM_GIZMO_STROKES];
    const size_t count = carom_gizmo_strokes(&gizmo, &sheet->lens, strokes);
    for (size_t i = 0; i < count; i++) {
        draw_stroke(sheet, gizmo.mode, &strokes[i], carom_grip_equal(strokes[i].grip, lit));
    }
}

static void tag_pointer(const carom_sheet *sheet, carom_label label) {
    const vec2s place = xy(sheet->rect.x + sheet->pointer.x + 16, sheet->rect.y + sheet->pointer.y + 18);
    carom_sheet_draw_tag(sheet, place, xy(0, 0), label.text);
}

static carom_label vector_label(vec3s vector, const char *unit) {
    return carom_worded("%.4g,  %.4g,  %.4g %s", (double)vector.x + 0, (double)vector.y + 0, (double)vector.z + 0,
                        unit);
}

static carom_label change_label(carom_gizmo_mode mode, const carom_transform *change) {
    if (mode == CAROM_GIZMO_MOVE) return vector_label(change->move, "m");
    if (mode == CAROM_GIZMO_SCALE) return vector_label(change->scale, "×");
    return carom_worded("%.1f°", (double)(2 * acosf(min_of(fabsf(change->turn.w), 1)) * 180 / CAROM_PI));
}

static void draw_box(const carom_sheet *sheet, vec2s start) {
    const carom_ui_rect box = {sheet->rect.x + min_of(start.x, sheet->pointer.x),
                               sheet->rect.y + min_of(start.y, sheet->pointer.y), fabsf(sheet->pointer.x - start.x),
                               fabsf(sheet->pointer.y - start.y)};
    carom_ui_draw_rect(sheet->ui, box, 0, (carom_ui_pen){carom_ui_faded(CAROM_COLOR_ACCENT, 0.15f), 0});
    carom_ui_draw_rect(sheet->ui, box, 0, (carom_ui_pen){CAROM_COLOR_ACCENT, 1});
}

/* A ring shows that it has snapped to a particle. */
static void draw_site(const carom_sheet *sheet, const carom_site *site) {
    vec2s at;
    if (!carom_sheet_project(sheet, site->position, &at)) return;
    carom_ui_draw_circle(sheet->ui, at, 4, (carom_ui_pen){CAROM_COLOR_SELECTED, 0});
    if (site->particle) carom_ui_draw_circle(sheet->ui, at, 10, (carom_ui_pen){CAROM_COLOR_GOOD, 2});
}

static void draw_stick(const carom_sheet *sheet, const carom_tools *tools) {
    vec2s from, to;
    if (carom_sheet_project(sheet, tools->from.position, &from) &&
        carom_sheet_project(sheet, tools->to.position, &to)) {
        carom_ui_draw_line(sheet->ui, from, to, (carom_ui_pen){CAROM_COLOR_SELECTED, 2.5f});
    }
    draw_site(sheet, &tools->from);
    draw_site(sheet, &tools->to);
    const float length = v3_length(v3_sub(tools->to.position, tools->from.position));
    if (tools->view == sheet->name && length > 0) tag_pointer(sheet, carom_worded("%.4g m", (double)length));
}

void carom_tools_draw(carom_studio *studio, const carom_sheet *sheet, bool hovered) {
    const carom_tools *tools = &studio->tools;
    const bool here = tools->view == sheet->name;
    const bool aiming =
        tools->tool == CAROM_TOOL_STICKS || (tools->tool == CAROM_TOOL_PLACE && !carom_tools_ends_needed(tools));
    draw_ties(studio, sheet);
    draw_directions(studio, sheet);
    draw_handles(studio, sheet);
    draw_gizmo(studio, sheet, hovered);
    carom_corners_draw(studio, sheet, hovered);
    if (tools->doing == CAROM_DOING_STICK) draw_stick(sheet, tools);
    if (tools->doing == CAROM_DOING_BOX && here) draw_box(sheet, tools->start);
    if ((tools->doing == CAROM_DOING_GIZMO || tools->doing == CAROM_DOING_CORNER) && here)
        tag_pointer(sheet, change_label(tools->drag.gizmo.mode, &tools->change));
    if (tools->doing == CAROM_DOING_NOTHING && hovered && aiming) {
        const carom_site site = carom_tools_aim(studio, sheet, NULL);
        draw_site(sheet, &site);
        tag_pointer(sheet, vector_label(site.position, "m"));
    }
}
