// The finished board: the backdrop, then the flow if GLOWING, single balls if BEADS, and the histogram.
#include "../bloom/bloom.glsl"
#include "bead.glsl"
#include "chart.glsl"
#include "density.glsl"

layout(r32ui, binding = 0) uniform restrict readonly uimage2D backdrop;
layout(r32ui, binding = 3) uniform restrict readonly uimage2D beads;
out uint word;

vec3 with_flow(vec3 colour, vec2 place) {
    float light = light_at(ivec2(place)) * presence(place.y);
    float halo = bloom_at(place);
    float both = max(light + 0.2 * halo, 0.95 * halo);
    colour = mix(colour, ramp_at(both), min(3.2 * light + 1.5 * halo, 1.0));
    return colour + (1.0 - daylight) * halo * halo * 0.4 * accent;
}

vec3 with_beads(vec3 colour, Bead bead) {
    colour *= 1.0 - mix(0.6, 0.32, daylight) * bead.shadow;
    colour = mix(colour, second, 0.9 * bead.trail);
    return mix(colour, lit(vivid(bead.rank == TRACED ? second : accent), bead.light), bead.cover);
}

vec3 bar_fill(float share) {
#if GLOWING
    return ramp_at(0.3 + 0.56 * share);
#else
    vec3 ball = vivid(accent);
    return mix(mix(ball * ball * 0.8, ball, daylight * 0.6), ball, min(0.15 + share, 1.0));
#endif
}

void main() {
    vec2 place = gl_FragCoord.xy;
    word = imageLoad(backdrop, ivec2(place)).x;
    vec3 colour = from_word(word);
#if GLOWING
    colour = with_flow(colour, place);
#endif
#if BEADS
    uint bead = imageLoad(beads, ivec2(place)).x;
    if (bead != 0u) colour = with_beads(colour, to_bead(bead));
#endif
    if (place.y > bins_top && abs(place.x - board_origin.x) < (last_bin + 1.0) * 0.5 * pitch()) {
        colour = with_chart(colour, place, bar_fill((base - place.y) / (base - bins_top)));
    }
    word = to_word(colour);
}
