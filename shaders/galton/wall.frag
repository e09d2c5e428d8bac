// The finished board: the backdrop, then the glowing FLOW, single balls as BEADS, and the CHART.
// Each band of the picture is painted with only the parts that reach it.
#include "../bloom/bloom.glsl"
#include "bead.glsl"
#include "chart.glsl"
#include "density.glsl"

layout(r32ui, binding = 0) uniform restrict readonly uimage2D backdrop;
layout(r32ui, binding = 3) uniform restrict readonly uimage2D beads;
out uint word;

vec3 with_flow(vec3 colour, vec2 place) {
    float light = light_at(ivec2(place)) * presence(place.y);
    float halo = bloom_at(place) * min((gone - place.y) / (gone - bins_top), 1.0);
    float both = max(light + 0.2 * halo, 0.95 * halo);
    colour = mix(colour, ramp_at(both), min(3.2 * light + 1.5 * halo, 1.0));
    return colour + (1.0 - daylight) * halo * halo * 0.4 * accent;
}

vec3 with_beads(vec3 colour, Bead bead) {
    colour *= 1.0 - mix(0.6, 0.32, daylight) * bead.shadow;
    colour = mix(colour, second, 0.9 * bead.trail);
    return mix(colour, lit(vivid(bead.rank == TRACED ? second : accent), bead.light), bead.cover);
}

// CHART is 1 for bars in the colour of the balls, and 2 for those of the flow.
vec3 bar_fill(float share) {
#if CHART == 2
    return ramp_at(0.3 + 0.56 * share);
#else
    vec3 ball = vivid(accent);
    return mix(mix(ball * ball * 0.8, ball, daylight * 0.6), ball, min(0.15 + share, 1.0));
#endif
}

void main() {
    vec2 place = gl_FragCoord.xy;
    vec3 colour = from_word(imageLoad(backdrop, ivec2(place)).x);
#if FLOW
    colour = with_flow(colour, place);
#endif
#if BEADS
    colour = with_beads(colour, to_bead(imageLoad(beads, ivec2(place)).x));
#endif
#if CHART
    colour = with_chart(colour, place, bar_fill((base - place.y) / (base - bins_top)));
#endif
    word = to_word(colour);
}
