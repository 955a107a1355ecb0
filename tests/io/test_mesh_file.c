// OBJ and STL files.
#include "io/meshes.h"

#include <ctype.h>

static const float square[][9] = {{0, 0, 0, 1.5f, 0, 0, 1.5f, 13, 0},
                                  {0, 0, 0, 1.5f, 13, 0, 0, 13, -0.25f}};

#define VERTICES "v 0 0 0\nv 1.5 0 0\nv 1.5 13 0\nv 0 13 -0.25\n"
#define FACET(a, b, c)                                                                             \
    " facet normal 0 0 1\n  outer loop\n   vertex " a "\n   vertex " b "\n   vertex " c            \
    "\n  endloop\n endfacet\n"
#define FIRST FACET("0 0 0", "1.5 0 0", "1.5 1.3e+01 0")
#define SECOND FACET("-0 0 0", "1.5 13 0", "0 13 -2.5E-1")
#define SOLID "solid square\n" FIRST SECOND "endsolid square\n"

static void expect_square(const char *path, const void *bytes, size_t size) {
    write_bytes(path, bytes, size);
    expect_triangles(path, square, 2);
    tac3_mesh_desc mesh = read_mesh(path);
    EXPECT(mesh.vertex_count == 4 && mesh.vertices[2].y == 13);
    tac3_mesh_free(&mesh);
}

static void expect_square_however_it_is_saved(const char *path, const char *text) {
    size_t length = strlen(text);
    char bytes[2048] = "\xEF\xBB\xBF";
    expect_square(path, text, length);
    expect_square(path, text, length - 1);
    memcpy(bytes + 3, text, length + 1);
    expect_square(path, bytes, 3 + length);
    for (int with_feed = 0; with_feed < 2; with_feed++) {
        size_t size = 0;
        for (size_t i = 0; i < length; i++) {
            bytes[size++] = (char)(text[i] == '\n' ? '\r' : toupper(text[i]));
            if (text[i] == '\n' && with_feed)
                bytes[size++] = '\n';
        }
        expect_square(path, bytes, size);
    }
    for (size_t big = 0; big < 2; big++) {
        memset(bytes, 0, sizeof bytes);
        bytes[big] = '\xFF';
        bytes[!big] = '\xFE';
        for (size_t i = 0; i < length; i++)
            bytes[2 + 2 * i + big] = text[i];
        expect_square(path, bytes, 2 + 2 * length);
        expect_square(path, bytes + 2, 2 * length);
    }
}

TEST(any_encoding_line_end_and_letter_case_reads_the_same) {
    expect_square_however_it_is_saved("a.OBJ", VERTICES "f 1 2 3 4\n");
    expect_square_however_it_is_saved("a.Stl", SOLID);
}

TEST(obj_in_the_ways_that_exporters_write_it) {
    static const char *const texts[] = {
        "# caf\xE9\nmtllib no such.mtl\no a\n" VERTICES "vt 0 0\nvn 0 0 1\nusemtl x\ng b\ns off\n"
        "f 1/1/1 2/1/1 3/1/1\nusemtl y\nl 1 2 3\np 4\nf 1 2\nf 1//1 3//1 4//1 # last\n",
        VERTICES "f -4 -3 -2 -1\nv 99 99 99\n",
        "f 1 2 3 4\n" VERTICES,
        "mtllib C:\\art\\\r\n" VERTICES "g one \\\n2\ng folder\\\nf 1 2 3 4\n",
        VERTICES "\t f\t01 +2 \\\n 3\\\n4\n\x1A",
        "v 0 0 0 1\nv 1,5 0. .0 1 0 0\nv +15e-1 0.013E3 1e-99999999999\nv 0e999 0013 -.25\nf 1 2 3 "
        "4",
        VERTICES "v -0 0 0\nv 1.5 13 0\nf 1 2 3\nf 5 6 4\n"};
    for (size_t i = 0; i < COUNT(texts); i++)
        expect_square("a.obj", texts[i], strlen(texts[i]));
    const char *two =
        "solid\n" FIRST "endsolid\n\nsolid facet\nfacet normal -1.#IND nan 0 outer loop "
        "vertex 0 0 0 vertex 1,5 13 0 vertex 0 13 -.25 endloop endfacet endsolid";
    expect_square("a.stl", two, strlen(two));
    const char *one_line = "solid a b facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1.5 0 0 "
                           "vertex 1.5 13 0 endloop endfacet "
                           "facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1.5 13 0 vertex 0 13 "
                           "-.25 endloop endfacet endsolid a b";
    expect_square("a.stl", one_line, strlen(one_line));
}

