// Tiled files that are broken, or that ask for too much.
#include "io/large_files.h"
#include "maps.h"

typedef struct {
    const char *text, *words;
    bool is_limit;
} Fault;

static void expect_faults(const Fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        seed_case(i);
        EXPECT_ERROR(fault_in(faults[i].text),
                     faults[i].is_limit ? TAC_ERROR_LIMIT : TAC_ERROR_FILE, faults[i].words);
    }
}

#define PACKED(method, data)                                                                       \
    JSON_LAYER "'encoding':'base64', 'compression':'" method "', 'data':'" data "'}]}"

TEST(a_fault_in_json_has_its_path) {
    write_json("self.tj", "{'object':{'template':'./self.tj'}}");
    write_json("loop.tj", "{'tileset':{'source':'loop.tsj'}, 'object':{'gid':1}}");
    write_json("loop.tsj", "{'tilewidth':1, 'tiles':[{'id':0, 'objectgroup':{'objects':["
                           "{'template':'loop.tj'}]}}]}");
    const Fault faults[] = {
        {"", "map: is empty"},
        {"[]", "is not a Tiled map"},
        {"{'type':'tileset'}", "is not a Tiled map: it holds a \"tileset\""},
        {"{'layers':[], 'tilewidth':0, 'tileheight':1}",
         "tilewidth: must be a whole number from 1"},
        {JSON_LAYER "'data':[1,2,3]}]}", "map: layers[0].data: holds only 3 of its 2 by 2 cells"},
        {JSON_LAYER "'data':[1,2,3,4,5,6]}]}", "holds more than its 2 by 2 cells"},
        {JSON_LAYER "'data':[1,2,3,-4]}]}", "layers[0].data[3]: must be a whole number"},
        {JSON_LAYER "'data':7}]}", "must be an array or a string"},
        {JSON_LAYER "'encoding':'base85', 'data':''}]}", "unknown encoding \"base85\""},
        {PACKED("lz4", "AAAA"), "unknown compression \"lz4\""},
        {PACKED("", "AA*A"), "is not base64 at \"*A\""},
        {PACKED("", "AAAA"), "ends within a cell"},
        {JSON_LAYER "'chunks':[{'width':40000, 'height':25000, 'data':[]}]}]}",
         "chunks[0]: it is past the limit of 67108864 cells", true},
        {JSON_MAP "'layers':[{'type':'tilelayer', 'data':[0,0,0,5]}]}",
         "cell (1, 1) holds tile 5, which is in no tileset"},
        {JSON_MAP JSON_OBJECTS("{'gid':3}"), "objects[0].gid: tile 3 is in no tileset"},
        {JSON_MAP JSON_OBJECTS("{'star':true}"), "the shape \"star\" is not supported"},
        {JSON_MAP JSON_OBJECTS("{'x':1e300}"), "objects[0].x: no float holds"},
        {JSON_MAP JSON_OBJECTS("{'polygon':[{'x':1}]}"), "polygon[0]"},
        {JSON_MAP JSON_OBJECTS("{'template':'self.tj'}"), "\"./self.tj\" includes itself"},
        {JSON_MAP JSON_OBJECTS("{'template':'loop.tj'}"), "\"loop.tj\" includes itself"},
        {JSON_MAP JSON_OBJECTS("{'template':'map'}"), "is not a Tiled template"},
        {JSON_MAP "'layers':[{'type':'voxels'}]}", "unknown type of layer \"voxels\""},
        {JSON_MAP "'layers':[], 'tilesets':[{'source':'lost.tsx'}]}",
         "map: tilesets[0].source: lost.tsx: cannot be opened"},
        {JSON_MAP "'layers':[], 'tilesets':[{'source':'map'}]}", "is not a Tiled tileset"},
        {JSON_MAP "'layers':[], 'tilesets':[{'fillmode':'tile'}]}", "unknown fill mode \"tile\""},
        {JSON_MAP "'layers':[], 'tilesets':[{'tiles':[{'id':1}, {'id':1}]}]}", "tile 1 twice"},
    };
    expect_faults(faults, COUNT(faults));
    EXPECT_ERROR(fault_in_file("."), TAC_ERROR_FILE, "cannot be read");
}

TEST(a_fault_in_xml_has_its_line) {
    need_expat();
    const Fault faults[] = {
        {"<html><map/></html>", "is not a Tiled map: it holds a \"html\""},
        {XML_MAP "\n<layer></map>", "map: line 2, column 10: mismatched tag"},
        {XML_MAP "\n\n<layer width='wide'/></map>", "map: line 3, layer.width: must be a whole"},
        {XML_LAYER "<data encoding='csv'>1,2,x,4</data></layer></map>",
         "cell 2 must be a tile's number, not \"x\""},
        {XML_LAYER "<data encoding='csv'>1,2,,4,5</data></layer></map>", "cell 2 must be"},
        {XML_LAYER "<data encoding='csv'>1,2,3,4294967296</data></layer></map>", "cell 3 must be"},
        {XML_LAYER "<data><tile/></data></layer></map>", "holds only 1 of its 2 by 2 cells"},
        {XML_MAP "<objectgroup>\n<object><star/></object></objectgroup></map>",
         "line 2, object: the shape \"star\" is not supported"},
        {XML_MAP "<objectgroup><object x='1,5'/></objectgroup></map>", "not the string \"1,5\""},
        {XML_MAP "<objectgroup><object><polygon points='0,0 1,5,2'/></object></objectgroup></map>",
         "not \"1,5,2\""},
        {XML_MAP "<properties><property name='a' type='bool' value='yes'/></properties></map>",
         "property.value: must be true or false"},
        {"<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><map name='&b;'/>",
         "XML entities and other declarations are not supported"},
    };
    expect_faults(faults, COUNT(faults));
}

