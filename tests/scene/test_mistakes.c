/* Every mistake in a scene file is refused with the file, the place and the cause. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "scene/desk.h"

#define BALL "'shapes': {'ball': {'type': 'sphere', 'radius': 1}}"
#define BODY(fields) "{" BALL ", 'bodies': [{'shape': 'ball'}, {'shape': 'ball', " fields "}]}"
#define SHAPE(fields) "{'shapes': {'it': {" fields "}}}"
#define JOINT(fields)                                                                                                  \
    "{" BALL ", 'bodies': [{'name': 'door', 'shape': 'ball'}, {'name': 'post', 'shape': 'ball'}], 'joints': [{" fields \
    "}]}"
#define HINGE(fields) JOINT("'type': 'hinge', 'a': 'door', 'b': 'post', 'anchor': [0, 0, 0]" fields)
#define TEN_TIMES(text) text text text text text text text text text text

typedef struct mistake {
    const char *json, *message;
} mistake;

static void assert_refused(const char *path, const char *message) {
    carom_error error = {0};
    assert_null(carom_scene_load(path, NULL, &error));
    assert_int_not_equal(error.status, CAROM_OK);
    assert_mentions(error.message, path);
    assert_mentions(error.message, message);
    assert_null(carom_scene_load(path, NULL, NULL));
}

static void assert_all_refused(const mistake *mistakes) {
    for (; mistakes->json; mistakes++) {
        put_json("bad.json", mistakes->json);
        assert_refused("bad.json", mistakes->message);
    }
}

static void files_that_are_not_scenes(void **state) {
    (void)state;
    assert_refused("absent.json", "No such file");
    put_folder("folder.json");
    assert_refused("folder.json", "Is a directory");
    assert_all_refused((const mistake[]){
        {"", "empty"},
        {"\xFF\xFE{", "UTF-16"},
        {"{'bodies': [{'name': '\xE9t\xE9'}]}", "not UTF-8"},
        {"{\n  'bodies': [\n", "bad.json:3:"},
        {"{\r\n 'world':\r\n}", "bad.json:3:1: not valid JSON"},
        {"{'world': {'timestep': NaN}}", "bad.json:1:24: not valid JSON: expected a value, but found 'NaN'"},
        {"{'é': [1 2]}", "bad.json:1:10: not valid JSON: expected ',' or ']', but found '2'"},
        {"{\r'a: 1,\r'b': 2}", "bad.json:2:1: not valid JSON: this text has no closing quote"},
        {"{'a': [,]}", "expected a value, but found ','"},
        {"{} /* the end", "bad.json:1:4: not valid JSON: this comment is never closed"},
        {"{} {}", "expected the end of the file"},
        {"{'a\\u0000': 1}", "may not have a zero"},
        {"{'a\\uD83D': 1}", "half a character"},
        {"{'world': {'timestep': 1e999}}", "overflow"},
        {"{'world': {},\n'world': {}}", "bad.json:2:1: not valid JSON: duplicate"},
        {"[1, 2]", "the file is a list of 2; it must be an object"},
        {"{'format': 'gltf'}", "format is \"gltf\"; it must be \"carom-scene\""},
        {"{'novelty': 1, 'version': 2}", "version is 2, which needs a newer carom"},
        {0},
    });
}

static void misspellings_suggest_the_nearest_word(void **state) {
    (void)state;
    assert_all_refused((const mistake[]){
        {"{'bodys': []}", "bodys is not a known key; did you mean \"bodies\"?"},
        {BODY("'postion': [0, 0, 0]"), "bodies[1].postion is not a known key; did you mean \"position\"?"},
        {BODY("'Colour': [0, 0, 0]"), "did you mean \"color\"?"},
        {BODY("'vel': [0, 0, 0]"), "did you mean \"velocity\"?"},
        {BODY("'type': 'statci'"), "bodies[1].type is \"statci\"; did you mean \"static\"?"},
        {BODY("'type': 'ghost'"), "it must be \"dynamic\", \"static\" or \"kinematic\""},
        {SHAPE("'type': 'sphere', 'raduis': 1"), "shapes.it.raduis is not a known key; did you mean \"radius\"?"},
        {SHAPE("'tpye': 'sphere', 'radius': 1"), "did you mean \"type\"?"},
        {"{" BALL ", 'bodies': [{'shape': 'bal'}]}", "did you mean \"ball\"?"},
        {"{'forces': [{'type': 'magnet'}]}", "forces[0].type is \"magnet\"; did you mean \"magnetic\"?"},
        {HINGE(", 'motor': {'max_force': 1}"), "joints[0].motor.max_force is not a known key"},
        {0},
    });
}

static void values_of_the_wrong_kind_or_size(void **state) {
    (void)state;
    assert_all_refused((const mistake[]){
        {SHAPE("'type': 'sphere', 'radius': -0.5"), "shapes.it.radius is -0.5; it must be above 0"},
        {SHAPE("'type': 'sphere'"), "shapes.it.radius is missing; it must be a number, in m"},
        {SHAPE("'type': 'box', 'size': [1, 0, 1]"), "shapes.it.size[1] is 0; it must be above 0"},
        {SHAPE("'type': 'box', 'radius': 1"), "shapes.it.radius does not apply to the type \"box\""},
        {BODY("'mass': 0"), "bodies[1].mass is 0; it must be above 0"},
        {BODY("'mass': 1e-60"), "bodies[1].mass is too small"},
        {BODY("'mass': '2'"), "bodies[1].mass is \"2\"; it must be a number, in kg"},
        {BODY("'mass': 1, 'density': 1"), "bodies[1] has both a mass and a density"},
        {BODY("'position': [0, 1e39, 0]"), "bodies[1].position[1] is 1e+39"},
        {BODY("'position': [0, 1]"), "bodies[1].position is a list of 2"},
        {BODY("'rotation': [0, 0, 0, 0]"), "bodies[1].rotation is not a rotation"},
        {BODY("'restitution': 1.5"), "from 0 to 1"},
        {BODY("'layers': 4294967296"), "bodies[1].layers is 4294967296"},
        {BODY("'inertia': [1, 0, 1]"), "bodies[1].inertia[1]"},
        {BODY("'visible': 0"), "true or false"},
        {BODY("'name': null"), "bodies[1].name is null"},
        {"{'bodies': {}}", "bodies is an object; it must be a list"},
        {"{'bodies': [{}]}", "bodies[0].shape is missing"},
        {"{'world': {'substeps': 2.5}}", "world.substeps is 2.5; it must be a whole number"},
        {"{'camera': {'position': [0, 0, 0]}}", "camera has its target at its own position"},
        {0},
    });
}

static void shapes_that_cannot_be(void **state) {
    (void)state;
    put_file("notes.obj", "");
    assert_all_refused((const mistake[]){
        {SHAPE("'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]"), "shapes.it: "},
        {SHAPE("'type': 'mesh', 'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 0]], 'triangles': [[0, 1, 3]]"),
         "shapes.it.triangles[0][2] is 3, but there are only 3 vertices"},
        {SHAPE("'type': 'compound', 'parts': [{'shape': 'it'}]"), "shapes.it.parts[0].shape must be convex"},
        {SHAPE("'type': 'model', 'file': 'gone.obj'"), "shapes.it.file: gone.obj"},
        {"{'models': [{'file': 'notes.obj'}]}", "models[0].file: notes.obj"},
        {"{'bodies': [{'shape': {'type': 'mesh', 'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "
         "'triangles': [[0, 1, 2]]}}]}",
         "bodies[0]: "},
        {0},
    });
}

static void names_and_joints_that_do_not_fit(void **state) {
    (void)state;
    assert_all_refused((const mistake[]){
        {"{" BALL ", 'bodies': [{'name': '%s', 'shape': 'ball'}, {'name': '%s', 'shape': 'ball'}]}",
         "bodies[1].name is \"%s\", which is already the name of bodies[0]"},
        {JOINT("'type': 'ball', 'a': 'door', 'b': 'wall', 'anchor': [0, 0, 0]"),
         "joints[0].b is \"wall\", but none of the bodies has that name"},
        {JOINT("'type': 'ball', 'a': 'door', 'b': 'door', 'anchor': [0, 0, 0]"), "joints[0]: "},
        {JOINT("'type': 'distance', 'a': 'door', 'b': 'post', 'anchor': [0, 0, 0]"), "joints[0].anchor_b is missing"},
        {HINGE(""), "joints[0].axis is missing"},
        {HINGE(", 'axis': [0, 0, 0]"), "joints[0].axis is zero"},
        {HINGE(", 'limits': [1, -1]"), "joints[0].limits has its low end above its high end"},
        {0},
    });
}

static void a_message_is_printable_whatever_the_file_holds(void **state) {
    (void)state;
    assert_all_refused((const mistake[]){
        {"{'\\u001B[2J': 1}", "?[2J is not a known key"},
        {"{'format': 'x" TEN_TIMES(TEN_TIMES("é")) "'}",
         "é?\"; it must be"}, /* quoted only to the middle of a letter */
        {0},
    });
}

