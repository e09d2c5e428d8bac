// Paints what does not move: the bed, and the cover of rock, grass and lilies that stands above the water.
layout(local_size_x = 8, local_size_y = 8) in;

#include "colours.glsl"
#include "hash.glsl"

layout(r8ui, binding = 1) uniform restrict writeonly uimage2D cover;
layout(r16ui, binding = 2) uniform restrict writeonly uimage2D bed;
uniform float fineness;  // pixels in the unit of length used here

#if !SUNLIT
layout(r8ui, binding = 0) uniform restrict readonly uimage2D relief;

bool wet_at(ivec2 pixel) { return int(imageLoad(relief, pixel).x) >= WET; }

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel.y >= imageSize(relief).y) return;
    int grey = int(imageLoad(relief, pixel).x);
    float light = wet_at(pixel - 1) ? 0.95 : wet_at(pixel + 1) ? 0.45 : 0.7;
    imageStore(cover, pixel, uvec4(grey < WET ? shade_of(ROCK, light) : 0));
    imageStore(bed, pixel, uvec4(float(255 - grey) / 127.0 > dither(pixel.yx)));
}
#else
// The ground's grey, and the share of dry ground within a short, a middling and a long way.
layout(rgba8ui, binding = 0) uniform restrict readonly uimage2D relief;

const vec3 SUN = vec3(-0.45, -0.6, 0.66);

vec4 relief_at(vec2 place) {
    return vec4(imageLoad(relief, clamp(ivec2(place * fineness), ivec2(0), imageSize(relief) - 1))) / 255.0;
}

vec4 chances(vec2 square, uint salt) {
    ivec2 whole = ivec2(square);
    return unpackUnorm4x8(hash(uint(whole.x) * 0x9e3779b9u + uint(whole.y) * 0x85ebca6bu + salt));
}

// Four independent noises.
vec4 noise(vec2 place) {
    vec2 square = floor(place), share = smoothstep(0.0, 1.0, place - square);
    return mix(mix(chances(square, 0u), chances(square + vec2(1, 0), 0u), share.x),
               mix(chances(square + vec2(0, 1), 0u), chances(square + 1.0, 0u), share.x), share.y);
}

struct Pebble {
    float height, light, shadow;  // The height is 0 between pebbles.
    vec4 traits;
};

Pebble pebble_at(vec2 place, float plenty, uint salt) {
    Pebble best = Pebble(0.0, 0.0, 0.0, vec4(0.5));
    for (int i = 0; i < 4; i++) {
        vec2 square = floor(place - 0.5) + vec2(i & 1, i >> 1);
        vec4 traits = chances(square, salt);
        float radius = (0.3 + 0.3 * traits.z) * smoothstep(traits.w - 0.15, traits.w, plenty) + 0.001;
        vec2 offset = (place - square - 0.25 - 0.5 * traits.xy) / radius, skew = traits.wy * 0.5 - 0.25;
        vec2 squashed = offset + vec2(dot(offset, skew), dot(offset, vec2(skew.y, -skew.x)));
        float dome = sqrt(max(1.0 - dot(squashed, squashed), 0.0));
        float shadow = max(best.shadow, smoothstep(1.25, 0.8, length(squashed + 0.4 * SUN.xy)));
        if (dome * radius > best.height) best = Pebble(dome * radius, dot(vec3(squashed, dome), SUN), 0.0, traits);
        best.shadow = shadow;
    }
    return best;
}

// The palette index of a lily pad or its flower, or 0. Each keeps to its own square, and they gather near the shore.
int lily_at(vec2 place) {
    const float APART = 27.0;
    vec2 skewed = place + vec2(0.5 * APART * floor(place.y / APART), 0.0), square = floor(skewed / APART);
    vec4 traits = chances(square, 7u);
    float radius = 7.0 + 5.5 * traits.z;
    vec2 offset = skewed - square * APART - mix(vec2(radius), vec2(APART - radius), traits.xy), centre = place - offset;
    vec4 there = relief_at(centre);
    float far = length(offset) / radius, angle = atan(offset.y, offset.x + 0.001);
    if (far > 1.0 || there.z > 0.03 || there.w < 0.035 || noise(centre / 70.0 + 3.0).x < 0.5) return 0;
    if (traits.w > 0.72 && far * radius < 4.6 + 1.3 * cos(7.0 * angle))
        return far * radius < 1.5 ? AMBER : shade_of(PETAL, 1.25 - far * radius / 6.0 + 0.2 * cos(7.0 * angle));
    if (abs(fract(angle / 6.2832 + traits.x) - 0.5) < 0.04) return 0;
    float rim = smoothstep(0.78, 0.95, far) * dot(offset / radius, SUN.xy);
    return shade_of(LEAF, 0.5 + 0.16 * traits.y + 0.1 * far + 0.035 * cos(11.0 * angle) + 0.4 * rim);
}

