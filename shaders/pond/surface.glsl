// The three measures that surface.comp leaves, at any pixel. CURVED blends nine samples and not four.
layout(r32ui, binding = 0) uniform restrict readonly uimage2D surface;
uniform vec2 first_sample;
uniform float samples_a_pixel;

vec3 sample_at(ivec2 place) {
    uint word = imageLoad(surface, place).x;
    return vec3(ivec3(word & 2047u, word >> 11 & 2047u, word >> 22));
}

vec3 surface_at(vec2 pixel) {
    vec2 last = vec2(imageSize(surface) - 1), place = first_sample + pixel * samples_a_pixel;
#if CURVED
    place = clamp(place, vec2(0.501), last - 0.501);
    ivec2 nearest = ivec2(place + 0.5);
    vec2 off = place - vec2(nearest);
    vec2 weights[3] = vec2[](0.5 * (0.5 - off) * (0.5 - off), 0.75 - off * off, 0.5 * (0.5 + off) * (0.5 + off));
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) sum += weights[x].x * weights[y].y * sample_at(nearest + ivec2(x, y) - 1);
#else
    place = clamp(place, vec2(0.0), last - 0.001);
    ivec2 first = ivec2(place);
    vec2 share = place - vec2(first);
    vec3 sum = mix(mix(sample_at(first), sample_at(first + ivec2(1, 0)), share.x),
                   mix(sample_at(first + ivec2(0, 1)), sample_at(first + 1), share.x), share.y);
#endif
    return sum * (1.0 / vec3(1023.0, 1023.0, 511.0)) - 1.0;
}
