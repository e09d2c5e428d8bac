// The first half of scaling: turns the picture as the display is turned, and stretches each row to the display's width.
#include "pixels.glsl"

layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;
uniform ivec2 origin, x_axis, y_axis;  // from the turned picture's pixels to the upright one's
uniform int last, stop;                // the turned picture's last column, and the display's first past it
uniform uint surround;
out uvec4 result;

void main() {
    ivec4 x = int(gl_FragCoord.x) * LANES + ivec4(0, 1, 2, 3), first;
    ivec2 row = origin + int(gl_FragCoord.y) * y_axis;
    uvec4 weight, left = uvec4(0), right = uvec4(0);
    taps(vec4(x), first, weight);
    for (int lane = 0; lane < LANES; lane++) {
        left[lane] = imageLoad(picture, row + clamp(first[lane], 0, last) * x_axis).x;
        right[lane] = imageLoad(picture, row + clamp(first[lane] + 1, 0, last) * x_axis).x;
    }
    uvec4 outside = uvec4((x - int(start) | stop - 1 - x) >> 31);
    result = weighted(left, 256u - weight, right, weight) & ~outside | surround & outside;
}
