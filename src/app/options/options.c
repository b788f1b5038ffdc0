/* The command line of every command: parsing it and explaining it. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "app/app.h"
#include "scene/io/spelling.h"

enum { MOST_OPTIONS = 32 };

typedef struct parser {
    const carom_command *command;
    const carom_option *options;
    size_t option_count;
    char **next, **end; /* the arguments that remain */
    bool given[MOST_OPTIONS];
} parser;

static void print_option_help(const carom_option *option) {
    int width = printf("  ");
    if (option->alias) width += printf("%s, ", option->alias);
    if (option->name) width += printf("%s ", option->name);
    if (option->value) width += printf("%s", option->value);
    printf("%*s%s\n", width < 24 ? 26 - width : 2, "", option->help);
}

static void print_help(const parser *in) {
    const char *name = in->command->name;
    printf("Usage: carom %s%s%s\n%s\n\n", name ? name : "", name ? " " : "", in->command->usage, in->command->summary);
    for (size_t i = 0; i < in->option_count; i++) {
        print_option_help(&in->options[i]);
    }
    print_option_help(&(carom_option){.name = "--help", .alias = "-h", .help = "print this and stop"});
}

static bool asks_for_help(const parser *in) {
    for (char **argument = in->next; argument < in->end && strcmp(*argument, "--") != 0; argument++) {
        if (strcmp(*argument, "--help") == 0 || strcmp(*argument, "-h") == 0) return true;
    }
    return false;
}

bool carom_option_is_called(const carom_option *option, const char *name) {
    return (option->name && strcmp(name, option->name) == 0) || (option->alias && strcmp(name, option->alias) == 0);
}

static const char *title_of(const carom_option *option) {
    return option->name ? option->name : option->value;
}

/* These all return an exit status, which is zero if all is well. */

static int store(parser *in, const carom_option *option, const char *text) {
    in->given[option - in->options] = true;
    const char *expected = option->read(text, option->target);
    if (!expected) return 0;
    return carom_print_usage_error(in->command, "%s is '%s'; it must be %s", title_of(option), text, expected);
}

static int take_operand(parser *in, const char *text) {
    for (size_t i = 0; i < in->option_count; i++) {
        const carom_option *option = &in->options[i];
        if (!option->name && (!in->given[i] || option->repeats)) return store(in, option, text);
    }
    return carom_print_usage_error(in->command, "'%s' is one argument too many", text);
}

static int take_value(parser *in, const carom_option *option, const char *attached) {
    if (!option->value) {
        return attached ? carom_print_usage_error(in->command, "%s takes no value", option->name)
                        : store(in, option, "");
    }
    if (attached) return store(in, option, attached);
    if (in->next == in->end || strncmp(*in->next, "--", 2) == 0) {
        return carom_print_usage_error(in->command, "%s needs a value: %s %s", option->name, option->name,
                                       option->value);
    }
    return store(in, option, *in->next++);
}

static int take_option(parser *in, const char *argument) {
    const size_t length = strcspn(argument, "=");
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, argument);

    carom_guess guess = {.word = name + strspn(name, "-")};
    for (size_t i = 0; i < in->option_count; i++) {
        const carom_option *option = &in->options[i];
        if (!option->name) continue;
        if (carom_option_is_called(option, name)) {
            return take_value(in, option, argument[length] ? argument + length + 1 : NULL);
        }
        if (strncmp(option->name, "--", 2) == 0) carom_guess_consider(&guess, option->name + 2);
    }
    if (!guess.nearest) return carom_print_usage_error(in->command, "there is no option %s", name);
    return carom_print_usage_error(in->command, "there is no option %s; did you mean --%s?", name, guess.nearest);
}

static int take_all(parser *in) {
    bool only_operands = false;
    while (in->next < in->end) {
        const char *argument = *in->next++;
        if (!only_operands && strcmp(argument, "--") == 0) {
            only_operands = true;
            continue;
        }
        const bool is_option = !only_operands && argument[0] == '-' && argument[1] != '\0';
        const int status = is_option ? take_option(in, argument) : take_operand(in, argument);
        if (status != 0) return status;
    }
    for (size_t i = 0; i < in->option_count; i++) {
        if (!in->options[i].required || in->given[i]) continue;
        return carom_print_usage_error(in->command, "%s is required", title_of(&in->options[i]));
    }
    return 0;
}

bool carom_parse_options(const carom_command *command, const carom_option *options, size_t option_count, int count,
                         char **arguments, int *status) {
    assert(option_count <= MOST_OPTIONS);
    parser in = {command, options, option_count, arguments, arguments + count, {0}};
    *status = CAROM_EXIT_SUCCESS;
    if (command->surveyor) {
        command->surveyor(command, options, option_count, command->user);
        return false;
    }
    if (asks_for_help(&in)) {
        print_help(&in);
        return false;
    }
    *status = take_all(&in);
    return *status == CAROM_EXIT_SUCCESS;
}

void carom_survey_options(const carom_command *command, carom_surveyor *surveyor, void *user) {
    carom_command surveyed = *command;
    surveyed.surveyor = surveyor;
    surveyed.user = user;
    (void)surveyed.main(&surveyed, 0, (char *[]){NULL});
}
