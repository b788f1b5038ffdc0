/* Particles, and sticks in the colour of their load. */
#include "render/gather.h"

enum {
    PARTICLE_COLOR = 0x4A505A,
    PIN_COLOR = 0xF0B43E,
    FASTENED_COLOR = 0x3AA098,
    STICK_COLOR = 0xCFCBC0,
    QUIET_COLOR = 0x9A9A96,
    MUSCLE_COLOR = 0xD9A0C4,
    TENSION_COLOR = 0x1E6BFF,
    COMPRESSION_COLOR = 0xF2301E,
};

/* A stick with no radius of its own is drawn a little thinner than its particles, so that they show as joints. */
static const float SLIMMING = 0.75f, QUIET_SLIMMING = 0.3f;

static bool add_beads(carom_gathering *gather, carom_lattice *lattice) {
    lattice->beads.count = 0;
    for (carom_particle particle = carom_particle_next(gather->world, (carom_particle){0}); particle.generation != 0;
         particle = carom_particle_next(gather->world, particle)) {
        if (!carom_resize(&gather->renderer->heap, &lattice->beads, (size_t)particle.slot + 1)) return false;
        const vec3s position = carom_scene_particle_position(gather->scene, particle, gather->blend);
        lattice->beads.items[particle.slot] = (carom_bead){.position = position, .parent = particle.slot};
        gather->lowest = min_of(gather->lowest, position.y);
    }
    return true;
}

static void cover_beads(const carom_gathering *gather, carom_lattice *lattice) {
    carom_skin_desc desc;
    for (carom_skin skin = carom_scene_next_skin(gather->scene, (carom_skin){0});
         carom_scene_get_skin(gather->scene, skin, &desc, NULL); skin = carom_scene_next_skin(gather->scene, skin)) {
        for (size_t i = 0; !desc.show_structure && i < desc.particle_count; i++) {
            if (carom_particle_exists(gather->world, desc.particles[i])) {
                lattice->beads.items[desc.particles[i].slot].covered = true;
            }
        }
    }
}

static carom_bead *structure_of(carom_lattice *lattice, uint32_t slot) {
    carom_bead *beads = lattice->beads.items;
    while (beads[slot].parent != slot) {
        beads[slot].parent = beads[beads[slot].parent].parent;
        slot = beads[slot].parent;
    }
    return &beads[slot];
}

static float slimming_of(const carom_stick_desc *stick) {
    if (stick->ghost) return QUIET_SLIMMING;
    return stick->radius > 0 ? 1 : SLIMMING;
}

static bool add_strut(carom_renderer *renderer, carom_stick stick, const carom_stick_info *info) {
    const carom_stick_desc *desc = &info->desc;
    const bool quiet = desc->ghost || (desc->limit != CAROM_STICK_EXACT && info->force == 0);
    const uint32_t resting_color = quiet ? QUIET_COLOR : STICK_COLOR;
    const carom_strut strut = {
        .a = desc->a.slot,
        .b = desc->b.slot,
        .radius = info->radius * slimming_of(desc),
        .force = info->force,
        .break_force = desc->break_force,
        .color = desc->muscle.amplitude > 0 ? MUSCLE_COLOR : resting_color,
        .highlighted = carom_is_highlighted(&renderer->highlights, CAROM_HIGHLIGHT_STICK, stick.slot, stick.generation),
    };
    carom_bead *kept = structure_of(&renderer->lattice, strut.a), *joined = structure_of(&renderer->lattice, strut.b);
    kept->peak = max_of(max_of(kept->peak, joined->peak), fabsf(strut.force));
    joined->parent = kept->parent;
    return carom_add_item(&renderer->heap, &renderer->lattice.struts, strut);
}

