#include "app/window/overlay/caps.h"

#include <stdio.h>

static const float CAP_GAP = 18; /* points */

static const struct {
    const char *caption, *usage;
} TOYS[CAROM_TOY_COUNT] = {
    [CAROM_TOY_BOMB] = {"Bomb", "Click to set off a bomb."},
    [CAROM_TOY_VORTEX] = {"Vortex", "Click to raise a vortex, and drag to lead it about."},
    [CAROM_TOY_WATER] = {"Water", "Click to flood the scene, and drag up or down to set the level."},
    [CAROM_TOY_WIND] = {"Wind", "Drag the way the wind should blow: further is stronger."},
    [CAROM_TOY_SPRING] = {"Spring", "Drag from one thing to another, or to a point in the air."},
    [CAROM_TOY_PUSH] = {"Push", "Hold on a thing to push it, and drag to aim. Made while paused, a push stays."},
};

static const char *label_of(const carom_cap_list *in, carom_action action) {
    return in->overlay->input->keymap.bindings[action].label;
}

static bool cap(const carom_cap_list *in, const carom_ui_key *key) {
    const carom_ui *ui = in->overlay->ui;
    if (in->bar) {
        in->bar->room -= carom_ui_key_cap_width(ui, key) + (in->bar->begun ? CAP_GAP : 0);
        if (in->bar->room < 0) return false;
        if (in->bar->begun) carom_ui_beside(ui, CAP_GAP);
        in->bar->begun = true;
    }
    return carom_ui_key_cap(ui, key);
}

void carom_cap_command(const carom_cap_list *in, carom_action action, const char *caption, uint32_t lit) {
    const carom_ui_key key = {label_of(in, action), caption, in->caption_at, lit, .clickable = true};
    if (cap(in, &key)) carom_input_press(in->overlay->input, action);
}

void carom_cap_gesture(const carom_cap_list *in, const char *label, const char *caption) {
    cap(in, &(carom_ui_key){label, caption, in->caption_at, .clickable = false});
}

void carom_cap_keys(const carom_cap_list *in, carom_action first, carom_action last, const char *caption) {
    char labels[4 * sizeof(carom_binding)];
    size_t length = 0;
    for (carom_action action = first; action <= last; action++) {
        length += (size_t)snprintf(labels + length, sizeof labels - length, "%s%s", action == first ? "" : " ",
                                   label_of(in, action));
    }
    carom_cap_gesture(in, labels, caption);
}

void carom_cap_heading(const carom_cap_list *in, const char *text, bool first) {
    if (!first) carom_ui_space(in->overlay->ui, 0, 5);
    carom_ui_text(in->overlay->ui, (carom_ui_style){CAROM_UI_SMALL, CAROM_COLOR_DIM}, 0, text);
}

void carom_cap_toys(const carom_cap_list *in) {
    for (carom_toy toy = CAROM_TOY_BOMB; toy < CAROM_TOY_COUNT; toy++) {
        const carom_action action = (carom_action)(CAROM_ACTION_TAKE_BOMB + (toy - CAROM_TOY_BOMB));
        carom_cap_command(in, action, TOYS[toy].caption, carom_lit_if(in->overlay->sandbox->toybox.toy == toy));
    }
    carom_cap_command(in, CAROM_ACTION_CLEAR_TOYS, "Clear", 0);
}

const char *carom_toy_usage(carom_toy toy) {
    return TOYS[toy].usage;
}
