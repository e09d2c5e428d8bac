// The original's two views, at two pixels a cell: eight blues by height, and the cursor's row from the side.
#include "cells.glsl"

layout(rgba32i, binding = 2) uniform restrict readonly iimage2D coloured;
layout(rgba32i, binding = 3) uniform restrict readonly iimage2D now;
uniform int cursor;

const int SIDE = 85, LEVEL = 205, BOX_TOP = 172, BOX_BOTTOM = 239;
const int STEPS[7] = int[](-4915, -3276, -1638, 0, 1638, 3276, 4915);  // twentieths, in fix15

uint blue(int green) { return uint(green << 2 | 2); }

uint layer_index(ivec2 pixel) {
    ivec2 cell = (pixel - ivec2(LEFT, 0)) >> 1;
    if (cell.x < 0 || cell.x >= SIDE) return 0u;
    int height = CELL(coloured, cell), green = 0;
    for (int i = 0; i < 7; i++) green += int(height > STEPS[i]);
    // A height of 0.2 just fills the box.
    int surface = clamp(LEVEL - ((CELL(now, ivec2(cell.x, cursor)) >> 3) * 165 >> 12), BOX_TOP, BOX_BOTTOM);
    return cell.y < SIDE ? blue(green) : pixel.y >= surface ? blue(3) : 0u;
}
