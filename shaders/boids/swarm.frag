// The finished murmuration: the sky, the flock's halo, the birds coloured by their heading, and perhaps the HAWK.
#include "../bloom/bloom.glsl"
#include "swarm_hawk.glsl"
#include "swarm_light.glsl"

layout(r32ui, binding = 0) uniform restrict readonly uimage2D sky;
layout(r32ui, binding = 2) uniform restrict readonly uimage2D hues;  // from cool to warm
uniform float daylight;  // 1 in a light theme
out uint word;

void main() {
    vec2 place = gl_FragCoord.xy;
    vec3 colour = from_word(imageLoad(sky, ivec2(place)).x);
    float halo = bloom_at(place);
    colour = mix(colour, ramp_at(0.2 + 0.62 * halo), min(halo * mix(2.0, 0.9, daylight), 0.9));

    vec2 flock = birds_at(ivec2(place));
    vec3 hue = from_word(imageLoad(hues, ivec2(flock.y * 255.0, 0)).x);
    float crowded = flock.x * flock.x / (flock.x * flock.x + 14.0);
    float cover = 1.0 - 1.0 / (1.0 + flock.x * (1.0 + flock.x));
    colour = mix(colour, mix(hue, text, 0.85 * crowded), cover);

#if HAWK
    colour = with_hawk(colour, place);
#endif
    word = to_word(colour);
}
