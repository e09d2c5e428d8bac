// The boids, as `plot.comp` marked them.
layout(r32ui, binding = 2) uniform restrict readonly uimage2D marks;
uniform ivec2 corner;

uint layer_index(ivec2 pixel) { return imageLoad(marks, pixel - corner).x; }
