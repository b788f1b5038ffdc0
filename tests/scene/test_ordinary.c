/* Files as people really save them give what the clean files give. */
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "model/io/encoding.h"
#include "scene/desk.h"
#include "scene/io/json_parser.h"

/* Each ' stands for ", and each ^ for a place where JSON has nothing but a person might. */
static const char *const clean_files[][2] = {
    {"scene.json", "{'shapes': {'bille dorée': {'type': 'sphere', 'radius': 0.5^}},\n"
                   "'bodies': [{'name': '球 1', 'shape': 'bille dorée', 'position': [9, 0, 0^]}^],\n"
                   "'structures': [{'file': 'arm.json'}], 'vehicles': [{'route_file': 'lap.json'}]^}\n"},
    {"arm.json", "{'format': 'carom-structure', 'particles': [{'name': 'é', 'position': [0, 5, 0]}^],\n"
                 "'scripts': ['kick.lua'^]}\n"},
    {"lap.json", "{'format': 'carom-route', 'version': 1,\n'points': [[0, 0, -9], [9, 0, 9]^]}\n"},
    {"kick.lua", "-- à droite\nfunction on_start() scene.find('é').velocity = vector(3, 0, 0) end\n"},
};

typedef struct habit {
    const char *encoding, *start, *line_end, *before_closing;
} habit;

static void put_by_habit(const char *path, const char *clean, habit way) {
    char text[1024], bytes[4096];
    FILE *draft = fmemopen(text, sizeof text, "w");
    fputs(way.start, draft);
    for (const char *at = clean; *at; at++) {
        const char letter[] = {*at == '\'' ? '"' : *at, '\0'};
        fputs(*at == '\n' ? way.line_end : *at == '^' ? way.before_closing : letter, draft);
    }
    fclose(draft);

    char *from = text, *to = bytes;
    size_t unread = strlen(text), room = sizeof bytes;
    iconv_t converter = iconv_open(way.encoding, "UTF-8");
    assert_int_equal(iconv(converter, &from, &unread, &to, &room), 0);
    iconv_close(converter);
    FILE *file = fopen(path, "wb");
    fwrite(bytes, 1, sizeof bytes - room, file);
    assert_int_equal(fclose(file), 0);
}

static const char *outcome_by_habit(habit way) {
    for (size_t i = 0; i < sizeof clean_files / sizeof *clean_files; i++) {
        put_by_habit(clean_files[i][0], clean_files[i][1], way);
    }
    carom_scene *scene = scene_at("scene.json");
    take_steps(scene, 1);
    save_to(scene, "saved.json");
    carom_scene_destroy(scene);
    char *saved = (char *)file_text("saved.json");
    *strstr(saved, "\"scripts\"") = '\0'; /* which have a digest of their text */
    return saved;
}

static void encodings_line_ends_comments_and_commas_change_nothing(void **state) {
    (void)state;
    const char *clean = outcome_by_habit((habit){"UTF-8", "", "\n", ""});
    assert_mentions(clean, "\"velocity\": [3");
    assert_mentions(clean, "球 1");
    static const habit habits[] = {
        {"UTF-8", "\uFEFF", "\r\n", ""},     {"UTF-8", "", "\r", " // [no more]\r"}, {"UTF-8", "", "\n", ", /* ,} */"},
        {"UTF-16LE", "\uFEFF", "\r\n", ","}, {"UTF-16BE", "\uFEFF", "\n", ""},       {"UTF-16LE", "", "\n", ""},
        {"UTF-16BE", "", "\n", ""},          {"UTF-32LE", "\uFEFF", "\n", ""},
    };
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++) {
        assert_string_equal(outcome_by_habit(habits[i]), clean);
    }
}

static void put_scene_with_script(const char *path) {
    char json[256];
    (void)snprintf(json, sizeof json, "{'scripts': ['%s']}", path);
    put_json("scene.json", json);
}

static void a_path_is_found_however_it_was_typed(void **state) {
    (void)state;
    put_folder("Scripts");
    put_folder("Scripts/user");
    put_file("Scripts/user/th\u00E9 vert.lua", "");
    static const char *const paths[] = {
        "Scripts\\\\user\\\\th\u00E9 vert.lua", /* as JSON wants backslashes */
        ".\\Scripts\\user\\th\u00E9 vert.lua",  /* as Windows shows them, before letters that JSON has escapes for */
        "scripts/USER/TH\u00C9 VERT.LUA", "Scripts/user/the\u0301 vert.lua", /* as macOS may spell it */
    };
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        put_scene_with_script(paths[i]);
        carom_scene *scene = scene_at("scene.json");
        save_to(scene, "saved.json");
        assert_mentions(file_text("saved.json"), "\"Scripts/user/th\u00E9 vert.lua\"");
        carom_scene_destroy(scene);
    }
}

static void what_is_ambiguous_is_refused(void **state) {
    (void)state;
    carom_error error;
    put_file("Go.lua", "");
    put_file("GO.lua", "");
    put_scene_with_script("go.lua");
    assert_null(carom_scene_load("scene.json", NULL, &error));
    assert_mentions(error.message, "go.lua: cannot read it: No such file");

    put_json("scene.json",
             "{'shapes': {'d\u00E9': {'type': 'sphere', 'radius': 1}}, 'bodies': [{'shape': 'de\u0301'}]}");
    assert_null(carom_scene_load("scene.json", NULL, &error));
    assert_mentions(error.message, "whose accents are encoded in another way");
}

static void names_are_alike_only_by_case_and_encoding(void **state) {
    (void)state;
    assert_true(carom_names_alike("\u00C5ngstr\u00F6m \u00D8", "a\u030ANGSTRO\u0308M \u00F8"));
    static const char *const unlike[][2] = {
        {"\u00E9", "\u00E8"}, {"\u00E9", "e"}, {"\u00DF", "\u00FF"}, {"\u00D7", "\u00F7"}, {"椅", "球"}, {"a\xC3", "a"},
    };
    for (size_t i = 0; i < sizeof unlike / sizeof *unlike; i++) {
        assert_false(carom_names_alike(unlike[i][0], unlike[i][1]));
    }
}

static void strict_json_is_read_as_jansson_reads_it(void **state) {
    (void)state;
    const char *text =
        "{\"numbers\": [0, -0.5, 12e3, 1.25E-2, 0.1, 1e+0, 4.9e-324, 1e-99999999999, 1.7976931348623157e308,"
        "9007199254740993.00000000000000000001], \"\": {\"a\": [true, false, null, [], {}]},"
        "\"\\u00e9\\uD83D\\ude00\\u20AC\": \"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u0041 // é 球 /*\\\\\"}";
    json_t *ours = carom_parse_json(text, strlen(text), "text", NULL);
    json_t *theirs = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    assert_true(json_equal(ours, theirs));
    json_decref(ours);
    json_decref(theirs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(encodings_line_ends_comments_and_commas_change_nothing),
        desk_test(a_path_is_found_however_it_was_typed),
        desk_test(what_is_ambiguous_is_refused),
        cmocka_unit_test(strict_json_is_read_as_jansson_reads_it),
        cmocka_unit_test(names_are_alike_only_by_case_and_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
