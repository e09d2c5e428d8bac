// The ripple tank's water: a colour from the ramp, a little lighter where it faces the light.
#include "over.glsl"
#include "surface.glsl"

layout(r32ui, binding = 2) uniform restrict readonly uimage2D ramp;
out uint word;

void main() {
    vec3 here = surface_at(gl_FragCoord.xy);
    int shade = int((0.5 + 0.5 * here.z) * float(imageSize(ramp).x - 1));
    float facing = here.x, sheen = max(facing, 0.0);
    word = covered(from_word(imageLoad(ramp, ivec2(shade, 0)).x) * (1.0 + 0.14 * facing) + 0.12 * sheen * sheen);
}
