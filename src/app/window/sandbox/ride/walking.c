#include "app/window/sandbox/ride/walking.h"

#include "app/window/sandbox/ride/arrival.h"
#include "geometry/vector.h"

/* Lengths are in the character's own heights, so that a giant and a mouse handle alike. */
static const float EYE = 0.88f;
static const float WALK_SPEED = 1.7f, RUN_SPEED = 3.4f;            /* a second */
static const float GROUND_ACCELERATION = 20, AIR_ACCELERATION = 7; /* a second squared */
static const float CAMERA_DISTANCE = 2.3f, CAMERA_WITHIN_BODY = 0.4f;
static const float MOST_EYE_LAG = 0.2f;

static const float EYE_RATE = 14;         /* 1/s */
static const float VIEW_CHANGE = 0.25f;   /* s */
static const float TURN_RATE = 2.6f;      /* rad/s, by the arrow keys or the gamepad */
static const float FIELD_OF_VIEW = 1.08f; /* rad */

static bool read_character(const carom_sandbox *sandbox, carom_character_info *character) {
    return carom_character_get(carom_scene_world(sandbox->scene), sandbox->ride.body, character, NULL);
}

static bool act(carom_sandbox *sandbox, carom_walker_act what, vec3s vector, carom_error *error) {
    const carom_deed deed = {CAROM_DEED_WALKER, .walker = {what, sandbox->ride.body, vector}};
    return carom_do(carom_sandbox_doer(sandbox), &deed, NULL, error);
}

static vec3s eye_of(const carom_character_info *character) {
    return v3_add(character->position, v3(0, EYE * character->physique.height, 0));
}

static bool locate(const carom_sandbox *sandbox, carom_quarry *quarry) {
    carom_character_info character;
    if (!read_character(sandbox, &character)) return false;
    *quarry = (carom_quarry){
        .body = sandbox->ride.body,
        .focus = eye_of(&character),
        .velocity = character.velocity,
        .distance = CAMERA_DISTANCE * character.physique.height,
        .aside = {{0.14f, 0.05f}},
        .field_of_view = FIELD_OF_VIEW,
        .least_wall = character.physique.height / 2,
    };
    return true;
}

/* ---- Keys and buttons ---- */

static bool take_press(carom_intent *intent, carom_action action) {
    size_t kept = 0;
    const size_t count = intent->press_count;
    for (size_t i = 0; i < count; i++) {
        if (intent->presses[i] != action) intent->presses[kept++] = intent->presses[i];
    }
    intent->press_count = kept;
    return kept < count;
}

/* A toy in the hand keeps the left button, and the pointer to aim with. */
static void give_trigger_to_button(carom_sandbox *sandbox, carom_intent *intent) {
    const bool button = sandbox->toybox.toy == CAROM_TOY_NONE;
    if ((intent->foot.fired || (button && intent->grabbed)) && intent->press_count < CAROM_MAX_PRESSES) {
        intent->presses[intent->press_count++] = CAROM_ACTION_LAUNCH;
    }
    if (button && intent->grabbed) sandbox->ride.foot.pointer_free = false;
    sandbox->ride.foot.firing = button && intent->dragging && (intent->grabbed || sandbox->ride.foot.firing);
    intent->launching = sandbox->ride.foot.firing || intent->foot.firing;
    if (button) intent->grabbed = intent->dragging = false;
}

static bool interpret(carom_sandbox *sandbox, carom_intent *intent, carom_error *error) {
    const bool jumped = take_press(intent, CAROM_ACTION_LAUNCH) || intent->foot.jumped;
    give_trigger_to_button(sandbox, intent);
    if (carom_walking_holds_pointer(sandbox)) {
        intent->pointer = (vec2s){{(float)sandbox->viewport.width / 2, (float)sandbox->viewport.height / 2}};
    }
    const vec3s way = v3(intent->fly.x + intent->foot.move.x, 0, intent->fly.z + intent->foot.move.y);
    const float excess = max_of(v3_length(way), 1);
    intent->stick = (carom_stick_input){way.x / excess, way.z / excess, intent->fast || intent->foot.running};
    if (!jumped) return true;
    carom_sandbox_set_running(sandbox, true);
    return act(sandbox, CAROM_WALKER_JUMP, v3_zero(), error);
}

