// Moves the vertices of a bending skin: carom_bound_vertex in src/render/binding.h, by the carom_bone_texels of
// src/render/skinning.h.
layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in uvec4 influences;
layout(location = 3) in vec4 weights;
layout(location = 4) in uint owner_index;

uniform samplerBuffer bones;

out vec3 moved_position;
out vec3 moved_normal;

struct Bone {
    vec4 rotation;
    vec3 position;
    float tolerance;
    vec3 rest;
};

Bone read_bone(uint index) {
    int first = 3 * int(index);
    vec4 place = texelFetch(bones, first + 1);
    return Bone(texelFetch(bones, first), place.xyz, place.w, texelFetch(bones, first + 2).xyz);
}

vec3 carry(Bone bone, vec3 rest) {
    return bone.position + rotate(bone.rotation, rest - bone.rest);
}

// A bone lets go of a triangle once it has strayed from where the triangle's owner would have it.
float grip(Bone bone, Bone owner) {
    if (bone.tolerance < 0.0) return 0.0;
    float strayed = distance(bone.position, carry(owner, bone.rest));
    float allowed = min(bone.tolerance, owner.tolerance) * distance(bone.rest, owner.rest) + 1e-20;
    return saturate(2.0 - strayed / allowed);
}

void main() {
    Bone owner = read_bone(owner_index);
    float total = 1e-10; // the owner's, for when no other bone is left
    vec3 position = total * carry(owner, rest_position);
    vec3 normal = total * rotate(owner.rotation, rest_normal);
    for (int i = 0; i < 4; i++) {
        Bone bone = read_bone(influences[i]);
        float weight = weights[i] * (influences[i] == owner_index ? 1.0 : grip(bone, owner));
        position += weight * carry(bone, rest_position);
        normal += weight * rotate(bone.rotation, rest_normal);
        total += weight;
    }
    moved_position = owner.tolerance < 0.0 ? vec3(0.0) : position / total; // a triangle with no area is not drawn
    moved_normal = normal / total;
    gl_Position = vec4(0.0);
}
