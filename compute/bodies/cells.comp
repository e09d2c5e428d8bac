// A thread walks along each row of cells. Where the crossings so far do not cancel, a node is inside a body.
#include "nodes.glsl"

layout(local_size_x = 16) in;
layout(rg32i, binding = 2) uniform restrict writeonly iimage2D field;

void main() {
    int row = int(gl_GlobalInvocationID.x), left = 0, left_mark = 0;
    if (row >= cells.y) return;
    ivec2 winding = ivec2(0);
    for (int x = 0; x <= cells.x; x++) {
        ivec2 upper = ivec2(x, row), lower = ivec2(x, row + 1);
        winding += ivec2(imageLoad(nodes, crossings_of(upper)).x, imageLoad(nodes, crossings_of(lower)).x);
        ivec2 marks = ivec2(imageLoad(nodes, upper).x, imageLoad(nodes, lower).x);
        ivec2 distances = (FARTHEST - (marks >> 20)) * (1 - 2 * abs(sign(winding))) & 255;
        int right = distances.x | distances.y << 16, mark = max(marks.x, marks.y);
        imageStore(field, ivec2(x - 1, row), ivec4(left | right << 8, max(left_mark, mark) & 0xfffff, 0, 0));
        left = right;
        left_mark = mark;
    }
}
