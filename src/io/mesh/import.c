#include "import.h"

#if TAC_HAS_ASSIMP

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// assimp's whole file system is the feed.

typedef struct {
    struct aiFile file; // first, so that a pointer to it is one to this
    const Bytes *bytes;
    size_t at;
} Stream;

static size_t stream_read(struct aiFile *file, char *to, size_t size, size_t count) {
    Stream *stream = (Stream *)file;
    size_t left = size > 0 ? (stream->bytes->size - stream->at) / size : 0;
    count = count < left ? count : left;
    memcpy(to, stream->bytes->at + stream->at, size * count);
    stream->at += size * count;
    return count;
}

static size_t stream_tell(struct aiFile *file) { return ((Stream *)file)->at; }

static size_t stream_size(struct aiFile *file) { return ((Stream *)file)->bytes->size; }

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    Stream *stream = (Stream *)file;
    size_t size = stream->bytes->size;
    size_t to = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? stream->at : size);
    if (to > size)
        return aiReturn_FAILURE;
    stream->at = to;
    return aiReturn_SUCCESS;
}

static const Bytes *find_bytes(const Feed *feed, const char *name) {
    if (strcmp(name, feed->name) == 0)
        return &feed->main;
    char *end = NULL;
    unsigned long place = strtoul(name, &end, 10);
    return end > name && strcmp(end, ".bin") == 0 && place < feed->buffer_count
               ? &feed->buffers[place]
               : NULL;
}

static struct aiFile *stream_open(struct aiFileIO *system, const char *name, const char *mode) {
    const Bytes *bytes = find_bytes((const Feed *)(void *)system->UserData, name);
    Stream *stream = bytes && bytes->at && mode[0] == 'r' ? malloc(sizeof *stream) : NULL;
    if (!stream)
        return NULL;
    *stream = (Stream){{.ReadProc = stream_read,
                        .TellProc = stream_tell,
                        .FileSizeProc = stream_size,
                        .SeekProc = stream_seek},
                       bytes,
                       0};
    return &stream->file;
}

static void stream_close(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(file);
}

// The top three rows of a matrix. In doubles, so that a deep tree of nodes rounds only once.
typedef struct {
    double at[3][4];
} Transform;

static Transform combine(const Transform *parent, const struct aiMatrix4x4 *m) {
    const double child[4][4] = {{(double)m->a1, (double)m->a2, (double)m->a3, (double)m->a4},
                                {(double)m->b1, (double)m->b2, (double)m->b3, (double)m->b4},
                                {(double)m->c1, (double)m->c2, (double)m->c3, (double)m->c4},
                                {0, 0, 0, 1}};
    Transform both = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                both.at[row][column] += parent->at[row][k] * child[k][column];
    return both;
}

static bool mirrors(const Transform *t) {
    double determinant = 0;
    for (int k = 0; k < 3; k++)
        determinant += t->at[0][k] * (t->at[1][(k + 1) % 3] * t->at[2][(k + 2) % 3] -
                                      t->at[1][(k + 2) % 3] * t->at[2][(k + 1) % 3]);
    return determinant < 0;
}

typedef struct {
    const struct aiScene *scene;
    const Feed *feed;
    const Source *source;
    Triangles *triangles;
    tac3_vec *corners; // of one face
} Walk;

static bool place(const Walk *walk, const Transform *t, struct aiVector3D v, tac3_vec *point) {
    float placed[3];
    for (int k = 0; k < 3; k++) {
        double x = t->at[k][0] * (double)v.x + t->at[k][1] * (double)v.y +
                   t->at[k][2] * (double)v.z + t->at[k][3];
        if (!(fabs(x) <= (double)TAC_MAX_COORDINATE))
            return tac_file_fail(walk->source->error, TAC_ERROR_FILE, walk->source->path,
                                 "triangle %zu has a coordinate that is %s", walk->triangles->count,
                                 isfinite(x) ? "past the limit of 1e15" : "not finite");
        placed[k] = (float)x;
    }
    *point = (tac3_vec){placed[0], placed[1], placed[2]};
    return true;
}

