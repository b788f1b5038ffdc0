/* Models read from files: triangles, materials, textures and bounds, all in CPU memory.
 *
 * A model never changes once loaded, so scenes, renderers and threads share it. Everything in it is in the model's
 * coordinates: node transforms, the units and up axis that the file declares, and the caller's options are applied. */
#ifndef CAROM_MODEL_H
#define CAROM_MODEL_H

#include <carom/region.h>
#include <carom/shape.h>
#include <carom/volume.h>

CAROM_BEGIN_DECLS

typedef enum carom_texture_wrap {
    CAROM_WRAP_REPEAT,
    CAROM_WRAP_CLAMP,
    CAROM_WRAP_MIRROR,
} carom_texture_wrap;

/* A picture as its file holds it, such as a PNG or a JPEG. */
typedef struct carom_image_file {
    const uint8_t *bytes;
    size_t size;
} carom_image_file;

/* Four bytes a pixel: sRGB red, green and blue, then linear alpha, not premultiplied. The first row is the top of the
 * picture and lies at v = 0, so the pixels go to OpenGL as they are. */
typedef struct carom_texture {
    const char *name;
    uint32_t width, height;
    const uint8_t *pixels;
    carom_image_file file; /* what they were decoded from; empty if the model held bare pixels */
} carom_texture;

/* A material's use of a texture. */
typedef struct carom_texture_map {
    const carom_texture *texture; /* NULL, or one of the model's `textures` */
    carom_texture_wrap wrap_u, wrap_v;
} carom_texture_map;

typedef enum carom_alpha_mode {
    CAROM_ALPHA_OPAQUE,
    CAROM_ALPHA_CUTOUT, /* a hole wherever alpha is below the cutoff */
    CAROM_ALPHA_BLEND,
} carom_alpha_mode;

/* Maps that carom does not draw but does export, with glTF's meanings. Each may be NULL. They use the base map's
 * coordinates. */
typedef struct carom_surface_detail {
    const carom_image_file *normals, *occlusion, *metallic_roughness;
    float normal_scale, metallic, roughness; /* what the maps are multiplied by */
} carom_surface_detail;

/* How a surface looks. Colours are linear. A format that has shininess instead gets the matching roughness. */
typedef struct carom_model_material {
    const char *name;
    vec4s base_color; /* multiplies the base map and the vertex colours; the last is alpha */
    vec3s emissive;   /* multiplies the emissive map; may be above 1 */
    float roughness, metallic;
    carom_texture_map base_map, emissive_map;
    carom_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool two_sided;
    carom_surface_detail detail;
} carom_model_material;

/* One use of a mesh by a node. It has at least one triangle, and every vertex belongs to one. */
typedef struct carom_model_mesh {
    const char *name;
    size_t vertex_count;
    const vec3s *positions;
    const vec3s *normals; /* unit length; never NULL */
    const vec2s *uvs;     /* NULL if the file has none */
    const vec4s *colors;  /* linear RGBA; NULL if the file has none */
    size_t triangle_count;
    const uint32_t *triangles;            /* three indices each, anticlockwise seen from outside */
    const carom_model_material *material; /* one of the model's `materials`; never NULL */
    carom_aabb aabb;
    carom_sphere sphere; /* the smallest */
} carom_model_mesh;

/* Which of a model's axes is turned to point up, once any axes that its file declares are applied. */
typedef enum carom_up_axis {
    CAROM_UP_Y, /* no turn */
    CAROM_UP_Z,
    CAROM_UP_X,
    CAROM_UP_MINUS_Y,
    CAROM_UP_MINUS_Z,
    CAROM_UP_MINUS_X,
    CAROM_UP_AXIS_COUNT,
} carom_up_axis;

/* "y", "z", "x", "-y", "-z" or "-x". */
const char *carom_up_axis_name(carom_up_axis up);

/* All text is valid UTF-8, except that `path` is exactly what the caller gave. */
typedef struct carom_model {
    uint64_t id; /* above 0 and never reused in this process: a key for caches, such as of GPU buffers */
    const char *path;
    float scale;      /* the caller's */
    carom_up_axis up; /* the caller's */
    float file_unit;  /* metres in one unit of the file, if it declares that; otherwise 0, and 1 is assumed */
    const carom_model_mesh *meshes;
    size_t mesh_count; /* at least 1 */
    const carom_model_material *materials;
    size_t material_count;
    const carom_texture *textures;
    size_t texture_count;
    size_t triangle_count;
    carom_aabb aabb;
    carom_sphere sphere;
    const char *const *warnings; /* what was missing but not vital; each names the model's file */
    size_t warning_count;
    const char *const *side_files; /* the paths of the other files that it is made of, which need not be UTF-8 */
    size_t side_file_count;

    /* The colliders that the file holds, or NULL. Meshes that are only colliders are not among `meshes`. */
    const struct carom_collision_model *collision;
} carom_model;