TEST(bad_text_is_refused_with_its_line) {
    static const char *const cases[][3] = {
        {"a.obj", "", "is empty"},
        {"a.obj", VERTICES "l 1 2\n", "holds no triangles"},
        {"a.obj", VERTICES "f 1 2 5\n", "line 5: the index 5 is out of range: there are 4"},
        {"a.obj", VERTICES "f 1 2 -5\n", "line 5: the index -5 is out of range"},
        {"a.obj", VERTICES "f 0 1 2\n", "line 5: expected the index of a vertex"},
        {"a.obj", VERTICES "f 1 2 99999999999999999999999\n", "line 5: expected the index"},
        {"a.obj", "v 0 nan 0\n", "line 1: expected a finite number, not 'nan'"},
        {"a.obj", "v 0 0 1\xE9\n", "line 1: expected a finite number, not '1\xEF\xBF\xBD'"},
        {"a.obj", "v 0 0 1.#INF\nv 0 1 0\nv 1 0 0\nf 1 2 3\n", "line 1: expected a finite number"},
        {"a.obj", "\nv 0 1e39 0\n", "line 2: expected a number within the limit"},
        {"a.obj", "v 0 0 2e15\nv 0 1 0\nv 1 0 0\nf 1 2 3\n", "past the limit of 1e15"},
        {"a.obj", "v 0 0\n", "line 1: a finite number is missing"},
        {"a.obj", VERTICES "surf 0 1 0 1 1 2 3 4\n", "line 5: a free-form surface cannot be read"},
        {"a.obj", VERTICES "f 1 2 3\nf 1 3", "line 6: the last face is not whole (is the file cut"},
        {"a.obj", VERTICES "f 1/1 2/1 3", "cut off"},
        {"a.obj", VERTICES "f 1/1 2/1 3/", "cut off"},
        {"a.obj", VERTICES "f 1 2 3\nv 1 1 1\nvn 0 0", "cut off"},
        {"a.obj", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
         "line 2: expected an OBJ statement"},
        {"a.obj", SOLID, "holds no triangles"},
        {"a.stl", VERTICES "f 1 2 3\n", "line 1: expected 'solid', not 'v'"},
        {"a.stl", "solid\nendsolid\n", "holds no triangles"},
        {"a.stl", "solid\n" FACET("0 0 0", "inf 0 0", "0 1 0"), "line 5: expected a finite number"},
        {"a.stl", "solid\n" FACET("0 0 0", "1 0 0", "0 1 0 vertex 1 1 0"), "expected 'endloop'"},
        {"a.ply", "ply\n", "must end in .obj, .stl, .gltf or .glb"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_json(cases[i][0], cases[i][1]);
        expect_refusal(cases[i][0], cases[i][2]);
    }
    for (size_t size = 1; size < strlen(SOLID) - strlen("solid square\n"); size++) {
        write_bytes("a.stl", SOLID, size);
        expect_refusal("a.stl", "cut off");
    }
}

TEST(a_file_that_cannot_be_read_is_named) {
    EXPECT(mkdir("folder.obj", 0700) == 0);
    expect_refusal("folder.obj", "cannot be read");
    expect_refusal("none.glb", "cannot be opened");
    EXPECT_ERROR(error_of_mesh(NULL), TAC_ERROR_ARGUMENT, "path is null");
    write_json("huge.stl", "");
    EXPECT(truncate("huge.stl", TAC_MAX_BINARY_BYTES + 1L) == 0);
    EXPECT_ERROR(error_of_mesh("huge.stl"), TAC_ERROR_LIMIT, "past the limit of 1024 MiB");
    EXPECT(tac3_mesh_load("none.obj", NULL, NULL).kind == TAC_SHAPE_NONE);
    tac3_mesh_free(NULL);
}

TEST(binary_stl_is_told_by_its_count_and_not_by_its_header) {
    unsigned char bytes[300] = "solid, but binary\nfacet normal COLOR=";
    for (size_t i = 0; i < 2; i++)
        memcpy(bytes + 96 + 50 * i, square[i], sizeof square[i]);
    bytes[80] = 2;
    expect_square("a.stl", bytes, 184);
    expect_square("a.stl", bytes, sizeof bytes);
    write_bytes("a.stl", bytes, 183);
    expect_refusal("a.stl", "it claims 2 triangles and holds 1 (is the file cut off?)");
    write_bytes("a.stl", bytes, 60);
    expect_refusal("a.stl", "too short");
    memcpy(bytes + 100, &(float){NAN}, 4);
    write_bytes("a.stl", bytes, 184);
    expect_refusal("a.stl", "triangle 0 has a coordinate that is not finite");
    bytes[80] = 1;
    write_bytes("a.stl", bytes, 184);
    expect_refusal("a.stl", "it claims 1 triangles and holds 2");
    memset(bytes + 80, 0xFF, 4);
    write_bytes("a.stl", bytes, 184);
    expect_refusal("a.stl", "it claims 4294967295 triangles and holds 2");
}

typedef struct {
    int count, at[64][2];
} Face;

static void add_corner(Face *face, int x, int y) {
    face->at[face->count][0] = x;
    face->at[face->count++][1] = y;
}

// Columns of random heights, on a small grid so that many corners are in line or repeated. Some
// have a hole, which a slit joins to the outline.
static Face random_skyline(void) {
    Face face = {0};
    int columns = 2 + random_below(8);
    add_corner(&face, 0, -3);
    if (one_in(2)) {
        static const int hole[][2] = {{1, -2}, {1, -1}, {2, -1}, {2, -2}, {1, -2}, {0, -3}};
        for (size_t i = 0; i < COUNT(hole); i++)
            add_corner(&face, hole[i][0], hole[i][1]);
    }
    add_corner(&face, 2 * columns, -3);
    for (int x = 2 * columns; x > 0; x -= 2) {
        int height = random_below(4);
        add_corner(&face, x, height);
        add_corner(&face, x - 2, one_in(3) ? random_below(4) : height);
    }
    return face;
}

// Whatever covers a face with its sides has its area, counting signs. So the triangles are right if
// none is backward.
static void expect_cover(const Face *face, int axis, int direction) {
    FILE *file = fopen("face.obj", "w");
    EXPECT(file);
    int area = 0, start = random_below(face->count);
    for (int i = 0; i < face->count; i++) {
        const int *a = face->at[i], *b = face->at[(i + 1) % face->count];
        int v[3];
        area += a[0] * b[1] - a[1] * b[0];
        v[axis] = a[0], v[(axis + 1) % 3] = a[1], v[(axis + 2) % 3] = a[0] - 2 * a[1];
        fprintf(file, "v %d %d %d\n", v[0], v[1], v[2]);
    }
    fputs("f", file);
    for (int i = 0; i < face->count; i++)
        fprintf(file, " %d", 1 + (start + face->count + direction * i) % face->count);
    EXPECT(fclose(file) == 0);
    tac3_mesh_desc mesh = read_mesh("face.obj");
    EXPECT((int)mesh.triangle_count == face->count - 2);
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        float p[3][3];
        for (size_t k = 0; k < 3; k++)
            memcpy(p[k], &mesh.vertices[mesh.indices[3 * i + k]], sizeof p[k]);
        int x = axis, y = (axis + 1) % 3;
        int part = direction * (int)((p[1][x] - p[0][x]) * (p[2][y] - p[0][y]) -
                                     (p[1][y] - p[0][y]) * (p[2][x] - p[0][x]));
        EXPECT(part >= 0);
        area -= part;
    }
    EXPECT(area == 0);
    tac3_mesh_free(&mesh);
}

