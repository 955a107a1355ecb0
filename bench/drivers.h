// The drivers of one dimension. main.c includes this twice, so it has no guard.

static TAC(shape) OWN(shape_of)(const Solid *solid) {
    const float *half = solid->half;
    const float size[3] = {2 * half[0], 2 * half[1], 2 * half[2]};
    const float bottom[3] = {0, -half[1], 0}, top[3] = {0, half[1], 0};
    if (solid->kind == BALL)
        return OWN(ball)(half[0]);
    if (solid->kind == BOX)
        return TAC(box)(OWN(vec)(size));
    if (solid->kind == CAPSULE)
        return TAC(capsule)(OWN(vec)(bottom), OWN(vec)(top), half[0]);
    TAC(vec) points[16];
    for (int i = 0; i < bench.hull_count; i++)
        points[i] = OWN(vec)(bench.hull[i]);
    return TAC(hull)(&(TAC(hull_desc)){points, .count = (size_t)bench.hull_count}, NULL);
}

static void OWN(run_pairs)(void) {
    TAC(index) *index = TAC(index_create)(&(TAC(index_desc)){.on_error = stop_on_error});
    const TAC(aabb) *boxes = (const void *)bench.boxes;
    TAC(index_set)(index, NULL, boxes, (size_t)bench.count);
    while (bench_frame()) {
        TAC(index_set)(index, NULL, boxes, (size_t)bench.movers);
        tac_id_pairs found = TAC(index_pairs)(index);
        bench.pair_count = (int)found.unchanged;
        for (size_t i = found.unchanged; i < found.count; i++) {
            if (i + BENCH_AHEAD < found.count)
                bench_expect_pair(found.pairs[i + BENCH_AHEAD].a, found.pairs[i + BENCH_AHEAD].b,
                                  DIM);
            bench_pair(found.pairs[i].a, found.pairs[i].b, DIM);
        }
    }
    TAC(index_destroy)(index);
}

// A body's user data is its place in `bodies`.
static TAC(world) *OWN(make_world)(tac_body_type type, int threads, TAC(body) *bodies) {
    TAC(world_desc) world_desc = {.threads = threads_of(threads), .on_error = stop_on_error};
    TAC(world) *world = TAC(world_create)(&world_desc);
    for (int i = 0; i < bench.count; i++) {
        TAC(pose) pose = OWN(pose)(&bench.poses[i]);
        TAC(body_desc) desc = {TAC_STATIC, pose.position, pose.rotation, .user_data = &bodies[i]};
        if (type != TAC_STATIC && i < bench.movers) {
            desc.type = type;
            desc.velocity = OWN(vec)(bench.motions[i].v);
            desc.angular_velocity = OWN(spin)(bench.motions[i].w);
            desc.physics.never_sleeps = type == TAC_DYNAMIC; // as the peers' drivers have it
        }
        bodies[i] = TAC(body_create)(world, &desc);
        TAC(collider_create)(world, bodies[i],
                             &(TAC(collider_desc)){.shape = OWN(shape_of)(&bench.solids[i])});
    }
    return world;
}

// The first frame has the scene as it was made. A frame's velocities lead to the next one.
static void OWN(run_swarm)(void) {
    TAC(body) *bodies = BENCH_NEW(TAC(body), bench.count);
    TAC(world) *world = OWN(make_world)(TAC_KINEMATIC, bench.threads, bodies);
    while (bench_frame()) {
        begin_step();
        TAC(world_step)(world, bench.frame == 1 ? 0 : BENCH_DT);
        end_step();
        TAC(events) step = TAC(world_events)(world);
        for (const TAC(event) *event = step.events; event < step.events + step.count; event++)
            bench_event((uint32_t)((TAC(body) *)event->self.body_data - bodies),
                        (uint32_t)((TAC(body) *)event->other.body_data - bodies),
                        (event->type & TAC_ENTER) != 0);
        for (int i = 0; i < bench.count; i++)
            if (bench.motions[i].turned)
                TAC(body_set_velocity)(world, bodies[i], OWN(vec)(bench.motions[i].v));
    }
    TAC(world_destroy)(world);
    free(bodies);
}

// How far the bodies have strayed from where they were made, and how deep any two overlap.
static void OWN(report_accuracy)(TAC(world) *world, const TAC(body) *bodies) {
    double drift = 0, deepest = 0;
    for (int i = 0; i < bench.movers; i++) {
        TAC(vec) at = TAC(body_get)(world, bodies[i]).position;
        drift = fmax(drift, hypotf(at.x - bench.poses[i].p[0], at.y - bench.poses[i].p[1]));
        TAC(event) touches[64];
        size_t count = TAC(body_touching)(world, bodies[i], touches, 64);
        for (size_t k = 0; k < count && count <= 64; k++)
            deepest = fmax(deepest, touches[k].depth);
    }
    if (DIM == 2)
        fprintf(stderr, "drift %.3f, ", drift);
    fprintf(stderr, "deepest overlap %.4f\n", deepest);
}

