// A texel as it is asked for, and as it is shown: moved from what was shown before by some share of the way.
#include "../present/pixels.glsl"

layout(PIXELS, binding = 0) uniform restrict readonly uimage2D picture;
layout(PIXELS, binding = 1) uniform restrict readonly uimage2D before;
layout(rgba32f, binding = 2) uniform restrict readonly image2D shares;  // at each cell's four corners
uniform ivec2 size;
uniform vec2 before_scale;  // the picture before may have had another size
uniform uint rounding;      // differs from picture to picture, or a slow blend would stall

uvec4 blended(ivec2 texel) {
    // Four pixels in a row have one share, however many of them a texel holds.
    vec2 place = vec2(min((texel.x * LANES & ~3) + 2, size.x - 1), texel.y) * (float(CELLS) / vec2(size));
    vec4 corners = imageLoad(shares, ivec2(place));
    vec2 within = fract(place), rows = mix(corners.xz, corners.yw, within.x);
    uvec4 share = uvec4(mix(rows.x, rows.y, within.y) * 256.0 + 0.01);
    uvec4 old = imageLoad(before, ivec2((vec2(texel) + 0.5) * before_scale));
    return weighted(old, 256u - share, imageLoad(picture, texel), share, rounding);
}
