// Dusk: the theme's background overhead, its ramp rising from where the sun has set, a few stars, and low hills.
#include "../bloom/bloom.glsl"
#include "hash.glsl"

uniform vec2 picture_size;
uniform vec3 background, second;
uniform float daylight;  // 1 in a light theme
out uint word;

float chance(ivec2 at, int salt) { return float(hash(uint(at.x + 4099 * at.y + (salt << 26))) >> 16) / 65535.0; }

float rolling(float along, int salt) {
    int knot = int(floor(along));
    return mix(chance(ivec2(knot, 0), salt), chance(ivec2(knot + 1, 0), salt), smoothstep(0.0, 1.0, fract(along)));
}

float starlight(vec2 place, float side) {
    float spacing = side / 16.0;
    ivec2 cell = ivec2(place / spacing);
    vec2 star = (vec2(cell) + 0.1 + 0.8 * vec2(chance(cell, 1), chance(cell, 2))) * spacing;
    float brightness = chance(cell, 3);
    return pow(brightness, 4.0) * clamp(0.6 + side / 1500.0 - distance(place, star), 0.0, 1.0);
}

void main() {
    vec2 place = gl_FragCoord.xy;
    float side = sqrt(picture_size.x * picture_size.y), up = 1.0 - place.y / picture_size.y;
    float from_sun = (place.x / picture_size.x - 0.66) * 2.2;
    float afterglow = exp(-3.6 * up) * (0.3 + 0.36 * exp(-from_sun * from_sun - 5.0 * up));
    vec3 overhead = mix(background * 0.6, mix(background, second, 0.3), daylight);
    vec3 colour = mix(ramp_at(afterglow * mix(1.15, 0.62, daylight)), overhead, smoothstep(0.15, 1.1, up));
    colour += 0.55 * (1.0 - daylight) * smoothstep(0.3, 0.9, up) * starlight(place, side);

    vec3 land = mix(background * 0.55, mix(background, second, 0.55), daylight);
    for (int range = 0; range < 3; range++) {
        float along = place.x / side * (2.2 + 0.7 * float(range));
        float ridge = 0.7 * rolling(along, range) + 0.22 * rolling(2.7 * along, range + 4);
        float height = side * (0.012 + (0.5 + ridge) * 0.027 * (2.6 - float(range)));
        colour = mix(colour, land, (0.38 + 0.2 * float(range)) * clamp(height - up * picture_size.y, 0.0, 1.0));
    }
    // Noise of a level hides the bands in slow gradients.
    word = to_word(colour + (chance(ivec2(place), 7) - 0.5) / 128.0);
}
