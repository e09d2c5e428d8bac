// One projector's pixels: each blends the four of the picture that are nearest to its place, and is dimmed by its gain.
//
// TO_WINDOW  writes colours, with row 0 at the bottom. Otherwise it writes an image of words.
// TINTED     gives the test grid this projector's colour.
#include "pixels.glsl"
#include "../colour.glsl"

layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;
layout(PIXELS, binding = 1) uniform restrict readonly uimage2D gains;
uniform vec3 picture_x, picture_y, picture_1;  // from the framebuffer's pixels to the picture's, projectively
uniform vec2 last;                             // of the picture's pixels. Those beyond may be loaded, but have no weight
uniform int last_row;                          // of the framebuffer
uniform vec3 tint;

#if TO_WINDOW
out vec4 result;
#else
out uvec4 result;
#endif

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    if (TO_WINDOW == 1) texel.y = last_row - texel.y;
    vec3 first = picture_1 + (float(texel.x * LANES) + 0.5) * picture_x + (float(texel.y) + 0.5) * picture_y;

    uvec4 near[4] = uvec4[](uvec4(0), uvec4(0), uvec4(0), uvec4(0)), across = uvec4(0), down = uvec4(0);
    for (int lane = 0; lane < LANES; lane++) {
        vec3 place = first + float(lane) * picture_x;
        ivec2 fine = ivec2(clamp(place.xy / max(place.z, 1e-9) - 0.5, vec2(0.0), last) * 256.0 + 0.5);
        for (int corner = 0; corner < 4; corner++) {
            near[corner][lane] = imageLoad(picture, (fine >> 8) + ivec2(corner & 1, corner >> 1)).x;
        }
        across[lane] = uint(fine.x & 255);
        down[lane] = uint(fine.y & 255);
    }
    uvec4 gain = imageLoad(gains, texel), lower_weight = down * gain + 128u >> 8;
    uvec4 upper = weighted(near[0], 256u - across, near[1], across, 128u);
    uvec4 lower = weighted(near[2], 256u - across, near[3], across, 128u);
    uvec4 colours = weighted(upper, gain - lower_weight, lower, lower_weight, 128u);
#if TINTED
    for (int lane = 0; lane < LANES; lane++) colours[lane] = to_word(from_word(colours[lane]) * tint);
#endif
#if TO_WINDOW
    result = vec4(from_word(colours.x), 1.0);
#else
    result = colours;
#endif
}
