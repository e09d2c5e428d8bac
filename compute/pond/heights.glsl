// A texel holds four cells of one row, left to right. Loads from outside an image give 0, and stores there do nothing.

// A sum of eight heights fits in 31 bits.
const int HIGHEST = (1 << 27) - 1;

ivec4 limited(ivec4 height) { return clamp(height, -HIGHEST, HIGHEST); }
