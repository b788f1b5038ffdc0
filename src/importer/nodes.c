/* Where each use of a mesh lies in the model: the file's units and axes, then its tree of nodes. */
#include <string.h>

#include <cglm/struct/vec3.h>

#include "importer/builder.h"
#include "model/embedded/names.h"

static carom_affine affine_of(const struct aiMatrix4x4 *m) {
    return (carom_affine){{{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static carom_affine scaling(double scale) {
    return (carom_affine){{{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}}};
}

/* FBX counts in centimetres times a factor. */
static double fbx_unit(const carom_model_builder *builder) {
    const float *single = carom_builder_metadata(builder, "UnitScaleFactor", AI_FLOAT);
    const double *precise = carom_builder_metadata(builder, "UnitScaleFactor", AI_DOUBLE);
    const double factor = single ? *single : precise ? *precise : 1;
    return factor > 0 ? factor / 100 : 0.01;
}

/* FBX says which of its axes point right, up and to the front, and Assimp leaves them as they are. */
static carom_affine fbx_axes(const carom_model_builder *builder, double scale) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    carom_affine turn = {0};
    bool taken[3] = {false};
    for (int row = 0; row < 3; row++) {
        const int32_t *axis = carom_builder_metadata(builder, keys[row][0], AI_INT32);
        const int32_t *sign = carom_builder_metadata(builder, keys[row][1], AI_INT32);
        if (!axis || *axis < 0 || *axis > 2 || taken[*axis]) return scaling(scale);
        taken[*axis] = true;
        turn.rows[row][*axis] = sign && *sign < 0 ? -scale : scale;
    }
    return turn;
}

/* Each is the shortest turn that takes its axis to +Y. */
static const carom_affine upright_turns[CAROM_UP_AXIS_COUNT] = {
    [CAROM_UP_Y] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    [CAROM_UP_Z] = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
    [CAROM_UP_X] = {{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}},
    [CAROM_UP_MINUS_Y] = {{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
    [CAROM_UP_MINUS_Z] = {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
    [CAROM_UP_MINUS_X] = {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}},
};

static float declared_unit(const carom_model_builder *builder) {
    if (carom_builder_format_is(builder, "FBX")) return (float)fbx_unit(builder);
    if (carom_builder_format_is(builder, "Collada")) {
        const struct aiMatrix4x4 *root = &builder->scene->mRootNode->mTransformation; /* where Assimp puts it */
        return glms_vec3_norm((vec3s){{root->a1, root->b1, root->c1}});
    }
    return carom_builder_format_is(builder, "glTF") ? 1 : 0;
}

/* For each of the scene's meshes. NULL when out of memory. */
static const size_t *count_triangles(carom_model_builder *builder) {
    const struct aiScene *scene = builder->scene;
    size_t *counts = carom_arena_new(builder->arena, size_t, scene->mNumMeshes);
    for (unsigned mesh = 0; counts && mesh < scene->mNumMeshes; mesh++) {
        for (unsigned face = 0; face < scene->mMeshes[mesh]->mNumFaces; face++) {
            counts[mesh] += scene->mMeshes[mesh]->mFaces[face].mNumIndices == 3;
        }
    }
    return counts;
}

/* The node's name is the one that a modelling tool shows, unless Assimp made it up. */
static const char *choose_name(const struct aiNode *node, const struct aiMesh *mesh) {
    const char *name = node->mName.data;
    const bool made_up = name[0] == '\0' || name[0] == '<' || strncmp(name, "nodes[", strlen("nodes[")) == 0;
    if (!made_up) return name;
    return mesh->mName.length > 0 ? mesh->mName.data : "mesh";
}

typedef struct walk {
    carom_model_builder *builder;
    const size_t *triangle_counts;
    size_t triangles; /* in the uses so far */
} walk;

static bool fail_beyond(const carom_model_builder *builder, int limit, const char *things) {
    return carom_fail(builder->error, CAROM_ERROR_INVALID, "%s: it has more than %d %s, which is the limit",
                      builder->model->path, limit, things);
}

static bool add_use(walk *in, const struct aiNode *node, unsigned index, const carom_affine *placement) {
    carom_model_builder *builder = in->builder;
    if (index >= builder->scene->mNumMeshes || in->triangle_counts[index] == 0) return true;
    in->triangles += in->triangle_counts[index];
    if (in->triangles > CAROM_MOST_TRIANGLES) return fail_beyond(builder, CAROM_MOST_TRIANGLES, "triangles");
    if (builder->uses.count == CAROM_MOST_MESHES) return fail_beyond(builder, CAROM_MOST_MESHES, "meshes");

    const struct aiMesh *mesh = builder->scene->mMeshes[index];
    const char *name = carom_arena_text(builder->arena, choose_name(node, mesh));
    const carom_mesh_use use = {mesh, name, *placement, node, in->triangle_counts[index]};
    return (name && carom_add_item(&builder->heap, &builder->uses, use)) || carom_builder_fail_memory(builder);
}

static bool place_node(walk *in, const struct aiNode *node, const carom_affine *parent, int depth) {
    if (depth > CAROM_MOST_NODE_DEPTH) return fail_beyond(in->builder, CAROM_MOST_NODE_DEPTH, "levels of nodes");
    const carom_affine own = affine_of(&node->mTransformation), placement = affine_compose(parent, &own);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (!add_use(in, node, node->mMeshes[i], &placement)) return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i]; /* the RAW importer leaves gaps */
        if (child && !place_node(in, child, &placement, depth + 1)) return false;
    }
    return true;
}

bool carom_place_meshes(carom_model_builder *builder) {
    walk in = {.builder = builder, .triangle_counts = count_triangles(builder)};
    if (!in.triangle_counts) return carom_builder_fail_memory(builder);
    if (builder->scene->mRootNode) {
        const double scale = builder->model->scale;
        const bool fbx = carom_builder_format_is(builder, "FBX");
        const carom_affine declared = fbx ? fbx_axes(builder, scale * fbx_unit(builder)) : scaling(scale);
        builder->root = affine_compose(&upright_turns[builder->model->up], &declared);
        builder->model->file_unit = declared_unit(builder);
        if (!place_node(&in, builder->scene->mRootNode, &builder->root, 0)) return false;
    }
    carom_allow_for(builder, CAROM_WORK_MESHES, builder->uses.count);
    carom_allow_for(builder, CAROM_WORK_TRIANGLES, in.triangles);
    return builder->uses.count > 0 ||
           carom_fail(builder->error, CAROM_ERROR_INVALID, "%s: the model has no triangles", builder->model->path);
}

static bool is_collider(const carom_mesh_use *use) {
    carom_shape_type type;
    return carom_name_marks_collider(use->name, &type);
}

bool carom_set_colliders_aside(carom_model_builder *builder) {
    size_t visible = 0;
    for (size_t i = 0; i < builder->uses.count; i++) {
        visible += !is_collider(&builder->uses.items[i]);
    }
    if (visible == 0) return true; /* there would be nothing to see */

    const size_t count = builder->uses.count;
    builder->uses.count = 0;
    for (size_t i = 0; i < count; i++) {
        const carom_mesh_use use = builder->uses.items[i];
        if (!is_collider(&use)) {
            carom_append(&builder->uses, use);
        } else if (!carom_add_item(&builder->heap, &builder->collider_uses, use)) {
            return carom_builder_fail_memory(builder);
        }
    }
    return true;
}
