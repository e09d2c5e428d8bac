// What acts on a bead from outside: gravity, the shaker at the gate, and fingers. All are changes of velocity in a substep.
#include "bead.glsl"
#include "boids/rows.glsl"
#include "hash.glsl"
#include "heading.glsl"

layout(r32i, binding = 7) uniform restrict iimage2D tags;
uniform ivec2 gravity;
uniform ivec4 shaker;  // x, y, reach, strength
uniform uint key;
uniform int finger_count, finger_radius, finger_push;
uniform ivec4 fingers[MOST_FINGERS];  // x, y, vx, vy

ivec2 shaken(ivec2 at) {
    ivec2 off = abs(at - shaker.xy);
    int dice = int(hash(uint(at.x) ^ hash(uint(at.y) ^ key)));
    ivec2 odd = (ivec2(dice, dice << 16) >> 23) | 1;
    return max(off.x, off.y) < shaker.z ? rounded_evenly(odd * shaker.w, 8) : ivec2(0);
}

// A finger is soft, so that it cannot crush a heap: it pushes beads aside, and drags them along.
ivec2 stirred(Bead bead) {
    ivec2 change = ivec2(0);
    int index = 0;
    do {
        Heading away = heading_of(bead.at - fingers[index].xy);
        ivec2 stir = rounded(away.way * finger_push, 12) + rounded_evenly(fingers[index].zw - bead.velocity, 4);
        change += index < finger_count && away.span < finger_radius ? stir : ivec2(0);
    } while (++index < finger_count);
    return change;
}

ivec2 outside_forces(Bead bead) { return STIRRED != 0 ? gravity + shaken(bead.at) + stirred(bead) : gravity; }

// For a bead that is exactly on another. Only their numbers tell them apart, so each gets a kick of its own.
ivec2 parting_kick(int slot) {
    int dice = int(hash(uint(imageLoad(tags, texel_of(slot)).x & 0xffffff) ^ key));
    return ivec2(dice, dice << 16) >> 20;
}

// Products with directions must fit 32 bits.
ivec2 bounded(ivec2 velocity) { return clamp(velocity, -4 * ONE, 4 * ONE); }

// Slower by `loss`, and within the limit.
ivec2 slowed(ivec2 velocity, int loss) {
    Heading heading = heading_of(velocity);
    int cut = max(loss, heading.span - FASTEST);
    return cut >= heading.span ? ivec2(0) : velocity - rounded(heading.way * cut, 12);
}