float rock_height(vec2 place) {
    vec4 near = relief_at(place);
    return 5.0 * near.y + 22.0 * near.z + 3.0 * noise(place / 9.0).x + 0.7 * noise(place / 2.6).y;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel.y >= imageSize(relief).y) return;
    vec2 place = (vec2(pixel) + 0.5) / fineness;
    vec4 near = relief_at(place), broad = noise(place / 64.0), patchy = noise(place / 17.0);
    float grain = chances(vec2(pixel), 1u).x - 0.5;
    int grey = int(near.x * 255.0 + 0.5);

    float shallow = clamp(max(1.5 * (1.0 - near.x), 0.0) * float(grey >= WET) + 1.7 * near.w + 0.3 * broad.x - 0.1, 0.0, 1.0);
    Pebble small = pebble_at(place / 6.5, 0.15 + 0.9 * shallow + 0.5 * (broad.y - 0.5) + float(grey < WET), 2u);
    Pebble large = pebble_at(place / 17.0, 0.1 + 0.4 * shallow + 0.4 * (broad.z - 0.5), 3u);
    Pebble pebble = small;
    if (large.height > 0.0) pebble = large;
    bool stony = pebble.height > 0.0;
    float stone = 0.3 + 0.3 * pebble.light + 0.22 * fract(pebble.traits.x * 9.0);
    float sand = 0.46 + 0.035 * sin(place.y * 0.6 + place.x * 0.25 + 5.0 * patchy.x + 14.0 * broad.w) + 0.05 * grain;
    float paleness = stony ? stone : sand * (1.0 - 0.35 * small.shadow);
    paleness *= 1.0 - 0.35 * large.shadow * float(large.height == 0.0);
    paleness = mix(0.42, paleness, 0.45 + 0.55 * shallow) + 0.14 * shallow;

    vec2 sunward = place + SUN.xy * 12.0;
    float shade = max(smoothstep(0.2, 0.7, relief_at(sunward).y), 0.85 * float(lily_at(sunward) != 0));
    paleness *= 1.0 - 0.25 * shade - 0.4 * near.y;
    float hue = 3.0 * shallow + (stony ? 1.4 * fract(pebble.traits.y * 7.0) - 0.2 : dither(pixel.yx));
    ivec3 parts = ivec3(clamp(vec3(255.0 * paleness, hue, 63.0 * (1.0 - shade)), vec3(0), vec3(255, 3, 63)));
    imageStore(bed, pixel, uvec4(parts.x | parts.y << 8 | parts.z << 10));

    vec2 rise = vec2(rock_height(place + vec2(1, 0)), rock_height(place + vec2(0, 1))) - rock_height(place);
    float rock = (0.14 + 0.62 * dot(normalize(vec3(-rise, 1.0)), SUN) + 0.07 * grain) * min(0.1 + 1.1 * near.y, 1.0);
    bool mossy = patchy.y + 0.3 * grain + 0.3 * noise(place / 4.0).z > 0.9;
    float blades = noise(vec2(place.x * 0.8 + place.y * 0.25, place.y * 0.25)).x;
    float grass = 0.14 + 0.2 * broad.x + 0.16 * patchy.z + 0.26 * blades + 0.08 * grain;
    float shingle = (stony ? 1.15 * stone : 0.3 + 0.1 * grain - 0.15 * small.shadow) * min(0.2 + near.y, 1.0);

    int colour = lily_at(place);
    if (grey < WET) colour = near.z + 0.2 * patchy.w + 0.12 * blades > 1.03 ? shade_of(LEAF, grass) : shade_of(ROCK, shingle);
    if (grey == ROCK_GREY) colour = mossy ? shade_of(LEAF, 0.9 * rock) : shade_of(ROCK, rock);
    imageStore(cover, pixel, uvec4(colour));
}
#endif
