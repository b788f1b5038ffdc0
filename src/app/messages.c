#include <stdarg.h>
#include <stdio.h>

#include "app/app.h"

__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list arguments) {
    carom_progress_wipe();
    fputs("carom: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

int carom_print_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    return CAROM_EXIT_FAILURE;
}

int carom_print_usage_error(const carom_command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try 'carom %s%s--help'.\n", command->name ? command->name : "", command->name ? " " : "");
    return CAROM_EXIT_USAGE;
}

void carom_print_warning(const char *message, void *user) {
    (void)user;
    carom_progress_wipe();
    fprintf(stderr, "carom: warning: %s\n", message);
}

void carom_print_note(const char *message, void *user) {
    (void)user;
    carom_progress_wipe();
    fprintf(stderr, "%s\n", message);
}

typedef struct body_label {
    char text[128];
} body_label;

static body_label label_of(const carom_world *world, carom_body body) {
    body_label label;
    carom_body_info info;
    if (carom_body_get(world, body, &info, NULL) && info.name[0]) {
        (void)snprintf(label.text, sizeof label.text, "\"%.100s\"", info.name);
    } else {
        (void)snprintf(label.text, sizeof label.text, "body %u", body.slot);
    }
    return label;
}

bool carom_describe_overload(const carom_scene *scene, char *message, size_t capacity) {
    const carom_world *world = carom_scene_world(scene);
    size_t count;
    const carom_event *events = carom_world_events(world, &count);
    const carom_event *worst = NULL;
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == CAROM_EVENT_OVERLOAD && (!worst || events[i].substeps > worst->substeps)) {
            worst = &events[i];
        }
    }
    if (!worst) return false;

    const bool reachable = worst->substeps <= CAROM_MAX_SUBSTEPS;
    (void)snprintf(message, capacity,
                   "%s and %s bear more load than the solver can hold stiffly; set \"substeps\" in \"world\" to %u%s",
                   label_of(world, worst->a).text, label_of(world, worst->b).text,
                   reachable ? worst->substeps : CAROM_MAX_SUBSTEPS, reachable ? "" : " and shorten \"timestep\"");
    return true;
}
