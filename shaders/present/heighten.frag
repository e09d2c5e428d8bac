// The second half of scaling: stretches the widened rows to the display's height, and dims them for a fade.
//
// UNSCALED  reads the picture itself, which is as large as its area already.
// CRT       adds scan lines, a phosphor mask and a vignette.
// WORDS     lays the interface over them.
#include "stretch.glsl"

uniform uint brightness;  // in 256ths
uniform ivec2 corner;     // of the picture's area
uniform vec2 area;        // its size

#if UNSCALED
layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;
uniform uint surround;

uvec4 dimmed_at(ivec2 texel) {
    uvec4 colours = uvec4(0);
    for (int lane = 0; lane < LANES; lane++) {
        ivec2 place = ivec2(texel.x * LANES + lane, texel.y) - corner;
        uint colour = imageLoad(picture, place).x;
        colours[lane] = all(lessThan(uvec2(place), uvec2(area))) ? colour : surround;
    }
    return weighted(colours, uvec4(brightness), uvec4(0), uvec4(0));
}
#else
layout(PIXELS, binding = 0) uniform restrict readonly uimage2D rows;

uvec4 dimmed_at(ivec2 texel) {
    float source = clamp(source_of(vec4(texel.y)).x, 0.0, last);
    int first = int(source);
    uvec4 upper = imageLoad(rows, ivec2(texel.x, first)), lower = imageLoad(rows, ivec2(texel.x, first + 1));
    uint lower_weight = weight_of(vec4(source - float(first))).x * brightness >> 8;
    return weighted(upper, uvec4(brightness - lower_weight), lower, uvec4(lower_weight));
}
#endif

#if WORDS
layout(PIXELS, binding = 1) uniform restrict readonly uimage2D words;
#endif

out uvec4 result;

#if CRT
uniform float lines;  // picture rows in a display row

uvec4 on_a_tube(uvec4 colours, ivec2 texel) {
    uvec4 phosphor, light;
    for (int lane = 0; lane < 4; lane++) {
        ivec2 place = ivec2(texel.x * LANES + lane, texel.y) - corner;
        vec2 off_centre = (vec2(place) + 0.5) / area - 0.5;
        // A scan line needs two display rows, or it beats against them.
        float off_line = abs(fract(float(place.y) * min(lines, 0.5)) - 0.5);
        float share = (1.0 - 1.7 * off_line * off_line) * (1.0 - 0.6 * dot(off_centre, off_centre));
        bool inside = max(abs(off_centre.x), abs(off_centre.y)) < 0.5;
        phosphor[lane] = inside ? 0xff0000u >> 8 * (abs(place.x) % 3) : 0xffffffu;
        light[lane] = inside ? uint(share * 256.0) : 256u;
    }
    return weighted(colours & phosphor, light >> 3, colours, light - (light >> 3));
}
#endif

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    uvec4 colours = dimmed_at(texel);
#if CRT
    colours = on_a_tube(colours, texel);
#endif
#if WORDS
    uvec4 over = imageLoad(words, texel), opacity = (over >> 24) + (over >> 31);
    colours = weighted(colours, 256u - opacity, over, opacity * brightness >> 8);
#endif
    result = colours;
}
