// The finished rain: the backdrop, any BODIES, whose rims take the colour of the light round them, and the beads.
#include "../colour.glsl"
#include "../silhouette.glsl"

layout(r32ui, binding = 1) uniform restrict readonly uimage2D stamps;
layout(r32ui, binding = 2) uniform restrict readonly uimage2D glow;
uniform float glows_a_pixel;
uniform vec3 background, second;
uniform float daylight;
out uint word;

vec3 glow_at(ivec2 cell) { return from_word(imageLoad(glow, cell).x); }

void main() {
    vec2 place = gl_FragCoord.xy * glows_a_pixel, within = fract(place);
    ivec2 cell = ivec2(place);
    vec3 colour = mix(mix(glow_at(cell), glow_at(cell + ivec2(1, 0)), within.x),
                      mix(glow_at(cell + ivec2(0, 1)), glow_at(cell + 1), within.x), within.y);
#if BODIES
    vec3 tinge = colour - 0.4 * background * (1.0 - daylight) + 0.03 * second;
    vec3 light = mix(tinge / max(max(tinge.r, tinge.g), max(tinge.b, 0.01)), second, daylight);
    colour = with_silhouette(colour, gl_FragCoord.xy, mix(0.3 * light + 0.05, vec3(0.2), daylight), light, 0.8);
#endif
    uint stamp = imageLoad(stamps, ivec2(gl_FragCoord.xy)).x;
    word = to_word(mix(colour, from_word(stamp), float(int(stamp >> 24)) / 255.0));
}
