/* The list of all that the design holds. */
#include <string.h>

#include "app/window/editor/commands.h"
#include "app/window/ui/popups.h"

static const float FOLD_WIDTH = 24;

typedef struct outline {
    const carom_outline_row *rows;
    size_t count;
} outline;

static outline outline_of(carom_studio *studio, uint32_t folded) {
    outline list;
    list.rows = carom_editor_outline(studio->editor, studio->outliner.search, folded, &list.count);
    return list;
}

static size_t row_of(outline list, carom_id id) {
    size_t row = 0;
    while (row < list.count && list.rows[row].id != id) {
        row++;
    }
    return row;
}

static void select_rows(carom_studio *studio, outline list, size_t first, size_t end) {
    carom_heap heap = {0};
    carom_indices ids = {0};
    if (!carom_reserve(&heap, &ids, end - first)) return;
    for (size_t row = first; row < end; row++) {
        if (list.rows[row].id) carom_append(&ids, list.rows[row].id);
    }
    const carom_ui_modifiers held = carom_ui_held_modifiers();
    carom_editor_select_many(studio->editor, ids.items, ids.count,
                             held.shift || held.control ? CAROM_SELECT_ADD : CAROM_SELECT_ONLY);
    carom_free(&heap, &ids);
}

/* The arrow folds a kind away, and the rest of its heading selects all of it that matches the search. */
static void click_heading(carom_studio *studio, carom_kind kind, bool on_arrow) {
    if (on_arrow) {
        studio->outliner.folded ^= CAROM_BIT(kind);
        return;
    }
    const outline only = outline_of(studio, ~CAROM_BIT(kind));
    select_rows(studio, only, 0, only.count);
}

static void click_thing(carom_studio *studio, outline list, size_t row) {
    const carom_ui_modifiers held = carom_ui_held_modifiers();
    const size_t anchor = studio->outliner.anchor ? row_of(list, studio->outliner.anchor) : list.count;
    if (held.shift && anchor < list.count) {
        select_rows(studio, list, anchor < row ? anchor : row, (anchor < row ? row : anchor) + 1);
        return;
    }
    studio->outliner.anchor = list.rows[row].id;
    carom_editor_select(studio->editor, (carom_target){.id = list.rows[row].id},
                        held.control ? CAROM_SELECT_TOGGLE : CAROM_SELECT_ONLY);
}

/* Under the heading "Sticks", "stick: a - b" needs only its ends. */
static const char *without_kind(const char *title, carom_kind kind) {
    const carom_label prefix = carom_worded("%s: ", carom_kind_describe(kind)->name);
    const size_t length = strlen(prefix.text);
    return strncmp(title, prefix.text, length) == 0 ? title + length : title;
}

static carom_ui_click show_row(const carom_studio *studio, const carom_outline_row *row, carom_id *pointed) {
    if (row->id == 0) {
        const bool folded = (studio->outliner.folded & CAROM_BIT(row->kind)) != 0;
        const carom_label name = carom_caption_of(carom_kind_describe(row->kind)->section);
        const carom_label count = carom_worded("%zu", row->count);
        const carom_ui_row heading = {name.text, folded ? "M 6 4 L 10 8 L 6 12" : "M 4 6 L 8 10 L 12 6",
                                      .detail = count.text};
        const carom_ui_click click = carom_ui_list_row(studio->ui, &heading);
        carom_ui_tooltip(studio->ui, "Click to select them all", NULL, NULL);
        return click;
    }
    const carom_emblem emblem = carom_kind_emblem(row->kind);
    const carom_label title = carom_editor_title(studio->editor, row->id);
    const carom_ui_row thing = {without_kind(title.text, row->kind), emblem.icon, .icon_color = emblem.color,
                                .indent = 10, .selected = carom_editor_is_selected(studio->editor, row->id)};
    const carom_ui_click click = carom_ui_list_row(studio->ui, &thing);
    *pointed = carom_ui_last_item_hovered() ? row->id : *pointed;
    carom_ui_tooltip(studio->ui, title.text, NULL, "Double-click to frame it.");
    return click;
}

/* One thing that is selected in a view is scrolled into sight. */
static void follow_selection(carom_studio *studio, outline list) {
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(studio->editor, &count);
    const carom_id only = count == 1 ? selection[0] : 0;
    if (only && only != studio->outliner.followed && row_of(list, only) < list.count) {
        carom_ui_reveal_row(studio->ui, row_of(list, only));
    }
    studio->outliner.followed = only;
}

static void show_rows(carom_studio *studio, outline list) {
    const carom_ui *ui = studio->ui;
    const float left = carom_ui_room(ui).x;
    carom_ui_click click = CAROM_UI_UNCLICKED;
    size_t clicked = 0;
    carom_id pointed = 0;
    follow_selection(studio, list);
    const carom_ui_rows visible = carom_ui_begin_rows(ui, list.count);
    for (size_t row = visible.first; row < visible.end; row++) {
        carom_ui_begin_numbered_scope(row);
        const carom_ui_click this_click = show_row(studio, &list.rows[row], &pointed);
        carom_ui_end_scope();
        if (this_click == CAROM_UI_UNCLICKED) continue;
        click = this_click;
        clicked = row;
    }
    carom_ui_end_rows(ui, visible);

    if (studio->menu_asked) carom_tools_single_out(studio, (carom_target){.id = pointed});
    carom_menus_show_at_pointer(studio, studio->menu_asked && pointed);
    if (click == CAROM_UI_UNCLICKED) return;
    if (list.rows[clicked].id == 0) {
        click_heading(studio, list.rows[clicked].kind, studio->pointer.x < left + FOLD_WIDTH);
    } else if (click == CAROM_UI_DOUBLE_CLICKED) {
        carom_views_frame(studio);
    } else {
        click_thing(studio, list, clicked);
    }
}

void carom_outliner_show(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    carom_outliner *outliner = &studio->outliner;
    const carom_ui_field search = {
        "Search",    outliner->search, sizeof outliner->search, carom_ui_room(ui).width, .hint = "Search the scene",
        .live = true};
    carom_ui_text_field(ui, &search);
    const outline list = outline_of(studio, *outliner->search ? 0 : outliner->folded);
    if (list.count == 0) {
        carom_ui_text(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_DIM}, search.width,
                      *outliner->search ? "Nothing matches." : "Nothing here yet. Try Add, or Sticks.");
    }
    carom_ui_begin_scroller(ui, "rows", 0, 0);
    show_rows(studio, list);
    carom_ui_end_scroller();
}
