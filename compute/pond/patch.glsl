// For kernels that change a rectangle of the grid in place, a texel to a thread.
layout(local_size_x = 8, local_size_y = 8) in;

#include "heights.glsl"

layout(rgba32i, binding = 0) uniform restrict iimage2D now;
layout(rgba32i, binding = 1) uniform restrict iimage2D before;
layout(rgba32i, binding = 2) uniform restrict readonly iimage2D medium;
uniform ivec2 corner;  // in texels

ivec2 own_texel() { return corner + ivec2(gl_GlobalInvocationID.xy); }

// 1 for a wet cell, and 0 for a dry one.
ivec4 wetness(ivec2 texel) { return abs(sign(imageLoad(medium, texel))); }
