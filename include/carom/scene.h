/* The Scene: a world, and what there is to see in it.
 *
 * It holds physics entities and model instances separately. An invisible wall is only an entity, foliage is only an
 * instance, and a crate is both: an instance that rides on an entity. Scene files are in docs/scene-files.md. */
#ifndef CAROM_SCENE_H
#define CAROM_SCENE_H

#include <carom/model.h>
#include <carom/physics.h>

CAROM_BEGIN_DECLS

typedef struct carom_scene carom_scene;

/* How a scene runs. None of it affects the results. */
typedef struct carom_scene_desc {
    uint32_t threads; /* counting the caller's; 0: one for each core */
    carom_simd simd;
    void (*warn)(const char *message, void *user);  /* told of what loads with a flaw; may be NULL */
    void (*print)(const char *message, void *user); /* told of what scripts print; NULL: `warn` is */
    void *user;
} carom_scene_desc;

/* In all three, `desc` may be NULL and the result is NULL on failure. */
carom_scene *carom_scene_create(const carom_scene_desc *desc, carom_error *error); /* empty */
carom_scene *carom_scene_load(const char *path, const carom_scene_desc *desc, carom_error *error);

/* Loads a file whose name ends in .json as a scene. Any other is taken for a model, and shown as a static body in its
 * own coordinates, over an invisible floor. That scene has no camera: frame carom_scene_bounds(). */
carom_scene *carom_scene_open(const char *path, const carom_scene_desc *desc, carom_error *error);

void carom_scene_destroy(carom_scene *scene); /* NULL is ignored */

/* Writes the present state as a scene file, with paths relative to it. The file is replaced whole or not at all. */
bool carom_scene_save(const carom_scene *scene, const char *path, carom_error *error);

/* Use the world for settings, joints, forces, queries and changes to bodies, but add and remove bodies as entities. */
carom_world *carom_scene_world(const carom_scene *scene);

/* Loads a model file, or finds it loaded already. The scene keeps it until it is destroyed. NULL on failure. */
const carom_model *carom_scene_load_model(carom_scene *scene, const char *path, carom_error *error);
const carom_model *carom_scene_load_model_with_up(carom_scene *scene, const char *path, carom_up_axis up,
                                                  carom_error *error);

/* ---- Model instances ---- */

typedef struct carom_instance {
    uint32_t slot, generation;
} carom_instance; /* all zero: no instance */

static inline bool carom_instance_equal(carom_instance a, carom_instance b) {
    return a.slot == b.slot && a.generation == b.generation;
}

typedef struct carom_instance_desc {
    const carom_model *model; /* required; the scene takes its own reference */
    carom_body body;          /* the entity that carries it, and is then drawn as it; zero for scenery */
    carom_pose pose;          /* in the world, or in the frame of the entity's shape */
    vec3s scale;              /* applied before the pose; zero: 1 */
    vec3s color;              /* sRGB, 0 to 1, multiplying the model's own colours; read only if `tinted` */
    bool tinted;
    carom_region_type bounds; /* which of its meshes' bounding regions it uses */
} carom_instance_desc;

/* An entity carries at most one instance. Returns the zero handle on failure. */
carom_instance carom_scene_add_instance(carom_scene *scene, const carom_instance_desc *desc, carom_error *error);
bool carom_scene_get_instance(const carom_scene *scene, carom_instance instance, carom_instance_desc *desc,
                              carom_error *error);
bool carom_scene_set_instance_bounds(carom_scene *scene, carom_instance instance, carom_region_type bounds,
                                     carom_error *error);
bool carom_scene_remove_instance(carom_scene *scene, carom_instance instance, carom_error *error);
bool carom_scene_instance_exists(const carom_scene *scene, carom_instance instance);
size_t carom_scene_instance_count(const carom_scene *scene);

/* The next in order of creation. Start from the zero handle, which is also returned at the end. */
carom_instance carom_scene_next_instance(const carom_scene *scene, carom_instance instance);

/* ---- Physics entities: a body, which is also the handle, and its look ---- */

#define CAROM_DEFAULT_COLOR ((vec3s){{0.7f, 0.7f, 0.7f}})

typedef struct carom_entity_desc {
    carom_body_desc body;
    const vec3s *color; /* sRGB, 0 to 1, of its shape when it carries no instance; NULL: CAROM_DEFAULT_COLOR */
    bool hidden;        /* neither its shape nor its instance is drawn */
} carom_entity_desc;

