#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "editor/core/state.h"
#include "editor/edits/shapes.h"
#include "model/file.h"

static void append(carom_label *label, const char *text) {
    const size_t used = strlen(label->text);
    size_t length = strlen(text);
    if (length >= sizeof label->text - used) {
        length = sizeof label->text - used - 1;
        while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) { /* not in the middle of a letter */
            length--;
        }
    }
    memcpy(label->text + used, text, length);
    label->text[used + length] = '\0';
}

/* Adds the files and the things that a record refers to. */
static bool append_references(carom_label *title, const carom_design *design, const carom_record *record) {
    size_t count = 0;
    for (const carom_field *field = NULL; (field = carom_next_field(record, field));) {
        if (field->type != CAROM_VALUE_PATH && field->type != CAROM_VALUE_LINK) continue;
        const carom_value value = carom_record_get(record, field->name);
        if (value.type == CAROM_VALUE_NONE) continue;
        const carom_record *linked = value.type == CAROM_VALUE_LINK ? carom_design_record(design, value.link.id) : NULL;
        if (value.type == CAROM_VALUE_LINK && (!linked || !carom_record_name(linked)[0])) continue;
        append(title, count++ == 0 ? ": " : " - ");
        append(title, linked ? carom_record_name(linked) : carom_base_name(value.text));
        if (!linked || !value.link.name) continue;
        append(title, ".");
        append(title, value.link.name);
    }
    return count > 0;
}

/* A shape that has no name goes by the first body that wears it. */
static bool append_wearer(carom_label *title, const carom_design *design, carom_id shape) {
    for (carom_walk at = {0}; carom_walk_next(design, CAROM_BIT(CAROM_KIND_BODY), &at);) {
        if (carom_shape_of(at.record) != shape || !carom_record_name(at.record)[0]) continue;
        append(title, " of ");
        append(title, carom_record_name(at.record));
        return true;
    }
    return false;
}

/* `index` among its kind may be SIZE_MAX, at the price of a search. */
static carom_label title_of(const carom_design *design, carom_id id, size_t index) {
    const carom_record *record = carom_design_record(design, id);
    carom_label title;
    title.text[0] = '\0';
    if (record) append(&title, carom_record_name(record));
    if (!record || title.text[0]) return title;

    const carom_kind kind = carom_record_kind(record);
    append(&title, carom_variant_name(record));
    if (kind == CAROM_KIND_SHAPE && append_wearer(&title, design, id)) return title;
    if (kind != CAROM_KIND_BODY && append_references(&title, design, record)) return title;
    if (carom_kind_describe(kind)->single) return title;
    char number[32];
    snprintf(number, sizeof number, " %zu", 1 + (index == SIZE_MAX ? carom_design_index(design, id) : index));
    append(&title, number);
    return title;
}

carom_label carom_editor_title(const carom_editor *editor, carom_id id) {
    return title_of(editor->design, id, SIZE_MAX);
}

static bool mentions(const char *text, const char *word, size_t length) {
    for (; *text; text++) {
        if (strncasecmp(text, word, length) == 0) return true;
    }
    return false;
}

static bool matches(const carom_design *design, const carom_walk *at, const char *search) {
    search += strspn(search, " ");
    if (!search[0]) return true;
    const carom_label title = title_of(design, at->id, at->passed - 1);
    const carom_kind_info *info = carom_kind_describe(at->kind);
    for (size_t length; (length = strcspn(search, " ")) > 0; search += length + strspn(search + length, " ")) {
        const bool found = mentions(title.text, search, length) || strncasecmp(info->name, search, length) == 0 ||
                           strncasecmp(info->section, search, length) == 0 ||
                           strncasecmp(carom_variant_name(at->record), search, length) == 0;
        if (!found) return false;
    }
    return true;
}

static void list_rows(carom_editor *editor) {
    carom_derived *derived = &editor->derived;
    derived->outline.count = 0;
    size_t heading = 0;
    for (carom_walk at = {0}; carom_walk_next(editor->design, ~(uint32_t)CAROM_UNSELECTABLE_KINDS, &at);) {
        if (!matches(editor->design, &at, derived->search.text)) continue;
        if (!carom_reserve_more(&editor->heap, &derived->outline, 2)) return;
        if (derived->outline.count == 0 || derived->outline.items[heading].kind != at.kind) {
            heading = derived->outline.count;
            carom_append(&derived->outline, ((carom_outline_row){.kind = at.kind}));
        }
        derived->outline.items[heading].count++;
        if (carom_kind_among(at.kind, derived->folded)) continue;
        carom_append(&derived->outline, ((carom_outline_row){.kind = at.kind, .id = at.id}));
    }
}

const carom_outline_row *carom_editor_outline(carom_editor *editor, const char *search, uint32_t folded,
                                              size_t *count) {
    carom_derived *derived = &editor->derived;
    carom_label words = {""};
    append(&words, search);
    if (derived->outline_revision != editor->roster_revision || derived->folded != folded ||
        strcmp(derived->search.text, words.text) != 0) {
        derived->outline_revision = editor->roster_revision;
        derived->folded = folded;
        derived->search = words;
        list_rows(editor);
    }
    *count = derived->outline.count;
    return derived->outline.items;
}
