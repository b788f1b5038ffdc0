#include <carom/volume.h>

#include "geometry/vector.h"
#include "model/collider/collision_model.h"

void carom_fit_primitive(carom_shape_desc *desc, carom_pose *pose) {
    if (desc->type == CAROM_SHAPE_BOX) {
        const carom_obb box = carom_obb_fit(desc->points, desc->point_count);
        desc->size = box.size;
        *pose = (carom_pose){box.center, box.rotation};
    } else if (desc->type == CAROM_SHAPE_CAPSULE) {
        const carom_capsule capsule = carom_capsule_fit(desc->points, desc->point_count);
        desc->radius = capsule.radius;
        desc->height = capsule.height;
        *pose = (carom_pose){capsule.center, capsule.rotation};
    } else if (desc->type == CAROM_SHAPE_SPHERE) {
        const carom_sphere sphere = carom_region_fit(CAROM_REGION_SPHERE, desc->points, desc->point_count).sphere;
        desc->radius = sphere.radius;
        *pose = (carom_pose){sphere.center, quat_identity()};
    }
}
