/* The menu bar. */
#include "app/window/editor/commands.h"
#include "app/window/ui/popups.h"
#include "editor/arrange.h"
#include "editor/files.h"

static void list_commands(carom_studio *studio, carom_order first, carom_order last) {
    for (carom_order order = first; order <= last; order++) {
        const carom_offer offer = carom_command_offer(studio, order);
        const carom_ui_item item = {offer.label, offer.key.text, offer.icon, offer.on, !offer.possible};
        if (carom_ui_menu_item(studio->ui, &item)) carom_command_do(studio, order);
    }
}

static void show_menu(carom_studio *studio, const char *label, void (*list)(carom_studio *)) {
    if (!carom_ui_begin_menu(studio->ui, label)) return;
    list(studio);
    carom_ui_end_menu();
}

static void list_recent(carom_studio *studio) {
    carom_listing *recent = &studio->dialogs.recent;
    if (carom_ui_just_opened()) carom_list_recent(recent, NULL);
    if (recent->entries.count == 0) carom_ui_menu_item(studio->ui, &(carom_ui_item){"None yet", .disabled = true});
    for (size_t i = 0; i < recent->entries.count; i++) {
        const carom_file_entry *entry = &recent->entries.items[i];
        carom_ui_begin_numbered_scope(i);
        if (carom_ui_menu_item(studio->ui, &(carom_ui_item){.label = entry->title})) {
            carom_dialogs_request(studio, CAROM_ERRAND_OPEN, entry->path);
        }
        carom_ui_tooltip(studio->ui, entry->path, NULL, NULL);
        carom_ui_end_scope();
    }
}

static void list_file(carom_studio *studio) {
    list_commands(studio, CAROM_DO_NEW, CAROM_DO_OPEN);
    show_menu(studio, "Open recent", list_recent);
    list_commands(studio, CAROM_DO_EXAMPLES, CAROM_DO_EXAMPLES);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_SAVE, CAROM_DO_EXPORT);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_QUIT, CAROM_DO_QUIT);
}

static void list_mirrors_by(carom_studio *studio, const char *words,
                            bool (*mirror)(carom_editor *, int, carom_error *)) {
    const bool possible = carom_command_offer(studio, CAROM_DO_MIRROR).possible;
    for (int axis = 0; axis < 3; axis++) {
        const carom_label label = carom_worded("%s %s", words, carom_axis_name(axis));
        carom_error error;
        if (carom_ui_menu_item(studio->ui, &(carom_ui_item){label.text, .disabled = !possible})) {
            carom_studio_check(studio, mirror(studio->editor, axis, &error), &error);
        }
    }
}

void carom_menus_list_mirrors(carom_studio *studio) {
    list_mirrors_by(studio, "Flip along", carom_editor_mirror);
    carom_ui_rule();
    list_mirrors_by(studio, "Add the image along", carom_editor_mirror_copy);
}

static void list_edit(carom_studio *studio) {
    list_commands(studio, CAROM_DO_UNDO, CAROM_DO_REDO);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_CUT, CAROM_DO_DUPLICATE);
    show_menu(studio, "Mirror", carom_menus_list_mirrors);
    list_commands(studio, CAROM_DO_DELETE, CAROM_DO_DELETE);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_COMBINE, CAROM_DO_REFIT);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_SELECT_ALL, CAROM_DO_DESELECT);
}

static void offer_addition(carom_studio *studio, carom_kind kind, const char *variant) {
    const char *kind_name = kind == CAROM_KIND_MODEL ? "scenery" : carom_kind_describe(kind)->name;
    const carom_label name = carom_caption_of(variant ? variant : kind_name);
    const carom_label label = carom_worded("%s%s", name.text, carom_placing_needs_file(kind, variant) ? "…" : "");
    const carom_ui_item item = {label.text, .icon = variant ? NULL : carom_kind_emblem(kind).icon};
    if (carom_ui_menu_item(studio->ui, &item)) carom_dialogs_add(studio, kind, variant);
}

