// What is read from Tiled's files.
#include "io/comma_locale.h"
#include "maps.h"

#define NEEDS_ZLIB (TAC_HAS_ZLIB ? NULL : "built without zlib")
#define NEEDS_ZSTD (TAC_HAS_ZSTD ? NULL : "built without zstd")

// The cells 1, 0, 2 with every flip, and 9 with the bit that turns a hexagon.
#define PLAIN "AQAAAAAAAAACAADgCQAAEA=="
#define ZLIB "eJxjZIAAJgaGB5wMDAIABMQA/Q=="
#define GZIP "H4sIAAAAAAACA2NkgAAmBoYHnAwMAgCIRZ1IEAAAAA=="
#define ZSTD "KLUv/SAQgQAAAQAAAAAAAAACAADgCQAAEA=="

static void expect_the_cells(tac_tiled *map) {
    tac_tiled_info info = tac_tiled_get(map);
    EXPECT(info.layer_count == 1 && info.layers[0].count == 3);
    tac2_body body;
    tac2_world *world = world_of(map, NULL, &body);
    tac2_shape shape = first_shape_of(world, body);
    EXPECT(cell_at(&shape, 0, 0) == 1 && cell_at(&shape, 1, 0) == 0);
    EXPECT(cell_at(&shape, 0, 1) == 0xE0000002 && cell_at(&shape, 1, 1) == 9);
    tac2_world_destroy(world);
}

TEST(every_encoding_gives_the_same_cells_or_names_what_is_missing) {
    const struct {
        const char *text, *missing;
    } cases[] = {
        {JSON_LAYER "'data':[1, 0, 3758096386, 268435465]}]}"},
        {JSON_LAYER "'data':[1.0, 2147483648, 3758096386, 9e0], 'encoding':'csv'}]}"},
        {JSON_LAYER "'encoding':'base64', 'compression':'', 'data':'" PLAIN "'}]}"},
        {JSON_LAYER "'encoding':'base64', 'compression':'zlib', 'data':'" ZLIB "'}]}", NEEDS_ZLIB},
        {JSON_LAYER "'encoding':'base64', 'compression':'gzip', 'data':'" GZIP "'}]}", NEEDS_ZLIB},
        {JSON_LAYER "'encoding':'base64', 'compression':'zstd', 'data':'" ZSTD "'}]}", NEEDS_ZSTD},
        {XML_LAYER "<data encoding='csv'>\r\n1.0,0,\r\n3758096386, 9\r\n</data></layer></map>"},
        {XML_LAYER "<data>\n<tile gid='1'/> <tile/>\n<tile gid='3758096386'/><tile gid='9'/></data>"
                   "</layer></map>"},
        {XML_LAYER "<data encoding='base64'>\n  " PLAIN "\n</data></layer></map>"},
        {XML_LAYER "<data encoding='base64' compression='zstd'> <chunk x='0' y='0' width='2' "
                   "height='2'>" ZSTD "</chunk> </data></layer></map>",
         NEEDS_ZSTD},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        seed_case(i);
        bool lacks_expat = cases[i].text[0] == '<' && !TAC_HAS_EXPAT;
        const char *missing = lacks_expat ? "built without expat" : cases[i].missing;
        if (missing)
            EXPECT_ERROR(fault_in(cases[i].text), TAC_ERROR_FILE, missing);
        else
            expect_the_cells(load_map(cases[i].text));
    }
}

static const char xml_twin[] =
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    "<!DOCTYPE map SYSTEM 'map.dtd'>\n"
    "<map orientation='hexagonal' width='2.0' height='1' tilewidth='16' tileheight='8'>\n"
    "<editorsettings><layer/></editorsettings>\n"
    "<properties><property name='title'>two\nlines</property>\n"
    " <property name='door' type='class'><properties>\n"
    "  <property name='locked' type='bool' value='true'/></properties></property>\n"
    " <property name='keys' type='list'><item type='int' value='7'/></property>\n"
    " <property name='code' value='12'/><property name='pull' type='float' value='-.25e1'/>\n"
    "</properties>\n"
    "<tileset firstgid='3' tilewidth='16' tileheight='24'><tile id='1' type='Coin'><properties>\n"
    " <property name='worth' type='int' value='5'/><property name='shiny' type='bool' value='1'/>\n"
    "</properties></tile></tileset>\n"
    "<group name='outer' offsetx='100' offsety='0.5'><group name='inner' offsetx='10'>\n"
    " <objectgroup name='2' class='Loot' offsety='20' visible='0'>\n"
    "  <object id='7' name='caf\xC3\xA9' gid='2147483652' x='1.25' y='2' rotation='270'>\n"
    "   <properties><property name='worth' type='int' value='9'/></properties></object>\n"
    "  <object id='8' class='Path' x='1' y='1'><polyline points='0,0  2.5,-1e1'/></object>\n"
    "  <object id='9' width='4' height='5'><text>Hello</text></object>\n"
    " </objectgroup></group></group>\n"
    "<imagelayer name='sky'><image source='sky.png'/></imagelayer></map>";

