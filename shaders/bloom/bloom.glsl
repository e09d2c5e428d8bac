// Reads what app/drawing/bloom.py has made.
#include "../colour.glsl"

layout(r32ui, binding = 6) uniform restrict readonly uimage2D bloom_cells;
layout(r32ui, binding = 7) uniform restrict readonly uimage2D ramp;
uniform float cells_a_pixel;

float bloom_at(vec2 place) {
    vec2 cell = place * cells_a_pixel, within = fract(cell);
    int word = int(imageLoad(bloom_cells, ivec2(cell)).x);
    vec4 corners = vec4(ivec4(word, word >> 8, word >> 16, word >> 24) & 255);
    vec2 sides = mix(corners.xy, corners.zw, within.y);
    return mix(sides.x, sides.y, within.x) * (1.0 / 255.0);
}

vec3 ramp_at(float light) { return from_word(imageLoad(ramp, ivec2(clamp(light, 0.0, 1.0) * 255.0, 0)).x); }
