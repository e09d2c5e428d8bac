// The three measures that measure.frag leaves, at any pixel. Off the grid they are 0.
// FINE blends nine samples and not four.
layout(r32i, binding = 0) uniform restrict readonly iimage2D surface;
uniform vec2 first_sample;
uniform float samples_a_pixel;

// The measures that lie below each in its word add less than its last bit.
vec3 sample_at(ivec2 place) { return vec3(ivec3(imageLoad(surface, place).x) << ivec3(21, 10, 0)); }

vec3 surface_at(vec2 pixel) {
    vec2 place = first_sample + pixel * samples_a_pixel;
#if FINE
    vec2 nearest = round(place), off = place - nearest;
    vec2 weights[3] = vec2[](0.5 * (0.5 - off) * (0.5 - off), 0.75 - off * off, 0.5 * (0.5 + off) * (0.5 + off));
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) sum += weights[x].x * weights[y].y * sample_at(ivec2(nearest) + ivec2(x, y) - 1);
#else
    ivec2 first = ivec2(floor(place));
    vec2 share = place - floor(place);
    vec3 sum = mix(mix(sample_at(first), sample_at(first + ivec2(1, 0)), share.x),
                   mix(sample_at(first + ivec2(0, 1)), sample_at(first + 1), share.x), share.y);
#endif
    return sum / 2147483648.0;
}
