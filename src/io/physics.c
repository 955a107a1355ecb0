// The keys of a body that say how it responds to what it meets.
#include "io/stage.h"

static bool read_gait(const Field *object, TAC(body_desc) *desc) {
    const float right_angle = 1.5707963f, as_people_round_it = 1.571f;
    Field slope = member(object, "max_slope");
    tac_gait *gait = &desc->gait;
    for (Words key = WORDS("max_slope", "step_height"); *key; key++)
        if (member(object, *key).json && desc->type != TAC_CHARACTER)
            return tac_field_fail(member(object, *key), "is only for a character body");
    if (!tac_read_keeping_zero(slope, &gait->max_slope))
        return false;
    if (gait->max_slope > as_people_round_it)
        return tac_field_expected(slope, "in radians, up to a right angle");
    gait->max_slope = gait->max_slope < right_angle ? gait->max_slope : right_angle;
    return tac_read_not_negative(member(object, "step_height"), &gait->step_height);
}

static bool read_locks(const Field *object, unsigned *locks) {
    const Words names = WORDS("x", "y", "z", "turn_x", "turn_y", "turn_z"); // as in tac_lock
    Field list = member(object, "locks");
    bool upright = false;
    for (size_t i = 0; i < item_count(&list); i++) {
        size_t bit = 0;
        if (!tac_read_choice(item(&list, i), "lock", names, &bit))
            return false;
        *locks |= 1u << bit;
    }
    if (!tac_read_array(list) || !tac_read_bool(member(object, "lock_rotation"), &upright))
        return false;
    *locks |= upright ? TAC_LOCK_ROTATION : 0;
    return true;
}

static bool read_mass(const Field *object, TAC(physics) *physics) {
    Field centre = member(object, "centre_of_mass");
    physics->has_centre = centre.json != NULL;
    return tac_read_positive(member(object, "mass"), &physics->mass) &&
           read_inertia(member(object, "inertia"), &physics->inertia) &&
           read_vec(centre, &physics->centre);
}

bool read_response(const Field *object, TAC(body_desc) *desc) {
    TAC(physics) *physics = &desc->physics;
    Field scale = member(object, "gravity_scale");
    bool can_sleep = true;
    bool good =
        read_gait(object, desc) && read_locks(object, &physics->locks) &&
        read_mass(object, physics) && tac_read_float(scale, &physics->gravity_scale) &&
        tac_read_not_negative(member(object, "damping"), &physics->damping) &&
        tac_read_not_negative(member(object, "angular_damping"), &physics->angular_damping) &&
        tac_read_positive(member(object, "max_speed"), &physics->max_speed) &&
        tac_read_bool(member(object, "can_sleep"), &can_sleep);
    physics->never_sleeps = !can_sleep;
    if (scale.json && physics->gravity_scale == 0)
        physics->gravity_scale = TAC_ZERO;
    return good;
}
