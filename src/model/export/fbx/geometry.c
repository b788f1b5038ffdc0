/* FBX meshes: points, triangles, and layers of normals, texture coordinates, colours and materials. */
#include <string.h>

#include <cglm/struct.h>

#include "model/export/convert.h"
#include "model/export/fbx/scene.h"
#include "model/intern.h"

enum { GEOMETRY_VERSION = 124, LAYER_VERSION = 100, ELEMENT_VERSION = 101, MOST_ELEMENTS = 4 };

typedef struct layer {
    const char *elements[MOST_ELEMENTS];
    size_t count;
} layer;

static void add_vector(carom_fbx_scene *scene, vec3s vector, double scale) {
    if (scene->for_unreal) vector = z_up(vector);
    for (int axis = 0; axis < 3; axis++) {
        carom_buffer_double(&scene->fbx.file, scale * vector.raw[axis]);
    }
}

static void add_point(carom_fbx_scene *scene, vec3s point) {
    add_vector(scene, point, scene->for_unreal ? 100 : 1);
}

/* The last corner of a polygon is marked by flipping its bits. */
static void add_corner(carom_fbx *fbx, size_t corner, uint32_t point) {
    carom_buffer_integer(&fbx->file, corner % 3 == 2 ? ~point : point, 4);
}

static void begin_geometry(carom_fbx *fbx, size_t index, const char *name) {
    carom_fbx_begin_object(fbx, "Geometry", carom_fbx_id(CAROM_FBX_GEOMETRY, index), name, "Mesh");
    carom_fbx_integer(fbx, "GeometryVersion", GEOMETRY_VERSION);
}

static void begin_element(carom_fbx *fbx, layer *within, const char *type, const char *name, const char *mapping,
                          const char *reference) {
    within->elements[within->count++] = type;
    carom_fbx_begin(fbx, type);
    carom_fbx_add_integer(fbx, 0);
    carom_fbx_integer(fbx, "Version", ELEMENT_VERSION);
    carom_fbx_text(fbx, "Name", name);
    carom_fbx_text(fbx, "MappingInformationType", mapping);
    carom_fbx_text(fbx, "ReferenceInformationType", reference);
}

static void end_geometry(carom_fbx *fbx, const layer *written) {
    carom_fbx_begin(fbx, "Layer");
    carom_fbx_add_integer(fbx, 0);
    carom_fbx_integer(fbx, "Version", LAYER_VERSION);
    for (size_t i = 0; i < written->count; i++) {
        carom_fbx_begin(fbx, "LayerElement");
        carom_fbx_text(fbx, "Type", written->elements[i]);
        carom_fbx_integer(fbx, "TypedIndex", 0);
        carom_fbx_end(fbx);
    }
    carom_fbx_end(fbx);
    carom_fbx_end(fbx);
}

/* ---- The visible model ---- */

/* Its meshes' vertices, numbered one after another. */
typedef struct merged {
    size_t vertex_count, corner_count;
    uint32_t *corners;
    bool has_uvs, has_colors;
    vec3s *positions;
    uint32_t *points; /* for each vertex; those at one place share a point, so that importers see one surface */
    size_t point_count;
} merged;

static bool merge(carom_export_job *job, merged *all) {
    const carom_model *model = job->model;
    *all = (merged){.corner_count = 3 * model->triangle_count};
    for (size_t i = 0; i < model->mesh_count; i++) {
        all->vertex_count += model->meshes[i].vertex_count;
        all->has_uvs = all->has_uvs || model->meshes[i].uvs;
        all->has_colors = all->has_colors || model->meshes[i].colors;
    }
    all->corners = carom_arena_new(&job->arena, uint32_t, all->corner_count);
    all->positions = carom_arena_new(&job->arena, vec3s, all->vertex_count);
    all->points = carom_arena_new(&job->arena, uint32_t, all->vertex_count);
    if (!all->corners || !all->positions || !all->points) return false;

    uint32_t first = 0, *corner = all->corners;
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        memcpy(all->positions + first, mesh->positions, mesh->vertex_count * sizeof(vec3s));
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            *corner++ = first + mesh->triangles[i];
        }
        first += (uint32_t)mesh->vertex_count;
    }
    return carom_number_places(all->positions, all->vertex_count, all->points, &all->point_count);
}

static void write_surface(carom_fbx_scene *scene, const merged *all) {
    carom_fbx *fbx = &scene->fbx;
    carom_fbx_begin_doubles(fbx, "Vertices", 3 * all->point_count);
    for (size_t i = 0, written = 0; i < all->vertex_count; i++) {
        if (all->points[i] < written) continue; /* points are numbered in order of first sight */
        add_point(scene, all->positions[i]);
        written++;
    }
    carom_fbx_end(fbx);

    carom_fbx_begin_integers(fbx, "PolygonVertexIndex", all->corner_count);
    for (size_t i = 0; i < all->corner_count; i++) {
        add_corner(fbx, i, all->points[all->corners[i]]);
    }
    carom_fbx_end(fbx);
}

static void write_normals(carom_fbx_scene *scene, const merged *all, layer *within) {
    const carom_model *model = scene->job->model;
    begin_element(&scene->fbx, within, "LayerElementNormal", "", "ByPolygonVertex", "Direct");
    carom_fbx_begin_doubles(&scene->fbx, "Normals", 3 * all->corner_count);
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            add_vector(scene, mesh->normals[mesh->triangles[i]], 1);
        }
    }
    carom_fbx_end(&scene->fbx);
    carom_fbx_end(&scene->fbx);
}

