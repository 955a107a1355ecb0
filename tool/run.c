// tactus run
#include "progress.h"
#include "tally.h"
#include "tool_dimension.h"

typedef struct {
    const Job *job;
    const World *world;
    int step;
    long long enters, exits;
    Touching touching;
    Tally tally;
    Progress progress;
} Run;

static const char *name_of_event(const Event *event) {
    return event->type & TAC_ENTER ? "enter" : event->type & TAC_EXIT ? "exit" : "stay";
}

static const char *kind_of_event(const Event *event) {
    return event->type & TAC_TRIGGER ? "trigger" : "collision";
}

// The file makes its colliders in order, so `self` is on the body that comes first there.
static void print_event_as_json(const Run *run, const Event *event) {
    const Place *a = event->self.collider_data, *b = event->other.collider_data;
    printf("{\"step\": %d, \"event\": \"%s\", \"kind\": \"%s\"", run->step, name_of_event(event),
           kind_of_event(event));
    print_string_member("a", run->job->roster.names[a->body]);
    print_string_member("b", run->job->roster.names[b->body]);
    print_string_member("tag_a", event->self.tag);
    print_string_member("tag_b", event->other.tag);
    printf(", \"collider_a\": %zu, \"collider_b\": %zu", a->collider, b->collider);
    if (event->type & TAC_EXIT) {
        print_string_member("reason", tac_reason_name(event->reason));
    } else {
        print_vec_member("point", event->point);
        print_vec_member("normal", event->normal);
        print_float_member("depth", event->depth);
        print_count_member("part_a", event->self.part);
        print_count_member("part_b", event->other.part);
    }
    if (event->type & (TAC_COLLISION_ENTER | TAC_COLLISION_STAY)) {
        print_float_member("speed", event->speed);
        print_float_member("impulse", event->impulse);
    }
    puts("}");
}

static void print_party(const Run *run, const Party *party) {
    const Place *place = party->collider_data;
    print_text(run->job->roster.names[place->body]);
    if (place->collider > 0)
        printf("#%zu", place->collider);
    if (party->tag[0]) {
        fputs(" (", stdout);
        print_text(party->tag);
        putchar(')');
    }
}

static void print_event_for_people(const Run *run, const Event *event) {
    printf("step %4d  %-5s  %-9s  ", run->step, name_of_event(event), kind_of_event(event));
    print_party(run, &event->self);
    fputs(" and ", stdout);
    print_party(run, &event->other);
    if (event->type & TAC_EXIT) {
        printf(": %s", tac_reason_name(event->reason));
    } else {
        fputs(" at ", stdout);
        print_floats(&event->point, DIM);
    }
    putchar('\n');
}

static void print_event(Run *run, const Event *event) {
    make_way_for_output(&run->progress);
    run->enters += (event->type & TAC_ENTER) != 0;
    run->exits += (event->type & TAC_EXIT) != 0;
    (run->job->options->json ? print_event_as_json : print_event_for_people)(run, event);
}

bool list_touching(const World *world, Touching *touching) {
    touching->count = TAC(world_touching)(world, touching->events, touching->capacity);
    if (touching->count <= touching->capacity)
        return true;
    size_t capacity = touching->count + touching->count / 4;
    free(touching->events);
    *touching = (Touching){.events = calloc(capacity, sizeof(Event))};
    if (!touching->events)
        return false;
    touching->capacity = capacity;
    touching->count = TAC(world_touching)(world, touching->events, capacity);
    return true;
}

static bool fail_step(Run *run, const char *cause) {
    end_progress(&run->progress);
    return complain("%s: step %d: %s", run->job->options->file, run->step, cause);
}

static bool take_step(Run *run) {
    const Options *options = run->job->options;
    tac_error error = {0};
    run->step++;
    if (tac_scene_step(run->job->scene, &error) != TAC_OK)
        return fail_step(run, error.message);
    tally_step(&run->tally, TAC(world_stats)(run->world));
    TAC(events) events = TAC(world_events)(run->world);
    for (size_t i = 0; i < events.count; i++)
        print_event(run, &events.events[i]);
    if (options->stay && !list_touching(run->world, &run->touching))
        return fail_step(run, "out of memory");
    for (size_t i = 0; i < run->touching.count; i++)
        if (run->touching.events[i].type & TAC_STAY)
            print_event(run, &run->touching.events[i]);
    return true;
}

ExitStatus TOOL(run)(const Job *job) {
    const Options *options = job->options;
    int steps = options->steps >= 0 ? options->steps : tac_scene_get(job->scene).steps;
    Run run = {.job = job, .world = TAC(scene_world)(job->scene), .progress = start_progress()};
    bool good = true;
    while (run.step < steps && (good = take_step(&run) && !ferror(stdout)))
        show_progress(&run.progress, run.step, steps);
    end_progress(&run.progress);
    free(run.touching.events);
    if (!good)
        return EXIT_BAD_INPUT;
    if (!options->json)
        printf("%d step%s, %lld enter%s, %lld exit%s\n", steps, plural(steps), run.enters,
               plural(run.enters), run.exits, plural(run.exits));
    if (options->state)
        print_states(job);
    if (options->stats)
        print_tally(&run.tally, options->json);
    return EXIT_OK;
}
