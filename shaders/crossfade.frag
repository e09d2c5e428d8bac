// Mixes the display with the one before.
#include "present/pixels.glsl"

layout(PIXELS, binding = 0) uniform restrict readonly uimage2D arriving;
layout(PIXELS, binding = 1) uniform restrict readonly uimage2D before;
uniform uint share;  // of what is arriving, in 256ths
out uvec4 result;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    result = weighted(imageLoad(before, texel), uvec4(256u - share), imageLoad(arriving, texel), uvec4(share));
}