static void write_corner_vertices(carom_fbx *fbx, const char *name, const merged *all) {
    carom_fbx_begin_integers(fbx, name, all->corner_count);
    for (size_t i = 0; i < all->corner_count; i++) {
        carom_buffer_integer(&fbx->file, all->corners[i], 4);
    }
    carom_fbx_end(fbx);
}

static void write_uvs(carom_fbx *fbx, const carom_model *model, const merged *all, layer *within) {
    begin_element(fbx, within, "LayerElementUV", "UVMap", "ByPolygonVertex", "IndexToDirect");
    carom_fbx_begin_doubles(fbx, "UV", 2 * all->vertex_count);
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const vec2s uv = mesh->uvs ? mesh->uvs[i] : (vec2s){0};
            carom_buffer_double(&fbx->file, uv.x);
            carom_buffer_double(&fbx->file, 1.0 - uv.y);
        }
    }
    carom_fbx_end(fbx);
    write_corner_vertices(fbx, "UVIndex", all);
    carom_fbx_end(fbx);
}

static void write_colors(carom_fbx *fbx, const carom_model *model, const merged *all, layer *within) {
    begin_element(fbx, within, "LayerElementColor", "Color", "ByPolygonVertex", "IndexToDirect");
    carom_fbx_begin_doubles(fbx, "Colors", 4 * all->vertex_count);
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const vec4s color = mesh->colors ? srgba_from_linear(mesh->colors[i]) : glms_vec4_one();
            for (int channel = 0; channel < 4; channel++) {
                carom_buffer_double(&fbx->file, color.raw[channel]);
            }
        }
    }
    carom_fbx_end(fbx);
    write_corner_vertices(fbx, "ColorIndex", all);
    carom_fbx_end(fbx);
}

static void write_material_choices(carom_fbx *fbx, const carom_model *model, layer *within) {
    begin_element(fbx, within, "LayerElementMaterial", "", "ByPolygon", "IndexToDirect");
    carom_fbx_begin_integers(fbx, "Materials", model->triangle_count);
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            carom_buffer_integer(&fbx->file, (uint64_t)(mesh->material - model->materials), 4);
        }
    }
    carom_fbx_end(fbx);
    carom_fbx_end(fbx);
}

bool carom_fbx_write_visible_geometry(carom_fbx_scene *scene) {
    carom_fbx *fbx = &scene->fbx;
    const carom_model *model = scene->job->model;
    merged all;
    if (!merge(scene->job, &all)) return carom_export_fail_memory(scene->job);

    layer written = {0};
    begin_geometry(fbx, 0, scene->job->name);
    write_surface(scene, &all);
    write_normals(scene, &all, &written);
    if (all.has_uvs) write_uvs(fbx, model, &all, &written);
    if (all.has_colors) write_colors(fbx, model, &all, &written);
    write_material_choices(fbx, model, &written);
    end_geometry(fbx, &written);
    return true;
}

/* ---- Parts ---- */

/* Unity sizes a primitive collider by the mesh's bounds in its node's axes. Unreal works from the points alone. */
carom_pose carom_fbx_part_pose(const carom_fbx_scene *scene, const carom_collision_part *part) {
    return scene->for_unreal ? (carom_pose){.rotation = quat_identity()} : part->pose;
}

static vec3s part_point(const carom_fbx_scene *scene, const carom_collision_part *part, size_t vertex) {
    const vec3s point = part->vertices[vertex];
    const vec3s local = quat_unrotate(part->pose.rotation, v3_sub(point, part->pose.position));
    if (!scene->for_unreal) return local;

    /* Unreal takes a sphere's radius from its bounds, which are right only while its poles lie on an axis. */
    return part->type == CAROM_SHAPE_SPHERE ? v3_add(local, part->pose.position) : point;
}

static void write_flat_normals(carom_fbx_scene *scene, const carom_collision_part *part, layer *within) {
    begin_element(&scene->fbx, within, "LayerElementNormal", "", "ByPolygonVertex", "Direct");
    carom_fbx_begin_doubles(&scene->fbx, "Normals", 9 * part->triangle_count);
    for (size_t i = 0; i < 3 * part->triangle_count; i++) {
        const uint32_t *corners = &part->triangles[i - i % 3];
        const vec3s first = part_point(scene, part, corners[0]);
        const vec3s across = v3_cross(v3_sub(part_point(scene, part, corners[1]), first),
                                      v3_sub(part_point(scene, part, corners[2]), first));
        add_vector(scene, v3_unit_or(across, v3(0, 1, 0)), 1);
    }
    carom_fbx_end(&scene->fbx);
    carom_fbx_end(&scene->fbx);
}

void carom_fbx_write_part_geometry(carom_fbx_scene *scene, size_t index, const char *name) {
    carom_fbx *fbx = &scene->fbx;
    const carom_collision_part *part = &scene->job->parts[index];
    begin_geometry(fbx, index + 1, name);
    carom_fbx_begin_doubles(fbx, "Vertices", 3 * part->vertex_count);
    for (size_t i = 0; i < part->vertex_count; i++) {
        add_point(scene, part_point(scene, part, i));
    }
    carom_fbx_end(fbx);

    carom_fbx_begin_integers(fbx, "PolygonVertexIndex", 3 * part->triangle_count);
    for (size_t i = 0; i < 3 * part->triangle_count; i++) {
        add_corner(fbx, i, part->triangles[i]);
    }
    carom_fbx_end(fbx);

    layer written = {0};
    write_flat_normals(scene, part, &written);
    end_geometry(fbx, &written);
}
