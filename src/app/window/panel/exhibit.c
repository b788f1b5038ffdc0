#include "app/window/panel/exhibit.h"

#include <stdlib.h>
#include <string.h>

#include "app/window/panel/trees.h"
#include "app/window/workshop/handling.h"
#include "app/window/workshop/wording.h"
#include "geometry/vector.h"

enum { WHITE = 0xFFFFFF, HOST_COLOR = 0x5FA8FF, VISITOR_COLOR = 0xFFA640, TOUCHING_COLOR = 0xFF2A2A };
enum { GLASS_COLOR = 0xD8DEE8, EDGE_COLOR = 0x20242C, MOST_EDGED_TRIANGLES = 6000 };

static void empty_set(carom_exhibit *exhibit, carom_figure_set *set) {
    for (size_t i = 0; i < set->list.count; i++) {
        carom_figure_destroy(exhibit->renderer, set->list.items[i]);
    }
    carom_free(&exhibit->heap, &set->list);
}

void carom_exhibit_free(carom_exhibit *exhibit) {
    carom_figure_set *const sets[] = {&exhibit->parts, &exhibit->errors, &exhibit->glass[0], &exhibit->glass[1],
                                      &exhibit->touching};
    for (size_t i = 0; i < CAROM_COUNT(sets); i++) {
        empty_set(exhibit, sets[i]);
    }
}

/* True if the set was out of date, and is now empty. */
static bool renew(carom_exhibit *exhibit, carom_figure_set *set, const carom_model *model, uint64_t revision) {
    if (set->model == model->id && set->revision == revision) return false;
    empty_set(exhibit, set);
    set->model = model->id;
    set->revision = revision;
    return true;
}

static void add_figure(carom_exhibit *exhibit, carom_figure_set *set, carom_figure_desc desc) {
    if (!carom_reserve_more(&exhibit->heap, &set->list, 1)) return;
    carom_append(&set->list, carom_figure_create(exhibit->renderer, &desc, NULL));
}

static void draw_set(const carom_exhibit *exhibit, const carom_figure_set *set, carom_pose pose, uint32_t color) {
    for (size_t i = 0; i < set->list.count; i++) {
        carom_renderer_add_figure(exhibit->renderer, set->list.items[i], pose, color);
    }
}

static carom_figure_desc figure_of_mesh(const carom_model_mesh *mesh) {
    return (carom_figure_desc){
        .positions = mesh->positions,
        .normals = mesh->normals,
        .vertex_count = mesh->vertex_count,
        .triangles = mesh->triangles,
        .triangle_count = mesh->triangle_count,
    };
}

static carom_figure_desc faceted(const vec3s *vertices, size_t vertex_count, const uint32_t *triangles, size_t count) {
    return (carom_figure_desc){
        .positions = vertices, .vertex_count = vertex_count, .triangles = triangles, .triangle_count = count};
}

static void draw_glass(carom_exhibit *exhibit, int side, const carom_model *model, carom_pose pose, uint32_t color) {
    carom_figure_set *set = &exhibit->glass[side];
    const bool stale = renew(exhibit, set, model, 0);
    for (size_t i = 0; stale && i < model->mesh_count; i++) {
        carom_figure_desc desc = figure_of_mesh(&model->meshes[i]);
        desc.transparency = 0.8f;
        add_figure(exhibit, set, desc);
    }
    draw_set(exhibit, set, pose, color);
}

/* ---- The collision model ---- */

static void outline_triangles(const carom_pen *pen, const vec3s *vertices, const uint32_t *corners, size_t count) {
    for (size_t i = 0; i < count; i++, corners += 3) {
        carom_pen_polygon(pen, (vec3s[]){vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}, 3);
    }
}

typedef struct part_outlining {
    carom_renderer *renderer;
    const carom_workshop *workshop;
    carom_pose pose;
    bool only_selected;
} part_outlining;

