// In a gas, each bead names the one that it is running into hardest. Only two that name each other collide in this
// substep, since several exchanges at once would not keep the energy. A tie names nobody, whatever the lists' order.
// One that is exactly on another stores -1.
#include "heading.glsl"
#include "neighbours.glsl"

layout(r32i, binding = 6) uniform restrict writeonly iimage2D partners;

void main() {
    int slot = own_slot();
    if (slot >= count) return;
    Bead bead = bead_in(slot), other;
    Walk walk = walk_round(slot, bead, 0);
    int hardest = 0, partner = 0;
    bool coincides = false;
    do {
        other = bead_in(walk.link - 1);
        ivec2 gap = other.at - bead.at;
        int closing = inner(bead.velocity - other.velocity, rounded_evenly(gap, 3));
        closing = squeeze(walk, gap) > 0 ? closing : -1;
        coincides = coincides || (walk.link != 0 && gap == ivec2(0));
        partner = closing > hardest ? walk.link : closing == hardest ? 0 : partner;
        hardest = max(hardest, closing);
    } while (go_on(walk, other));
    imageStore(partners, texel_of(slot), ivec4(coincides ? -1 : partner));
}
