// Colours are 0xAARRGGBB, LANES of them side by side in a texel. llvmpipe's cost is for each fragment, so it takes four.
#if LANES == 4
#define PIXELS rgba32ui
#else
#define PIXELS r32ui
#endif

ivec2 texel_of(ivec2 pixel) { return ivec2(pixel.x >> (LANES == 4 ? 2 : 0), pixel.y); }

uint lane_of(uvec4 texel, ivec2 pixel) {
    if (LANES == 1) return texel.x;
    uvec2 pair = (pixel.x & 2) != 0 ? texel.zw : texel.xy;
    return (pixel.x & 1) != 0 ? pair.y : pair.x;
}

// The weights are in 256ths, and add up to 256 at most. Red and blue share a multiply, and green is what they leave.
// `rounding` is added to each channel, in 256ths of a level.
uvec4 weighted(uvec4 first, uvec4 first_weight, uvec4 second, uvec4 second_weight, uint rounding) {
    uvec4 outer = (first & 0xff00ffu) * first_weight + (second & 0xff00ffu) * second_weight;
    uvec4 green = first * first_weight + second * second_weight - outer;
    return (outer + rounding * 0x10001u & 0xff00ff00u | green + (rounding << 8) & 0x00ff00ffu) >> 8;
}

uvec4 weighted(uvec4 first, uvec4 first_weight, uvec4 second, uvec4 second_weight) {
    return weighted(first, first_weight, second, second_weight, 0u);
}
