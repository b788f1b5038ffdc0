/* `carom --complete WORD...`: what could finish the last word of a command line. The scripts in packaging/ pass it on
 * to the shells. Each answer is a line, with a tab before any description; the line ":files" asks for file names. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "app/app.h"

typedef struct line {
    char **earlier; /* the words between the command's name and the one being typed */
    int count;
    const char *typed;
} line;

static void offer(const char *typed, const char *word, const char *description) {
    if (strncmp(word, typed, strlen(typed)) != 0) return;
    printf("%s%s%s\n", word, description ? "\t" : "", description ? description : "");
}

static void offer_files(void) {
    puts(":files");
}

/* A reader's complaint names its choices, so they are those of its words that the reader accepts. What has been typed
 * up to a comma is kept, for the readers that take a list. */
static void offer_values(const carom_option *option, const char *typed) {
    if (option->read == carom_read_text) {
        offer_files();
        return;
    }
    const char *comma = strrchr(typed, ',');
    const int kept = comma ? (int)(comma - typed) + 1 : 0;
    for (const char *word = option->read("", option->target); word && *word; word += strspn(word, ", ")) {
        const int length = (int)strcspn(word, ", ");
        const bool is_name = !isdigit((unsigned char)*word) && !memchr(word, '=', (size_t)length);
        char value[256];
        const bool fits = snprintf(value, sizeof value, "%.*s%.*s", kept, typed, length, word) < (int)sizeof value;
        if (is_name && fits && !option->read(value, option->target)) offer(typed, value, NULL);
        word += length;
    }
}

static bool has_ended_options(const line *so_far) {
    for (int i = 0; i < so_far->count; i++) {
        if (strcmp(so_far->earlier[i], "--") == 0) return true;
    }
    return false;
}

static void complete_command(const carom_command *command, const carom_option *options, size_t count, void *user) {
    (void)command;
    const line *so_far = user;
    const bool options_ended = has_ended_options(so_far);
    const char *previous = so_far->count > 0 && !options_ended ? so_far->earlier[so_far->count - 1] : "";
    bool takes_operands = false;
    for (size_t i = 0; i < count; i++) {
        takes_operands |= !options[i].name;
        if (!options[i].value || !carom_option_is_called(&options[i], previous)) continue;
        offer_values(&options[i], so_far->typed);
        return;
    }
    if (takes_operands && (options_ended || so_far->typed[0] != '-')) {
        offer_files();
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (options[i].name) offer(so_far->typed, options[i].name, options[i].help);
        if (options[i].alias) offer(so_far->typed, options[i].alias, options[i].help);
    }
    offer(so_far->typed, "--help", "list the options");
}

void carom_print_completions(const carom_command *const *commands, int count, char **words) {
    line so_far = {words, count > 0 ? count - 1 : 0, count > 0 ? words[count - 1] : ""};
    const bool is_first = so_far.count == 0;
    for (; (*commands)->name; commands++) {
        if (is_first) offer(so_far.typed, (*commands)->name, (*commands)->summary);
        if (is_first || strcmp(words[0], (*commands)->name) != 0) continue;
        so_far.earlier++;
        so_far.count--;
        break;
    }
    if (is_first && so_far.typed[0] == '-') {
        offer(so_far.typed, "--version", "print the version");
        offer(so_far.typed, "--manual", "print the manual page");
    }
    carom_survey_options(*commands, complete_command, &so_far);
}
