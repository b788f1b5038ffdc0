/* What opens over the rest: menus, lists to choose from, tooltips and dialogs. */
#ifndef CAROM_WINDOW_UI_POPUPS_H
#define CAROM_WINDOW_UI_POPUPS_H

#include "app/window/ui.h"

CAROM_BEGIN_DECLS

enum { CAROM_UI_MENU_BAR_HEIGHT = 28 };

void carom_ui_begin_menu_bar(const carom_ui *ui); /* across the top of the window */
void carom_ui_end_menu_bar(void);

/* Each of these is true while it is open, and must then be ended. A menu goes in the bar or in another menu. */
bool carom_ui_begin_menu(const carom_ui *ui, const char *label);
bool carom_ui_begin_icon_menu(const carom_ui *ui, const char *label, const char *icon);
void carom_ui_end_menu(void);

/* A list under the last item, which opens when `opening`. */
bool carom_ui_begin_dropdown(const carom_ui *ui, const char *id, bool opening);
/* A box that shows the present choice, and its list. */
bool carom_ui_begin_combo(const carom_ui *ui, const char *label, const char *choice, float width);
/* A list at the pointer. */
bool carom_ui_begin_context_menu(const carom_ui *ui, const char *id, bool opening);
void carom_ui_end_dropdown(void); /* ends any of the three */
void carom_ui_close_dropdown(void);
bool carom_ui_just_opened(void);

/* A line of a menu or a list. Choosing it closes that. */
typedef struct carom_ui_item {
    const char *label;
    const char *key, *icon; /* may be NULL */
    bool ticked, disabled;
} carom_ui_item;

bool carom_ui_menu_item(const carom_ui *ui, const carom_ui_item *item);

/* For the last item, once the pointer has rested on it. `key` and `text` may be NULL. */
void carom_ui_tooltip(const carom_ui *ui, const char *title, const char *key, const char *text);

/* A dialog shuts out all else for as long as it is laid out. */
void carom_ui_begin_dialog(const carom_ui *ui, const char *title, float width);
void carom_ui_end_dialog(void);
bool carom_ui_enter_pressed(void);
bool carom_ui_escape_pressed(void);

CAROM_END_DECLS
#endif