static void outline_polygon(const carom_polygon *polygon, void *user) {
    const part_outlining *job = user;
    const bool selected = polygon->part == job->workshop->part;
    if (job->only_selected && !selected) return;
    const carom_pen pen = {
        .renderer = job->renderer,
        .pose = carom_workshop_part_pose(job->workshop, job->pose, polygon->part),
        .style = {.color = selected ? WHITE : carom_part_color(polygon->part), .on_top = selected},
    };
    carom_pen_polygon(&pen, polygon->corners, polygon->corner_count);
}

static void draw_parts(carom_exhibit *exhibit, const carom_workshop *workshop, carom_pose pose, bool solid) {
    const carom_specimen *specimen = workshop->specimen;
    const carom_collision_model *collision = specimen->fitting.collision;
    const bool stale = renew(exhibit, &exhibit->parts, specimen->model, specimen->revision);
    for (size_t i = 0; stale && i < collision->part_count; i++) {
        const carom_collision_part *part = &collision->parts[i];
        add_figure(exhibit, &exhibit->parts,
                   faceted(part->vertices, part->vertex_count, part->triangles, part->triangle_count));
    }
    for (size_t i = 0; solid && i < exhibit->parts.list.count; i++) {
        carom_renderer_add_figure(exhibit->renderer, exhibit->parts.list.items[i],
                                  carom_workshop_part_pose(workshop, pose, i), carom_part_color(i));
    }
    if (solid && workshop->part == CAROM_NO_PART) return;
    part_outlining job = {exhibit->renderer, workshop, pose, .only_selected = solid};
    carom_shape_visit_polygons(specimen->fitting.shape, outline_polygon, &job);
}

static void draw_triangles(carom_exhibit *exhibit, const carom_specimen *specimen, carom_pose pose, bool solid) {
    const carom_collision_model *mesh = specimen->fitting.collision;
    if (renew(exhibit, &exhibit->parts, specimen->model, specimen->revision)) {
        add_figure(exhibit, &exhibit->parts,
                   faceted(mesh->vertices, mesh->vertex_count, mesh->triangles, mesh->triangle_count));
    }
    if (solid) draw_set(exhibit, &exhibit->parts, pose, carom_part_color(0));
    if (solid && mesh->triangle_count > MOST_EDGED_TRIANGLES) return;
    const carom_pen pen = {exhibit->renderer, pose, {.color = solid ? EDGE_COLOR : carom_part_color(0)}};
    outline_triangles(&pen, mesh->vertices, mesh->triangles, mesh->triangle_count);
}

static void paint_errors(carom_exhibit *exhibit, const carom_specimen *specimen) {
    const float range = carom_deviation_range(&specimen->fit);
    const float *deviations = specimen->deviations;
    for (size_t i = 0; i < specimen->model->mesh_count; i++) {
        carom_figure_desc desc = figure_of_mesh(&specimen->model->meshes[i]);
        uint32_t *colors = calloc(desc.vertex_count, sizeof *colors);
        for (size_t j = 0; colors && j < desc.vertex_count; j++) {
            colors[j] = carom_deviation_color(deviations[j] / range);
        }
        desc.colors = colors;
        add_figure(exhibit, &exhibit->errors, desc);
        free(colors);
        deviations += desc.vertex_count;
    }
}

static bool draw_collision(carom_exhibit *exhibit, const carom_workshop *workshop, carom_pose pose) {
    const carom_specimen *specimen = workshop->specimen;
    if (!specimen->fitting.collision || workshop->showing == CAROM_SHOWING_MODEL) return false;
    if (workshop->showing == CAROM_SHOWING_ERROR) {
        if (!specimen->deviations) return false;
        if (renew(exhibit, &exhibit->errors, specimen->model, specimen->revision)) paint_errors(exhibit, specimen);
        draw_set(exhibit, &exhibit->errors, pose, WHITE);
        return true;
    }
    const bool solid = workshop->showing == CAROM_SHOWING_PARTS;
    if (specimen->fitting.collision->part_count > 0) {
        draw_parts(exhibit, workshop, pose, solid);
    } else {
        draw_triangles(exhibit, specimen, pose, solid);
    }
    return solid;
}

