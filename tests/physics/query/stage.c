#include "physics/query/stage.h"

int stage_open(void **state) {
    *state = carom_world_create(&(carom_world_desc){.threads = 1}, NULL);
    return *state ? 0 : -1;
}

int stage_close(void **state) {
    carom_world_destroy(*state);
    return 0;
}

carom_body stage_add(carom_world *world, carom_body_desc desc) {
    carom_error error = {0};
    const carom_body body = carom_body_create(world, &desc, &error);
    if (error.status != CAROM_OK) fail_msg("%s", error.message);
    carom_shape_release(desc.shape);
    return body;
}

carom_body stage_put(carom_world *world, carom_shape *shape, vec3s position) {
    return stage_add(world, (carom_body_desc){shape, CAROM_BODY_STATIC, .position = position});
}