static void OWN(run_dynamics)(void) {
    TAC(body) *bodies = BENCH_NEW(TAC(body), bench.count);
    TAC(world) *world = OWN(make_world)(TAC_DYNAMIC, bench.threads, bodies);
    TAC(world_set_gravity)(world, (TAC(vec)){.y = BENCH_GRAVITY});
    while (bench_frame()) {
        begin_step();
        TAC(world_step)(world, BENCH_DT);
        end_step();
    }
    for (int i = 0; i < bench.movers; i++)
        bench_height(TAC(body_get)(world, bodies[i]).position.y);
    if (accuracy_wanted)
        OWN(report_accuracy)(world, bodies);
    TAC(world_destroy)(world);
    free(bodies);
}

static inline void OWN(take_contact)(const TAC(contact) *contact) {
    OWN(keep)(contact->normal, 0);
    for (int k = 0; k < contact->point_count; k++)
        OWN(keep)(contact->points[k].position, contact->points[k].depth);
    bench.tally++;
}

// Pairs are handed over a hundred or so at a time, which keeps them in the cache.
static void OWN(collide_in_batches)(const TAC(shape) *a, const TAC(shape) *b, tac_error *error) {
    enum { AT_A_TIME = 128 };
    TAC(pair) pairs[AT_A_TIME];
    TAC(contact) contacts[AT_A_TIME];
    uint32_t hits[AT_A_TIME];
    for (int i = 0; i < AT_A_TIME; i++)
        pairs[i] = (TAC(pair)){a, b};
    for (int first = 0; first < bench.count; first += AT_A_TIME) {
        int count = bench.count - first < AT_A_TIME ? bench.count - first : AT_A_TIME;
        const Pose *poses = bench.poses + 2 * first;
        const Pose *later = first + 2 * AT_A_TIME <= bench.count ? poses + 2 * AT_A_TIME : poses;
        for (int i = 0; i < count; i++) {
            __builtin_prefetch(&later[2 * i]);
            pairs[i].pose_a = OWN(pose)(&poses[2 * i]);
            pairs[i].pose_b = OWN(pose)(&poses[2 * i + 1]);
        }
        size_t found = TAC(collide_batch)(pairs, (size_t)count, hits, contacts, error);
        for (size_t i = 0; i < found; i++)
            OWN(take_contact)(&contacts[hits[i]]);
    }
}

static void OWN(collide_singly)(const TAC(shape) *a, const TAC(shape) *b, tac_error *error) {
    for (const Pose *poses = bench.poses; poses < bench.poses + 2 * bench.count; poses += 2) {
        TAC(contact) contact =
            TAC(collide)(a, OWN(pose)(&poses[0]), b, OWN(pose)(&poses[1]), error);
        if (contact.point_count > 0)
            OWN(take_contact)(&contact);
    }
}

static void OWN(run_contact)(void) {
    TAC(shape) a = OWN(shape_of)(&bench.solids[0]), b = OWN(shape_of)(&bench.solids[1]);
    tac_error error = {0};
    while (bench_frame())
        (bench.variation.single ? OWN(collide_singly) : OWN(collide_in_batches))(&a, &b, &error);
    TAC(shape_release)(&a);
    TAC(shape_release)(&b);
    stop_on_error(&error, NULL);
}

static inline TAC(ray) OWN(ray)(int i) {
    return (TAC(ray)){OWN(vec)(bench.rays[i].origin), OWN(vec)(bench.rays[i].delta),
                      BENCH_RAY_LENGTH};
}

static void OWN(cast_singly)(const TAC(world) *world) {
    for (int i = 0; i < BENCH_RAYS; i++) {
        TAC(hit) hit = TAC(world_raycast)(world, OWN(ray)(i), (TAC(filter)){0});
        if (hit.hit)
            bench_hit(hit.fraction);
    }
}

static void OWN(cast_in_batches)(const TAC(world) *world) {
    for (int first = 0; first < BENCH_RAYS; first += RAY_BATCH) {
        TAC(ray) rays[RAY_BATCH];
        TAC(hit) hits[RAY_BATCH];
        for (int i = 0; i < RAY_BATCH; i++)
            rays[i] = OWN(ray)(first + i);
        TAC(world_raycast_batch)(world, rays, RAY_BATCH, (TAC(filter)){0}, hits);
        for (int i = 0; i < RAY_BATCH; i++)
            if (hits[i].hit)
                bench_hit(hits[i].fraction);
    }
}

static void OWN(run_rays)(void) {
    TAC(body) *bodies = BENCH_NEW(TAC(body), bench.count);
    TAC(world) *world = OWN(make_world)(TAC_STATIC, 1, bodies);
    while (bench_frame())
        (bench.variation.single ? OWN(cast_singly) : OWN(cast_in_batches))(world);
    TAC(world_destroy)(world);
    free(bodies);
}