static const char json_twin[] =
    "{'orientation':'hexagonal', 'width':2.0, 'height':1, 'tilewidth':16, 'tileheight':8,\n"
    "'properties':[{'name':'title', 'value':'two\\nlines'},\n"
    " {'name':'door', 'type':'class', 'value':{'locked':true}},\n"
    " {'name':'keys', 'type':'list', 'value':[{'type':'int', 'value':7}]},\n"
    " {'name':'code', 'type':'string', 'value':'12'}, {'name':'pull', 'value':-2.5}],\n"
    "'tilesets':[{'firstgid':3, 'tilewidth':16, 'tileheight':24, 'tiles':{'1':{'type':'Coin'}},\n"
    " 'tileproperties':{'0':{'dull':true}, '1':{'worth':5, 'shiny':true}}}],\n"
    "'layers':[{'type':'group', 'name':'outer', 'offsetx':100, 'offsety':0.5, 'layers':[\n"
    " {'type':'group', 'name':'inner', 'offsetx':10, 'layers':[\n"
    "  {'type':'objectgroup', 'name':'2', 'class':'Loot', 'offsety':20, 'objects':[\n"
    "   {'id':7, 'name':'caf\xC3\xA9', 'gid':2147483652, 'x':1.25, 'y':2, 'rotation':270,\n"
    "    'type':'', 'visible':true, 'properties':{'worth':9}},\n"
    "   {'id':8, 'type':'Path', 'x':1, 'y':1, 'ellipse':false,\n"
    "    'polyline':[{'x':0, 'y':0}, {'x':2.5, 'y':-10}]},\n"
    "   {'id':9, 'width':4, 'height':5, 'text':{'text':'Hello'}}]}]}]},\n"
    " {'type':'imagelayer', 'name':'sky'}]}";

static bool has(tac_tiled_properties all, const char *name, tac_tiled_type type, double number,
                const char *string) {
    const tac_tiled_property *found = tac_tiled_find_property(all, name);
    return found && found->type == type && found->number == number &&
           strcmp(found->string, string) == 0;
}

static void expect_twin_objects(const tac_tiled *map, const tac_tiled_object *objects) {
    const tac_tiled_object *coin = tac_tiled_find_object(map, "caf\xC3\xA9"), *path = &objects[1];
    EXPECT(coin == objects && coin->id == 7 && strcmp(coin->class_name, "Coin") == 0);
    EXPECT(coin->form == TAC_TILED_TILE && coin->tile == (TAC_TILE_FLIP_X | 4));
    EXPECT(coin->position.x == 111.25f && coin->position.y == 22.5f);
    EXPECT(coin->size.x == 16 && coin->size.y == 24);
    EXPECT_NEAR(coin->rotation, -M_PI / 2, 1e-6);
    EXPECT(coin->properties.count == 2 && has(coin->properties, "worth", TAC_TILED_NUMBER, 9, ""));
    EXPECT(has(coin->properties, "shiny", TAC_TILED_BOOL, 1, ""));
    EXPECT(has(tac_tiled_tile_properties(map, coin->tile), "worth", TAC_TILED_NUMBER, 5, ""));
    EXPECT(path->form == TAC_TILED_POLYLINE && strcmp(path->class_name, "Path") == 0);
    EXPECT(path->point_count == 2 && path->points[1].x == 113.5f && path->points[1].y == 11.5f);
    EXPECT(objects[2].form == TAC_TILED_TEXT && objects[2].size.y == 5 && !objects[2].name[0]);
    EXPECT(!tac_tiled_find_object(map, "cafe") && tac_tiled_tile_properties(map, 2).count == 0);
}

static void expect_the_twin(tac_tiled *map) {
    tac_tiled_info info = tac_tiled_get(map);
    EXPECT(strcmp(info.orientation, "hexagonal") == 0 && info.width == 2 && info.height == 1);
    EXPECT(info.cell_size.x == 16 && info.cell_size.y == 8 && info.properties.count == 5);
    EXPECT(has(info.properties, "title", TAC_TILED_STRING, 0, "two\nlines"));
    EXPECT(has(info.properties, "door.locked", TAC_TILED_BOOL, 1, ""));
    EXPECT(has(info.properties, "keys.0", TAC_TILED_NUMBER, 7, ""));
    EXPECT(has(info.properties, "code", TAC_TILED_STRING, 0, "12"));
    EXPECT(has(info.properties, "pull", TAC_TILED_NUMBER, -2.5, ""));
    const tac_tiled_layer *layers = info.layers;
    EXPECT(info.layer_count == 4 && layers[0].kind == TAC_TILED_GROUP && !layers[0].group);
    EXPECT(layers[1].group == &layers[0] && layers[2].group == &layers[1] && !layers[3].group);
    EXPECT(strcmp(layers[2].name, "2") == 0 && strcmp(layers[2].class_name, "Loot") == 0);
    EXPECT(layers[2].kind == TAC_TILED_OBJECT_LAYER && layers[2].count == 3);
    EXPECT(layers[3].kind == TAC_TILED_IMAGE_LAYER && !layers[3].objects);
    expect_twin_objects(map, layers[2].objects);
    tac_tiled_destroy(map);
}

