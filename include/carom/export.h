/* Writes a model and its collision model in the form that a game engine or a simulator reads.
 *
 * The model's origin stays the pivot, and the units and axes become the target's. The same input gives the same bytes
 * in every locale. Nothing here keeps any state, so it may run on another thread. */
#ifndef CAROM_EXPORT_H
#define CAROM_EXPORT_H

#include <carom/collider.h>

CAROM_BEGIN_DECLS

typedef enum carom_export_target {
    CAROM_EXPORT_AUTO,   /* by the file's extension; OBJ if it has none */
    CAROM_EXPORT_OBJ,    /* .obj: the collision model alone */
    CAROM_EXPORT_GLTF,   /* .glb or .gltf, with KHR_physics_rigid_bodies */
    CAROM_EXPORT_GODOT,  /* .glb or .gltf, with Godot's name suffixes */
    CAROM_EXPORT_UNREAL, /* .fbx, with Unreal's name prefixes */
    CAROM_EXPORT_UNITY,  /* .fbx, with a child mesh for each part */
    CAROM_EXPORT_MUJOCO, /* .xml or .mjcf, and a folder of meshes */
    CAROM_EXPORT_URDF,   /* .urdf, and a folder of meshes */
    CAROM_EXPORT_TARGET_COUNT,
} carom_export_target;

/* "godot", and so on. */
const char *carom_export_target_name(carom_export_target target);

/* The usual extension, with its dot; NULL for CAROM_EXPORT_AUTO. */
const char *carom_export_target_extension(carom_export_target target);

/* Replaces CAROM_EXPORT_AUTO with the target that the path's extension stands for. Fails if there is none, or if the
 * extension does not suit the target. Ask before any long work. */
bool carom_export_choose_target(const char *path, carom_export_target *target, carom_error *error);

typedef struct carom_export_options {
    carom_export_target target;
    const char *name; /* of the object in the file; NULL: the model's file name, less its extension */
    float mass;       /* kg, for the formats that have one; zero: the parts at 1000 kg/m^3 */
} carom_export_options;

/* Writes the file and any that go with it: all of them or none. It refuses to replace a file that the model was read
 * from. `options` may be NULL. */
bool carom_export(const carom_model *model, const carom_collision_model *collision, const char *path,
                  const carom_export_options *options, carom_error *error);

CAROM_END_DECLS
#endif
