/* Shapes. The scene keeps the record of each, beside the carom_shape made from it. */
#include <stdlib.h>

#include <carom/mesh.h>

#include "scene/live/live.h"

typedef struct shape_data {
    const char *name;
    uint32_t type;
    float radius, height;
    vec3s size;
    carom_list points, triangles, parts;
    const char *file;
    vec3s scale;
    carom_up_axis up;
    carom_collider_type collider;
    carom_mesh_index index;
} shape_data;

#define DATA shape_data
#define IS(type) CAROM_BIT(CAROM_SHAPE_##type)
#define SIZE .unit = "m", .role = CAROM_ROLE_LENGTH, .required = true
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("type", CHOICE, type, "Its form"), .variant = true, .required = true,
     CAROM_CHOICES("sphere", "box", "capsule", "cylinder", "hull", "mesh", "compound", "model")},
    {CAROM_FIELD("radius", NUMBER, radius, "From its centre or its axis"),
     SIZE, .range = &carom_positive, .initial.number = 0.5f, .only = IS(SPHERE) | IS(CAPSULE) | IS(CYLINDER)},
    {CAROM_FIELD("height", NUMBER, height, "Of the straight part, along Y"),
     SIZE, .range = &carom_not_negative, .initial.number = 1, .only = IS(CAPSULE)},
    {CAROM_FIELD("height", NUMBER, height, "Of the whole, along Y"),
     SIZE, .range = &carom_positive, .initial.number = 1, .only = IS(CYLINDER)},
    {CAROM_FIELD("size", VECTOR, size, "Its whole edges"),
     SIZE, .range = &carom_positive, .initial.vector = {{1, 1, 1}}, .only = IS(BOX)},
    {CAROM_FIELD("points", POINTS, points, "Four or more that span a volume"), SIZE, .only = IS(HULL)},
    {CAROM_FIELD("vertices", POINTS, points, "The corners of its triangles"), SIZE, .only = IS(MESH)},
    {CAROM_FIELD("triangles", TRIANGLES, triangles, "Three vertices each, anticlockwise seen from outside"),
     .required = true, .only = IS(MESH)},
    {CAROM_FIELD("parts", PARTS, parts, "Convex shapes, each at a pose"),
     .targets = CAROM_BIT(CAROM_KIND_SHAPE), .required = true, .only = IS(COMPOUND)},
    {CAROM_FIELD("file", PATH, file, "The model that it is made from"), .required = true, .only = IS(MODEL)},
    {CAROM_FIELD("scale", VECTOR, scale, "Along the model's axes"),
     .role = CAROM_ROLE_SCALE, .range = &carom_positive, .initial.vector = {{1, 1, 1}}, .only = IS(MODEL)},
    {CAROM_FIELD("up", CHOICE, up, "The axis of the file that is turned to point up"),
     .choices = carom_up_axis_names, .only = IS(MODEL)},
    {CAROM_FIELD("collider", CHOICE, collider, "What stands for the model in collisions"), .only = IS(MODEL),
     CAROM_CHOICES("box", "sphere", "hull", "mesh", "obb", "capsule", "parts"), .initial.integer = CAROM_COLLIDER_PARTS},
    {CAROM_FIELD("index", CHOICE, index, "How a mesh finds its triangles"),
     CAROM_CHOICES("bvh", "octree", "quadtree-bsp"), .only = IS(MESH) | IS(MODEL), .advanced = true},
};
/* clang-format on */

void carom_made_shape_retain(const carom_made_shape *made) {
    if (made->shape) carom_shape_retain(made->shape);
    if (made->model) carom_model_retain(made->model);
}

void carom_made_shape_release(const carom_made_shape *made) {
    carom_shape_release(made->shape);
    if (made->model) carom_model_release(made->model);
}

carom_made_shape *carom_scene_made_shape(const carom_scene *scene, carom_thing shape) {
    const bool exists = shape.kind == CAROM_KIND_SHAPE && carom_scene_entry(scene, shape);
    return exists ? &scene->contents.shapes.items[shape.slot] : NULL;
}

void carom_scene_let_go_of_shape(carom_scene *scene, carom_thing shape) {
    carom_made_shape *made = carom_scene_made_shape(scene, shape);
    if (!made || --made->bodies > 0) return;
    const carom_ledger_entry *entry = carom_scene_entry(scene, shape);
    if (entry->id == 0 && !carom_record_name(entry->record)[0]) carom_thing_remove(scene, shape, NULL);
}

