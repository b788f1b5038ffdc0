#include "app/window/sandbox/deeds/deed.h"

#include "app/window/sandbox/props.h"
#include "app/window/sandbox/time/timeline.h"
#include "app/window/sandbox/tools/tether.h"
#include "model/io/path.h"

void carom_deed_retain(const carom_deed *deed) {
    if (deed->kind != CAROM_DEED_ADD_BODY) return;
    carom_shape_retain(deed->body.shape);
    if (deed->body.model) carom_model_retain(deed->body.model);
}

void carom_deed_release(const carom_deed *deed) {
    if (deed->kind != CAROM_DEED_ADD_BODY) return;
    carom_shape_release(deed->body.shape);
    if (deed->body.model) carom_model_release(deed->body.model);
}

static bool add_body(carom_scene *scene, const carom_newcomer *newcomer, carom_body *added, carom_error *error) {
    const carom_entity_desc entity = {
        .body.shape = newcomer->shape,
        .body.type = newcomer->type,
        .body.name = newcomer->model ? carom_file_name(newcomer->model->path) : newcomer->name,
        .body.position = newcomer->pose.position,
        .body.rotation = newcomer->pose.rotation,
        .body.velocity = newcomer->velocity,
        .body.angular_velocity = newcomer->spin,
        .body.material = &newcomer->material,
        .color = &newcomer->color,
    };
    const carom_body body = carom_scene_add_entity(scene, &entity, error);
    if (body.generation == 0) return false;
    const carom_instance_desc instance = {.model = newcomer->model, .body = body};
    if (newcomer->model && carom_scene_add_instance(scene, &instance, error).generation == 0) {
        carom_scene_remove_entity(scene, body, NULL);
        return false;
    }
    *added = body;
    return true;
}

static bool set_force(carom_world *world, const carom_toy_force *force, carom_force *handle, carom_error *error) {
    if (carom_force_type_of(world, force->handle) == force->type) {
        *handle = force->handle;
        return carom_force_set_parameters(world, force->handle, &force->as, error);
    }
    *handle = carom_force_create(world, force->type, &force->as, error);
    return handle->generation != 0;
}

static bool strike(carom_world *world, const carom_blow *blow, carom_error *error) {
    if (blow->particle.generation != 0) return carom_particle_add_impulse(world, blow->particle, blow->impulse, error);
    return carom_body_add_impulse(world, blow->body, blow->impulse, &blow->point, error);
}

static bool carry_out(carom_scene *scene, const carom_deed *deed, carom_outcome *outcome, carom_error *error) {
    carom_world *world = carom_scene_world(scene);
    switch (deed->kind) {
    case CAROM_DEED_ADD_BODY:
        return add_body(scene, &deed->body, &outcome->body, error);
    case CAROM_DEED_REMOVE_BODY:
        return carom_scene_remove_entity(scene, deed->gone_body, error);
    case CAROM_DEED_PULL:
        return carom_drag_pull(&deed->drag, world, error);
    case CAROM_DEED_PLACE:
        return carom_drag_place(&deed->drag, world, error);
    case CAROM_DEED_LET_GO:
        return carom_tether_cut(world, error);
    case CAROM_DEED_SET_FORCE:
        return set_force(world, &deed->force, &outcome->force, error);
    case CAROM_DEED_INPUT:
        carom_scene_set_input(scene, deed->input);
        return true;
    case CAROM_DEED_CAR:
        return carom_car_deed_carry_out(scene, &deed->car, &outcome->body, error);
    case CAROM_DEED_WALKER:
        return carom_walker_deed_carry_out(scene, &deed->walker, &outcome->body, error);
    case CAROM_DEED_STRIKE:
        return strike(world, &deed->blow, error);
    case CAROM_DEED_REMOVE_FORCE:
        return carom_force_remove(world, deed->force.handle, error);
    }
    return false;
}

bool carom_do(carom_doer doer, const carom_deed *deed, carom_outcome *outcome, carom_error *error) {
    carom_outcome made = {0};
    const bool done = (!doer.keeper || carom_timeline_note_deed(doer.keeper, deed, error)) &&
                      carry_out(doer.scene, deed, &made, error);
    if (outcome) *outcome = made;
    if (done && doer.witness.note) doer.witness.note(deed, doer.witness.user);
    return done;
}
