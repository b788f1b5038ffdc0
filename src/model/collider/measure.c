/* How far a collision model is from the model, measured at points spread evenly over each. */
#include <stdlib.h>

#include "model/collider/collision_model.h"
#include "model/collider/polytope.h"
#include "model/collider/solid.h"

enum { SAMPLES = 16000, MOST_VERTICES_TRIED = 100000 };

#define SEAM 1e-3f  /* nothing can get into a narrower crack between parts, so its sides are not outer surface */
#define TOUCH 5e-6f /* surfaces this close are the same */

typedef struct gauge {
    carom_heap heap;
    carom_surface surface, mesh; /* the model's, and the collision model's if it has no parts */
    carom_solid solid, mesh_solid;
    CAROM_ARRAY(carom_polytope) hulls;
    carom_points samples;
} gauge;

static bool add_hull(gauge *meter, const carom_collision_part *part) {
    carom_seed *seeds = calloc(part->vertex_count, sizeof *seeds);
    if (!seeds) return false;
    for (size_t i = 0; i < part->vertex_count; i++) {
        const vec3s point = carom_surface_from_model(&meter->surface, part->vertices[i]);
        seeds[i].point = v3_clamp(point, v3_all(-1), v3_all(1));
    }
    carom_polytope *hull = &meter->hulls.items[meter->hulls.count++];
    carom_polytope_build(hull, seeds, part->vertex_count, CAROM_MAX_PART_VERTICES, 0);
    free(seeds);
    return true;
}

static bool prepare(gauge *meter, const carom_collision_model *collision) {
    carom_heap *heap = &meter->heap;
    if (!carom_solid_build(heap, &meter->surface, &meter->solid)) return false;
    if (collision->part_count == 0) {
        const carom_model_mesh mesh = {
            .positions = collision->vertices,
            .vertex_count = collision->vertex_count,
            .triangles = collision->triangles,
            .triangle_count = collision->triangle_count,
        };
        return carom_surface_of_mesh(heap, &mesh, &meter->surface, &meter->mesh) &&
               carom_solid_build(heap, &meter->mesh, &meter->mesh_solid);
    }
    bool done = carom_reserve(heap, &meter->hulls, collision->part_count);
    for (size_t i = 0; done && i < collision->part_count; i++) {
        done = add_hull(meter, &collision->parts[i]);
    }
    return done;
}

static float distance_to_surface(carom_solid *solid, vec3s point) {
    return v3_length(v3_sub(carom_solid_nearest(solid, point), point));
}

static float distance_outside(carom_solid *solid, vec3s point) {
    vec3s outwards;
    return carom_solid_distance(solid, point, &outwards) > TOUCH ? distance_to_surface(solid, point) : 0;
}

static float gap_at(gauge *meter, vec3s point) {
    if (meter->hulls.count == 0) return distance_outside(&meter->mesh_solid, point);
    for (size_t i = 0; i < meter->hulls.count; i++) {
        if (carom_polytope_holds(&meter->hulls.items[i], point, TOUCH)) return 0;
    }
    carom_foothold nearest = {.distance = CAROM_FAR_OFF};
    for (size_t i = 0; i < meter->hulls.count; i++) {
        carom_polytope_nearest(&meter->hulls.items[i], point, nearest.distance, &nearest);
    }
    return nearest.distance;
}

/* Of faces that coincide, only the first part's counts. */
static bool is_hidden(const gauge *meter, size_t part, vec3s point, vec3s normal) {
    for (size_t i = 0; i < meter->hulls.count; i++) {
        const carom_polytope *other = &meter->hulls.items[i];
        if (i == part) continue;
        if (carom_polytope_holds(other, v3_add_scaled(point, normal, SEAM), 0)) return true;
        if (carom_polytope_holds(other, point, i < part ? TOUCH : -TOUCH)) return true;
    }
    return false;
}

typedef struct tally {
    double sum; /* of length times area */
    double area;
    float worst;
} tally;

static void count_in(tally *total, float length, double area) {
    total->sum += length * area;
    total->area += area;
    total->worst = max_of(total->worst, length);
}

static void tally_part(gauge *meter, size_t part, carom_dealer *dealer, uint32_t *sample, tally *overshoot) {
    const carom_polytope *hull = &meter->hulls.items[part];
    for (uint32_t face = 0; face < hull->face_count; face++) {
        vec3s corners[3];
        carom_polytope_corners(hull, face, corners);
        for (uint32_t share = dealer_share(dealer, triangle_area(corners)); share > 0; share--) {
            const vec3s point = triangle_point(corners, triangle_spread((*sample)++));
            if (is_hidden(meter, part, point, carom_polytope_normal(hull, face))) continue;
            count_in(overshoot, distance_outside(&meter->solid, point), 1 / dealer->per_area);
        }
    }
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        if (is_hidden(meter, part, hull->vertices[i], v3_zero())) continue;
        count_in(overshoot, distance_outside(&meter->solid, hull->vertices[i]), 0);
    }
}

