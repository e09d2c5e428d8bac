// After a sort: lists each bead in its cell, and brings its tag to its new slot.
#include "cells.glsl"

layout(r32i, binding = 4) uniform restrict readonly iimage2D old_slots;
layout(r32i, binding = 5) uniform restrict readonly iimage2D tags;
layout(r32i, binding = 6) uniform restrict writeonly iimage2D next_tags;

void main() {
    int slot = own_slot();
    if (slot >= count) return;
    store(slot, bead_in(slot));
    imageStore(next_tags, texel_of(slot), imageLoad(tags, texel_of(imageLoad(old_slots, texel_of(slot)).x)));
}