// One byte a character, or two, with CRLF and perhaps a byte-order mark.
static void save_otherwise(const char *path, const char *text, size_t unit, bool big_endian) {
    static unsigned char bytes[1 << 13];
    size_t count = 0;
    memset(bytes, 0, sizeof bytes);
    if (unit == 2) {
        bytes[big_endian] = 0xFF;
        bytes[!big_endian] = 0xFE;
        count = 2;
    }
    for (const char *at = quoted(text); *at; at++, count += unit) {
        if (*at == '\n') {
            bytes[count + big_endian] = '\r';
            count += unit;
        }
        bytes[count + big_endian] = *at == '\xC3' ? (unsigned char)(*++at + 0x40) : *at;
    }
    write_bytes(path, bytes, count);
}

static void expect_the_twin_however_saved(const char *text) {
    char changed[2048];
    expect_the_twin(load_map(text));
    snprintf(changed, sizeof changed, "\xEF\xBB\xBF%s", text);
    expect_the_twin(load_map(changed));
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        save_otherwise("MAP.TMX", text, 2, big_endian);
        expect_the_twin(load_file("MAP.TMX"));
    }
    if (use_decimal_comma())
        expect_the_twin(load_map(text));
    setlocale(LC_NUMERIC, "C");
}

TEST(json_is_read_however_it_was_saved) { expect_the_twin_however_saved(json_twin); }

TEST(xml_is_read_however_it_was_saved) {
    need_expat();
    expect_the_twin_however_saved(xml_twin);
    char latin[2048];
    snprintf(latin, sizeof latin, "<?xml version='1.0' encoding='ISO-8859-1'?>%s",
             strchr(xml_twin, '\n'));
    save_otherwise("latin.tmx", latin, 1, false);
    expect_the_twin(load_file("latin.tmx"));
}

TEST(numbers_in_xml_are_those_of_the_c_library) {
    need_expat();
    for (int round = 0; round < 200; round++) {
        seed_case(round);
        char number[128], text[512];
        double value = ldexp(random_float(-1, 1), random_below(200) - 100) / 3;
        snprintf(number, sizeof number, one_in(2) ? "%.*f" : "%+.*E", random_below(50), value);
        snprintf(text, sizeof text,
                 XML_MAP
                 "<properties><property name='n' type='float' value='%s'/></properties></map>",
                 number);
        tac_tiled *map = load_map(text);
        EXPECT(tac_tiled_get(map).properties.at[0].number == strtod(number, NULL));
        tac_tiled_destroy(map);
    }
}

