// A group for each piece of an outline marks the nodes round it. Maxima and sums do not depend on the threads' order.
// Lengths are in 256ths of a cell.
#include "beads/heading.glsl"
#include "boids/rows.glsl"
#include "fix15.glsl"
#include "nodes.glsl"

#define GROUP 8
const int REACH = 4;
layout(local_size_x = GROUP) in;
layout(rgba32i, binding = 0) uniform restrict readonly iimage2D ends;  // x, y, vx, vy
uniform int first_piece;

void mark_nearness(ivec4 start, ivec4 span, ivec2 node) {
    ivec2 off = (node << 8) - start.xy;
    int whole = max(inner(span.xy, span.xy), 1);
    ivec4 part = (span * fix_ratio(clamp(inner(off, span.xy), 0, whole), whole) + ONE / 2) >> 15;
    int nearness = FARTHEST - rounded(root(inner(off - part.xy, off - part.xy)), 3);
    ivec2 velocity = rounded(start.zw + part.zw, 2) & 1023;
    if (nearness > 0) imageAtomicMax(nodes, node, nearness << 20 | velocity.x << 10 | velocity.y);
}

void mark_crossing(ivec2 start, ivec2 span, int row) {
    int across = start.x + (span.x * fix_ratio(abs((row << 8) - start.y), abs(span.y)) >> 15);
    imageAtomicAdd(nodes, crossings_of(ivec2(max(across + 255 >> 8, 0), row)), sign(span.y));
}

void main() {
    int piece = first_piece + int(gl_WorkGroupID.x), thread = int(gl_LocalInvocationID.x);
    ivec4 start = imageLoad(ends, texel_of(2 * piece)), end = imageLoad(ends, texel_of(2 * piece + 1));
    ivec2 first = min(start.xy, end.xy) + 255 >> 8, past = max(start.xy, end.xy) + 255 >> 8;
    for (int row = max(first.y, 0) + thread; row < min(past.y, cells.y + 1); row += GROUP) {
        mark_crossing(start.xy, end.xy - start.xy, row);
    }
    first = max(first - REACH, 0);
    past = min(past + REACH, cells + 1);
    for (int y = first.y; y < past.y; y++)
        for (int x = first.x + thread; x < past.x; x += GROUP) mark_nearness(start, end - start, ivec2(x, y));
}
