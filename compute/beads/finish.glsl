// The end of a substep.
#include "cells.glsl"
#include "walls.glsl"

uniform ivec2 world;
uniform bool listening;  // otherwise earlier knocks have been heard, and are forgotten

void finish(int slot, Bead bead, ivec2 velocity, bool moves, bool hit_wall) {
    ivec2 jolt = abs(velocity - bead.velocity);
    int knock = min((jolt.x + jolt.y) >> 12, 15) << 1 | int(hit_wall);
    bead.knock = max(listening ? bead.knock : 0, knock);
    bead.at = clamp(bead.at + (moves ? move_of(velocity) : ivec2(0)), ivec2(0), world * ONE - 1);
    bead.velocity = velocity;
    store(slot, bead);
}
