// Colours are 0xAARRGGBB, LANES of them side by side in a texel. llvmpipe's cost is for each fragment, so it takes four.
#if LANES == 4
#define PIXELS rgba32ui
#else
#define PIXELS r32ui
#endif

// The weights are in 256ths, and add up to 256 at most. Red and blue share a multiply, and green is what they leave.
uvec4 weighted(uvec4 first, uvec4 first_weight, uvec4 second, uvec4 second_weight) {
    uvec4 outer = (first & 0xff00ffu) * first_weight + (second & 0xff00ffu) * second_weight;
    uvec4 green = first * first_weight + second * second_weight - outer;
    return (outer & 0xff00ff00u | green & 0x00ff00ffu) >> 8;
}

// Along one axis. Each is a straight line, as its slope and its value at 0.
uniform vec2 to_source;  // from a display pixel to its place among the picture's
uniform vec2 to_weight;  // from how far that is past one picture pixel to the next one's weight
uniform float last;      // of the picture's pixels. The one beyond it may be loaded, but has no weight

vec4 source_of(vec4 place) { return place * to_source.x + to_source.y; }

uvec4 weight_of(vec4 past) { return uvec4(ivec4(clamp(past * to_weight.x + to_weight.y, 0.0, 256.0))); }
