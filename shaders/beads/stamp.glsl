// Stamping on a copy of the layer beneath. A stamp is blended with that layer, never with another stamp, and carries a
// rank in its top byte, which nothing after this reads. The highest rank wins a pixel, whatever the threads' order.
#include "materials.glsl"

layout(r32ui, binding = 1) uniform restrict readonly uimage2D beneath;
layout(r32ui, binding = 2) uniform restrict uimage2D layer;

// Each kind has sixteen ranks, by how much of the pixel it covers.
const int PART_SHADOW = 0, FAINT = 16, PART = 32, BEAD_SHADOW = 64, BEAD = 80, GLASS = 96;

vec3 under(ivec2 pixel) { return from_word(imageLoad(beneath, pixel).x); }

void stamp(ivec2 pixel, int kind, float cover, vec3 colour) {
    imageAtomicMax(layer, pixel, uint(kind + 1 + int(cover * 14.0)) << 24 | to_word(colour));
}
