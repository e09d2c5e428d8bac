// Stamps each ball as a lit sphere with a soft shadow, at its exact place between pixels.
layout(local_size_x = 64) in;

#include "galton/ball.glsl"
#include "bead.glsl"
#include "layout.glsl"
#include "sphere.glsl"

layout(r32ui, binding = 3) uniform restrict uimage2D beads;
uniform int count;
uniform float radius, traced_radius;  // the second is 0 if no ball is traced

const float LEAST_RADIUS = 0.7, LEAST_SHADOWED = 1.6;
const vec2 SHADOW_OFFSET = vec2(0.45, 0.7);
const float SHADOW_REACH = 1.45;

void main() {
    int number = int(gl_GlobalInvocationID.x);
    Ball ball = load(ivec2(number % BANK_WIDTH, number / BANK_WIDTH));
    vec2 centre = in_picture(ball.at);
    bool traced = number == 0 && traced_radius > 0.0;
    float size = max(traced ? traced_radius : radius, LEAST_RADIUS);
    if (number >= count || ball.age < 0 || centre.y - size > gone) return;

    float shadowed = float(size > LEAST_SHADOWED);
    ivec2 first = ivec2(floor(centre - size));
    ivec2 last = ivec2(floor(centre + size * mix(vec2(1.0), SHADOW_OFFSET + SHADOW_REACH, shadowed)));
    for (int y = first.y; y <= last.y; y++) {
        float there = presence(float(y) + 0.5);
        for (int x = first.x; x <= last.x; x++) {
            vec2 place = (vec2(x, y) + 0.5 - centre) / size;
            float out_by = length(place);
            vec2 off_shadow = (place - SHADOW_OFFSET) / SHADOW_REACH;
            float shadow = max(1.0 - dot(off_shadow, off_shadow), 0.0);
            Bead bead = Bead(0.0, 0, vec2(0.0), 0.0, shadow * shadow * shadowed * there);
            float cover = inside((out_by - 1.0) * size) * there;
            if (cover > 0.02) {
                bead.cover = cover;
                bead.rank = traced ? TRACED : number % TRACED;
                // A ball of a pixel or two has no room for shading.
                bead.light = mix(vec2(0.9, 0.0), sphere_light(place / max(out_by, 1.0)), min(size - 0.6, 1.0));
            }
            uint word = from_bead(bead);
            if (word != 0u) imageAtomicMax(beads, ivec2(x, y), word);
        }
    }
}
