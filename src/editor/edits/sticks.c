/* Drawing sticks, and joining the selected particles. */
#include "editor/edits/make.h"
#include "editor/edits/rigidity.h"
#include "geometry/vector.h"

enum { MOST_CONNECTED = 100, MOST_BRACED = 400 };

static carom_id add_stick(carom_editor *editor, carom_link a, carom_link b, carom_error *error) {
    carom_record *stick = carom_record_create(CAROM_KIND_STICK, error);
    const bool made = stick && carom_record_set(stick, "a", CAROM_VALUE(LINK, .link = a), error) &&
                      carom_record_set(stick, "b", CAROM_VALUE(LINK, .link = b), error);
    const carom_id id = made ? carom_edit_add(editor, stick, error) : 0;
    carom_record_destroy(stick);
    return id;
}

/* Makes a particle there unless there is one. Its id is zero on failure. */
static carom_link link_to_site(carom_editor *editor, const carom_site *site, carom_error *error) {
    if (carom_design_record(editor->design, site->particle)) {
        return (carom_link){.id = site->particle, .name = site->label.text[0] ? site->label.text : NULL};
    }
    return (carom_link){.id = carom_edit_place(editor, &(carom_placing){CAROM_KIND_PARTICLE, .site = site}, error)};
}

static bool leads_to(const carom_record *stick, const char *end, carom_link link) {
    const carom_value value = carom_record_get(stick, end);
    return carom_value_equal(&value, &CAROM_VALUE(LINK, .link = link));
}

static bool are_joined(const carom_design *design, carom_link a, carom_link b) {
    for (carom_walk at = {0}; carom_walk_next(design, CAROM_BIT(CAROM_KIND_STICK), &at);) {
        if (leads_to(at.record, "a", a) && leads_to(at.record, "b", b)) return true;
        if (leads_to(at.record, "a", b) && leads_to(at.record, "b", a)) return true;
    }
    return false;
}

static bool draw_stick(carom_editor *editor, const carom_site *from, const carom_site *to, carom_error *error) {
    const carom_link start = link_to_site(editor, from, error);
    if (!start.id) return false;
    carom_link end = start;
    if (to && v3_length(v3_sub(to->position, from->position)) > 1e-4f) {
        end = link_to_site(editor, to, error);
        if (!end.id || (!are_joined(editor->design, start, end) && !add_stick(editor, start, end, error))) return false;
    }
    carom_editor_select(editor, (carom_target){end.id, 0}, CAROM_SELECT_ONLY);
    return true;
}

bool carom_editor_draw_stick(carom_editor *editor, const carom_site *from, const carom_site *to, carom_error *error) {
    return carom_edit_begin(editor, to ? "Add a stick" : "Add a particle", error) &&
           carom_edit_finish(editor, draw_stick(editor, from, to, error), error);
}

/* The selected particles, and a strut for every two of them. */
typedef struct framework {
    size_t count;
    carom_id ids[MOST_BRACED];
    vec3s points[MOST_BRACED];
    carom_strut *struts; /* between b and a lower a, at b (b - 1) / 2 + a */
    size_t strut_count;
} framework;

static size_t index_in(const framework *frame, const carom_record *stick, const char *end) {
    const carom_id id = carom_record_get(stick, end).link.id;
    size_t index = 0;
    while (index < frame->count && frame->ids[index] != id) {
        index++;
    }
    return index;
}

static void note_sticks(const carom_editor *editor, framework *frame) {
    for (carom_walk at = {0}; carom_walk_next(editor->design, CAROM_BIT(CAROM_KIND_STICK), &at);) {
        const size_t a = index_in(frame, at.record, "a");
        const size_t b = index_in(frame, at.record, "b");
        if (a == frame->count || b == frame->count || a == b) continue;
        carom_strut *strut = &frame->struts[a < b ? b * (b - 1) / 2 + a : a * (a - 1) / 2 + b];
        strut->present = true;
        strut->holds |= carom_record_get(at.record, "limit").integer == CAROM_STICK_EXACT;
    }
}