TEST(concave_faces_are_covered_exactly) {
    for (int round = 0; round < 150; round++) {
        seed_case(round);
        Face face = random_skyline();
        expect_cover(&face, round % 3, one_in(2) ? 1 : -1);
    }
    write_json("bow.obj", "v 0 0 0\nv 1 1 0\nv 1 0 0\nv 0 1 0\nf 1 2 3 4\nf 1 1 1 1 1\n");
    tac3_mesh_desc mesh = read_mesh("bow.obj");
    EXPECT(mesh.triangle_count == 5);
    tac3_mesh_free(&mesh);
}

TEST(a_loaded_mesh_is_hit_and_uses_the_allocator) {
    write_json("a.obj", VERTICES "f 1 2 3 4\n");
    Heap heap = {.fail_from = 1};
    tac_allocator allocator = allocator_on(&heap);
    tac_error error = {0};
    EXPECT(tac3_mesh_load("a.obj", &allocator, &error).kind == TAC_SHAPE_NONE);
    EXPECT_ERROR(error, TAC_ERROR_MEMORY, "a.obj: ");
    heap.fail_from = 0;
    tac3_shape mesh = tac3_mesh_load("a.obj", &allocator, NULL);
    tac3_cast cast =
        tac3_raycast((tac3_ray){{0.1f, 12, 5}, {0, 0, -1}}, &mesh, (tac3_pose){0}, NULL);
    EXPECT(cast.hit && cast.part == 1 && !cast.back_face && heap.bytes > 0);
    tac3_shape_release(&mesh);
    EXPECT(heap.bytes == 0);
}

