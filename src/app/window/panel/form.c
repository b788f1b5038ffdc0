#include "app/window/panel/form.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/struct/vec3.h>

static const carom_ui_style DIM = {CAROM_UI_BODY, CAROM_COLOR_DIM};
static const float CELL_WIDTH = 68, FIELD_WIDTH = 104;

void carom_form_heading(const carom_ui *ui, const char *text) {
    carom_ui_space(ui, 0, 2);
    carom_ui_text(ui, (carom_ui_style){CAROM_UI_SMALL, CAROM_COLOR_DIM}, 0, text);
}

void carom_form_note(const carom_ui *ui, uint32_t color, const char *text) {
    carom_ui_text(ui, (carom_ui_style){CAROM_UI_BODY, color}, CAROM_FORM_WIDTH, text);
}

void carom_form_row(const carom_ui *ui, const char *name, const char *value) {
    carom_ui_text(ui, DIM, 0, name);
    carom_ui_text_ending_at(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_TEXT}, CAROM_FORM_WIDTH, value);
}

void carom_form_cells(const carom_ui *ui, const char *name, const carom_phrase *cells, size_t count, uint32_t color) {
    carom_ui_text(ui, DIM, 0, name);
    for (size_t i = 0; i < count; i++) {
        const float right = CAROM_FORM_WIDTH - CELL_WIDTH * (float)(count - 1 - i);
        carom_ui_text_ending_at(ui, (carom_ui_style){CAROM_UI_BODY, color}, right, cells[i].text);
    }
}

bool carom_form_button(const carom_ui *ui, size_t place, size_t count, carom_ui_button button) {
    const float stride = (float)(CAROM_FORM_WIDTH + CAROM_FORM_GAP) / (float)count;
    button.width = roundf(stride * (float)(place + 1)) - roundf(stride * (float)place) - CAROM_FORM_GAP;
    if (place > 0) carom_ui_beside(ui, CAROM_FORM_GAP);
    return carom_ui_push_button(ui, &button);
}

int carom_form_choice(const carom_ui *ui, const char *const *labels, size_t count, size_t across, int chosen) {
    int clicked = -1;
    carom_ui_begin_scope(labels[0]);
    for (size_t i = 0; i < count; i++) {
        const carom_ui_button button = {.label = labels[i], .fill = carom_lit_if((int)i == chosen)};
        if (carom_form_button(ui, i % across, across, button)) clicked = (int)i;
    }
    carom_ui_end_scope();
    return clicked;
}

bool carom_form_amount(const carom_ui *ui, const char *label, const char *shown, float *value, float least,
                       float most) {
    float fraction = most > least ? glm_clamp_zo((*value - least) / (most - least)) : 0;
    if (!carom_ui_slider(ui, label, shown, CAROM_FORM_WIDTH, &fraction)) return false;
    *value = least + fraction * (most - least);
    return true;
}

static bool set_whole(uint32_t *value, float to) {
    const uint32_t before = *value;
    *value = (uint32_t)lroundf(to);
    return *value != before;
}

/* Large budgets go in round numbers, since the slider could not reach every one. */
static float round_budget(float budget) {
    const float step = budget < 100 ? 1 : powf(10, floorf(log10f(budget)) - 1);
    return step * roundf(budget / step);
}

bool carom_form_budget(const carom_ui *ui, const char *label, uint32_t *value, uint32_t least, uint32_t most) {
    float exponent = logf((float)*value);
    const float low = (float)least, high = (float)most;
    return carom_form_amount(ui, label, carom_count_phrase(*value).text, &exponent, logf(low), logf(high)) &&
           set_whole(value, glm_clamp(round_budget(expf(exponent)), low, high));
}

bool carom_form_level(const carom_ui *ui, const char *label, const char *shown, uint32_t *level, uint32_t last) {
    float amount = (float)*level;
    return carom_form_amount(ui, label, shown, &amount, 0, (float)last) && set_whole(level, amount);
}

/* A comma serves for the decimal point. */
static bool read_number(char *text, float *value, bool optional) {
    char *comma = strchr(text, ',');
    if (comma) *comma = '.';
    char *end;
    const float number = strtof(text, &end);
    if (end[strspn(end, " ")] != '\0' || !isfinite(number) || number < 0 || (number == 0 && !optional)) return false;
    *value = number;
    return true;
}

bool carom_form_number(const carom_ui *ui, const char *label, float *value, bool optional) {
    carom_phrase typed = *value > 0 ? carom_phrase_of("%.5g", (double)*value) : (carom_phrase){0};
    const carom_ui_field field = {label, typed.text, sizeof typed.text, .width = FIELD_WIDTH};
    const bool entered = carom_ui_text_field(ui, &field);
    carom_ui_beside(ui, 10);
    carom_ui_text(ui, DIM, 0, label);
    return entered && read_number(typed.text, value, optional);
}
