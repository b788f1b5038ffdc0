/* Turns one use of an Assimp mesh into indexed triangles in the model's coordinates. */
#include "geometry/vector.h"
#include "importer/builder.h"
#include "importer/uvs.h"
#include "model/intern.h"
#include "model/normals.h"

typedef struct vertex {
    vec3s position, normal;
    vec2s uv;
    float color[4];
} vertex;

typedef struct draft {
    const struct aiMesh *source;
    carom_arena scratch;
    uint32_t *corners; /* three a triangle: indices of the source's vertices, and once welded, of the mesh's */
    size_t corner_count;
    vec3s *positions; /* of the source's vertices */
    vec3s *normals;   /* of the corners */
    carom_uvs uvs;
    bool srgb_colors;
} draft;

/* Points and lines are left out. A mirror turns triangles inside out, so they are wound the other way. */
static void list_corners(draft *mesh, bool mirrored) {
    for (unsigned i = 0; i < mesh->source->mNumFaces; i++) {
        const struct aiFace *face = &mesh->source->mFaces[i];
        if (face->mNumIndices != 3) continue;
        mesh->corners[mesh->corner_count++] = face->mIndices[0];
        mesh->corners[mesh->corner_count++] = face->mIndices[mirrored ? 2 : 1];
        mesh->corners[mesh->corner_count++] = face->mIndices[mirrored ? 1 : 2];
    }
}

static bool place_positions(draft *mesh, const carom_affine *placement) {
    for (size_t i = 0; i < mesh->corner_count; i++) {
        const vec3s point = vertex_of(mesh->source, mesh->corners[i]);
        for (int axis = 0; axis < 3; axis++) {
            const double placed = affine_coordinate(placement, axis, point);
            if (!(fabs(placed) <= CAROM_FARTHEST_COORDINATE)) return false;
            mesh->positions[mesh->corners[i]].raw[axis] = (float)placed;
        }
    }
    return true;
}

/* Normals go through the cofactors, which keep them at right angles to a stretched surface. False if the file's
 * normals are missing or any is unusable. */
static bool place_normals(draft *mesh, const carom_affine *placement) {
    if (!mesh->source->mNormals) return false;
    double cofactors[3][3];
    for (int i = 0; i < 9; i++) {
        cofactors[i / 3][i % 3] = affine_cofactor(placement, i / 3, i % 3);
    }
    const double side = affine_is_mirrored(placement) ? -1 : 1;
    for (size_t i = 0; i < mesh->corner_count; i++) {
        const struct aiVector3D given = mesh->source->mNormals[mesh->corners[i]];
        double turned[3];
        for (int axis = 0; axis < 3; axis++) {
            turned[axis] = cofactors[axis][0] * given.x + cofactors[axis][1] * given.y + cofactors[axis][2] * given.z;
        }
        const double k = side / sqrt(turned[0] * turned[0] + turned[1] * turned[1] + turned[2] * turned[2]);
        mesh->normals[i] = v3((float)(k * turned[0]), (float)(k * turned[1]), (float)(k * turned[2]));
        if (!v3_finite(mesh->normals[i]) || v3_is_zero(mesh->normals[i])) return false;
    }
    return true;
}

static vertex vertex_at(const draft *mesh, size_t corner) {
    const uint32_t index = mesh->corners[corner];
    vertex made = {.position = mesh->positions[index], .normal = v3_add(mesh->normals[corner], v3_zero())};
    if (mesh->uvs.given) made.uv = carom_uv_at(&mesh->uvs, index);
    if (mesh->source->mColors[0]) {
        const struct aiColor4D color = mesh->source->mColors[0][index];
        const float channels[] = {color.r, color.g, color.b, color.a};
        for (int i = 0; i < 4; i++) {
            const float value = isfinite(channels[i]) ? clamp_to(channels[i], 0, 1) : 1;
            made.color[i] = mesh->srgb_colors && i < 3 ? linear_from_srgb(value) : value;
        }
    }
    return made;
}