static bool put_back(carom_sandbox *sandbox, carom_error *error) {
    if (!act(sandbox, CAROM_WALKER_PLACE, sandbox->ride.foot.start, error)) return false;
    carom_scene_keep_poses(sandbox->scene);
    return true;
}

static bool obey(carom_sandbox *sandbox, carom_action action, carom_error *error) {
    carom_on_foot *foot = &sandbox->ride.foot;
    if (action == CAROM_ACTION_VIEW) foot->first_person = !foot->first_person;
    if (action == CAROM_ACTION_DISMISS && !sandbox->display.help) foot->pointer_free = true;
    return action != CAROM_ACTION_PUT_BACK || put_back(sandbox, error);
}

/* ---- Each step ---- */

static vec3s level_forward(const carom_sandbox *sandbox) {
    const float yaw = carom_chase_yaw(&sandbox->ride.chase);
    return v3(-sinf(yaw), 0, -cosf(yaw));
}

static vec3s next_walk(const carom_sandbox *sandbox, const carom_character_info *character, carom_stick_input stick) {
    const float height = character->physique.height;
    const vec3s forward = level_forward(sandbox);
    const vec3s way = v3_add_scaled(v3_scale(forward, stick.forward), v3(-forward.z, 0, forward.x), stick.right);
    const vec3s wanted = v3_scale(way, height * (stick.hold ? RUN_SPEED : WALK_SPEED));
    const vec3s change = v3_sub(wanted, character->walk);
    const float timestep = carom_world_settings(carom_scene_world(sandbox->scene)).timestep;
    const float most = height * (character->grounded ? GROUND_ACCELERATION : AIR_ACCELERATION) * timestep;
    return v3_length(change) <= most ? wanted : v3_add_scaled(character->walk, change, most / v3_length(change));
}

/* Standing still, the figure turns to what it shoots at. */
static bool face_the_aim(carom_sandbox *sandbox, carom_error *error) {
    carom_posture posture;
    if (sandbox->launcher.recoil == 0 || !carom_scene_posture(sandbox->scene, sandbox->ride.body, 1, &posture)) {
        return true;
    }
    const vec3s forward = level_forward(sandbox);
    return v3_dot(posture.facing, forward) > 0.999f || act(sandbox, CAROM_WALKER_FACE, forward, error);
}

static bool control(carom_sandbox *sandbox, carom_stick_input stick, carom_error *error) {
    carom_character_info character;
    if (!read_character(sandbox, &character)) return true;
    if (carom_ride_has_fallen_off(sandbox) && !put_back(sandbox, error)) return false;
    const vec3s walk = next_walk(sandbox, &character, stick);
    if (!v3_is_zero(v3_sub(walk, character.walk))) return act(sandbox, CAROM_WALKER_WALK, walk, error);
    return !v3_is_zero(walk) || face_the_aim(sandbox, error);
}

static bool leave(carom_sandbox *sandbox, carom_error *error) {
    const carom_deed removal = {CAROM_DEED_REMOVE_BODY, .gone_body = sandbox->ride.body};
    if (sandbox->ride.foot.dropped_in) return carom_do(carom_sandbox_doer(sandbox), &removal, NULL, error);
    carom_character_info character;
    if (!read_character(sandbox, &character)) return true;

    /* The camera is not left inside its head. */
    if (carom_walking_unseen(sandbox).generation != 0) {
        sandbox->flight.camera.position.y += character.physique.height / 2;
    }
    return v3_is_zero(character.walk) || act(sandbox, CAROM_WALKER_WALK, v3_zero(), error);
}

/* ---- Each frame ---- */

/* The wheel goes on from the nearest third-person view into the first person, and back. */
static void choose_view(carom_ride *ride, carom_intent *intent, float seconds) {
    carom_on_foot *foot = &ride->foot;
    if (foot->first_person) {
        foot->first_person = intent->zoom >= 0;
        intent->zoom = 0;
    } else if (intent->zoom > 0 && ride->chase.zoom <= CAROM_CHASE_LEAST_ZOOM) {
        foot->first_person = true;
    }
    foot->closeness = clamp_to(foot->closeness + (foot->first_person ? seconds : -seconds) / VIEW_CHANGE, 0, 1);
}

