// Beads that lose energy and heap up. Between beads there is a spring, a damper and sliding friction, and every bead
// reads the last substep's state. Walls are rigid.
#include "forces.glsl"
#include "neighbours.glsl"
#include "walls.glsl"

uniform int bounciness, damping, friction;  // in 256ths
uniform int weight;                         // gravity's usual size

const int SLACK = ONE / 128;

// The spring is a quarter of the overlap in each substep. With the damper, six neighbours then stay just stable.
// Overlap and direction come from series in the squeeze, since a root and a quotient would double the work.
// That direction shrinks with the gap, so a gap under a quarter of a diameter is scaled up: else beads would fuse.
ivec2 push_from(Walk walk, Bead other, Bead bead, inout int load, inout bool coincides) {
    ivec2 gap = other.at - bead.at, closing = bead.velocity - other.velocity;
    int near = squeeze(walk, gap), nearer = near * near >> 15;
    int size = abs(gap.x) | abs(gap.y);
    coincides = coincides || (near > 0 && size == 0);
    gap <<= max(13 - findMSB(size), 0);
    ivec2 way = rounded(gap * (ONE + (near + nearer >> 1) >> 2), 16);
    int push = near > 0 ? max(near + (nearer >> 1) + ((inner(closing, way) >> 12) * damping >> 8), 0) : 0;
    int most_rub = push * friction >> 8;
    int rub = clamp(rounded(inner(closing, across(way)), 16), -most_rub, most_rub);
    load += push;
    return -rounded(way * push + across(way) * rub, 12);
}

ivec2 pushes(int slot, Bead bead, inout int load) {
    Walk walks[WALKS];
    for (int i = 0; i < WALKS; i++) walks[i] = walk_round(slot, bead, i);
    ivec2 change = ivec2(0);
    bool coincides = false, more;
    do {
        more = false;
        for (int i = 0; i < WALKS; i++) {
            Bead other = bead_in(walks[i].link - 1);
            change += push_from(walks[i], other, bead, load, coincides);
            more = go_on(walks[i], other) || more;
        }
    } while (more);
    if (coincides) change += parting_kick(slot);
    return change;
}

// A rebound follows from the velocity with which the bead `arrived`, so one that is only pressed to a wall stays there.
// A wall that has moved on to a bead sends it off by that depth in a step. Walls are padded, and give half the
// rebound of a peg, or beads would hop in an empty bin for a quarter of a minute.
ivec2 off_wall(ivec2 velocity, ivec2 arrived, Wall wall, inout int load, inout bool hit) {
    int least = wall.room >= 0 ? -8 * wall.room : clamp(-wall.room - SLACK, 0, ONE);
    int leaving = along(velocity, wall.way), arriving = -along(arrived, wall.way);
    bool meets = wall.room < REACH && leaving < least;
    int rebound = arriving > 6 * weight ? max(arriving * bounciness >> (wall.is_peg ? 8 : 9), least) : least;
    int push = meets ? rebound - leaving : 0;
    // If a heap's whole pressure rubbed, walls would hold it squeezed after a fall.
    int most_rub = min(push, 2 * (weight + max(arriving, 0))) * friction >> 8;
    int rub = clamp(along(velocity, across(wall.way)), -most_rub, most_rub);
    load += push;
    hit = hit || meets;
    return bounded(velocity + rounded(wall.way * push - across(wall.way) * rub, 12));
}

// A bead under load also rubs on the glass, which is what brings a heap to a dead stop and lets it keep a slope.
ivec2 rubbed(ivec2 velocity, int load) { return slowed(velocity, (min(load, 2 * weight) * friction + 255) >> 8); }
