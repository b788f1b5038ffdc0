/* One line at the foot of a terminal, which counts up during long work and is then wiped. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/app.h"
#include "base/clock.h"

enum { BAR_WIDTH = 20 };
static const double pause_ms = 200; /* between drawings, and before the first, so that quick work shows none */

/* A process has one standard error, and so one of these. */
static struct {
    char label[32];
    double start_ms, drawn_ms;
    bool wanted, showing;
} progress;

static bool can_wipe_lines(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

/* A job in the background would write over the prompt. */
static bool is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

static void print_time_left(double seconds) {
    if (seconds < 100) {
        fprintf(stderr, "  %.0f s left", seconds);
    } else if (seconds < 100 * 60) {
        fprintf(stderr, "  %.0f min left", seconds / 60);
    } else {
        fprintf(stderr, "  %.0f h left", seconds / 3600);
    }
}

void carom_progress_begin(const char *label) {
    (void)snprintf(progress.label, sizeof progress.label, "%s", label);
    progress.start_ms = progress.drawn_ms = carom_clock_ms();
    progress.wanted = can_wipe_lines();
}

void carom_progress_show(double share) {
    if (!progress.wanted) return;
    const double now = carom_clock_ms();
    if (now < progress.drawn_ms + pause_ms) return;
    progress.drawn_ms = now;
    progress.showing = !is_in_background();
    if (!progress.showing) return;

    fprintf(stderr, "\r%s [", progress.label);
    for (int i = 0; i < BAR_WIDTH; i++) {
        fputc(i + 1 <= share * BAR_WIDTH ? '#' : '-', stderr);
    }
    fprintf(stderr, "] %3d%%", (int)(100 * share));
    if (share > 0) print_time_left((now - progress.start_ms) / 1000 * (1 - share) / share);
    fputs("\033[K", stderr);
    (void)fflush(stderr);
}

void carom_progress_wipe(void) {
    if (!progress.showing) return;
    progress.showing = false;
    fputs("\r\033[K", stderr);
    (void)fflush(stderr);
}
