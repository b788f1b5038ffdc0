/* Taking stock of the particles once they have moved. */
#include "physics/contact/filter.h"
#include "physics/lookup.h"
#include "physics/query/pair.h"
#include "physics/step.h"
#include "physics/structure/solve/stiffness.h"

enum { ROWS_PER_RUN = 1024, CLUSTERS_PER_RUN = 16 };

/* A cluster may sleep once none of its particles has gone faster than this for a while. Small ones must be slower. */
static const float quiet_speed = 0.005f;
static const float quiet_speed_over_radius = 0.3f;
static const float noise_speed = 2e-4f;

/* A need fades by this share in a step, while what is needed now is under half of it. */
static const float fading = 0.01f;

static const float farthest = 1e15f; /* beyond this, the arithmetic on boxes would overflow */

/* ---- Particles that a blow sent off their forecast ---- */

typedef struct wall_search {
    const carom_state *now;
    uint32_t particle;
    vec3s travel;
    carom_hit hit;
    bool found;
} wall_search;

static float try_wall(const carom_placed_shape *placed, float fraction, void *user) {
    wall_search *search = user;
    const carom_particle_record *record = &search->now->structures.particles.items[search->particle];
    const bool solid = !carom_is(search->now, placed->body.slot, CAROM_DYNAMIC | CAROM_AWAKE | CAROM_SENSOR) &&
                       carom_filters_meet(record->filter, search->now->colliders.items[placed->body.slot].filter) &&
                       !carom_body_equal(record->body, placed->body);
    carom_hit hit = search->hit;
    if (!solid || !carom_improve_ray_hit(search->travel, CAROM_CAST_SKIN, placed, &hit) || hit.started_inside) {
        return fraction;
    }
    search->hit = hit;
    search->found = true;
    return hit.fraction;
}

/* Nothing had looked along the path that it really took, so it stops at the first wall there. */
static void stop_at_walls(const carom_step *step, uint32_t slot, carom_particle_motion *motion, vec3s *shift) {
    wall_search search = {.now = step->now, .particle = slot, .travel = *shift, .hit.fraction = 1};
    carom_world_lookup(step->world, motion->position, aabb_around(v3_zero(), v3_all(CAROM_CAST_SKIN)), *shift, try_wall,
                       &search);
    if (!search.found) return;
    const vec3s normal = search.hit.normal;
    const float height = -v3_dot(search.hit.point, normal);
    *shift = v3_add_scaled(search.hit.point, normal, min_of(motion->radius, height));
    motion->velocity = v3_add_scaled(motion->velocity, normal, -min_of(v3_dot(motion->velocity, normal), 0));
    motion->fresh = true;
}

static bool is_sound(const carom_particle_motion *motion) {
    return v3_length2(motion->position) + v3_length2(motion->velocity) < farthest * farthest;
}

static void settle_rows(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_step *step = context;
    const carom_structure_step *own = &step->structures;
    for (size_t row = begin; row < end; row++) {
        const uint32_t slot = own->members.items[row];
        const carom_forecast *forecast = &own->forecasts.items[slot];
        carom_particle_motion motion = step->now->structures.motions.items[slot];
        vec3s shift = own->rows.items[row].shift;
        motion.velocity = own->rows.items[row].velocity;
        motion.fresh = false;
        motion.surprise = v3_length(v3_sub(shift, forecast->travel));
        if (motion.surprise > forecast->slack + 0.5f * motion.radius && motion.surprise < farthest) {
            stop_at_walls(step, slot, &motion, &shift);
            motion.surprise = max_of(motion.surprise, v3_length(v3_sub(shift, forecast->travel)));
        }
        carom_shift_finely(&motion.position, &motion.fine, shift);
        own->motions.items[row] = motion;
    }
}

/* ---- Clusters ---- */

/* A leapfrog's velocity is half a substep behind its position. Where nothing but gravity and drag acts from outside,
 * that is made up for, so a fall follows its parabola exactly. */
