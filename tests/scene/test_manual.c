/* docs/scene-files.md agrees with the field tables. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <carom/field.h>

#include "scene/desk.h"

enum { MOST_TEXT = 8192, MOST_WORD = 80 };

static const char *page;

/* Copies the part of the page whose heading has these words, up to the next heading of that level. */
static void read_section(const char *title, char section[MOST_TEXT]) {
    for (const char *at = page; (at = strstr(at, "\n## ")); at++) {
        const char *found = strstr(at, title);
        if (!found || found > strchr(at + 1, '\n')) continue;
        const char *end = strstr(at + 1, "\n## ");
        assert_non_null(end);
        assert_in_range(snprintf(section, MOST_TEXT, "%.*s", (int)(end - at), at), 1, MOST_TEXT - 1);
        return;
    }
    fail_msg("no heading has %s", title);
}

static void read_section_of(const carom_kind_info *kind, char section[MOST_TEXT]) {
    char title[MOST_WORD];
    (void)snprintf(title, sizeof title, "`%s`", kind->section);
    read_section(title, section);
}

/* The next place where the word is set as code, with or without quotes. */
static const char *mention(const char *text, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = text + 1; (at = strstr(at, word)); at++) {
        if (at[-1] == at[length] && (at[-1] == '`' || at[-1] == '"')) return at;
    }
    return NULL;
}

static const char *last_name(const carom_field *field) {
    const char *dot = strrchr(field->name, '.');
    return dot ? dot + 1 : field->name;
}

/* Numbers may be written as in 14,400 and 1/60, and to three figures. */
static bool line_has_number(const char *line, double wanted) {
    char plain[MOST_TEXT], *end = plain;
    for (; *line && *line != '\n'; line++) {
        if (*line != ',') *end++ = *line;
    }
    *end = '\0';
    for (char *at = plain; at < end; at++) {
        if (!isdigit((unsigned char)*at)) continue;
        double number = strtod(at, &at);
        if (*at == '/') number /= strtod(at + 1, &at);
        if (fabs(number - wanted) <= 1e-3 * wanted) return true;
    }
    return false;
}

static bool gives_default(const char *section, const carom_field *field, double number) {
    for (const char *at = section; (at = mention(at, last_name(field)));) {
        if (line_has_number(at, number)) return true;
    }
    return false;
}

static int faults_of(const carom_kind_info *kind, const carom_field *field) {
    char section[MOST_TEXT];
    if (field->reading) {
        read_section("Readings", section);
    } else {
        read_section_of(kind, section);
    }
    int faults = 0;
    if (!mention(section, last_name(field))) {
        print_error("%s.%s is missing\n", kind->section, field->name);
        faults++;
    }
    for (const char *const *choice = field->choices; choice && *choice; choice++) {
        if (mention(page, *choice)) continue;
        print_error("%s.%s lacks the choice %s\n", kind->section, field->name, *choice);
        faults++;
    }
    const carom_value initial = carom_field_default(field);
    const bool has_number = initial.type == CAROM_VALUE_NUMBER && initial.number > 0 && !field->required;
    if (has_number && !gives_default(section, field, initial.number)) {
        print_error("%s.%s lacks its default, %g\n", kind->section, field->name, (double)initial.number);
        faults++;
    }
    return faults;
}

static void each_field_is_in_its_section_with_its_choices_and_its_default(void **state) {
    (void)state;
    page = file_text(SCENE_FILES_MANUAL);
    int faults = 0;
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const carom_kind_info *info = carom_kind_describe(kind);
        for (size_t i = 0; i < info->field_count; i++) {
            if (strcmp(info->fields[i].name, "name") != 0) faults += faults_of(info, &info->fields[i]);
        }
    }
    assert_int_equal(faults, 0);
}

/* As a field, an object that holds fields, or a choice. */
static bool kind_has_word(const carom_kind_info *kind, const char *word) {
    const size_t length = strlen(word);
    for (const carom_field *field = kind->fields; field < kind->fields + kind->field_count; field++) {
        if (strcspn(field->name, ".") == length && strncmp(field->name, word, length) == 0) return true;
        for (const char *const *choice = field->choices; choice && *choice; choice++) {
            if (strcmp(*choice, word) == 0) return true;
        }
    }
    return false;
}

static void each_row_begins_with_something_that_exists(void **state) {
    (void)state;
    page = file_text(SCENE_FILES_MANUAL);
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const carom_kind_info *info = carom_kind_describe(kind);
        char section[MOST_TEXT], word[MOST_WORD];
        read_section_of(info, section);
        for (const char *row = section; (row = strstr(row, "\n| `"));) {
            row += strlen("\n| `");
            (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(row, "`"), row);
            if (!kind_has_word(info, word) && !carom_kind_named(word)) fail_msg("%s has no %s", info->section, word);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(each_field_is_in_its_section_with_its_choices_and_its_default),
        desk_test(each_row_begins_with_something_that_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