static bool fail_at_index(const Source *source) {
    return tac_file_fail(source->error, TAC_ERROR_FILE, source->path,
                         "a triangle has an index that is out of range");
}

// assimp drops a glTF triangle that has a bad index, without a word. `name` starts with the number
// of the mesh.
static bool fail_in_mesh(const Source *source, const char *name) {
    return tac_file_fail(source->error, TAC_ERROR_FILE, source->path,
                         "meshes[%lu]: a triangle has an index that is out of range",
                         strtoul(name, NULL, 10));
}

// A glTF node's meshes, to assimp, are the primitives of one.
static bool has_all_triangles(const Walk *walk, const struct aiNode *node) {
    if (!walk->feed->mesh_triangles || node->mNumMeshes == 0)
        return true;
    uint64_t count = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        count += walk->scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    const char *name = walk->scene->mMeshes[node->mMeshes[0]]->mName.data;
    unsigned long mesh = strtoul(name, NULL, 10);
    return mesh >= walk->feed->mesh_count || count == walk->feed->mesh_triangles[mesh] ||
           fail_in_mesh(walk->source, name);
}

// A mirror turns a face inside out, and taking its corners backward turns it back.
static bool add_mesh(const Walk *walk, const struct aiMesh *mesh, const Transform *transform) {
    bool backward = mirrors(transform);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        unsigned count = face->mNumIndices;
        if (count < 3 || count > TAC_MAX_FACE_CORNERS)
            continue; // no front lets one through, and the count of triangles would tell
        for (unsigned k = 0; k < count; k++) {
            unsigned index = face->mIndices[backward ? (count - k) % count : k];
            if (index >= mesh->mNumVertices)
                return fail_at_index(walk->source);
            if (!place(walk, transform, mesh->mVertices[index], &walk->corners[k]))
                return false;
        }
        if (!tac_add_face(walk->triangles, walk->corners, count))
            return false;
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the front has limited the depth
static bool add_node(const Walk *walk, const struct aiNode *node, const Transform *parent) {
    Transform transform = combine(parent, &node->mTransformation);
    bool good = has_all_triangles(walk, node);
    for (unsigned i = 0; good && i < node->mNumMeshes; i++)
        good = add_mesh(walk, walk->scene->mMeshes[node->mMeshes[i]], &transform);
    for (unsigned i = 0; good && i < node->mNumChildren; i++)
        good = add_node(walk, node->mChildren[i], &transform);
    return good;
}

// None of assimp's own processing is used: it cuts some concave faces wrongly, and welds only
// within one of its meshes.
bool tac_import(const Feed *feed, const Source *source, Triangles *triangles) {
    Feed files = *feed;
    struct aiFileIO system = {stream_open, stream_close, (aiUserData)&files};
    const struct aiScene *scene = aiImportFileEx(feed->name, 0, &system);
    // assimp speaks of bad indices only if they leave no triangle, and then quotes the mesh's name.
    const char *quote = scene ? NULL : strchr(aiGetErrorString(), '"');
    if (quote && feed->mesh_triangles && strstr(quote, "has no faces"))
        return fail_in_mesh(source, quote + 1);
    if (!scene)
        return tac_file_fail(source->error, TAC_ERROR_FILE, source->path, "assimp: %s",
                             aiGetErrorString());
    const Transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    triangles->source = source;
    Walk walk = {scene, feed, source, triangles, malloc(TAC_MAX_FACE_CORNERS * sizeof(tac3_vec))};
    bool good = walk.corners ? add_node(&walk, scene->mRootNode, &identity)
                             : tac_source_out_of_memory(source);
    free(walk.corners);
    aiReleaseImport(scene);
    return good && (triangles->count == feed->triangle_count || fail_at_index(source));
}

#else

bool tac_import(const Feed *feed, const Source *source, Triangles *triangles) {
    (void)feed;
    (void)triangles;
    return tac_file_fail(source->error, TAC_ERROR_FILE, source->path,
                         "this build of Tactus cannot read mesh files, for want of assimp "
                         "(Debian: libassimp-dev)");
}

#endif
