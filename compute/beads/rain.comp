// A substep of beads that fall through air on to people and a floor. A cell of the bodies' field is a diameter wide.
//
// RECYCLING  ends the step. Some of the beads on the floor go back to the sky, which is out of sight above the picture.
//            So does any that a body has covered, by appearing on top of it or by crushing it.
#include "finish.glsl"
#include "contacts.glsl"
#include "bodies/field.glsl"

uniform int sky;            // its depth, in diameters
uniform ivec2 air;          // its velocity
uniform int substeps_left;  // after this one
uniform int drain;          // the chance in 65,536 that a bead on the floor goes
uniform ivec2 hues;         // at the left-hand side, and its change in each diameter, in 65,536ths of the colours' circle

const int DRAG = 8, SKY_DRAG = 2;  // in each substep, a bead loses this power of a half of its speed through the air
const int DRAINING_DEPTH = 2 * ONE, REBOUND = ONE / 16;

// The floor is smooth and dead. The sides send a bead back a little, or a breeze would stack them up in single file.
ivec2 boxed(ivec2 velocity, ivec2 at) {
    ivec2 room = clamp(world * ONE - ONE / 2 - at, 0, ONE);
    int room_behind = clamp(at.x - ONE / 2, 0, ONE);
    int sideways = velocity.x > 8 * room.x ? -REBOUND : velocity.x < -8 * room_behind ? REBOUND : velocity.x;
    return ivec2(sideways, min(velocity.y, 8 * room.y));
}

// The field shows where the body will be when the step ends. A bead meets it in the body's own frame, as a fixed wall.
ivec2 off_body(ivec2 velocity, Bead bead, inout int load, inout bool hit, out bool is_covered) {
    ivec2 moving = clamp(body_velocity(bead.at), -FASTEST, FASTEST);
    BodyWall body = body_wall(bead.at + (moving >> 3) * (substeps_left + 1));
    is_covered = body.covers;
    Wall wall = Wall(heading_of(body.slope).way, body.room - ONE / 2, false);
    wall.room = wall.room < 0 ? wall.room >> 2 : wall.room;  // a corner that has jumped sends no bead flying
    ivec2 relative = bounded(velocity - moving), arrived = bounded(bead.velocity - moving);
    return bounded(velocity + off_wall(relative, arrived, wall, load, hit) - relative);
}

void main() {
    int slot = own_slot();
    if (slot >= count) return;
    Bead bead = bead_in(slot);
    int load = 0;
    ivec2 velocity = bounded(bead.velocity + pushes(slot, bead, load) + outside_forces(bead));
    // Thick air in the sky parts beads that have been put on top of each other, without scattering them.
    bool is_in_the_sky = bead.at.y < sky * ONE;
    velocity += rounded_evenly(air - velocity, is_in_the_sky ? SKY_DRAG : DRAG) * int(load == 0 || is_in_the_sky);

    bool hit = false, is_covered;
    velocity = off_body(velocity, bead, load, hit, is_covered);
    velocity = boxed(rubbed(velocity, load), bead.at);

#if RECYCLING
    int number = imageLoad(tags, texel_of(slot)).x & 0xffffff;
    uint dice = hash(uint(number) + key), place = hash(dice);
    if (is_covered || (bead.at.y >= world.y * ONE - DRAINING_DEPTH && int(dice >> 16) < drain)) {
        bead.at = ivec2(ONE / 2, 0) + (ivec2(place >> 17, place & 0x7fffu) * ivec2(world.x - 1, sky - 1));
        velocity = bead.velocity = air;
        int hue = hues.x + hues.y * (bead.at.x >> 15) + int(dice & 0xfffu);
        imageStore(tags, texel_of(slot), ivec4((hue >> 9 & 127) << 24 | number));
    }
#endif
    finish(slot, bead, velocity, true, hit);
}