/* Assimp gives an alpha of 0 to colours that the file wrote without one. */
static void restore_missing_alpha(vec4s *colors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (colors[i].w > 0) return;
    }
    for (size_t i = 0; i < count; i++) {
        colors[i].w = 1;
    }
}

static bool store_vertices(carom_arena *arena, const draft *from, const vertex *vertices, carom_model_mesh *mesh) {
    const size_t count = mesh->vertex_count;
    const bool colored = from->source->mColors[0] != NULL;
    vec3s *positions = carom_arena_new(arena, vec3s, count);
    vec3s *normals = carom_arena_new(arena, vec3s, count);
    vec2s *uvs = from->uvs.given ? carom_arena_new(arena, vec2s, count) : NULL;
    vec4s *colors = colored ? carom_arena_new(arena, vec4s, count) : NULL;
    if (!positions || !normals || (from->uvs.given && !uvs) || (colored && !colors)) return false;

    for (size_t i = 0; i < count; i++) {
        const vertex *stored = &vertices[i];
        positions[i] = stored->position;
        normals[i] = stored->normal;
        if (uvs) uvs[i] = stored->uv;
        if (colors) colors[i] = (vec4s){{stored->color[0], stored->color[1], stored->color[2], stored->color[3]}};
    }
    if (colors) restore_missing_alpha(colors, count);
    mesh->positions = positions;
    mesh->normals = normals;
    mesh->uvs = uvs;
    mesh->colors = colors;
    return true;
}

/* Most importers give each corner a vertex of its own. Those that are alike in every way become one. */
static bool weld(carom_arena *arena, draft *from, carom_model_mesh *mesh) {
    carom_intern vertices = {.item_size = sizeof(vertex)};
    bool done = true;
    for (size_t i = 0; i < from->corner_count && done; i++) {
        const vertex added = vertex_at(from, i);
        done = carom_intern_add(&vertices, &added, &from->corners[i]);
    }
    mesh->vertex_count = vertices.distinct.count;
    mesh->triangles = from->corners;
    mesh->triangle_count = from->corner_count / 3;
    done = done && store_vertices(arena, from, vertices.distinct.items, mesh);
    carom_intern_free(&vertices);
    return done;
}

static bool build(carom_model_builder *builder, const carom_mesh_use *use, draft *from, carom_model_mesh *mesh) {
    const size_t most_corners = 3 * use->triangle_count, position_count = use->source->mNumVertices;
    from->corners = carom_arena_new(builder->arena, uint32_t, most_corners);
    from->positions = carom_arena_new(&from->scratch, vec3s, position_count);
    from->normals = carom_arena_new(&from->scratch, vec3s, most_corners);
    if (!from->corners || !from->positions || !from->normals) return carom_builder_fail_memory(builder);

    list_corners(from, affine_is_mirrored(&use->placement));
    if (!place_positions(from, &use->placement)) {
        return carom_fail(builder->error, CAROM_ERROR_INVALID,
                          "%s: mesh \"%s\": once scaled and placed, a vertex is not finite or is beyond 1e18 m",
                          builder->model->path, use->name);
    }
    /* STL has only one normal a facet, and exporters are careless with it. */
    const bool has_normals = !carom_builder_format_is(builder, "STL") && place_normals(from, &use->placement);
    if (!has_normals &&
        !carom_generate_normals(from->positions, position_count, from->corners, from->corner_count, from->normals)) {
        return carom_builder_fail_memory(builder);
    }
    return weld(builder->arena, from, mesh) || carom_builder_fail_memory(builder);
}

bool carom_build_mesh(carom_model_builder *builder, const carom_mesh_use *use, carom_model_mesh *mesh) {
    draft from = {
        .source = use->source,
        .uvs = carom_choose_uvs(builder, use->source),
        .srgb_colors = !carom_builder_format_is(builder, "glTF"),
    };
    const bool done = build(builder, use, &from, mesh);
    carom_arena_free(&from.scratch);
    mesh->name = use->name;
    return done;
}