TEST(a_build_without_assimp_says_so) {
    write_json("a.obj", VERTICES "f 1 2 3\n");
    expect_refusal("a.obj", "for want of assimp");
}

TEST(a_spike_that_rounding_has_crossed_adds_no_area) {
    write_json("spike.obj", "v 2.723337 -0.763829 0\nv 1.743583 0.979754 0\nv 3.213214 -1.635621 "
                            "0\nv 1.469631 -2.615375 0\nf 1 2 3 4\n");
    tac3_mesh_desc mesh = read_mesh("spike.obj");
    double area = 0;
    for (const uint32_t *at = mesh.indices; at < mesh.indices + 3 * mesh.triangle_count; at += 3) {
        tac3_vec a = mesh.vertices[at[0]], b = mesh.vertices[at[1]], c = mesh.vertices[at[2]];
        area += fabsf((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    EXPECT_NEAR(area, 1, 1e-4);
    tac3_mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_encoding_line_end_and_letter_case_reads_the_same),
        cmocka_unit_test(obj_in_the_ways_that_exporters_write_it),
        cmocka_unit_test(bad_text_is_refused_with_its_line),
        cmocka_unit_test(a_file_that_cannot_be_read_is_named),
        cmocka_unit_test(binary_stl_is_told_by_its_count_and_not_by_its_header),
        cmocka_unit_test(concave_faces_are_covered_exactly),
        cmocka_unit_test(a_loaded_mesh_is_hit_and_uses_the_allocator),
    };
    const struct CMUnitTest without[] = {
        cmocka_unit_test(a_build_without_assimp_says_so),
        cmocka_unit_test(a_spike_that_rounding_has_crossed_adds_no_area)};
    if (!TAC_HAS_ASSIMP)
        return cmocka_run_group_tests(without, enter_scratch_folder, leave_scratch_folder);
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
