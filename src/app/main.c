/* Finds the command that the first argument names, or else opens the window. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/app.h"
#include "model/io/path.h"
#include "scene/io/spelling.h"

/* The last has no name, and takes whatever the others do not. */
static const carom_command *const commands[] = {
    &carom_run_command,     &carom_bench_command,
#ifdef CAROM_HAS_RENDERER
    &carom_render_command,
#endif
    &carom_inspect_command, &carom_collider_command, &carom_window_command,
};

#ifndef CAROM_HAS_WINDOW
static int lack_window(const carom_command *command, int count, char **arguments) {
    const char *file = NULL;
    const carom_option options[] = {{NULL, "FILE", "a scene or a model", carom_read_text, .target = &file}};
    int status;
    const bool to_render = count > 0 && strcmp(arguments[0], "render") == 0; /* whose options are unknown here */
    if (!to_render && !carom_parse_options(command, options, CAROM_COUNT(options), count, arguments, &status)) {
        return status;
    }
    return carom_print_error("this build has no window or renderer (CAROM_WINDOW=OFF); 'carom run' needs neither");
}

const carom_command carom_window_command = {
    .usage = "[FILE]",
    .summary = "Opens the window, which this build lacks.",
    .main = lack_window,
};
#endif

static int print_help(void) {
    puts("carom " CAROM_VERSION ", a real-time 3D physics sandbox\n\nUsage:");
    for (size_t i = 0; i < CAROM_COUNT(commands); i++) {
        const char *name = commands[i]->name;
        printf("  carom %s%s%s\n      %s\n", name ? name : "", name ? " " : "", commands[i]->usage,
               commands[i]->summary);
    }
    puts("  carom --version, carom --manual\n\n"
         "'carom COMMAND --help' lists a command's options, and 'carom FILE --help' the window's.\n"
         "The exit status is 0 on success, 1 on bad input or failure, and 2 on bad usage.");
    char demo[CAROM_PATH_CAPACITY];
    carom_path found;
    if (carom_find_asset("demo.json", demo, NULL) && carom_path_absolute(demo, &found)) {
        printf("Example scenes are in %.*s\n", (int)(strrchr(found.text, '/') - found.text), found.text);
    }
    return CAROM_EXIT_SUCCESS;
}

static int dispatch(int count, char **arguments) {
    const char *first = count > 0 ? arguments[0] : "";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) return print_help();
    if (strcmp(first, "--version") == 0) {
        puts("carom " CAROM_VERSION);
        return CAROM_EXIT_SUCCESS;
    }
    if (strcmp(first, "--manual") == 0) {
        carom_print_manual(commands, CAROM_COUNT(commands));
        return CAROM_EXIT_SUCCESS;
    }
    if (strcmp(first, "--complete") == 0) {
        carom_print_completions(commands, count - 1, arguments + 1);
        return CAROM_EXIT_SUCCESS;
    }
    carom_guess guess = {.word = first};
    for (const carom_command *const *command = commands; (*command)->name; command++) {
        if (strcmp(first, (*command)->name) == 0) return (*command)->main(*command, count - 1, arguments + 1);
        carom_guess_consider(&guess, (*command)->name);
    }
    if (guess.nearest && !strpbrk(first, "./") && access(first, F_OK) != 0) {
        return carom_print_usage_error(&carom_window_command, "there is no command '%s'; did you mean '%s'?", first,
                                       guess.nearest);
    }
    return carom_window_command.main(&carom_window_command, count, arguments);
}

int main(int argc, char **argv) {
    /* A file that outgrows its limit then fails like any other write, and its draft is cleaned up. */
    (void)signal(SIGXFSZ, SIG_IGN);

    /* Each line is then one write, so that copies which share a log do not mix their words. */
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);

    const int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    return carom_print_error("cannot write to standard output: %s", strerror(errno));
}
