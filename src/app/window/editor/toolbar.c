/* The row of buttons under the menus. In a narrow window they give up their labels, the least needed first. */
#include "app/window/editor/commands.h"

static const float GAP = 2, GROUP_GAP = 14, MARGIN = 8, RUN_WIDTH = 76;

typedef struct group {
    carom_order first, last;
    int rank; /* the lowest loses its labels first */
} group;

static const group GROUPS[] = {
    {CAROM_DO_SELECT, CAROM_DO_PLACE, 3}, {CAROM_DO_SNAP, CAROM_DO_LOCAL_AXES, 1},
    {CAROM_DO_UNDO, CAROM_DO_REDO, 0},    {CAROM_DO_FOUR_VIEWS, CAROM_DO_FRAME, 1},
    {CAROM_DO_RUN, CAROM_DO_KEEP, 2},
};
enum { RANKS = 4, LAST_GROUP = CAROM_COUNT(GROUPS) - 1 };

static carom_ui_button look_of(carom_order order, bool labelled) {
    const bool run = order == CAROM_DO_RUN;
    return (carom_ui_button){.width = run && labelled ? RUN_WIDTH : 0,
                             .fill = run ? CAROM_COLOR_GOOD : 0,
                             .flat = true,
                             .icon_only = !labelled};
}

static float width_of(const carom_studio *studio, const group *buttons, int lowest_labelled) {
    float width = -GAP;
    for (carom_order order = buttons->first; order <= buttons->last; order++) {
        const carom_offer offer = carom_command_offer(studio, order);
        carom_ui_button button = look_of(order, buttons->rank >= lowest_labelled);
        button.label = offer.label;
        button.icon = offer.icon;
        width += carom_ui_button_width(studio->ui, &button) + GAP;
    }
    return width;
}

static bool fits(const carom_studio *studio, int lowest_labelled) {
    float width = 2 * MARGIN - GROUP_GAP;
    for (size_t i = 0; i <= LAST_GROUP; i++) {
        width += width_of(studio, &GROUPS[i], lowest_labelled) + GROUP_GAP;
    }
    return width <= studio->layout.toolbar.width;
}

void carom_toolbar_show(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    int lowest_labelled = 0;
    while (lowest_labelled < RANKS && !fits(studio, lowest_labelled)) {
        lowest_labelled++;
    }
    const carom_ui_rect room = carom_ui_room(ui);
    float x = room.x;
    for (size_t i = 0; i <= LAST_GROUP; i++) {
        const float width = width_of(studio, &GROUPS[i], lowest_labelled);
        if (i > 0) {
            const carom_ui_rect rule = {x - GROUP_GAP / 2, room.y + 3, 1, CAROM_UI_CONTROL_HEIGHT - 6};
            carom_ui_draw_rect(ui, rule, 0, (carom_ui_pen){carom_ui_faded(0xffffff, 0.15f), 0});
        }
        carom_ui_move_to(ui, i == LAST_GROUP ? fmaxf(x, room.x + room.width - width) : x, room.y);
        for (carom_order order = GROUPS[i].first; order <= GROUPS[i].last; order++) {
            carom_command_button(studio, order, look_of(order, GROUPS[i].rank >= lowest_labelled));
            carom_ui_beside(ui, GAP);
        }
        x += width + GROUP_GAP;
    }
}