static void frame(carom_sandbox *sandbox, carom_intent *intent, float seconds, carom_quarry *quarry) {
    carom_ride *ride = &sandbox->ride;
    choose_view(ride, intent, seconds);
    quarry->closeness = square(ride->foot.closeness) * (3 - 2 * ride->foot.closeness);
    const vec2s turn = intent->foot.turn;
    carom_chase_look(&ride->chase, (vec2s){{TURN_RATE * seconds * turn.x, TURN_RATE * seconds * turn.y}}, 0);

    /* The eye trails the feet a little in height, which smooths out stairs. */
    const float most = MOST_EYE_LAG * quarry->distance / CAMERA_DISTANCE;
    const float lag = clamp_to((ride->foot.eye_level - quarry->focus.y) * expf(-EYE_RATE * seconds), -most, most);
    quarry->focus.y = ride->foot.eye_level = quarry->focus.y + lag;
}

static bool bear(const carom_sandbox *sandbox, carom_bearer *bearer) {
    carom_character_info character;
    if (!read_character(sandbox, &character)) return false;
    *bearer = (carom_bearer){sandbox->ride.body, eye_of(&character), character.physique.radius,
                             .in_sight = sandbox->ride.foot.closeness == 1};
    return true;
}

const carom_ride_kind carom_walking = {locate, control, obey, leave, interpret, frame, bear};

bool carom_walking_holds_pointer(const carom_sandbox *sandbox) {
    return sandbox->ride.kind == &carom_walking && sandbox->running && !sandbox->ride.foot.pointer_free &&
           !sandbox->display.help && sandbox->toybox.toy == CAROM_TOY_NONE;
}

carom_body carom_walking_unseen(const carom_sandbox *sandbox) {
    carom_character_info character;
    if (sandbox->ride.kind != &carom_walking || !read_character(sandbox, &character)) return (carom_body){0};
    const float distance = v3_length(v3_sub(sandbox->flight.camera.position, sandbox->ride.chase.last_focus));
    return distance < CAMERA_WITHIN_BODY * character.physique.height ? sandbox->ride.body : (carom_body){0};
}

/* ---- Setting out ---- */

static bool is_idle(const carom_world *world, carom_body body) {
    carom_character_info character;
    return carom_character_get(world, body, &character, NULL) && v3_is_zero(character.walk);
}

static bool drop_in(carom_sandbox *sandbox, vec3s feet, carom_body *body, carom_error *error) {
    carom_deed deed = {CAROM_DEED_WALKER, .walker = {CAROM_WALKER_ADD, .vector = feet}};
    carom_outcome added;
    if (!carom_do(carom_sandbox_doer(sandbox), &deed, &added, error)) return false;
    *body = added.body;
    const float yaw = sandbox->flight.camera.yaw;
    deed.walker = (carom_walker_deed){CAROM_WALKER_FACE, added.body, v3(-sinf(yaw), 0, -cosf(yaw))};
    carom_scene_keep_poses(sandbox->scene);
    return carom_do(carom_sandbox_doer(sandbox), &deed, NULL, error);
}

bool carom_walking_set_out(carom_sandbox *sandbox, carom_error *error) {
    static const carom_mount characters = {carom_character_exists, carom_character_next, is_idle};
    const carom_body car = sandbox->ride.body;
    carom_body body = car.generation != 0 ? (carom_body){0} : carom_mount_in_view(sandbox, &characters);
    const bool is_new = body.generation == 0;
    if (is_new) {
        const float radius = carom_default_physique().radius;
        const vec3s feet =
            car.generation != 0 ? carom_ground_beside(sandbox, car, 2 * radius) : carom_ground_in_view(sandbox, radius);
        if (!drop_in(sandbox, feet, &body, error)) return false;
    }
    carom_ride_enter(sandbox, &carom_walking, body);

    carom_character_info character;
    carom_posture posture;
    if (!read_character(sandbox, &character) || !carom_scene_posture(sandbox->scene, body, 1, &posture)) return true;
    sandbox->ride.foot =
        (carom_on_foot){.start = character.position, .dropped_in = is_new, .eye_level = eye_of(&character).y};
    sandbox->ride.chase.yaw = atan2f(-posture.facing.x, -posture.facing.z);
    return true;
}
