// The koi, or with SHADOW their shadows on the bed.
//
// A fish is drawn straight, with `along` running from 0 at its nose to 1 at its tail's tip, in a frame that a wave
// bends more and more toward the tail. Each outline is a distance, so it is smooth at any size and blurs into a shadow.
#include "boids/rows.glsl"
#include "hash.glsl"
#include "sprite.glsl"
#include "sun.glsl"
#include "sway.glsl"

layout(binding = 0) uniform isampler2D boids;
uniform vec2 corner;  // the place at the picture's top left
uniform float unit;   // pixels in a unit of place
uniform float time;   // from 0 to 1 in two minutes

PASSED vec2 local;  // along, and to the side, in lengths
flat PASSED vec4 traits;
flat PASSED vec3 stroke;  // its phase and effort, and the edges' softness
flat PASSED vec2 sunward;
flat PASSED vec3 skin, patches, spots;

#ifdef VERTEX
const vec3 WHITE = vec3(0.97, 0.96, 0.9), RED = vec3(0.95, 0.25, 0.09), ORANGE = vec3(1.0, 0.5, 0.1);
const vec3 GOLD = vec3(1.0, 0.76, 0.22), INK = vec3(0.07, 0.1, 0.14);

void main() {
    int fish = gl_InstanceID;
    traits = unpackUnorm4x8(hash(uint(fish) + 1u));
    vec4 boid = vec4(texelFetch(boids, texel_of(fish), 0)) / 32768.0;
    vec2 ahead = normalize(boid.zw + vec2(1e-6, 0.0)), aside = vec2(-ahead.y, ahead.x);
    float size = 28.0 + 13.0 * traits.x;
    float phase = fract(time * floor(170.0 - 50.0 * traits.x) + traits.y);
    stroke = vec3(phase, min(0.06 + 0.07 * length(boid.zw), 0.14), 0.55 / (size * unit) + 0.04 * float(SHADOW));
    sunward = vec2(-dot(SUN.xy, ahead), dot(SUN.xy, aside));

    int breed = fish % 7;
    skin = breed == 1 ? GOLD : breed == 3 || breed == 5 ? ORANGE : WHITE;
    patches = breed == 1 ? mix(GOLD, ORANGE, 0.5) : breed == 4 ? ORANGE : breed == 5 ? WHITE : RED;
    spots = breed == 2 || breed == 3 ? INK : patches;

    local = vec2(0.5, 0.0) + own_corner() * vec2(0.54, SHADOW == 1 ? 0.2 : 0.25);
    vec2 place = boid.xy + size * ((0.42 - local.x) * ahead + local.y * aside) - float(SHADOW) * 11.0 * SUN.xy;
    place_corner((place - corner) * unit);
}
#else
out vec4 layer;

float inside(float depth) { return clamp(0.5 + 0.5 * depth / stroke.z, 0.0, 1.0); }

// How far inside a fin this is, and its rays. It fans out from `root`, as far as `reach`.
vec2 fin(vec2 place, vec2 root, vec2 heading, float reach, float spread) {
    vec2 away = place - root;
    float far = dot(away, heading), wide = dot(away, vec2(-heading.y, heading.x));
    float depth = min(0.012 + spread * far - abs(wide), reach - length(vec2(far, 1.7 * wide)));
    return vec2(depth, wide / (abs(far) + 0.03));
}

void main() {
    float along = local.x;
    vec4 beat = sway(stroke.x + vec4(-0.85 * along, 0.2, 0.0, 0.0));
    float across = local.y - stroke.y * (0.08 + along * along) * beat.x, wide = abs(across);

    float head = min(along / 0.27, 1.0), taper = smoothstep(0.24, 0.92, along);
    float girth = 0.098 * sqrt(max(head * (2.0 - head), 0.0)) * (1.0 - 0.92 * taper);
    float body = inside(min(girth - wide, min(along, 0.83 - along)));

    vec2 mirrored = vec2(along, wide);
    vec2 tail = fin(mirrored, vec2(0.76, 0.0), vec2(0.95, 0.31), 0.26, 0.3);
#if SHADOW
    layer = vec4(0.0, 0.0, 0.0, 0.45 * max(body, 0.4 * inside(tail.x)));
#else
    vec2 fins = fin(mirrored, vec2(0.21, 0.07), normalize(vec2(0.7 + 0.3 * beat.y * sign(across), 0.8)), 0.17, 0.42);
    vec2 pelvic = fin(mirrored, vec2(0.47, 0.055), vec2(0.83, 0.56), 0.11, 0.3);
    if (pelvic.x > fins.x) fins = pelvic;
    if (tail.x > fins.x) fins = tail;
    float veil = inside(fins.x);
    if (veil + body == 0.0) discard;

    vec4 waves = sway(traits.zwyx + along * vec4(2.3 + traits.w, 4.3, 7.1, 5.2) + across * vec4(1.5, -4.0, 6.0, -8.0));
    float blotch = 0.03 * (waves.x + 0.6 * waves.y + 0.25 * waves.z + 0.7 - 9.0 * wide);
    vec3 colour = mix(skin, patches, inside(min(blotch, along - 0.035) * 0.7));
    colour = mix(colour, spots, inside(0.018 * (waves.z + waves.w - 0.5 * waves.x - 1.15)) * step(0.16, along));

    // Scales and rays fade out where they would be smaller than a pixel.
    float detail = FINE == 1 ? clamp(1.5 - 110.0 * stroke.z, 0.0, 1.0) : 0.0;
    vec4 fine = sway(vec4(30.0 * (along + across), 30.0 * (along - across), 6.0 * fins.y, 0.0));
    colour *= 1.0 - 0.09 * detail * max(fine.x, fine.y) * smoothstep(0.16, 0.24, along);
    float side = clamp(across / (girth + 0.004), -1.0, 1.0);
    vec3 normal = vec3(-0.5 * (1.0 - head), side, sqrt(1.0 - side * side));
    float light = max(dot(normal, vec3(sunward, SUN.z)), 0.0), gloss = light * light * light;
    colour = colour * (0.6 + 0.46 * light) + 0.16 * gloss * gloss;
    colour *= 1.0 - 0.2 * detail * inside(0.008 - 0.05 * abs(along - 0.47) - wide);
    colour = mix(colour, vec3(0.04), inside(0.011 - distance(mirrored, vec2(0.075, 0.055))));
    colour = mix(colour, vec3(0.1, 0.45, 0.5), 0.06 + 0.22 * side * side);

    vec3 fin_colour = mix(skin, vec3(0.85, 0.95, 0.95), 0.4);
    vec4 fish = mix(vec4(fin_colour, 1.0) * veil * (0.52 + 0.12 * detail * fine.z), vec4(colour, 1.0), body);
    layer = fish.bgra;
#endif
}
#endif