static void synchronise(const carom_step *step, const carom_cluster *cluster) {
    const carom_structure_step *own = &step->structures;
    const carom_slice rows = carom_rows_of(own, cluster);
    if (cluster->supported || carom_particle_forces(step)) return;
    vec3s gained = v3_zero();
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        const carom_particle_motion *before = &step->now->structures.motions.items[own->members.items[row]];
        gained =
            v3_add_scaled(gained, v3_sub(own->rows.items[row].velocity, before->velocity), 1 / before->inverse_mass);
    }
    const vec3s lead = v3_scale(gained, 0.5f * step->dt / (float)cluster->substeps / cluster->mass);
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        own->rows.items[row].shift = v3_sub(own->rows.items[row].shift, lead);
    }
}

static void review_sticks(const carom_step *step, carom_cluster *cluster) {
    const carom_structure_step *own = &step->structures;
    float load = 0;
    for (uint32_t i = 0; i < cluster->structures.count; i++) {
        const carom_slice sticks = carom_structure_in(own, cluster, i)->sticks;
        for (uint32_t index = sticks.first; index < sticks.first + sticks.count; index++) {
            const carom_working_stick *stick = &own->layout.sticks.items[index];
            load = max_of(load, stick->frailty * fabsf(own->outcomes.items[stick->slot].load.force));
        }
        cluster->driven |= carom_structure_in(own, cluster, i)->muscular;
    }
    const float need = carom_need_of_stick(load, step->dt);
    const float lasting = max_of(cluster->need, 0.6f * (float)cluster->substeps);
    cluster->need = min_of(max_of(need, need < lasting / 2 ? lasting * (1 - fading) : lasting), CAROM_MAX_SUBSTEPS);
}

static bool is_afloat(const carom_step *step, const carom_cluster *cluster) {
    const vec3s *forces = carom_particle_forces(step);
    const carom_slice rows = carom_rows_of(&step->structures, cluster);
    vec3s lift = v3_zero();
    for (uint32_t row = rows.first; forces && row < rows.first + rows.count; row++) {
        lift = v3_add(lift, forces[step->structures.members.items[row]]);
    }
    return carom_is_afloat(lift, v3_scale(step->now->ledger.settings.gravity, cluster->mass));
}

/* With nothing to rest on, stopping a structure would be a hidden brake. */
static float quiet_speed_of(const carom_step *step, const carom_cluster *cluster) {
    if (cluster->supported) return quiet_speed;
    return is_afloat(step, cluster) ? CAROM_QUIET_SPEED_AFLOAT : 0;
}

/* A pole that has begun to topple is slow too, so time spent gathering speed does not count. */
static void review_motion(const carom_step *step, carom_cluster *cluster) {
    const carom_structure_step *own = &step->structures;
    const carom_slice rows = carom_rows_of(own, cluster);
    bool quiet = step->now->ledger.settings.sleep && !cluster->driven;
    const float most = quiet_speed_of(step, cluster);
    float before = 0, after = 0;
    for (uint32_t row = rows.first; quiet && row < rows.first + rows.count; row++) {
        const carom_particle_motion *motion = &step->now->structures.motions.items[own->members.items[row]];
        const float limit = min_of(most, quiet_speed_over_radius * motion->radius);
        quiet = v3_length2(own->rows.items[row].shift) <= square(limit * step->dt) &&
                v3_length2(own->rows.items[row].velocity) <= square(4 * limit);
        before += v3_length2(motion->velocity);
        after += v3_length2(own->rows.items[row].velocity);
    }
    const bool gathering = after > 1.002f * before && after > square(noise_speed) * (float)rows.count;
    cluster->quiet_time = quiet ? cluster->quiet_time + (gathering ? 0 : step->dt) : 0;
}

static void settle_clusters(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_step *step = context;
    for (size_t i = begin; i < end; i++) {
        carom_cluster *cluster = &step->structures.clusters.items[i];
        synchronise(step, cluster);
        review_sticks(step, cluster);
        review_motion(step, cluster);
    }
}

bool carom_settle_structures(carom_step *step) {
    carom_pool_run(step->pool, step->structures.clusters.count, CLUSTERS_PER_RUN, settle_clusters, step);
    carom_pool_run(step->pool, step->structures.members.count, ROWS_PER_RUN, settle_rows, step);
    return true;
}

uint32_t carom_find_unsound_particle(const carom_structure_step *own) {
    for (size_t row = 0; row < own->members.count; row++) {
        if (!is_sound(&own->motions.items[row])) return own->members.items[row];
    }
    return CAROM_NONE;
}
