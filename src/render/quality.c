#include "render/quality.h"

#include <string.h>

#include "base/count.h"

static const carom_budget full_budget = {
    .full = true,
    .samples = 4,
    .lamps = CAROM_MOST_LAMPS,
    .shadow_size = 2048,
    .cascades = 4,
    .cascade_ends = {0.7f, 1.6f, 4, 14},
    .finest_shadow_texel = 0.002f,
    .coarse_sphere_from = 12,
    .fine_sphere_from = 40,
    .bevel_from = 12,
};

static const carom_budget plain_budget = {
    .lamps = 4,
    .shadow_size = 1536,
    .cascades = 1,
    .cascade_ends = {3.5f},
    .finest_shadow_texel = 0.001f,
    .coarse_sphere_from = 30,
    .fine_sphere_from = 90,
    .bevel_from = 30,
};

static bool is_software(const char *device) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; i < CAROM_COUNT(names); i++) {
        if (strstr(device, names[i])) return true;
    }
    return false;
}

carom_budget carom_budget_for(carom_quality quality, const char *device) {
    const bool plain = quality == CAROM_QUALITY_AUTO ? is_software(device) : quality == CAROM_QUALITY_PLAIN;
    return plain ? plain_budget : full_budget;
}
