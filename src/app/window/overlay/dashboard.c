/* What the user sees from a car: its speed, its laps, and how its rivals are doing. */
#include <math.h>
#include <stdio.h>

#include "app/window/overlay/overlay.h"
#include "app/window/sandbox/ride/driving.h"

enum { MOST_RIVALS_SHOWN = 6 };

static const float WIDTH = 184, PADDING = 14; /* points */
static const carom_ui_style TEXT = {CAROM_UI_BODY, CAROM_COLOR_TEXT};
static const carom_ui_style DIM = {CAROM_UI_BODY, CAROM_COLOR_DIM};

typedef struct words {
    char text[48];
} words;

static words clock_time(float seconds) {
    words time = {"-"};
    const long hundredths = lroundf(100 * seconds);
    if (seconds > 0) {
        (void)snprintf(time.text, sizeof time.text, "%ld:%02ld.%02ld", hundredths / 6000, hundredths / 100 % 60,
                       hundredths % 100);
    }
    return time;
}

static void row(const carom_ui *ui, const char *name, const char *value) {
    carom_ui_text(ui, DIM, 0, name);
    carom_ui_text_ending_at(ui, TEXT, WIDTH, value);
}

static void show_speed(const carom_ui *ui, const carom_vehicle_info *car, bool computer_drives) {
    words speed;
    (void)snprintf(speed.text, sizeof speed.text, "%.0f km/h", 3.6 * fabs((double)car->speed));
    carom_ui_text(ui, (carom_ui_style){CAROM_UI_TITLE, CAROM_COLOR_TEXT}, 0, speed.text);
    const char *note = car->controls.handbrake ? "Handbrake" : car->controls.throttle < 0 ? "Reverse" : "";
    carom_ui_text_ending_at(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_WARNING}, WIDTH,
                            computer_drives ? "Computer" : note);
    carom_ui_bar(ui, WIDTH, fminf(fabsf(car->speed) / car->tuning.top_speed, 1), CAROM_COLOR_ACCENT);
}

static void show_laps(const carom_ui *ui, const carom_route_info *route) {
    words count;
    (void)snprintf(count.text, sizeof count.text, "%u of %zu", route->progress.next + 1, route->point_count);
    row(ui, "Waypoint", count.text);
    (void)snprintf(count.text, sizeof count.text, "%u", route->progress.laps);
    row(ui, "Laps", count.text);
    row(ui, "This lap", clock_time(route->progress.lap_time).text);
    row(ui, "Last", clock_time(route->progress.last_lap).text);
    row(ui, "Best", clock_time(route->progress.best_lap).text);
}

/* Each one's laps and its best time. */
static void show_rivals(const carom_ui *ui, const carom_world *world, carom_body own) {
    size_t shown = 0;
    for (carom_body rival = {0}; (rival = carom_vehicle_next(world, rival)).generation != 0;) {
        if (shown == MOST_RIVALS_SHOWN) break;
        carom_route_info route;
        carom_body_info body;
        if (carom_body_equal(rival, own) || !carom_route_get(world, rival, &route, NULL) ||
            !carom_computer_drives(&route) || !carom_body_get(world, rival, &body, NULL)) {
            continue;
        }
        if (shown++ == 0) carom_ui_space(ui, 0, 4);
        words standing;
        (void)snprintf(standing.text, sizeof standing.text, "%u   %.12s", route.progress.laps,
                       clock_time(route.progress.best_lap).text);
        row(ui, *body.name ? body.name : "Rival", standing.text);
    }
}

float carom_overlay_dashboard_width(const carom_overlay *overlay) {
    const bool shown = !overlay->designing && overlay->sandbox->ride.kind == &carom_driving;
    return shown ? WIDTH + 2 * PADDING + CAROM_PANEL_MARGIN : 0;
}

void carom_overlay_show_dashboard(const carom_overlay *overlay) {
    const carom_ride *ride = &overlay->sandbox->ride;
    const carom_world *world = carom_scene_world(overlay->sandbox->scene);
    carom_vehicle_info car;
    carom_route_info route;
    if (ride->kind != &carom_driving || !carom_vehicle_get(world, ride->body, &car, NULL) ||
        !carom_route_get(world, ride->body, &route, NULL)) {
        return;
    }
    const carom_ui_panel panel = {.id = "dashboard",
                                  .within = overlay->area,
                                  .anchor = {1, 1},
                                  .align = {1, 1},
                                  .offset = {-CAROM_PANEL_MARGIN, -66}};
    carom_ui_begin_panel(overlay->ui, &panel);
    show_speed(overlay->ui, &car, carom_computer_drives(&route));
    if (route.point_count > 0) show_laps(overlay->ui, &route);
    show_rivals(overlay->ui, world, ride->body);
    carom_ui_end_panel();
}
