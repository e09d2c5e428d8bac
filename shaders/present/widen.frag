// The first half of scaling: stretches each of the picture's rows to the display's width.
//
// TAPS  is how many picture pixels in a row serve all of a texel's lanes. With 0, each lane loads its own two.
#include "stretch.glsl"

layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;
uniform uint surround;
out uvec4 result;

uint pixel(ivec2 row, int column) { return imageLoad(picture, row + ivec2(column, 0)).x; }

void main() {
    ivec2 row = ivec2(0, gl_FragCoord.y);
    vec4 place = source_of(floor(gl_FragCoord.x) * float(LANES) + vec4(0, 1, 2, 3)), source = clamp(place, 0.0, last);
    ivec4 first = ivec4(source);
    uvec4 left = uvec4(0), right = uvec4(0);
#if TAPS
    ivec4 ahead = min(first - first.x, min(ivec4(0, 1, 2, 3), TAPS - 2));  // or rounding might pass the last tap
    first = first.x + ahead;
    row.x = first.x;
    uint before = pixel(row, 0);
    for (int tap = 0; tap < TAPS - 1; tap++) {
        uint after = pixel(row, tap + 1);
        for (int lane = 0; lane < LANES; lane++) {
            bool reached = tap == 0 || (lane >= tap && ahead[lane] >= tap);
            left[lane] = reached ? before : left[lane];
            right[lane] = reached ? after : right[lane];
        }
        before = after;
    }
#else
    for (int lane = 0; lane < LANES; lane++) {
        left[lane] = pixel(row, first[lane]);
        right[lane] = pixel(row, first[lane] + 1);
    }
#endif
    uvec4 weight = weight_of(source - vec4(first));
    result = weighted(left, 256u - weight, right, weight);
    for (int lane = 0; lane < LANES; lane++)
        if (abs(place[lane] - source[lane]) > 0.5) result[lane] = surround;
}
