// A bead in one texel, so that meeting a neighbour takes one load. Its place is in diameters and its velocity in
// diameters for eight substeps, both fix15. A velocity needs 18 bits, which leaves room for the rest.
#include "fix15.glsl"

struct Bead {
    ivec2 at, velocity;
    int next;   // the slot, plus 1, of the next bead in its cell; 0 ends the list
    int knock;  // the hardest lately, from 0 to 15, doubled; odd if it was on a wall
};

const int FASTEST = 3 * ONE;

Bead unpacked(ivec4 texel) {
    return Bead(texel.xy, texel.zw >> 14, (texel.z & 0x3fff) | (texel.w & 0x3fe0) << 9, texel.w & 31);
}

ivec4 packed_bead(Bead bead) {
    return ivec4(bead.at, bead.velocity << 14 | ivec2(bead.next & 0x3fff, (bead.next >> 14) << 5 | bead.knock));
}
