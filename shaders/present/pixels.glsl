// Colours are 0xAARRGGBB, LANES of them side by side in a texel. llvmpipe's cost is for each fragment, so it takes four.
#if LANES == 4
#define PIXELS rgba32ui
#else
#define PIXELS r32ui
#endif

// Red and blue share one multiply. The weights are in 256ths.
uvec4 weighted(uvec4 first, uvec4 first_weight, uvec4 second, uvec4 second_weight) {
    uvec4 outer = (first & 0xff00ffu) * first_weight + (second & 0xff00ffu) * second_weight;
    uvec4 green = (first & 0xff00u) * first_weight + (second & 0xff00u) * second_weight;
    return (outer >> 8 & 0xff00ffu) | (green >> 8 & 0xff00u);
}

// Along one axis: where the picture starts on the display, picture pixels in a display pixel, and how steeply one
// blends into the next. At 1 that is bilinear. At 1 / shrink only display pixels that straddle two are blended.
uniform float start, shrink, steepness;

// A display pixel's place among the picture's.
vec4 source_of(vec4 place) { return (place + 0.5 - start) * shrink - 0.5; }

// The weight of the second of two picture pixels, for a place this far past the first.
uvec4 weight_of(vec4 past) { return uvec4(ivec4(clamp((past - 0.5) * steepness + 0.5, 0.0, 1.0) * 256.0 + 0.5)); }
