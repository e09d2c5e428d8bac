// The backdrop, on a coarse grid: night, and the beads' light spread through it.
#include "../colour.glsl"

layout(r32ui, binding = 2) uniform restrict readonly uimage2D light;
uniform float gain, rows;  // a bead's share of a cell; the grid's height
uniform vec3 background, second;
uniform float daylight;  // 1 in a light theme
out uint word;

void main() {
    vec3 sum = vec3(0.0);
    for (int y = -3; y <= 3; y++)
        for (int x = -3; x <= 3; x++) {
            int packed_light = int(imageLoad(light, ivec2(gl_FragCoord.xy) + ivec2(x, y)).x);
            sum += vec3(ivec3(packed_light) >> ivec3(20, 10, 0) & 1023) * exp(-0.3 * float(x * x + y * y));
        }
    vec3 glow = sum * gain / (15.0 * 10.2);
    float down = gl_FragCoord.y / rows;
    vec3 night = background * mix(mix(0.3, 0.7, down), 1.0, daylight);
    word = to_word(mix(night + 0.62 * glow / (1.0 + 0.5 * glow), night * (1.0 - 0.3 * (glow.gbr + glow.brg)), daylight));
}