TEST(templates_and_tilesets_mix_formats_and_folders) {
    need_expat();
    EXPECT(mkdir("sets", 0700) == 0 && mkdir("kinds", 0700) == 0);
    write_json("sets/a.TSX", "<tileset name='a' tilewidth='8' tileheight='8'><tile id='2'>"
                             "<properties><property name='from' value='tile'/>"
                             "<property name='only' value='tile'/></properties></tile></tileset>");
    write_json("sets/b.tsj", "{'type':'tileset', 'name':'b', 'tilewidth':4, 'tileheight':6}");
    write_json("kinds/crate.tj",
               "{'type':'template', 'tileset':{'firstgid':5, 'source':'..\\\\sets\\\\a.TSX'},"
               "'object':{'name':'crate', 'type':'Box', 'gid':1073741831, 'width':20, 'height':30,"
               "'rotation':90, 'properties':[{'name':'from', 'value':'template'}]}}");
    write_json("kinds/stray.tx", "<template><tileset firstgid='1' source='../sets/b.tsj'/>"
                                 "<object gid='1'/></template>");
    write_json("kinds/ramp.tx",
               "<template><object><polygon points='0,0 4,0 4,4'/></object></template>");
    tac_tiled *map = load_map(
        XML_MAP
        "<tileset firstgid='100' source='./sets\\a.TSX'/><objectgroup>"
        "<object id='1' template='kinds/crate.tj' x='1' y='2'/>"
        "<object id='2' template='kinds/crate.tj' name='big' width='40' rotation='0' gid='101'>"
        "<properties><property name='from' value='object'/></properties></object>"
        "<object id='3' template='kinds/stray.tx'/>"
        "<object id='4' template='kinds/ramp.tx' x='10'/>"
        "<object id='5' template='kinds/ramp.tx'><polygon points='0,0 1,0 1,1 0,1'/></object>"
        "</objectgroup></map>");
    const tac_tiled_object *at = tac_tiled_get(map).layers[0].objects;
    EXPECT(at[0].id == 1 && strcmp(at[0].name, "crate") == 0 && at[0].position.y == 2);
    EXPECT(at[0].tile == (TAC_TILE_FLIP_Y | 102) && at[0].size.x == 20 && at[0].rotation > 1.5f);
    EXPECT(has(at[0].properties, "from", TAC_TILED_STRING, 0, "template"));
    EXPECT(has(at[0].properties, "only", TAC_TILED_STRING, 0, "tile"));
    EXPECT(strcmp(at[1].name, "big") == 0 && strcmp(at[1].class_name, "Box") == 0);
    EXPECT(at[1].tile == 101 && at[1].size.x == 40 && at[1].size.y == 30 && at[1].rotation == 0);
    EXPECT(at[1].properties.count == 1 &&
           has(at[1].properties, "from", TAC_TILED_STRING, 0, "object"));
    EXPECT(at[2].form == TAC_TILED_TILE && at[2].tile == 0 && at[2].size.y == 6);
    EXPECT(at[3].point_count == 3 && at[3].points[2].x == 14 && at[4].point_count == 4);
    tac_tiled_destroy(map);
}

TEST(null_is_harmless) {
    tac_error error = {0};
    EXPECT(!tac_tiled_load(NULL, &error));
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "path is null");
    EXPECT(tac_tiled_get(NULL).layer_count == 0 && !tac_tiled_find_object(NULL, "a"));
    EXPECT(!tac_tiled_find_property(tac_tiled_tile_properties(NULL, 1), NULL));
    tac_tiled_destroy(NULL);
}

TEST(a_tileset_is_one_however_its_path_is_spelled) {
    EXPECT(mkdir("maps", 0700) == 0 && mkdir("templates", 0700) == 0 && chdir("maps") == 0);
    write_json("a.tsj", "{'type':'tileset', 'name':'a', 'tilewidth':4, 'tileheight':6}");
    write_json("../templates/coin.tj", "{'type':'template', 'tileset':{'firstgid':1, "
                                       "'source':'../maps/a.tsj'}, 'object':{'gid':3}}");
    tac_tiled *map =
        load_map("{'type':'map', 'orientation':'orthogonal', 'tilewidth':4, 'tileheight':6,"
                 "'tilesets':[{'firstgid':10, 'source':'a.tsj'}], 'layers':[{'type':'objectgroup',"
                 "'objects':[{'template':'../templates/coin.tj'}]}]}");
    EXPECT(chdir("..") == 0 && tac_tiled_get(map).layers[0].objects[0].tile == 12);
    tac_tiled_destroy(map);
}

#define KEYS(items) "'properties':[{'name':'keys', 'type':'list', 'value':[" items "]}]"

TEST(a_list_overrides_as_a_whole) {
    write_json("chest.tj",
               "{'type':'template', 'object':{" KEYS("{'value':'red'}, {'value':'blue'}") "}}");
    tac_tiled *map =
        load_map("{'type':'map', 'orientation':'orthogonal', 'tilewidth':4, 'tileheight':6,"
                 "'layers':[{'type':'objectgroup', 'objects':[{'template':'chest.tj'},"
                 "{'template':'chest.tj', " KEYS(
                     "{'value':'green'}") "},"
                                          "{'template':'chest.tj', " KEYS("") "}]}]}");
    const tac_tiled_object *at = tac_tiled_get(map).layers[0].objects;
    EXPECT(at[0].properties.count == 2 && at[1].properties.count == 1 &&
           at[2].properties.count == 0);
    EXPECT(has(at[1].properties, "keys.0", TAC_TILED_STRING, 0, "green"));
    tac_tiled_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells_or_names_what_is_missing),
        cmocka_unit_test(json_is_read_however_it_was_saved),
        cmocka_unit_test(xml_is_read_however_it_was_saved),
        cmocka_unit_test(numbers_in_xml_are_those_of_the_c_library),
        cmocka_unit_test(templates_and_tilesets_mix_formats_and_folders),
        cmocka_unit_test(null_is_harmless),
        cmocka_unit_test(a_tileset_is_one_however_its_path_is_spelled),
        cmocka_unit_test(a_list_overrides_as_a_whole),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
