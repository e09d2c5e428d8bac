// Packs each cell's four corners into one word, a byte each, so that a pixel blends them after a single load.
layout(r32ui, binding = 6) uniform restrict readonly uimage2D levels;
out uint corners;

uint corner(int x, int y) { return imageLoad(levels, ivec2(gl_FragCoord.xy) + ivec2(x, y)).x >> 8; }

void main() { corners = corner(0, 0) | corner(1, 0) << 8 | corner(0, 1) << 16 | corner(1, 1) << 24; }
