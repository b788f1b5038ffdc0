/* A property that is a list. It unfolds into a row for each item, a page at a time. */
#include "app/window/editor/looks.h"
#include "app/window/editor/property_row.h"
#include "app/window/ui/popups.h"

static const float GAP = 3, BUTTON_WIDTH = 24, NUMBER_WIDTH = 34, INDENT = 12;
static const carom_ui_style DIM = {CAROM_UI_BODY, CAROM_COLOR_DIM};
static const char FOLDED[] = "M 6 4 L 10 8 L 6 12", UNFOLDED[] = "M 4 6 L 8 10 L 12 6";
static const char BACK[] = "M 10 4 L 6 8 L 10 12", PLUS[] = "M 8 4 L 8 12 M 4 8 L 12 8";
enum { PAGE = 12 };

typedef struct list_row {
    carom_studio *studio;
    const carom_ui *ui;
    const carom_property *list;
    carom_property_wish *wish;
} list_row;

static void wish_for(const list_row *in, carom_item_edit edit) {
    in->wish->made = in->wish->of_item = true;
    in->wish->property = *in->list;
    in->wish->item = edit;
}

static void show_column(const list_row *in, const carom_item *item, size_t index, size_t column) {
    const carom_field *field = &item->fields[column];
    const carom_property property = {in->list->kind, 1, field, .value = item->values[column]};
    carom_row_layout layout = {carom_worded("%zu", index), NUMBER_WIDTH, BUTTON_WIDTH + GAP};
    if (column > 0) layout.caption = carom_caption_of(field->name);
    if (item->columns > 1) layout.caption_width = floorf(0.31f * carom_ui_room(in->ui).width);
    if (item->columns > 1 && column == 0) layout.caption = carom_worded("Part %zu", index);

    const bool wished_before = in->wish->made;
    carom_property_control_show(in->studio, &property, &layout, in->wish);
    if (wished_before || !in->wish->made) return;
    wish_for(in, (carom_item_edit){CAROM_ITEM_SET, index, column, in->wish->value, in->wish->components});
}

static void show_item(const list_row *in, size_t index) {
    const carom_item item = carom_item_at(in->list, index);
    carom_ui_begin_numbered_scope(index);
    show_column(in, &item, index, 0);
    carom_ui_beside(in->ui, GAP);
    if (carom_remove_button(in->ui, "Remove")) wish_for(in, (carom_item_edit){CAROM_ITEM_REMOVE, .index = index});
    for (size_t column = 1; column < item.columns; column++) {
        show_column(in, &item, index, column);
    }
    carom_ui_end_scope();
}

static bool page_button(const carom_ui *ui, const char *label, const char *icon, bool possible) {
    const carom_ui_button button = {label, icon, BUTTON_WIDTH, .disabled = !possible, .icon_only = true};
    const bool clicked = carom_ui_push_button(ui, &button);
    carom_ui_tooltip(ui, label, NULL, NULL);
    carom_ui_beside(ui, GAP);
    return clicked;
}

static void show_page(const list_row *in) {
    const size_t count = carom_item_count(in->list);
    size_t *first = &in->studio->unfolded.first;
    if (*first >= count) *first = (count - 1) / PAGE * PAGE;
    const size_t end = *first + PAGE < count ? *first + PAGE : count;
    const carom_ui_rect room = carom_ui_room(in->ui);
    carom_ui_move_to(in->ui, room.x + INDENT, room.y);
    carom_ui_begin_group();
    for (size_t index = *first; index < end; index++) {
        show_item(in, index);
    }
    carom_ui_end_group();
    const carom_ui_rect bar = {room.x + 2, room.y, 2, carom_ui_last_item(in->ui).height};
    carom_ui_draw_rect(in->ui, bar, 1, (carom_ui_pen){carom_ui_faded(CAROM_COLOR_ACCENT, 0.6f), 0});
    if (count <= PAGE) return;
    const carom_label range = carom_worded("%zu to %zu", *first, end - 1);
    if (page_button(in->ui, "Previous page", BACK, *first > 0)) *first -= PAGE;
    if (page_button(in->ui, "Next page", FOLDED, end < count)) *first += PAGE;
    carom_ui_label(in->ui, DIM, 0, range.text);
}

static carom_label summary_of(const carom_property *list) {
    carom_label summary = carom_worded("%s", list->mixed ? "mixed" : "None");
    if (!list->mixed && carom_item_count(list) > 0) {
        carom_field_format(list->field, &list->value, summary.text, sizeof summary.text);
    }
    return summary;
}

static void offer_more(const list_row *in) {
    const carom_ui_button add = {"Add to the list", PLUS, BUTTON_WIDTH, .disabled = in->list->mixed != 0,
                                 .icon_only = true};
    carom_ui_beside(in->ui, GAP);
    if (carom_ui_push_button(in->ui, &add)) {
        wish_for(in, (carom_item_edit){.action = CAROM_ITEM_APPEND});
        in->studio->unfolded = (carom_unfolded_list){in->list->field, carom_item_count(in->list) / PAGE * PAGE};
    }
    carom_ui_tooltip(in->ui, add.label, NULL, NULL);
}

static void offer_emptying(const list_row *in) {
    carom_ui_beside(in->ui, GAP);
    if (!carom_remove_button(in->ui, "Empty the list")) return;
    *in->wish = (carom_property_wish){.made = true, .property = *in->list, .components = CAROM_ALL_COMPONENTS};
}

void carom_property_list_show(carom_studio *studio, const carom_property *list, carom_property_wish *wish) {
    const list_row in = {studio, studio->ui, list, wish};
    const carom_field *field = list->field;
    const bool has_items = !list->mixed && carom_item_count(list) > 0;
    const bool unfolded = has_items && studio->unfolded.field == field;
    const bool may_empty = !field->required && (has_items || list->mixed);
    const carom_label caption = carom_caption_of(field->name);
    const carom_label summary = summary_of(list);

    carom_ui_begin_scope(field->name);
    carom_ui_label(in.ui, DIM, floorf(CAROM_CAPTION_SHARE * carom_ui_room(in.ui).width), caption.text);
    carom_ui_tooltip(in.ui, caption.text, NULL, field->help);
    carom_ui_beside(in.ui, GAP);
    const float width = carom_ui_room(in.ui).width - 1 - (may_empty ? 2 : 1) * (BUTTON_WIDTH + GAP);
    const char *arrow = unfolded ? UNFOLDED : FOLDED;
    if (carom_ui_push_button(
            in.ui, &(carom_ui_button){summary.text, has_items ? arrow : NULL, width, .disabled = !has_items})) {
        studio->unfolded = (carom_unfolded_list){.field = unfolded ? NULL : field};
    }
    offer_more(&in);
    if (may_empty) offer_emptying(&in);
    if (unfolded) show_page(&in);
    carom_ui_end_scope();
}