static bool survey(const carom_editor *editor, size_t most, framework *frame, carom_error *error) {
    const size_t count = carom_editor_count_selected(editor, CAROM_KIND_PARTICLE);
    if (count < 2 || count > most) {
        return carom_fail(error, CAROM_ERROR_INVALID, "select from 2 to %zu particles; %zu are selected", most, count);
    }
    frame->struts = calloc(count * (count - 1) / 2, sizeof *frame->struts);
    if (!frame->struts) return carom_fail_memory(error, "joining particles");
    for (carom_walk at = {0}; carom_walk_next(editor->design, CAROM_BIT(CAROM_KIND_PARTICLE), &at);) {
        if (!carom_editor_is_selected(editor, at.id)) continue;
        const uint32_t b = (uint32_t)frame->count++;
        frame->ids[b] = at.id;
        frame->points[b] = carom_place_at(at.record, 0).position;
        for (uint32_t a = 0; a < b; a++) {
            const float length = v3_length(v3_sub(frame->points[b], frame->points[a]));
            frame->struts[frame->strut_count++] = (carom_strut){.a = a, .b = b, .length = length};
        }
    }
    note_sticks(editor, frame);
    return true;
}

static bool add_wanted(carom_editor *editor, const framework *frame, const char *if_none, carom_error *error) {
    carom_indices added = {0};
    if (!carom_reserve(&editor->heap, &added, frame->strut_count)) return carom_fail_memory(error, "joining particles");
    bool made = true;
    for (const carom_strut *strut = frame->struts; made && strut < frame->struts + frame->strut_count; strut++) {
        if (!strut->wanted) continue;
        const carom_link a = {.id = frame->ids[strut->a]};
        const carom_link b = {.id = frame->ids[strut->b]};
        made = carom_append(&added, add_stick(editor, a, b, error)) != 0;
    }
    if (added.count == 0) made = carom_fail(error, CAROM_ERROR_INVALID, "%s", if_none);
    carom_editor_select_many(editor, added.items, added.count, CAROM_SELECT_ADD);
    carom_free(&editor->heap, &added);
    return made;
}

static bool connect_all(carom_editor *editor, carom_error *error) {
    framework frame = {0};
    if (!survey(editor, MOST_CONNECTED, &frame, error)) return false;
    for (size_t i = 0; i < frame.strut_count; i++) {
        frame.struts[i].wanted = !frame.struts[i].present && frame.struts[i].length > 0;
    }
    const bool made = add_wanted(editor, &frame, "the selected particles are all connected already", error);
    free(frame.struts);
    return made;
}

static bool brace(carom_editor *editor, carom_error *error) {
    framework frame = {0};
    if (!survey(editor, MOST_BRACED, &frame, error)) return false;
    const bool made = carom_choose_struts(frame.points, frame.count, frame.struts, frame.strut_count)
                          ? add_wanted(editor, &frame, "the selected particles are rigid already", error)
                          : carom_fail_memory(error, "bracing");
    free(frame.struts);
    return made;
}

bool carom_editor_connect(carom_editor *editor, carom_error *error) {
    return carom_edit_begin(editor, "Connect", error) && carom_edit_finish(editor, connect_all(editor, error), error);
}

bool carom_editor_brace(carom_editor *editor, carom_error *error) {
    return carom_edit_begin(editor, "Brace", error) && carom_edit_finish(editor, brace(editor, error), error);
}

static bool fasten(carom_editor *editor, carom_error *error) {
    if (carom_editor_count_selected(editor, CAROM_KIND_PARTICLE) == 0 ||
        carom_editor_count_selected(editor, CAROM_KIND_BODY) > 1) {
        return carom_fail(error, CAROM_ERROR_INVALID, "select some particles, and one body to fasten them to");
    }
    carom_value body = {0};
    for (size_t i = 0; i < editor->selection.ids.count; i++) {
        const carom_id id = editor->selection.ids.items[i];
        if (carom_kind_of(editor->design, id) == CAROM_KIND_BODY) body = CAROM_VALUE(LINK, .link.id = id);
    }
    for (size_t i = 0; i < editor->selection.ids.count; i++) {
        const carom_id id = editor->selection.ids.items[i];
        if (carom_kind_of(editor->design, id) != CAROM_KIND_PARTICLE) continue;
        if (!carom_edit_set(editor, id, "body", body, error)) return false;
    }
    return true;
}

bool carom_editor_fasten(carom_editor *editor, carom_error *error) {
    return carom_edit_begin(editor, "Fasten", error) && carom_edit_finish(editor, fasten(editor, error), error);
}
