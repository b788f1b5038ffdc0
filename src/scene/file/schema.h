/* The one description of each thing in a scene file: a record, and the schema of its fields. */
#ifndef CAROM_SCENE_FILE_SCHEMA_H
#define CAROM_SCENE_FILE_SCHEMA_H

#include <carom/scene.h>

#include "scene/file/field.h"

#define CAROM_SCENE_FORMAT "carom-scene"
enum { CAROM_SCENE_VERSION = 1 };

typedef struct carom_world_record {
    carom_settings settings;
    int integrator; /* in carom_named_integrators */
} carom_world_record;

/* In a file a model is one more type of shape, after those of carom_shape_type. */
enum { CAROM_SHAPE_MODEL = CAROM_SHAPE_COMPOUND + 1 };

typedef struct carom_shape_record {
    int type;
    float radius, height;
    vec3s size;
    const char *file;
    vec3s scale;
    carom_up_axis up;
    carom_collider_type collider;
    carom_mesh_index index;
} carom_shape_record;

typedef struct carom_body_record {
    const char *name;
    carom_body_type type;
    carom_pose pose;
    vec3s velocity, angular_velocity;
    carom_mass mass; /* each part may be unset */
    float density;   /* may be unset */
    carom_material material;
    carom_damping damping;
    carom_filter filter;
    float charge;
    bool sensor, visible;
    vec3s color; /* may be unset */
    carom_region_type bounds;
} carom_body_record;

typedef struct carom_instance_record {
    const char *file;
    carom_up_axis up;
    carom_pose pose;
    vec3s scale;
    vec3s color; /* may be unset */
    carom_region_type bounds;
} carom_instance_record;

typedef struct carom_joint_record {
    carom_joint_desc desc; /* but for its bodies and pointers; the anchors and the axis may be unset */
    const char *a, *b;
    float length;              /* may be unset */
    carom_joint_frames frames; /* given if its `position` is set */
} carom_joint_record;

extern const carom_schema carom_file_schema; /* the sections; it has no record */
extern const carom_schema carom_world_schema;
extern const carom_schema carom_shape_schema;
extern const carom_schema carom_part_schema; /* of a carom_pose */
extern const carom_schema carom_body_schema;
extern const carom_schema carom_instance_schema;
extern const carom_schema carom_joint_schema;
extern const carom_schema carom_lamp_schema;      /* of a carom_lamp */
extern const carom_schema carom_viewpoint_schema; /* of a carom_viewpoint */

extern const char *const carom_reserved_sections[];             /* ending with NULL */
extern const carom_integrator *const carom_named_integrators[]; /* ending with NULL */

/* A type of force that files can name. Its record is its parameters, and those left out are zero. */
typedef struct carom_force_kind {
    const carom_force_type *type;
    carom_schema schema;
} carom_force_kind;

enum { CAROM_MOST_FORCE_KINDS = 32 };
extern const carom_force_kind carom_force_kinds[]; /* ending with one that has no type */

#endif
