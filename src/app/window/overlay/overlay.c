#include "app/window/overlay/overlay.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include <cglm/struct/vec3.h>

#include "app/window/workshop/workshop.h"

static const float ROW_WIDTH = 184; /* points */
static const carom_ui_style TEXT = {CAROM_UI_BODY, CAROM_COLOR_TEXT};
static const carom_ui_style DIM = {CAROM_UI_BODY, CAROM_COLOR_DIM};
static const carom_ui_style TITLE = {CAROM_UI_TITLE, CAROM_COLOR_TEXT};

__attribute__((format(printf, 3, 4))) static void row(const carom_ui *ui, const char *name, const char *format, ...) {
    char value[96];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    carom_ui_text(ui, DIM, 0, name);
    carom_ui_text_ending_at(ui, TEXT, ROW_WIDTH, value);
}

static void show_state(const carom_ui *ui, const carom_sandbox *sandbox) {
    const bool slowed = sandbox->running && carom_clock_overloaded(&sandbox->clock);
    const uint32_t color = slowed ? CAROM_COLOR_ERROR : sandbox->running ? CAROM_COLOR_GOOD : CAROM_COLOR_WARNING;
    carom_ui_dot(ui, (carom_ui_style){CAROM_UI_TITLE, color});
    carom_ui_beside(ui, 8);
    carom_ui_text(ui, TITLE, 0, slowed ? "Overloaded" : sandbox->running ? "Running" : "Paused");
    carom_ui_text(ui, DIM, ROW_WIDTH, sandbox->name);
    carom_ui_space(ui, ROW_WIDTH, 2);
    const uint32_t slowness = sandbox->timeline.slowness;
    if (slowness > 0) row(ui, "Slow motion", "%g×", carom_timeline_speed(slowness));
    if (slowed) row(ui, "Slowed to", "%.0f%% speed", 100 * carom_clock_pace(&sandbox->clock));
}

static void show_timings(const carom_overlay *overlay, const carom_stats *stats) {
    const carom_ui *ui = overlay->ui;
    const carom_timings *timings = &overlay->sandbox->timings;
    carom_ui_space(ui, 0, 4);
    for (carom_stage stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        const double share = timings->step > 0 ? fmin(1, timings->stages[stage] / timings->step) : 0;
        row(ui, carom_stage_name(stage), "%.3f ms", timings->stages[stage]);
        carom_ui_bar(ui, ROW_WIDTH, (float)share, CAROM_COLOR_ACCENT);
    }
    const carom_render_stats drawn = carom_renderer_stats(overlay->renderer);
    carom_ui_space(ui, 0, 4);
    row(ui, "Contacts", "%zu", stats->contacts);
    row(ui, "Islands", "%zu", stats->islands);
    row(ui, "Most substeps", "%u", stats->most_substeps);
    row(ui, "Threads", "%u, %s", stats->threads, carom_simd_name(stats->simd));
    row(ui, "History", "%.1f of %zu MiB", (double)carom_timeline_size(&overlay->sandbox->timeline) / (1 << 20),
        CAROM_DEFAULT_HISTORY_BUDGET >> 20);
    row(ui, "Draw calls", "%zu", drawn.draw_calls);
    row(ui, "Graphics", "%s", drawn.quality == CAROM_QUALITY_PLAIN ? "plain" : "full");
}

static void show_status(const carom_overlay *overlay) {
    const carom_ui *ui = overlay->ui;
    const carom_sandbox *sandbox = overlay->sandbox;
    const carom_stats stats = carom_world_stats(carom_scene_world(sandbox->scene));
    carom_ui_begin_panel(
        ui,
        &(carom_ui_panel){.id = "state", .within = overlay->area, .offset = {CAROM_PANEL_MARGIN, CAROM_PANEL_MARGIN}});
    show_state(ui, sandbox);
    if (!overlay->in_workshop || sandbox->display.timings) {
        row(ui, "Bodies", "%zu", stats.bodies);
        row(ui, "Awake", "%zu", stats.awake_bodies);
        if (stats.particles > 0) row(ui, "Particles, sticks", "%zu, %zu", stats.particles, stats.sticks);
        row(ui, "Time", "%.2f s", stats.time);
        row(ui, "Step", "%.2f ms", sandbox->timings.step);
        row(ui, "Frame", "%.1f ms", sandbox->timings.frame);
    }
    if (sandbox->display.timings) show_timings(overlay, &stats);
    carom_ui_end_panel();
}

float carom_overlay_shift(const carom_overlay *overlay) {
    return overlay->in_workshop ? CAROM_WORKSHOP_PANEL_WIDTH / 2.0f : 0;
}

