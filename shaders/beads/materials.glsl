// What a machine is made of, in the theme's colours.
#include "../colour.glsl"
#include "../edges.glsl"
#include "../theme.glsl"

const vec2 LAMP = vec2(-0.58, -0.81);

vec3 brass() { return mix(vivid(accent), vec3(0.78, 0.66, 0.48), 0.5) * 0.86; }
vec3 steel() { return mix(mix(text, second, 0.3) * 0.8, mix(panel, text, 0.42), daylight); }

// `facing` is 1 where the surface leans towards the lamp, and -1 where it leans away.
vec3 polished(vec3 metal, float facing) {
    float lit_side = max(facing, 0.0);
    return mix(metal * metal * 0.55, metal * 1.12, 0.56 + 0.44 * facing) + 0.34 * lit_side * lit_side * lit_side;
}

// Jewel colours from blue to violet by way of gold, whose lightness peaks in the middle.
vec3 spectrum(float share) {
    float place = clamp(share, 0.0, 1.0) * 6.0;
    vec3 colour = mix(vec3(0.33, 0.42, 1.0), vec3(0.13, 0.72, 1.0), min(place, 1.0));
    colour = mix(colour, vec3(0.22, 0.9, 0.68), clamp(place - 1.0, 0.0, 1.0));
    colour = mix(colour, vec3(1.0, 0.84, 0.3), clamp(place - 2.0, 0.0, 1.0));
    colour = mix(colour, vec3(1.0, 0.47, 0.27), clamp(place - 3.0, 0.0, 1.0));
    colour = mix(colour, vec3(1.0, 0.3, 0.6), clamp(place - 4.0, 0.0, 1.0));
    return mix(colour, vec3(0.7, 0.38, 1.0), clamp(place - 5.0, 0.0, 1.0)) * (1.0 - 0.08 * daylight);
}

// Most beads land near the middle, so the colours change fastest there.
vec3 bin_colour(float bin, float bins) { return spectrum(0.5 + ((bin + 0.5) / bins - 0.5) * 1.45); }

vec3 speed_colour(float share) { return spectrum(0.04 + 1.45 * share - 0.68 * share * share); }
