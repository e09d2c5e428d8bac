// The upright machine without its moving parts: a lit back, bins, walls with a metal edge, a frame and its shadow.
// Places are in diameters. The colour's alpha is premultiplied.
#include "../grain.glsl"
#include "materials.glsl"

layout(binding = 1) uniform sampler2D clearances;
uniform vec2 corner, size, gate;
uniform float zoom, fine, cell, border, frame, shadow, bins, bins_y, rod;
uniform bool glassy;  // whether the room shows through the walls
out vec4 plate;

float unit() { return max(size.x, size.y) / 100.0; }
float covered(float outside) { return inside(outside * zoom); }

float clearance(vec2 place) {
    return textureLod(clearances, (place / cell + border) / vec2(textureSize(clearances, 0)), 0.0).x * cell;
}

vec3 back(vec2 place, float clear, float sunward) {
    float lamp = exp(-1.9 * length((place - vec2(0.5, 0.46) * size) / size * vec2(1.25, 1.1)));
    vec3 night = mix(background * 0.3, mix(panel, second, 0.05), lamp * lamp * 1.1);
    vec3 colour = mix(night, mix(mix(background, second, 0.1), panel, min(0.35 + lamp, 1.0)), daylight);
    colour += (1.0 - daylight) * accent * 0.13 * exp(-length(place - gate) / (9.0 * unit())) * float(gate.y < size.y);
    if (place.y > bins_y && bins > 0.0) {
        float bin = floor(place.x / size.x * bins), depth = (place.y - bins_y) / (size.y - bins_y);
        colour = mix(colour, bin_colour(bin, bins), depth * depth * mix(0.13, 0.2, daylight));
    }
    return colour * (1.0 - mix(0.55, 0.2, daylight) * soft(min(sunward, clear + unit()), 1.8 * unit()));
}

vec3 with_dividers(vec3 colour, vec2 place) {
    float pitch = size.x / max(bins, 1.0), nearest = clamp(floor(place.x / pitch + 0.5), 1.0, bins - 1.0);
    vec2 off = vec2(place.x - nearest * pitch, min(place.y - bins_y, 0.0));
    vec3 metal = mix(colour, polished(steel(), clamp(-off.x / rod, -1.0, 1.0) * 0.8), 0.62);
    return mix(colour, metal, bins > 0.0 ? covered(length(off) - rod) : 0.0);
}

// Enamel, engraved with rays from the gate.
vec4 wall(vec2 place, float depth) {
    vec2 off = place - gate;
    float far = length(off), ray = abs(fract(atan(off.y, off.x) * 14.0) - 0.5) * far / 14.0;
    vec3 colour = mix(mix(panel, second, 0.16), panel * 0.8, min(far / (55.0 * unit()), 1.0));
    colour = mix(colour, mix(mix(panel, second, 0.3), mix(panel, second, 0.5), min(far / size.x, 1.0)), daylight);
    float engraved = covered(ray - 0.05 * unit()) * smoothstep(1.9, 2.1, depth / unit()) * min(far / (22.0 * unit()), 1.0);
    engraved = max(engraved, covered(abs(depth - 2.0 * unit()) - 0.06 * unit()));
    colour = mix(colour, mix(brass(), panel, daylight), (glassy ? 0.16 : 0.36) * engraved);
    colour *= 1.0 - mix(0.4, 0.15, daylight) * soft(depth - 0.5 * unit(), 0.9 * unit());
    return vec4(colour, 1.0) * (glassy ? 0.62 : 1.0);
}

vec4 with_frame(vec4 colour, vec2 place) {
    vec2 middle = place - 0.5 * size;
    float within = outside_box(middle, 0.5 * size), rim = outside_box(middle, 0.5 * size) - frame;
    float facing = (outside_box(middle + LAMP * 0.1, 0.5 * size) - within) * 10.0, across = within / frame;
    // A rounded moulding outside a dark channel, in which each bin has a strip of its colour.
    float gleam = 0.22 * sin(dot(middle, vec2(0.9, 0.6)) / (13.0 * unit()));
    vec3 metal = polished(brass(), clamp(facing * (across - 0.76) * 3.6 + gleam, -1.0, 1.0));
    vec3 channel = mix(background * 0.45, mix(panel, text, 0.72), daylight);
    float along = place.x / size.x * bins;
    vec2 in_strip = vec2((fract(along) - 0.5) * size.x / max(bins, 1.0), place.y - size.y - 0.28 * frame);
    float strip = outside_box(in_strip, vec2(0.38 * size.x / max(bins, 1.0), 0.0)) - 0.11 * frame;
    if (bins > 0.0 && along > 0.0 && along < bins) channel = mix(channel, bin_colour(floor(along), bins), covered(strip));
    colour = mix(colour, vec4(mix(channel, metal, covered(0.52 * frame - within)), 1.0), covered(-within - 0.5 / zoom));

    float cast_shadow = soft(outside_box(middle + LAMP * 0.3 * shadow, 0.5 * size) - frame, 0.68 * shadow);
    return mix(vec4(0.0, 0.0, 0.0, mix(0.75, 0.36, daylight) * cast_shadow), colour, covered(rim));
}

void main() {
    vec2 place = corner + gl_FragCoord.xy / (zoom * fine);
    float clear = clearance(place), edge = 0.6 * unit();
    float facing = (clearance(place + LAMP * cell) - clearance(place - LAMP * cell)) / (2.0 * cell);
    vec4 colour = vec4(with_dividers(back(place, clear, clearance(place + LAMP * 1.2 * unit())), place), 1.0);
    vec3 metal = polished(glassy ? steel() : brass(), clamp(facing * (1.0 + 1.7 * clear / edge), -1.0, 1.0));
    colour = mix(colour, mix(wall(place, -clear), vec4(metal, 1.0), covered(-clear - edge)), covered(clear));

    // Two bands of light lie across the glass.
    float band = dot(place / size, vec2(1.0, 0.55));
    colour.rgb += 0.028 * (soft(abs(band - 0.36) - 0.07, 0.012) + 0.7 * soft(abs(band - 0.49) - 0.014, 0.008));
    colour = with_frame(colour, place);
    plate = vec4(min(colour.rgb + grain(gl_FragCoord.xy), colour.a), colour.a);
}
