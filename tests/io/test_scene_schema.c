// The JSON Schema has just the keys and the words that the reader has. The linker sends the
// reader's checks of them through here, so the lists that are compared are the reader's own.
#include "io/files.h"
#include "io/read/words.h"

static json_t *schema, *compared; // the second has the name of each definition that was compared

static json_t *definition(const char *name) {
    EXPECT(json_object_set_new(compared, name, json_true()) == 0);
    json_t *found = json_object_get(json_object_get(schema, "$defs"), name);
    EXPECT(found);
    return found;
}

static json_t *property(const json_t *object, const char *key) {
    return json_object_get(json_object_get(object, "properties"), key);
}

// An object's keys are its own, and those of the definition that it refers to.
static void expect_keys(const json_t *object, const Words *lists, size_t count) {
    const char *reference = json_string_value(json_object_get(object, "$ref"));
    const json_t *base = reference ? definition(strrchr(reference, '/') + 1) : NULL;
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        for (Words key = lists[i]; key && *key; key++, known++) {
            const json_t *own = property(object, *key);
            if (!json_object_get(own ? own : property(base, *key), "description"))
                fail_msg("the schema does not describe \"%s\"", *key);
        }
    }
    assert_int_equal(known, json_object_size(json_object_get(object, "properties")) +
                                json_object_size(json_object_get(base, "properties")));
}

static void expect_words(const json_t *list, Words words) {
    size_t count = 0;
    for (; words && words[count]; count++) {
        const char *listed = json_string_value(json_array_get(list, count));
        assert_string_equal(listed ? listed : "", words[count]);
    }
    assert_int_equal(count, json_array_size(list));
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the names are the linker's
__typeof__(tac_check_keys) __real_tac_check_keys;
__typeof__(tac_read_form) __real_tac_read_form;
__typeof__(tac_read_choice) __real_tac_read_choice;

bool __wrap_tac_check_keys(const Field *object, const Words *lists, size_t count) {
    const char *list = object->parent ? object->parent->key : NULL;
    expect_keys(!list                         ? schema
                : strcmp(list, "bodies") == 0 ? definition("body")
                : strcmp(list, "maps") == 0   ? definition("map")
                                              : definition("entry"),
                lists, count);
    return __real_tac_check_keys(object, lists, count);
}

bool __wrap_tac_read_form(const Field *object, const char *key, const Form *const *forms,
                          size_t count, const Words shared[2], size_t *choice) {
    expect_keys(definition("collider"), shared, 2);
    for (size_t i = 0; i < count; i++) {
        const json_t *kind = definition(forms[i]->name);
        expect_keys(kind, (Words[]){forms[i]->required, forms[i]->optional}, 2);
        expect_words(json_object_get(kind, "required"), forms[i]->required);
    }
    return __real_tac_read_form(object, key, forms, count, shared, choice);
}

bool __wrap_tac_read_choice(Field field, const char *what, Words words, size_t *choice) {
    const json_t *body = definition("body");
    if (strcmp(what, "type") == 0)
        expect_words(json_object_get(property(body, "type"), "enum"), words);
    if (strcmp(what, "lock") == 0)
        expect_words(json_object_get(json_object_get(property(body, "locks"), "items"), "enum"),
                     words);
    EXPECT(json_object_set_new(compared, what, json_true()) == 0);
    return __real_tac_read_choice(field, what, words, choice);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void load(const char *text) {
    tac_error error = {0};
    write_json("scene.json", text);
    tac_scene_destroy(tac_scene_load("scene.json", NULL, &error));
    assert_string_equal(error.message, "");
}

TEST(the_schema_has_the_keys_of_the_reader) {
    schema = json_load_file(SCHEMA, JSON_REJECT_DUPLICATES, NULL);
    compared = json_object();
    EXPECT(schema);
    write_json("map", "{'tilewidth': 1, 'tileheight': 1, 'layers': []}");
    load("{'$schema': 'nowhere', 'dimensions': 2, 'maps': [{'file': 'map'}], 'bodies': [{'name': "
         "'a',"
         "'locks': ['x'], 'colliders': [{'shape': 'circle', 'radius': 1}]}],"
         "'script': [{'step': 1, 'body': 'a'}]}");
    load("{'dimensions': 3, 'bodies': [{'colliders': [{'shape': 'sphere', 'radius': 1}]}]}");
    const Words others =
        WORDS("body", "map", "entry", "collider", "collider_settings", "type", "lock");
    size_t count = 0;
    for (; others[count]; count++)
        EXPECT(json_object_get(compared, others[count]));
    const json_t *kinds = json_object_get(property(definition("collider"), "shape"), "enum");
    for (size_t i = 0; i < json_array_size(kinds); i++, count++)
        EXPECT(json_object_get(compared, json_string_value(json_array_get(kinds, i))));
    assert_int_equal(json_object_size(compared), count);
    EXPECT(json_number_value(json_object_get(property(schema, "steps"), "maximum")) ==
           TAC_MAX_STEPS);
    EXPECT((float)json_number_value(json_object_get(definition("number"), "maximum")) ==
           TAC_MAX_COORDINATE);
    json_decref(schema);
    json_decref(compared);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_schema_has_the_keys_of_the_reader)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