typedef struct carom_entity_info {
    carom_body_info body;
    vec3s color;
    bool hidden;
    carom_instance instance; /* the one that it carries, if any */
} carom_entity_info;

/* Returns the zero handle on failure. */
carom_body carom_scene_add_entity(carom_scene *scene, const carom_entity_desc *desc, carom_error *error);
bool carom_scene_get_entity(const carom_scene *scene, carom_body entity, carom_entity_info *info, carom_error *error);
/* Removes its instance and its joints too. */
bool carom_scene_remove_entity(carom_scene *scene, carom_body entity, carom_error *error);
size_t carom_scene_entity_count(const carom_scene *scene);

/* The next in order of creation. Start from the zero handle, which is also returned at the end. */
carom_body carom_scene_next_entity(const carom_scene *scene, carom_body entity);

/* ---- Lamps and the camera ---- */

typedef struct carom_lamp {
    vec3s position;
    vec3s color;     /* sRGB, 0 to 1 */
    float intensity; /* at 1 m, where the sun is about 3; it falls with the square of the distance */
    float range;     /* m; it lights nothing further away */
} carom_lamp;

bool carom_scene_add_lamp(carom_scene *scene, carom_lamp lamp, carom_error *error);
bool carom_scene_remove_lamp(carom_scene *scene, size_t index, carom_error *error); /* later ones move down */
const carom_lamp *carom_scene_lamps(const carom_scene *scene, size_t *count);       /* valid until they change */

/* Where the camera starts. */
typedef struct carom_viewpoint {
    vec3s position, target;
    float field_of_view; /* vertical, rad */
} carom_viewpoint;

const carom_viewpoint *carom_scene_viewpoint(const carom_scene *scene);               /* NULL if it has none */
void carom_scene_set_viewpoint(carom_scene *scene, const carom_viewpoint *viewpoint); /* copied; NULL: none */

/* ---- Time ---- */

bool carom_scene_step(carom_scene *scene, carom_error *error);

/* Notes where everything is, as the pose to interpolate from. Call it before the last step of each frame. */
void carom_scene_keep_poses(carom_scene *scene);

/* Remembers the whole present state, for carom_scene_reset() to go back to as often as wanted. After a reset, the
 * handles that were valid at the start are valid again; drop those made since. */
bool carom_scene_mark_start(carom_scene *scene, carom_error *error);
bool carom_scene_reset(carom_scene *scene, carom_error *error);

/* ---- Drawing ---- */

/* One thing to draw: a model, or else a shape. */
typedef struct carom_drawable {
    const carom_model *model; /* NULL: draw `shape` */
    carom_shape *shape;       /* the entity's; NULL for scenery */
    carom_pose pose;          /* in the world */
    vec3s scale;              /* of the model, applied before the pose; 1 for a shape */
    vec3s color;              /* sRGB: the shape's colour, or the model's tint (white if it has none) */
    carom_region_type bounds; /* the instance's choice; for a shape, a sphere if it is one and otherwise a box */
    carom_body body;          /* zero for scenery */
    carom_instance instance;  /* zero for a bare shape */
    bool hidden;              /* an invisible entity: draw its bounds at most */
} carom_drawable;

/* Walks every entity and instance once, without allocating:
 *     for (size_t cursor = 0; carom_scene_next_drawable(scene, &cursor, blend, &drawable);) ...
 * `blend` goes from 0 at the kept poses to 1 at the present ones. */
bool carom_scene_next_drawable(const carom_scene *scene, size_t *cursor, float blend, carom_drawable *drawable);

/* Where to draw a body or a particle, with `blend` as above. */
carom_pose carom_scene_body_pose(const carom_scene *scene, carom_body body, float blend);
vec3s carom_scene_particle_position(const carom_scene *scene, carom_particle particle, float blend);

/* A bomb that went off in one of the scene's steps. */
typedef struct carom_flash {
    vec3s position;
    float radius;
    double time; /* the world's, at the start of that step */
} carom_flash;

/* The latest few, oldest first. After a restore, some may lie in the future. Valid until the next step. */
const carom_flash *carom_scene_flashes(const carom_scene *scene, size_t *count);

/* A box around the visible bodies, the models, the particles and the skins. False if there are none. */
bool carom_scene_bounds(const carom_scene *scene, carom_aabb *bounds);

CAROM_END_DECLS
#endif
