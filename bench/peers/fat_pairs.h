// Pair finding on the dynamic tree of Box2D or Box3D, which has no pair list of its own. It is the
// scheme of their broad phase, with the fat boxes stretched along the motion: only a box that
// leaves its fat box touches the tree, and a candidate lives while its fat boxes overlap.
// Each driver's horizon is the one that measured fastest.
// The driver defines DIM, Aabb, TREE(Name), TREE_QUERY and touches() and then includes this.

typedef struct {
    uint32_t a, b : 31, touching : 1;
} Candidate;

typedef struct {
    Aabb now, before; // the fat box, and the one it had when the frame began
} Fat;

static struct {
    TREE() tree;
    Fat *boxes;
    int *proxies, *moved, candidate_count, settled;
    bool *has_moved;
    Candidate *candidates;
    float frames, margin; // a fat box holds this many frames of motion, plus the margin
} fat;

static inline bool overlap(const Aabb *a, const Aabb *b) {
    return bench_overlap((const float *)a, (const float *)b, DIM);
}

static Aabb fatten(Aabb box, int i, float frames, float margin) {
    float *f = (float *)&box;
    for (int k = 0; k < DIM; k++) {
        float ahead = bench.motions[i].v[k] * BENCH_DT * frames;
        f[k] += (ahead < 0 ? ahead : 0) - margin;
        f[DIM + k] += (ahead > 0 ? ahead : 0) + margin;
    }
    return box;
}

static bool found_first(int proxy, uint64_t b, void *context) {
    uint32_t a = (uint32_t)((Fat *)context - fat.boxes);
    if (a < b && a >= (uint32_t)bench.movers)
        bench_pair(a, (uint32_t)b, DIM); // neither will move: listed once and for all
    else if (a < b && overlap(&fat.boxes[a].now, &fat.boxes[b].now))
        fat.candidates[fat.candidate_count++] = (Candidate){a, (uint32_t)b, 0};
    return true;
}

// The pair is a candidate already if our old fat box met the other's, old or new.
static bool found(int proxy, uint64_t b, void *context) {
    const Fat *ours = context, *other = &fat.boxes[b];
    fat.candidates[fat.candidate_count] = (Candidate){(uint32_t)(ours - fat.boxes), (uint32_t)b, 0};
    fat.candidate_count += overlap(&ours->now, &other->now) & !overlap(&ours->before, &other->now) &
                           !overlap(&ours->before, &other->before);
    return true;
}

// The first fat boxes expire at staggered times, so that every frame does its share of the work.
static void fat_open(const Aabb *boxes, float frames, float margin) {
    int n = bench.count;
    fat.tree = TREE(_Create)(n), fat.frames = frames, fat.margin = margin;
    fat.boxes = BENCH_NEW(Fat, n), fat.has_moved = BENCH_NEW(bool, n);
    fat.proxies = BENCH_NEW(int, n), fat.moved = BENCH_NEW(int, n);
    fat.candidates = BENCH_NEW(Candidate, 4 * bench.max_pairs);
    for (int i = 0; i < n; i++) {
        float used = frames * (float)(i % 97) / 97;
        Aabb box = fatten(fatten(boxes[i], i, -used, 0), i, frames - used, margin);
        fat.boxes[i] = (Fat){box, box};
        fat.proxies[i] = TREE(_CreateProxy)(&fat.tree, box, 1, (uint64_t)i);
    }
    TREE(_Rebuild)(&fat.tree, true);
    for (int i = 0; i < n; i++)
        TREE_QUERY(&fat.tree, fat.boxes[i].now, found_first, &fat.boxes[i]);
    fat.settled = bench.pair_count;
}

// One frame: lists the pairs of `boxes`, or, with `events`, sends the enters and exits of solids.
static inline void fat_update(const Aabb *boxes, bool events) {
    int moved = 0, kept = 0;
    for (int i = 0; i < bench.movers; i++) {
        const float *box = (const float *)&boxes[i], *f = (const float *)&fat.boxes[i].now;
        bool inside = true;
        for (int k = 0; k < DIM; k++)
            inside &= (f[k] <= box[k]) & (box[DIM + k] <= f[DIM + k]);
        fat.moved[moved] = i, moved += !inside, fat.has_moved[i] = !inside;
    }
    for (int m = 0; m < moved; m++) {
        int i = fat.moved[m];
        fat.boxes[i].now = fatten(boxes[i], i, fat.frames, fat.margin);
        TREE(_MoveProxy)(&fat.tree, fat.proxies[i], fat.boxes[i].now);
        TREE_QUERY(&fat.tree, fat.boxes[i].now, found, &fat.boxes[i]);
    }
    for (int m = 0; m < moved; m++)
        fat.boxes[fat.moved[m]].before = fat.boxes[fat.moved[m]].now;
    bench.pair_count = fat.settled;
    for (int i = 0; i < fat.candidate_count; i++) {
        Candidate c = fat.candidates[i];
        if (!events && i + BENCH_AHEAD < fat.candidate_count)
            bench_expect_pair(fat.candidates[i + BENCH_AHEAD].a, fat.candidates[i + BENCH_AHEAD].b,
                              DIM);
        if (events) {
            bool touching = overlap(boxes + c.a, boxes + c.b) && touches(c.a, c.b);
            if (touching != c.touching)
                bench_event(c.a, c.b, touching);
            c.touching = touching;
        } else {
            bench_pair(c.a, c.b, DIM);
        }
        fat.candidates[kept] = c;
        kept += !(fat.has_moved[c.a] | fat.has_moved[c.b]) ||
                overlap(&fat.boxes[c.a].now, &fat.boxes[c.b].now);
    }
    fat.candidate_count = kept;
}
