/* Where each use of a mesh lies in the model: the file's units and axes, then its tree of nodes. */
#include <string.h>

#include <cglm/struct/vec3.h>

#include "model/builder.h"

enum { MAX_NODE_DEPTH = 4096 };

carom_placement carom_placement_compose(const carom_placement *outer, const struct aiMatrix4x4 *m) {
    const double inner[4][4] = {
        {m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}, {0, 0, 0, 1}};
    carom_placement both = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 4; k++) {
                both.rows[row][column] += outer->rows[row][k] * inner[k][column];
            }
        }
    }
    return both;
}

static carom_placement scaling(double scale) {
    return (carom_placement){{{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}}};
}

/* FBX counts in centimetres times a factor. */
static double fbx_unit(const carom_model_builder *builder) {
    const float *single = carom_builder_metadata(builder, "UnitScaleFactor", AI_FLOAT);
    const double *precise = carom_builder_metadata(builder, "UnitScaleFactor", AI_DOUBLE);
    const double factor = single ? *single : precise ? *precise : 1;
    return factor > 0 ? factor / 100 : 0.01;
}

/* FBX says which of its axes point right, up and to the front, and Assimp leaves them as they are. */
static carom_placement fbx_axes(const carom_model_builder *builder, double scale) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    carom_placement turn = {0};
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
static const struct {
    const char *name;
    double rows[3][3];
} UP_AXES[CAROM_UP_AXIS_COUNT] = {
    [CAROM_UP_Y] = {"y", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    [CAROM_UP_Z] = {"z", {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
    [CAROM_UP_X] = {"x", {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}},
    [CAROM_UP_MINUS_Y] = {"-y", {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
    [CAROM_UP_MINUS_Z] = {"-z", {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
    [CAROM_UP_MINUS_X] = {"-x", {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}},
};

const char *carom_up_axis_name(carom_up_axis up) {
    return (unsigned)up < CAROM_UP_AXIS_COUNT ? UP_AXES[up].name : "";
}

static carom_placement stand_up(carom_placement lying, carom_up_axis up) {
    carom_placement standing = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 3; k++) {
                standing.rows[row][column] += UP_AXES[up].rows[row][k] * lying.rows[k][column];
            }
        }
    }
    return standing;
}

static float declared_unit(const carom_model_builder *builder) {
    if (carom_builder_format_is(builder, "FBX")) return (float)fbx_unit(builder);
    if (carom_builder_format_is(builder, "Collada")) {
        const struct aiMatrix4x4 *root = &builder->scene->mRootNode->mTransformation; /* where Assimp puts it */
        return glms_vec3_norm((vec3s){{root->a1, root->b1, root->c1}});
    }
    return carom_builder_format_is(builder, "glTF") ? 1 : 0;
}

static bool has_triangles(const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == 3) return true;
    }
    return false;
}

/* The node's name is the one that a modelling tool shows, unless Assimp made it up. */
static const char *choose_name(const struct aiNode *node, const struct aiMesh *mesh) {
    const char *name = node->mName.data;
    const bool made_up = name[0] == '\0' || name[0] == '<' || strncmp(name, "nodes[", strlen("nodes[")) == 0;
    if (!made_up) return name;
    return mesh->mName.length > 0 ? mesh->mName.data : "mesh";
}

static bool place_node(carom_model_builder *builder, const struct aiNode *node, const carom_placement *parent,
                       int depth) {
    const struct aiScene *scene = builder->scene;
    if (depth > MAX_NODE_DEPTH) {
        return carom_fail(builder->error, CAROM_ERROR_INVALID, "%s: its nodes are nested more than %d deep",
                          builder->model->path, MAX_NODE_DEPTH);
    }
    const carom_placement placement = carom_placement_compose(parent, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = node->mMeshes[i] < scene->mNumMeshes ? scene->mMeshes[node->mMeshes[i]] : NULL;
        if (!mesh || !has_triangles(mesh)) continue;
        const carom_mesh_use use = {mesh, carom_arena_text(builder->arena, choose_name(node, mesh)), placement, node};
        if (!use.name || !carom_push(&builder->heap, &builder->uses, use)) return carom_builder_fail_memory(builder);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i]; /* the RAW importer leaves gaps */
        if (child && !place_node(builder, child, &placement, depth + 1)) return false;
    }
    return true;
}

bool carom_place_meshes(carom_model_builder *builder) {
    if (builder->scene->mRootNode) {
        const double scale = builder->model->scale;
        const bool fbx = carom_builder_format_is(builder, "FBX");
        const carom_placement declared = fbx ? fbx_axes(builder, scale * fbx_unit(builder)) : scaling(scale);
        const carom_placement root = stand_up(declared, builder->model->up);
        builder->model->file_unit = declared_unit(builder);
        builder->root = root;
        if (!place_node(builder, builder->scene->mRootNode, &root, 0)) return false;
    }
    return builder->uses.count > 0 ||
           carom_fail(builder->error, CAROM_ERROR_INVALID, "%s: the model has no triangles", builder->model->path);
}
