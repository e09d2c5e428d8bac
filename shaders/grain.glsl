#include "hash.glsl"

// Noise of half a level, which hides the bands in slow gradients.
float grain(vec2 pixel) { return (float(hash(uint(pixel.x) | uint(pixel.y) << 16) >> 24) / 255.0 - 0.5) / 255.0; }
