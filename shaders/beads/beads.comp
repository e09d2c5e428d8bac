// Stamps each bead as a polished sphere, at its exact place between pixels. One that has just been knocked glints.
#include "boids/thread.glsl"
#include "beads/bead.glsl"
#include "../galton/sphere.glsl"
#include "stamp.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D beads;
layout(r32i, binding = 5) uniform restrict readonly iimage2D tags;
uniform int first_row, colouring, bins;
uniform float top_speed, zoom;
uniform float blur;  // a sharp lattice would flicker as the machine leans, so its gaps close and its shading fades
uniform vec2 focus, way;
uniform vec3 clip;  // the pane's centre, and its radius

const int LAST_BIN = 1, START = 2, SPEED = 3;
const float LEAST_RADIUS = 0.62;
const vec2 SHADOW_OFFSET = vec2(0.3, 0.45);
const float SHADOW_REACH = 1.25;

vec3 colour_of(Bead bead, int tag) {
    int number = tag & 0xffffff, bin = tag >> 24;
    vec3 colour = vivid(accent);
    if (colouring == LAST_BIN && bin > 0) colour = bin_colour(float(bin - 1), float(bins));
    if (colouring == START) colour = spectrum(1.0 - float(number) / float(count));
    if (colouring == SPEED) colour = speed_colour(min(length(vec2(bead.velocity)) / (32768.0 * top_speed), 1.0));
    // No two are quite alike, which keeps a close-packed heap from shimmering.
    float tint = float(number * 40503 >> 8 & 255) / 255.0;
    return mix(colour, colour * colour, 0.42 * tint);
}

void main() {
    // The few that a lens shows are near each other in the list. Taking its columns out of order shares them among cores.
    int column = int(bitfieldReverse(gl_WorkGroupID.y) >> 32 - findMSB(ROW / GROUP));
    int slot = (first_row + int(gl_WorkGroupID.x)) * ROW + column * GROUP + int(gl_LocalInvocationID.x);
    Bead bead = unpacked(imageLoad(beads, texel_of(slot)));
    vec2 off = (vec2(bead.at) / 32768.0 - focus) * zoom;
    vec2 centre = clip.xy + off.x * way + off.y * vec2(-way.y, way.x);
    float radius = max(0.5 * zoom + blur * (0.08 * zoom + 0.35), LEAST_RADIUS);
    if (slot >= count || length(off) > clip.z + radius) return;

    vec3 colour = colour_of(bead, imageLoad(tags, texel_of(slot)).x);
    float flash = colouring == SPEED ? 0.0 : min(float(bead.knock >> 1) * 0.07, 0.4);
    float detail = min(radius - 0.5, 1.0) * (1.0 - 0.9 * blur);  // a bead of a pixel or two has no room for shading
    ivec2 first = ivec2(floor(centre - radius + 0.1)), pixel = first;
    ivec2 last = ivec2(floor(centre - 0.1 + radius * (SHADOWS != 0 ? SHADOW_OFFSET + SHADOW_REACH : vec2(1.0))));
    do {
        vec2 place = (vec2(pixel) + 0.5 - centre) / radius;
        float out_by = length(place);
        float seen = LENS == 0 ? 1.0 : inside(distance(vec2(pixel) + 0.5, clip.xy) - clip.z);
        float cover = inside((out_by - 1.0) * radius) * seen;
        vec2 light = mix(vec2(0.82 - 0.2 * blur, 0.0), sphere_light(place / max(out_by, 1.0)), detail);
        vec3 ground = under(pixel);
        float shadow = 0.0;
#if SHADOWS
        vec2 off_shadow = (place - SHADOW_OFFSET) / SHADOW_REACH;
        shadow = max(1.0 - dot(off_shadow, off_shadow), 0.0) * seen;
        ground *= 1.0 - mix(0.6, 0.36, daylight) * shadow;
#endif
        vec3 shown = mix(ground, lit(colour, vec2(light.x, max(light.y, flash * light.x))), cover);
        if (cover + shadow > 0.0) stamp(pixel, cover > 0.0 ? BEAD : BEAD_SHADOW, cover > 0.0 ? cover : shadow, shown);
        pixel = pixel.x < last.x ? pixel + ivec2(1, 0) : ivec2(first.x, pixel.y + 1);
    } while (pixel.y <= last.y);
}
