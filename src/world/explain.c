// Saying in words why two bodies do or do not touch.
#include "geometry/any_shape.h"
#include "geometry/batch.h"
#include "world/resting.h"

enum { LABEL_SIZE = 100 };

typedef struct {
    char text[LABEL_SIZE + 16];
} Label;

static Label quoted(const char *before, const char *name) {
    char cut[LABEL_SIZE - 16];
    Label label;
    tac_format(cut, sizeof cut, "%s", name);
    tac_format(label.text, sizeof label.text, "%s\"%s\"", before, cut);
    return label;
}

// `fallback` is for a body with neither a name nor a tag.
static Label label_of(const World *world, const Body *body, const char *fallback) {
    uint32_t slot = (uint32_t)(body - world->bodies.at);
    const char *name = name_of(world, slot), *tag = tag_of(world, slot);
    if (name || *tag)
        return name ? quoted("", name) : quoted("the body tagged ", tag);
    Label label;
    tac_format(label.text, sizeof label.text, "%s", fallback);
    return label;
}

// A collider of each body, and how they stand.
typedef struct {
    uint32_t slots[2];
    tac_reason obstacle;
    bool overlap;
    bool touch; // they overlap, or rest on each other and are of a kind that reports that
    float distance, depth;
} Couple;

static Couple couple_of(const World *world, uint32_t a, uint32_t b) {
    Pair pair = pair_of_solids(&world->solids.at[min_u32(a, b)], &world->solids.at[max_u32(a, b)]);
    Placed first = placed_now(world, a), second = placed_now(world, b);
    Couple couple = {{a, b}, .obstacle = obstacle_between(world, a, b)};
    Contact contact;
    if (couple.obstacle == TAC_REASON_DISABLED)
        contact = shapes_contact(&first, &second);
    else
        contact = TAC(collide)(pair.a, pair.pose_a, pair.b, pair.pose_b,
                               NULL); // as a step does, to the bit
    couple.overlap = contact.point_count > 0;
    couple.depth = contact.depth;
    couple.distance = couple.overlap ? 0 : shapes_distance(&first, &second).distance;
    bool touched = pair_table_find(&world->touching, a, b) != NONE;
    couple.touch = couple.overlap || (is_resting_kind(&world->solids.at[a], &world->solids.at[b]) &&
                                      (double)couple.distance <
                                          world_length(world, touched ? TOUCH_ENDS : TOUCH_BEGINS));
    return couple;
}

// What the asker most wants to hear of: a pair that reports, then one that overlaps but is kept
// from reporting, then the nearest that could report.
static bool is_more_telling(const Couple *a, const Couple *b) {
    bool a_allowed = a->obstacle == TAC_REASON_TOUCHING,
         b_allowed = b->obstacle == TAC_REASON_TOUCHING;
    if (a->touch != b->touch)
        return a->touch;
    return a_allowed != b_allowed ? a_allowed : a->distance < b->distance;
}

static Couple most_telling(const World *world, const Body *a, const Body *b) {
    Couple best = couple_of(world, a->first_collider, b->first_collider);
    for (uint32_t i = a->first_collider; i != NONE; i = world->colliders.at[i].next) {
        for (uint32_t j = b->first_collider; j != NONE; j = world->colliders.at[j].next) {
            Couple couple = couple_of(world, i, j);
            best = is_more_telling(&couple, &best) ? couple : best;
        }
    }
    return best;
}

static void describe_place(const Couple *couple, char *text, size_t size) {
    if (couple->overlap) {
        tac_format(text, size, "overlap by %g", (double)couple->depth);
    } else if (couple->touch) {
        tac_format(text, size, "rest against each other");
    } else if (isinf(couple->distance)) {
        tac_format(text, size, "cannot meet, as a shape has no solid cell");
    } else if (couple->distance == 0) {
        tac_format(text, size, "meet at their edges, which is no overlap");
    } else {
        tac_format(text, size, "are %g apart", (double)couple->distance);
    }
}

static void describe_rule(const World *world, const Couple *couple, const Label labels[2],
                          char *text, size_t size) {
    const Solid *a = &world->solids.at[couple->slots[0]], *b = &world->solids.at[couple->slots[1]];
    int off = broad_has(&world->broad, couple->slots[0]);
    switch (couple->obstacle) {
    case TAC_REASON_DISABLED:
        tac_format(text, size, "%s%s is disabled",
                   world->bodies.at[(off ? b : a)->body].enabled ? "the collider of " : "",
                   labels[off].text);
        break;
    case TAC_REASON_BOTH_STATIC:
        tac_format(text, size, "two static bodies never report; make one kinematic");
        break;
    case TAC_REASON_EXCLUDED:
        tac_format(text, size, "this pair of bodies is excluded");
        break;
    case TAC_REASON_LAYERS:
        tac_format(text, size, "%s does not collide with %s",
                   quoted("layer ", TAC(layer_name)(world, a->layer)).text,
                   quoted("layer ", TAC(layer_name)(world, b->layer)).text);
        break;
    default:
        tac_format(text, size, "they report a %s",
                   a->trigger || b->trigger ? "trigger" : "collision");
    }
}

static void explain_couple(const World *world, const Couple *couple, const Label labels[2],
                           tac_explanation *answer) {
    bool allowed = couple->obstacle == TAC_REASON_TOUCHING;
    answer->touching = allowed && couple->touch;
    answer->reason = allowed && !couple->touch ? TAC_REASON_APART : couple->obstacle;
    char where[64], rule[3 * LABEL_SIZE] = "";
    describe_place(couple, where, sizeof where);
    if (answer->reason != TAC_REASON_APART)
        describe_rule(world, couple, labels, rule, sizeof rule);
    const char *link = !*rule ? "" : allowed ? ", so " : couple->touch ? ", but " : "; besides, ";
    tac_format(answer->message, sizeof answer->message, "%s and %s %s%s%s.", labels[0].text,
               labels[1].text, where, link, rule);
}

tac_explanation TAC(world_explain)(const World *world, BodyHandle a, BodyHandle b) {
    tac_error error;
    uint32_t first, second;
    tac_explanation answer = {TAC_OK, false, TAC_REASON_APART, ""};
    if (!find_body(world, a, "a", &first, &error) || !find_body(world, b, "b", &second, &error)) {
        answer.status = refuse(world, __func__, &error);
        tac_format(answer.message, sizeof answer.message, "%s", error.message);
        return answer;
    }
    const Body *bodies[2] = {&world->bodies.at[first], &world->bodies.at[second]};
    const Label labels[2] = {label_of(world, bodies[0], "body a"),
                             label_of(world, bodies[1], "body b")};
    if (first == second) {
        answer.reason = TAC_REASON_SAME_BODY;
        tac_format(answer.message, sizeof answer.message,
                   "%s is both bodies, and a body never touches itself.", labels[0].text);
    } else if (bodies[0]->first_collider == NONE || bodies[1]->first_collider == NONE) {
        answer.reason = TAC_REASON_NO_COLLIDERS;
        tac_format(answer.message, sizeof answer.message, "%s has no colliders.",
                   labels[bodies[0]->first_collider != NONE].text);
    } else {
        Couple couple = most_telling(world, bodies[0], bodies[1]);
        explain_couple(world, &couple, labels, &answer);
    }
    return answer;
}