/* Called often, on the working thread, with the share that is done. Return false to cancel: the work then fails with
 * CAROM_ERROR_CANCELLED. */
typedef bool carom_progress(float share, void *user);

typedef struct carom_model_options {
    float scale; /* above 0; zero means 1 */
    carom_up_axis up;
    bool skip_textures; /* find the images and warn of missing ones, but leave them out of the model */
    float seconds;      /* of processor time that reading may take, beyond an allowance for the file's size; zero: 5 */
    carom_progress *progress; /* may be NULL; its share stays at 0, since Assimp does not tell */
    void *user;
} carom_model_options;

/* Reads any format that Assimp does. `options` may be NULL. Returns NULL on failure, with the file, the place where
 * known, and the cause. The caller holds one reference.
 *
 * The file is read by a child process, so one that crashes or hangs Assimp is only a failure. The caller may have
 * threads and any signal handlers, and gets a SIGCHLD. */
const carom_model *carom_model_load(const char *path, const carom_model_options *options, carom_error *error);
const carom_model *carom_model_retain(const carom_model *model);
void carom_model_release(const carom_model *model); /* NULL is ignored */

/* A mesh's box or sphere, as a region. */
carom_region carom_model_mesh_region(const carom_model_mesh *mesh, carom_region_type type);

#define CAROM_WHOLE_MODEL SIZE_MAX

/* The bounding volumes of the mesh with an index, or of CAROM_WHOLE_MODEL. They are fitted when first asked for, on any
 * thread, and last as long as the model. Returns NULL on failure. */
const carom_volume_set *carom_model_volumes(const carom_model *model, size_t mesh, carom_error *error);

typedef struct carom_mesh_defects {
    size_t degenerate_triangles; /* with no area */
    size_t open_edges;           /* with a triangle on one side only; vertices at the same place count as one */
    size_t flipped_edges;        /* whose triangles do not pair off, each pair facing the same way */
    size_t pieces;               /* sets of triangles that are joined by corners; more than one is disconnected */
    size_t inverted_pieces;      /* closed and inside out, and not the wall of a hollow in another piece */
} carom_mesh_defects;

/* What a closed surface holds, if it is filled evenly. Where closed pieces overlap, each counts in full. */
typedef struct carom_mesh_solid {
    bool exists;          /* false, and the rest zero, if any edge is open or flipped or there is no volume */
    double volume;        /* m^3; an inverted piece counts as if it were the right way out */
    vec3s center;         /* of mass */
    double inertia[3][3]; /* kg m^2 at a density of 1 kg/m^3, about the centre, in the model's axes */
} carom_mesh_solid;

/* Takes the meshes as one surface, so a seam between two of them is not open. `solid` may be NULL. Fails only when out
 * of memory. */
bool carom_model_survey(const carom_model_mesh *meshes, size_t mesh_count, carom_mesh_defects *defects,
                        carom_mesh_solid *solid, carom_error *error);

/* The share of a volume that a solid fills, from 0 to 1. Where there is no solid, the hull stands in for it. */
double carom_volume_tightness(const carom_volume_set *volumes, carom_volume_type type, const carom_mesh_solid *solid);

typedef enum carom_collider_type {
    CAROM_COLLIDER_BOX,     /* a compound of each mesh's AABB */
    CAROM_COLLIDER_SPHERE,  /* a compound of each mesh's sphere */
    CAROM_COLLIDER_HULL,    /* a compound of each mesh's convex hull */
    CAROM_COLLIDER_MESH,    /* the triangles themselves, for static and kinematic bodies */
    CAROM_COLLIDER_OBB,     /* a compound of each mesh's oriented box */
    CAROM_COLLIDER_CAPSULE, /* a compound of each mesh's capsule */
    CAROM_COLLIDER_PARTS,   /* a compound of the file's own colliders, or else of the model's convex decomposition */
} carom_collider_type;

/* A collision shape in the model's coordinates times `scale`, of which all-zero means unscaled. Part i of a compound
 * is mesh i, except in a decomposition, which takes about a second and has its options in <carom/collider.h>. A flat
 * mesh's box or hull is thickened to a hundredth of its length, but to no more than 1 cm. Returns NULL on failure. The
 * caller holds one reference. */
carom_shape *carom_model_create_shape(const carom_model *model, carom_collider_type type, vec3s scale,
                                      carom_error *error);

CAROM_END_DECLS
#endif
