// People as moving walls, as field.py rasterises them. A cell holds the distances of its four corners outside the
// nearest outline, in 32nds of a cell and up to four cells either way, and the velocity of the outline nearest to them.
// Places are in cells, in fix15. Past its edge, the field is like its edge.
#include "fix15.glsl"

layout(rg32i, binding = 6) uniform restrict readonly iimage2D bodies;
uniform ivec2 body_cells;

const int BODY_REACH = 127 << 10;

struct BodyWall {
    int room;     // outside it, in fix15 cells
    ivec2 slope;  // of that, which points out of it. It has no length far from any outline
    bool covers;  // the whole of the cell
};

// Top left, top right, bottom left, bottom right.
ivec4 body_corners(ivec2 cell) { return ivec4(imageLoad(bodies, cell).x) << ivec4(24, 16, 8, 0) >> 24; }

ivec2 on_the_field(ivec2 at) { return clamp(at, ivec2(0), body_cells * ONE - 1); }

BodyWall body_wall(ivec2 at) {
    at = on_the_field(at);
    ivec4 corners = body_corners(at >> 15);
    ivec2 within = (at & (ONE - 1)) >> 5;
    ivec2 sides = (corners.xy << 10) + (corners.zw - corners.xy) * within.y;
    ivec2 ends = (corners.xz << 10) + (corners.yw - corners.xz) * within.x;
    ivec2 slope = ivec2(sides.y - sides.x, ends.y - ends.x);
    return BodyWall(sides.x + (slope.x * within.x >> 10), slope, all(lessThanEqual(corners, ivec4(0))));
}

// In fix15 cells a step.
ivec2 body_velocity(ivec2 at) { return imageLoad(bodies, on_the_field(at) >> 15).yy << ivec2(12, 22) >> 22 << 9; }