/* Writes `part` many times over, between `start` and `end`. */
static void put_repeated(const char *path, const char *start, const char *part, size_t count, const char *end) {
    FILE *file = fopen(path, "w");
    fputs(start, file);
    for (size_t i = 0; i < count; i++) {
        fputs(part, file);
    }
    fputs(end, file);
    assert_int_equal(fclose(file), 0);
}

static void files_beyond_the_limits(void **state) {
    (void)state;
    put_repeated("bad.json", "\n", "[", 33, "");
    assert_refused("bad.json", "bad.json:2:34: the file has more than 32 levels of nesting");
    put_repeated("bad.json", "[", TEN_TIMES("{},"), 800000, "]");
    assert_refused("bad.json", "more than 8000000 lists and objects");
    assert_int_equal(truncate("bad.json", 256 << 20), 0);
    assert_refused("bad.json", "it must be under 256 MiB");
    put_repeated("bad.json", "{\"lamps\": [{\"name\": \"", "n", 4097, "\"}]}");
    assert_refused("bad.json", "lamps[0].name is too long");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    put_json("bad.json", "{'structures': [{'file': 'pipe'}]}");
    assert_refused("bad.json", "it must be the name of a regular file");
}

static void structures_are_counted_before_any_is_made(void **state) {
    (void)state;
    put_repeated("dust.json", "{\"format\": \"carom-structure\", \"particles\": [", "{},", 1000, "]}");
    put_repeated("bad.json", "{\"structures\": [", "\"dust.json\",", 5000, "]}");
    assert_refused("bad.json",
                   "structures[1000] brings the placed structures to too many things; the limit is 1000000");
    put_repeated("bad.json", "{\"structures\": [", "{\"builder\": \"cloth\", \"columns\": 1000, \"rows\": 600},", 2,
                 "]}");
    assert_refused("bad.json", "structures[1] brings");
    put_repeated("bad.json", "{\"structures\": [", "{\"builder\": \"box\"},", 120000, "]}");
    assert_refused("bad.json", "structures[111111] brings");
    put_repeated("bad.json", "{\"structures\": [{\"builder\": \"box\", \"name\": \"", "n", 256, "\"}]}");
    assert_refused("bad.json", "structures[0].name has too many bytes");
}

