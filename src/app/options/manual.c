/* `carom --manual`: the manual page, in the markup of man(7), from the tables that the options are read with. */
#include <stdio.h>

#include "app/app.h"

static const char opening[] = ".TH CAROM 1 \"\" \"carom " CAROM_VERSION "\" \"User Commands\"\n"
                              ".nh\n.ad l\n"
                              ".SH NAME\n"
                              "carom \\- a real-time 3D physics sandbox\n"
                              ".SH SYNOPSIS\n";

static const char description[] =
    ".B carom\n\\-\\-help | \\-\\-version | \\-\\-manual\n"
    ".SH DESCRIPTION\n"
    "carom simulates rigid bodies, structures that bend and break, characters and vehicles, in a window or with no\n"
    "display. It also measures 3D models and makes collision models for game engines.\n"
    "Units are metres, kilograms, seconds and radians, and Y is up.\n"
    ".PP\n"
    "Options go anywhere, as \\fB\\-\\-steps 60\\fR or \\fB\\-\\-steps=60\\fR; all that follows \\fB\\-\\-\\fR is a\n"
    "file name. Results go to standard output and everything else to standard error.\n"
    "Each file is written whole or not at all, even if the command is interrupted.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    "0 on success, 1 on bad input, failure or interruption, and 2 on bad usage.\n"
    ".SH FILES\n"
    ".TP\n.I share/carom\n"
    "The example scenes, under the same prefix as the program. \\fBcarom \\-\\-help\\fR gives the whole path.\n"
    ".TP\n.I share/doc/carom\n"
    "The full manual: the keys, scene files, scripts and the libraries.\n"
    ".TP\n.I $XDG_STATE_HOME/carom\n"
    "The editor's recent files and autosaved work. The default is \\fI\\(ti/.local/state/carom\\fR.\n"
    ".SH EXAMPLES\n"
    ".EX\n"
    "carom run scene.json \\-\\-steps 600 \\-\\-set bodies.ball.mass=2\n"
    "carom inspect model.glb \\-\\-json\n"
    "carom collider model.glb \\-o parts.glb \\-\\-for godot\n"
    ".EE\n";

static void print_escaped(const char *text) {
    if (*text == '.' || *text == '\'') fputs("\\&", stdout); /* or the line would be taken for a request */
    for (; *text; text++) {
        if (*text == '-' || *text == '\\') putchar('\\');
        putchar(*text == '\\' ? 'e' : *text);
        if (*text == ',' && text[1] != ' ') fputs("\\:", stdout); /* a long list may break here */
    }
}

static void print_in_font(char font, const char *text, const char *after) {
    if (!text) return;
    printf("\\f%c", font);
    print_escaped(text);
    printf("\\fR%s", after);
}

static void print_usage(const carom_command *command) {
    print_in_font('B', "carom", " ");
    print_in_font('B', command->name, " ");
    print_escaped(command->usage);
    puts("\n.br");
}

static void print_command(const carom_command *command, const carom_option *options, size_t count, void *user) {
    (void)user;
    printf(".SS carom %s\n", command->name ? command->name : "[FILE]");
    print_escaped(command->summary);
    for (size_t i = 0; i < count; i++) {
        puts("\n.TP");
        print_in_font('B', options[i].alias, ", ");
        print_in_font('B', options[i].name, options[i].value ? " " : "");
        print_in_font('I', options[i].value, "");
        putchar('\n');
        print_escaped(options[i].help);
    }
    putchar('\n');
}

void carom_print_manual(const carom_command *const *commands, size_t count) {
    fputs(opening, stdout);
    for (size_t i = 0; i < count; i++) {
        print_usage(commands[i]);
    }
    fputs(description, stdout);
    for (size_t i = 0; i < count; i++) {
        carom_survey_options(commands[i], print_command, NULL);
    }
    fputs(closing, stdout);
}
