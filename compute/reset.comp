// Counts its own dispatches in the GPU's memory, and reports the count.
layout(local_size_x = 1) in;
layout(r32ui, binding = 0) uniform restrict uimage2D dispatches;
layout(std430, binding = 0) restrict writeonly buffer Report { uint count; };

void main() { count = imageAtomicAdd(dispatches, ivec2(0), 1u) + 1u; }