// The first of each pair inflates to 20,000 bytes.
TEST(compressed_data_is_held_to_its_layer) {
    const Fault zlib[] = {
        {PACKED("zlib", "eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"),
         "holds more than its 2 by 2 cells"},
        {PACKED("zlib", "eJxjZGBg"), "cannot be inflated: it is cut off"}};
    const Fault zstd[] = {
        {PACKED("zstd", "KLUv/WAgTU0AABAAAAEAG84OsA=="), "holds more than its 2 by 2 cells"},
        {PACKED("zstd", "AAAAAAAAAAAA"), "cannot be inflated"}};
    expect_faults(zlib, TAC_HAS_ZLIB ? COUNT(zlib) : 0);
    expect_faults(zstd, TAC_HAS_ZSTD ? COUNT(zstd) : 0);
}

TEST(each_limit_is_named) {
    write_repeated("map", JSON_MAP "'layers':[", "{'type':'group', 'layers':[", "]}", 64, "]}");
    tac_tiled_destroy(load_file("map"));
    write_repeated("map", JSON_MAP "'layers':[", "{'type':'group', 'layers':[", "]}", 66, "]}");
    EXPECT_ERROR(fault_in_file("map"), TAC_ERROR_LIMIT, "groups are past the limit of 64 levels");
    write_repeated("map", JSON_MAP "'layers':[], 'properties':{", "'a':{", "}", 70, "}}");
    EXPECT_ERROR(fault_in_file("map"), TAC_ERROR_LIMIT,
                 "a property is past the limit of 64 levels");
    write_repeated("map", JSON_MAP "'layers':[], 'properties':[", "{'value':1},", "", 1 << 16,
                   "{}]}");
    EXPECT_ERROR(fault_in_file("map"), TAC_ERROR_LIMIT, "limit of 65536 properties");
    write_repeated("map", "[", "{},{},{},{},{},", "", 1 << 20, "0]");
    EXPECT_ERROR(fault_in_file("map"), TAC_ERROR_LIMIT, "limit of 1024 MiB of parsed JSON and XML");
    EXPECT(truncate("map", TAC_MAX_TEXT_BYTES + 1) == 0);
    EXPECT_ERROR(fault_in_file("map"), TAC_ERROR_LIMIT, "limit of 256 MiB");
    for (int i = 0; i < 70; i++) {
        char path[32], text[64];
        snprintf(path, sizeof path, "%d.tj", i);
        snprintf(text, sizeof text, "{'object':{'template':'%d.tj'}}", i + 1);
        write_json(path, text);
    }
    EXPECT_ERROR(fault_in(JSON_MAP JSON_OBJECTS("{'template':'0.tj'}")), TAC_ERROR_LIMIT,
                 "files that name files are past the limit of 64 levels");
    need_expat();
    write_repeated("map", XML_MAP, "<a>", "</a>", 10000, "</map>");
    EXPECT_ERROR(fault_in_file("map"), TAC_ERROR_LIMIT, "limit of 256 levels");
}

static const char *const whole_maps[] = {
    JSON_MAP "'tilesets':[{'firstgid':1, 'tiles':[{'id':0, 'objectgroup':{'objects':[{'width':3,"
             "'height':4, 'ellipse':true}]}}]}], 'layers':[{'type':'tilelayer', 'chunks':[{'x':-2,"
             "'width':2, 'height':1, 'data':[1,2]}]}, {'type':'objectgroup', 'objects':[{'gid':1,"
             "'rotation':12, 'properties':[{'name':'a', 'value':{'b':1}}]}]}]}",
    XML_LAYER "<data encoding='csv'>1,2,3,4</data></layer><group offsetx='2'><objectgroup>"
              "<object x='4' rotation='30'><polygon points='0,0 9,0 9,9 4,3 0,9'/><properties>"
              "<property name='a' type='int' value='1'/></properties></object>"
              "<object gid='2' width='10' height='20'/></objectgroup></group></map>"};

TEST(a_file_that_is_cut_anywhere_is_refused) {
    for (size_t i = 0; i < COUNT(whole_maps); i++) {
        for (size_t length = 0; length < strlen(whole_maps[i]); length++) {
            write_bytes("map", quoted(whole_maps[i]), length);
            EXPECT_ERROR(fault_in_file("map"), TAC_ERROR_FILE, "map: ");
        }
    }
}

TEST(a_damaged_file_is_used_whole_or_not_at_all) {
    int used = 0;
    for (int round = 0; round < 1000; round++) {
        seed_case(round);
        char text[1024];
        int length = snprintf(text, sizeof text, "%s", whole_maps[round % 2]);
        for (int changes = 1 + random_below(3); changes > 0; changes--) {
            int at = random_below(length);
            at += one_in(4) ? 0 : (int)strcspn(text + at, "0123456789");
            text[at % length] = "0123456789-.e,' <["[random_below(one_in(4) ? 18 : 10)];
        }
        write_json("map", text);
        tac_error error = {0};
        tac_tiled *map = tac_tiled_load("map", &error);
        tac2_world *world = tac2_world_create(NULL);
        if (map && tac_tiled_add(map, world, NULL, NULL, &error) == TAC_OK)
            used++;
        else
            EXPECT(strncmp(error.message, "map: ", 5) == 0 && tac2_world_stats(world).bodies == 0);
        tac2_world_destroy(world);
        tac_tiled_destroy(map);
    }
    EXPECT(used > 50 && used < 950);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_in_json_has_its_path),
        cmocka_unit_test(a_fault_in_xml_has_its_line),
        cmocka_unit_test(compressed_data_is_held_to_its_layer),
        cmocka_unit_test(each_limit_is_named),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(a_damaged_file_is_used_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
