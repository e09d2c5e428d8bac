// The output transform: each of the display's pixels takes the upright picture's pixel that belongs there.
//
// TO_WINDOW  writes colours. Otherwise it writes an image like the picture's own.
#include "pixels.glsl"

layout(PIXELS, binding = 0) uniform restrict readonly uimage2D picture;
uniform ivec2 origin, x_axis, y_axis;  // from the target's pixels to the picture's

#if TO_WINDOW
out vec4 result;
#else
out uvec4 result;
#endif

uint pixel_at(ivec2 place) { return lane_of(imageLoad(picture, texel_of(place)), place); }

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
#if TO_WINDOW
    result = vec4(unpackUnorm4x8(pixel_at(origin + here.x * x_axis + here.y * y_axis)).bgr, 1.0);
#else
    ivec2 first = origin + here.x * LANES * x_axis + here.y * y_axis;
    result = uvec4(0);
    for (int lane = 0; lane < LANES; lane++) result[lane] = pixel_at(first + lane * x_axis);
#endif
}
