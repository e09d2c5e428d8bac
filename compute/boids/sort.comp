// A counting sort by cell. First each boid takes a rank in its cell; after the scan, PLACING copies it to its slot.
// Ranks depend on thread order, but only integer sums are ever taken over a cell.
#include "thread.glsl"
#include "grid.glsl"

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D boids;
layout(rgba32i, binding = 1) uniform restrict writeonly iimage2D sorted;
layout(r32i, binding = 2) uniform restrict writeonly iimage2D owners;
layout(r32i, binding = 3) uniform restrict iimage2D per_cell;  // counts; when PLACING, first slots
layout(r32i, binding = 4) uniform restrict iimage2D ranks;

void main() {
    int index = thread();
    if (index >= count) return;
    ivec4 boid = imageLoad(boids, texel_of(index));
    ivec2 cell = cell_at(boid.xy);
    ivec2 entry = texel_of(cell.y * cells.x + cell.x);
#if PLACING
    ivec2 slot = texel_of(imageLoad(per_cell, entry).x + imageLoad(ranks, texel_of(index)).x);
    imageStore(sorted, slot, boid);
    imageStore(owners, slot, ivec4(index));
#else
    imageStore(ranks, texel_of(index), ivec4(imageAtomicAdd(per_cell, entry, 1)));
#endif
}
