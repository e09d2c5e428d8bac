// The first half of scaling: turns the picture as the display is turned, and stretches each row to the display's width.
//
// TAPS  is how many picture pixels in a row serve all of a texel's lanes. With 0, each lane loads its own two.
#include "pixels.glsl"

layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;
uniform ivec2 origin, x_axis, y_axis;  // from the turned picture's pixels to the upright one's
uniform int last, stop;                // the turned picture's last column, and the display's first past it
uniform uint surround;
out uvec4 result;

uint pixel(int column) {
    return imageLoad(picture, origin + int(gl_FragCoord.y) * y_axis + clamp(column, 0, last) * x_axis).x;
}

void main() {
    ivec4 x = int(gl_FragCoord.x) * LANES + ivec4(0, 1, 2, 3);
    vec4 source = source_of(vec4(x)), whole = floor(source);
    ivec4 first = ivec4(whole);
    uvec4 left = uvec4(0), right = uvec4(0);
#if TAPS
    ivec4 ahead = min(first - first.x, min(ivec4(0, 1, 2, 3), TAPS - 2));  // or rounding might pass the last tap
    whole = vec4(first.x + ahead);
    uint before = pixel(first.x);
    for (int tap = 0; tap < TAPS - 1; tap++) {
        uint after = pixel(first.x + tap + 1);
        for (int lane = 0; lane < LANES; lane++) {
            bool reached = tap == 0 || (lane >= tap && ahead[lane] >= tap);
            left[lane] = reached ? before : left[lane];
            right[lane] = reached ? after : right[lane];
        }
        before = after;
    }
#else
    for (int lane = 0; lane < LANES; lane++) {
        left[lane] = pixel(first[lane]);
        right[lane] = pixel(first[lane] + 1);
    }
#endif
    uvec4 weight = weight_of(source - whole);
    uvec4 outside = uvec4((x - int(start) | stop - 1 - x) >> 31);
    result = weighted(left, 256u - weight, right, weight) & ~outside | surround & outside;
}
