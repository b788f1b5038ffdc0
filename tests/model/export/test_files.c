/* What holds for every format: whole files or none, an untouched input, names that stay text, and the same bytes. */
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/export/prop.h"

/* As STEM.gltf, STEM-godot.glb and so on. */
static void export_all(const prop *exported, const char *stem, const char *name) {
    char path[256];
    (void)snprintf(path, sizeof path, "%s.gltf", stem);
    export_as(exported, path, (carom_export_options){.name = name});
    for (carom_export_target target = CAROM_EXPORT_OBJ; target < CAROM_EXPORT_TARGET_COUNT; target++) {
        (void)snprintf(path, sizeof path, "%s-%s%s", stem, carom_export_target_name(target),
                       carom_export_target_extension(target));
        export_as(exported, path, (carom_export_options){.target = target, .name = name});
    }
}

static void the_extension_must_suit_the_target(void **state) {
    assert_export_refused(*state, "out.stl", FOR(AUTO), "must end in .obj, .glb");
    assert_export_refused(*state, "out.fbx", FOR(AUTO), "for unreal or for unity");
    assert_export_refused(*state, "out.obj", FOR(GODOT), "must end in .glb or .gltf");
    export_as(*state, "OUT.GLTF", FOR(AUTO));
    assert_int_equal(*contents_of("OUT.GLTF", NULL), '{');
}

static void nonsense_is_refused(void **state) {
    const prop empty = {((prop *)*state)->model, carom_collision_model_create(NULL)};
    assert_export_refused(&empty, "out.glb", FOR(AUTO), "is empty");
    assert_export_refused(*state, "out.urdf", (carom_export_options){.mass = NAN}, "the mass is");
    assert_export_refused(*state, "missing/out.xml", FOR(AUTO), "missing/out.xml: cannot write it");
    carom_collision_model_destroy(empty.collision);
}

static void the_input_is_never_overwritten_by_any_name(void **state) {
    assert_int_equal(symlink("prop.obj", "link.glb"), 0);
    assert_int_equal(link("prop.mtl", "hard.obj"), 0);
    assert_export_refused(*state, "./prop.obj", FOR(AUTO), "is the input");
    assert_export_refused(*state, "link.glb", FOR(AUTO), "is the input");
    assert_export_refused(*state, "hard.obj", FOR(AUTO), "is part of the input");
}

static void a_side_file_never_overwrites_part_of_the_input(void **state) {
    prop exported = *(prop *)*state;
    write_gltf_box("scene.gltf", v3_all(1), "0", "{\"mesh\": 0}", "");
    exported.model = load("scene.gltf");
    assert_export_refused(&exported, "box.gltf", FOR(AUTO), "box.bin: is part of the input");

    export_as(*state, "out.urdf", FOR(AUTO));
    exported.model = load("out_urdf/visual_00.obj");
    assert_export_refused(&exported, "out.urdf", FOR(AUTO), "visual_00.obj: is the input");

    write_text("other.mtl", "newmtl skin\nmap_Kd out_urdf/texture_00.png\n");
    write_text("other.obj", "mtllib other.mtl\nusemtl skin\n" TETRAHEDRON_VERTICES TETRAHEDRON_FACES);
    exported.model = load("other.obj");
    assert_export_refused(&exported, "out.urdf", FOR(AUTO), "texture_00.png: is part of the input");
}

static void a_failure_part_way_leaves_the_old_files(void **state) {
    write_text("out.xml", "old");
    write_text("out_mujoco/part_00.obj", "old");
    assert_int_equal(mkdir("out_mujoco/texture_00.png", 0700), 0);
    assert_export_refused(*state, "out.xml", FOR(AUTO), "texture_00.png: cannot write it");
}

