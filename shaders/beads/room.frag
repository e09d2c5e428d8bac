// The room: a pool of light, the graduated wheel that the machine turns on, far-off beads out of focus, and a panel for
// the chart.
#include "../grain.glsl"
#include "hash.glsl"
#include "materials.glsl"

uniform vec2 hub;
uniform float reach;  // from the hub to the machine's corners
uniform vec4 chart;
out uint word;

float unit() { return min(picture_size.x, picture_size.y) / 100.0; }

vec3 with_blurs(vec3 colour, vec2 place, float spacing, uint salt) {
    vec2 square = floor(place / spacing);
    uint dice = hash(uint(square.x) + 977u * uint(square.y) + salt);
    vec4 chance = vec4(uvec4(dice, dice >> 8, dice >> 16, dice >> 24) & 255u) / 255.0;
    float radius = spacing * (0.08 + 0.14 * chance.z * chance.z);
    float outside = distance(place, (square + 0.26 + 0.48 * chance.xy) * spacing) - radius;
    float strength = soft(outside, 0.16 * radius) * (0.75 + 0.25 * soft(-outside, 0.5 * radius));
    vec3 tint = chance.w < 0.5 ? vivid(accent) : spectrum(chance.w * 3.0 - 1.5);
    return mix(colour, tint, strength * fract(chance.w * 7.0) * mix(0.085, 0.13, daylight));
}

vec3 with_wheel(vec3 colour, vec2 off) {
    float far = length(off), out_by = far - 0.93 * reach, turn = atan(off.y, off.x) * (180.0 / 3.14159265);
    colour *= 1.0 - mix(0.4, 0.1, daylight) * soft(out_by - unit(), 3.0 * unit());
    vec3 face = mix(mix(panel, second, 0.1), panel, daylight) * (0.94 + 0.12 * cos(radians(2.0 * turn) - 2.0));
    colour = mix(colour, face, inside(out_by));
    float tick = abs(fract(turn / 2.0 + 0.5) - 0.5) * radians(2.0) * far;
    float tall = (abs(fract(turn / 10.0 + 0.5) - 0.5) < 0.1 ? 3.4 : 1.8) * unit();
    float marks = inside(tick - 0.07 * unit()) * inside(out_by + 0.6 * unit()) * inside(-out_by - 0.6 * unit() - tall);
    marks = max(marks, inside(abs(out_by) - 0.16 * unit()));
    marks = max(marks, 0.5 * inside(abs(out_by + 5.5 * unit()) - 0.05 * unit()));
    return mix(colour, brass(), 0.5 * marks);
}

void main() {
    vec2 place = gl_FragCoord.xy;
    float lamp = exp(-0.55 * length((place - hub) / reach * vec2(0.8, 1.0)));
    vec3 night = mix(background * 0.5, mix(background, second, 0.26), lamp * lamp * 1.3);
    night += accent * 0.05 * lamp * place.y / picture_size.y;
    vec3 colour = mix(night, mix(mix(background, second, 0.16), background, min(lamp * 1.4, 1.0)), daylight);
    colour = with_blurs(with_blurs(colour, place, 34.0 * unit(), 1u), place + 40.0, 15.0 * unit(), 99991u);
    colour = with_wheel(colour, place - hub);

    float outside = outside_box(place - chart.xy - 0.5 * chart.zw, 0.5 * chart.zw - 1.5 * unit()) - 1.5 * unit();
    if (chart.z > 0.0) {
        colour = mix(colour, mix(background * 0.6, panel, daylight), inside(outside));
        colour = mix(colour, brass(), 0.7 * inside(abs(outside) - 0.1 * unit()));
    }
    word = to_word(colour + grain(place));
}
