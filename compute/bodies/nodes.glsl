// The corners of the field's cells, in two halves of one image. In the upper, a node holds its nearness to an outline
// << 20 | that outline's velocity. In the lower, it holds the edges that cross its row just before it, counted
// by direction.
layout(r32i, binding = 1) uniform restrict iimage2D nodes;
uniform ivec2 cells;

const int FARTHEST = 127;  // in 32nds of a cell

ivec2 crossings_of(ivec2 node) { return node + ivec2(0, cells.y + 1); }
