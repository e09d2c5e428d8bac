// next = u + (u - before)(1 - k) + rho laplacian(u), with each product rounded to nearest and ties away from zero.
//
// `medium.py` packs each cell's rho, k and count of beaches or walls into one word. A dry cell's is 0, and its height stays 0.
#include "heights.glsl"

const int LIFT = 33;  // in 8,192ths; `medium.py` says why

// Ties that all went upward would raise a dome that grows with the grid's area.
ivec4 scaled(ivec4 value, ivec4 share) {
    return (value >> 15) * share + (((value & 0x7fff) * share + 0x4000 + (value >> 31)) >> 15);
}

ivec4 next_height(ivec4 now, ivec4 before, ivec4 around, ivec4 medium) {
    ivec4 rho = (medium >> 17) & 0x3fff, drag = (medium >> 2) & 0x7fff, count = medium & 3;
    // A free wall keeps back one part in 8,192. Nothing else would stop a closed basin's level from drifting.
    ivec4 part = (now + 4096) >> 13, beside_a_wall = medium >> 31;
    ivec4 curve = around - 4 * now + count * (part * (LIFT | beside_a_wall) + (now & beside_a_wall));
    ivec4 velocity = now - before;
    ivec4 next = now + velocity - scaled(velocity, drag) + scaled(curve, rho);
#if REVERSIBLE
    return (next << 4) >> 4;  // A height that wraps round can be undone, and one that is held at the limit cannot.
#else
    return limited(next);
#endif
}