static bool tally_overshoot(gauge *meter, tally *overshoot) {
    if (meter->hulls.count == 0) {
        meter->samples.count = 0;
        if (meter->mesh.area > 0 && !carom_surface_sample(&meter->heap, &meter->mesh, SAMPLES, &meter->samples)) {
            return false;
        }
        for (size_t i = 0; i < meter->samples.count; i++) {
            count_in(overshoot, distance_outside(&meter->solid, meter->samples.items[i]), meter->mesh.area / SAMPLES);
        }
        return true;
    }
    double area = 0;
    for (size_t i = 0; i < meter->hulls.count; i++) {
        area += carom_polytope_area(&meter->hulls.items[i]);
    }
    carom_dealer dealer = {SAMPLES / area, 0.5};
    uint32_t sample = 0;
    for (size_t i = 0; i < meter->hulls.count; i++) {
        tally_part(meter, i, &dealer, &sample, overshoot);
    }
    return true;
}

static bool tally_gap(gauge *meter, tally *gap) {
    const carom_surface *surface = &meter->surface;
    if (!carom_surface_sample(&meter->heap, surface, SAMPLES, &meter->samples)) return false;
    for (size_t i = 0; i < meter->samples.count; i++) {
        count_in(gap, gap_at(meter, meter->samples.items[i]), surface->area / SAMPLES);
    }
    /* The worst is often at a tip, which has no area to speak of. */
    for (size_t i = 0; i < surface->points.count; i += surface->points.count / MOST_VERTICES_TRIED + 1) {
        count_in(gap, gap_at(meter, surface->points.items[i]), 0);
    }
    return true;
}

/* Where a ray from a covered point first comes out of all the parts. */
static vec3s way_out(const gauge *meter, vec3s point, vec3s direction) {
    for (size_t round = 0; round < meter->hulls.count; round++) {
        float travel = 0;
        for (size_t i = 0; i < meter->hulls.count; i++) {
            const carom_polytope *hull = &meter->hulls.items[i];
            if (!carom_polytope_holds(hull, point, TOUCH)) continue;
            travel = max_of(travel, carom_polytope_exit(hull, point, direction));
        }
        if (travel <= TOUCH) break;
        point = v3_add_scaled(point, direction, travel);
    }
    return point;
}

static float deviation_at(gauge *meter, vec3s point, vec3s normal) {
    const float gap = gap_at(meter, point);
    if (gap > 0) return -gap;
    if (meter->hulls.count == 0) {
        return distance_outside(&meter->solid, carom_solid_nearest(&meter->mesh_solid, point));
    }

    /* The normal may point the wrong way. A ray across a hollow that is filled ends on the model again, so its middle
     * is tried too. */
    vec3s outwards;
    if (carom_solid_distance(&meter->solid, v3_add_scaled(point, normal, SEAM), &outwards) == 0) {
        normal = v3_negate(normal);
    }
    const vec3s out = way_out(meter, point, normal), halfway = v3_scale(v3_add(point, out), 0.5f);
    return max_of(carom_solid_distance(&meter->solid, out, &outwards),
                  carom_solid_distance(&meter->solid, halfway, &outwards));
}

static void find_deviations(gauge *meter, const carom_model *model, float *deviations) {
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const vec3s point = carom_surface_from_model(&meter->surface, mesh->positions[i]);
            *deviations++ = (float)(deviation_at(meter, point, mesh->normals[i]) * meter->surface.diagonal);
        }
    }
}

static bool measure(gauge *meter, const carom_collision_model *collision, carom_collision_fit *fit) {
    tally gap = {0}, overshoot = {0};
    if (!prepare(meter, collision) || !tally_gap(meter, &gap) || !tally_overshoot(meter, &overshoot)) return false;
    const double unit = meter->surface.diagonal, area = meter->surface.area;
    *fit = (carom_collision_fit){
        .mean_gap = (float)(gap.sum / area * unit),
        .worst_gap = (float)(gap.worst * unit),
        .mean_overshoot = (float)(overshoot.sum / fmax(overshoot.area, DBL_MIN) * unit),
        .worst_overshoot = (float)(overshoot.worst * unit),
    };
    return true;
}

bool carom_collision_model_measure(const carom_collision_model *collision, const carom_model *model,
                                   carom_collision_fit *fit, float *deviations, carom_error *error) {
    if (collision->part_count == 0 && collision->triangle_count == 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the collision model is empty");
    }
    gauge meter = {0};
    const bool done = carom_surface_of_model(&meter.heap, model, &meter.surface, error) &&
                      (measure(&meter, collision, fit) || carom_fail_memory(error, "measuring a collision model"));
    if (done && deviations) find_deviations(&meter, model, deviations);
    carom_solid_free(&meter.heap, &meter.solid);
    carom_solid_free(&meter.heap, &meter.mesh_solid);
    carom_surface_free(&meter.heap, &meter.surface);
    carom_surface_free(&meter.heap, &meter.mesh);
    carom_free(&meter.heap, &meter.hulls);
    carom_free(&meter.heap, &meter.samples);
    return done;
}
