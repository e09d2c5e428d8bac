// A substep of hard, perfectly elastic beads, after pair.comp. A piston closes the right-hand side.
#include "finish.glsl"
#include "forces.glsl"

layout(r32i, binding = 6) uniform restrict readonly iimage2D partners;
uniform ivec2 piston;  // its face, and its velocity

// Dividing by the direction's true length keeps its rounding from draining the energy.
ivec2 part_along(ivec2 vector, ivec2 way) {
    return rounded_evenly(way * rounded_evenly(fix_div(inner(vector, way), inner(way, way)), 3), 12);
}

ivec2 collided(int slot, Bead bead) {
    int partner = imageLoad(partners, texel_of(slot)).x - 1;
    if (partner == -2) return bead.velocity + parting_kick(slot);
    Bead other = bead_in(partner);
    bool mutual = partner >= 0 && imageLoad(partners, texel_of(partner)).x == slot + 1;
    ivec2 exchange = part_along(bead.velocity - other.velocity, heading_of(other.at - bead.at).way);
    return mutual ? bead.velocity - exchange : bead.velocity;
}

void main() {
    int slot = own_slot();
    if (slot >= count) return;
    Bead bead = bead_in(slot);
    // A bead that rebounds retraces its last move, so it takes no other force in that substep.
    ivec2 arrived = bounded(collided(slot, bead)), velocity = bounded(arrived + outside_forces(bead));
    bool hit = bead.at.x + move_of(velocity).x > piston.x - ONE / 2 && velocity.x > piston.y;
    if (hit) {
        arrived = bounded(ivec2(piston.y - abs(arrived.x - piston.y), arrived.y));
        velocity = arrived;
    }
    ivec2 walls = walls_near(bead.at), entries = walls;
    do {
        Wall wall = clearance(entries, bead.at);
        if (wall.room < REACH && along(velocity, wall.way) < -8 * max(wall.room, 0)) {
            if (inner(arrived, wall.way) < 0) arrived = bounded(arrived - part_along(2 * arrived, wall.way));
            velocity = arrived;
            hit = true;
        }
    } while (++entries.x < entries.y);

    velocity = slowed(velocity, 0);
    bool stuck = wedged(hit ? walls : ivec2(0), bead.at, velocity);
    finish(slot, bead, stuck ? -velocity : velocity, !stuck, hit);
}