static void show_messages(const carom_overlay *overlay) {
    static const uint32_t COLORS[] = {CAROM_COLOR_ACCENT, CAROM_COLOR_WARNING, CAROM_COLOR_ERROR};
    const carom_ui *ui = overlay->ui;
    const carom_messages *messages = &overlay->sandbox->messages;
    if (messages->count == 0) return;

    const float shift = fmaxf(carom_overlay_shift(overlay), carom_overlay_dashboard_width(overlay) / 2);
    const float room = overlay->area.width - 2 * shift;
    const float width = glm_clamp(room - 90, 100, 620);
    const carom_ui_panel panel = {.id = "messages",
                                  .within = overlay->area,
                                  .anchor = {0.5f, 1},
                                  .align = {0.5f, 1},
                                  .offset = {-shift, carom_overlay_has_bar(overlay) ? -82 : -40},
                                  .clickable = true};
    carom_ui_begin_panel(ui, &panel);
    bool any_error = false;
    for (size_t i = 0; i < messages->count; i++) {
        const carom_message *message = &messages->items[i];
        carom_ui_dot(ui, (carom_ui_style){CAROM_UI_BODY, COLORS[message->severity]});
        carom_ui_beside(ui, 8);
        carom_ui_text(ui, TEXT, width, message->text);
        any_error |= message->severity == CAROM_SEVERITY_ERROR;
    }
    const char *label = overlay->input->keymap.bindings[CAROM_ACTION_DISMISS].label;
    if (any_error && carom_ui_key_cap(ui, &(carom_ui_key){.label = label, .caption = "Dismiss", .clickable = true})) {
        carom_input_press(overlay->input, CAROM_ACTION_DISMISS);
    }
    carom_ui_end_panel();
}

static void vector_row(const carom_ui *ui, const char *name, vec3s vector) {
    row(ui, name, "%.2f  %.2f  %.2f", (double)vector.x, (double)vector.y, (double)vector.z);
}

/* Beside the pointer, on the side that has more room. */
static carom_ui_panel probe_panel(const carom_sandbox *sandbox, carom_ui_rect view) {
    const float across = sandbox->pointer.x / (float)sandbox->viewport.width;
    const float down = sandbox->pointer.y / (float)sandbox->viewport.height;
    return (carom_ui_panel){
        .id = "probe",
        .within = view,
        .anchor = {across, down},
        .align = {across > 0.7f ? 1 : 0, down > 0.7f ? 1 : 0},
        .offset = {across > 0.7f ? -24 : 24, down > 0.7f ? -24 : 24},
    };
}

static void probe_title(const carom_ui *ui, const char *name, const char *kind) {
    carom_ui_text(ui, (carom_ui_style){CAROM_UI_SMALL, CAROM_COLOR_TEXT}, ROW_WIDTH, *name ? name : kind);
}

static void probe_body(const carom_ui *ui, const carom_body_info *body) {
    probe_title(ui, body->name, "Body");
    if (body->type == CAROM_BODY_DYNAMIC) {
        row(ui, "Mass", "%.4g kg", (double)body->mass.mass);
        row(ui, body->asleep ? "Asleep" : "Speed", "%.2f m/s", (double)glms_vec3_norm(body->velocity));
    } else {
        row(ui, "Type", "%s", body->type == CAROM_BODY_STATIC ? "static" : "kinematic");
    }
}

static void probe_stick(const carom_ui *ui, const carom_stick_info *stick) {
    probe_title(ui, stick->desc.name, "Stick");
    row(ui, stick->force < 0 ? "Compression" : "Tension", "%.4g N", (double)fabsf(stick->force));
    row(ui, "Length", "%.4g m", (double)glms_vec3_distance(stick->ends[0], stick->ends[1]));
}

static void probe_particle(const carom_ui *ui, const carom_particle_info *particle) {
    probe_title(ui, particle->desc.name, "Particle");
    if (particle->desc.pinned) {
        row(ui, "Pinned with", "%.4g N", (double)glms_vec3_norm(particle->reaction));
        return;
    }
    row(ui, "Mass", "%.4g kg", (double)particle->desc.mass);
    row(ui, particle->asleep ? "Asleep" : "Speed", "%.2f m/s", (double)glms_vec3_norm(particle->desc.velocity));
}

static void probe_thing(const carom_ui *ui, const carom_world *world, const carom_hit *hit) {
    carom_body_info body;
    carom_stick_info stick;
    carom_particle_info particle;
    if (carom_body_get(world, hit->body, &body, NULL)) {
        probe_body(ui, &body);
    } else if (carom_stick_get(world, hit->spot.stick, &stick, NULL)) {
        probe_stick(ui, &stick);
    } else if (carom_particle_get(world, hit->spot.particle, &particle, NULL)) {
        probe_particle(ui, &particle);
    }
}

static void show_probe(const carom_ui *ui, const carom_sandbox *sandbox, carom_ui_rect view) {
    const carom_sightline line = carom_sandbox_sightline(sandbox, sandbox->pointer);
    carom_hit hit;
    if (!carom_pick(sandbox->scene, line, &hit)) return;
    const carom_ui_panel panel = probe_panel(sandbox, view);
    carom_ui_begin_panel(ui, &panel);
    probe_thing(ui, carom_scene_world(sandbox->scene), &hit);
    row(ui, "Distance", "%.4g m", (double)(hit.fraction * line.length));
    vector_row(ui, "Point", hit.point);
    vector_row(ui, "Normal", hit.normal);
    carom_ui_end_panel();
}

void carom_overlay_show(const carom_overlay *overlay) {
    const carom_sandbox *sandbox = overlay->sandbox;
    show_messages(overlay);
    if (overlay->designing) return;
    if (!overlay->in_studio || sandbox->display.timings) show_status(overlay);
    carom_overlay_show_dashboard(overlay);
    carom_overlay_show_keys(overlay);
    if (sandbox->display.markers[CAROM_MARKER_PROBE] && overlay->pointing) {
        show_probe(overlay->ui, sandbox, overlay->view);
    }
    const bool aiming =
        sandbox->launcher.shown_for > 0 || overlay->input->looking || sandbox->launcher.bearer.body.generation != 0;
    if (aiming && sandbox->flat_view.reach == 0) carom_ui_crosshair(overlay->ui, overlay->view);
}
