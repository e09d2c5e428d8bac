// A tank at night: each crest is a line of light, whose colour and brightness tell how strong the waves are there.
#include "over.glsl"
#include "surface.glsl"

layout(r32ui, binding = 2) uniform restrict readonly uimage2D ramp;
out uint word;

void main() {
    vec3 here = surface_at(gl_FragCoord.xy);
    vec3 light = from_word(imageLoad(ramp, ivec2(max(here.y, 0.0) * float(SHADES - 1), 0)).x);
    float raised = 0.5 + 0.5 * here.z, crest = raised * raised * raised;
    vec3 colour = vec3(0.01, 0.016, 0.05) + here.y * vec3(0.1, 0.02, 0.2) + light * (0.06 + 0.14 * raised + 0.82 * crest);
    word = covered(colour + crest * crest * crest * here.y * (0.3 + 0.5 * here.x));
}