void carom_menus_list_additions(carom_studio *studio) {
    const bool structure = carom_design_is_structure(carom_editor_design(studio->editor));
    for (carom_kind kind = CAROM_KIND_BODY; kind < CAROM_KIND_COUNT; kind++) {
        const carom_kind_info *info = carom_kind_describe(kind);
        if (info->single || kind == CAROM_KIND_PLOT || (structure && !info->structural)) continue;
        const char *const *variants = carom_placing_variants(kind);
        if (!variants) {
            offer_addition(studio, kind, NULL);
        } else if (carom_ui_begin_icon_menu(studio->ui, carom_caption_of(info->name).text,
                                            carom_kind_emblem(kind).icon)) {
            for (; *variants; variants++) {
                offer_addition(studio, kind, *variants);
            }
            carom_ui_end_menu();
        }
    }
}

static void list_structure(carom_studio *studio) {
    list_commands(studio, CAROM_DO_STICKS, CAROM_DO_STICKS);
    list_commands(studio, CAROM_DO_CONNECT, CAROM_DO_UNPACK);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_MAP_MODEL, CAROM_DO_ATTACH_SCRIPT);
    list_commands(studio, CAROM_DO_EXPORT, CAROM_DO_EXPORT);
}

static void list_view(carom_studio *studio) {
    list_commands(studio, CAROM_DO_PERSPECTIVE, CAROM_DO_FOUR_VIEWS);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_FRAME, CAROM_DO_FIRST_VIEW);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_WIREFRAME, CAROM_DO_VOLUMES);
    carom_ui_rule();
    list_commands(studio, CAROM_DO_WORKSHOP, CAROM_DO_EDITOR);
}

static void list_test(carom_studio *studio) {
    list_commands(studio, CAROM_DO_RUN, CAROM_DO_KEEP);
}

static void list_help(carom_studio *studio) {
    list_commands(studio, CAROM_DO_HELP, CAROM_DO_HELP);
    list_commands(studio, CAROM_DO_EXAMPLES, CAROM_DO_EXAMPLES);
}

static void list_if_possible(carom_studio *studio, carom_order first, carom_order last) {
    bool any = false;
    for (carom_order order = first; order <= last; order++) {
        if (!carom_command_offer(studio, order).possible) continue;
        if (!any) carom_ui_rule();
        any = true;
        list_commands(studio, order, order);
    }
}

void carom_menus_show_at_pointer(carom_studio *studio, bool opening) {
    if (!carom_ui_begin_context_menu(studio->ui, "context", opening)) return;
    show_menu(studio, "Add", carom_menus_list_additions);
    list_commands(studio, CAROM_DO_FRAME, CAROM_DO_FRAME);
    list_if_possible(studio, CAROM_DO_CUT, CAROM_DO_DUPLICATE);
    if (carom_command_offer(studio, CAROM_DO_MIRROR).possible) show_menu(studio, "Mirror", carom_menus_list_mirrors);
    list_if_possible(studio, CAROM_DO_DELETE, CAROM_DO_DESELECT);
    list_if_possible(studio, CAROM_DO_COMBINE, CAROM_DO_MAP_MODEL);
    carom_ui_end_dropdown();
}

void carom_menus_show(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    carom_ui_begin_menu_bar(ui);
    show_menu(studio, "File", list_file);
    show_menu(studio, "Edit", list_edit);
    show_menu(studio, "Add", carom_menus_list_additions);
    show_menu(studio, "Structure", list_structure);
    show_menu(studio, "View", list_view);
    show_menu(studio, "Test", list_test);
    show_menu(studio, "Help", list_help);

    const carom_label name = carom_worded("%s%s", carom_editor_name(studio->editor),
                                          carom_editor_edited(studio->editor) ? "  ·  not saved" : "");
    const float left = carom_ui_room(ui).x, right = carom_ui_window(ui).width - 12;
    carom_ui_begin_clip(ui, (carom_ui_rect){left, 0, right - left, CAROM_UI_MENU_BAR_HEIGHT});
    carom_ui_draw_text(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_DIM}, xy(right, CAROM_UI_MENU_BAR_HEIGHT / 2.0f),
                       xy(1, 0.5f), name.text);
    carom_ui_end_clip();
    carom_ui_end_menu_bar();
}
