// Square cells, no smaller than the visual range, numbered row by row.
uniform ivec2 cells;
uniform uint cell_side;

ivec2 cell_at(ivec2 place) { return min(ivec2(uvec2(place >> 15) / cell_side), cells - 1); }
