// A corner's handle on the test grid: a ring with a dot, over what is there. TO_WINDOW is as in warp.frag.
#include "../colour.glsl"

uniform vec2 centre;
uniform float radius, thickness;
uniform vec3 colour;

#if TO_WINDOW
out vec4 result;
#else
out uvec4 result;
#endif

void main() {
    float away = distance(gl_FragCoord.xy, centre);
    float outside = min(abs(away - radius) - 0.5 * thickness, away - 0.1 * radius);
    if (outside > 1.0) discard;
    vec3 shade = colour * clamp(0.5 - outside, 0.0, 1.0);
#if TO_WINDOW
    result = vec4(shade, 1.0);
#else
    result = uvec4(to_word(shade));
#endif
}