/* ---- One model through another ---- */

static const uint32_t *corners_of(const carom_shape_desc *mesh, carom_triangle_pair pair, int side) {
    return &mesh->triangles[3 * (size_t)(side == 0 ? pair.a : pair.b)];
}

static void light_triangles(carom_exhibit *exhibit, const carom_crossing *crossing, int side) {
    const carom_mesh_intersection *found = crossing->found;
    const carom_shape_desc mesh = carom_shape_describe(crossing->meshes[side]);
    uint32_t *corners = calloc(3 * found->pair_count + 1, sizeof *corners);
    const size_t count = corners ? found->pair_count : 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(&corners[3 * i], corners_of(&mesh, found->pairs[i], side), 3 * sizeof *corners);
    }
    add_figure(exhibit, &exhibit->touching, faceted(mesh.points, mesh.point_count, corners, count));
    free(corners);
}

/* Their edges show through everything, since the triangles lie deep in the models. */
static void outline_touching(carom_renderer *renderer, const carom_crossing *crossing, int side, carom_pose pose) {
    const carom_mesh_intersection *found = crossing->found;
    const carom_shape_desc mesh = carom_shape_describe(crossing->meshes[side]);
    const carom_pen pen = {renderer, pose, {.color = TOUCHING_COLOR, .on_top = true}};
    const size_t stride = 1 + found->pair_count / MOST_EDGED_TRIANGLES;
    for (size_t i = 0; i < found->pair_count; i += stride) {
        outline_triangles(&pen, mesh.points, corners_of(&mesh, found->pairs[i], side), 1);
    }
}

static bool draw_crossing(carom_exhibit *exhibit, const carom_workshop *workshop, carom_pose host) {
    const carom_crossing *crossing = &workshop->crossing;
    if (!crossing->found) return false;
    const carom_model *models[] = {workshop->specimen->model, crossing->visitor->model};
    const carom_pose poses[] = {host, pose_compose(host, crossing->pose)};
    const uint32_t colors[] = {HOST_COLOR, VISITOR_COLOR};
    const bool stale = renew(exhibit, &exhibit->touching, models[0], crossing->revision);
    for (int side = 0; side < 2; side++) {
        if (stale) light_triangles(exhibit, crossing, side);
        if ((size_t)side < exhibit->touching.list.count) {
            carom_renderer_add_figure(exhibit->renderer, exhibit->touching.list.items[side], poses[side],
                                      TOUCHING_COLOR);
        }
        outline_touching(exhibit->renderer, crossing, side, poses[side]);
        draw_glass(exhibit, side, models[side], poses[side], colors[side]);
        const carom_pen pen = {exhibit->renderer, poses[side], {.color = colors[side]}};
        carom_draw_visited(&pen, crossing, side, workshop->crossing_level);
    }
    return true;
}

bool carom_exhibit_draw(carom_exhibit *exhibit, const carom_workshop *workshop) {
    const carom_specimen *specimen = workshop->specimen;
    const carom_pose pose = carom_workshop_pose(workshop);
    switch (workshop->page) {
    case CAROM_PAGE_COLLIDER:
    case CAROM_PAGE_EXPORT:
        return draw_collision(exhibit, workshop, pose);
    case CAROM_PAGE_INDEX:
        if (!specimen->indexes) return false;
        draw_glass(exhibit, 0, specimen->model, pose, GLASS_COLOR);
        carom_draw_index(exhibit->renderer, pose, specimen->indexes->kinds[workshop->index].mesh, workshop->level);
        return true;
    case CAROM_PAGE_CROSS:
        return draw_crossing(exhibit, workshop, pose);
    default:
        return false;
    }
}