static void a_full_disk_leaves_nothing(void **state) {
    const prop *exported = *state;
    const uint64_t before = fingerprint(".");
    struct rlimit old;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &old), 0);
    (void)signal(SIGXFSZ, SIG_IGN);

    /* Enough for each of the meshes, but not for the file that names them. */
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1200, old.rlim_max}), 0);
    carom_error error;
    const bool written = carom_export(exported->model, exported->collision, "out.urdf", NULL, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &old), 0);
    assert_false(written);
    assert_mentions(error.message, "out.urdf: cannot write it");
    assert_int_equal(fingerprint("."), before);
}

static void names_stay_text_and_steer_no_path(void **state) {
    assert_int_equal(mkdir("plain", 0700), 0);
    const uint64_t before = fingerprint(".");
    export_all(*state, "plain/out", "../a<b>&\"%s\\\n\xE9");
    assert_mentions(contents_of("plain/out-urdf.urdf", NULL), "name=\"../a&lt;b&gt;&amp;&quot;%s\\_\xC3\xA9\"");
    assert_mentions(contents_of("plain/out.gltf", NULL), "\"../a<b>&\\\"%s\\\\\\n\xC3\xA9\"");
    assert_int_equal(load("plain/out.gltf")->collision->part_count, PROP_PARTS);
    assert_null(strpbrk(load("plain/out-unity.fbx")->textures[0].name, "/\\"));

    assert_int_equal(system("rm -r plain/*"), 0);
    assert_int_equal(fingerprint("."), before);
}

static void a_model_named_like_a_collider_stays_visible(void **state) {
    export_as(*state, "out.fbx", (carom_export_options){.target = CAROM_EXPORT_UNREAL, .name = "UCX_crate"});
    assert_int_equal(load("out.fbx")->triangle_count, 5);
    assert_int_equal(load("out.fbx")->collision->part_count, PROP_PARTS);
}

static void unicode_and_spaces_in_a_path_survive(void **state) {
    assert_int_equal(mkdir("Mes modèles", 0700), 0);
    export_all(*state, "Mes modèles/椅子 #2", "椅子 2");
    assert_mentions(contents_of("Mes modèles/椅子 #2.gltf", NULL), "\"%E6%A4%85%E5%AD%90%20%232.bin\"");
    assert_int_equal(load("Mes modèles/椅子 #2.gltf")->collision->part_count, PROP_PARTS);
    assert_string_equal(load("Mes modèles/椅子 #2-unreal.fbx")->meshes[0].name, "椅子 2");
    assert_mentions(contents_of("Mes modèles/椅子 #2-mujoco.xml", NULL), "\"椅子 #2-mujoco_mujoco/part_00.obj\"");
    load("Mes modèles/椅子 #2-mujoco_mujoco/part_00.obj");
}

static void a_decimal_comma_changes_no_byte(void **state) {
    assert_int_equal(mkdir("plain", 0700) | mkdir("german", 0700), 0);
    export_all(*state, "plain/out", NULL);

    char folder[1024];
    assert_int_equal(system("localedef -i de_DE -f ISO-8859-1 ./de_DE"), 0);
    setenv("LOCPATH", getcwd(folder, sizeof folder), 1);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
    export_all(*state, "german/out", NULL);
    const float radius = load("german/out.gltf")->collision->parts[PROP_SPHERE].radius;
    (void)setlocale(LC_ALL, "C");

    assert_near(radius, 0.25, 1e-6);
    assert_int_equal(fingerprint("german"), fingerprint("plain"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        prop_test(the_extension_must_suit_the_target),
        prop_test(nonsense_is_refused),
        prop_test(the_input_is_never_overwritten_by_any_name),
        prop_test(a_side_file_never_overwrites_part_of_the_input),
        prop_test(a_failure_part_way_leaves_the_old_files),
        prop_test(a_full_disk_leaves_nothing),
        prop_test(names_stay_text_and_steer_no_path),
        prop_test(a_model_named_like_a_collider_stays_visible),
        prop_test(unicode_and_spaces_in_a_path_survive),
        prop_test(a_decimal_comma_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
