// Each cell, one diameter square, heads a list of the beads in it. A bead joins the next substep's list by one atomic
// exchange, so a substep is one dispatch. A head carries its substep's stamp, and so an old one needs no clearing.
// A list's order depends on the threads' order, but only integer sums and maxima are taken over it.
#include "boids/thread.glsl"
#include "bead.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D beads;
layout(rgba32i, binding = 1) uniform restrict writeonly iimage2D next_beads;
layout(r32i, binding = 2) uniform restrict readonly iimage2D heads;
layout(r32i, binding = 3) uniform restrict iimage2D next_heads;
uniform int stamp;
uniform int first_row;

int own_slot() { return first_row * ROW + thread(); }

Bead bead_in(int slot) { return unpacked(imageLoad(beads, texel_of(slot))); }

int link_in(int head, int wanted) { return head >> 23 == wanted ? head & 0x7fffff : 0; }

void store(int slot, Bead bead) {
    int head = imageAtomicExchange(next_heads, bead.at >> 15, (stamp + 1) << 23 | slot + 1);
    bead.next = link_in(head, stamp + 1);
    imageStore(next_beads, texel_of(slot), packed_bead(bead));
}
