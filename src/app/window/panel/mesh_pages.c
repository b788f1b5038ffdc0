/* The pages about a model's triangles: its indexes, and its crossing with another. */
#include <cglm/struct/vec3.h>

#include "app/window/panel/panel.h"

static const char *const INDEX_NAMES[CAROM_INDEX_COUNT] = {"BVH", "Octree", "Quadtree"};

static void offer_indexes(const carom_ui *ui, carom_workshop *workshop) {
    const carom_ui_button build = {.label = "Build the indexes", .disabled = workshop->worker.busy};
    if (carom_form_button(ui, 0, 1, build)) carom_workshop_turn_to(workshop, workshop->page);
}

static carom_phrase per_query(size_t total) {
    return carom_phrase_of("%.1f", (double)total / CAROM_TRIAL_QUERIES);
}

static void show_comparison(const carom_ui *ui, const carom_indexes *indexes) {
    enum { NAME, BUILD, MEMORY, NODES, LEVELS, RAY_NODES, RAY_TESTS, BOX_NODES, BOX_TESTS, ROW_COUNT };
    static const char *const ROWS[ROW_COUNT] = {
        "",
        "Build time",
        "Memory",
        "Nodes",
        "Levels",
        "Nodes visited",
        "Triangles tested",
        "Nodes visited",
        "Triangles tested",
    };
    carom_phrase cells[ROW_COUNT][CAROM_INDEX_COUNT];
    for (int i = 0; i < CAROM_INDEX_COUNT; i++) {
        const carom_indexed *indexed = &indexes->kinds[i];
        const double build = indexed->stats.build_ms;
        cells[NAME][i] = carom_phrase_of("%s", INDEX_NAMES[i]);
        cells[BUILD][i] = carom_phrase_of("%.*f ms", build < 100 ? 1 : 0, build);
        cells[MEMORY][i] = carom_bytes_phrase(indexed->stats.bytes);
        cells[NODES][i] = carom_count_phrase(indexed->stats.node_count);
        cells[LEVELS][i] = carom_count_phrase(indexed->stats.level_count);
        cells[RAY_NODES][i] = per_query(indexed->rays.nodes_visited);
        cells[RAY_TESTS][i] = per_query(indexed->rays.triangles_tested);
        cells[BOX_NODES][i] = per_query(indexed->boxes.nodes_visited);
        cells[BOX_TESTS][i] = per_query(indexed->boxes.triangles_tested);
    }
    carom_ui_space(ui, 0, 2);
    for (int row = 0; row < ROW_COUNT; row++) {
        if (row == RAY_NODES) carom_form_heading(ui, "FOR A RAY, ON AVERAGE");
        if (row == BOX_NODES) carom_form_heading(ui, "FOR A BOX, ON AVERAGE");
        carom_form_cells(ui, ROWS[row], cells[row], CAROM_INDEX_COUNT,
                         row == NAME ? CAROM_COLOR_DIM : CAROM_COLOR_TEXT);
    }
}

void carom_index_page(const carom_ui *ui, carom_workshop *workshop) {
    const carom_indexes *indexes = workshop->specimen->indexes;
    if (!indexes) {
        offer_indexes(ui, workshop);
        return;
    }
    const int index = carom_form_choice(ui, INDEX_NAMES, CAROM_INDEX_COUNT, CAROM_INDEX_COUNT, (int)workshop->index);
    if (index >= 0) workshop->index = (carom_mesh_index)index;
    const uint32_t levels = indexes->kinds[workshop->index].stats.level_count;
    const uint32_t last = levels > 0 ? levels - 1 : 0;
    if (workshop->level > last) workshop->level = last;
    carom_form_level(ui, "Level", carom_phrase_of("%u of %u", workshop->level, last).text, &workshop->level, last);
    carom_form_note(ui, CAROM_COLOR_DIM,
                    "Branches are blue and leaves green. Orange planes split the BSP trees in the quadtree.");
    show_comparison(ui, indexes);
}

static void show_angle(const carom_ui *ui, const char *label, float *angle) {
    carom_form_amount(ui, label, carom_phrase_of("%.0f°", (double)glm_deg(*angle)).text, angle, -GLM_PIf, GLM_PIf);
}

static void show_placing(const carom_ui *ui, carom_workshop *workshop) {
    carom_crossing *crossing = &workshop->crossing;
    const carom_model *visitor = crossing->visitor->model;
    const float radius = workshop->specimen->model->sphere.radius;
    const float reach = 1 + visitor->sphere.radius / radius;
    carom_form_note(ui, CAROM_COLOR_DIM, "Drag the orange model through the blue one.");
    const carom_ui_button other = {.label = "Take another model", .disabled = workshop->specimens.count < 2};
    if (carom_form_button(ui, 0, 1, other)) carom_workshop_next_visitor(workshop);
    const carom_phrase across = carom_length_phrase(fabsf(crossing->offset.x) * radius);
    carom_form_amount(ui, "Across", across.text, &crossing->offset.x, -reach, reach);
    show_angle(ui, "Turn", &crossing->turn);
    show_angle(ui, "Tilt", &crossing->tilt);
}

static void show_tests(const carom_ui *ui, const carom_crossing *crossing) {
    const carom_mesh_intersection *found = crossing->found;
    const carom_phrase pairs = carom_count_phrase(found->pair_count);
    const uint64_t tests = found->box_tests + found->triangle_tests;
    carom_form_heading(ui, "TESTS");
    carom_form_cells(ui, "Pairs of triangles that touch", &pairs, 1,
                     found->pair_count > 0 ? CAROM_COLOR_ERROR : CAROM_COLOR_GOOD);
    carom_form_row(ui, "Box against box", carom_count_phrase(found->box_tests).text);
    carom_form_row(ui, "Triangle against triangle", carom_count_phrase(found->triangle_tests).text);
    carom_form_row(ui, "By brute force", carom_count_phrase(found->brute_force_tests).text);
    const double saving = (double)found->brute_force_tests / fmax(1, (double)tests);
    const carom_phrase times = saving < 10 ? carom_phrase_of("%.1f", saving) : carom_count_phrase((uint64_t)saving);
    carom_form_row(ui, "Brute force would take", carom_phrase_of("%s times as many", times.text).text);
    carom_form_row(ui, "Time", carom_phrase_of("%.2f ms", crossing->milliseconds).text);
}

void carom_cross_page(const carom_ui *ui, carom_workshop *workshop) {
    const carom_crossing *crossing = &workshop->crossing;
    show_placing(ui, workshop);
    if (!crossing->found) {
        offer_indexes(ui, workshop);
        return;
    }
    const uint32_t level = workshop->crossing_level, all = crossing->deepest_level + 1;
    const carom_phrase shown = level >= all ? carom_phrase_of("all levels") : carom_phrase_of("level %u", level);
    carom_form_level(ui, "Visited boxes", shown.text, &workshop->crossing_level, all);
    show_tests(ui, crossing);
}