carom_record *carom_shape_record(const carom_shape_desc *desc, carom_error *error) {
    carom_data data = {0};
    *(shape_data *)&data = (shape_data){
        .type = desc->type,
        .radius = desc->radius,
        .height = desc->height,
        .size = desc->size,
        .points = {desc->points, desc->point_count},
        .triangles = {desc->triangles, desc->triangle_count},
        .index = desc->index,
    };
    return carom_record_pack(CAROM_KIND_SHAPE, &data, error);
}

static carom_shape *make_plain(const carom_making *making, const shape_data *shape) {
    carom_shape_part *parts = calloc(shape->parts.count + 1, sizeof *parts);
    if (!parts) {
        carom_fail_memory(making->error, "making a shape");
        return NULL;
    }
    for (size_t i = 0; i < shape->parts.count; i++) {
        const carom_compound_part *part = (const carom_compound_part *)shape->parts.items + i;
        parts[i] = (carom_shape_part){carom_scene_made_shape(making->scene, part->shape.thing)->shape, part->pose};
    }
    const carom_shape_desc desc = {
        .type = (carom_shape_type)shape->type,
        .radius = shape->radius,
        .height = shape->height,
        .size = shape->size,
        .points = shape->points.items,
        .point_count = shape->points.count,
        .triangles = shape->triangles.items,
        .triangle_count = shape->triangles.count,
        .index = shape->index,
        .parts = parts,
        .part_count = shape->parts.count,
    };
    carom_shape *made = carom_shape_create(&desc, making->error);
    free(parts);
    return made;
}

static bool make_from_model(carom_making *making, const shape_data *shape, carom_made_shape *made) {
    if (shape->index != CAROM_INDEX_BVH && shape->collider != CAROM_COLLIDER_MESH) {
        return carom_making_fail(making, "index", "applies only when the collider is \"mesh\"");
    }
    const carom_model *model = carom_scene_load_model_with_up(making->scene, shape->file, shape->up, making->error);
    if (!model) {
        making->at_field = "file";
        return false;
    }
    carom_shape *solid =
        carom_library_create_shape(making->scene->library, model, shape->collider, shape->scale, making->error);
    if (solid && shape->index != CAROM_INDEX_BVH) {
        carom_shape *indexed = carom_mesh_with_index(solid, shape->index, making->error);
        carom_shape_release(solid);
        solid = indexed;
    }
    if (solid) *made = (carom_made_shape){solid, carom_model_retain(model), shape->scale, 0};
    return solid != NULL;
}

/* Takes the shape that an earlier scene made from the same record. A compound's record does not say all about it. */
static bool borrow(const carom_making *making, const shape_data *shape, carom_made_shape *made) {
    const carom_scene *lender = making->scene->lender;
    if (!lender || shape->type == CAROM_SHAPE_COMPOUND) return false;
    const carom_thing earlier = carom_scene_thing_of(lender, making->id);
    const carom_made_shape *lent = carom_scene_made_shape(lender, earlier);
    if (!lent || !carom_record_equal(carom_scene_entry(lender, earlier)->record, making->record)) return false;
    carom_made_shape_retain(lent);
    *made = (carom_made_shape){lent->shape, lent->model, lent->scale, 0};
    return true;
}

static bool create(carom_making *making, const void *data, carom_thing *thing) {
    const shape_data *shape = data;
    carom_scene *scene = making->scene;
    while (scene->contents.shapes.count <= thing->slot) {
        if (carom_add_item(&scene->heap, &scene->contents.shapes, (carom_made_shape){0})) continue;
        return carom_fail_memory(making->error, "adding a shape");
    }
    carom_made_shape *made = &scene->contents.shapes.items[thing->slot];
    if (borrow(making, shape, made)) return true;
    if (shape->type == CAROM_SHAPE_MODEL) return make_from_model(making, shape, made);
    made->shape = make_plain(making, shape);
    return made->shape != NULL;
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    (void)scene;
    (void)thing;
    (void)data;
    return CAROM_CHANGED(changed, name) || carom_refuse_change(changed, error);
}

/* Bodies that use it keep their own references. */
static bool remove_shape(carom_scene *scene, carom_thing thing, carom_error *error) {
    (void)error;
    carom_made_shape *made = carom_scene_made_shape(scene, thing);
    carom_made_shape_release(made);
    *made = (carom_made_shape){0};
    return true;
}

const carom_kind_class carom_shape_kind = {
    .info = {.name = "shape", .section = "shapes", CAROM_FIELDS(fields)},
    .create = create,
    .apply = apply,
    .remove = remove_shape,
};
