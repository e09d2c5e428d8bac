// For scenes that draw on the canvas alone.
uint layer_index(ivec2 pixel) { return 0u; }
