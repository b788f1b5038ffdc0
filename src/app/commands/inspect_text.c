#include <stdio.h>

#include <cglm/struct.h>

#include <carom/body.h>

#include "app/commands/inspect.h"
#include "base/count.h"

static const double density = CAROM_DEFAULT_DENSITY;

/* Names come from the file, and a control character in one would be a command to the terminal. */
static void print_name(const char *name) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        putchar(*at < ' ' || *at == 0x7F ? '?' : *at);
    }
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Leaves out rounding noise, which would read as "-4.371e-08" where the model has 0. */
static void print_triple(const char *before, vec3s values, const char *between, float size) {
    for (int axis = 0; axis < 3; axis++) {
        printf("%s%.5g", axis == 0 ? before : between, fabsf(values.raw[axis]) > 1e-6f * size ? values.raw[axis] : 0);
    }
}

static void print_pose(vec3s center, versors rotation, float size) {
    print_triple(" at (", center, ", ", size);
    putchar(')');
    const vec3s axis = {{rotation.x, rotation.y, rotation.z}};
    if (glms_vec3_norm(axis) < 1e-5f) return;
    printf(", turned %.4g degrees", glm_deg(glms_quat_angle(rotation)));
    print_triple(" about (", glms_vec3_normalize(axis), ", ", 100);
    putchar(')');
}

static void print_volumes(const carom_volume_set *volumes) {
    const float size = volumes->sphere.radius;
    print_triple("  size       ", glms_vec3_sub(volumes->aabb.max, volumes->aabb.min), " x ", size);
    print_triple(" m\n  aabb       (", volumes->aabb.min, ", ", size);
    print_triple(") to (", volumes->aabb.max, ", ", size);
    printf(")\n  sphere     radius %.5g", volumes->sphere.radius);
    print_pose(volumes->sphere.center, glms_quat_identity(), size);
    print_triple("\n  obb        ", volumes->obb.size, " x ", size);
    print_pose(volumes->obb.center, volumes->obb.rotation, size);
    printf("\n  capsule    radius %.5g, height %.5g", volumes->capsule.radius, volumes->capsule.height);
    print_pose(volumes->capsule.center, volumes->capsule.rotation, size);
    printf("\n  hull       %zu vert%s, %zu faces\n", volumes->hull.vertex_count,
           volumes->hull.vertex_count == 1 ? "ex" : "ices", volumes->hull.face_count);
}

static void print_tightness(const carom_measured *measured) {
    for (carom_volume_type type = CAROM_VOLUME_AABB; type < CAROM_VOLUME_TYPE_COUNT; type++) {
        const double tightness = carom_volume_tightness(measured->volumes, type, &measured->solid);
        printf("  %-10s %-8s %5.1f%% of %.5g m^3\n", type == CAROM_VOLUME_AABB ? "tightness" : "",
               carom_volume_type_name(type), 100 * tightness, measured->volumes->volume[type]);
    }
}

static void print_solid(const carom_mesh_solid *solid, float size) {
    if (!solid->exists) {
        puts("  volume     none, as the surface bounds no solid; tightness goes by the hull");
        return;
    }
    printf("  volume     %.5g m^3, which is %.5g kg at %g kg/m^3\n", solid->volume, density * solid->volume, density);
    print_triple("  centre     (", solid->center, ", ", size);
    puts(")");
    const double noise = 1e-6 * (solid->inertia[0][0] + solid->inertia[1][1] + solid->inertia[2][2]);
    for (int row = 0; row < 3; row++) {
        printf("  %-9s", row == 0 ? "inertia" : "");
        for (int column = 0; column < 3; column++) {
            const double value = solid->inertia[row][column];
            printf(" % -*.5g", row > 0 && column == 2 ? 0 : 11, fabs(value) > noise ? density * value : 0);
        }
        puts(row == 0 ? " kg m^2" : "");
    }
}

static void print_defects(const carom_mesh_defects *defects) {
    const struct {
        size_t count;
        const char *name;
    } kinds[] = {
        {defects->open_edges, "open edge"},
        {defects->inverted_pieces, "inverted piece"},
        {defects->flipped_edges, "flipped edge"},
        {defects->degenerate_triangles, "degenerate triangle"},
        {defects->pieces > 1 ? defects->pieces : 0, "disconnected piece"},
    };
    bool any = false;
    printf("  defects    ");
    for (size_t i = 0; i < CAROM_COUNT(kinds); i++) {
        if (kinds[i].count == 0) continue;
        printf("%s%zu %s%s", any ? ", " : "", kinds[i].count, kinds[i].name, plural(kinds[i].count));
        any = true;
    }
    puts(any ? "" : "none");
}

static void print_measures(const carom_measured *measured) {
    printf("  triangles  %zu\n", measured->triangle_count);
    print_volumes(measured->volumes);
    print_tightness(measured);
    print_solid(&measured->solid, measured->volumes->sphere.radius);
    print_defects(&measured->defects);
}

static void print_units(const carom_model *model) {
    if (model->file_unit > 0) {
        printf("  units      %g m, as the file declares\n", model->file_unit);
    } else if (model->scale == 1) {
        puts("  units      unknown, so taken as metres; use --scale 0.001 for mm, 0.01 for cm or 0.0254 for inches");
    } else {
        printf("  units      %g m, from --scale\n", model->scale);
    }
    printf("  scale      %g\n", model->scale);
    if (model->up != CAROM_UP_Y) printf("  up         %s, turned to y\n", carom_up_axis_name(model->up));
}

bool carom_inspect_print_text(const carom_model *model, const carom_measures *measures) {
    print_name(model->path);
    printf(": %zu mesh%s, %zu material%s\n", model->mesh_count, model->mesh_count == 1 ? "" : "es",
           model->material_count, plural(model->material_count));
    print_measures(&measures->whole);
    print_units(model);
    for (size_t i = 0; i < model->mesh_count && model->mesh_count > 1; i++) {
        const carom_model_mesh *mesh = &model->meshes[i];
        printf("\nmesh %zu: ", i + 1);
        print_name(mesh->name);
        printf("\n  material   ");
        print_name(mesh->material->name);
        putchar('\n');
        print_measures(&measures->meshes[i]);
    }
    return !ferror(stdout);
}