/* Going by particles never looks at the sticks under a skin. A stick is taken from its first end that is uncovered. */
static bool add_struts(carom_gathering *gather, carom_particle particle) {
    carom_renderer *renderer = gather->renderer;
    carom_stick_info info;
    for (carom_stick stick = carom_stick_next_at(gather->world, particle, (carom_stick){0});
         carom_stick_get(gather->world, stick, &info, NULL);
         stick = carom_stick_next_at(gather->world, particle, stick)) {
        const bool ours = info.desc.a.slot == particle.slot || renderer->lattice.beads.items[info.desc.a.slot].covered;
        if (ours && !info.desc.broken && !add_strut(renderer, stick, &info)) return false;
    }
    return true;
}

static uint32_t color_of(const carom_particle_desc *particle) {
    if (particle->pinned) return PIN_COLOR;
    return particle->body.generation != 0 ? FASTENED_COLOR : PARTICLE_COLOR;
}

static bool place_particle(carom_gathering *gather, carom_particle particle) {
    carom_renderer *renderer = gather->renderer;
    carom_particle_info info;
    if (!carom_particle_get(gather->world, particle, &info, NULL)) return true;
    const carom_particle_desc *desc = &info.desc;

    /* A force far below a particle's weight is rounding, and gets no colour. */
    carom_bead *structure = structure_of(&renderer->lattice, particle.slot);
    structure->peak = max_of(structure->peak, 2 * desc->mass);

    carom_paint paint = carom_plain_paint(color_of(desc));
    if (info.asleep && renderer->options.tint_sleeping) paint.style |= CAROM_PAINT_ASLEEP;
    if (carom_is_highlighted(&renderer->highlights, CAROM_HIGHLIGHT_PARTICLE, particle.slot, particle.generation)) {
        paint.style |= CAROM_PAINT_HIGHLIGHTED;
    }
    const vec3s position = renderer->lattice.beads.items[particle.slot].position;
    if (desc->pinned) return carom_gather_block(gather, position, 1.15f * desc->radius, paint);
    return carom_gather_ball(gather, position, desc->radius, paint);
}

static uint8_t mix_bytes(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + share * (float)(to - from) + 0.5f);
}

static carom_paint paint_for_load(const carom_strut *strut, float peak) {
    const float load = min_of(fabsf(strut->force) / (strut->break_force > 0 ? strut->break_force : peak), 1);
    const float share = load * (2 - load); /* so that light loads show too */
    const carom_paint rest = carom_plain_paint(strut->color);
    const carom_paint full = carom_plain_paint(strut->force > 0 ? TENSION_COLOR : COMPRESSION_COLOR);
    return (carom_paint){
        mix_bytes(rest.red, full.red, share),
        mix_bytes(rest.green, full.green, share),
        mix_bytes(rest.blue, full.blue, share),
        (uint8_t)(CAROM_PATTERN_NONE | (strut->highlighted ? CAROM_PAINT_HIGHLIGHTED : 0)),
    };
}

static bool place_struts(carom_gathering *gather, carom_lattice *lattice) {
    for (size_t i = 0; i < lattice->struts.count; i++) {
        const carom_strut *strut = &lattice->struts.items[i];
        const carom_paint paint = paint_for_load(strut, structure_of(lattice, strut->a)->peak);
        const vec3s from = lattice->beads.items[strut->a].position, to = lattice->beads.items[strut->b].position;
        if (!carom_gather_rod(gather, from, to, strut->radius, paint)) return false;
    }
    return true;
}

bool carom_gather_structures(carom_gathering *gather) {
    const carom_render_options *options = &gather->renderer->options;
    carom_lattice *lattice = &gather->renderer->lattice;
    if (!add_beads(gather, lattice)) return false;
    if (!options->hide_skins && !options->show_covered) cover_beads(gather, lattice);
    lattice->struts.count = 0;
    for (carom_particle particle = carom_particle_next(gather->world, (carom_particle){0}); particle.generation != 0;
         particle = carom_particle_next(gather->world, particle)) {
        if (lattice->beads.items[particle.slot].covered) continue;
        if (!place_particle(gather, particle) || !add_struts(gather, particle)) return false;
    }
    return place_struts(gather, lattice);
}
