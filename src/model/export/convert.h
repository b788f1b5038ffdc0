/* From carom's axes, rotations and colours to those of other programs. */
#ifndef CAROM_MODEL_EXPORT_CONVERT_H
#define CAROM_MODEL_EXPORT_CONVERT_H

#include <carom/model.h>
#include <cglm/struct.h>

#include "geometry/vector.h"

/* A quarter turn about X, after which Z is up. */
static inline vec3s z_up(vec3s v) {
    return v3(v.x, -v.z, v.y);
}

/* The part's own axes turn too, so a capsule then lies along its Z. */
static inline carom_pose z_up_pose(carom_pose pose) {
    const versors q = pose.rotation;
    return (carom_pose){z_up(pose.position), {{q.x, -q.z, q.y, q.w}}};
}

static inline vec3s z_up_size(vec3s size) {
    return v3(size.x, size.z, size.y);
}

static inline mat3s z_up_tensor(mat3s tensor) {
    return (mat3s){.col = {z_up(tensor.col[0]), v3_negate(z_up(tensor.col[2])), z_up(tensor.col[1])}};
}

/* Turns about the fixed X, Y and Z, in that order. Half the sum and half the difference of the outer two come straight
 * from the quaternion, so this holds at a pitch of a quarter turn too (Bernardes and Viollet, 2022). */
static inline vec3s roll_pitch_yaw(versors rotation) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const double half_sum = atan2(z + x, w - y), half_difference = atan2(z - x, w + y);
    const double pitch = 2 * atan2(hypot(w + y, z - x), hypot(w - y, z + x)) - GLM_PI_2;
    return v3((float)(half_sum - half_difference), (float)pitch, (float)(half_sum + half_difference));
}

static inline vec3s srgb_from_linear(vec3s color) {
    for (int i = 0; i < 3; i++) {
        const double value = clamp_to(color.raw[i], 0, 1);
        color.raw[i] = (float)(value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055);
    }
    return color;
}

static inline vec4s srgba_from_linear(vec4s color) {
    return glms_vec4(srgb_from_linear(glms_vec3(color)), color.w);
}

/* For formats that blend whatever is not opaque. */
static inline vec4s srgba_of_material(const carom_model_material *material) {
    vec4s color = srgba_from_linear(material->base_color);
    if (material->alpha_mode != CAROM_ALPHA_BLEND) color.w = 1;
    return color;
}

/* The Blinn-Phong exponent that the loader would turn back into this roughness. */
static inline float shininess_of_roughness(float roughness) {
    return clamp_to(2 / max_of(square(square(roughness)), 1e-6f) - 2, 1, 1000);
}

#endif
