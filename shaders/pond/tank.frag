// The ripple tank's water: a colour from the ramp, a little lighter where it faces the light.
#include "over.glsl"
#include "surface.glsl"

layout(r32ui, binding = 2) uniform restrict readonly uimage2D ramp;
out uint word;

void main() {
    vec3 here = surface_at(gl_FragCoord.xy);
    int shade = int((AVERAGED == 1 ? here.z : 0.5 + 0.5 * here.z) * float(SHADES - 1));
    vec3 colour = from_word(imageLoad(ramp, ivec2(shade, 0)).x);
    word = covered(colour + colour * (1.0 - colour) * (here.x * (0.42 + 0.3 * here.x)));
}
