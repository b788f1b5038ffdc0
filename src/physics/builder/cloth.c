#include "physics/builder/drawing.h"

enum { DEFAULT_SIDE = 16 };

/* A diagonal may grow by this before it pulls. With none to spare, a cloth could not take a ball's double curve. */
static const float SHEAR_ALLOWANCE = 1.15f;

typedef struct grid {
    uint32_t columns, rows;
    vec3s across, down; /* one cell */
} grid;

static bool is_pinned(const grid *cells, unsigned pins, uint32_t column, uint32_t row) {
    const bool start = column == 0, end = column + 1 == cells->columns;
    unsigned edges = (start ? CAROM_PIN_START : 0U) | (end ? CAROM_PIN_END : 0U);
    if (row == 0) edges |= CAROM_PIN_TOP | (start || end ? CAROM_PIN_TOP_CORNERS : 0U);
    if (row + 1 == cells->rows) edges |= CAROM_PIN_BOTTOM | (start || end ? CAROM_PIN_BOTTOM_CORNERS : 0U);
    return (pins & edges) != 0;
}

static void draw_diagonal(carom_drawing *drawing, uint32_t a, uint32_t b, vec3s span) {
    carom_stick_desc *stick = carom_draw_ghost(drawing, a, b);
    stick->limit = CAROM_STICK_MAX;
    stick->length = SHEAR_ALLOWANCE * v3_length(span);
}

static void draw_sticks_from(carom_drawing *drawing, const grid *cells, uint32_t column, uint32_t row) {
    const uint32_t here = row * cells->columns + column, below = here + cells->columns;
    const bool has_next = column + 1 < cells->columns, has_below = row + 1 < cells->rows;
    if (has_next) carom_draw_stick(drawing, here, here + 1);
    if (has_below) carom_draw_stick(drawing, here, below);
    if (!has_next || !has_below) return;
    draw_diagonal(drawing, here, below + 1, v3_add(cells->down, cells->across));
    draw_diagonal(drawing, here + 1, below, v3_sub(cells->down, cells->across));
}

static bool check(const carom_cloth_desc *desc, carom_error *error) {
    if (desc->columns == 1 || desc->rows == 1) {
        return carom_fail(error, CAROM_ERROR_INVALID, "cloth: it needs at least 2 columns and 2 rows");
    }
    return carom_check_vector("cloth", "corner", desc->corner, error) &&
           carom_check_vector("cloth", "across", desc->across, error) &&
           carom_check_vector("cloth", "down", desc->down, error) &&
           carom_check_positive("cloth", "the area between across and down",
                                v3_length(v3_cross(desc->across, desc->down)), error);
}

carom_blueprint *carom_blueprint_cloth(const carom_cloth_desc *desc, carom_error *error) {
    if (!check(desc, error)) return NULL;
    grid cells = {.columns = desc->columns > 0 ? desc->columns : DEFAULT_SIDE,
                  .rows = desc->rows > 0 ? desc->rows : DEFAULT_SIDE};
    cells.across = v3_scale(desc->across, 1 / (float)(cells.columns - 1));
    cells.down = v3_scale(desc->down, 1 / (float)(cells.rows - 1));
    const float longer_side = max_of(v3_length(cells.across), v3_length(cells.down));
    const uint64_t columns = cells.columns, rows = cells.rows;
    const carom_drawing_desc plan = {
        .what = "cloth",
        .build = &desc->build,
        .particles = columns * rows,
        .sticks = (columns - 1) * rows + columns * (rows - 1) + 2 * (columns - 1) * (rows - 1),
        .radius = v3_length(v3_cross(cells.across, cells.down)) / longer_side / 3,
    };
    carom_drawing *drawing = carom_drawing_begin(&plan, error);
    if (!drawing) return NULL;

    for (uint32_t row = 0; row < cells.rows; row++) {
        const vec3s first = v3_add_scaled(desc->corner, cells.down, (float)row);
        for (uint32_t column = 0; column < cells.columns; column++) {
            carom_draw_particle(drawing, v3_add_scaled(first, cells.across, (float)column),
                                is_pinned(&cells, desc->pins, column, row), "%u.%u", column, row);
            draw_sticks_from(drawing, &cells, column, row);
        }
    }
    return carom_drawing_finish(drawing);
}
