// A person's silhouette: smoked glass with a rim of light, which shows against any picture.
// ON_A_FLOOR it is a pool of light instead, without which a camera loses floor-coloured clothes on a dark picture.
#include "bodies/field.glsl"

uniform vec2 first_cell, cells_a_pixel;  // of the field
uniform float rim_width;                 // in pixels

// In cells.
float outside_body(vec2 pixel) {
    vec2 place = clamp(first_cell + pixel * cells_a_pixel, vec2(0.0), vec2(body_cells) - 0.01), within = fract(place);
    vec4 corners = vec4(body_corners(ivec2(place)));
    vec2 sides = mix(corners.xy, corners.zw, within.y);
    return mix(sides.x, sides.y, within.x) * (1.0 / 32.0);
}

vec3 with_silhouette(vec3 colour, vec2 pixel, vec3 glass, vec3 light, float opacity) {
    float outside = outside_body(pixel), pixels = outside / cells_a_pixel.x;
#if ON_A_FLOOR
    return mix(colour, max(colour, 0.8 * light * light + 0.1), 1.0 - smoothstep(-2.0, 3.9, outside));
#else
    float cover = clamp(1.0 - pixels, 0.0, 1.0), near = 1.0 - abs(outside) * (32.0 / 127.0);
    colour = mix(colour, glass, opacity * cover);
    colour = mix(colour, light, near * near * mix(0.22 * near, 0.5, cover));
    // The rim lies just outside, so that none shows where two bodies overlap.
    float rim = clamp(min(pixels, rim_width + 1.0 - pixels), 0.0, 1.0);
    return mix(colour, 0.55 * light + 0.45, 0.9 * rim);
#endif
}