/* Each makes bounds that overflow. A step may fail, but must not go looking for things that are not there. */
static void absurd_numbers_do_no_more_than_stop_the_run(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "{'structures': [{'builder': 'box'}, {'builder': 'cloth', 'columns': 2, 'rows': 2, 'radius': 3.4e38}]}",
        "{'world': {'timestep': 1e30}, 'structures': [{'builder': 'cloth', 'columns': 5, 'rows': 5}]}",
        "{'world': {'timestep': 1e30}, 'particles': [{'velocity': [1e9, 1e9, 1e9]}, {'velocity': [-1e9, -1e9, -1e9]}],"
        " 'bodies': [{'type': 'static', 'shape': {'type': 'mesh', 'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 1]],"
        " 'triangles': [[0, 1, 2]]}}, {'shape': {'type': 'sphere', 'radius': 1}, 'velocity': [1e9, 1e9, 1e9]}]}",
        "{'particles': [{'radius': 3.4e38}], 'bodies': [{'type': 'static', 'shape': {'type': 'mesh',"
        " 'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 1]], 'triangles': [[0, 1, 2]]}}]}",
    };
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        carom_scene *scene = scene_from(scenes[i]);
        const uint64_t before = hash_of(scene);
        carom_error error;
        if (!carom_scene_step(scene, &error)) {
            assert_int_equal(error.status, CAROM_ERROR_NOT_FINITE);
            assert_int_equal(hash_of(scene), before);
        }
        carom_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(files_that_are_not_scenes),
        desk_test(misspellings_suggest_the_nearest_word),
        desk_test(values_of_the_wrong_kind_or_size),
        desk_test(shapes_that_cannot_be),
        desk_test(names_and_joints_that_do_not_fit),
        desk_test(a_message_is_printable_whatever_the_file_holds),
        desk_test(files_beyond_the_limits),
        desk_test(structures_are_counted_before_any_is_made),
        desk_test(absurd_numbers_do_no_more_than_stop_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
