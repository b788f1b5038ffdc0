/* Where the pointer would put something. */
#include <stdio.h>
#include <string.h>

#include "editor/core/state.h"
#include "editor/inspect/surface.h"
#include "editor/view/transform.h"
#include "geometry/vector.h"

/* Fails for what a link cannot reach: a member of a placed structure that has no label. */
static bool site_of_particle(const carom_editor *editor, carom_thing particle, carom_site *site) {
    const carom_id id = particle.kind ? carom_scene_id_of(editor->scene, particle) : 0;
    if (!id) return false;
    const vec3s position =
        carom_particle_position(carom_scene_world(editor->scene), CAROM_HANDLE(carom_particle, particle));
    const carom_record *record = carom_design_record(editor->design, id);
    const char *label = "";
    if (carom_record_kind(record) != CAROM_KIND_PARTICLE) {
        const size_t prefix = strlen(carom_record_name(record));
        label = carom_thing_name(editor->scene, particle);
        if (strlen(label) <= prefix) return false;
        label += prefix > 0 ? prefix + 1 : 0;
    }
    *site = (carom_site){.position = position, .particle = id};
    snprintf(site->label.text, sizeof site->label.text, "%s", label);
    return true;
}

static carom_thing particle_at(const carom_scene *scene, vec3s position, float tolerance) {
    const carom_world *world = carom_scene_world(scene);
    for (carom_particle at = {0}; (at = carom_particle_next(world, at)).generation;) {
        if (v3_length(v3_sub(carom_particle_position(world, at), position)) <= tolerance) {
            return CAROM_THING(CAROM_KIND_PARTICLE, at);
        }
    }
    return (carom_thing){0};
}

static int main_axis(vec3s direction) {
    const vec3s size = v3_abs(direction);
    if (size.y >= size.x && size.y >= size.z) return 1;
    return size.x > size.z ? 0 : 2;
}

static vec3s unit_along(int axis) {
    vec3s unit = v3_zero();
    unit.raw[axis] = 1;
    return unit;
}

/* Snaps two coordinates, and stays in the plane by the third. */
static vec3s snap_in_plane(vec3s position, vec3s normal, float step) {
    const int free_axis = main_axis(normal);
    vec3s snapped = position;
    for (int i = 0; i < 3; i++) {
        if (i != free_axis) snapped.raw[i] = carom_snap(position.raw[i], step);
    }
    snapped.raw[free_axis] -= v3_dot(v3_sub(snapped, position), normal) / normal.raw[free_axis];
    return snapped;
}

static carom_site site_on_surface(const carom_sighting *surface, float step) {
    carom_site site = {.position = snap_in_plane(surface->position, surface->normal, step), .normal = surface->normal};
    for (int i = 0; i < 3; i++) { /* a long cast leaves its rounding in the point */
        site.position.raw[i] = carom_snap(site.position.raw[i], 1e-4f);
    }
    return site;
}

static carom_site free_site(const carom_lens *lens, vec2s pointer, float step, const carom_site *from,
                            const carom_sighting *surface) {
    const bool on_ground = !from && (!lens->orthographic || main_axis(lens->forward) == 1);
    const vec3s normal = unit_along(on_ground ? 1 : main_axis(lens->forward));
    vec3s place = v3_zero();
    const bool on_plane = carom_lens_on_plane(lens, pointer, from ? from->position : v3_zero(), normal, &place);
    const float clearance = 0.01f;
    const bool in_the_way = !from || !on_plane || surface->depth < carom_lens_depth(lens, place) - clearance;
    if (!lens->orthographic && surface->thing.kind && in_the_way) return site_on_surface(surface, step);
    if (on_plane) return (carom_site){snap_in_plane(place, normal, step), on_ground ? normal : v3_zero(), 0, {""}};

    const float in_the_sky = 10; /* m */
    const carom_line line = carom_lens_line(lens, pointer);
    place = v3_add_scaled(line.origin, line.direction, in_the_sky);
    return (carom_site){.position =
                            v3(carom_snap(place.x, step), carom_snap(place.y, step), carom_snap(place.z, step))};
}

carom_site carom_editor_aim(const carom_editor *editor, const carom_lens *lens, vec2s pointer, float step,
                            const carom_site *from) {
    const carom_sighting surface = carom_sight_surface(editor->scene, lens, pointer);
    const float deepest = lens->orthographic ? INFINITY : surface.depth;
    const float preferred = from ? carom_lens_depth(lens, from->position) : carom_nearest_depth(lens);
    carom_site site;
    if (site_of_particle(editor, carom_sight_particle(editor->scene, lens, pointer, deepest, preferred).thing, &site)) {
        return site;
    }
    site = free_site(lens, pointer, step, from, &surface);
    /* The grid may lead onto a particle that the pointer is not near. */
    site_of_particle(editor, particle_at(editor->scene, site.position, 1.01f * CAROM_DEFAULT_PARTICLE_RADIUS), &site);
    return site;
}
