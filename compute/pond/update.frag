// One update of `update.comp`, as a pass that draws the new heights.
//
// It is for llvmpipe, which stores to an image one word at a time but writes fragments whole, which is far faster.
#include RULE
#if SHOALING
#include "shoaling.glsl"
#endif

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D now;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D before;
layout(rgba32i, binding = 2) uniform restrict readonly iimage2D medium;
out ivec4 next;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec4 centre = imageLoad(now, texel);
    ivec4 west = ivec4(imageLoad(now, texel - ivec2(1, 0)).w, centre.xyz);
    ivec4 east = ivec4(centre.yzw, imageLoad(now, texel + ivec2(1, 0)).x);
    ivec4 above = imageLoad(now, texel - ivec2(0, 1)), below = imageLoad(now, texel + ivec2(0, 1));
    ivec4 around = above + below + west + east;
#if SHOALING
    around += shoaling(texel, centre, west, east, above, below);
#endif
    next = next_height(centre, imageLoad(before, texel), around, imageLoad(medium, texel));
}
