// Paints what does not move: the bed as deep water tints it, and the cover of banks, rocks and lilies above the water.
#include "noise.glsl"
#include "sun.glsl"

layout(binding = 0) uniform sampler2D outlines;  // dry, shallows, rock
layout(binding = 1) uniform sampler2D masses;    // the share that is dry, near and far; and that is rock, near and far
uniform vec4 relief;                             // where those lie, in pixels: left, top, width, height
uniform vec2 corner;                             // the place at the picture's top left
uniform float unit;                              // pixels in a unit of place
layout(location = 0) out vec4 bed;               // Its alpha is shade.
layout(location = 1) out vec4 cover;

vec2 in_relief(vec2 place) { return ((place - corner) * unit - relief.xy) / relief.zw; }

vec4 masses_at(vec2 place) { return textureLod(masses, in_relief(place), 0.0); }

// How much of a pixel lies within an outline, `depth` units inside it.
float inside(float depth) { return clamp(0.5 + depth * unit, 0.0, 1.0); }

vec4 lay(vec4 below, vec3 colour, float opacity) { return mix(below, vec4(colour, 1.0), opacity); }

#include "plants.glsl"
#include "stones.glsl"

void main() {
    vec2 place = corner + gl_FragCoord.xy / unit;
    vec4 here = textureLod(outlines, in_relief(place), 0.0), mass = masses_at(place);
    vec4 broad = noise(place / 70.0), patchy = noise(place / 15.0), fine = noise(place / 1.3);

    float shallow = 1.0 - (1.0 - min(1.45 * here.y, 0.9)) * (1.0 - min(2.0 * mass.y, 0.95)) * (1.0 - 0.36 * broad.x);
    float ripples = sin(0.55 * place.y + 0.2 * place.x + 5.0 * patchy.x + 16.0 * broad.w);
    vec3 sand = vec3(0.66, 0.6, 0.46) * (0.9 + 0.04 * ripples + 0.14 * fine.x);
    vec4 floor_here = shingle(place, sand, 0.42 + 0.6 * shallow + 0.9 * (broad.y - 0.45) + mass.x, fine.y);

    float depth = 1.0 - shallow;
    vec2 sunward = place + SUN.xy * (5.0 + 10.0 * depth);
    vec4 between = masses_at(sunward);
    float shade = max(smoothstep(0.15, 0.75, max(between.z, 0.7 * between.x)), 0.85 * lily_shadow(sunward));
    vec3 lit = floor_here.rgb * (1.0 - 0.5 * shade) * (1.0 - 0.5 * mass.z);
    vec3 clear = exp(-(0.08 + depth * (0.6 + 0.9 * depth)) * vec3(2.0, 0.92, 0.72));
    bed = vec4(lit * clear + vec3(0.01, 0.22, 0.38) * (1.0 - clear) * (1.0 - 0.3 * shade), shade).bgra;

    // The waterline winds between the pebbles, which are dark where they are wet.
    vec4 above = lily(place);
    float bank = 0.5 * (here.x + mass.x) - 0.62 + 0.3 * floor_here.a;
    float surely_dry = smoothstep(0.0, 0.1, here.x - min(0.45 + 0.6 * mass.x, 0.8));  // a thin dyke has no beach
    float land = max(smoothstep(-0.02, 0.02, bank), surely_dry);
    if (land > 0.0) {
        vec3 shore = floor_here.rgb * mix(0.68, 1.08, smoothstep(0.05, 0.4, bank));
        shore = grass(place, shore, smoothstep(0.8, 0.98, mass.x + 0.16 * (patchy.w - 0.5)), broad.z + 0.5 * patchy.z);
        above = lay(above, shore * (1.0 - 0.55 * smoothstep(0.1, 0.7, masses_at(place + 5.0 * SUN.xy).z)), land);
    }
    float rock = clamp(0.5 + (here.z - 0.45 + 0.1 * (patchy.y - 0.5)) / max(fwidth(here.z), 0.02), 0.0, 1.0);
    if (rock > 0.0) above = lay(above, boulder(place, patchy, fine), rock);
    cover = above.bgra;
}
