// Stamps each bead as a glass sphere with a tail as long as its speed, and adds its colour to a coarse grid of light.
// A stamp carries its opacity in its top byte. The most opaque wins a pixel, whatever the threads' order.
#include "boids/thread.glsl"
#include "beads/bead.glsl"
#include "hash.glsl"
#include "../colour.glsl"
#include "../galton/sphere.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D beads;
layout(r32ui, binding = 1) uniform restrict uimage2D stamps;
layout(r32ui, binding = 2) uniform restrict uimage2D light;  // ten bits a channel
layout(r32i, binding = 5) uniform restrict readonly iimage2D tags;
uniform vec2 corner, zoom;  // of the world, in pixels
uniform float glows_a_pixel;

const float TAIL_STEPS = 3.0, LONGEST_TAIL = 3.0;

// A circle of jewel colours: gold, coral, rose, violet, blue, turquoise and green.
vec3 jewel(float share) {
    float place = share * 7.0;
    vec3 colour = mix(vec3(1.0, 0.8, 0.25), vec3(1.0, 0.45, 0.22), min(place, 1.0));
    colour = mix(colour, vec3(1.0, 0.25, 0.55), clamp(place - 1.0, 0.0, 1.0));
    colour = mix(colour, vec3(0.68, 0.35, 1.0), clamp(place - 2.0, 0.0, 1.0));
    colour = mix(colour, vec3(0.27, 0.47, 1.0), clamp(place - 3.0, 0.0, 1.0));
    colour = mix(colour, vec3(0.12, 0.8, 1.0), clamp(place - 4.0, 0.0, 1.0));
    colour = mix(colour, vec3(0.25, 0.95, 0.62), clamp(place - 5.0, 0.0, 1.0));
    return mix(colour, vec3(1.0, 0.8, 0.25), clamp(place - 6.0, 0.0, 1.0));
}

void main() {
    if (thread() >= count) return;
    Bead bead = unpacked(imageLoad(beads, texel_of(thread())));
    int tag = imageLoad(tags, texel_of(thread())).x;
    vec2 centre = corner + vec2(bead.at) / 32768.0 * zoom, velocity = vec2(bead.velocity) / 32768.0;
    float radius = max(0.5 * zoom.x, 0.7), speed = length(velocity);
    float tint = float(hash(uint(tag & 0xffffff)) >> 24) / 255.0;  // no two are quite alike
    vec3 colour = jewel(float(tag >> 24) / 128.0);
    colour = tint > 0.94 ? mix(colour, vec3(1.0), 0.65) : mix(colour, colour * colour, 0.45 * tint);
    float flash = min(float(bead.knock >> 1) * 0.14, 0.6);

    ivec3 shed = ivec3(colour * 15.0 + 0.5) * int(centre.y > 0.0);
    imageAtomicAdd(light, ivec2(max(centre * glows_a_pixel + 0.5, 0.0)), uint(shed.r << 20 | shed.g << 10 | shed.b));

    vec2 tail = -velocity * min(TAIL_STEPS, LONGEST_TAIL / max(speed, 1e-3)) * zoom * smoothstep(0.1, 0.5, speed);
    vec2 back = tail / max(dot(tail, tail), 1e-3);
    ivec2 first = ivec2(floor(min(centre - radius, centre + tail))), pixel = first;
    ivec2 last = ivec2(floor(max(centre + radius, centre + tail)));
    do {
        vec2 off = vec2(pixel) + 0.5 - centre;
        float out_by = length(off), behind = clamp(dot(off, back), 0.0, 1.0), left = 1.0 - behind;
        float cover = clamp(0.5 + radius - out_by, 0.0, 1.0);
        float streak = 0.5 * left * clamp(0.5 + 0.8 * radius * left - distance(off, behind * tail), 0.0, 1.0);
        vec2 lamp = sphere_light(off / max(out_by, radius));
        vec3 glass = mix(mix(colour * colour * 0.55, colour * 1.2, lamp.x), vec3(1.0), max(lamp.y, flash * lamp.x));
        int opacity = int(255.0 * max(cover, streak));
        if (opacity > 0) imageAtomicMax(stamps, pixel, uint(opacity) << 24 | to_word(mix(colour, glass, cover)));
        pixel = pixel.x < last.x ? pixel + ivec2(1, 0) : ivec2(first.x, pixel.y + 1);
    } while (pixel.y <= last.y);
}
