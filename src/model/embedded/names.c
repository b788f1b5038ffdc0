#include "model/embedded/names.h"

#include <string.h>
#include <strings.h>

static const char *const prefixes[] = {
    [CAROM_SHAPE_SPHERE] = "USP_",
    [CAROM_SHAPE_BOX] = "UBX_",
    [CAROM_SHAPE_CAPSULE] = "UCP_",
    [CAROM_SHAPE_HULL] = "UCX_",
};

const char *carom_collider_prefix(carom_shape_type type) {
    return prefixes[type];
}

/* Modelling tools number copies, as in "Chair-colonly.001", and Godot looks past that. */
bool carom_name_has_godot_suffix(const char *name, const char *word) {
    size_t end = strlen(name);
    while (end > 0 && strchr("0123456789_. ", name[end - 1])) {
        end--;
    }
    const size_t length = strlen(word);
    return end > length && strchr("-_$", name[end - length - 1]) && strncasecmp(name + end - length, word, length) == 0;
}

bool carom_name_marks_collider(const char *name, carom_shape_type *type) {
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (!prefixes[i] || strncmp(name, prefixes[i], strlen(prefixes[i])) != 0) continue;
        *type = (carom_shape_type)i;
        return true;
    }
    const bool convex = carom_name_has_godot_suffix(name, "convcolonly");
    *type = convex ? CAROM_SHAPE_HULL : CAROM_SHAPE_MESH;
    return convex || carom_name_has_godot_suffix(name, "colonly");
}
