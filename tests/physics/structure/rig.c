#include "physics/structure/rig.h"

#define for_each_particle(particle)                                                                                    \
    for (carom_particle particle = carom_particle_next(lab_world(), (carom_particle){0}); (particle).generation != 0;  \
         (particle) = carom_particle_next(lab_world(), particle))

carom_particle rig_particle(carom_particle_desc desc) {
    const carom_particle_desc plain = carom_default_particle();
    if (desc.mass == 0) desc.mass = plain.mass;
    if (desc.radius == 0) desc.radius = plain.radius;
    if (desc.filter.layers == 0) desc.filter = plain.filter;
    carom_error error;
    const carom_particle particle = carom_particle_create(lab_world(), &desc, &error);
    if (particle.generation == 0) fail_msg("%s", error.message);
    return particle;
}

carom_particle rig_point(vec3s position) {
    return rig_particle((carom_particle_desc){.position = position, .friction = CAROM_DEFAULT_FRICTION});
}

carom_particle rig_pin(vec3s position) {
    return rig_particle(
        (carom_particle_desc){.position = position, .friction = CAROM_DEFAULT_FRICTION, .pinned = true});
}

carom_stick rig_stick(carom_stick_desc desc) {
    carom_error error;
    const carom_stick stick = carom_stick_create(lab_world(), &desc, &error);
    if (stick.generation == 0) fail_msg("%s", error.message);
    return stick;
}

carom_stick rig_rod(carom_particle a, carom_particle b) {
    return rig_stick((carom_stick_desc){.a = a, .b = b});
}

carom_particle rig_rope(carom_particle from, carom_particle to, int segments, carom_particle_desc each) {
    const vec3s start = rig_position(from);
    carom_particle last = from;
    carom_particle middle = from;
    for (int i = 1; i <= segments; i++) {
        each.position = v3_add_scaled(start, v3_sub(rig_position(to), start), (float)i / (float)segments);
        const carom_particle next = i == segments ? to : rig_particle(each);
        rig_rod(last, next);
        last = next;
        if (i == segments / 2) middle = next;
    }
    return middle;
}

carom_particle rig_named(const char *name) {
    const carom_particle particle = carom_particle_find(lab_world(), name);
    if (particle.generation == 0) fail_msg("no particle is called %s", name);
    return particle;
}

carom_particle_info rig_info(carom_particle particle) {
    carom_particle_info info;
    assert_true(carom_particle_get(lab_world(), particle, &info, NULL));
    return info;
}

carom_stick_info rig_stick_info(carom_stick stick) {
    carom_stick_info info;
    assert_true(carom_stick_get(lab_world(), stick, &info, NULL));
    return info;
}

vec3s rig_position(carom_particle particle) {
    return rig_info(particle).desc.position;
}

vec3s rig_velocity(carom_particle particle) {
    return rig_info(particle).desc.velocity;
}

float rig_length(carom_stick stick) {
    const carom_stick_info info = rig_stick_info(stick);
    return v3_length(v3_sub(info.ends[1], info.ends[0]));
}

void rig_throw(carom_particle particle, vec3s velocity) {
    carom_particle_desc desc = rig_info(particle).desc;
    desc.velocity = velocity;
    assert_true(carom_particle_set(lab_world(), particle, &desc, NULL));
}

void rig_throw_all(vec3s velocity) {
    for_each_particle(particle) {
        if (!rig_info(particle).desc.pinned) rig_throw(particle, velocity);
    }
}

float rig_energy(void) {
    float energy = lab_energy();
    for_each_particle(particle) {
        const carom_particle_desc desc = rig_info(particle).desc;
        const float height = -v3_dot(carom_world_settings(lab_world()).gravity, desc.position);
        if (!desc.pinned) energy += desc.mass * (v3_length2(desc.velocity) / 2 + height);
    }
    return energy;
}

vec3s rig_momentum(void) {
    vec3s momentum = lab_momentum();
    for_each_particle(particle) {
        momentum = v3_add_scaled(momentum, rig_velocity(particle), rig_info(particle).desc.mass);
    }
    return momentum;
}

vec3s rig_angular_momentum(void) {
    vec3s momentum = lab_angular_momentum();
    for_each_particle(particle) {
        const carom_particle_desc desc = rig_info(particle).desc;
        momentum = v3_add_scaled(momentum, v3_cross(desc.position, desc.velocity), desc.mass);
    }
    return momentum;
}

float rig_lowest(void) {
    float lowest = INFINITY;
    for_each_particle(particle) {
        lowest = min_of(lowest, rig_position(particle).y - rig_info(particle).desc.radius);
    }
    return lowest;
}

float rig_fastest(void) {
    float fastest = 0;
    for_each_particle(particle) {
        fastest = max_of(fastest, v3_length(rig_velocity(particle)));
    }
    return fastest;
}

vec3s rig_support(void) {
    vec3s support = v3_zero();
    for_each_particle(particle) {
        if (rig_info(particle).desc.pinned) support = v3_add(support, rig_info(particle).reaction);
    }
    return support;
}
