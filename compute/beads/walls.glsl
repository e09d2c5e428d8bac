// Every wall and peg is a line with a thickness. walls.py lists, for each coarse cell, those that a bead in it may meet.
// A bead is never moved out of a wall, which would give it energy. It is stopped from moving in.
#include "boids/rows.glsl"
#include "fix15.glsl"
#include "heading.glsl"

layout(r32i, binding = 4) uniform restrict readonly iimage2D wall_cells;  // the first entry << 8 | how many
layout(rgba32i, binding = 5) uniform restrict readonly iimage2D wall_entries;
uniform int wall_shift;

const int REACH = 13 * ONE / 32;  // a little more than a substep's longest move
const int DEEPEST = ONE / 32;

// The first entry, and the one after the last. Loop over them with `if` and `do`: Mesa 22's llvmpipe would run the body
// of a `for` once too often.
ivec2 walls_near(ivec2 at) {
    int cell = imageLoad(wall_cells, at >> wall_shift).x;
    return (cell >> 8) + ivec2(0, cell & 255);
}

struct Wall {
    ivec2 way;  // out of it
    int room;   // between it and the bead
    bool is_peg;
};

// The first of `entries`, as the bead meets it.
Wall clearance(ivec2 entries, ivec2 at) {
    ivec4 wall = imageLoad(wall_entries, texel_of(entries.x));
    ivec2 off = at - wall.xy, way = ivec2(wall.z << 16, wall.z) >> 16 << 1;
    int part = clamp(fix_scale(off.x, way.x) + fix_scale(off.y, way.y), 0, (wall.w & 0xffff) << 7);
    Heading out_of = heading_of(off - ivec2(fix_scale(part, way.x), fix_scale(part, way.y)));
    int room = out_of.span - (wall.w >> 16 << 7) - ONE / 2;
    return Wall(out_of.way, entries.x < entries.y ? room : REACH, wall.z == 0);
}

ivec2 move_of(ivec2 velocity) { return (velocity + (velocity >> 31 & 7)) >> 3; }

// In a sharp corner, turning from one wall can turn a bead into the other.
bool wedged(ivec2 entries, ivec2 at, ivec2 velocity) {
    bool found = false;
    do {
        Wall wall = clearance(entries, at);
        found = found || (wall.room < REACH && along(move_of(velocity), wall.way) < -max(wall.room + DEEPEST, 0));
    } while (++entries.x < entries.y);
    return found;
}
