// A long list, kept in an image row by row. A boid's texel is x, y, vx, vy in fix15.
const int ROW = 1024;

ivec2 texel_of(int index) { return ivec2(index & (ROW - 1), index >> 10); }
