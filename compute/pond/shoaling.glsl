// What div(c^2 grad u) / c^2 has beyond laplacian(u). `medium.py` packs each cell's two slopes into one word.
layout(rgba32i, binding = 5) uniform restrict readonly iimage2D slopes;

ivec4 shoaling(ivec2 texel, ivec4 now, ivec4 west, ivec4 east, ivec4 above, ivec4 below) {
    ivec4 own = imageLoad(slopes, texel), upper = imageLoad(slopes, texel - ivec2(0, 1));
    ivec4 left = ivec4(imageLoad(slopes, texel - ivec2(1, 0)).w, own.xyz);
    ivec4 across = scaled(east - now, own >> 16) + scaled(now - west, left >> 16);
    return across + scaled(below - now, (own << 16) >> 16) + scaled(now - above, (upper << 16) >> 16);
}
